"""Rates and caps, and whose they are."""

import json
import tracemalloc
from contextlib import ExitStack, suppress
from ipaddress import ip_network
from pathlib import Path

import httpx
import pytest
from fastapi import Response
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardnight.server.errors import Blocked
from cardnight.server.guards import limits
from cardnight.server.guards.connections import trusted
from cardnight.server.guards.gate import Gate
from cardnight.server.guards.limits import Allowance, AtOnce, Rate
from cardnight.server.guards.rate_limits import limit_for
from cardnight.server.guards.rates import Caller, RateLimiter
from cardnight.server.guards.sites import Site
from cardnight.ui import static_files
from tests.server.clubs.clubs import Club
from tests.server.guards.routes import USES
from tests.server.guards.servers import KNOWN, PUBLIC, elsewhere
from tests.server.tables.helpers import refusal
from tests.serving import eventually, run_async

CLUB = 40


def retry_after(rate_limiter, allowance, address, count=1):
    try:
        rate_limiter.spend(allowance, Caller(address), count)
    except Blocked as refused:
        return int(refused.headers["Retry-After"])
    return 0


def test_a_burst_passes_and_then_the_rate():
    now, allowance = [0], Allowance("things", Rate(3, 6, 60), Rate(5, 1, 60))
    rate_limiter = RateLimiter(lambda: now[0])
    assert [retry_after(rate_limiter, allowance, "a") for _ in range(5)] == [0, 0, 0, 10, 10]
    now[0] = 10
    assert [retry_after(rate_limiter, allowance, address) for address in "aabc"] == [0, 10, 0, 50]
    now[0] = 10_000
    assert [retry_after(rate_limiter, allowance, "a", 2) for _ in range(2)] == [0, 10]


def test_what_is_held_is_given_back_and_the_cap_binds_this_computer_too():
    rate_limiter, limit = RateLimiter(), AtOnce("things", 1, 3)
    for _ in range(2):
        with ExitStack() as held:
            held.enter_context(rate_limiter.holding(limit, Caller("a")))
            with pytest.raises(Blocked, match="from your network"):
                held.enter_context(rate_limiter.holding(limit, Caller("a")))
            for _ in range(2):
                held.enter_context(rate_limiter.holding(limit, Caller("b", is_own=True)))
            with pytest.raises(Blocked, match="The server has too many"):
                held.enter_context(rate_limiter.holding(limit, Caller("b", is_own=True)))


def test_memory_stays_level_however_many_addresses_come(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ADDRESSES", 100)
    rate_limiter = RateLimiter()
    tracemalloc.start()
    for address in map(str, range(5000)):
        rate_limiter.spend(limits.UPLOADS, Caller(address))
        with rate_limiter.holding(limits.SOCKETS, Caller(address)):
            pass
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 100_000


def statuses(*requests, public=None):
    """Of requests to a gate whose clock stands still. Each is its peer, forwarded address and path."""
    gate = Gate(Response(), Site("localhost", public), RateLimiter(lambda: 0))
    app = ProxyHeadersMiddleware(gate, [str(each) for each in trusted([ip_network("172.16.0.0/12")])])

    async def status(peer, forwarded=None, path="/api/x"):
        sent, headers = [], [(b"x-forwarded-for", forwarded.encode())] if forwarded else []

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "GET", "path": path, "client": (peer, 1), "headers": headers}
        await app(scope, receive, send)
        return sent[0]["status"]

    async def in_turn():
        return [await status(*each) for each in requests]

    return run_async(in_turn())


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (["192.0.2.1"], ["192.0.2.2"], False),
        (["192.0.2.1"], ["::ffff:192.0.2.1"], True),
        (["::ffff:192.0.2.1"], ["::ffff:192.0.2.2"], False),
        (["2001:db8::1"], ["2001:db8::ffff:1:2:3"], True),
        (["2001:db8::1"], ["2001:db8:0:1::1"], False),
        (["192.0.2.1", "198.51.100.1"], ["192.0.2.1", "198.51.100.2"], True),
        (["192.0.2.1"], ["192.0.2.1", "127.0.0.1"], True),
        (["127.0.0.1", "192.0.2.1"], ["127.0.0.1", "192.0.2.2"], False),
        (["172.18.0.2", "192.0.2.1"], ["172.18.0.2", "192.0.2.2"], False),
        (["::ffff:172.18.0.2", "192.0.2.1"], ["::ffff:172.18.0.2", "192.0.2.2"], False),
        (["172.18.0.2", "192.0.2.1"], ["::1", "198.51.100.1, 192.0.2.1"], True),
        (["127.0.0.1", "nonsense"], ["127.0.0.1", "other nonsense"], True),
        (["127.0.0.1", "127.0.0.1"], ["127.0.0.1", "::1"], True),
        (["127.0.0.1"], ["127.0.0.1"], False),
    ],
)
def test_who_shares_an_allowance(monkeypatch, first, second, shared):
    monkeypatch.setattr(limits, "REQUESTS", Allowance("requests", Rate(1, 1, 1)))
    assert statuses(first, second) == [200, 429 if shared else 200]


