"""The organiser's desk: checking in, changing seats, and what the games then count for."""

import pytest

from cardnight.clubs.night import table_key
from tests.server.clubs.clubs import SHORT, Club, Device, played
from tests.server.clubs.helpers import standing_game

NAMES = ("Ada", "Bea", "Cy", "Dot", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")


def do(club, name, /, **arguments):
    answer = club.command(name, **arguments)
    assert answer.is_success, answer.text
    return club.evening().night


def seated(server, rules="hand-knee-foot", size=4, people=8):
    club = Club(server, *NAMES)
    do(club, "begin", rules=club.save_rules(SHORT) if rules == "short" else rules, size=size, method="rotate")
    for person in range(people):
        do(club, "check-in", person=person, here=True)
    return club, do(club, "seat", after="")


def sides(club, table=1):
    evening = club.evening()
    return [[*side] for side in evening.night.named_sides(evening.night.slot(table), evening.members)]


def pad_at(club, night, table=1):
    return Device(club).pad(
        table_key(night.slot(table)), [NAMES[each] for each in night.sitting.tables[table - 1]]
    )


def test_an_evening_starts_from_those_who_are_coming_and_members_check_themselves_in(server):
    club = Club(server, *NAMES)
    club.do("standing-game", **(game := standing_game(online=False)))
    bea, cy = map(club.device_of, ("Bea", "Cy"))
    bea.do("standing-game/reply", member=1, day=game["since"], coming=True)
    assert do(club, "begin", rules="golf-6", size=4, method="rotate", start="coming").present == [1]
    assert "I’m here" in cy.get().text
    cy.do("tonight/here", member=2, here=True)
    assert cy.post("tonight/here", member=3, here=True).status_code == 403
    do(club, "add-guest", name="<Zed>")
    do(club, "seat", after="")
    assert sorted(name for (name,) in sides(club)) == ["<Zed>", "Bea", "Cy"]
    assert all(
        "&lt;Zed&gt;" in club.get(page).text
        for page in ("", "desk", "screen", "print/seating", "print/sheets")
    )
    assert do(club, "begin", rules="golf-6", size=4, method="rotate", start="last").present == [1, 2]


def test_every_change_of_seats_can_be_undone(server):
    club, night = seated(server)
    game, (first, second), seen = night.sitting.id, night.sitting.tables, [night.sitting]
    for name, arguments in [
        ("swap", {"person": first[0], "other": second[1]}),
        ("move", {"person": 8, "table": 1}),
        ("leave", {"person": second[0], "heir": 9}),
        ("close-table", {"table": 1}),
        ("add-table", {"people": [8, first[1], first[2]]}),
        ("move", {"person": 9, "table": 0}),
    ]:
        night = do(club, name, game=game, **arguments)
        assert night.sitting.tables != seen[-1].tables
        assert len(set(night.sitting.seated)) == len(night.sitting.seated)
        assert all(club.get(page) for page in ("", "desk", "screen", "print/sheets"))
        seen.append(night.sitting)
    for earlier in reversed(seen[:-1]):
        night = do(club, "undo", step=night.steps[-1].id)
        assert night.sitting.tables == earlier.tables
    assert second[0] in night.present
    assert do(club, "undo", step=night.steps[-1].id).sittings == []


def test_latecomers_and_a_replacement_get_the_game_that_a_pad_has_under_way(server):
    club, night = seated(server)
    pad, seats = pad_at(club, night).fill((100, 50)), night.sitting.tables[0]
    do(club, "move", game=night.sitting.id, person=8, table=1)
    do(club, "leave", game=night.sitting.id, person=seats[1], heir=9)
    expected = [[NAMES[seats[0]], NAMES[seats[2]], "Ivy"], ["Jo", NAMES[seats[3]]]]
    assert pad.get().json()["sides"][1] == f"Jo & {NAMES[seats[3]]}"
    assert "Round 2" in club.get("screen").text
    assert club.command("close-table", game=night.sitting.id, table=1).json()["code"] == "has-begun"
    for round in (2, 3, 4):
        pad.write(round, 100, 50).raise_for_status()
    assert [(game["sides"], game.get("left_early", [])) for game in club.history()] == [(expected, [])]
    do(club, "undo", step=club.evening().night.steps[-1].id)
    assert club.history()[0]["sides"][1] == [NAMES[seats[1]], NAMES[seats[3]]]


def test_where_each_plays_alone_a_latecomer_gets_a_column_and_a_leaver_cannot_win(server):
    club, night = seated(server, "short", 3, 3)
    pad, seats = pad_at(club, night).fill((1, 7, 4)), night.sitting.tables[0]
    do(club, "move", game=night.sitting.id, person=8, table=1)
    do(club, "leave", game=night.sitting.id, person=seats[0], heir=None)
    assert pad.get().json()["totals"] == [1, 7, 4, 7]
    pad.write(2, 0, 9, 9, 2).raise_for_status()
    (game,) = club.history()
    assert (game["sides"][3], game["left_early"], club.rows("", "evening")[0][0]) == (["Ivy"], [0], "Ivy")


def test_a_leaver_needs_no_score_and_neither_leads_deals_nor_moves_up(server):
    club = Club(server, *NAMES)
    rules = club.save_rules(SHORT + "\nender_penalty = 10")
    do(club, "begin", rules=rules, size=5, method="ladder")
    for person in range(10):
        do(club, "check-in", person=person, here=True)
    night = do(club, "seat", after="")
    (first, second), pad = night.sitting.tables, pad_at(club, night)

    def write(round, *scores):
        sides = [{} if each is None else {"score": each} for each in scores]
        return pad.post("write", round=round, version=0, table={"ender": "side 2"}, sides=sides, overruled=[])

    write(1, 9, 0, 0, 9, 9).raise_for_status()
    do(club, "leave", game=night.sitting.id, person=first[1], heir=None)
    shown = pad.get().json()
    assert (shown["leaders"], shown["sides"][1]) == ([2], f"{NAMES[first[1]]} (left)")
    assert shown["note"] == f"{NAMES[first[0]]} deals, and {NAMES[first[2]]} starts."
    assert all("(left)" in club.get(page).text for page in ("desk", "screen"))
    assert "game 1, table 1; game 1, table 2." in club.get("desk").text
    assert write(2, 9, None, None, 9, 9).json()["code"] == "unfinished"
    # The ender is the lowest of those who played, so pays no penalty.
    shown = write(2, 9, None, 3, 4, 8).json()
    assert (shown["totals"], shown["headline"]) == ([18, 9, 3, 13, 17], f"{NAMES[first[2]]} wins")
    table = {"game": night.sitting.id, "table": 2, "sides": sides(club, 2), "seen": []}
    do(club, "totals", **table, totals=["1", "2", "3", "4", "5"])
    top = next(seats for seats in do(club, "seat", after=night.sitting.id).sitting.tables)
    assert {first[2], first[3], second[0], second[1]} <= {*top} <= {*first[2:], *second[:2]}


def test_whoever_takes_a_leavers_seat_later_gains_nothing_from_the_rounds_between(server):
    club, night = seated(server, "golf-6", 3, 3)
    pad, game = pad_at(club, night).fill((1, 7, 4)), night.sitting.id
    do(club, "leave", game=game, person=night.sitting.tables[0][0], heir=None)
    entry = {"table": {}, "sides": [{}, {"score": 10}, {"score": 12}], "overruled": []}
    pad.post("write", round=2, version=0, **entry).raise_for_status()
    do(club, "move", game=game, person=8, table=1)
    shown = pad.write(3, 5, 5, 5).json()
    assert (shown["sides"][0], shown["totals"]) == ("Ivy", [18, 22, 21])


def test_a_latecomers_move_is_undone_on_the_pad_and_earlier_cards_can_be_corrected(server):
    club, night = seated(server, "golf-6", 2, 2)
    pad, game = pad_at(club, night), night.sitting.id
    cards = {"table": {"method": "cards"}, "sides": [{"grid": "A A A K K K"}, {"grid": "5 6 7 4 6 7"}]}
    pad.post("write", round=1, version=0, overruled=[], **cards).raise_for_status()
    night = do(club, "move", game=game, person=8, table=1)
    assert pad.get().json()["totals"] == [3, 9, 9]
    night = do(club, "undo", step=night.steps[-1].id)
    assert pad.get().json()["totals"] == [3, 9]
    night = do(club, "move", game=game, person=8, table=1)
    pad.write(2, 1, 2, 3).raise_for_status()
    cards["sides"] = [cards["sides"][0], {"grid": "8 6 7 4 6 7"}, {}]
    assert pad.post("write", round=1, version=1, overruled=[], **cards).json()["totals"] == [4, 14, 15]
    do(club, "undo", step=night.steps[-1].id)
    assert pad.get().json()["sides"][2] == "Ivy (left)"


def test_the_last_one_at_a_table_wins(server):
    club, night = seated(server, "golf-6", 2, 2)
    pad, (first, second) = pad_at(club, night).fill((1, 20)), night.sitting.tables[0]
    do(club, "leave", game=night.sitting.id, person=first, heir=None)
    assert pad.post("stop", stopped=True).json()["headline"] == f"{NAMES[second]} wins"
    assert club.history()[0]["left_early"] == [0]


def test_totals_take_sums_and_a_second_organiser_does_not_overwrite_them_unseen(server):
    club, night = seated(server)
    table = {"game": night.sitting.id, "table": 1, "sides": sides(club)}
    do(club, "totals", **table, totals=["500+300+45-20", "1,000 − 5"], seen=[])
    assert club.command("totals", **table, totals=["1", "2"], seen=[]).json()["code"] == "stale"
    assert club.command("undo", step=night.steps[-1].id).json()["code"] == "has-begun"
    do(club, "totals", **table, totals=["1", "2"], seen=[825, 995])
    assert (club.scores(), list(club.earlier())) == ([[[1, 2]]], ["825 to 995"])


def test_bad_commands_are_refused_and_change_nothing(server):
    club, night = seated(server)
    game = night.sitting.id
    for name, arguments, words in [
        ("fly", {}, "no command"),
        ("move", {"game": game, "person": "Ada", "table": 1}, "person"),
        ("move", {"game": game, "person": 99, "table": 1}, "no longer a member"),
        ("move", {"game": game, "person": 1, "table": 9}, "no table 9"),
        ("swap", {"game": "gone", "person": 1, "other": 2}, "seated afresh"),
        ("add-guest", {"name": "ada"}, "here already"),
        ("wish", {"kind": "apart", "person": 1, "other": 1, "wanted": True}, "two different"),
        ("seat", {"after": "another"}, "has changed"),
        (
            "totals",
            {"game": game, "table": 1, "sides": sides(club), "totals": ["1", "x"], "seen": []},
            "not a score",
        ),
        ("begin", {"rules": "hand-knee-foot", "size": 1, "method": "rotate"}, "11 or 12"),
    ]:
        answer = club.command(name, **arguments)
        assert (answer.is_client_error, words in answer.json()["message"]) == (True, True), answer.text
    assert club.evening().night == night


@pytest.mark.parametrize(("season", "expected"), [("", ["Bea", "Ada"]), ("2025", ["Ada", "Bea"])])
def test_a_season_has_its_own_dates_and_ranking_and_opens_to_its_games(server, season, expected):
    games = [played("Ada Bea", (90, 1), day="2025-03-09"), played("Ada Bea", (1, 5), day="2025-03-10")]
    club = Club(server, "Ada", "Bea", games=games)
    club.do("seasons", name="Spring", first="2025-03-10", last="2025-06-02")
    club.do("ranking", of="season", by=["total", ""], best=0, least=0, places="2, 1", even=False)
    assert [row[0] for row in club.rows(f"standings?season={season}", "standings")] == expected
    assert "Ranked by total points." in club.get("standings").text
    behind = club.get(f"behind?season={season}&name=Ada").text
    assert [game.id in behind for game in games] == [season == "2025", True]
    assert (
        club.post("seasons", name="Odd", first="2025-03-10", last="2025-03-09").json()["code"] == "bad-season"
    )
