"""The one path of a change: read the table, apply, commit, and only then publish."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from cardnight.core.errors import IllegalMove
from cardnight.store.tables import Entry, Step, TableStore
from cardnight.store.transactions import Conflict, Unavailable
from cardnight.tables import showing, snapshots
from cardnight.tables.committed import Committed
from cardnight.tables.errors import Damaged, NotFound, NotNow, Refused
from cardnight.tables.memory import Memory
from cardnight.tables.publisher import Publisher
from cardnight.tables.table import Change, Table

logger = logging.getLogger(__name__)

T = TypeVar("T")
Make = Callable[[Table], Change]

# Each conflict means that another change went through, so this many in a row is a fault, not bad luck.
_ATTEMPTS = 50
# A search of this many cards is nearly always quicker than handing it to a thread would be.
_SMALL_HAND = 24


class Draft(NamedTuple):
    step: Step
    change: Change
    outcome: Committed


class Ledger:
    """The log's key stops two writers, so a change that was made from an old table is never stored."""

    def __init__(self, store: TableStore, publisher: Publisher) -> None:
        self._store = store
        self._publisher = publisher
        self.memory = Memory()

    def latest(self, table_id: str) -> Committed:
        """As the database has it now."""
        known = self.memory.get(table_id)
        if known and self._store.seq(table_id) == known.table.seq:
            return known
        try:
            committed = self.memory.put(self._read(table_id))
        except Refused:
            self.memory.forget(table_id)
            raise
        self._publisher.publish(table_id)  # another process may have changed it
        return committed

    async def at_hand(self, table_id: str) -> Committed:
        """As it was when it was last published."""
        return self.memory.get(table_id) or await asyncio.to_thread(self.latest, table_id)

    def _read(self, table_id: str) -> Committed:
        seq = None
        try:
            if latest := self._store.latest(table_id):
                seq = latest[0]
                committed = Committed.read(self._store, snapshots.restore(table_id, *latest))
                committed.shown_to(None)
                return committed
        except Unavailable:
            raise
        except Exception as error:
            if seq is not None and self._store.seq(table_id) != seq:  # it changed while it was read
                return self._read(table_id)
            logger.error("A stored table is damaged, and cannot be opened: %r", error)
            raise Damaged(
                "damaged",
                "This table's saved game is damaged. Other tables are not affected, "
                "and whoever runs the server can bring it back from a backup.",
            ) from None
        raise NotFound(
            "no-such-table", "There is no such table. Check that the link is whole, or ask the host."
        )

    def change(self, table_id: str, make: Make) -> tuple[Committed, Change]:
        """Apply `make` to the table as it stands, again if another writer gets in first."""
        for _ in range(_ATTEMPTS):
            draft, failures = _draft(self.latest(table_id), make), SimpleQueue[Exception | None]()
            self._commit(draft, failures.put)
            if _went_through(failures.get()):
                return draft.outcome, draft.change
        raise NotNow("busy", "The table is changing too fast to take this. Try again.")

    async def change_quickly(self, table_id: str, make: Make) -> Committed:
        """The same from the event loop, which goes on while the commit waits for the disk."""
        known = await self.at_hand(table_id)
        # A refusal may come of an old table, so the slow way has the last word.
        with suppress(Refused, IllegalMove):
            draft = await work_on(known, _draft, make)
            loop = asyncio.get_running_loop()
            failure: asyncio.Future[Exception | None] = loop.create_future()
            self._commit(draft, lambda error: loop.call_soon_threadsafe(_settle, failure, error))
            if _went_through(await failure):
                return draft.outcome
        return (await asyncio.to_thread(self.change, table_id, make))[0]

    def _commit(self, draft: Draft, then: Callable[[Exception | None], object]) -> None:
        def done(failure: Exception | None) -> None:
            with suppress(RuntimeError):  # the event loop has closed
                try:
                    # Only now: a card shown and then lost in a crash would be a free look.
                    if failure is None:
                        self.memory.put(draft.outcome)
                        self._publisher.publish(draft.step.table_id)
                finally:
                    then(failure)

        self._store.append(draft.step, done)

    def catch_up(self, table_id: str) -> None:
        """Publish what another process has done to a table."""
        try:
            self.latest(table_id)
        except Refused:
            self._publisher.publish(table_id)

    def delete(self, table_id: str, seq: int | None = None) -> None:
        self._store.delete(table_id, seq)
        self.memory.forget(table_id)
        self._publisher.publish(table_id)


async def work_on(committed: Committed, work: Callable[..., T], *arguments: object) -> T:
    """`work(committed, *arguments)`, without holding up the event loop."""
    series, course = committed.table.series, committed.table.course
    looks_for_deals = course is not None and course.winnable
    if series and series.game.largest_hand(series.state) <= _SMALL_HAND and not looks_for_deals:
        return work(committed, *arguments)
    return await asyncio.to_thread(work, committed, *arguments)


def _draft(known: Committed, make: Make) -> Draft:
    before, table = known.table, known.table.copy()
    change = make(table)
    table.seq += 1
    finished = None
    if table.series and change.finished:
        finished = showing.show_finished(table.series, change.finished)
    entry = Entry(table.seq, table.game, (before if finished else table).round, change.kind, change.body)
    news = None
    # Only when it changes, so that chat does not bring back a game that the group has deleted.
    if table.fixture and (result := table.result()) and result != before.result():
        news = table.fixture.group, result
    step = Step(table.id, entry, snapshots.snapshot(table), table.has_timer, finished, news)
    return Draft(step, change, known.after(table, step))


def _went_through(failure: Exception | None) -> bool:
    if failure is None or isinstance(failure, Conflict):
        return failure is None
    raise failure


def _settle(future: asyncio.Future[T], result: T) -> None:
    if not future.cancelled():
        future.set_result(result)
