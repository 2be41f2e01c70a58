"""Bots for `serve --bot`, most of which misbehave."""

import os
import sys
import time


class Backwards:
    """It counts its moves, so it shows that one instance plays a seat."""

    def __init__(self):
        self.slot = 7

    def choose(self, view, legal_moves):
        self.slot -= 1
        return f"flip {self.slot}"


class Erratic:
    """It fails in another way at each move, until it takes its process with it."""

    faults = iter([lambda: 1 / 0, sys.exit, lambda: "flip 99", lambda: os._exit(1)])

    def choose(self, view, legal_moves):
        return next(self.faults)()


class Hangs:
    def choose(self, view, legal_moves):
        if hasattr(os, "fork") and os.fork():  # a search may have helpers, and they hang too
            print("thinking", flush=True)
        time.sleep(120)
        os._exit(1)


class NeedsMore(Erratic):
    def __init__(self, model):
        self.model = model
