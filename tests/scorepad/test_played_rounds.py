"""The pad agrees with the table. Bots play, and each round is entered from the cards as they then lie."""

from collections import Counter

import pytest

from cardnight import Match, bot
from cardnight.engine.cards import RANK, RANKS
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.house_rules.rules_sheet import small_print
from cardnight.engine.pad_form import Entry
from cardnight.engine.pad_scorer import points_of
from cardnight.engine.series import Series
from cardnight.games.canasta.play.scoring import count_side
from cardnight.games.hand.play.scoring import count_player
from cardnight.scorepad.commands import Command, apply
from cardnight.scorepad.pad import Pad
from tests.serving import NAMES


def side_or_nobody(seat, sides):
    return "nobody" if seat is None else f"side {seat % sides}"


def golf(hole):
    table = {"method": "cards"}
    if hole.rules.ender_penalty or hole.rules.ender_doubles:
        table["ender"] = side_or_nobody(hole.ender, len(hole.grids))
    yield Entry(table, [{"grid": " ".join(RANKS[RANK[card]] for card in grid)} for grid in hole.grids])


def solitaire(tableau):
    yield Entry(
        {"cleared": not tableau.cards_left}, [{"left": tableau.cards_left, "stock": len(tableau.stock)}]
    )


def hand(round):
    tallies = [count_player(round, seat) for seat in range(round.start.players)]
    table = {"out": side_or_nobody(round.went_out, len(tallies)), "hand": tallies[0].ending == "hand"}
    yield Entry(
        table, [{"unopened": not t.opened, "held": t.held_points, "jokers": t.jokers_held} for t in tallies]
    )


def canasta(round):
    """With the cards as totals, and counted by value."""
    out = round.turn.seat if round.special else round.went_out
    table, totals, counts = {"out": side_or_nobody(out, round.sides)}, [], []
    for side in range(round.sides):
        tally = count_side(round, side)
        if tally.special or (tally.concealed and round.rules.concealed):
            table["way"] = tally.special or "concealed"
        books = Counter(tally.books) + Counter(
            tally.rare_wild_books if any(round.rules.wild_bonus.values()) else {}
        )
        books["wild"] -= books.total() - sum(tally.books.values())
        common = {
            **{f"books.{kind}": count for kind, count in books.items()},
            **{f"unfinished.{kind}": count for kind, count in tally.unfinished.items()},
            **{f"hoarded.{kind}": n for kind, n in tally.hoarded.items() if round.rules.held_penalty[kind]},
            "laid.red": tally.red_threes_laid,
            "laid.black": tally.black_threes_laid,
            "caught.red": tally.red_threes_held,
            "caught.black": tally.black_threes_held,
        }
        common = {key: count for key, count in common.items() if count}
        packets = (each[side :: round.sides] for each in (round.hands, round.knees, round.feet))
        held = [card for each in packets for cards in each for card in cards if card.rank != "3"]
        melded = [card for meld in round.melds[side] for card in meld.cards]
        value = round.rules.card_values
        totals.append({**common, "melded": tally.melded_points, "held": tally.held_points})
        by_value = [*(f"melded.{value[card]}" for card in melded), *(f"held.{value[card]}" for card in held)]
        counts.append(common | Counter(by_value))
    yield Entry(table | {"method": "totals"}, totals)
    yield Entry(table | {"method": "counts"}, counts)


ENTRIES = {"golf": golf, "solitaire": solitaire, "hand-rummy": hand, "canasta": canasta}
HOUSES = [
    ("golf-6", 3, {"ender_penalty": 5, "ender_doubles": True, "first_player": "honour", "rounds": 6}),
    ("golf-4", 2, {"values": dict.fromkeys(RANKS, 1), "reset_at": 8, "tie": "playoff", "rounds": 3}),
    ("golf-9", 4, {"pairs_anywhere": True, "double_pair": -5, "target": 30}),
    (
        "golf-6",
        2,
        {"rounds": 3, "exceptions": [{"when": {"round": {"from": 2}}, "values": {"K": 7, "A": 9}}]},
    ),
    ("canasta", 2, {"target": 1500}),
    ("hand-and-foot", 3, {"rounds": 1, "threes_count": "with-books", "floating": True}),
]


