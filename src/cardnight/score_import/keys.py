"""What a table's keys say about each row and column of figures: whose it is, and of which game and round."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardnight.score_import.cells import is_no_score, plain
from cardnight.score_import.dates import is_date, readings
from cardnight.score_import.labels import label, names_and_parts, says_score
from cardnight.score_import.report import Cell
from cardnight.score_import.roles import ADDED, FIGURES, KEYS, Role
from cardnight.score_import.rows import Row
from cardnight.score_import.tables import Table

Round = int | str | None
_MOST_PARTNERS = 10


class When(NamedTuple):
    """The game and the round that a row or a column belongs to."""

    game: tuple[tuple[Hashable, Hashable], ...] = ()  # what each game or table key says
    date: Cell | None = None
    round: Round = None
    words: str = ""  # which part of the round, such as "books"

    @property
    def game_key(self) -> Hashable:
        return self.game, self.date and key_of(self.date.text)

    def then(self, keys: Iterable[tuple[Hashable, Role, Cell]]) -> "When":
        """The next row's or column's. An empty key repeats this one's, and a part is of this round."""
        game, date, texts = dict(self.game), self.date, []
        for line, role, cell in keys:
            if cell.text and role is Role.ROUND:
                texts.append(cell.text)
            elif cell.text and role is Role.DATE:
                date = cell
            elif cell.text:
                game[line] = key_of(cell.text)
        labels = list(map(label, texts))
        count: Round = next((each.number for each in labels if each.number is not None), None)
        words = " ".join(each.words for each in labels if each.words)
        if count is None and any(each.role not in FIGURES for each in labels):
            count, words = " ".join(texts), ""
        return When(tuple(game.items()), date, self.round if count is None else count, words)


def key_of(text: str) -> Hashable:
    """The same for "Game 2" and "2", and for two times of one day."""
    _, words, count = label(text)
    return tuple(readings(text).values()) or (plain(text) if count is None or words else count)


def column_keys(table: Table) -> dict[int, When]:
    """By column of figures."""
    keys, when, found = table.across(*KEYS), When(), {}
    for at in table.figure_columns():
        found[at] = when = when.then((row.number, table.rows[row.number], row.cell(at)) for row in keys)
    return found


def heading_names(table: Table, row: Row) -> dict[int, tuple[str, str]]:
    """Each column's side and part. A name may stand over a column that is ignored, such as its bids."""
    return names_and_parts({at: row.text(at) for at in table.figure_columns()})


def table_columns(table: Table) -> dict[int, int]:
    """By column of scores, the one that has its table, as in "Table, Score, Table, Score"."""
    added, tables = table.having(*ADDED), table.having(Role.TABLE)
    return dict(zip(added, tables, strict=True)) if len(tables) == len(added) > 1 else {}


