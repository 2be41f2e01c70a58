"""What the host does with people and with the table."""

import json
from unittest.mock import ANY

import pytest

from cardnight import Match
from tests.server.tables.helpers import close_code, golf, refusal
from tests.serving import socket_to


def names(table):
    shown = table.get(0)
    return [seat["name"] for seat in shown["seats"]], [each["name"] for each in shown["watchers"]]


def add_watcher(table, name="Late"):
    """Their token is kept under their name. Returns their id."""
    table.tokens[name] = table.post("watchers", name=name).raise_for_status().json()["token"]
    return table.get(name)["you"]["person"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("end", {}),
        ("again", {}),
        ("settings", {"closed": True}),
        ("commands/resize", {"players": 3}),
        ("commands/rename", {"person": 0, "name": "Mine"}),
        ("commands/change-seat", {"person": 0, "seat": None}),
        ("commands/change-seat", {"person": 1, "seat": None}),
        ("commands/hand-over", {"person": 1}),
        ("commands/call-stand-in", {"person": 0}),
        ("commands/dismiss-stand-in", {"person": 0}),
        ("commands/remove", {"person": 0}),
        ("", None),
    ],
)
def test_only_the_host_may(server, route, body):
    table = golf(server)
    table.tokens["elsewhere"] = golf(server).tokens[0]
    add_watcher(table)
    before = table.get(0)

    def ask(by):
        return refusal(table.delete(route, by) if body is None else table.post(route, by, **body))

    assert [ask(by) for by in (None, "elsewhere", 1, "Late")] == [
        (401, "no-token"),
        (401, "wrong-token"),
        (403, "host-only"),
        (403, "host-only"),
    ]
    assert table.get(0) == before


def test_before_the_deal_guests_take_free_seats_and_the_host_moves_anyone(server):
    table = server.table("hand-and-foot", 4, people=2, start=False)
    table.command("change-seat", 1, person=1, seat=2).raise_for_status()
    assert refusal(table.command("change-seat", 1, person=1, seat=0)) == (403, "host-only")
    table.post("seats", 0, bot="steady")
    assert names(table) == (["North", "Maple", "East", None], [])
    moved = table.command("change-seat", 0, person=0, seat=2).json()
    assert (moved["seat"], moved["seats"][2]["host"], table.get(1)["seat"]) == (2, True, 0)
    table.command("change-seat", 0, person=add_watcher(table), seat=1).raise_for_status()
    table.command("change-seat", 1, person=1, seat=None).raise_for_status()
    assert names(table) == ([None, "Late", "North", None], ["East"])
    assert refusal(table.command("change-seat", 0, person=0, seat=4)) == (422, "no-such-seat")
    assert refusal(table.command("change-seat", 0, person=99, seat=0)) == (404, "no-such-person")


def test_the_number_of_seats_changes_with_its_decks_and_teams(server):
    table = server.table("hand-and-foot", 4, people=2, house={"pile_take": 5}, start=False)
    table.command("change-seat", 0, person=1, seat=3)
    for players in (6, 3):
        fresh = server.table("hand-and-foot", players, house={"pile_take": 5}, start=False)
        assert table.command("resize", 0, players=players).json()["rules"] == fresh.get()["rules"]
    assert names(table)[0] == ["North", "East", None]
    table.post("seats", name="South")
    assert refusal(table.command("resize", 0, players=2)) == (409, "seats-taken")
    assert refusal(table.command("resize", 0, players=13)) == (422, "bad-rules")
    table.post("start", 0).raise_for_status()
    assert refusal(table.command("resize", 0, players=4)) == (409, "already-started")


def test_a_latecomer_watches_and_sees_what_a_spectator_sees(server):
    table = golf(server)
    assert refusal(table.post("seats", name="Late")) == (409, "table-full")
    add_watcher(table)
    seq = table.play(0, "draw")["seq"]
    assert {**table.get("Late"), "you": None} == table.get()
    assert refusal(table.post("moves", "Late", seq=seq, move="discard")) == (401, "only-watching")


