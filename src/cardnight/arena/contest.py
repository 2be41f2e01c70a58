"""Who plays whom, on which deals, and from which seats."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from cardnight.engine.catalogue import GAMES
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.words import counted, listed

MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Contest:
    rules: Rules  # resolved
    players: int
    names: tuple[str, ...]
    deals: int
    seed: int

    @classmethod
    def of(cls, rules: Rules, names: Sequence[str], players: int | None, games: int, seed: int) -> Self:
        """`games` is rounded up, so that every deal is played from every side."""
        if not 1 <= games <= MOST_GAMES:
            raise ValueError(f"--games must be from 1 to {MOST_GAMES:,}, not {games:,}.")
        players = _players_for(rules, len(names)) if players is None else players
        resolved = rules.for_players(players)
        sides = resolved.sides(players)
        if sides not in (1, len(names)):
            raise ValueError(
                f"{rules.name} for {counted(players, 'player')} has {sides} sides, so name {sides} bots, "
                f"not {len(names)}. A name may be given twice."
            )
        return cls(resolved, players, tuple(names), -(-games // sides), seed)

    @property
    def sides(self) -> int:
        return self.rules.sides(self.players)

    @property
    def games(self) -> int:
        """That each bot plays."""
        return self.deals * self.sides

    @property
    def low_wins(self) -> bool:
        return GAMES[self.rules.family].lowest_wins(self.rules)

    def deal_seed(self, deal: int) -> int:
        """No two seeds share a deal."""
        return self.seed * MOST_GAMES + deal

    def lineups(self, deal: int) -> list[tuple[int, ...]]:
        """For each game of a deal, the bot on each side. Where one plays alone, each bot has a game."""
        order = list(range(len(self.names)))
        # Rotating alone would have each bot always follow the same one, and live on its discards.
        random.Random(f"order/{self.deal_seed(deal)}").shuffle(order)
        return [tuple((order[first:] + order[:first])[: self.sides]) for first in range(len(order))]

    def __str__(self) -> str:
        games, deals = counted(self.games, "game"), counted(self.deals, "deal")
        if self.sides == 1:
            return f"{self.rules.name}: {games} for each bot, on the same cards. Seed {self.seed}."
        table = f"{self.rules.name}, {counted(self.players, 'player')}"
        return f"{table}: {games}, on {deals} from every side. Seed {self.seed}."


def _players_for(rules: Rules, bots: int) -> int:
    """The usual number, or else the nearest to it that has a side for each bot."""
    sides = {players: rules.for_players(players).sides(players) for players in rules.playable_counts()}
    if not sides:
        return rules.default_players()  # whose clash is then told
    if fitting := [players for players, count in sides.items() if count in (1, bots)]:
        return rules.likely_players(fitting)
    first, *others = sorted(set(sides.values()))
    unbroken = len(others) > 2 and others[-1] - first == len(others)
    counts = f"{first} to {others[-1]}" if unbroken else listed([*map(str, (first, *others))], "or")
    raise ValueError(f"{rules.name} takes {counts} bots, one for each side, not {bots}.")
