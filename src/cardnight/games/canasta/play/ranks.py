"""Melds of one rank that reach a goal, found on counts alone.

Ranks share only the wilds, so a table over (rank, wilds spent, cards kept, needs left) says exactly what the
remaining ranks can still reach.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import add
from typing import NamedTuple

from cardnight.engine.time_limit import check_time
from cardnight.games.canasta.play.needs import (
    OPENING_BOOK,
    OPENING_CLEAN,
    SPLASH,
    Needs,
    StandIns,
    are_met,
    less,
)
from cardnight.games.canasta.play.opening import credit
from cardnight.games.canasta.play.shapes import Count, Shape, Style
from cardnight.games.canasta.play.ways import Way, ways
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, WILD

MANY = 2  # kept cards are counted 0, 1, many
MOST_STEPS = 40_000  # for one question; an ordinary hand takes a few hundred
_NEVER = -(10**9)


class Spent(Exception):
    """A search has taken all its steps."""


class Effort:
    """The steps that are left. They are counted, not timed, so every machine gives the same answer."""

    __slots__ = ("gave_up", "left", "reserve")

    def __init__(self) -> None:
        self.left, self.reserve, self.gave_up = MOST_STEPS, 0, False

    def spend(self, steps: int) -> None:
        check_time()
        self.left -= steps
        if self.left < self.reserve:
            self.gave_up = True
            raise Spent


class Holding(NamedTuple):
    """All that matters about one rank. Ranks with equal holdings behave alike."""

    style: Style
    is_wild: bool
    books: tuple[Needs, Needs]  # what a book makes, without wilds and with them
    shape: Shape
    naturals: int
    wilds: int  # in the whole hand
    lead: Count  # cards that must be laid: the top discard, and what it needs
    without_top: bool  # the opening may not lean on the top discard, which is of this rank


@dataclass(frozen=True, slots=True)
class Option:
    way: Way
    kept: int  # up to MANY
    gone: int  # to sequences
    made: Needs
    counts: bool  # toward the opening
    shuts_wilds_in: bool  # leaves the side's meld of wilds unfinished, where that must be closed first


class Menu(NamedTuple):
    """A rank's options, with bounds that hold for them all."""

    options: tuple[Option, ...]
    least_kept: int
    least_wilds: int
    most_wilds: int
    most_made: Needs
    steps: int  # that it takes to make


@lru_cache(maxsize=4096)
def _credited(holding: Holding) -> list[tuple[Way, Needs, Needs, bool, bool]]:
    """Each way with what it makes, alone and beside a sequence; if it counts; if it shuts wilds in."""
    style, is_wild, books, shape, naturals, wilds, lead, without_top = holding
    rank, found = WILD if is_wild else NATURAL_RANKS[0], []
    begun = (style.size(meld) - sum(meld) for meld in shape if not style.is_book(meld))
    owed = sum(begun) if is_wild and style.wilds_first else 0
    for way in ways(style, rank, shape, naturals, wilds):
        if way.naturals >= lead[0] and way.wilds >= lead[1]:
            laid, opening = way.outcome, credit(style, rank, way.outcome, without_top)
            made = _made(books, laid.clean, laid.dirty, opening.book, opening.splash)
            found.append((way, made[opening.clean], made[True], opening.counts, way.wilds < owed))
    return found


@lru_cache(maxsize=4096)
def _made(
    books: tuple[Needs, Needs], clean: int, dirty: int, book: bool, splash: bool
) -> tuple[Needs, Needs]:
    """Without a meld that is clean for an opening, and with one."""
    made = [clean * one + dirty * other for one, other in zip(*books, strict=True)]
    made[OPENING_BOOK], made[SPLASH] = book, splash
    return tuple(made), (*made[:OPENING_CLEAN], 1, *made[OPENING_CLEAN + 1 :])


@lru_cache(maxsize=8192)
def menu_of(holding: Holding, naturals: int, loose: int, most_kept: int) -> Menu:
    """Each way to lay a rank: first those that need no sequence, and among them the fewest wilds.

    Of the holding's naturals, these are still free, and `loose` of them might go to sequences instead.
    """
    found, credited = [], _credited(holding)
    for way, alone, beside, counts, shuts in credited:
        left = naturals - way.naturals
        for gone in range(0 if most_kept == MANY else max(left - most_kept, 0), min(left, loose) + 1):
            found.append(Option(way, min(left - gone, MANY), gone, beside if gone else alone, counts, shuts))
    steps = len(credited) // 4 + 2 * len(found)
    found.sort(key=lambda option: option.gone)
    if loose and most_kept != MANY:
        # Options that keep the same few cards differ only in how the others are shared with sequences.
        distinct: dict[tuple[object, ...], Option] = {}
        for each in found:
            distinct.setdefault(
                (each.way.wilds, each.kept, each.made, None if each.counts else each.gone), each
            )
        found = [*distinct.values()]
    if not found:
        return Menu((), MANY + 1, 0, 0, holding.books[0], steps)
    wilds, made = [each.way.wilds for each in found], {each.made for each in found}
    most_made = tuple(map(max, zip(*made, strict=True)))
    return Menu(tuple(found), min(each.kept for each in found), min(wilds), max(wilds), most_made, steps)


