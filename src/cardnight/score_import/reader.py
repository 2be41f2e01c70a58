"""Reading a whole spreadsheet: find its tables, infer their roles, and add up what those say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardnight.engine.words import listed, quoted
from cardnight.score_import.cells import Spellings
from cardnight.score_import.checks import check_table
from cardnight.score_import.dates import read_dates, readings
from cardnight.score_import.figures import read_figures
from cardnight.score_import.games import Game, add_up, split_games
from cardnight.score_import.inference import infer_roles, infer_running_totals
from cardnight.score_import.labels import is_round, label, mentions
from cardnight.score_import.report import BadSpreadsheet, Cell, ImportedGame, Note, Report
from cardnight.score_import.roles import Choices, Question, Role, every
from cardnight.score_import.rows import MOST_BYTES, Row, check_commas, text_rows
from cardnight.score_import.table_finder import find_tables
from cardnight.score_import.tables import Table
from cardnight.score_import.workbooks import XLS, ZIP, workbook_rows

MOST_TABLES = 20_000
NO_CHOICES = Choices()


@dataclass
class Reading:
    """What a spreadsheet says. Its games count only if there is no question and no refusal."""

    tables: list[Table] = field(default_factory=list)
    games: list[ImportedGame] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    refusal: BadSpreadsheet | None = None
    date_question: Question | None = None  # unanswered, those games have no date


def read_spreadsheet(data: bytes, file_name: str, choices: Choices = NO_CHOICES) -> Reading:
    """The games in a file, or `BadSpreadsheet`. Its bytes say what kind of file it is, not its name."""
    report = Report(file_name)
    reader = Reader(report, choices)
    reading = reader.read(read_rows(data, report))
    for said in choices.columns.keys() - reader.found_columns:
        raise report.refusal(f"there is no column {quoted(said)}. Give its capital letter or its heading.")
    rows = {said for table in reading.tables for n in table.rows for said in (str(n), table.row_address(n))}
    for said in choices.rows.keys() - rows:
        raise report.refusal(f"there is no row {quoted(said)} with anything in it.")
    for text, answers in reading.questions:
        ways = [f"{each.as_options()} ({words})" for words, each in answers]
        raise report.refusal(f"{text} Say {listed(ways, 'or')}.")
    if reading.refusal:
        raise reading.refusal
    return reading


def read_rows(data: bytes, report: Report) -> dict[str, list[Row]]:
    """By worksheet."""
    if len(data) > MOST_BYTES:
        raise report.refusal(f"the file is larger than {MOST_BYTES >> 20} MB.")
    pages = workbook_rows(data, report) if data.startswith((ZIP, XLS)) else {"": text_rows(data, report)}
    if not any(pages.values()):
        raise report.refusal("the file is empty.")
    return {title: rows for title, rows in pages.items() if rows}


def _with_next_round(before: ImportedGame, game: ImportedGame, title: str) -> ImportedGame | None:
    """The two as one, if the second is the same people's worksheet called Round 2, or the like."""
    is_next = is_round(title) and not title.isdecimal() and label(title).number == len(before.rounds) + 1
    if not (is_next and len(game.rounds) == 1 and {*game.names} == {*before.names}):
        return None
    scores = dict(zip(game.names, game.totals, strict=True))
    return replace(
        before, rounds=(*before.rounds, tuple(map(scores.__getitem__, before.names))), only_totals=False
    )


