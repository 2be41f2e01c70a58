"""Who sits where through an evening."""

from collections import Counter
from itertools import combinations

import pytest

from cardnight.clubs.night import Night, Plan
from cardnight.clubs.rotation import Finish, next_sitting
from cardnight.engine.errors import Invalid


def sittings(preset, size, *attendances, online=False, house=(), **plan):
    night = Night(
        "2025-03-01T19:00:00", {"based_on": preset, **dict(house)}, size, online, False, plan=Plan(**plan)
    )
    for playing in attendances:
        night.sittings.append(next_sitting(night, playing))
        assert sorted(night.playing) == sorted(playing)
    return night.sittings


def most_meetings(evening, step):
    """Of any two people `step` seats apart, or a multiple of it."""
    teams = (seats[n::step] for each in evening for seats in each.tables for n in range(step))
    met = Counter(pair for team in teams for pair in combinations(sorted(set(team) - {None}), 2))
    return max(met.values())


@pytest.mark.parametrize(("people", "games"), [(4, 3), (8, 7), (12, 11), (14, 6), (40, 5)])
def test_nobody_has_the_same_partner_twice(people, games):
    assert most_meetings(sittings("hand-and-foot", 4, *[range(people)] * games), 2) == 1


def test_a_large_club_meets_new_opponents_too():
    tables = [seats for each in sittings("hand-and-foot", 4, *[range(40)] * 4) for seats in each.tables]
    faced = [frozenset((one, other)) for seats in tables for one in seats[::2] for other in seats[1::2]]
    assert len(set(faced)) == len(faced) == 160
    assert most_meetings(sittings("golf-6", 4, *[range(24)] * 3), 1) == 1


def test_partners_are_new_although_people_come_and_go():
    assert (
        most_meetings(sittings("hand-and-foot", 4, range(12), range(2, 14), range(16), range(4, 16)), 2) == 1
    )


def test_people_take_turns_to_sit_out():
    evening = sittings("canasta-modern", 4, *[range(5)] * 5, house={"teams": 2})
    assert sorted(member for each in evening for member in each.resting) == list(range(5))


@pytest.mark.parametrize(
    ("preset", "size", "people", "online", "tables"),
    [
        ("golf-6", 4, 9, False, [4, 5]),
        ("golf-6", 2, 5, False, [2, 3]),
        ("hand-knee-foot", 4, 22, False, [4, 4, 4, 4, 6]),
        ("hand-knee-foot", 4, 23, False, [4] * 5 + [3]),
        ("hand-knee-foot", 4, 5, False, [5]),
        ("hand-knee-foot", 4, 120, False, [4] * 30),
        ("hand-and-foot", 4, 9, True, [3, 3, 3]),
    ],
)
def test_numbers_that_do_not_fit_the_tables(preset, size, people, online, tables):
    (sitting,) = sittings(preset, size, range(people), online=online)
    assert [len(set(seats) - {None}) for seats in sitting.tables] == tables


@pytest.mark.parametrize(
    ("people", "words"), [(121, "1 to 120"), (0, "1 to 120"), (1, "needs 1 more player")]
)
def test_too_many_or_too_few(people, words):
    with pytest.raises(Invalid, match=words):
        sittings("canasta-modern", 4, range(people))


@pytest.mark.parametrize("people", [8, 12, 16, 20])
def test_over_the_weeks_everyone_partners_everyone_once_and_opposes_them_twice(people):
    past, games = [], []
    while len(games) < people - 1:
        night = Night(f"2025-03-{len(past) + 1:02}T19:00:00", {"based_on": "hand-knee-foot"}, 4, False, False)
        for _ in range(min(3, people - 1 - len(games))):
            night.sittings.append(next_sitting(night, range(people), past))
        past, games = [night, *past], games + night.sittings
    assert (most_meetings(games, 2), most_meetings(games, 1)) == (1, 3)


def test_whoever_sat_out_last_week_plays():
    past = []
    for week in range(1, 6):
        night = Night(
            f"2025-03-0{week}T19:00:00", {"based_on": "hand-knee-foot", "teams": 2}, 4, False, False
        )
        night.sittings.append(next_sitting(night, range(5), past))
        past.insert(0, night)
    assert sorted(each.sitting.resting[0] for each in past) == list(range(5))


@pytest.mark.parametrize("method", ["rotate", "pairs", "random"])
def test_someone_is_kept_at_a_table_and_two_are_kept_apart_or_together(method):
    wishes = {"kept": [[0, 2], [5, 1]], "apart": [[0, 1], [1, 2]], "pairs": [[3, 4]]}
    for each in sittings("hand-knee-foot", 4, *[range(14)] * 5, method=method, **wishes):
        at = {person: table for table, seats in enumerate(each.tables, 1) for person in seats}
        assert (at[0], at[5]) == (2, 1)
        assert at[0] != at[1] != at[2]
        assert any({3, 4} <= {*seats[side::2]} for seats in each.tables for side in (0, 1))


def test_fixed_pairs_stay_together_and_meet_other_pairs():
    evening = sittings("hand-knee-foot", 4, *[range(24)] * 4, method="pairs")
    pairs = [{frozenset(seats[side::2]) for seats in each.tables for side in (0, 1)} for each in evening]
    assert pairs == [pairs[0]] * 4
    assert len({frozenset(seats) for each in evening for seats in each.tables}) == 24


def test_winners_move_up_and_change_partners():
    night = Night("2025-03-01T19:00:00", {"based_on": "hand-knee-foot"}, 4, False, False, plan=Plan("ladder"))
    night.sittings.append(next_sitting(night, range(12)))
    (top, middle, bottom), won = night.sitting.tables, {}
    for seats in night.sitting.tables:
        won |= {person: Finish(seat % 2, 2) for seat, person in enumerate(seats)}
    night.sittings.append(next_sitting(night, range(12), finishes=won))
    expected = [top[::2] + middle[::2], top[1::2] + bottom[::2], middle[1::2] + bottom[1::2]]
    assert [*map(sorted, night.sitting.tables)] == [*map(sorted, expected)]
    assert most_meetings(night.sittings, 2) == 1
