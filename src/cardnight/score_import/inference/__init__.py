"""Inferring a table's roles from its words and its figures. What they leave open is asked."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from cardnight.score_import.games import Game
from cardnight.score_import.inference.columns import infer_columns
from cardnight.score_import.inference.grouping import infer_grouping
from cardnight.score_import.inference.keys import infer_keys
from cardnight.score_import.inference.players import ask_about_names
from cardnight.score_import.inference.rows import infer_rows
from cardnight.score_import.keys import numbers_its_games
from cardnight.score_import.report import ImportedGame
from cardnight.score_import.roles import ADDED, GAME_KEYS, Repeats, Role, every
from cardnight.score_import.tables import Table


def infer_roles(table: Table) -> None:
    infer_keys(table)
    infer_rows(table)
    ask_about_names(table)
    infer_columns(table)
    infer_grouping(table)
    table.repeats = table.repeats or _repeats(table)


def _repeats(table: Table) -> Repeats | None:
    """None where it has to be asked, should a side ever have a second score."""
    names, corner = table.having(Role.NAME), min(table.columns)
    if len(names) > 1 and len(table.having(Role.SCORE)) > 1:
        return None if numbers_its_games(table) else "games"
    if table.having(*GAME_KEYS) or table.across(*GAME_KEYS) or len(names) > 1:
        return "rounds" if numbers_its_games(table) else None
    if names:  # in rounds, everyone has as many
        turns = Counter(row.text(names[0]).casefold() for row in table.down(*ADDED))
        is_plain = len(set(turns.values())) == 1
    else:
        is_plain = table.columns[corner] is not Role.IGNORED or table.label(corner).words == "dealer"
    return "rounds" if is_plain or table.having(Role.ROUND) else None


def infer_running_totals(table: Table, games: Sequence[tuple[Game, ImportedGame]]) -> bool:
    """Some scorers write only the total so far. That shows once the games are added up as plain scores."""
    columns, sides, stated = table.having(Role.SCORE), [], []
    for game, added in (each for each in games if len(each[1].rounds) > 1 and len(each[1].names) > 1):
        if any(len(parts) > 1 for each in game.rounds.values() for parts in each.values()):
            return False  # parts of a round do not run on
        is_stated_once = len({after for _, after, _ in game.stated}) == 1
        totals = {side: own[0].points for (side, _, _), own in game.stated.items() if is_stated_once}
        for name, scores in zip(added.names, zip(*added.rounds, strict=True), strict=True):
            sides.append(scores)
            stated += [(totals.get(name), scores)] * bool(totals)
    if not columns or any(total == sum(scores) != 0 for total, scores in stated):
        return False
    rises = [b >= a for scores in sides for a, b in pairwise(scores)]
    doubling = sum(len(scores) > 3 and scores[-1] > 2 * scores[0] for scores in sides)
    if stated and all(total == scores[-1] for total, scores in stated):
        table.assign(every(columns, Role.RUNNING))
    elif sum(rises) >= max(0.85 * len(rises), 6) and 2 * doubling > len(sides):
        text = "The figures keep rising. Are they each round's score, or the total so far?"
        table.ask_role(text, {"Each round's score": Role.SCORE, "The total so far": Role.RUNNING}, columns)
    return table.columns[columns[0]] is Role.RUNNING
