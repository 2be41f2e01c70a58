"""What the search looks up and works in. `search.py` explains the method.

A node is the heights of the columns. It keeps, for each rank, the least stock that must be used before a
card of that rank can be played next: its costs. A step is the stock used so far and the rank just played.
A run is some ranks that are two apart. Its slack is the cards that its cards could follow, less its own.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardnight.engine.cards import NO_RANK
from cardnight.engine.jit import inner
from cardnight.games.solitaire.rules.house_rules import FOLLOWERS
from cardnight.games.solitaire.solver.simd import COST_LANES, SLACK_LANES, Rows, add_slack, least_costs

Words = NDArray[np.int64]

RANKS = 13
NONE = 13  # the rank under a column, and of an empty foundation
USED = 14  # the lane of costs that holds the stock used so far
MOST_CARDS = 52
PLACE_BITS = 6  # heights hold, for each column, the place of its end card in a layout's `cards`


class Layout(NamedTuple):
    cards: Rows  # the columns one after another, each above a NONE
    ends: Words  # the place of each column's end card
    stock: Rows  # the foundation's top card, then the stock as it is drawn


class Ranks(NamedTuple):
    """What the rule about kings comes to."""

    follows: Rows  # by the rank on top, then by rank: 1 if it may follow
    demand: Rows  # by rank, then by run: 1 if it is in the run
    supply: Rows  # the same: 1 if a card of the run may follow it


class Workspace(NamedTuple):
    """Memory that one thread uses again and again, for layouts with the same `ends`."""

    # By node.
    heights: Words
    slots: Words  # the heights as one number and, from bit 32, the sum of their squares
    costs: Rows
    slack: Rows  # of the watched runs, among the cards in the columns

    edges: Words
    found: NDArray[np.uint32]  # by slot: the node, while its level is being made
    levels: Words  # the first node with so many cards played

    # What a play changes: by the card's place, by its rank, and by step.
    slot_drop: Words
    slack_gain: Rows
    step_slack: Rows
    step_costs: Rows


@cache
def ranks_for(king: str) -> Ranks:
    follows = np.zeros((RANKS + 1, COST_LANES), np.int8)
    for top, ranks in FOLLOWERS[king].items():
        follows[NONE if top == NO_RANK else top, list(ranks)] = 1
    past_the_king = 2 * RANKS if follows[RANKS - 1, 0] else RANKS
    runs = [
        [rank % RANKS for rank in range(low, high + 1, 2)]
        for low in range(RANKS)
        for high in range(low, min(low + RANKS, past_the_king), 2)
    ]
    demand = np.array([[rank in run for run in runs] for rank in range(RANKS + 1)], np.int8)
    supply = np.array([[row[run].any() for run in runs] for row in follows], np.int8)
    return Ranks(follows, demand, supply)


def make_workspace(ends: Words) -> Workspace:
    """Sized for every node there can be. Only the part that a search reaches takes up real memory."""
    most = int(np.diff(ends, prepend=-1).prod()) + 1
    steps = (MOST_CARDS + 2) * COST_LANES
    return Workspace(
        heights=np.empty(most, np.int64),
        slots=np.empty(most, np.int64),
        costs=np.empty((most, COST_LANES), np.int8),
        slack=np.empty((most, SLACK_LANES), np.int8),
        edges=np.empty((most + 64) * len(ends), np.int64),
        found=np.zeros(most, np.uint32),
        levels=np.empty(MOST_CARDS + 2, np.int64),
        slot_drop=np.zeros(1 << PLACE_BITS, np.int64),
        slack_gain=np.zeros((COST_LANES, SLACK_LANES), np.int8),
        step_slack=np.zeros((steps, SLACK_LANES), np.int8),
        step_costs=np.zeros((steps, COST_LANES), np.int8),
    )


@inner
def prepare(layout: Layout, ranks: Ranks, work: Workspace, stock_size: int, may_stay: int) -> bool:
    """Get ready to look for lines that use at most so much stock, and leave at most `may_stay` cards.

    False if counting alone shows that there is none.
    """
    runs = ranks.demand.shape[1]
    in_columns, in_all = np.zeros(runs, np.int8), np.zeros(runs, np.int8)
    for rank in layout.cards:
        for run in range(runs if rank != NONE else 0):
            in_columns[run] += ranks.supply[rank, run] - ranks.demand[rank, run]
    for drawn in range(stock_size + 1):
        for run in range(runs):
            in_all[run] += ranks.supply[layout.stock[drawn], run]
    for run in range(runs):
        in_columns[run] += may_stay
        in_all[run] += in_columns[run]
        if in_all[run] < 0:
            return False

    # There are lanes for the tightest runs only.
    demand = np.zeros((RANKS + 1, SLACK_LANES), np.int8)
    supply = np.zeros((RANKS + 1, SLACK_LANES), np.int8)
    lane = tightness = 0
    while lane < SLACK_LANES:
        for run in range(runs):
            if in_all[run] == tightness and lane < SLACK_LANES:
                work.slack[0, lane] = in_columns[run]
                for rank in range(RANKS):
                    demand[rank, lane], supply[rank, lane] = ranks.demand[rank, run], ranks.supply[rank, run]
                    work.slack_gain[rank, lane] = demand[rank, lane] - supply[rank, lane]
                lane += 1
        tightness += 1
    _fill_steps(layout.stock, stock_size, ranks.follows, demand, supply, work)
    _fill_places(layout.ends, work)
    return True


@inner
def _fill_steps(
    stock: Rows, stock_size: int, follows: Rows, demand: Rows, supply: Rows, work: Workspace
) -> None:
    never = stock_size + 1
    by_drawing, in_stock = np.zeros((1, COST_LANES), np.int8), np.zeros((1, SLACK_LANES), np.int8)
    for rank in range(COST_LANES):
        by_drawing[0, rank] = never
        for lane in range(SLACK_LANES):
            work.step_slack[never * COST_LANES + rank, lane] = -100  # too little, whatever is added
    for used in range(stock_size, -1, -1):
        for rank in range(RANKS + 1):
            step = used * COST_LANES + rank
            add_slack(work.step_slack, step, in_stock, 0, demand, rank)
            for lane in range(COST_LANES):
                work.step_costs[step, lane] = used if follows[rank, lane] else by_drawing[0, lane]
            work.step_costs[step, USED] = used
        least_costs(by_drawing, 0, by_drawing, 0, work.step_costs, used * COST_LANES + int(stock[used]))
        add_slack(in_stock, 0, in_stock, 0, supply, stock[used])
    least_costs(work.costs, 0, by_drawing, 0, by_drawing, 0)


@inner
def _fill_places(ends: Words, work: Workspace) -> None:
    stride, floor = 1, 0
    work.heights[0] = work.slots[0] = 0
    for column in range(len(ends)):
        work.heights[0] += ends[column] << PLACE_BITS * column
        for height in range(1, ends[column] - floor + 1):
            work.slot_drop[floor + height] = stride + (2 * height - 1 << 32)
            work.slots[0] += work.slot_drop[floor + height]
        stride, floor = stride * (ends[column] - floor + 1), ends[column] + 1
