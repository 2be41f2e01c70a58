"""For the coach's marks: the points that a move gives away, by the planner without a bot's biases."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import get_type_hints

from cardnight.engine.cards import Card, pack
from cardnight.engine.view import View
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.ending import ONE_TURN, at_stake, can_play_on, mean_values
from cardnight.games.canasta.bots.outlook import look, near_books
from cardnight.games.canasta.bots.planner import HOLD, MELDS, NEVER, TURN
from cardnight.games.canasta.bots.player import Player
from cardnight.games.canasta.bots.weights import Points, Weights
from cardnight.games.canasta.play import ending, special
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.play.moves import ASK, DRAW, LAY, NO, PASS, SPECIAL, YES, CanastaMove
from cardnight.games.canasta.play.state import Round

_STEERING = [
    *(name for name, kind in get_type_hints(Weights, include_extras=True).items() if kind == Points),
    *(name for name in Weights._fields if name.startswith("need_")),
    *(
        "opening_points",
        "wild_thrown",
        "wild_price_short",
        "loyalty",
        "waste",
        "closing",
        "lateness",
        "looks_ahead",
    ),
]
# What is left are chances and shares, as they stand before any tuning.
_UNSTEERED = Weights(**dict.fromkeys(_STEERING, 0.0))


def cost(
    view: View, legal: Sequence[CanastaMove], move: CanastaMove, best: CanastaMove, luck: random.Random
) -> float:
    round = view._state
    assert isinstance(round, Round)
    is_rare = any(
        each.target or each in (LAY, PASS) for each in (move, best)
    )  # the planner has no measure of these
    if round.choosing or is_rare or ending.is_bound(round):
        return 0.0
    if SPECIAL in (move, best):
        points = round.rules.special_hands[special.pattern_of(round.hands[round.turn.seat]) or ""]
        return points / 2 * (best == SPECIAL)  # the round goes on
    estimate = _Estimate(view, legal, luck)
    return estimate.after(best) - estimate.after(move)


def _weights(round: Round, seat: int) -> Weights:
    """With every figure in points taken from the rules."""
    a_card, in_a_book = mean_values(round)[0], round.rules.meld_kinds["dirty"].bonus / round.rules.book_size
    # A card of the foot counts for the side once it is laid, and against it until then.
    a_turn_in_the_foot = 2 * a_card * len(round.feet[seat]) * ONE_TURN
    return _UNSTEERED._replace(
        wild_price=in_a_book,
        danger=a_card + in_a_book / 2,
        foot_now=2 * a_turn_in_the_foot,
        foot_next_turn=a_turn_in_the_foot,
    )


class _Estimate:
    """The side's lead in the round after each move, apart from what no move of this turn changes."""

    def __init__(self, view: View, legal: Sequence[CanastaMove], luck: random.Random) -> None:
        assert isinstance(view._state, Round)
        assert view.seat is not None
        self.player = player = Player.of(view, legal, _weights(view._state, view.seat), luck)
        self.round, self.board, self.weights = player.round, player.board, player.weights
        # First, since finding it resets the outlook.
        self.way_out = self.round.turn.phase != "draw" and self.round.turn.asking is None and player.way_out
        # The ranks that this turn cannot touch still count against ending the round.
        self.board.drawing = True
        self.is_last_turn = not can_play_on(self.board)
        look(self.board, self.weights, self.is_last_turn)

    def after(self, move: CanastaMove) -> float:
        """With the rest of the turn played well."""
        player = self.player
        if move in (YES, NO):
            return self._answer(move)
        if move == DRAW:
            return self._draw()
        if move == ASK:
            return self._going_out(player.melds_at_end)
        laid = player.laid(move)
        melds, hand = (laid.melds, laid.hand) if laid else (player.melds, list(player.hand))
        in_foot = self.round.in_foot(player.seat)
        if move.card is not None:
            hand.remove(move.card)
            if in_foot and not hand and not self.board.floats:
                return self._going_out(melds)
            reaches_foot = self.weights.foot_next_turn * (not hand and not in_foot)
            return self._playing_on(melds, hand, HOLD) - player.danger(move.card) + reaches_foot
        if laid and move.verb == "take":
            hand = hand + [card for card in laid.buried if card not in player.rules.laid_threes]
        if in_foot and len(hand) < 2 and not self.board.floats:
            return self._going_out(melds)
        playing_on = self._playing_on(melds, hand, MELDS if move.verb == "take" else TURN)
        if move.verb == "meld" and self.way_out and ending.way_out(self.round, hand, melds) is not None:
            return max(playing_on, self._going_out(player.melds_at_end))
        return playing_on

    def _playing_on(self, melds: Melds, hand: Sequence[Card], aim: int) -> float:
        worth = self.player.worth(melds, hand, aim)
        # With under two cards there may be no ordinary turn to plan.
        return (worth if worth > NEVER / 2 else self.player.worth(melds, hand, MELDS)) + self._another_turn

    def _going_out(self, melds: Melds) -> float:
        player = self.player
        look(self.board, self.weights, True)
        worth = player.worth(melds, (), HOLD) - (player.runs.promise(melds, ()) if player.runs else 0.0)
        look(self.board, self.weights, self.is_last_turn)
        return worth + self.board.going_out

    def _draw(self) -> float:
        """Each card that it brings adds the mean of what the unseen cards would."""
        player, ranks = self.player, self.board.ranks
        now = self._playing_on(player.melds, player.hand, MELDS)
        cards = set(pack(1, player.rules.jokers)) - player.rules.laid_threes
        gains = {
            rank: self._playing_on(player.melds, [*player.hand, card], MELDS) - now
            for rank, card in {PLACE[card]: card for card in sorted(cards, reverse=True)}.items()
        }
        unseen = sum(ranks[rank].unseen for rank in gains)
        mean = sum(ranks[rank].unseen * gain for rank, gain in gains.items()) / max(unseen, 1)
        return now + mean * min(self.board.draws, self.board.stock)

    def _answer(self, move: CanastaMove) -> float:
        if move == YES:
            return self.board.going_out
        return 0.0 if self.is_last_turn else sum(at_stake(self.board)) + self._another_turn

    @cached_property
    def _another_turn(self) -> float:
        """What the other players' cards and the bonus for going out come to, if the round goes on."""
        board, own, others = self.board, self.player.own, self.board.side_count - 1
        if self.is_last_turn:
            return 0.0
        laid = ONE_TURN * sum(mean_values(self.round))
        gain = board.going_out * (1 - board.risk - board.risk / others) * (board.risk < 1)
        for seat, each in enumerate(board.seats):
            if seat not in (board.seat, self.round.turn.seat):
                gain += (
                    laid * (each.cards + each.waiting) * (1 if self.round.side(seat) == own else -1 / others)
                )
        theirs = (side for index, side in enumerate(board.sides) if index != own)
        return gain - sum(near_books(board, self.weights, side, False) for side in theirs) / others
