"""Golf Solitaire's bots, and its hints."""

import subprocess
import sys

import numpy as np
import pytest

from cardnight import Match, bot
from cardnight.engine.bots.coach import advise, cost
from cardnight.engine.cards import RANK
from cardnight.games.solitaire.bots import runs
from cardnight.games.solitaire.bots.options import WEIGHTS, by_outlook
from cardnight.games.solitaire.bots.rollouts import scores
from cardnight.solver import pysol_deal

PRESETS = ("golf-solitaire", "golf-solitaire-queens", "golf-solitaire-wrap")


def total(level, deals=25):
    points = 0
    for number in range(1, deals + 1):
        match = Match("golf-solitaire-queens", position=pysol_deal(number), house={"rounds": 1})
        player = bot(level, seed=1)
        while not match.over:
            match.play(0, player.choose(match.view(0), match.legal_moves(0)))
        points += match.totals[0]
    return points


@pytest.mark.slow
def test_each_level_scores_less_than_the_one_below():
    assert total("random") > total("casual") > total("steady") > total("expert")


def heights_after_runs(match):
    """Of every run that the engine allows, with its first move."""
    for move in match.legal_moves(0):
        if move.column:
            after = match.copy()
            after.play(0, move)
            yield move, tuple(map(len, after.view(0)._state.columns))
            if not after.over:
                yield from ((move, heights) for _, heights in heights_after_runs(after))


@pytest.mark.parametrize("rules", PRESETS)
def test_it_finds_the_runs_that_the_engine_allows(rules):
    longest = 0
    for number in range(1, 25):
        match = Match(rules, position=pysol_deal(number), house={"rounds": 1})
        found = {(each.move, each.heights) for each in by_outlook(match.view(0)._state) if each.move.column}
        assert found == set(heights_after_runs(match))
        longest = max([longest, *(35 - sum(heights) for _, heights in found)])
    assert longest > 4


@pytest.mark.parametrize("rules", PRESETS)
def test_a_trial_scores_as_the_engine_does(rules):
    """Column 1 is one long run, which only an eight starts. The stock has none, or one at each place."""
    column = ["2c", "3c", "4c", "5c", "6c", "7c"]
    for stock in ("Qd Qh Qs", "8d Qh Qs", "Qd 8h Qs", "Qd Qh 8s"):
        position = {"columns": [" ".join(column), *[""] * 6], "foundation": "Kh", "stock": stock}
        match = Match(rules, position=position, house={"rounds": 1})
        tableau = match._series.state
        ranks = np.full((1, 7, len(column)), 0)
        ranks[0, 0] = [RANK[card] for card in tableau.columns[0]]
        tried = scores(
            runs.Layouts(ranks, match.rules.king, WEIGHTS),
            np.array([[len(each)] for each in tableau.columns]),
            np.full((runs.RANKS, 1), 3),
            np.array([[RANK[card]] for card in tableau.stock[::-1]]),
        )
        while not match.over:
            match.play(0, "play 1" if "play 1" in map(str, match.legal_moves(0)) else "draw")
        assert tried.tolist() == list(match.totals)


def test_too_many_runs_are_thinned_out_and_the_long_ones_are_still_found(monkeypatch):
    columns = ["5c 6c", "5d 6d", "5h 6h", "5s 6s", "7c", "7d", "7h"]
    match = Match("golf-solitaire", position={"columns": columns, "foundation": "7s", "stock_size": 3})
    every = by_outlook(match.view(0)._state)
    monkeypatch.setattr(runs, "MOST_RUNS", 10)
    thinned = by_outlook(match.view(0)._state)
    assert set(thinned) < set(every)
    assert len(thinned) < len(every) / 3
    assert sum(thinned[0].heights) == sum(every[0].heights) == 3


def test_expert_does_not_wait_for_numba():
    program = (
        "import sys; from cardnight import Match; from cardnight.engine.bots.coach import cost;"
        "match = Match('golf-solitaire', seed=1);"
        "[cost(match.view(0), match.legal_moves(0), move) for move in match.legal_moves(0)];"
        "print('cardnight.games.solitaire.bots.rollouts' in sys.modules, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True False\n"


def test_a_hint_is_the_same_whatever_the_order_of_the_stock():
    for number in range(1, 9):
        deal = pysol_deal(number)
        other = {**deal, "stock": " ".join(deal["stock"].split()[::-1])}
        first, second = (Match("golf-solitaire", position=each) for each in (deal, other))
        assert advise(first.view(0), first.legal_moves(0)) == advise(second.view(0), second.legal_moves(0))


@pytest.mark.parametrize(
    ("columns", "stock_size", "move", "reason"),
    [
        (["6d", "7s 8c"], 3, "play 2", "From here you can clear the columns."),
        (["Kd 6d", "Ks Tc 9s 8c"], 0, "play 2", "It starts a run of 3 cards."),
        (["Kd 8d"], 0, "play 1", "It uncovers the king of diamonds."),
        (["Kd", "2s"], 4, "draw", "No card goes on the 7 of hearts."),
    ],
)
def test_a_hint_says_why(columns, stock_size, move, reason):
    position = {"columns": [*columns, *[""] * 7][:7], "foundation": "7h", "stock_size": stock_size}
    match = Match("golf-solitaire", position=position, seed=1)
    advice = advise(match.view(0), match.legal_moves(0))
    assert (str(advice.move), advice.reason) == (move, reason)


def test_the_cost_of_a_move_is_in_cards_left():
    position = {"columns": ["Kd 6d", "Ks Tc 9s 8c", *[""] * 5], "foundation": "7h", "stock_size": 0}
    match = Match("golf-solitaire", position=position)
    assert cost(match.view(0), match.legal_moves(0), "play 1") == 2
