"""Hints, and records laid out to be stepped through."""

import json

import pytest

from cardnight import Match, bot
from cardnight.engine.bots import coach
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.errors import NotFound
from cardnight.engine.record import MOST_BYTES, Record
from cardnight.server.tables import reviews
from cardnight.tables import review
from tests.positions import LATE
from tests.server.tables.helpers import BLUNDER


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_hint_is_the_coachs_and_depends_on_no_hidden_card(server):
    match = Match("golf-6", 2, position=BLUNDER)
    move, reason = coach.advise(match.view(0), match.legal_moves(0))
    for stock in ("Kc", "Qc"):
        table = server.stored_table("golf-6", 2, BLUNDER | {"stock": stock}, (0, 1))
        seq = table.get()["seq"]
        offer = {"verb": "swap", "slot": int(str(move).split()[1])}
        lead = "Put the queen of spades in place of your 7 of diamonds"
        assert table.query("hint", 0).json() == {
            "move": str(move),
            "offer": offer,
            "reason": reason,
            "lead": lead,
        }
        assert table.get()["seq"] == seq


def test_a_hint_is_for_ones_own_turn_while_the_host_allows_it(server):
    table = server.stored_table("golf-6", 2, LATE, (0, 1), {"knock": True})
    assert refusal(table.query("hint")) == (401, "no-token")
    assert refusal(table.query("hint", 1)) == (422, "not-your-turn")
    assert table.post("settings", 1, hints=False).status_code == 403
    table.post("settings", 0, hints=False).raise_for_status()
    assert refusal(table.query("hint", 0)) == (409, "hints-off")
    table.post("settings", 0, hints=True).raise_for_status()
    # The next round is dealt already, and a hint would tell of its cards.
    assert table.play(0, "knock")["between_rounds"]
    assert refusal(table.query("hint", 0)) == (422, "not-your-turn")


def test_a_hint_in_solitaire_makes_the_hole_practice(server):
    table = server.table("golf-solitaire", 1)
    table.post("settings", 0, hints=False).raise_for_status()
    assert table.query("hint", 0).status_code == 409
    assert table.get()["course"]["practice"] == []
    table.post("settings", 0, hints=True).raise_for_status()
    assert table.query("hint", 0).json()["move"] in table.get(0)["legal"]
    assert table.get()["course"]["practice"] == [1]


@pytest.mark.parametrize("preset", PRESETS)
def test_each_step_is_the_game_as_it_stood_with_every_card_open(preset, tmp_path):
    match, views = Match(preset, seed=2, house={"rounds": 2}), []
    players = [bot("steady", seed=seat) for seat in range(match.players)]
    while not match.over:
        seat = match.to_act[0]
        views.append(match.view(None).to_dict())
        match.play(seat, players[seat].choose(match.view(seat), match.legal_moves(seat)))
    match.save(tmp_path / "game.json")
    rounds = [
        each.show() for each in review.Review.of(Record.load(tmp_path / "game.json"), "").rounds.values()
    ]
    assert [each["finished"]["scores"] for each in rounds] == list(match.scores)
    seen = iter(views)
    for each in rounds:
        view = {}
        for step in each["steps"][:-1]:
            view |= step["view"]
            assert "??" not in json.dumps(view)
            assert len(view["stock"].split()) == view["stock_size"]
            public = next(seen)
            for key in public.keys() & {"round", "turn", "discards", "melds", "columns", "stock_size"}:
                assert view[key] == public[key]


def test_a_tables_game_opens_once_it_is_over_with_names_adjustments_and_marks(server):
    table = server.stored_table("golf-6", 2, BLUNDER, (0, 1))
    assert refusal(table.query("open-review", 0)) == (409, "not-over")
    table.play(0, "swap 1")
    table.play(1, "draw", "swap 6")
    table.post("adjustments", 0, round=9, side=1, label="Late", points=3).raise_for_status()
    scores = table.get()["scores"][0]
    table.post("again", 0).raise_for_status()
    table.post("settings", 0, closed=True).raise_for_status()
    assert refusal(table.query("open-review", game=1)) == (401, "table-closed")
    route = f"/api/reviews/{table.query('open-review', 1, game=1).json()['id']}"
    assert [seat["name"] for seat in server.http.get(route).json()["seats"]] == ["North", "East"]
    finished = server.http.get(f"{route}/rounds/9").json()["finished"]
    assert (
        [sum(line["points"] for line in lines) for lines in finished["lines"]] == finished["scores"] == scores
    )
    worst = server.http.get(f"{route}/rounds/9/marks").json()["marks"][0]
    assert (worst["step"], worst["seat"]) == (0, 0)
    assert worst["cost"] >= 1
    assert worst["better"] != "swap 1"
    assert refusal(server.http.get(f"{route}/rounds/1")) == (404, "no-such-round")


def test_the_coach_works_in_spells_and_sees_only_the_movers_view(tmp_path, monkeypatch):
    match, views, judged = Match("canasta", seed=1), [], []
    for _ in range(12):
        seat = match.to_act[0]
        views.append(match.view(seat))
        match.play(seat, match.legal_moves(seat)[0])
    match.save(tmp_path / "game.json")
    monkeypatch.setattr(review, "SPELL", -1)
    monkeypatch.setattr(coach, "cost", lambda view, *_: judged.append(view) or 0)
    round = review.Review.of(Record.load(tmp_path / "game.json"), "").round(1)
    assert [round.judge(first).judged for first in range(12)] == list(range(1, 13))
    assert [(each.to_dict(), each.events) for each in judged] == [
        (each.to_dict(), each.events) for each in views
    ]


def test_a_file_opens_however_it_was_saved_and_a_bad_one_is_explained(server, tmp_path):
    def send(data):
        return server.http.post("/api/reviews?name=ours.json", content=data)

    match = Match("golf-6", seed=1)
    match.play(0, "flip 1")
    match.save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text()
    assert send((text + " " * 100_000).encode("utf-16")).json() == send(text).json()
    assert (
        "ours.json: round 1, move 1, '0 flip 7'" in send(text.replace("flip 1", "flip 7")).json()["message"]
    )
    assert "ours.json, line" in send(text[:200]).json()["message"]
    assert refusal(send(b" " * (MOST_BYTES + 1))) == (413, "too-large")
    assert "no longer open" in server.http.get("/replay/none").text


def test_the_review_that_was_used_longest_ago_makes_room(tmp_path, monkeypatch):
    def open_game(seed):
        Match("golf-6", seed=seed).save(tmp_path / "game.json")
        return kept.open(Record.load(tmp_path / "game.json"), "")

    monkeypatch.setattr(reviews, "MOST_REVIEWS", 2)
    kept = reviews.Reviews(None)
    first, second = open_game(1), open_game(2)
    kept.get(first)
    open_game(3)
    assert kept.get(first).size == 0
    with pytest.raises(NotFound):
        kept.get(second)
