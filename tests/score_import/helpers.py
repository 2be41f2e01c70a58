"""Sheets to read, made from short texts and lists."""

import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from cardnight.score_import import Choices, read_spreadsheet
from tests.score_import.club_layouts import CLEAR, OPEN
from tests.score_import.layouts import NOTED, ONE_GAME, TWO_GAMES

READABLE = [
    *ONE_GAME.values(),
    *TWO_GAMES.values(),
    *(case[0] for cases in (NOTED, CLEAR) for case in cases.values()),
]
SHEETS = [*READABLE, *(case[0] for case in OPEN.values())]
SAMPLES = Path(__file__).with_name("samples")
GAME = [["Hole", "Ada", "Bea"], [1, 10, 5.0], [2, "1,000", -7]]


def as_file(text):
    """In the text, " / " ends a row."""
    return text.replace(" / ", "\n").encode()


def read(text, choices=None):
    return read_spreadsheet(as_file(text), "sheet.csv", choices or Choices())


def totals(reading):
    return [dict(zip(game.names, game.totals, strict=True)) for game in reading.games]


def places(reading):
    return [(note.row, note.column) for note in reading.notes]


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
