"""The table of Hand: by tapping, by dragging and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import drag, in_hand, play
from tests.browser.checks import INDICES_SHOW, LONG_NAMES, LOOKS, audit, check, check_sheet
from tests.browser.player import MOVED_OR_ASKED, SCREENS, Player

# With the king on the pile, the joker as an eight makes exactly 51.
TO_OPEN = {
    "hands": ["Kd Kh 6h 7h Jo Js 9c 2d 4s"],
    "melds": ["", "9s Ts Jo, Tc Jc Qc"],
    "discards": "Kc 5d",
}
TURN = ["take Kc Kd Kh, 6h 7h Jo", "add 4 9c", "swap 3 Js", "discard 2d"]
FULL_TABLE = {
    "round": 3,
    "totals": [45, -60, 212, 130, 1088],
    "hands": ["9h 5s Js 2d", "?? ??", "??", "?? ?? ??", "?? ??"],
    "melds": [
        "Qs Ks As, 6h 7h 8h, 3c 3d 3s, 9c Tc Jc Qc",
        "Ts Jo Qs, Kc Kd Kh, 2h 3h 4h 5h, 7c 7d 7s",
        "Ad 2d 3d 4d 5d 6d 7d 8d 9d Td Jd Qd Kd",
        "Jh Qh Kh Ah, 4c 4d 4s, 8c 8h 8s, 2c 2h 2s",
        "Td Jd Qd, 5c 6c 7c, 6d 6h 6s Jo, 9c 9d 9s",
    ],
    "discards": "4c 8c",
}
TAB_STOPS_TO = """(target) => {
    const stops = [...document.querySelectorAll("#page :is(button, [tabindex])")]
        .filter((each) => each.getClientRects().length);
    return stops.indexOf(target) - stops.indexOf(document.activeElement);
}"""


class HandPlayer(Player):
    def meld(self, number):
        return self.page.locator(f'.felt [data-place="{self._meld_places()[int(number) - 1]}"]')

    def _meld_places(self):
        seats = self.table.get()["facts"]["seats"]
        return [f"meld {seat} {n + 1}" for seat, each in enumerate(seats) for n in range(len(each["melds"]))]

    def make(self, move):
        verb, _, rest = move.partition(" ")
        if verb != "swap":
            return super().make(move)
        number, _, cards = rest.partition(" ")
        seq = self.catch_up()["seq"]
        self.choose(cards)
        self.tap(self.meld(number))
        self.page.wait_for_function(MOVED_OR_ASKED, arg=seq)
        return self.catch_up()

    def _lay(self, table, verb, groups):
        """The page sets out the take that the server lists first, and picks its own end for a joker."""
        if verb == "take":
            self.press("Take")
        else:
            self.choose(" ".join(groups))
            self.press("Meld")
        self.catch_up()
        if self.page.locator(".staged").count():
            expect(self.prompt).to_contain_text("Ready")
            self.press("Take it" if verb == "take" else "Lay down")

    def key(self, name):
        """Walks to the button whose name starts so with the Tab key, and presses it."""
        target = self.page.get_by_role("button", name=re.compile(f"^{name}")).first
        expect(target).to_be_visible()
        steps = target.evaluate(TAB_STOPS_TO)
        for _ in range(abs(steps)):
            self.page.keyboard.press("Tab" if steps > 0 else "Shift+Tab")
        expect(target).to_be_focused()
        self.page.keyboard.press("Enter")


@pytest.fixture
def sit(browser, server):
    seated = []

    def at(position, players=2, bots=False, screen="tablet", names=None, **options):
        people, more = range(1 if bots else players), {"names": names} if names else {}
        table = server.stored_table("hand-rummy", players, position, people, **more)
        options = {"reduced_motion": "reduce", **options}
        seated.append(HandPlayer(browser, server, SCREENS[screen], **options))
        return seated[-1].visit(table, 0)

    yield at
    for player in seated:
        player.page.context.close()
        assert player.faults == []


def test_a_round_to_its_score_sheet(sit):
    position = {
        "first_turn": True,
        "hands": [
            "Qs Ks As 6h 7h 8h 9c 9d 2c 3c 4c 5c Td Jd 4s",
            "2s 2s 5d 5d 8c 8c Jh Jh",
            "3s 3s 6d 6d Kh Kh",
        ],
        "stock": "Kc Kc Qd 2h 2h 9s 3h 3h 5h",
    }
    player = sit(position, 3, bots=True, reduced_motion="no-preference")
    expect(player.prompt).to_contain_text("You start, with the extra card")
    table = player.play_until(lambda table: table["between_rounds"])
    assert table["last_round"]["facts"]["went_out"] == 0
    check_sheet(player, table)
    expect(player.prompt).to_contain_text("You went out")
    expect(player.page.locator(".left-over .card")).to_have_count(14)
    audit(player)
    player.make("ready")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("Round 2 of 5")
    expect(player.page.locator(".hand button")).to_have_count(14)


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_a_turn_by_tapping(sit, look):
    player = sit(TO_OPEN, **look)
    expect(player.prompt).to_contain_text("or take the king of clubs and open")
    player.choose("Kd Kh")
    player.tap(player.place("discards"))
    expect(player.prompt).to_contain_text("30 of 51")
    player.choose("Jo 7h 6h")
    player.press("Add meld")
    expect(player.prompt).to_contain_text("51 of 51Ready. The joker is the 8 of hearts")
    audit(player)
    player.press("Let the joker stand for the 5 of hearts")
    expect(player.prompt).to_contain_text("48 of 51")
    player.press("Take it")
    expect(player.prompt).to_contain_text("must be worth 51 together. These are worth 48.")
    player.press("Let the joker stand for the 8 of hearts")
    player.press("Take it")
    player.table.wait_for_moves(TURN[:1])
    player.catch_up()

    player.choose("9c")
    expect(player.page.locator(".meld.inviting")).to_have_accessible_name(
        "Add to the run of clubs: 10 of clubs, jack of clubs, queen of clubs"
    )
    audit(player)
    player.tap(player.meld(4))
    player.table.wait_for_moves(TURN[:2])
    player.make("swap 3 Js")
    player.make("discard 2d")
    assert player.table.moves() == TURN
    expect(player.page.locator("#voice p")).to_have_text(
        [
            "You took the king of clubs and opened with three kings, and the 6 and 7 of hearts with a joker.",
            "You added the 9 of clubs to East’s run of clubs.",
            "You freed the joker in East’s run of spades with the jack of spades.",
            "You discarded the 2 of diamonds.",
        ]
    )


def test_a_turn_by_dragging(sit):
    player = sit(TO_OPEN)
    own, staged = player.page.locator(".near .side"), player.page.locator(".staged")
    drag(player, in_hand(player, "2d"), in_hand(player, "4s"))
    assert player.hand() == "2d 4s Js 6h 7h Kh 9c Kd Jo"
    drag(player, player.place("discards"), own)
    expect(staged).to_have_count(2)
    drag(player, staged.last, in_hand(player, "4s"))
    expect(player.prompt).to_contain_text("30 of 51")
    for card in ("7h", "Jo", "6h"):
        drag(player, in_hand(player, card), own)
    for total in ("48 of 51", "51 of 51"):
        drag(player, staged.locator('[data-card="Jo"]'), player.page.locator(".other-end"))
        expect(player.prompt).to_contain_text(total)
    player.press("Take it")
    player.table.wait_for_moves(TURN[:1])
    player.catch_up()
    play(player, in_hand(player, "9c"), player.meld(4), TURN[1])
    play(player, in_hand(player, "Js"), player.meld(3), TURN[2])
    play(player, in_hand(player, "2d"), player.place("discards"), TURN[3])


def test_a_turn_by_keyboard(sit):
    player = sit(TO_OPEN, screen="desktop")
    for name in ("2 of diamonds", "Move", "4 of spades"):
        player.key(name)
    assert player.hand().startswith("2d 4s")
    for name, total in (("Take", 51), ("Let the joker", 48), ("Let the joker", 51)):
        player.key(name)
        expect(player.prompt).to_contain_text(f"{total} of 51")
    keys = [["Take it"], ["9 of clubs", "Add to"], ["jack of spades", "Free the joker"]]
    for count, names in enumerate([*keys, ["2 of diamonds", "Discard pile"]], 1):
        for name in names:
            player.key(name)
        player.table.wait_for_moves(TURN[:count])
        player.catch_up()


def test_an_arrangement_lasts_through_moves_and_a_reload(sit):
    player = sit({"hands": ["2s 9s 9s 5h Kc 3d"], "stock": "4s"})
    player.press("Sort by rank")
    assert player.hand() == "2s 3d 5h 9s 9s Kc"
    player.choose("9s")
    player.press("Move")
    player.tap(in_hand(player, "2s"))
    assert player.hand() == "9s 2s 3d 5h 9s Kc"
    player.make("draw")
    assert player.hand() == "9s 2s 3d 5h 9s Kc 4s"
    player.make("discard 9s")  # the first of the two
    player.page.reload()
    player.catch_up()
    assert player.hand() == "2s 3d 5h 9s Kc 4s"


def test_asking_before_a_good_card_is_thrown_and_saying_why_not(sit):
    player = sit({**TO_OPEN, "phase": "play"}, screen="desktop")
    doubts = {
        "Jo": "Discard a joker? It can stand for any card.",
        "Js": "It frees the joker in East’s run of spades.",
        "9c": "It fits East’s run of clubs.",
    }
    for card, doubt in doubts.items():
        drag(player, in_hand(player, card), player.place("discards"))
        expect(player.prompt).to_contain_text(doubt)
    player.tap(player.meld(2))
    expect(player.prompt).to_contain_text("You must open with melds of your own")
    assert player.table.moves() == []


def test_five_players_and_a_full_table_fit(sit):
    player = sit(FULL_TABLE, 5, names=LONG_NAMES)
    for name, screen in SCREENS.items():
        player.screen = screen
        player.page.set_viewport_size({"width": screen.width, "height": screen.height})
        player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        check(player)
        assert all(player.page.locator(".hand .card").evaluate_all(INDICES_SHOW)), name
        if name in ("tablet", "upright"):
            expect(player.page.locator(".crowded")).to_have_count(0)
        if name == "desktop":
            across = [
                player.page.locator(f'[data-seat="{seat}"]').bounding_box()["x"] for seat in (1, 2, 3, 4)
            ]
            assert across == sorted(across, reverse=True), "counter-clockwise"
