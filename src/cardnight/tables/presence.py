"""Who has a table open right now. It is never stored: after a restart, each page says so again."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from cardnight.tables.publisher import LocalPublisher


class Presence:
    def __init__(self) -> None:
        self.changes = LocalPublisher()
        self._open: dict[str, list[int | None]] = {}
        self._lock = Lock()

    @contextmanager
    def attending(self, table_id: str, person_id: int | None) -> Iterator[None]:
        """`None` is someone who has given no name."""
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

    def connected(self, table_id: str) -> set[int]:
        with self._lock:
            return {each for each in self._open.get(table_id, ()) if each is not None}

    def nameless(self, table_id: str) -> int:
        with self._lock:
            return self._open.get(table_id, []).count(None)
