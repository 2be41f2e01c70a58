"""Adding up one game's lines, whichever way they ran on the sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardnight.core.words import quoted
from cardnight.sheets.labels import Kind, Label
from cardnight.sheets.parts import wrong_total
from cardnight.sheets.report import Cell, Report, SheetGame

MOST_SIDES = 100
Sums = dict[str, int]


class Figure(NamedTuple):
    points: int | None
    row: int
    column: int


class Line(NamedTuple):
    """A round, a part of one, or a stated total: a figure for each side."""

    label: Label
    at: Cell
    figures: dict[str, Figure]

    def points(self) -> Sums:
        return {name: each.points for name, each in self.figures.items() if each.points is not None}


class Draft(NamedTuple):
    lines: list[Line]
    date: Cell | None


def split_at_restarts(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A new game starts where the first round comes again, unless that is the back nine."""
    game: list[Line] = []
    first, moved_on = None, False
    for line in lines:
        if line.label.kind is Kind.ROUND and line.label.number is not None:
            if first is None:
                first = line.label.number
            elif line.label.number != first:
                moved_on = True
            elif moved_on or game[-1].label.kind is Kind.TOTAL:
                moved_on = False
                if not game[-1].label.words.startswith(("out", "front")):
                    yield game
                    game = []
        game.append(line)
    yield game


@dataclass
class _Round:
    first: Line
    parts: set[str] = field(default_factory=set)
    points: Counter[str] = field(default_factory=Counter)


