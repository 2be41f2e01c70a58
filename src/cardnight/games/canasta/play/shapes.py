"""Where a group of one rank goes, worked out on counts alone. `check` and the searches share it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cardnight.engine.cards import ACE, CARDS, RANKS, THREE
from cardnight.engine.errors import IllegalMove
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.words import counted
from cardnight.games.canasta.rules.cards import WILD, meld_name
from cardnight.games.canasta.rules.house.melds import NO_LIMIT
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import words_of

Count = tuple[int, int]  # naturals, wilds
Shape = tuple[Count, ...]  # a side's melds of one rank, in the order laid

_SHARES = {
    "half": "at least twice as many naturals as wilds",
    "half-up-to-two": "at least twice as many naturals as wilds, and at most 2 wilds",
    "fewer": "more naturals than wilds",
    "equal": "at least as many naturals as wilds",
}


def limit_in_words(limit: int | str) -> str:
    return (
        _SHARES[limit]
        if isinstance(limit, str)
        else f"at least 2 naturals and at most {counted(limit, 'wild')}"
    )


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """The rules that shape the melds of one rank. Equal ones are one object, which makes a quick key."""

    wild_limit: int | str
    rank_limit: int | None
    naturals_before_wilds: int
    stays_clean: bool
    starts_dirty: bool  # or else never takes a wild
    wilds_first: bool
    # Of a meld without wilds, and of one with them: the cards that close it, and what it takes then.
    sizes: tuple[int, int]
    takes: tuple[str, str]
    smallest: int
    past_seven: bool
    repeat_ranks: bool
    second_meld: bool
    dead: bool
    barred: str | None  # when the rank may not be melded, in words
    book: str  # the game's word for one

    def most_wilds(self, naturals: int) -> int:
        if isinstance(self.wild_limit, int):
            most = self.wild_limit if naturals >= 2 else 0
        elif self.wild_limit in ("fewer", "equal"):
            most = max(naturals - (self.wild_limit == "fewer"), 0)
        else:
            most = naturals // 2 if self.wild_limit == "half" else min(naturals // 2, 2)
        return most if self.rank_limit is None else min(most, self.rank_limit)

    def size(self, meld: Count) -> int:
        return self.sizes[meld[1] > 0]

    def is_book(self, meld: Count) -> bool:
        return meld[0] + meld[1] >= self.sizes[meld[1] > 0]

    def grows(self, book: Count, group: Count) -> bool:
        takes = self.takes[book[1] > 0]
        return takes != "sealed" and not (takes == "naturals" and group[1])


_style = lru_cache(maxsize=4096)(Style)


class Limits(NamedTuple):
    """What bears on a side's next move, apart from its own melds."""

    rules: CanastaRules
    opened: bool
    dead: frozenset[int] = frozenset()
    spare: frozenset[int] = frozenset()  # ranks with a book that the side does not need
    going_out: bool = False  # the move binds the player to it

    @property
    def styles(self) -> tuple[Style, ...]:
        """By rank."""
        known, key = self.rules.known_styles, self[1:]
        if (found := known.get(key)) is None:
            if len(known) > 256:
                known.clear()
            found = known[key] = tuple([_style_of(self, rank) for rank in range(len(RANKS))])
        return found

    def style(self, rank: int) -> Style:
        return self.styles[rank]

    @property
    def sequences(self) -> bool:
        """Whether one may be laid now."""
        return self.rules.sequences and self.rules.for_move(going_out=self.going_out).may_meld


@cached_by_rules
def usual_limits(rules: CanastaRules) -> tuple[Limits, Limits]:
    """Before a side's opening and after it, where nothing else bears on them."""
    return Limits(rules, False), Limits(rules, True)


def _style_of(limits: Limits, rank: int) -> Style:
    rules = limits.rules.for_move(
        meld=CARDS[rank * 4], spare_book=rank in limits.spare, going_out=limits.going_out
    )
    clean, dirty = rules.kinds_by_rank[rank]
    own_limit = min(rules.wilds_by_rank.get(RANKS[rank], NO_LIMIT), rules.most_wilds or NO_LIMIT)
    own_limit = 0 if rank == THREE and dirty.wilds == "none" else own_limit
    return _style(
        wild_limit=rules.wild_limit,
        rank_limit=None if own_limit == NO_LIMIT else own_limit,
        naturals_before_wilds=rules.naturals_before_wilds if limits.opened else 0,
        stays_clean=rank == ACE and rules.aces_stay_clean and limits.opened,
        wilds_first=rules.wild_meld_first,
        sizes=(clean.size, dirty.size),
        takes=(clean.takes or rules.closed_books, dirty.takes or rules.closed_books),
        smallest=min(rules.smallest_meld, clean.size, dirty.size),
        past_seven=rules.past_seven,
        repeat_ranks=rules.repeat_ranks,
        second_meld=rules.second_meld,
        dead=rank in limits.dead,
        barred=None if rules.may_meld else rules.because("may_meld"),
        book=words_of(rules).book,
        starts_dirty=rules.clean_stays_clean,
    )


