"""A bot that plays for an absent person, so that one empty chair does not stop everyone."""

from collections.abc import Collection

from cardnight.engine.errors import NotNow
from cardnight.tables.participants import ORGANISER
from cardnight.tables.people import Person
from cardnight.tables.table import Change, Table


def call(table: Table, by: Person, person: Person, connected: Collection[int]) -> Change:
    participants, seat = table.participants, table.participants.seat_of(person)
    stuck = seat in table.to_act and table.waited(table.now) >= table.settings.patience
    if not (stuck and {participants.host, person.id}.isdisjoint(connected) and by in participants.players):
        participants.check_self_or_host(by, person)
    table.game_in_play()
    if seat is None or person.bot:
        raise NotNow("no-person", f"{person.name} is not a person in a seat.")
    # Or the bots would finish the game while everyone is away.
    if not any(other.plays_in_person for other in participants.players if other is not person):
        raise NotNow("last-person", "Nobody else is playing, so the game will wait.")
    # A guest only gets a slow game moving again. Its player is asked once more at their next turn.
    for_one_turn = table.settings.slow and by is not person and by.id not in (participants.host, ORGANISER)
    person.stand_in = "turn" if for_one_turn else "away"
    return table.notice("stand-in", person)


def dismiss(table: Table, by: Person, person: Person) -> Change:
    table.participants.check_self_or_host(by, person)
    if not person.stand_in:
        raise NotNow("no-stand-in", f"No bot is playing for {person.name}.")
    person.stand_in = None
    table.restart_clock()
    return table.notice("back" if by is person else "stand-in-off", person)


def call_time(table: Table, connected: Collection[int]) -> Change:
    """The clock has run out. It counts only if someone else was there to be kept waiting."""
    late = [
        person
        for seat in table.to_act
        if (person := table.participants.seats[seat]) and person.plays_in_person
    ]
    waiting = {person.id for person in table.participants.players if person not in late}
    left = table.time_left(table.now)
    if left is None or left > 0 or waiting.isdisjoint(connected):
        raise NotNow("in-time", "The clock has not run out on anyone.")
    late[0].stand_in = "turn"
    return table.notice("time", late[0], reading=bool(table.not_ready))
