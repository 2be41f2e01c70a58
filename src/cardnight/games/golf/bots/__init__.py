"""The levels at Golf. All weigh the same outcomes of a turn, each with an evaluator of its own."""

import random
from collections.abc import Sequence
from typing import cast

from cardnight.engine.cards import HIDDEN
from cardnight.engine.view import View
from cardnight.games.golf.bots.choices import worths
from cardnight.games.golf.bots.evaluators import FORGETTING, STEADY, best_evaluator, points_evaluator, whims
from cardnight.games.golf.bots.reasons import reason
from cardnight.games.golf.bots.turns import Evaluator
from cardnight.games.golf.play.moves import GolfMove
from cardnight.games.golf.play.state import Hole

__all__ = ["casual", "cost", "expert", "reason", "steady"]


def casual(view: View, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    hole = cast(Hole, view._state)
    if hole.flipping or hole.phase == "flip":
        return luck.choice(legal)
    if hole.rules.from_memory:
        hole = hole.clone()
        grid = hole.grids[hole.turn]
        grid[:] = [HIDDEN if luck.random() < FORGETTING else card for card in grid]
    return max(legal, key=worths(hole, legal, whims(luck.random(), luck.random())).__getitem__)


def steady(view: View, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    return _best(view, legal, STEADY, luck)


def expert(view: View, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    return _best(view, legal, best_evaluator(view.rules), luck)


def cost(view: View, legal: Sequence[GolfMove], move: GolfMove, best: GolfMove, luck: random.Random) -> float:
    hole = cast(Hole, view._state)
    if hole.flipping:  # too little to measure
        return 0.0
    lead = worths(hole, legal, points_evaluator(view.rules), giving_up=0)
    return lead[best] - lead[move]


def _best(view: View, legal: Sequence[GolfMove], evaluator: Evaluator, luck: random.Random) -> GolfMove:
    hole = cast(Hole, view._state)
    if hole.flipping:
        return _opening_flip(hole, cast(int, view.seat), legal, luck)
    worth = worths(hole, legal, evaluator)
    # Rounded, so that moves which are alike do not differ by the machine's arithmetic.
    return max(legal, key=lambda move: round(worth[move], 3))


def _opening_flip(hole: Hole, seat: int, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    """Turn a card in the column that shows least: each card seen there is a chance to pair."""
    columns, up = hole.rules.column_lines, hole.face_up[seat] | hole.seen_by_owner[seat]
    flips = [(move.slot - 1, move) for move in legal if move.slot is not None]
    shown = [sum(up >> other & 1 for other in columns[index % len(columns)]) for index, _ in flips]
    return luck.choice([move for (_, move), count in zip(flips, shown, strict=True) if count == min(shown)])
