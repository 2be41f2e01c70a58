"""Melds of one rank that reach a goal, found on counts alone.

Ranks share only the wilds, so a table over (rank, wilds spent, cards kept, needs left) says exactly what the
remaining ranks can still reach.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cardnight.games.canasta.cards import BOOK, NATURAL_RANKS, WILD
from cardnight.games.canasta.house.tables import BOOKS_NEEDED
from cardnight.games.canasta.opening import credit
from cardnight.games.canasta.shapes import Shape, Style, Way, ways

MANY = 2  # kept cards are counted 0, 1, many
_NEVER = -(10**9)

# Books to go out, and what an opening may have to include.
NEEDS = (*BOOKS_NEEDED, "opening-book", "opening-clean", "splash")
Needs = tuple[int, ...]  # in that order
NOTHING: Needs = (0,) * len(NEEDS)
_CLEAN, _WILD = NEEDS.index("clean"), NEEDS.index("wild")


def needs_of(counts: Mapping[str, int]) -> Needs:
    return tuple([int(counts.get(name, 0)) for name in NEEDS])


@lru_cache(maxsize=8192)
def less(needs: Needs, made: Needs, wild_is_clean: bool = False) -> Needs:
    left = [need - each for need, each in zip(needs, made, strict=True)]
    if wild_is_clean:
        left[_CLEAN] += min(left[_WILD], 0)
    return tuple([max(each, 0) for each in left])


class Holding(NamedTuple):
    """All that matters about one rank. Natural ranks with equal holdings behave alike."""

    style: Style
    is_wild: bool
    clean_kind: str
    shape: Shape
    naturals: int
    wilds: int  # in the whole hand
    lead: int  # cards that must be laid: the top discard, and its pair
    without_top: bool  # the opening may not lean on the top discard, which is of this rank
    loose: int = 0  # naturals that sequences might take instead


class Option(NamedTuple):
    way: Way
    kept: int  # up to MANY
    gone: int  # to sequences
    made: Needs
    counts: bool  # toward the opening
    shuts_wilds_in: bool  # leaves the side's meld of wilds unfinished, where that must be closed first


@lru_cache(maxsize=8192)
def options(holding: Holding, most_kept: int) -> tuple[Option, ...]:
    """Each way to lay a rank: first those that need no sequence, and among them the fewest wilds."""
    style, is_wild, clean_kind, shape, naturals, wilds, lead, without_top, loose = holding
    rank = WILD if is_wild else NATURAL_RANKS[0]
    owed = sum(BOOK - sum(meld) for meld in shape if sum(meld) < BOOK) if is_wild and style.wilds_first else 0
    found = []
    for way in ways(style, rank, shape, naturals, wilds):
        laid = way.outcome
        if (way.wilds if is_wild else way.naturals) < lead:
            continue
        opening = credit(style, rank, laid, without_top)
        made = {"wild": laid.dirty} if is_wild else {clean_kind: laid.clean, "dirty": laid.dirty}
        made |= {"any": laid.clean + laid.dirty, "opening-book": opening.book, "splash": opening.splash}
        left = naturals - way.naturals
        for gone in range(min(left, loose) + 1):
            if (kept := min(left - gone, MANY)) <= most_kept:
                needs = needs_of(made | {"opening-clean": opening.clean or gone > 0})
                found.append(Option(way, kept, gone, needs, opening.counts, way.wilds < owed))
    found.sort(key=lambda option: option.gone)
    if not loose or most_kept == MANY:
        return tuple(found)
    # Options that keep the same few cards differ only in how the others are shared with sequences.
    distinct: dict[tuple[object, ...], Option] = {}
    for option in found:
        distinct.setdefault(
            (option.way.wilds, option.kept, option.made, None if option.counts else option.gone), option
        )
    return tuple(distinct.values())


class Stage(NamedTuple):
    options: tuple[Option, ...]
    value: int  # of each natural
    discount: int  # the value of the top discard, if it is of this rank and does not count


class Progress(NamedTuple):
    spent: int  # wilds that are laid, or that can no longer be
    kept: int
    needs: Needs


class RankTable(NamedTuple):
    """The wilds' own meld is the first stage, so that it gets the pile's wild."""

    stages: list[Stage]
    wild_points: list[int]  # of the first so many wilds
    keep: tuple[int, ...]
    wanted: int  # points
    wild_is_clean: bool
    ceilings: dict[tuple[int, Progress], int]

    def choices(self, now: Progress, worth: int, stage: int = 0) -> Iterator[tuple[Option, ...]]:
        """Each way to reach the goal: an option for every stage from this one on."""
        ceiling = self._ceiling(stage, now)
        if ceiling < 0 or worth + ceiling < self.wanted:
            return
        if stage == len(self.stages):
            yield ()
            return
        for option, after, gain in self._steps(stage, now):
            for rest in self.choices(after, worth + gain, stage + 1):
                yield (option, *rest)

    def _steps(self, stage: int, now: Progress) -> Iterator[tuple[Option, Progress, int]]:
        each, value, discount = self.stages[stage]
        points, most_kept = self.wild_points, max(self.keep)
        wilds = len(points) - 1
        for option in each:
            spent, kept, gain = now.spent + option.way.wilds, now.kept + option.kept, option.gone * value
            if spent > wilds:
                continue
            if option.counts:
                gain += option.way.naturals * value + points[spent] - points[now.spent] - discount
            if option.shuts_wilds_in:
                spent, kept = wilds, kept + wilds - spent
            if (kept := min(kept, MANY)) <= most_kept:
                yield option, Progress(spent, kept, less(now.needs, option.made, self.wild_is_clean)), gain

    def _ceiling(self, stage: int, now: Progress) -> int:
        """The most that the stages from here can add to the opening, up to what is wanted."""
        if stage == len(self.stages):
            kept = min(now.kept + len(self.wild_points) - 1 - now.spent, MANY)
            return 0 if kept in self.keep and now.needs == NOTHING else _NEVER
        best = self.ceilings.get((stage, now))
        if best is None:
            best = _NEVER
            for _, after, gain in self._steps(stage, now):
                best = max(best, gain + self._ceiling(stage + 1, after))
                if best >= self.wanted:
                    break
            self.ceilings[stage, now] = best
        return best
