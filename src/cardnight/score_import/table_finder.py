"""Finding the tables on a worksheet: each a heading and the rows under it, among titles and remarks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from cardnight.score_import.cells import is_no_score, number
from cardnight.score_import.dates import is_date
from cardnight.score_import.labels import is_counted, is_name, is_round, label
from cardnight.score_import.report import Report
from cardnight.score_import.roles import FIGURES, GAME_KEYS, KEYS, PEOPLE, Role
from cardnight.score_import.rows import Row
from cardnight.score_import.tables import Table

_LOOKED_AT = 6  # rows above the first scores
_HEADS, _SCORES = (Role.NAME, Role.HEADING), (Role.SCORE, Role.TOTAL)


def find_tables(rows: Sequence[Row], chosen: Mapping[int, Role], report: Report) -> Iterator[Table]:
    """Every row is in one. With no heading at all, they are the titles of an empty table."""
    table = Table([], [], [], report)
    worded: list[Row] = []  # the rows since the last one with scores
    for row, below in pairwise([*rows, Row(0, ())]):
        role = chosen.get(row.number)
        above = [*table.headings, *worded[-_LOOKED_AT:]]
        if not (role in FIGURES if role else has_scores(row) and not _counts_rounds(row, above, below)):
            worded.append(row)
            continue
        near = [each for each in worded[-_LOOKED_AT:] if chosen.get(each.number) is not Role.IGNORED]
        found = _find_heading(near, row, table.headings) if near else []
        if headings := [each for each in near if each in found or chosen.get(each.number) in _HEADS]:
            if _is_details(table, headings[-1]):
                table = Table([], [], table.every_row, report)
            yield from _side_by_side(table) if table.headings else ()
            titles = ([] if table.headings else table.body) + worded[: worded.index(headings[0])]
            worded = [each for each in worded if each > headings[0] and each not in headings]
            table = Table(titles, headings, [], report)
        table.body += [*worded, row]
        worded = []
    table.body += worded
    yield from _side_by_side(table) if table.headings else [Table(table.body, [], [], report)]


def _is_details(table: Table, heading: Row) -> bool:
    """Whether it is only pairs such as "Date, 5 March" and "Decks, 5", over another kind of heading."""
    rows, opening = table.headings + table.body, label(table.headings[0].text(0)) if table.headings else None
    is_keyed = opening is not None and opening.role in GAME_KEYS and opening != label(heading.text(0))
    is_titled = is_keyed and not any(is_counted(row.text(0)) for row in table.body)
    return (
        is_titled
        and rows[-1].number - rows[0].number < _LOOKED_AT
        and all(len(row.texts) < 3 for row in rows)
    )


def has_scores(row: Row) -> bool:
    """As titles such as "Game, 2", a lone year and "March 7, 2024" have not."""
    found = row.numeric()
    if len(found) != 1 or len(row.filled()) > 2:
        return bool(found)
    before = row.text(max(found[0] - 1, 0))
    is_year = re.fullmatch(r"(19|20)\d\d", row.texts[found[0]]) and is_date(before)
    return (bool(before) or found[0] > 1) and not is_year and label(before).words not in ("game", "table")


def _keys(row: Row, *roles: Role) -> list[int]:
    """The cells that say what their column holds: "Round", but not "Round 2"."""
    return [at for at, read in enumerate(map(label, row.texts)) if read.role in roles and read.number is None]


def _is_value(row: Row, at: int, heading: Row) -> bool:
    """As "Member" is under "Name, Status, Score"."""
    is_headed = all(heading.text(each) for each in (at, *row.numeric()))
    is_again = all(heading.text(each) == row.text(each) for each in row.numeric())
    has_names = at in _keys(heading, *PEOPLE, *KEYS)[:1]
    return is_headed and not is_again and not has_names


def _counts_rounds(row: Row, above: list[Row], below: Row) -> bool:
    """Whether its numbers are a heading, as in "Player, 1, 2, 3"."""
    for at in _keys(row, *PEOPLE)[:1]:
        if any(_is_value(row, at, heading) for heading in above):
            return False
        if re.fullmatch(r"players?|names?|team|members?", label(row.texts[at]).words):
            return is_name(below.text(at)) or label(below.text(at)).role is Role.IGNORED
    counts, before = [number(row.texts[at]) or 0 for at in row.numeric()], row.numeric()[0] - 1
    if before < 0 or not (is_name(below.text(before)) or label(below.text(before)).words == "par"):
        return False
    in_order = len(counts) > 1 and all(abs(b - a) == 1 or b == 1 for a, b in pairwise(counts))
    is_keyed = before in _keys(row, *KEYS) if row.text(before) else in_order
    return is_keyed and (counts[0] in (1, 10, 50) or counts[-1] == 1)


def _find_heading(above: list[Row], first: Row, last: list[Row]) -> list[Row]:
    """The one or two rows that head the scores in `first`, if any do. `last` is the heading before."""
    merit, at = max((_merit(row, first, last), at) for at, row in enumerate(above))
    if not merit:
        return []
    if above[at + 1 :] and _repeats_itself(above[at + 1]):
        return above[at : at + 2]
    heading, over = above[at], above[at - 1]
    if not at or len(over.filled()) < 2 or len(_starts(heading)) > 1:
        return [heading]
    names = [n for n in first.numeric() if all(_is_plain_name(row.text(n)) for row in (over, heading))]
    is_pair = over.filled() == names or (_repeats_itself(heading) and len(over.texts) > 2)
    return [over, heading] if is_pair else [heading]


def _is_plain_name(text: str) -> bool:
    return is_name(text) and not label(text).role


def _merit(row: Row, first: Row, last: list[Row]) -> int:
    """How much this row looks like the heading over `first`, from 0 to 3."""
    scored, keys, opening = first.numeric(), _keys(row, *KEYS, *PEOPLE), label(row.text(0))
    covered = [text for text in map(row.text, scored) if not is_no_score(text) or is_name(text)]
    if not covered or any(is_date(text) and is_date(first.text(n)) for n, text in enumerate(row.texts)):
        return 0
    if last and opening.words in ("winner", "winners", "loser"):
        return 3 * (row.texts == last[-1].texts)
    if (
        opening.role in GAME_KEYS
        and opening.number is None
        and covered == [row.text(1)]
        and is_counted(covered[0])
    ):
        return 1  # a title, unless nothing else heads the scores
    counted, says_score = sum(map(is_counted, covered)), any(label(each).role in _SCORES for each in covered)
    # With two columns, "Round, Ada" is a heading and "Game, Rummy" is a title.
    if keys and (len(row.filled()) > 2 or is_round(first.text(keys[0])) or says_score or counted):
        return 3
    if keys and last and row.text(keys[0]) == last[-1].text(keys[0]) and keys[0] in _keys(row, *PEOPLE):
        return 3
    if keys and not last and (is_date(first.text(keys[0])) or is_name(first.text(keys[0]))):
        return 2
    is_regular = counted > 1 or _repeats_itself(row)
    is_remark = opening.role in (Role.IGNORED, Role.TOTAL, Role.PART, Role.ROUND) and not is_regular
    if is_remark and not keys and (last or len(covered) < max(len(scored) - 1, 2)):
        return 0
    names = set(filter(is_name, covered if row.text(0) else row.texts))
    return 2 if len(names) > 1 else int(is_regular or (says_score and not last))


def _repeats_itself(row: Row) -> bool:
    """As "Books, Cards, Books, Cards" does under two names."""
    texts = [text for text in row.texts if not is_no_score(text)]
    return len(set(texts)) < len(texts) and (len(set(texts)) > 1 or label(texts[0]).role is Role.SCORE)


def _starts(heading: Row) -> list[int]:
    """Where tables side by side begin: at the same first key. Names with no gap between are one game's."""
    keys = _keys(heading, *KEYS, *PEOPLE)
    again = [at for at in keys[1:] if heading.texts[at] == heading.texts[keys[0]]]
    return keys[:1] + [at for at in again if at in _keys(heading, *KEYS) or not heading.texts[at - 1]]


def _side_by_side(table: Table) -> Iterator[Table]:
    starts = _starts(table.headings[-1])[1:]
    width = max(len(row.texts) for row in (*table.headings, *table.body))
    table.report.count_cells(width * len(table.body) * (len(starts) + 1))
    if not starts:
        yield table
        return
    for start, end in pairwise([0, *starts, width]):
        headings, body = ([row.between(start, end) for row in rows] for rows in (table.headings, table.body))
        titles = [own if any((own := row.between(start, end)).texts) else row for row in table.titles[-20:]]
        yield Table(titles, headings, [row for row in body if any(row.texts)], table.report)