def test_a_removed_player_is_shut_out_and_a_bot_plays_on(server):
    table = golf(server)
    table.play(0, "take", "swap 2")
    with socket_to(table, {"token": table.tokens[1]}) as pushed:
        pushed()
        assert table.command("remove", 0, person=1).status_code == 204
        assert close_code(pushed) == 4401
    assert table.wait_for(0)["events"][-1]["seat"] == 1
    assert names(table) == (["North", "Maple"], [])
    assert refusal(table.command("remove", 0, person=0)) == (409, "host-stays")


def test_a_watcher_is_removed_or_leaves(server):
    table = golf(server)
    first, second = add_watcher(table, "One"), add_watcher(table, "Two")
    table.command("remove", 0, person=first).raise_for_status()
    table.command("remove", "Two", person=second).raise_for_status()
    assert names(table)[1] == []
    assert refusal(table.command("chat", "One", text="Hello")) == (401, "wrong-token")


def test_a_seat_given_during_a_game_never_shows_anyone_two_hands(server):
    table = server.table("hand-and-foot", 3, people=3)
    hand = table.get(1)["view"]["hands"][1]
    assert refusal(table.command("change-seat", 0, person=0, seat=1)) == (409, "already-started")
    table.command("change-seat", 0, person=add_watcher(table), seat=1).raise_for_status()
    assert names(table) == (["North", "Late", "South"], ["East"])
    assert (table.get("Late")["view"]["hands"][1], set(table.get(1)["view"]["hands"][1].split())) == (
        hand,
        {"??"},
    )
    assert refusal(table.command("change-seat", 0, person=1, seat=2)) == (409, "saw-another-hand")
    table.command("change-seat", 0, person=1, seat=1).raise_for_status()


def test_a_closed_table_lets_in_only_those_who_are_there(server):
    table = server.table("golf-6", 4, people=2, start=False)
    add_watcher(table)
    with socket_to(table, {"token": None}) as pushed:
        pushed()
        table.post("settings", 0, closed=True).raise_for_status()
        assert close_code(pushed) == 4401
    assert refusal(table.query("history")) == (401, "table-closed")
    for route in ("", "/record"):
        assert refusal(server.http.get(f"/api/tables/{table.id}{route}")) == (401, "table-closed")
    for route, by in (("seats", None), ("seats", 1), ("watchers", None)):
        assert refusal(table.post(route, by, name="New")) == (409, "table-closed")
    assert table.get("Late")["settings"]["closed"]
    assert table.post("seats", 0, name="With the host").status_code == 201
    table.post("settings", 0, closed=False)
    assert table.post("seats", name="New").status_code == 201


def test_names_are_corrected_and_hosting_is_handed_over(server):
    table = server.table("golf-6", 3, people=2)
    table.command("rename", 0, person=1, name=" Muñoz ").raise_for_status()
    assert refusal(table.command("rename", 1, person=1, name="")) == (422, "bad-name")
    assert refusal(table.command("hand-over", 0, person=2)) == (409, "no-person")
    seats = table.command("hand-over", 0, person=1).json()["seats"]
    assert [(seat["name"], seat["host"]) for seat in seats[:2]] == [("North", False), ("Muñoz", True)]
    assert refusal(table.post("end", 0)) == (403, "host-only")
    assert table.post("end", 1).json()["winners"] == []


