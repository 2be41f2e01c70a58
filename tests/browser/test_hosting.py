"""A host with no terminal: from `cardnight open` to a game with three other cities, and the week after."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from cardnight.server.owner.secret import owner_secret, sign_in_link
from tests.browser.checks import LOOKS, audit
from tests.server.clubs.clubs import Club
from tests.serving import CARDNIGHT, Server, eventually
from tests.tunnels import Internet

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the browser is set as on Linux")

GUESTS = ("Bea", "Cy", "Dot")


class Host:
    """`steps` has all that they do besides the game itself: choosing it, sitting down and dealing."""

    def __init__(self, folder, internet, sit_down):
        self.folder, self.internet, self.sit_down = folder, internet, sit_down
        self.steps, self.process, self.player = ["download"], None, None
        (folder / "browser").write_text(f'#!/bin/sh\necho "$1" > "{folder}/opened"\n')
        (folder / "browser").chmod(0o755)
        self.server = SimpleNamespace(port=0)

    def double_click(self):
        self.steps.append("double-click")
        (opened := self.folder / "opened").write_text("")
        self.process = subprocess.Popen(
            [*CARDNIGHT, "open", "--data", self.folder / "data", "--port", str(self.server.port)],
            env=os.environ | self.internet.environment | {"BROWSER": str(self.folder / "browser")},
            stdout=subprocess.DEVNULL,
        )
        link = eventually(opened.read_text).strip()
        url = self.server.url = link.partition("/owner")[0]
        self.server.port, self.server.http = (
            url.rpartition(":")[2],
            httpx.Client(base_url=url, trust_env=False),
        )
        self.player = self.player or self.sit_down(server=self.server)
        self.player.page.goto(link)
        expect(self.player.page.get_by_role("link", name="Owner’s page")).to_be_visible()
        return self.player

    def open_table(self):
        page = self.player.page
        page.locator("[data-opens=golf]").click()
        self.player.panel.get_by_role("radio", name="4", exact=True).click()
        self.player.button("Play with people").click()
        self.player.join("Ada", 0)

    def choose(self, way):
        self.steps.append(way)
        self.player.tap(self.player.page.get_by_role("button", name=way))

    def send_link(self, label="The table’s link"):
        self.steps.append("send the link")
        return self.player.page.get_by_role("textbox", name=label).input_value()

    def guest(self):
        far_away = {"proxy": {"server": self.internet.proxy}, "ignore_https_errors": True}
        return self.sit_down(server=self.server, screen="phone", site="about:blank", **far_away)

    def quit(self):
        self.player.page.goto(f"{self.server.url}/owner")
        self.player.button("Quit").click()
        self.player.panel.get_by_role("button", name="Quit").click()
        expect(self.player.page.get_by_role("heading", name="cardnight has stopped")).to_be_visible()
        assert (self.process.wait(30), self.internet.tunnels) == (0, {})
        self.steps = []


@pytest.fixture
def host(tmp_path, sit_down):
    with Internet(tmp_path / "internet") as internet:
        host = Host(tmp_path, internet, sit_down)
        yield host
        host.process.kill()
        host.process.wait()


def play_a_move(host, guests):
    host.press("Deal")
    for player in (host, *guests):
        expect(player.place("stock")).to_be_visible()
    table = host.catch_up()
    mover = (host, *guests)[table["to_act"][0]]
    mover.make(mover.catch_up()["legal"][0])
    for player in (host, *guests):
        assert player.catch_up()["seq"] > table["seq"]


def test_four_steps_the_first_week_and_two_the_next(host):
    ada, guests, links = host.double_click(), [host.guest() for _ in GUESTS], []

    def evening(first):
        host.open_table()
        if first:
            audit(ada)
            host.choose("Anywhere, tonight")
        links.append(host.send_link())
        for seat, (guest, name) in enumerate(zip(guests, GUESTS, strict=True), 1):
            guest.page.goto(links[-1])
            guest.join(name, seat)
        play_a_move(ada, guests)

    evening(first=True)
    assert host.steps == ["download", "double-click", "Anywhere, tonight", "send the link"]
    guests[0].menu()
    expect(guests[0].button("Play on another device")).to_be_visible()
    expect(guests[0].button("Add to the home screen")).to_have_count(0)
    expect(guests[0].page.locator("link[rel=manifest]")).to_have_count(0)
    unfinished = ada.table
    host.quit()

    host.double_click()
    evening(first=False)
    assert host.steps == ["double-click", "send the link"]
    assert links[0].partition("/t/")[0] != links[1].partition("/t/")[0]

    # Last week's game is still there, at an address where nobody has a seat.
    ada.page.goto(unfinished.link())
    ada.adopt_table()
    ada.press("Show it")
    link = host.send_link()
    ada.press("Close")
    for seat, (guest, name) in enumerate(zip(guests, GUESTS, strict=True), 1):
        guest.page.goto(link)
        guest.press(f"This is me: {name}")
        ada.press(f"Give {name} the seat back")
        ada.press("Give the seat")
        expect(ada.panel).to_have_count(0)
        assert guest.adopt_table(seat)["seat"] == seat


def test_a_member_at_a_new_address_taps_their_name_and_is_let_in_from_the_table(sit_down, server):
    club = Club(server, "Ada", "Bea")
    club.begin("golf-6", 2, club.names)
    club.link("Bea")
    ada, bea = sit_down(), sit_down(screen="phone")
    ada.page.goto(club.link("Ada"))
    expect(ada.button("Menu")).to_be_visible()
    bea.page.goto(f"{server.url}/g/{club.id}")
    bea.button("I am Bea").click()
    bea.panel.get_by_role("button", name="I am Bea").click()
    number = re.search(r"\d{3}", bea.page.get_by_text("your number is").inner_text())[0]
    expect(ada.page.get_by_text(f"Is this Bea? Their screen shows {number}.")).to_be_visible()
    audit(ada)
    ada.press("Let Bea in")
    expect(bea.button("Change: Bea")).to_be_visible()


def test_a_groups_invite_leads_through_tailscale_and_its_page_lets_a_member_in(host):
    host.internet.install("tailscale")
    host.internet.make("signed-in", "operator")
    ada, bea = host.double_click(), host.guest()
    club = Club(host.server, "Ada", "Bea")
    club.link("Bea")
    ada.page.goto(club.link("Ada"))
    expect(ada.page.get_by_role("heading", name="Hello, Ada")).to_be_visible()
    ada.page.get_by_role("link", name="The group’s page").click()
    ada.button("Invite").click()
    host.choose("Anywhere, every week")
    expect(ada.panel.get_by_role("link", name="Allow Funnel")).to_be_visible()
    expect(ada.panel.get_by_role("textbox")).to_have_count(0)
    audit(ada)
    host.internet.make("allowed")
    link = host.send_link("Invite to")
    assert link == f"https://den.tail1234.ts.net/g/{club.id}"
    ada.button("Change who can join").click()
    host.choose("Anywhere, every week")
    expect(ada.page.get_by_role("heading", name="Close “Anywhere, every week”?")).to_be_visible()
    ada.page.locator("#asking").get_by_role("button", name="Cancel").click()
    ada.button("Back").click()
    ada.button("Done").click()
    bea.page.goto(link)
    bea.button("I am Bea").click()
    bea.panel.get_by_role("button", name="I am Bea").click()
    expect(ada.button("Let Bea in")).to_be_visible()
    audit(ada)
    ada.button("Let Bea in").click()
    expect(bea.page.get_by_text("No table is open yet")).to_be_visible()


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_the_owner_restores_a_deleted_table_from_the_page(sit_down, tmp_path, look):
    with Server(tmp_path) as server:
        table, owner = server.table("golf-6", 2, start=False), sit_down(server=server, **look)
        page = owner.page

        def go(name):
            with page.expect_navigation():
                page.get_by_role("link", name=re.compile(f"^{name}")).last.click()
            audit(owner)

        def confirm(name):
            owner.button(name).click()
            page.locator("#asking").get_by_role("button", name=name).click()

        page.goto(sign_in_link(server.url, owner_secret(tmp_path)))
        page.wait_for_url(f"{server.url}/")
        go("Owner’s page")
        go("Backups")
        owner.button("Back up now").click()
        expect(page.get_by_text("It holds 1 table")).to_be_visible()
        backup = page.url
        go("Tables")
        page.get_by_role("button", name="Change").click()
        confirm("Delete the table")
        expect(page.get_by_text("There is no table here.")).to_be_visible()
        page.goto(backup)
        audit(owner)
        confirm("Restore")
        expect(page.get_by_text("Restored the backup")).to_be_visible()
        go("Tables")
        page.get_by_role("button", name="Change").click()
        confirm("New link for North")
        page.get_by_role("link", name="It is mine").click()
        expect(owner.button("Change: North")).to_be_visible()
        assert table.post("settings", 0, closed=True).status_code == 401
