"""Someone at a browser. Every move is made by tapping or clicking, never through the API."""

import io
import re
from collections import Counter
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import expect

from cardnight import Match, bot
from cardnight.engine.catalogue import read_rules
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
# The page holds a tap while a request is out, and drops the second half of a double tap. So a patient player
# waits for the answer, and then a second more: on the clock of the page's events, which costs no real time.
A_PATIENT_PAUSE = """() => {
    if (document.querySelector("#page[data-busy=true]")) return false;
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    return !!Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 1000; } });
}"""
SHOWS = """(seq) => Number(document.querySelector("#page")?.dataset.seq || -1) >= seq"""
MOVED_OR_ASKED = """(seq) => {
    const { dataset } = document.querySelector("#page");
    return dataset.busy === "false" && (dataset.seq > seq || !!document.querySelector("[data-key=Yes]"));
}"""
REPORT_CHANGES = """(selector) => new MutationObserver(() => {
    const found = document.querySelector(selector);
    if (found) console.debug(found.dataset.card ?? found.textContent);
}).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true })"""
# In milliseconds. Only a failing test waits so long, and a busy machine must not fail one.
PATIENCE = 60_000

expect.set_options(timeout=PATIENCE)


def rank_of(card):
    return card if card == "Jo" else card[0]


class Player:
    def __init__(self, browser, server, screen, site=None, **options):
        """`site` is the address that this browser reaches the server at, if not its own."""
        self.server, self.screen, self.site = server, screen, site or server.url
        viewport = {"width": screen.width, "height": screen.height}
        context = browser.new_context(
            viewport=viewport, has_touch=screen.touch, is_mobile=screen.touch, **options
        )
        context.set_default_timeout(PATIENCE)
        self.page = context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_fault)

    def _note_fault(self, message):
        # A refused move and a server that is down are logged as errors too, and are not faults.
        if message.type == "error" and not any(
            each in message.text for each in ("status of 4", "status of 502", "net::", "WebSocket")
        ):
            self.faults.append(message.text)

    def visit(self, table, seat):
        """By the seat's personal link or, with no seat, by the invitation."""
        if table is None:
            self.page.goto(self.site)
            return self
        self.table, self.seat = table, seat
        self.page.goto(table.link(seat).replace(self.server.url, self.site))
        self.catch_up()
        return self

    def join(self, name, seat=None):
        """At the door: gives a name, and sits down or watches."""
        self.page.get_by_label("Your name").fill(name)
        if seat is None:
            self.tap(self.page.get_by_role("button", name=re.compile("^(Just w|W)atch$")))
        else:
            self.press(f"Sit here: seat {seat + 1}")
        expect(self.button("Menu")).to_be_visible()
        self.adopt_table(seat)
        return self

    def adopt_table(self, seat=0):
        """After the page itself has got a seat."""
        self.page.wait_for_url("**/t/*")
        table_id = self.page.url.rsplit("/", 1)[1]
        recall = "async (id) => (await import('/static/latest/ui/js/memory.js')).tokensFor(id)[0]"
        self.seat = "watcher" if seat is None else seat
        self.table = ServedTable(self.server, table_id, {self.seat: self.page.evaluate(recall, table_id)})
        return self.catch_up()

    def catch_up(self):
        """Waits until the page shows the table as the server has it now, and returns that."""
        expect(self.page.locator("#page")).to_have_attribute("data-busy", "false")
        table = self.table.get(self.seat)
        self.page.wait_for_function(SHOWS, arg=table["seq"])
        return table

    def tap(self, target):
        """At its top left corner, which is all that shows of a card in a full hand."""
        self.page.wait_for_function(A_PATIENT_PAUSE)
        (target.tap if self.screen.touch else target.click)(position={"x": 14, "y": 18})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.tap(self.button(name))

    def menu(self, *path):
        """Opens the menu, and presses these buttons in it."""
        self.press("Menu")
        for name in path:
            self.tap(self.panel.get_by_role("button", name=name, exact=True))

    @property
    def panel(self):
        return self.page.get_by_role("dialog")

    def prefer(self, **choices):
        """As if they had been set on an earlier visit."""
        self.page.evaluate(
            "all => localStorage.setItem('cardnight:preferences', JSON.stringify(all))", choices
        )
        self.page.reload()
        self.catch_up()
        return self

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]').first

    @property
    def prompt(self):
        return self.page.locator(".prompt > span")

    def hand(self, which="button"):
        cards = self.page.locator(f".hand {which} .card")
        return " ".join(cards.evaluate_all("all => all.map((card) => card.dataset.card)"))

    def glimpses(self, selector, shown):
        """A `with` block that must show this text or card, if too briefly for a busy machine to look."""
        self.page.evaluate(REPORT_CHANGES, selector)
        return self.page.expect_console_message(lambda message: message.text == shown)

    def shows_colour(self, target, colour):
        picture = Image.open(io.BytesIO(target.screenshot())).convert("RGB")
        return colour in {each for _, each in picture.getcolors(1 << 24)}

    def choose(self, cards):
        """Adds just these to the chosen cards. A tap may take a whole rank, and the next leaves one."""
        for rank in dict.fromkeys(map(rank_of, cards.split())):
            wanted = self._chosen(rank) + Counter(card for card in cards.split() if rank_of(card) == rank)
            for _ in range(wanted.total() + 3):
                if (target := self._next_tap(rank, wanted)) is None:
                    break
                self.tap(target)
            assert self._chosen(rank).total() == wanted.total()

    def _chosen(self, rank):
        cards = self.page.locator(".hand .chosen").evaluate_all("all => all.map((card) => card.dataset.card)")
        return Counter(card for card in cards if rank_of(card) == rank)

    def _next_tap(self, rank, wanted):
        chosen = self._chosen(rank)
        if chosen == wanted:
            return None
        card = next(iter((wanted - chosen) or wanted))
        stack = self.page.locator(f'.hand .stacked:has([data-card="{card}"])')
        if stack.count():
            suit = self.page.locator(f'.suits button:has([data-card="{card}"])')
            if wanted.total() == 1 and suit.count():
                return suit
            return stack if chosen.total() != wanted.total() else None
        pressed = "false" if wanted - chosen else "true"
        return self.page.locator(f'.hand [aria-pressed="{pressed}"]:has([data-card="{card}"])').first

    def make(self, move):
        """Any move, in the game's notation."""
        table = self.catch_up()
        verb, _, rest = move.partition(" ")
        if verb == "ready":
            self.tap(self.page.get_by_role("button", name="Next"))
        elif verb == "add":
            number, _, cards = rest.partition(" ")
            seats = enumerate(table["facts"]["seats"])
            places = [f"meld {seat} {n + 1}" for seat, each in seats for n in range(len(each["melds"]))]
            self.choose(cards)
            self.tap(self.place(places[int(number) - 1]))
        elif verb in ("flip", "swap"):
            self.tap(self.place(f"grid {self.seat} {rest}"))
        elif verb == "draw":
            self.tap(self.place("stock"))
        elif verb == "play":
            self.tap(self.place(f"column {rest}"))
        elif verb == "choose":
            self.tap(self.place(f"packet {rest}"))
        elif verb == "meld" or (verb == "take" and rest):
            self._lay(table, verb, rest.split(", "))
        elif verb in ("take", "discard"):
            self.choose(rest)
            self.tap(self.place("discards"))
        else:
            self.press({"ask": "Ask to go out", "yes": "Yes, go out"}.get(verb, verb.capitalize()))
        self.page.wait_for_function(MOVED_OR_ASKED, arg=table["seq"])
        if self.button("Yes").count():
            self.press("Yes")
            expect(self.page.locator("#page"), move).not_to_have_attribute("data-seq", str(table["seq"]))
        return self.catch_up()

    def _lay(self, table, verb, groups):
        if verb == "take":  # the page sets out the take that the server lists first
            self.press("Take the pile")
            expect(self.prompt).to_contain_text("Ready")
            self.press("Take it")
            return
        side = table["seats"][self.seat]["side"]
        opening = (table["facts"].get("sides") or table["facts"]["seats"])[side]["minimum"] is not None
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
        while True:
            table = self.table.wait_for(self.seat)
            if table["over"] or enough(table):
                return self.catch_up()
            self.make(steady_move(table))


def steady_move(table):
    if table["between_rounds"]:
        return "ready"
    match, seat = (
        Match(read_rules(table["rules"]), len(table["seats"]), position=table["view"]),
        table["seat"],
    )
    return str(bot("steady", seed=1).choose(match.view(seat), match.legal_moves(seat)))
