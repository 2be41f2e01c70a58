"""A game that is played a turn a day, and its alerts. The browser's own push service is never asked."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import audit, check_sheet
from tests.server.clubs.clubs import Club
from tests.server.tables.helpers import golf
from tests.serving import InProcessServer, eventually

# As a browser's `PushManager`, with the stand-in's subscription.
PUSH_MANAGER = """((json) => {
    Object.defineProperty(Notification, "permission", { value: "granted" });
    const own = { ...json, options: {}, toJSON: () => json };
    PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? own : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.subscribed = btoa(String.fromCharCode(...applicationServerKey));
        return own;
    };
})(%s)"""
SERVER_KEY = "localStorage.subscribed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')"
# A headless browser has nowhere to show a notification.
NOTE_SHOWN = """() => {
    self.registration.showNotification = async (title, { tag }) => { self.shown = [title, tag]; };
}"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
START_URL = """JSON.parse(
    decodeURIComponent(document.querySelector("[rel=manifest]").href.split(",")[1])
).start_url"""
IPAD = {
    "user_agent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/17.0 Safari/605.1.15",
    "before": lambda player: player.page.add_init_script("delete window.PushManager"),
}


@pytest.fixture
def server(tmp_path, push_service):
    with InProcessServer(tmp_path / "data") as running:
        yield running


def slow_golf(server):
    table = golf(server)
    table.post("settings", 0, slow=True).raise_for_status()
    return table


def able_to_subscribe(inbox):
    script = PUSH_MANAGER % json.dumps(inbox.subscription)
    return {"permissions": ["notifications"], "before": lambda player: player.page.add_init_script(script)}


def test_an_alert_reaches_a_tab_that_is_out_of_sight(server, sit_down, push_service):
    table, inbox = slow_golf(server), push_service.inbox(None)
    east = sit_down(table, 1, **able_to_subscribe(inbox))
    east.press("Nudge")
    expect(east.prompt).to_contain_text("North has not asked for alerts")
    east.press("Alert me")
    east.press("Switch alerts on")
    expect(east.panel).to_contain_text("This device will alert you")
    audit(east)
    east.press("Close")
    inbox.server_key = east.page.evaluate(SERVER_KEY)
    east.page.evaluate(HIDE, True)
    table.play(0, "draw", "discard")
    alert = inbox.next()

    tools, found = east.page.context.new_cdp_session(east.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: east.page.evaluate("true") and found)
    message = {"origin": server.url, "registrationId": found[0]["registrationId"], "data": json.dumps(alert)}
    (worker,) = east.page.context.service_workers
    worker.evaluate(NOTE_SHOWN)
    tools.send("ServiceWorker.deliverPushMessage", message)
    assert eventually(lambda: worker.evaluate("self.shown")) == ["Your turn, East", f"/t/{table.id}"]

    east.page.evaluate(HIDE, False)
    expect(east.panel).to_contain_text("North drew from the stock.")
    east.press("Go to the table")
    east.make("draw")

    # As a restore on a new computer leaves them.
    table.post("alerts/off", 1, endpoint=inbox.endpoint).raise_for_status()
    east.page.reload()
    east.catch_up()
    east.menu("Alerts", "Switch alerts off")
    expect(east.panel).to_contain_text("This device can alert you")
    assert not table.post("alerts/status", 1, endpoint=inbox.endpoint).json()["on"]


def test_coming_back_after_a_round_has_ended(server, sit_down):
    table, other = golf(server), slow_golf(server)
    east = sit_down(table, 1, "phone")
    east.visit(other, 1).visit(None, None)
    north = sit_down(table, 0)
    north.menu("Host’s controls", "A turn a day")
    expect(north.button("1 min")).to_have_count(0)
    north.press("Close")
    table.command("chat", 0, text="<b>Sorry</b>").raise_for_status()
    north.make("draw")
    check_sheet(north, north.make("swap 6"))
    north.press("Next hole")
    expect(north.page.locator(".felt")).to_be_visible()
    other.play(0, "draw")  # the later of the two

    east.page.evaluate(HIDE, False)
    first = east.page.locator("#latest a").first
    expect(first).to_contain_text("Your turn")
    expect(first).to_have_attribute("href", f"/t/{table.id}")
    expect(east.page.locator("#latest a").last).to_contain_text("Continue")
    east.tap(first)
    lines = [
        "turn a day",
        "North: “<b>Sorry</b>”",
        "North drew from the stock.",
        "in slot 6",
        "Hole 1 ended.",
    ]
    expect(east.panel.locator("li")).to_contain_text(lines)
    audit(east)
    east.press("See the scores")
    check_sheet(east, table.get(1))
    east.press("Next hole")
    expect(east.page.locator(".felt")).to_be_visible()
    east.table = table
    east.page.reload()
    east.make("flip 1")


def test_a_member_asks_to_hear_of_the_groups_table(server, sit_down, push_service):
    club, inbox = Club(server, "Ada", "Bea"), push_service.inbox(None)
    bea = sit_down(**able_to_subscribe(inbox))
    bea.page.goto(club.link("Bea"))
    bea.press("Switch alerts on")
    expect(bea.button("Switch alerts off")).to_be_visible()
    bea.page.goto(f"{server.url}/g/{club.id}")
    expect(bea.button("Switch alerts off")).to_be_visible()
    audit(bea)
    inbox.server_key = bea.page.evaluate(SERVER_KEY)
    club.begin("golf-6", 2)
    bea.page.goto(server.url + inbox.next()["path"])
    expect(bea.page.get_by_role("heading", name="At the table")).to_be_visible()


def test_an_ipad_is_guided_to_an_icon_that_carries_its_link(server, sit_down):
    table, club = slow_golf(server), Club(server, "Ada", "Bea")
    player = sit_down(table, 1, **IPAD)
    player.press("Alert me")
    expect(player.panel).to_contain_text("Add to Home Screen")
    assert player.page.url == player.page.evaluate(START_URL) == table.link(1)
    player.page.goto(club.link("Bea"))
    expect(player.page.get_by_role("heading", name="Hello, Bea")).to_be_visible()
    player.page.goto(f"{server.url}/g/{club.id}")
    player.press("Alert me when the table opens")
    expect(player.page.locator("#alerts")).to_contain_text("Add to Home Screen")
    assert player.page.url == player.page.evaluate(START_URL) == club.link("Bea")
