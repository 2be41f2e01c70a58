"""Sheets as people lay them out. In each text, " / " ends a row."""

import json
import re
import shlex
from datetime import date

import pytest
from typer.testing import CliRunner

from cardnight.cli import app
from cardnight.score_import import BadSpreadsheet, read_spreadsheet
from tests.score_import.club_layouts import CLEAR, OPEN
from tests.score_import.helpers import SAMPLES, as_file, places, read, totals, workbook
from tests.score_import.layouts import NOTED, ONE_GAME, TWO_GAMES

RIGHT = json.loads((SAMPLES / "right.json").read_text(encoding="utf-8"))


def in_short(games):
    return " ; ".join(",".join(f"{name} {total}" for name, total in game.items()) for game in games)


@pytest.mark.parametrize("name", RIGHT)
def test_the_samples(name):
    reading = read_spreadsheet((SAMPLES / name).read_bytes(), name)
    assert totals(reading) == RIGHT[name]
    notes = [note.text for note in reading.notes if "is kept out" not in note.text]
    assert ["hidden" in text for text in notes] == [True] * (name == "hidden-row.xlsx")


@pytest.mark.parametrize(("text", "right"), CLEAR.values(), ids=CLEAR)
def test_a_clubs_layout_is_read_with_no_false_alarm(text, right):
    reading = read(text)
    assert in_short(totals(reading)) == right
    assert [note.text for note in reading.notes if "add up" in note.text] == []


@pytest.mark.parametrize(("text", "words", "results"), OPEN.values(), ids=OPEN)
def test_two_readings_are_refused_with_the_options_that_give_each(tmp_path, text, words, results):
    (file := tmp_path / "sheet.csv").write_bytes(as_file(text))
    refused = CliRunner().invoke(app, ["tally", str(file)])
    [line] = refused.stderr.splitlines()
    assert (refused.exit_code, words in line) == (2, True), line
    ways = re.findall(r"(--.+?) \(", line.partition(" Say ")[2])
    said = [CliRunner().invoke(app, ["tally", str(file), "--json", *shlex.split(way)]) for way in ways]
    assert [each.stderr for each in said] == [""] * len(results)
    assert [in_short(game["totals"] for game in json.loads(each.stdout)["games"]) for each in said] == results


@pytest.mark.parametrize("text", ONE_GAME.values(), ids=ONE_GAME)
def test_a_clear_sheet_needs_no_note(text):
    reading = read(text)
    assert (totals(reading), reading.notes) == ([{"Ada": 70, "Bea": 21}], [])


@pytest.mark.parametrize(("text", "noted"), NOTED.values(), ids=NOTED)
def test_what_is_wrong_or_doubtful_is_noted_by_row_and_column(text, noted):
    reading = read(text)
    assert (totals(reading), places(reading)) == ([{"Ada": 70, "Bea": 21}], noted)


@pytest.mark.parametrize(
    ("ada", "bea", "absent"),
    [
        ("111111111", "111      ", (1,)),
        ("111111111", "11111111 ", (1,)),
        ("111111111", "111   111", (1,)),
        ("11 111 11", "111      ", (1,)),
        ("11 111 11", "11111111 ", ()),
        ("1 1  1 11", " 1 11 1  ", ()),
    ],
)
def test_leaving_early_is_told_from_empty_cells_for_0(ada, bea, absent):
    rows = (f"{hole},{a},{b}" for hole, (a, b) in enumerate(zip(ada, bea, strict=True), 1))
    [game] = read(" / ".join(["Hole,Ada,Bea", *rows])).games
    assert game.left_early == absent


def test_a_game_with_no_number_is_noted():
    assert places(read("game,player,score / ?,Ada,1 / 1,Bea,2")) == [(2, 1)]


def test_a_note_gives_both_totals():
    [note] = read("Hole,Ada,Bea / 1,1000,5 / 2,60,16 / Total,1070,21").notes
    assert (
        str(note) == "row 4, column B: The total for Ada is given as 1,070, but the scores add up to 1,060."
    )


@pytest.mark.parametrize("text", TWO_GAMES.values(), ids=TWO_GAMES)
def test_games_are_told_apart(text):
    reading = read(text)
    assert (totals(reading), reading.notes) == ([{"Ada": 4, "Bea": 6}, {"Ada": 12, "Bea": 14}], [])


