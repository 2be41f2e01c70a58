"""A match as a PettingZoo environment."""

import random
from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from cardnight.engine.catalogue import GAMES
from cardnight.engine.events import Move
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.match import Match
from cardnight.engine.rl_encoding import Decision, Observation
from cardnight.engine.rl_layout import Figures, Parts
from cardnight.engine.words import listed, quoted
from cardnight.rl.versions import encoding_for

RENDER_MODES = ["ansi", "human"]


class Env(AECEnv):  # type: ignore[misc]
    """Made by `env`. An episode is a whole game, and agent `player_N` has seat N."""

    def __init__(self, sample: Match, version: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be {listed(RENDER_MODES, 'or')}, not {quoted(render_mode)}.")
        self._encoding = encoding = encoding_for(sample.rules, sample.players, version)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cardnight_v{version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.action_names = encoding.actions
        self._seats = {f"player_{seat}": seat for seat in range(sample.players)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(encoding.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(encoding.layout.low, encoding.layout.high),
                action_mask=spaces.Box(0, 1, (len(encoding.actions),), np.int8),
            )
            for agent in self._seats
        }
        low, high = (np.tile(each, sample.players) for each in (encoding.layout.low, encoding.layout.high))
        self.state_space = spaces.Box(low, high)
        self._match: Match | None = None
        self._decision: Decision | None = None
        self._luck = random.Random()

    @property
    def match(self) -> Match:
        """The game in play, hidden cards and all. Read it, but move only by `step`."""
        if self._match is None:
            raise RuntimeError("There is no game until reset() is called.")
        return self._match

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed deals what `Match` deals for it, and fixes the games of later resets without one."""
        position, encoding = (options or {}).get("position"), self._encoding
        dealt = self._luck.getrandbits(63) if seed is None else seed
        self._match, self._decision = Match(encoding.rules, encoding.players, dealt, position=position), None
        if seed is not None:
            self._luck.seed(int(seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._match.to_act[0]]

    def observe(self, agent: str) -> Observation:
        match, seat = self.match, self._seats[agent]
        if match.to_act[:1] == (seat,):
            return self._deciding().observe()
        return self._encoding.idle(match.view(seat))

    def state(self) -> Figures:
        """What all the seats have seen, for a central critic: their `observation` arrays in a row."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def step(self, action: Any) -> None:
        """A masked action raises `IllegalMove`, and changes nothing."""
        match = self.match
        if match.over:
            if not self.agents:
                raise RuntimeError("The game is over. Call reset() for another.")
            self._was_dead_step(action)
            return
        move = self._deciding().step(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if move is not None:
            self._play(move)
            if self.render_mode == "human":
                self.render()

    def actions_for(self, move: str | Move) -> list[int]:
        """The actions that make a legal move of the agent to act, such as a bot's."""
        match = self.match
        match.check(self._seats[self.agent_selection], move)
        decision = self._deciding()
        if decision.begun:
            raise ValueError("A move has been begun. Finish it before spelling another.")
        names = decision.draft.spell(GAMES[match.rules.family].read_move(move))
        return [self._encoding.numbers[name] for name in names]

    def parts(self, observation: NDArray[Any]) -> Parts:
        """An `observation` array, or a batch of them, by the names and in the shapes of its parts."""
        return self._encoding.layout.split(observation)

    def render(self) -> str | None:
        """The game as the agent to act has seen it."""
        if self.render_mode is None:
            return None
        drawn = str(self.match.view(self._seats[self.agent_selection]))
        if self.render_mode == "ansi":
            return drawn
        print(drawn, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _deciding(self) -> Decision:
        if self._decision is None:
            match = self.match
            seat = match.to_act[0]
            self._decision = Decision(self._encoding, match.view(seat), match.legal_moves(seat))
        return self._decision

    def _play(self, move: Move) -> None:
        match, self._decision = self.match, None
        rounds = len(match.scores)
        match.play(match.to_act[0], move)
        for scores in match.scores[rounds:]:
            sign, others = (
                -1 if GAMES[match.rules.family].lowest_wins(match.rules) else 1,
                max(len(scores) - 1, 1),
            )
            for agent, seat in self._seats.items():
                own = scores[seat % len(scores)]
                self.rewards[agent] += sign * (own - (sum(scores) - own) / others)
        self._accumulate_rewards()
        if not match.over:
            self.agent_selection = self.agents[match.to_act[0]]
            return
        for agent, seat in self._seats.items():
            side = seat % len(match.totals)
            self.terminations[agent] = True
            self.infos[agent] = {"total": match.totals[side], "won": side in match.winners}


def env(
    rules: str | PathLike[str] | Rules,
    players: int | None = None,
    version: int = 0,
    *,
    house: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> Env:
    """A PettingZoo AEC environment. `rules`, `players` and `house` are as for `Match`.

    `version` fixes the encodings of observations and actions. Bad settings raise `ValueError`.
    """
    return Env(Match(rules, players, seed=0, house=house), version, render_mode)
