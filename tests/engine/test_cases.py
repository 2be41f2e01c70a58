"""The rule cases in tests/cases: a position, some moves, and what must follow."""

import tomllib
from pathlib import Path

import pytest

from cardnight.engine.catalogue import GAMES, PRESETS
from tests import check_cases

CASES = [
    case
    for file in sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))
    for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]
]
# No position shows these. test_rules.py, test_scoring.py and games/canasta/test_play.py cover them.
NOT_IN_PLAY = {"notes", "exact_cut", "first_discard_cards", "hand_by_card", "covered_cards_freeze"}
HOUSE_RULES = [
    (family, name)
    for family, game in GAMES.items()
    for name in game.rules.declarations()
    if name not in NOT_IN_PLAY and (name != "tie" or game.rules.usual_players > 1)
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    check_cases.run(case)


def fails_without(case, name):
    house = {key: value for key, value in case["house"].items() if key != name}
    try:
        check_cases.run({**case, "house": house})
    except (check_cases.CaseFailed, ValueError):
        return True
    return False


@pytest.mark.parametrize(("family", "name"), HOUSE_RULES)
def test_each_house_rule_has_a_case_that_fails_without_it(family, name):
    cases = [
        case for case in CASES if name in case.get("house", {}) and PRESETS[case["rules"]].family == family
    ]
    assert any(fails_without(case, name) for case in cases)
