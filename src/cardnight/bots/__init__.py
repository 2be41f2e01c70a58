"""Bots. Each gets a view and the legal moves, and nothing else."""

import importlib
import inspect
import random
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from cardnight.bots import canasta, golf, hand
from cardnight.core.events import Move
from cardnight.core.words import listed, quoted
from cardnight.match.view import View


class Bot(Protocol):
    def choose(self, view: View, legal_moves: Sequence[Any]) -> str | Move:
        """Any legal move, listed or not, as text or as an object."""


class Random:
    """Plays any listed move."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View, legal_moves: Sequence[Move]) -> Move:
        return self._random.choice(legal_moves)


_STEADY: dict[str, Callable[[Any, int, Sequence[Any], random.Random], Move]] = {
    "golf": golf.choose,
    "canasta": canasta.choose,
    "hand-rummy": hand.choose,
}


class Steady:
    """Plays by a careful player's rules of thumb, and answers at once."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View, legal_moves: Sequence[Move]) -> Move:
        if view.seat is None:
            raise ValueError("A bot needs the view of a seat, not a spectator's.")
        if len(legal_moves) == 1:
            return legal_moves[0]
        return _STEADY[view.rules.family](view._state, view.seat, legal_moves, self._random)


BUILT_IN: dict[str, Callable[[int | None], Bot]] = {"random": Random, "steady": Steady}


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot by name, or one of your own as "module:Class". Its class is given `seed` if it takes one."""
    if name in BUILT_IN:
        return BUILT_IN[name](seed)
    module, colon, attribute = str(name).partition(":")
    if not (module and colon) or module.startswith("."):
        names = listed([*BUILT_IN, "module:Class"], "or")
        raise ValueError(f"There is no bot {quoted(name)}. A bot's name is {names}.")
    try:
        maker = getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"The bot {quoted(name)} cannot be loaded: {error}.") from error
    if not callable(getattr(maker, "choose", None)):
        raise ValueError(f"The bot {quoted(name)} has no method choose(view, legal_moves).")
    made: Bot = maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    return made
