"""What the page is told that each tap would do with the chosen cards."""

import pytest

from cardnight.engine.offers import notation

HAND = {"phase": "play", "hands": ["Kd Kh Kc 6h 7h Jo Js 9c 2d"], "melds": ["", "9s Ts Jo, Tc Jc Qc"]}
OPENED = {"phase": "play", "melds": ["Ks Kh Jo, 9s 9h 9d"], "hands": ["8s 8h 8d Qs Qh 9c 2c 4s"]}


@pytest.fixture
def ask(server):
    def preview(rules, position, chosen="", staged=None, seat=0):
        table = server.stored_table(rules, 2, position, (0, 1))
        return table.post("queries/preview", seat, chosen=chosen.split(), staged=staged).json()

    return preview


def lit(preview):
    return [notation(each["play"]) for each in preview["melds"].values() if each.get("lit")]


def test_a_wild_is_guessed_onto_the_pair_and_shown_before_it_is_laid(ask):
    outcome = ask("hand-and-foot", OPENED, "8s 8h 8d Qs Qh 2c")["meld"]
    assert notation(outcome["stage"]) == "meld 8s 8h 8d, Qs Qh 2c"
    assert notation(ask("hand-and-foot", OPENED, "8s 8h 8d")["meld"]["play"]) == "meld 8s 8h 8d"


@pytest.mark.parametrize(
    ("card", "moves", "doubt"),
    [
        ("2c", ["meld 9: 2c"], {"code": "wild"}),
        ("9c", ["meld 9: 9c"], {"code": "fits", "meld": "nines"}),
        ("4s", [], None),
    ],
)
def test_the_melds_that_would_take_a_card(ask, card, moves, doubt):
    preview = ask("hand-and-foot", OPENED, card)
    assert (lit(preview), preview["doubt"]) == (moves, doubt)


def test_a_wild_that_is_pointed_at_a_sequence_is_not_invited(ask):
    assert lit(ask("samba", {"phase": "play", "melds": ["5s 6s 7s"], "hands": ["2c 4h 5h"]}, "2c")) == []


def test_an_opening_of_hand_is_split_into_melds_and_counted_with_its_joker_at_either_end(ask):
    staged = ask("hand-rummy", HAND, "Kd 6h Jo Kh 7h Kc")["meld"]["stage"]
    assert notation(staged) == "meld Kc Kd Kh, 6h 7h Jo"
    high = ask("hand-rummy", HAND, staged=staged)
    staged["groups"][1] = staged["groups"][1]["other"]
    low = ask("hand-rummy", HAND, staged=staged)
    assert (high["points"], high["verdict"]) == (51, {"legal": True})
    assert (low["points"], low["verdict"]["code"]) == (48, "opening-too-low")


@pytest.mark.parametrize(("card", "move"), [("Js", "swap 2 Js"), ("9c", "add 3 9c")])
def test_a_meld_of_hand_is_added_to_or_has_its_joker_freed(ask, card, move):
    assert lit(ask("hand-rummy", HAND | {"melds": ["4c 4d 4s", HAND["melds"][1]]}, card)) == [move]


@pytest.mark.parametrize("rules", ["hand-rummy", "canasta"])
def test_an_empty_pile_is_explained(ask, rules):
    assert "There is no" in ask(rules, {"hands": ["4s 5s"], "discards": ""})["take"]["explain"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"chosen": "8s 8s"}, "card-not-held"),
        ({"chosen": "??"}, "card-not-held"),
        ({"chosen": "nonsense"}, "bad-request"),
        ({"staged": {"groups": 1}}, "not-a-move"),
        ({"seat": 1}, "not-your-turn"),
    ],
)
def test_refusals(ask, arguments, code):
    assert ask("hand-and-foot", OPENED, **arguments)["code"] == code


def test_a_game_without_melds_has_no_preview(ask):
    assert ask("golf-6", {})["code"] == "nothing-to-preview"


def staged(outcome):
    return notation(outcome["stage"])


@pytest.mark.parametrize(
    ("chosen", "move"),
    [
        ("5h 6h 7h Ks Kh Kd", "meld 5h 6h 7h, Ks Kh Kd"),
        ("5h 6h 7h 8h 8s 8d", "meld 5h 6h 7h, 8h 8s 8d"),
        ("5h 6h 7h 9s Ts Js", "meld 5h 6h 7h, 9s Ts Js"),
    ],
)
def test_a_sequence_that_is_chosen_with_another_meld_stays_whole(ask, chosen, move):
    assert staged(ask("samba", {"phase": "play", "hands": [f"{chosen} 4c 4d"]}, chosen)["meld"]) == move


def test_a_canasta_that_takes_a_wild_is_lit(ask):
    position = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd 2d"], "hands": ["2c 4s 5s"]}
    assert lit(ask("canasta", position, "2c")) == ["meld K: 2c"]


def test_a_take_sets_out_only_what_fits_and_what_it_needs(ask):
    position = {"melds": ["8s 8s 8h 8h"], "hands": ["8c 8c 8c 8d Ks Kh Kd 4s"], "discards": "8d 4c"}
    assert staged(ask("hand-and-foot", position, "8c 8c 8c 8d")["take"]) == "take 8d 8c 8c"
    opening = {"hands": ["As Ah 4s 4h 4d 5s 5h 5d 9c"], "discards": "Ad 4c"}
    assert staged(ask("hand-and-foot", opening)["take"]) == "take Ad As Ah"


def test_with_no_card_chosen_a_meld_takes_its_naturals_and_the_button_sets_out_all_that_fits(ask):
    preview = ask("hand-and-foot", OPENED)
    assert (lit(preview), preview["melds"]["meld 0 1"]) == (["meld 9: 9c"], {"show": True})
    groups = preview["meld"]["stage"]["groups"]
    assert groups[:2] == [{"cards": ["8s", "8d", "8h"]}, {"cards": ["9c"], "onto": "meld 0 2"}]
    assert groups[2:] == [{"cards": ["Qs", "Qh", "2c"]}], "the wild leaves only a discard"
