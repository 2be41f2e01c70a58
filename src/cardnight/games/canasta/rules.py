"""The Canasta family's house rules. The defaults are Hand and Foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from cardnight.core.cards import CARDS, JOKER, RANK, RANKS
from cardnight.core.kinds import (
    Bands,
    ByCount,
    Choice,
    Either,
    Flag,
    Frozen,
    ListOf,
    Number,
    Off,
    Table,
    by_rank,
)
from cardnight.core.rules import WINNING, Clash, Rules, rule
from cardnight.games.canasta.clashes import find_clashes
from cardnight.games.canasta.topics import DEAL, GOING_OUT, MELDS, OPENING, PILE, SCORING, THREES, TURN

Minimum = int | Literal["book"]

KINDS = ("clean", "dirty", "wild", "fives", "sevens", "sequence")
VALUES = Frozen(zip(RANKS, (20, 20, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 50), strict=True))

_BOOKS = Table(KINDS, Number(0, 10))
_DRAW = Number(1, 10)
_MINIMUM = Number(0, 1000)
_POINTS = Number(-10_000, 10_000)


def by_kind(**figures: int) -> Frozen[str, int]:
    return Frozen(dict.fromkeys(KINDS, 0) | figures)


@dataclass(frozen=True, kw_only=True)
class CanastaRules(Rules):
    family = "canasta"
    usual_players = 4

    teams: int = rule(
        0,
        Number(0, 4),
        DEAL,
        "Teams",
        "The number of teams. With 0, everyone plays alone.",
        "With 3, six players make three pairs.",
    )
    decks: int | None = rule(
        None,
        Either(Off("One for each player, and the extra decks"), Number(1, 15), typed="This many"),
        DEAL,
        "Decks",
        "Decks that are shuffled together.",
        "Many families always use 6.",
    )
    extra_decks: int = rule(
        1,
        Number(0, 7),
        DEAL,
        "Extra decks",
        "Decks beyond one a player, unless the number of decks is fixed.",
        "With 2, four players use six decks.",
    )
    jokers: int = rule(
        2, Number(0, 8), DEAL, "Jokers per deck", "Jokers added for each deck.", "With 0, only twos are wild."
    )
    packets: tuple[int, ...] = rule(
        (13, 13),
        ListOf(Number(2, 30), 1, 2, ("Hand", "Foot")),
        DEAL,
        "Cards dealt",
        "The size of the hand, then of the foot if there is one.",
        "11 and 11, or 13 and 13, are the most common.",
        common=True,
    )
    choose_hand: bool = rule(
        False,
        Flag(),
        DEAL,
        "Choose the hand",
        "Each player sees the first card of both packets, and says which is the hand.",
        "One packet shows a joker, so you play that one first.",
    )
    first_discard: str = rule(
        "bury",
        Choice({"bury": "Is buried, and another card is turned", "keep": "Stays"}),
        DEAL,
        "A wild or red three turned up",
        "What happens if one is turned up to start the pile.",
        "A two is turned up, and goes back into the stock.",
    )

    draw: int | tuple[int, ...] = rule(
        2,
        Either(_DRAW, ListOf(_DRAW, 1, 100)),
        TURN,
        "Cards drawn",
        "Cards drawn from the stock: one figure, or one for each round with the last repeating.",
        "2, 3, 4, 5 draws one more card with each round.",
    )
    empty_stock: str = rule(
        "end",
        Choice({"end": "The round ends", "reshuffle": "The pile is shuffled in, once a round"}),
        TURN,
        "When the stock runs out",
        "What a draw does when too few cards are left.",
        "All discards but the top one become a new stock.",
    )
    pile_take: int | Literal["all"] = rule(
        7,
        Either(Number(1, 100), Choice({"all": "The whole pile"}), typed="This many"),
        PILE,
        "Cards from the pile",
        "How many cards taking the pile gives.",
        "With 5, you get the top card and the four below it.",
        common=True,
    )
    pile_needs: str = rule(
        "pair",
        Choice(
            {
                "pair": "A pair of its rank in your hand",
                "pair-or-meld": "A pair, or an unfinished meld of its rank",
                "any": "Any legal meld of it",
            }
        ),
        PILE,
        "Taking the pile needs",
        "What the top card must be melded with, once the side has opened.",
        "With any legal meld, a nine and a wild take a nine.",
    )
    pile_before_opening: bool = rule(
        True,
        Flag(),
        PILE,
        "Open by taking the pile",
        "A side that has not opened may take the pile.",
        "An ace on top and your two aces open with 60.",
    )
    foot_takes_whole_pile: bool = rule(
        False,
        Flag(),
        PILE,
        "The foot takes the whole pile",
        "A player in the foot takes the whole pile, by any legal meld of its top card.",
        "In your foot, you add the top king to your kings and get every discard.",
    )

    minimums: tuple[Minimum, ...] = rule(
        (50, 90, 120, 150),
        ListOf(Either(_MINIMUM, Choice({"book": "A whole book"})), 1, 100),
        OPENING,
        "Opening minimums",
        "What a side's first melds must be worth, by round. The last repeats. "
        "The word book asks for a whole book.",
        "50, 100, 150, 200 is common too.",
        common=True,
    )
    minimums_by_score: tuple[tuple[int, int], ...] | None = rule(
        None,
        Either(
            Off("No, by round"),
            Bands(Number(-100_000, 100_000), _MINIMUM, ("From a total of", "Minimum")),
            typed="Yes",
        ),
        OPENING,
        "Opening minimums by score",
        "In place of minimums by round, a side's own total sets its minimum.",
        "50 from a total of 0, and 90 from 1,500.",
    )
    wild_limit: int | str = rule(
        "half",
        Either(
            Choice({"half": "At most half as many as naturals", "fewer": "Fewer than the naturals"}),
            Number(0, 5),
            typed="At most this many, with two naturals",
        ),
        MELDS,
        "Wilds in a meld",
        "How many twos and jokers a dirty meld may hold.",
        "Fewer than the naturals allows three wilds in a book of seven.",
        common=True,
    )
    naturals_before_wilds: int = rule(
        0,
        Number(0, 6),
        MELDS,
        "Naturals before a wild",
        "After the opening move, a meld takes a wild only with this many naturals.",
        "With 5, four kings must wait for a fifth before they take a joker.",
    )
    wild_melds: bool = rule(
        True,
        Flag(),
        MELDS,
        "Melds of wilds",
        "Wilds make a meld of their own. If not, a wild on top blocks the pile.",
        "Five twos and two jokers are a wild book.",
    )
    sequences: bool = rule(
        False,
        Flag(),
        MELDS,
        "Sequences",
        "Three to seven naturals in a row of one suit, four to ace, are a meld.",
        "The six, seven and eight of hearts.",
    )
    take_onto_sequence: bool = rule(
        False,
        Flag(),
        PILE,
        "Take onto a sequence",
        "In place of drawing, the top discard alone may be taken to extend one of the side's sequences.",
        "The nine of hearts goes from the pile onto your six to eight.",
    )
    closed_books: str = rule(
        "sealed",
        Choice({"sealed": "Nothing: it is sealed", "naturals": "Naturals", "open": "Naturals and wilds"}),
        MELDS,
        "Adding to a book",
        "What a book still takes. A wild makes a clean book dirty.",
        "An eighth king goes on your book of kings.",
        common=True,
    )
    repeat_ranks: bool = rule(
        True,
        Flag(),
        MELDS,
        "Start a rank again",
        "A rank that has a book may be started as a new meld.",
        "You have a book of kings, and lay three more beside it.",
    )

    books: Frozen[str, int] = rule(
        by_kind(clean=2, dirty=2, wild=1),
        _BOOKS,
        GOING_OUT,
        "Books to go out",
        "The books that a team needs, by kind.",
        "Many play 2 clean, 3 dirty and no wild book.",
        common=True,
    )
    books_alone: Frozen[str, int] = rule(
        by_kind(clean=1, dirty=1),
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
        "Whether partners have a say. Their answer is binding.",
        "You ask, your partner says no, and you play on.",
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
    )
    floating: bool = rule(
        False,
        Flag(),
        GOING_OUT,
        "Floating",
        "A player in the foot may meld every card without going out, and draws as usual on the next turn.",
        "You lack a book, but lay your last three nines anyway.",
    )
    black_threes_go_out: bool | Literal["book"] = rule(
        False,
        Either(Flag(), Choice({"book": "Only exactly seven, for no points"})),
        THREES,
        "Meld black threes to go out",
        "Three or more may be melded while going out.",
        "Your last cards are three black threes and a discard.",
    )

    values: Frozen[str, int] = rule(
        VALUES,
        by_rank(Number(0, 1000)),
        SCORING,
        "Card values",
        "What a card of each rank scores when it is melded.",
        "Some count eights and nines as 5.",
    )
    bonus: Frozen[str, int] = rule(
        by_kind(clean=500, dirty=300, wild=1500, sequence=1500),
        Table(KINDS, Number(0, 10_000)),
        SCORING,
        "Book bonuses",
        "What a book scores, by kind. Clean fives or sevens are a kind of their own where they have a bonus.",
        "Some give 5,000 for a book of sevens.",
    )
    going_out: int = rule(
        100, Number(0, 10_000), SCORING, "Going out", "The bonus for going out.", "Some give 500."
    )
    red_threes: str = rule(
        "lay",
        Choice({"lay": "Are laid out and replaced", "hold": "Stay in the hand until they are discarded"}),
        THREES,
        "Red threes",
        "Whether a red three is a bonus or a dead card.",
        "You draw one, lay it beside your melds, and draw again.",
        common=True,
    )
    red_three_laid: int = rule(
        100,
        _POINTS,
        THREES,
        "A red three laid out",
        "What each one scores.",
        "With 100, three of them score 300.",
    )
    red_three_sets: Frozen[int, int] | None = rule(
        None,
        Either(Off("No"), ByCount(Number(1, 30), _POINTS, ("Red threes", "Score together")), typed="Yes"),
        THREES,
        "Sets of red threes",
        "So many laid red threes score this together. Only the largest set reached counts, once.",
        "7 of them score 1,000.",
    )
    red_three_held: int = rule(
        -100,
        _POINTS,
        THREES,
        "A red three held",
        "What one in a hand or a foot scores.",
        "Some count minus 500.",
    )
    black_three_held: int = rule(
        -5,
        _POINTS,
        THREES,
        "A black three held",
        "What one in a hand or a foot scores.",
        "Some count minus 100.",
    )
    exact_cut: int = rule(
        0,
        Number(0, 10_000),
        SCORING,
        "Exact cut",
        "The bonus for cutting exactly the cards needed, with real cards.",
        "100 for lifting exactly 22 cards.",
    )
    target: int | None = rule(
        None,
        Either(Off("No target"), Number(1, 1_000_000), typed="This total"),
        WINNING,
        "Play to",
        "The game ends after a round in which a total reaches this.",
        "The first side to 10,000 ends the game.",
    )

    @property
    def deck_count(self) -> int:
        assert self.decks is not None, "only rules that are resolved for a table have decks"
        return self.decks

    @cached_property
    def card_values(self) -> tuple[int, ...]:
        """By card number, with 0 for a card that has not been seen."""
        return tuple(self.values[RANKS[RANK[card]]] if RANK[card] <= JOKER else 0 for card in CARDS)

    @property
    def draws(self) -> tuple[int, ...]:
        return (self.draw,) if isinstance(self.draw, int) else self.draw

    def cards_drawn(self, round: int) -> int:
        return self.draws[min(round, len(self.draws)) - 1]

    def minimum(self, round: int, total: int) -> Minimum:
        if bands := self.minimums_by_score:
            return next((figure for start, figure in reversed(bands) if total >= start), bands[0][1])
        return self.minimums[min(round, len(self.minimums)) - 1]

    def sides(self, players: int) -> int:
        return self.teams or players

    def books_needed(self, players: int) -> Frozen[str, int]:
        return self.books_alone if self.sides(players) == players else self.books

    def reached_target(self, totals: Sequence[int]) -> bool:
        return self.target is not None and max(totals) >= self.target

    def _resolved(self, players: int) -> Self:
        return replace(self, decks=players + self.extra_decks) if self.decks is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        return find_clashes(self, players)
