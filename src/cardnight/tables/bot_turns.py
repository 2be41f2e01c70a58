"""Plays the bots' turns. Each is rebuilt from the database, so a restart loses none."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cardnight.tables.errors import NotNow
from cardnight.tables.room import Room
from cardnight.tables.table import Table
from cardnight.tables.thinking import Thinkers

logger = logging.getLogger(__name__)

RETRY_AFTER = 5  # seconds


class BotTurns:
    def __init__(self, room: Room, pause: float) -> None:
        self._room = room
        self._pause = pause
        self._thinkers = Thinkers()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._changed: set[str] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def on_change(table_id: str) -> None:
            loop.call_soon_threadsafe(self._wake, table_id)

        try:
            with self._room.publisher.listening(None, on_change):
                for table_id in await asyncio.to_thread(self._room.store.waiting_for_bots):
                    self._wake(table_id)
                yield
        finally:
            await asyncio.sleep(0)  # let the wake-ups that are on their way arrive, to be cancelled too
            tasks = list(self._tasks.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._thinkers.close()

    def _wake(self, table_id: str) -> None:
        self._changed.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._attend(table_id))

    async def _attend(self, table_id: str) -> None:
        """Every change, a bot's own included, brings one more look at the table."""
        try:
            while table_id in self._changed:
                self._changed.remove(table_id)
                try:
                    await self._play_if_due(table_id)
                except Exception:
                    logger.exception("A bot's turn failed, and is tried again in %d seconds.", RETRY_AFTER)
                    await asyncio.sleep(RETRY_AFTER)
                    self._changed.add(table_id)
        finally:
            del self._tasks[table_id]

    async def _play_if_due(self, table_id: str) -> None:
        table = await asyncio.to_thread(self._room.table, table_id)
        if not table.bots_to_act:
            return
        seat, name = next(iter(table.bots_to_act.items()))
        # People follow one move at a time, but need not watch each of several opening flips.
        pause = self._pause / 3 if len(table.to_act) > 1 else self._pause
        move, _ = await asyncio.gather(self._choose(table, seat, name), asyncio.sleep(pause))
        # Stale means that an undo or another server got in first, and that brings its own look.
        with suppress(NotNow):
            await asyncio.to_thread(self._room.change, table_id, lambda now: now.move(seat, table.seq, move))

    async def _choose(self, table: Table, seat: int, name: str) -> str:
        assert table.series is not None
        view = await asyncio.to_thread(self._room.whole_view, table, seat)
        legal = await asyncio.to_thread(table.series.legal_moves, seat)
        try:
            move = await self._thinkers.choose(name, view, legal)
            table.check(seat, move)
        except Exception:
            logger.exception("The bot %s failed, so a legal move is played for it.", name)
            return str(legal[0])
        return move
