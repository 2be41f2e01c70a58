"""`cardnight rules`, and rules files as people type them."""

import json

import pytest
from typer.testing import CliRunner

from cardnight import Match
from cardnight.cli import app
from cardnight.engine.catalogue import PRESETS


def rules(*arguments):
    return CliRunner().invoke(app, ["rules", *map(str, arguments)])


def test_the_presets_are_listed():
    assert [line.split()[0] for line in rules().stdout.splitlines()] == list(PRESETS)
    assert [each["preset"] for each in json.loads(rules("--json").stdout)["presets"]] == list(PRESETS)


@pytest.mark.parametrize("preset", PRESETS)
def test_json_has_every_house_rule_at_the_top(preset):
    assert Match(preset).rules.to_dict().items() <= json.loads(rules(preset, "--json").stdout).items()


def test_a_file_is_explained(tmp_path):
    (tmp_path / "ours.toml").write_text('based_on = "golf-6"\nnotes = ["No \\u001b[2J humming."]')
    text = " ".join(rules(tmp_path / "ours.toml", "--set", "columns=4", "--players", 6).stdout.split())
    for words in ("ours, for 6 players", "Shuffle 2 decks.", "2 rows of 4", "two -2", "No [2J humming."):
        assert words in text


@pytest.mark.parametrize(
    ("settings", "name", "value"),
    [
        (["pile_take=5"], "pile_take", 5),
        (["Pile-Take = ALL"], "pile_take", "all"),
        (["packets=12,12"], "packets", [12, 12]),
        (["packets=[12, 12]"], "packets", [12, 12]),
        (["minimums=[50,book]"], "minimums", [50, "book"]),
        (["teams=3"], "players", 3),
        (["floating=Yes"], "floating", True),
        (["target=10000", "target=false"], "target", None),
        (["red_three_sets={7=1000}", "red_three_sets.4=500"], "red_three_sets", {"4": 500, "7": 1000}),
        (["notes=Tea, then cards = fun"], "notes", ["Tea, then cards = fun"]),
    ],
)
def test_set(settings, name, value):
    result = rules("hand-and-foot", "--json", *(f"--set={each}" for each in settings))
    assert json.loads(result.stdout)[name] == value


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hand-and-fot"], "Did you mean hand-and-foot?"),
        (["golf-6", "--set", "colums=4"], "Did you mean columns?"),
        (["golf-6", "--set", "rows"], "needs name=value"),
        (["golf-6", "--set", "rows=99"], "from 2 to 5, not 99"),
        (["golf-6", "--set", "target=1,000"], "target must be"),
        (["golf-6", "--set", "from_memory=true"], "from_memory or opening_flips"),
        (["hand-and-foot", "--set", "wild_melds=false"], "books or wild_melds"),
        (["golf-6", "--players", "13"], "players must be"),
        (["--set", "rows=3"], "need RULES"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    result = rules(*arguments)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("wild limit = Fewer  # as Gran does", "wild_limit", "fewer"),
        ('pile_needs = "Pair or meld"', "pile_needs", "pair-or-meld"),
        ("packets = 11, 11", "packets", (11, 11)),
        ('packets = ["12", "11"]', "packets", (12, 11)),
        ("minimums = 50,100,150,200", "minimums", (50, 100, 150, 200)),
        ("name = Table #2 rules", "name", "Table #2 rules"),
        ("floating = YES", "floating", True),
        ("floating = True  # as Gran does", "floating", True),
        ('name = "Our rules”', "name", "Our rules"),
        (
            "notes = [\n  “Tea first.”,\n  'Say “True” – twice.',\n]",
            "notes",
            ("Tea first.", "Say “True” – twice."),
        ),
        ('notes = ["""Remember:\nwild limit = Fewer"""]', "notes", ("Remember:\nwild limit = Fewer",)),
        ("name = Gran’s rules", "name", "Gran’s rules"),
        ("name = “Gran’s rules”", "name", "Gran’s rules"),
        ("notes = [“Don’t hum – ever.”]", "notes", ("Don’t hum – ever.",)),
        ("red_threes = ‘hold’", "red_threes", "hold"),  # noqa: RUF001
    ],
)
def test_a_line_reads_as_it_was_meant(tmp_path, line, name, value):
    (tmp_path / "ours.toml").write_text(f"Based on = Hand and Foot\n{line}\n", encoding="utf-8")
    assert getattr(Match(tmp_path / "ours.toml").rules, name) == value


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("target = 10,000", "without commas"),
        ("bonus = { wild = 1,500 }", "without commas"),
        ("pile_take: 5", "'pile_take: 5' is not valid TOML"),
        ('based_on = "golf-6"', "second time"),
        ("packets = [11, 11", "not valid TOML"),
        ("choose_hand = true\npackets = [11, 13]", "choose_hand or packets"),
        ("rounds = " + "9" * 5000, "digits"),
        ("format = 'one'", "format must be"),
    ],
    ids=lambda each: each[:20],
)
def test_a_line_that_cannot_be_read_is_named(tmp_path, line, cause):
    (tmp_path / "ours.toml").write_text(f'based_on = "hand-and-foot"\n{line}\n')
    with pytest.raises(ValueError, match=rf"ours\.toml, line [23]: .*{cause}"):
        Match(tmp_path / "ours.toml")


def test_a_preset_and_a_rank_may_be_named_as_the_pages_do(tmp_path):
    (tmp_path / "ours.toml").write_text("based_on = Six-card Golf\nvalues = { Ace = 15, jacks = 0 }")
    found = Match(tmp_path / "ours.toml").rules
    assert (found.based_on, found.values["A"], found.values["J"]) == ("golf-6", 15, 0)