@pytest.mark.parametrize(
    ("name", "players", "house"),
    [(name, rules.likely_players(), {"rounds": 2}) for name, rules in PRESETS.items()] + HOUSES,
)
def test_the_pad_agrees_with_played_rounds(name, players, house, monkeypatch):
    finished, finish_round = [], Series.finish_round
    monkeypatch.setattr(
        Series, "finish_round", lambda *given: finished.append(finish_round(*given)) or finished[-1]
    )
    match = Match(name, players, seed=3, house=house)
    player = bot("steady", seed=1)
    pad = Pad(match.rules, NAMES[:players], first_dealer=players - 1)
    while not match.over:
        seat = match.to_act[0]
        move = player.choose(match.view(seat), match.legal_moves(seat))
        finished.clear()  # of what a bot has only imagined
        match.play(seat, move)
        for state, lines in finished:
            number = state.start.round
            assert pad.progress().starter == state.start.starter
            for entry in ENTRIES[match.rules.family](state):
                assert pad.review(number, entry)[1:4] == (lines, [], [])
            arguments = {"round": number, "version": 0, **entry._asdict()}
            pad = apply(pad, Command("write", arguments, str(number)), 0).pad
            assert pad.over == match.over
    progress = pad.progress()
    assert (progress.scores, progress.totals) == (list(match.scores), match.totals)
    assert pad.leaders(progress.totals) == list(match.winners)


def test_the_pad_asks_what_cancels_by_suit():
    line = {"label": "Flush", "points": -2, "each": "column", "alike": "suit", "cancels": True}
    pad = Pad(PRESETS["golf-6"].with_house({"score_lines": [line]}).for_players(2), NAMES[:2])
    sides = [{"grid": "9 5 4 Q 6 7", "line.0": 1, "off": 19}, {"grid": "K K K A A 3"}]
    arguments = {"round": 1, "version": 0, "table": {"method": "cards"}, "sides": sides}
    assert apply(pad, Command("write", arguments, "1"), 0).pad.progress().totals == (20, 5)


def test_a_line_for_red_threes_held_scores_where_held_cards_cost_nothing():
    line = {"label": "Caught", "points": -500, "when": {"red_threes_held": {"from": 1}}}
    house = {"held_cards_count": "none", "red_threes": "hold", "score_lines": [line]}
    position = {
        "hands": ["3h 9s", "9c"],
        "feet": ["", ""],
        "stock_size": 0,
        "discards": "4c",
        "phase": "draw",
    }
    match = Match("hand-and-foot", 2, position=position, house=house)
    match.play(0, "draw")
    pad, entry = Pad(match.rules, NAMES[:2]), Entry({"out": "nobody"}, [{"caught.red": 1}, {}])
    assert match.scores[0] == tuple(map(points_of, pad.review(1, entry).lines)) == (-500, 0)


def test_a_latecomer_gets_the_worst_score_also_where_the_highest_wins():
    pad = Pad(PRESETS["golf-6"].with_house({"winner": "highest"}).for_players(2), NAMES[:2])
    arguments = {"round": 1, "version": 0, "table": {}, "sides": [{"score": 30}, {"score": 4}]}
    pad = apply(pad, Command("write", arguments, "1"), 0).pad.reseated([[name] for name in NAMES[:3]], ())
    assert pad.progress().totals == (30, 4, 4)


def test_the_form_and_the_paper_sheet_tell_of_a_rounds_own_figures():
    exception = {"when": {"round": 2}, "bonus": {"clean": 1000}, "red_three_laid": 200}
    rules = PRESETS["hand-and-foot"].with_house({"exceptions": [exception]})
    hints = {each.key: each.hint for each in Pad(rules.for_players(4), NAMES[:4]).scorer.form().sides[0]}
    assert (hints["books.clean"], hints["laid.red"]) == ("500 or 1,000 each", "100 or 200 each")
    assert "the round is 2" in (said := " ".join(small_print(rules, 4)))
    assert "1,000" in said
