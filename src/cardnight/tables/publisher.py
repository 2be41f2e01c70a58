"""The one way that a change reaches sockets and bots."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock
from typing import Protocol

Listener = Callable[[str], None]


class Publisher(Protocol):
    """Carries only a table's id. Listeners read the rest from the database, so it can span processes."""

    def publish(self, table_id: str) -> None:
        """Say that a change to this table has been committed. Any thread may call it."""

    def listening(self, table_id: str | None, listener: Listener) -> AbstractContextManager[None]:
        """Call `listener`, on any thread, after each change to one table or, with `None`, to any."""


class LocalPublisher:
    """For a single server process."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str | None, list[Listener]] = defaultdict(list)
        self._lock = Lock()

    def publish(self, table_id: str) -> None:
        with self._lock:
            listeners = [*self._listeners.get(table_id, ()), *self._listeners.get(None, ())]
        for listener in listeners:
            listener(table_id)

    @contextmanager
    def listening(self, table_id: str | None, listener: Listener) -> Iterator[None]:
        with self._lock:
            self._listeners[table_id].append(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners[table_id].remove(listener)
                if not self._listeners[table_id]:
                    del self._listeners[table_id]
