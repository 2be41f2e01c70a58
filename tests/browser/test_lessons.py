"""The guided first rounds."""

import pytest
from playwright.sync_api import expect

from cardnight.engine.lessons import LEARNER, lessons
from tests.browser.checks import audit


def begin(sit_down, lesson, screen):
    player = sit_down(screen=screen, reduced_motion="reduce")
    player.press(f"Learn {lessons()[lesson].title}")
    player.adopt_table()
    return player


@pytest.mark.parametrize(
    ("lesson", "screen"),
    [("golf", "tablet"), ("hand-and-foot", "phone"), ("hand", "phone"), ("solitaire", "tablet")],
)
def test_a_lesson_leads_to_a_win(sit_down, lesson, screen):
    player = begin(sit_down, lesson, screen)
    audit(player)
    for step in lessons()[lesson].steps:
        if step.seat == LEARNER:
            expect(player.page.locator(".coach")).to_contain_text(f"{step.why} {step.do}")
            player.make(step.move)
    expect(player.page.locator(".winner")).to_contain_text(
        "under par" if lesson == "solitaire" else "You win!"
    )
    expect(player.page.locator(".coach")).to_contain_text(lessons()[lesson].farewell)
    player.page.get_by_role("link", name="Play a real game").tap()
    expect(player.button("Play" if lesson == "solitaire" else "Play with bots")).to_be_visible()


def test_a_lesson_keeps_its_place_through_a_wrong_tap_an_undo_and_a_reload(sit_down):
    player = begin(sit_down, "golf", "desktop")
    coach = player.page.locator(".coach")
    player.press("Draw")
    expect(player.button("Read the rule")).to_be_visible()
    player.tap(player.place("grid 0 6"))
    expect(player.prompt).to_have_text("The rules allow that, but not this lesson. Tap your top left card.")
    player.table.play(0, "flip 1", "flip 2", "take")
    player.press("Undo")
    expect(coach).to_contain_text("Step 3 of 12.")
    player.page.reload()
    player.make("take")
    expect(coach).to_contain_text("Step 4 of 12.")
