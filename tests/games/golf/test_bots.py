"""The levels and the coach at Golf."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from cardnight import Match, bot
from cardnight.engine.bots import LEVELS
from cardnight.engine.bots.coach import advise, cost
from cardnight.engine.cards import CARDS, NO_RANK, RANK, pack, spoken
from cardnight.games.golf.bots.choices import worths
from cardnight.games.golf.bots.evaluators import trained
from cardnight.games.golf.bots.grids import Odds, survey
from cardnight.games.golf.play.scoring import grid_points

CAREFUL = ("steady", "expert")
THEIRS = "4s ?? Jd / ?? ?? ??"


def asked(position, preset="golf-6", house=None):
    match = Match(preset, 2, seed=1, position=position, house=house)
    return match.view(0), match.legal_moves(0)


def move(level, position, preset="golf-6", house=None, seed=0):
    return str(bot(level, seed).choose(*asked(position, preset, house)))


def holding(card, mine, theirs=THEIRS, **more):
    return {"layouts": [mine, theirs], "phase": "drawn", "holding": card, **more}


@pytest.mark.parametrize(
    "house",
    [
        {},
        {"columns": 5, "double_pair": -10},
        {"rows": 3, "rows_cancel": True},
        {"rows": 3, "rows_cancel": True, "double_pair": 5, "negative_pairs": "keep"},
        {"rows_cancel": True, "columns_cancel": False},
        {"pairs_anywhere": True, "double_pair": -10, "negative_pairs": "keep"},
        {"columns_cancel": False, "values": {"3": 40}},
    ],
)
def test_a_grid_that_is_all_seen_is_expected_to_score_what_it_scores(house):
    rules, count = Match("golf-6", house=house).rules, 400
    grids = np.random.default_rng(1).choice([1, 2, 8], (rules.slots, count), p=[0.15, 0.15, 0.7])
    odds = Odds(rules, np.ones((NO_RANK, count), np.float32))
    scores = [grid_points(rules, list(grid)) for grid in grids.T]
    assert survey(odds, grids).score * odds.unit == pytest.approx(scores, abs=0.01)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_pairs_a_column_and_keeps_a_good_card(level):
    for seed in range(5):
        assert move(level, holding("Qc", "Qs 5d 3h / 9c ?? ??"), seed=seed) == "swap 4"
        assert move(level, holding("9d", "Ks 2d 7h / ?? ?? 7c"), seed=seed) in ("discard", "swap 4", "swap 5")
        assert (
            move(level, {"layouts": ["Qs 5d 3h / 9c ?? ??", THEIRS], "discards": "Qh"}, seed=seed) == "take"
        )


@pytest.mark.parametrize("level", CAREFUL)
def test_a_careful_bot_ends_the_hole_only_when_that_pays(level):
    assert move(level, holding("3c", "Qs Js 9s / Ts 8s ??", "Ks Kh As / Kd Kc ??")) != "swap 6"
    assert move(level, holding("3c", "Ks Kh As / Kd Kc ??", "Qs Js ?? / ?? ?? ??")) == "swap 6"


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_ends_a_game_that_it_has_lost(level):
    position = holding("3c", "Ks Kh As / Kd Kc ??", "Qs Js ?? / 9d ?? ??", round=9)
    assert move(level, position | {"totals": [50, 50]}) == "swap 6"
    assert move(level, position | {"totals": [120, 50]}) != "swap 6"
    assert move(level, position | {"totals": [120, 50], "round": 8}) == "swap 6"


@pytest.mark.parametrize("level", CAREFUL)
def test_a_careful_bot_minds_what_its_discard_gives_away(level):
    mine = "Qs Js 3h / 4c 4d ??"
    assert move(level, holding("Kc", mine, "Qd 3s ?? / Td ?? ??")) == "swap 2"
    assert move(level, holding("Kc", mine, "Jd 3s ?? / Td ?? ??")) == "swap 1"


def test_expert_holds_on_to_the_high_card_whose_twin_the_next_player_must_shed():
    def gain_by_keeping_the_queen(theirs):
        view, legal = asked(holding("Kc", "Qs Js 3h / ?? ?? ??", f"{theirs} Kd ?? / 4d ?? ??"))
        worth = {str(each): figure for each, figure in worths(view._state, legal, trained()).items()}
        return worth["swap 5"] - worth["swap 4"]

    assert gain_by_keeping_the_queen("Qd") > 1 > -1 > gain_by_keeping_the_queen("Jd")
    assert abs(gain_by_keeping_the_queen("9d")) < 1


def test_expert_judges_a_grid_alike_wherever_its_cards_lie():
    def by_card(mine, theirs, slots):
        view, legal = asked(holding("4c", mine, theirs))
        worth = {each.slot: figure for each, figure in worths(view._state, legal, trained()).items()}
        return [worth[slot] for slot in slots]

    usual = by_card("Qs 7d 3h / 9c ?? ??", "Td ?? 2s / ?? ?? 6h", [1, 2, 3, 4, 5, 6])
    moved = by_card("?? 9c 7d / 3h Qs ??", "?? 6h ?? / ?? 2s Td", [5, 3, 4, 2, 6, 1])
    assert moved == pytest.approx(usual, abs=0.01)


@pytest.mark.parametrize("level", CAREFUL)
def test_a_careful_bot_knocks_on_a_good_grid_only(level):
    assert move(level, {"layouts": ["(Ks) (Kd) / (As) (Ad)"], "discards": "9c"}, "golf-4") == "knock"
    assert move(level, {"layouts": ["(Qs) (9d) / (8s) (Ad)"], "discards": "Tc"}, "golf-4") == "draw"


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (
            {"layouts": ["Qs 5d 3h / 9c ?? ??", THEIRS], "discards": "Qh"},
            "Take the queen of hearts to replace your 9 of clubs, "
            "because the matching queens cancel, which saves you 19 points.",
        ),
        (
            {"layouts": ["Ks 5d 3h / ?? ?? ??", THEIRS], "discards": "Th"},
            "Draw, because the 10 of hearts would save you nothing, "
            "and 20 of the 46 unseen cards would save more.",
        ),
        (
            holding("Ac", "Qs 5d 3h / 4c 5c ??", "Ks Kh As / Kd Kc ??"),
            "Put the ace of clubs in place of your queen of spades, because that saves you 9 points.",
        ),
        (
            holding("3c", "Ks Kh As / Kd Kc ??"),
            "Put the 3 of clubs in place of a face-down card in column 3 and end the hole, "
            "because you would have 4, and the best of the others has about 35.",
        ),
        (
            holding("Tc", "Ks 5d 3h / Ac 5c ??", "Kh 2h As / Kd Kc ??"),
            "Throw the 10 of clubs away, because it would lower your score nowhere.",
        ),
    ],
)
def test_a_hint_gives_its_reason(position, reason):
    assert advise(*asked(position)).reason == reason


def test_ending_a_lost_game_costs_only_the_points_that_it_gives_away():
    position = holding("5c", "5s Kh As / 4d Kc ??", "Qs Js ?? / 9d ?? ??", totals=[120, 50])
    earlier, last = (cost(*asked(position | {"round": hole}), "swap 6") for hole in (8, 9))
    assert last == pytest.approx(earlier, abs=0.2)
    assert 1 < last < 20


def test_impatience_is_no_part_of_a_cost_on_a_grid_that_is_too_large_for_the_network():
    mine = "Ks Kh As Ad 2s 2h 3s / Kd Kc Ah Ac 2d 2c 3h / 4s 4h 4d 4c 5s 5h ??"
    position = holding("3d", mine, "/ ".join(["9s 9h " + "?? " * 5, "?? " * 7, "?? " * 7]))
    view, legal = asked(position, "golf-10", {"rows": 3, "columns": 7, "turn_limit": 100, "last_turn": True})
    costs = []
    for view._state.turns in (70, 90):
        assert str(advise(view, legal).move) == "swap 21"
        costs.append(cost(view, legal, "swap 1"))
    assert 0 < costs[0] == costs[1]


def test_cost_is_in_points_under_any_card_values():
    position = holding("Qc", "Qs 5d 3h / 9c ?? ??")
    assert cost(*asked(position), "swap 4") == 0
    usual = cost(*asked(position), "discard")
    assert 5 < usual < 20
    tripled = {rank: 3 * value for rank, value in Match("golf-6").rules.values.items()}
    assert cost(*asked(position, house={"values": tripled}), "discard") == pytest.approx(3 * usual, abs=0.1)


@pytest.mark.parametrize(
    ("preset", "house"),
    [
        ("golf-4", {"face_up_locked": True, "ender_doubles": True, "pairs_anywhere": True}),
        ("golf-8", {"knock": True, "discard_taken": True, "target": 5}),
        ("golf-9", {"flip_after_discard": "optional", "rows_cancel": True, "face_up_locked": True}),
        ("golf-6", {"flip_after_discard": "required", "ender_penalty": 100, "turn_limit": 5}),
        ("golf-6", {"rows": 4, "columns": 4, "turn_limit": 6}),  # the stock runs out
        ("golf-10", {"rows": 3, "columns": 7, "turn_limit": 3}),
        ("golf-6", {"values": dict.fromkeys("A23456789TJQK", 0), "turn_limit": 5}),
    ],
)
def test_the_levels_and_the_coach_play_by_any_house_rules(preset, house):
    match, luck = Match(preset, 3, seed=1, house=house | {"rounds": 1}), random.Random(1)
    while not match.over:
        seat = match.to_act[0]
        view, legal = match.view(seat), match.legal_moves(seat)
        advice = advise(view, legal)
        match.check(seat, advice.move)
        assert advice.reason.endswith(".")
        assert 0 <= cost(view, legal, luck.choice(legal)) < 1000
        match.play(seat, bot(LEVELS[seat], 1).choose(view, legal))


@pytest.mark.parametrize("preset", ["golf-6", "golf-8", "golf-4"])
def test_the_figures_of_a_reason_are_those_of_the_position(preset):
    match, checked = Match(preset, 2, seed=5, house={"rounds": 6}), Counter()
    rules = match.rules
    names = {spoken(card): card for card in CARDS[:53]}
    while not match.over:
        seat = match.to_act[0]
        view = match.view(seat)
        hole, (move, reason) = view._state, advise(view, match.legal_moves(seat))
        mine, theirs = ([RANK[card] for card in hole.grids[each]] for each in (seat, 1 - seat))
        seen = [*mine, *theirs, *(RANK[card] for card in [*hole.discards, hole.holding] if card is not None)]
        unseen = Counter(RANK[card] for card in pack(rules.decks, rules.jokers)) - Counter(seen)
        mean = sum(rules.rank_values[rank] for rank in unseen.elements()) / unseen.total()

        def saving(ranks, rank, index, mean=mean):
            after = [*ranks[:index], rank, *ranks[index + 1 :]]
            return grid_points(rules, ranks) - grid_points(rules, after) + mean * (ranks[index] == NO_RANK)

        match.play(seat, move)
        if move.verb == "swap" and (found := re.search(r"saves you (about )?(\d+)", reason)):
            assert int(found[2]) == round(saving(mine, RANK[hole.holding], move.slot - 1)), reason
            assert bool(found[1]) == (mine[move.slot - 1] == NO_RANK)
            checked["saving"] += 1
        if hole.stock and (
            found := re.search(r"(?:keeps the (.*), which )?(\d+) of the (\d+) unseen", reason)
        ):
            assert int(found[3]) == unseen.total(), reason
            assert not found[1] or int(found[2]) == unseen[RANK[names[found[1]]]]
            checked["unseen"] += 1
        if hole.stock and (
            found := re.search(r"throwing the (.*) could save the next player about (\d+)", reason)
        ):
            assert int(found[2]) == round(
                max(saving(theirs, RANK[names[found[1]]], n) for n in range(rules.slots))
            )
        if move.verb == "swap" and (
            found := re.search(r"end the hole, because you would have (\S+),", reason)
        ):
            mine[move.slot - 1] = RANK[hole.holding]
            assert int(found[1].replace("−", "-")) == grid_points(rules, mine)
        assert re.search(r"\d|nowhere|last card", reason), reason
    assert min(checked["saving"], checked["unseen"]) > 5


def test_a_reason_counts_the_cards_that_match_any():
    house = {"jokers": 2, "match_any": ["Jo"]}
    position = {"layouts": ["?? ?? ?? / Qh ?? 5h", "?? ?? 5s / 4s ?? 5c"], "discards": "Kc"}
    assert "which 5 of the 48 unseen cards would cancel" in advise(*asked(position, house=house)).reason
    position = holding("Jo", "?? Ks 5s / 4s ?? 5c", "?? Kc Ad / 6s 2h 5h", discards="Qs")
    assert "because it makes a match" in advise(*asked(position, house=house)).reason


def test_four_experts_finish_their_holes_where_a_lock_has_nothing_to_lock():
    def moves(house):
        match, expert, made = Match("golf-4", 4, seed=1, house={"rounds": 2, **house}), bot("expert", 1), []
        while not match.over:
            seat = match.to_act[0]
            made.append(str(expert.choose(match.view(seat), match.legal_moves(seat))))
            match.play(seat, made[-1])
        return made

    assert moves({"face_up_locked": True}) == moves({})
    assert moves({}).count("knock") == 2
