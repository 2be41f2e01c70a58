import pytest
from playwright.sync_api import sync_playwright

import run
from tests.browser.player import SCREENS, Player
from tests.serving import SEEDED, Server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # With no browser on the system this is Playwright's own. If that is missing too, the tests fail.
        chromium = playwright.chromium.launch(executable_path=run.system_chromium())
        yield chromium
        chromium.close()


@pytest.fixture
def seeded_server(tmp_path):
    with Server(tmp_path, SEEDED) as server:
        yield server


@pytest.fixture
def sit_down(browser, server):
    """Opens a browser at a table's seat, or at the home page."""
    players = []

    def open_page(table=None, seat=0, screen="tablet", before=None, server=server, **options):
        players.append(Player(browser, table.server if table else server, SCREENS[screen], **options))
        if before:
            before(players[-1])
        return players[-1].visit(table, seat)

    yield open_page
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []
