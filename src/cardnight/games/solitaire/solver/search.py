"""The search: level by level, a narrow beam first. `workspace.py` has its words.

1. Stock used is a cost, not state. Drawing is always allowed, so with the same columns and top rank, having
   drawn less is never worse. Every step plays a column card, drawing first if it must.
2. Every card needs one to follow. A position is lost if a run of ranks two apart has more cards than they
   could follow. The 32 tightest runs are checked, a byte each, in one vector sum.
3. The beam keeps the 16 most promising nodes of a level, then 128, then all. Its win is a win. Its loss is
   final only if it cut nothing.
4. For the best score, a win is searched again with less stock than it used, until that fails. After a loss,
   the count of step 2 may fall short by fewer cards than the best line so far leaves.

Searching from both ends would save a quarter of the work on lost deals, and none on won ones.
"""

import numpy as np

from cardnight.engine.jit import inner, kernel
from cardnight.games.solitaire.rules.house_rules import COLUMNS
from cardnight.games.solitaire.solver.simd import COST_LANES, Rows, add_slack, is_enough, least_costs
from cardnight.games.solitaire.solver.workspace import (
    NONE,
    PLACE_BITS,
    USED,
    Layout,
    Ranks,
    Words,
    Workspace,
    prepare,
)

EVERY_NODE = 1 << 30
_WIDTHS = (16, 128, EVERY_NODE)
_GRADES = 64  # above a level's best, that a beam tells apart

# An edge is one word: the slot that it leads to, its node, its step, and its column's shift in the heights.
_SLOT_AT, _NODE_AT, _STEP_AT = 40, 16, 6
_SLOT, _NODE, _STEP, _PLACE = (1 << 22) - 1, (1 << 24) - 1, (1 << 10) - 1, (1 << PLACE_BITS) - 1


@inner
def _find_edges(cards: Rows, work: Workspace, first: int, last: int) -> int:
    """The plays from these nodes that leave enough cards to follow.

    No branch is taken on the cards, since none could be predicted. An index that Numba knows to be
    positive, by a mask or a type, is not tested for counting from the end.
    """
    count = 0
    for each in range(first, last):
        node = each & _NODE
        heights, slot = work.heights[node], work.slots[node]
        for column in range(COLUMNS):
            place = heights >> PLACE_BITS * column & _PLACE
            rank = np.int64(cards[place]) & 15
            step = np.int64(work.costs[node, rank]) * COST_LANES + rank & _STEP
            leads_to = slot - work.slot_drop[place] & _SLOT
            edge = leads_to << _SLOT_AT | node << _NODE_AT | step << _STEP_AT | PLACE_BITS * column
            work.edges[count & _NODE] = edge
            count += is_enough(work.slack, node, work.step_slack, step)
    return count


@inner
def _follow_edges(work: Workspace, count: int, first: int) -> int:
    """Make the next level from node `first` on, and return its end."""
    last = first
    for index in range(count):
        edge = work.edges[index]
        known = int(work.found[edge >> _SLOT_AT & _SLOT])
        node = known + last * (known == 0) & _NODE
        last += known == 0
        work.found[edge >> _SLOT_AT & _SLOT] = node
        work.heights[node] = edge  # any one of its edges will do to make it from
        work.edges[index] = node << _NODE_AT | edge & _STEP << _STEP_AT
    for each in range(first, last):
        node = each & _NODE
        edge = work.heights[node]
        parent, step, shift = edge >> _NODE_AT & _NODE, edge >> _STEP_AT & _STEP, edge & _PLACE
        work.found[edge >> _SLOT_AT & _SLOT] = 0
        work.heights[node] = work.heights[parent] - (1 << shift)
        work.slots[node] = work.slots[parent] - work.slot_drop[work.heights[parent] >> shift & _PLACE]
        least_costs(work.costs, node, work.step_costs, step, work.step_costs, step)
        add_slack(work.slack, node, work.slack, parent, work.slack_gain, step % COST_LANES)
    for index in range(count):
        node, step = work.edges[index] >> _NODE_AT, work.edges[index] >> _STEP_AT & _STEP
        least_costs(work.costs, node, work.costs, node, work.step_costs, step)
    return last


