"""What several browser tests do on a page."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect


def corner(target):
    box = target.bounding_box()
    return {"x": box["x"] + 14, "y": box["y"] + 18}


def drag(player, source, target):
    """`target` is an element, or how far to go down the screen."""
    # The hand closes up when the last drop is answered, and another card would be under the finger.
    expect(player.page.locator("#page")).to_have_attribute("data-busy", "false")
    start = corner(source)
    end = {**start, "y": start["y"] + target} if isinstance(target, int) else corner(target)
    path = [{key: start[key] + (end[key] - start[key]) * step / 4 for key in start} for step in range(5)]
    if player.screen.touch:
        devtools = player.page.context.new_cdp_session(player.page)
        for kind, points in [("Start", [start]), *(("Move", [each]) for each in path), ("End", [])]:
            devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        player.page.mouse.move(**start)
        player.page.mouse.down()
        player.page.mouse.move(**end, steps=4)
        player.page.mouse.up()


def play(player, source, target, *moves):
    before = player.table.moves()
    drag(player, source, target)
    player.table.wait_for_moves([*before, *moves])
    player.catch_up()


def in_hand(player, card):
    return player.page.locator(f'.hand button:has([data-card="{card}"])').first


def scan(code):
    expect(code.locator("path")).not_to_have_attribute("d", "")
    return zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text


def editor(sit_down, preset="hand-and-foot", **options):
    player = sit_down(**options)
    player.page.goto(f"{player.site}/rules/{preset}/edit")
    return player


def box(player, label):
    return player.page.get_by_role("textbox", name=label, exact=True)


HAS_FOCUS = "element => element.closest('button') === document.activeElement"


def enter(player, *targets):
    """Tabs to each, and presses Enter."""
    for target in targets:
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate(HAS_FOCUS):
                break
            player.page.keyboard.press("Tab")
        assert target.evaluate(HAS_FOCUS)
        player.page.keyboard.press("Enter")
        player.catch_up()


def share(sit_down, table, seats=(0, 1)):
    player = sit_down(screen="upright", reduced_motion="reduce")
    player.page.goto(f"{table.link()}#seat=" + ",".join(table.tokens[seat] for seat in seats))
    player.table, player.seat = table, seats[0]
    return player


def field(player, name):
    return player.page.get_by_role("textbox", name=name, exact=True)


def expect_totals(player, *totals):
    expect(player.page.locator(".totals .points")).to_have_text(list(totals))
