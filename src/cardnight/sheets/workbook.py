"""From an xlsx file to rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from cardnight.sheets.cells import tidy
from cardnight.sheets.report import BadSheet, Report
from cardnight.sheets.rows import Row, filled_rows

MOST_UNPACKED = 50 * 2**20
# Empty ones count: a few bytes can place a cell a million rows down, or 16,000 columns across.
_MOST_SPANNED = 20_000_000


def worksheets(data: bytes, report: Report) -> dict[str, list[Row]]:
    try:
        _check_package(data, report)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and drawings, which hold no scores
            return _Workbook(data, report).read()
    except BadSheet:
        raise
    except Exception as error:  # a damaged file raises whatever zipfile, the XML parser or openpyxl meets
        report.worksheet = None
        raise report.refusal(
            "this is damaged, or is not an xlsx file. Save it again as xlsx or CSV."
        ) from error


def shown_title(title: str) -> str:
    """A spreadsheet allows 31 characters, but a file can hold anything."""
    return tidy(title[:60])


def _check_package(data: bytes, report: Report) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise report.refusal(f"the file unpacks to more than {MOST_UNPACKED >> 20} MB.")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # Read in a measured gulp, a part that understates its size fails its checksum and costs no more.
            with package.open(part) as file:
                if b"<!ENTITY" in file.read(part.file_size + 1).replace(b"\0", b""):
                    raise zipfile.BadZipFile


class _Workbook:
    def __init__(self, data: bytes, report: Report) -> None:
        self._data = data
        self._report = report
        self._cells = 0
        self._results: Any = None

    def read(self) -> dict[str, list[Row]]:
        sheets = self._open(results=False).worksheets
        read = {}
        for sheet in sheets:
            self._report.worksheet = shown_title(sheet.title) if len(sheets) > 1 else None
            if sheet.sheet_state != "visible":
                self._report.note("This sheet is hidden, so it is kept out.")
            elif rows := list(filled_rows(self._texts(sheet), self._report)):
                read[sheet.title] = rows
        self._report.worksheet = None
        return read

    def _open(self, results: bool) -> Any:
        from openpyxl import load_workbook

        book: Any = load_workbook(io.BytesIO(self._data), read_only=True, data_only=results, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
        return book

    def _texts(self, sheet: Any) -> Iterator[list[str]]:
        """openpyxl gives formulas or their results. From the first formula on, both are read."""
        results = None
        for count, values in enumerate(sheet.iter_rows(values_only=True), 1):
            self._cells += len(values) + 1
            if self._cells > _MOST_SPANNED:
                raise self._report.refusal(f"the file spreads over more than {_MOST_SPANNED:,} cells.")
            texts = ["" if value is None else _text(value) for value in values]
            if results is None and any(text.startswith("=") for text in texts if text):
                self._results = self._results or self._open(results=True)
                results = self._results[sheet.title].iter_rows(min_row=count)
            for column, cell in enumerate(next(results, ()) if results else ()):
                if cell.value is not None or cell.data_type == "str":
                    texts[column] = "" if cell.value is None else _text(cell.value)
            yield texts


def _text(value: object) -> str:
    if isinstance(value, float):
        # With three decimals it would be taken for thousands.
        return str(round(value)) if abs(value - round(value)) < 1e-6 else f"{value:.4f}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "=…" if type(value).__name__.endswith("Formula") else str(value)
