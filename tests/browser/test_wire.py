"""What the table page sends and loads."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardnight.ui import static_files
from tests.positions import LATE
from tests.server.tables.pushes import pushes_through_a_game
from tests.serving import eventually, tables_at

APPLY = """async ([script, texts]) => {
    const { applyPatch } = await import(script);
    let table;
    const next = (message) => (table = table ? applyPatch(table, message.patch) : message);
    return JSON.stringify(texts.map((text) => next(JSON.parse(text))));
}"""


def record_requests(player):
    """The paths that the browser asks the server for, sockets too. It leaves out what the cache answers."""
    devtools, paths = player.page.context.new_cdp_session(player.page), {}

    def sent(event):
        url = event.get("request", event)["url"]
        if not url.startswith("data:"):
            paths[event["requestId"]] = urlsplit(url).path

    def answered(event):
        if event["response"].get("fromDiskCache"):
            paths.pop(event["requestId"], None)

    devtools.on("Network.requestWillBeSent", sent)
    devtools.on("Network.webSocketCreated", sent)
    devtools.on("Network.requestServedFromCache", lambda event: paths.pop(event["requestId"], None))
    devtools.on("Network.responseReceived", answered)
    devtools.send("Network.enable")
    return paths


def test_a_returning_browser_loads_a_table_in_five_requests(sit_down, server):
    player = sit_down(server.stored_table("golf-6", 2, LATE, people=(0, 1)))
    player.page.goto("about:blank")
    requests = record_requests(player)
    player.page.goto(player.table.link(), wait_until="networkidle")
    expect(player.prompt).to_contain_text("Your turn.")
    assert 2 <= len(requests) <= 5, list(requests.values())


@pytest.mark.parametrize(
    ("rules", "players", "folder"),
    [
        ("golf-6", 2, "golf"),
        ("golf-solitaire", 1, "solitaire"),
        ("canasta", 2, "canasta"),
        ("hand-rummy", 2, "hand"),
    ],
)
def test_a_first_visit_loads_only_its_own_game(sit_down, server, rules, players, folder):
    recorded, table = [], server.table(rules, players, people=players)
    sit_down(table, before=lambda player: recorded.append(record_requests(player)))
    games = {game for path in recorded[0].values() for game in re.findall(r"/games/([^/]+)/", path)}
    assert len(games) == 1
    assert folder in games.pop()


def test_a_move_goes_over_the_socket_and_comes_back_once(sit_down, server):
    heard = []

    def listen(player):
        player.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text))
        )

    player = sit_down(server.stored_table("golf-6", 2, LATE, people=(0, 1)), before=listen)
    player.page.wait_for_load_state("networkidle")
    requests = record_requests(player)
    player.make("draw")
    player.make("discard")
    patches = eventually(lambda: [json.loads(text)["patch"] for text in heard if '"patch"' in text])
    assert [[event["move"] for event in each["events"][2]] for each in patches] == [["draw"], ["discard"]]
    assert [path for path in requests.values() if path.startswith("/api/")] == []


@pytest.mark.parametrize(("name", "players"), [("golf-4", 3), ("hand-and-foot", 4)])
def test_the_page_s_patches_add_up_to_the_whole_table(sit_down, tmp_path, name, players):
    with tables_at(tmp_path) as service:
        spectator, *_, watcher = pushes_through_a_game(service, name, players)
    page, script = sit_down().page, f"/{static_files.folder()}/ui/js/seat/patches.js"
    for pushes in (spectator, watcher):
        messages, tables = map(list, zip(*pushes, strict=True))
        assert json.loads(page.evaluate(APPLY, [script, messages])) == tables
