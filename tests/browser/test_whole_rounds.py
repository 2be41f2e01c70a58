"""From the home page to the score sheet, by clicking alone."""

from playwright.sync_api import expect

from cardnight import Match
from tests.browser.checks import check_sheet


def deal(player, game):
    """Two clicks from the home page."""
    player.page.locator(".games").get_by_role("button", name=game).first.click()
    player.button("Play with bots").click()
    return player.adopt_table()


def test_a_hole_of_ten_card_golf(sit_down, seeded_server):
    player = sit_down(screen="desktop", server=seeded_server)
    assert deal(player, "Golf")["rules"]["based_on"] == "golf-10"
    expect(player.prompt).to_contain_text("Turn up 2 cards")
    check_sheet(player, player.play_until(lambda table: table["between_rounds"]))
    expect(player.page.locator(".result .card")).to_have_count(20)
    player.make("ready")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("Hole 2 of 9")


def test_a_round_of_hand_and_foot(sit_down, seeded_server):
    player = sit_down(screen="desktop", server=seeded_server, reduced_motion="reduce")
    assert len(deal(player, "Hand and Foot")["seats"]) == 4
    expect(player.page.locator(".hand button")).to_have_count(13)
    table = player.play_until(lambda table: table["between_rounds"])
    check_sheet(player, table)
    held = " ".join(table["last_round"]["view"]["hands"] + table["last_round"]["view"]["feet"])
    expect(player.page.locator(".left-over .card")).to_have_count(len(held.split()))
    player.make("ready")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("Round 2 of 4")


def test_the_winner_and_playing_again(sit_down, server):
    position = {
        "round": 9,
        "totals": [20, 40],
        "layouts": ["Ks 5h 7d / Kd 3c (9h)", "4s (4h) Qd / (4d) 2c (Ah)"],
        "stock": "7s",
    }
    old = server.stored_table("golf-6", 2, position, house={"values": {"J": 0}})
    player = sit_down(old)
    player.make("draw")
    player.make("swap 6")
    expect(player.page.locator(".winner")).to_have_text("You win!")
    expect(player.page.locator(".standings b")).to_have_text(["Total", "28", "53"])
    with player.page.expect_download() as download:
        player.press("Save the game")
    assert Match.load(download.value.path()).totals == (28, 53)
    finished = old.get()
    player.press("Play again")
    expect(player.prompt).to_contain_text("Turn up 2 cards")
    new = player.catch_up()
    assert (new["rules"], new["seats"], new["totals"]) == (finished["rules"], finished["seats"], [0, 0])
    player.press("Scores")
    expect(player.page.locator(".earlier-game > span")).to_have_text("Game 1: North 28 · Maple 53")
    player.page.go_back()
    expect(player.prompt).to_contain_text("Turn up 2 cards")

    player.menu()
    player.page.get_by_role("link", name="Home").click()
    unfinished = player.page.locator(".resume")
    expect(unfinished).to_contain_text(["Six-card GolfHole 1 of 9, with Maple"])
    unfinished.click()
    assert player.adopt_table()["id"] == new["id"]


def test_the_choices_on_the_home_page(sit_down):
    player = sit_down(screen="phone")
    player.page.locator("[data-opens=canasta]").tap()
    player.page.get_by_role("radio", name="Singles").tap()
    player.page.get_by_role("radio", name="3", exact=True).tap()
    player.button("Play with bots").tap()
    table = player.adopt_table()
    assert table["rules"]["based_on"] == "hand-and-foot-singles"
    assert [seat["name"] for seat in table["seats"]] == ["Player", "Maple", "Hazel"]
