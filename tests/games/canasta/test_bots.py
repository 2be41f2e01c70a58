"""The Canasta family's bots, as players and as partners, and its coach."""

import random
import re
from collections import Counter

import pytest

from cardnight import Match, bot
from cardnight.engine.bots import LEVELS, coach
from cardnight.engine.cards import RANKS
from cardnight.engine.catalogue import GAMES
from cardnight.games.canasta.bots.player import Player
from cardnight.games.canasta.bots.runs import Runs
from cardnight.games.canasta.bots.weights import Weights, traits_of, tuned_for, tunings

PRESETS = [each.based_on for each in GAMES["canasta"].presets]
CAREFUL = ("steady", "expert")
every_level = pytest.mark.parametrize("level", LEVELS)


def book(rank, wilds=0):
    return " ".join([rank + suit for suit in "shdcshd"][: 7 - wilds] + ["Jo"] * wilds)


DIRTY_AND_WILD = f"{book('4', 1)}, {book('5', 1)}, {book('2')}"
ALL_BOOKS = f"{DIRTY_AND_WILD}, {book('6')}, {book('8')}"


def table(position, rules="hand-and-foot", house=None):
    return Match(rules, seed=1, position={"phase": "play", "discards": "7c", **position}, house=house)


def move_of(level, match, seed=0):
    seat = match.to_act[0]
    return bot(level, seed=seed).choose(match.view(seat), match.legal_moves(seat))


def turn_of(level, match, seed=0):
    """The moves up to the end of the turn, or of the round."""
    moves, seat = [], match.to_act[0]
    while match.to_act == (seat,) and not match.scores:
        moves.append(move_of(level, match, seed))
        match.play(seat, moves[-1])
    return [str(move) for move in moves]


def advice_of(match):
    seat = match.to_act[0]
    return coach.advise(match.view(seat), match.legal_moves(seat))


def cost_of(match, move):
    seat = match.to_act[0]
    return coach.cost(match.view(seat), match.legal_moves(seat), move)


@every_level
@pytest.mark.parametrize("kings", ["Ks Ks Kh Kh Kd", "Ks Ks Kh Kh Kd Kd"])
@pytest.mark.parametrize(
    ("hand", "foot"), [("2c 2d 9s Js", "??"), ("2c 9s", "?? ??"), ("2c 2d Jo 9s Js", "")]
)
def test_the_clean_book_that_the_side_needs_stays_clean(level, kings, hand, foot):
    match = table({"melds": [f"{DIRTY_AND_WILD}, {book('6')}, {kings}"], "hands": [hand], "feet": [foot]})
    turn_of(level, match)
    assert not re.search(r"K. (2|Jo)", match.view(0).to_dict()["melds"][0])


@every_level
def test_a_closed_clean_book_takes_no_wild_though_the_rules_allow_it(level):
    position = {"melds": [book("K")], "hands": ["2c 9s"]}
    assert turn_of(level, table(position, "hand-and-foot-singles")) == ["discard 9s"]


@every_level
def test_a_wild_closes_the_dirty_book_that_the_side_needs(level):
    melds = f"{book('4', 1)}, {book('2')}, {book('6')}, {book('8')}, Ks Ks Kh Kh Kd 2d"
    assert (
        turn_of(level, table({"melds": [melds], "hands": ["2c 9s Js Qs"], "feet": [""]}))[0] == "meld K: 2c"
    )


@every_level
@pytest.mark.parametrize("rules", PRESETS)
def test_a_useless_card_goes_before_one_that_fits(level, rules):
    # The last two cards of a foot cannot be melded, and the nine is the more dangerous to throw.
    position = {"melds": ["Ks Kh Kd", "9h 9d 9c"], "hands": ["Kc 9s"], "discards": "4c 4d 5c 5d 6c 6d 8c"}
    if rules.startswith("hand"):
        position |= {"feet": [""], **({"knees": [""]} if rules == "hand-knee-foot" else {})}
    for seed in range(3):
        assert turn_of(level, table(position, rules), seed) == ["discard 9s"]