def name_columns(table: Table, figures: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """Whose each column of figures is. Several columns of names are several sides, or partners."""
    names = table.having(Role.NAME)
    runs = [tuple(run) for _, run in groupby(sorted([*names, *figures]), names.__contains__)]
    named, scored = [run for run in runs if run[0] in names], [run for run in runs if run[0] not in names]
    if len(named) == len(scored) > 1:  # Team, Score, Team, Score
        return {column: own for own, run in zip(named, scored, strict=True) for column in run}
    are_parts = all(table.label(at).role is Role.PART and not says_score(table.heading(at)) for at in figures)
    if are_parts or not names or len(names) % len(figures) or table.across(*KEYS):
        return dict.fromkeys(figures, tuple(names))
    sides = [tuple(n for n in names if _mentions(table.heading(at), table.heading(n))) for at in figures]
    if sorted(n for side in sides for n in side) != names or () in sides:
        size = len(names) // len(figures)
        sides = [tuple(names[at : at + size]) for at in range(0, len(names), size)]
    return dict(zip(figures, sides, strict=True))


def _mentions(score: str, name: str) -> bool:
    """As "Loser's score" does Loser, and "N/S score" does North."""
    compass = re.match(r"n\W?s\b|e\W?w\b", plain(score))
    return plain(name)[:1] in compass[0] if compass else plain(name)[:3] == plain(score)[:3]


class Record(NamedTuple):
    """A row of figures, with what it leaves to the rows above it filled in."""

    row: Row
    when: When
    named: list[Row]  # the rows that have its names: itself or one above, and its partners'


def repeats_heading(table: Table, row: Row) -> bool:
    """As "Round 2, Us, Them" does, to begin another round."""
    heading = table.headings[-1]
    return (
        bool(row.text(0)) and len(row.texts) > 2 and row.texts[1:] == heading.texts[1:] and not row.numeric()
    )


def _round_in_corner(row: Row) -> Round:
    return label(row.text(0)).number or row.text(0)


def read_records(table: Table) -> Iterator[Record]:
    """A title holds for the rows under it, and names hold for their merged cell or their further rounds."""
    people, figures = table.having(Role.NAME), table.figure_columns()
    keys = [at for at in table.having(*KEYS) if at not in table_columns(table).values()]
    corners = (row.cell(at) for row in table.headings for at in row.filled() if readings(row.text(at)))
    last, above = When(date=None if table.across(Role.DATE) else next(corners, None)), Row(0, ())
    if any(repeats_heading(table, row) for row in table.down(Role.ROUND)):
        last = last._replace(round=_round_in_corner(table.headings[-1]))
    for row in (*table.titles, *table.body):
        role = table.rows[row.number]
        if role is Role.ROUND and repeats_heading(table, row):
            last = last._replace(round=_round_in_corner(row))
        elif role in KEYS:
            title = Cell(row.joined(), row.number, min(row.filled(), default=0))
            date = title if role is Role.DATE or is_date(title.text) else last.date
            game = tuple((dict(last.game) | {role: row.number}).items())
            last = last.then([(role, role, title)]) if role is Role.ROUND else When(game, date)
        elif role in FIGURES:
            when = last.then((at, table.columns[at], row.cell(at)) for at in keys)
            if role is not Role.TOTAL:
                last = when
            elif any(label(row.text(at)).role is role for at in keys if table.columns[at] is not Role.ROUND):
                when = last._replace(words=when.words)
            above = row if any(map(row.text, people)) else above
            if above is row or not all(is_no_score(row.text(at)) for at in figures):
                goes_on = any(row.text(at) not in ("", above.text(at)) for at in keys)
                is_theirs = above is row or goes_on or above.merges(row, people)
                yield Record(row, when, [above] if is_theirs and above.number else [])


def join_partners(table: Table, records: Iterable[Record]) -> Iterable[Record]:
    """Rows with one score are one record: a team's, a pair's written both ways, or a merged cell's."""
    names, added = table.having(Role.NAME), table.having(*ADDED)
    if not names or len(set(name_columns(table, added).values())) > 1:
        return records
    team_column, team = min(table.having(Role.TEAM), default=None), ""
    joined: list[Record] = []
    latest: dict[Hashable, Record] = {}
    for record in records:
        row, team = record.row, record.row.text(team_column) or team
        key = record.when.game_key, record.when.round, team or frozenset(map(row.text, names))
        first = joined[-1] if joined and joined[-1].row.merges(row, added) else latest.get(key)
        present = [each.text(names[0]) for each in first.named] if first else []
        if first and row.text(names[0]) not in ("", *present) and len(present) < _MOST_PARTNERS:
            if all(row.text(at) in ("", first.row.text(at)) for at in added):
                first.named.append(row)
                continue
            if team:
                cause = "partners have one score, and these differ."
                raise table.report.refusal(cause, row.number, team_column)
        joined.append(record)
        latest[key] = record
    return joined


def numbers_its_games(table: Table) -> bool:
    """Whether a column gives each game a number, as a week or a season does not."""
    games = [at for at in table.having(Role.GAME) if table.label(at).words.startswith(("gam", "match"))]
    return any(label(text).number is not None for at in games for text in table.samples[at])
