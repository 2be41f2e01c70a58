"""Every way in which a turn of Golf can go, for many positions at once, and what each way is worth."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.games.golf.bots.grids import RANK_NUMBERS, Array, Odds, Survey, gains, positive, survey, total
from cardnight.games.golf.rules.house_rules import GolfRules

NEVER = -1e6  # the worth of what the rules forbid
# In points: what another player is expected to save in a last turn, and how unsure one unseen card is.
LAST_TURN_GAIN = 2.0
CARD_SPREAD = 4.0


class Board(NamedTuple):
    """What the seat on turn knows. It is seat 0 here, and the others follow in playing order."""

    rules: GolfRules
    turns: Array  # finished so far, by all seats together
    grids: Array  # by slot and seat
    blind: Array  # by seat: the cards that even their owner has not seen
    unseen: Array  # by rank
    card: Array  # the card in hand, or else the top discard
    last: Array  # whether this is the seat's last turn

    def with_each_draw(self) -> "Board":
        """Each position once for each rank that could be drawn, and then once as it is."""
        turns, grids, blind, unseen, card, last = (np.tile(each, NO_RANK + 1) for each in self[1:])
        card[: -len(self.card)] = RANK_NUMBERS.repeat(len(self.card))
        unseen[card[: -len(self.card)], np.arange(len(card) - len(self.card))] -= 1
        return Board(self.rules, turns, grids, blind, positive(unseen), card, last)


class Outcomes:
    """The table after the card goes in each slot, after it is thrown, and after a knock if there is one."""

    def __init__(self, board: Board) -> None:
        rules, mine = board.rules, board.grids[:, 0]
        self.board, self.odds = board, Odds(rules, board.unseen)
        options = rules.slots + 1 + bool(rules.knock)
        placed = np.eye(rules.slots, options, dtype=bool)[:, :, None]
        self.grids = np.where(placed, board.card, mine[:, None])
        self.thrown = np.vstack([mine, *[board.card] * (options - rules.slots)])
        self.mine, self.theirs = survey(self.odds, self.grids), survey(self.odds, board.grids[:, 1:])
        self.down = total(self.grids == NO_RANK)
        self.ends = (self.down == 0) & (not rules.from_memory)
        self.ends[rules.slots + 1 :] = True
        self.ends &= ~board.last
        # Where nothing more can change for this seat, the lead needs no judgement.
        self.final = board.last | (self.ends & (not rules.last_turn))
        self.lead = self.theirs.score.mean(0) - self.mine.score - self._penalty()

    @cached_property
    def margin(self) -> Array:
        """Over the best of the others, if the hole were ended now."""
        margin: Array = self.theirs.score.min(0) - self.mine.score
        return margin - LAST_TURN_GAIN * self.board.rules.last_turn

    def _penalty(self) -> Array | float:
        rules = self.board.rules
        if not (rules.ender_penalty or rules.ender_doubles):
            return 0.0
        doubt = CARD_SPREAD * np.sqrt(self.down + total(self.board.grids[:, 1] == NO_RANK) + 0.1)
        beaten = (1 - np.tanh(self.margin / doubt)) / 2
        stake = rules.ender_penalty / self.odds.unit + rules.ender_doubles * positive(self.mine.score)
        penalty: Array = self.ends * beaten * stake
        return penalty

    @cached_property
    def gifts(self) -> Array:
        """By rank, what a discard would gain the next player: beyond a draw, face down, and face up."""
        odds, rules = self.odds, self.board.rules
        gained = gains(odds, Survey(*(each[..., 0, :] for each in self.theirs)))
        hidden = (self.board.grids[:, 1] == NO_RANK)[:, None]
        down = positive(gained * hidden).max(0)
        up = positive(gained * ~hidden).max(0) * (not rules.has_locks)
        best = np.maximum(down + 2 * (down > 0), up)
        gifts = np.stack([positive(best - total(odds.chances[:-1] * best)), down, up], 1)
        return np.vstack([gifts, [total(odds.chances[:-1, None] * gifts)]]).swapaxes(0, 1)

    def gift(self, kind: int = 0) -> Array:
        return self.odds.at(self.gifts[kind], self.thrown)


class Evaluator(Protocol):
    def __call__(self, outcomes: Outcomes, /) -> Array:
        """What each outcome is expected to add to the present lead, by the end of the hole."""


def evaluated(outcomes: Outcomes, evaluator: Evaluator) -> Array:
    worth: Array = outcomes.lead + evaluator(outcomes) * ~outcomes.final
    return worth


@dataclass
class Turn:
    """The worth of each choice. The axes are the option, the row of `Board.with_each_draw`, the position."""

    board: Board
    worth: Array

    def __post_init__(self) -> None:
        self.worth = self.worth.reshape(len(self.worth), -1, len(self.board.card))
        self.chances = self.board.unseen / np.maximum(total(self.board.unseen), 1)

    def expected(self, by_row: Array) -> Array:
        """Over the rank of an unseen card."""
        mean: Array = (by_row[..., :-1, :] * self.chances).sum(-2)
        return mean

    @cached_property
    def flips(self) -> Array:
        """Turning up each slot, and then none. To turn a card up is like drawing it for that slot."""
        rules, hidden = self.board.rules, self.board.grids[:, 0] == NO_RANK
        rule = rules.flip_after_discard
        may_pass = (total(hidden) == 1) if rule == "unless-last" else rule != "required"
        allowed = np.vstack([hidden, np.broadcast_to(may_pass, hidden.shape[1:])])
        return np.where(allowed, self.expected(self.worth[: rules.slots + 1]), NEVER)

    def placings(self, flip: Array | None = None) -> Array:
        """Each swap, and the discard with the `flip` that follows it, by default the best."""
        rules = self.board.rules
        worth = self.worth[: rules.slots + 1].copy()
        if rules.has_locks:
            worth[:-1] = np.where((self.board.grids[:, 0] == NO_RANK)[:, None], worth[:-1], NEVER)
        if rules.flip_after_discard != "never":
            worth[-1] += (self.flips.max(0) if flip is None else flip) - self.expected(worth[-1])
        return worth

    def starts(self) -> Array:
        """Drawing, taking and knocking."""
        rules, placings = self.board.rules, self.placings()
        take = placings[: rules.slots + rules.discard_taken, -1].max(0)
        knock = np.where(self.board.last | (not rules.knock), NEVER, self.worth[-1, -1])
        return np.stack([self.expected(placings.max(0)), take, knock])
