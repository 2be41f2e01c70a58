"""Rules that are learnt by playing: suggestions, agreement, moves allowed once, and records of them all."""

import json
import random
from contextlib import suppress

import pytest

import cardnight
from cardnight.engine.cards import write_cards
from cardnight.engine.catalogue import PRESETS, preset
from cardnight.engine.errors import BadRules, IllegalMove, Invalid, NotFound, NotNow, NotSeated
from cardnight.engine.events import seen_after
from cardnight.engine.house_rules.kinds import Choice, Flag
from cardnight.engine.match import Match
from cardnight.engine.record import Record
from cardnight.tables import log, proposals, snapshots, views
from cardnight.tables.commands import Command, apply
from cardnight.tables.new_table import new_table
from cardnight.tables.review import Review


class Evening:
    """A table that goes through storage at every command. Each person's token is their seat's number."""

    def __init__(self, name, players=2, position=None, **house):
        self.table, self.entries, self.scores = (
            new_table("id", preset(name).with_house(house), players, None, 0),
            [],
            [],
        )
        for seat in range(players):
            self.do("sit", None, name=f"Player {seat}", token=str(seat))
        self.do("deal", None, position=position)

    def do(self, command, seat=0, /, **arguments):
        table, entry, finished = apply(self.table, Command(command, arguments, str(seat)), 0, self.table.seq)
        self.table = snapshots.restore("id", table.seq, json.loads(json.dumps(snapshots.snapshot(table))))
        self.entries.append(entry)
        self.scores += [tuple(finished["scores"])] if finished else []
        return entry

    def move(self, seat, move):
        return self.do("move", seat, seq=self.table.seq, move=str(move))

    def agree(self):
        while asked := proposals.show(self.table):
            self.do("answer", asked["waiting_for"][0], proposal=asked["id"], agree=True)
        return self.entries[-1]

    def change(self, when="now", **house):
        self.do("propose-rules", house=self.table.house | house, when=when)
        return self.agree().body["when"]

    def allow(self, seat, move):
        self.do("propose-move", seat, seq=self.table.seq, move=move)
        return self.agree()

    def ways(self, move, seat=0):
        return proposals.ways_to_play(self.table, self.table.viewer(str(seat)), move)

    def step(self, bot):
        table = self.table
        seat, series = table.to_act[0], table.series
        if table.not_ready:
            return self.move(seat, "ready")
        moves = [
            log.read_move(series, each)
            for each in log.standing_moves(self.entries)
            if each.round == table.round
        ]
        return self.move(
            seat, bot.choose(series.view(seat, seen_after((), moves, seat)), table.legal_moves(seat))
        )

    def finish_round(self):
        bot, rounds = cardnight.bot("steady", 1), len(self.scores)
        while len(self.scores) == rounds:
            self.step(bot)

    def record(self):
        return json.loads(log.game_record(self.entries, self.scores).to_json())

    def check_replay(self, tmp_path):
        """The record, saved again, and stepped through, gives the game as it stands."""
        (tmp_path / "a.json").write_text(json.dumps(self.record()))
        Match.load(tmp_path / "a.json").save(tmp_path / "b.json")
        match, series = Match.load(tmp_path / "b.json"), self.table.series
        assert (match.totals, match.over, match.rules.to_dict()) == (
            series.totals,
            series.over,
            series.rules.to_dict(),
        )
        assert match.view(0).to_dict() == series.view(0).to_dict()
        rounds = Review.of(Record.load(tmp_path / "a.json"), "a.json").rounds.values()
        shown = [each.show()["finished"] for each in rounds]
        sums = [
            tuple(sum(line["points"] for line in side) for side in each["lines"]) for each in shown if each
        ]
        assert tuple(sums) == series.scores


def in_play(hand, melds="", **more):
    return {"phase": "play", "hands": [hand], "melds": [melds], **more}


