"""What a Golf grid scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardnight.engine.cards import CARDS, HIDDEN, NO_RANK, RANK, Card, rank_plural
from cardnight.engine.game import ScoreLine
from cardnight.engine.house_rules.conditions import standing
from cardnight.engine.house_rules.score_lines import scored, times_scored
from cardnight.games.golf.play.patterns import matches, needs_suits
from cardnight.games.golf.play.state import Hole
from cardnight.games.golf.rules.house_rules import GolfRules


class Cancelled(NamedTuple):
    indexes: set[int]
    columns: dict[int, int]  # cancelled columns, or pairs, by rank


def can_cancel(rules: GolfRules, rank: int) -> bool:
    return rank != NO_RANK and (rules.negative_pairs == "cancel" or rules.rank_values[rank] >= 0)


def cancelled(rules: GolfRules, ranks: Sequence[int]) -> Cancelled:
    """The cards of a grid that score nothing. A card of `NO_RANK` matches none."""
    found = Cancelled(set(), {})
    if rules.pairs_anywhere:
        single: dict[int, int] = {}
        wilds: list[int] = []
        for index, rank in enumerate(ranks):
            if rank in single:
                found.indexes.update((single.pop(rank), index))
                found.columns[rank] = found.columns.get(rank, 0) + 1
            elif rank in rules.ranks_matching_any:
                wilds.append(index)
            elif can_cancel(rules, rank):
                single[rank] = index
        for wild, rank in zip(wilds, sorted(single, key=lambda rank: -rules.rank_values[rank]), strict=False):
            found.indexes.update((wild, single[rank]))
        return found
    for column in _matching(rules, ranks, rules.column_lines) if rules.columns_cancel else ():
        found.indexes.update(column)
        rank = _rank_of(rules, ranks, column)
        found.columns[rank] = found.columns.get(rank, 0) + 1
    for row in _matching(rules, ranks, rules.row_lines) if rules.rows_cancel else ():
        found.indexes.update(row)
    return found


def _rank_of(rules: GolfRules, ranks: Sequence[int], line: range) -> int:
    return next(
        (ranks[index] for index in line if ranks[index] not in rules.ranks_matching_any), ranks[line[0]]
    )


def _matching(rules: GolfRules, ranks: Sequence[int], lines: Sequence[range]) -> list[range]:
    if wild := rules.ranks_matching_any:
        alike = (line for line in lines if len({ranks[index] for index in line} - wild) <= 1)
        return [line for line in alike if can_cancel(rules, _rank_of(rules, ranks, line))]
    return [
        line
        for line in lines
        if (rank := ranks[line[0]]) == ranks[line[-1]]
        and all(ranks[index] == rank for index in line)
        and can_cancel(rules, rank)
    ]


def of_ranks(ranks: Sequence[int]) -> list[Card]:
    """A grid whose suits are not known."""
    return [HIDDEN if rank == NO_RANK else CARDS[rank * 4] for rank in ranks]


def all_cancelled(
    rules: GolfRules, grid: Sequence[Card], facts: Mapping[str, object] | None = None, suits: bool = True
) -> Cancelled:
    """Also by the family's own lines that the `facts` so far let count, the dearest cards first."""
    found = cancelled(rules, [RANK[card] for card in grid])
    for line in rules.lines:
        if (
            line["cancels"]
            and (suits or not needs_suits(line))
            and rules.condition.holds(line["when"], (facts or {}).get)
        ):
            every = matches(rules, line, grid)
            every.sort(key=lambda slots: -sum(rules.rank_values[RANK[grid[slot]]] for slot in slots))
            scoring = every[: times_scored(line, len(every)) * line["per"]]
            found.indexes.update(slot for slots in scoring for slot in slots)
    return found


