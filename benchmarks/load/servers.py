"""Starting a server, and reading what it has used."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).resolve().parent


class Running(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self, with_children: bool = False) -> float:
        children = self.process.children(recursive=True) if with_children else []
        return sum(each.memory_info().rss for each in (self.process, *children)) / 1e6


@contextmanager
def _running(command: Sequence[str], **environment: str) -> Iterator[Running]:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        assert process.stdout
        try:
            found = (re.search(r"ready at http://127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            ready = next(filter(None, found), None) or sys.exit(f"{command[0]} did not start.")
            yield Running(int(ready[1]), psutil.Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def cardnight(*flags: str) -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as data:
        serve = [sys.executable, "-m", "cardnight", "serve", "--no-browser", "--port", "0", "--data", data]
        path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
        with _running([*serve, *flags], PYTHONPATH=path) as server:
            yield server


@contextmanager
def boardgame_io(prefix: Path) -> Iterator[Running]:
    modules = str(prefix.resolve() / "node_modules")
    with _running(
        ["node", str(HERE / "trivial_game.cjs")], NODE_PATH=modules, NODE_ENV="production"
    ) as server:
        yield server
