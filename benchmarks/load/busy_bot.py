"""A bot that keeps a core busy."""

import time
from collections.abc import Sequence


class Busy:
    def choose(self, view: object, legal_moves: Sequence[object]) -> object:
        until = time.monotonic() + 3
        while time.monotonic() < until:
            pass
        return legal_moves[0]