class Reader:
    """Reads one file's rows. It goes on after a refusal or a question, so that every table can be shown."""

    def __init__(self, report: Report, choices: Choices) -> None:
        self.found_columns: set[str] = set()  # of those that the user chose
        self._reading, self._report, self._choices = Reading(), report, choices
        self._spellings = Spellings(report)
        self._addresses: dict[tuple[tuple[str, ...], ...], tuple[str, str]] = {}  # by heading
        self._totals: Counter[str] = Counter()  # of all the games so far
        self._rounds = 0

    def read(self, worksheets: dict[str, list[Row]]) -> Reading:
        reading, report = self._reading, self._report
        summaries = {title for title in worksheets if mentions("summary_sheet", title[:60])}
        for title in report.each_worksheet(list(worksheets)):
            self._read_worksheet(title, worksheets[title], title in summaries and summaries != {*worksheets})
        if not reading.games and not reading.refusal:
            needs = "a row of names with the rounds under it, or columns called Player and Score"
            reading.refusal = report.refusal(f"no scores were found. A spreadsheet needs {needs}.")
        reading.questions = [question for table in reading.tables for question in table.questions]
        reading.notes, reading.date_question = report.notes(), report.date_question
        return reading

    def _read_worksheet(self, title: str, rows: list[Row], is_summary: bool) -> None:
        found: list[tuple[Game, ImportedGame]] = []
        for table in self._tables(rows):
            try:
                if table.headings and (table.chosen_columns or not is_summary):
                    found += self._read_table(table)
            except BadSpreadsheet as error:
                self._reading.refusal = self._reading.refusal or error
        if not found and is_summary:
            self._report.note("By its name this sheet holds no games of its own, so it is kept out.")
        elif not found and self._report.worksheet:
            self._report.note("No scores were found on this sheet.")
        titled = Cell(title, 0, 0) if readings(title) else None  # its name may be the date of its games
        dates = read_dates([game.date or titled for game, _ in found], self._report, self._choices.dates)
        games = [replace(each, date=day) for (_, each), day in zip(found, dates, strict=True)]
        before = self._reading.games
        if before and len(games) == 1 and (longer := _with_next_round(before[-1], games[0], title)):
            before[-1] = longer
        else:
            before += games

    def _tables(self, rows: list[Row]) -> Iterator[Table]:
        """With the roles that the user has chosen, and all else ignored."""
        worksheet, choices = self._report.worksheet, self._choices
        chosen = choices.rows_on(worksheet)
        for table in find_tables(rows, chosen, self._report):
            if len(self._reading.tables) == MOST_TABLES:
                raise self._report.refusal(f"the file has more than {MOST_TABLES:,} headings. Split it.")
            table.worksheet, table.chosen_rows, table.repeats = worksheet, chosen, choices.repeats
            row = str(table.headings[-1].number) if self._addresses and table.headings else ""
            heading = tuple(each.texts for each in table.headings)
            table.address = self._addresses.setdefault(heading, (f"{worksheet}!" if worksheet else "", row))
            self.found_columns.update(table.choose_columns(choices.columns))
            filled = sorted({at for row in table.headings + table.body for at in row.filled()})
            numbers = (row.number for row in table.every_row)
            table.assign(every(filled, Role.IGNORED), every(numbers, Role.IGNORED))
            self._reading.tables.append(table)
            yield table

    def _read_table(self, table: Table) -> list[tuple[Game, ImportedGame]]:
        infer_roles(table)
        check_commas(table.headings, table.body, self._report)
        games, scored = self._add_up(table)
        if infer_running_totals(table, scored):
            games, scored = self._add_up(table)
        if len(scored) == 1 and self._is_standings(scored[0][1]) and not table.chosen_columns:
            table.assign(every(table.columns, Role.IGNORED))
            text = "This table sums up the games before it, so it is kept out."
            self._report.note(text, table.headings[0].number)
            return []
        check_table(table, games)
        for _, added in scored:
            self._totals.update(dict(zip(added.names, added.totals, strict=True)))
            self._rounds += len(added.rounds)
        return scored

    def _add_up(self, table: Table) -> tuple[list[Game], list[tuple[Game, ImportedGame]]]:
        """Every game, and those that have a score."""
        games = split_games(table, read_figures(table, self._spellings))
        return games, [(game, added) for game in games if (added := add_up(game, self._report))]

    def _is_standings(self, game: ImportedGame) -> bool:
        """Whether its totals are those of the games before it, with perhaps a slip."""
        same = sum(self._totals[name] == n != 0 for name, n in zip(game.names, game.totals, strict=True))
        return game.only_totals and self._rounds > 1 and same > 1 and 2 * same >= len(game.names)
