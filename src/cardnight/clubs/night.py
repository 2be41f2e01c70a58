"""Tonight's play: who has come, and where they sit for each game of the evening."""

import re
import secrets
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, Self

from cardnight.clubs.names import folded
from cardnight.engine.hashing import hashed
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import read_differences
from cardnight.engine.results import Sides, Slot

MOST_PLAYING = 120
MOST_SITTINGS = 100
NIGHT_ID = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"
METHODS = {
    "rotate": "Rotating partners",
    "pairs": "Fixed pairs",
    "random": "A random draw",
    "ladder": "Winners move up",
}

# Members' ids, and guests' (see `guest_id`). Online, a bot or a latecomer takes an empty seat.
# With real cards, one is left by someone who goes in mid-game, so that the others stay on their sides.
Seats = list[int | None]


def new_night_id(taken: Container[str], now: datetime) -> str:
    """When it began."""
    began = now.replace(microsecond=0)
    while began.isoformat() in taken:
        began += timedelta(seconds=1)
    return began.isoformat()


def day_of(night_id: str) -> date:
    return datetime.fromisoformat(night_id).date()


def table_key(slot: Slot) -> str:
    """How addresses and forms name a table of a club night."""
    return f"{slot.night}.{slot.sitting}.{slot.table}"


def read_table(key: str) -> Slot | None:
    """The reverse of `table_key`."""
    found = re.fullmatch(rf"({NIGHT_ID})\.([1-9]\d{{0,2}})\.([1-9]\d{{0,2}})", key, re.ASCII)
    return Slot(found[1], int(found[2]), int(found[3])) if found else None


def guest_id(name: str) -> int:
    """Below zero, and the same on every device and in every week."""
    return -1 - int(hashed(folded(name))[:10], 16)


def people_in(seats: Seats) -> list[int]:
    return [each for each in seats if each is not None]


@dataclass
class Sitting:
    """One game at every table. A closed table has no seats, and keeps its number."""

    tables: list[Seats]
    resting: list[int]
    online: list[str] = field(default_factory=list)  # the tables' ids
    # After a restore, the game with this number may be seated again with other people.
    id: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)
    # By table's number, where a change has left other sides than the rules give: how many teams, or 0.
    teams: dict[str, int] = field(default_factory=dict)

    @property
    def seated(self) -> list[int]:
        return [person for seats in self.tables for person in people_in(seats)]


@dataclass
class Plan:
    """How each game is seated. It carries over to the next evening."""

    method: str = "rotate"
    pairs: list[list[int]] = field(default_factory=list)
    apart: list[list[int]] = field(default_factory=list)
    kept: list[list[int]] = field(default_factory=list)  # a person, and their table's number


@dataclass
class Step:
    """A change of seats, with what it takes to undo it."""

    id: str
    label: str
    games: int  # how many had been seated before it
    number: int  # of the game that it changed, or 0
    was: dict[str, Any] | None  # that game's sitting
    left: list[int]  # those whom it checked out


@dataclass
class Conflict:
    """What arrived late and disagrees with the evening. It stays until an organiser has settled it."""

    id: str
    text: str
    game: str = ""  # a sitting's id, if it is another result for a table
    table: int = 0
    sides: list[list[str]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    pad: str = ""


@dataclass
class Night:
    id: str
    house: dict[str, Any]  # a copy of the rules, as their differences from a preset
    size: int  # of a usual table
    online: bool
    same_cards: bool
    sittings: list[Sitting] = field(default_factory=list)
    rules_key: str = ""
    present: list[int] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    plan: Plan = field(default_factory=Plan)
    steps: list[Step] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    done: list[str] = field(default_factory=list)  # commands' ids, so that none is carried out twice

    @property
    def day(self) -> date:
        return day_of(self.id)

    @cached_property
    def rules(self) -> Rules:
        return read_differences(self.house)

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many sides each size of table that the rules allow has."""
        rules = self.rules
        return {size: rules.for_players(size).sides(size) for size in rules.playable_counts() if size > 1}

    @property
    def sitting(self) -> Sitting:
        """The game that is being played. It has no tables until the first is seated."""
        return self.sittings[-1] if self.sittings else Sitting([], [], id="")

    @property
    def playing(self) -> list[int]:
        return self.sitting.seated + self.sitting.resting

    def number_of(self, sitting_id: str) -> int | None:
        return next((n for n, each in enumerate(self.sittings, 1) if each.id == sitting_id), None)

    def table_of(self, member: int) -> int | None:
        """Counted from 1, as the cards on a club's tables are."""
        return next((n for n, seats in enumerate(self.sitting.tables, 1) if member in seats), None)

    def online_tables_of(self, member: int) -> list[str]:
        """Those to which their link has led, in every game. A latecomer goes to a game's only table."""
        return [
            table_id
            for each in self.sittings
            for table_id, seats in zip(each.online, each.tables, strict=False)
            if member in seats or len(each.online) == 1
        ]

    def slot(self, table: int) -> Slot:
        return Slot(self.id, len(self.sittings), table, self.same_cards and len(self.sitting.tables) > 1)

    def paper_tables(self) -> dict[Slot, Seats]:
        """Every game that is played with real cards."""
        return {
            Slot(self.id, number, table): seats
            for number, sitting in enumerate([] if self.online else self.sittings, 1)
            for table, seats in enumerate(sitting.tables, 1)
            if len(seats) > 1 and people_in(seats)
        }

    def teams_at(self, sitting: Sitting, table: int) -> int:
        """0 where each plays alone."""
        count = len(sitting.tables[table - 1])
        sides = self.sizes.get(count, count)
        return sitting.teams.get(str(table), sides if sides < count else 0)

    def sides_at(self, sitting: Sitting, table: int) -> list[list[int]]:
        """A side that everyone has left is empty."""
        seats = sitting.tables[table - 1]
        count = self.teams_at(sitting, table) or len(seats)
        return [people_in(seats[side::count]) for side in range(count)]

    def names(self, members: Mapping[int, str]) -> dict[int, str]:
        return {guest_id(name): name for name in self.guests} | dict(members)

    def named_sides(self, slot: Slot, members: Mapping[int, str]) -> Sides:
        """Someone who has left the group since they were seated is a guest."""
        names, sides = self.names(members), self.sides_at(self.sittings[slot.sitting - 1], slot.table)
        return tuple(tuple(names.get(person, "Guest") for person in side) for side in sides)

    def snapshot(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        parts = {
            "sittings": [Sitting(**{"id": str(n), **each}) for n, each in enumerate(stored["sittings"])],
            "plan": Plan(**stored.get("plan", {})),
            "steps": [Step(**each) for each in stored.get("steps", ())],
            "conflicts": [Conflict(**each) for each in stored.get("conflicts", ())],
        }
        night = cls(**{**stored, **parts})
        if "present" not in stored:
            night.present = night.playing
        return night
