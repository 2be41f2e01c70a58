"""`expert` with one habit forbidden, to play out whether that habit is right in the Canasta family.

python benchmarks/levels.py canasta --levels habits:KeepsWilds expert
"""

import random
from collections.abc import Sequence
from typing import Any

from cardnight.engine.view import View
from cardnight.games.canasta.bots.player import Player
from cardnight.games.canasta.bots.weights import Weights, tuned_for
from cardnight.games.canasta.play.pile import frozen_by
from cardnight.games.canasta.play.state import Round


class _Expert:
    def __init__(self, seed: int | None = None) -> None:
        self._luck = random.Random(seed)

    def changed(self, weights: Weights, round: Round) -> Weights:
        raise NotImplementedError

    def choose(self, view: View, legal: Sequence[Any]) -> Any:
        assert isinstance(view._state, Round)
        weights = self.changed(tuned_for(view.rules, view._state.start.players), view._state)
        return Player.of(view, legal, weights, self._luck).choose() if legal[1:] else legal[0]


class KeepsWilds(_Expert):
    """It throws none on a frozen pile."""

    def changed(self, weights: Weights, round: Round) -> Weights:
        return weights._replace(wild_thrown=weights.waste) if frozen_by(round) else weights


class OpensAtOnce(_Expert):
    def changed(self, weights: Weights, round: Round) -> Weights:
        return weights._replace(opened=weights.lateness)


class GoesOutAtOnce(_Expert):
    def changed(self, weights: Weights, round: Round) -> Weights:
        return weights._replace(lingers=0.0, trust_in_deals=0.0)
