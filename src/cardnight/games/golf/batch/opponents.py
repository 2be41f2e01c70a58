"""The three levels at many tables at once. They judge as at a real table, but for each hole by itself."""

from typing import TYPE_CHECKING

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.engine.rl_batch import Array
from cardnight.games.golf.batch.state import DISCARD, DRAW, FLIP, KNOCK, OPENING, PASS, TAKE, TO_DRAW, TO_FLIP
from cardnight.games.golf.bots.evaluators import FORGETTING, STEADY, best_evaluator, whims
from cardnight.games.golf.bots.turns import NEVER, Outcomes, Turn, evaluated

if TYPE_CHECKING:
    from cardnight.games.golf.batch.tables import Tables

_AT_A_TIME = 256  # tables, so that their arrays stay in the processor's cache


def choose(tables: "Tables", level: str, luck: np.random.Generator, which: Array) -> Array:
    phases, actions = tables.state.holes["phase"][which], np.empty(len(which), np.int64)
    for phase in np.unique(phases):
        alike = np.flatnonzero(phases == phase)
        for some in np.array_split(alike, -(-len(alike) // _AT_A_TIME)):
            worths = _worths(tables, level, luck, which[some], phase).round(3)
            worths[[DISCARD, PASS]] -= 1e-4  # a table lists these last, and the first of equals is chosen
            actions[some] = np.where(_allowed(tables, which[some]), worths, -np.inf).argmax(0)
    return actions


def _allowed(tables: "Tables", which: Array) -> Array:
    holes, slots = tables.state.holes[which], tables.terms.slots
    sizes = {"verbs": FLIP, "flips": slots, "swaps": slots}
    return np.vstack([holes[name] >> np.arange(size)[:, None] & 1 for name, size in sizes.items()])


def _worths(tables: "Tables", level: str, luck: np.random.Generator, which: Array, phase: int) -> Array:
    """By action and table."""
    rules, board = tables.rules, tables.board(which)
    slots, own = rules.slots, board.grids[:, 0]
    worths = luck.random((FLIP + 2 * slots, len(which)))
    if level == "casual" and phase in (OPENING, TO_FLIP):
        return worths
    if phase == OPENING:
        shown = (own != NO_RANK).reshape(rules.rows, rules.columns, -1).sum(0)
        worths[FLIP : FLIP + slots] -= 2 * np.tile(shown, (rules.rows, 1))
        return worths
    if level == "casual" and rules.from_memory:
        own[luck.random(own.shape) < FORGETTING] = NO_RANK
    rows = NO_RANK + 1 if phase == TO_DRAW or rules.flip_after_discard != "never" else 1
    evaluator = STEADY if level == "steady" else best_evaluator(rules)
    if level == "casual":
        evaluator = whims(*np.tile(luck.random((2, len(which)), np.float32), rows))
    outcomes = Outcomes(board.with_each_draw() if rows > 1 else board)
    turn = Turn(board, evaluated(outcomes, evaluator) * outcomes.odds.unit)
    worths[:] = NEVER
    if phase == TO_DRAW:
        worths[[DRAW, TAKE, KNOCK]] = turn.starts()
    elif phase == TO_FLIP:
        worths[[*range(FLIP, FLIP + slots), PASS]] = turn.flips
    else:
        worths[[*range(FLIP + slots, FLIP + 2 * slots), DISCARD]] = turn.placings()[:, -1]
    return worths
