"""Exceptions, kinds of meld and score lines: made in the editor, and played at the table."""

from playwright.sync_api import expect

from tests.browser.checks import audit


def test_an_exception_a_kind_and_a_score_line_are_added_changed_and_kept(sit_down, server):
    player = sit_down(None, screen="phone")
    page, dialog = player.page, player.panel
    page.goto(f"{server.url}/rules/hand-and-foot/edit")
    expect(page.locator("#standing")).to_have_text("No changes.")

    player.press("Except when: Cards from the pile")
    dialog.get_by_label("It depends on").select_option(label="Your side's books")
    dialog.get_by_role("radio", name="The whole pile").check()
    player.press("Done")
    expect(dialog.get_by_role("alert")).to_contain_text("type a whole number")
    dialog.get_by_label("at least").fill("1")
    audit(player)
    player.press("Done")
    entries = page.locator("#rule-pile_take .entries span")
    expect(entries).to_have_text(["Except when your side has at least 1 book: the whole pile."])
    player.tap(page.locator("#rule-pile_take .entries").get_by_role("button", name="Change"))
    dialog.get_by_label("at least").fill("2")
    player.press("Done")
    expect(entries).to_have_text(["Except when your side has at least 2 books: the whole pile."])

    page.get_by_text("What only we do").tap()
    player.press("Add one: Kinds of meld")
    dialog.get_by_label("Name", exact=True).fill("Kings")
    dialog.get_by_label("Bonus").fill("lots")
    player.press("Done")
    expect(dialog.get_by_role("alert")).to_contain_text("Bonus must be a whole number")
    dialog.get_by_label("Bonus").fill("1,000")
    player.press("Done")
    expect(page.locator("#rule-kinds .entries")).to_contain_text("scores 1,000")
    player.press("Add one: Our own score lines")
    dialog.get_by_label("Label").fill("<b>No book</b>")
    dialog.get_by_label("Points").fill("-300")
    dialog.get_by_label("It depends on").select_option(label="Your side's books")
    dialog.get_by_label("books: at most").fill("0")
    player.press("Done")
    expect(page.locator("#standing")).to_have_text("3 changes.")
    audit(player)

    player.press("Save")
    sheet = page.locator(".paragraphs")
    expect(sheet).to_contain_text("But when your side has at least 2 books: you get the whole pile.")
    expect(sheet).to_contain_text("<b>No book</b>: −300, if your side has no books.")
    page.get_by_role("link", name="Change").tap()
    player.tap(page.locator("#rule-pile_take .entries").get_by_role("button", name="Remove"))
    expect(page.locator("#standing")).to_have_text("2 changes.")
    player.press("Save")
    expect(sheet).to_contain_text("book of kings 1,000")
    expect(sheet).not_to_contain_text("whole pile")


def test_the_top_discard_is_drawn_melds_are_joined_and_a_last_card_is_kept(sit_down, server):
    house = {"draw_top": True, "second_meld": True, "short_hand": "pass"}
    position = {
        "hands": ["Ks Kh 9s"],
        "feet": [""],
        "melds": ["Ks Kh Kd, 9s 9h 9d"],
        "discards": "Kc",
        "stock": "4c",
    }
    player = sit_down(server.stored_table("hand-and-foot", 2, position, (0, 1), house), screen="phone")
    audit(player)
    player.press("Draw with the top card")
    player.make("meld Ks Kh Kc")
    player.press("Join the kings")
    player.make("meld 9s")
    player.press("Keep it, and pass")
    player.table.wait_for_moves(["draw top", "meld K#2: Ks Kc Kh", "join K", "meld 9s", "pass"])
    player.menu("Log of this round")
    expect(player.panel).to_contain_text("drew the king of clubs from the pile")


def test_a_private_look_shows_a_card_to_its_owner_until_it_is_covered(sit_down, server):
    house = {"opening_flips": 0, "peeks": 2, "flip_turn": True}
    table = server.stored_table("golf-6", 2, {}, (0, 1), house)
    player, other = sit_down(table, screen="phone"), sit_down(table, 1)
    faces = '[data-place^="grid 0"] .card:not([data-card="??"])'
    for slot in (1, 5):
        for each in (player, other):
            each.tap(each.place(f"grid {each.seat} {slot}"))
            each.catch_up()
    expect(player.page.locator(faces)).to_have_count(2)
    expect(other.page.locator(faces)).to_have_count(0)
    player.press("Cover them")
    expect(player.page.locator(faces)).to_have_count(0)
    player.make("flip 2")
    expect(other.page.locator(faces)).to_have_count(1)
