"""Nobody's work in the rules editor is lost: by leaving, by another's save, or by a lost answer."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

PILE, DRAWN, NAME = "Cards from the pile", "Cards drawn", "Name of these rules"


@pytest.fixture
def page(sit_down):
    player = sit_down()
    player.page.goto(f"{player.site}/rules/hand-and-foot/edit")
    return player.page


@pytest.fixture
def tabs(page):
    """Two editors of the same saved rules."""
    address = save(page)
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{address}/edit")
    return page, other


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True, include_hidden=True)


def fill(page, label, text):
    page.get_by_role("searchbox").fill(label)
    box(page, label).fill(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def save(page, *then):
    """The address of the saved rules."""
    for name in ("Save", *then):
        press(page, name)
    expect(page.get_by_role("link", name="Play", exact=True)).to_be_visible()
    return page.url.partition("?")[0]


def stored(page):
    """The differences of all this browser's rules, by name."""
    site = page.url.partition("/rules")[0]
    keys = re.findall(r'/rules/([\w-]+)/edit" aria-label="Change', page.request.get(f"{site}/rules").text())
    files = [tomllib.loads(page.request.get(f"{site}/rules/{key}/file").text()) for key in keys]
    return {each["name"]: {key: each[key] for key in list(each)[3:]} for each in files}


def lose_the_answer_to_save(page):
    """Returns the id that it held."""
    lost = {}

    def lose(route):
        cookies = page.context.cookies()
        lost.update(route.fetch().json())
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        route.abort()

    page.route("**/api/rules", lose, times=1)
    press(page, "Save")
    expect(page.locator("#standing")).to_contain_text("Nothing that you typed is lost.")
    return lost["id"]


def test_every_way_out_asks_first(page):
    editor = page.url
    fill(page, PILE, "5")
    for link in ("Cancel", "Home", "House rules"):
        page.get_by_role("link", name=link, exact=True).tap()
        press(page, "Keep editing")
        expect(box(page, PILE)).to_have_value("5")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.go_back()
    page.goto(editor)
    expect(box(page, PILE)).to_have_value("5")
    fill(page, DRAWN, "3")
    press(page, "Drop them")
    press(page, "Keep editing")
    page.get_by_role("link", name="Cancel").tap()
    press(page, "Drop my changes")
    page.get_by_role("link", name="Change", exact=True).tap()
    expect(page.locator("#standing")).to_have_text("No changes.")
    page.get_by_role("link", name="Cancel").tap()
    expect(page.get_by_role("link", name="Play", exact=True)).to_be_visible()
    assert asked == ["beforeunload"]


def test_an_older_tab_combines_its_changes_with_the_newer_ones(tabs):
    older, newer = tabs
    fill(older, PILE, "3")
    fill(newer, PILE, "5")
    fill(newer, DRAWN, "3")
    save(newer)
    for reloaded in (False, True):
        if reloaded:
            older.reload()
        press(older, "Save")
        expect(older.get_by_role("dialog").get_by_role("listitem")).to_have_text(
            [f"{DRAWN}: 3", f"{PILE}: 5You changed this too. Combining keeps yours."]
        )
        press(older, "Keep editing")
    assert stored(older) == {"Our Hand and Foot": {"pile_take": 5, "draw": 3}}
    save(older, "Combine and save")
    assert stored(older) == {"Our Hand and Foot": {"pile_take": 3, "draw": 3}}


def test_combining_keeps_rows_that_the_older_page_has_no_boxes_for(tabs):
    older, newer = tabs
    bands = [[100 * n, 50 + n] for n in range(7)]
    address = newer.url.removesuffix("/edit")
    for rows in (5, 7):
        newer.goto(f"{address}/edit")
        newer.get_by_role("searchbox").fill("minimums by score")
        newer.locator("[name=minimums_by_score][value=typed]").check()
        for index, figure in enumerate(figure for band in bands[:rows] for figure in band):
            newer.locator(f'[name="minimums_by_score.{index}"]').fill(str(figure))
        save(newer)
    fill(older, PILE, "3")
    save(older, "Combine and save")
    assert stored(older) == {"Our Hand and Foot": {"pile_take": 3, "minimums_by_score": bands}}


def test_an_older_tab_saves_a_copy(tabs):
    older, newer = tabs
    fill(older, PILE, "3")
    fill(newer, PILE, "5")
    save(newer)
    save(older, "Save mine as a copy")
    assert stored(older) == {"Our Hand and Foot": {"pile_take": 5}, "Our Hand and Foot (2)": {"pile_take": 3}}


@pytest.mark.parametrize("reloaded", [False, True])
def test_changes_to_rules_that_were_deleted_meanwhile_are_kept(tabs, reloaded):
    page, other = tabs
    fill(page, DRAWN, "3")
    page.goto(save(page) + "/edit")
    fill(page, PILE, "3")
    other.goto(page.url.removesuffix("/edit"))
    press(other, "Delete")
    press(other, "Delete the rules")
    other.wait_for_url("**/rules")
    if reloaded:
        page.reload()
        page.get_by_role("link", name="Go on with my changes").tap()
    save(page, *([] if reloaded else ["Save as new rules"]))
    assert stored(page) == {"Our Hand and Foot": {"pile_take": 3, "draw": 3}}


@pytest.mark.parametrize("then", ["nothing", "edit", "reload and edit"])
def test_a_browsers_first_save_is_repeated_after_its_answer_was_lost(page, then):
    fill(page, PILE, "5")
    key = lose_the_answer_to_save(page)
    if "reload" in then:
        page.reload()
    if "edit" in then:
        fill(page, PILE, "3")
    assert save(page).endswith(f"/{key}")
    assert stored(page) == {"Our Hand and Foot": {"pile_take": 3 if "edit" in then else 5}}


def test_a_lost_answer_is_no_conflict_and_its_old_draft_replaces_no_rules(page):
    preset = page.url
    fill(page, PILE, "5")
    lose_the_answer_to_save(page)
    page.goto(preset)
    box(page, NAME).fill("Friday")
    page.goto(save(page) + "/edit")
    fill(page, PILE, "4")
    lose_the_answer_to_save(page)
    fill(page, PILE, "3")
    save(page)
    assert stored(page) == {"Our Hand and Foot": {"pile_take": 5}, "Friday": {"pile_take": 3}}
