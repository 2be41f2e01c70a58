"""An earlier cardnight's `expert`, which follows the game in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

# It needs only what the first release's manual shows, and that a seed deals the same cards.
_PROGRAM = """
import json, sys
from cardnight import Match, bot
for line in sys.stdin:
    game, moves, seat = json.loads(line)
    if game:
        match, expert = Match(**game), bot("expert", game["seed"])
    for played in moves:
        match.play(*played)
    print(expert.choose(match.view(seat), match.legal_moves(seat)), flush=True)
"""


class Released:
    def __init__(self, checkout: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        )
        self._game: dict[str, object] | None = None
        self.moves: list[tuple[int, str]] = []  # that it has not been told

    def begin(self, **game: object) -> None:
        self._game, self.moves = game, []

    def choose(self, seat: int) -> str:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps([self._game, self.moves, seat]), file=self._process.stdin, flush=True)
        self._game, self.moves = None, []
        return str(self._process.stdout.readline()).strip()
