"""Grouped commits: what arrives while one commit is on its way to the disk shares the next."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Generic, TypeVar

from cardnight.store.transactions import Unavailable

T = TypeVar("T")
Done = Callable[[Exception | None], None]


class Committer(Generic[T]):
    def __init__(self, write: Callable[[Sequence[T]], None]) -> None:
        """`write` stores all that it is given, or raises and stores nothing."""
        self._write = write
        self._waiting: list[tuple[T, Done]] = []
        self._lock = Lock()
        self._thread = ThreadPoolExecutor(1, "commits")

    def submit(self, item: T, done: Done) -> None:
        """`done` is called on another thread, with the failure if there was one."""
        with self._lock:
            self._waiting.append((item, done))
            if len(self._waiting) == 1:
                self._thread.submit(self._commit)

    def _commit(self) -> None:
        with self._lock:
            group, self._waiting = self._waiting, []
        failure = self._attempt([item for item, _ in group])
        if failure is None or len(group) == 1:
            for _, done in group:
                done(failure)
            return
        # One at a time, so that one table's fault is not the others'.
        outages = 0
        for item, done in group:
            # Each try at a database that is down may take its whole timeout.
            if outages < 2:
                failure = self._attempt([item])
                outages = outages + 1 if isinstance(failure, Unavailable) else 0
            done(failure)

    def _attempt(self, items: Sequence[T]) -> Exception | None:
        try:
            self._write(items)
        except Exception as error:
            return error
        return None
