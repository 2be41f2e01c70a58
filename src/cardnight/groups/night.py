"""Tonight's play: who has come, and where they sit for each game of the evening."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Self

from cardnight.core.rules import Rules
from cardnight.match.differences import read_differences
from cardnight.store.history import Slot

MOST_PLAYING = 40
NIGHT_ID = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"

Seats = list[int | None]  # members' ids. Online, a bot or a latecomer takes an empty seat.


def new_night_id(taken: Container[str]) -> str:
    """When it began, by the server's clock."""
    began = datetime.now().replace(microsecond=0)
    while began.isoformat() in taken:
        began += timedelta(seconds=1)
    return began.isoformat()


@dataclass
class Sitting:
    """One game at every table."""

    tables: list[Seats]
    resting: list[int]
    online: list[str] = field(default_factory=list)  # the tables' ids


@dataclass
class Night:
    id: str
    house: dict[str, Any]  # a copy of the rules, as their differences from a preset
    size: int  # of a full table
    online: bool
    same_cards: bool
    sittings: list[Sitting] = field(default_factory=list)

    @property
    def day(self) -> date:
        return datetime.fromisoformat(self.id).date()

    @property
    def rules(self) -> Rules:
        return read_differences(self.house)

    @property
    def sitting(self) -> Sitting:
        return self.sittings[-1]

    @property
    def playing(self) -> list[int]:
        seated = [member for seats in self.sitting.tables for member in seats if member is not None]
        return seated + self.sitting.resting

    def table_of(self, member: int) -> int | None:
        """Counted from 1, as the cards on a club's tables are."""
        return next((n for n, seats in enumerate(self.sitting.tables, 1) if member in seats), None)

    def slot(self, table: int) -> Slot:
        return Slot(self.id, len(self.sittings), table, self.same_cards and len(self.sitting.tables) > 1)

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "sittings": [Sitting(**each) for each in stored["sittings"]]})
