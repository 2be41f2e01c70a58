"""A table's commands, with no server, storage or clock."""

import json
import random

import pytest

from cardnight.engine.catalogue import PRESETS, preset
from cardnight.engine.errors import IllegalMove, NotHost, NotNow, NotSeated
from cardnight.engine.lessons import lessons
from cardnight.tables import snapshots, views
from cardnight.tables.commands import Command, apply
from cardnight.tables.new_table import lesson_players, lesson_rules, new_table
from cardnight.tables.settings import PATIENCE

MONTH = 31 * 24 * 3600


def after(table, *commands, now=0):
    for command in commands:
        table = apply(table, command, now, seed=table.seq).table
    return table


def dealt(name="golf-6", **house):
    """Each person's token is their seat's number."""
    table = new_table("id", preset(name).with_house(house), None if name != "golf-6" else 2, None, 0)
    seats = range(len(table.participants.seats))
    table = after(table, *(Command("sit", {"name": f"Player {n}", "token": str(n)}) for n in seats))
    return after(table, Command("start", token="0"))


def stored(table):
    return json.dumps(snapshots.snapshot(table))


def move(table, seat, text):
    return Command("move", {"seq": table.seq, "move": str(text)}, str(seat))


@pytest.mark.parametrize("name", PRESETS)
def test_a_command_changes_only_its_copy_and_gives_the_same_from_storage(name):
    table, luck = dealt(name), random.Random(1)
    for now in range(60):
        if table.status == "over":
            break
        seat = table.to_act[0]
        command = move(table, seat, luck.choice(table.legal_moves(seat)))
        before = stored(table)
        outcome = apply(table, command, now, seed=now)
        assert stored(table) == before
        reopened = snapshots.restore(table.id, table.seq, json.loads(before))
        again = apply(reopened, Command(*json.loads(json.dumps(command))), now, seed=now)
        assert (stored(again.table), again.entry) == (stored(outcome.table), outcome.entry)
        table = outcome.table
        json.dumps(views.show_to_one(table, table.viewer(str(seat)), [outcome.entry], []))


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (Command("move", {"seq": 3, "move": "swap 1"}, "0"), IllegalMove),
        (Command("move", {"seq": 0, "move": "flip 1"}, "0"), NotNow),
        (Command("end", token="1"), NotHost),
        (Command("chat", {"text": "Hello"}, "a stranger's"), NotSeated),
        (Command("resize", {"players": 3}, "0"), NotNow),
    ],
)
def test_a_refusal_changes_nothing(command, refusal):
    table = dealt()
    before = stored(table)
    with pytest.raises(refusal):
        apply(table, command, 5)
    assert stored(table) == before


@pytest.mark.parametrize("lesson", lessons())
def test_a_lesson_takes_only_its_next_move(lesson):
    table = new_table("id", lesson_rules(lesson), lesson_players(lesson), None, 0)
    table = after(table, Command("start-lesson", {"lesson": lesson, "name": "Ada", "token": "0"}))
    (scripted,) = table.legal_moves(0)
    other = next(
        each for each in table.series.game.legal_moves(table.series.state, 0) if str(each) != scripted
    )
    with pytest.raises((IllegalMove, NotNow)):
        apply(table, move(table, 0, other), 0)
    assert after(table, move(table, 0, scripted)).legal_moves(0) != [scripted]


def test_a_guest_may_call_a_stand_in_only_when_the_host_is_gone_and_the_table_is_stuck():
    table = dealt(opening_flips=0)

    def call(connected, now):
        return after(table, Command("call-stand-in", {"person": 0, "connected": connected}, "1"), now=now)

    for connected, now in (([1], PATIENCE - 1), ([0, 1], PATIENCE)):
        with pytest.raises(NotHost):
            call(connected, now)
    assert call([1], PATIENCE).bots_to_act == {0: "steady"}


def test_time_is_called_only_by_a_clock_and_only_if_someone_is_kept_waiting():
    unclocked = dealt(opening_flips=0)
    table = after(unclocked, Command("settings", {"changes": {"clock": 60}}, "0"))
    for each, connected, now in ((unclocked, [0, 1], MONTH), (table, [0, 1], 59), (table, [0], 61)):
        with pytest.raises(NotNow):
            apply(each, Command("call-time", {"connected": connected}), now)
    assert apply(table, Command("call-time", {"connected": [1]}), 61).entry.body["name"] == "Player 0"