def test_a_game_ends_on_the_standing_totals_and_another_follows(server, tmp_path):
    table = golf(server)
    assert refusal(table.post("again", 0)) == (409, "not-over")
    table.play(0, "draw", "swap 6", "ready")
    table.play(1, "ready", "flip 1")
    ended = table.post("end", 0).json()
    assert (ended["status"], ended["totals"], ended["winners"], ended["to_act"]) == ("over", [8, 13], [0], [])
    assert refusal(table.post("moves", 1, seq=ended["seq"], move="flip 2")) == (422, "game-over")

    again = table.post("again", 0).json()
    assert (again["rules"], again["seats"]) == (ended["rules"], ended["seats"])
    assert (again["totals"], again["events"], again["last_round"], again["view"]["round"]) == (
        [0, 0],
        [],
        None,
        1,
    )
    result = {"game": 1, "names": ["North", "East"], "totals": [8, 13], "winners": [0]}
    assert again["earlier"] == [{**result, "bots": [None, None], "at": ANY, "counts": False}]
    assert refusal(table.post("moves", 1, seq=ended["seq"], move="flip 2")) == (409, "stale")
    table.play(1, "flip 2")

    record = f"/api/tables/{table.id}/record"
    assert refusal(server.http.get(record)) == (409, "not-over")
    assert refusal(server.http.get(record, params={"game": 3})) == (404, "no-such-game")
    table.post("end", 0)
    assert table.post("again", 0, start=False).json()["status"] == "waiting"
    table.command("resize", 0, players=3).raise_for_status()
    for game, scores in ((1, ((8, 13),)), (2, ())):
        (tmp_path / "game.json").write_bytes(server.http.get(record, params={"game": game}).content)
        assert Match.load(tmp_path / "game.json").scores == scores


def test_each_game_keeps_its_own_first_round(server):
    table = server.table("golf-4", 2, people=2, house={"rounds": 1})
    for game in (1, 2):
        table.play(0, "knock")
        over = table.play(1, "draw", "discard")
        assert (over["game"], over["over"], over["last_round"]["scores"]) == (game, True, over["totals"])
        table.post("again", 0).raise_for_status()


def test_a_deleted_table_is_gone_for_everyone(server):
    table, other = golf(server), golf(server)
    table.play(0, "draw", "swap 6")
    with socket_to(table, {"token": table.tokens[1]}) as pushed:
        pushed()
        assert table.delete("", 0).status_code == 204
        assert close_code(pushed) == 4404
    assert server.http.get(f"/t/{table.id}").status_code == 404
    assert other.get()["status"] == "playing"


@pytest.mark.parametrize(
    "link",
    [
        "javascript:alert(1)",
        "JaVaScRiPt://example.org/%0aalert(1)",
        " javascript:alert(1)",
        "ht\ntps://example.org",
        "data:text/html,hello",
        "zoommtg://zoom.example/join",
        "//example.org",
        "https://",
        "https://[",
        "https://example.org/" + "x" * 1000,
    ],
    ids=lambda link: link[:24],
)
def test_a_call_is_a_web_link(server, link):
    table = golf(server)
    table.post("settings", 0, call="https://meet.example.org/abc?pwd=1").raise_for_status()
    assert refusal(table.post("settings", 0, call=link)) == (422, "bad-link")
    assert table.post("settings", 0, clock=60).json()["settings"] == {
        "closed": False,
        "call": "https://meet.example.org/abc?pwd=1",
        "clock": 60,
        "hints": True,
        "slow": False,
    }
    assert "meet" not in json.dumps(table.post("settings", 0, call=None).json())


def test_chat_neither_makes_a_move_stale_nor_crowds_out_the_moves(server):
    table = golf(server)
    add_watcher(table)
    seq = table.play(0, "take")["seq"]
    for number in range(101):
        table.command("chat", "Late", text=f"<b>{number}</b>").raise_for_status()
    assert refusal(table.command("chat", 0, text="x" * 201)) == (422, "bad-message")
    assert refusal(table.command("chat", text="Hello")) == (401, "no-token")
    moved = table.post("moves", 0, seq=seq, move="swap 2").json()
    assert ([event["move"] for event in moved["events"]], moved["can_undo"]) == (["take", "swap 2"], True)
    chat = table.query("history").json()["chat"]
    assert [each["text"] for each in chat] == [f"<b>{number}</b>" for number in range(1, 101)]
    assert moved["last_said"] == chat[-1]


@pytest.mark.parametrize(
    ("rules", "house", "counts"),
    [("canasta", {}, [*range(2, 13)]), ("hand-and-foot", {"teams": 2}, [2, 4, 6, 8, 10, 12])],
)
def test_the_lobby_offers_only_sizes_that_the_rules_allow(server, rules, house, counts):
    assert server.table(rules, 4, house=house, start=False).get()["player_counts"] == counts
