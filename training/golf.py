"""Train Golf's `expert`: python -m training.golf [--batches N] [--resume]

The network learns what a position adds to the lead, by temporal differences with the luck of the cards taken
out. It plays itself and players of all sorts of habits, under the presets and under random house rules.
"""

import argparse
import time
from collections import defaultdict, deque
from pathlib import Path

import numpy as np

from cardnight import Match
from cardnight.bots.golf import judges
from cardnight.bots.golf.grids import Array
from cardnight.bots.golf.judges import Habits, Network
from cardnight.games.golf.rules import GolfRules
from training.golf_holes import Holes, Player
from training.networks import Learner

NETWORK = Path(judges.__file__).with_name("network.npz")
SHARES = {"golf-6": 0.42, "golf-10": 0.24, "golf-8": 0.12, "golf-9": 0.12, "golf-4": 0.1}
HOUSES = {
    "rows": (2, 3, 4),
    "columns": (2, 3, 4, 6),
    "decks": (2, 4),
    "jokers": (2, 4),
    "opening_flips": (0, 1, 3),
    "flip_after_discard": ("never", "optional", "required", "unless-last"),
    "face_up_locked": (True,),
    "knock": (True,),
    "last_turn": (True, False),
    "turn_limit": (5, 10),
    "values": ({"2": 2}, {"J": 0, "Q": 12}, {"5": -5, "2": 2}, {"J": 20, "Q": 20}, {"K": 13, "2": 2}),
    "columns_cancel": (True, False),
    "rows_cancel": (True,),
    "pairs_anywhere": (True,),
    "negative_pairs": ("keep",),
    "double_pair": (-10, -20),
    "ender_penalty": (5, 10, 20),
    "ender_doubles": (True,),
}
LAYERS = (70, 64, 24, 1)
HOLES = 40  # in a batch
TRACE = 0.55  # the lambda of TD(lambda)
STRAYING = 0.35
REMEMBERED = 900  # batches


def some_table(luck: np.random.Generator) -> tuple[str, GolfRules, int]:
    preset = str(luck.choice(list(SHARES), p=list(SHARES.values())))
    players = int(luck.choice([2, 3, 4, 6], p=[0.76, 0.1, 0.11, 0.03]))
    changed = luck.choice(list(HOUSES), 3, replace=False) if luck.random() < 0.25 else ()
    house = {str(name): HOUSES[name][luck.integers(len(HOUSES[name]))] for name in changed}
    try:
        return "others" if house or players > 2 else preset, Match(preset, players, 0, house).rules, players
    except ValueError:  # the rules clash
        return some_table(luck)


def some_habits(luck: np.random.Generator, count: int = HOLES) -> list[Habits]:
    """From dawdling to hasty, and half of them heedless of the other players."""
    return [
        Habits(
            turning_up=luck.uniform(1, 8),
            mending=luck.uniform(0, 0.15) * heed,
            gift=luck.uniform(0, 1) * heed,
            ending=luck.uniform(-3, 2),
            standing=luck.uniform(0, 0.8) * heed,
            their_cards=luck.uniform(0, 1) * heed,
        )
        for heed in luck.random(count) < 0.5
    ]


def lessons(holes: Holes, leads: Array, seats: list[int]) -> tuple[Array, Array]:
    """The outcomes that these seats chose, and what each should have been judged to add."""
    ahead, features, targets = leads.copy(), [], []
    for step, luck in zip(holes.steps[::-1], holes.luck_by_step()[::-1], strict=True):
        target = ahead[step.seat, step.holes] - step.unjudged
        ahead -= luck
        ahead[step.seat, step.holes] = step.before + np.where(step.final, 1, TRACE) * (target - step.after)
        telling = ~step.final & (step.seat in seats)
        features.append(step.features[telling])
        targets.append((target - step.lead)[telling])
    return np.concatenate(features), np.concatenate(targets).astype(np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=4000)
    parser.add_argument("--rate", type=float, default=0.002, help="at the start; it falls to nothing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", action="store_true", help="go on from the stored network")
    options = parser.parse_args()
    luck = np.random.default_rng(options.seed)
    learner = Learner(judges.trained()) if options.resume else Learner.new(LAYERS, luck)
    network: Network = learner.network
    remembered: deque[tuple[Array, Array]] = deque(maxlen=REMEMBERED)
    results: dict[str, list[float]] = defaultdict(list)
    error = 0.0
    for batch in range(1, options.batches + 1):
        name, rules, players = some_table(luck)
        seated: list[Player] = [
            network if luck.random() < 0.25 else some_habits(luck) for _ in range(players)
        ]
        seated[luck.integers(players)] = network
        seats = [seat for seat, judge in enumerate(seated) if judge is network]
        holes = Holes(rules, players, HOLES, luck)
        leads = holes.play(seated, network, STRAYING)
        remembered.append(lessons(holes, leads, seats))
        if len(seats) == 1:
            results[name].append((leads - holes.luck_by_step().sum(0))[seats[0]].mean())
        if batch % 10 == 0:
            rate = options.rate * (1.01 - batch / options.batches)
            if options.resume:  # a few batches would be learnt by heart, at the cost of all the rest
                rate *= min(3 * batch / REMEMBERED, 1) ** 2
            error = learner.study(*map(np.concatenate, zip(*remembered, strict=True)), 200, rate, luck)
        if batch % (options.batches // 10) == 0:
            means = ", ".join(f"{name} {np.mean(each):.2f}" for name, each in sorted(results.items()))
            print(f"{batch}, {time.process_time():.0f} s: error {error:.2f}; leads {means}", flush=True)
            results.clear()
    np.savez(NETWORK, *network.layers)


if __name__ == "__main__":
    main()
