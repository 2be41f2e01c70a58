import sys

import pytest
from typer.testing import CliRunner

from cardnight.cli import app

BOTS = """
import os, random
from arena_habits import worth_a_try

class Sloppy:
    def choose(self, view, legal_moves):
        print("thinking")
        return random.choice(legal_moves)

class Raises:
    def choose(self, view, legal_moves):
        if view.to_dict()["round"] == 2:
            view.to_dict()["no such key"]
        return random.choice(legal_moves)

class Cheats:
    def choose(self, view, legal_moves):
        return "swap 9" if view.to_dict()["phase"] == "drawn" else legal_moves[0]

class Forgets:
    def choose(self, view, legal_moves):
        pass

class Leaves:
    def choose(self, view, legal_moves):
        raise SystemExit(0)

class Crashes:
    def choose(self, view, legal_moves):
        os._exit(0)

class Picky:
    def __init__(self, seed):
        assert seed == 0, "only seed 0"

    def choose(self, view, legal_moves):
        return legal_moves[0]

class Seeded:
    def __init__(self, seed):
        self.luck = random.Random(seed)

    def choose(self, view, legal_moves):
        return self.luck.choice(worth_a_try(legal_moves))

class Notes:
    seen = []

    def choose(self, view, legal_moves):
        if not any(event.seat == view.seat for event in view.events):
            self.seen.append((view.seat, view.to_dict()["discards"]))
        return legal_moves[0]
"""


@pytest.fixture
def arena(tmp_path, monkeypatch):
    """Runs the command in a folder with the user's bots in it."""
    (tmp_path / "arena_bots.py").write_text(BOTS)
    (tmp_path / "arena_habits.py").write_text("worth_a_try = list")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each not in ("", ".")])

    def run(line, *more):
        return CliRunner().invoke(app, ["arena", *line.split(), *more], catch_exceptions=False)

    yield run
    for name in ("arena_bots", "arena_habits"):
        sys.modules.pop(name, None)
