"""Three evenings of a Hand, Knee and Foot club, run from the organiser's tablet.

The rankings are worked out here, from the names that the desk showed and the totals that were typed.
"""

import random
import re
from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.actions import field
from tests.browser.checks import audit
from tests.browser.on_device import WITH_RUNTIME, installed, wait_for_app
from tests.server.clubs.clubs import Club
from tests.serving import Server, eventually

FIRST_NAMES = "Ada Bea Cy Dot Eve Fay Gus Hal Ivy Jo"
MEMBERS = [f"{first} {last}" for last in ("Ash", "Birch", "Cedar", "Elm") for first in FIRST_NAMES.split()]
SIDES = """(tiles) => tiles.map((tile) => [...tile.querySelectorAll(".sides > span")]
    .map((side) => [...side.querySelectorAll("bdi")].map((name) => name.textContent)))"""
RANKING = """(rows) => rows.map((row) => [Number(row.querySelector("[data-place]").dataset.place),
    ...[...row.children].map((cell) => cell.textContent.trim())])"""


def by_hand(games, people, merit):
    """`games` are lists of (names, total). Each row is a place, a name, games, wins and the average."""
    by_size, results = defaultdict(list), defaultdict(list)
    for game in games:
        by_size[sum(len(names) for names, _ in game)] += [total for _, total in game]
    for game in games:
        alike = by_size[sum(len(names) for names, _ in game)]
        shift = Fraction(sum(by_size[4]), len(by_size[4])) - Fraction(sum(alike), len(alike))
        for names, total in game:
            for name in set(names) & set(people):
                results[name].append((total == max(each for _, each in game), total + shift))
    figures = {
        name: (len(own), sum(won for won, _ in own), sum(points for _, points in own) / len(own))
        for name, own in results.items()
    }
    merits = {name: merit(*each) for name, each in figures.items()}
    return sorted(
        (1 + sum(other > merits[name] for other in merits.values()), name, *figures[name]) for name in figures
    )


class Desk:
    def __init__(self, player):
        self.player, self.page, self.chance = player, player.page, random.Random(21)
        self.games, self.season = {}, []

    def press(self, label, within=None):
        (within or self.page).get_by_role("button", name=label, exact=True).click()
        expect(self.page.locator("#desk [aria-busy], #desk dialog[open]")).to_have_count(0)

    def begin(self, start, arrivals):
        self.games = {}
        self.page.locator("[name=rules]").select_option("hand-knee-foot")
        self.page.locator("[name=start]").select_option(start)
        self.press("Begin the evening")
        self.check_in(arrivals)

    def check_in(self, names):
        for name in names:
            self.page.locator(".roll").get_by_role("button", name=name, exact=True).click()
        for name in names:
            expect(self.page.locator(".roll").get_by_role("button", name=name, pressed=True)).to_be_visible()

    def seat(self, number, sizes):
        self.number = number
        self.press(f"Seat game {number}")
        expect(self.page.locator("#desk > .tiles").first.locator("> li")).to_have_count(len(sizes))
        assert [sum(map(len, sides)) for sides in self.tables()] == sizes

    def tables(self):
        return self.page.locator("#desk > .tiles").first.locator("> li").evaluate_all(SIDES)

    def change(self, name, menu, choice, verb):
        self.page.locator("[data-person]", has_text=name).click()
        self.page.locator(f"#person [name={menu}]").select_option(**choice)
        self.press(verb)

    def enter(self, table, verb="Enter totals"):
        sides = self.tables()[table - 1]
        totals = self.chance.sample(range(4000, 16000, 5), len(sides))
        self.page.get_by_role("button", name=f"{verb}: table {table}", exact=True).click()
        for box, total in zip(self.page.locator("[open] [name=totals]").all(), totals, strict=True):
            box.fill(f"{total - 480}+500-20")
        self.press("Save", self.page.locator("dialog[open]"))
        self.games[self.number, table] = list(zip(sides, totals, strict=True))

    def enter_all(self):
        for table in range(1, len(self.tables()) + 1):
            self.enter(table)

    def check_ranking(self):
        games = list(self.games.values())
        everyone = {name for game in games for names, _ in game for name in names}
        expected = by_hand(games, everyone, lambda _, wins, average: (wins, average))
        rows = self.page.locator("#evening tbody tr").evaluate_all(RANKING)
        assert [
            (place, name, int(played), int(wins), average) for place, name, played, wins, _, average in rows
        ] == [(*row, f"{round(average):,}") for *row, average in expected]

    def end(self):
        self.page.get_by_role("button", name="End the evening").click()
        self.page.locator("#asking [value=yes]").click()
        expect(self.page.get_by_role("heading", name="The evening’s ranking")).to_be_visible()
        self.check_ranking()
        self.season += self.games.values()


