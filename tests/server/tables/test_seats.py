"""Making a table, sitting down and starting."""

import json

import pytest

from cardnight.server.guards.limits import MOST_BYTES
from tests.server.tables.helpers import refusal

TABLE_KEYS = {
    *("seq", "status", "seats", "rules", "view", "legal", "to_act"),
    *("events", "scores", "totals", "last_round", "over", "winners"),
}


def test_health(server):
    assert server.http.get("/healthz").status_code == 200


def test_a_table_fills_and_starts(server):
    table = server.table("golf-6", 3, people=0, start=False)
    first = table.post("seats", name="  North ", seat=2)
    assert (first.status_code, first.json()["seat"]) == (201, 2)
    table.tokens[2] = first.json()["token"]
    table.tokens[0] = table.post("seats", name="East").json()["token"]
    assert refusal(table.post("start", 2)) == (409, "seats-empty")
    assert refusal(table.post("moves", 2, seq=2, move="draw")) == (409, "not-started")
    assert refusal(table.post("seats", name="South", seat=0)) == (409, "seat-taken")
    assert table.post("seats", 2, bot="random").json() == {"seat": 1}
    assert refusal(table.post("seats", name="South")) == (409, "table-full")

    waiting = table.get()
    assert set(waiting) >= TABLE_KEYS
    assert (waiting["status"], waiting["view"], waiting["to_act"]) == ("waiting", None, [])
    assert [(each["name"], each["bot"], each["host"]) for each in waiting["seats"]] == [
        ("East", None, False),
        ("Maple", "random", False),
        ("North", None, True),
    ]
    started = table.post("start", 2).json()
    assert (started["status"], started["view"]["seat"], len(started["legal"])) == ("playing", 2, 6)
    assert refusal(table.post("start", 2)) == (409, "already-started")


def test_house_rules_reach_the_table(server):
    table = server.table("hand-and-foot", 2, people=2, house={"packets": [12, 11], "pile_take": 5}).get(0)
    assert (table["rules"]["pile_take"], table["rules"]["decks"]) == (5, 3)
    assert len(table["view"]["hands"][0].split()) == 12


@pytest.mark.parametrize(
    ("route", "body"), [("start", {}), ("seats", {"bot": "steady"}), ("seats/1/token", {})]
)
def test_what_is_the_hosts(server, route, body):
    table = server.table("golf-6", 3, people=2, start=False)
    table.tokens["elsewhere"] = server.table("golf-6", 2).tokens[0]
    assert refusal(table.post(route, **body)) == (401, "no-token")
    assert refusal(table.post(route, "elsewhere", **body)) == (401, "wrong-token")
    assert refusal(table.post(route, 1, **body)) == (403, "host-only")


def test_a_new_token_replaces_the_old_and_everyone_is_told(server):
    table = server.table("golf-6", 3, people=2, house={"opening_flips": 0})
    old, seq = table.headers(1), table.get()["seq"]
    table.tokens[1] = table.post("seats/1/token", 0).json()["token"]
    assert refusal(server.http.get(f"/api/tables/{table.id}", headers=old)) == (401, "wrong-token")
    assert table.get(1)["view"]["seat"] == 1
    assert table.get()["notices"][-1] == {
        "seq": seq + 1,
        "kind": "token",
        "person": 1,
        "name": "East",
        "seat": 1,
    }
    assert refusal(table.post("seats/2/token", 0)) == (409, "no-person")
    assert refusal(table.post("seats/-1/token", 0)) == (404, "no-such-seat")


def test_tokens_are_neither_stored_nor_shown(server):
    table = server.table("golf-6", 2, people=2)
    stored = server.stored_bytes()
    assert table.id.encode() in stored
    assert table.tokens[1].encode() not in stored
    assert "token" not in json.dumps(table.get(0))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": "golf-6", "seed": 1}, "seed"),
        ({"rules": "golf-6", "position": {}}, "position"),
        ({"rules": "golf-6", "players": 13}, "players"),
        ({"rules": "golf-6", "players": "2"}, "players"),
        ({"rules": "golf-6", "players": 10**30}, "players"),
        ({"rules": "golf-6", "house": {"colums": 4}}, "columns"),
        ({"rules": "golf-6", "house": {"based_on": "golf-10"}}, "based_on"),
        ({"rules": "golf-6", "house": {"notes": ["\ud800"]}}, "notes"),
        (
            {"rules": "hand-and-foot", "house": {"choose_hand": True, "packets": [11, 13]}},
            "choose_hand or packets",
        ),
        ({"players": 2}, "rules"),
        ([], "JSON object"),
    ],
)
def test_a_bad_table_is_refused_by_its_cause(server, body, cause):
    answer = server.http.post(
        "/api/tables", content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert refusal(answer)[0] == 422
    assert cause in answer.json()["message"]


def test_a_request_never_names_a_file_or_a_module(server, tmp_path):
    (tmp_path / "ours.toml").write_text('based_on = "golf-6"')
    assert refusal(server.http.post("/api/tables", json={"rules": str(tmp_path / "ours.toml")})) == (
        422,
        "bad-rules",
    )
    table = server.table("golf-6", 2, start=False)
    assert refusal(table.post("seats", 0, bot="cardnight.engine.bots:Steady")) == (422, "unknown-bot")


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"name": " "},
        {"name": "\u200b"},
        {"name": "x" * 41},
        {"name": "a\0"},
        {"name": "a", "bot": "steady"},
        {"name": "a", "seat": -1},
    ],
)
def test_a_bad_seat_is_refused(server, body):
    table = server.table("golf-6", 2, start=False)
    assert refusal(table.post("seats", 0, **body))[0] == 422
    assert table.get()["seats"][1]["name"] is None


def test_a_large_body_is_refused_with_or_without_a_length(server):
    body = json.dumps({"rules": "x" * MOST_BYTES}).encode()
    assert refusal(server.http.post("/api/tables", content=body)) == (413, "too-large")
    assert refusal(server.http.post("/api/tables", content=iter([body[:99], body[99:]]))) == (
        413,
        "too-large",
    )


def test_other_errors_have_the_same_shape(server):
    as_json = {"Content-Type": "application/json"}
    assert refusal(server.http.get("/api/tables/none")) == (404, "no-such-table")
    assert refusal(server.http.get("/docs")) == (404, "not-found")
    assert refusal(server.http.delete("/api/tables")) == (405, "method-not-allowed")
    assert refusal(server.http.post("/api/tables", content="{", headers=as_json)) == (422, "bad-request")
    assert refusal(server.http.post("/api/tables", content="[" * 30_000, headers=as_json))[0] in (400, 422)
