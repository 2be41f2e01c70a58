"""Standings, records, an evening's table and the chart."""

from dataclasses import replace
from datetime import date

import pytest

from cardnight.clubs import chart
from cardnight.clubs.ranking import Ranking
from cardnight.clubs.records import records
from cardnight.clubs.standings import by_kind, evening, partnerships, season_of, standings
from cardnight.engine.results import Slot
from tests.server.clubs.clubs import played

MEMBERS = {"Ada", "Bea", "Cy", "Dot"}
PAIRS = [
    played("Ada+Bea Cy+Dot", (100, 50), (200, 100)),
    played("Ada+Cy Bea+Dot", (400, -20), (0, 20)),
    played("Ada+Bea Cy+Guest", (10, 600), (90, 0)),
]


def lines(ranked):
    return [(each.place, "+".join(each.names), each.games, each.wins, each.average) for each in ranked]


def test_standings_rank_members_by_wins_then_rate_and_equals_share_a_place():
    assert lines(standings([*PAIRS, played("Ada Cy", (0, 0)), played("Bea", (250,))], MEMBERS)) == [
        (1, "Ada", 4, 3, 200),
        (1, "Cy", 4, 3, 287.5),
        (3, "Bea", 4, 1, 162.5),
        (4, "Dot", 2, 0, 75),
    ]


def test_a_game_that_someone_left_early_is_no_win_and_no_average_of_theirs():
    games = [played("Ada Bea", (5, 1), (9, 0), low_wins=True, left_early=(1,))]
    assert lines(standings(games, MEMBERS)) == [(1, "Ada", 1, 1, 14), (2, "Bea", 1, 0, None)]


def test_a_game_that_was_ended_early_counts_as_a_game_and_a_win():
    games = [played("Ada+Bea Cy+Dot", (2, 1), cut_short=True)] * 2
    assert {(line.games, line.average) for line in standings(games, MEMBERS)} == {(2, None)}
    assert sorted(line.wins for line in partnerships(games, MEMBERS)) == [0, 2]


def test_by_total_a_leaver_has_no_points_and_a_short_game_is_no_loss():
    rule = Ranking(by=("total",))
    left = replace(played("Ada Bea Cy", (500, 400, 3000)), low_wins=False, left_early=(2,))
    assert [line.names[0] for line in standings([left], MEMBERS, rule)] == ["Ada", "Bea", "Cy"]
    games = [played("Ada Bea", (30, 40)), played("Ada Cy", (15, 20), cut_short=True)]
    golf = [replace(each, low_wins=True) for each in games]
    assert [line.names[0] for line in standings(golf, MEMBERS, rule)] == ["Ada", "Bea", "Cy"]


def test_results_by_partner():
    assert lines(partnerships(PAIRS, MEMBERS)) == [
        (1, "Ada+Cy", 1, 1, 400),
        (2, "Ada+Bea", 2, 1, 200),
        (3, "Bea+Dot", 1, 0, 0),
        (3, "Cy+Dot", 1, 0, 150),
    ]


@pytest.mark.parametrize(
    ("low_wins", "expected"),
    [
        (True, {"Best game": (3, "Ada"), "Best hole": (-4, "Bea"), "Biggest win": (27, "Ada")}),
        (False, {"Best game": (30, "Bea"), "Best round": (34, "Bea"), "Biggest win": (27, "Bea")}),
    ],
)
def test_records_mind_which_way_the_game_is_won(low_wins, expected):
    games = [
        played("Ada Bea", (1, -4), (2, 34), low_wins=low_wins),
        played("Ada Bea", *[(1, 2)] * 5, low_wins=low_wins, cut_short=True),
        played("Ada Bea", (1, 15), (2, 15), low_wins=low_wins),
    ]
    feats = records(games, MEMBERS)
    run = {"Most wins in a row": (3, "Ada" if low_wins else "Bea")}
    assert {feat.title: (feat.figure, *feat.names) for feat in feats} == expected | run
    assert feats[0].game is games[0]
    assert lines(standings(games, MEMBERS))[0] == ((1, "Ada", 3, 3, 3) if low_wins else (1, "Bea", 3, 3, 30))


def test_one_name_for_two_kinds_of_game_is_never_mixed():
    games = [played("Ada Bea", (1, 2), rules="Ours", low_wins=low) for low in (True, False, False)]
    assert {name: len(each) for name, each in by_kind(games).items()} == {
        "Ours (high wins)": 2,
        "Ours (low wins)": 1,
    }


@pytest.mark.parametrize(
    ("day", "starts", "season"),
    [("2025-01-01", 1, "2025"), ("2025-08-31", 9, "2024–25"), ("1999-09-01", 9, "1999–00")],
)
def test_seasons(day, starts, season):
    assert season_of(date.fromisoformat(day), starts) == season


