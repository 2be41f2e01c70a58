"""Setting house rules, in a dictionary or a file."""

from dataclasses import replace

import pytest

from cardnight import Match
from cardnight.engine.catalogue import GAMES

THURSDAY = """\
name = "Muñoz rules"
based_on = "hand-and-foot"
packets = [11, 11]
books = { clean = 2, dirty = 3, wild = 0 }
wild_limit = "fewer"
floating = true
target = false
black_three_held = -10
notes = ["Say “please” first."]
"""


@pytest.mark.parametrize(
    ("rules", "decks"),
    [
        ("golf-6", [1, 1, 1, 2, 2, 2, 2]),
        ("golf-10", [2, 2, 2, 2, 2, 3, 3]),
        ("golf-8", [2, 2, 2, 3, 3, 3, 3]),
        ("golf-9", [2, 2, 2, 2, 2, 3, 3]),
        ("golf-4", [1, 1, 1, 1, 1, 1, 2]),
        ("hand-and-foot", [3, 4, 5, 6, 7, 8, 9]),
    ],
)
def test_decks_follow_the_players_unless_they_are_set(rules, decks):
    assert [Match(rules, players).rules.decks for players in range(2, 9)] == decks
    assert {Match(rules, players, house={"decks": 6}).rules.decks for players in range(2, 9)} == {6}


def test_sides():
    assert [len(Match("hand-and-foot", players).totals) for players in range(2, 9)] == [2, 3, 2, 5, 2, 7, 2]
    assert len(Match("hand-and-foot-singles", 4).totals) == 4
    assert len(Match("hand-and-foot", 6, house={"teams": 3}).totals) == 3


def test_a_table_keeps_what_is_not_named_and_books_alone_follows_books():
    rules = Match("hand-and-foot", house={"books": {"clean": 3}, "values": {"10": 7, "joker": 40}}).rules
    assert [rules.books[kind] for kind in ("clean", "dirty", "wild")] == [3, 2, 1]
    assert rules.books_alone == rules.books
    assert (rules.values["T"], rules.values["Jo"], rules.values["K"]) == (7, 40, 10)
    rules = Match("hand-and-foot", house={"books_alone": {"dirty": 2}, "books": {"clean": 3}}).rules
    assert [rules.books_alone[kind] for kind in ("clean", "dirty", "wild")] == [1, 2, 0]


@pytest.mark.parametrize(
    ("rules", "players", "house", "named"),
    [
        ("golf-7", 2, {}, "no preset or rules file 'golf-7'"),
        ("golf-6", 13, {}, "players must be 2 to 12"),
        ("golf-6", 2, {"colums": 4}, "Did you mean columns"),
        ("golf-6", 2, {"rows": 1}, "rows must be a whole number from 2 to 5, not 1"),
        ("golf-6", 2, {"rounds": True}, "rounds"),
        ("golf-6", 2, {"knock": "maybe"}, "knock"),
        ("golf-6", 2, {"values": {"X": 1}}, "values has no entry 'X'"),
        ("golf-6", 2, {"values": {"T": 1, "10": 2}}, "values sets T twice"),
        ("golf-6", 2, {"opening_flips": 6}, "opening_flips"),
        ("golf-8", 2, {"opening_flips": 3}, "opening_flips, flips_in_one_column"),
        ("golf-6", 2, {"from_memory": True}, "from_memory or opening_flips"),
        ("golf-4", 2, {"flip_after_discard": "required"}, "from_memory or flip_after_discard"),
        ("golf-4", 2, {"knock": False}, "from_memory or knock"),
        ("golf-10", 6, {"decks": 1}, "need 62 cards, but the decks hold 52. Change decks"),
        ("hand-and-foot", 4, {"packets": [1, 13]}, "packets"),
        ("hand-and-foot", 4, {"packets": [11, 13], "choose_hand": True}, "choose_hand or packets"),
        ("hand-and-foot", 4, {"wild_melds": False}, "books or wild_melds"),
        ("hand-and-foot", 2, {"wild_limit": 0}, "books_alone or wild_limit"),
        ("hand-and-foot", 4, {"books": {"sequence": 1}}, "books or sequences"),
        ("hand-and-foot", 4, {"books": {"sevens": 1}}, "books or bonus"),
        ("hand-and-foot", 4, {"books": {"wild": 2}, "repeat_ranks": False}, "books or repeat_ranks"),
        ("hand-and-foot", 4, {"books": {"wild": 5}}, "books, decks or jokers"),
        ("hand-and-foot", 2, {"decks": 1, "packets": [5, 5]}, "books_alone or decks"),
        ("hand-and-foot", 4, {"decks": 2}, "decks or packets"),
        ("canasta", 4, {"dead_ranks": True}, "dead_ranks, closed_books or repeat_ranks"),
        ("canasta", 4, {"books": {"aces": 1}}, "books or bonus"),
        ("canasta", 4, {"decks": 1, "packets": [5], "books": {"any": 8}}, "books or decks"),
        ("hand-knee-foot", 4, {"choose_hand": True}, "choose_hand or packets"),
        ("hand-knee-foot", 4, {"wilds_by_rank": dict.fromkeys("4689TJQKA", 0)}, "books or wilds_by_rank"),
        ("hand-and-foot", 5, {"teams": 2}, "teams or players"),
        ("hand-and-foot", 4, {"minimums_by_score": [[1500, 90], [0, 50]]}, "minimums_by_score"),
    ],
)
def test_bad_settings_are_named(rules, players, house, named):
    with pytest.raises(ValueError, match=named):
        Match(rules, players, house=house)


