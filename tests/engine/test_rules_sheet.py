"""The rules in sentences."""

import inspect
import re
from itertools import combinations
from pathlib import Path

import pytest

from cardnight.engine.catalogue import GAMES, PRESETS
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.rules_sheet import compare, write_rules_sheet
from tests.engine.families import kit
from tests.engine.helpers import MIXES, RULES
from tests.engine.mixes import values_of

SWITCHES = [switch for family in GAMES for switch in kit(family).SWITCHES]


def sheet_of(preset, house, players=None):
    rules = PRESETS[preset]
    return write_rules_sheet(rules.with_house(house), players or min(4, max(rules.player_counts)))


def text_of(sheet):
    sentences = [sentence for paragraph in sheet.paragraphs.values() for sentence in paragraph]
    card = [f"{label} {value}" for block in sheet.pocket_card for label, value in block.rows]
    return " ".join([*(topic.title for topic in sheet.paragraphs), *sentences, *card])


def tells_apart(mix, name, values):
    try:
        first, second = (sheet_of(mix.preset, {**mix.house, name: each}, mix.players) for each in values)
    except BadRules:
        return False
    return first.paragraphs != second.paragraphs


@pytest.mark.parametrize(("family", "name"), RULES)
def test_any_two_values_of_a_rule_read_differently(family, name):
    """Under some mix of the others. Three teams and four never fit one table, so cannot be compared."""
    pairs = [pair for pair in combinations(values_of(family)[name], 2) if (name, pair) != ("teams", (3, 4))]
    assert pairs
    assert [pair for pair in pairs if not any(tells_apart(mix, name, pair) for mix in MIXES[family])] == []


@pytest.mark.parametrize(("preset", "off", "on", "words"), SWITCHES, ids=[each[-1] for each in SWITCHES])
def test_a_rule_that_is_off_is_not_mentioned(preset, off, on, words):
    mentioned = [bool(re.search(words, text_of(sheet_of(preset, house)), re.I)) for house in (off, on)]
    assert mentioned == [False, True]


@pytest.mark.parametrize("family", GAMES)
def test_every_refusal_has_its_paragraph(family):
    folder = Path(inspect.getfile(GAMES[family].play)).parent
    source = "".join(path.read_text() for path in folder.glob("*.py"))
    raised = set(re.findall(r'IllegalMove\(\s*"([a-z-]+)"', source)) - {"not-a-move"}
    explained = [code for topic in GAMES[family].wording.paragraphs for code in topic.refusals.split()]
    assert sorted(explained) == sorted({*raised, "not-your-turn"})


def test_figures_are_the_groups_own():
    house = {"packets": [12, 11], "minimums": [60, "book"], "values": {"8": 5}, "notes": ["No humming."]}
    text = text_of(sheet_of("hand-and-foot", house))
    for sentence in (
        "Each player gets a hand of 12 cards and a foot of 11",
        "60 in round 1; a whole book in round 2 and later.",
        "joker 50; two and ace 20; four to eight 5; nine to king 10.",
        "To go out: 1 clean book and 1 dirty book for two, three, five, seven, nine or eleven.",
        "No humming.",
    ):
        assert sentence in text


def test_a_comparison_has_only_the_differences():
    ours, theirs = (
        sheet_of("hand-and-foot", {}),
        sheet_of("hand-and-foot", {"pile_take": "all", "notes": ["Tea."]}),
    )
    assert compare(ours, ours) == {}
    assert {topic.title: differences for topic, differences in compare(ours, theirs).items()} == {
        "Taking the pile": [
            (
                ["You get the top 7 cards, counting that one, or all if there are fewer."],
                ["You get the whole pile."],
            )
        ],
        "Our own rules": [([], ["Tea."])],
    }
