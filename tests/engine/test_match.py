"""`Match` as a programmer uses it."""

import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardnight import IllegalMove, Match
from tests.engine.helpers import play_round

IN_PLAY = {"phase": "play", "hands": ["Ts Th Td Jo 2c 4s 4h 3s Kc"], "melds": ["", "As Ah Ad"]}


def test_import_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import cardnight;"
        "print({name.split('.')[0] for name in set(sys.modules) - before} - set(sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'cardnight'}\n"


@pytest.mark.parametrize(
    ("rules", "house"), [("golf-6", {}), ("hand-and-foot", {"empty_stock": "reshuffle"})]
)
def test_a_seed_deals_each_round_alike_however_earlier_ones_were_played(rules, house):
    one, other = (play_round(Match(rules, 4, seed=7, house=house), name) for name in ("random", "steady"))
    assert one.scores != other.scores
    assert list(one._series.state.cards()) == list(other._series.state.cards())
    assert list(one._series.state.cards()) != list(Match(rules, 4, seed=7)._series.state.cards())


def test_without_a_seed_deals_differ():
    assert Match("hand-and-foot").view(0).to_dict() != Match("hand-and-foot").view(0).to_dict()


@pytest.mark.parametrize(
    "move", ["meld Ts Th Jo", "MELD 10S 10h JOKER", "  meld   T♠ 10♥️  jo ", "meld 10 : ts th jo"]
)
def test_notation_is_read_as_people_type_it(move):
    match = Match("hand-and-foot", position=IN_PLAY)
    match.play(0, move)
    assert match.view(0).to_dict()["melds"][0] == "Ts Th Jo"


@pytest.mark.parametrize(
    ("move", "code", "sentence"),
    [
        (
            "meld Ts Th Td",
            "opening-too-low",
            "Your team's first melds must be worth 50 this round. These are worth 30.",
        ),
        ("meld Ts Th", "meld-too-short", "A new meld of tens needs at least 3 cards, not 2."),
        ("meld Ts Th Td Jo 2c", "too-many-wilds", "Your tens would have 3 naturals and 2 wilds."),
        ("meld Ts Th 4s", "mixed-ranks", "These are fours and tens."),
        ("meld Ts Ts Th", "card-not-held", "This needs 2 of the 10 of spades, and you have 1."),
        ("discard Qh", "card-not-held", "You do not hold the queen of hearts."),
        ("ask", "cannot-go-out", "you have not taken up your foot."),
        ("meld Ts Th Tx", "not-a-move", "'Tx' is not a card."),
        ("draw", "already-drawn", "Meld if you wish, then discard."),
    ],
)
def test_a_refusal_names_the_rule_and_the_figures(move, code, sentence):
    with pytest.raises(IllegalMove) as refusal:
        Match("hand-and-foot", position=IN_PLAY).check(0, move)
    copied = pickle.loads(pickle.dumps(refusal.value))
    assert copied.code == code
    assert sentence in str(copied)


@pytest.mark.parametrize(
    ("position", "house", "move", "sentence"),
    [
        ({"hands": ["Kc 9s 9h 9d"]}, {}, "meld 9s 9h 9d", "you must ask your partner first"),
        ({"hands": ["4c 9s 9h 9d"]}, {}, "meld 9s 9h 9d", "your side still needs 1 clean book"),
        ({"hands": ["Kc 4c 5c"]}, {}, "ask", "you could not get rid of all your cards"),
        ({"hands": ["Kc 4c"]}, {"final_discard": "forbidden"}, "meld Kc", "you must meld every card"),
        (
            {"hands": ["Kc 9s 9h 9d"]},
            {"final_discard": "required"},
            "meld Kc, 9s 9h 9d",
            "keep a card to throw",
        ),
        (
            {"hands": ["9s 9h Kc"], "phase": "draw", "discards": "9d"},
            {},
            "take 9d 9s 9h",
            "only after the pile",
        ),
        ({"hands": ["9s 9h 4c"], "phase": "draw", "discards": "9d 2c"}, {}, "take 9d 9s 9h 2c", "buried"),
    ],
)
def test_a_refusal_near_the_end_names_what_really_stands_in_the_way(position, house, move, sentence):
    in_foot = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd"], "feet": ["", "7s", ""]}
    house = {"books": {"clean": 1, "dirty": 0, "wild": 0}, **house}
    with pytest.raises(IllegalMove, match=sentence):
        Match("hand-and-foot", house=house, position=in_foot | position).check(0, move)


def test_a_seat_or_a_move_object_that_is_not_one_changes_nothing():
    match = Match("hand-and-foot", position=IN_PLAY)
    discard = match.legal_moves(0)[-1]
    for seat, move in ((0.0, discard), (4, discard), (0, replace(discard, verb="dance")), (0, None)):
        with pytest.raises(IllegalMove):
            match.play(seat, move)
    assert match.view(0).events == ()


WORDS = [
    "meld",
    "take",
    "discard",
    "swap",
    "flip",
    "choose",
    "Ts",
    "Jo",
    "??",
    "K:",
    "3s",
    ":",
    ",",
    "0",
    "-1",
    "²",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join), st.integers(-2, 5))
