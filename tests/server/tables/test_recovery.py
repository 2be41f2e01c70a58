"""The ways back to a seat: the cookie, and the command on the server."""

import re

import httpx
import pytest

from cardnight.server.routes.recovery import COOKIE
from cardnight.server.token_cookie import MOST_TOKENS
from cardnight.tables.participants import MOST_WATCHERS
from tests.cli.helpers import cardnight
from tests.server.tables.helpers import golf, refusal
from tests.serving import Server, socket_to


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def keep(browser, table, *seats, **options):
    tokens = [table.tokens[seat] for seat in seats]
    return browser.post(f"/api/recovery/{table.id}", json={"tokens": tokens}, **options)


def recovered(browser):
    return browser.post("/api/recovery", json={}).json()["seats"]


def test_the_cookie_recovers_the_seats_that_still_hold(server, browser):
    first, second = golf(server), golf(server)
    cookie = keep(browser, first, 0, 1).headers["Set-Cookie"].lower()
    assert {"httponly", "samesite=strict", "path=/api/recovery"} <= set(cookie.split("; "))
    assert int(re.search(r"max-age=(\d+)", cookie)[1]) > 365 * 24 * 3600
    keep(browser, second, 1)
    assert recovered(browser) == {first.id: [*first.tokens.values()], second.id: [second.tokens[1]]}
    first.post("seats/1/token", 0)
    keep(browser, second)
    assert recovered(browser) == {first.id: [first.tokens[0]]}


def test_the_cookie_does_nothing_else(server, browser):
    table = golf(server)
    keep(browser, table, 0)
    forced = {"Cookie": f"{COOKIE.name}={browser.cookies[COOKIE.name]}"}
    seen = server.http.get(f"/api/tables/{table.id}", headers=forced).json()
    move = server.http.post(
        f"/api/tables/{table.id}/moves", json={"seq": seen["seq"], "move": "draw"}, headers=forced
    )
    assert (seen["seat"], refusal(move)) == (None, (401, "no-token"))
    with socket_to(table, {"token": None}, additional_headers=forced) as pushed:
        assert pushed()["seat"] is None


def test_another_site_can_neither_read_nor_plant_a_seat(server, browser):
    table, foreign = golf(server), {"Origin": "http://elsewhere.example"}
    assert keep(browser, table, 0, headers=foreign).status_code == 403
    assert browser.post("/api/recovery", json={}, headers=foreign).status_code == 403
    assert refusal(browser.post(f"/api/recovery/{table.id}", json={"tokens": ["guess"]})) == (
        401,
        "wrong-token",
    )


@pytest.mark.parametrize("cookie", ["", "1", "1~", "1~a.b", "1~...~~", "2~a.b", '"1~a;b"'])
def test_a_damaged_cookie_recovers_nothing(server, cookie):
    answer = server.http.post("/api/recovery", json={}, headers={"Cookie": f"{COOKIE.name}={cookie}"})
    assert answer.json() == {"seats": {}}


def test_the_cookie_keeps_the_latest_seats_within_its_size(server, browser):
    tables = [server.table("golf-6", 2, start=False) for _ in range(MOST_TOKENS + 1)]
    sizes = [len(keep(browser, table, 0).headers["Set-Cookie"]) for table in tables]
    assert max(sizes) < 4096
    assert list(recovered(browser)) == [table.id for table in tables[:0:-1]]


@pytest.mark.slow
def test_the_command_recovers_the_hosts_link_while_the_server_runs(tmp_path, request):
    server = Server(tmp_path)
    request.addfinalizer(server.kill)
    table = golf(server)
    table.command("hand-over", 0, person=1)
    assert f"/t/{table.id}" in (listing := cardnight("host-link", "--data", server.data).stdout)
    assert "Six-card Golf, playing: North and East (host)" in listing
    printed = cardnight("host-link", table.link(), "--data", server.data).stdout
    assert refusal(table.post("end", 1)) == (401, "wrong-token")
    table.tokens[1] = re.search(rf"^{table.link()}#seat=(\S+)$", printed, re.M)[1]
    assert table.post("end", 1).json()["notices"][-2]["kind"] == "token"
    assert f"{table.link()}#seat=" in cardnight("host-link", f"/t/{table.id}", "--data", server.data).stdout
    by_id = cardnight(
        "host-link", f"/t/{table.id}", "--data", server.data, "--public-url", "https://Cards.example/"
    )
    assert f"https://cards.example/t/{table.id}#seat=" in by_id.stdout


def test_the_command_names_what_is_wrong(server, tmp_path):
    empty = server.table("golf-6", 2, people=0, start=False)
    for table, data, cause in (
        ("none", server.data, "no such table"),
        (f"/t/{empty.id}", server.data, "Nobody has sat down"),
        ("none", tmp_path / "elsewhere", "no games are kept here"),
    ):
        result = cardnight("host-link", table, "--data", data)
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert not (tmp_path / "elsewhere").exists()


def test_old_devices_never_fill_a_table(server):
    table = server.table("golf-6", 2, people=2)
    for _ in range(MOST_WATCHERS + 2):
        token = table.post("watchers", name="East").raise_for_status().json()["token"]
        table.tokens[1] = token
        table.command("change-seat", 0, person=table.get(1)["you"]["person"], seat=1).raise_for_status()
    assert (table.get(1)["seat"], len(table.get()["watchers"])) == (1, 1)
