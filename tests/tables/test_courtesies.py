"""What a table tells, keeps and takes back when people answer, dawdle or change devices."""

import pytest

from cardnight.engine.catalogue import preset
from cardnight.engine.errors import IllegalMove
from cardnight.tables import views
from cardnight.tables.commands import Command, apply
from cardnight.tables.new_table import new_table
from cardnight.tables.pace import USUAL_PAUSE, bot_wait
from tests.positions import BOOKS, LATE


class Seated:
    def __init__(self, rules, players, position, people, **house):
        self.table = new_table("id", preset(rules).with_house(house), players, None, 0)
        for seat in range(people):
            self.do("sit", name=f"Player {seat}", token=str(seat))
        for _ in range(people, players):
            self.do("seat-bot", "0", bot="steady", seat=None)
        self.do("deal", position=position)

    def do(self, command, by=None, now=0, **arguments):
        self.table, entry, _ = apply(self.table, Command(command, arguments, by), now, seed=1)
        return entry

    def play(self, seat, *moves):
        for move in moves:
            self.do("move", str(seat), seq=self.table.seq, move=move)


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_binding_answer_cannot_be_undone(answer):
    position = {"phase": "play", "melds": [BOOKS], "hands": ["9s 9h 9d 4c"], "feet": ["", "7s", ""]}
    at = Seated("hand-and-foot", 4, position, 4)
    at.play(0, "ask")
    at.play(2, answer)
    with pytest.raises(IllegalMove, match="You can undo"):
        at.do("undo", "2", seq=at.table.seq)


def test_at_the_quick_pace_three_bots_wait_under_two_seconds_for_four_moves_each():
    at = Seated("hand-and-foot", 4, {"phase": "play", "hands": ["4s 5s"]}, 1)
    at.do("pace", "0", pace="quick")
    at.play(0, "discard 4s")
    assert at.table.may_undo(0)
    assert 12 * bot_wait(at.table, USUAL_PAUSE) < 2


def test_a_clock_that_runs_out_on_the_score_sheet_says_so():
    at = Seated("golf-6", 2, LATE | {"round": 1}, 2, knock=True)
    at.do("settings", "0", changes={"clock": 60})
    at.play(0, "knock")
    while not at.table.not_ready:
        at.play(1, "draw", "swap 1")
    at.play(0, "ready")
    assert at.do("call-time", now=61, connected=[0]).body["reading"] is True


def test_changing_devices_keeps_the_picture_and_leaves_only_the_latest_old_one():
    at = Seated("golf-6", 2, LATE, 2)
    at.do("picture", "1", picture="owl")
    for token in ("second", "third", "fourth"):
        person = at.do("watch", name="Player 1", token=token).body["person"]
        at.do("change-seat", "0", person=person, seat=1)
    shown = views.show_to_all(at.table, [], None)
    assert shown["seats"][1]["picture"] == "owl"
    assert [each["replaced_by"] for each in shown["watchers"]] == ["Player 1"]


def test_a_player_whom_the_host_moves_out_of_a_game_is_told_who_has_the_seat():
    at = Seated("golf-6", 2, LATE, 2)
    at.do("change-seat", "0", person=1, seat=None)
    assert views.show_to_one(at.table, at.table.viewer("1"), [], [])["you"]["replaced_by"] == "Maple"