OPENED = "Qs Qh Qd"
REFUSED = [
    ("hand-and-foot", in_play("9s 9h 9d 5c 6c"), "meld 9s 9h 9d", {"minimums": [30, 90, 120, 150]}),
    ("hand-and-foot", in_play("9s 9h 2c 2d 5c 6c", OPENED), "meld 9s 9h 2c 2d", {"wild_limit": 2}),
    (
        "hand-and-foot",
        {"hands": ["Qc 5c 6c"], "melds": [OPENED], "discards": "Qs 4d"},
        "take Qs",
        {"pile_needs": "pair-or-meld"},
    ),
    ("hand-and-foot", in_play("4s 5s 6s 9c 9d", OPENED), "meld 4s 5s 6s", {"sequences": True}),
    # It breaks two rules.
    (
        "hand-and-foot",
        in_play("4s 5s 6s 9c 9d"),
        "meld 4s 5s 6s",
        {"sequences": True, "minimums": [15, 90, 120, 150]},
    ),
]


@pytest.mark.parametrize(("name", "position", "move", "wanted"), REFUSED)
def test_each_suggestion_makes_the_refused_move_legal(name, position, move, wanted, tmp_path):
    found = Evening(name, position=position).ways(move)
    assert wanted in [each["house"] for each in found["changes"]]
    for each in found["changes"]:
        evening = Evening(name, position=position)
        assert each["words"]
        assert evening.change(**each["house"]) == "now"
        evening.move(0, move)
        evening.check_replay(tmp_path)


def test_golf_has_suggestions_too():
    evening = Evening("golf-6", opening_flips=0)
    evening.move(0, "take")
    assert [each["labels"] for each in evening.ways("discard")["changes"]] == [["Throw back a taken card"]]


def test_going_out_short_of_several_books_is_one_change_and_the_others_cards_play_no_part():
    position = in_play("9c Kd", "Ks Ks Kh Kh Kd Kc", feet=[""] * 4)
    position["hands"].append("5c 5d")
    found = Evening("hand-and-foot", 4, position).ways("meld Kd")
    assert found["once"] == "meld 1 card, and go out"
    books = [each["house"]["books"] for each in found["changes"] if "books" in each["house"]]
    assert books[0] == {"clean": 1, "dirty": 0, "wild": 0}
    position["hands"][1] = "Jo Ah"
    assert Evening("hand-and-foot", 4, position).ways("meld Kd") == found


def test_nothing_changes_until_every_player_agrees_and_one_no_ends_it():
    evening = Evening("golf-6", 3)
    evening.do("watch", None, name="Wes", token="9")
    asked = evening.do("propose-rules", 1, house={"knock": True}, when="now").seq
    assert proposals.show(evening.table)["waiting_for"] == [0, 2]
    with pytest.raises(NotNow, match="what Player 1 has asked"):
        evening.do("propose-rules", 2, house={"rounds": 2}, when="now")
    with pytest.raises(NotSeated):
        evening.do("answer", 9, proposal=asked, agree=False)
    evening.do("answer", 0, proposal=asked, agree=True)
    assert evening.do("answer", 2, proposal=asked, agree=False).kind == "decline"
    with pytest.raises(NotFound):
        evening.do("answer", 2, proposal=asked, agree=True)
    assert not evening.table.rules.knock
    assert evening.change(knock=True) == "now"
    assert evening.table.rules.knock
    with pytest.raises(NotNow, match="changes nothing"):
        evening.change(knock=True)
    with pytest.raises(BadRules, match="no house rule"):
        evening.change(nock=True)


