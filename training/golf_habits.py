"""Tune Golf's `steady`: python -m training.golf_habits

It finds the habits that give least away, as the trained network judges them, in positions of the presets.
"""

import numpy as np

from cardnight import Match
from cardnight.bots.golf.judges import STEADY, Habits, trained
from cardnight.bots.golf.turns import Outcomes, Sight, Turn, judged
from training.golf import HOLES, SHARES, some_habits
from training.golf_holes import Holes, intentions

BATCHES = 12
STEPS = Habits(
    turning_up=1,
    mending=0.04,
    gift=0.3,
    ending=1,
    standing=0.15,
    their_cards=0.4,
    their_mending=0.08,
    pairing=0.3,
    hoping=0.3,
    readiness=0.6,
)


class Positions:
    """Those that `steady` meets in one preset, against all sorts of habits."""

    def __init__(self, preset: str, luck: np.random.Generator) -> None:
        self.holes = round(HOLES * BATCHES * SHARES[preset])
        holes = Holes(Match(preset).rules, 2, self.holes, luck)
        holes.play([[STEADY] * self.holes, some_habits(luck, self.holes)], trained())
        self.turns = [self._valued(step.sight) for step in holes.steps if step.seat == 0]

    @staticmethod
    def _valued(sight: Sight) -> tuple[Outcomes, Turn]:
        outcomes = Outcomes(sight.with_each_draw())
        return outcomes, Turn(sight, judged(outcomes, trained()))

    def given_away(self, habits: Habits) -> float:
        return sum(
            float((best.starts().max(0) - intentions(Turn(best.sight, judged(each, habits)), best)[-1]).sum())
            for each, best in self.turns
        )


def main() -> None:
    luck = np.random.default_rng(1)
    positions = {preset: Positions(preset, luck) for preset in SHARES}

    def loss(habits: Habits) -> float:
        return sum(each.given_away(habits) for each in positions.values())

    best, least = STEADY, loss(STEADY)
    for size in (1, 1, 1, 0.5, 0.5, 0.5, 0.25, 0.25):
        for name, step in STEPS._asdict().items():
            for change in (step * size, -step * size):
                while (lost := loss(tried := best._replace(**{name: getattr(best, name) + change}))) < least:
                    best, least = tried, lost
    print(best)
    for preset, each in positions.items():
        print(f"{preset}: {each.given_away(best) / each.holes:.2f} a hole")


if __name__ == "__main__":
    main()
