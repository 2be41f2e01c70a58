"""Golf Solitaire's bots, and its hints."""

import pytest

from cardnight import Match, bot
from cardnight.bots.coach import advise, cost
from cardnight.solver import pysol_deal


def total(level, deals=25):
    points = 0
    for number in range(1, deals + 1):
        match = Match("golf-solitaire-queens", position=pysol_deal(number), house={"rounds": 1})
        player = bot(level, seed=1)
        while not match.over:
            match.play(0, player.choose(match.view(0), match.legal_moves(0)))
        points += match.totals[0]
    return points


def test_each_level_scores_less_than_the_one_below():
    assert total("random") > total("casual") > total("steady") > total("expert")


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
        (["Kd", "2s"], 4, "draw", "No card goes on the seven of hearts."),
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
    assert cost(match.view(0), match.legal_moves(0), "play 1") == pytest.approx(2, abs=0.1)
