"""Taps a turn, in Chromium on a phone: python -m benchmarks.taps [--games 2] [PRESET ...]

It plays `steady`'s moves through the page, and counts every tap from the draw to the discard.
It sees only its own seat's view, and takes back whatever the page sets out that `steady` would keep.
It stops if the page's taps leave other cards in the hand than `steady`'s move would.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Locator, sync_playwright

import run
from cardnight import Match, bot
from cardnight.engine.catalogue import read_rules
from cardnight.engine.offers import describe
from tests.browser.player import Player, Screen, rank_of
from tests.serving import SEEDED, Server

Json = dict[str, Any]
WILDS = ("2", "Jo")
SET_OUT = """all => all.map((tile) => tile.dataset.coming?.split(" ")
    ?? [...tile.querySelectorAll(".card")].map((card) => card.dataset.card))"""


def ranks(cards: Iterable[str]) -> Counter[str]:
    return Counter(map(rank_of, cards))


def home_of(cards: Iterable[str]) -> str:
    """The rank of the meld that a group makes."""
    return next((rank for rank in ranks(cards) if rank not in WILDS), "2")


class CountingPlayer(Player):
    taps = 0

    def tap(self, target: Locator) -> None:
        self.taps += 1
        super().tap(target)
        self.catch_up()

    def pick(self, wanted: Counter[str]) -> None:
        """So many cards of each rank, of any suit."""
        for rank, count in wanted.items():
            self.choose(" ".join([card for card in self.hand().split() if rank_of(card) == rank][:count]))

    def set_out(self, table: Json) -> list[tuple[str, Counter[str], Locator]]:
        """For each tile that has cards set out: the rank of its meld, those cards, and the tile."""
        tiles, found = self.page.locator(".near :is(.staged, .growing)"), []
        for index, cards in enumerate(tiles.evaluate_all(SET_OUT)):
            tile = tiles.nth(index)
            kind, *numbers = (tile.get_attribute("data-place") or "").split()
            meld = (
                table["facts"]["sides"][0]["melds"][int(numbers[1]) - 1]["cards"] if kind == "meld" else cards
            )
            found.append((home_of(meld), ranks(cards), tile))
        return found

    def arrange(self, table: Json, move: Json) -> None:
        """Taps until what is set out, or has been laid, is this move's groups."""
        groups = [
            (group.get("rank") or home_of(group["cards"]), ranks(group["cards"]))
            for group in move.get("groups", ())
        ]
        wanted = {
            home: sum((cards for each, cards in groups if each == home), Counter[str]()) for home, _ in groups
        }
        while wrong := [
            tile for home, cards, tile in self.set_out(table) if cards - wanted.get(home, Counter())
        ]:
            all_wrong = len(wrong) == len(self.set_out(table)) and move["verb"] != "take"
            self.tap(self.button("Take back") if all_wrong else wrong[-1])
        for home, cards in wanted.items():
            there = [each for each in self.set_out(table) if each[0] == home]
            if missing := cards - sum((each[1] for each in there), Counter[str]()):
                self.add(home, missing, there[0][2] if there else None)

    def add(self, home: str, cards: Counter[str], tile: Locator | None) -> None:
        melds = self.catch_up()["facts"]["sides"][0]["melds"]
        own = [
            n
            for n, meld in enumerate(melds, 1)
            if home_of(meld["cards"]) == home and not (meld["book"] and cards.total() > 2)
        ]
        lit = own and "inviting" in (self.place(f"meld 0 {own[-1]}").get_attribute("class") or "")
        if tile or not (lit and cards == Counter({home: ranks(self.hand().split())[home]})):
            self.pick(cards)
        button = self.page.get_by_role("button", name="Add meld").or_(self.button("Meld"))
        self.tap(tile or (self.place(f"meld 0 {own[-1]}") if own else button))

    def step(self, table: Json) -> bool:
        """Plays what `steady` would, as far as it can see. Gives whether that ended with a discard."""
        match = Match(read_rules(table["rules"]), len(table["seats"]), position=table["view"])
        steady, moves = bot("steady", seed=1), []
        hand = ranks(table["view"]["hands"][0].split())
        # A meld and the discard after it are one plan, unless the meld brings new cards.
        while not moves or (moves[-1]["verb"] == "meld" and hand and match.to_act == (0,)):
            chosen = steady.choose(match.view(0), match.legal_moves(0))
            if moves and describe(chosen)["verb"] not in ("meld", "discard"):
                break
            moves.append(describe(chosen))
            hand -= ranks(
                card for group in moves[-1].get("groups", [moves[-1]]) for card in group.get("cards", ())
            )
            match.play(0, chosen)
        verb, thrown = moves[0]["verb"], moves[-1].get("cards")
        if verb == "draw":
            both = self.button("Draw and set out")
            self.tap(both if both.count() else self.button("Draw"))
            return False
        if verb == "take":
            self.tap(self.place("discards"))
        elif verb not in ("meld", "discard"):
            self.arrange(table, {"verb": "meld"})
            self.make(str(chosen))
            return False
        groups = [group for move in moves for group in move.get("groups", ())]
        if verb == "meld" and len(groups) > 1 and not self.set_out(table):
            self.press("Set out all")
        self.arrange(table, {"verb": verb, "groups": groups})
        staged = bool(self.set_out(table))
        if thrown:
            card = next(card for card in self.hand().split() if rank_of(card) == rank_of(thrown[0]))
            self.tap(self.page.locator(f'.hand button:has([data-card="{card}"])').first)
            self.press("Lay and discard" if staged else "Discard")
            if self.button("Yes").count():
                self.press("Yes")
        elif staged:
            self.press("Take it" if verb == "take" else "Lay down")
        after = self.catch_up()
        if after["seq"] == table["seq"]:
            raise RuntimeError(f"{moves} was not made: {self.prompt.text_content()}")
        # The bots wait for nobody here, so the next draw may be due already, but it has not been made.
        if thrown and hand and not (after["between_rounds"] or after["over"]):
            assert ranks(after["view"]["hands"][0].split()) == hand, moves
        return bool(thrown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["hand-and-foot", "canasta"])
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_args()
    with TemporaryDirectory() as data, Server(Path(data), SEEDED) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=run.system_chromium())
        for preset in options.presets:
            turns: list[int] = []
            for _ in range(options.games):
                player = CountingPlayer(browser, server, Screen(375, 553), reduced_motion="reduce")
                player.visit(server.table(preset, 4), 0)
                while not (table := player.table.wait_for(0))["over"]:
                    player.catch_up()
                    if table["between_rounds"]:
                        turns += [player.taps] if player.taps else []
                        player.make("ready")
                        player.taps = 0
                    elif player.step(table):
                        turns, player.taps = [*turns, player.taps], 0
                turns += [player.taps] if player.taps else []
                assert player.faults == []
                player.page.context.close()
            margin = 1.96 * statistics.stdev(turns) / len(turns) ** 0.5
            mean, median = statistics.mean(turns), statistics.median(turns)
            print(
                f"{preset}: {mean:.2f} ± {margin:.2f} taps a turn, median {median:g}, over {len(turns)} turns"
            )


if __name__ == "__main__":
    main()
