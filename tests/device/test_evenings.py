"""A club night with no signal: the organiser's device and the tables' phones, and what reaches the server."""

import asyncio
import secrets

import pytest

from cardnight.clubs.night import table_key
from tests.device.devices import MemoryBrowser, Refusal, Tab, in_a_loop
from tests.server.clubs.clubs import SHORT, Club, Device

NAMES = ("Ada", "Bea", "Cy", "Dot")


class Phone(Tab):
    """One that has been to the group's page, and then lost its signal."""

    async def visit(self, club, cookies, *wanted):
        self.club, self.browser.http = club, cookies.http
        cookies.get()
        for key in ("library", *wanted):
            await self.ask("/sync", also=key)
        self.browser.offline = True
        return self

    async def evening(self):
        return (await self.app.evenings.open(self.club.id))[1]

    async def command(self, name, /, **arguments):
        night = (await self.evening()).night
        asked = {"id": secrets.token_hex(6), "night": night.id if night else ""}
        await self.ask(f"/groups/{self.club.id}/evening/commands", name=name, arguments=arguments, **asked)
        return (await self.evening()).night

    async def totals(self, table, *totals):
        evening = await self.evening()
        night = evening.night
        sides = night.named_sides(night.slot(table), evening.members)
        await self.command(
            "totals", game=night.sitting.id, table=table, sides=sides, totals=[*map(str, totals)], seen=[]
        )

    async def score(self, rules, names, at, *rounds, game="", pad_id="", token="t" * 42):
        club = {"title": "Ours", "at": at, "game": game, "house": None}
        about = {"rules": rules, "names": names, "dealer": 0, "token": token, "group": self.club.id}
        pad_id = (await self.ask("/pads", club=club, id=pad_id, **about))["id"]
        for number, scores in enumerate(rounds, 1):
            await self.write(pad_id, number, *scores)
        return pad_id

    async def come_back(self):
        self.browser.offline = False
        await self.ask("/sync")


async def evening_with_no_signal(server):
    club = Club(server, *NAMES)
    club.do("rules", rules=(rules := club.save_rules(SHORT)))
    desk = await Phone(MemoryBrowser(server)).visit(club, club, f"evenings/{club.id}")
    await desk.command("begin", rules=rules, size=2, method="rotate")
    for person in range(4):
        await desk.command("check-in", person=person, here=True)
    return club, desk, rules, await desk.command("seat", after="")


def names_at(night, table):
    return [NAMES[each] for each in night.sitting.tables[table - 1]]


@in_a_loop
async def test_a_whole_evening_is_run_alone_and_arrives_once_though_answers_are_lost(server):
    club, desk, rules, night = await evening_with_no_signal(server)
    await desk.totals(1, 10, 20)
    await desk.score(rules, names_at(night, 2), 2, (1, 2), (3, 4), game=night.sitting.id)
    await desk.command("end")
    page = await desk.ask(f"/g/{club.id}/print/results", None, b"", "PAGE")
    assert (page.count('data-place="'), club.history()) == (4, [])
    desk.browser.offline, desk.browser.loses_answers = False, True
    with pytest.raises(Refusal, match="unreachable"):
        await desk.ask("/sync")
    desk.browser.loses_answers = False
    await desk.come_back()
    there = club.evening()
    assert (there.over, there.night.sittings, there.night.conflicts) == (True, night.sittings, [])
    assert club.scores() == [[[10, 20]], [[1, 2], [3, 4]]]
    assert (await desk.evening()).games == there.games


@in_a_loop
async def test_a_phone_that_never_saw_the_seating_waits_for_it_and_finds_its_table(server):
    club, desk, rules, night = await evening_with_no_signal(server)
    phone = await Phone(MemoryBrowser(server)).visit(club, Device(club))
    assert '"at": 2' in await phone.ask(f"/pad?group={club.id}&at=2&rules={rules}", None, b"", "PAGE")
    await phone.score(rules, names_at(night, 2)[::-1], 2, (1, 2), (3, 4))
    await phone.come_back()
    assert club.history() == []
    await desk.come_back()
    await phone.come_back()
    (game,) = club.history()
    assert (game["slot"]["table"], game["sides"]) == (2, [[name] for name in names_at(night, 2)[::-1]])


@pytest.mark.parametrize("first", ["the pad", "the totals"])
@pytest.mark.parametrize("accept", [False, True])
@in_a_loop
async def test_two_results_for_a_table_are_a_conflict_and_either_can_be_chosen(server, first, accept):
    club, desk, rules, night = await evening_with_no_signal(server)
    await desk.come_back()
    desk.browser.offline = True
    phone = await Phone(MemoryBrowser(server)).visit(club, Device(club))
    await phone.score(rules, names_at(night, 1), 1, (1, 2), (3, 4), game=night.sitting.id)
    await desk.totals(1, 10, 20)
    results = [(phone, (4, 6)), (desk, (10, 20))][:: 1 if first == "the pad" else -1]
    for device, _ in results:
        await device.come_back()
    await desk.ask("/sync", also=f"evenings/{club.id}")
    assert "Two results for game 1, table 1" in await desk.ask(f"/g/{club.id}/desk", None, b"", "PAGE")
    (conflict,) = (await desk.evening()).night.conflicts
    await desk.command("settle", conflict=conflict.id, accept=accept)
    await desk.come_back()
    there = club.evening()
    assert ([game.totals for game in there.games], there.night.conflicts) == ([results[accept][1]], [])


