"""Who is connected, stand-ins, the clock and the bots' pauses."""

import asyncio
import time

import pytest

from cardnight.engine.errors import NotNow
from cardnight.server.tables.available_bots import AvailableBots
from cardnight.server.tables.bot_pool import BotPool
from cardnight.server.tables.bot_turns import BotTurns
from cardnight.tables.pace import bot_wait
from tests.positions import BOOKS
from tests.server.tables.helpers import GOLF, golf, refusal
from tests.serving import InProcessServer, eventually, run_async, socket_to, tables_at

MONTH = 31 * 24 * 3600


def stored(server, table):
    with tables_at(server.data) as service:
        return service.table(table.id)


def test_everyone_hears_who_is_connected_and_seq_stays(server):
    table = golf(server)
    with socket_to(table, {"token": table.tokens[0], "presence": True}) as pushed:

        def hears(connected, nameless):
            eventually(lambda: (news := pushed())["connected"] == connected and news["nameless"] == nameless)

        seq = pushed()["seq"]
        hears([0], 0)
        with socket_to(table, {"token": table.tokens[1]}), socket_to(table, {"token": None}):
            hears([0, 1], 1)
            with socket_to(table, {"token": table.tokens[1]}) as second_device:
                second_device()
            hears([0, 1], 1)
        hears([0], 0)
    assert table.get()["seq"] == seq


def test_a_stand_in_plays_a_turn_and_says_ready_until_the_player_moves(server):
    table = golf(server)
    table.command("call-stand-in", 0, person=1).raise_for_status()
    table.play(0, "take", "swap 2")
    seen = table.wait_for(0)
    assert {(event["seat"], event["stand_in"]) for event in seen["events"]} == {(0, False), (1, True)}
    assert (seen["seats"][1]["name"], seen["seats"][1]["stand_in"]) == ("East", True)
    table.play(0, "draw", "swap 6")
    eventually(lambda: table.get()["to_act"] == [0] and table.get()["between_rounds"])
    assert not table.command("dismiss-stand-in", 1, person=1).json()["seats"][1]["stand_in"]
    assert table.play(0, "ready")["to_act"] == [0, 1]
    assert refusal(table.command("dismiss-stand-in", 1, person=1)) == (409, "no-stand-in")


def test_a_stand_in_answers_an_ask(server):
    position = {"phase": "play", "melds": [BOOKS], "hands": ["9s 9h 9d 4c"], "feet": ["", "7s", ""]}
    table = server.stored_table("hand-and-foot", 4, position, people=range(4))
    assert table.play(0, "ask")["to_act"] == [2]
    table.command("call-stand-in", 0, person=2).raise_for_status()
    assert table.wait_for(0)["view"]["answer"] in ("yes", "no")


def test_a_move_takes_the_seat_back_before_the_bot_plays(tmp_path):
    with InProcessServer(tmp_path, bot_pause=60) as server:
        table = golf(server)
        table.play(0, "take", "swap 2")
        table.command("call-stand-in", 0, person=1).raise_for_status()
        assert not table.play(1, "draw")["seats"][1]["stand_in"]
        with pytest.raises(NotNow, match="No bot"):
            stored(server, table).bot_move(1, table.get()["seq"], "discard")


def test_bots_never_finish_a_game_that_everyone_has_left(server):
    table = golf(server)
    table.command("call-stand-in", 0, person=1).raise_for_status()
    assert refusal(table.command("call-stand-in", 0, person=0)) == (409, "last-person")


def test_the_clock_lets_a_bot_play_one_turn(server):
    table = golf(server)
    assert refusal(table.post("settings", 0, clock=0)) == (422, "bad-clock")
    with socket_to(table, {"token": table.tokens[1]}) as pushed:
        pushed()
        table.post("settings", 0, clock=1).raise_for_status()
        seen = table.wait_for(1)
    assert [event["stand_in"] for event in seen["events"]] == [True, True]
    assert (seen["notices"][-1]["kind"], seen["seats"][0]["stand_in"]) == ("time", False)


def test_a_game_with_a_clock_left_for_a_month_goes_on_where_it_stopped(server, monkeypatch):
    served = golf(server)
    served.post("settings", 0, clock=60)
    before, then = served.get(0), time.time()
    monkeypatch.setattr(time, "time", lambda: then + MONTH)
    with tables_at(server.data) as service, service.presence.attending(served.id, 1):
        run_async(
            asyncio.wait_for(
                BotTurns(service, 0, AvailableBots(BotPool(), {}))._look(
                    service.transactions.latest(served.id), asyncio.Event()
                ),
                10,
            )
        )
    assert served.get(0) == before


@pytest.mark.parametrize(
    ("pace", "take_back", "usual"), [("quick", 0.9, 0.9), ("normal", 4, 0.9), ("relaxed", 8.9, 2)]
)
def test_bots_wait_for_a_take_back_and_keep_the_slowest_pace(server, pace, take_back, usual):
    table = server.stored_table("golf-6", 3, GOLF, people=(0, 1, 2), house={"opening_flips": 0})
    table.command("pace", 0, pace=pace).raise_for_status()
    table.play(0, "take", "swap 2")
    assert bot_wait(stored(server, table), 0.9) == pytest.approx(take_back, abs=0.06)
    table.play(1, "draw")
    assert bot_wait(stored(server, table), 0.9) == pytest.approx(usual, abs=0.06)


def test_a_waiting_bot_leaves_time_to_undo(tmp_path):
    with InProcessServer(tmp_path, bot_pause=60) as server:
        table = server.stored_table("golf-6", 2, GOLF)
        seq = table.play(0, "take", "swap 2")["seq"]
        table.command("chat", 0, text="Oops!")
        assert table.post("undo", 0, seq=seq).json()["view"]["holding"] == "6c"


@pytest.mark.parametrize(
    ("position", "move", "final"),
    [
        ({"hands": ["9s 9h Kd"], "discards": "9d 4c", "melds": ["As Ah Ad"]}, "take 9d 9s 9h", False),
        ({"hands": ["9s 9h Kd"], "discards": "9d 3h", "melds": ["As Ah Ad"]}, "take 9d 9s 9h", True),
        ({"phase": "play", "hands": ["As Ah Ad 4s"]}, "meld As Ah Ad", False),
        ({"phase": "play", "hands": ["As Ah Ad"]}, "meld As Ah Ad", True),
        ({"phase": "play", "hands": ["As Ah Ad 4s"]}, "discard 4s", True),
        ({}, "draw", True),
    ],
)
def test_check_says_which_moves_are_final(server, position, move, final):
    table = server.stored_table("hand-and-foot", 2, position, people=(0, 1))
    before = table.get(0)
    assert table.post("check", 0, move=move).json() == {"legal": True, "final": final}
    assert table.get(0) == before
