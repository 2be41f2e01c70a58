"""Checks that any page must pass."""

from pathlib import Path

from playwright.sync_api import expect

from tests.programs import needed

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`)"""
LINES = """(all) => all.map((element) => {
    const text = new Range();
    text.selectNodeContents(element);
    return text.getClientRects().length;
})"""
LOOKS = {
    "tablet": {"screen": "tablet", "reduced_motion": "reduce"},
    "phone-high-contrast": {"screen": "phone", "reduced_motion": "reduce", "contrast": "more"},
}


def audit(player):
    needed(AXE.exists(), "axe-core", "npm ci")
    if not player.page.evaluate("'axe' in window"):
        player.page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = player.page.evaluate(SERIOUS)
    assert faults == [], faults
    check(player)


LONG_NAMES = ["W" * 40] * 8
FAULTS = """(least) => {
    const faults = [];
    const width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
    for (const element of document.body.querySelectorAll("*:not(svg *, #air *, .deck)")) {
        const box = element.getBoundingClientRect();
        if (!box.width) continue;
        const name = `${element.nodeName}.${element.getAttribute("class")}`;
        if (box.left < -1 || box.right > width + 1) faults.push(`${name} sticks out`);
        const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        const { fontSize, touchAction } = getComputedStyle(element);
        if (hasText && parseFloat(fontSize) < least) faults.push(`${name} has small text`);
        if (!/^(manipulation|pinch-zoom)$/.test(touchAction)) faults.push(`${name} zooms on a double tap`);
        if (element.matches("button, a, input") && Math.min(box.width, box.height) < 43.99) {
            faults.push(`${name} is too small for a finger`);
        }
    }
    return faults;
}"""
# Whether the rank in each card's corner is on the screen, with nothing over it.
INDICES_SHOW = """(cards) => cards.map((card) => {
    const { x, y, width } = card.getBoundingClientRect();
    const at = ([across, down]) => document.elementFromPoint(x + across * width, y + down * width);
    return [[0.1, 0.1], [0.42, 0.5], [0.24, 0.85]].every((point) => card.parentNode.contains(at(point)));
})"""


def check(player):
    faults = player.page.evaluate(FAULTS, 18 if min(player.screen[:2]) > 480 else 15)
    assert faults == [], faults


def as_shown(points):
    return f"{points:,}".replace("-", "−")


def check_sheet(player, table):
    results = player.page.locator(".result")
    expect(results).to_have_count(len(table["totals"]))
    for side, lines in enumerate(table["last_round"]["lines"]):
        figures = [as_shown(line["points"]) for line in lines] + [as_shown(table["scores"][-1][side])]
        expect(results.nth(side).locator("dd")).to_have_text(figures)
        expect(results.nth(side).locator("dt").first).to_have_text(lines[0]["label"])
    expect(player.page.locator('.result [data-card="??"]')).to_have_count(0)
