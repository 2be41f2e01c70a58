"""A game with real cards: its one pad, who may change its result, and bringing an earlier one back."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.scorepad.served import OpenPad
from tests.server.clubs.clubs import SHORT, Club, Device, directory_at
from tests.serving import InProcessServer

GAME = [[4, 7], [2, 0]]


def night_on(server):
    club = Club(server, "Ada", "Bea", "Cy", "Dot")
    club.begin(club.save_rules(SHORT), 2, online=False)
    return club


@pytest.fixture
def club(server):
    return night_on(server)


@pytest.fixture
def table(club):
    return club.paper_tables()[0]


def players_at(club, table):
    """The names of those who sit there, and of the others, without the organiser's."""
    with directory_at(club.server.data) as directory:
        group = directory.group(club.id)
    seated = group.names_of(group.tonight.sitting.tables[int(table[-1]) - 1])
    return [[name for name in club.names[1:] if (name in seated) == here] for here in (True, False)]


def text_of(answer):
    return " ".join(re.sub(r"<.*?>", "", answer.text, flags=re.DOTALL).split())


def code(answer):
    return answer.status_code, answer.json()["code"]


def test_phones_that_start_together_get_one_pad_and_one_scorer(tmp_path, database):
    with InProcessServer(tmp_path, database=database) as server:
        club = night_on(server)
        on_a_pad, on_paper = club.paper_tables()
        phones = [Device(club) for _ in range(8)]
        with ThreadPoolExecutor(8) as pool:
            pads = list(pool.map(lambda phone: phone.pad(on_a_pad), phones))
            answers = list(pool.map(lambda n: phones[n].totals(on_paper, n, 0).status_code, range(8)))
        assert (len({pad.id for pad in pads}), sum(bool(pad.token) for pad in pads)) == (1, 1)
        assert (sorted(answers), club.scores()) == ([204] + [403] * 7, [[[answers.index(204), 0]]])


def test_a_second_phone_finds_the_pad_and_only_follows(club, table):
    first, phone = Device(club).pad(table).fill(GAME[0]), Device(club)
    assert f'href="/pad/{first.id}"' in phone.get().text
    start = phone.http.get("/pad", params={"group": club.id, "table": table})
    assert start.headers["Location"] == f"/pad/{first.id}"
    second = phone.pad(table)
    assert (second.id, second.post("stop", stopped=True).status_code) == (first.id, 401)
    assert code(phone.totals(table, 1, 2)) == (403, "on-a-pad")
    first.write(2, *GAME[1]).raise_for_status()
    assert (code(phone.totals(table, 1, 2)), club.scores()) == ((403, "on-a-pad"), [GAME])


def test_a_start_whose_answer_was_lost_is_sent_again(club, table):
    pads = [Device(club).pad(table, token="a" * 42) for _ in range(2)]
    assert (pads[0].id, pads[0].token) == (pads[1].id, pads[1].token)


def test_totals_are_changed_only_by_whoever_entered_them_or_an_organiser(club, table):
    scorer, stranger = Device(club), Device(club)
    scorer.totals(table, 1, 2).raise_for_status()
    for other in (stranger, club.device_of(players_at(club, table)[1][0])):
        assert code(other.totals(table, 9, 9)) == (403, "not-the-scorer")
        assert table not in other.paper_tables()
        with pytest.raises(httpx.HTTPStatusError, match="403"):
            other.pad(table)
    for total, device in enumerate((scorer, club, scorer), 3):
        device.totals(table, total, 2).raise_for_status()
    assert (list(scorer.earlier()), stranger.earlier()) == (["4 to 2", "3 to 2", "1 to 2"], {})
    first = scorer.earlier()["1 to 2"]
    assert code(stranger.post("results/bring-back", **first)) == (403, "not-the-scorer")
    scorer.do("results/bring-back", **first)
    assert (club.scores(), list(club.earlier())) == ([[[1, 2]]], ["5 to 2", "4 to 2", "3 to 2"])


@pytest.mark.parametrize("how", ["totals", "an unfinished pad", "a finished pad"])
@pytest.mark.parametrize("is_a_member", [False, True])
def test_a_stranger_to_a_table_cannot_lock_its_players_out(club, table, how, is_a_member):
    (name, *_), (elsewhere, *_) = players_at(club, table)
    player, stranger = club.device_of(name), club.device_of(elsewhere) if is_a_member else Device(club)
    if how == "totals":
        stranger.totals(table, 9, 9).raise_for_status()
    else:
        pad = stranger.pad(table, ["X", "Y", "Z"]).fill(*[(9, 9, 9)] * (1 + (how == "a finished pad")))
    assert table in player.paper_tables()
    player.totals(table, 1, 2).raise_for_status()
    assert (code(stranger.totals(table, 9, 9)), stranger.earlier()) == ((403, "not-the-scorer"), {})
    if how != "totals":
        assert code(pad.post("count")) == (403, "organiser-only")
        pad.post("stop", stopped=True).raise_for_status()
    [game] = club.history()
    assert (game["rounds"], [name] in game["sides"]) == ([[1, 2]], True)
    assert club.earlier()


