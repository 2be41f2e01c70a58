"""The score pad on a phone."""

import io
import re
import shutil
from contextlib import contextmanager

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.actions import expect_totals, field
from tests.browser.checks import audit
from tests.scorepad.served import OpenPad, ServedPad
from tests.server.clubs.clubs import SHORT, Club, Device, directory_at
from tests.serving import Server, eventually

US, THEM = "Ada & José", "Bea & Dot"


@pytest.fixture
def phone(sit_down):
    def open_at(path, **options):
        player = sit_down(screen="phone", **options)
        player.page.goto(player.site + path)
        return player

    return open_at


def scorer_of(phone, pad, **options):
    return phone(f"/pad/{pad.id}#scorer={pad.token}", **options)


def follow(player, name):
    player.page.get_by_role("link", name=name, exact=True).tap()


def press(player, *names):
    """By key."""
    for name in names:
        player.button(name).press("Enter")


def count_side(player, side, steps, **typed):
    for label, count in steps.items():
        for _ in range(count):
            player.button(f"More, {label}: {side}").tap()
    for label, points in typed.items():
        field(player, f"Cards {label.replace('_', ' ')}: {side}").fill(str(points))


def test_a_four_round_game_is_scored_corrected_and_found_in_the_standings(phone, server):
    scorer = phone(f"/g/{Club(server, 'Ada', 'Bea', 'José', 'Dot', 'Eve').id}")
    page = scorer.page
    page.get_by_role("link", name="Keep score").tap()
    page.get_by_label("Game").select_option(label="Hand and Foot")
    for name in ("Ada", "Bea", "José", "Dot"):
        page.get_by_role("group", name="Who is playing?").get_by_role("button", name=name).tap()
    audit(scorer)
    scorer.press("Start scoring")

    scorer.press("Score round 1")
    scorer.press(US)
    count_side(scorer, US, {"Clean books": 2, "Dirty books": 2, "Wild books": 1}, melded=640, still_held=40)
    count_side(scorer, THEM, {"Clean books": 1, "Red threes laid out": 2}, melded=300, still_held=120)
    expect(page.locator(".side-card header .points")).to_have_text(["3,800", "880"])
    audit(scorer)
    scorer.press("Save round 1")
    expect_totals(scorer, "3,800", "880")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Bea deals.*Open with 90"))

    scorer.press("Score round 2")
    scorer.press("Count cards by value")
    scorer.press(THEM)
    field(scorer, f"8 to K: {US}").last.fill("10")
    count_side(scorer, THEM, {"Dirty books": 1})
    field(scorer, f"2, A: {THEM}").first.fill("8")
    scorer.press("Save round 2")
    expect(page.locator(".questions")).to_contain_text(f"{THEM}: going out still needs 2 clean books")
    audit(scorer)
    scorer.press("Save it as it is")
    expect_totals(scorer, "3,700", "1,440")

    for number, ours, theirs in ((3, "1,000", "2000"), (4, "500", "150")):
        press(scorer, f"Score round {number}", "Type whole scores")
        field(scorer, f"Score: {US}").fill(ours)
        field(scorer, f"Score: {THEM}").fill(theirs)
        press(scorer, f"Save round {number}")
    expect(page.get_by_role("heading", name=f"{US} win")).to_be_visible()
    expect_totals(scorer, "5,200", "3,590")

    follow(scorer, "Round 2")
    expect(page.locator("main .questions")).to_contain_text(f"{THEM}: going out still needs 2 clean books")
    follow(scorer, "Scores")
    follow(scorer, "Round 1")
    scorer.press("Correct it")
    count_side(scorer, THEM, {"Clean books": 1, "Wild books": 1})
    scorer.press("Save the correction")
    expect(page.get_by_role("heading", name=f"{THEM} win")).to_be_visible()
    audit(scorer)

    follow(scorer, "See the standings")
    for name, wins in (("Bea", "1"), ("Dot", "1"), ("Ada", "0"), ("José", "0")):
        cells = page.locator("#standings tr", has=page.get_by_role("rowheader", name=name)).locator("td")
        expect(cells.nth(1)).to_have_text(wins)
        expect(cells.last).to_have_text("5,590" if wins == "1" else "5,200")


