"""Tonight's table, and club nights online and with real cards."""

import json
import re
from html import unescape
from urllib.parse import unquote

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server.clubs.clubs import SHORT, Club, Device, directory_at, play_out
from tests.server.clubs.helpers import FOUR, host_of
from tests.serving import tables_at


def cards_dealt(server, table):
    with tables_at(server.data) as service:
        return list(service.table(table.id).series.state.cards())


def test_a_lasting_link_leads_to_each_nights_table_and_its_games_are_kept(server):
    club = Club(server, *FOUR)
    rules = club.save_rules(SHORT)
    assert "No table is open yet" in club.do("arrive", key=club.key("Ada"))["news"]
    assert club.begin(rules, 3, FOUR[:2])["go"].endswith("/me")
    (table,) = club.tables(["Bea", "Ada", "Cy"])
    assert club.tables(["Bea"])[0].tokens.items() <= table.tokens.items()
    watcher = Device(club).do("arrive", key=club.key("Dot"))
    assert [each["name"] for each in table.get()["watchers"]] == ["Dot"]
    assert watcher["table"] == table.id
    host = host_of(table)
    assert table.get(host)["group"] == club.id
    assert club.id not in json.dumps(table.get())
    table.command("rename", host, person=table.get(host)["you"]["person"], name="Grandma").raise_for_status()
    table.post("start", host).raise_for_status()
    over = play_out(table)
    (game,) = club.history()
    assert (game["rounds"], game["origin"], game["sides"][host]) == (over["scores"], "online", ["Ada"])
    table.post("adjustments", host, round=2, side=host, label="Dishes", points=-500).raise_for_status()
    assert club.rows("standings", "standings")[0][:3] == ["Ada", "1", "1"]
    assert club.history()[0]["rounds"][1][host] == over["scores"][1][host] - 500
    table.post("again", host).raise_for_status()
    play_out(table, lambda shown: shown["scores"])
    table.post("end", host).raise_for_status()
    table.delete("", host).raise_for_status()
    assert [game["cut_short"] for game in club.history()] == [False, True]
    assert "has been deleted" in club.do("arrive", key=None)["news"]
    assert club.rows("", "evening")[0][1] == "1 +1*"
    club.begin(rules, 2, FOUR[:2])
    assert club.tables(["Bea"])[0].id != table.id


def test_a_replaced_link_loses_its_seat(server):
    club = Club(server, *FOUR[:2])
    club.begin("golf-6", 2)
    (table,) = club.tables(["Bea"])
    key = club.do("members/1/new-link")["link"].partition("#key=")[2]
    assert table.command("chat", *table.tokens, text="Hello").status_code == 401
    assert Device(club).do("arrive", key=key)["table"] == table.id


@pytest.mark.parametrize("change", ["new-link", "remove"])
def test_a_revoked_link_loses_its_seat_at_an_unfinished_table_of_an_earlier_game_or_evening(server, change):
    club = Club(server, *FOUR)
    club.begin("golf-6", 2)
    (last_week,) = club.tables(["Bea"])
    club.do("tonight/end")
    club.begin("golf-6", 2)
    (first_game,) = club.tables(["Bea"])
    club.do("tonight/next", after=1, playing=[0, 1, 2, 3])
    tables = [last_week, first_game, *club.tables(["Bea"])]
    assert len({table.id for table in tables}) == 3
    assert [table.command("chat", *table.tokens, text="Hi").status_code for table in tables] == [200] * 3
    club.do(f"members/1/{change}")
    assert [table.command("chat", *table.tokens, text="Hi").status_code for table in tables] == [401] * 3


def test_forty_people_find_their_seats(server):
    club = Club(server, *(f"Number {number}" for number in range(40)))
    club.begin("hand-and-foot", 4)
    tables = club.tables()
    assert [len(table.tokens) for table in tables] == [4] * 10
    assert len({table.get(0)["view"]["hands"][0] for table in tables}) == 10


