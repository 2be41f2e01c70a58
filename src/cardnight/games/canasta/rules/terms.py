"""Kinds of meld and later packets, as the everyday rules and a family's own entries make them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from cardnight.engine.cards import THREE, Card, rank_plural
from cardnight.engine.house_rules.kinds import Frozen
from cardnight.games.canasta.rules.cards import (
    CARD_NAMES,
    MELD_RANK,
    NATURAL_RANKS,
    RED_THREES,
    SEQUENCE,
    THREES,
    WILD,
)
from cardnight.games.canasta.rules.house.entries import KIND
from cardnight.games.canasta.rules.house.tables import KINDS, OWN_KINDS

if TYPE_CHECKING:
    from cardnight.games.canasta.rules.house_rules import CanastaRules

_BY_PLURAL = {rank_plural(rank): rank for rank in NATURAL_RANKS}
_BUILT_IN = {
    "clean": (NATURAL_RANKS, "none"),
    "dirty": (NATURAL_RANKS, "some"),
    "wild": ((WILD,), "either"),
    "sequence": ((SEQUENCE,), "none"),
}


class MeldKind(NamedTuple):
    name: str
    label: str  # the family's own, if any
    ranks: frozenset[int]  # none if it is not played
    wilds: str  # "none", "some" or "either"
    size: int
    takes: str | None  # None is as `closed_books` says
    bonus: int
    needed: int | None  # None is as `books` says
    counts_as: tuple[str, ...]
    counts: bool


def cards_of(name: str, entry: Any) -> frozenset[Card]:
    """The cards that a kind is for, unless it is one of the four that every game has."""
    if entry.get("cards"):
        return CARD_NAMES.members(entry["cards"])
    if name in _BY_PLURAL:
        return CARD_NAMES.members(CARD_NAMES.read(name, None))
    return {"threes": THREES - RED_THREES, "black_threes": THREES - RED_THREES, "red_threes": RED_THREES}.get(
        name, frozenset()
    )


def is_fixed(name: str) -> bool:
    """Whether a kind's cards are not the family's to choose."""
    return name in _BUILT_IN


def meld_kinds(rules: "CanastaRules") -> dict[str, MeldKind]:
    """Where two fit a meld, it is of the later."""
    found = {}
    for name in dict.fromkeys([*KINDS, *rules.kinds]):
        given = rules.kinds.get(name, Frozen[str, Any]())
        entry, bonus = KIND.whole(given), given.get("bonus", rules.bonus.get(name, 0))
        cards = cards_of(name, given) - rules.forced_threes
        ranks, wilds = _BUILT_IN.get(name, ({MELD_RANK[card] for card in cards}, entry["wilds"]))
        is_off = name in OWN_KINDS.values() and not (bonus or name in rules.kinds)
        usual = ("clean",) if name == "wild" and rules.wild_book_is_clean else ()
        found[name] = MeldKind(
            name,
            entry["label"],
            frozenset(() if is_off else ranks),
            wilds,
            entry["size"] or rules.book_size,
            entry["takes"] or ("sealed" if name == "sequence" else None),
            bonus,
            entry["needed"],
            tuple(dict.fromkeys((*usual, *entry["counts_as"]))),
            entry["counts"],
        )
    return found


def kinds_by_rank(kinds: dict[str, MeldKind]) -> tuple[tuple[MeldKind, MeldKind], ...]:
    """For each rank of meld, its kind without wilds and with them. Threes that take none have one kind."""
    table = [[kinds["clean"], kinds["dirty"]] for _ in range(SEQUENCE + 1)]
    for kind in kinds.values():
        for rank in kind.ranks:
            for has_wilds in (False, True):
                if rank == WILD or kind.wilds != ("none" if has_wilds else "some"):
                    table[rank][has_wilds] = kind
    if THREE not in table[THREE][True].ranks:
        table[THREE][True] = table[THREE][False]
    return tuple((clean, dirty) for clean, dirty in table)


class Packet(NamedTuple):
    """A packet that follows the hand."""

    name: str  # "knee" or "foot"
    comes: str  # an option of `second_packet`
    books: int  # that the side needs first, of the kind `packet_book`

    @property
    def follows_the_hand(self) -> bool:
        """Whether it waits until the hand is gone. The others join the hand."""
        return self.comes in ("hand-gone", "discard", "book-then-hand")

    @property
    def is_earned(self) -> bool:
        """Whether the hand cannot be emptied until something has been melded."""
        return self.comes not in ("hand-gone", "discard")


def later_packets(rules: "CanastaRules") -> tuple[Packet, Packet]:
    """The knee and the foot, whether or not they are dealt."""
    second = rules.second_packet or ("side-book" if rules.has_knee else "hand-gone")
    foot = rules.third_packet if rules.has_knee else second
    knee_books, foot_books = (int(comes in ("side-book", "book-then-hand")) for comes in (second, foot))
    earlier = rules.has_knee and "book" in second
    return Packet("knee", second, knee_books), Packet("foot", foot, foot_books * (1 + earlier))
