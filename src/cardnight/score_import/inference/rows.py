"""Inferring the roles of the rows under a table's headings."""

from collections import Counter, defaultdict

from cardnight.engine.words import quoted
from cardnight.score_import.cells import is_no_score, is_score, number
from cardnight.score_import.dates import is_date
from cardnight.score_import.inference.arithmetic import Entry, Sums
from cardnight.score_import.keys import repeats_heading
from cardnight.score_import.labels import (
    Label,
    is_counted,
    is_name,
    is_round,
    label,
    means,
    mentions,
    split_name,
    title_role,
)
from cardnight.score_import.roles import ADDED, GAME_KEYS, KEYS, Role, every
from cardnight.score_import.rows import Row
from cardnight.score_import.table_finder import has_scores
from cardnight.score_import.tables import SAMPLE, Table

_NOT_ADDED = (Role.TOTAL, Role.IGNORED)


def infer_rows(table: Table) -> None:
    figures, names = table.figure_columns(), table.having(Role.NAME)
    worded = [at for at in table.having(*KEYS, Role.IGNORED) if at not in figures]
    labels: dict[int, Label] = {}  # of the rows with figures
    table.assign(rows={row.number: title_role(row.joined()) for row in table.titles})
    for row in table.body:
        read, texts = _row_label(table, row, names, worded), list(map(row.text, figures))
        if repeats_heading(table, row):
            role = Role.ROUND
        elif any(map(is_score, texts)) and (has_scores(row) or title_role(row.joined()) is Role.IGNORED):
            labels[row.number], role = read, read.role if read.role in _NOT_ADDED else Role.SCORE
        else:
            role = _unscored_role(table, row, read, all(map(is_no_score, texts)))
        table.assign(rows={row.number: role})
    scored = [row for row in table.body if row.number in labels]
    if not any(table.rows[each] in ADDED for each in labels):  # "Round 1 total", and nothing else
        # A sheet that was never played on has totals of 0.
        filled = (row.number for row in scored if any(number(row.text(at)) for at in figures))
        totals = [each for each in filled if table.rows[each] is Role.TOTAL]
        numbered = [each for each in totals if labels[each].number is not None]
        table.assign(rows=every(numbered or (totals if names else totals[:-1]) or totals, Role.SCORE))
    if not names and (remarks := _after_the_game(table, scored, labels)):
        table.assign(rows=every(remarks, Role.IGNORED))
        scored = [row for row in scored if row.number not in remarks or row.number in table.chosen_rows]
        labels = {row.number: labels[row.number] for row in scored}
    _infer_parts(table, scored, labels)
    if not names:
        _find_unlabelled_totals(table, scored, labels)


def _after_the_game(table: Table, scored: list[Row], labels: dict[int, Label]) -> list[int]:
    """Rows in new words under the last total of numbered rounds, such as "Last week" or the cards' values."""
    last = max((each for each in labels if table.rows[each] is Role.TOTAL), default=0)
    above, below = ([labels[row.number] for row in scored if (row.number > last) == side] for side in (0, 1))
    known = {each.words for each in above} | {""}
    goes_on = any(
        each.number is not None or each.words in known or means("extra_round", each.words) for each in below
    )
    is_final = last and means("plain_total", labels[last].words) and not labels[last].words.startswith("sub")
    if goes_on or not is_final or all(each.number is None for each in above):
        return []
    return [each for each in labels if each > last and not mentions("extra", labels[each].words)]


def _unscored_role(table: Table, row: Row, read: Label, is_empty: bool) -> Role:
    """A row may wait for its scores. A round with words for scores is refused when it is added."""
    tests = {Role.NAME: is_name, Role.DATE: is_date, Role.GAME: str.isdecimal, Role.TABLE: str.isdecimal}
    is_placed = any(tests[table.columns[at]](row.text(at)) for at in table.having(*tests))
    title = Role.IGNORED if is_placed else title_role(row.joined())
    is_numbered = read.number is not None and not (is_empty and title is not Role.IGNORED)
    return Role.SCORE if read.role not in _NOT_ADDED and (is_numbered or (is_placed and is_empty)) else title