class Stage(NamedTuple):
    menu: Menu
    value: int  # of a natural
    discount: int  # the value of a top card that does not count
    bonuses: tuple[int, int] | None  # of a book without wilds and with them, where they count


Progress = tuple[int, int, Needs]  # wilds that are laid or can no longer be; cards kept; what is still needed


class RankTable:
    """The wilds' own meld is the first stage, so that it gets the pile's wild."""

    def __init__(
        self,
        stages: list[Stage],
        wild_points: list[int],
        keep: tuple[int, ...],
        wanted: int,
        stand_ins: StandIns,
        effort: Effort,
    ) -> None:
        """`wild_points` are those of the first so many wilds, and `wanted` those of the opening."""
        self._stages, self._wild_points, self._stand_ins = stages, wild_points, stand_ins
        self._keep, self._most_kept, self._wanted, self._effort = keep, max(keep), wanted, effort
        self._ceilings: dict[tuple[int, Progress], int] = {}
        # From each stage on: the fewest cards kept, the fewest and the most wilds laid, and the most made.
        self._bounds, self._most_made = [(0, 0, 0)], list[Needs]()
        for menu, *_ in reversed(stages):
            kept, least, most = self._bounds[-1]
            self._bounds.append((kept + menu.least_kept, least + menu.least_wilds, most + menu.most_wilds))
        self._bounds.reverse()

    def choices(self, now: Progress, worth: int, stage: int = 0) -> Iterator[tuple[Option, ...]]:
        """Each way to reach the goal: an option for every stage from this one on."""
        if not self._reaches(stage, now, worth):
            return
        if stage == len(self._stages):
            yield ()
            return
        for option, after, gain in self._steps(stage, now):
            if self._reaches(stage + 1, after, worth + gain):
                for rest in self.choices(after, worth + gain, stage + 1):
                    yield (option, *rest)

    def _reaches(self, stage: int, now: Progress, worth: int) -> bool:
        ceiling = self._ceiling(stage, now)
        return ceiling >= 0 and worth + ceiling >= self._wanted

    def _steps(self, stage: int, now: Progress) -> Iterator[tuple[Option, Progress, int]]:
        menu, value, discount, bonuses = self._stages[stage]
        spent_before, kept_before, needs = now
        points, most_kept = self._wild_points, self._most_kept
        wilds, in_need = len(points) - 1, max(needs) > 0
        self._effort.spend(4 + len(menu.options))
        for option in menu.options:
            way = option.way
            spent, kept, gain = spent_before + way.wilds, kept_before + option.kept, option.gone * value
            if spent > wilds:
                continue
            if option.counts:
                gain += way.naturals * value + points[spent] - points[spent_before] - discount
                if bonuses:
                    gain += way.outcome.clean * bonuses[0] + way.outcome.dirty * bonuses[1]
            if option.shuts_wilds_in:
                spent, kept = wilds, kept + wilds - spent
            kept = kept if kept < MANY else MANY
            if kept <= most_kept:
                yield (
                    option,
                    (spent, kept, less(needs, option.made, self._stand_ins) if in_need else needs),
                    gain,
                )

    def _ceiling(self, stage: int, now: Progress) -> int:
        """The most that the stages from here can add to the opening, up to what is wanted."""
        if stage == len(self._stages):
            spent, kept, needs = now
            kept += len(self._wild_points) - 1 - spent
            is_reached = (kept if kept < MANY else MANY) in self._keep and are_met(needs, self._stand_ins)
            return 0 if is_reached else _NEVER
        best = self._ceilings.get((stage, now))
        if best is None:
            best = _NEVER
            for _, after, gain in self._steps(stage, now) if self._may_reach(stage, now) else ():
                gain += self._ceiling(stage + 1, after)
                if gain > best:
                    best = gain
                    if best >= self._wanted:
                        break
            self._ceilings[stage, now] = best
        return best

    def _may_reach(self, stage: int, now: Progress) -> bool:
        """If every stage did its utmost."""
        (spent, kept, needs), (least_kept, least_wilds, most_wilds) = now, self._bounds[stage]
        left = len(self._wild_points) - 1 - spent
        if left < least_wilds or min(kept + least_kept + max(left - most_wilds, 0), MANY) > self._most_kept:
            return False
        if max(needs) <= 0:
            return True
        if not self._most_made:
            made = (0,) * len(needs)
            for menu, *_ in reversed(self._stages):
                self._most_made.insert(0, made := tuple(map(add, made, menu.most_made)))
        return are_met(less(needs, self._most_made[stage], self._stand_ins), self._stand_ins)
