"""Finding melds that reach a goal: an opening, a take or a way out.

`ranks.py` settles melds of one rank exactly. Sequences tie ranks together by suit, so they are tried one by
one, and only where they are missed: the table is told that any card of a possible sequence may vanish. If it
fails even so, the attempt is dropped. If not, the cards that it let vanish say which sequences to try next.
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
from cardnight.games.canasta.house.melds import Minimum
from cardnight.games.canasta.melds import Melds, clean_kind, shape_of, unfinished
from cardnight.games.canasta.moves import Group
from cardnight.games.canasta.ranks import (
    MANY,
    Holding,
    Needs,
    Option,
    Progress,
    RankTable,
    Stage,
    less,
    needs_of,
    options,
)
from cardnight.games.canasta.sequences import Run, most_books, possible_runs
from cardnight.games.canasta.shapes import Limits, joined

Plan = tuple[Group, ...]

_A_SEQUENCE = needs_of({"opening-clean": 1})


class Goal(NamedTuple):
    keep: tuple[int, ...] = (0, 1, MANY)  # how many cards may stay in the hand
    minimum: Minimum | None = None  # None unless the melds must be an opening
    books: Mapping[str, int] | None = None  # that the side must have afterwards
    black_threes: bool = False  # may be melded
    top: Card | None = None  # from the pile, and bound for a meld of its own rank
    pair: bool = False  # from the hand must go with it
    long_runs: bool = False  # are tried too, though two short ones lay the same cards


def plans(limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal) -> Iterator[Plan]:
    """Ways to reach the goal, at least one if there is any. Those that spare wilds tend to come first."""
    rules, books, minimum = limits.rules, dict(goal.books or {}), goal.minimum
    if minimum is None:
        yield from _Search(limits, melds, hand, goal, 0).run(needs_of(books))
        return
    needs = needs_of(books | {"opening-book": minimum == "book", "opening-clean": rules.clean_to_open})
    yield from _Search(limits, melds, hand, goal, 0 if minimum == "book" else minimum).run(needs)
    if rules.splash:
        yield from _Search(limits, melds, hand, goal, 0).run(needs_of(books | {"splash": 1}))


def _sequence_books(count: int) -> Needs:
    return needs_of({"sequence": count, "any": count, "opening-book": count, "opening-clean": count})


class _Search:
    def __init__(self, limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, wanted: int) -> None:
        self.limits, self.rules, self.melds, self.goal = limits, limits.rules, melds, goal
        self.hand, self.wanted = hand, wanted
        self.values = values = self.rules.card_values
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
        there = self.held.keys() | {meld.rank for meld in melds}
        self.holdings = {rank: self._holding(rank) for rank in (WILD, *NATURAL_RANKS) if rank in there}

    def _holding(self, rank: int) -> Holding:
        rules, is_wild = self.rules, rank == WILD
        return Holding(
            self.limits.style(rank),
            is_wild,
            clean_kind(rules, rank),
            shape_of(self.melds, rank),
            naturals=0 if is_wild else len(self.held.get(rank, ())),
            wilds=0 if is_wild and not rules.wild_melds else len(self.wilds),
            lead=self.lead[rank],
            without_top=rank in self.lead and self.goal.minimum is not None and not rules.top_card_opens,
        )

    def run(self, needs: Needs) -> Iterator[Plan]:
        needs = less(
            needs, _sequence_books(sum(meld.rank == SEQUENCE and meld.is_book for meld in self.melds))
        )
        runs = possible_runs(self.melds, self.hand) if self.rules.sequences else []
        if not self.goal.long_runs:
            books_help = less(needs, _sequence_books(1)) != needs
            runs = [run for run in runs if len(run.group.cards) < 6 or (run.is_book and books_help)]
        for threes in self._threes():
            kept = min(len(self.held.get(THREE, ())) - len(threes) + len(self.held.get(NO_RANK, ())), MANY)
            if kept <= max(self.goal.keep):
                for plan in self._with_runs(Counter(self.hand), runs, Progress(0, kept, needs), 0):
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

    def _choices(
        self, free: Counter[Card], runs: Sequence[Run], now: Progress, worth: int
    ) -> Iterator[tuple[Option, ...]]:
        """Ways for the `free` cards by rank, supposing that `runs` can take any of theirs at no cost."""
        counts, loose = Counter(MELD_RANK[card] for card in self.top), Counter[int]()
        in_runs = {card for run in runs for card in run.group.cards}
        for card, copies in free.items():
            counts[MELD_RANK[card]] += copies
            loose[MELD_RANK[card]] += copies * (card in in_runs)
        stages = []
        for rank, holding in self.holdings.items():
            now_held = (
                holding if holding.is_wild else holding._replace(naturals=counts[rank], loose=loose[rank])
            )
            discount = self.values[self.top[0]] if holding.without_top else 0
            stages.append(
                Stage(options(now_held, max(self.goal.keep)), self.rules.values[RANKS[rank]], discount)
            )
        table = RankTable(
            stages, self.wild_points, self.goal.keep, self.wanted, self.rules.wild_book_is_clean, {}
        )
        return table.choices(now, worth)

    def _with_runs(self, free: Counter[Card], runs: list[Run], now: Progress, worth: int) -> Iterator[Plan]:
        """Plans for the `free` cards: first those with none of the `runs`."""
        for choice in self._choices(free, (), now, worth):
            yield self._groups(choice, free)
        while missed := self._missed_runs(free, runs, now, worth):
            for run in missed:
                cards = run.group.cards
                rest = free - Counter(cards)
                others = [each for each in runs if each.fits(rest) and not each.rivals(run)]
                after = now._replace(
                    needs=less(now.needs, _sequence_books(1) if run.is_book else _A_SEQUENCE)
                )
                gain = sum(self.values[card] for card in cards)
                yield from ((run.group, *plan) for plan in self._with_runs(rest, others, after, worth + gain))
                runs = [each for each in runs if each is not run]  # every plan with it has been tried

    def _missed_runs(self, free: Counter[Card], runs: list[Run], now: Progress, worth: int) -> list[Run]:
        """The runs to try next: those for the need that fewest can meet. None if no plan has any."""
        if not runs:
            return []
        hoped = now._replace(needs=less(now.needs, _sequence_books(most_books(runs, free))))
        choice = next(self._choices(free, runs, hoped, worth), None)
        if choice is None:
            return []
        wants = [
            [run for run in runs if any(MELD_RANK[card] == rank for card in run.group.cards)]
            for rank, option in zip(self.holdings, choice, strict=True)
            if option.gone
        ]
        unmet = now.needs
        for option in choice:
            unmet = less(unmet, option.made, self.rules.wild_book_is_clean)
        if any(unmet):
            wants.append([run for run in runs if run.is_book])
        fewest = min(wants or [runs], key=len)
        return sorted(fewest, key=lambda run: len(run.group.cards))

    def _groups(self, choice: tuple[Option, ...], free: Counter[Card]) -> Plan:
        by_rank, wilds = by_meld_rank([*self.top, *in_order(free.elements())]), self.wilds
        groups: list[Group] = []
        last: list[Group] = []
        for (rank, holding), option in zip(self.holdings.items(), choice, strict=True):
            naturals, own = by_rank.get(rank, []), []
            for count, spent in joined(holding.style, rank, holding.shape, option.way.steps):
                named = RANKS[rank] if rank != WILD and not count else None
                own.append(Group((*naturals[:count], *wilds[:spent]), rank=named))
                naturals, wilds = naturals[count:], wilds[spent:]
            if rank == WILD and holding.style.wilds_first:
                # A new meld of wilds would shut the others in, so only one that is open already goes first.
                closing = unfinished(self.melds, WILD) is not None
                own, last = own[:closing], own[closing:]
            groups += own
        return (*groups, *last)
