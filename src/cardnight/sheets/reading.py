"""Reading a whole file."""

import re
from dataclasses import replace

from cardnight.sheets.adding import Adder
from cardnight.sheets.blocks import find_blocks
from cardnight.sheets.by_column import read_by_column
from cardnight.sheets.by_row import name_column, read_by_row
from cardnight.sheets.cells import Names
from cardnight.sheets.dates import read_dates, readings
from cardnight.sheets.report import Reading, Report, SheetGame
from cardnight.sheets.rows import MOST_BYTES, Row, text_rows
from cardnight.sheets.workbook import shown_title, worksheets

_SUMMARY = re.compile(r"(?i)summary|standings|totals|stat(istic)?s|leader ?board|rules")


def read_sheet(data: bytes, file_name: str) -> Reading:
    """The games in a CSV, TSV or xlsx file, or `BadSheet`. Its bytes say which it is, not its name."""
    report = Report(file_name)
    return read_pages(read_rows(data, report), report)


def read_rows(data: bytes, report: Report) -> dict[str, list[Row]]:
    """By worksheet."""
    if len(data) > MOST_BYTES:
        raise report.refusal(f"the file is larger than {MOST_BYTES >> 20} MB.")
    pages = worksheets(data, report) if data.startswith(b"PK\3\4") else {"": text_rows(data, report)}
    if not any(pages.values()):
        raise report.refusal("the file is empty.")
    return pages


def read_pages(pages: dict[str, list[Row]], report: Report) -> Reading:
    names = Names(report)
    games = []
    for title, rows in pages.items():
        report.worksheet = shown_title(title) if len(pages) > 1 else None
        if _SUMMARY.fullmatch(title) and not all(map(_SUMMARY.fullmatch, pages)):
            report.note("By its name this sheet holds no games of its own, so it is kept out.")
        elif found := _read_page(title, rows, names, report):
            games += found
        else:
            report.note("No scores were found on this sheet.")
    if not games:
        report.worksheet = None
        raise report.refusal(
            "no scores were found. A sheet needs a row of names with the rounds under it, "
            "or columns called Player and Score."
        )
    return Reading(games, report.notes())


def _read_page(title: str, rows: list[Row], names: Names, report: Report) -> list[SheetGame]:
    games, days = [], []
    for block in find_blocks(rows, report):
        player = name_column(block)
        adder = Adder(report)
        drafts = (
            read_by_column(block, names, report)
            if player is None
            else read_by_row(block, player, names, report)
        )
        for lines, day in drafts:
            if game := adder.add(lines):
                games.append(game)
                days.append(day)
    titled = set(readings(title).values())
    otherwise = titled.pop() if len(titled) == 1 else None
    dates = read_dates(days, report)
    return [replace(game, date=date or otherwise) for game, date in zip(games, dates, strict=True)]
