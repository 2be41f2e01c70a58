"""Hand, Knee and Foot, Canasta and Samba at the table."""

import pytest
from playwright.sync_api import expect

from cardnight import Match, bot
from tests.browser.actions import enter, in_hand, play
from tests.browser.checks import audit, check_sheet
from tests.browser.player import SCREENS, Player

EVERYONE = (0, 1, 2, 3)
KINGS = "Ks Ks Kh Kh Kd Kd Kc"
PAIRS = "4s 4h 5s 5h 7s 7h 8s 8h 9s 9h Ts Th Qs"


class CanastaPlayer(Player):
    def press(self, name):
        """The buttons of the verbs that `Player` does not know, and of a take onto a sequence."""
        if name == "Take the pile" and not self.button(name).count():
            name = "Take one card"
        super().press({"Lay": "Lay the three", "Special": "Show it"}.get(name, name))


@pytest.fixture
def sit(browser, server):
    players = []

    def at(preset, position, screen="tablet", people=EVERYONE):
        table = server.stored_table(preset, 4, position, people)
        players.append(CanastaPlayer(browser, server, SCREENS[screen], reduced_motion="reduce"))
        return players[-1].visit(table, 0)

    yield at
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []


def late_position(preset):
    """The start of seat 0's last turn, in the first round between bots that this seat goes out of."""
    for seed in range(100):
        match, steady = Match(preset, 4, seed=seed), bot("steady", seed=seed)
        round = match._series.state
        while not match.scores:
            seat = match.to_act[0]
            if seat == 0 and round.turn.phase == "draw":
                late = round.clone()
            match.play(seat, steady.choose(match.view(seat), match.legal_moves(seat)))
        if round.went_out == 0:
            stock = " ".join(map(str, reversed(late.stock)))
            return match._series.game.write_position(late) | {"stock": stock}
    raise LookupError("seat 0 never goes out")


@pytest.mark.parametrize(
    ("preset", "screen"),
    [("hand-knee-foot", "tablet"), ("canasta", "phone"), ("canasta-modern", "tablet"), ("samba", "phone")],
)
def test_a_round_to_its_score_sheet(sit, preset, screen):
    player = sit(preset, late_position(preset), screen, people=(0,))
    audit(player)
    table = player.play_until(lambda table: table["between_rounds"])
    expect(player.prompt).to_contain_text("You went out.")
    check_sheet(player, table)
    view = table["last_round"]["view"]
    held = " ".join(view["hands"] + view.get("knees", []) + view["feet"])
    expect(player.page.locator(".left-over .card")).to_have_count(len(held.split()))


def last_move(player):
    player.press("Log")
    return player.panel.get_by_role("listitem")


def test_the_first_book_brings_the_knee(sit):
    position = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd"], "hands": ["Kc 4s"], "knees": ["8s 9s"]}
    player = sit("hand-knee-foot", position)
    expect(player.page.get_by_label("Your knee, 2 cards")).to_be_visible()
    expect(player.page.locator(".near .needs")).to_contain_text("1 wild, 1 of fives, 1 of sevens.")
    player.make("meld Kc")
    assert player.hand() == "4s 8s 9s"
    expect(player.place("knee 0")).to_have_count(0)
    expect(player.page.locator(".near .plate .packet-name")).to_have_text(["foot"])
    expect(last_move(player)).to_contain_text(["You melded a king, and took up the knee."])


def test_a_wild_freezes_the_pile_and_lies_sideways_under_later_cards(sit):
    position = {"phase": "play", "melds": ["Ks Kh Kd"], "hands": ["2c 4s 5s", "6s 6h", "7s 7h", "Kc 8s"]}
    player = sit("canasta", position | {"discards": "9s"}, "phone")
    player.make("discard 2c")
    expect(player.page.locator(".sideways")).to_have_attribute("data-card", "2c")
    for seat, card in enumerate(["6s", "7s", "Kc"], 1):
        player.table.play(seat, "draw", f"discard {card}")
    player.catch_up()
    expect(player.button("Discard pile, 5 frozen cards, king of clubs on top")).to_be_visible()
    sideways = player.page.locator(".sideways").bounding_box()
    assert sideways["width"] > sideways["height"]
    audit(player)
    player.press("Take the pile")
    expect(player.prompt).to_contain_text("The pile is frozen.")


def test_with_no_stock_a_card_that_fits_is_dragged_onto_its_canasta(sit):
    player = sit("canasta", {"melds": [KINGS], "hands": ["4s 5s"], "discards": "Kc 9s", "stock_size": 0})
    expect(player.prompt).to_contain_text("the top card fits, so take the pile")
    expect(player.page.locator(".meld.inviting")).to_contain_text("natural")
    play(player, player.place("discards"), player.place("meld 0 1"))
    player.press("Take it")
    assert player.catch_up()["view"]["hands"][0] == "4s 5s 9s"


def test_an_opening_that_takes_the_pile_leaves_out_its_top_card_and_earns_a_talon(sit):
    player = sit("canasta-modern", {"hands": ["As Ah Jo Ks Kh Kd Kd 4s 5s"], "discards": "Kc"}, "phone")
    player.press("Take the pile")
    expect(player.prompt).to_contain_text("130 of 125")
    player.press("Take it")
    player.catch_up()
    player.make("discard 4s")
    expect(player.page.get_by_label("Your talon, 4 cards")).to_be_visible()
    expect(player.page.locator(".near .plate").get_by_label("4 cards in the talon")).to_be_visible()
    audit(player)


def test_a_three_is_laid_by_dragging_it_out(sit):
    player = sit("canasta-modern", {"phase": "play", "hands": ["3s 4s 5s"], "stock": "9s"})
    play(player, in_hand(player, "3s"), player.page.locator(".near .no-melds"), "lay")
    expect(player.place("threes 0")).to_have_accessible_name("1 black three")
    assert player.hand(".fresh") == "9s"


def test_a_three_and_a_special_hand_by_keyboard(sit):
    player = sit("canasta-modern", {"phase": "play", "hands": [f"3h {PAIRS}"], "stock": "Qh"}, "desktop")
    enter(player, player.button("Lay the three"))
    expect(player.prompt).to_have_text("Special hand: seven pairs! Show it to end the round and score 2,500.")
    enter(player, player.button("Show it"))
    expect(player.prompt).to_contain_text("You showed a special hand: seven pairs.")
    expect(player.page.locator(".result dt").first).to_have_text("Special hand: seven pairs")


def test_dead_cards_and_risky_melds_are_marked(sit):
    position = {"phase": "play", "melds": ["7s 7h 7d", KINGS], "hands": ["Kc 4s"], "discards": "9s"}
    player = sit("canasta-modern", position)
    expect(player.button("king of clubs, dead")).to_be_visible()
    expect(player.page.get_by_role("button", name="sevens, −2,500 if unfinished")).to_be_visible()


def test_a_sequence_grows_from_the_pile_and_the_hand_into_a_samba(sit):
    position = {"melds": ["5s 6s 7s 8s 9s"], "hands": ["4s 9h Th Jh Kd Kc"], "discards": "Ts 4c"}
    player = sit("samba", position)
    expect(player.prompt).to_have_text("Your turn. Draw 2 cards, or add the top card to your sequence.")
    player.make("take 5s: Ts")
    play(player, in_hand(player, "4s"), player.place("meld 0 1"), "meld Ts: 4s")
    expect(player.page.locator(".book")).to_contain_text("samba")
    player.make("meld 9h Th Jh")
    expect(last_move(player).filter(has_text="melded the 9 to jack of hearts")).to_have_count(1)
