"""The Canasta family's bots. All three plan a turn in the same way, and differ in what they weigh."""

import random
from collections.abc import Sequence

from cardnight.engine.view import View
from cardnight.games.canasta.bots import coach, move_cost
from cardnight.games.canasta.bots.player import Player
from cardnight.games.canasta.bots.weights import CASUAL, Weights, steady_for, tuned_for
from cardnight.games.canasta.play.moves import CanastaMove

Moves = Sequence[CanastaMove]


def _tuned(view: View) -> Weights:
    return tuned_for(view.rules, view._state.start.players)


def casual(view: View, legal: Moves, luck: random.Random) -> CanastaMove:
    return Player.of(view, legal, CASUAL, luck).choose()


def steady(view: View, legal: Moves, luck: random.Random) -> CanastaMove:
    return Player.of(view, legal, steady_for(view.rules), luck).choose()


def expert(view: View, legal: Moves, luck: random.Random) -> CanastaMove:
    return Player.of(view, legal, _tuned(view), luck).choose()


def reason(view: View, legal: Moves, move: CanastaMove) -> str:
    # `expert` leaves nothing to luck.
    return coach.reason(Player.of(view, legal, _tuned(view), random.Random(0)), move)


def cost(view: View, legal: Moves, move: CanastaMove, best: CanastaMove, luck: random.Random) -> float:
    return move_cost.cost(view, legal, move, best, luck)
