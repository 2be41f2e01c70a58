"""Finding melds that reach a goal: an opening, a take or a way out.

Ranks share only the wilds, so a table over (rank, wilds spent, cards kept, books missing) says exactly what
the remaining ranks can still reach. Sequences tie ranks together by suit. They are tried one by one, and the
table, told that any card of a possible sequence may vanish, prunes the attempts.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from cardnight.core.cards import NO_RANK, RANK, RANKS, THREE, Card
from cardnight.games.canasta.cards import (
    BOOK,
    MELD_RANK,
    NATURAL_RANKS,
    RED_THREES,
    SEQUENCE,
    WILD,
    by_meld_rank,
    in_order,
)
from cardnight.games.canasta.melds import Melds, books_short, clean_kind, shape_of
from cardnight.games.canasta.moves import Group
from cardnight.games.canasta.rules import KINDS, CanastaRules, Minimum
from cardnight.games.canasta.sequences import Run, possible_runs
from cardnight.games.canasta.shapes import Style, Way, joined, ways

Plan = tuple[Group, ...]
Short = tuple[int, ...]  # missing books, in the order of KINDS

MANY = 2  # kept cards are counted 0, 1, many
_NEVER = -(10**9)
_SEQUENCES = KINDS.index("sequence")


class Goal(NamedTuple):
    keep: tuple[int, ...] = (0, 1, MANY)  # how many cards may stay in the hand
    minimum: Minimum | None = None  # None once the side has opened
    books: Mapping[str, int] | None = None  # that the side must have afterwards
    black_threes: bool = False  # may be melded
    top: Card | None = None  # from the pile, and bound for a meld of its own rank
    pair: bool = False  # from the hand must go with it


class _Progress(NamedTuple):
    spent: int  # wilds
    kept: int
    short: Short


def plans(rules: CanastaRules, melds: Melds, hand: Sequence[Card], goal: Goal) -> Iterator[Plan]:
    """Ways to reach the goal, at least one if there is any. Those that spare wilds tend to come first."""
    return _Search(rules, melds, hand, goal).run()


class _Search:
    def __init__(self, rules: CanastaRules, melds: Melds, hand: Sequence[Card], goal: Goal) -> None:
        self.rules, self.melds, self.goal = rules, melds, goal
        self.style = Style.of(rules, opened=goal.minimum is None)
        values = rules.card_values
        # Dearest first, so that the wilds spent are always the best for an opening.
        cards = sorted(hand, key=lambda card: (-values[card], card))
        self.top = [goal.top] if goal.top else []
        pair = [card for card in cards if goal.pair and RANK[card] == RANK[self.top[0]]][:2]
        for card in pair:
            cards.remove(card)
        self.held = by_meld_rank([*self.top, *pair, *cards])
        self.lead = Counter(MELD_RANK[card] for card in self.top + pair)
        self.wilds = self.held.get(WILD, [])
        self.wild_points = [0, *accumulate(values[card] for card in self.wilds)]
        self.runs = possible_runs(melds, hand) if rules.sequences else []
        in_runs = {card for run in self.runs for card in run.group.cards}
        self.loose = Counter(MELD_RANK[card] for card in hand if card in in_runs)
        there = self.held.keys() | {meld.rank for meld in melds}
        self.ranks = [rank for rank in (WILD, *NATURAL_RANKS) if rank in there]
        self.hand = hand
        self.wanted = 1 if goal.minimum == "book" else goal.minimum or 0
        self.ceilings: dict[tuple[int, _Progress], int] = {}
        self.dead_ends: set[object] = set()

    def run(self) -> Iterator[Plan]:
        sequence_books = sum(meld.rank == SEQUENCE and meld.is_book for meld in self.melds)
        short = self._less(
            tuple((self.goal.books or {}).get(kind, 0) for kind in KINDS), sequence=sequence_books
        )
        for threes in self._threes():
            kept = len(self.held.get(THREE, ())) - len(threes) + len(self.held.get(NO_RANK, ()))
            start = _Progress(0, min(kept, MANY), short)
            for plan in self._from_rank(0, start, 0, Counter(self.hand), frozenset()):
                yield (*plan, Group(threes)) if threes else plan

    def _threes(self) -> Iterator[tuple[Card, ...]]:
        """The black threes to meld: none, all, or all but the discard."""
        yield ()
        if self.goal.black_threes and self.rules.black_threes_go_out:
            black = tuple(card for card in self.held.get(THREE, ()) if card not in RED_THREES)
            down = sum(len(meld.cards) for meld in self.melds if meld.rank == THREE)
            for cards in filter(None, (black, black[1:])):
                size = down + len(cards)
                if size == BOOK if self.rules.black_threes_go_out == "book" else size >= 3:
                    yield cards

    def _less(self, short: Short, **made: int) -> Short:
        if not any(short):
            return short
        missing = books_short(self.rules, dict(zip(KINDS, short, strict=True)), made)
        return tuple(missing.get(kind, 0) for kind in KINDS)

    def _options(
        self, rank: int, count: int, now: _Progress, loose: int
    ) -> Iterator[tuple[Way, _Progress, int]]:
        """Each way to lay `count` cards of a rank, with where it leads and its worth toward the opening."""
        rules, shape, wilds = self.rules, shape_of(self.melds, rank), len(self.wilds) - now.spent
        dealt, value = len(self.held.get(rank, ())), rules.values[RANKS[rank]]
        if rank == WILD:
            dealt, count, wilds = 0, 0, wilds if rules.wild_melds else 0
        # Natural ranks all behave alike, so they share their cached ways.
        for way in ways(self.style, WILD if rank == WILD else NATURAL_RANKS[0], shape, count, wilds):
            if (way.wilds if rank == WILD else way.naturals) < self.lead[rank]:
                continue
            made = (
                {"wild": way.dirty}
                if rank == WILD
                else {clean_kind(rules, rank): way.clean, "dirty": way.dirty}
            )
            short, spent = self._less(now.short, **made), now.spent + way.wilds
            left = count - way.naturals
            for kept in range(max(left - loose, 0), left + 1):
                if self.goal.minimum == "book":
                    worth = way.clean + way.dirty
                else:
                    # Whatever is not kept is melded, here or in a sequence.
                    worth = (dealt - kept) * value + self.wild_points[spent] - self.wild_points[now.spent]
                if min(now.kept + kept, MANY) <= max(self.goal.keep):
                    yield way, _Progress(spent, min(now.kept + kept, MANY), short), worth

    def _ceiling(self, stage: int, now: _Progress) -> int:
        """The most that the ranks from here on can add to the opening while reaching the goal."""
        if stage == len(self.ranks):
            kept = min(now.kept + len(self.wilds) - now.spent, MANY)
            return 0 if kept in self.goal.keep and not any(now.short[:_SEQUENCES]) else _NEVER
        if (stage, now) not in self.ceilings:
            rank = self.ranks[stage]
            options = self._options(rank, len(self.held.get(rank, ())), now, self.loose[rank])
            self.ceilings[stage, now] = max(
                (worth + self._ceiling(stage + 1, after) for _, after, worth in options), default=_NEVER
            )
        return self.ceilings[stage, now]

    def _from_rank(
        self,
        stage: int,
        now: _Progress,
        worth: int,
        free: Counter[Card],
        grown: frozenset[int],
        first: int = 0,
    ) -> Iterator[Plan]:
        """Plans for the ranks from here on, with the `free` cards and the runs from number `first`."""
        runs_left = [(n, run) for n, run in enumerate(self.runs) if n >= first and _fits(run, free, grown)]
        book_left = any(run.is_book for _, run in runs_left)
        hope = self._ceiling(stage, now) + (book_left and self.goal.minimum == "book")
        if worth + hope < self.wanted or hope < 0 or (now.short[_SEQUENCES] and not book_left):
            return
        if stage == len(self.ranks):
            yield ()
            return
        key = (stage, now, min(worth, self.wanted), frozenset(free.items()), grown, first)
        if key in self.dead_ends:
            return
        found = False
        rank = self.ranks[stage]
        cards = [card for card in self.top if MELD_RANK[card] == rank]
        cards += in_order(card for card in free.elements() if MELD_RANK[card] == rank)
        rest = Counter({card: count for card, count in free.items() if MELD_RANK[card] != rank})
        for way, after, gain in self._options(rank, len(cards), now, 0):
            for plan in self._from_rank(stage + 1, after, worth + gain, rest, grown):
                found = True
                yield (*self._groups(rank, way, cards, self.wilds[now.spent :]), *plan)
        for number, run in runs_left:
            if MELD_RANK[run.group.cards[0]] == rank:
                after = now._replace(short=self._less(now.short, sequence=run.is_book))
                gain = run.is_book and self.goal.minimum == "book"
                taken = grown if run.extends is None else grown | {run.extends}
                for plan in self._from_rank(
                    stage, after, worth + gain, free - Counter(run.group.cards), taken, number
                ):
                    found = True
                    yield (run.group, *plan)
        if not found:
            self.dead_ends.add(key)

    def _groups(self, rank: int, way: Way, naturals: list[Card], wilds: list[Card]) -> Iterator[Group]:
        for count, spent in joined(self.style, rank, shape_of(self.melds, rank), way.steps):
            named = RANKS[rank] if rank != WILD and not count else None
            yield Group((*naturals[:count], *wilds[:spent]), rank=named)
            naturals, wilds = naturals[count:], wilds[spent:]


def _fits(run: Run, free: Counter[Card], grown: frozenset[int]) -> bool:
    return run.extends not in grown and all(free[card] for card in run.group.cards)