@inner
def _keep_best(work: Workspace, first: int, last: int, width: int) -> None:
    """Those that have used little stock, and have even columns."""
    counts, grades = work.edges[:_GRADES], work.edges[_GRADES:]  # the edges are done with
    best = EVERY_NODE
    for index in range(last - first):
        node = first + index & _NODE
        grades[index] = 8 * int(work.costs[node, USED]) + (work.slots[node] >> 32)
        best = min(best, grades[index])
    for grade in range(_GRADES):
        counts[grade] = 0
    for index in range(last - first):
        grades[index] = min(grades[index] - best, _GRADES - 1)
        counts[grades[index] & _GRADES - 1] += 1
    worst, spare = 0, width
    while counts[worst] < spare:
        worst, spare = worst + 1, spare - counts[worst]
    kept = first
    for index in range(last - first):
        node = first + index & _NODE
        work.heights[kept & _NODE], work.slots[kept & _NODE] = work.heights[node], work.slots[node]
        least_costs(work.costs, kept, work.costs, node, work.costs, node)
        add_slack(work.slack, kept, work.slack, node, work.slack_gain, NONE)
        kept += (grades[index] < worst) | (grades[index] == worst) & (spare > 0)
        spare -= grades[index] == worst


@inner
def sweep(cards: Rows, work: Workspace, width: int) -> tuple[int, bool]:
    """How many cards could be played with at most `width` nodes a level, and whether any were cut."""
    work.levels[0], work.levels[1] = 0, 1
    played, cut = 0, False
    while True:
        first = work.levels[played + 1]
        count = _find_edges(cards, work, work.levels[played], first)
        if count == 0:
            return played, cut
        last = _follow_edges(work, count, first)
        if last - first > width:
            _keep_best(work, first, last, width)
            last, cut = first + width, True
        played += 1
        work.levels[played + 1] = last


@inner
def _trace(cards: Rows, work: Workspace, played: int, line: Rows) -> int:
    """Write the columns that led to the last level of a sweep. Returns the stock that they use."""
    reached = work.levels[played]
    heights, stock_used, wanted = work.heights[reached], int(work.costs[reached, USED]), USED
    for level in range(played - 1, -1, -1):
        least, rank_played = EVERY_NODE, NONE
        for node in range(work.levels[level], work.levels[level + 1]):
            one_card = work.heights[node] - heights
            for column in range(COLUMNS if one_card & one_card - 1 == 0 else 0):
                if one_card == 1 << PLACE_BITS * column:
                    rank = int(cards[work.heights[node] >> PLACE_BITS * column & _PLACE])
                    used = int(work.costs[node, rank])
                    cost = int(work.step_costs[used * COST_LANES + rank, wanted])
                    if used <= stock_used and cost < least:
                        line[level], rank_played, least = column, rank, cost
        heights += 1 << PLACE_BITS * int(line[level])
        wanted = rank_played
    return stock_used


@inner
def _clear(layout: Layout, ranks: Ranks, work: Workspace, stock_size: int, line: Rows) -> int:
    """The stock used by some line that clears the columns with at most so much, or -1 if none does."""
    none = stock_size - stock_size  # Numba would compile `prepare` once more for a literal 0
    if prepare(layout, ranks, work, stock_size, none):
        for width in _WIDTHS:
            played, cut = sweep(layout.cards, work, width)
            if played == len(layout.cards) - COLUMNS:
                return _trace(layout.cards, work, played, line)
            if not cut:
                break
    return -1


@inner
def _play_most(layout: Layout, ranks: Ranks, work: Workspace, line: Rows) -> int:
    """The most cards that can be played, where not all can. Each sweep has only to beat the one before."""
    cards, most = len(layout.cards) - COLUMNS, 0
    for width in _WIDTHS:
        may_stay = cards - most - 1
        if may_stay == 0 or not prepare(layout, ranks, work, len(layout.stock) - 1, may_stay):
            break
        played, cut = sweep(layout.cards, work, width)
        if played > most:
            most = played
            _trace(layout.cards, work, played, line)
        if not cut:
            break
    return most


@kernel
def settle(
    cards: Rows, ends: Words, stocks: Rows, ranks: Ranks, work: Workspace, best: bool, lines: Rows
) -> Words:
    """For each row: how many cards its line plays. Without `best`, that is all of them or none."""
    played = np.zeros(len(cards), np.int64)
    for row in range(len(cards)):
        layout = Layout(cards[row], ends, stocks[row])
        used = _clear(layout, ranks, work, len(layout.stock) - 1, lines[row])
        if used >= 0:
            played[row] = len(layout.cards) - COLUMNS
        elif best:
            played[row] = _play_most(layout, ranks, work, lines[row])
        while best and used > 0:
            used = _clear(layout, ranks, work, used - 1, lines[row])
    return played
