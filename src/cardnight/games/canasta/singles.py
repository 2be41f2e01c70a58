"""The simplest melds: one group of one rank."""

from functools import cache, lru_cache

from cardnight.core.cards import JOKER_CARD, RANKS, Card
from cardnight.games.canasta.cards import BOOK, MELD_RANK, NATURAL_RANKS, SEQUENCE, WILD
from cardnight.games.canasta.melds import Melds, shuts_wilds_in
from cardnight.games.canasta.moves import CanastaMove, Group, made
from cardnight.games.canasta.shapes import Count, Limits, Shape, Style, shape_after

Cards = tuple[Card, ...]
Moves = tuple[CanastaMove, ...]

_WITH_WILDS = (*NATURAL_RANKS, WILD)


class _Menu(dict[Cards, Moves]):
    """The moves for the cards held of a rank, or for those followed by one wild."""

    __slots__ = ("alone", "rank", "with_wild")

    def __init__(self, rank: int, alone: tuple[int, ...], with_wild: tuple[int, ...]) -> None:
        """How many of the rank's cards each move lays."""
        self.rank, self.alone, self.with_wild = rank, alone, with_wild

    def __missing__(self, cards: Cards) -> Moves:
        if cards and MELD_RANK[cards[-1]] != self.rank:
            groups = [
                Group((*cards[:size], cards[-1]), None if size else RANKS[self.rank])
                for size in self.with_wild
            ]
        else:
            groups = [Group(cards[:size]) for size in self.alone]
        moves = tuple(map(_meld, groups))
        if len(cards) <= BOOK:  # more are rare, and too various to keep
            self[cards] = moves
        return moves


_menu = cache(_Menu)


class _Spot:
    """A side's melds of one rank, as far as they bear on what can be laid."""

    __slots__ = ("following", "menus", "rank", "shape", "style")

    def __init__(self, style: Style, rank: int, shape: Shape) -> None:
        self.style, self.rank, self.shape = style, rank, shape
        self.following: dict[Count, _Spot] = {}
        self.menus: dict[int, _Menu | None] = {}  # by the number of cards held

    def with_meld(self, count: Count) -> "_Spot":
        return self.following.setdefault(count, _Spot(self.style, self.rank, (*self.shape, count)))

    def menu(self, held: int) -> _Menu | None:
        """All the cards that fit and the fewest that do; and the same with a wild. None if nothing fits."""
        shape, is_wild = self.shape, self.rank == WILD
        begun = next((sum(meld) for meld in shape if sum(meld) < BOOK), 0)
        wanted = [BOOK - begun] + [1] * bool(shape) + [3] * (not begun)
        sizes = dict.fromkeys(min(size, held) for size in wanted if held)
        alone = tuple(size for size in sizes if self._takes((0, size) if is_wild else (size, 0)))
        wanted = [0] * bool(shape) + [min(held, BOOK - 1)] * (not begun and held > 1)
        with_wild = tuple(size for size in wanted if not is_wild and self._takes((size, 1)))
        return self.menus.setdefault(held, _menu(self.rank, alone, with_wild) if alone or with_wild else None)

    def _takes(self, group: Count) -> bool:
        return shape_after(self.style, self.rank, self.shape, group) is not None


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
    for rank in _WITH_WILDS if wilds and limits.rules.wild_melds else NATURAL_RANKS:
        cards = held[rank]
        if cards or choices:
            spot, count = spots[rank], len(cards)
            menu = spot.menus[count] if count in spot.menus else spot.menu(count)
            if menu is not None:
                if menu.alone:
                    moves += menu[cards]
                for wild in choices if menu.with_wild else ():
                    moves += menu[(*cards, wild) if menu.with_wild[-1] else (wild,)]
    return moves


@lru_cache(maxsize=32)
def _empty_spots(styles: tuple[Style, ...]) -> tuple[_Spot, ...]:
    return tuple([_Spot(style, rank, ()) for rank, style in enumerate(styles)])


def _one_of_each(wilds: Cards) -> Cards:
    """The last two, and a joker."""
    twos = len(wilds) - wilds.count(JOKER_CARD)
    return (wilds[twos - 1], JOKER_CARD) if 0 < twos < len(wilds) else wilds[-1:]


@lru_cache(maxsize=8192)
def _meld(group: Group) -> CanastaMove:
    return made("meld", (group,))