def asked(hand, **position):
    melds = [f"{ALL_BOOKS}, Ks Ks Kh Kh Kd, Qs Qh Qd", "Ts Th Td"]
    match = table({"melds": melds, "hands": ["Qc 9s", "??", hand], "feet": ["", "", "", ""], **position})
    match.play(0, "ask")
    return match


@every_level
@pytest.mark.parametrize(
    ("hand", "position", "answer", "why"),
    [
        ("9h 7d", {}, "yes", "15 points"),
        ("Kc Kd 7d", {}, "no", "close a book"),
        ("As Ah Ad Ac As Js Jh Jd 9h 9d Tc Tc 7s 7d Jo", {}, "no", "Say no"),
        ("9h 7d", {"round": 4, "totals": [0, 9000]}, "no", "lose"),
        ("Kc Kd 7d", {"round": 4, "totals": [0, 1000]}, "yes", "win"),
        ("9h 7d", {"round": 3, "totals": [0, 9000]}, "yes", "15 points"),
        ("Kc Kd 7d", {"stock_size": 1}, "yes", "stock"),
    ],
)
def test_the_answer_goes_by_the_hand_and_the_score(level, hand, position, answer, why):
    match = asked(hand, **position)
    assert str(move_of(level, match)) == answer
    assert why in advice_of(match).reason


@every_level
@pytest.mark.parametrize(
    ("rules", "position", "behind", "ahead"),
    [
        ("hand-and-foot", {"round": 4, "feet": [""] * 4}, [0, 9000], [0, 1000]),
        ("hand-and-foot-singles", {"round": 4, "feet": [""] * 4}, [0, 0, 9000, 0], [0, 0, 500, 0]),
        ("canasta", {}, [1000, 5400], [4900, 4000]),
    ],
)
def test_it_goes_out_to_win_the_game_and_never_to_lose_it(level, rules, position, behind, ahead):
    books = ALL_BOOKS if rules == "hand-and-foot" else f"{book('4', 1)}, {book('6')}"
    position = {**position, "melds": [f"{books}, Qs Qh Qd", "Ts Th Td"], "hands": ["Qc Qc 9s"]}
    losing, winning = (table({**position, "totals": totals}, rules) for totals in (behind, ahead))
    assert "ask" not in turn_of(level, losing)
    assert not losing.scores
    while not winning.over:
        assert winning.to_act[0] != 1
        winning.play(winning.to_act[0], move_of(level, winning))
    assert winning.winners == (0,)


@every_level
def test_it_goes_out_of_a_lost_game_that_the_stock_would_end_anyway(level):
    position = {"totals": [0, 5400], "melds": [f"{book('6')}, Qs Qh Qd", "Ts Th Td"], "hands": ["Qc 9s"]}
    match = table({**position, "stock_size": 0}, "canasta", {"ask_partner": "never"})
    turn_of(level, match)
    assert match.over


@pytest.mark.parametrize("level", CAREFUL)
def test_it_throws_a_three_and_keeps_its_wilds_out_of_an_opening_that_needs_none(level):
    assert turn_of(level, table({"hands": ["3s 4s 9h 2c"]})) == ["discard 3s"]
    position = {"hands": ["As Ah Ad Jo 2c 4s 5s 6s 8s"], "stock_size": 30}  # too late to wait for the pile
    assert turn_of(level, table(position))[0] == "meld As Ad Ah"


@every_level
def test_it_spends_wilds_to_reach_its_foot_or_its_knee(level):
    match = table({"melds": ["Ks Kh Kd"], "hands": ["9s 9h Js Jh Kc 2c 2d"]})
    match.play(0, move_of(level, match))
    assert match.view(0).to_dict()["feet"][0] == ""
    match = table({"melds": ["Ks Ks Kh Kh Kd"], "hands": ["2c 2d 4s 9s"]}, "hand-knee-foot")
    assert str(move_of(level, match)) == "meld K: 2c 2d"


