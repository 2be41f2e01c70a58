"""Several columns for one side: which are added, and which only state a total."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from cardnight.core.words import quoted
from cardnight.sheets.cells import number, score, stated_total
from cardnight.sheets.labels import Kind, is_running, label
from cardnight.sheets.report import Cell, Report
from cardnight.sheets.rows import Row

_MOST_COMPARED = 12  # columns, each with all the others


class Entry(NamedTuple):
    """One side's figures for one round."""

    row: Row
    run: Hashable  # entries with the same one share a running total
    name: str


def wrong_total(name: str, stated: int, right: int) -> str:
    return f"The total for {name} is given as {stated:,}, but the scores add up to {right:,}."


class Parts:
    def __init__(self, headings: Sequence[Cell], entries: Sequence[Entry], report: Report) -> None:
        self._entries = entries
        self._report = report
        self._figures = {each.column: [number(e.row.text(each.column)) for e in entries] for each in headings}
        self._added = [each for each in headings if not _says_total(each.text)]
        self._added = self._added or [each for each in headings if not is_running(label(each.text).words)]
        self.stated = [each for each in headings if each not in self._added]
        while 1 < len(self._added) <= _MOST_COMPARED and (found := self._unnamed_total()):
            self._added.remove(found)
            self.stated.append(found)
            what = f"The column {quoted(found.text)} totals the others, so it is checked and not added."
            report.note(what, found.row, found.column)
        self.column = (self._added or self.stated)[0].column

    def scores(self) -> list[int | None]:
        """For each entry. Wrong totals are reported on the way."""
        if not self._added:
            self._read(self.column)
            return self._steps(self.column)
        scores = _across([self._read(each.column) for each in self._added])
        for each in self.stated:
            self._check(each.column, scores)
        return scores

    def total_in(self, row: Row) -> tuple[int | None, int]:
        """What a row of totals states, and in which column."""
        for columns in (self._added, *([each] for each in self.stated)):
            figures = [stated_total(row.cell(each.column), self._report) for each in columns]
            if figures and None not in figures:
                return sum(filter(None, figures)), columns[0].column
        return None, self.column

    def _read(self, column: int) -> list[int | None]:
        return [score(entry.row.cell(column), self._report) for entry in self._entries]

    def _steps(self, column: int) -> list[int | None]:
        """By how much a running total moves."""
        last: dict[Hashable, int] = {}
        steps = []
        for entry, figure in zip(self._entries, self._figures[column], strict=True):
            steps.append(None if figure is None else figure - last.get(entry.run, 0))
            if figure is not None:
                last[entry.run] = figure
        return steps

    def _unnamed_total(self) -> Cell | None:
        """The column that most often equals the others' sum, or moves by it."""
        best, found = 0.5, None
        # "Score" is likelier than "books" to be the total, and a column on the right than one on the left.
        for each in sorted(self._added, key=lambda each: (_is_part(each.text), -each.column)):
            others = [self._figures[other.column] for other in self._added if other != each]
            total, steps = _across(others), self._steps(each.column)
            own = self._figures[each.column]
            moved = [None if step == figure else step for step, figure in zip(steps, own, strict=True)]
            share = max(
                _agreement(own, total) + (0.01 if len(others) > 1 else 0),
                *(min(_agreement(steps, by), _agreement(moved, by) + 0.01) for by in [total, *others]),
            )
            if share > best:
                best, found = share, each
        return found

    def _check(self, column: int, scores: list[int | None]) -> None:
        """The column may total its row, the rounds so far or the whole game: whichever fits best."""
        stated = [stated_total(entry.row.cell(column), self._report) for entry in self._entries]
        so_far = list(self._running(scores))
        final = {entry.run: total for entry, total in zip(self._entries, so_far, strict=True)}
        options = [[each or 0 for each in scores], so_far, [final[entry.run] for entry in self._entries]]
        steps = self._steps(column)
        fits = [_agreement(stated, option) for option in options]
        fits[1] = max(fits[1], _agreement(steps, scores))  # one slip is carried down the column
        for entry, figure, right in zip(self._entries, stated, options[fits.index(max(fits))], strict=True):
            if figure is not None and figure != right:
                self._report.note(wrong_total(entry.name, figure, right), entry.row.number, column)

    def _running(self, scores: list[int | None]) -> Iterator[int]:
        totals: dict[Hashable, int] = {}
        for entry, points in zip(self._entries, scores, strict=True):
            totals[entry.run] = totals.get(entry.run, 0) + (points or 0)
            yield totals[entry.run]


def _is_part(heading: str) -> bool:
    return any(word in heading.lower() for word in ("book", "card"))


def _says_total(heading: str) -> bool:
    read = label(heading)
    return read.kind is Kind.TOTAL and (is_running(read.words) or not _is_part(heading))


def _across(columns: list[list[int | None]]) -> list[int | None]:
    rows = zip(*columns, strict=True)
    return [None if row.count(None) == len(row) else sum(filter(None, row)) for row in rows]


def _agreement(these: Sequence[int | None], those: Sequence[int | None]) -> float:
    """The share that are equal. Two zeros prove nothing."""
    same = [a == b for a, b in zip(these, those, strict=True) if a is not None and (a or b)]
    return sum(same) / len(same) if same else 0
