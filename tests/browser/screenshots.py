"""Screenshots of every game at every size, to look at: python -m tests.browser.screenshots FOLDER"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import run
from cardnight import Match, bot
from tests.browser.player import SCREENS, Player
from tests.serving import Server


def melds(view):
    return sum(side.count(",") + 1 for side in view["melds"] if side)


# name: preset, players, the moment to stop at
SCENES = {
    "golf-early": ("golf-10", 2, lambda view: view["turns"] >= 2),
    "golf-late": ("golf-10", 4, lambda view: view["layouts"][0].count("??") <= 2 and view["holding"]),
    "hand-and-foot-early": ("hand-and-foot", 4, lambda view: melds(view) >= 2),
    "hand-and-foot-late": (
        "hand-and-foot",
        4,
        lambda view: melds(view) >= 19 and len(view["hands"][0].split()) >= 10 and view["phase"] == "draw",
    ),
    "hand-knee-foot": ("hand-knee-foot", 4, lambda view: melds(view) >= 7),
    "canasta": ("canasta", 4, lambda view: melds(view) >= 5),
    "canasta-modern": ("canasta-modern", 4, lambda view: melds(view) >= 4),
    "samba": ("samba", 4, lambda view: melds(view) >= 10),
    "hand-rummy": ("hand-rummy", 4, lambda view: melds(view) >= 7),
    "solitaire": ("golf-solitaire", 1, lambda view: view["stock_size"] == 11),
    "golf-eight": ("golf-10", 8, lambda view: view["turns"] >= 24),
    "hand-and-foot-eight": ("hand-and-foot-singles", 8, lambda view: melds(view) >= 40),
}


def position(rules, players, is_the_moment):
    """Seat 0's view from the first game between bots that reaches the moment."""
    for seed in range(100):
        match, steady = Match(rules, players, seed=seed), bot("steady", seed=seed)
        while not match.scores:
            seat = match.to_act[0]
            if seat == 0 and is_the_moment(match.view(0).to_dict()):
                return match.view(0).to_dict()
            match.play(seat, steady.choose(match.view(seat), match.legal_moves(seat)))
    raise LookupError("no game reaches the moment")


def main(folder):
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=run.system_chromium())
        for scene, (rules, players, is_the_moment) in SCENES.items():
            table = server.stored_table(rules, players, position(rules, players, is_the_moment))
            if "hand-and-foot" in scene and table.get()["view"]["phase"] == "draw":
                table.play(0, "draw")
            for name, screen in SCREENS.items():
                player = Player(browser, server, screen, reduced_motion="reduce").visit(table, 0)
                player.page.screenshot(path=folder / f"{scene}-{name}.png")
                player.page.context.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
