"""What a daily player leans on: few taps, their own hand, a closer look, pictures, and coming back."""

from playwright.sync_api import expect

from tests.browser.actions import drag, in_hand
from tests.browser.checks import audit
from tests.browser.tight_tables import THIRTY

OPENED = {
    "melds": ["9s 9h 9d, Ks Ks Kh Kh Kd Kd", "Qs Qh Qd 2c"],
    "hands": ["4s 4h 5d 8s 8h 9c Kc"],
    "stock": "8d 6c",
}
WINNING = {
    "round": 9,
    "totals": [20, 40],
    "layouts": ["Ks 5h 7d / Kd 3c (9h)", "4s (4h) Qd / (4d) 2c (Ah)"],
    "stock": "7s",
}
# Each is a button and when it is tapped, in milliseconds. All come before the first has been answered.
TAPS_AT = """(taps) => {
    const start = new Event("now").timeStamp + 5000;
    for (const [selector, after] of taps) {
        const element = document.querySelector(selector);
        const { x, y } = element.getBoundingClientRect();
        const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y });
        element.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: start + after }));
    }
}"""


def test_a_turn_with_three_melds_takes_three_taps_and_a_book_gets_its_moment(sit_down, server):
    player = sit_down(server.stored_table("hand-and-foot", 2, OPENED, (0, 1)), screen="phone")
    player.press("Draw and set out")
    expect(player.page.locator(".staged, .growing")).to_have_count(3)
    assert player.table.moves() == ["draw"]
    audit(player)
    player.tap(in_hand(player, "4h"))
    assert player.hand('[aria-pressed="true"]') == "4s 4h"
    with player.glimpses(".moment", "Clean book for you: kings!"):
        player.press("Lay and discard")
    player.table.wait_for_moves(["draw", "meld 8s 8d 8h, 9c, Kc", "discard 4s"])
    player.catch_up()
    assert (player.hand(), player.hand('[aria-pressed="true"]')) == ("4h 5d 6c", "")


def test_a_tap_on_a_meld_adds_its_naturals_or_else_shows_its_cards_and_points(sit_down, server):
    player = sit_down(server.stored_table("hand-and-foot", 2, OPENED | {"phase": "play"}, (0, 1)))
    player.tap(player.place("meld 0 2"))
    player.table.wait_for_moves(["meld K: Kc"])
    player.catch_up()
    player.tap(player.place("meld 0 2"))
    expect(player.panel.locator(".sought")).to_contain_text("Clean book: kings500 + 70 in cards = 570")
    expect(player.panel.locator(".sought .card")).to_have_count(7)
    audit(player)
    player.press("Close")
    player.press("See the cards and points: East")
    expect(player.panel).to_contain_text("Queens50 in cards")


def test_a_big_hand_is_stacked_and_a_stack_counts_its_cards_out(sit_down, server):
    table = server.stored_table("hand-and-foot", 2, {"phase": "play", "hands": [THIRTY]}, (0, 1))
    player = sit_down(table, screen="phone")
    expect(player.page.locator(".hand button")).to_have_count(14)
    for chosen in (3, 1, 2, 0):
        player.tap(in_hand(player, "Ks"))
        expect(player.page.locator(".hand .chosen")).to_have_count(chosen)
    player.tap(in_hand(player, "Ks"))
    player.press("Discard")
    expect(player.prompt).to_contain_text("It is one of three kings that you chose.")


def test_a_hand_stays_as_it_is_arranged_until_it_is_sorted(sit_down, server):
    player = sit_down(server.stored_table("hand-and-foot", 2, OPENED, (0, 1)))
    drag(player, in_hand(player, "Kc"), in_hand(player, "4s"))
    player.make("draw")
    player.page.reload()
    player.catch_up()
    assert player.hand() == "Kc 4s 4h 5d 8s 8h 8d 9c 6c"
    player.press("Sort by rank")
    assert player.hand() == "4s 4h 5d 6c 8s 8d 8h 9c Kc"