@every_level
def test_it_shows_a_special_hand_and_keeps_a_three_only_for_a_straight(level):
    def move(hand):
        return move_of(level, table({"hands": [hand]}, "canasta-modern")).verb

    assert move("4s 4h 5s 5h 7s 7h 8s 8h 9s 9h Ts Th Qs Qh") == "special"
    assert move("3s 4s 4h 5s 5h 8s 8h 9s 9h Ts Th Qs Qh Kd") == "lay"
    assert move("3s As 2s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks Kh") == "discard"


@every_level
def test_it_starts_no_meld_that_would_most_likely_cost_a_penalty(level):
    match = table({"melds": ["Ks Kh Kd"], "hands": ["7s 7h 7d 4s 9s"], "discards": "4c"}, "canasta-modern")
    assert move_of(level, match).verb == "discard"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_leaves_a_pile_of_costly_threes_late_in_a_round(level):
    position = {"phase": "draw", "melds": [book("K")], "hands": ["9s 9h 4s"], "knees": [""], "stock_size": 9}
    assert move_of(level, table({**position, "discards": "9d 3s 3s 3c 3c"}, "hand-knee-foot")).verb == "draw"
    assert move_of(level, table({**position, "discards": "9d 9c 9c 9s 9h"}, "hand-knee-foot")).verb == "take"


@every_level
def test_it_opens_where_only_a_whole_book_will_do(level):
    match = table({"hands": [f"{book('K')} 4s 9s"]}, house={"minimums": ["book"]})
    assert move_of(level, match).verb == "meld"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_finishes_a_samba(level):
    match = table({"melds": ["5h 6h 7h 8h 9h, Js Jd Jc"], "hands": ["Th Jh 4s Ks Qd"]}, "samba")
    assert turn_of(level, match)[0] == "meld 5h: Th Jh"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_does_not_throw_the_card_that_the_next_player_needs_for_a_samba(level):
    for needed, other in (("Jh", "Jd"), ("Jd", "Jh")):
        theirs = " ".join(rank + needed[1] for rank in "56789T")
        match = table({"melds": ["Ks Kh Kd", theirs], "hands": ["Jh Jd"]}, "samba")
        assert cost_of(match, f"discard {needed}") > 100
        assert turn_of(level, match) == [f"discard {other}"]


def test_expert_keeps_cards_in_a_row_for_the_sequence_that_one_card_would_join_them_to():
    hands = ["8h 9h Th Jh 4s Ks Qd"]
    assert "meld 8h 9h Th Jh" in turn_of("expert", table({"melds": ["4d 5d 6d"], "hands": hands}, "samba"))
    match = table({"melds": ["4h 5h 6h"], "hands": hands}, "samba")
    turn_of("expert", match)
    assert set(match.view(0).to_dict()["hands"][0].split()) > {"8h", "9h", "Th"}


def test_expert_starts_a_short_sequence_only_with_time_to_finish_it():
    position = {"melds": ["4d 5d 6d"], "hands": ["8h 9h Th Jh 4s Ks Qd"]}
    assert "meld 8h 9h Th Jh" in turn_of("expert", table(position, "samba"))
    late = {**position, "stock_size": 6}
    assert "meld 8h 9h Th Jh" not in turn_of("expert", table(late, "samba"))
    assert "meld 8h 9h Th Jh" in turn_of("steady", table(late, "samba"))


def test_many_jokers_in_sight_do_not_upset_the_odds_of_a_sequence():
    round = table({"melds": ["5h 6h 7h 8h 9h Th"], "hands": ["Jo Jo Jo Jo 4s"]}, "samba").view(0)._state
    assert Runs(round, 0, share=1.0, bonus=1000).promise(round.melds[0], []) > 800


def test_expert_remembers_the_pair_that_the_next_player_picked_up():
    for pair, other in ("9J", "J9"):
        hands = ["9c Jc", "Qs Qh 4s 5s 6s 8s"]
        position = {"turn": 1, "phase": "draw", "melds": ["As Ah Ad", "Ks Kh Kd"], "hands": hands}
        match = table(
            {**position, "discards": f"Qd {pair}s {pair}h", "stock": "3s 3s 3c 3c 3s 3c", "feet": [""]},
        )
        for seat, move in [(1, "take Qd Qs Qh"), (1, "discard 4s"), (2, "draw"), (2, "discard 3s")]:
            match.play(seat, move)
        for seat, move in [(3, "draw"), (3, "discard 3c"), (0, "draw")]:
            match.play(seat, move)
        assert cost_of(match, f"discard {pair}c") > cost_of(match, f"discard {other}c")


