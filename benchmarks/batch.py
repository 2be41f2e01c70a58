"""Random Golf in batches, beside github.com/vgainullin/golf: python benchmarks/batch.py PATH

PATH is a copy of that project, which needs PyTorch. Both play holes of six-card Golf for four. A step is one
move at one table, with its observation, its mask and a random choice. A finished hole makes no step.
The spells of all figures take turns, so that a busy machine slows them alike.
"""

import argparse
import importlib
import os
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from cardnight.rl import env, vector_env

PLAYERS, ONE_HOLE = 4, {"rounds": 1}
SPELLS = 10


def peer(path: str, size: int) -> Iterator[int]:
    sys.path.insert(0, path)
    torch: Any = importlib.import_module("torch")
    golf: Any = importlib.import_module("src.vectorized_golf")
    torch.set_num_threads(1)
    while True:
        state, steps = golf.reset_games(size, torch.device("cpu"), PLAYERS), 0
        for seat in cycle(range(PLAYERS)):
            for choose, step in (
                (golf.random_stage0, golf.step_stage0),
                (golf.random_stage1, golf.step_stage1),
            ):
                golf.get_observation_v2(state, seat)
                golf.get_valid_action_mask(state, seat)
                step(state, choose(state, seat), seat)
            steps += 2 * int((~state.done).sum())
            state.done |= state.player_revealed[:, seat].all(1)  # it leaves the end of a hole to its caller
            if state.done.float().mean() > 0.3:  # it cannot deal one table anew, and playing on wastes more
                break
        yield steps


def batch(size: int, version: int, threads: int = 1, opponent: str | None = None) -> Iterator[int]:
    games = vector_env(
        "golf-6", PLAYERS, version, num_envs=size, house=ONE_HOLE, threads=threads, opponent=opponent
    )
    games.reset(seed=0)
    finished = 0
    while True:
        steps, finished = size - finished, int(games.step(games.sample_actions())[2].sum())
        yield steps


def one_by_one() -> Iterator[int]:
    game = env("golf-6", PLAYERS, house=ONE_HOLE)
    while True:
        game.reset()
        while not game.match.over:
            game.step(game.action_space(game.agent_selection).sample(game.last()[0]["action_mask"]))
            yield 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path")
    parser.add_argument("--size", type=int, default=8192, help="tables in a batch")
    parser.add_argument("--seconds", type=float, default=4, help="for each figure")
    options = parser.parse_args()
    cores = os.cpu_count() or 1
    works = {
        "The peer": peer(options.path, options.size),
        "`vector_env`, version 0": batch(options.size, 0),
        "Version 1": batch(options.size, 1),
        f"With {cores} threads": batch(options.size, 1, cores),
        **{f"Against `{each}`": batch(options.size, 1, 1, each) for each in ("random", "casual")},
        "`env`": one_by_one(),
    }
    steps, spent = {name: 0 * next(work) for name, work in works.items()}, dict.fromkeys(works, 0.0)
    for spell in range(1, SPELLS + 1):
        for name, work in works.items():
            began = time.perf_counter() - spent[name]
            while spent[name] < options.seconds * spell / SPELLS:
                steps[name] += next(work)
                spent[name] = time.perf_counter() - began
    rates = {name: steps[name] / spent[name] for name in works}
    print("| Player | Steps a second | Against the peer |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / rates['The peer']:.2f} |")


if __name__ == "__main__":
    main()
