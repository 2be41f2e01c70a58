"""Every way to lay some cards of one rank, on counts alone."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from cardnight.engine.time_limit import check_time
from cardnight.games.canasta.play.shapes import Count, Shape, Style, shape_after
from cardnight.games.canasta.rules.cards import WILD


class Outcome(NamedTuple):
    """A side's melds of one rank, in sum."""

    naturals: int
    wilds: int
    clean: int  # books
    dirty: int
    has_clean_meld: bool


def outcome_of(style: Style, shape: Shape) -> Outcome:
    return _summed(style, shape)[0]


@lru_cache(maxsize=16384)
def _summed(style: Style, shape: Shape) -> tuple[Outcome, int, Shape]:
    """With all else that decides how a shape can go on: its books' room for wilds, and its other melds."""
    naturals = wilds = clean = dirty = room = 0
    begun: Shape = ()
    has_clean, takes_wilds = False, style.takes[1] == "open"
    for meld in shape:
        naturals, wilds, has_clean = naturals + meld[0], wilds + meld[1], has_clean or not meld[1]
        if not style.is_book(meld):
            begun += (meld,)
        elif meld[1]:
            dirty += 1
            room += takes_wilds and meld[0] and style.most_wilds(meld[0]) - meld[1]
        else:
            clean += 1
    return Outcome(naturals, wilds, clean, dirty, has_clean), room, begun


class Way(NamedTuple):
    """A way to lay cards of one rank, and what the rank has afterwards."""

    naturals: int
    wilds: int
    outcome: Outcome
    steps: tuple[Count, ...]


def _steps(style: Style, rank: int) -> tuple[tuple[Count, ...], tuple[Count, ...]]:
    """Any legal group is a series of these: the smallest additions, and the smallest new melds."""
    if rank == WILD:
        return ((0, 1),), ((0, 1), (0, style.smallest))
    most = style.sizes[1] if style.starts_dirty and style.naturals_before_wilds else style.smallest
    dirty = [(size - k, k) for size in range(style.smallest, most + 1) for k in range(1, size - 1)]
    new = [step for step in dirty if step[1] <= style.most_wilds(step[0])]
    return ((1, 0), (0, 1), (1, 1)), ((1, 0), (style.smallest, 0), (0, 1), *new, (1, 1))


@lru_cache(maxsize=4096)
def ways(style: Style, rank: int, shape: Shape, naturals: int, wilds: int) -> tuple[Way, ...]:
    """Every different outcome of laying up to so many cards: fewest wilds first, then most naturals."""
    found: dict[Outcome, Way] = {}
    first = _summed(style, shape)
    reached, (additions, any_steps) = {first}, _steps(style, rank)
    queue = deque([(shape, first, Way(0, 0, first[0], ()))])
    while queue:
        check_time()
        now, (outcome, _, begun), way = queue.popleft()
        found.setdefault(outcome, way)
        # A second unfinished meld is never started, and a larger addition is only smaller ones together.
        for step in additions if begun else any_steps:
            laid, spent = way.naturals + step[0], way.wilds + step[1]
            after = shape_after(style, rank, now, step) if laid <= naturals and spent <= wilds else None
            if after and (future := _summed(style, after)) not in reached:
                reached.add(future)
                queue.append((after, future, Way(laid, spent, future[0], (*way.steps, step))))
    return tuple(sorted(found.values(), key=lambda way: (way.wilds, -way.naturals)))


@lru_cache(maxsize=4096)
def joined(style: Style, rank: int, shape: Shape, steps: tuple[Count, ...]) -> tuple[Count, ...]:
    """The same steps in as few groups as come to the same end."""
    groups: list[Count] = []
    before = shape
    for step in steps:
        after = shape_after(style, rank, shape, step)
        assert after is not None
        together = (groups[-1][0] + step[0], groups[-1][1] + step[1]) if groups else None
        if together and shape_after(style, rank, before, together) == after:
            groups[-1] = together
        else:
            groups.append(step)
            before = shape
        shape = after
    return tuple(groups)
