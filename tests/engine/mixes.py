"""Seeded mixes of house rules that, between them, use each value of each rule."""

import random
from typing import NamedTuple

from cardnight.core.errors import BadRules
from cardnight.core.kinds import Choice, Flag
from cardnight.match.catalogue import GAMES

# Flags and choices come from the declarations. These stand for the ranges of the rest.
SHARED = {"rounds": [1, 2], "notes": [[], ["The dealer brings the snacks."]]}
FIGURES = {
    "golf": {
        "rows": [2, 3, 5],
        "columns": [2, 3, 4, 8],
        "decks": [1, 2, 12],
        "jokers": [0, 2, 8],
        "values": [{"J": 0, "Q": 12, "Jo": -5}, {"A": -1, "K": 13}],
        "opening_flips": [0, 1, 2, 3],
        "turn_limit": [1, 6, 40],
        "double_pair": [0, -10, 5],
        "ender_penalty": [0, 10],
        "reset_at": [False, 10, 50],
        "target": [False, 15],
    },
    "canasta": {
        "teams": [0, 2, 3, 4],
        "decks": [False, 2, 6],
        "extra_decks": [0, 1, 3],
        "jokers": [0, 2, 4],
        "packets": [[2, 2], [5, 5], [11, 11], [13, 7], [9]],
        "draw": [1, 2, 3, [2, 4]],
        "pile_take": [1, 2, 5, 7],
        "minimums": [[0], [50, 90], [150], ["book"]],
        "minimums_by_score": [False, [[0, 50], [300, 90]]],
        "wild_limit": [0, 1, 3, 5],
        "naturals_before_wilds": [0, 3, 5],
        "books": [
            {"clean": 0, "dirty": 0, "wild": 0},
            {"clean": 1, "dirty": 0, "wild": 0},
            {"clean": 1, "dirty": 1, "wild": 0},
            {"clean": 0, "dirty": 1, "wild": 1},
            {"clean": 0, "dirty": 0, "wild": 0, "fives": 1, "sevens": 1},
            {"clean": 0, "dirty": 0, "wild": 0, "sequence": 1},
        ],
        "books_alone": [{"clean": 0, "dirty": 1}, {"clean": 1, "dirty": 0}],
        "values": [{"A": 15, "Jo": 10, "2": 30}, {"4": 0}],
        "bonus": [{"clean": 700}, {"fives": 3000, "sevens": 5000}],
        "going_out": [0, 500],
        "red_three_laid": [0, 100],
        "red_three_sets": [False, {"2": 500, "4": 1200}],
        "red_three_held": [-100, -500],
        "black_three_held": [-5, -100],
        "exact_cut": [0, 100],
        "target": [False, 500],
    },
}
RANDOM_MIXES = {"golf": 40, "canasta": 60}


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
    figures = SHARED | FIGURES[family]
    return {
        name: _named_values(declared.kind) + figures.get(name, [])
        for name, declared in GAMES[family].rules.declarations().items()
    }


def _accepted_mix(family, luck, must_have):
    values = values_of(family)
    for _ in range(20_000):
        preset, players = luck.choice(GAMES[family].presets), luck.randint(2, 8)
        house = {name: luck.choice(each) for name, each in values.items() if luck.random() < 0.5}
        house = {"rounds": 1, **house, **must_have}
        try:
            preset.with_house(house).for_players(players)
        except BadRules:
            continue
        return Mix(preset.based_on, players, house)
    raise AssertionError(f"no mix with {must_have} is accepted")


def mixes(family, seed=1):
    luck = random.Random(seed)
    found = [_accepted_mix(family, luck, {}) for _ in range(RANDOM_MIXES[family])]
    for name, values in values_of(family).items():
        for value in values:
            if not any(repr(mix.house.get(name)) == repr(value) for mix in found):
                found.append(_accepted_mix(family, luck, {name: value}))
    return found
