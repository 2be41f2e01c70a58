"""Setting house rules in the browser, and meeting them at the table and on paper."""

import re

import pytest
from playwright.sync_api import expect

from cardnight.engine.catalogue import PRESETS
from tests.browser.actions import box, editor
from tests.browser.checks import LOOKS, audit
from tests.engine.helpers import MIXES
from tests.positions import BOOKS, LATE
from tests.serving import change, tables_at


def question(player, name):
    return player.page.locator(f"#rule-{name}")


def save(player):
    player.press("Save")
    expect(player.page.get_by_role("link", name="Play", exact=True)).to_be_visible()


def rig(player, position):
    """Sets the cards of the table that the page has made, and leaves its rules as they are."""

    def deal_again(table):
        table.series = None
        return table.start(position)

    with tables_at(player.server.data) as service:
        change(service, player.table.id, deal_again)
    player.page.reload()
    player.catch_up()


def test_the_table_enforces_what_was_set_in_the_form(sit_down):
    player = sit_down(reduced_motion="reduce")
    page = player.page
    page.get_by_role("link", name="House rules").tap()
    page.get_by_role("link", name="Start from this: Hand and Foot", exact=True).tap()
    box(player, "Name of these rules").fill("Thursday rules")
    for label, figure in [
        ("Cards dealt: Hand", 12),
        ("Cards dealt: Foot", 12),
        ("Books to go out: Clean", 3),
        ("Cards from the pile", 5),
    ]:
        box(player, label).fill(str(figure))
    expect(page.locator(".changed legend")).to_have_text(
        ["Cards dealt", "Cards from the pile", "Books to go out"]
    )
    save(player)
    expect(page.locator(".printed")).to_contain_text("a hand of 12 cards and a foot of 12")

    player.visit(None, None)
    page.locator("[data-opens=canasta]").tap()
    page.get_by_role("radio", name="Thursday rules").check()
    player.press("Play with bots")
    player.adopt_table()
    expect(page.locator(".rules-name")).to_have_text("Thursday rules")
    expect(page.locator(".hand button")).to_have_count(12)
    expect(page.get_by_role("group", name="Your foot, 12 cards")).to_be_visible()

    rig(
        player,
        {"melds": [BOOKS], "hands": ["9s 9h"], "feet": ["", "7s", ""], "discards": "9d 4s 4h 4d 4c 8s 8h"},
    )
    player.make("take 9d 9s 9h")
    assert (player.hand(), player.catch_up()["view"]["discards"]) == ("4s 4d 4c 4h", "8s 8h")
    player.choose("4s 4d 4c 4h")
    player.press("Meld")  # under the preset, these books would do
    expect(player.prompt).to_contain_text("your side still needs 1 clean book")
    player.press("We play it differently")
    player.press("Read the rule")
    expect(player.panel.locator(".sought")).to_contain_text("Your side needs 3 clean books")
    expect(player.panel.locator(".sought")).to_be_in_viewport()


def test_a_clash_is_explained_in_place_and_nothing_typed_is_lost(sit_down):
    player = editor(sit_down, screen="phone")
    page = player.page
    box(player, "Our own rules: One rule on each line").fill("No humming.")
    page.get_by_role("searchbox").fill("extra packs")
    expect(question(player, "extra_decks")).to_be_visible()
    page.get_by_role("searchbox").fill("float")
    expect(page.locator("details .question:visible legend")).to_have_text(["Floating"])
    expect(question(player, "floating")).to_be_in_viewport(ratio=1)
    question(player, "floating").get_by_label("Yes").check()
    page.get_by_role("searchbox").fill("dead")
    question(player, "dead_ranks").get_by_label("Yes").check()
    player.press("Save")
    expect(question(player, "dead_ranks").locator(".alert")).to_contain_text("neither added to nor started")
    question(player, "dead_ranks").locator(".alert").get_by_role("link").first.tap()
    expect(question(player, "closed_books").locator(".alert")).to_be_in_viewport()

    page.reload()
    expect(page.locator(".tally:not(:empty)")).to_have_text(["1 changed, 2 to mend", "1 changed"])
    player.press("Save")
    question(player, "dead_ranks").get_by_role("button", name="Put back").tap()
    page.route("**/api/rules", lambda route: route.abort())
    expect(page.locator("#standing")).to_have_text("2 changes.")
    player.press("Save")
    expect(page.locator("#standing")).to_contain_text("Nothing that you typed is lost.")
    page.unroute("**/api/rules")
    save(player)
    expect(page.locator(".printed")).to_contain_text(re.compile("You may float.*No humming", re.S))


