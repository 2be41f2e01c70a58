"""A club's own ranking."""

from fractions import Fraction

import pytest

from cardnight.clubs.ranking import FOR_AN_EVENING, Ranking
from cardnight.clubs.standings import evening
from cardnight.engine.errors import Invalid
from tests.server.clubs.clubs import played

EVERYONE = {"Ada", "Bea", "Cy", "Dot", "Eve", "Fay"}
GAMES = [
    played("Ada Bea Cy", (30, 20, 10)),
    played("Ada Bea Cy", (12, 11, 10)),
    played("Bea Cy Dot", (50, 5, 90)),
]


def order(games, *by, **more):
    return " ".join(f"{line.place}{line.names[0]}" for line in evening(games, EVERYONE, Ranking(by, **more)))


def test_by_default_one_game_never_beats_two_wins():
    assert [line.names[0] for line in evening(GAMES, EVERYONE)] == ["Ada", "Dot", "Bea", "Cy"]


@pytest.mark.parametrize(
    ("by", "more", "expected"),
    [
        (["total"], {}, "1Dot 2Bea 3Ada 4Cy"),
        (["average"], {"least": 2}, "1Bea 2Ada 3Cy 0Dot"),
        (["total"], {"best": 1}, "1Dot 2Bea 3Ada 4Cy"),
        (["average"], {"best": 2, "least": 3}, "1Bea 2Cy 0Dot 0Ada"),
        (["places"], {"places": (3, 2, 1)}, "1Ada 1Bea 3Cy 3Dot"),
        (["places", "wins"], {"places": (3, 2, 1)}, "1Ada 2Bea 3Dot 4Cy"),
        (["rate", "margin"], {}, "1Dot 2Ada 3Bea 4Cy"),
    ],
)
def test_each_way_of_ranking(by, more, expected):
    assert order(GAMES, *by, **more) == expected


def test_where_low_wins_missing_a_game_does_not_win_on_total():
    games = [played("Ada Bea Cy", (10, 30, 5), low_wins=True), played("Ada Bea", (12, 2), low_wins=True)]
    assert order(games, "total") == "1Ada 2Bea 3Cy"


def test_tables_of_different_sizes_are_made_comparable():
    games = [played("Ada Bea", (100, 60)), played("Cy Dot Eve", (1010, 1000, 990))]
    assert order(games, "total") == "1Cy 2Dot 3Eve 4Ada 5Bea"
    assert order(games, "total", even=True) == "1Ada 2Cy 3Dot 4Eve 5Bea"
    lines = evening(games, EVERYONE, Ranking(("places",), places=(3, 2, 1, 0), even=True))
    assert [line.places for line in lines] == [3, 3, Fraction(3, 2), 0, 0]


def test_a_tie_shares_the_points_for_its_places():
    lines = evening([played("Ada Bea Cy", (5, 5, 1))], EVERYONE, Ranking(("places",), places=(4, 1)))
    assert [line.places for line in lines] == [2.5, 2.5, 0]


def test_a_ranking_says_its_rule():
    assert FOR_AN_EVENING.sentence(mixed_sizes=False) == "Ranked by wins, then average points a game."
    assert Ranking(("places", "total"), 8, 4, (2, 1)).sentence() == (
        "Ranked by points for places (2, 1), then total points; each person’s best 8 games only; "
        "it takes 4 games to be ranked."
    )


@pytest.mark.parametrize("wrong", [{"by": ()}, {"by": ("luck",)}, {"best": -1}, {"places": (1, 2)}])
def test_a_ranking_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(Invalid):
        Ranking(**{"by": ("wins",)} | wrong)
