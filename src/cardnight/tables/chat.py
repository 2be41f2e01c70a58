"""Table talk. Each message is an entry in the table's log."""

from cardnight.tables.people import Person, one_line
from cardnight.tables.table import Change, Table

LONGEST_MESSAGE = 200


def say(table: Table, by: Person, text: str) -> Change:
    change = table.news("chat", by, text=one_line(text, "message", LONGEST_MESSAGE))
    table.last_said = {"seq": table.seq + 1, **change.body}
    return change