@pytest.mark.parametrize("round_", [1, 4], ids=["first round", "for the game"])
def test_on_the_last_turn_a_cost_is_the_difference_in_score(round_):
    melds = f"{DIRTY_AND_WILD}, {book('6')}, Ks Ks Kh Kh Kd Kd"
    position = {"melds": [melds], "hands": ["Kc 9s Js"], "feet": [""], "stock_size": 0, "round": round_}
    match = table(position)
    # The book, its king on the table and not on the pile, and a nine that is not left in the hand.
    exact = match.rules.bonus["clean"] + match.rules.values["K"] + match.rules.values["9"]
    assert cost_of(match, "discard Kc") == pytest.approx(exact, abs=60)


def test_a_cost_is_the_same_whether_or_not_the_round_decides_the_game():
    position = {"melds": [f"{ALL_BOOKS}, Ks Kh Kd"], "hands": ["Kc Kc 9s"], "feet": ["", "", "", ""]}
    costs = []
    for round_ in (1, 4):
        match = table(position | {"round": round_, "totals": [9000, 0]}, house={"ask_partner": "never"})
        assert advice_of(match).move.verb == "meld"
        costs.append(cost_of(match, "discard Kc"))
    assert costs[0] == pytest.approx(costs[1], abs=20)


def test_a_cost_owes_nothing_to_how_expert_is_tuned(monkeypatch):
    melds = f"{DIRTY_AND_WILD}, {book('6')}, Ks Ks Kh Kh Kd Kd"
    match = table({"melds": [melds], "hands": ["Kc 2c 9s Js Qs 3s"], "feet": [""]})
    usual = cost_of(match, "discard Kc")
    eager = tuned_for(match.rules, 4)._replace(need_clean=5000.0, need_last=5000.0, book_now=5000.0)
    monkeypatch.setattr("cardnight.games.canasta.bots.tuned_for", lambda *_: eager)
    assert cost_of(match, "discard Kc") == usual < 700


def test_the_coach_prices_mistakes_by_their_size():
    melds = f"{DIRTY_AND_WILD}, {book('6')}, Ks Ks Kh Kh Kd Kd"
    match = table({"melds": [melds], "hands": ["Kc 2c 9s Js Qs 3s"], "feet": [""]})
    assert advice_of(match).reason == "This closes a clean book that your side needs."
    assert cost_of(match, "discard Kc") > 150
    assert cost_of(match, "meld K: 2c") > 150
    match.play(0, "meld Kc")
    assert cost_of(match, "discard 2c") > cost_of(match, "discard 9s")
    assert cost_of(asked("Kc Kd 7d"), "yes") > 200


@pytest.mark.parametrize("rules", PRESETS)
def test_the_coach_has_a_sentence_and_a_sane_cost_all_through_a_round(rules):
    match, luck = Match(rules, seed=3), random.Random(0)
    while not match.scores:
        advice = advice_of(match)
        assert re.fullmatch(r"[A-Z][^.]{15,130}\.", advice.reason)
        if luck.random() < 0.3:
            assert 0 <= cost_of(match, luck.choice(match.legal_moves(match.to_act[0]))) < 6000
        match.play(match.to_act[0], advice.move)


def test_each_preset_has_a_tuning_and_a_house_rule_finds_the_nearest():
    for preset in set(PRESETS) - {"bolivia", "pennies-from-heaven"}:  # those are data alone
        traits = traits_of(Match(preset, 4).rules, 4)
        assert [name for name, there in traits.items() if there] in [each["traits"] for each in tunings()]
    usual = tuned_for(Match("hand-and-foot").rules, 4)
    assert tuned_for(Match("hand-and-foot", house={"sequences": True}).rules, 4) == usual != Weights()


TWO_CANASTAS = f"{book('4')}, {book('6')}"


