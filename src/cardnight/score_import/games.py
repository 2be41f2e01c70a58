"""Sorting a table's figures into games and rounds, and adding them up."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from cardnight.engine.words import counted
from cardnight.score_import.figures import Figure
from cardnight.score_import.keys import Round, numbers_its_games
from cardnight.score_import.report import Cell, ImportedGame, Report
from cardnight.score_import.roles import Choices, Question, Role
from cardnight.score_import.tables import Table

MOST_SIDES, MOST_PARTS = 100, 500
RoundKey = tuple[Round, int]  # with how often it came before
_REPEATS = [("Separate games", Choices(repeats="games")), ("Rounds of one game", Choices(repeats="rounds"))]


@dataclass
class Game:
    """The figures of one game."""

    date: Cell | None
    rounds: dict[RoundKey, dict[str, list[Figure]]] = field(default_factory=dict)  # by side
    # The totals that it states, by side, that side's latest round, and their row.
    stated: dict[tuple[str, RoundKey | None, Hashable], list[Figure]] = field(default_factory=dict)
    points: dict[RoundKey, dict[str, int]] = field(default_factory=dict)  # once it is added up
    latest: dict[str, RoundKey] = field(default_factory=dict)  # each side's last round
    turns: Counter[Hashable] = field(default_factory=Counter)
    last: Figure | None = None  # of those that are added
    total_since: str = ""  # the words of a total after that one

    def take(self, figure: Figure, report: Report) -> None:
        if figure.is_total:
            self.total_since = figure.when.words
            if figure.points is not None:
                cell = figure.row, figure.column if figure.role is Role.TOTAL else None
                self.stated.setdefault((figure.side, self.latest.get(figure.side), cell), []).append(figure)
            return
        key = figure.when.round, self.turns[_turn(figure)]
        self.turns[_turn(figure)] += 1
        (parts := self.rounds.setdefault(key, {}).setdefault(figure.side, [])).append(figure)
        if len(parts) > MOST_PARTS:
            raise report.refusal(f"a round has more than {MOST_PARTS} parts.", figure.row)
        self.latest[figure.side], self.last, self.total_since = key, figure, ""

    def first_row(self, key: RoundKey) -> int:
        return next(iter(self.rounds[key].values()))[0].row


def _turn(figure: Figure) -> Hashable:
    """What comes only once in a round."""
    return figure.side, figure.when.round, figure.when.words, figure.nth


def split_games(table: Table, figures: Iterable[Figure]) -> list[Game]:
    """Another game, date or table is another game, and so are rounds that start again."""
    games: list[Game] = []
    current: dict[Hashable, Game] = {}
    previous, is_numbered = None, numbers_its_games(table)
    for figure in figures:
        when, key = figure.when, figure.when.game_key
        if is_numbered and key not in current and (earlier := current.get(when.game)):
            last_round, _ = earlier.latest.get(figure.side, (None, 0))
            if isinstance(last_round, int) and when.round == last_round + 1:  # finished on another day
                current[key] = earlier
        if key not in current or _starts_again(table, current[key], figure, current[key] is previous):
            games.append(Game(when.date))
            current[key] = current[when.game] = games[-1]
        previous = current[key]
        previous.take(figure, table.report)
    return games


def _starts_again(table: Table, game: Game, figure: Figure, unbroken: bool) -> bool:
    """`unbroken` if the figure before was this game's too."""
    if figure.is_total or not game.last:
        return False
    is_repeat, total, (_, _, count, words) = _turn(figure) in game.turns, game.total_since, figure.when
    if count is None:
        if is_repeat and unbroken and table.repeats is None and figure.points is not None:
            text = f"{figure.side} has another score in row {figure.row}, with nothing to tell it from the "
            text += "one before. Are such scores rounds of one game, or separate games?"
            table.questions.append(Question(text, _REPEATS))
            table.repeats = "games"
        return is_repeat and (table.repeats == "games" or not unbroken or _is_closed(game))
    first = next(iter(game.rounds))
    # The back nine may count from 1.
    if count != first[0] or figure.row == game.last.row or total.startswith(("out", "front")):
        return False
    last = last_round, last_turn = game.latest[game.last.side]
    moved_on = last_round != count and not (last_turn and not total)
    if is_repeat:
        return moved_on or bool(table.across(Role.ROUND) or (total and not words))
    # Where the rows go round by round, new players may start the next game.
    opening = [own[0].row for own in game.rounds[first].values()]
    is_by_round = len(opening) > 1 and opening[1] < game.first_row(last)
    return moved_on and is_by_round and not words and not table.having(Role.GAME, Role.TABLE)


