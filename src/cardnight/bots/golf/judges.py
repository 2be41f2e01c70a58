"""Two ways to judge how a turn of Golf has left the table: rules of thumb, and a trained network."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from cardnight.bots.golf.grids import Array, matches, positive, total
from cardnight.bots.golf.turns import Judge, Outcomes
from cardnight.core.cards import NO_RANK
from cardnight.games.golf.rules import GolfRules

MOST_SLOTS = 18  # in the grids that the network was trained on, rare ones apart
KNOCKING_LEAD = 14  # unseen cards count as average, though their owners have been improving them


class Habits(NamedTuple):
    """Rules of thumb, each with its weight in points."""

    turning_up: float  # for each card, but not the last
    mending: float = 0  # the share of a high card that a later turn will save, if there is time
    gift: float = 0  # the share of what a discard gives the next player
    ending: float = 0  # for ending the hole
    standing: float = 0  # for ending it, for each point of lead
    their_cards: float = 0  # for ending it, for each card that the others have face down
    their_worst: float = 0  # for ending it, for each point of the next player's highest card
    hoping: float = 0  # the draws in which it hopes to pair a card by replacing a face-down one
    worst: float = 0  # the share of its highest card that it expects to save, however short the time
    haste: float = 0  # how much more turning up matters, for each card that the others have face down
    readiness: float = 0  # for having only one card face down, and so being able to end the hole
    knocking: float = 0  # from memory, where the lead is all that there is to go by: for each point of it

    def __call__(self, outcomes: Outcomes) -> Array:
        sight, rules, down = outcomes.sight, outcomes.sight.rules, outcomes.down
        time, hidden = np.minimum(sight.blind[1:].min(0), 4), outcomes.grids == NO_RANK
        high = _high(outcomes.mine.burden, outcomes.grids) * (not rules.face_up_locked)
        hopes = total(matches(outcomes.odds, outcomes.mine)[1] * hidden)
        room = np.sqrt(time) * (self.mending * total(high) + self.hoping * hopes) + self.worst * high.max(0)
        # Without some impatience, two careful players could wait for each other until the turn limit.
        ending = self.ending + max(sight.turns / len(sight.blind) - 1.5 * rules.slots, 0)
        ending = ending + self.standing * outcomes.margin.clip(-8, 8) + self.their_cards * time
        ending += self.knocking * (outcomes.margin - KNOCKING_LEAD) * rules.from_memory
        ending += self.their_worst * _high(outcomes.theirs.burden[:, 0], sight.grids[:, 1]).max(0)
        worth: Array = np.where(outcomes.ends, ending, room + self.readiness * (down == 1))
        worth -= (self.turning_up + self.haste * time) * (
            down / 2 if rules.from_memory else positive(down - 1)
        )
        return worth - self.gift * outcomes.gift()


def _high(burden: Array, grids: Array) -> Array:
    high: Array = positive(burden - 2) * (grids != NO_RANK)
    return high


# Tuned with `training/golf_habits.py`.
STEADY = Habits(
    turning_up=4.5,
    mending=0.07,
    gift=1.05,
    ending=-2.5,
    standing=0.05,
    their_cards=1.1,
    their_worst=0.3,
    hoping=0.875,
    worst=0.09,
    haste=0.2,
    readiness=-2.1,
    knocking=0.15,
)


class Network(NamedTuple):
    """Layers of weights, each with its bias as the last column."""

    layers: list[Array]

    def __call__(self, outcomes: Outcomes) -> Array:
        return self.judge(outcomes.features())

    def judge(self, features: Array) -> Array:
        # One small product for each option, since BLAS would wake its threads for a large one.
        return self.activations(features.swapaxes(0, 1))[-1][:, 0]

    def activations(self, features: Array) -> list[Array]:
        found = [features]
        for layer in self.layers:
            signal = layer[:, :-1] @ found[-1]
            signal += layer[:, -1:]
            found.append(signal if layer is self.layers[-1] else np.maximum(signal, 0, out=signal))
        return found


@cache
def trained() -> Network:
    """As `training/golf.py` left it."""
    with (files(__package__) / "network.npz").open("rb") as file, np.load(file) as stored:
        return Network([stored[name] for name in sorted(stored)])


def best_judge(rules: GolfRules) -> Judge:
    return trained() if rules.slots <= MOST_SLOTS else STEADY
