"""Golf Solitaire, by tapping."""

import pytest
from playwright.sync_api import expect

from cardnight.solver import pysol_deal
from tests.browser.checks import audit, check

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
    expect(player.prompt).to_contain_text("The 6 of spades does not go on the 2 of spades.")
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


def test_the_cards_stay_large_when_the_last_column_can_be_played(sit_down, server):
    table = server.stored_table("golf-solitaire", 1, FORK | {"columns": ["9s", *[""] * 5, "8c"]})
    assert sit_down(table, screen="upright").page.locator(".inviting .card").bounding_box()["width"] > 80


def start(player, deal, rules="Golf Solitaire Nothing"):
    """From the home page: the deal of the day, or a deal's number."""
    page = player.visit(None, None).page
    player.tap(page.locator("[data-opens=solitaire]"))
    page.get_by_role("radio", name=rules).check()
    page.get_by_label("Deal of the day" if deal == "today" else "Deal by number").check()
    if deal != "today":
        page.get_by_label("The deal’s number").fill(deal)
    player.press("Play")
    player.adopt_table()
    return player.table


def finish_hole(player):
    """One move by tapping, which the page may hold back, and the rest at speed."""
    shown = player.make("draw")
    while not shown["between_rounds"]:
        shown = player.table.play(0, shown["legal"][-1])
    return player.catch_up()["course"]


@pytest.mark.parametrize("cleared", [False, True], ids=["storage kept", "storage cleared"])
def test_the_days_deal_sets_a_best_only_the_first_time(sit_down, cleared):
    player = sit_down(reduced_motion="reduce")
    start(player, "today")
    best = finish_hole(player)["best_hole"]
    if cleared:
        player.page.goto(f"{player.site}/rules")
        player.page.evaluate("localStorage.clear()")
    start(player, "today")
    expect(player.page.locator(".practice")).to_have_text("Practice: you have seen this deal")
    assert finish_hole(player)["best_hole"] is None
    expect(player.page.locator(".scorecard")).to_contain_text("You had seen the cards of hole 1 before.")
    expect(player.page.locator(".lines dd").first).to_have_text(str(best))
    player.make("ready")
    assert player.make("draw")["course"]["practice"] == [1]


def test_a_deal_is_known_as_a_later_hole_and_under_other_rules(sit_down):
    player = sit_down(reduced_motion="reduce")
    start(player, "8")
    start(player, "7", "round the corner")
    assert finish_hole(player)["practice"] == []
    player.page.route("**/seen", lambda route: route.abort())
    player.make("ready")
    player.press("Turn a card")
    expect(player.prompt).to_contain_text("could not be reached")
    assert player.catch_up()["view"]["stock_size"] == 16
    player.page.unroute("**/seen")
    assert player.make("draw")["course"]["practice"] == [2]


def test_a_look_ahead_at_a_second_table_makes_the_first_practice(sit_down):
    player = sit_down(reduced_motion="reduce")
    first, second = start(player, "7"), start(player, "7")
    assert player.visit(first, 0).make("draw")["course"]["practice"] == []
    player.visit(second, 0).make("draw")
    assert player.visit(first, 0).make("draw")["course"]["practice"] == [1]
    expect(player.page.locator(".practice")).to_be_visible()
    assert player.page.locator(".column .card").first.bounding_box()["width"] > 80, "the note took the room"


def test_a_deal_that_was_seen_in_a_replay_is_practice(sit_down):
    other, player = sit_down(), sit_down(reduced_motion="reduce")
    table = start(other, "7")
    other.make("draw")
    table.post("end", 0).raise_for_status()
    player.page.goto(f"{player.site}/replay/{table.query('open-review', 0).json()['id']}")
    expect(player.page.locator(".column .card")).to_have_count(35)
    start(player, "7")
    assert player.make("draw")["course"]["practice"] == [1]