def test_a_group_offers_its_rules_and_a_club_nights_table_comes_with_its_players(phone, server):
    club = Club(server, "Ada", "Bea")
    key = club.save_rules('name = "One hole"\nbased_on = "golf-6"\nrounds = 1')
    club.do("rules", rules=key)
    scorer = phone(f"/pad?group={club.id}")
    expect(scorer.page.locator("option:checked")).to_have_text("One hole")
    press(scorer, "Start scoring")
    expect(scorer.page.get_by_role("alert")).to_have_text("Player 1 needs a name.")

    club.begin(scorer.page.get_by_label("Game").input_value(), 2, online=False)
    scorer.page.goto(f"{server.url}/g/{club.id}")
    scorer.page.locator("a[href*='table=']").tap()
    press(scorer, "Start scoring")
    follow(scorer, "Back to Thursdays")
    follow(scorer, "Keep score: table 1")
    press(scorer, "Score hole 1")
    field(scorer, "Score: Ada").fill("4")
    field(scorer, "Score: Bea").fill("3")
    press(scorer, "Save hole 1")
    expect(scorer.page.get_by_role("heading", name="Bea wins")).to_be_visible()
    with directory_at(server.data) as directory:
        [game] = directory.history(directory.group(club.id))
    assert (game.rules, game.slot.table) == ("One hole", 1)


def test_a_grid_is_tapped_in_and_a_follower_sees_a_correction_and_its_undo(phone, server):
    pad = ServedPad(server, names=["<b>Ada", "Bea"])
    scorer = scorer_of(phone, pad)
    follow(scorer, "Share")
    expect(scorer.page.locator(".qr path")).to_have_attribute("d", re.compile("M"))
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(scorer.page.screenshot())))
    assert code.text == f"{server.url}/pad/{pad.id}" == scorer.page.url.split("#")[0]
    follower = phone(f"/pad/{pad.id}#score=1")
    follow(scorer, "Scores")

    press(scorer, "Score hole 1", "Tap in the cards")
    for rank in ["9", "5", "K", "9", "2", "3", "7", "7", "A", "4", "10", "J"]:
        scorer.button(rank).tap()
    expect(scorer.page.locator(".slot.cancelled")).to_have_text(["9", "9"])
    scorer.press("Bea, card 4: 4")
    audit(scorer)
    scorer.button("7").tap()
    press(scorer, "Save hole 1")
    expect_totals(follower, "6", "28")
    expect(follower.page.locator(".totals strong")).to_have_text(["<b>Ada", "Bea"])
    expect(follower.page.get_by_role("button")).to_have_count(0)

    follow(scorer, "Hole 1")
    press(scorer, "Correct it", "Type the scores")
    field(scorer, "Score: Bea").tap()
    press(scorer, "Minus", "3")
    field(scorer, "Score: <b>Ada").fill("0")
    press(scorer, "Save the correction")
    expect_totals(follower, "0", "−3")
    follow(scorer, "Hole 1, corrected")
    audit(scorer)
    press(scorer, "Undo the correction", "Take this hole back", "Score hole 1", "Save hole 1")
    expect_totals(scorer, "6", "28")


def test_what_is_typed_survives_a_reload_and_lost_wifi_and_is_stored_once(phone, server):
    pad = ServedPad(server)
    scorer = scorer_of(phone, pad)
    press(scorer, "Score hole 1")
    field(scorer, "Score: Ada").fill("12")
    scorer.page.reload()
    expect(field(scorer, "Score: Ada")).to_have_value("12")
    field(scorer, "Score: Bea").fill("5")

    # The server takes hole 1, but its answer is lost.
    scorer.page.route("**/write", lambda route: route.abort())
    scorer.page.route("**/write", lambda route: (route.fetch(), route.abort()), times=1)
    with scorer.page.expect_event("requestfailed"):
        press(scorer, "Save hole 1", "Score hole 2")
    scorer.page.context.set_offline(True)
    scorer.page.unroute("**/write")
    for number, score in ((2, "99"), (3, "1")):
        for name in ("Ada", "Bea"):
            field(scorer, f"Score: {name}").fill(score)
        press(scorer, f"Save hole {number}", f"Score hole {number + 1}")
    expect(scorer.page.get_by_text("No connection. What you type is kept on this device.")).to_be_visible()
    assert pad.get().json()["totals"] == [12, 5]

    scorer.page.goto("about:blank")
    scorer.page.context.set_offline(False)
    scorer.page.goto(f"{server.url}/pad/{pad.id}")
    expect(scorer.page.locator(".unsent p")).to_have_text(
        [re.compile("2 needs a look"), re.compile("3 .* waits")]
    )
    audit(scorer)
    scorer.button("Open").first.press("Enter")
    press(scorer, "Save it as it is")
    expect_totals(scorer, "112", "105")
    assert pad.get().json()["seq"] == 3