@lru_cache(maxsize=8192)
def place(style: Style, rank: int, shape: Shape, group: Count, nth: int | None = None) -> int:
    """The index of the meld that the group goes on; `len(shape)` starts a new one. `nth` names either."""
    if style.dead:
        raise IllegalMove(
            "rank-dead", f"There is a {style.book} of {meld_name(rank)}, so nobody can meld any more of them."
        )
    if style.barred is not None:
        raise IllegalMove("not-melded-now", f"{meld_name(rank).capitalize()} cannot be melded{style.barred}.")
    begun = [index for index, meld in enumerate(shape) if not style.is_book(meld)]
    may_start = len(begun) <= style.second_meld and (style.repeat_ranks or len(begun) == len(shape))
    if nth is not None:
        return _place_named(style, rank, shape, group, nth - 1, may_start)
    if begun:
        begun.sort(key=lambda index: (shape[index][1] > 0) != (group[1] > 0))
        try:
            return _first_fit(style, rank, shape, group, begun)
        except IllegalMove:
            with suppress(IllegalMove):
                if may_start:
                    _check_new(style, rank, group)
                    return len(shape)
            raise
    books = [index for index, book in enumerate(shape) if style.grows(book, group)]
    try:
        if may_start:
            _check_new(style, rank, group)
            return len(shape)
    except IllegalMove as refusal:
        if not shape:
            raise
        if not books:
            raise IllegalMove("book-closed", f"{_closed(style, rank, shape[0])} {refusal}") from None
    if not books:
        raise IllegalMove(
            "book-closed", f"{_closed(style, rank, shape[0])} A closed rank cannot be started again."
        )
    books.sort(key=lambda index: not shape[index][1])  # dirty ones first
    return _first_fit(style, rank, shape, group, books)


def _place_named(style: Style, rank: int, shape: Shape, group: Count, index: int, may_start: bool) -> int:
    if not style.second_meld or index > len(shape) or (index == len(shape) and not may_start):
        raise IllegalMove("no-such-meld", f"Your side cannot have that meld of {meld_name(rank)}.")
    if index < len(shape):
        return _first_fit(style, rank, shape, group, [index])
    _check_new(style, rank, group)
    return index


def _first_fit(style: Style, rank: int, shape: Shape, group: Count, indexes: list[int]) -> int:
    refusals = []
    for index in indexes:
        try:
            check_added(style, rank, shape[index], group)
        except IllegalMove as refusal:
            refusals.append(refusal)
        else:
            return index
    raise refusals[0]


def check_added(style: Style, rank: int, meld: Count, group: Count) -> None:
    after = (meld[0] + group[0], meld[1] + group[1])
    if style.is_book(meld):
        if not (style.grows(meld, group) and style.is_book(after)):
            raise IllegalMove("book-closed", _closed(style, rank, meld))
    elif sum(after) > (size := style.size(after)) and not (style.past_seven and style.grows(after, group)):
        raise IllegalMove(
            "meld-too-long",
            f"Your meld of {meld_name(rank)} has {sum(meld)} cards, and {size} close it. "
            f"It has room for {max(size - sum(meld), 0)} more, not {sum(group)}.",
        )
    check_wilds(style, rank, meld, group)


def check_wilds(style: Style, rank: int, meld: Count, group: Count) -> None:
    naturals, wilds = meld[0] + group[0], meld[1] + group[1]
    if rank == WILD or not group[1]:
        return
    is_free = style.is_book(meld) and style.takes[meld[1] > 0] == "unlimited" and style.most_wilds(naturals)
    if style.rank_limit is not None and wilds > style.rank_limit and not is_free:
        most = f"at most {counted(style.rank_limit, 'wild')}" if style.rank_limit else "no wilds"
        raise IllegalMove("too-many-wilds", f"A meld of {meld_name(rank)} takes {most}.")
    if style.stays_clean and not meld[1]:
        raise IllegalMove("aces-stay-clean", "Aces take wilds only if their meld had one in the opening.")
    if style.starts_dirty and meld[0] and not meld[1]:
        raise IllegalMove(
            "too-many-wilds", f"Your {meld_name(rank)} were started without a wild, so take none."
        )
    if wilds > style.most_wilds(naturals) and not is_free:
        raise IllegalMove(
            "too-many-wilds",
            f"A meld needs {limit_in_words(style.wild_limit)}. Your {meld_name(rank)} would have "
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
    if size < style.smallest:
        other = " To add wilds to another meld, choose that meld." if rank == WILD else ""
        raise IllegalMove(
            "meld-too-short",
            f"A new meld of {meld_name(rank)} needs at least {style.smallest} cards, not {size}.{other}",
        )
    if size > style.size(group) and not (style.past_seven and style.grows(group, group)):
        raise IllegalMove(
            "meld-too-long",
            f"A new meld of {meld_name(rank)} has at most {style.size(group)} cards, not {size}.",
        )
    check_wilds(style, rank, (0, 0), group)


def _closed(style: Style, rank: int, book: Count) -> str:
    is_sealed = rank == WILD or not style.grows(book, (1, 0))
    return f"Your {style.book} of {meld_name(rank)} " + (
        "is sealed." if is_sealed else "takes only naturals."
    )


@lru_cache(maxsize=16384)
def shape_after(style: Style, rank: int, shape: Shape, group: Count) -> Shape | None:
    try:
        index = place(style, rank, shape, group)
    except IllegalMove:
        return None
    naturals, wilds = shape[index] if index < len(shape) else (0, 0)
    return (*shape[:index], (naturals + group[0], wilds + group[1]), *shape[index + 1 :])
