"""What the table and the score pad say while the server cannot save."""

from playwright.sync_api import expect

from tests import outages
from tests.browser.test_score_pad import expect_totals, field
from tests.server.test_pads import ServedPad


def test_a_move_and_a_score_wait_until_they_can_be_saved(sit_down, server):
    table, pad = server.table("golf-6", 2, people=2, house={"opening_flips": 0}), ServedPad(server)
    pad.write(1, 1, 1)
    player, scorer = sit_down(table), sit_down(screen="phone")
    scorer.page.goto(f"{server.url}/pad/{pad.id}#scorer={pad.token}")
    scorer.press("Score hole 2")
    for name, score in (("Ada", "4"), ("Bea", "7")):
        field(scorer, f"Score: {name}").fill(score)
    with outages.full_disk(server):
        player.press("Draw")
        scorer.press("Save hole 2")
        expect(player.prompt).to_contain_text("Your move is not saved yet.")
        expect(scorer.page.locator(".unsent")).to_contain_text("Hole 2 is not saved yet.")
        expect(scorer.page.locator(".link-down")).to_contain_text("The server cannot save just now.")
        expect_totals(scorer, "1", "1")
    expect(player.prompt).to_contain_text("Tap the card to replace")
    expect_totals(scorer, "5", "8")
    for each in (player, scorer):
        expect(each.page.locator(".link-down, .unsent")).to_have_count(0)
        each.faults[:] = [fault for fault in each.faults if "status of 503" not in fault]
    assert (table.moves(), pad.get().json()["seq"]) == (["draw"], 2)
