"""The solver against black-hole-solver's verdicts, the engine, and plain exhaustive search.

deals.tsv has 1,000 PySolFC deals as pysol_cards 0.24 lays them out, and black-hole-solver 1.14's verdicts.
"""

import csv
import json
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from cardnight import Match, bot
from cardnight.engine.cards import CARDS, write_cards
from cardnight.games.solitaire.solver.clearing import finds_a_way
from cardnight.games.solitaire.solver.holes import solitaire_rules, tableau_of
from cardnight.games.solitaire.solver.review import positions, review
from cardnight.solver import pysol_deal, solve, solve_many

ROWS = list(csv.DictReader(Path(__file__).with_name("deals.tsv").read_text().splitlines(), delimiter="\t"))
NUMBERS = [int(row["deal"]) for row in ROWS]
VERDICTS = {
    "golf-solitaire": "strict",
    "golf-solitaire-queens": "queens_on_kings",
    "golf-solitaire-wrap": "wrap",
}
RANKS = "A23456789TJQK"


def replayed(rules, position, moves):
    match = Match(rules, position=position, house={"rounds": 1})
    for move in moves:
        match.play(0, str(move))
    assert match.over
    return match.totals[0]


def goes_on(rules, top, card):
    if top is None:
        return True
    gap = RANKS.index(card[0]) - RANKS.index(top[0])
    if rules.endswith("wrap"):
        return gap % 13 in (1, 12)
    return abs(gap) == 1 and (top[0] != "K" or rules.endswith("queens"))


def best_by_trying_everything(rules, position):
    stock = position["stock"].split()

    @cache
    def best(columns, top, drawn):
        if not any(columns):
            return drawn - len(stock)
        scores = [best(columns, stock[drawn], drawn + 1)] if drawn < len(stock) else []
        for index, column in enumerate(columns):
            if column and goes_on(rules, top, column[-1]):
                scores.append(best((*columns[:index], column[:-1], *columns[index + 1 :]), column[-1], drawn))
        return min(scores, default=sum(map(len, columns)))

    return best(tuple(tuple(each.split()) for each in position["columns"]), position["foundation"] or None, 0)


def small_position(luck):
    """Often of a few ranks round the king, so that runs are long and the rules differ."""
    ranks = luck.choice([RANKS, "JQKA23", "9TJQKA", "A2345"])
    cards = [card for card in CARDS[:52] if card.rank in ranks]
    luck.shuffle(cards)
    deal = lambda count: write_cards(cards.pop() for _ in range(count))  # noqa: E731
    sizes = luck.choice([[2] * 6 + [0], [0, 7, 0, 3, 2, 0, 0], [1] * 7, [3, 0, 4, 1, 0, 2, 2], [0] * 6 + [9]])
    stock_size = luck.randint(1, 6)
    return {
        "columns": [deal(size) for size in sizes],
        "foundation": deal(luck.random() < 0.85),
        "stock": deal(stock_size),
        "stock_size": stock_size,
    }


def test_deal_numbers_give_pysols_cards():
    for row, number in zip(ROWS, NUMBERS, strict=True):
        deal = pysol_deal(number)
        ours = [deal["foundation"], deal["stock"], *deal["columns"]]
        assert [each.upper() for each in ours] == list(row.values())[1:10]
    assert (pysol_deal(32000)["foundation"], pysol_deal(32000)["columns"][0]) == ("Jh", "7s Th 9c 9h Ad")
    for number in (0, -1, 10**20 + 1):
        with pytest.raises(ValueError, match="from 1 up"):
            solve(number)


@pytest.mark.parametrize("rules", VERDICTS)
def test_every_verdict_is_the_reference_and_every_solution_replays(rules):
    solutions = list(solve_many(NUMBERS, rules, jobs=2))
    assert [each.winnable for each in solutions] == [row[VERDICTS[rules]] == "1" for row in ROWS]
    for number, each in zip(NUMBERS, solutions, strict=True):
        assert replayed(rules, pysol_deal(number), each.moves) <= 0 if each.winnable else each.moves == ()


