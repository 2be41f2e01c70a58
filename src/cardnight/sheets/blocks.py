"""Finding the tables on a page: each a heading and the rows under it, among titles and remarks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cardnight.core.words import quoted
from cardnight.sheets.cells import is_no_score, number
from cardnight.sheets.dates import readings
from cardnight.sheets.labels import Kind, is_round, label
from cardnight.sheets.report import Cell, Report
from cardnight.sheets.rows import Row

_KEYS = (Kind.PLAYER, Kind.TEAM, Kind.GAME, Kind.ROUND, Kind.DATE)
_PARTS = (Kind.SCORE, Kind.BONUS, Kind.TOTAL)


@dataclass
class Block:
    heading: Row
    parts: Row | None = None  # a second heading: "Books" and "Cards" under each name
    date: Cell | None = None  # from the title
    rows: list[Row] = field(default_factory=list)

    def column(self, kind: Kind) -> int | None:
        return next(iter(_keys(self.heading, kind)), None)

    def keep_out(self, column: int, report: Report) -> None:
        heading = self.heading.text(column) or (self.parts.text(column) if self.parts else "")
        what = f"The column {quoted(heading)}" if heading else "This column has no heading, and"
        report.note(f"{what} is kept out of the totals.", self.heading.number, column)

    def check_edges(self, used: set[int | None], report: Report) -> None:
        """Name the columns that are not read, and refuse a row that unquoted thousands have pushed along."""
        filled = {column for row in self.rows for column, text in enumerate(row.texts) if text}
        for column in sorted((filled | {n for n, text in enumerate(self.heading.texts) if text}) - used):
            self.keep_out(column or 0, report)
        usual = max(self.heading.commas, min((row.commas for row in self.rows if row.texts[1:]), default=0))
        for row in self.rows:
            if row.commas > usual or (row.commas and number(row.text(self.heading.commas + 1)) is not None):
                _check_thousands(row, report)


def _check_thousands(row: Row, report: Report) -> None:
    for column, pair in reversed(list(enumerate(pairwise(row.texts)))):
        if re.fullmatch(r"[-(]?[1-9]\d?,\d{3}\)?", joined := ",".join(pair)):
            cause = f"the row has more cells than the heading. If {joined} is one number, remove its comma."
            raise report.refusal(cause, row.number, column)


def find_blocks(rows: Sequence[Row], report: Report) -> Iterator[Block]:
    block: Block | None = None
    above: list[Row] = []  # the rows since the last one with scores
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if not _has_scores(row) or _counts_rounds(row, following):
            above.append(row)
            continue
        if above and (found := _headed(above, row, block)):
            if block:
                yield from _side_by_side(block, report)
            block = found
        elif block:
            block.rows += above
        else:
            if len(_numbers(row)) > 1:
                report.note("This row has no names above it, so it is kept out.", row.number)
            above = [each for each in [*above[-5:], row] if _date_in([each])][-1:]
            continue
        block.rows.append(row)
        above = []
    if block:
        block.rows += above
        yield from _side_by_side(block, report)


def _numbers(row: Row) -> list[int]:
    return [column for column, text in enumerate(row.texts) if text and number(text) is not None]


def _has_scores(row: Row) -> bool:
    numbers = _numbers(row)
    if len(numbers) == 1 and sum(map(bool, row.texts)) <= 2:
        # "Game, 2" and a lone year are titles.
        return bool(before := row.text(max(numbers[0] - 1, 0))) and label(before).kind is not Kind.GAME
    return bool(numbers)


def _keys(row: Row, *kinds: Kind) -> list[int]:
    labels = enumerate(map(label, row.texts))
    return [column for column, read in labels if read.kind in kinds and read.number is None]


def _counts_rounds(row: Row, following: Row | None) -> bool:
    """A heading such as "Player, 1, 2, 3"."""
    columns = _numbers(row)
    if following is None or not columns:
        return False
    counts = [number(row.texts[column]) or 0 for column in columns]
    if counts[0] not in (1, 10, 50) and counts[-1] != 1:
        return False
    corner = _keys(row, Kind.PLAYER, Kind.TEAM)
    if not corner:
        corner = _keys(row, Kind.ROUND) or [columns[0] - 1] * (
            columns[0] > 0 and not row.text(columns[0] - 1)
        )
        steps = {abs(b - a) for a, b in pairwise(counts)}
        if not corner or not (steps == {1} or row.text(corner[0])):
            return False
    return label(following.text(corner[0])).kind in (Kind.OTHER, Kind.ASIDE)


def _headed(above: list[Row], first: Row, last: Block | None) -> Block | None:
    """A new block, if one of the rows above its first scores is a heading."""
    numbers = _numbers(first)
    merit, at = max((_merit(row, first, numbers), at) for at, row in list(enumerate(above))[-6:])
    if not merit:
        return None
    heading, rest = above[at], above[at + 1 :]
    parts = None
    if rest and _is_parts(rest[0]):
        parts, rest = rest[0], rest[1:]
    elif at and _is_parts(heading) and not _keys(heading, Kind.PLAYER, Kind.TEAM) and _names(above[at - 1]):
        heading, parts, at = above[at - 1], heading, at - 1
    titles = above[:at]
    if last:
        last.rows += [row for row in titles if len(row.texts) > 1 and is_round(row.texts[0])]
    return Block(heading, parts, _date_in([*titles, heading]), rest)


def _merit(row: Row, first: Row, numbers: list[int]) -> int:
    """How much this row looks like the heading over `first`."""
    covered = sum(not is_no_score(row.text(column)) for column in numbers)
    keys = _keys(row, *_KEYS)
    opening = label(next(text for text in row.texts if text))
    if not keys and opening.kind in (Kind.ASIDE, Kind.TOTAL, Kind.BONUS, Kind.ROUND):
        rounds_across = sum(map(is_round, row.texts)) > 1
        if not rounds_across and not _is_parts(row):
            return 0
    if keys and covered and (sum(map(bool, row.texts)) > 2 or _fits_keys(row, keys, first)):
        return 3 if _names(row) or _keys(row, *_PARTS) or any(map(is_round, row.texts)) else 0
    named = _names(row)
    if len(named) > 1 and len({row.texts[column] for column in named}) > 1 and set(named) & set(numbers):
        return 2 if covered > 1 or not row.texts[0] else 0
    return int(covered > 1 and (_is_parts(row) or sum(map(is_round, row.texts)) > 1))


def _fits_keys(row: Row, keys: list[int], first: Row) -> bool:
    """With two columns, "Hole, Ada" is a heading and "Game, Golf" is a title."""
    return is_round(first.text(keys[0])) or bool(_keys(row, *_PARTS))


def _names(row: Row) -> list[int]:
    return [
        column
        for column, text in enumerate(row.texts)
        if label(text).kind in (Kind.OTHER, Kind.SCORE) and not is_no_score(text) and not readings(text)
    ]


def _is_parts(row: Row) -> bool:
    parts = [label(text).words for text in row.texts if label(text).kind in _PARTS]
    return len(set(parts)) < len(parts)


def _date_in(titles: list[Row]) -> Cell | None:
    for row in reversed(titles):
        if not re.search("(?i)export|print|generated|created|saved", " ".join(row.texts)):
            for column in range(len(row.texts)):
                # A comma may have split "March 3, 2024".
                for text in (row.text(column), f"{row.text(column)}, {row.text(column + 1)}"):
                    if readings(text):
                        return Cell(text, row.number, column)
    return None


def _side_by_side(block: Block, report: Report) -> Iterator[Block]:
    """Games that stand next to each other, each with its own column of rounds."""
    starts = _keys(block.heading, Kind.ROUND)
    width = max(len(row.texts) for row in (block.heading, block.parts) if row)
    report.count_cells(width * len(block.rows) * max(len(starts), 1))
    if len(starts) < 2 or len({label(block.heading.texts[start]).words for start in starts}) > 1:
        yield block
        return
    for start, end in zip([0, *starts[1:]], [*starts[1:], None], strict=True):
        heading, *rows = (
            Row(row.number, ("",) * start + row.texts[start:end]) for row in [block.heading, *block.rows]
        )
        if rows := [row for row in rows if any(row.texts)]:
            yield Block(heading, None, block.date, rows)
