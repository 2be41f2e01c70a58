"""Every route, asked by those who belong and by those who do not. `routes.py` says who may."""

import json
import re
import secrets
import sqlite3
from contextlib import closing
from typing import NamedTuple
from unittest.mock import Mock

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardnight.server.app import make_app
from cardnight.server.guards.headers import POLICY
from cardnight.server.options import Options
from cardnight.server.sharing.reach import Sharing
from tests.server.guards import scenes
from tests.server.guards.routes import USES
from tests.server.helpers import Fields
from tests.server.tables.helpers import refusal

FILE = "/latest/ui/js/api.js"
# Refusals that have another status than 401 or 403.
BY_THE_RULES = ("not-your-turn", "cannot-undo", "not-over", "has-a-link", "no-token", "table-closed")


def test_every_route_says_who_may_use_it(tmp_path):
    options = Options(
        host="localhost", port=0, public=None, data=tmp_path, database=None, bot_pause=0, own_bots={}
    )
    routes = set()
    for route in iter_route_contexts(make_app(Mock(), Mock(), options, Sharing(options, 0)).routes):
        if isinstance(route.original_route, Mount):
            routes.add(f"GET {route.path}{FILE}")
        else:
            routes |= {f"{method} {route.path}" for method in route.methods or ["SOCKET"]}
    assert routes == {use.route.partition("?")[0] for use in USES}


def filled(value, values):
    """A text that is only `{name}` becomes that value, of whatever type."""
    if isinstance(value, dict):
        return {key: filled(each, values) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, values) for each in value]
    if not isinstance(value, str):
        return value
    if value.strip("{}") in values and value.startswith("{"):
        return values[value.strip("{}")]
    return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], "none")), value)


def over_a_socket(server, path, headers, body):
    """Its last message or its refusal, as an answer to a request would be."""
    token = headers.get("Authorization", "").removeprefix("Bearer ") or None
    address, headers = f"ws://{headers.get('Host', 'localhost')}{path}", headers.copy()
    headers.pop("Host", None)
    try:
        line = server.connection()
        with line, connect(address, sock=line, additional_headers=headers) as socket:
            socket.send(json.dumps({"token": token}))
            text = socket.recv(timeout=30)
            if body:
                socket.send(json.dumps(body))
                text = socket.recv(timeout=30)
    except InvalidStatus as refused:
        return httpx.Response(refused.response.status_code, content=bytes(refused.response.body))
    except ConnectionClosed as closed:
        return httpx.Response(
            closed.rcvd.code - 4000, json={"code": closed.rcvd.reason, "message": "Closed."}
        )
    return httpx.Response(200 if "seq" in json.loads(text) else 422, text=text)


class Outcome(NamedTuple):
    answer: httpx.Response
    changed: bool
    leaked: set


class Walk:
    def __init__(self, server, database):
        self.server, self._database, self._scenes = server, database, {}
        self.outsiders = scenes.outsiders(server)
        self.secrets = set(self.outsiders.secrets)
        self._form = Fields(server.http.get("/rules/golf-6/edit").text).found

    def scene(self, use):
        if use.scene not in self._scenes:
            self._scenes[use.scene] = use.scene(self.server)
            self.secrets |= self._scenes[use.scene].secrets
        return self._scenes[use.scene]

    def callers(self, use):
        return self.outsiders.callers | self.scene(use).callers

    def _version(self):
        """It changes whenever another connection commits."""
        return self._database.execute("PRAGMA data_version").fetchone()

    def ask(self, use, caller, **more_headers):
        """A bot elsewhere may move meanwhile. A request that writes does so in a fresh scene too."""
        first = self._ask(use, caller, more_headers)
        is_doubtful = first.changed and first.answer.is_error and not first.leaked
        return self._ask(use, caller, more_headers) if is_doubtful else first

    def _ask(self, use, caller, more_headers):
        headers = self.callers(use)[caller] | more_headers
        own_token = headers.get("Authorization", "none").removeprefix("Bearer ")
        unique = secrets.token_hex(4)
        values = {"own_token": own_token, "unique": unique, "form": self._form | {"name": unique}}
        values |= self.scene(use).values
        (method, path), headers, body = (
            filled(use.route, values).split(),
            *filled([headers, use.body], values),
        )
        before = self._version()
        if method == "SOCKET":
            answer = over_a_socket(self.server, path, headers, body)
        else:
            sent = {"content" if isinstance(body, str) else "json": body}
            answer = self.server.ask(method, path, headers, **sent)
            assert answer.headers.get_list("Content-Security-Policy") == [POLICY]
        if changed := self._version() != before:
            del self._scenes[use.scene]
        told, brought = (
            set(re.findall(r"[\w-]{22,}", text.replace("cardnight-group-", " ")))
            for text in (f"{answer.text} {answer.headers.raw}", f"{path} {headers} {body}")
        )
        return Outcome(answer, changed, (told - brought) & self.secrets)


@pytest.fixture(scope="module")
def walk(guarded):
    logged = guarded.log.read_text()
    with closing(sqlite3.connect(guarded.data / "cardnight.db")) as database:
        yield Walk(guarded, database)
    assert guarded.log.read_text() == logged


def check_refused(outcome):
    assert (outcome.changed, outcome.leaked, outcome.answer.headers.get("Set-Cookie")) == (False, set(), None)
    assert set(outcome.answer.json()) == {"code", "message"}


@pytest.mark.parametrize("use", USES, ids=[use.route for use in USES])
def test_each_caller_gets_only_what_is_theirs(walk, use):
    callers = [] if use.allowed is None else list(walk.callers(use))
    allowed = [caller for caller in callers if caller in use.allowed]
    best, method = [*reversed(allowed), "nobody"][0], use.route.split()[0]

    foreign = [({"Origin": "http://example.org"}, (403, "foreign-origin"))] * (method not in ("GET", "HEAD"))
    foreign += [({"Host": "example.org"}, (421, "wrong-host"))] * (method != "HEAD" and FILE not in use.route)
    for headers, expected in foreign:
        outcome = walk.ask(use, best, **headers)
        assert refusal(outcome.answer) == expected
        check_refused(outcome)

    for caller in (each for each in callers if each not in allowed):
        outcome = walk.ask(use, caller)
        if not use.route.split()[1].startswith("/api/"):  # a page is refused with a page
            assert (outcome.answer.status_code, outcome.changed, outcome.leaked) == (403, False, set())
            continue
        status, code = refusal(outcome.answer)
        assert status in (401, 403) or code in BY_THE_RULES, (caller, outcome.answer.text)
        check_refused(outcome)

    for caller in allowed:
        answer, changed, leaked = walk.ask(use, caller)
        if use.refusal:
            assert answer.json()["code"] == use.refusal
        else:
            assert answer.status_code < 400, (caller, answer.text)
        assert (leaked, changed and method == "GET") == (set(), False), caller
        if use.scene is scenes.card_drawn and (held := re.search(r'"holding": ?"(..)"', answer.text)):
            assert (held[1] == "??") == (caller != "player")
