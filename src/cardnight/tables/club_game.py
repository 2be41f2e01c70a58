"""The mode of a table that a group has opened: whose seats they are, and which tables share its cards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from cardnight.engine.errors import NotNow
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.modes import Mode
from cardnight.engine.results import Played, Slot
from cardnight.engine.shuffles import Shuffler
from cardnight.tables.people import Person
from cardnight.tables.table import Table


@dataclass
class ClubGame(Mode):
    key = "fixture"

    group: str
    slot: Slot
    alone: bool  # the evening has no other table
    seed: int | None = None  # of the deals that it shares with its twins. No page is ever sent it.
    twins: list[str] = field(default_factory=list)  # tables' ids
    members: list[dict[str, Any]] = field(default_factory=list)  # each a person, a member and a name

    def enrol(self, person: Person, member: int) -> None:
        others = [each for each in self.members if each["member"] != member]
        self.members = [*others, {"person": person.id, "member": member, "name": person.name}]

    def person_of(self, member: int) -> int | None:
        return next((each["person"] for each in self.members if each["member"] == member), None)

    def member_name(self, person_id: int) -> str | None:
        """A member's name in the group, whatever they are called at the table."""
        return next((each["name"] for each in self.members if each["person"] == person_id), None)

    def shuffler(self, rules: Rules, round: int) -> Shuffler | None:
        return None if self.seed is None else SameDeals(self.seed, round)

    def check_hosting_may_change(self) -> None:
        if not self.alone:
            raise NotNow(
                "club-night", "At a club night the group's organiser hosts, and seats the next game."
            )

    def check_may_take_over(self, person: int) -> None:
        self.check_hosting_may_change()
        if not self.member_name(person):
            raise NotNow(
                "members-only", "Only a member who came by their own link can take over a group’s table."
            )

    @property
    def why_rules_are_fixed(self) -> str:
        return "" if self.alone else "At a club night every table plays by the organiser’s rules."

    def view(self, round: int, person: int | None = None) -> dict[str, Any]:
        if person is None:
            return {"club_night": not self.alone}
        # Its id is the group's private link, so a guest at the table is not told.
        return {"group": self.group if self.member_name(person) else None}

    def result(self, table: Table) -> Played | None:
        """The finished game, for the group's history."""
        if not (table.series and table.series.scores and table.status == "over"):
            return None
        names = [self.name_in_history(person) for person in table.participants.players]
        source = f"table/{table.id}/{table.game}"
        return Played.under(table.rules, source, "online", names, table.series.scores, self.slot)

    def members_among(self, people: Iterable[Person]) -> dict[str, int]:
        """Their ids, by the names that they had when they were seated."""
        ids = {person.id for person in people if not person.bot}
        return {each["name"]: each["member"] for each in self.members if each["person"] in ids}

    def name_in_history(self, person: Person) -> str:
        is_taken = any(each["name"].casefold() == person.name.casefold() for each in self.members)
        own = f"{person.name} (guest)" if is_taken else person.name
        return f"{person.name} (bot)" if person.bot else self.member_name(person.id) or own

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "slot": Slot(*stored["slot"])})


def club_game(table: Table) -> ClubGame | None:
    return table.mode if isinstance(table.mode, ClubGame) else None


class SameDeals(Shuffler):
    """Deals each round from the seed, but not a pile shuffled in round `in_play`: it would echo the deal."""

    def __init__(self, seed: int, in_play: int) -> None:
        super().__init__()
        self._deals, self._in_play = seed, in_play

    def start_round(self, number: int) -> None:
        super().start_round(number)
        self.seed = None if number == self._in_play else self._deals
