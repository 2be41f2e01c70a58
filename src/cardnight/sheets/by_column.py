"""Names across, and rounds down."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from cardnight.core.words import quoted
from cardnight.sheets.adding import Draft, Figure, Line, split_at_restarts
from cardnight.sheets.blocks import Block
from cardnight.sheets.cells import Names, is_figure, number
from cardnight.sheets.dates import readings
from cardnight.sheets.labels import Kind, Label, is_round, label, name_in
from cardnight.sheets.parts import Entry, Parts
from cardnight.sheets.report import Cell, Report
from cardnight.sheets.rows import Row

_ROW_WORDS = (Kind.SCORE, Kind.BONUS, Kind.TOTAL)
# Not every word for a total: a game may be called "Final".
_TOTAL_WORDS = ("total", "totals", "subtotal", "grand total", "sum")
_AVERAGE_WORDS = ("average", "avg", "mean")


def read_by_column(block: Block, names: Names, report: Report) -> Iterator[Draft]:
    game, date = block.column(Kind.GAME), block.column(Kind.DATE)
    labels = _label_columns(block, {game, date})
    if date is None and not labels and all(readings(row.text(0)) for row in block.rows[:1]):
        date = 0
    sides = _sides(block, {game, date, *labels}, names, report)
    block.check_edges(
        {game, date, *labels, *(each.column for side in sides.values() for each in side)}, report
    )
    columns = [each.column for side in sides.values() for each in side]
    drafts = list(_games(block, labels, game, date, columns, report))
    lines = [(count, line) for count, draft in enumerate(drafts) for line in draft.lines]
    rows = {row.number: row for row in block.rows}
    for name, headings in sides.items():
        scored = [(count, line) for count, line in lines if line.label.kind is not Kind.TOTAL]
        parts = Parts(headings, [Entry(rows[line.at.row], count, name) for count, line in scored], report)
        for (_, line), points in zip(scored, parts.scores(), strict=True):
            line.figures[name] = Figure(points, line.at.row, parts.column)
        for _, line in lines:
            if line.label.kind is Kind.TOTAL:
                points, column = parts.total_in(rows[line.at.row])
                line.figures[name] = Figure(points, line.at.row, column)
    yield from drafts


def _label_columns(block: Block, taken: set[int | None]) -> list[int]:
    """The columns that say which round a row is, or which part of it."""
    rounds = block.column(Kind.ROUND)
    found = [] if rounds is None else [rounds]
    width = max(len(block.heading.texts), len(block.rows[0].texts))
    first = next(n for n in range(width) if block.heading.text(n) or block.rows[0].text(n))
    for column in sorted({first, first + 1, width - 1} - taken - {rounds}):
        texts = [text for row in block.rows if (text := row.text(column))]
        words = [text for text in texts if number(text) is None]
        heading = block.heading.text(column)
        is_named = label(heading).kind in (Kind.OTHER, *_ROW_WORDS) and name_in(heading)
        if 2 * sum(is_round(text) or label(text).kind in _ROW_WORDS for text in words) > len(texts):
            found.append(column)
        elif not found and not (words and readings(words[0])):
            in_corner = column == first and (not is_named or 2 * len(words) > len(texts))
            if in_corner or _counts_up([number(text) for text in texts]):
                found.append(column)
    return found


def _counts_up(figures: list[int | None]) -> bool:
    """Whether they go 1, 2, 3 and so on, as no player's scores do."""
    counts = [each for each in figures if each is not None]
    begins = counts[:3] == [1, 2, 3] or figures == [1, 2, None]
    return begins and all(b in (1, a + 1) for a, b in pairwise(counts))


