"""Names down: a row for each side and round, or a row for each side with its rounds across."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cardnight.core.words import quoted
from cardnight.sheets.adding import Draft, Figure, Line, split_at_restarts
from cardnight.sheets.blocks import Block
from cardnight.sheets.cells import Names, is_figure, number, score, stated_total
from cardnight.sheets.dates import readings
from cardnight.sheets.labels import Kind, Label, is_round, label, name_in
from cardnight.sheets.parts import Entry, Parts
from cardnight.sheets.report import Cell, Report
from cardnight.sheets.rows import Row


class _Keyed(NamedTuple):
    """A row, with what it leaves to the rows above it filled in."""

    row: Row
    name: str
    game: Hashable
    date: Cell | None
    round: str


def name_column(block: Block) -> int | None:
    """The column of names, if they run down the sheet."""
    heading = block.heading
    columns = [block.column(Kind.PLAYER), block.column(Kind.TEAM)]
    if sum(map(is_round, heading.texts)) > 1:
        first = next(n for n, text in enumerate(heading.texts) if is_round(text))
        columns += [block.column(Kind.ROUND), *range(first)]
    elif any(label(text).kind is Kind.SCORE and not name_in(text) for text in heading.texts):
        others = [n for n, text in enumerate(heading.texts) if label(text).kind in (Kind.OTHER, Kind.BLANK)]
        others = [column for column in others if _holds_names(block, column)]
        columns += others if len(others) == 1 else []
    return next((column for column in columns if column is not None and _holds_names(block, column)), None)


def _holds_names(block: Block, column: int) -> bool:
    texts = [text for row in block.rows[:50] if (text := row.text(column))]
    names = [
        text
        for text in texts
        if label(text).kind is Kind.OTHER and not readings(text) and text.lower() not in ("true", "false")
    ]
    is_called_so = label(block.heading.text(column)).kind in (Kind.PLAYER, Kind.TEAM)
    if is_called_so and block.column(Kind.ROUND) is not None:
        return bool(texts)  # teams may go by number
    return 3 * len(names) > len(texts)


def read_by_row(block: Block, player: int, names: Names, report: Report) -> Iterator[Draft]:
    headings = [block.heading.cell(column) for column in range(len(block.heading.texts)) if column != player]
    across = any(is_round(each.text) for each in headings)
    if across and block.parts:
        headings = list(_with_parts(block.heading, block.parts))
    kinds = (Kind.ROUND, Kind.TOTAL, Kind.SCORE, Kind.BONUS) if across else (Kind.SCORE, Kind.TOTAL)
    game, date, rounds = (block.column(kind) for kind in (Kind.GAME, Kind.DATE, Kind.ROUND))
    rounds = None if rounds == player else rounds
    scored = [each for each in headings if label(each.text).kind in kinds and each.column != rounds]
    if not scored:
        cause = "no column is called score, points, books or cards, or has the number of a round."
        raise report.refusal(cause, block.heading.number)
    block.check_edges({player, game, date, rounds, *(each.column for each in scored)}, report)
    keyed = list(_keyed_rows(block, player, (game, date, rounds), scored, names, report))
    if any(isinstance(each.game, int) for each in keyed):
        for each in keyed:
            if not isinstance(each.game, int):
                report.note("This is not a game's number, so it makes a game apart.", each.row.number, game)
    if across:
        yield from _rounds_across(keyed, scored, report)
    else:
        yield from _rounds_down(keyed, scored, player if rounds is None else rounds, report)


def _with_parts(heading: Row, parts: Row) -> Iterator[Cell]:
    """A round's heading spans its books and cards."""
    above = ""
    for column in range(max(len(heading.texts), len(parts.texts))):
        above = heading.text(column) or (above if parts.text(column) else "")
        yield Cell(f"{above} {parts.text(column)}".strip(), heading.number, column)


def _keyed_rows(
    block: Block, player: int, keys: tuple[int | None, ...], scored: list[Cell], names: Names, report: Report
) -> Iterator[_Keyed]:
    game, date, rounds = keys
    last = _Keyed(block.heading, "", "", block.date, "")
    for row in block.rows:
        texts = [row.text(each.column) for each in scored]
        who, was = label(row.text(player)), last.round
        meant = row.text(player) and (is_round(row.text(rounds)) or any(map(is_figure, texts)))
        if not meant and all(number(text) is None for text in texts):
            last = _after_title(row, last)
            continue
        marked = [text for column in keys if label(text := row.text(column)).kind is Kind.TOTAL]
        marked += [text for text in row.texts if text.lower() in ("total", "subtotal")]
        name, round_text = row.text(player), marked[0] if marked else row.text(rounds)
        if who.kind is Kind.TOTAL and name_in(name) not in ("", name):
            name, round_text = name_in(name), "Total"
        elif who.kind in (Kind.TOTAL, Kind.ASIDE) or (marked and not name):
            report.note(f"The row {quoted(name or marked[0])} is kept out of the totals.", row.number, player)
            continue
        if not name and not (last.name and round_text and round_text != last.round and row.text(rounds)):
            raise report.refusal("this row has scores, but no name.", row.number, player)
        name = names.of(Cell(name, row.number, player)) if name else last.name
        game_text, day = ("" if row.text(column) in marked else row.text(column) for column in (game, date))
        last = _Keyed(
            row,
            name,
            _game_key(game_text) if game_text else last.game,
            Cell(day, row.number, date or 0)
            if day and (not last.date or day != last.date.text)
            else last.date,
            round_text or last.round,
        )
        yield last
        last = last._replace(round=was) if marked else last


