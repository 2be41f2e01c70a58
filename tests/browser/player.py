"""Someone at a browser. Every move is made by tapping or clicking, never through the API."""

import math
import time
from typing import NamedTuple

from playwright.sync_api import expect

from cardnight import Match, bot
from cardnight.match.catalogue import read_rules
from tests.serving import ServedTable


class Screen(NamedTuple):
    width: int
    height: int
    touch: bool = True


SCREENS = {
    "tablet": Screen(1024, 768),
    "upright": Screen(768, 1024),
    "beside-a-call": Screen(507, 768),
    "phone": Screen(390, 844),
    "phone-on-its-side": Screen(844, 390),
    "desktop": Screen(1440, 900, touch=False),
}
DOUBLE_TAP = 0.9  # seconds

expect.set_options(timeout=20_000)


class Player:
    def __init__(self, browser, server, screen, **options):
        self.server, self.screen = server, screen
        viewport = {"width": screen.width, "height": screen.height}
        context = browser.new_context(
            viewport=viewport, has_touch=screen.touch, is_mobile=screen.touch, **options
        )
        self.page = context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_fault)
        self._last_tap = (0, (0, 0), "")

    def _note_fault(self, message):
        # A refused move and a server that is down are logged as errors too, and are not faults.
        if message.type == "error" and not any(
            each in message.text for each in ("status of 4", "net::", "WebSocket")
        ):
            self.faults.append(message.text)

    def visit(self, table, seat):
        self.page.goto(self.server.url)
        if table is not None:
            self.table, self.seat = table, seat
            if seat is not None:
                remember = (
                    "async ([id, token]) => (await import('/static/js/memory.js')).rememberSeat(id, token)"
                )
                self.page.evaluate(remember, [table.id, table.tokens[seat]])
            self.page.goto(f"{self.server.url}/t/{table.id}")
            self.catch_up()
        return self

    def adopt_table(self):
        """After the page itself has made a table."""
        self.page.wait_for_url("**/t/*")
        table_id = self.page.url.rsplit("/", 1)[1]
        token = self.page.evaluate(
            "async (id) => (await import('/static/js/memory.js')).tokenFor(id)", table_id
        )
        self.table, self.seat = ServedTable(self.server, table_id, {0: token}), 0
        return self.catch_up()

    def catch_up(self):
        """Waits until the page shows the table as the server has it now, and returns that."""
        expect(self.page.locator("#page")).to_have_attribute("aria-busy", "false")
        table = self.table.get(self.seat)
        while int(self.page.locator("#page").get_attribute("data-seq")) < table["seq"]:
            self.page.wait_for_timeout(10)
        return table

    def tap(self, target):
        """At its top left corner, which is all that shows of a card in a full hand."""
        target.scroll_into_view_if_needed()
        box, (when, where, what) = target.bounding_box(), self._last_tap
        neighbours = all("aria-pressed" in each for each in (what, str(target)))
        if not neighbours and (what == str(target) or math.dist(where, (box["x"], box["y"])) < 40):
            time.sleep(max(0, when + DOUBLE_TAP - time.monotonic()))
        (target.tap if self.screen.touch else target.click)(position={"x": 14, "y": 18})
        self._last_tap = (time.monotonic(), (box["x"], box["y"]), str(target))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.tap(self.button(name))

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]').first

    @property
    def prompt(self):
        return self.page.locator(".prompt")

    def choose(self, cards):
        for card in cards.split():
            self.tap(self.page.locator(f'.hand [aria-pressed="false"]:has([data-card="{card}"])').first)

    def make(self, move):
        """Any move, in the game's notation."""
        table = self.catch_up()
        verb, _, rest = move.partition(" ")
        if verb == "ready":
            self.tap(self.page.get_by_role("button", name="Next"))
        elif verb in ("flip", "swap"):
            self.tap(self.place(f"grid {self.seat} {rest}"))
        elif verb == "draw":
            self.tap(self.place("stock"))
        elif verb == "choose":
            self.tap(self.place(f"packet {rest}"))
        elif verb == "meld" or (verb == "take" and rest):
            self._lay(table, verb, rest.split(", "))
        elif verb in ("take", "discard"):
            self.choose(rest)
            self.tap(self.place("discards"))
        else:
            self.press({"ask": "Ask to go out", "yes": "Yes, go out"}.get(verb, verb.capitalize()))
        expect(self.page.locator("#page"), move).not_to_have_attribute("data-seq", str(table["seq"]))
        return self.catch_up()

    def _lay(self, table, verb, groups):
        if verb == "take":  # the page sets out the take that the server lists first
            self.press("Take the pile")
            expect(self.prompt).to_contain_text("Ready")
            self.press("Take it")
            return
        side = table["seats"][self.seat]["side"]
        opening = table["facts"]["sides"][side]["minimum"] is not None
        for group in groups if opening else groups[:1]:
            rank, _, cards = group.rpartition(": ")
            self.choose(cards)
            if rank and not opening:
                melds = table["facts"]["sides"][side]["melds"]
                number = max(n for n, meld in enumerate(melds, 1) if rank in (meld["rank"], *meld["cards"]))
                self.tap(self.place(f"meld {side} {number}"))
            else:
                self.press("Add meld" if opening and group is not groups[0] else "Meld")
        if opening:
            expect(self.prompt).to_contain_text("Ready")
            self.press("Lay down")

    def play_until(self, enough):
        """Taps what `steady` would play, until `enough(table)` holds on one of this player's moves."""
        steady = bot("steady", seed=1)
        while True:
            table = self.table.wait_for(self.seat)
            if table["over"] or enough(table):
                return self.catch_up()
            if table["between_rounds"]:
                self.make("ready")
                continue
            match = Match(read_rules(table["rules"]), len(table["seats"]), position=table["view"])
            self.make(str(steady.choose(match.view(self.seat), match.legal_moves(self.seat))))
