"""What a search must still bring about, as a row of counts."""

from collections.abc import Mapping
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.games.canasta.rules.house_rules import CanastaRules

# Books of any kind, what an opening may have to include, and then the books of each kind.
Needs = tuple[int, ...]
ANY, OPENING_BOOK, OPENING_CLEAN, SPLASH = range(4)
_FIRST = ("any", "opening-book", "opening-clean", "splash")

StandIns = tuple[tuple[int, tuple[int, ...]], ...]  # a kind's place, and those of the kinds that it counts as


class Ledger(NamedTuple):
    names: tuple[str, ...]
    stand_ins: StandIns
    books: dict[str, Needs]  # what one book of each kind makes

    def of(self, counts: Mapping[str, int]) -> Needs:
        return tuple([int(counts.get(name, 0)) for name in self.names])


@cached_by_rules
def ledger_of(rules: CanastaRules) -> Ledger:
    names = (*_FIRST, *rules.meld_kinds)
    stand_ins = tuple(
        (names.index(kind.name), tuple(map(names.index, kind.counts_as))) for kind in rules.stand_ins
    )
    ledger = Ledger(names, stand_ins, {})
    ledger.books.update(
        {name: ledger.of({name: 1, "any": kind.counts}) for name, kind in rules.meld_kinds.items()}
    )
    return ledger


@lru_cache(maxsize=16384)
def less(needs: Needs, made: Needs, stand_ins: StandIns) -> Needs:
    """A count stays below 0 only for spare books that may yet stand in for others."""
    left = [*map(sub, needs, made)]
    clipped = [max(each, 0) for each in left]
    for kind, others in stand_ins:
        clipped[kind] = max(left[kind], -sum(clipped[other] for other in others if clipped[other] > 0))
    return tuple(clipped)


@lru_cache(maxsize=4096)
def are_met(needs: Needs, stand_ins: StandIns) -> bool:
    left = [*needs]
    for kind, others in stand_ins:
        for other in others:
            moved = max(min(-left[kind], left[other]), 0)
            left[kind], left[other] = left[kind] + moved, left[other] - moved
    return max(left) <= 0