def _game_key(text: str) -> Hashable:
    count = label(text).number
    return text.casefold() if count is None else count


def _after_title(row: Row, last: _Keyed) -> _Keyed:
    """A row between the scores may announce a game, a round or a date."""
    text = " ".join(filter(None, row.texts))
    if readings(text):
        last = last._replace(date=Cell(text, row.number, 0))
    if label(text).kind is Kind.GAME:
        return last._replace(game=_game_key(text))
    return last._replace(round=text) if is_round(text) else last


def _games(keyed: list[_Keyed]) -> list[list[_Keyed]]:
    """Rows may be in any order. A game may go on another day, unless its rounds start again then."""
    turns = Counter((each.game, label(each.round), each.name) for each in keyed)
    dated = max(turns.values(), default=0) > 1 or not any(each.round or each.game for each in keyed)
    games: dict[Hashable, list[_Keyed]] = {}
    for each in keyed:
        day = each.date.text if each.date and (dated or each.game == "") else ""
        games.setdefault((each.game, day), []).append(each)
    return list(games.values())


def _rounds_across(keyed: list[_Keyed], scored: list[Cell], report: Report) -> Iterator[Draft]:
    # Beside the rounds, a plain "Score" is their total.
    labels = [label(each.text) for each in scored]
    labels = [
        label("total") if each.words in ("score", "points") and not each.number else each for each in labels
    ]
    for rows in _games(keyed):
        for game in _until_repeat(rows):
            lines = [Line(read, each, {}) for read, each in zip(labels, scored, strict=True)]
            for line in lines:
                read_cell = stated_total if line.label.kind is Kind.TOTAL else score
                for each in game:
                    cell = each.row.cell(line.at.column)
                    line.figures[each.name] = Figure(read_cell(cell, report), cell.row, cell.column)
            yield from (Draft(part, game[0].date) for part in split_at_restarts(lines))


def _until_repeat(rows: list[_Keyed]) -> Iterator[list[_Keyed]]:
    game: dict[str, _Keyed] = {}
    for each in rows:
        if each.name in game:
            yield list(game.values())
            game = {}
        game[each.name] = each
    yield list(game.values())


def _rounds_down(keyed: list[_Keyed], scored: list[Cell], rounds: int, report: Report) -> Iterator[Draft]:
    games = [game for rows in _games(keyed) for game in _until_restart(rows)]
    entries = [
        Entry(each.row, (count, each.name), each.name)
        for count, game in enumerate(games)
        for each in sorted(game, key=lambda each: label(each.round).number or 0)
        if label(each.round).kind is not Kind.TOTAL
    ]
    parts = Parts(scored, entries, report)
    scores = {entry.row.number: points for entry, points in zip(entries, parts.scores(), strict=True)}
    for game in games:
        lines: dict[Hashable, Line] = {}
        turns: Counter[Hashable] = Counter()
        for each in game:
            read = label(each.round)
            turns[read, each.name] += 1
            turn = turns[read, each.name]
            if not each.round:
                read = Label(Kind.ROUND, "", turn)
            at = Cell(each.round, each.row.number, rounds)
            line = lines.setdefault((read, turn), Line(read, at, {}))
            if read.kind is Kind.TOTAL:
                points, column = parts.total_in(each.row)
            else:
                points, column = scores[each.row.number], parts.column
            line.figures[each.name] = Figure(points, each.row.number, column)
        yield Draft(list(lines.values()), game[0].date)


def _until_restart(rows: list[_Keyed]) -> Iterator[list[_Keyed]]:
    """With nothing to tell games apart, one ends where the first round comes again after later ones."""
    start = 0
    seen: set[str] = set()
    for at, each in enumerate(rows):
        if each.game == "" and each.round and each.round == rows[start].round:
            # Where the rows go side by side and not round by round, each new name starts at the first round.
            if (
                at
                and rows[at - 1].round != each.round
                and (each.name in seen or rows[start + 1].round == each.round)
            ):
                yield rows[start:at]
                start, seen = at, set()
            seen.add(each.name)
    yield rows[start:]
