"""Three people and a bot finish a round of Hand and Foot, whatever happens to them on the way."""

import copy

import pytest
from playwright.sync_api import expect

from tests.browser.player import steady_move
from tests.browser.wifi import WiFi
from tests.browser.wiretap import Wiretap
from tests.serving import SEEDED

# A short round: the stock lasts three turns each.
HOUSE = {
    "decks": 2,
    "jokers": 0,
    "packets": [7, 12],
    "books": {"clean": 0, "dirty": 1, "wild": 0},
    "rounds": 2,
}
CALM = {"reduced_motion": "reduce"}


def draw_and_discard(player):
    player.table.wait_for(player.seat)
    player.make("draw")
    player.make(f"discard {player.hand().split()[0]}")


def play_on(table, players, enough):
    """Each taps what `steady` would play, until `enough(table)` holds."""
    while not enough(seen := table.get()):
        for player in players:
            if player.seat in seen["to_act"]:
                player.make(steady_move(player.catch_up()))
                break


def test_hand_and_foot_through_every_mishap(sit_down, seeded_server):
    server, wiretap = seeded_server, Wiretap(seeded_server.data)
    table = server.table("hand-and-foot", 4, people=1, house=HOUSE, start=False)
    with WiFi(server) as wifi:
        host = sit_down(table, 0, "desktop", wiretap.on(0), **CALM)
        east = sit_down(table, None, "tablet", wiretap.on(1), site=wifi.url, **CALM).join("East", 1)
        south = sit_down(table, None, "phone", wiretap.on(2), **CALM).join("South", 2)
        latecomer = sit_down(table, None, "upright", wiretap.on(None), **CALM).join("Late")
        host.press("Add a bot: seat 4")
        host.catch_up()
        host.press("Deal")
        expect(host.page.locator(".hand button")).to_have_count(7)

        # An undo, which everyone sees.
        host.make("draw")
        held = host.hand()
        host.make(f"discard {held.split()[0]}")
        host.press("Undo")
        expect(east.page.locator(".last-move")).to_have_text("North took a move back.")
        assert (host.catch_up()["to_act"], host.hand()) == ([0], held)
        host.make(f"discard {held.split()[1]}")

        # A dropped connection, just as a move is made.
        east.catch_up()
        wifi.state = "silent"
        wifi.reset()
        east.press("Draw")
        expect(east.page.locator(".link-down")).to_contain_text("connection is lost")
        expect(east.prompt).to_contain_text("Your move is on its way")
        expect(host.prompt).to_contain_text("East is not connected.")
        wifi.come_back()
        expect(east.page.locator(".hand button")).to_have_count(9)
        expect(east.page.locator(".link-down")).to_have_count(0)
        east.make(f"discard {east.hand().split()[0]}")

        # A restart in the middle of a turn.
        south.make("draw")
        held = south.hand()
        server.kill()
        for player in (host, east, south):
            expect(player.page.locator(".link-down")).to_be_visible()
        server.start_again(command=SEEDED)
        for player in (host, east, south):
            expect(player.page.locator(".link-down")).to_have_count(0)
        assert south.hand() == held

        # A move to another device, by the personal link.
        south.menu("Play on another device")
        link = south.page.get_by_label("Your personal link").input_value()
        south.page.context.close()
        south = sit_down(south.table, None, "tablet", wiretap.on(2), **CALM)
        south.page.goto(link)
        south.seat = 2
        expect(south.page.locator(".hand button")).to_have_count(9)
        assert (south.hand(), south.page.url) == (held, table.link())
        south.make(f"discard {held.split()[0]}")

        # A stand-in, who leaves when the player is back.
        east.page.goto("about:blank")
        draw_and_discard(host)
        host.press("Let a bot play")
        south.table.wait_for(2)
        expect(south.page.locator(".last-move")).to_contain_text("East’s stand-in discarded")
        with host.glimpses(".banner", "East is back."):
            east.page.goto(f"{wifi.url}/t/{table.id}")

        players = (host, east, south)
        for player in (*players, latecomer):
            player.menu("Log of this round")
            expect(player.panel).to_contain_text("A bot is playing for East.")
            player.press("Close")
        play_on(table, players, lambda seen: seen["between_rounds"])
        for player in (*players, latecomer):
            expect(player.page.locator(".result")).to_have_count(2)
        play_on(table, players, lambda seen: not seen["between_rounds"])
        for player in (*players, latecomer):
            expect(player.page.locator(".round")).to_have_text("Round 2 of 2")
            player.page.goto("about:blank")

    with_cards = [(seat, each) for seat, each in wiretap.heard if each.get("view")]
    assert {seat for seat, _ in with_cards} == {0, 1, 2, None}
    assert (wiretap.leaks(table.id), len(wiretap.pages)) == ([], 1)

    # The check can fail: one seat's message, as if another had got it, and a card in an error.
    seat, message = copy.deepcopy(next(each for each in with_cards if each[0] == 0))
    message["view"]["hands"][1] = next(each for seat, each in with_cards if seat == 1)["view"]["hands"][1]
    wiretap.heard = [(seat, message), (seat, {"code": "no", "message": "Next is Ks."})]
    assert len(wiretap.leaks(table.id)) == 2


@pytest.mark.parametrize("rules", ["golf-6", "golf-4"])
def test_no_browser_hears_of_an_unseen_card_in_golf(sit_down, seeded_server, rules):
    wiretap = Wiretap(seeded_server.data)
    table = seeded_server.table(rules, 3, people=2)
    players = [sit_down(table, seat, before=wiretap.on(seat), **CALM) for seat in (0, 1, None)]
    while not (seen := table.get())["between_rounds"]:
        for seat in {0, 1}.intersection(seen["to_act"]):
            table.play(seat, steady_move(table.get(seat)))
            players[seat].catch_up()  # or the pages fall a whole hole behind
    for player in players:
        player.catch_up()
        player.page.goto("about:blank")
    assert sum("view" in each for _, each in wiretap.heard) > 12
    assert wiretap.leaks(table.id) == []
