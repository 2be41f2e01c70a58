"""Every meld that some cards can make, and every way in which they can add to one."""

from collections.abc import Collection, Iterator
from itertools import combinations

from cardnight.core.cards import JOKER, JOKER_CARD, SUITS, Card
from cardnight.games.hand.melds import FULL_RUN, FULL_SET, HIGH_ACE, LOW_ACE, SHORTEST, Meld, card_at, of_rank
from cardnight.games.hand.moves import Group


def possible_melds(cards: Collection[Card]) -> list[Meld]:
    """Those without a joker first, and the longest first among them."""
    held = frozenset(cards)
    melds = [
        Meld(group)
        for rank in range(JOKER)
        for size in (SHORTEST, FULL_SET)
        for group in combinations([card for card in (*of_rank(rank), JOKER_CARD) if card in held], size)
    ]
    for suit in range(len(SUITS)):
        # From the top, so that a joker at the high end comes before the same cards with it at the low end.
        for low in range(HIGH_ACE - SHORTEST + 1, LOW_ACE - 1, -1):
            heights = range(low, min(HIGH_ACE + 1, low + FULL_RUN))
            melds += [Meld(row, low) for row in _rows(held, suit, heights) if len(row) >= SHORTEST]
    return sorted(melds, key=lambda meld: (JOKER_CARD in meld.cards, -len(meld.cards)))


def additions(meld: Meld, cards: Collection[Card]) -> list[Group]:
    """Each choice of these cards that fits the meld, in the order of a hand."""
    held = frozenset(cards) - {JOKER_CARD} if meld.has_joker else frozenset(cards)
    if not meld.is_run:
        fitting = held & {*meld.missing_suits, JOKER_CARD} if len(meld.cards) < FULL_SET else ()
        return [(card,) for card in sorted(fitting)]
    above = [(), *_rows(held, meld.suit, range(meld.high + 1, HIGH_ACE + 1))]
    below = [(), *_rows(held, meld.suit, range(meld.low - 1, LOW_ACE - 1, -1))]
    both = {tuple(sorted(down + up)) for down in below for up in above}
    room = FULL_RUN - len(meld.cards)
    return sorted(group for group in both if 0 < len(group) <= room and group.count(JOKER_CARD) <= 1)


def _rows(held: frozenset[Card], suit: int, heights: range) -> Iterator[Group]:
    """Cards for the first height, for the first two, and so on. A joker may stand in for a held card too."""
    rows: list[Group] = [()]
    for height in heights:
        card = card_at(suit, height)
        longer = [(*row, card) for row in rows] if card in held else []
        if JOKER_CARD in held:
            longer += [(*row, JOKER_CARD) for row in rows if JOKER_CARD not in row]
        if not longer:
            return
        yield from longer
        rows = longer
