"""Many games at once, as a Gymnasium vector environment."""

import operator
from collections.abc import Mapping
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from cardnight.engine.bots import BUILT_IN
from cardnight.engine.catalogue import MANIFESTS
from cardnight.engine.errors import IllegalMove
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.match import Match
from cardnight.engine.rl_batch import RESTART, WAIT, Array
from cardnight.engine.rl_encoding import Observation
from cardnight.engine.rl_layout import Parts
from cardnight.engine.words import listed, quoted
from cardnight.rl.versions import encoding_for

MOST_TABLES = 2**20
MOST_THREADS = 256


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Array, Array]):
    """Made by `vector_env`. A table whose game is over starts another at its next step."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, sample: Match, num_envs: int, version: int, opponent: str | None, threads: int
    ) -> None:
        batch = MANIFESTS[sample.rules.family].batch
        if batch is None:
            raise ValueError(
                f"{sample.rules.name} cannot be played in batches. cardnight.rl.env plays every game."
            )
        if opponent not in (None, *BUILT_IN):
            raise ValueError(f"opponent must be {listed([*BUILT_IN, 'None'], 'or')}, not {quoted(opponent)}.")
        self.num_envs, self._opponent = _count("num_envs", num_envs, MOST_TABLES), opponent
        self._encoding = encoding = encoding_for(sample.rules, sample.players, version)
        self._batch = batch.value(encoding, self.num_envs, _count("threads", threads, MOST_THREADS))
        self._own_seats = np.arange(self.num_envs) % sample.players
        self._is_dealt = False
        self.action_names = encoding.actions
        low, high = (
            each.clip(-(2**15) + 1, 2**15 - 1).astype(np.int16)
            for each in (encoding.layout.low, encoding.layout.high)
        )
        self.single_observation_space = spaces.Dict(
            observation=spaces.Box(low, high, dtype=np.int16),
            action_mask=spaces.Box(0, 1, (len(encoding.actions),), np.int8),
        )
        self.single_action_space = spaces.Discrete(len(encoding.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise ValueError(f"A batch takes no options, such as {quoted(next(iter(options)))}.")
        super().reset(seed=seed)
        self._batch.seed(self.np_random)
        self._is_dealt = True
        return self._play(np.full(self.num_envs, RESTART))

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """A masked action raises `IllegalMove`, and changes no table."""
        actions, acting = self._allowed(actions), self._seats()
        observation, info = self._play(np.where(self._batch.over, RESTART, actions))
        rewards = info["rewards"].take(np.arange(0, info["rewards"].size, self._encoding.players) + acting)
        return observation, rewards, self._batch.over, np.zeros(self.num_envs, bool), info

    def sample_actions(self) -> Array:
        """One that its mask allows for each table, at random."""
        self._check_dealt()
        return self._batch.sample()

    def parts(self, observation: Array) -> Parts:
        """`observation` arrays by the names and in the shapes of their parts."""
        return self._encoding.layout.split(observation)

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise gymnasium.error.ResetNeeded("There are no games until reset() is called.")

    def _allowed(self, given: Array) -> Array:
        self._check_dealt()
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise IllegalMove(
                "no-such-action",
                f"Actions are {self.num_envs} whole numbers, not an array of {actions.dtype} with the "
                f"shape {actions.shape}.",
            )
        actions = np.ascontiguousarray(actions, np.int64)
        if (table := self._batch.first_masked(actions)) < 0:
            return actions
        mask = self._batch.observe(self._seats())[1][table]
        allowed = listed([f"{each} ({self.action_names[each]})" for each in np.flatnonzero(mask)], "or")
        raise IllegalMove(
            "masked-action", f"Action {actions[table]} is masked at table {table}. Choose {allowed}."
        )

    def _seats(self) -> Array:
        return self._batch.seats if self._opponent is None else self._own_seats.copy()

    def _play(self, actions: Array) -> tuple[Observation, dict[str, Any]]:
        batch, rewards = self._batch, np.zeros((self.num_envs, self._encoding.players), np.float32)
        batch.play(actions, rewards)
        while (
            self._opponent and (theirs := np.flatnonzero(~batch.over & (batch.seats != self._own_seats))).size
        ):
            actions = np.full(self.num_envs, WAIT)
            is_random = self._opponent == "random"
            actions[theirs] = (
                batch.sample()[theirs] if is_random else batch.bot(self._opponent, self.np_random)(theirs)
            )
            batch.play(actions, rewards)
        seats = self._seats()
        figures, masks = batch.observe(seats)
        return {"observation": figures, "action_mask": masks}, {"seat": seats, "rewards": rewards}


def _count(name: str, given: int, most: int) -> int:
    try:
        return range(1, most + 1).index(operator.index(given)) + 1
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(given)}.") from None


def vector_env(
    rules: str | PathLike[str] | Rules,
    players: int | None = None,
    version: int = 0,
    *,
    num_envs: int,
    house: Mapping[str, object] | None = None,
    opponent: str | None = None,
    threads: int = 1,
) -> VectorEnv:
    """`num_envs` games at once. The learner plays every seat, or one against the bot `opponent`.

    Bad settings raise `ValueError`, as does a house rule that a batch lacks.
    """
    return VectorEnv(Match(rules, players, seed=0, house=house), num_envs, version, opponent, threads)