def _is_closed(game: Game) -> bool:
    """By the total that it has just stated. One under every round closes nothing."""
    total = game.total_since
    if total not in ("total", "totals", "final", "final score") or len(game.rounds) < 2:
        return False
    return len({after for (_, after, _), own in game.stated.items() if own[0].when.words == total}) == 1


def add_up(game: Game, report: Report) -> ImportedGame | None:
    """None where nobody has a score."""
    is_counted = all(isinstance(count, int) and not turn for count, turn in game.rounds)
    so_far: Counter[str] = Counter()
    for key in sorted(game.rounds) if is_counted else game.rounds:
        for side, figures in game.rounds[key].items():
            if (points := combine(figures, report, so_far[side])) is not None:
                game.points.setdefault(key, {})[side] = points
                so_far[side] += points
    if not (names := tuple(side for side in game.latest if side in so_far)):
        return None
    if len(names) > MOST_SIDES:
        raise report.refusal(f"this game has more than {MOST_SIDES} sides.", game.last and game.last.row)
    report.count_cells(sum(len(names) - len(each) for each in game.points.values()))
    rounds = tuple(tuple(each.get(name, 0) for name in names) for each in game.points.values())
    only_totals = len(rounds) == 1 and next(iter(game.points))[0] is None
    return ImportedGame(names, rounds, None, tuple(_left_early(game, names, report)), only_totals)


def combine(figures: Sequence[Figure], report: Report, so_far: int = 0) -> int | None:
    """The one score that a side's figures for a round come to."""
    sums: Counter[Role] = Counter()
    for each in figures:
        if each.points is not None:
            sums[each.role] += abs(each.points) if each.role is Role.MINUS else each.points
    score = sums.get(Role.SCORE, sums.get(Role.PART, sums[Role.TOTAL]))
    if sums.get(Role.PART, score) != score:
        first = next(each for each in figures if each.role is Role.SCORE)
        text = f"The score for {first.side} is {score:,}, but its parts add up to {sums[Role.PART]:,}."
        report.note(text, first.row, first.column)
    if Role.RUNNING in sums:
        return sums[Role.RUNNING] - so_far
    return score - sums[Role.MINUS] if sums else None


def _left_early(game: Game, names: tuple[str, ...], report: Report) -> Iterator[int]:
    """The sides that missed a stretch of the game. Other empty cells count as 0."""
    played = {name: "".join("x" if name in each else " " for each in game.points.values()) for name in names}
    gaps = sum(len(marks.split()) - 1 for marks in played.values())
    absent = [name for name, own in played.items() if "   " in own or (gaps < 2 and own != own.strip())]
    never_full = all(len(each) < len(names) for each in game.points.values())
    if 2 * gaps > len(game.points) or (gaps and never_full) or len(absent) == len(names):
        absent = []  # this scorer leaves a cell empty for 0
    for side, name in enumerate(names):
        for key in (key for key, points in game.points.items() if name not in points):
            own = game.rounds[key].get(name)
            place = (own[0].row, own[0].column) if own else (game.first_row(key), None)
            if name in absent:
                share = f"{played[name].count('x')} of the {counted(len(game.points), 'round')}"
                text = f"{name} played only {share}, and so cannot win. For a score of 0, type 0."
                report.note(text, *place)
                yield side
                break
            report.note(f"{name} has no score in this round. It counts as 0.", *place)