@pytest.mark.parametrize("check", ["continue_", "abort"])
def test_a_tap_while_the_scorers_link_is_checked_loses_neither_screen_nor_link(phone, server, check):
    pad, held = ServedPad(server), []

    def hold_the_check(player):
        player.page.route(f"**/api/pads/{pad.id}", lambda route: held.append(route), times=1)

    scorer = scorer_of(phone, pad, before=hold_the_check)
    follow(scorer, "Share")
    eventually(lambda: scorer.page.evaluate("location.hash") == "#share" and held)
    getattr(held[0], check)()
    expect(scorer.button("Let someone else keep score")).to_be_visible()


def score(player, number, *scores, save=True):
    press(player, f"Score hole {number}")
    for name, points in zip(("Ada", "Bea"), scores, strict=False):
        field(player, f"Score: {name}").fill(str(points))
    if save:
        press(player, f"Save hole {number}")


def test_a_second_phone_follows_the_pad_and_an_organiser_takes_it(phone, server):
    club = Club(server, "Ada", "Bea")
    club.begin("golf-6", 2, online=False)
    first, second = phone(f"/g/{club.id}"), phone(f"/g/{club.id}")
    for player in (first, second):
        follow(player, "Keep score: table 1")
    # The first phone's pad is made, but it is not told.
    first.page.route("**/api/pads", lambda route: (route.fetch(), route.abort()), times=1)
    press(first, "Start scoring")
    expect(first.page.get_by_role("alert")).to_contain_text("could not be reached")
    press(second, "Start scoring")
    expect(second.page.get_by_text("Another phone keeps the score")).to_be_visible()
    first.page.reload()
    score(first, 1, 4, 4)
    expect_totals(second, "4", "4")
    score(first, 2, 9, save=False)
    follow(first, "Scores")

    second.page.goto(club.link("Ada"))
    follow(second, "Open the pad: table 1")
    press(second, "Take or hand on the scoring", "Take the scoring")
    expect(second.page.locator(".link")).to_have_value(re.compile("#scorer=."))
    expect(first.page.locator(".notice")).to_contain_text("moved the scoring to another phone")
    audit(first)
    press(first, "Open")
    expect(field(first, "Score: Ada")).to_have_value("9")
    expect(first.button("Save hole 2")).to_have_count(0)


def test_a_scorer_keeps_the_pad_when_script_storage_is_cleared(phone, server):
    pad = ServedPad(server).fill((4, 7))
    scorer = phone("/")
    # All that an earlier version kept.
    scorer.page.evaluate(
        "(kept) => localStorage.setItem(...kept)", [f"cardnight:pad:{pad.id}", f'{{"token": "{pad.token}"}}']
    )
    with scorer.page.expect_response(f"**/pad-recovery/{pad.id}"):
        scorer.page.goto(f"{server.url}/pad/{pad.id}")
    for number, path in ((2, f"/pad/{pad.id}"), (3, "/pad")):
        scorer.page.goto(server.url)
        scorer.page.evaluate("localStorage.clear()")
        scorer.page.goto(server.url + path)
        if path == "/pad":
            scorer.page.get_by_role("link", name="Continue").tap()
        score(scorer, number, 1, 1)
        expect_totals(scorer, str(3 + number), str(6 + number))


@contextmanager
def restoring(server, backup):
    """Afterwards the server has the backup. What is done meanwhile to the one that is given is there too."""
    server.kill()
    with Server(backup) as elsewhere:
        yield elsewhere
    server.data = backup
    server.start_again()


def test_open_pages_show_what_a_restored_server_has_and_keep_what_is_typed(phone, tmp_path):
    with Server(tmp_path / "data") as server:
        club = Club(server, "Ada", "Bea", "Cy", "Dot")
        club.begin(club.save_rules(SHORT), 2, online=False)
        first, second = club.paper_tables()
        shorter, other = (ServedPad(server).fill((4, 7)) for _ in range(2))
        backup = shutil.copytree(server.data, tmp_path / "backup")
        gone = ServedPad(server).fill((3, 3))
        for pad in (shorter, other):
            pad.write(2, 1, 1).raise_for_status()
        Device(club).totals(first, 10, 20).raise_for_status()
        scorer, orphan = (scorer_of(phone, pad, server=server) for pad in (shorter, gone))
        follower, board = (phone(path, server=server) for path in (f"/pad/{other.id}", f"/g/{club.id}"))
        expect_totals(follower, "5", "8")
        score(scorer, 3, 2, 2, save=False)
        score(orphan, 2, 6, save=False)
        board.button("Enter totals: table 2").tap()
        board.page.locator("[open] [name=totals]").first.fill("33")

        with restoring(server, backup) as elsewhere:
            press(scorer, "Save hole 3")
            OpenPad(elsewhere, other.id, other.token).write(2, 20, 20).raise_for_status()

        for player, totals in ((scorer, ("4", "7")), (follower, ("24", "27"))):
            expect(player.page.locator(".notice")).to_contain_text("restored from a backup")
            expect_totals(player, *totals)
        audit(scorer)
        press(scorer, "Put the lost scores back")
        expect_totals(scorer, "7", "10")

        expect(orphan.page.get_by_text("This pad is not on the server any more.")).to_be_visible()
        follow(orphan, "Scores")
        press(orphan, "Put it on a new pad")
        orphan.page.wait_for_url(lambda url: gone.id not in url)
        expect_totals(orphan, "3", "3")
        press(orphan, "Score hole 2")
        expect(field(orphan, "Score: Ada")).to_have_value("6")

        expect(board.page.locator("[open] .restored")).to_contain_text("restored from a backup")
        expect(board.page.locator("#board .points")).to_have_count(0)
        board.page.locator("[open] [name=totals]").last.fill("44")
        board.button("Save").tap()
        expect(board.page.locator(f"[data-key='{second}'] .points")).to_have_text(["33", "44"])


