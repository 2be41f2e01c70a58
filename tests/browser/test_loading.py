"""Using a page whose scripts are still on their way, or never come."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.test_every_page import audit
from tests.browser.test_house_rules import box, editor
from tests.serving import eventually

IN_EVERY_PAGE = "**/static/js/dom.js"


@contextmanager
def before_the_scripts(player, path):
    page, held = player.page, []
    page.route(IN_EVERY_PAGE, lambda route: held.append(route), times=1)
    page.goto(player.site + path, wait_until="commit")
    yield page
    eventually(lambda: page.evaluate("document.readyState") == "interactive" and held)
    held[0].continue_()


def test_a_form_is_sent_once_with_what_was_typed(sit_down):
    ada, sent = sit_down(), []
    ada.page.on("request", lambda request: sent.append(request.url))
    with before_the_scripts(ada, "/groups") as page:
        page.get_by_label("The group’s name").fill("The Lovelaces")
        page.get_by_label("Your name").fill("Ada")
        page.get_by_label("Your name").press("Enter")
        ada.button("Start the group").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Lovelaces")
    assert [url for url in sent if "/api/groups" in url or "Lovelaces" in url] == [f"{ada.site}/api/groups"]


def test_only_the_last_button_counts(sit_down):
    with before_the_scripts(sit_down(), "/") as page:
        for game in ("canasta", "golf"):
            page.locator(f"[data-opens={game}]").tap()
    expect(page.locator("dialog[open]")).to_have_id("golf")


def test_a_chosen_file_is_read(sit_down):
    with before_the_scripts(sit_down(), "/replay") as page:
        page.locator("input").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Milk"})
    expect(page.get_by_role("alert")).to_contain_text("a.txt, line 1")


def test_a_changed_rule_joins_the_draft_and_is_not_taken_for_the_saved_one(sit_down):
    player = editor(sit_down)
    hand, pile = box(player, "Cards dealt: Hand"), box(player, "Cards from the pile")
    as_saved = pile.input_value()
    hand.fill("12")
    pile.fill("5")
    with before_the_scripts(player, "/rules/hand-and-foot/edit") as page:
        pile.fill("4")
    expect(page.locator("#standing")).to_have_text("2 changes.")
    page.reload()
    assert (hand.input_value(), pile.input_value()) == ("12", "4")
    page.locator("[data-discards]").tap()
    expect(pile).to_have_value(as_saved)


def test_a_page_whose_script_never_came_says_so_and_keeps_what_is_typed(sit_down):
    ada = sit_down(screen="phone")
    ada.page.route(IN_EVERY_PAGE, lambda route: route.abort(), times=1)
    ada.page.goto(f"{ada.site}/groups")
    expect(ada.page.get_by_role("alert")).to_contain_text("Part of this page did not arrive.")
    ada.page.get_by_label("The group’s name").fill("The Lovelaces")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Start the group").tap()
    audit(ada)
    assert (ada.page.url, ada.page.get_by_label("Your name").input_value()) == (f"{ada.site}/groups", "Ada")
    with ada.page.expect_event("load"):
        ada.button("Try again").tap()
    expect(ada.page.get_by_role("alert")).to_have_count(0)
