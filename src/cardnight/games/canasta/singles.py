"""The simplest melds: one group of one rank."""

from functools import lru_cache

from cardnight.core.cards import CARDS, JOKER_CARD, RANKS, Card
from cardnight.games.canasta.cards import BOOK, MELD_RANK, NATURAL_RANKS, SEQUENCE, WILD
from cardnight.games.canasta.melds import Melds, shuts_wilds_in
from cardnight.games.canasta.moves import CanastaMove, Group, made
from cardnight.games.canasta.shapes import Count, Limits, Shape, Style, shape_after

Cards = tuple[Card, ...]
Moves = tuple[CanastaMove, ...]

_WILDS = [card for card in CARDS if MELD_RANK[card] == WILD]
_MOST_REMEMBERED = 200  # for one spot


class _Spot:
    """A side's melds of one rank, as far as they bear on what can be laid. It remembers its answers."""

    __slots__ = ("following", "known", "rank", "shape", "style")

    def __init__(self, style: Style, rank: int, shape: Shape) -> None:
        self.style, self.rank, self.shape = style, rank, shape
        self.following: dict[Count, _Spot] = {}
        self.known: dict[Cards, tuple[Moves, dict[Card, Moves]]] = {}

    def with_meld(self, count: Count) -> "_Spot":
        return self.following.setdefault(count, _Spot(self.style, self.rank, (*self.shape, count)))

    def moves(self, cards: Cards) -> tuple[Moves, dict[Card, Moves]]:
        """Of these cards, all that fit and the fewest that do; and for each wild, the same with it."""
        alone, with_wild = _sizes(self.style, self.rank, self.shape, len(cards))
        if len(self.known) >= _MOST_REMEMBERED:
            self.known.clear()
        found = self.known[cards] = _moves(self.rank, cards, alone, with_wild)
        return found


def single_melds(limits: Limits, melds: Melds, hand: list[Card]) -> list[CanastaMove]:
    """Groups that can be laid from a hand that is in order. They may not open, or let the turn end."""
    held: list[Cards] = [()] * (SEQUENCE + 1)
    for card in hand:
        held[MELD_RANK[card]] += (card,)
    spots = [*_empty_spots(limits.styles)]
    for meld in melds:
        if meld.rank != SEQUENCE:
            spot = spots[meld.rank]
            spots[meld.rank] = spot.following.get(meld.count) or spot.with_meld(meld.count)
    wilds = held[WILD]
    choices = _one_of_each(wilds) if wilds and not shuts_wilds_in(limits.rules, melds) else ()
    moves: list[CanastaMove] = []
    for rank in NATURAL_RANKS:
        cards = held[rank]
        if cards or choices:
            spot = spots[rank]
            alone, with_wild = spot.known.get(cards) or spot.moves(cards)
            moves += alone
            if with_wild:
                for wild in choices:
                    moves += with_wild[wild]
    if wilds and limits.rules.wild_melds:
        moves += (spots[WILD].known.get(wilds) or spots[WILD].moves(wilds))[0]
    return moves


@lru_cache(maxsize=32)
def _empty_spots(styles: tuple[Style, ...]) -> tuple[_Spot, ...]:
    return tuple([_Spot(style, rank, ()) for rank, style in enumerate(styles)])


def _one_of_each(wilds: Cards) -> Cards:
    """The last two, and a joker."""
    twos = len(wilds) - wilds.count(JOKER_CARD)
    return (wilds[twos - 1], JOKER_CARD) if 0 < twos < len(wilds) else wilds[-1:]


@lru_cache(maxsize=8192)
def _sizes(style: Style, rank: int, shape: Shape, held: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How many of a rank's cards to lay: by themselves, and with a wild."""
    begun = next((sum(meld) for meld in shape if sum(meld) < BOOK), 0)
    wanted = [BOOK - begun] + [1] * bool(shape) + [3] * (not begun)
    alone = dict.fromkeys(min(size, held) for size in wanted if held)
    if rank == WILD:
        return tuple([size for size in alone if shape_after(style, rank, shape, (0, size))]), ()
    with_wild = [0] * bool(shape) + [min(held, BOOK - 1)] * (not begun and held > 1)
    return (
        tuple([size for size in alone if shape_after(style, rank, shape, (size, 0))]),
        tuple([size for size in with_wild if shape_after(style, rank, shape, (size, 1))]),
    )


@lru_cache(maxsize=8192)
def _moves(
    rank: int, cards: Cards, alone: tuple[int, ...], with_wild: tuple[int, ...]
) -> tuple[Moves, dict[Card, Moves]]:
    by_wild = {
        wild: tuple([_meld((*cards[:size], wild), None if size else RANKS[rank]) for size in with_wild])
        for wild in (_WILDS if with_wild else ())
    }
    return tuple([_meld(cards[:size], None) for size in alone]), by_wild


@lru_cache(maxsize=8192)
def _meld(cards: Cards, rank: str | None) -> CanastaMove:
    return made("meld", (Group(cards, rank),))