@in_a_loop
async def test_a_pad_that_the_server_started_goes_on_with_no_signal(server):
    club, desk, rules, night = await evening_with_no_signal(server)
    await desk.come_back()
    started = Device(club).pad(table_key(night.slot(1)), names_at(night, 1))
    phone = await Phone(MemoryBrowser(server)).visit(club, Device(club))
    await phone.score(rules, names_at(night, 1), 1, (1, 2), (3, 4), pad_id=started.id, token=started.token)
    await phone.come_back()
    assert (started.status, club.scores()) == ("counts", [[[1, 2], [3, 4]]])


@in_a_loop
async def test_games_that_two_organisers_seated_are_both_kept(server):
    club, desk, _, night = await evening_with_no_signal(server)
    await desk.come_back()
    desk.browser.offline = True
    ours = await desk.command("seat", after=night.sitting.id)
    await desk.totals(1, 10, 20)
    club.command("seat", after=night.sitting.id).raise_for_status()
    await desk.come_back()
    there = club.evening()
    assert (there.night.sittings[2].id, there.games[0].slot.sitting) == (ours.sitting.id, 3)
    assert "Both are kept" in there.night.conflicts[0].text


@in_a_loop
async def test_a_device_that_forgets_the_group_keeps_only_what_is_unsent(server):
    club, desk, _, _ = await evening_with_no_signal(server)
    key, desk.browser.offline = club.key("Ada"), False
    club.do("forget")
    await desk.ask("/sync", also="library")
    assert (await desk.evening()).night.sittings
    club.do("arrive", key=key)
    await desk.come_back()
    club.do("forget")
    await desk.ask("/sync", also="library")
    assert f"evenings/{club.id}" not in desk.browser.listed


async def golf_at_one_table(server):
    club = Club(server, *NAMES)
    desk = await Phone(MemoryBrowser(server)).visit(club, club, f"evenings/{club.id}")
    await desk.command("begin", rules="golf-6", size=3, method="rotate")
    for person in range(3):
        await desk.command("check-in", person=person, here=True)
    night = await desk.command("seat", after="")
    await desk.come_back()
    return club, desk, night


async def phone_after_a_hole(server, club, night):
    phone, game = await Phone(MemoryBrowser(server)).visit(club, Device(club)), night.sitting.id
    pad = await phone.score("golf-6", names_at(night, 1), 1, (1, 2, 3), game=game)
    await phone.come_back()
    return phone, pad


@in_a_loop
async def test_a_phones_pad_goes_on_when_the_desk_seats_a_latecomer(server):
    club, desk, night = await golf_at_one_table(server)
    (phone, pad), game = await phone_after_a_hole(server, club, night), night.sitting.id
    await desk.ask("/sync", also=f"evenings/{club.id}")
    await desk.command("move", game=game, person=3, table=1)
    await desk.come_back()
    await phone.write(pad, 2, 4, 5, 6)  # before it has heard
    await phone.come_back()
    assert (await phone.ask(f"/pads/{pad}", None, b"", "GET"))["totals"] == [5, 7, 9, 9]
    await phone.write(pad, 3, 1, 1, 1, 0)
    await phone.ask(f"/pads/{pad}/stop", id="a" * 8, stopped=True)
    await phone.come_back()
    (result,) = club.evening().games
    assert (result.sides[3], result.totals, club.evening().night.conflicts) == (("Dot",), (6, 8, 10, 9), [])


@in_a_loop
async def test_an_open_pad_asks_who_has_left(server):
    club, _, night = await golf_at_one_table(server)
    (phone, pad), game = await phone_after_a_hole(server, club, night), night.sitting.id
    club.command("leave", game=game, person=night.sitting.tables[0][0], heir=None).raise_for_status()
    async with asyncio.timeout(20):
        while (await phone.ask(f"/pads/{pad}", None, b"", "GET"))["left_early"] != [0]:
            await asyncio.sleep(0.05)


@in_a_loop
async def test_the_desk_and_a_pad_on_one_device_agree_with_no_signal_and_afterwards(server):
    club, desk, night = await golf_at_one_table(server)
    desk.browser.offline, game, names = True, night.sitting.id, names_at(night, 1)
    pad = await desk.score("golf-6", names, 1, (1, 2, 3), game=game)
    await desk.command("move", game=game, person=3, table=1)
    await desk.command("leave", game=game, person=night.sitting.tables[0][0], heir=None)
    shown = await desk.ask(f"/pads/{pad}", None, b"", "GET")
    assert (shown["sides"], shown["totals"]) == ([f"{names[0]} (left)", *names[1:], "Dot"], [1, 2, 3, 3])
    here = (await desk.evening()).under_way
    await desk.come_back()
    assert club.evening().under_way == here