def test_a_player_does_not_overrule_another_player_or_an_organiser(server):
    club = Club(server, "Ada", "Bea", "Cy")
    club.begin("golf-6", 2, ["Bea", "Cy"], online=False)
    club.do("tonight/next", after=1, playing=[1, 2])
    for table, scorer in zip(club.paper_tables(), (club, club.device_of("Bea")), strict=True):
        scorer.totals(table, 1, 2).raise_for_status()
        assert code(club.device_of("Cy").totals(table, 9, 9)) == (403, "not-the-scorer")


def test_the_pages_say_who_entered_each_result_and_when(club, table):
    name, when = players_at(club, table)[0][0], r"\d+ \w+ \d{4}, \d\d:\d\d\."
    Device(club).totals(table, 9, 9).raise_for_status()
    assert re.search(f"Entered by someone who gave no name, {when}", text_of(Device(club).get()))
    club.device_of(name).totals(table, 1, 2).raise_for_status()
    club.do(f"members/{club.names.index(name)}/name", name="Renamed")
    page = text_of(Device(club).get(f"games/{club.history()[0]['id']}"))
    assert re.search(f"Entered by Renamed, {when}.*Earlier results.*no name, {when} Replaced, {when}", page)


def test_typed_totals_are_not_shown_as_one_hole(club, table):
    club.totals(table, 80, 90).raise_for_status()
    page = text_of(club.get(f"games/{club.history()[0]['id']}"))
    assert ("80" in page, re.findall(r"(?i)\b(?:hole|round|running)", page)) == (True, [])


def test_the_board_says_that_a_result_was_deleted(club, table):
    club.totals(table, 1, 2).raise_for_status()
    game = f"games/{club.history()[0]['id']}"
    assert "can bring it back" in club.get(game).text
    club.do(f"{game}/delete")
    for page in ("", f"evenings/{table.split('.')[0]}"):
        assert "Table 1 Result deleted" in text_of(Device(club).get(page))


def test_a_short_game_is_set_apart_and_gives_no_average(server):
    club = Club(server, "Ada", "Bea")
    club.begin("golf-6", 2, online=False)
    club.pad(club.paper_tables()[0]).fill(*[(4, 5)] * 9)
    club.do("tonight/next", after=1, playing=[0, 1])
    club.pad(club.paper_tables()[0]).fill((7, -2)).post("stop", stopped=True).raise_for_status()
    assert club.rows("", "evening") == [
        ["Ada", "1 +1*", "1", "36 +7*", "36"],
        ["Bea", "1 +1*", "1", "45 −2*", "45"],
    ]
    assert club.rows("standings", "standings") == [
        ["Ada", "2", "1", "50%", "36"],
        ["Bea", "2", "1", "50%", "45"],
    ]
    assert "ended early, after 1 hole" in text_of(club.get("games"))


def test_a_member_corrects_their_totals_from_another_device(club, table):
    for total in (1, 3):
        club.device_of("Bea").totals(table, total, 2).raise_for_status()
    assert club.scores() == [[[3, 2]]]


def test_totals_stand_while_their_scorers_pad_is_unfinished(club, table):
    scorer = Device(club)
    scorer.totals(table, 1, 2).raise_for_status()
    totals_page = f"/g/{club.id}/games/{club.history()[0]['id']}"
    pad = scorer.pad(table).fill(GAME[0])
    assert club.scores() == [[[1, 2]]]
    pad.post("stop", stopped=True).raise_for_status()
    assert club.scores() == [GAME[:1]]
    assert club.http.get(totals_page).headers["Location"].endswith(club.history()[0]["id"])
    pad.post("stop", stopped=False).raise_for_status()
    assert club.scores() == [[[1, 2]]]


def test_a_pad_does_not_undo_the_totals_that_were_entered_in_its_place(club, table):
    pad = Device(club).pad(table).fill(GAME[0])
    club.totals(table, 1, 2).raise_for_status()
    assert (pad.write(2, *GAME[1]).json()["status"], club.scores()) == ("replaced", [[[1, 2]]])
    assert (pad.post("count").json()["status"], club.scores()) == ("counts", [GAME])
    club.do("results/bring-back", **club.earlier()["1 to 2"])
    assert (pad.status, club.scores()) == ("replaced", [[[1, 2]]])
    club.do("results/bring-back", **club.earlier()["6 to 7"])
    assert (pad.status, club.scores()) == ("counts", [GAME])


def test_a_result_that_was_played_on_can_be_brought_back(club, table):
    scorer = Device(club)
    pad = scorer.pad(table).fill(GAME[0])
    for stopped in (True, False):
        pad.post("stop", stopped=stopped).raise_for_status()
    scorer.do("results/bring-back", **scorer.earlier()["4 to 7"])
    assert club.scores() == [GAME[:1]]


