"""Where a group of one rank goes, worked out on counts alone. The judge and the searches share it."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from cardnight.core.errors import IllegalMove
from cardnight.core.words import counted
from cardnight.games.canasta.cards import BOOK, WILD, meld_name
from cardnight.games.canasta.rules import CanastaRules

Count = tuple[int, int]  # naturals, wilds
Shape = tuple[Count, ...]  # a side's melds of one rank, in the order laid

_LIMITS = {"half": "at least twice as many naturals as wilds", "fewer": "more naturals than wilds"}


class Style(NamedTuple):
    """The rules that shape a meld."""

    wild_limit: int | str
    naturals_before_wilds: int
    closed_books: str
    repeat_ranks: bool

    @classmethod
    def of(cls, rules: CanastaRules, opened: bool) -> "Style":
        waiting = rules.naturals_before_wilds if opened else 0
        return cls(rules.wild_limit, waiting, rules.closed_books, rules.repeat_ranks)

    def most_wilds(self, naturals: int) -> int:
        if isinstance(self.wild_limit, int):
            return self.wild_limit if naturals >= 2 else 0
        return naturals // 2 if self.wild_limit == "half" else max(naturals - 1, 0)


def place(style: Style, rank: int, shape: Shape, group: Count) -> int:
    """The index of the meld that the group goes on; `len(shape)` starts a new one."""
    size, name = sum(group), meld_name(rank)
    for index, meld in enumerate(shape):
        if sum(meld) < BOOK:
            if sum(meld) + size > BOOK:
                raise IllegalMove(
                    "meld-too-long",
                    f"Your meld of {name} has {sum(meld)} cards, and {BOOK} close it. "
                    f"It has room for {BOOK - sum(meld)} more, not {size}.",
                )
            check_wilds(style, rank, meld, group)
            return index
    try:
        if not shape or style.repeat_ranks:
            _check_new(style, rank, group)
            return len(shape)
    except IllegalMove as refusal:
        if not shape:
            raise
        if not _book_grows(style, group):
            raise IllegalMove("book-closed", f"{_closed(style, name)} {refusal}") from None
    if not _book_grows(style, group):
        raise IllegalMove("book-closed", f"{_closed(style, name)} A closed rank cannot be started again.")
    return _book_for(style, rank, shape, group)


def check_wilds(style: Style, rank: int, meld: Count, group: Count) -> None:
    naturals, wilds = meld[0] + group[0], meld[1] + group[1]
    if rank == WILD or not group[1]:
        return
    if wilds > style.most_wilds(naturals):
        if isinstance(style.wild_limit, int):
            limit = f"at least 2 naturals and at most {counted(style.wild_limit, 'wild')}"
        else:
            limit = _LIMITS[style.wild_limit]
        raise IllegalMove(
            "too-many-wilds",
            f"A meld needs {limit}. Your {meld_name(rank)} would have "
            f"{counted(naturals, 'natural')} and {counted(wilds, 'wild')}.",
        )
    if naturals < style.naturals_before_wilds:
        raise IllegalMove(
            "wild-too-early",
            f"After the opening, a meld takes a wild only with {style.naturals_before_wilds} naturals. "
            f"Your {meld_name(rank)} would have {naturals}.",
        )


def _check_new(style: Style, rank: int, group: Count) -> None:
    size = sum(group)
    if size < 3:
        other = " To add wilds to another meld, choose that meld." if rank == WILD else ""
        raise IllegalMove(
            "meld-too-short", f"A new meld of {meld_name(rank)} needs at least 3 cards, not {size}.{other}"
        )
    if size > BOOK:
        raise IllegalMove(
            "meld-too-long", f"A new meld of {meld_name(rank)} has at most {BOOK} cards, not {size}."
        )
    check_wilds(style, rank, (0, 0), group)


def _book_grows(style: Style, group: Count) -> bool:
    return style.closed_books == "open" or (style.closed_books == "naturals" and not group[1])


def _closed(style: Style, name: str) -> str:
    return f"Your book of {name} " + (
        "is sealed." if style.closed_books == "sealed" else "takes only naturals."
    )


def _book_for(style: Style, rank: int, shape: Shape, group: Count) -> int:
    refusals = []
    for index in sorted(range(len(shape)), key=lambda index: not shape[index][1]):  # dirty ones first
        try:
            check_wilds(style, rank, shape[index], group)
        except IllegalMove as refusal:
            refusals.append(refusal)
        else:
            return index
    raise refusals[0]


def _after(style: Style, rank: int, shape: Shape, group: Count) -> Shape | None:
    try:
        index = place(style, rank, shape, group)
    except IllegalMove:
        return None
    naturals, wilds = shape[index] if index < len(shape) else (0, 0)
    return (*shape[:index], (naturals + group[0], wilds + group[1]), *shape[index + 1 :])


class Way(NamedTuple):
    """A way to lay cards of one rank, and the books that the rank has afterwards."""

    naturals: int
    wilds: int
    clean: int
    dirty: int
    steps: tuple[Count, ...]


# Any legal group is a series of these: the smallest new melds, and the smallest additions.
_STEPS = ((1, 0), (3, 0), (0, 1), (2, 1), (1, 1))
_WILD_STEPS = ((0, 1), (0, 3))


@lru_cache(maxsize=4096)
def ways(style: Style, rank: int, shape: Shape, naturals: int, wilds: int) -> tuple[Way, ...]:
    """Every different outcome of laying up to so many cards: fewest wilds first, then most naturals."""
    found: dict[tuple[int, ...], Way] = {}
    reached = set()
    queue: deque[tuple[Shape, int, int, tuple[Count, ...]]] = deque([(shape, 0, 0, ())])
    while queue:
        now, laid, spent, steps = queue.popleft()
        books = [meld for meld in now if sum(meld) >= BOOK]
        dirty = [meld for meld in books if meld[1]]
        outcome = (laid, spent, len(books) - len(dirty), len(dirty))
        # Shapes that agree in all of this can go on in the same ways.
        room = sum(style.most_wilds(n) - w for n, w in dirty) if style.closed_books == "open" else 0
        future = (outcome, room, *(meld for meld in now if sum(meld) < BOOK))
        if future in reached:
            continue
        reached.add(future)
        found.setdefault(outcome, Way(*outcome, steps))
        for step in _WILD_STEPS if rank == WILD else _STEPS:
            affordable = laid + step[0] <= naturals and spent + step[1] <= wilds
            if affordable and (after := _after(style, rank, now, step)):
                queue.append((after, laid + step[0], spent + step[1], (*steps, step)))
    return tuple(sorted(found.values(), key=lambda way: (way.wilds, -way.naturals)))


def joined(style: Style, rank: int, shape: Shape, steps: tuple[Count, ...]) -> list[Count]:
    """The same steps in as few groups as come to the same end."""
    groups: list[Count] = []
    before = shape
    for step in steps:
        after = _after(style, rank, shape, step)
        assert after is not None
        together = (groups[-1][0] + step[0], groups[-1][1] + step[1]) if groups else None
        if together and _after(style, rank, before, together) == after:
            groups[-1] = together
        else:
            groups.append(step)
            before = shape
        shape = after
    return groups