@every_level
def test_it_goes_out_by_the_way_that_the_engine_scores_best(level):
    """Only the family's own line makes the wild worth more among the queens than the kings."""
    line = {"label": "Queens", "points": 900, "each": "book", "kinds": ["queens"]}
    house = {
        "ask_partner": "never",
        "kinds": {"queens": {"cards": ["Q"], "wilds": "some", "bonus": 300}},
        "score_lines": [line],
    }
    melds = f"{TWO_CANASTAS}, Ks Ks Kh Kh Kd Kd, Qs Qs Qh Qh Qd Qd"
    match = table({"melds": [melds, "Ts Th Td"], "hands": ["2c 9s"], "stock_size": 1}, "canasta", house)
    assert turn_of(level, match) == ["meld Q: 2c", "discard 9s"]


@every_level
@pytest.mark.parametrize("hand", ["7s 7h 7d 9s", "2s 2h Jo 9s"])
def test_it_does_not_go_out_into_a_penalty(level, hand):
    position = {"melds": [TWO_CANASTAS, "Ts Th Td"], "hands": [hand], "stock_size": 1}
    match = table(position, "canasta-modern", {"ask_partner": "never", "held_penalty": {"sevens": 0}})
    assert "meld" in {move.verb for move in match.legal_moves(0)}
    assert re.match(r"Going out would cost [12],\d+ points", advice_of(match).reason)
    assert turn_of(level, match)[0].startswith("discard")


@every_level
@pytest.mark.parametrize(("partner", "first"), [(20, "ask"), (2, "meld")])
def test_it_asks_a_partner_who_holds_many_cards(level, partner, first):
    position = {
        "melds": [f"{TWO_CANASTAS}, Qs Qh Qd", "Ts Th Td"],
        "hands": ["Qc 9s", "??", "?? " * partner],
        "stock_size": 1,
    }
    match = table(position, "canasta")
    assert move_of(level, match).verb == first
    assert ("partner holds 20 cards" in advice_of(match).reason) == (first == "ask")


@every_level
def test_it_heeds_a_no_that_does_not_bind(level):
    position = {
        "melds": [f"{TWO_CANASTAS}, Qs Qh Qd", "Ts Th Td"],
        "hands": ["Qc Qc 9s"],
        "answer": "no",
        "stock_size": 1,
    }
    match = table(position, "canasta", {"binding_answer": "neither"})
    turn_of(level, match)
    assert match.to_act == (1,)


@every_level
def test_it_wastes_no_wild_on_a_frozen_pile(level):
    pile = "2h " + " ".join(rank + suit for rank in "456TJQ" for suit in "sh")
    match = table(
        {"melds": ["", "9h 9d 9c, Ks Kh Kd"], "hands": ["2c 9s Kc"], "discards": f"5d {pile}"}, "canasta"
    )
    assert turn_of(level, match) in (["discard 9s"], ["discard Kc"])


@every_level
def test_it_opens_before_the_others_can_end_the_round(level):
    position = {"melds": ["", f"{book('6')}, Ks Kh Kd"], "hands": ["As Ah Ad 4s 4h 5s 5h 8s 8h 9s", "?? ??"]}
    assert move_of(level, table(position, "canasta")).verb == "meld"


@every_level
def test_it_opens_while_the_stock_still_gives_it_two_more_turns(level):
    pile = "Kc Jo 5s 5h 7s 7h 9s 9h 9d Ks Kh Jd Jc Th Td 8s 8h 5d 5c 7d"
    position = {"hands": ["4s 4d 4d 6s 6c 8d Ts Jh Qs Qh Ad Jo"], "discards": pile, "stock_size": 9}
    assert move_of(level, table(position, "canasta")).verb == "meld"


@every_level
def test_it_lays_the_card_that_fits_and_breaks_a_pair(level):
    match = table({"melds": ["Ts Td Tc Th Th"], "hands": ["Ts 6s 6h 8s 8h Ks Kh"]})
    assert "discard Ts" not in turn_of(level, match)