def test_a_change_to_the_deal_waits_and_a_later_change_joins_it(tmp_path):
    evening = Evening("golf-6", rounds=3)
    assert evening.change(columns=4) == "next-round"
    assert evening.change(discard_taken=True) == "now"
    assert (evening.table.rules.columns, evening.table.rules.discard_taken) == (3, True)
    evening.finish_round()
    assert (evening.table.rules.columns, evening.table.rules.discard_taken) == (4, True)
    # On the score sheet, the round that was dealt already is dealt again.
    assert evening.change(columns=2) == "next-round"
    assert len(evening.table.series.state.grids[0]) == 4
    with pytest.raises(NotNow, match="closed"):
        evening.do("adjust", round=1, side=0, label="Late", points=5)
    evening.finish_round()
    evening.finish_round()
    evening.check_replay(tmp_path)
    assert evening.record()["format"] == 2
    shown = [each.show() for each in Review.of(Record.load(tmp_path / "a.json"), "").rounds.values()]
    assert [(each["rules"]["columns"], each["finished"]["dealt_by"]["columns"]) for each in shown] == [
        (3, 3),
        (2, 2),
        (2, 2),
    ]
    told = [each["steps"][1]["event"].get("after", ["nothing"])[0] for each in shown]
    assert ["taken" in told[0] or "discard" in told[0], "grid of 4 cards" in told[1], told[2]] == [
        True,
        True,
        "nothing",
    ]
    assert evening.change(rounds=1) == "next-game"
    evening.do("again", deal=True)
    assert (evening.table.rules.rounds, evening.table.rules.columns) == (1, 2)


def test_a_rule_that_the_melds_on_the_table_break_waits_and_teams_wait_for_the_next_game():
    evening = Evening("hand-and-foot", 4, in_play("9s 9h 5c", "Qs Qh Qd Qc 2c 2d"))
    assert evening.change(wild_limit=1) == "next-round"
    with pytest.raises(NotNow, match="between games"):
        evening.change(teams=0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"after": 99}, "after 99 moves"), ({"when": "soon"}, "soon"), ({"when": "now"}, "middle of a round")],
)
def test_a_record_with_an_impossible_change_is_refused(change, cause, tmp_path):
    evening = Evening("golf-6")
    evening.change(columns=4)
    record = evening.record()
    record["rounds"][0]["changes"][0] |= change
    (tmp_path / "a.json").write_text(json.dumps(record))
    with pytest.raises(ValueError, match=cause):
        Match.load(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("name", "position", "move", "hand"),
    [
        ("hand-and-foot", in_play("9s 2h 2c 5c 6c"), "meld 9s 2h 2c", "5c 6c"),
        ("hand-and-foot", {"hands": ["5c 6c"], "discards": "3s 4d"}, "take 3s", "3s 4d 5c 6c"),
        ("hand-and-foot", in_play("Qc 5c", OPENED, feet=[""]), "meld Qc", ""),
        ("canasta", in_play("2c 5c 6c"), "meld 2c", "5c 6c"),
        ("hand-rummy", {"phase": "play", "hands": ["4s 4h 4d 9c"]}, "meld 4s 4h 4d", "9c"),
    ],
)
def test_an_allowed_move_is_made_by_agreement_and_names_no_card_before(name, position, move, hand, tmp_path):
    evening = Evening(name, position=position)
    before, cards = evening.table.series.state, sorted(evening.table.series.state.cards())
    evening.do("propose-move", seq=evening.table.seq, move=move)
    assert evening.table.series.state == before
    shown = json.dumps(views.show_to_all(evening.table, evening.entries, None))
    assert move.split()[1] not in shown
    assert "This once, Player 0 may" in shown
    assert evening.agree().body["allowed"]
    state = evening.table.series.ending.state if not hand else evening.table.series.state
    assert sorted(state.cards()) == cards
    assert sorted(write_cards(state.hands[0]).split()) == sorted(hand.split())
    assert (state.went_out == 0) == (not hand)
    assert evening.record()["rounds"][0]["moves"] == [f"0 allowed {move}"]
    evening.check_replay(tmp_path)


def test_no_agreement_makes_a_card_appear_and_a_request_lapses_with_its_turn():
    evening = Evening("hand-and-foot", position=in_play("9s 9h 9d 5c 6c"))
    with pytest.raises(IllegalMove, match="do not hold"):
        evening.allow(0, "meld As Ah Ad")
    with pytest.raises(IllegalMove, match="not your turn"):
        evening.allow(1, "meld 9s 9h 9d")
    with pytest.raises(Invalid, match="already"):
        evening.allow(0, "discard 5c")
    evening.do("propose-move", seq=evening.table.seq, move="meld 9s 9h 9d")
    evening.move(0, "discard 9s")
    assert proposals.show(evening.table) is None


