"""Each of Golf's verbs by tapping, and what the table shows."""

from playwright.sync_api import expect

from tests.positions import LATE


def shown(player, seat):
    cards = player.page.locator(f'[data-place^="grid {seat}"] .card')
    return " ".join(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)"))


def test_opening_flips_and_a_refusal_in_words(sit_down, server):
    player = sit_down(server.stored_table("golf-8", 2, {}, people=(0, 1)))
    player.make("flip 2")
    expect(player.prompt).to_contain_text("Turn up 1 more card in the same column")
    player.tap(player.place("grid 0 3"))
    expect(player.prompt).to_have_text("The 2 cards that you turn up first must be in one column.")
    player.make("flip 6")
    expect(player.prompt).to_have_text("Waiting for East to turn cards up. East is not connected.")


def test_take_and_swap_move_the_running_score_and_mark_the_pair(sit_down, server):
    player = sit_down(server.stored_table("golf-6", 2, LATE, people=(0, 1)))
    own = player.page.get_by_role("region", name="You")
    expect(own.locator(".plate")).to_contain_text("12 showing")
    expect(own.locator(".cancelled")).to_have_count(2)
    player.make("take")
    player.make("swap 5")
    expect(own.locator(".plate")).to_contain_text("7 showing")
    expect(own.locator(".cancelled")).to_have_count(4)
    assert (shown(player, 0), shown(player, 1)) == ("Ks 5h 7d Kd 5c ??", "4s ?? Qd ?? 2c ??")
    expect(player.prompt).to_have_text("East is playing. East is not connected.")


def test_draw_discard_then_pass_or_flip(sit_down, server):
    table = server.stored_table("golf-6", 2, LATE, people=(0, 1), house={"flip_after_discard": "optional"})
    first, second = sit_down(table, 0), sit_down(table, 1, screen="phone")
    first.make("draw")
    expect(first.place("holding").locator(".card")).to_have_attribute("data-card", "7s")
    expect(second.place("holding").locator(".card")).to_have_attribute("data-card", "??")
    first.make("discard")
    first.make("pass")
    second.press("Draw")
    second.press("Discard")
    assert second.make("flip 2")["view"]["layouts"][1] == "4s 4h Qd / ?? 2c ??"


def test_throwing_back_a_taken_card_and_undoing_it(sit_down, server):
    player = sit_down(server.stored_table("golf-6", 2, LATE, people=(0, 1), house={"discard_taken": True}))
    player.press("Take")
    assert player.make("discard")["to_act"] == [1]
    player.press("Undo")
    assert player.catch_up()["view"]["holding"] == "5c"


def test_from_memory_a_card_shows_only_for_a_moment_and_a_knock_ends_the_hole(sit_down, server):
    position = {"layouts": ["?? ?? / (5h) (2c)", "?? ?? / (As) (3d)"], "discards": "Kd"}
    table = server.stored_table("golf-4", 2, position, people=(0, 1))
    first, second = sit_down(table, 0), sit_down(table, 1)
    assert (shown(first, 0), shown(first, 1)) == ("?? ?? 5h 2c", "?? ?? ?? ??")
    for player in (first, second):
        player.press("Cover them")
    first.page.reload()
    first.make("take")
    assert shown(first, 0) == "?? ?? ?? ??"
    with second.glimpses('[data-place="grid 0 1"] .card', "Kd"):
        first.make("swap 1")
    expect(second.place("grid 0 1").locator(".card")).to_have_attribute("data-card", "??")
    second.make("knock")
    expect(first.prompt).to_contain_text("East ended the hole. Your last turn.")


def test_a_card_glides_from_the_stock(sit_down, server):
    player = sit_down(server.stored_table("golf-6", 2, LATE, people=(0, 1)))
    player.page.evaluate("""() => {
        window.flights = [];
        new MutationObserver((changes) => {
            for (const card of changes.flatMap((change) => [...change.addedNodes])) {
                const frames = card.getAnimations()[0].effect.getKeyframes();
                flights.push([card.dataset.card, ...frames.map((frame) => new DOMMatrix(frame.transform).e)]);
            }
        }).observe(document.querySelector("#air"), { childList: true });
    }""")
    player.make("draw")
    ends = [round(player.place(place).bounding_box()["x"]) for place in ("stock", "holding")]
    assert [[card, round(start), round(end)] for card, start, end in player.page.evaluate("flights")] == [
        ["7s", *ends]
    ]


def test_a_name_stays_text_and_a_spectator_only_watches(sit_down, server):
    table = server.stored_table("golf-6", 2, LATE, people=(0, 1), names=("<img src=x>", "East"))
    spectator = sit_down(table, None).join("<b>")
    expect(spectator.prompt).to_have_text("<img src=x> is playing. <img src=x> is not connected.")
    expect(spectator.page.get_by_role("button")).to_have_text(["Menu", "Log", "Chat", "Scores"])
