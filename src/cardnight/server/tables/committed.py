"""A table as it was last committed, with all that showing it needs. It is shared, and so never changed."""

from dataclasses import dataclass, field
from typing import Any

from cardnight.engine.catalogue import write_rules
from cardnight.engine.events import Event, seen_after
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.view import View
from cardnight.server.tables.pushes import PersonalView, SharedView
from cardnight.server.tables.recent_log import RecentLog
from cardnight.store.encoding import written
from cardnight.store.tables import Step, TableStore
from cardnight.tables import log, views
from cardnight.tables.people import Person
from cardnight.tables.table import Table
from cardnight.tables.views import RECENT

_LEAVE_THE_CARDS = (
    "chat",
    "pace",
    "watch",
    "rename",
    "nudge",
    "token",
    "host",
    "stand-in",
    "back",
    "propose",
    "agree",
)


@dataclass(slots=True)
class Committed:
    table: Table
    recent: RecentLog
    finished: list[dict[str, Any]]  # the game's last two rounds: under some modes an undo may take one back
    # All of this round's. They are read only once a bot or a hint needs them, and then kept up.
    events: list[Event] | None = None
    # By seat. They may take a search, so they are found once, and outlast changes that move no card.
    _legal: dict[int | None, list[Any]] = field(default_factory=dict)
    _shared: SharedView | None = None
    _shown: dict[int | None, PersonalView] = field(default_factory=dict)  # by person

    @classmethod
    def read(cls, store: TableStore, table: Table) -> "Committed":
        recent = RecentLog.of(store.recent(table.id, table.seq, RECENT, chat=False), table)
        last = _last_finished(table)
        return cls(
            table, recent, store.finished_rounds(table.id, table.game, (last - 1, last)) if last else []
        )

    def after(self, table: Table, step: Step) -> "Committed":
        entry, last = step.entry, _last_finished(table)
        recent = self.recent.after(entry)
        finished = [each for each in self.finished if each["round"] <= last]
        if step.finished:
            return Committed(table, recent, [*finished[-1:], step.finished])
        events = None if entry.kind in ("start", "undo") else self.events
        if events is not None and table.series and entry.kind == "move":
            events = [*events, log.read_move(table.series, entry)]
        legal = self._legal if entry.kind in _LEAVE_THE_CARDS else {}
        return Committed(table, recent, finished, events, legal)

    def legal_moves(self, seat: int | None, simple: bool = False) -> list[Any]:
        if seat not in self._legal:
            self._legal[seat] = self.table.legal_moves(seat, simple)
        return self._legal[seat]

    def read_events(self, store: TableStore) -> list[Event]:
        if self.events is None:
            table, series = self.table, self.table.game_in_play()
            entries = store.entries(table.id, table.game, table.seq, table.round)
            self.events = [log.read_move(series, entry) for entry in log.standing_moves(entries)]
        return self.events

    def view_for(self, seat: int, store: TableStore) -> View:
        """What a bot is given: the seat's view with all of the round's events."""
        return self.table.game_in_play().view(seat, seen_after((), [*self.read_events(store)], seat))

    def shown_to(self, viewer: Person | None) -> PersonalView:
        table, person = self.table, viewer.id if viewer else None
        if self._shared is None:
            last_round = self.finished[-1] if _last_finished(table) else None
            keys = views.show_to_all(table, self.recent.others, last_round, encoded_rules)
            self._shared = SharedView(keys, table.series, self.recent.moves)
        if person not in self._shown:
            legal = self.legal_moves(table.participants.seat_of(viewer))
            self._shown[person] = PersonalView(self._shared, views.show_to_one(table, viewer, (), legal))
        return self._shown[person]


@cached_by_rules
def encoded_rules(rules: Rules) -> object:
    """Their JSON, which every snapshot and every view of their tables includes."""
    return written(write_rules(rules))


def _last_finished(table: Table) -> int:
    """That round's number, or 0."""
    series = table.series
    return table.round - (not series.over) if series and series.scores else 0