def test_the_same_cards_stay_hidden_until_every_table_has_played_them(server):
    club = Club(server, *FOUR, "Eve")
    club.begin(club.save_rules(SHORT), 2, FOUR, same_cards=True)
    assert Device(club).post("join", name="Dot").json()["code"] == "same-cards"
    early, late = club.tables(FOUR)
    assert cards_dealt(server, early) == cards_dealt(server, late)
    first_deal, host = cards_dealt(server, early), host_of(early)
    play_out(early, lambda shown: shown["scores"])
    second_deal = cards_dealt(server, early)
    play_out(early)

    def answers(token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        routes = [("GET", each) for each in ("", "/record", "/record?game=1")] + [
            ("POST", "/queries/history")
        ]
        return {
            server.http.request(method, f"/api/tables/{early.id}{path}", headers=headers).status_code
            for method, path in routes
        }

    assert answers(None) == answers(late.tokens[0]) == {401}
    with connect(f"ws://127.0.0.1:{server.port}/api/tables/{early.id}/socket", proxy=None) as socket:
        socket.send('{"token": null}')
        with pytest.raises(ConnectionClosed):
            socket.recv(5)
    for route in ("watchers", "seats"):
        assert early.post(route, name="Eve").status_code == 409
    assert "table" not in Device(club).do("arrive", key=club.key("Eve"))
    assert early.id not in Device(club).get().text
    record = server.http.get(f"/api/tables/{early.id}/record", headers=early.headers(host))
    assert {early.query("open-review").status_code, late.query("open-review", 0).status_code} == {401, 409}
    for refused in (record, early.query("open-review", host), early.post("settings", host, closed=False)):
        assert refused.json()["code"] == "same-cards"
    assert early.post("again", host).json()["code"] == "club-night"
    with tables_at(server.data) as service:
        assert str(service.table(early.id).mode.seed) not in json.dumps(early.get(host))

    play_out(late, lambda shown: shown["scores"])
    assert first_deal != second_deal == cards_dealt(server, late)
    play_out(late)
    early.post("settings", host, closed=False).raise_for_status()
    assert answers(None) == {200}
    assert early.query("open-review").status_code == 200
    assert "Ranked by edge" in club.get().text
    club.do("tonight/next", after=1, playing=[0, 1, 2, 3])
    assert cards_dealt(server, club.tables(FOUR)[0]) != first_deal


def test_bots_make_up_the_tables_and_are_not_ranked(server):
    club = Club(server, "Maple", "Hazel", "Rowan")
    club.begin(club.save_rules(SHORT), 2)
    for table in club.tables():
        play_out(table)
    assert "Hazel (bot)" in str(club.history()) or "Maple (bot)" in str(club.history())
    assert [row[1] for row in club.rows("", "evening")] == ["1"] * 3


def test_a_club_night_with_real_cards_adds_up(server):
    club = Club(server, *FOUR, "Eve", "Fay", "Gus", "Hal")
    club.begin("hand-and-foot", 4, online=False)
    assert "You are at table" in club.do("arrive", key=None)["news"]
    points = dict.fromkeys(club.names, 0)
    for sitting in (1, 2):
        on_a_pad, on_paper = map(unquote, re.findall(r'table=([^"]+)"', unescape(club.get().text)))
        with directory_at(server.data) as directory:
            group = directory.group(club.id)
        seating = group.tonight.sitting.tables
        names, others = (group.names_of(seating[int(key[-1]) - 1]) for key in (on_a_pad, on_paper))
        club.pad(on_a_pad, names).fill(*[(250, 5)] * 4)
        assert club.post("tonight/totals", table=on_paper, totals=["1", "x"]).json()["code"] == "bad-total"
        club.do("tonight/totals", table=on_paper, totals=["1", "2"])
        club.do("tonight/totals", table=on_paper, totals=["4,000", "−300"])
        for name, total in zip(names + others, [1000, 20] * 2 + [4000, -300] * 2, strict=True):
            points[name] += total
        club.do("tonight/next", after=sitting, playing=list(range(8)))
    assert club.post("tonight/next", after=2, playing=[0, 1, 2, 3]).json()["code"] == "stale"
    rows = club.rows(club.do("tonight/end")["go"].split("/", 3)[3], "evening")
    shown = {row[0]: int(row[3].replace(",", "").replace("−", "-")) for row in rows}
    assert (shown, list(shown.values())) == (points, sorted(points.values(), reverse=True))
    assert len(club.rows("standings", "partners")) == 8
