"""A hint and a mark can be had in any position, however a person has played to reach it."""

import random
from pathlib import Path

import pytest

from cardnight import Match, bot
from cardnight.engine.bots.coach import advise, cost
from cardnight.engine.catalogue import PRESETS

SHEETS = sorted((Path(__file__).parents[2] / "examples/families").glob("*.toml"))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*PRESETS, *SHEETS], ids=lambda each: Path(each).stem)
def test_every_position_has_a_hint(rules):
    luck, match, player = random.Random(1), Match(rules, seed=1), bot("casual", 1)
    for _ in range(20 if match.players == 1 else 150):
        if match.over:
            break
        seat = match.to_act[0]
        view, legal = match.view(seat), match.legal_moves(seat)
        move = luck.choice(legal) if luck.random() < 0.1 else player.choose(view, legal)
        advice = advise(view, legal)
        assert advice.reason.endswith(".")
        match.copy().play(seat, advice.move)
        assert cost(view, legal, move) >= 0
        match.play(seat, move)
