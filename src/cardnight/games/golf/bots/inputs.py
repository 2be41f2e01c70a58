"""What Golf's network is shown of a table, in figures that mean the same under any rules."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.games.golf.bots.grids import Array, Odds, Survey, gains, pairing, positive, total
from cardnight.games.golf.bots.turns import Outcomes

SHOWN = 3  # of a grid's face-up cards, and of its face-down ones
_SLOT_BITS = 6


class Inputs(NamedTuple):
    """The first axis runs over the inputs."""

    own: Array  # by option and position
    shared: Array  # by position: the same whichever option is chosen


class _Shown:
    """The few slots of each grid that matter most, in order. A grid with fewer is filled with blanks."""

    def __init__(self, among: Array, weight: Array) -> None:
        slots, size = len(among), among[0].size
        # With the slot in its low bits, a maximum says where it was found, and no two tie.
        keys = (weight * 16 + 4096).astype(np.int32) * among << _SLOT_BITS
        keys = keys.reshape(slots, size) | np.arange(slots, dtype=np.int32)[:, None]
        places, real = [], []
        for _ in range(SHOWN):
            best = keys.max(0)
            places.append((best & (1 << _SLOT_BITS) - 1) * size + np.arange(size))
            real.append(best >> _SLOT_BITS > 0)
            np.put(keys, places[-1], 0)
        self._places, self.real = (np.reshape(each, (SHOWN, *among.shape[1:])) for each in (places, real))

    def of(self, by_slot: Array) -> Array:
        found: Array = by_slot.take(self._places) * self.real
        return found


def _most(ranks: Array, amounts: Array, sought: Array) -> Array:
    """For each rank that is sought, the largest amount among the slots of that rank."""
    found: Array = ((ranks.astype(np.int8)[:, None] == sought.astype(np.int8)) * amounts[:, None]).max(0)
    return found


class _Side:
    """One player's grids."""

    def __init__(self, odds: Odds, grids: Array, found: Survey) -> None:
        rules = odds.rules
        self.odds, self.grids, self.found = odds, grids, found
        self.hidden = grids == NO_RANK
        self.loose = ~self.hidden & (not rules.has_locks)
        self.burden = positive(found.burden) * self.loose
        self.chance, self.gain = pairing(odds, found)
        self.by_column = (rules.rows, rules.columns, *grids.shape[1:])
        self.open = np.concatenate([self.hidden.reshape(self.by_column).any(0)] * rules.rows)

    @cached_property
    def worst(self) -> _Shown:
        return _Shown(self.loose, self.found.burden + self.gain / 8)

    @cached_property
    def hopeful(self) -> _Shown:
        return _Shown(self.hidden, self.gain)

    def traits(self) -> list[Array]:
        """The room that the grid has to improve, and then its worst and its most hopeful cards."""
        odds, found, hidden, burden = self.odds, self.found, self.hidden, self.burden
        match, hidden_burden = self.chance * self.gain, found.burden * hidden
        worst, down = burden.max(0), total(hidden)
        unwanting = hidden & (found.wanted == NO_RANK)
        traits = [
            down / 2,
            np.minimum(down, 2),
            np.minimum(down, 3),
            total(burden) / 10,
            total(positive(burden - 3)) / 6,
            total(positive(burden - 6)) / 3,
            total(burden.reshape(self.by_column).max(0)) / 8,
            total(burden * self.open) / 8,
            total(odds.chances[:, None] * positive(worst - odds.values[:, None])),
            total(match * self.loose),
            total(match * hidden),
            total(self.chance * self.loose) * 6,
            total(self.chance * hidden) * 12,
            total(hidden_burden) - down * odds.mean,
            total(unwanting) / 2,
            total(found.prize * hidden) / 16,
            *self.worst.of(self.open),
        ]
        for shown in (self.worst, self.hopeful):
            traits += [*shown.of(found.burden) / 5, *shown.of(self.chance) * 13, *shown.of(self.gain) / 10]
        return traits

    def crossings(self, before: "_Side", after: "_Side") -> list[Array]:
        """Which of its cards the next player wants, and which it wants that the one before would shed."""
        awaited = [
            _most(before.grids, before.burden, shown.of(self.found.wanted)) * (shown.of(self.gain) > 0)
            for shown in (self.worst, self.hopeful)
        ]
        owed = [
            _most(after.found.wanted, after.gain * where, self.worst.of(self.grids)) * self.worst.real
            for where in (after.hidden, after.loose)
        ]
        return [*np.concatenate(awaited) / 5, *np.concatenate(owed) / 10]

    def next_draw(self) -> list[Array]:
        """For one grid: what a draw gains, and whether it goes face down, for a slow and a hasty player."""
        gained = gains(self.odds, Survey(*(each[..., 0, :] for each in self.found)))
        down, up = np.where(self.hidden, gained, -9).max(0), positive(gained * self.loose).max(0)
        chances, urges = self.odds.chances[:-1], [down + haste - up for haste in (-2, 1, 4)]
        return [
            *(total(chances * positive(each)) / 2 for each in (up, down, *urges)),
            *(total(chances * (each > 0)) * 3 for each in urges),
        ]


def inputs(outcomes: Outcomes) -> Inputs:
    board, odds, rules = outcomes.board, outcomes.odds, outcomes.board.rules
    players = len(board.blind)

    def other(seat: int) -> _Side:
        found = Survey(*(each[..., seat - 1 : seat, :] for each in outcomes.theirs))
        return _Side(odds, board.grids[:, seat : seat + 1], found)

    mine, after = _Side(odds, outcomes.grids, outcomes.mine), other(1)
    own = [
        *mine.traits(),
        *mine.crossings(after if players == 2 else other(players - 1), after),
        *after.crossings(mine, mine),
        *(outcomes.gift(kind) / 3 for kind in range(len(outcomes.gifts))),
        odds.at(odds.values, outcomes.thrown) / 5,
        outcomes.thrown == NO_RANK,
        outcomes.ends * 2,
        np.tanh(outcomes.margin / 12) * 2,
    ]
    shared = [
        *after.traits(),
        *after.next_draw(),
        np.minimum(board.blind[1:].min(0), 4) / 2,
        board.blind[1:].mean(0) / 2,
        total(positive(outcomes.theirs.burden)).mean(0) / rules.slots / 3,
        odds.mean - 5,
        total(odds.chances * positive(3 - odds.values)) * 2,
        np.minimum(board.turns / players / rules.slots, 3),
        np.minimum(rules.turn_limit - board.turns // players, 8) / 4,
        2 / (players - 1),
        rules.slots / 6,
        rules.rows > 2,
        rules.last_turn,
        rules.from_memory,
        bool(rules.knock),
        rules.has_locks,
        rules.pairs_anywhere,
        rules.columns_cancel,
        rules.flip_after_discard != "never",
        rules.flip_after_discard == "required",
        max(min(-rules.double_pair / odds.unit / 10, 2), -1),
        min(rules.ender_penalty / odds.unit / 10 + rules.ender_doubles, 3),
    ]
    return Inputs(_stacked(own, outcomes.thrown.shape), _stacked(shared, board.card.shape))


def _stacked(rows: Sequence[Array | float], shape: tuple[int, ...]) -> Array:
    stacked = np.empty((len(rows), *shape), np.float32)
    for into, row in zip(stacked, rows, strict=True):
        into[:] = row
    return stacked
