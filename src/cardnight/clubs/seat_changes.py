"""The organiser's changes to who sits where. Each changes the evening in place, and says what it did."""

from collections.abc import Sequence

from cardnight.clubs.evening import Evening
from cardnight.clubs.night import MOST_PLAYING, Night, Sitting, people_in
from cardnight.engine.errors import Invalid, NotFound, NotNow
from cardnight.engine.results import Slot

MOST_AT_A_TABLE = 12
MOST_TABLES = MOST_PLAYING // 2


class Seating:
    """One game's seats, while they are being changed."""

    def __init__(self, evening: Evening, night: Night, game: str, begun: Sequence[int] = ()) -> None:
        """`begun` are tables whose scores the sender had, and the server may still lack."""
        if (number := night.number_of(game)) is None:
            raise NotNow("stale", "That game has been seated afresh.")
        self.evening, self.night, self.number, self._begun = evening, night, number, begun
        self.sitting: Sitting = night.sittings[number - 1]

    def slot(self, table: int) -> Slot:
        if not 1 <= table <= len(self.sitting.tables):
            raise NotFound("no-such-table", f"Game {self.number} has no table {table}.")
        return Slot(self.night.id, self.number, table)

    def has_begun(self, table: int) -> bool:
        return self.evening.has_begun(self.slot(table)) or table in self._begun

    def find(self, person: int) -> tuple[int, int] | None:
        """A table's number, and a seat."""
        tables = enumerate(self.sitting.tables, 1)
        return next(((table, seats.index(person)) for table, seats in tables if person in seats), None)

    def stand(self, person: int) -> None:
        if place := self.find(person):
            table, seat = place
            seats, teams = self.sitting.tables[table - 1], self.night.teams_at(self.sitting, table)
            seats[seat] = None
            self.sitting.teams[str(table)] = teams
            rest = people_in(seats)
            if not self.has_begun(table) and (not teams or len(rest) in (0, *self.night.sizes)):
                seats[:] = rest
                del self.sitting.teams[str(table)]

    def sit(self, person: int, table: int) -> None:
        """In a seat that someone has left, or else on the smaller side. Teams stay as they are."""
        has_begun, seats = self.has_begun(table), self.sitting.tables[table - 1]
        if len(people_in(seats)) >= MOST_AT_A_TABLE:
            raise Invalid("table-full", f"A table takes {MOST_AT_A_TABLE} at most.")
        if (teams := self.night.teams_at(self.sitting, table)) or has_begun:
            self.sitting.teams[str(table)] = teams
        seat = seats.index(None) if None in seats else len(seats)
        seats[seat : seat + 1] = [person]

    def exchange(self, person: int, other: int) -> None:
        for place, who in ((self.find(person), other), (self.find(other), person)):
            if place:
                self.sitting.tables[place[0] - 1][place[1]] = who

    def open_table(self) -> int:
        tables = self.sitting.tables
        if len(tables) >= MOST_TABLES:
            raise Invalid("too-many", f"A game has at most {MOST_TABLES} tables.")
        tables.append([])
        return len(tables)


def name_of(evening: Evening, person: int) -> str:
    if person not in evening.names:
        raise NotFound("no-such-member", "That person is no longer a member.")
    return evening.names[person]


def arrive(evening: Evening, night: Night, person: int) -> str:
    name = name_of(evening, person)
    if person not in night.present:
        if len(night.present) >= MOST_PLAYING:
            raise Invalid("bad-count", f"An evening takes {MOST_PLAYING} people.")
        night.present.append(person)
    return name


def move(seating: Seating, person: int, table: int) -> str:
    """Table 0 is for sitting this game out."""
    name = arrive(seating.evening, seating.night, person)
    seating.stand(person)
    if not table:
        return f"{name} sits out"
    seating.sit(person, table)
    return f"{name} to table {table}"


def swap(seating: Seating, person: int, other: int) -> str:
    names = [arrive(seating.evening, seating.night, each) for each in (person, other)]
    seating.exchange(person, other)
    return "{} and {} change places".format(*names)


def leave(seating: Seating, person: int, heir: int | None) -> str:
    """The game counts for `heir`, who takes their seat. With none, a game that has a result stays theirs."""
    evening, night = seating.evening, seating.night
    name, place = name_of(evening, person), seating.find(person)
    night.present = [each for each in night.present if each != person]
    if place and heir is not None:
        if seating.find(heir):
            raise NotNow("seated", f"{name_of(evening, heir)} has a seat already.")
        seating.exchange(person, heir)
        return f"{arrive(evening, night, heir)} in place of {name}"
    if place and not evening.result(seating.slot(place[0])):
        seating.stand(person)
    return f"{name} leaves"


def add_table(seating: Seating, people: list[int]) -> str:
    table = seating.open_table()
    for person in people:
        move(seating, person, table)
    return f"Table {table} added"


def close_table(seating: Seating, table: int) -> str:
    if seating.has_begun(table):
        raise NotNow("has-begun", f"Table {table} has scores. Delete its pad or its result first.")
    tables = seating.sitting.tables
    tables[table - 1] = []
    seating.sitting.teams.pop(str(table), None)
    if table == len(tables):
        tables.pop()
    return f"Table {table} closed"
