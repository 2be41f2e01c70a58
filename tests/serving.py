"""Servers for tests, in this process or in their own, and tables stored in their databases."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple
from unittest.mock import patch

import httpx
from websockets.sync.client import connect

from cardnight.engine.catalogue import preset
from cardnight.server.options import Options
from cardnight.server.server import open_server
from cardnight.server.tables.service import TableService
from cardnight.store.database import open_database
from cardnight.store.tables import TableStore
from cardnight.tables.commands import BY_A_PERSON, WITHOUT_A_TOKEN, Command

CARDNIGHT = (sys.executable, "-m", "cardnight")
SEEDED = (sys.executable, "-P", str(Path(__file__).with_name("seeded.py")))
# Run it in `ROOT`.
WITH_TINY = (sys.executable, "-m", "tests.games.with_tiny")
ROOT = Path(__file__).parents[1]
NAMES = ("North", "East", "South", "West", "Fifth", "Sixth", "Seventh", "Eighth")


class Running:
    """A server on loopback, with a client for it."""

    def connect(self, url):
        self.url, self.port = url, int(url.rpartition(":")[2])
        # It speaks plain HTTP, and loading the certificates takes longer than many a test.
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=30, verify=False)

    def table(self, rules, players, people=1, house=None, start=True):
        """A table made over HTTP: people in the first seats, bots in the rest."""
        made = self.http.post("/api/tables", json={"rules": rules, "players": players, "house": house or {}})
        table = ServedTable(self, made.raise_for_status().json()["id"], {})
        for seat in range(people):
            table.tokens[seat] = table.post("seats", name=NAMES[seat]).json()["token"]
        if start:
            for _ in range(people, players):
                table.post("seats", 0, bot="steady").raise_for_status()
            table.post("start", 0).raise_for_status()
        return table

    def stored_bytes(self):
        """Read by another process: closing one of SQLite's files in this one would drop its locks."""
        return subprocess.check_output(["cat", *self.data.glob("cardnight.db*")])

    def stored_table(self, rules, players, position, people=(0,), house=None, names=NAMES):
        """A game put straight into the database, at a position. A person must be first to act."""
        with tables_at(self.data, self.database) as service:
            table_id = service.create(preset(rules).with_house(house or {}), players)
            tokens = {seat: service.seat_person(table_id, names[seat], seat)[1] for seat in people}
            for seat in set(range(players)) - set(people):
                service.seat_bot(table_id, tokens[people[0]], "steady", seat)
            service.run(table_id, Command("deal", {"position": position}))
        return ServedTable(self, table_id, tokens)


class InProcessServer(Running):
    """The application on a thread of the test's own process, which starts far sooner than a `Server`."""

    def __init__(self, data, bot_pause=0, database=None):
        self.data, self.database = data, database
        place = {"host": "127.0.0.1", "port": 0, "public": None, "data": data, "database": database}
        self._options = Options(**place, bot_pause=bot_pause, own_bots={})

    def __enter__(self):
        with ExitStack() as stack:
            server, addresses, _ = stack.enter_context(open_server(self._options))
            thread = Thread(target=server.serve_forever, args=[lambda: None], daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            eventually(lambda: server.started or not thread.is_alive())
            assert server.started, "the server did not start"
            self.connect(addresses.own)
            stack.callback(self.http.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()


class Server(Running):
    """`cardnight serve` in a process of its own, for tests that kill it, read its output or pass it flags."""

    def __init__(self, data, command=CARDNIGHT, bot_pause=0, port=0, more=(), database=None, **options):
        self.data, self.database = data, database
        more = [*more, *(["--database", database] if database else [])]
        flags = ["--no-browser", "--port", str(port), "--data", str(data), "--bot-pause", str(bot_pause)]
        # A killed server cannot free its semaphores, and Python would warn of that.
        options["env"] = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"} | options.get("env", {})
        self.process = subprocess.Popen(
            [*command, "serve", *flags, *more], stdout=subprocess.PIPE, text=True, **options
        )
        lines = iter(self.process.stdout.readline, "")
        found = next(filter(None, (re.search(r"ready at (http://\S+:\d+)", line) for line in lines)), None)
        assert found, "the server did not start"
        self.connect(found[1])

    def start_again(self, **options):
        """After `kill`, on the same port and data."""
        self.__init__(self.data, port=self.port, database=self.database, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        """As a power cut would: no chance to tidy up."""
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def tables_at(data, database=None):
    engine = open_database(data, database)
    try:
        yield TableService(TableStore(engine))
    finally:
        engine.dispose()


def change(service, table_id, step):
    """Commit a command that the test has made up: `step(table)`."""
    with patch.dict(WITHOUT_A_TOKEN, made_up=step):
        return service.run(table_id, Command("made_up"))


def act(service, table_id, token, step):
    """The same for `step(table, person)`."""
    with patch.dict(BY_A_PERSON, made_up=step):
        return service.run(table_id, Command("made_up", token=token))


class ServedTable(NamedTuple):
    server: Running
    id: str
    tokens: dict

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def link(self, seat=None):
        return f"{self.server.url}/t/{self.id}" + ("" if seat is None else f"#seat={self.tokens[seat]}")

    def delete(self, route, by=None):
        return self.server.http.delete(f"/api/tables/{self.id}/{route}".rstrip("/"), headers=self.headers(by))

    def get(self, seat=None):
        return (
            self.server.http.get(f"/api/tables/{self.id}", headers=self.headers(seat))
            .raise_for_status()
            .json()
        )

    def post(self, route, by=None, /, **body):
        return self.server.http.post(f"/api/tables/{self.id}/{route}", json=body, headers=self.headers(by))

    def command(self, name, by=None, /, **arguments):
        """As the page sends it."""
        return self.post(f"commands/{name}", by, **arguments)

    def query(self, name, by=None, /, **arguments):
        return self.post(f"queries/{name}", by, **arguments)

    def play(self, seat, *moves):
        for move in moves:
            answer = self.post("moves", seat, seq=self.get()["seq"], move=move)
            assert answer.status_code == 200, answer.text
        return answer.json()

    def moves(self):
        """The recent ones that stand."""
        return [event["move"] for event in self.get()["events"]]

    def wait_for_moves(self, moves):
        eventually(lambda: len(self.moves()) >= len(moves))
        assert self.moves() == moves, self.moves()

    def wait_for(self, seat):
        """The table, once it is this seat's move or the game is over."""
        return eventually(lambda: (table := self.get(seat)) and (table["legal"] or table["over"]) and table)


def run_async(coroutine):
    """On a thread of its own: once a test has used Playwright, this one has an event loop already."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def eventually(look, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


@contextmanager
def socket_to(table, greeting, **options):
    address = f"ws://127.0.0.1:{table.server.port}/api/tables/{table.id}/socket"
    with connect(address, proxy=None, **options) as socket:
        socket.send(greeting if isinstance(greeting, str) else json.dumps(greeting))

        def pushed(**message):
            """The next message, after sending this one if there is one."""
            if message:
                socket.send(json.dumps(message))
            return json.loads(socket.recv(timeout=30))

        yield pushed


def patched(old, patch):
    """As the page's `applyPatch`. `old` is not changed."""
    if isinstance(patch, list):
        return patch[0] if len(patch) == 1 else old[patch[0] : patch[1]] + patch[2]
    new = old.copy()
    for key, part in patch.items():
        if isinstance(old, list):
            new[int(key)] = patched(old[int(key)], part)
        elif part == []:
            del new[key]
        else:
            new[key] = patched(old.get(key), part)
    return new
