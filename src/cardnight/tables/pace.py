"""How long a bot waits before it moves."""

from cardnight.tables.people import Pace, Person
from cardnight.tables.table import Change, Table

SLOWNESS: dict[Pace, float] = {"relaxed": 2.2, "normal": 1, "quick": 0.15}
USUAL_PAUSE = 0.9  # seconds
TAKE_BACK = 4.5  # pauses


def bot_wait(table: Table, pause: float) -> float:
    """In seconds after the latest move. `pause` is the wait at the normal pace."""
    mover = table.participants.seats[table.undoable[-1]["seat"]] if table.undoable else None
    if mover and mover.plays_in_person and mover.pace != "quick":
        return pause * TAKE_BACK * SLOWNESS[mover.pace]
    paces = [SLOWNESS[person.pace] for person in table.participants.players if person.plays_in_person]
    # People follow one move at a time, but need not watch each of several opening flips.
    return pause * max(paces, default=1) / (3 if len(table.to_act) > 1 else 1)


def set_pace(table: Table, by: Person, pace: Pace) -> Change:
    by.pace = pace
    return table.notice("pace", by, pace=pace)
