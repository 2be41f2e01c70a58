"""From a table's roles to its figures, each with its side, its game and its round."""

from bisect import bisect
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cardnight.engine.words import quoted
from cardnight.score_import import keys
from cardnight.score_import.cells import Spellings, plain, score, stated_total
from cardnight.score_import.labels import label, split_name
from cardnight.score_import.report import Cell
from cardnight.score_import.roles import ADDED, FIGURES, KEYS, Role
from cardnight.score_import.rows import Row
from cardnight.score_import.tables import Table

# Where a row and a column cross, the later of their two roles holds.
_STRENGTH = (Role.SCORE, Role.PART, Role.RUNNING, Role.MINUS, Role.TOTAL)


class Figure(NamedTuple):
    """One cell of a table that holds a score, a part of one, or a total."""

    side: str
    when: keys.When
    role: Role  # in a row of totals, what it is the total of
    is_total: bool
    points: int | None
    row: int
    column: int
    nth: int  # of its side's columns. Winner and loser may change places.


class _Column(NamedTuple):
    names: tuple[str, ...]
    name_columns: tuple[int, ...]
    when: keys.When


def read_figures(table: Table, spellings: Spellings) -> Iterator[Figure]:
    columns, seats = _read_columns(table, spellings), keys.table_columns(table)
    people, surnames = table.having(Role.NAME, Role.OPPONENT), table.having(Role.SURNAME)
    is_meeting = len({each.name_columns for each in columns.values()}) > 1 or table.having(Role.OPPONENT)
    nths = {
        at: sum(other < at and each[:2] == own[:2] for other, each in columns.items())
        for at, own in columns.items()
    }

    def name(row: Row, at: int) -> str:
        text = row.text(at)
        if table.rows[row.number] is label(text).role is Role.TOTAL:
            text = split_name(text)[0]
        surname = row.text(min(surnames, key=lambda each: (abs(each - at), -each), default=None))
        return spellings.name(Cell(f"{text} {surname}".strip(), row.number, at))

    for row, down, named in keys.join_partners(table, keys.read_records(table)):
        names = {at: [name(each, at) for each in named] for at in people}
        # The sides that meet in a row are a game apart.
        met = frozenset(each for own in names.values() for each in own) if is_meeting else None
        for at, (found, name_columns, across) in columns.items():
            roles = table.rows[row.number], table.columns[at]
            role = roles[1] if roles[0] is Role.TOTAL else max(roles, key=_STRENGTH.index)
            points = (stated_total if Role.TOTAL in roles else score)(row.cell(at), table.report)
            if at in row.spans:  # merged over several names, it is theirs as partners
                covered = range(at + 1, at + row.spans[at][1])
                found += tuple(each.text(n) for each in table.across(Role.NAME) for n in covered)
            if side := spellings.side(*found, *(each for column in name_columns for each in names[column])):
                game = (*down.game, *across.game, (met, row.text(seats.get(at))))
                when = keys.When(game, across.date or down.date, _both(down.round, across.round), down.words)
                yield Figure(side, when, role, Role.TOTAL in roles, points, row.number, at, nths[at])
            elif points is not None and Role.TOTAL not in roles and name_columns:
                raise table.report.refusal("this row has scores, but no name.", row.number, name_columns[0])


def _both(down: keys.Round, across: keys.Round) -> keys.Round:
    return down if across is None else across if down is None else f"{down} {across}"


def _read_columns(table: Table, spellings: Spellings) -> dict[int, _Column]:
    """In the order to read them in: a total comes after the figures that it sums up, and has their keys."""
    added, whens = table.having(*ADDED), keys.column_keys(table)
    if not added:
        return {}
    owners = keys.name_columns(table, added)
    headed = [(row.number, keys.heading_names(table, row)) for row in table.across(Role.NAME)]
    in_place = range(added[0], max(whens) + 1) if table.across(*KEYS) else added
    columns = {}
    for at in sorted(table.having(*FIGURES), key=lambda at: at not in in_place):
        names = tuple(spellings.name(Cell(own[at][0], row, at)) for row, own in headed if own[at][0])
        nearest = added[bisect(added, at) - 1]
        columns[at] = _Column(names, owners[nearest], whens[nearest])
    seen: dict[Hashable, int] = {}
    for at in () if table.questions else added:
        names, name_columns, when = columns[at]
        twin = seen.setdefault((names, name_columns, when, plain(table.heading(at))), at)
        if names and twin != at:
            cause = f"{quoted(names[0])} heads two columns. Give each side a name of its own."
            raise table.report.refusal(cause, headed[0][0], at)
        if not (names or name_columns) or any(twin < each < at for each in name_columns):
            cause = f"nothing says whose {quoted(table.heading(twin))} this is. Add a column called Player."
            raise table.report.refusal(cause, table.headings[-1].number, twin)
    return columns
