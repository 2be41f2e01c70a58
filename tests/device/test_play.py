"""Tables, pads and rules on a device with no server."""

import asyncio
import json

import pytest

from cardnight import Match
from cardnight.device import subscriptions
from cardnight.engine.catalogue import PRESETS, preset
from tests.device.devices import MemoryBrowser, Refusal, Tab, Table, in_a_loop


async def until(tab, is_so):
    async with asyncio.timeout(60):
        while not (tab.browser.pushed and is_so(tab.browser.pushed[-1]["table"])):
            await asyncio.sleep(0)
    return tab.browser.pushed[-1]["table"]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(subscriptions, "USUAL_PAUSE", 0)


@pytest.mark.parametrize("name", PRESETS)
@in_a_loop
async def test_every_preset_is_played_against_every_level_with_hints(name, caplog):
    tab, players = Tab(MemoryBrowser()), min(max(preset(name).playable_counts()), 4)
    table = await tab.table(name, 1, ["expert", "steady", "casual"][: players - 1])
    await table.ask("subscriptions/0")
    sent = (await table.get())["you"]["last_sent"]
    for _ in range(6):
        await until(tab, lambda shown, sent=sent: shown["legal"] and shown["you"]["last_sent"] == sent)
        hint = await table.ask("queries/hint")
        sent = (await table.get())["seq"]
        await table.ask("moves", seq=sent, move=hint["offer"])
    assert {event["seat"] for event in (await table.ask("queries/history"))["events"]} >= {0, players > 1}
    assert caplog.records == []


@in_a_loop
async def test_a_refusal_is_learnt_from_and_saved():
    tab = Tab(MemoryBrowser())
    table = await tab.table()
    shown = await table.play(4)
    mover = shown["to_act"][0]
    await table.ask("moves", mover, seq=shown["seq"], move="take")
    [change] = (await table.ask("queries/ways-to-play", mover, move="discard"))["changes"]
    preview = await table.ask("queries/preview-change", mover, house=change["house"])
    assert preview == {"words": change["words"], "beginnings": ["now", "next-round"]}
    asked = await table.ask("commands/propose-rules", mover, house=change["house"], when="now")
    agreed = await table.ask("commands/answer", 1 - mover, proposal=asked["proposal"]["id"], agree=True)
    await table.ask("moves", mover, seq=agreed["seq"], move="discard")
    saved = await tab.ask("/rules/learn", **(await table.ask("queries/rules-sheet"))["learnt"], players=2)
    assert (await (await tab.table(saved["id"])).get())["rules"]["discard_taken"] is True


@in_a_loop
async def test_a_page_is_sent_and_can_list_no_hidden_card():
    tab = Tab(MemoryBrowser())
    table = await tab.table("hand-and-foot")
    own, other = (await table.get(0))["view"]["hands"], (await table.get(1))["view"]["hands"]
    assert ("??" in own[0], set(own[1].split())) == (False, {"??"})
    assert other[1][:14] not in json.dumps([await table.get(0), tab.browser.listed])
    with pytest.raises(Refusal, match="not-over"):
        await table.ask("queries/record")


@in_a_loop
async def test_a_game_is_undone_finished_and_replayed(tmp_path):
    table = await Tab(MemoryBrowser()).table()
    before = await table.play(4)
    await table.ask("moves", before["to_act"][0], seq=before["seq"], move="take")
    await table.ask("moves", before["to_act"][0], seq=before["seq"] + 1, undo=True)
    assert (await table.get())["view"] == before["view"]
    while not (shown := await table.get())["scores"]:
        seat = shown["to_act"][0]
        await table.ask("moves", seat, seq=shown["seq"], move=(await table.ask("queries/hint", seat))["move"])
    await table.ask("commands/end")
    (tmp_path / "game.json").write_text(json.dumps(await table.ask("queries/record")))
    assert [list(each) for each in Match.load(tmp_path / "game.json").scores] == shown["scores"]
    review = (await table.ask("queries/open-review"))["id"]
    assert (await table.tab.ask(f"/reviews/{review}/rounds/1/marks", None, b"", "GET"))["judged"] > 0


@in_a_loop
async def test_of_two_tabs_that_move_at_once_only_one_does():
    table = await Tab(browser := MemoryBrowser()).table()
    twin, seq = Table(Tab(browser), table.id, table.tokens), (await table.get())["seq"]
    moves = [each.ask("moves", seq=seq, move=f"flip {n}") for n, each in enumerate((table, twin), 1)]
    outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert [str(each).partition(":")[0] for each in outcomes] == ["None", "stale"]
    assert await twin.get() == await table.get()


@in_a_loop
async def test_nothing_is_shown_that_a_full_disk_did_not_take():
    tab = Tab(browser := MemoryBrowser())
    table, pad = await tab.table(), await tab.pad((1, 2))
    before, browser.disk_is_full = await table.get(), True
    for change in (table.play(), tab.write(pad["id"], 2, 3, 4)):
        with pytest.raises(Refusal, match="not-stored"):
            await change
    browser.disk_is_full = False
    assert await table.get() == before
    assert (await tab.write(pad["id"], 2, 5, 5))["totals"] == [6, 7]


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/pad",
        "/pad/paper?rules=golf-6",
        "/replay",
        "/rules",
        "/rules/samba",
        "/rules/samba/edit",
        "/rules/samba/compare?theirs=canasta",
        "/groups",
        "/t/unknown",
    ],
)
@in_a_loop
async def test_a_page_links_to_nothing_outside_the_sites_folder(path):
    html = await Tab(MemoryBrowser()).ask(path, None, b"", "PAGE")
    assert "went wrong" not in html
    assert '="/' not in html.replace('data-page="/', "").replace('data-route="/', "").replace(
        'data-posts="/', ""
    )


@in_a_loop
async def test_a_link_that_was_cut_short_says_so():
    html = await Tab(MemoryBrowser()).ask("/rules/link-eJyrVkpKLE5Nic", None, b"", "PAGE")
    assert "This link to house rules is not whole." in html
