"""Score sheets as people keep them."""

from cardnight.sheets.reading import read_sheet
from cardnight.sheets.report import BadSheet, Note, Reading, SheetGame
from cardnight.sheets.rows import MOST_BYTES

__all__ = ["MOST_BYTES", "BadSheet", "Note", "Reading", "SheetGame", "read_sheet"]
