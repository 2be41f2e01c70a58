"""`steady` at Golf: it lowers its grid's expected score, and ends the hole when that pays."""

import random
from collections import Counter
from collections.abc import Sequence

from cardnight.core.cards import NO_RANK, RANK, pack
from cardnight.games.golf.moves import DISCARD, DRAW, KNOCK, PASS, TAKE, GolfMove
from cardnight.games.golf.scoring import can_cancel, cancelled
from cardnight.games.golf.state import Hole

# In points. A card turned up can be judged and paired, which is worth more than its average says.
TURNING_UP = 5.0
# What the others are still expected to save in a last turn.
LAST_TURN_GAIN = 1.5
# How much sooner the bot is willing to end the hole with each turn that passes.
IMPATIENCE = 0.6


class Outlook:
    """What one seat can expect of the grids, given the cards that it has not seen."""

    def __init__(self, hole: Hole, seat: int) -> None:
        self.hole, self.seat, self.rules = hole, seat, hole.rules
        unseen = Counter(RANK[card] for card in pack(hole.rules.decks, hole.rules.jokers))
        unseen.subtract(RANK[card] for card in hole.cards())
        total = (+unseen).total()
        self.chance = {rank: count / total for rank, count in unseen.items() if count > 0}
        self.mean = sum(chance * self.rules.rank_values[rank] for rank, chance in self.chance.items())
        self.grid = [RANK[card] for card in hole.grids[seat]]
        self.now = self.expected(self.grid)
        self.face_down = hole.face_down(seat)
        others = (grid for owner, grid in enumerate(hole.grids) if owner != seat)
        self.best_other = min(self.expected([RANK[card] for card in grid]) for grid in others)

    def expected(self, grid: Sequence[int]) -> float:
        rules, values = self.rules, self.rules.rank_values
        found = cancelled(rules, grid)
        score = sum(
            self.mean if rank == NO_RANK else values[rank]
            for index, rank in enumerate(grid)
            if index not in found.indexes
        )
        score += sum(count // 2 * rules.double_pair for count in found.columns.values())
        for column in rules.column_lines if rules.columns_cancel and not rules.pairs_anywhere else ():
            # A column that lacks one card may yet cancel, by luck or by a later draw.
            ranks = [grid[index] for index in column]
            rank = min(ranks)
            if ranks.count(rank) == len(ranks) - 1 and NO_RANK in ranks and can_cancel(rules, rank):
                score -= 2 * self.chance.get(rank, 0) * len(ranks) * values[rank]
        return score

    def ending_is_worth(self, score: float) -> float:
        """The gain from ending the hole with this score, against playing on."""
        if self.hole.ender is not None:
            return 0.0
        turns_each = self.hole.turns / self.hole.start.players
        lead = self.best_other - score - (LAST_TURN_GAIN if self.rules.last_turn else 0)
        risk = self.rules.ender_penalty / 4 + (max(score, 0) / 4 if self.rules.ender_doubles else 0)
        return max(-8.0, min(8.0, lead - risk + IMPATIENCE * max(turns_each - self.rules.slots, 0)))

    def turning_is_worth(self, index: int, score: float) -> float:
        if self.rules.from_memory:
            return TURNING_UP / 2 if self.grid[index] == NO_RANK and self.hole.ender is None else 0.0
        if index not in self.face_down or self.hole.ender is not None:
            return 0.0
        return TURNING_UP if len(self.face_down) > 1 else self.ending_is_worth(score)

    def best_swap(self, rank: int) -> tuple[float, int]:
        """The most that placing a card of this rank gains, and the index that gives it."""
        gains = []
        for index in self.face_down if self.rules.face_up_locked else range(self.rules.slots):
            score = self.expected([*self.grid[:index], rank, *self.grid[index + 1 :]])
            gains.append((self.now - score + self.turning_is_worth(index, score), index))
        return max(gains)


def choose(hole: Hole, seat: int, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    if hole.flipping:
        return _flip(hole, seat, legal, luck)
    outlook = Outlook(hole, seat)
    if hole.phase == "flip":
        ends_badly = len(outlook.face_down) == 1 and outlook.ending_is_worth(outlook.now) < 0
        return PASS if PASS in legal and ends_badly else _flip(hole, seat, legal, luck)
    if hole.holding is not None:
        gain, index = outlook.best_swap(RANK[hole.holding])
        return DISCARD if DISCARD in legal and gain <= 0 else GolfMove("swap", index + 1)

    drawing = sum(chance * max(outlook.best_swap(rank)[0], 0) for rank, chance in outlook.chance.items())
    taking = outlook.best_swap(RANK[hole.discards[-1]])[0] if TAKE in legal else 0
    # The others improve too, so a knock must beat them by more than a turn would bring.
    if KNOCK in legal and outlook.ending_is_worth(outlook.now) > 2 + max(drawing, taking):
        return KNOCK
    return TAKE if DRAW not in legal or (TAKE in legal and taking > drawing) else DRAW


def _flip(hole: Hole, seat: int, legal: Sequence[GolfMove], luck: random.Random) -> GolfMove:
    """Turn a card in the column that shows least: each card seen there is a chance to pair."""
    columns, up = hole.rules.column_lines, hole.face_up[seat]
    flips = [(move.slot - 1, move) for move in legal if move.slot is not None]
    shown = [sum(up >> other & 1 for other in columns[index % len(columns)]) for index, _ in flips]
    return luck.choice([move for (_, move), count in zip(flips, shown, strict=True) if count == min(shown)])
