"""House rules of ending a round."""

from dataclasses import dataclass

from cardnight.engine.house_rules.base import Rules, rule
from cardnight.engine.house_rules.kinds import Choice, Flag, Frozen, Number, Table
from cardnight.games.canasta.rules.house.tables import BOOKS_NEEDED, SPECIAL_HANDS, all_off, books_of
from cardnight.games.canasta.rules.topics import GOING_OUT, SPECIAL

_BOOKS = Table(BOOKS_NEEDED, Number(0, 10))


@dataclass(frozen=True, kw_only=True)
class GoingOutRules(Rules):
    books: Frozen[str, int] = rule(
        books_of(clean=2, dirty=2, wild=1),
        _BOOKS,
        GOING_OUT,
        "Books to go out",
        "The books that a team needs, by kind. Any is the least number in all, whatever their kinds.",
        "Many play 2 clean, 3 dirty and no wild book.",
        common=True,
    )
    books_alone: Frozen[str, int] = rule(
        books_of(clean=1, dirty=1),
        _BOOKS,
        GOING_OUT,
        "Books to go out alone",
        "The books that a player without partners needs. Changing the books for a team sets these too.",
        "Three players each need 1 clean and 1 dirty.",
        follows="books",
    )
    wild_book_is_clean: bool = rule(
        False,
        Flag(),
        GOING_OUT,
        "A wild book counts as clean",
        "For going out, a wild book that is not needed as such counts as a clean one.",
        "A second wild book stands in for a clean one.",
        moment="deal",
    )
    foot_before_out: str = rule(
        "taken",
        Choice(
            {
                "taken": "Every partner has taken up the foot",
                "played": "That, and you took up yours on an earlier turn",
                "none": "Partners' feet do not matter",
            }
        ),
        GOING_OUT,
        "Feet before going out",
        "How far a side must be into its feet.",
        "Your partner is still in the hand, so you cannot go out yet.",
    )
    ask_partner: str = rule(
        "required",
        Choice({"required": "You must ask", "optional": "You may ask", "never": "Nobody asks"}),
        GOING_OUT,
        "Asking to go out",
        "Whether partners have a say.",
        "You ask, your partner says no, and you play on.",
    )
    binding_answer: str = rule(
        "both",
        Choice({"both": "A yes and a no", "no": "Only a no", "neither": "Neither"}),
        GOING_OUT,
        "The answer that binds",
        "Which of a partner's answers the asker must follow.",
        "After a yes, you may still play on.",
    )
    may_go_out: bool = rule(
        True,
        Flag(),
        GOING_OUT,
        "Going out is allowed",
        "Exceptions can say when it is not.",
        "Nobody goes out before their third turn.",
    )
    last_turns: bool = rule(
        False,
        Flag(),
        GOING_OUT,
        "One more turn for the others",
        "After a player goes out, each of the others has a last turn.",
        "You lay what you can, and need keep no card.",
    )
    final_discard: str = rule(
        "optional",
        Choice(
            {
                "optional": "May be melded or discarded",
                "required": "Must be discarded",
                "forbidden": "Must be melded",
            }
        ),
        GOING_OUT,
        "The last card",
        "How a player who goes out gets rid of it.",
        "If it must be discarded, you keep one card back from your last meld.",
        moment="last",
    )
    floating: bool = rule(
        False,
        Flag(),
        GOING_OUT,
        "Floating",
        "A player in the foot may meld every card without going out, and draws as usual on the next turn.",
        "You lack a book, but lay your last three nines anyway.",
    )
    short_hand: str = rule(
        "keep-two",
        Choice(
            {
                "keep-two": "Keeps two cards after melding",
                "pass": "May keep one card, and pass instead of discarding",
                "discard": "May discard the last card, and play on without any",
            }
        ),
        GOING_OUT,
        "A player who cannot go out",
        "How the turn ends with hardly any cards.",
        "You meld down to one card, and pass.",
    )
    special_hands: Frozen[str, int] = rule(
        all_off(SPECIAL_HANDS),
        Table(SPECIAL_HANDS, Number(0, 10_000)),
        SPECIAL,
        "Special hands",
        "What each scores, or 0 if it is not played. A special hand is 14 cards that end the round before "
        "their side has melded.",
        "2,500 for seven pairs.",
    )