@pytest.mark.parametrize(
    ("text", "dates", "noted"),
    [
        ("Golf on March 7, 2024 / Hole,Ada,Bea / 1,1,2", [date(2024, 3, 7)], []),
        ("Date:,7.3.24 / Hole,Ada,Bea / 1,1,2", [date(2024, 3, 7)], []),
        ("Date,Ada,Bea / 45358,1,2", [date(2024, 3, 7)], []),
        ("Exported 2024-03-07 / Hole,Ada,Bea / 1,1,2", [None], []),
        ("Date,Ada,Bea / 3/7/2024,1,2 / 3/14/2024,1,2", [date(2024, 3, 7), date(2024, 3, 14)], []),
        ("Date,Ada,Bea / 3/7/2024,1,2 / 14/7/2024,1,2", [date(2024, 7, 3), date(2024, 7, 14)], []),
        ("Date,Ada,Bea / 3/7/2024,1,2", [None], [(2, 1)]),
    ],
)
def test_a_date_is_never_guessed(text, dates, noted):
    reading = read(text)
    assert ([game.date for game in reading.games], places(reading)) == (dates, noted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("Hole,Ada,Bea", "no scores were found"),
        ("1,2,3 / 4,5,6", "no scores were found"),
        ("Hole,Ada,Bea / 1,1,2 / 2,1O,2", "row 3, column B: '1O' is not a whole number"),
        ("Hole,Ada,Bea / 1,1,2 / 2,3,12.5", "row 3, column C: '12.5' is not a whole number"),
        ("Hole,Ada,Bea / 1,1,2.5 / 2,3,1.5", "row 2, column C: '2.5' is not a whole number"),
        ("Hole,Ada,Bea / 1,1,2 / 2,ten,two", "row 3, column B: 'ten'"),
        ("Hole,Ada,Bea / 1,1,2 / 2,3,1e30", "row 3, column C: '1e30' is too large"),
        ("Hole,Ada,ada / 1,1,2", "row 1, column C: 'Ada' heads two columns"),
        ("Round,Ada,Bea / 1,1,300,480 / 2,5,5", "row 2, column B: the row has more cells"),
        ('Round,Ada,Bea / 1,"5,5 / 2,5,5', "row 2, column B: a quotation mark is left open"),
        ("round,player,score / 1,Ada,5 / 1,,6", "row 3, column B: this row has scores, but no name"),
        ("date,Round 1,Round 2 / 2024-03-07,5,6", "row 1, column B: nothing says whose"),
        ("game,score_books,score_cards,piles / 1,5,6,7", "row 1, column B: nothing says whose"),
        ("Date,Score,Team 2,Score / 2024-01-05,5,Owls,6", "row 1, column B: nothing says whose"),
        ("Round,Ada,Bea / 1,10-7,5 / 2,3,4", "row 2, column B: '10-7' is not a whole number"),
        ("Us,Round 1,Round 2 / Books,1000,1200 / Cards,250,300", "row 1, column B: nothing says whose"),
        ("Us / Round,Books,Red threes,Total / 1,1150,100,1250", "row 2, column B: nothing says whose"),
        ("round,player,piles / 1,Ada,5", "Nothing is called score or points. Is the score in 'piles'"),
        ("game,round,first,score_books,score_cards / 1,1,,5,6", "row 1, column D: nothing says whose"),
    ],
)
def test_a_sheet_whose_totals_cannot_be_known_is_refused(text, message):
    with pytest.raises(BadSpreadsheet) as refusal:
        read(text)
    assert str(refusal.value).startswith(f"sheet.csv: {message}")


@pytest.mark.parametrize(
    "name", ["=1+1", "<b>", "Max", "Min", "Team 1", "Player 2", "We", "Ivy", "间蝴", "McCardsley", "Di"]
)
def test_a_name_stays_as_it_is(name):
    for text in (f"Round,{name},Bea / 1,1,2 / 2,3,4", f"round,player,score / 1,{name},4 / 1,Bea,6"):
        assert totals(read(text)) == [{name: 4, "Bea": 6}]


def test_worksheets_called_rounds_are_one_game():
    rounds = {
        f"Round {n}": [["Name", "Score"], *rows]
        for n, rows in enumerate([[["Ann", 5], ["Bob", 7]], [["Bob", 8], ["Ann", 7]]], 1)
    }
    assert totals(read_spreadsheet(workbook(**rounds), "book.xlsx")) == [{"Ann": 12, "Bob": 15}]
