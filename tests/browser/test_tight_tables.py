"""Everything that a decision needs is in view on the smallest screens, late in a round, with a hint open."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import INDICES_SHOW, check
from tests.browser.player import Screen
from tests.browser.tight_tables import TABLES, melds

SIZES = [(375, 553), (360, 640), (390, 664), (750, 342), (507, 768), (768, 1024), (1024, 768)]
# The rank on a card's face is drawn 43 hundredths of the card's width high, and then scaled.
FAULTS = """() => {
    const faults = [];
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.getClientRects().length);
    const name = (element) => element.closest("[data-place]")?.dataset.place
        ?? element.getAttribute("class");
    const felt = document.querySelector(".felt");
    if (document.querySelector(".crowded") || felt.scrollHeight > felt.clientHeight + 1)
        faults.push("it scrolls");
    const things = shown(".felt :is(.meld, .slot, .plate, .needs, .pile), .button, .advice p");
    const boxes = things.map((each) => each.getBoundingClientRect());
    boxes.forEach((box, index) => {
        if (box.top < -1 || box.bottom > innerHeight + 1) faults.push(`${name(things[index])} is cut off`);
        const covers = (other) => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1
            && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
        if (boxes.slice(0, index).some(covers)) faults.push(`${name(things[index])} lies over something`);
    });
    for (const rank of shown(":is(.meld, .slot, .column, .hand, .spot) :is(.card, .glyph)")) {
        const { width, height } = rank.getBoundingClientRect();
        const placed = getComputedStyle(rank).getPropertyValue("--rank-at");
        const scale = /scale\\((.*)\\)/.exec(placed)?.[1] ?? 1.08;
        const high = rank.matches(".glyph") ? (height * 43) / 44 : width * 0.43 * scale;
        const least = rank.closest(".far, .threes") ? 14 : 20;
        if (rank.dataset.card !== "??" && high < least) faults.push(`${name(rank)} has a rank ${high} high`);
    }
    return faults;
}"""

IS_PAGED_TO = """(meld) =>
    meld.getBoundingClientRect().bottom < meld.closest(".far").getBoundingClientRect().bottom"""


def open_hint(player):
    player.press("Hint")
    expect(player.button("Do it")).to_be_visible(timeout=90_000)


def at_each_size(player, sizes=SIZES):
    for size in sizes:
        player.screen = Screen(*size)
        player.page.set_viewport_size({"width": size[0], "height": size[1]})
        player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert player.page.evaluate(FAULTS) == [], size
        assert all(player.page.locator(".hand .card").evaluate_all(INDICES_SHOW)), size
        check(player)


@pytest.mark.parametrize("game", TABLES)
def test_a_late_round_fits_every_size(sit_down, server, game):
    rules, position = TABLES[game]
    table = server.stored_table(rules, 1 if game == "solitaire" else 4, position)
    player = sit_down(table, reduced_motion="reduce")
    open_hint(player)
    at_each_size(player)
    player.prefer(cardSize="largest")
    open_hint(player)
    at_each_size(player, [SIZES[0], *SIZES[-3:]])


def test_all_that_fits_is_set_out_on_the_smallest_phone(sit_down, server):
    player = sit_down(
        server.stored_table(*TABLES["hand-and-foot"][:1], 4, TABLES["hand-and-foot"][1]),
        reduced_motion="reduce",
    )
    player.press("Set out all")
    expect(player.prompt).to_contain_text("Ready")
    at_each_size(player, SIZES[:4])


def test_a_large_hand_gives_way_before_the_felt_is_paged(sit_down, server):
    rules, position = TABLES["hand-and-foot"]
    mine = {"hands": ["4d 7c 7c 9s 9c Jh 2d 2d"], "melds": position["melds"][::-1]}
    table = server.stored_table(rules, 4, position | mine)
    player = sit_down(table, reduced_motion="reduce")
    player.prefer(cardSize="largest")
    open_hint(player)
    at_each_size(player)


def test_a_stack_shows_its_suits_where_there_are_sequences(sit_down, server):
    player = sit_down(server.stored_table("samba", 4, TABLES["samba"][1]), reduced_motion="reduce")
    at_each_size(player, SIZES[:1])
    eights = player.page.get_by_role("button", name="three eights").locator(".pip")
    suits = [each.get_attribute("class")[-1] for each in eights.all() if each.is_visible()]
    assert suits == ["d", "h", "s"]


@pytest.mark.parametrize("game", ["hand-and-foot", "golf"])
def test_a_late_second_tap_on_hint_or_do_it_lands_on_no_move(sit_down, server, game):
    player = sit_down(server.stored_table(TABLES[game][0], 4, TABLES[game][1]), reduced_motion="reduce")
    for size in SIZES:
        at_each_size(player, [size])
        buttons = [each.bounding_box() for each in player.page.locator(".say-and-do .button").all()]
        open_hint(player)
        box = player.button("Do it").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert not [
            each
            for each in buttons
            if each and 0 < x - each["x"] < each["width"] and 0 < y - each["y"] < each["height"]
        ], size
        player.press("No thanks")


def test_a_larger_table_pages_with_a_sign(sit_down, server):
    position = {"melds": [melds("43 53 63 73 83 93 T3") for _ in range(8)]}
    player = sit_down(server.stored_table("hand-and-foot-singles", 8, position, range(8)), screen="phone")
    player.page.set_viewport_size({"width": 375, "height": 553})
    last = player.place("meld 7 7")
    expect(player.button("More players")).to_be_in_viewport(ratio=1)
    expect(last).not_to_be_in_viewport()
    while not last.evaluate(IS_PAGED_TO):
        player.press("More players")
    expect(last).to_be_in_viewport(ratio=1)


def test_the_solitaire_lesson_fits_the_smallest_phone(sit_down):
    player = sit_down(screen="phone", reduced_motion="reduce")
    player.press("Learn Golf Solitaire")
    player.adopt_table()
    at_each_size(player, SIZES[:4])
    at_each_size(player, SIZES[:1])
    assert (
        player.page.locator(".columns").bounding_box()["y"]
        >= player.page.locator(".felt").bounding_box()["y"]
    )
