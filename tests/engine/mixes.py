"""Seeded mixes of house rules that, between them, use each value of each rule."""

import random
from typing import NamedTuple

from cardnight.engine.catalogue import GAMES
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.kinds import Choice, Flag
from tests.engine.families import kit

# Flags and choices come from the declarations. These stand for the ranges of the rest.
SHARED = {"rounds": [1, 2], "notes": [[], ["The dealer brings the snacks."]]}


class Mix(NamedTuple):
    preset: str
    players: int
    house: dict


def _named_values(kind):
    if isinstance(kind, Flag):
        return [False, True]
    if isinstance(kind, Choice):
        return list(kind.options)
    return [value for part in getattr(kind, "kinds", ()) for value in _named_values(part)]


def values_of(family):
    figures = SHARED | kit(family).FIGURES
    return {
        name: _named_values(declared.kind) + figures.get(name, [])
        for name, declared in GAMES[family].rules.declarations().items()
    }


def _accepted_mix(family, luck, must_have):
    values = values_of(family)
    for _ in range(20_000):
        preset = luck.choice(GAMES[family].presets)
        players = luck.choice([count for count in preset.player_counts if count <= 8])
        share = min(0.5, 32 / len(values))
        house = {name: luck.choice(each) for name, each in values.items() if luck.random() < share}
        house = {"rounds": 1, **house, **must_have}
        try:
            preset.with_house(house).for_players(players)
        except BadRules:
            continue
        return Mix(preset.based_on, players, house)
    raise AssertionError(f"no mix with {must_have} is accepted")


def mixes(family, seed=1):
    luck = random.Random(seed)
    found = [_accepted_mix(family, luck, {}) for _ in range(kit(family).RANDOM_MIXES)]
    for name, values in values_of(family).items():
        for value in values:
            if not any(repr(mix.house.get(name)) == repr(value) for mix in found):
                found.append(_accepted_mix(family, luck, {name: value}))
    return found
