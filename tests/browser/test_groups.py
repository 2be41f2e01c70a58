"""A group in the browser: from starting one to the standings."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from cardnight.engine.results import Slot
from tests.browser.checks import LINES, audit
from tests.server.clubs.clubs import SHORT, Club, play_out, played
from tests.server.clubs.helpers import FOUR

CUT_OFF = "(all) => all.map((each) => each.scrollWidth > each.clientWidth)"


def at(sit_down, address, **look):
    player = sit_down(**look)
    player.page.goto(address)
    return player


def seated(player):
    """Once the table's page has taken the token from its address."""
    player.page.wait_for_selector("#page[data-seq]")
    player.page.wait_for_url(lambda url: "#" not in url)
    player.adopt_table()
    return player


def link(player, name):
    return player.page.get_by_role("link", name=name, exact=True)


def test_from_a_new_group_to_a_seat_by_a_lasting_link(sit_down, server):
    ada = at(sit_down, f"{server.url}/groups")
    ada.page.get_by_label("The group’s name").fill("The <b>Lovelaces")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Start the group").click()
    ada.page.get_by_label("Add members").fill("Bea\n\nada")
    ada.button("Add").click()
    expect(ada.page.get_by_role("alert")).to_contain_text("Ada is a member already")
    ada.page.get_by_label("Add members").fill("Bea\n")
    ada.button("Add").click()
    ada.button("Change: Bea").click()
    expect(ada.page.get_by_role("heading", name="Bea")).to_be_focused()  # so no keyboard comes up
    ada.button("Close").click()
    ada.button("Share the group’s link").click()
    bea = at(sit_down, ada.page.locator(".link").input_value(), screen="phone")
    ada.button("Done").click()
    bea.button("I am Bea").click()
    bea.page.locator("#asking [value=yes]").click()
    expect(bea.page.locator(".qr path")).not_to_have_attribute("d", "")
    audit(bea)
    tablet = at(sit_down, bea.page.locator(".link").input_value())
    expect(tablet.page.locator("#waiting")).to_contain_text("Hello, Bea")

    link(ada, "Tonight").click()
    ada.page.get_by_role("link", name="Play online").click()
    expect(ada.page.get_by_label("Players at a table")).to_have_value("2")
    ada.button("Open the tables").click()
    tables = [seated(player).catch_up() for player in (ada, tablet)]
    assert [table["seats"][table["seat"]]["name"] for table in tables] == ["Ada", "Bea"]
    assert tables[0]["id"] == tables[1]["id"]


def test_a_club_night_leads_each_member_on_to_the_next_table(sit_down, server):
    club = Club(server, *FOUR)
    club.begin(club.save_rules(SHORT), 2, same_cards=True)
    ada = seated(at(sit_down, club.link("Ada"), screen="phone"))
    first = ada.table.id
    for table in club.tables():
        play_out(table)
    expect(link(ada, "Back to the group")).to_be_visible()
    expect(ada.button("Play again")).to_have_count(0)
    link(ada, "Back to the group").click()
    expect(ada.page.locator("#evening tbody tr")).to_have_count(4)
    audit(ada)
    club.do("tonight/next", after=1, playing=[0, 1, 2, 3])
    second = seated(ada).table.id
    assert second != first
    for table in club.tables():
        play_out(table)
    club.do("tonight/next", after=2, playing=[0, 1, 2, 3])
    expect(ada.page.get_by_role("heading", name="Your next game is seated")).to_be_visible()
    ada.page.wait_for_url(lambda url: second not in url)
    assert seated(ada).table.id == club.tables(["Ada"])[0].id


