"""What a game defines for `cardnight.rl.vector_env`: many games side by side, in arrays."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from cardnight.engine.rl_encoding import Encoding

Array = NDArray[Any]

# In place of an action: the table stays as it is, or it starts a new game.
WAIT, RESTART = -1, -2


class Batch(Protocol):
    """The first axis of every array runs over the tables. Actions and observations are the encoding's."""

    def __init__(self, encoding: Encoding, count: int, threads: int) -> None:
        """Raises `BadRules` for a house rule that it lacks."""

    @property
    def seats(self) -> Array:
        """The seat to act, or the one that ended the game."""

    @property
    def over(self) -> Array: ...

    def seed(self, luck: np.random.Generator) -> None: ...

    def first_masked(self, actions: Array) -> int:
        """The first table in play whose action is not allowed, or -1."""

    def play(self, actions: Array, rewards: Array) -> None:
        """Adds each seat's reward. The actions must be allowed."""

    def observe(self, seats: Array) -> tuple[Array, Array]:
        """Observations and masks."""

    def sample(self) -> Array:
        """An allowed action for each table, at random."""

    def bot(self, level: str, luck: np.random.Generator) -> Callable[[Array], Array]:
        """From the numbers of some tables to that level's actions there."""
