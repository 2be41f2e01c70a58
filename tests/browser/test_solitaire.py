"""Golf Solitaire, by tapping."""

from playwright.sync_api import expect

from cardnight.solver import pysol_deal
from tests.browser.test_every_page import audit
from tests.browser.test_screens import check

# Best is 8, 7, 6. After the six first, a draw strands the rest.
FORK = {"columns": ["", "6d", "", "9s", "", "7s 8c", ""], "foundation": "7h", "stock": "Kc", "stock_size": 1}
CORNERS_SHOW = """(cards) => cards.map((card) => {
    const { x, y, width } = card.getBoundingClientRect();
    const at = ([across, down]) => document.elementFromPoint(x + across * width, y + down * width);
    return [[0.1, 0.1], [0.42, 0.5]].every((point) => card.parentNode.contains(at(point)));
})"""


def test_a_deal_by_its_number_at_every_size(sit_down):
    player = sit_down(screen="phone", reduced_motion="reduce")
    player.tap(player.page.locator("[data-opens=solitaire]"))
    player.page.get_by_label("Deal by number").check()
    player.press("Play")
    expect(player.page.get_by_role("alert")).to_contain_text("A deal's number is from 1")
    audit(player)
    player.page.get_by_label("The deal’s number").fill("2")
    player.press("Play")
    assert player.adopt_table()["view"]["columns"] == pysol_deal(2)["columns"]
    audit(player)
    player.tap(player.place("column 1"))
    expect(player.prompt).to_contain_text("The six of spades does not go on the two of spades.")
    for width, height in ((844, 390), (507, 768), (768, 1024), (1024, 768)):
        player.page.set_viewport_size({"width": width, "height": height})
        player.screen = player.screen._replace(width=width, height=height)
        player.page.evaluate("() => new Promise(requestAnimationFrame)")
        check(player)
        assert player.page.locator(".column .card").evaluate_all(CORNERS_SHOW) == [True] * 35
        expect(player.place("stock")).to_be_in_viewport(ratio=1)


def test_a_lost_hole_is_shown_again_undone_and_won_as_practice(sit_down, server):
    table = server.stored_table("golf-solitaire", 1, FORK, house={"rounds": 1})
    player = sit_down(table, reduced_motion="reduce")
    for move in ("play 2", "draw"):
        player.make(move)
    sheet = player.page.locator(".sheet")
    expect(sheet).to_contain_text("1 hole in 3 (2 under par)")
    expect(sheet).to_contain_text("With every card known, 1 was possible.", timeout=90_000)
    expect(sheet).to_contain_text(
        "On move 1 you played the 6 of diamonds. The way was to play the 8 of clubs."
    )
    expect(sheet.locator(".lines")).to_contain_text("This one!3")
    audit(player)
    player.press("Show me")
    audit(player)
    player.press("Play")
    expect(player.prompt).to_have_text("That scores 1.")
    expect(player.page.locator(".column .card")).to_have_count(1)
    player.press("Done")

    for _ in range(2):
        player.press("Undo")
        player.catch_up()
    expect(player.page.locator(".practice")).to_be_visible()
    player.press("Hint")
    expect(player.page.locator(".hint-note")).to_contain_text("It starts a run of 3 cards.")
    expect(player.page.locator(".column .inviting .card")).to_have_attribute("data-card", "8c")
    for move in ("play 6", "play 6", "play 2", "draw"):
        player.make(move)
    expect(sheet).to_contain_text("Nobody could have done better")
    expect(sheet.locator(".holes b")).to_have_text("1*")
    expect(sheet.locator(".lines")).to_have_text("One hole3")
