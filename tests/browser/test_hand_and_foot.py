"""Each of Hand and Foot's verbs by tapping, and what the table shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.positions import BOOKS

EVERYONE = (0, 1, 2, 3)


@pytest.fixture
def deal(server):
    def stored(position, rules="hand-and-foot", **house):
        return server.stored_table(rules, 4, position, people=EVERYONE, house=house)

    return stored


def melds(player):
    return player.catch_up()["view"]["melds"][0]


def test_a_draw_is_marked_in_a_sorted_hand_and_a_red_three_is_laid_out(sit_down, deal):
    player = sit_down(deal({"hands": ["Jo As 4s 2c 9h 3s"], "stock": "3h Kc 5d"}))
    expect(player.page.locator(".near .needs")).to_have_text(
        "To open: 50. To go out: 2 clean, 2 dirty, 1 wild."
    )
    player.make("draw")
    assert (player.hand(), player.hand(".fresh")) == ("3s 4s 5d 9h Kc As 2c Jo", "5d Kc")
    expect(player.place("threes 0")).to_have_accessible_name("1 red three")
    assert player.make("discard 3s")["view"]["discards"].startswith("3s")
    assert player.hand(".fresh") == ""


def test_an_opening_is_staged_with_its_total_and_can_be_taken_back(sit_down, deal):
    player = sit_down(deal({"phase": "play", "hands": ["7s 7h 7d 2c 4s 4h 4d Kc Qc"]}))
    player.choose("7s 7h 7d")
    player.press("Meld")
    expect(player.prompt).to_contain_text("15 of 50")
    player.press("Take back")
    assert len(player.hand().split()) == 9

    player.choose("7s 7h 7d 4s 4h 4d")
    player.press("Meld")
    expect(player.prompt).to_have_text("30 of 50Not enough to open yet. Tap more cards, then Add meld.")
    player.press("Lay down")
    expect(player.prompt).to_contain_text("must be worth 50 this round. These are worth 30.")
    assert melds(player) == ""
    player.choose("2c")
    player.tap(player.page.locator(".staged").last)
    expect(player.prompt).to_contain_text("50 of 50")
    player.press("Lay down")
    assert (melds(player), player.hand()) == ("4s 4d 4h, 7s 7d 7h 2c", "Qc Kc")


def test_wilds_go_on_the_tapped_meld_and_books_are_squared_in_their_colour(sit_down, deal):
    position = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd, 9s 9s 9h 9h 9d 9d"], "hands": ["Kc 2c 4s 5s"]}
    player = sit_down(deal(position))
    player.make("meld 9: 2c")
    player.make("meld Kc")
    expect(player.page.locator(".book.clean .card")).to_have_attribute("data-card", re.compile("K[dh]"))
    expect(player.page.locator(".book.dirty .card")).to_have_attribute("data-card", re.compile("9[sc]"))
    expect(player.page.locator(".near .needs")).to_have_text("Needs 1 clean, 1 dirty, 1 wild.")


def test_a_mixed_choice_is_set_out_by_rank_with_the_wild_on_the_pair(sit_down, deal):
    player = sit_down(deal({"phase": "play", "hands": ["8s 8h 8d Qs Qh 2c 4s"]}))
    player.choose("8s 8h 8d Qs Qh 2c")
    player.press("Meld")
    player.press("Lay down")
    assert melds(player) == "8s 8d 8h, Qs Qh 2c"


def test_only_melds_that_would_take_the_chosen_card_are_lit(sit_down, deal):
    player = sit_down(deal({"phase": "play", "melds": ["Ks Kh Jo, 9s 9h 9d"], "hands": ["2c 4s 5s"]}))
    player.choose("2c")
    expect(player.page.locator(".meld.inviting")).to_have_accessible_name(
        "nines, 3 cards: 9 of spades, 9 of diamonds, 9 of hearts"
    )
    expect(player.button("Meld")).to_contain_class("unready")
    expect(player.prompt).to_have_text("Your turn. Tap a lit meld, or Discard.")


def test_a_take_that_opens_is_set_out_first(sit_down, deal):
    player = sit_down(deal({"hands": ["9s 9h 2c Kd Qd"], "discards": "9d 4c 5c"}))
    player.tap(player.place("discards"))
    expect(player.prompt).to_contain_text("50 of 50")
    assert melds(player) == ""
    player.press("Take it")
    assert (melds(player), player.hand(".fresh")) == ("9s 9d 9h 2c", "4c 5c")


def test_a_take_of_two_melds_arranged_by_hand(sit_down, deal):
    player = sit_down(deal({"melds": ["8s 8s 8h 8h 8d"], "hands": ["8c 8c 8c 2c Kd"], "discards": "8d 4c"}))
    player.choose("8c")
    player.press("Take the pile")
    expect(player.prompt).to_contain_text("with two eights from your hand")
    player.choose("8c 8c 2c")
    player.press("Add meld")
    player.press("Take it")
    assert melds(player) == "8s 8s 8d 8d 8c 8h 8h, 8c 8c 2c"


def test_a_pile_that_cannot_be_taken_says_why(sit_down, deal):
    player = sit_down(deal({"hands": ["9s Kd Qd"], "discards": "9d 4c"}))
    player.press("Take the pile")
    expect(player.prompt).to_contain_text("with two nines from your hand. You hold 1.")


def test_sequences_and_taking_the_top_card_onto_one(sit_down, deal):
    position = {"melds": ["6s 7s 8s"], "hands": ["5s 4h 5h 6h Kd Qd"], "discards": "9s 4c"}
    player = sit_down(deal(position, sequences=True, take_onto_sequence=True))
    player.tap(player.place("meld 0 1"))
    player.press("Take it")
    player.make("meld 7s: 5s")
    player.make("meld 4h 5h 6h")
    assert melds(player) == "5s 6s 7s 8s 9s, 4h 5h 6h"


def test_three_naturals_go_on_a_tapped_book_or_start_the_rank_again(sit_down, deal):
    position = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd Kc"], "hands": ["Ks Ks Kh Kh Kd Kd 4s 5s"]}
    player = sit_down(deal(position, "hand-and-foot-five-books"))
    player.make("meld K: Ks Kh Kd")
    player.make("meld Ks Kh Kd")
    assert [len(meld.split()) for meld in melds(player).split(",")] == [10, 3]


def test_choosing_the_hand(sit_down, deal):
    position = {"choosing": [0], "hands": ["4s 5s 6s"], "feet": ["Js Qs Ks"]}
    player = sit_down(deal(position, choose_hand=True, packets=[3, 3]))
    expect(player.place("packet 2").locator(".card")).to_have_attribute("data-card", "Js")
    player.make("choose 2")
    assert player.hand() == "Js Qs Ks"


def test_the_foot_is_looked_at_after_the_last_discard(sit_down, deal):
    player = sit_down(deal({"phase": "play", "hands": ["4s"], "feet": ["Ac 7s 8s"]}))
    expect(player.place("foot 0").locator(".card")).to_have_attribute("data-card", "??")
    player.make("discard 4s")
    assert player.hand() == "7s 8s Ac"
    expect(player.prompt).to_contain_text("This is your foot")


def test_floating(sit_down, deal):
    player = sit_down(
        deal({"phase": "play", "melds": ["As Ah Ad"], "hands": ["9s 9h 9d"], "feet": [""]}, floating=True)
    )
    assert player.make("meld 9s 9h 9d")["to_act"] == [1]


@pytest.fixture
def about_to_go_out(deal):
    position = {"phase": "play", "melds": [BOOKS], "hands": ["9s 9h 9d 3s 3s 3c 4c"], "feet": ["", "7s", ""]}
    return deal(position, black_threes_go_out=True)


def test_ask_yes_and_going_out_with_black_threes(sit_down, about_to_go_out):
    asker, partner = sit_down(about_to_go_out, 0), sit_down(about_to_go_out, 2, screen="phone")
    asker.make("ask")
    expect(partner.prompt).to_contain_text("North asks: may I go out?")
    partner.make("yes")
    asker.make("meld 3s 3s 3c")
    asker.press("Show me how")
    asker.press("Lay down")
    asker.make("discard 4c")
    expect(partner.prompt).to_contain_text("North went out.")
    asker.make("ready")
    expect(asker.prompt).to_contain_text("Waiting for East, South and West.")


def test_ask_and_no(sit_down, about_to_go_out):
    asker, partner = sit_down(about_to_go_out, 0), sit_down(about_to_go_out, 2)
    asker.make("ask")
    partner.make("no")
    expect(asker.prompt).to_contain_text("The answer is no.")
    expect(asker.button("Ask to go out")).to_have_count(0)
