"""A table as it was last committed, with all that showing it needs. It is shared, and so never changed."""

from typing import Any, NamedTuple

from cardnight.store.encoding import to_json
from cardnight.store.tables import Step, TableStore
from cardnight.tables import showing
from cardnight.tables.people import Person
from cardnight.tables.showing import RECENT, Told
from cardnight.tables.table import Table


class Committed(NamedTuple):
    table: Table
    recent: list[Told]
    finished: list[dict[str, Any]]  # the game's last two rounds: in Solitaire an undo may take one back

    @classmethod
    def read(cls, store: TableStore, table: Table) -> "Committed":
        recent = [Told(entry) for entry in store.recent(table.id, table.seq, RECENT, chat=False)]
        last = _last_finished(table)
        return cls(table, recent, store.finished_rounds(table.id, table.game, last)[-2:] if last else [])

    def after(self, table: Table, step: Step) -> "Committed":
        entry, last = step.entry, _last_finished(table)
        recent = self.recent if entry.kind == "chat" else [*self.recent[1 - RECENT :], Told(entry)]
        finished = [each for each in self.finished if each["round"] <= last]
        return Committed(table, recent, [*finished[-1:], step.finished] if step.finished else finished)

    def shown_to(self, viewer: Person | None) -> str:
        last_round = self.finished[-1] if _last_finished(self.table) else None
        return to_json(showing.show(self.table, viewer, self.recent, last_round))

    def shown_for(self, token: str | None) -> str:
        return self.shown_to(self.table.viewer(token))


def _last_finished(table: Table) -> int:
    """That round's number, or 0."""
    series = table.series
    return table.round - (not series.over) if series and series.scores else 0
