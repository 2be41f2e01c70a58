"""Game records."""

import json

import pytest

from cardnight import Match
from cardnight.engine import record
from cardnight.engine.catalogue import PRESETS
from tests.engine.helpers import play_round


@pytest.fixture
def saved(tmp_path):
    match = play_round(Match("golf-6", 2, seed=3), "steady")
    match.play(0, "flip 1")
    match.save(tmp_path / "game.json")
    return match, tmp_path / "game.json"


def test_play_goes_on_from_a_record_as_it_would_have(saved):
    match, path = saved
    loaded = Match.load(path)
    assert loaded.view(0) == match.view(0)
    assert play_round(loaded, "steady")._series == play_round(match, "steady")._series


def test_a_record_needs_no_seed_no_preset_and_no_format(saved, monkeypatch):
    match, path = saved
    stored = json.loads(path.read_text())
    assert stored.pop("format") == 1
    path.write_text(json.dumps(stored | {"seed": None}))
    monkeypatch.delitem(PRESETS, "golf-6")
    assert Match.load(path)._series == match._series


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_that_an_editor_saved_again(saved, encoding):
    match, path = saved
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert Match.load(path).scores == match.scores


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda stored: stored.update(format=3), "format 3 is from a newer cardnight"),
        (lambda stored: stored.pop("rules"), "rules is missing"),
        (lambda stored: stored.update(players="2"), "players must be a whole number"),
        (lambda stored: stored["rules"].update(rows=1), "rows must be"),
        (lambda stored: stored["rules"].update(family="poker"), "no family of games 'poker'"),
        (lambda stored: stored["rounds"][0].update(scores=[0, 99]), r"round 1: the record says \[0, 99\]"),
        (lambda stored: stored["rounds"][0]["moves"].pop(), "round 1: .* no score yet"),
        (lambda stored: stored["rounds"][0]["moves"].append("0 flip 1"), "The round is over by then"),
        (lambda stored: stored["rounds"][1].update(moves=["flip 1"]), "round 2, move 1, .* number of a seat"),
        (lambda stored: stored["rounds"][1].update(shuffles=["As Ks"]), "round 2 lacks a shuffle"),
        (lambda stored: stored.update(rounds=[]), "it has no round"),
    ],
)
def test_a_spoiled_record_is_refused_by_its_cause(saved, spoil, cause):
    _, path = saved
    stored = json.loads(path.read_text())
    spoil(stored)
    path.write_text(json.dumps(stored))
    with pytest.raises(ValueError, match=rf"game\.json: .*{cause}"):
        Match.load(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1"),
        (b'{\n"rules": {', "line 2"),
        (b"[]", "an object"),
        (b"[" * 99_999, "too deeply"),
        (b"\x81", "not text"),
    ],
    ids=["empty", "cut short", "a list", "deep", "binary"],
)
def test_a_file_that_is_no_record(tmp_path, content, cause):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        Match.load(tmp_path / "game.json")


def test_a_missing_or_huge_record(saved, monkeypatch):
    _, path = saved
    with pytest.raises(ValueError, match="No such file"):
        Match.load(path.with_name("none.json"))
    monkeypatch.setattr(record, "MOST_BYTES", 1024)
    with pytest.raises(ValueError, match="larger than 1 KiB"):
        Match.load(path)
