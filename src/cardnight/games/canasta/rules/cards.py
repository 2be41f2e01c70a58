"""What the Canasta family makes of each card."""

from collections.abc import Iterable

from cardnight.engine.cards import (
    ACE,
    CARDS,
    FOUR,
    HIDDEN,
    JOKER,
    KING,
    OF_RANK,
    RANK,
    THREE,
    TWO,
    Card,
    rank_plural,
)
from cardnight.engine.house_rules.kinds import CardGroup, Cards

LONGEST_BOOK = 10  # the most cards that may be asked to close one

# A meld's rank is a natural rank, `THREE`, or one of these.
WILD = JOKER
SEQUENCE = 15

NATURAL_RANKS = (*range(FOUR, KING + 1), ACE)  # in the order of a sequence
HEIGHT = {rank: height for height, rank in enumerate(NATURAL_RANKS)}

MELD_RANK = tuple(WILD if rank in (TWO, JOKER) else rank for rank in RANK)
THREES = OF_RANK[THREE]
RED_THREES = frozenset(card for card in THREES if card.suit in "dh")


CARD_NAMES = Cards(
    {
        "wild": CardGroup("a wild", "wilds", OF_RANK[TWO] | OF_RANK[JOKER]),
        "natural": CardGroup(
            "a natural", "naturals", frozenset(card for card in CARDS if RANK[card] in HEIGHT)
        ),
        "red-three": CardGroup("a red three", "red threes", RED_THREES),
        "black-three": CardGroup("a black three", "black threes", THREES - RED_THREES),
    }
)

_HAND_RANKS = (THREE, *NATURAL_RANKS, TWO, JOKER)
_SUITS = "sdch"  # colours alternate
_AS_HELD = sorted(CARDS[:HIDDEN], key=lambda card: (_HAND_RANKS.index(RANK[card]), _SUITS.index(card.suit)))
_place = [*map(_AS_HELD.index, CARDS[:HIDDEN]), HIDDEN].__getitem__


def in_order(cards: Iterable[Card]) -> list[Card]:
    """As a hand is held: threes, then naturals from low to high, then wilds."""
    return sorted(cards, key=_place)


def by_meld_rank(cards: Iterable[Card]) -> dict[int, list[Card]]:
    ranks: dict[int, list[Card]] = {}
    for card in cards:
        ranks.setdefault(MELD_RANK[card], []).append(card)
    return ranks


def meld_name(rank: int) -> str:
    return "wilds" if rank == WILD else rank_plural(rank)