def test_a_rules_object_is_checked_too():
    rules = Match("golf-6").rules
    assert Match(replace(rules, columns=4)).view(0).to_dict()["layouts"][0].count("??") == 8
    with pytest.raises(ValueError, match="columns"):
        Match(replace(rules, columns=0))


@pytest.mark.parametrize("family", GAMES)
def test_each_rule_has_its_own_label_and_a_sentence_of_help(family):
    declared = GAMES[family].rules.declarations().values()
    assert len({each.label for each in declared}) == len(declared)
    assert all(each.help.endswith(".") for each in declared)


@pytest.mark.parametrize(
    "content",
    [
        THURSDAY.encode(),
        THURSDAY.encode("utf-8-sig"),
        THURSDAY.encode("utf-16"),
        THURSDAY.encode("utf-16-le"),
        THURSDAY.replace("\n", "\r\n").encode("cp1252"),
        THURSDAY.replace("\n", "\r").encode(),
        THURSDAY.replace('"fewer"', "“Fewer”")
        .replace("wild_limit", "Wild-Limit")
        .replace("-10", "−10")
        .encode(),
        (
            "format = 1\n" + THURSDAY.replace("true", "True").replace("hand-and-foot", "Hand and Foot")
        ).encode(),
        f"```toml\n{THURSDAY}\n```\n".encode(),
    ],
    ids=[
        "utf-8",
        "with a mark",
        "utf-16",
        "no mark",
        "windows",
        "old mac",
        "word processor",
        "capitals",
        "chat",
    ],
)
def test_a_rules_file_reads_as_people_save_it(tmp_path, content):
    (tmp_path / "thursday.toml").write_bytes(content)
    rules = Match(str(tmp_path / "thursday.toml"), 4, house={"pile_take": 5}).rules
    assert (rules.name, rules.packets, rules.books["dirty"], rules.pile_take) == (
        "Muñoz rules",
        (11, 11),
        3,
        5,
    )
    assert (rules.wild_limit, rules.floating, rules.target, rules.black_three_held) == (
        "fewer",
        True,
        None,
        -10,
    )
    assert rules.notes == ("Say “please” first.",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (THURSDAY.replace("packets", "pakets"), "line 3: .* Did you mean packets"),
        (THURSDAY.replace("[11, 11]", "[11, 99]"), "line 3: packets must be"),
        (THURSDAY.replace("hand-and-foot", "hand-and-fot"), "line 2: .* Did you mean hand-and-foot"),
        (THURSDAY.replace('"fewer"', '"fewer'), "line 5: .* not valid TOML"),
        (THURSDAY + "Floating = false", "floating is set twice"),
        ("packets = [11, 11]", "based_on"),
        ("format = 2\n" + THURSDAY, "newer cardnight"),
        (THURSDAY + "#" * 65_536, "larger than 64 KiB"),
    ],
    ids=["misspelt", "range", "preset", "syntax", "twice", "no preset", "format", "size"],
)
def test_a_bad_rules_file_is_named_with_its_line(tmp_path, content, cause):
    (tmp_path / "thursday.toml").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=rf"thursday\.toml.*{cause}"):
        Match(tmp_path / "thursday.toml")


def test_one_figure_for_a_list_is_shown_how_to_be_written():
    with pytest.raises(ValueError, match=r"\[50\]"):
        Match("canasta-modern", house={"minimums": 50})
