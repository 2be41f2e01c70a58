"""What holds in every game, under every mix of house rules."""

import pytest

from cardnight.engine.catalogue import GAMES, PRESETS
from tests.engine.conformance import play_and_check
from tests.engine.mixes import Mix, mixes, values_of

MIXES = {family: mixes(family) for family in GAMES}
PRESET_GAMES = [
    Mix(name, players, {"rounds": 2 if players < 5 else 1})
    for name, rules in PRESETS.items()
    for players in rules.player_counts
    if players in (1, 2, 3, 4, 5, 6, 12)
]


@pytest.mark.parametrize("name", PRESETS)
def test_presets_with_every_number_of_players(name, tmp_path):
    games = [mix for mix in PRESET_GAMES if mix.preset == name]
    games = (games * 6)[: max(len(games), 6)]  # some presets have few sizes of table
    ended_by_a_player = sum(play_and_check(mix, seed, tmp_path) for seed, mix in enumerate(games))
    # Careless play seldom makes the books that these two need. `test_bots.py` has their endings.
    assert ended_by_a_player >= (1 if name in ("canasta-modern", "pennies-from-heaven") else 3)


@pytest.mark.usefixtures("tiny_game")
@pytest.mark.parametrize("players", [2, 3])
def test_a_game_from_outside_the_package(players, tmp_path):
    play_and_check(Mix("stick-or-swap", players, {"rounds": 20, "aces_high": True}), 1, tmp_path)


@pytest.mark.parametrize("part", range(4))
@pytest.mark.parametrize("family", GAMES)
@pytest.mark.slow
def test_mixes_of_house_rules(family, part, tmp_path):
    ended_by_a_player = 0
    for seed, mix in list(enumerate(MIXES[family]))[part::4]:
        try:
            ended_by_a_player += play_and_check(mix, seed, tmp_path)
        except Exception as error:
            error.add_note(f"seed {seed}, {mix}")
            raise
    assert ended_by_a_player >= 3


@pytest.mark.parametrize("family", GAMES)
def test_each_value_of_each_rule_is_in_a_mix(family):
    for name, values in values_of(family).items():
        assert len(values) >= 2, f"tests/engine/mixes.py needs values for {name}"
        played = {repr(mix.house[name]) for mix in MIXES[family] if name in mix.house}
        assert played >= set(map(repr, values))
