"""Exceptions of any kind leave no dead end, and every rule that is set takes effect or says why not."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from cardnight import Match, bot
from cardnight.engine.catalogue import GAMES, PRESETS
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.conditions import Amount, AmountByKind, Truth
from cardnight.engine.house_rules.idle import idle_rules
from cardnight.engine.house_rules.kinds import plain
from cardnight.engine.house_rules.rules_file import read_upload, write_rules_file
from cardnight.engine.house_rules.rules_sheet import compare, write_rules_sheet
from tests.engine.conformance import play_and_check
from tests.engine.mixes import Mix, values_of

SHEETS = sorted((Path(__file__).parents[2] / "examples/families").glob("*.toml"))


def asked_of(test, luck):
    if isinstance(test, Truth):
        return luck.random() < 0.5
    if isinstance(test, Amount):
        amount = {luck.choice(["from", "to"]): max(test.low, luck.choice([0, 1, 1, 2, 3, 5, 12]))}
        by_kind = isinstance(test, AmountByKind) and luck.random() < 0.5
        return {luck.choice(["clean", "dirty"]): amount} if by_kind else amount
    options = getattr(test.among, "labels_by_name", None) or test.among.item.options
    some = luck.sample(sorted(options), luck.randint(1, 3))
    return luck.choice([some, {"not": some}])


def with_random_exceptions(family, luck):
    values, rules = values_of(family), GAMES[family].rules
    names = [name for name in rules.offered() if name not in ("notes", "rounds", "target", "tie")]
    while True:
        preset, players, exceptions = luck.choice(GAMES[family].presets), luck.choice([2, 3, 4]), []
        for name in luck.sample(names, luck.randint(2, 8)):
            facts = rules.facts_for(name)
            asked = luck.sample(sorted(facts), min(len(facts), luck.choice([1, 1, 2])))
            when = {fact: asked_of(facts[fact].test, luck) for fact in asked}
            exceptions.append({"when": when, name: luck.choice(values[name])})
        house = {"rounds": 1, "exceptions": exceptions}
        with suppress(BadRules):
            preset.with_house(house).for_players(players)
            return Mix(preset.based_on, players, house)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(2))
@pytest.mark.parametrize("family", ["golf", "canasta"])
def test_every_round_ends_under_random_exceptions(family, part, tmp_path):
    for seed in range(part, 40, 2):
        mix = with_random_exceptions(family, random.Random(seed))
        rules = PRESETS[mix.preset].with_house(mix.house)
        try:
            play_and_check(mix, seed, tmp_path)
            assert read_upload(write_rules_file(rules).encode(), "a.toml").exceptions == rules.exceptions
            assert write_rules_sheet(rules, mix.players).paragraphs
        except Exception as error:
            error.add_note(f"seed {seed}, {mix}")
            raise


@pytest.mark.slow
@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.stem)
def test_bots_finish_a_game_under_each_family_sheet(sheet):
    match = Match(sheet, 4, seed=1)
    bots = [bot(level, seed=1) for level in ("expert", "steady", "casual", "steady")]
    while not match.over:
        seat = match.to_act[0]
        match.play(seat, bots[seat].choose(match.view(seat), match.legal_moves(seat)))
    assert len(match.scores) == match.rules.rounds


def random_play(rules, players):
    match, luck, seen = Match(rules, players, seed=1), random.Random(1), []
    while not match.scores and len(seen) < 12:
        legal = match.legal_moves(seat := match.to_act[0])
        seen.append([*map(str, legal)])
        match.play(seat, luck.choice(legal))
    return seen, match.scores


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_a_rule_that_is_set_is_in_force_or_else_the_reason_is_given(name):
    preset, luck = PRESETS[name], random.Random(name)
    players = luck.choice([count for count in preset.playable_counts() if count <= 4])
    values = values_of(preset.family)
    sheet, play = write_rules_sheet(preset, players, other_counts=False), random_play(preset, players)
    for rule in preset.offered():
        changed = [preset.with_house({rule: each}) for each in luck.sample(values[rule], 2)]
        for rules in [
            each for each in changed if each.by_count(rule)[players] != preset.by_count(rule)[players]
        ][:1]:
            if clashes := rules.clashes(players):
                assert clashes[0].reason.endswith(".")
                continue
            wanted = rules.by_count(rule)[players]
            assert wanted is None or plain(getattr(rules.for_players(players), rule)) == plain(wanted), rule
            if not compare(sheet, write_rules_sheet(rules, players, other_counts=False)):
                assert "changes nothing" in idle_rules(rules, players)[rule]
                assert random_play(rules, players) == play, rule


@pytest.mark.parametrize(
    ("name", "house", "words"),
    [
        (
            "hand-and-foot",
            {"exceptions": [{"when": {"went_out": True}, "bonus": {"sevens": 2000}}]},
            "Give sevens a usual bonus",
        ),
        (
            "golf-6",
            {
                "score_lines": [
                    {"label": "Ours", "points": -1, "each": "row", "cancels": True, "when": {"lowest": True}}
                ]
            },
            "cannot ask about the score",
        ),
    ],
)
def test_what_could_never_score_is_refused(name, house, words):
    with pytest.raises(BadRules, match=words):
        Match(name, house=house)
