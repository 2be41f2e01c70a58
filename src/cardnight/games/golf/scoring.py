"""What a Golf grid scores."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardnight.core.cards import NO_RANK, RANK, rank_plural
from cardnight.core.game import ScoreLine
from cardnight.games.golf.rules import GolfRules
from cardnight.games.golf.state import Hole


class Cancelled(NamedTuple):
    indexes: set[int]
    columns: Counter[int]  # cancelled columns, or pairs, by rank


def can_cancel(rules: GolfRules, rank: int) -> bool:
    return rank != NO_RANK and (rules.negative_pairs == "cancel" or rules.rank_values[rank] >= 0)


def cancelled(rules: GolfRules, ranks: Sequence[int]) -> Cancelled:
    """The cards of a grid that score nothing. A card of `NO_RANK` matches none."""
    found = Cancelled(set(), Counter())
    if rules.pairs_anywhere:
        single: dict[int, int] = {}
        for index, rank in enumerate(ranks):
            if rank in single:
                found.indexes.update((single.pop(rank), index))
                found.columns[rank] += 1
            elif can_cancel(rules, rank):
                single[rank] = index
        return found

    def matches(line: range) -> bool:
        rank = ranks[line[0]]
        return all(ranks[index] == rank for index in line) and can_cancel(rules, rank)

    for column in filter(matches, rules.column_lines if rules.columns_cancel else ()):
        found.indexes.update(column)
        found.columns[ranks[column[0]]] += 1
    for row in filter(matches, rules.row_lines if rules.rows_cancel else ()):
        found.indexes.update(row)
    return found


def score_grid(rules: GolfRules, ranks: Sequence[int]) -> list[ScoreLine]:
    values = [rules.rank_values[rank] for rank in ranks]
    found = cancelled(rules, ranks)
    lines = [ScoreLine("Card values", sum(values))]
    if found.indexes:
        saved = sum(values[index] for index in found.indexes)
        lines.append(ScoreLine(f"{len(found.indexes)} cards cancelled", -saved))
    for rank, columns in found.columns.items():
        if columns >= 2 and rules.double_pair:
            lines.append(ScoreLine(f"Double pair of {rank_plural(rank)}", columns // 2 * rules.double_pair))
    return lines


def grid_points(rules: GolfRules, ranks: Sequence[int]) -> int:
    return sum(line.points for line in score_grid(rules, ranks))


def score_hole(hole: Hole) -> list[list[ScoreLine]]:
    rules = hole.rules
    sheets = [score_grid(rules, [RANK[card] for card in grid]) for grid in hole.grids]
    points = [sum(line.points for line in lines) for lines in sheets]
    if hole.ender is not None and min(points) < points[hole.ender]:
        if rules.ender_doubles and points[hole.ender] > 0:
            sheets[hole.ender].append(ScoreLine("Ended the hole and was beaten: doubled", points[hole.ender]))
        if rules.ender_penalty:
            sheets[hole.ender].append(
                ScoreLine("Ended the hole and was beaten: penalty", rules.ender_penalty)
            )
    for lines, before in zip(sheets, hole.start.totals, strict=True):
        total = before + sum(line.points for line in lines)
        if total == rules.reset_at:
            lines.append(ScoreLine(f"Landed on {total}: back to 0", -total))
    return sheets
