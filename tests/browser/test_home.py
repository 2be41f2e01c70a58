"""The home page's list of tables."""

import re

from playwright.sync_api import expect

from cardnight.engine.catalogue import preset
from cardnight.tables import hosting
from tests.serving import act, tables_at

REMEMBER = """(seats) => seats.forEach(([id, token], since) =>
    localStorage.setItem(`cardnight:seat:${id}`, JSON.stringify({ token, since, format: 1 })))"""
LISTED = "all => all.map((link) => link.pathname.slice('/t/'.length))"


def tables(server, count, finished=True):
    """Each one's id and its player's token."""
    seats = []
    with tables_at(server.data) as service:
        for _ in range(count):
            table_id = service.create(preset("golf-solitaire"))
            token = service.seat_person(table_id, "North", 0)[1]
            for step in (hosting.start, hosting.end)[: 1 + finished]:
                act(service, table_id, token, step)
            seats.append((table_id, token))
    return seats


def remember(player, seats):
    """Away from the home page, which may still be making its list."""
    player.page.goto(f"{player.site}/rules")
    player.page.evaluate(REMEMBER, seats)


def test_every_table_is_reached_without_asking_for_all_at_once(sit_down, server):
    weekly, old = tables(server, 2, finished=False)
    seats = [weekly, old, *tables(server, 44)]
    player = sit_down(screen="phone")
    page, asked = player.page, set()
    remember(player, seats)
    # As a visit does: the oldest table was the last to be opened.
    page.request.post(f"{player.site}/api/recovery/{weekly[0]}", data={"tokens": [weekly[1]]})
    page.on(
        "request",
        lambda request: asked.update(re.findall(r"/api/tables/([\w-]+)/queries/table$", request.url)),
    )
    page.goto(player.site)
    expect(page.locator("#latest a").first).to_have_attribute("href", f"/t/{weekly[0]}")
    for left in (40, 20):
        assert len(asked) == 40
        player.press(f"Show older tables ({left})")
        expect(page.locator(".resume")).to_have_count(66 - left)
    expect(page.locator("#tables button")).to_be_hidden()
    assert sorted(page.locator(".resume").evaluate_all(LISTED)) == sorted(dict(seats))

    page.locator(f'[href="/t/{seats[2][0]}"]').tap()
    expect(page.locator(".sheet")).to_be_visible()
    page.go_back()
    expect(page.locator(".resume")).to_have_count(46)


def test_no_table_leaves_the_list_without_a_word(sit_down, server):
    (silent, token), (replaced, _) = tables(server, 2)
    player = sit_down()
    page = player.page
    remember(player, [("deleted", token), (replaced, token), (silent, token)])
    page.route(f"**/api/tables/{silent}/queries/table", lambda route: route.abort(), times=1)
    page.goto(player.site)
    expect(page.locator(".resume")).to_contain_text(["could not be looked up", "no longer has your seat"])
    assert page.locator(".resume").evaluate_all(LISTED) == [silent, replaced]
    expect(page.locator("#tables p")).to_have_text("1 table of yours has been deleted.")
    page.reload()
    expect(page.locator(".resume")).to_contain_text(["Finished"])
    expect(page.locator("#tables p")).to_be_hidden()