def test_search_knows_players_words_and_the_form_follows_their_number(sit_down):
    player = editor(sit_down)
    page = player.page
    for words, name in [
        ("freeze", "frozen_pile"),
        ("7s", "wilds_by_rank"),
        ("perfect deal", "exact_cut"),
        ("winning score", "target"),
    ]:
        page.get_by_role("searchbox").fill(words)
        expect(page.locator(f'details #rule-{name}:visible, #found [href="#rule-{name}"]')).to_have_count(1)
    expect(question(player, "books_alone")).to_be_hidden()
    page.get_by_label("How many of you play").select_option("2")
    expect(question(player, "books")).to_be_hidden()
    expect(question(player, "books_alone")).to_contain_text("For 2 players: clean 1, dirty 1")


def test_sharing_by_link_and_by_file(sit_down, tmp_path):
    ours = editor(sit_down, "golf-6")
    box(ours, "Columns").fill("4")
    save(ours)
    ours.press("Share")
    link = ours.page.get_by_role("textbox", name="The link to these rules").input_value()
    with ours.page.expect_download() as download:
        ours.page.get_by_role("link", name="Download as a file").tap()
    assert download.value.suggested_filename == "our-six-card-golf.toml"

    theirs = sit_down()
    theirs.page.goto(link)
    theirs.page.get_by_role("link", name="Play", exact=True).tap()
    theirs.press("Play with bots")
    expect(theirs.page.locator(".near .slot")).to_have_count(8)

    theirs.page.goto(f"{theirs.site}/rules")
    (tmp_path / "bad.toml").write_text('based_on = "golf-6"\nrows = 9')
    theirs.page.locator("[type=file]").set_input_files(tmp_path / "bad.toml")
    expect(theirs.page.get_by_role("alert")).to_contain_text("bad.toml, line 2: rows must be")
    theirs.page.locator("[type=file]").set_input_files(download.value.path())
    theirs.page.get_by_role("link", name="Compare").tap()
    expect(theirs.page.locator(".differences td")).to_have_text(
        [re.compile("grid of 8 cards"), re.compile("grid of 6 cards")]
    )
    theirs.page.go_back()
    theirs.press("Delete")
    theirs.press("Delete the rules")
    expect(theirs.page.get_by_role("heading", level=1)).to_have_text("House rules")
    expect(theirs.page.get_by_role("heading", name="Your rules")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_sheet_prints_on_two_pages_at_most(sit_down, server, paper):
    page = sit_down(screen="desktop").page
    busiest = [max(mixes, key=lambda mix: len(mix.house)) for mixes in MIXES.values()]
    tables = [server.table(mix.preset, mix.players, house=mix.house, start=False) for mix in busiest]
    for path in [*(f"/rules/{key}" for key in PRESETS), *(f"/t/{table.id}/rules" for table in tables)]:
        page.goto(server.url + path)
        assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 2, path


def test_everyone_sees_the_hosts_adjustment(sit_down, server):
    table = server.stored_table("golf-6", 2, LATE, (0, 1), {"knock": True})
    host, guest = sit_down(table, 0), sit_down(table, 1, "phone")
    host.make("knock")
    host.press("Adjust a score")
    host.press("East")
    host.page.get_by_label("What for").fill("Hole in one")
    host.page.get_by_label("Points").fill("5")
    host.press("Take them away")
    audit(host)
    host.press("Adjust the score")
    expect(guest.page.get_by_label("The host’s adjustments")).to_have_text("Hole 1: You, −5: Hole in one")
    expect(guest.page.locator(".result").last).to_contain_text("Hole in one (host)−5This hole8")
    expect(guest.button("Adjust a score")).to_have_count(0)


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_each_page_fits_and_passes_axe(sit_down, look):
    player = editor(sit_down, **look)
    box(player, "Name of these rules").fill("W" * 60)
    player.page.get_by_role("searchbox").fill("e")
    question(player, "minimums_by_score").get_by_label("Yes").check()
    expect(player.page.locator(".alert")).to_have_count(1)
    audit(player)
    player.press("Put back: Opening minimums by score")
    box(player, "Cards from the pile").fill("5")
    save(player)
    player.press("Share")
    audit(player)
    for path in (player.page.url.replace("?", "/compare?"), f"{player.site}/rules"):
        player.page.goto(path)
        audit(player)
