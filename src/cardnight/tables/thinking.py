"""The processes in which bots think, away from the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from cardnight.bots import bot
from cardnight.core.events import Move
from cardnight.match.view import View

LONGEST_THOUGHT = 20  # seconds, with room for a process to start on a slow machine


def _choose(name: str, view: View, legal: Sequence[Move]) -> str:
    return str(bot(name).choose(view, legal))


def _follow_the_server() -> None:
    """Ctrl+C is the server's to handle, and a server that is killed must leave no process behind."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = multiprocessing.parent_process()
    assert server is not None

    def exit_after_it() -> None:
        server.join()
        os._exit(0)

    threading.Thread(target=exit_after_it, daemon=True).start()


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, name: str, view: View, legal: Sequence[Move]) -> str:
        if self._pool is None:
            # Spawned, not forked: a fork would copy the server's threads, and everyone's cards.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(min(4, os.cpu_count() or 1), context, _follow_the_server)
        try:
            thought = asyncio.wrap_future(self._pool.submit(_choose, name, view, legal))
            return await asyncio.wait_for(thought, LONGEST_THOUGHT)
        except BrokenProcessPool:
            self.close()
            raise

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
