"""Who holds the host's powers at a group's online tables."""

import re

import pytest

from tests.server.clubs.clubs import Club, Device, play_out
from tests.serving import ServedTable

FIVE = ("Ada", "Bea", "Cy", "Dot", "Eve")
ONE_HOLE = 'name = "Short"\nbased_on = "golf-4"\nrounds = 1\nknock = true'


def table_ids(club):
    return re.findall(r'/tables/([\w-]+)"', club.get().text)


def hosts(table, seat=None):
    shown = table.get(seat)
    return [each["name"] for each in shown["seats"] + shown["watchers"] if each["host"]]


def assert_has_no_powers(table, who):
    me = table.get(who)["you"]["person"]
    for answer in (
        table.command("change-seat", who, person=me, seat=0 if table.get(who)["seat"] else 1),
        table.command("hand-over", who, person=me),
        table.post("seats/0/token", who),
        table.post("seats/1/token", who),
        table.post("settings", who, hints=True),
        table.post("end", who),
        table.delete("", who),
    ):
        assert answer.status_code == 403, answer.request.url


@pytest.mark.parametrize("playing", [FIVE[1:], FIVE[1:3]], ids=["a club night", "one table"])
def test_neither_a_stranger_nor_the_first_to_arrive_becomes_the_host(server, playing):
    club = Club(server, *FIVE)
    club.begin("golf-6", 2, playing)
    first = ServedTable(server, table_ids(club)[0], {})
    first.tokens["stranger"] = first.post("watchers", name="Zed").json()["token"]
    assert_has_no_powers(first, "stranger")
    for table in club.tables(playing):
        assert hosts(table) == []
        for seat in table.tokens:
            assert_has_no_powers(table, seat)
    assert "/tables/" not in club.device_of("Bea").get().text


def test_nobody_takes_over_or_is_handed_a_club_table(impatient_server):
    club = Club(impatient_server, *FIVE)
    club.begin("golf-6", 2, FIVE[:4])
    own, other = club.tables(FIVE[:4])
    assert (hosts(own), hosts(other)) == (["Ada"], [])
    ada = next(seat for seat in own.tokens if own.get()["seats"][seat]["host"])
    for answer in (other.command("take-over", 0), own.command("hand-over", ada, person=1 - ada)):
        assert answer.json()["code"] == "club-night"


def test_a_familys_table_goes_on_without_its_organiser_who_hosts_on_coming(impatient_server):
    club = Club(impatient_server, *FIVE)
    club.begin("golf-6", 2, FIVE[1:3])
    (table,) = club.tables(FIVE[1:3])
    table.command("take-over", 0).raise_for_status()
    table.post("start", 0).raise_for_status()
    club.do("arrive", key=club.key("Ada"))
    assert hosts(table) == ["Ada"]


def test_the_organiser_runs_a_table_from_the_board_and_sees_no_card(server):
    club = Club(server, *FIVE)
    club.begin("golf-6", 2, FIVE[1:], same_cards=True)
    table, _ = club.tables(FIVE[1:])

    def do(route, **body):
        return club.do(f"tables/{table.id}/{route}", **body)

    do("settings", hints=True, closed=True, clock=0, call="https://meet.example/a")
    assert table.get(0)["settings"]["hints"]
    opened = club.post(f"tables/{table.id}/settings", hints=True, closed=False, clock=0, call="")
    assert opened.json()["code"] == "same-cards"
    do("call-stand-in", person=1)
    assert table.get(0)["seats"][1]["stand_in"]
    do("dismiss-stand-in", person=1)
    do("adjust", round=1, side=0, label="<b>Late</b>", points="−5")
    (adjustment,) = table.get(0)["adjustments"]
    page = club.get(f"tables/{table.id}").text
    assert (adjustment["points"], "&lt;b&gt;Late" in page, "data-card" in page) == (-5, True, False)
    do("remove-adjustment", adjustment=adjustment["id"])
    do("remove", person=1)
    do("end")
    shown = table.get(0)
    assert (shown["seats"][1]["bot"], shown["over"], shown["notices"][-1]["name"]) == ("steady", True, "Ada")
    other = Club(server, "Zed")
    assert other.post(f"tables/{table.id}/delete").json()["code"] == "no-such-table"
    assert Device(club).post(f"tables/{table.id}/delete").status_code == 403
    do("delete")
    assert server.http.get(f"/api/tables/{table.id}").status_code == 404


@pytest.mark.parametrize("how", ["ended", "another began", "the group is deleted", "the table is ended"])
def test_an_abandoned_table_does_not_lock_the_replays_for_good(server, how):
    club = Club(server, *FIVE[:4])
    rules = club.save_rules(ONE_HOLE)
    club.begin(rules, 2, same_cards=True)
    finished, abandoned = club.tables()
    club.do(f"tables/{finished.id}/end")
    club.do("tonight/next", after=1, playing=[0, 1, 2, 3])
    assert finished.query("open-review", 0).json()["code"] == "same-cards"
    if how == "another began":
        club.begin(rules, 2)
    elif how == "the table is ended":
        assert abandoned.id in table_ids(club)
        club.do(f"tables/{abandoned.id}/end")
    else:
        club.do("tonight/end" if how == "ended" else "delete")
    assert finished.query("open-review", 0).status_code == 200
    assert abandoned.get(0)["over"], "or its players could read each other's cards in the replay"


def test_the_controls_use_the_games_word_and_mark_a_watcher_with_a_players_name(server):
    club = Club(server, *FIVE)
    club.begin("golf-6", 2, FIVE[1:])
    table = ServedTable(server, table_ids(club)[0], {})
    name = table.get()["seats"][0]["name"]
    table.post("watchers", name=name).raise_for_status()
    board, controls = club.get().text, club.get(f"tables/{table.id}").text
    assert [controls.count(f"<strong>{each}</strong>") for each in (name, f"{name} (watching)")] == [1, 1]
    assert ("Hole 1" in board, "Adjust hole 1" in controls) == (True, True)
    assert not re.search(r"(?i)round (1|in play)", board + controls)


def test_a_guest_neither_takes_over_a_groups_table_nor_passes_for_a_member(impatient_server):
    club = Club(impatient_server, *FIVE)
    club.key("Dot")
    club.begin(club.save_rules(ONE_HOLE), 4, FIVE[1:3])
    (table,) = club.tables(FIVE[1:3])
    for name in ("dot", "Cy"):
        sat = table.post("seats", name=name).raise_for_status().json()
        table.tokens[sat["seat"]] = sat["token"]
    assert table.command("take-over", sat["seat"]).json()["code"] == "members-only"
    table.command("take-over", 0).raise_for_status()
    table.post("start", 0).raise_for_status()
    play_out(table)
    names = sorted(name for (name,) in club.history()[0]["sides"])
    assert names == ["Bea", "Cy", "Cy (guest)", "dot (guest)"]
