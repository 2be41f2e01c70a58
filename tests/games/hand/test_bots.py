"""The levels and the coach at Hand."""

import random

import pytest

from cardnight import Match, bot
from cardnight.engine.bots import LEVELS
from cardnight.engine.bots.coach import advise, cost

OPENED = "Kc Kd Kh, 5h 6h 7h 8h"
NEARLY_A_HAND = "Ac Ad Ah Qc Qd Qh 3s 4s 5s 6s 9c Tc Jc 2d 8d"
# All but the two can be laid, if the nine goes on the other player's run.
OUT_BUT_NO_HAND = "Ac Ad Ah Qc Qd Qh 3s 4s 5s 6s 2c 3c 4c 9h 2d"


def begun(position, house=None):
    return Match("hand-rummy", 2, seed=1, position={"phase": "play", **position}, house=house)


def asked(position, house=None):
    match = begun(position, house)
    return match.view(0), match.legal_moves(0)


def turn(level, position, house=None):
    match, player = begun(position, house), bot(level, seed=0)
    moves = []
    while match.to_act == (0,) and not match.scores:
        moves.append(player.choose(match.view(0), match.legal_moves(0)))
        match.play(0, moves[-1])
    return [move.verb for move in moves], match


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_a_careful_bot_waits_for_a_hand_only_while_that_is_safe_and_pays(level):
    assert turn(level, {"hands": [NEARLY_A_HAND]})[0] == ["discard"]
    assert turn(level, {"hands": [NEARLY_A_HAND]}, {"hand_doubles": False})[0][0] == "meld"
    assert turn(level, {"hands": [NEARLY_A_HAND, "2s"], "melds": ["", OPENED]})[0][0] == "meld"
    assert turn("casual", {"hands": [NEARLY_A_HAND]})[0][0] == "meld"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_makes_a_hand_that_it_holds(level):
    _, match = turn(level, {"hands": [NEARLY_A_HAND.replace("8d", "7s")]})
    assert match.scores == ((-60, 200),)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_on_if_only_a_hand_can_win_the_game(level):
    position = {"hands": [OUT_BUT_NO_HAND, "2s 9d Js"], "melds": ["", OPENED], "round": 5}
    assert turn(level, position | {"totals": [100, 90]})[1].winners == (0,)
    assert turn(level, position | {"totals": [180, 90]})[0] == ["discard"]


def test_expert_gives_up_a_pair_whose_cards_are_gone():
    position = {"hands": ["4c 4d 9s Ts 2s 2h"], "melds": [OPENED]}
    for gone, thrown in (("4h 4h 4s 4s", "4"), ("8s 8s Js Js", "T"), ("2c 2c 2d 2d", "2")):
        advice = advise(*asked(position | {"discards": gone}))
        assert advice.move.card.rank == thrown
        assert advice.reason.endswith("because the cards that would make a meld of it are gone.")


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (
            {
                "hands": ["Kc Kd Kh 7c 7d 2s 4d 9s Jh 3c"],
                "phase": "draw",
                "discards": "7h",
                "melds": ["", OPENED],
            },
            "Take the 7 of hearts and lay a set of sevens and a set of kings, "
            "because that opens with 51 points.",
        ),
        (
            {"hands": ["7c 7d 2s 4d"], "phase": "draw", "discards": "7h"},
            "Draw from the stock, because you cannot open with the 7 of hearts.",
        ),
        (
            {"hands": ["9h 2c"], "melds": [OPENED]},
            "Add the 9 of hearts to the run of hearts, because you can go out in this turn.",
        ),
        (
            {"hands": ["Js 2c 4d 9c Kd 7s"], "melds": [OPENED, "9s Ts Jo"]},
            "Swap the jack of spades for the joker in the run of spades, "
            "because a joker can stand for any card that you need.",
        ),
        (
            {"hands": ["9h Jo 2c 7d Qs"], "melds": [OPENED]},
            "Add the 9 of hearts to the run of hearts, "
            "because cards on the table cannot count against you, and you hold 43 points.",
        ),
    ],
)
def test_a_hint_gives_its_reason(position, reason):
    assert advise(*asked(position)).reason == reason


def test_the_cost_of_ending_the_round_without_going_out_is_the_difference_in_score():
    position = {"hands": ["9s 9d 2c"], "melds": [OPENED], "phase": "draw", "discards": "9c", "stock_size": 0}
    for going_out in (-30, -5):
        assert cost(*asked(position, {"reshuffles": 0, "going_out": going_out}), "draw") == -going_out


def test_no_cost_is_more_than_the_points_at_stake():
    view, legal = asked({"hands": ["9h 2c"], "melds": [OPENED]}, {"going_out": -1})
    assert 0 < cost(view, legal, "discard 9h") <= 1 + 2


def test_cost_grows_with_the_mistake():
    pair = asked({"hands": ["3c 4c 2d Qs"], "melds": [OPENED]})
    assert 0 < cost(*pair, "discard 3c") < 10
    assert cost(*asked({"hands": ["9h 2c"], "melds": [OPENED]}), "discard 9h") > 5
    assert cost(*asked({"hands": ["9h 4h 2c"], "melds": [OPENED]}), "add 2 9h 4h") == 0


@pytest.mark.parametrize(
    "house",
    [{}, {"jokers": 2, "rising": True}, {"opening": 150, "reshuffles": 0}, {"opening": 0, "jokers": 0}],
)
def test_the_levels_and_the_coach_play_by_any_house_rules(house):
    match, luck = Match("hand-rummy", 3, seed=2, house=house | {"rounds": 1}), random.Random(1)
    while not match.over:
        seat = match.to_act[0]
        view, legal = match.view(seat), match.legal_moves(seat)
        advice = advise(view, legal)
        match.check(seat, advice.move)
        assert advice.reason.endswith(".")
        assert 0 <= cost(view, legal, luck.choice(legal)) < 1000
        match.play(seat, bot(LEVELS[seat], 1).choose(view, legal))