def _sides(block: Block, taken: set[int | None], names: Names, report: Report) -> dict[str, list[Cell]]:
    """Each side's columns."""
    heading, under = block.heading, block.parts or Row(0, ())
    bare = [text for text in heading.texts if label(text).kind in _ROW_WORDS and not name_in(text)]
    sides: dict[str, list[Cell]] = defaultdict(list)
    name = ""
    for column in range(max(len(heading.texts), len(under.texts))):
        text, part = heading.text(column), under.text(column)
        kind = label(text).kind
        if column in taken or kind is Kind.ASIDE or label(part).kind in (Kind.ASIDE, Kind.ROUND):
            continue
        # After a name it is that side's, but then each side has one.
        nameless = text in bare and kind is Kind.SCORE and (not name or bare.count(text) == 1 < len(bare))
        if nameless or (is_round(text) and text.lower().startswith(("round", "hole"))):
            raise report.refusal(
                f"nothing says whose {quoted(text)} this is. Add a column called Player.",
                heading.number,
                column,
            )
        if text and text not in bare:
            name = names.of(Cell(name_in(text) if kind in _ROW_WORDS else text, heading.number, column))
            part = part or (text if kind in _ROW_WORDS else "")
            if any(each.text == part for each in sides.get(name, ())):
                cause = f"{quoted(name)} heads two columns. Give each side a name of its own."
                raise report.refusal(cause, heading.number, column)
        elif not name or not (part or (text and (len(bare) > 1 or len(sides) == 1))):
            continue
        if any(_is_score(row.text(column)) for row in block.rows):
            sides[name].append(Cell(part or text * (text in bare), under.number or heading.number, column))
    return sides


def _games(
    block: Block, labels: list[int], game: int | None, date: int | None, columns: list[int], report: Report
) -> Iterator[Draft]:
    """Lines, still without their figures."""
    lines: list[Line] = []
    dates: dict[int, Cell | None] = {}
    day, key = block.date, ""
    for row in block.rows:
        text = " ".join(filter(None, map(row.text, labels)))
        keyed = [each for each in (row.text(game), row.text(date)) if each]
        text = text or next((each for each in keyed if label(each).kind in (Kind.TOTAL, Kind.ASIDE)), "")
        read = _row_label(text, [row.text(column) for column in labels])
        if read.kind is Kind.ROUND and (summary := _summary_word(row, keyed)):
            text, read = summary, label(summary)
        has_figures = any(_is_score(row.text(column)) for column in columns)
        at = Cell(text, row.number, labels[0] if labels else 0)
        new_key = key
        if read.kind is Kind.GAME:
            new_key = f"row {row.number}"
        elif read.kind not in (Kind.TOTAL, Kind.ASIDE):
            new_key = row.text(game) or (row.text(date) if game is None and not labels else "") or key
        if new_key != key:
            yield from _drafts(lines, dates)
            lines, key = [], new_key
        if date is not None and row.text(date) and row.text(date) != text:
            day = row.cell(date)
        elif not has_figures or readings(text):
            day = next((row.cell(n) for n, each in enumerate(row.texts) if readings(each)), day)
        if read.kind is Kind.GAME:
            read = Label(Kind.ROUND, "") if read.number and has_figures else Label(Kind.DATE, "")
        if read.kind is Kind.ASIDE and has_figures:
            report.note(f"The row {quoted(text)} is kept out of the totals.", row.number, at.column)
        elif read.kind not in (Kind.ASIDE, Kind.DATE) and (has_figures or read.kind is Kind.ROUND):
            lines.append(Line(read, at, {}))
            dates[row.number] = day
    yield from _drafts(lines, dates)


def _summary_word(row: Row, keyed: list[str]) -> str:
    """A spreadsheet's row of totals adds up the rounds' numbers too, and so looks like one more round."""
    totals = [text for text in row.texts if label(text).words in _TOTAL_WORDS]
    return next(iter(totals + [text for text in keyed if label(text).words in _AVERAGE_WORDS]), "")


def _is_score(text: str) -> bool:
    return number(text) is not None or text.startswith("=") or (is_figure(text) and not readings(text))


def _row_label(text: str, texts: list[str]) -> Label:
    """A round's number and its part may stand in two columns."""
    counts = [label(each).number for each in texts if is_round(each)]
    if len(texts) < 2 or not counts:
        return label(text)
    rest = label(" ".join(each for each in texts if each and not is_round(each)))
    return Label(rest.kind if rest.kind in (Kind.TOTAL, Kind.ASIDE) else Kind.ROUND, rest.words, counts[0])


def _drafts(lines: list[Line], dates: dict[int, Cell | None]) -> Iterator[Draft]:
    for game in split_at_restarts(lines):
        if game:
            yield Draft(game, dates[game[0].at.row])
