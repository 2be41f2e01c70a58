"""`cardnight arena`."""

import json
import re
import sys
from statistics import fmean

import pytest

from cardnight import Match

QUICK = "--set rounds=1 --jobs 1"


def test_the_better_bot_wins_and_json_stands_alone(arena):
    result = arena(f"golf-6 arena_bots:Sloppy steady --games 19 --json {QUICK}")
    found = json.loads(result.stdout)
    sloppy, steady = found["bots"]
    assert (sloppy["name"], steady["name"], found["games"]) == ("arena_bots:Sloppy", "steady", 20)
    assert sloppy["win_rate"] + steady["win_rate"] == pytest.approx(1)
    assert 0.5 < steady["interval"][0] < steady["win_rate"] <= steady["interval"][1] <= 1
    assert steady["lead"] == pytest.approx(sloppy["mean_score"] - steady["mean_score"])
    assert steady["lead"] > steady["lead_margin"] > 0
    assert "thinking" in result.stderr


def test_the_table_says_whether_the_result_is_more_than_luck(arena):
    clear = arena(f"golf-6 random steady --games 30 {QUICK}")
    assert clear.stdout.startswith(
        "Six-card Golf, 2 players: 30 games, on 15 deals from every side. Seed 0.\n"
    )
    assert "steady wins most, by more than luck explains. A low score is good." in clear.stdout
    assert clear.stderr.startswith("Time a move: random ")
    level = arena(f"golf-6 random random --games 4 {QUICK}").stdout
    assert re.search(r"\nrandom \(2\) +50.0% +\d+.\d% to \d+.\d% ", level)
    assert "do not tell random (1) and random (2) apart" in level


def test_every_deal_is_played_from_every_seat(arena):
    arena(f"golf-6 arena_bots:Notes random random --games 6 --seed 4 {QUICK}")
    tops = [Match("golf-6", 3, seed=4_000_000 + deal).view(None).to_dict()["discards"] for deal in (0, 1)]
    assert sorted(sys.modules["arena_bots"].Notes.seen) == sorted((n, top) for n in range(3) for top in tops)


def test_jobs_change_nothing_even_for_a_bot_that_ignores_its_seed(arena):
    line = "golf-6 arena_bots:Sloppy random --games 12 --set rounds=1 --json"
    one = arena(f"{line} --jobs 1").stdout
    assert arena(f"{line} --jobs 2").stdout == one != arena(f"{line} --jobs 1 --seed 1").stdout


@pytest.mark.parametrize(("bots", "players"), [(2, 4), (3, 3)])
def test_a_name_is_a_side(arena, bots, players):
    found = json.loads(
        arena(f"hand-and-foot {'random ' * bots} --games 1 --set decks=3 --json {QUICK}").stdout
    )
    assert (found["players"], found["games"], len(found["bots"])) == (players, bots, bots)


def test_in_solitaire_each_bot_plays_the_same_cards_alone(arena, tmp_path):
    def total(deal):
        match = Match("golf-solitaire", seed=deal, house={"rounds": 1, "king": "wrap"})
        while not match.over:
            match.play(0, match.legal_moves(0)[0])
        return match.totals[0]

    code = "class Bot:\n  def choose(self, view, legal_moves): return legal_moves[0]"
    (tmp_path / "greedy.py").write_text(code)
    line = f"--games 20 --set king=wrap {QUICK}"
    greedy, twin, idle = json.loads(
        arena(f"golf-solitaire greedy:Bot greedy:Bot random --json {line}").stdout
    )["bots"]
    assert greedy["mean_score"] == fmean(map(total, range(20)))
    assert 0.5 >= greedy["win_rate"] == twin["win_rate"] > idle["win_rate"]
    assert 2 * greedy["win_rate"] + idle["win_rate"] == pytest.approx(1)
    alone = arena(f"golf-solitaire greedy:Bot {line}").stdout
    assert f"{greedy['mean_score']:.1f} ± " in alone
    assert "%" not in alone


