"""From a refusal, or from the menu, to rules that the table has agreed."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check

WILDS = {"phase": "play", "hands": ["9s 9h 2c 2d 5c 6c"], "melds": ["Qs Qh Qd"]}


def refused(player, cards):
    player.choose(cards)
    player.press("Meld")
    player.press("We play it differently")


def test_a_refusal_becomes_the_familys_rule(sit_down, server):
    table = server.stored_table("hand-and-foot", 2, WILDS, (0, 1))
    host, guest = sit_down(table), sit_down(table, 1, "phone")
    host.choose("9s 9h 2c 2d")
    host.press("Meld")
    expect(host.button("We play it differently")).to_be_visible()
    check(host)
    host.press("We play it differently")
    way = host.panel.locator(".way", has_text="at most 2 wilds")
    expect(way).to_be_visible()
    check(host)
    host.tap(way.get_by_role("button"))
    expect(host.page.locator(".proposal-note")).to_contain_text("Waiting for East to agree.")
    expect(guest.panel).to_contain_text("at most 2 wilds")
    check(guest)
    guest.press("Yes, I agree")
    host.press("Save to our family’s rules")
    saved = host.panel.get_by_role("link", name="Our Hand and Foot").get_attribute("href")
    host.press("Play on")
    host.press("Meld")
    expect(host.place("meld 0 2")).to_be_visible()
    host.page.goto(server.url + saved)
    expect(host.page.locator(".printed")).to_contain_text("at most 2 wilds")
    expect(host.page.locator(".printed header")).to_contain_text("2 players")


def test_a_take_is_allowed_once_after_a_no(sit_down, server):
    position = {"hands": ["5c 6c"], "discards": "3s 4d"}
    table = server.stored_table("hand-and-foot", 2, position, (0, 1))
    host, guest = sit_down(table, 0, "phone"), sit_down(table, 1)
    for answer in ("No", "Yes, I agree"):
        host.catch_up()
        host.tap(host.place("discards"))
        expect(host.button("We play it differently")).to_be_visible()
        host.press("We play it differently")
        expect(host.button("Allow it this once")).to_be_visible()
        host.press("Allow it this once")
        expect(guest.panel).to_contain_text("take 2 cards from the pile")
        guest.press(answer)
        guest.catch_up()
    host.catch_up()
    assert sorted(host.hand().split()) == ["3s", "4d", "5c", "6c"]
    guest.menu("Log of this round")
    expect(guest.panel).to_contain_text("The table allowed it this once.")
    expect(guest.panel).to_contain_text("East did not agree")


def test_the_menu_changes_a_rule_from_the_next_hole(sit_down, server):
    player = sit_down(server.stored_table("golf-6", 2, None, (0,)))
    player.menu()
    player.tap(player.panel.get_by_role("link", name="Change the rules"))
    player.page.get_by_label("Columns", exact=True).last.fill("4")
    player.page.get_by_role("button", name="Next").click()
    expect(player.panel).to_contain_text("does not fit the cards of the hole in play")
    player.press("Play this way from the next hole")
    player.press("Play on")
    player.menu("Our rules")
    expect(player.panel.locator(".rule-paragraph").first).to_contain_text("From the next hole")
    assert player.catch_up()["rules"]["columns"] == 3


@pytest.mark.parametrize("screen", ["tablet", "upright", "phone-on-its-side"])
def test_a_refusal_can_be_read_beside_a_full_row_of_buttons(sit_down, server, screen):
    table = server.stored_table("hand-and-foot", 2, {"phase": "play", "hands": ["9s 9h 9d 5c 6c"]}, (0, 1))
    player = sit_down(table, screen=screen)
    player.choose("9s 9h 9d")
    player.press("Meld")
    player.button("Lay down").tap(force=True)  # it is dimmed, since the points are too few
    expect(player.button("We play it differently")).to_be_visible()
    assert player.page.locator(".prompt.alert > span").bounding_box()["width"] > 190
    check(player)
