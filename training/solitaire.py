"""Tunes the weights by which Golf Solitaire's bots rate a run. It prints them, for `options.py`.

Usage: solitaire.py [--steps N] [--seed N]
"""

import argparse

import numpy as np

from cardnight import Match
from cardnight.bots.solitaire.options import hole_of
from cardnight.bots.solitaire.rollouts import mean_score
from cardnight.bots.solitaire.runs import FEATURES, Hole

FIRST_GUESS = [0.3, 0, -0.3, -0.1, -0.1, 0.5, 0.5, 0.2, 0.5] + [0] * FEATURES
HOLES, NUDGES, NUDGE = 400, 4, 0.15


def average(weights: np.ndarray, deals: np.ndarray, dealt: Hole) -> float:
    """The foundation's first card is played as if it had been drawn."""
    total = 0.0
    for ranks in deals:
        unseen = np.bincount(ranks[35:], minlength=13)
        hole = dealt._replace(cards=ranks, unseen=unseen, weights=weights)
        total += mean_score(hole, np.full(7, 5), ranks[None, 35:])
    return total / len(deals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=120)
    parser.add_argument("--seed", type=int, default=5)
    arguments = parser.parse_args()
    luck, weights = np.random.default_rng(arguments.seed), np.array(FIRST_GUESS, float)
    dealt = Hole(*map(np.array, hole_of(Match("golf-solitaire-queens").view(0)._state)))

    def deal(count: int) -> np.ndarray:
        return np.ascontiguousarray(luck.permuted(np.tile(np.arange(52) // 4, (count, 1)), axis=1))

    for step in range(arguments.steps):
        deals, rate = deal(HOLES), 0.12 if step < arguments.steps * 2 / 3 else 0.04
        # Each nudge is tried both ways on the same deals.
        for nudge in luck.normal(size=(NUDGES, len(weights))):
            less, more = (average(weights + sign * NUDGE * nudge, deals, dealt) for sign in (-1, 1))
            weights += rate * nudge * (less - more) / NUDGES
    print(f"{average(weights, deal(10_000), dealt):.2f} a hole with {weights.round(2).tolist()}")


if __name__ == "__main__":
    main()