def score_grid(
    rules: GolfRules,
    grid: Sequence[Card],
    facts: Mapping[str, object] | None = None,
    told: Mapping[int, int] | None = None,
) -> list[ScoreLine]:
    """Without what depends on the other grids. Lines that need unknown suits are `told`."""
    values, ranks = rules.rank_values, [RANK[card] for card in grid]
    indexes, pairs = (
        all_cancelled(rules, grid, facts, told is None) if rules.lines else cancelled(rules, ranks)
    )
    lines = [ScoreLine("Card values", sum([values[rank] for rank in ranks]))]
    if indexes:
        saved = sum([values[ranks[index]] for index in indexes])
        lines.append(ScoreLine(f"{len(indexes)} cards cancelled", -saved))
    for rank, columns in pairs.items():
        if sets := rules.column_sets:
            if size := max((size for size in sets if size <= columns), default=0):
                lines.append(
                    ScoreLine(
                        f"{columns} cancelled {'pair' if rules.pairs_anywhere else 'column'}"
                        f"{'s' * (columns > 1)} of {rank_plural(rank)}",
                        sets[size],
                    )
                )
        elif columns >= 2 and rules.double_pair:
            lines.append(ScoreLine(f"Double pair of {rank_plural(rank)}", columns // 2 * rules.double_pair))
    return lines + _own_lines(rules, grid, facts or {}, told, False) if rules.lines else lines


def _own_lines(
    rules: GolfRules,
    grid: Sequence[Card],
    facts: Mapping[str, object],
    told: Mapping[int, int] | None,
    of_scores: bool,
) -> list[ScoreLine]:
    """Those that ask about the grids' scores, or the others."""
    lines = []
    for index, line in enumerate(rules.lines):
        if rules.condition.known_at(line["when"], "score") != of_scores and rules.condition.holds(
            line["when"], facts.get
        ):
            is_told = told is not None and needs_suits(line)
            found = (
                1
                if line["each"] == "once"
                else (told or {}).get(index, 0)
                if is_told
                else len(matches(rules, line, grid))
            )
            lines += scored(line, found)
    return lines


def grid_points(rules: GolfRules, ranks: Sequence[int]) -> int:
    """As far as ranks tell."""
    return sum(line.points for line in score_grid(rules, of_ranks(ranks), None, {}))


def ender_lines(rules: GolfRules, own: int, best: int) -> list[ScoreLine]:
    """What ending the hole on `own` costs, where the lowest grid is `best`."""
    lines = []
    if best < own and rules.ender_doubles and own > 0:
        lines.append(ScoreLine("Ended the hole and was beaten: doubled", own))
    if best < own and rules.ender_penalty:
        lines.append(ScoreLine("Ended the hole and was beaten: penalty", rules.ender_penalty))
    return lines


def landing_lines(rules: GolfRules, total: int) -> list[ScoreLine]:
    return [ScoreLine(f"Landed on {total}: back to 0", -total)] if total == rules.reset_at else []


class Grid(NamedTuple):
    """A player's hole as a scorer has it: cards, or only a score."""

    cards: Sequence[Card]
    told: Mapping[int, int] | None = None
    typed: list[ScoreLine] | None = None
    cancelled_by_suit: int = 0  # points, where the suits are only told


def score_grids(
    rules: GolfRules, grids: Sequence[Grid], ender: int | None, round: int, totals: tuple[int, ...]
) -> list[list[ScoreLine]]:
    """`totals` are those before the hole."""
    facts: list[dict[str, object]] = [{} for _ in grids]
    if rules.exceptions or rules.lines:
        lowest = rules.winner == "lowest"
        facts = [
            {**standing(round, totals, seat, lowest), "ended": seat == ender} for seat in range(len(grids))
        ]
    own = [rules.in_force(each.get, scoring=True) for each in facts]
    by_seat = [
        score_grid(each, grid.cards, known, grid.told) if grid.typed is None else [*grid.typed]
        for each, grid, known in zip(own, grids, facts, strict=True)
    ]
    if not all(by_seat):
        return by_seat  # a score is still to be typed
    for lines, grid in zip(by_seat, grids, strict=True):
        lines += [ScoreLine("Cancelled by suit", -grid.cancelled_by_suit)] * bool(grid.cancelled_by_suit)
    points = [sum([line.points for line in lines]) for lines in by_seat]
    for seat, grid in enumerate(grids if rules.lines else ()):
        known = {
            "score": points[seat],
            "lowest": points[seat] == min(points),
            "tied": points.count(points[seat]) > 1,
        }
        if grid.typed is not None:
            by_seat[seat] += _own_lines(own[seat], [HIDDEN] * rules.slots, facts[seat], {}, False)
        cards = grid.cards or [HIDDEN] * rules.slots
        by_seat[seat] += _own_lines(own[seat], cards, facts[seat] | known, grid.told, True)
    if ender is not None:
        by_seat[ender] += ender_lines(own[ender], points[ender], min(points))
    return by_seat


def score_hole(hole: Hole) -> list[list[ScoreLine]]:
    rules, start = hole.rules, hole.start
    if rules.exceptions or rules.lines or rules.ender_doubles or rules.ender_penalty:
        by_seat = score_grids(rules, [*map(Grid, hole.grids)], hole.ender, start.round, start.totals)
    else:  # no grid's score depends on another's
        by_seat = [score_grid(rules, grid) for grid in hole.grids]
    if rules.reset_at is not None:
        for lines, before in zip(by_seat, hole.start.totals, strict=True):
            lines += landing_lines(rules, before + sum(line.points for line in lines))
    return by_seat