def test_an_organiser_corrects_a_pad_and_takes_its_scoring(club, table):
    scorer, bea, heir = Device(club), club.device_of("Bea"), Device(club)
    pad = scorer.pad(table).fill(*GAME)
    as_organiser, as_member = (OpenPad(club.server, pad.id, http=each.http) for each in (club, bea))
    assert (as_member.write(1, 0, 0, version=1).status_code, as_member.post("new-link").status_code) == (
        401,
        403,
    )
    as_organiser.write(1, 5, 7, version=1).raise_for_status()
    assert (club.scores(), list(scorer.earlier())) == ([[[5, 7], [2, 0]]], ["6 to 7"])

    token = as_organiser.post("new-link").json()["token"]
    assert code(pad.get(pad.headers)) == code(pad.write(2, 0, 0, version=2)) == (401, "not-the-scorer")
    assert (scorer.totals(table, 1, 2).status_code, heir.earlier()) == (403, {})
    handed = OpenPad(club.server, pad.id, token, heir.http)
    heir.http.post(f"/api/pad-recovery/{pad.id}", headers=handed.headers).raise_for_status()
    handed.write(2, 3, 0, version=2).raise_for_status()
    assert list(heir.earlier()) == ["7 to 7", "6 to 7"]


@pytest.mark.parametrize("at_a_table", [True, False])
def test_a_deleted_game_stays_deleted_until_an_organiser_brings_it_back(club, table, at_a_table):
    scorer = Device(club)
    pad = scorer.pad(table if at_a_table else "").fill(GAME[0])
    pad.post("stop", stopped=True).raise_for_status()
    club.do(f"games/{club.history()[0]['id']}/delete")
    pad.write(1, 5, 7, version=1).raise_for_status()
    for stopped in (False, True):
        pad.post("stop", stopped=stopped).raise_for_status()
    assert (club.history(), pad.status, code(pad.post("count"))) == ([], "deleted", (403, "organiser-only"))
    deleted = club.earlier("games")["4 to 7"]
    assert (scorer.earlier("games"), scorer.post("results/bring-back", **deleted).status_code) == ({}, 403)
    club.do("results/bring-back", **deleted)
    assert (club.scores(), pad.status) == ([GAME[:1]], "replaced")


def test_a_table_whose_game_was_deleted_is_scored_afresh(club, table):
    old = Device(club).pad(table).fill(*GAME)
    club.do(f"games/{club.history()[0]['id']}/delete")
    Device(club).pad(table).fill((1, 1), (3, 5))
    old.post("undo", round=2, version=2).raise_for_status()
    assert (old.status, club.scores()) == ("spare", [[[1, 1], [3, 5]]])


def test_totals_are_taken_after_the_next_game_is_seated_and_after_the_evening(club):
    first, second = club.paper_tables()
    evening, phone = f"evenings/{first.split('.')[0]}", Device(club)
    club.do("tonight/next", after=1, playing=[0, 1, 2, 3])
    assert phone.paper_tables()[:2] == [first, second]
    phone.totals(first, 1, 2).raise_for_status()
    club.do("tonight/end")
    assert (phone.paper_tables()[0], phone.paper_tables(evening)[:2]) == (second, [first, second])
    club.begin("golf-6", 4, online=False)
    assert evening in phone.get("games").text
    for table, totals in ((first, (3, 4)), (second, (5, 6))):
        phone.totals(table, *totals).raise_for_status()
    assert [row[3] for row in club.rows(evening, "evening")] == ["3", "5", "4", "6"]  # the winners first


def test_an_evening_of_games_that_were_ended_early_is_ranked(club):
    for table, names, scores in zip(club.paper_tables(), (["Ada", "Bea"], ["Cy", "Dot"]), GAME, strict=True):
        club.pad(table, names).fill(scores).post("stop", stopped=True).raise_for_status()
    assert [(row[0], row[4]) for row in club.rows("", "evening")] == [
        ("Dot", "0"),
        ("Ada", "4"),
        ("Cy", "2"),
        ("Bea", "7"),
    ]


def test_an_old_export_does_not_give_a_table_two_results(club, table):
    club.totals(table, 1, 2).raise_for_status()
    export = club.get("export.json").content
    club.pad(table).fill(*GAME)
    body = b'{"names": {"Ada": 0, "Bea": 1, "Cy": 2, "Dot": 3}}\n' + export
    club.http.post(f"/api/groups/{club.id}/upload?name=old.json", content=body).raise_for_status()
    assert (club.scores(), list(club.earlier())) == ([[[1, 2]]], ["6 to 7"])


def test_bad_totals_and_versions_are_refused(club, table):
    night = table.split(".")[0]
    for missing in ("", "x" * 99, f"{night}.2.1", f"{night}.1.3", "2020-13-45T00:00:00.1.1"):
        assert code(club.totals(missing, 1, 2)) == (404, "no-such-table")
        assert code(club.post("results/bring-back", game=missing, version="\0")) == (404, "no-such-result")
    assert code(club.totals(table, 1, 2, 3)) == (422, "bad-total")
    assert code(club.post("tonight/totals", table=table, totals=["1", "2"], seating="gone")) == (422, "stale")
    assert club.history() == []
