"""Holes played to their end by `steady`'s rule, many times over, compiled."""

import math

import numpy as np

from cardnight.bots.solitaire.runs import COLUMNS, MOST_RUNS, Hole, Numbers, next_run, outlook
from cardnight.solver.compiling import inner, kernel, lend

lend(outlook, next_run)


@inner
def _play_best_run(hole: Hole, top: int, stock_size: int, chosen: Numbers) -> None:
    length = next_run(hole, top, 0)
    if length == 0:
        return
    least = math.inf
    for _ in range(MOST_RUNS):
        bad = outlook(hole, stock_size)
        if bad < least:
            least = bad
            for column in range(COLUMNS):
                chosen[column] = hole.heights[column]
        if length == 0:  # back where it began, which is to play nothing
            break
        length = next_run(hole, top, length)
    for column in range(COLUMNS):
        hole.heights[column] = chosen[column]


@kernel
def mean_score(hole: Hole, heights: Numbers, stocks: Numbers) -> float:
    """Of drawing now from these heights, over the stocks."""
    chosen, total, size = np.zeros(COLUMNS, np.int64), 0, stocks.shape[1]
    for stock in stocks:
        left = drawn = 0
        for column in range(COLUMNS):
            hole.heights[column] = heights[column]
            left += heights[column]
        while left and drawn < size:
            hole.unseen[stock[drawn]] -= 1
            _play_best_run(hole, stock[drawn], size - drawn - 1, chosen)
            left, drawn = hole.heights.sum(), drawn + 1
        total += left if left else drawn - size
        for rank in stock[:drawn]:
            hole.unseen[rank] += 1
    return total / len(stocks)
