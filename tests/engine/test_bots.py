"""The bots, and loading one by name."""

import pytest

from cardnight import Match, bot
from cardnight.engine.bots import BUILT_IN
from cardnight.engine.catalogue import PRESETS
from tests.engine.helpers import play_round


class First:
    def choose(self, view, legal_moves):
        return str(legal_moves[0])


def steady_move(rules, position, house=None):
    match = Match(rules, seed=1, position=position, house=house)
    seat = match.to_act[0]
    return str(bot("steady", seed=0).choose(match.view(seat), match.legal_moves(seat)))


WITH_OPPONENTS = [name for name, rules in PRESETS.items() if rules.usual_players > 1]


@pytest.mark.parametrize("rules", WITH_OPPONENTS)
@pytest.mark.slow
def test_steady_beats_random_from_either_seat(rules):
    for steady_seat in (0, 1):
        match = Match(rules, players=PRESETS[rules].player_counts[0], seed=steady_seat)
        sides = len(match.totals)
        players = [
            bot("steady" if seat % sides == steady_seat else "random", seed=seat)
            for seat in range(match.players)
        ]
        while not match.over:
            seat = match.to_act[0]
            match.play(seat, players[seat].choose(match.view(seat), match.legal_moves(seat)))
        assert match.winners == (steady_seat,)


@pytest.mark.parametrize("rules", WITH_OPPONENTS)
@pytest.mark.slow
def test_steady_ends_most_rounds_itself(rules):
    ended = 0
    for seed in range(8):
        match = Match(rules, players=4, seed=seed)
        state = match._series.state
        play_round(match, "steady")
        ended += (state.ender if match.rules.family == "golf" else state.went_out) is not None
    # Four kinds of book, and the sevens held back, often outlast the stock.
    assert ended >= (4 if rules == "pennies-from-heaven" else 6)


def test_steady_shuns_what_would_cost_a_penalty():
    sevens = {"phase": "play", "melds": ["Ks Kh Kd"], "hands": ["7s 7h 7d 4s 9s"], "discards": "4c"}
    assert steady_move("canasta", sevens) == "meld 7s 7d 7h"
    assert steady_move("canasta-modern", sevens).startswith("discard 7")
    threes = {"melds": ["Ks Ks Kh Kh Kd Kd Kc"], "hands": ["9s 9h 4s"], "discards": "9d 3s 3s 3c"}
    assert steady_move("hand-knee-foot", threes).startswith("take")
    no_more_books = {"books": dict.fromkeys(("dirty", "wild", "fives", "sevens"), 0)}
    assert steady_move("hand-knee-foot", threes, no_more_books) == "draw"


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("rules", ["golf-6", "golf-solitaire", "canasta", "hand-rummy"])
def test_a_seed_repeats_a_bots_play(rules, name):
    def moves():
        match, player = Match(rules, seed=2, house={"rounds": 1}), bot(name, seed=1)
        for _ in range(20):
            if not match.over:
                seat = match.to_act[0]
                move = player.choose(match.view(seat), match.legal_moves(seat))
                match.play(seat, move)
                yield move

    assert list(moves()) == list(moves())


def test_a_bot_of_ones_own():
    assert play_round(Match("golf-6", seed=2), f"{__name__}:First").scores


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("clever", "random, casual, steady, expert or module:Class"),
        ("nowhere:Bot", "No module named"),
        ("json:JSONDecoder", "no method choose"),
    ],
)
def test_an_unknown_bot_is_named(name, cause):
    with pytest.raises(ValueError, match=cause):
        bot(name)
