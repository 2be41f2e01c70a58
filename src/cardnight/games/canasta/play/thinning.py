"""Very large hands: whole books are laid by rule of thumb, until the search can settle what is left."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from cardnight.engine.cards import RANK, RANKS, Card
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play.melds import Melds, books_short, count_books, lay, unfinished
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.play.shapes import Limits, Style
from cardnight.games.canasta.rules.cards import WILD, by_meld_rank

SMALL_HAND = 9  # no rank of so few cards is ever too long
_SPARE_WILDS = 10  # beyond a book of them


def most_searched(style: Style, rank: int, wilds: int) -> int:
    """The cards of a rank that are searched in full. Many wilds and growing books multiply the ways."""
    size = max(style.sizes)
    if rank == WILD:
        return size + _SPARE_WILDS
    return max(2 * size + 2 if _is_simple(style) or wilds <= 3 else size + 3, SMALL_HAND)


@lru_cache(maxsize=4096)
def most_wilds_searched(style: Style) -> int:
    """On the melds of one rank."""
    return 12 if _is_simple(style) else 7


def _is_simple(style: Style) -> bool:
    return not style.repeat_ranks or (style.takes == ("sealed", "sealed") and style.most_wilds(4) <= 3)


def surplus(limits: Limits, hand: Sequence[Card], top: Card | None) -> dict[int, list[Card]]:
    """By rank, the cards beyond `most_searched`: spare copies first, since sequences miss them least."""
    held, found = by_meld_rank(hand), {}
    for rank, cards in held.items():
        if len(cards) > SMALL_HAND:
            over = len(cards) - most_searched(limits.style(rank), rank, len(held.get(WILD, ())))
            copies = [(copy, card) for card, count in Counter(cards).items() for copy in range(count)]
            copies.sort(key=lambda each: (top is not None and RANK[each[1]] == RANK[top], -each[0], each[1]))
            if over > 0:
                found[rank] = [card for _, card in copies[:over]]
    return found


class Thinning:
    """`lavish` spends wilds on books that need none, for a hand that must be rid of them."""

    def __init__(
        self, limits: Limits, melds: Melds, hand: Sequence[Card], books: Mapping[str, int], lavish: bool
    ) -> None:
        self.limits, self.melds, self.books, self.lavish = limits, melds, books, lavish
        self.groups: list[Group] = []
        self._held = by_meld_rank(hand)
        self._held.setdefault(WILD, [])

    @property
    def hand(self) -> list[Card]:
        return [card for cards in self._held.values() for card in cards]

    def thin(self, spare: dict[int, list[Card]]) -> None:
        """Lay at least the `spare` cards, as far as the rules allow. Wilds come last, with what is left."""
        for rank, first in spare.items():
            for card in first:
                self._held[rank].remove(card)
            self._held[rank][:0] = first
        kept = {rank: len(self._held[rank]) - len(first) for rank, first in spare.items()}
        for rank in sorted(spare, key=lambda rank: rank == WILD):
            while (over := len(self._held[rank]) - kept[rank]) > 0:
                if not any(self._lay(rank, *count) for count in self._wishes(rank, over)):
                    break

    def _wishes(self, rank: int, over: int) -> Iterator[tuple[int, int]]:
        """Naturals and wilds that close a book, and failing that go on one."""
        style, rules, index = self.limits.style(rank), self.limits.rules, unfinished(self.melds, rank)
        begun = 0 if index is None else len(self.melds[index].cards)
        if rank == WILD:
            yield from ((0, style.sizes[1] - begun), (0, over))
            return
        short = books_short(rules, self.books, count_books(self.melds))
        clean, dirty = (kind.name in short for kind in rules.kinds_by_rank[rank])
        may_spend = (
            self.lavish and not clean and len(self._held[WILD]) > short.get("wild", 0) * style.sizes[1]
        )
        fewest = int(dirty and not clean)
        for wilds in (*range(style.sizes[1] - 2, 0, -1), 0) if may_spend else (fewest, 1 - fewest):
            yield style.sizes[wilds > 0] - begun - wilds, wilds
        if may_spend:
            yield from ((over, wilds) for wilds in (over, over // 2) if wilds)
        yield over, 0

    def _lay(self, rank: int, naturals: int, wilds: int) -> bool:
        own, spare = self._held[rank], self._held[WILD]
        if naturals < 0 or not naturals + wilds or wilds > len(spare):
            return False
        group = Group((*own[:naturals], *spare[:wilds]), None if naturals or rank == WILD else RANKS[rank])
        with suppress(IllegalMove):
            self.melds = lay(self.limits, self.melds, group)[0]
            self.groups.append(group)
            del own[:naturals], spare[:wilds]
            return True
        return False