def test_sitting_out_does_not_win_an_evening_of_golf():
    games = [played("Ada Bea Cy", (10, 30, 15), low_wins=True), played("Ada Bea", (12, 2), low_wins=True)]
    assert [line.names[0] for line in evening(games, MEMBERS)] == ["Ada", "Bea", "Cy"]


@pytest.mark.parametrize("low_wins", [False, True])
def test_with_the_same_cards_each_seat_is_measured_against_the_same_seat(low_wins):
    games = [
        played(sides, totals, low_wins=low_wins, slot=Slot("night", 1, table, True))
        for table, (sides, totals) in enumerate([("Ada Bea", (900, 300)), ("Cy Dot", (1000, 50))])
    ]
    edges = [("Bea", 250), ("Cy", 100), ("Ada", -100), ("Dot", -250)]
    expected = [(name, -edge) for name, edge in reversed(edges)] if low_wins else edges
    assert [(line.names[0], line.edge) for line in evening(games, MEMBERS)] == expected


def same_cards(*tables, **more):
    return [
        played(sides, *rounds, slot=Slot("night", 1, table, True), **more)
        for table, (sides, rounds) in enumerate(tables)
    ]


def edges(games, members=MEMBERS):
    return [(line.place, line.names[0], line.edge) for line in evening(games, members)]


def test_the_same_cards_are_compared_when_every_table_stops_early():
    tables = ("Ada Bea", [(1, 5), (2, 5), (3, 5)]), ("Cy Dot", [(4, 4)] * 3)
    games = same_cards(*tables, low_wins=True, cut_short=True)
    assert edges(games) == [(1, "Ada", 6), (2, "Dot", 3), (3, "Bea", -3), (4, "Cy", -6)]


def test_each_deal_is_compared_among_the_tables_that_played_it():
    tables = ("Ada Bea", [(2, 0)]), ("Cy Dot", [(4, 0), (10, 1)]), ("Eve Fay", [(9, 0), (6, 3), (50, 50)])
    games = same_cards(*tables, low_wins=True, cut_short=True)
    assert edges(games, {"Ada", "Cy", "Eve"}) == [(1, "Ada", 4.5), (2, "Eve", -2), (3, "Cy", -2.5)]


def test_a_table_gains_no_edge_by_taking_more_deals_to_reach_the_target():
    games = same_cards(("Ada Bea", [(5000, 900)]), ("Cy Dot", [(3000, 1000), (4000, 2000)]))
    assert edges(games) == [(1, "Ada", 2000), (2, "Dot", 100), (3, "Bea", -100), (4, "Cy", -2000)]


def test_someone_whose_deals_no_other_table_played_has_no_edge():
    games = same_cards(("Ada Bea", [(5, 1)]), ("Cy Dot", [(3, 2)]))
    games.append(played("Eve Fay", (9, 9), slot=Slot("night", 2, 1, True)))
    assert edges(games, {"Cy", "Eve"}) == [(1, "Cy", -2), (2, "Eve", None)]


def test_games_that_were_all_ended_early_are_ranked_by_points_a_round():
    short = {"low_wins": True, "cut_short": True}
    games = [played("Ada Bea", *[(4, 6)] * 3, **short), played("Cy Dot", (5, 7), **short)]
    assert [(line.place, line.names[0], line.per_round) for line in evening(games, MEMBERS)] == [
        (1, "Ada", 4),
        (2, "Cy", 5),
        (3, "Bea", 6),
        (4, "Dot", 7),
    ]
    whole = played("Dot Guest", *[(9, 9)] * 9, low_wins=True)
    assert [line.names[0] for line in evening([*games, whole], MEMBERS)] == ["Dot", "Ada", "Cy", "Bea"]


@pytest.mark.parametrize("rounds", [[(0, 0)], [(-5, 12), (30, -40)], [(2125, -210)] * 300, [(10**9, 1)]])
def test_the_chart_puts_running_totals_on_its_own_scale(rounds):
    game = played("Ada Bea", *rounds)
    drawn = chart.draw(game)
    (low, bottom), (high, top) = (
        (int(label.replace(",", "").replace("−", "-")), y) for label, y in (drawn.levels[0], drawn.levels[-1])
    )
    assert len(drawn.levels) <= 7
    assert 1 <= len(drawn.rounds) <= 9
    for total, line in zip(game.totals, drawn.lines, strict=True):
        assert len(line) == len(rounds) + 1
        assert all(drawn.left <= x <= drawn.right and top <= y <= bottom for x, y in line)
        assert line[-1][1] == pytest.approx(bottom + (top - bottom) * (total - low) / (high - low), abs=0.1)