def _row_label(table: Table, row: Row, names: list[int], worded: list[int]) -> Label:
    """What a row's own words call it."""
    for read in (label(row.text(at)) for at in worded):
        if means("summary_row", read.words) and read.number is None:
            return Label(Role.IGNORED, "") if names and not any(map(row.text, names)) else read
    if names and (read := label(text := row.text(names[0]))).role in _NOT_ADDED and len(read.words) > 1:
        if not split_name(text)[0]:
            return Label(Role.IGNORED, read.words)
        if read.role is Role.TOTAL:
            return Label(Role.TOTAL, "total")
    if not (texts := [text for at in worded if table.columns[at] is Role.ROUND and (text := row.text(at))]):
        keyed = (label(row.text(at)) for at in worded if table.columns[at] in GAME_KEYS and not names)
        return next((each for each in keyed if each.role in _NOT_ADDED and each.words != "final"), label(""))
    counts = [label(text).number for text in texts if is_round(text)]
    read = label(" ".join(text for text in texts if not is_round(text)) or texts[0])
    role = label(read.words).role if read.role is Role.ROUND and read.words else read.role
    if role in (*_NOT_ADDED, Role.PART, Role.SCORE):
        return Label(role, read.words, counts[0] if counts else read.number)
    return Label(Role.ROUND, "", counts[0]) if counts else Label(None, read.words)


def _infer_parts(table: Table, scored: list[Row], labels: dict[int, Label]) -> None:
    """Rows such as Books and Cards, by what they add up to."""
    has_rounds = any(not each.words and each.role is not Role.IGNORED for each in labels.values())
    halves = [each for each in labels.values() if means("half", each.words) and not has_rounds]
    if not halves and not any(each.role is Role.PART for each in labels.values()):
        return
    places: dict[str, list[int]] = defaultdict(list)
    entries: list[Entry] = []
    current: dict[tuple[str, int], dict[str, int]] = {}
    names, figures = table.having(Role.NAME), table.figure_columns()
    for row in scored:
        role, words, count = labels[row.number]
        if role is Role.IGNORED or (has_rounds and words and role in (None, Role.SCORE) and count is None):
            continue
        places[words].append(row.number)
        for at in figures if len(entries) < 4 * SAMPLE else ():
            side = " ".join(map(row.text, names)), at
            if side not in current or (words in current[side] and role is not Role.TOTAL):
                current[side] = {}
                entries.append((side, current[side]))
            current[side].setdefault(words, number(row.text(at)) or 0)
    Sums(table, True, dict(places), entries).infer()


def _find_unlabelled_totals(table: Table, scored: list[Row], labels: dict[int, Label]) -> None:
    """With names across, a row that is no round may be the sum of those above it."""
    figures, keys = table.figure_columns(), table.having(*KEYS)
    plain = [row for row in scored if labels[row.number].role in (None, Role.ROUND)]
    counting = [at for at in keys if 2 * sum(is_counted(row.text(at)) for row in plain) > len(plain)]
    spans: list[Counter[int]] = [Counter(), Counter(), Counter()]  # all rows, this game's, since a total
    added = 0
    for row in scored:
        at, (role, words, count) = row.number, labels[row.number]
        points = {each: n for each in figures if (n := number(row.text(each))) is not None}
        is_unlabelled = table.rows[at] is Role.SCORE and (not role or (role is Role.SCORE and counting))
        if is_unlabelled and not any(is_counted(row.text(each)) for each in counting):
            fits = max(sum(span[each] == n != 0 for each, n in points.items()) for span in spans)
            text = next(filter(None, map(row.text, counting)), "")
            is_odd = text or Role.ROUND in map(table.columns.get, counting)
            if added > 1 and fits and fits >= (len(points) / 2 if counting else max(len(points), 2)):
                # Two small rounds may add up to the third by chance.
                is_sure = counting or row is scored[-1] or added > 2 or max(map(abs, points.values())) >= 100
                table.assign(rows={at: Role.TOTAL} if is_sure else {})
            elif is_odd and not means("extra_round", words):
                ways = {"More scores": Role.SCORE, "A total": Role.TOTAL, "Something else": Role.IGNORED}
                what = f"{quoted(text)} (row {at})" if text else f"row {at}, which has no label"
                table.ask_role(f"What is in {what}?", ways, rows=[at])
        if table.rows[at] is Role.TOTAL:
            spans[2] = Counter()
        elif table.rows[at] in ADDED:
            spans[1] = Counter() if count == 1 and not words else spans[1]
            for span in spans:
                span.update(points)
            added += 1