def test_any_text_is_played_or_refused(move, seat):
    for match in (Match("golf-6", seed=1), Match("hand-and-foot", seed=1, position=IN_PLAY)):
        try:
            match.play(seat, move)
        except IllegalMove:
            assert match.view(0).events == ()
        else:
            assert len(match.view(0).events) == 1


def test_moves_and_events_have_typed_fields():
    match = Match("hand-and-foot", 2, position={"hands": ["4s 5s"], "stock": "Ac Kd"})
    match.play(0, "draw")
    discard = match.legal_moves(0)[-1]
    assert (discard.verb, discard.card.rank, discard.card.suit, str(discard.card)) == (
        "discard",
        "A",
        "c",
        "Ac",
    )
    own, other = (match.view(seat).events[0] for seat in (0, 1))
    assert (own.seat, own.move.verb, own.transfers[0][:2]) == (0, "draw", ("stock", "hand 0"))
    assert [str(event.transfers[0].cards) for event in (own, other)] == ["(Ac, Kd)", "(??, ??)"]


def test_a_view_stays_as_it_was_and_draws_itself():
    match = Match(
        "golf-6", position={"layouts": ["Ks (5h) 7d / Kd ?? ??", "4s ?? Qd / ?? ?? ??"], "discards": "8c"}
    )
    view = match.view(0)
    match.play(0, "take")
    match.play(0, "swap 2")
    assert pickle.loads(pickle.dumps(view)).to_dict()["layouts"][0] == "Ks ?? 7d / Kd ?? ??"
    assert str(view).splitlines()[:5] == [
        "Six-card Golf, round 1. Totals: 0, 0. Seat 0 to act.",
        "Stock: 39 cards. Discards: 8c on top of 1.",
        "Seat 0: 7 showing",
        "   Ks   ??   7d",
        "   Kd   ??   ??",
    ]


@pytest.mark.parametrize(
    ("rules", "position", "cause"),
    [
        ("golf-6", {"discards": "As As"}, "2 of As, but the decks hold 1"),
        ("golf-6", {"discards": "Jo"}, "1 of Jo, but the decks hold 0"),
        ("golf-6", {"layouts": ["As 2s 3s / 4s 5s 6s"]}, "already over"),
        ("golf-6", {"layouts": ["As 2s / 4s 5s"]}, "layouts .* 2 rows of 3"),
        ("golf-6", {"layout": []}, "Did you mean layouts"),
        ("golf-6", {"turn": 2}, "turn must be a whole number from 0 to 1"),
        ("golf-6", {"round": 10}, "round must be"),
        ("golf-6", {"stock_size": 40}, "stock_size must be from 0 to 39"),
        ("golf-6", {"stock_size": 0, "discards": ""}, "no card to draw or take"),
        ("golf-6", {"phase": "draw", "holding": "As"}, "holding must be empty"),
        ("hand-and-foot", {"hands": [""], "feet": [""]}, "already over"),
        ("hand-and-foot", {"phase": "play", "hands": ["4s"], "feet": [""]}, "already over"),
        ("hand-and-foot", {"idle_turns": 40}, "already over"),
        ("hand-and-foot", {"melds": ["4s 4h"]}, "melds .* at least 3"),
        ("hand-and-foot", {"melds": ["4s 4h 4d, 4c 4c 4d"]}, "one unfinished meld of fours"),
        ("hand-and-foot", {"threes": ["3s"]}, "Only red threes"),
        ("hand-and-foot", {"choosing": [0]}, "choose_hand"),
        ("hand-and-foot", {"hands": "4s 5s"}, "hands must be a list"),
    ],
)
def test_a_bad_position_is_refused_by_its_cause(rules, position, cause):
    with pytest.raises(ValueError, match=cause):
        Match(rules, players=2, position=position)


def test_a_hand_that_a_position_deals_holds_no_red_three_but_a_foot_may():
    rounds = [Match("hand-and-foot", 4, seed=seed, position={})._series.state for seed in range(10)]
    assert {len(hand) for round in rounds for hand in round.hands} == {13}
    assert not any(any(round.threes) for round in rounds)
    assert any("3h" in str(round.feet) for round in rounds)


def test_a_promise_to_go_out_lapses_when_a_view_deals_the_asker_other_cards():
    house = {"books": {"clean": 0, "dirty": 0, "wild": 0}}
    position = {"phase": "play", "melds": ["As Ah Ad"], "hands": ["9s 9h 9d 4c"], "feet": ["", "7s", ""]}
    match = Match("hand-and-foot", 4, house=house, position=position)
    match.play(0, "ask")
    match.play(2, "yes")
    assert not any(move.verb == "discard" for move in match.legal_moves(0))
    resumed = Match(match.rules, 4, position=match.view(2).to_dict() | {"hands": ["4s 6s 8s Ts"]})
    assert [move.verb for move in resumed.legal_moves(0)] == ["discard"] * 4
