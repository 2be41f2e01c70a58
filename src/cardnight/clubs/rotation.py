"""Seating the next game of an evening. Each wish has a cost, and people change places to lower the sum."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from cardnight.clubs.night import MOST_PLAYING, Night, Sitting
from cardnight.clubs.table_sizes import mix
from cardnight.engine.errors import Invalid
from cardnight.engine.words import counted

WEEKS_REMEMBERED = 12  # evenings
_TRIES = 250  # for each person

# Costs. Each outweighs any likely sum of those below it.
_ORGANISERS_WISH, _METHOD, _PARTNER_TONIGHT, _PARTNER_BEFORE, _MET_TONIGHT, _MET_BEFORE = (
    10**9,
    10**7,
    50_000,
    1000,
    100,
    4,
)
_ODD_TABLE_AGAIN = 150

# The first game of a whist tournament, by seat. Adding 1 to all but the highest number gives each next game,
# until everyone has partnered everyone once and opposed them twice.
_WHIST = {
    4: (0, 1, 2, 3),
    8: (7, 3, 1, 0, 2, 5, 4, 6),
    12: (7, 6, 0, 4, 1, 11, 2, 10, 9, 8, 3, 5),
    16: (14, 1, 3, 11, 9, 8, 12, 15, 13, 10, 5, 4, 0, 6, 2, 7),
    20: (4, 16, 15, 2, 14, 17, 18, 7, 1, 11, 0, 5, 19, 12, 3, 9, 8, 6, 10, 13),
}

Tables = list[list[int]]
Costs = defaultdict[int, Counter[int]]


class Finish(NamedTuple):
    """How someone did at their table."""

    ahead: int  # sides that did better
    sides: int

    @property
    def climb(self) -> float:
        """In tables. The better half rises, and where seats are short a better place goes first."""
        return (0.75 if self.ahead < self.sides // 2 else -0.75) - 0.1 * self.ahead / self.sides


def next_sitting(
    night: Night,
    playing: Sequence[int],
    past: Sequence[Night] = (),
    finishes: Mapping[int, Finish] | None = None,
) -> Sitting:
    """`past` has earlier evenings, the latest first. `finishes` are of those whose last game has a result."""
    people = sorted(set(playing))
    if not 1 <= len(people) <= MOST_PLAYING:
        raise Invalid("bad-count", f"An evening seats 1 to {MOST_PLAYING} people, not {len(people)}.")
    chance, counts = random.Random(f"{night.id} {len(night.sittings)}"), _counts(night, len(people))
    chance.shuffle(people)
    resting = _in_turn_to_rest(night, past, people)[: len(people) - sum(counts)]
    seated = [person for person in people if person not in resting]
    tables = _Search(night, past, finishes or {}, seated, counts).best(chance)
    size = night.size if night.online else 0
    return Sitting([[*seats, *[None] * (size - len(seats))] for seats in tables], resting)


def _counts(night: Night, people: int) -> list[int]:
    """Of people at each table. Online, bots make the tables up."""
    if night.online:
        tables = -(-people // night.size)
        return [(people + n) // tables for n in reversed(range(tables))]
    if counts := mix(people, night.size, night.sizes):
        return counts
    least = min(night.sizes)
    raise Invalid("too-few", f"A table of {least} needs {counted(least - people, 'more player')}.")


def _in_turn_to_rest(night: Night, past: Sequence[Night], people: list[int]) -> list[int]:
    tonight = Counter(person for sitting in night.sittings for person in sitting.resting)
    before = Counter(person for each in past for sitting in each.sittings for person in sitting.resting)
    return sorted(people, key=lambda person: (tonight[person], before[person]))


def _meetings(night: Night, sitting: Sitting) -> Iterator[tuple[int, int, bool]]:
    """Every two at one table, and whether they are partners."""
    for table in range(1, len(sitting.tables) + 1):
        people = [(person, n) for n, side in enumerate(night.sides_at(sitting, table)) for person in side]
        for (one, side), (other, others_side) in combinations(people, 2):
            yield min(one, other), max(one, other), side == others_side


def _add(costs: Costs, one: int, other: int, cost: int) -> None:
    costs[one][other] += cost
    costs[other][one] += cost


class _Search:
    def __init__(
        self,
        night: Night,
        past: Sequence[Night],
        finishes: Mapping[int, Finish],
        people: list[int],
        counts: list[int],
    ) -> None:
        self.night, self.people, self.counts = night, people, counts
        self.sides = [night.sizes[night.size if night.online else count] for count in counts]
        self.as_partners: Costs = defaultdict(Counter)
        self.as_opponents: Costs = defaultdict(Counter)
        self.at_table: Costs = defaultdict(Counter)  # by person, then by table from 0
        self.order = dict.fromkeys(people, 0.0)  # of the first try
        self.history = [(each, sitting) for each in (*reversed(past), night) for sitting in each.sittings]
        plan = night.plan
        if plan.method != "random":
            self._avoid_repeats()
        if plan.method == "ladder" and night.sittings:
            self._climb(finishes)
        self._pair_up()
        for one, other in plan.apart:
            _add(self.as_partners, one, other, _ORGANISERS_WISH)
            _add(self.as_opponents, one, other, _ORGANISERS_WISH)
        for person, table in plan.kept:
            self.at_table[person][min(table, len(counts)) - 1] -= _ORGANISERS_WISH

    def _avoid_repeats(self) -> None:
        met: Counter[tuple[int, int, bool, bool]] = Counter()
        for night, sitting in self.history:
            met.update((*meeting, night is self.night) for meeting in _meetings(night, sitting))
        for (one, other, partners, tonight), times in met.items():
            if partners:
                _add(self.as_partners, one, other, times * (_PARTNER_TONIGHT if tonight else _PARTNER_BEFORE))
            _add(self.as_opponents, one, other, times**2 * (_MET_TONIGHT if tonight else _MET_BEFORE))
        odd = [table for table, count in enumerate(self.counts) if count != self.night.size]
        for seats in (seats for sitting in self.night.sittings for seats in sitting.tables):
            for person in seats if len(seats) != self.night.size else ():
                if person is not None:
                    self.at_table[person].update(dict.fromkeys(odd, _ODD_TABLE_AGAIN))

    def _climb(self, finishes: Mapping[int, Finish]) -> None:
        """Winners go towards table 1 and the others away from it. Newcomers start at the far end."""
        for person in self.people:
            was = self.night.table_of(person) or math.inf
            self.order[person] = was - (finishes[person].climb if person in finishes else 0)
        places = [table for table, count in enumerate(self.counts) for _ in range(count)]
        for person, table in zip(sorted(self.people, key=self.order.__getitem__), places, strict=True):
            self.at_table[person][table] -= _METHOD

    def _pair_up(self) -> None:
        """With fixed pairs, anyone without one keeps the first partner whom they are given."""
        night, pairs = self.night, [(one, other) for one, other in self.night.plan.pairs]
        if night.plan.method == "pairs":
            pairs += [
                (a, b) for each in night.sittings for a, b, partners in _meetings(night, each) if partners
            ]
        free, in_teams = set(self.people), night.sizes[night.size] < night.size
        for one, other in pairs:
            if {one, other} <= free:
                free -= {one, other}
                _add(self.as_partners, one, other, -3 * _METHOD)
                _add(self.as_opponents, one, other, 0 if in_teams else -3 * _METHOD)

    def _cost(self, table: int, seats: list[int]) -> int:
        sides, cost = self.sides[table], 0
        for seat, person in enumerate(seats):
            partners, opponents = self.as_partners[person], self.as_opponents[person]
            cost += self.at_table[person].get(table, 0)
            for earlier in range(seat):
                cost += (opponents if (seat - earlier) % sides else partners).get(seats[earlier], 0)
        return cost

    def _total(self, tables: Tables) -> int:
        return sum(self._cost(table, seats) for table, seats in enumerate(tables))

    def best(self, chance: random.Random) -> Tables:
        waiting = iter(sorted(self.people, key=self.order.__getitem__))
        found = self._improved([[next(waiting) for _ in range(count)] for count in self.counts], chance)
        # A search that looks at one game leaves the last ones no new partners. A whole schedule does not.
        scheduled = min(self._whist_games(), key=self._total, default=None)
        if scheduled and self._repeats(scheduled) <= self._repeats(found):
            return scheduled
        return found

    def _repeats(self, tables: Tables) -> int:
        return sum(self.as_partners[seats[n]][seats[n + 2]] for seats in tables for n in (0, 1))

    def _whist_games(self) -> Iterator[Tables]:
        """While the same people rotate at tables of two pairs."""
        plan, people = self.night.plan, sorted(self.people)
        is_free = plan.method == "rotate" and not (plan.pairs or plan.apart or plan.kept)
        is_same = not self.history or sorted(self.history[-1][1].seated) == people
        if is_free and is_same and {*self.counts} == {4} and {*self.sides} == {2} and len(people) in _WHIST:
            last = len(people) - 1
            for turn in range(last):
                seats = [people[n if n == last else (n + turn) % last] for n in _WHIST[len(people)]]
                yield [seats[start : start + 4] for start in range(0, last, 4)]

    def _improved(self, tables: Tables, chance: random.Random) -> Tables:
        """Swaps of two people, or of two pairs. One that costs nothing is kept, as a way round a dead end."""
        costs = [self._cost(table, seats) for table, seats in enumerate(tables)]
        places = [(table, seat) for table, seats in enumerate(tables) for seat in range(len(seats))]
        for _ in range(_TRIES * len(places)):
            (one, here), (other, there) = chance.choice(places), chance.choice(places)
            changed = {one: tables[one][:], other: tables[other][:]}
            first, second = changed[one], changed[other]
            for _ in range(chance.choice((1, 1, 2))):
                first[here], second[there] = second[there], first[here]
                here, there = self._beside(one, here), self._beside(other, there)
            now = {table: self._cost(table, seats) for table, seats in changed.items()}
            if sum(now.values()) <= sum(costs[table] for table in changed):
                for table, seats in changed.items():
                    tables[table], costs[table] = seats, now[table]
        return tables

    def _beside(self, table: int, seat: int) -> int:
        """A partner's seat, or else the next."""
        sides, count = self.sides[table], self.counts[table]
        return (seat + (sides if sides < count else 1)) % count
