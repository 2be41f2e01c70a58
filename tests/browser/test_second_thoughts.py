"""Asking first, the second tap, and time to undo."""

import pytest
from playwright.sync_api import expect

from tests.positions import BOOKS, LATE

OPENED = {"phase": "play", "melds": [f"9s 9h 9d, {BOOKS}"], "hands": ["4s 9c Kc 2h Ah"]}


def throw(player, card):
    player.choose(card)
    player.press("Discard")


@pytest.mark.parametrize(
    ("card", "house", "question"),
    [
        ("2h", {}, "Discard the 2 of hearts? It is wild."),
        ("9c", {}, "Discard the 9 of clubs? It fits your nines."),
        ("Kc", {"closed_books": "naturals"}, "Discard the king of clubs? It fits your kings."),
    ],
)
def test_throwing_a_good_card_asks_first(sit_down, server, card, house, question):
    table = server.stored_table("hand-and-foot", 2, OPENED, (0, 1), house)
    player = sit_down(table)
    throw(player, card)
    expect(player.prompt).to_have_text(question)
    player.press("No")
    assert (player.catch_up()["events"], player.hand('[aria-pressed="true"]')) == ([], card)
    player.press("Discard")
    player.press("Yes")
    expect(player.prompt).to_contain_text("East is playing")
    assert table.moves() == [f"discard {card}"]


@pytest.mark.parametrize(("card", "ask_first"), [("4s", "on"), ("Kc", "on"), ("2h", "off"), ("9c", "off")])
def test_other_throws_do_not(sit_down, server, card, ask_first):
    table = server.stored_table("hand-and-foot", 2, OPENED, (0, 1))
    player = sit_down(table).prefer(askFirst=ask_first)
    throw(player, card)
    expect(player.prompt).to_contain_text("East is playing")


def test_the_second_tap_guards_what_cannot_be_undone(sit_down, server):
    table = server.stored_table("golf-6", 2, LATE, (0, 1), {"discard_taken": True})
    player = sit_down(table)
    player.menu("My settings")
    player.tap(player.panel.get_by_role("group", name="Second tap").get_by_role("button", name="On"))
    player.press("Close")

    player.press("Take")  # this can be undone, so one tap does it
    player.press("Undo")
    player.catch_up()
    player.tap(player.place("stock"))
    expect(player.prompt).to_have_text("Draw from the stock? Tap again to do it.")
    player.tap(player.place("stock"))
    expect(player.place("holding").locator(".card")).to_have_attribute("data-card", "7s")

    player.tap(player.place("grid 0 5"))
    expect(player.button("Yes")).to_be_visible()
    player.tap(player.place("grid 0 6"))  # another card is another question
    player.catch_up()
    expect(player.page.locator(".slot.inviting")).to_have_attribute("data-place", "grid 0 6")
    assert table.moves() == ["draw"]
    player.press("Yes")
    expect(player.prompt).to_contain_text("East")
    assert table.moves() == ["draw", "swap 6"]