def test_an_old_sheet_is_previewed_matched_and_found_in_the_standings(sit_down, server):
    club = Club(server, "Ada", "Jose", "Beatrice")
    ada = at(sit_down, club.link("Ada"), screen="phone")
    expect(ada.page.locator("#waiting")).to_contain_text("Hello")
    ada.page.goto(f"{server.url}/g/{club.id}/upload")
    file = ada.page.locator("[type=file]")
    file.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": b"1" * (5 * 2**20 + 1)})
    expect(ada.page.get_by_role("alert")).to_have_text("big.csv: the file is larger than 5 MB.")
    nine_holes = b"Hole,Ada,Bea,Jos\xe9\n1,12,16,19\n" + b"".join(
        b"%d,1,0,1\n" % hole for hole in range(2, 9)
    )
    file.set_input_files({"name": "old.csv", "mimeType": "text/csv", "buffer": nine_holes + b"9,1,4,2\n"})
    expect(ada.page.locator(".points")).to_have_text(["20", "20", "28"])
    expect(ada.page.locator("[data-means=José] :checked")).to_have_text("New member")
    audit(ada)
    ada.button("Is this Jose?").click()
    ada.page.locator("[data-means=Bea]").select_option(label="Beatrice")
    ada.page.get_by_label("Which game was it?").select_option("golf-6")
    expect(ada.page.locator("#games")).to_contain_text("Six-card Golf")
    assert club.history() == []
    ada.button("Add to the history").click()
    ada.page.wait_for_url("**/games*")
    link(ada, "Standings").click()
    expect(ada.page.locator("#standings .first th")).to_have_text(["Ada", "Beatrice"])
    assert set(ada.page.locator("#standings bdi").evaluate_all(LINES)) == {1}


def test_every_page_of_a_group(sit_down, server):
    names, night = ("Ada", "W" * 40, "<b>", "Dot"), "2025-03-01T19:00:00"
    game = played((names[:2], names[2:]), (12_345, -1_200), (900, 20_000), slot=Slot(night, 1, 1))
    club = Club(server, *names, title="W" * 40, games=[played("Ada Dot", (1, 2), rules="Golf"), game])
    club.do("rules", rules=club.save_rules(SHORT))
    club.begin("hand-and-foot", 4, online=False)
    ada = at(sit_down, club.link("Ada"), screen="phone")
    ada.button("Enter totals: table 1").click()
    audit(ada)
    for field, total in zip(ada.page.locator("[name=totals]").all(), ("14,200", "-35"), strict=True):
        field.fill(total)
    ada.button("Save").click()
    expect(ada.page.locator("#evening .first")).to_contain_text(["14,200"] * 2)
    pages = f"/ /standings?season=2025 /games /games/{game.id} /evenings/{night} /members /rules /plan /next"
    more = "/desk /screen /evenings /print/seating /print/cards /print/results /behind?name=Ada /settings"
    for page in f"{pages} {more}".split():
        ada.page.goto(f"{server.url}/g/{club.id}{page}".rstrip("/"))
        audit(ada)
        assert not any(ada.page.locator(".figures:not(.rounds)").evaluate_all(CUT_OFF)), page
    ada.button("Delete the group").click()
    audit(ada)
    ada.page.locator("#asking [value=yes]").click()
    ada.page.wait_for_url("**/groups")
    expect(ada.page.get_by_role("heading", name="Your groups")).to_have_count(0)
    audit(ada)


def test_a_table_card_opens_its_pad_and_the_evening_prints_and_is_shared(sit_down, server):
    club = Club(server, *FOUR, "<b>", "Fay")
    club.begin("hand-knee-foot", 3, online=False)
    club.totals(club.paper_tables()[0], 300, 200, 100).raise_for_status()
    page = at(sit_down, f"{server.url}/g/{club.id}/print/cards").page
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".qr").last.screenshot())))
    for what, pages in {"seating": 1, "cards": 1, "sheets": 4, "results": 1}.items():
        page.goto(f"{server.url}/g/{club.id}/print/{what}")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == pages, what
    with page.expect_download() as saving:
        page.get_by_role("button", name="Share as a picture").click()
    assert Image.open(saving.value.path()).width == 1080
    page.get_by_role("button", name="Share as text").click()
    ((winner,), *_) = club.history()[0]["sides"]
    assert f"\n1. {winner}: games 1, wins 1, points 300" in page.get_by_role("textbox").input_value()
    page.goto(code.text)
    expect(page.get_by_role("heading", name="Table 2")).to_be_visible()
    expect(page.get_by_label("Player 3")).not_to_have_value("")
