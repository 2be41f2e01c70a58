"""House rules of drawing, discarding and taking the pile."""

from dataclasses import dataclass
from typing import Literal

from cardnight.engine.house_rules.base import Rules, rule
from cardnight.engine.house_rules.kinds import Choice, Either, Flag, ListOf, Number, Off
from cardnight.games.canasta.rules.cards import CARD_NAMES
from cardnight.games.canasta.rules.topics import PILE, TURN

_DRAW = Number(1, 10)
_NEEDS = Choice(
    {
        "pair": "A pair of its rank in your hand",
        "pair-or-meld": "A pair, or an unfinished meld of its rank",
        "pair-or-wild": "A pair, or one of its rank and a wild",
        "natural": "One of its rank in your hand",
        "three": "Three of its rank in your hand",
        "any": "Any legal meld of it",
    }
)


@dataclass(frozen=True, kw_only=True)
class TurnRules(Rules):
    draw: int | tuple[int, ...] = rule(
        2,
        Either(_DRAW, ListOf(_DRAW, 1, 100)),
        TURN,
        "Cards drawn",
        "Cards drawn from the stock: one figure, or one for each round with the last repeating.",
        "2, 3, 4, 5 draws one more card with each round.",
        common=True,
    )
    empty_stock: str = rule(
        "end",
        Choice(
            {
                "end": "The round ends",
                "reshuffle": "The pile is shuffled in, once a round",
                "reshuffle-always": "The pile is shuffled in, as often as needed",
                "play-on": "The last card is drawn, and play goes on while the pile is taken",
            }
        ),
        TURN,
        "When the stock runs out",
        "What a draw does when too few cards are left.",
        "All discards but the top one become a new stock.",
    )
    short_draw: bool = rule(
        False,
        Flag(),
        TURN,
        "A short last draw",
        "The stock's last cards are a full draw, however few.",
        "One card is left, and you draw that.",
    )
    draw_top: bool = rule(
        False,
        Flag(),
        TURN,
        "Draw the top discard",
        "The top discard may be one of the cards drawn, and need not be melded.",
        "You draw the king from the pile and one card from the stock.",
    )
    discards: str = rule(
        "free",
        Choice({"free": "Freely", "last-resort": "Only if nothing else can be"}),
        TURN,
        "A card is discarded",
        "For exceptions, which can protect some cards.",
        "No seven is thrown until your side has its sevens.",
        moment="discard",
    )
    wild_discards: bool = rule(
        True,
        Flag(),
        TURN,
        "Discard wilds freely",
        "If not, a wild is discarded only by a player who has nothing else to discard.",
        "You hold a two and a nine, and may throw either.",
    )
    guard_empty_pile: bool = rule(
        False,
        Flag(),
        TURN,
        "Limit discards onto an empty pile",
        "Onto an empty pile goes no ace, seven or dead rank while you hold a plainer natural.",
        "You took the pile and hold a seven and a nine, so you throw the nine.",
    )

    may_take_pile: bool = rule(
        True,
        Flag(),
        PILE,
        "The pile can be taken",
        "Exceptions can say when it cannot.",
        "Not while it has fewer than five cards.",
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
        _NEEDS,
        PILE,
        "Taking the pile needs",
        "What the top card must be melded with, once the side has opened.",
        "With any legal meld, a nine and a wild take a nine.",
        common=True,
    )
    pile_needs_to_open: str | None = rule(
        None,
        Either(Off("The same, but a pair in place of any meld"), _NEEDS),
        PILE,
        "Before opening, the pile needs",
        "What the top card must be melded with by a side that has not opened.",
        "A natural and a wild take it later, but opening needs a pair.",
    )
    take_unmelded: str = rule(
        "no",
        Choice({"no": "No", "pair": "With a pair of its rank in your hand", "free": "Yes"}),
        PILE,
        "Take without melding",
        "The pile's cards may simply go into the hand.",
        "You hold two nines, take the pile, and meld nothing yet.",
    )
    take_draws: int = rule(
        0,
        Number(0, 10),
        PILE,
        "Stock cards with the pile",
        "Cards from the stock that come with a take.",
        "With 1, and 1 card from the pile, you get one of each.",
    )
    buried_cards_meld: bool = rule(
        False,
        Flag(),
        PILE,
        "Buried cards help to open",
        "The cards that come with the top one may be laid with it, and count toward the minimum.",
        "Three aces in the pile make up your 90.",
    )
    frozen_pile: bool = rule(
        False,
        Flag(),
        PILE,
        "Frozen pile",
        "While the pile holds a wild or a red three, it can be taken only with a pair.",
        "Someone throws a two. It lies sideways until the pile is taken.",
    )
    freezing_cards: tuple[str, ...] = rule(
        ("wild", "red-three"),
        CARD_NAMES,
        PILE,
        "Cards that freeze",
        "The cards that make a frozen pile.",
        "With wild alone, a red three does not.",
    )
    take_unfreezes: bool = rule(
        False,
        Flag(),
        PILE,
        "A take ends the freeze",
        "Cards that stay in the pile after a take freeze it no longer.",
        "Someone takes three cards, and the two below them is now harmless.",
    )
    three_blocks_pile: bool = rule(
        True,
        Flag(),
        PILE,
        "A three on top blocks the pile",
        "If not, it is taken like any other card, where threes can be melded.",
        "You take a black three with two more.",
    )
    wild_needs_pair: bool = rule(
        True,
        Flag(),
        PILE,
        "A wild on top needs a pair",
        "It takes two more just like it, even where other cards need less.",
        "A joker on top needs two jokers.",
    )
    wild_blocks_pile: bool = rule(
        False,
        Flag(),
        PILE,
        "A wild on top blocks the pile",
        "Nobody can take a wild from the top of the pile, even where wilds make a meld of their own.",
        "You hold two jokers, and still cannot take a third.",
    )
    pile_before_opening: bool = rule(
        True,
        Flag(),
        PILE,
        "Open by taking the pile",
        "A side that has not opened may take the pile.",
        "An ace on top and your two aces open with 60.",
    )
    top_card_opens: bool = rule(
        True,
        Flag(),
        PILE,
        "The top card helps to open",
        "If not, a player who opens by taking the pile needs a whole opening without its top card.",
        "The ace on top is 20 of your 50.",
    )
    foot_takes_whole_pile: bool = rule(
        False,
        Flag(),
        PILE,
        "The foot takes the whole pile",
        "A player in the foot takes the whole pile, by any legal meld of its top card.",
        "In your foot, you add the top king to your kings and get every discard.",
    )
    take_onto_sequence: bool = rule(
        False,
        Flag(),
        PILE,
        "Take onto a sequence",
        "In place of drawing, the top discard alone may be taken to extend one of the side's sequences.",
        "The nine of hearts goes from the pile onto your six to eight.",
    )