@pytest.mark.parametrize("rules", VERDICTS)
def test_the_best_score_is_that_of_exhaustive_search(rules):
    luck = random.Random(rules)
    cases = [small_position(luck) for _ in range(120)]
    scores = [best_by_trying_everything(rules, each) for each in cases]
    assert min(scores) < -2 < 4 < max(scores)
    for position, score, found in zip(cases, scores, solve_many(cases, rules, best=True), strict=True):
        assert (found.score, found.winnable) == (score, score <= 0), position
        assert replayed(rules, position, found.moves) == score


@pytest.mark.parametrize("rules", VERDICTS)
def test_the_best_line_of_a_whole_deal_stays_the_best_as_it_is_played(rules):
    for number in range(1, 9):
        match = Match(rules, position=pysol_deal(number), house={"rounds": 1})
        best = solve(match, best=True)
        for index, move in enumerate(best.moves):
            if index % 9 == 4:
                assert solve(match, best=True).score == best.score
            match.play(0, move)
        assert match.scores == ((best.score,),)


def test_the_largest_layout_there_can_be():
    cards = list(CARDS[:52])
    random.Random(4).shuffle(cards)
    position = {
        "columns": [write_cards(cards[index::7]) for index in range(7)],
        "foundation": "",
        "stock": "",
    }
    found = solve(position, "golf-solitaire-wrap", best=True)
    assert found.score == best_by_trying_everything("golf-solitaire-wrap", position)


def test_it_gives_the_same_answers_without_numba():
    luck = random.Random(2)
    cases = [small_position(luck) for _ in range(12)]
    program = (
        "import json, sys; sys.modules['numba'] = None; from cardnight.solver import solve;"
        "print([solve(each, best=True) for each in json.load(sys.stdin)], solve(2).winnable)"
    )
    command = [sys.executable, "-W", "error", "-c", program]
    done = subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True)
    assert done.stdout.strip() == f"{[solve(each, best=True) for each in cases]} True", done.stderr


@pytest.mark.parametrize(
    ("hole", "cause"),
    [
        ({"columns": ["8c", "", "", "", "", "", ""], "foundation": "7h", "stock": "2c"}, "every card"),
        (Match("golf-solitaire").view(0).to_dict(), "every card"),
        (Match("golf-6"), "not Golf Solitaire"),
        ("12", "a deal's number, a position or a Match"),
    ],
)
def test_what_cannot_be_solved_is_refused(hole, cause):
    with pytest.raises(ValueError, match=cause):
        solve(hole)


def test_the_plain_beam_vouches_only_for_winnable_deals_and_for_most_of_them():
    rules = solitaire_rules("golf-solitaire-queens")
    found = {number for number in NUMBERS[:80] if finds_a_way(tableau_of(number, rules))}
    winnable = {int(row["deal"]) for row in ROWS[:80] if row["queens_on_kings"] == "1"}
    assert found <= winnable
    assert len(found) > len(winnable) / 2


def test_a_review_finds_the_first_move_that_lost_the_best_score():
    rules, slips = solitaire_rules("golf-solitaire-queens"), 0
    for number in range(1, 4):
        match, moves = Match(rules, position=pysol_deal(number), house={"rounds": 1}), []
        possible = []
        while not match.over:
            possible.append(solve(match, best=True).score)
            moves.append(bot("casual", number).choose(match.view(0), match.legal_moves(0)))
            match.play(0, moves[-1])
        best, slip, line = review(tableau_of(number, rules), moves)
        assert [*possible, match.totals[0]].count(best) - 1 == slip
        assert replayed(rules, pysol_deal(number), [*moves[:slip], *line]) == best == possible[0]
        slips += slip > 0
        perfect = solve(number, rules, best=True).moves
        assert review(tableau_of(number, rules), perfect) == (best, None, ())
        assert positions(tableau_of(number, rules), perfect)[-1].over
    assert slips
