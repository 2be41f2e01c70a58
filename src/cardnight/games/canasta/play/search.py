"""Finding melds that reach a goal: an opening, a take or a way out.

`ranks.py` settles melds of one rank exactly. Sequences tie ranks together by suit, so they are tried one by
one, and only where they are missed: the table is told that any card of a possible sequence may vanish. If it
fails even so, the attempt is dropped. If not, the cards that it let vanish say which sequences to try next.

No hand makes it slow. `thinning.py` lays the bulk of a very long rank, in linear time, and what is left has a
fixed number of steps. A search that gives up finds nothing, which never makes a player stuck: whatever binds
a player to a plan does so only if the same search finds one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from cardnight.engine.cards import NO_RANK, RANK, RANKS, THREE, Card, without
from cardnight.games.canasta.play.melds import Melds, shape_of, unfinished
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.play.needs import Needs, are_met, ledger_of, less
from cardnight.games.canasta.play.opening import opening_bonus
from cardnight.games.canasta.play.ranks import (
    MANY,
    Effort,
    Holding,
    Option,
    Progress,
    RankTable,
    Spent,
    Stage,
    menu_of,
)
from cardnight.games.canasta.play.sequences import Run, most_books, possible_runs
from cardnight.games.canasta.play.shapes import Limits
from cardnight.games.canasta.play.thinning import SMALL_HAND, Thinning, most_wilds_searched, surplus
from cardnight.games.canasta.play.ways import joined
from cardnight.games.canasta.rules.cards import (
    HEIGHT,
    MELD_RANK,
    RED_THREES,
    SEQUENCE,
    WILD,
    by_meld_rank,
    in_order,
)
from cardnight.games.canasta.rules.house.melds import Minimum

Plan = tuple[Group, ...]

Held = dict[int, list[Card]]  # by rank, in order

_holding = lru_cache(maxsize=4096)(Holding)
_STEPS_A_PLAN = 80  # for what its finder will do with it
_STEPS_A_TABLE = 60


class Goal(NamedTuple):
    keep: tuple[int, ...] = (0, 1, MANY)  # how many cards may stay in the hand
    minimum: Minimum | None = None  # None unless the melds must be an opening
    books: Mapping[str, int] | None = None  # that the side must have afterwards
    black_threes: bool = False  # may be melded
    top: Card | None = None  # from the pile, and bound for a meld of its own rank
    alike: int = 0  # cards of its rank from the hand that must go with it
    long_runs: bool = False  # are tried too, though two short ones lay the same cards
    with_wild: bool = False  # a wild must go with the top card too
    is_floor: bool = False  # the minimum is of card values alone, and asks nothing else of an opening


def plans(
    limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, effort: Effort | None = None
) -> Iterator[Plan]:
    """Ways to reach the goal, at least one if it finds any. Those that spare wilds tend to come first."""
    effort = effort or Effort()
    spare = surplus(limits, hand, goal.top) if len(hand) > SMALL_HAND else {}
    if not spare:
        with suppress(Spent):
            effort.reserve = 0
            yield from _plans(limits, melds, hand, goal, effort)
        return
    attempts = ["keep"] * (MANY in goal.keep) + ["sparing", "lavish"]
    for number, attempt in enumerate(attempts):
        effort.reserve = effort.left - effort.left // (len(attempts) - number)
        with suppress(Spent):
            effort.spend(4 * len(hand))
            if attempt == "keep":
                yield from _without_surplus(limits, melds, hand, goal, effort, spare)
                continue
            thinning = Thinning(limits, melds, hand, goal.books or {}, attempt == "lavish")
            thinning.thin(spare)
            rest, laid = thinning.hand, (card for group in thinning.groups for card in group.cards)
            points, left = sum(map(limits.rules.card_values.__getitem__, laid)), goal
            if isinstance(goal.minimum, int):
                left = goal._replace(minimum=max(goal.minimum - points, 0))
            # What could not be laid in bulk is searched only as far as sequences or a book's room can use it.
            stuck = {} if limits.sequences and max(goal.keep) < MANY else surplus(limits, rest, goal.top)
            stuck = {rank: cards for rank, cards in stuck.items() if rank != WILD}
            found = _without_surplus(limits, thinning.melds, rest, left, effort, stuck)
            yield from ((*thinning.groups, *plan) for plan in found)


def _without_surplus(
    limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, effort: Effort, spare: Held
) -> Iterator[Plan]:
    """Plans that keep the `spare` cards."""
    kept = [*chain.from_iterable(spare.values())]
    keep = tuple(count for count in range(MANY + 1) if min(count + len(kept), MANY) in goal.keep)
    return _plans(limits, melds, without(hand, kept), goal._replace(keep=keep), effort) if keep else iter(())


def _plans(limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, effort: Effort) -> Iterator[Plan]:
    rules, minimum, books = limits.rules, goal.minimum, {**(goal.books or {})}
    if minimum is None or goal.is_floor:
        yield from _Search(limits, melds, hand, goal, effort).run(books)
        return
    opening = {"opening-book": minimum == "book", "opening-clean": rules.clean_to_open}
    yield from _Search(limits, melds, hand, goal, effort).run(books | opening)
    if rules.splash:
        yield from _Search(limits, melds, hand, goal._replace(minimum=0), effort).run(books | {"splash": 1})


def _copies(held: Held) -> Counter[Card]:
    return Counter(chain.from_iterable(held.values()))


class _Search:
    def __init__(
        self, limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, effort: Effort
    ) -> None:
        self.styles, self.rules, self.melds, self.goal = limits.styles, limits.rules, melds, goal
        self.hand, self.effort, self.most_kept, self.sequences = (
            hand,
            effort,
            max(goal.keep),
            limits.sequences,
        )
        self.wanted = goal.minimum if isinstance(goal.minimum, int) else 0
        self.ledger, self.menus = ledger_of(self.rules), set[tuple[int, int, int]]()
        self.bonuses = self.rules.bonuses_open and bool(self.wanted) and not goal.is_floor
        self.values = values = self.rules.card_values
        self.top = [] if goal.top is None else [goal.top]
        self.held = held = by_meld_rank(in_order(hand))
        # Dearest first, so that the wilds spent are always the best for an opening.
        self.wilds = sorted(sorted(held.get(WILD, ())), key=values.__getitem__, reverse=True)
        self.lead_rank, self.lead = NO_RANK, (0, 0)
        if goal.top is not None:
            self._lead_with(goal.top)
        self.wild_points = [0, *accumulate(map(values.__getitem__, self.wilds))]
        self._sort_ranks()

    def _sort_ranks(self) -> None:
        """Ranks that cannot be laid take no part in the search: their cards are simply kept."""
        down = {meld.rank for meld in self.melds}
        fewest, meld_ranks = 1 if self.sequences else 2 if self.wilds else 3, self.rules.meld_ranks
        ranks = (down | {self.lead_rank}) & meld_ranks
        self.stuck, most_points = 0, self.wild_points[-1] + sum(map(self.values.__getitem__, self.top))
        if THREE in meld_ranks and (threes := self.held.get(THREE)):
            self.held[THREE] = [card for card in threes if card in self.rules.melded_threes]
            self.stuck = len(threes) - len(self.held[THREE])
        for rank, cards in self.held.items():
            if rank in meld_ranks and (len(cards) >= fewest or rank in ranks):
                ranks.add(rank)
                most_points += len(cards) * self.values[rank * 4]
            elif rank != WILD:
                self.stuck += len(cards)
        self.hopeless = most_points < self.wanted and not self.bonuses
        own_meld = self.lead_rank == WILD or WILD in down or (len(self.wilds) >= 3 and self.rules.wild_melds)
        in_turn = (
            [] if self.hopeless else [WILD] * own_meld + sorted(ranks, key=lambda rank: HEIGHT.get(rank, -1))
        )
        self.holdings = {rank: self._holding(rank, rank in down) for rank in in_turn}

    def _lead_with(self, top: Card) -> None:
        """The top card, and its pair if one must go with it, are the first of their rank to be laid."""
        alike = sorted(card for card in self.hand if RANK[card] == RANK[top])
        pair, self.lead_rank = alike[: self.goal.alike], MELD_RANK[top]
        self.lead = (
            (0, 1 + len(pair)) if self.lead_rank == WILD else (1 + self.goal.alike, self.goal.with_wild)
        )
        if self.lead_rank == WILD:
            for card in pair:
                self.wilds.remove(card)
            self.wilds[:0] = [top, *pair]

    def _holding(self, rank: int, is_down: bool) -> Holding:
        rules, is_wild, leads = self.rules, rank == WILD, rank == self.lead_rank
        clean, dirty = rules.kinds_by_rank[rank]
        return _holding(
            self.styles[rank],
            is_wild,
            (self.ledger.books[clean.name], self.ledger.books[dirty.name]),
            shape_of(self.melds, rank) if is_down else (),
            0 if is_wild else len(self.held.get(rank, ())) + leads,
            len(self.wilds) * rules.wild_melds
            if is_wild
            else min(len(self.wilds), most_wilds_searched(self.styles[rank])),
            self.lead if leads else (0, 0),
            leads and self.goal.minimum is not None and not (rules.top_card_opens or self.goal.is_floor),
        )

    def _less(self, needs: Needs, books: int, sequences: int = 0) -> Needs:
        """After so many sequences that are books, and others."""
        counts = {"sequence": books, "any": books * self.rules.meld_kinds["sequence"].counts}
        made = self.ledger.of(counts | {"opening-book": books, "opening-clean": books + sequences})
        return less(needs, made, self.ledger.stand_ins)

    def _bonus(self, kind: str) -> int:
        return opening_bonus(self.rules, kind) if self.bonuses else 0

    def run(self, wanted: Mapping[str, int]) -> Iterator[Plan]:
        if self.hopeless:
            return
        needs, runs, worth = self.ledger.of(wanted), [], 0
        if self.rules.sequences:
            made = sum(meld.rank == SEQUENCE and meld.is_book for meld in self.melds)
            needs, worth = self._less(needs, made), made * self._bonus("sequence")
            runs = possible_runs(self.rules, self.melds, self.hand) if self.sequences else []
        if runs and not self.goal.long_runs:
            books_help = self.bonuses or self._less(needs, 1) != needs
            runs = [run for run in runs if len(run.group.cards) < 6 or (run.is_book and books_help)]
        for threes in self._threes():
            kept = min(self.stuck - len(threes), MANY)
            if kept <= self.most_kept:
                for plan in self._with_runs(self.held, runs, (0, kept, needs), worth):
                    self.effort.spend(_STEPS_A_PLAN)
                    yield (*plan, Group(threes)) if threes else plan

    def _threes(self) -> Iterator[tuple[Card, ...]]:
        """The black threes to meld: none, all, or all but the discard."""
        yield ()
        if self.goal.black_threes and self.rules.black_threes_go_out and not self.rules.melded_threes:
            black = tuple(sorted(card for card in self.held.get(THREE, ()) if card not in RED_THREES))
            down = sum(len(meld.cards) for meld in self.melds if meld.rank == THREE)
            for cards in filter(None, (black, black[1:])):
                size = down + len(cards)
                if size == self.rules.book_size if self.rules.black_threes_go_out == "book" else size >= 3:
                    yield cards

    def _choices(
        self, free: Held, runs: Sequence[Run], now: Progress, worth: int
    ) -> Iterator[tuple[Option, ...]]:
        """Ways for the `free` cards by rank, supposing that `runs` can take any of theirs at no cost."""
        in_runs = {card for run in runs for card in run.group.cards}
        stages: list[Stage] = []
        for rank, holding in self.holdings.items():
            cards = () if rank == WILD else free.get(rank, ())
            naturals = len(cards) + (rank == self.lead_rank != WILD)
            loose = sum(map(in_runs.__contains__, cards)) if runs else 0
            discount = self.values[self.top[0]] if holding.without_top else 0
            menu, bonuses = menu_of(holding, naturals, loose, self.most_kept), None
            if (rank, naturals, loose) not in self.menus:
                self.menus.add((rank, naturals, loose))
                self.effort.spend(menu.steps)
            if self.bonuses and not holding.without_top:
                clean, dirty = self.rules.kinds_by_rank[rank]
                bonuses = self._bonus(clean.name), self._bonus(dirty.name)
            stages.append(Stage(menu, self.values[rank * 4], discount, bonuses))
        self.effort.spend(_STEPS_A_TABLE + len(runs))
        table = RankTable(
            stages, self.wild_points, self.goal.keep, self.wanted, self.ledger.stand_ins, self.effort
        )
        return table.choices(now, worth)

    def _with_runs(self, free: Held, runs: list[Run], now: Progress, worth: int) -> Iterator[Plan]:
        """Plans for the `free` cards: first those with none of the `runs`."""
        for choice in self._choices(free, (), now, worth):
            yield self._groups(choice, free)
        spent, kept, needs = now
        while missed := self._missed_runs(free, runs, now, worth):
            for run in missed:
                self.effort.spend(2 * len(runs))
                cards, rest = run.group.cards, dict(free)
                for card in cards:
                    rest[RANK[card]] = left = rest[RANK[card]][:]
                    left.remove(card)
                copies = _copies(rest)
                others = [each for each in runs if each.fits(copies) and not each.rivals(run)]
                after = (spent, kept, self._less(needs, run.is_book, 1))
                gain = sum(self.values[card] for card in cards) + run.is_book * self._bonus("sequence")
                yield from ((run.group, *plan) for plan in self._with_runs(rest, others, after, worth + gain))
                runs = [each for each in runs if each is not run]  # every plan with it has been tried

    def _missed_runs(self, free: Held, runs: list[Run], now: Progress, worth: int) -> list[Run]:
        """The runs to try next: those for the need that fewest can meet. None if no plan has any."""
        if not runs:
            return []
        spent, kept, unmet = now
        books = most_books(runs, _copies(free), self.rules.meld_kinds["sequence"].size)
        hoped = (spent, kept, self._less(unmet, books))
        choice = next(self._choices(free, runs, hoped, worth + books * self._bonus("sequence")), None)
        if choice is None:
            return []
        wants = [
            [run for run in runs if any(MELD_RANK[card] == rank for card in run.group.cards)]
            for rank, option in zip(self.holdings, choice, strict=True)
            if option.gone
        ]
        for option in choice:
            unmet = less(unmet, option.made, self.ledger.stand_ins)
        if not are_met(unmet, self.ledger.stand_ins):
            wants.append([run for run in runs if run.is_book])
        # A bonus that was hoped for may be what is missed, so then any of them may be the one.
        fewest = runs if self.bonuses else min(wants or [runs], key=len)
        return sorted(fewest, key=lambda run: len(run.group.cards))

    def _groups(self, choice: tuple[Option, ...], free: Held) -> Plan:
        wilds = self.wilds
        groups: list[Group] = []
        last: list[Group] = []
        for (rank, holding), option in zip(self.holdings.items(), choice, strict=True):
            if not option.way.steps:
                continue
            naturals, own = self.top * (rank == self.lead_rank) + free.get(rank, []), []
            for count, spent in joined(holding.style, rank, holding.shape, option.way.steps):
                named = RANKS[rank] if rank != WILD and not count else None
                own.append(Group((*naturals[:count], *wilds[:spent]), named))
                naturals, wilds = naturals[count:], wilds[spent:]
            if rank == WILD and holding.style.wilds_first:
                # A new meld of wilds would shut the others in, so only one that is open already goes first.
                closing = unfinished(self.melds, WILD) is not None
                own, last = own[:closing], own[closing:]
            groups += own
        return (*groups, *last)
