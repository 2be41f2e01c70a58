"""The runs that are open to a player, rated by rule of thumb or by trying them against many stocks."""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from cardnight.bots.solitaire.runs import COLUMNS, MOST_RUNS, NONE, RANKS, Hole, next_run, outlook
from cardnight.core.cards import HIDDEN, NO_RANK, RANK
from cardnight.games.solitaire.moves import DRAW, PLAYS, SolitaireMove
from cardnight.games.solitaire.rules import FOLLOWERS
from cardnight.games.solitaire.state import Tableau

# From training/solitaire.py.
WEIGHTS = (
    *(0.71, 0.18, -0.74, -0.33, -0.38, 0.79, 0.4, 0.61, 0.46),
    *(0.0, 0.11, -0.05, -0.4, -0.24, 0.29, 0.06, 0.3, -0.32),
)
_STOCKS, _STOCKS_UNCOMPILED = 96, 6
# The outlook counts for as much as this many stocks, which steadies a choice between runs that are close.
_OUTLOOK_WORTH = 2


class Option(NamedTuple):
    rating: float  # the lower the better
    columns: tuple[int, ...]  # played in this order, before a draw
    heights: tuple[int, ...]

    @property
    def move(self) -> SolitaireMove:
        return PLAYS[self.columns[0]] if self.columns else DRAW


def hole_of(tableau: Tableau) -> Hole:
    heights = [len(column) for column in tableau.columns]
    seen = [RANK[card] for card in tableau.cards() if card != HIDDEN]
    followers = FOLLOWERS[tableau.rules.king]
    return Hole(
        cards=[RANK[card] for column in tableau.columns for card in column],
        floors=[0, *accumulate(heights[:-1])],
        heights=heights,
        unseen=[4 - seen.count(rank) for rank in range(RANKS)],
        follows=[sum(1 << rank for rank in followers[top]) for top in (*range(RANKS), NO_RANK)],
        weights=WEIGHTS,
        held=[0] * RANKS,
        hardness=[0.0] * RANKS,
        path=[0] * (sum(heights) + COLUMNS),
    )


def by_outlook(tableau: Tableau) -> list[Option]:
    """Best first. Runs that start alike and take the same cards count as one."""
    hole, stock_size, top = hole_of(tableau), len(tableau.stock), min(tableau.top_rank, NONE)
    found: dict[tuple[int, ...], Option] = {}
    length = 0
    for _ in range(MOST_RUNS):
        key = (*hole.heights, *hole.path[: min(length, 1)])
        if key not in found and (length or stock_size):
            found[key] = Option(outlook(hole, stock_size), tuple(hole.path[:length]), tuple(hole.heights))
        if not (length := next_run(hole, top, length)):
            break
    return sorted(found.values())


def by_trial(tableau: Tableau, options: Sequence[Option], luck: random.Random) -> list[Option]:
    """Best first, each rated by the score that it leads to. All meet the same stocks."""
    import numpy as np

    from cardnight.bots.solitaire.rollouts import mean_score
    from cardnight.solver.compiling import COMPILED

    hole = Hole(*map(np.array, hole_of(tableau)))
    unseen = [rank for rank in range(RANKS) for _ in range(hole.unseen[rank])]
    count, size = _STOCKS if COMPILED else _STOCKS_UNCOMPILED, len(tableau.stock)
    stocks: list[list[int]] = []
    while len(stocks) < count:
        # Each card comes first equally often, which evens out the luck.
        luck.shuffle(unseen)
        stocks += [(unseen[cut:] + unseen[:cut])[:size] for cut in range(max(len(unseen), 1))]
    array = np.array(stocks[:count], np.int64).reshape(count, size)
    scores = {
        heights: mean_score(hole, np.array(heights), array) for heights in {each.heights for each in options}
    }
    rated = (
        each._replace(rating=scores[each.heights] + max(each.rating, 0) * _OUTLOOK_WORTH / count)
        for each in options
    )
    return sorted(rated)