def score_on_a_phone(phone, link, sides, totals):
    """By a table's card, with no signal and no sight of the seating."""
    phone.page.goto(link)
    for name in (side[seat] for seat in (0, 1) for side in sides):
        phone.page.get_by_role("group", name="Who is playing?").get_by_role("button", name=name).press(
            "Enter"
        )
    phone.button("Start scoring").press("Enter")
    for number in (1, 2, 3, 4):
        phone.button(f"Score round {number}").press("Enter")
        phone.button("Type whole scores").press("Enter")
        for side, total in zip(sides, totals, strict=True):
            field(phone, f"Score: {' & '.join(side)}").fill(str(total // 4))
        phone.button(f"Save round {number}").press("Enter")
    expect(phone.page.locator("h2.winner")).to_be_visible()


@pytest.mark.slow
def test_three_evenings_are_ranked_as_they_would_be_by_hand(sit_down, tmp_path):
    with Server(tmp_path, env=WITH_RUNTIME) as server:
        wait_for_app(server)
        club = Club(server, *MEMBERS)
        tablet, phone = sit_down(server=server), sit_down(server=server, screen="phone")
        for player, name in ((tablet, MEMBERS[0]), (phone, MEMBERS[21])):
            installed(player).page.goto(club.link(name))
            expect(player.page.locator("#waiting")).to_contain_text("Hello")
        tablet.page.goto(f"{server.url}/g/{club.id}")
        tablet.page.get_by_role("link", name="Club night with real cards").click()
        tablet.page.wait_for_url("**/app.html?/g/*/desk")
        desk = Desk(tablet)

        # 22 come, of whom one checks in from her own link. A score is corrected.
        desk.begin("nobody", MEMBERS[:21])
        phone.button("I’m here").click()
        expect(tablet.page.get_by_text("22 here: 4 tables of 4 and 1 table of 6.")).to_be_visible()
        for number in (1, 2):
            desk.seat(number, [4, 4, 4, 4, 6])
            desk.enter_all()
        desk.check_ranking()
        desk.enter(2, "Correct the totals")
        audit(tablet)
        desk.end()

        # 23 come. Two of them, one a guest, are late and join a game. Then someone leaves.
        desk.begin("last", [])
        tablet.page.locator(".roll").get_by_role("button", name=MEMBERS[5]).click()
        desk.seat(1, [4, 4, 4, 4, 5])
        tablet.page.get_by_text("Latecomers and guests").click()
        desk.check_in([MEMBERS[5]])
        tablet.page.get_by_label("A guest’s name").fill("Kit")
        desk.press("Add the guest")
        for name in (MEMBERS[5], "Kit"):
            desk.change(name, "table", {"value": "1"}, "Move")
        assert [side[-1] for side in desk.tables()[0]] == [MEMBERS[5], "Kit"]
        desk.enter_all()
        desk.seat(2, [4] * 5 + [3])
        leaver = desk.tables()[1][0][0]
        desk.change(leaver, "heir", {"label": MEMBERS[39]}, "Leave")
        assert desk.tables()[1][0][0] == MEMBERS[39]
        desk.enter_all()
        desk.end()

        # 37 come to a hall with no signal. Four are late, and get a table of their own.
        tablet.page.clock.install()
        eventually(lambda: len(club.history()) == len(desk.season))
        link = re.search(r'data-link="(.+?)"', club.get("print/cards").text)[1].replace("&amp;", "&")
        server.kill()
        tablet.page.goto(f"{server.url}/g/{club.id}/desk")
        came = [*MEMBERS[:22], MEMBERS[39]]
        desk.begin("last", MEMBERS[22:32])
        desk.seat(1, [4] * 7 + [5])
        tablet.page.get_by_text("Latecomers and guests").click()
        desk.check_in(MEMBERS[32:36])
        desk.press("Seat them at a new table")
        assert {name for sides in desk.tables() for side in sides for name in side} == {
            *came,
            *MEMBERS[22:36],
        }
        desk.enter_all()
        tablet.page.clock.fast_forward("01:00:00")
        tablet.page.reload()
        desk.seat(2, [4] * 8 + [5])
        desk.enter_all()
        expect(tablet.page.locator("#signal")).to_contain_text("No signal")
        desk.check_ranking()
        score_on_a_phone(phone, link, desk.tables()[0], (8000, 12000))

        server.start_again(env=WITH_RUNTIME)
        eventually(lambda: len(club.history()) == len(desk.season) + len(desk.games))
        phone.page.reload()
        expect(tablet.page.get_by_role("heading", name="Two results for game 2, table 1")).to_be_visible()
        audit(tablet)
        desk.press("Use this one")
        desk.games[2, 1] = list(zip(desk.tables()[0], (8000, 12000), strict=True))
        desk.end()

        eventually(lambda: club.evening().over)
        tablet.page.goto(f"{server.url}/g/{club.id}/standings?season=all")
        rows = tablet.page.locator("#standings tbody tr").evaluate_all(RANKING)
        expected = by_hand(desk.season, MEMBERS, lambda played, wins, _: (wins, Fraction(wins, played)))
        assert [(place, name, int(played), int(wins)) for place, name, played, wins, *_ in rows] == [
            row[:4] for row in expected
        ]
        tablet.page.goto(f"{server.url}/g/{club.id}/evenings")
        expect(tablet.page.locator("a.tile")).to_have_count(3)
        tablet.page.locator("a.tile").first.click()
        desk.check_ranking()
