"""Encodings, separators, numbers, workbooks, limits and the command."""

import io
import json
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from cardnight.cli import app
from cardnight.sheets import MOST_BYTES, BadSheet, read_sheet
from tests.sheets.test_layouts import SAMPLES, places, read, totals


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_encodings_separators_and_line_ends(encoding, separator, end):
    rows = [["Hand, Knee, and Foot"], [], ["Round", "Muñoz", "Bea"], ["1", '"1,200"', ' "2,005"']]
    data = end.join(map(separator.join, rows)).encode(encoding)
    assert totals(read_sheet(data, "any.txt")) == [{"Muñoz": 1200, "Bea": 2005}]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "-1250",
            "−1250",
            "–1,250",
            "—1.250",
            "\u20101 250",
            "\uff0d\uff11\uff12\uff15\uff10",
            "- 1250",
            "(1,250)",
            "( 1250 )",
            "1250-",
        ),
        *("1.250−", "minus 1250", "'-1250", "-1'250", "-1\xa0250", "-1\u202f250,00", "-1,250.00", "-1250.0"),
        *("-1.25E+03", "-1250 pts", "-1300 + 50", "\u200e-1250", "<1250>"),
    ],
)
def test_every_way_to_write_a_number(text):
    assert totals(read(f"Round;Ada;Bea / 1;{text};+5")) == [{"Ada": -1250, "Bea": 5}]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file := io.BytesIO(), "w", 8) as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


GAME = [["Hole", "Ada", "Bea"], [1, 10, 5.0], [2, "1,000", -7]]


def test_every_worksheet_is_read():
    data = workbook(
        March=[["Played", datetime(2024, 3, 7, 19)], [], *GAME, ["Total", "=SUM(B4:B5)", 3]],
        April=GAME,
        Summary=[["Player", "Total"], ["Ada", 2020]],
        Recipes=[["Scones"]],
    )
    reading = read_sheet(data, "misnamed.csv")
    assert totals(reading) == [{"Ada": 1010, "Bea": -2}] * 2
    assert [game.date for game in reading.games] == [date(2024, 3, 7), None]
    assert [note[1:] for note in reading.notes] == [
        (6, 3, "March"),
        (None, None, "Recipes"),
        (None, None, "Summary"),
    ]


def test_a_formula_gives_its_saved_result():
    data = workbook(Scores=[*GAME, [3, "=B2*2", 1]])
    with pytest.raises(BadSheet, match=r"row 4, column B: .* no saved result"):
        read_sheet(data, "a.xlsx")
    saved = rewritten(data, b"</f><v />", b"</f><v>20</v>")
    assert totals(read_sheet(saved, "a.xlsx")) == [{"Ada": 1030, "Bea": -1}]


def test_a_fraction_in_a_workbook_is_not_thousands():
    with pytest.raises(BadSheet, match="row 4, column B"):
        read_sheet(workbook(Scores=[*GAME, [3, 2.345, 1]]), "a.xlsx")


def test_a_workbook_that_misstates_its_size_is_read_whole():
    data = rewritten(workbook(Scores=GAME), b'ref="A1:C3"', b'ref="A1:A1"')
    assert totals(read_sheet(data, "a.xlsx")) == [{"Ada": 1010, "Bea": -2}]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1," * (MOST_BYTES // 2 + 1), "larger than 5 MB"),
        (lambda: rewritten(workbook(A=GAME), b"<sheetData>", b"<sheetData>" + b" " * 51 * 2**20), "50 MB"),
        (
            lambda: rewritten(workbook(A=GAME), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
            "damaged",
        ),
        (lambda: workbook(A=GAME)[:-200], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (lambda: b"Hole" + b",a" * 400 + b"\n1,1" * 16_000, "spread over more than"),
        (lambda: b"a," * 501, "more than 500 columns"),
    ],
)
def test_files_that_are_refused(make, cause):
    with pytest.raises(BadSheet, match=f"^a.xlsx: .*{cause}"):
        read_sheet(make(), "a.xlsx")


def test_notes_are_not_endless():
    reading = read("Hole,Ada,Bea / 1,1,1 / " + " / ".join(f"{n},1," for n in range(2, 302)))
    assert places(reading)[0] == (3, 3)
    assert [str(note) for note in reading.notes[200:]] == ["There are 100 more notes."]


def test_tally():
    done = CliRunner().invoke(app, ["tally", str(SAMPLES / "by-row.csv")])
    assert done.stdout.splitlines()[:2] == ["Game 1, 2 rounds", "  Ada     2,125"]
    assert "Note: row 1, column G: The column 'piles' is kept out" in done.stdout
    said = json.loads(CliRunner().invoke(app, ["tally", str(SAMPLES / "by-row.csv"), "--json"]).stdout)
    scores = {"Bea": 2905, "Ada": 560, "José": -210}
    assert said["games"][1] == {"totals": scores, "rounds": [scores], "date": None}
    assert [(note["row"], note["column"]) for note in said["notes"]] == [(1, 4), (1, 7)]


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "No such file"), ("Hole,A,B\n1,1,1\n2,2,?", "row 3, column C")]
)
def test_tally_refuses_in_one_line(tmp_path, text, cause):
    file = tmp_path / "sheet.csv"
    if text:
        file.write_text(text)
    done = CliRunner().invoke(app, ["tally", str(file)])
    [line] = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (2, "")
    assert line.startswith(f"cardnight: {file}: {cause}")