class Adder:
    """Adds the games of one table, one after another."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._all_games: Counter[str] = Counter()

    def add(self, lines: list[Line]) -> SheetGame | None:
        lines = self._undo_running(_scores_called_totals(lines))
        self._rounds: list[_Round] = []
        self._total: Counter[str] = Counter()
        self._marks: dict[str | None, Sums] = {}  # the totals when each kind of subtotal was last stated
        self._added = 0
        self._numbered = any(line.label.number is not None for line in lines)
        early = []
        for line in lines:
            if line.label.kind is Kind.TOTAL and not self._added:
                early.append(line)
            elif line.label.kind is Kind.TOTAL or self._looks_like_total(line):
                self._check(line)
            else:
                self._count(line)
            if len(self._total) > MOST_SIDES:
                raise self._report.refusal(f"this game has more than {MOST_SIDES} sides.", line.at.row)
        for line in early:
            self._check(line)
        return self._game(lines)

    def _note(self, line: Line, text: str) -> None:
        what = quoted(line.at.text) if line.at.text else "This line"
        self._report.note(f"{what} {text}.", line.at.row, line.at.column)

    def _count(self, line: Line) -> None:
        kind, words, count = line.label
        points = line.points()
        last = self._rounds[-1] if self._rounds else None
        is_part = kind in (Kind.SCORE, Kind.BONUS)
        if not points and count is None:
            return
        if last and count is not None and count == last.first.label.number:
            if words in last.parts:
                self._note(line, "comes twice, and both are added")
        elif not (last and is_part and words not in last.parts):
            self._rounds.append(last := _Round(line))
            if self._numbered and count is None and not is_part:
                self._note(line, "is not a numbered round or a total. It is added as a round")
        if points:
            last.parts.add(words)
            for sums in (last.points, self._total, self._all_games):
                sums.update(points)
            self._added += 1

    def _spans(self, line: Line) -> list[Sums]:
        """What a total here may stand for. The likeliest comes first."""
        names, words = line.figures, line.label.words
        whole, since_any, since_same = (
            {name: self._total[name] - start.get(name, 0) for name in names}
            for start in ({}, self._marks.get(None, {}), self._marks.get(words, {}))
        )
        last = self._rounds[-1].points if self._rounds else Counter()
        is_subtotal = words.startswith(("in", "back", "sub", "round")) or line.label.number is not None
        spans = [since_any, whole] if is_subtotal else [whole, since_any]
        spans.append(since_same)
        if self._rounds and len(self._rounds[-1].parts) > 1:
            spans.append({name: last[name] for name in names})
        return [*spans, {name: self._all_games[name] for name in names}]

    def _best_span(self, line: Line) -> tuple[int, Sums]:
        points = line.points()
        fits = [(sum(span[name] == points[name] for name in points), span) for span in self._spans(line)]
        return max(fits, key=lambda fit: fit[0])

    def _looks_like_total(self, line: Line) -> bool:
        kind, words, count = line.label
        last = self._rounds[-1] if self._added > 1 else None
        if not last or kind is Kind.BONUS:
            return False
        after_parts = len(last.parts) > 1 and count in (None, last.first.label.number)
        if after_parts and words in ("score", "round score"):
            return True
        if count is not None and not after_parts:
            return False
        points = line.points()
        fits, span = self._best_span(line)
        enough = len(points) / 2 if self._numbered else max(len(points), 2)
        if fits < enough or not any(span[name] == each != 0 for name, each in points.items()):
            return False
        self._note(line, "totals the scores before it, so it is checked and not added")
        return True

    def _check(self, line: Line) -> None:
        _, right = self._best_span(line)
        for name, (stated, row, column) in line.figures.items():
            if stated is not None and stated != right[name]:
                self._report.note(wrong_total(name, stated, right[name]), row, column)
        self._marks[None] = self._marks[line.label.words] = dict(self._total)

    def _undo_running(self, lines: list[Line]) -> list[Line]:
        """Some scorers write only the total so far. It shows when the last round is the stated total."""
        filled = [line for line in lines if line.points()]
        if len(filled) < 3 or [line.label.kind is Kind.TOTAL for line in filled].count(True) != 1:
            return lines
        *rounds, total = filled
        added: Counter[str] = Counter()
        for line in rounds:
            added.update(line.points())
        stated = total.points()
        if total.label.kind is not Kind.TOTAL or stated != rounds[-1].points() or len(stated) < 2:
            return lines
        if any(added[name] == points for name, points in stated.items()):
            return lines
        self._note(total, "repeats the last round, so the rounds are read as running totals")
        last: Sums = {}
        steps = []
        for line in rounds:
            moved = {name: points - last.get(name, 0) for name, points in line.points().items()}
            figures = {name: each._replace(points=moved.get(name)) for name, each in line.figures.items()}
            steps.append(line._replace(figures=figures))
            last |= line.points()
        return steps

    def _game(self, lines: list[Line]) -> SheetGame | None:
        rounds = [each for each in self._rounds if each.points]
        names = tuple(dict.fromkeys(name for line in lines for name in line.figures if name in self._total))
        self._report.count_cells(sum(len(names) - len(each.points) for each in rounds))
        counts = [each.first.label.number for each in rounds]
        if None not in counts and len(set(counts)) == len(counts):
            rounds.sort(key=lambda each: each.first.label.number or 0)
        elif counts and counts.count(counts[0]) == 1:
            seen = set()
            for each, count in zip(rounds, counts, strict=True):
                if count is not None and count in seen:
                    self._note(each.first, "comes twice, and both are added")
                seen.add(count)
        for each in rounds:
            for name in names:
                if name not in each.points:
                    _, row, column = each.first.figures.get(name) or each.first.at
                    self._report.note(f"{name} has no score in this round. It counts as 0.", row, column)
        scores = tuple(tuple(each.points[name] for name in names) for each in rounds)
        return SheetGame(names, scores) if rounds else None


def _scores_called_totals(lines: list[Line]) -> list[Line]:
    """Beside books and cards, "Out" is the bonus. And where there are only totals, they are the scores."""
    if any(line.label.kind in (Kind.SCORE, Kind.BONUS) for line in lines):
        return [
            line._replace(label=line.label._replace(kind=Kind.BONUS)) if _is_going_out(line) else line
            for line in lines
        ]
    filled = [line for line in lines if line.points()]
    if any(line.label.kind is not Kind.TOTAL for line in filled):
        return lines
    scores = [line for line in filled if line.label.number is not None] or filled[:-1] or filled
    rows = {line.at for line in scores}
    return [
        line._replace(label=Label(Kind.ROUND, "", line.label.number)) if line.at in rows else line
        for line in filled
    ]


def _is_going_out(line: Line) -> bool:
    return line.label.words == "out" and sum(map(bool, line.points().values())) <= 1