def test_expert_asks_the_engine_who_could_take_a_large_pile():
    position = {
        "melds": ["Ks Kh Kd", "9h 9d 9c"],
        "hands": ["9s 5c Jd"],
        "discards": "4s 4h 5s 6h 8s 8h Ts Th Qs Qh",
    }
    for house, taken in (({}, 1), ({"exceptions": [{"when": {"top": ["9"]}, "may_take_pile": False}]}, 0)):
        match = table(position, "canasta", house)
        player = Player.of(match.view(0), match.legal_moves(0), tuned_for(match.rules, 4), random.Random(0))
        player.choose()
        assert player.board.ranks[RANKS.index("9")].taken == taken


def test_the_figures_of_a_reason_are_those_of_the_position():
    checked = Counter()
    for seed in range(3):
        match = Match("canasta", seed=seed)
        round = match._series.state
        while not match.scores:
            seat, (move, reason) = match.to_act[0], advice_of(match)
            hand, size = round.hands[seat], len(round.discards)
            expected = {
                r"with (\d+) points": sum(
                    round.rules.card_values[card] for group in move.groups for card in group.cards
                ),
                r"(?:chance of a|freezes the|guards the) pile of (\d+)": size + 1,
                r"brings (\d+) more": size - 1,
                r"You hold (\d+)": sum(
                    move.card is not None and card.rank == move.card.rank for card in hand
                ),
                r"caught with (\d+) card": sum(len(each) for each in round.hands[1 - seat % 2 :: 2]),
                r"partner holds (\d+)": len(round.hands[seat - 2]),
            }
            for pattern, figure in expected.items():
                if found := re.search(pattern, reason):
                    assert int(found[1]) == figure, reason
                    checked[pattern] += 1
            match.play(seat, move)
    assert len(checked) >= 4


@every_level
def test_going_out_it_dirties_the_meld_that_it_no_longer_needs_clean(level):
    melds = f"{book('5', 2)}, 7s 7d 7c 7c 7h 7h, Jd Jc Jh 2d, Ts Td Td Td, Ad Ad Ad Ac 2c"
    position = {"melds": [melds], "hands": ["4d 4c 7s Tc Th Js Ac Ah 2s 2d"], "feet": [""], "stock_size": 1}
    match = table(position, "hand-and-foot-singles")
    assert turn_of(level, match)[-1] == "discard Js"
    assert match.scores


def test_expert_draws_the_top_discard_only_if_it_beats_a_card_from_the_stock():
    position = {
        "phase": "draw",
        "melds": ["Ks Kh Kd Kc, 9s 9h 9d 9c, 8s 8h 8d, Ts Th Td"],
        "hands": ["4s 5s 6s Js Qs"],
        "feet": [""],
    }
    for top, move in (("Kc", "draw top"), ("7h", "draw")):
        match = table({**position, "discards": top}, "hand-and-foot-singles", {"draw_top": True})
        assert str(move_of("expert", match)) == move


@pytest.mark.parametrize("level", CAREFUL)
@pytest.mark.parametrize("rank", "QK")
def test_a_wild_closes_the_book_that_the_family_s_own_line_favours(level, rank):
    line = {"label": "Ours", "points": 900, "each": "book", "cards": rank}
    position = {"melds": ["Ks Ks Kh Kh Kd 2d, Qs Qs Qh Qh Qd 2h"], "hands": ["2c 9s 5s 4s"], "stock_size": 5}
    assert turn_of(level, table(position, "canasta", {"score_lines": [line]}))[0] == f"meld {rank}: 2c"


def test_no_natural_seems_safe_because_a_few_deals_lacked_its_pair():
    position = {"melds": ["Ks Kh Kd"], "hands": ["9s 5c Jd"], "discards": "4s 4h 5s 6h 8s 8h Ts Th Qs Qh"}
    match = table(position, "canasta", {"minimums_by_score": [[0, 15]]})
    found = set()
    for seed in range(8):
        weights = tuned_for(match.rules, 4)
        player = Player.of(match.view(0), match.legal_moves(0), weights, random.Random(seed))
        player.choose()
        found.add(player.board.ranks[RANKS.index("9")].taken)
    assert 0.1 < min(found) <= max(found) < min(found) + 0.05