def test_an_adjustment_ends_the_game_and_taking_it_back_lets_the_game_go_on(tmp_path):
    evening = Evening("golf-6", target=500)
    evening.finish_round()
    slip = evening.do("adjust", round=1, side=1, label="Slip", points=900).seq
    assert (evening.table.status, evening.table.round, evening.table.winners) == ("over", 1, (0,))
    evening.check_replay(tmp_path)
    evening.do("remove-adjustment", adjustment=slip)
    assert (evening.table.status, evening.table.not_ready) == ("playing", [0, 1])
    evening.move(0, "ready")
    evening.move(1, "ready")
    evening.do("adjust", round=2, side=0, label="In play", points=600)
    evening.finish_round()
    assert (evening.table.status, evening.table.winners) == ("over", (1,))
    evening.check_replay(tmp_path)


def test_an_adjustment_in_a_first_format_record_ends_nothing(tmp_path):
    evening = Evening("golf-6", target=500)
    evening.finish_round()
    record = evening.record()
    assert record["format"] == 1
    record["rounds"][0]["adjustments"] = [{"side": 0, "label": "Late", "points": 900}]
    record["rounds"][0]["scores"][0] += 900
    (tmp_path / "a.json").write_text(json.dumps(record))
    assert not Match.load(tmp_path / "a.json").over


def _any_move(evening, seat, luck):
    state = evening.table.series.state
    hand, top = state.hands[seat], state.discards[-1:]
    if not hand:
        return "draw"
    card = luck.choice(hand)
    alike = [each for each in hand if each.rank == card.rank] + luck.sample(hand, luck.randrange(2))
    with_top = top + [each for each in hand if top and each.rank == top[0].rank]
    return luck.choice([f"meld {write_cards(alike)}", f"take {write_cards(with_top)}", f"discard {card}"])


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_bots_finish_a_round_through_any_changes_and_allowed_moves(name, tmp_path):
    luck, rules = random.Random(name), preset(name)
    evening, bot = Evening(name, rules.default_players(), rounds=1), cardnight.bot("steady", 1)
    switches = [
        (rule, each.kind)
        for rule, each in rules.declarations().items()
        if isinstance(each.kind, Flag | Choice)
    ]
    while not evening.scores:
        seat, chance = evening.table.to_act[0], luck.random()
        with suppress(IllegalMove, BadRules, NotNow, Invalid):
            if chance < 0.1:
                rule, kind = luck.choice(switches)
                evening.change(**{rule: luck.choice(getattr(kind, "options", (True, False)))})
            elif chance < 0.6 and evening.table.series.game.allowance:
                evening.allow(seat, _any_move(evening, seat, luck))
        if not evening.scores:
            evening.step(bot)
            views.show_to_one(evening.table, evening.table.viewer(str(seat)), evening.entries[-2:], [])
    evening.check_replay(tmp_path)


def test_a_refusal_that_comes_of_an_exception_offers_to_drop_it():
    fussy = {"when": {"pile": {"to": 4}}, "may_take_pile": False}
    larger = {"when": {"players": {"from": 5}}, "decks": 6}
    position = {"melds": ["As Ah Ad"], "hands": ["9s 9h 4s 5s"], "discards": "9d 6c"}
    found = Evening("hand-and-foot", 2, position, exceptions=[fussy, larger]).ways("take 9d 9s 9h")
    assert [each["house"] for each in found["changes"]] == [{"exceptions": [larger]}]


def test_a_tap_on_a_pile_that_makes_no_meld_offers_the_rules_for_drawing_from_it():
    evening = Evening("hand-and-foot", position={"hands": ["4s 5s 6s"], "discards": "Kh 9c"})
    changed = [name for each in evening.ways("take Kh")["changes"] for name in each["house"]]
    assert changed == ["take_unmelded", "draw_top"]


@pytest.mark.parametrize("house", [{"rounds": 1}, {"target": 1}])
def test_a_change_by_which_the_game_is_over_already_plays_no_further_round(house):
    evening = Evening("golf-4")
    evening.finish_round()
    with pytest.raises(NotNow, match="over already"):
        evening.change(**house)
    assert evening.change(rounds=2) == "next-round"