def test_taps_that_come_while_a_move_is_out_are_made_after_it(sit_down, server):
    player = sit_down(server.stored_table("golf-solitaire", 1, {}))
    player.page.evaluate(TAPS_AT, [(".actions button", after) for after in (0, 600, 1200, 1300, 1900)])
    player.table.wait_for_moves(["draw"] * 4)
    golfer = sit_down(server.stored_table("golf-6", 2, WINNING, (0, 1)))
    golfer.page.evaluate(
        TAPS_AT, [("[data-key=stock]", 0), ("[data-key=stock]", 900), ('[data-place="grid 0 2"]', 1200)]
    )
    golfer.table.wait_for_moves(["draw", "swap 2"])


def test_the_rules_stay_open_while_a_move_is_made(sit_down, server):
    player = sit_down(server.stored_table("hand-and-foot", 4, OPENED, range(4)))
    player.menu("Our rules", "Keep open while I play")
    rules = player.page.get_by_role("complementary", name="The rules")
    player.make("draw")
    expect(rules).to_contain_text("book")
    audit(player)
    player.press("Put away")
    expect(rules).to_be_hidden()


def test_a_chosen_picture_is_seen_by_the_others_and_comes_to_the_next_table(sit_down, server):
    first, second = (server.stored_table("hand-and-foot", 4, OPENED, range(4)) for _ in range(2))
    player, partner = sit_down(first), sit_down(first, 2)
    player.menu("My picture", "Penguin")
    seat = partner.page.locator('.far-edge [data-seat="0"]')
    expect(seat.locator(".picture")).to_have_attribute("data-picture", "penguin")
    expect(seat).to_contain_text("partner")
    player.visit(second, 0)
    expect(player.page.locator(".near .picture")).to_have_attribute("data-picture", "penguin")


def test_a_red_three_is_red_in_the_four_colour_deck(sit_down, server):
    table = server.stored_table("hand-and-foot", 2, {"threes": ["3d"]})
    player = sit_down(table, reduced_motion="reduce").prefer(fourColours="on", felt="plum")
    assert player.shows_colour(player.place("threes 0"), (0xBD, 0x17, 0x2B))


def test_home_keeps_the_history_and_plays_again_with_the_same_bots(sit_down, server):
    table = server.stored_table("golf-6", 2, WINNING)
    table.command("change-bot", 0, person=1, bot="expert").raise_for_status()
    player = sit_down(table, screen="phone")
    for move in ("draw", "swap 6"):
        player.make(move)
    expect(player.page.locator(".winner")).to_have_text("You win!")
    player.visit(None, None).press("Your history: 1 game, 1 win")
    expect(player.panel.locator("section")).to_have_text(
        "Six-card Golf · Expert botsWins1 of 1Streak1Average28Best28"
    )
    expect(player.panel.get_by_role("link")).to_have_attribute("href", f"/t/{table.id}/replay?game=1")
    audit(player)
    player.press("Close")
    player.tap(player.page.get_by_role("button", name="Six-card Golf With Maple (Expert) Play again"))
    assert player.adopt_table()["game"] == 2


def test_the_dialog_asks_for_the_bots_level_and_a_left_lobby_does_not_lead(sit_down, server):
    player = sit_down(server.table("golf-6", 3, start=False))
    player.visit(None, None).page.locator("[data-opens=golf]").tap()
    player.page.get_by_role("radio", name="Casual").tap()
    player.press("Play with bots")
    first = player.adopt_table()
    assert {seat["bot"] for seat in first["seats"]} == {None, "casual"}
    player.visit(None, None)
    expect(player.page.locator("#latest a")).to_contain_text(["Continue"])
    expect(player.page.locator("#tables a")).to_contain_text(["Not started"])
    player.tap(player.page.locator("#again"))
    second = player.adopt_table()
    assert (second["id"] != first["id"], second["seats"], second["rules"]) == (
        True,
        first["seats"],
        first["rules"],
    )
