"""What each legal move of Golf is worth, from one seat's view."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardnight.engine.cards import HIDDEN, NO_RANK, RANK, Card, pack
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.games.golf.bots.grids import Array, total
from cardnight.games.golf.bots.turns import (
    CARD_SPREAD,
    LAST_TURN_GAIN,
    Board,
    Evaluator,
    Outcomes,
    Turn,
    evaluated,
)
from cardnight.games.golf.play.moves import GolfMove
from cardnight.games.golf.play.scoring import score_grid
from cardnight.games.golf.play.state import Hole
from cardnight.games.golf.rules.house_rules import GolfRules

_STARTS = ("draw", "take", "knock")
# A bot's penalty for ending the hole, and with it a game that is all but surely lost.
GIVING_UP = 30


def _in_playing_order(hole: Hole) -> list[int]:
    return [(hole.turn + step) % hole.start.players for step in range(hole.start.players)]


def board_of(hole: Hole) -> Board:
    rules, seats = hole.rules, _in_playing_order(hole)
    seen = [*(card for grid in hole.grids for card in grid), *hole.discards[0 if hole.stock else -1 :]]
    seen += [] if hole.holding is None else [hole.holding]
    copies, gone = (
        np.bincount([RANK[card] for card in cards], minlength=NO_RANK + 1)[:-1, None]
        for cards in (pack(rules.decks, rules.jokers), seen)
    )
    known = [(hole.face_up[seat] | hole.seen_by_owner[seat]).bit_count() for seat in seats]
    last = hole.ender is not None or hole.turns + len(seats) >= rules.turn_limit * len(seats)
    return Board(
        rules,
        turns=np.array([hole.turns], np.float32),
        grids=np.array([[RANK[card] for card in hole.grids[seat]] for seat in seats]).T[:, :, None],
        blind=rules.slots - np.array(known)[:, None],
        unseen=(copies - gone).astype(np.float32),
        card=np.array([RANK[seen[-1]] if hole.discards or hole.holding else NO_RANK]),
        last=np.array([last]),
    )


def worths(
    hole: Hole, legal: Sequence[GolfMove], evaluator: Evaluator, giving_up: float = GIVING_UP
) -> dict[GolfMove, float]:
    """The lead in points that each move promises, less `giving_up`. Not for the opening flips."""
    rules, board = hole.rules, board_of(hole)
    more_to_see = hole.holding is None or rules.flip_after_discard != "never"
    outcomes = Outcomes(board.with_each_draw() if more_to_see else board)
    worth = evaluated(outcomes, evaluator) - giving_up * _gives_up(hole, outcomes)
    turn = Turn(board, worth * outcomes.odds.unit)
    if hole.phase == "draw":
        starts = turn.starts()[:, 0]
        found = {
            move: _flip_worth(hole, turn, move.slot - 1)
            if move.slot
            else float(starts[_STARTS.index(move.verb)])
            for move in legal
        }
    else:
        by_slot = turn.flips if hole.phase == "flip" else turn.placings()[:, -1]
        found = {move: float(by_slot[(move.slot or 0) - 1, 0]) for move in legal}
    if rules.lines or rules.column_sets or rules.match_any or (rules.has_looks and not rules.from_memory):
        return {move: worth + _unforeseen(hole, move) for move, worth in found.items()}
    return found


def _flip_worth(hole: Hole, turn: Turn, index: int) -> float:
    """Of a turn that is spent on it. A card that was looked at leaves the grid as it is."""
    option = index if hole.grids[hole.turn][index] == HIDDEN else hole.rules.slots
    return float(turn.expected(turn.worth[option])[0])


def _unforeseen(hole: Hole, move: GolfMove) -> float:
    """What the evaluators do not know: a family's own scoring, and that a known card may lie face down."""
    grid, card = hole.grids[hole.turn], hole.holding
    if move.verb == "take":
        card = hole.discards[-1]
        return max(_own_gain(hole.rules, grid, card, index) for index in range(len(grid)))
    if move.slot is None:
        return 0.0
    index = move.slot - 1
    is_known_down = grid[index] != HIDDEN and index in hole.face_down(hole.turn) and not hole.rules.knock
    urge = is_known_down * hole.turns / len(hole.grids) / len(grid)
    return urge + (0 if card is None else _own_gain(hole.rules, grid, card, index))


def _own_gain(rules: GolfRules, grid: Sequence[Card], card: Card, index: int) -> int:
    def own_points(cards: Sequence[Card]) -> int:
        whole, usual = (
            sum(line.points for line in score_grid(each, cards)) for each in (rules, _plain(rules))
        )
        return whole - usual

    return own_points(grid) - own_points([*grid[:index], card, *grid[index + 1 :]])


@cached_by_rules
def _plain(rules: GolfRules) -> GolfRules:
    return replace(rules, score_lines=(), column_sets=None, match_any=())


def _gives_up(hole: Hole, outcomes: Outcomes) -> Array | bool:
    """Whether each outcome ends the game, with too little hope in the cards still unseen."""
    rules, unit = hole.rules, outcomes.odds.unit
    before = np.array([hole.start.totals[seat] for seat in _in_playing_order(hole)]) / unit
    mine, theirs = before[0] + outcomes.mine.score, before[1:, None] + outcomes.theirs.score
    decides = hole.start.round >= rules.rounds
    if rules.target is not None:
        decides |= np.maximum(mine, theirs.max(0)) * unit >= rules.target
    if not np.any(decides):
        return False
    hope = CARD_SPREAD * np.sqrt(total(outcomes.board.grids[:, 1:] == NO_RANK)[:, None] + outcomes.down)
    lost = (mine > theirs[:, None] - LAST_TURN_GAIN * rules.last_turn + hope).any(0)
    gives_up: Array = outcomes.ends & decides & lost
    return gives_up
