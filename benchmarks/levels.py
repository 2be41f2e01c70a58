"""Each level against the one below: python benchmarks/levels.py [PRESET ...] [--deals N] [--players N]

Each deal is a game of one round, played once from every side, with the lower level on all the other sides.
In a game for one, both levels play the deal. With `--released CHECKOUT`, `expert` plays that checkout's.
"""

import argparse
import statistics
import time
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from released import Released

from cardnight import Match, bot
from cardnight.engine.bots import LEVELS
from cardnight.engine.catalogue import GAMES, PRESETS

# A cell with two figures has the level's, and then that of the one that it plays against.
COLUMNS = ("Preset", "Level", "Against", "Rounds", "Lead a round", "Scores", "ms a move", "Longest, ms")


class Table:
    def __init__(
        self, preset: str, players: int | None, house: Mapping[str, object], released: Released | None
    ) -> None:
        self.preset, self.house, self.released = preset, {"rounds": 1, **house}, released
        match = Match(preset, players, house=self.house)
        self.rules, self.players, self.sides = match.rules, match.players, len(match.totals)
        self.sign = -1 if GAMES[match.rules.family].low_wins else 1
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.scores: dict[str, list[int]] = defaultdict(list)

    def play(self, names: Sequence[str], seed: int) -> list[int]:
        """Each side's score for the round, with the higher one better."""
        match = Match(self.rules, self.players, seed=seed)
        seated = [names[seat % self.sides] for seat in range(self.players)]
        bots = {
            seat: bot(name, seed * self.players + seat)
            for seat, name in enumerate(seated)
            if name != "released"
        }
        if self.released:
            self.released.begin(rules=self.preset, players=self.players, seed=seed, house=self.house)
        while not match.scores:
            seat = match.to_act[0]
            view, legal = match.view(seat), match.legal_moves(seat)
            started = time.process_time()
            move = (
                self.released.choose(seat)
                if self.released and seat not in bots
                else bots[seat].choose(view, legal)
            )
            self.seconds[names[seat % self.sides]].append(time.process_time() - started)
            match.play(seat, move)
            if self.released:
                self.released.moves.append((seat, str(move)))
        for name, score in zip(names, match.scores[0], strict=True):
            self.scores[name].append(score)
        return [self.sign * score for score in match.scores[0]]

    def lead(self, upper: str, lower: str, seed: int) -> float:
        """Over the mean of the other sides. The rounds on one deal count as one sample."""
        if self.sides == 1:
            return self.play([upper], seed)[0] - self.play([lower], seed)[0]
        leads = []
        for side in range(self.sides):
            scores = self.play([upper if each == side else lower for each in range(self.sides)], seed)
            leads.append(scores.pop(side) - statistics.mean(scores))
        return statistics.mean(leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first deal")
    parser.add_argument("--players", type=int, help="default: the preset's usual number")
    parser.add_argument("--levels", nargs="+", default=LEVELS, help="bots' names, from the weakest")
    parser.add_argument("--set", action="append", default=[], metavar="RULE=VALUE", help="a line of TOML")
    parser.add_argument("--released", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    released = options.released and Released(options.released)
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for preset in options.presets:
        for lower, upper in pairwise(("released", "expert") if released else options.levels):
            table = Table(preset, options.players, tomllib.loads("\n".join(options.set)), released)
            leads = [table.lead(upper, lower, options.seed + deal) for deal in range(options.deals)]
            margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
            scores = ", ".join(f"{statistics.mean(table.scores[name]):.2f}" for name in (upper, lower))
            times = ", ".join(f"{statistics.mean(table.seconds[name]) * 1000:.1f}" for name in (upper, lower))
            print(
                f"| `{preset}` | `{upper}` | `{lower}` | {len(leads) * table.sides} "
                f"| {statistics.mean(leads):.2f} ± {margin:.2f} "
                f"| {scores} | {times} | {max(table.seconds[upper]) * 1000:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
