"""Playing and keeping score with no server: from a family's server that is off, and from a static site."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.actions import box, expect_totals, field
from tests.browser.checks import audit
from tests.browser.on_device import (
    WITH_RUNTIME,
    at_the_table,
    installed,
    start_game,
    wait_for_app,
    write_site,
)
from tests.browser.player import steady_move
from tests.helpers import ROOT
from tests.server.clubs.clubs import Club
from tests.serving import WITH_TINY, ServedTable, Server, eventually
from tests.static_host import SUBFOLDER, static_host

SHORT_ROUNDS = b'name = "Short"\nbased_on = "hand-and-foot"\npackets = [6, 5]\ndecks = 2\ndraw = 4\n'
FULL_DISK = """() => {
    self.diskIsFull = true;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...all) {
        if (self.diskIsFull && this.name === "log") return this.transaction.abort();
        return put.apply(this, all);
    };
}"""


@pytest.fixture
def family_server(tmp_path):
    with Server(tmp_path, env=WITH_RUNTIME) as server:
        wait_for_app(server)
        yield server


@pytest.fixture(scope="module")
def site_files(tmp_path_factory):
    write_site(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def site(site_files):
    with static_host(site_files) as host:
        yield host


@pytest.fixture
def visit(sit_down):
    return lambda where, **options: installed(sit_down(server=where, reduced_motion="reduce", **options))


def go_home(player):
    player.page.goto(player.site)
    return player


def upload_rules(player):
    player.page.get_by_role("link", name="House rules").tap()
    file = {"name": "short.toml", "mimeType": "text/plain", "buffer": SHORT_ROUNDS}
    player.page.locator("input[type=file]").set_input_files(file)
    expect(player.page.get_by_role("heading", name="Short", exact=True)).to_be_visible()
    return re.search(r"/rules/([\w-]+)", player.page.url)[1]


def play_a_round(player, *game):
    table = start_game(go_home(player), *game).play_until(lambda table: table["between_rounds"])
    assert len(table["scores"]) == 1
    return table, player.table.tokens[0]


def keep_a_pad(player, link="Score pad"):
    page = go_home(player).page
    page.get_by_role("link", name=link).tap()
    page.get_by_label("Game").select_option(label="Hand and Foot")
    page.get_by_role("group", name="Players").get_by_role("button", name="2", exact=True).tap()
    for number, name in enumerate(("Ada", "Bea"), 1):
        box(player, f"Player {number}").fill(name)
    player.press("Start scoring")
    for number in range(1, 5):
        player.press(f"Score round {number}")
        if number == 1:
            player.press("Type whole scores")
        field(player, "Score: Ada").fill("1,000")
        field(player, "Score: Bea").fill("-50")
        player.press(f"Save round {number}")
    expect_totals(player, "4,000", "−200")
    return page.url.rsplit("/", 1)[1].partition("#")[0]


def test_with_the_server_off_games_are_played_and_then_found_on_it(visit, family_server):
    club = Club(family_server, "Ada", "Bea")
    player = visit(family_server)
    player.page.goto(f"{player.site}/g/{club.id}")
    key = upload_rules(go_home(player))
    installed(go_home(player))
    family_server.kill()

    player.page.reload()
    expect(player.page.get_by_text("The host’s computer is not answering")).to_be_visible()
    rounds = [play_a_round(player, "golf", "golf-6", 2), play_a_round(player, "canasta", key, 2)]
    pad_id = keep_a_pad(player, "Keep score for")

    family_server.start_again(env=WITH_RUNTIME)
    wait_for_app(family_server)
    for _ in range(2):  # and they are copied once each
        installed(go_home(player))
    for played, token in rounds:
        copy = ServedTable(family_server, played["id"], {0: token}).get(0)
        assert (copy["seq"], copy["scores"], copy["view"]) == (
            played["seq"],
            played["scores"],
            played["view"],
        )
    assert family_server.http.get(f"/api/pads/{pad_id}").json()["totals"] == [4000, -200]
    player.page.goto(f"{player.site}/g/{club.id}/standings")
    cells = player.page.locator("#standings tr", has=player.page.get_by_role("rowheader", name="Ada"))
    expect(cells.locator("td").first).to_have_text("1")
    expect(cells.locator("td").last).to_have_text("4,000")


def test_a_site_in_a_subfolder_plays_offline_and_saves_everything_in_a_file(visit, site_files, tmp_path):
    with static_host(site_files) as first:
        player = visit(first)
        audit(player)
    player.page.reload()
    key = upload_rules(player)
    rounds = [play_a_round(player, "golf", "golf-6", 2), play_a_round(player, "canasta", key, 2)]
    keep_a_pad(player)
    with go_home(player).page.expect_download() as saving:
        player.press("Save everything to a file")
    saving.value.save_as(file := tmp_path / "everything.json")

    with static_host(site_files) as second:
        other = visit(second)
        for _ in range(2):
            other.page.reload()
            with other.page.expect_file_chooser() as choosing:
                other.press("Restore from a file")
            choosing.value.set_files(file)
            expect(other.page.get_by_text("Restored 2 games, 1 score pad and 1 rule set.")).to_be_visible()
        expect(other.page.locator("a.resume")).to_have_count(2)
        for played, _ in rounds:
            other.page.goto(f"{second.url}app.html?/t/{played['id']}")
            assert at_the_table(other).table.get()["scores"] == played["scores"]
        other.page.goto(f"{second.url}app.html?/pad")
        other.page.locator("a.resume").tap()
        expect_totals(other, "4,000", "−200")


def test_a_game_moves_to_the_server_and_a_table_there_offers_practice_when_it_is_off(visit, family_server):
    player = start_game(visit(family_server), "golf", "golf-6", 2)
    before = player.play_until(lambda table: len(table["events"]) > 3)
    player.menu("Play on another device", "Move it there")
    player.page.wait_for_url(f"{family_server.url}/t/{before['id']}")
    assert player.adopt_table()["view"] == before["view"]
    player.play_until(lambda table: table["seq"] > before["seq"] + 4)

    family_server.kill()
    player.page.reload()
    expect(player.page.get_by_text("The host’s computer is not answering.")).to_be_visible()
    audit(player)
    player.page.get_by_role("button", name="Practise").tap()
    player.page.wait_for_url(lambda url: before["id"] not in url)
    assert at_the_table(player).table.get()["rules"] == before["rules"]


def test_a_browser_that_has_cleared_its_storage_goes_on_from_the_servers_copy(visit, family_server):
    player = start_game(visit(family_server), "golf", "golf-6", 2)
    before = player.play_until(lambda table: len(table["events"]) > 3)
    installed(go_home(player)).page.goto("about:blank")
    kinds = "indexeddb,local_storage,cache_storage,service_workers"
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Storage.clearDataForOrigin", {"origin": family_server.url, "storageTypes": kinds})
    go_home(player).page.locator("a.resume").tap()
    assert player.adopt_table()["view"] == before["view"]
    player.play_until(lambda table: table["seq"] > before["seq"] + 4)


def test_two_tabs_a_killed_tab_and_a_full_disk_lose_nothing(visit, site):
    player = start_game(visit(site), "golf", "golf-6", 2)
    first, table = player.page, player.table.wait_for(0)
    player.page = second = first.context.new_page()
    second.goto(first.url)
    table = at_the_table(player).make(steady_move(table))
    first.wait_for_function("seq => document.querySelector('#page').dataset.seq >= seq", arg=table["seq"])
    table = player.play_until(lambda table: "draw" in table["legal"])

    player.page = first
    second.close()
    (worker,) = [each for each in first.workers if each.url.endswith("/worker.js")]
    worker.evaluate(FULL_DISK)
    at_the_table(player).tap(player.place("stock"))
    expect(first.get_by_text("This device has no room to save.").first).to_be_visible()
    assert player.table.get()["seq"] == table["seq"]
    worker.evaluate("self.diskIsFull = false")
    held = eventually(lambda: player.table.get()["view"]["holding"])

    player.page = first.context.new_page()
    first.close()
    go_home(player).page.locator("a.resume").tap()
    assert at_the_table(player).table.get()["view"]["holding"] == held


def test_a_new_version_waits_for_the_home_page_and_opens_the_stored_game(visit, site_files, tmp_path):
    shutil.copytree(site_files, folder := tmp_path / "site")
    with static_host(folder) as host:
        player = start_game(visit(host), "golf", "golf-6", 2)
        page, version = player.page, "JSON.parse(document.documentElement.dataset.site).version"
        old = page.evaluate(version)
        write_site(folder, WITH_TINY)
        page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
        eventually(lambda: page.evaluate("async () => !!(await navigator.serviceWorker.ready).waiting"))
        page.reload()
        before = at_the_table(player).play_until(lambda table: len(table["events"]) > 3)
        assert page.evaluate(version) == old

        go_home(player)
        expect(page.locator("html")).not_to_have_attribute("data-site", re.compile(old))
        installed(player)
        assert len(page.evaluate("caches.keys()")) == 1
    page.locator("a.resume").tap()
    assert at_the_table(player).table.get()["view"] == before["view"]


def test_house_rules_are_edited_and_travel_in_a_link(visit, site):
    player = visit(site)
    player.page.goto(f"{site.url}app.html?/rules/golf-6/edit")
    player.page.locator("[name=name]").fill("Gran’s <Golf>")
    box(player, "Jokers per deck").fill("3")
    player.page.get_by_role("button", name="Save").tap()
    player.page.get_by_role("button", name="Share").tap()
    link = player.page.locator("dialog[open] input").input_value()

    other = visit(site)
    other.page.goto(link)
    expect(other.page.get_by_role("heading", name="Gran’s <Golf>", exact=True)).to_be_visible()
    other.page.get_by_role("link", name="Play", exact=True).tap()
    other.press("Play with bots")
    assert at_the_table(other).table.get()["rules"]["jokers"] == 3
    other.menu("Play on another device")
    other.page.get_by_role("link", name="How to host").tap()
    expect(other.page.get_by_role("heading", name="How to host")).to_be_visible()
    audit(other)


def test_solitaire_has_its_winnable_deals_and_a_hint(visit, site):
    player = start_game(visit(site), "solitaire", deal="winnable")
    player.press("Hint")
    assert player.table.ask("queries/hint")["move"] in player.table.get()["legal"]


def test_the_rule_cases_pass_inside_pyodide(visit, site, site_files):
    files = [ROOT / "tests/check_cases.py", *(ROOT / "tests/cases").glob("*.toml")]
    texts = {str(file.relative_to(ROOT / "tests")): file.read_text("utf-8") for file in files}
    sheets = {
        str(file.relative_to(ROOT)): file.read_text("utf-8") for file in ROOT.glob("examples/families/*.toml")
    }
    page = visit(site).page
    page.goto(site.url + "static/")  # a page without the app's policy, which forbids this
    printed = page.evaluate(
        """async ([base, site, texts]) => {
            const { startPython } = await import(`${base}${site.static}/ui/js/device/python.js`);
            const python = await startPython(base, site);
            python.FS.mkdir("cases");
            python.FS.mkdirTree("examples/families");
            for (const [name, text] of Object.entries(texts)) python.FS.writeFile(name, text);
            const lines = [];
            python.setStdout({ batched: (line) => lines.push(line) });
            python.runPython("import check_cases, sys; print(sys.platform); check_cases.main([])");
            return lines;
        }""",
        [site.url, settings_of(site_files), texts | sheets],
    )
    cases = sum(text.count("[[case]]") for name, text in texts.items() if name.endswith(".toml"))
    assert printed == ["emscripten", f"{cases} passed, 0 failed"]


def settings_of(folder):
    first_line = (folder / SUBFOLDER / "service-worker.js").read_text().partition(";\n")[0]
    return json.loads(first_line.removeprefix("self.site = "))


def test_a_browser_that_cannot_run_the_runtime_plays_through_the_server(sit_down, family_server):
    player = sit_down(server=family_server, service_workers="block")
    player.tap(player.page.locator("[data-opens=golf]"))
    player.press("Play with bots")
    player.adopt_table()
    player.play_until(lambda table: len(table["events"]) > 3)
    assert "app.html" not in player.page.url