@pytest.mark.parametrize("rules", ["golf-10", "hand-and-foot-singles"])
def test_eight_long_names_fit_in_high_contrast(phone, server, rules):
    pad = ServedPad(server, rules, ["W" * 39 + str(seat) for seat in range(8)])
    pad.write(1, *[10 if rules == "golf-10" else -12_345] * 8).raise_for_status()
    scorer = scorer_of(phone, pad, contrast="more")
    expect(scorer.page.locator(".rounds")).to_have_count(2)
    audit(scorer)
    scorer.page.locator(".pad-dock button").press("Enter")
    scorer.page.get_by_role("group", name="How to score").get_by_role("button").nth(1).press("Enter")
    audit(scorer)


@pytest.mark.parametrize(
    ("rules", "players", "pages"),
    [
        ("hand-and-foot", 4, 1),
        ("hand-and-foot", 3, 1),
        ("golf-10", 8, 1),
        ("canasta-modern", 4, 2),
        ("samba", 5, 2),
        ("hand-and-foot-singles", 8, 2),
    ],
)
def test_the_blank_sheet_prints_on_a_page_or_two(sit_down, server, rules, players, pages):
    player = sit_down()
    player.page.goto(f"{server.url}/pad/paper?rules={rules}&players={players}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format=paper))) == pages


def test_every_earlier_pad_can_be_reached(sit_down, server):
    page = sit_down().page
    for _ in range(8):
        page.goto(f"{server.url}/pad")
        page.get_by_role("button", name="Start scoring").click()
        page.wait_for_url("**/pad/*")
    page.goto(f"{server.url}/pad")
    pads = page.locator('#start a[href^="/pad/"]:not([href*="paper"])')
    expect(pads).to_have_count(7)
    page.get_by_role("button", name="Show older games").click()
    expect(pads).to_have_count(8)


def test_ending_a_game_asks_first_and_then_nobody_is_in_the_lead(phone, server):
    pad = ServedPad(server).fill((4, 7))
    scorer = scorer_of(phone, pad)
    press(scorer, "End the game now")
    audit(scorer)
    press(scorer, "Cancel")
    expect(scorer.page.get_by_role("status")).to_contain_text("in the lead")
    assert not pad.get().json()["stopped"]
    press(scorer, "End the game now", "End the game")
    expect(scorer.page.get_by_role("status")).to_contain_text("Ada wins")
    expect(scorer.page.get_by_role("status")).not_to_contain_text("in the lead")


def test_a_sum_is_tapped_in_and_the_pad_is_handed_on_and_deleted(phone, server):
    names = ["Margaret Thompson", "Margaret Thomas", "Christopher Robinson", "Christophe Robins"]
    pad = ServedPad(server, "hand-and-foot-singles", names).fill((5, 10, 15, 20))
    first = scorer_of(phone, pad)
    expect(first.page.locator(".rounds thead th")).to_have_text(
        ["Round", "M. Thompson", "M. Thomas", "C. Robinson", "C. Robins"]
    )
    press(first, "Score round 2")
    field(first, f"Score: {names[0]}").tap()
    press(first, "5", "00", "Plus", "3", "00", "Plus", "4", "6", "Delete", "5", "Plus", "Minus", "2", "0")
    expect(field(first, f"Score: {names[0]}")).to_have_value("500+300+45-20")
    audit(first)
    press(first, *("Next box", "5") * 3, "Save round 2")
    expect_totals(first, "830", "15", "20", "25")

    press(first, "Hand on the scoring")
    second = phone(first.page.locator(".link").input_value().removeprefix(first.site))
    expect(first.page.locator(".notice")).to_contain_text("moved the scoring to another phone")
    press(second, "Delete the pad", "Delete it")
    second.page.wait_for_url("**/pad")
    assert pad.get().status_code == 404