def test_a_bot_that_raises_is_reported_with_its_line_and_a_position_to_debug(arena):
    result = arena("golf-6 random arena_bots:Raises --jobs 1")
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.match(
        r"cardnight: The bot arena_bots:Raises, in seat \d, round 2 of the game with seed 0, "
        r'raised KeyError.*\n  File ".*arena_bots.py", line 13, in choose\n',
        result.stderr,
    )
    position = json.loads(result.stderr.partition("\nPosition: ")[2])
    match, seat = Match("golf-6", 2, position=position), position["seat"]
    with pytest.raises(KeyError):
        sys.modules["arena_bots"].Raises().choose(match.view(seat), match.legal_moves(seat))
    assert arena("golf-6 random arena_bots:Raises --jobs 2").stderr == result.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Cheats", "chose the illegal move 'swap 9'. Your grid has slots 1 to 6."),
        ("Forgets", "chose the illegal move 'None'."),
        ("Leaves", "raised SystemExit: 0"),
    ],
)
def test_a_bot_without_a_legal_move_is_reported_with_the_position(arena, name, words):
    result = arena(f"golf-6 arena_bots:{name} random --json {QUICK}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(each in result.stderr for each in (words, "\nLegal moves: ", '\nPosition: {"seat": '))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("golf-7 random random", "Did you mean golf-"),
        ("golf-6 random", "takes 2 to 12 bots, one for each side, not 1"),
        ("hand-and-foot random random random random --players 4", "has 2 sides, so name 2 bots, not 4"),
        ("golf-6 random random --players 13", "players must be"),
        ("golf-6 random random --set rows=9", "rows must be"),
        ("golf-6 random random --set opening_flips=30", "opening_flips"),
        ("golf-6 random clever", "There is no bot 'clever'"),
        ("golf-6 random arena_bots:Nobody", "cannot be loaded"),
        ("golf-6 random random --games 0", "--games must be from 1 to 1,000,000"),
        ("golf-6 random random --jobs 0", "--jobs must be from 1"),
        ("golf-6 random random --report no/such.html", "--report no/such.html: No such file"),
        ("golf-6 random arena_bots:Crashes --jobs 2", "A process died"),
    ],
)
def test_bad_input_gets_one_line(arena, line, words):
    result = arena(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_a_failed_run_leaves_the_last_report_alone(arena, tmp_path):
    (tmp_path / "old.html").write_text("last week's")
    for name in ("old", "new"):
        result = arena(f"golf-6 random arena_bots:Picky --report {name}.html {QUICK}")
        assert "arena_bots:Picky could not be made: AssertionError: only seed 0" in result.stderr
    assert {path.read_text() for path in tmp_path.glob("*.html")} == {"last week's"}


@pytest.mark.parametrize("line", ["random steady random --games 9", "random random --games 1"])
def test_the_report_is_one_file_with_the_same_figures(arena, tmp_path, line):
    (tmp_path / "ours.toml").write_text('name = "<b>Ours</b>"\nbased_on = "golf-6"')
    result = arena(f"ours.toml {line} --report out.html {QUICK}")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    figures = re.findall(r"[\d.]+% to [\d.]+%|[-\d.]+ ± [\d.]+", result.stdout)
    assert figures
    assert all(f"<td>{figure}</td>" in page for figure in figures)
    assert "&lt;b&gt;Ours" in page
    assert "<svg" in page
    assert not re.search(r"<b>|<script|src=|href=|url\(|\bnan\b", page)
    again = re.search(r"<code>cardnight arena (.*)</code>", re.sub("</?span>", "", page))[1]
    assert arena(f"{again} --jobs 1").stdout == result.stdout


def test_a_terminal_gets_a_progress_bar(arena, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    result = arena(f"golf-6 random random --games 4 --json {QUICK}")
    assert "4/4" in result.stderr
    assert json.loads(result.stdout)["games"] == 4
