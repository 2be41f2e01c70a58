"""A side's melds: laying a group on them, and the books among them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardnight.engine.cards import RANKS, THREE, Card, spoken
from cardnight.engine.errors import IllegalMove
from cardnight.engine.words import listed
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.play.shapes import Count, Limits, Shape, check_added, place
from cardnight.games.canasta.rules.cards import (
    HEIGHT,
    MELD_RANK,
    RED_THREES,
    SEQUENCE,
    THREES,
    WILD,
    in_order,
    meld_name,
)
from cardnight.games.canasta.rules.house_rules import CanastaRules


@dataclass(slots=True, unsafe_hash=True)
class Meld:
    """Never changed, so rounds can share it. It is not frozen, since that makes it slow to make."""

    rank: int
    cards: tuple[Card, ...]
    wilds: int
    count: Count  # naturals, wilds
    kind: str  # of book that it is, or would be as it stands
    is_book: bool

    @classmethod
    def of(cls, cards: Iterable[Card], rules: CanastaRules) -> "Meld":
        held = tuple(in_order(cards))
        naturals = size = len(held)
        while naturals and MELD_RANK[held[naturals - 1]] == WILD:  # wilds come last
            naturals -= 1
        rank = MELD_RANK[held[0]]
        rank = rank if rank == MELD_RANK[held[naturals - 1]] else SEQUENCE
        kind = rules.kinds_by_rank[rank][naturals < size]
        is_book = size >= kind.size and (rank != THREE or bool(rules.melded_threes))
        return cls(rank, held, size - naturals, (naturals, size - naturals), kind.name, is_book)


Melds = tuple[Meld, ...]

_BLACK_THREES = THREES - RED_THREES


def shape_of(melds: Melds, rank: int) -> Shape:
    return tuple([meld.count for meld in melds if meld.rank == rank])


def unfinished(melds: Melds, rank: int) -> int | None:
    """The index of the side's unfinished meld of a rank."""
    for index, meld in enumerate(melds):
        if meld.rank == rank and not meld.is_book:
            return index
    return None


def shuts_wilds_in(rules: CanastaRules, melds: Melds) -> bool:
    """Whether wilds may go only to the side's unfinished meld of them."""
    return rules.wild_meld_first and unfinished(melds, WILD) is not None


def lay(limits: Limits, melds: Melds, group: Group) -> tuple[Melds, int]:
    """The melds with the group laid, and the index of the one that it went on."""
    rules, cards = limits.rules, group.cards
    threes = rules.melded_threes or (_BLACK_THREES if rules.black_threes_go_out else frozenset())
    rank, count = sort_of(group, threes, rules.sequences, rules.wild_melds)
    if rank == SEQUENCE:
        index = _place_in_sequence(limits, melds, group)
    elif rank == THREE and not rules.melded_threes:
        index = _place_threes(rules, melds, group)
    else:
        if count[1] and rank != WILD and shuts_wilds_in(rules, melds):
            raise IllegalMove(
                "wild-meld-first", "Until your meld of wilds is finished, wilds go nowhere else."
            )
        indexes = []
        shape: Shape = ()
        for index, meld in enumerate(melds):
            if meld.rank == rank:
                indexes.append(index)
                shape += (meld.count,)
        indexes.append(len(melds))
        index = indexes[place(limits.styles[rank], rank, shape, count, group.nth)]
    if index == len(melds):
        return (*melds, Meld.of(cards, rules)), index
    after = [*melds]
    after[index] = Meld.of(melds[index].cards + cards, rules)
    return tuple(after), index


def join(limits: Limits, melds: Melds, rank: int) -> tuple[Melds, int, int]:
    """The melds with a rank's two unfinished ones made one; its index, and the one that the other had."""
    style, both = (
        limits.style(rank),
        [n for n, meld in enumerate(melds) if meld.rank == rank and not meld.is_book],
    )
    if not style.second_meld or style.dead or len(both) != 2:
        raise IllegalMove(
            "no-joining", f"Your side has no two unfinished melds of {meld_name(rank)} to join."
        )
    first, second = both
    dirtier, other = sorted((melds[first].count, melds[second].count), key=lambda count: -count[1])
    check_added(style, rank, dirtier, other)
    whole = Meld.of(melds[first].cards + melds[second].cards, limits.rules)
    return (*melds[:first], whole, *melds[first + 1 : second], *melds[second + 1 :]), first, second


