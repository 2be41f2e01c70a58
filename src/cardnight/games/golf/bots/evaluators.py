"""Two ways to judge how a turn of Golf has left the table: rules of thumb, and a trained network."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.games.golf.bots.grids import Array, pairing, positive, total
from cardnight.games.golf.bots.inputs import Inputs, inputs
from cardnight.games.golf.bots.turns import Evaluator, Outcomes
from cardnight.games.golf.rules.house_rules import GolfRules

MOST_SLOTS = 18  # in the grids that the network was trained on, rare ones apart
HIGH_PAIR = 7  # what it gains to pair a card that is just worth keeping
FORGETTING = 0.25  # the chance that a face-down card slips the mind of `casual`, for one move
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
    waiting: float = 0  # the share of a high card that it expects to pair in that way, by a draw or a discard
    worst: float = 0  # the share of its highest card that it expects to save, however short the time
    readiness: float = 0  # for having only one card face down, and so being able to end the hole
    nearness: float = 0  # for having two
    lateness: float = 0  # for having one, when another player has too
    knocking: float = 0  # from memory, where the lead is all that there is to go by: for each point of it

    def __call__(self, outcomes: Outcomes) -> Array:
        # Without some impatience, two careful players could wait for each other until the turn limit.
        board = outcomes.board
        return self.estimate(outcomes, positive(board.turns / len(board.blind) - 1.5 * board.rules.slots))

    def estimate(self, outcomes: Outcomes, impatience: Array | float = 0) -> Array:
        board, rules, down = outcomes.board, outcomes.board.rules, outcomes.down
        time, hidden = np.minimum(board.blind[1:].min(0), 4), outcomes.grids == NO_RANK
        high = _high(outcomes.mine.burden, outcomes.grids) * (not rules.has_locks)
        chance, gain = pairing(outcomes.odds, outcomes.mine)
        hopes = total(chance * gain * hidden)
        room = np.sqrt(time) * (self.mending * total(high) + self.hoping * hopes) + self.worst * high.max(0)
        room += self.waiting * total(positive(gain - HIGH_PAIR) * hidden)
        room += (self.readiness + self.lateness * (time == 1)) * (down == 1) + self.nearness * (down == 2)
        ending = self.ending + impatience
        ending = ending + self.standing * outcomes.margin.clip(-8, 8) + self.their_cards * time
        ending += self.knocking * (outcomes.margin - KNOCKING_LEAD) * rules.from_memory
        ending += self.their_worst * _high(outcomes.theirs.burden[:, 0], board.grids[:, 1]).max(0)
        worth: Array = np.where(outcomes.ends, ending, room)
        worth -= self.turning_up * (down / 2 if rules.from_memory else positive(down - 1))
        return worth - self.gift * outcomes.gift()


def _high(burden: Array, grids: Array) -> Array:
    high: Array = positive(burden - 2) * (grids != NO_RANK)
    return high


def whims(turning_up: Any, ending: Any) -> Habits:
    """`casual`'s, from two numbers between 0 and 1, or arrays of them.

    It sees what a card saves now, but not what it gives away, nor when to end the hole.
    """
    return Habits(turning_up=4.5 * turning_up - 2.5, ending=6 * ending - 4)


# Tuned with `training/golf_habits.py`.
STEADY = Habits(
    turning_up=3.35,
    mending=0.13,
    gift=0.825,
    ending=-2.5,
    standing=0.05,
    their_cards=1.1,
    their_worst=0.3,
    hoping=0.875,
    waiting=0.22,
    worst=0.11,
    readiness=-2.1,
    nearness=-1.2,
    lateness=-1.6,
    knocking=0.15,
)


class Network(NamedTuple):
    """Layers of weights, each with its bias as the last column."""

    layers: list[Array]

    def __call__(self, outcomes: Outcomes) -> Array:
        return self.evaluate(inputs(outcomes))

    def evaluate(self, shown: Inputs) -> Array:
        first, own = self.layers[0], len(shown.own)
        # One small product for each option, since BLAS would wake its threads for a large one.
        signal: Array = first[:, :own] @ shown.own.swapaxes(0, 1)
        signal += first[:, own:-1] @ shown.shared + first[:, -1:]
        for layer in self.layers[1:]:
            signal = layer[:, :-1] @ np.maximum(signal, 0, out=signal)
            signal += layer[:, -1:]
        return signal[:, 0]


@cache
def trained() -> Network:
    """As `training/golf.py` left it."""
    with (files(__package__) / "network.npz").open("rb") as file, np.load(file) as stored:
        return Network([stored[name] for name in sorted(stored)])


def best_evaluator(rules: GolfRules) -> Evaluator:
    return trained() if rules.slots <= MOST_SLOTS else STEADY


def points_evaluator(rules: GolfRules) -> Evaluator:
    """For the coach's marks, which no impatience may enter."""
    return trained() if rules.slots <= MOST_SLOTS else STEADY.estimate
