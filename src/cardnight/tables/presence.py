"""Who has a table open right now. It is never stored: after a restart, each page says so again."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from cardnight.tables.publisher import Publisher

People = list[int | None]  # their ids. `None` is someone who has given no name.

HEARSAY = 12  # seconds for which another server's word holds


class Presence:
    def __init__(self) -> None:
        self.changes = Publisher()
        self._open: dict[str, People] = {}
        self._elsewhere: dict[str, dict[str, tuple[People, float]]] = {}  # by table, then by server
        self._lock = Lock()
        self.stalled: set[str] = set()  # tables whose bot's move cannot be stored

    @contextmanager
    def attending(self, table_id: str, person_id: int | None) -> Iterator[None]:
        with self._lock:
            self._open.setdefault(table_id, []).append(person_id)
        self.changes.publish(table_id)
        try:
            yield
        finally:
            with self._lock:
                self._open[table_id].remove(person_id)
                if not self._open[table_id]:
                    del self._open[table_id]
            self.changes.publish(table_id)

    def set_stalled(self, table_id: str, stalled: bool) -> None:
        if stalled != (table_id in self.stalled):
            self.stalled ^= {table_id}
            self.changes.publish(table_id)

    def here(self) -> dict[str, People]:
        """At this server."""
        with self._lock:
            return {table_id: people[:] for table_id, people in self._open.items()}

    def hear(self, server: str, table_id: str, people: People) -> None:
        before = self._everyone(table_id)
        with self._lock:
            self._elsewhere.setdefault(table_id, {})[server] = people, time.monotonic()
        if self._everyone(table_id) != before:
            self.changes.publish(table_id)

    def forget_silent_servers(self) -> None:
        long_ago = time.monotonic() - HEARSAY
        with self._lock:
            lately = (
                (table_id, {server: word for server, word in heard.items() if word[1] > long_ago})
                for table_id, heard in self._elsewhere.items()
            )
            before, self._elsewhere = (
                self._elsewhere,
                {table_id: heard for table_id, heard in lately if heard},
            )
            changed = [table_id for table_id in before if before[table_id] != self._elsewhere.get(table_id)]
        for table_id in changed:
            self.changes.publish(table_id)

    def connected(self, table_id: str) -> set[int]:
        return {each for each in self._everyone(table_id) if each is not None}

    def nameless(self, table_id: str) -> int:
        return self._everyone(table_id).count(None)

    def _everyone(self, table_id: str) -> People:
        with self._lock:
            heard = self._elsewhere.get(table_id, {}).values()
            return [*self._open.get(table_id, ()), *(each for people, _ in heard for each in people)]