@lru_cache(maxsize=4096)
def sort_of(group: Group, threes: frozenset[Card], sequences: bool, wild_melds: bool) -> tuple[int, Count]:
    """The rank of the meld that the group is for, and its own naturals and wilds."""
    each = [MELD_RANK[card] for card in group.cards]
    ranks, wilds = set(each) - {WILD}, each.count(WILD)
    count = (len(each) - wilds, wilds)
    if THREE in ranks and not threes.issuperset(THREES.intersection(group.cards)):
        which = "Threes" if not threes else "Red threes" if threes == _BLACK_THREES else "Black threes"
        raise IllegalMove("threes-not-melded", f"{which} are never melded.")
    if group.rank is not None:
        named = MELD_RANK[RANKS.index(group.rank) * 4]
        if strangers := ranks - {named}:
            raise IllegalMove(
                "mixed-ranks", f"You cannot lay {meld_name(min(strangers))} on a meld of {meld_name(named)}."
            )
        ranks = {named}
    if group.sequence is not None or len(ranks) > 1:
        if sequences:
            return SEQUENCE, count
        these = f" These are {listed([meld_name(rank) for rank in sorted(ranks)])}." if len(ranks) > 1 else ""
        raise IllegalMove("mixed-ranks", f"A meld is cards of one rank, never a sequence.{these}")
    rank = ranks.pop() if ranks else WILD
    if rank == WILD and not wild_melds:
        raise IllegalMove(
            "no-wild-melds", "Wilds make no meld of their own here. Lay them on a meld of a rank."
        )
    return rank, count


def _place_threes(rules: CanastaRules, melds: Melds, group: Group) -> int:
    if any(MELD_RANK[card] != THREE for card in group.cards):
        raise IllegalMove("threes-take-no-wilds", "A meld of threes takes no wilds.")
    index = unfinished(melds, THREE)
    size = len(group.cards) + (0 if index is None else len(melds[index].cards))
    if rules.black_threes_go_out == "book" and size != rules.book_size:
        raise IllegalMove(
            "threes-as-a-book", f"Black threes are melded only as a book of {rules.book_size}, not {size}."
        )
    if size < 3:
        raise IllegalMove("meld-too-short", f"A meld of black threes needs at least 3 cards, not {size}.")
    return len(melds) if index is None else index


def check_sequence(cards: Sequence[Card], longest: int) -> None:
    heights = sorted(HEIGHT.get(MELD_RANK[card], -1) for card in cards)
    if heights[0] < 0:
        raise IllegalMove(
            "not-a-sequence", "A sequence takes no wilds or threes, and a meld of a rank no other rank."
        )
    if len({card.suit for card in cards}) > 1 or heights != list(range(heights[0], heights[0] + len(cards))):
        raise IllegalMove(
            "not-a-sequence",
            "A meld is cards of one rank, or a sequence: one suit, in a row, from four to ace.",
        )
    if not 3 <= len(cards) <= longest:
        code = "meld-too-short" if len(cards) < 3 else "meld-too-long"
        other = " To extend one on the table, choose that sequence." if len(cards) < 3 else ""
        raise IllegalMove(code, f"A sequence has 3 to {longest} cards, not {len(cards)}.{other}")


def _place_in_sequence(limits: Limits, melds: Melds, group: Group) -> int:
    longest = limits.rules.longest_sequence
    if not limits.sequences:
        raise IllegalMove("not-melded-now", f"No sequence can be melded{limits.rules.because('may_meld')}.")
    if group.sequence is None:
        check_sequence(group.cards, longest)
        return len(melds)
    holders = [n for n, meld in enumerate(melds) if meld.rank == SEQUENCE and group.sequence in meld.cards]
    refusals = []
    # Shortest first: a longer one that fits too can be named by a card that the shorter lacks.
    for index in sorted(holders, key=lambda index: len(melds[index].cards)):
        try:
            check_sequence(melds[index].cards + group.cards, longest)
        except IllegalMove as refusal:
            refusals.append(refusal)
        else:
            return index
    if refusals:
        raise refusals[0]
    raise IllegalMove("no-such-sequence", f"Your side has no sequence with the {spoken(group.sequence)}.")


def extending(sequence: Meld, cards: Sequence[Card]) -> Group:
    """A group that goes on this sequence and no other: it is named by its far end."""
    upward = any(HEIGHT[MELD_RANK[card]] > HEIGHT[MELD_RANK[sequence.cards[-1]]] for card in cards)
    return Group(tuple(cards), sequence=sequence.cards[0 if upward else -1])


def count_books(melds: Melds) -> Counter[str]:
    return Counter(meld.kind for meld in melds if meld.is_book)


def books_short(rules: CanastaRules, needed: Mapping[str, int], made: Mapping[str, int]) -> dict[str, int]:
    """The books of each kind that are still missing for going out. `any` is those beyond the others."""
    kinds = rules.meld_kinds
    short = {name: needed.get(name, 0) - made.get(name, 0) for name in kinds}
    for kind in rules.stand_ins:
        for other in kind.counts_as:
            moved = max(min(-short[kind.name], short[other]), 0)
            short[kind.name], short[other] = short[kind.name] + moved, short[other] - moved
    to_come = sum(made.get(name, 0) + max(count, 0) for name, count in short.items() if kinds[name].counts)
    short["any"] = needed.get("any", 0) - to_come
    return {kind: count for kind, count in short.items() if count > 0}


def spare_ranks(rules: CanastaRules, needed: Mapping[str, int], melds: Melds) -> frozenset[int]:
    """Those of the books that brought the side no nearer to going out, in the order that they were begun."""
    made, spare = Counter[str](), set()
    for book in (meld for meld in melds if meld.is_book):
        before = sum(books_short(rules, needed, made).values())
        made[book.kind] += 1
        if sum(books_short(rules, needed, made).values()) == before:
            spare.add(book.rank)
    return frozenset(spare)