def test_this_computer_is_limited_once_it_is_public(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", Allowance("requests", Rate(1, 1, 1)))
    assert statuses(["127.0.0.1"], ["127.0.0.1"], public=PUBLIC) == [200, 429]


def test_a_club_can_load_every_file_at_once_and_a_page_is_refused_before_its_files_are():
    files = len(static_files.files())
    page, file, ask = (("192.0.2.1", None, path) for path in ("/", "/static/x.js", "/api/x"))
    # The home page looks up as many as 40 tables.
    assert set(statuses(*([page] + [file] * files + [ask] * 50) * CLUB * 2)) == {200}
    assert files <= limits.FILES_OF_A_PAGE
    assert statuses(*[file] * (limits.PAGE_FILES.each.burst - 1), page, file, file)[-3:] == [429, 200, 429]


def test_past_the_rate_a_page_comes_back_and_others_are_served(hasty):
    one = elsewhere()
    answer = eventually(lambda: (got := hasty.ask("GET", "/healthz", one)).is_error and got)
    assert (refusal(answer), answer.headers["Retry-After"]) == ((429, "too-many"), "1")
    assert hasty.ask("GET", "/healthz", elsewhere()).status_code == 200
    page = eventually(lambda: (got := hasty.ask("GET", "/", {"Accept": "text/html", **one})).is_error and got)
    assert (page.headers["Refresh"], "tries again by itself" in page.text) == ("1", True)
    eventually(lambda: hasty.ask("GET", "/healthz", one).is_success, seconds=5)


@pytest.mark.parametrize(
    ("path", "allowance"),
    [("/api/groups", limits.NEW_GROUPS), ("/api/reviews", limits.UPLOADS)],
)
def test_making_things_has_its_own_allowance(guarded, path, allowance):
    one, body = elsewhere(), {}
    # A stranger without the passphrase spends none of it.
    assert refusal(guarded.ask("POST", path, one, json=body)) == (403, "passphrase-needed")
    answers = [guarded.ask("POST", path, KNOWN | one, json=body) for _ in range(allowance.each.burst + 1)]
    assert [each.status_code for each in answers] == [422] * allowance.each.burst + [429]
    assert f"Too many {allowance.what} from your network. Try again in " in answers[-1].json()["message"]


def test_each_costly_route_has_a_toll_and_a_move_has_none():
    costly = "hint best-line record open-review reviews marks {number} qr rules/check {ending}"
    costly += " ways-to-play preview-change propose-rules }/preview upload uploads"
    for use in USES:
        method, path = use.route.partition("?")[0].split()
        route_limit = limit_for(method, path)
        is_costly = path.endswith(tuple(costly.split())) and path not in (
            "/g/{group_id}/upload",
            "/api/rules/upload",
        )
        is_costly |= path.startswith("/api/device/") or "/alerts/" in path
        assert bool(route_limit and route_limit.at_once) == is_costly, use.route
    assert limit_for("POST", "/api/tables/x/moves") is None


def test_a_line_break_after_a_path_dodges_no_toll(guarded):
    answer = guarded.ask("POST", "/api/tables%0A", json={"rules": "golf-6"})
    assert answer.status_code in (403, 404)


def test_tables_that_have_not_started_are_capped_for_a_group_too(hasty):
    club, made = Club(hasty, "Ada", "Bea", headers=KNOWN), []
    with ExitStack() as tidy:
        with pytest.raises(httpx.HTTPStatusError) as full:
            made.extend(hasty.table("golf-6", 2, start=False) for _ in range(11))
        for table in made:
            tidy.callback(table.delete, "", 0)
        assert "too many tables that have not started" in full.value.response.json()["message"]
        plan = {"rules": "golf-6", "size": 2, "online": True, "same_cards": False, "playing": [0, 1]}
        assert refusal(club.post("tonight", **plan)) == (429, "too-many")
        made[0].post("seats", 0, bot="random")
        made[0].post("start", 0).raise_for_status()
        club.do("tonight", **plan)


def test_sockets_are_counted_by_address_and_in_all(hasty):
    address, one = hasty.socket(hasty.table("golf-6", 2, start=False).id), elsewhere()

    def refused(headers):
        try:
            held.enter_context(connect(address, proxy=None, additional_headers=headers)).send(
                '{"token": null}'
            )
        except InvalidStatus as error:
            answer = error.response
            cause = json.loads(answer.body)["message"].partition(" open tables")[0]
            return answer.status_code, answer.headers["Retry-After"], cause

    with ExitStack() as held:
        answers = [refused(headers) for headers in (one, one, one, elsewhere(), elsewhere())]
        assert answers == [None, None, (429, "2", "Too many"), None, (429, "2", "The server has too many")]
        held.close()
        eventually(lambda: refused(one) is None, seconds=5)


def test_a_socket_that_says_too_much_is_closed(hasty):
    table = hasty.table("golf-6", 2, start=False)
    with connect(
        hasty.socket(table.id), proxy=None, additional_headers=elsewhere(), max_queue=None
    ) as socket:
        socket.send('{"token": null}')
        with suppress(ConnectionClosed):
            for _ in range(150):
                socket.send("{}")
        with suppress(ConnectionClosed):
            while socket.recv(timeout=10):
                pass
        assert (socket.close_code, socket.close_reason) == (4429, "too-many")


def test_the_manual_states_each_rate_and_cap():
    def in_words(rate):
        period = {limits.SECOND: "a second", limits.MINUTE: "a minute", limits.HOUR: "an hour"}
        return f" {rate.burst:,}, then {rate.more} {period[rate.period]} " if rate else " "

    manual = (Path(__file__).parents[3] / "docs/hosts/safety.md").read_text(encoding="utf-8")
    rates = [each for each in vars(limits).values() if isinstance(each, Allowance)]
    caps = [each for each in vars(limits).values() if isinstance(each, AtOnce)]
    rows = [f"|{in_words(each.each)}|{in_words(each.in_all)}|" for each in rates]
    rows += [f"| {each.each:,} | {each.in_all:,} |" for each in caps]
    assert [row for row in rows if row not in manual] == []
