"""The levels at Hand: one player, in three styles."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from cardnight.bots.hand.player import Player, Style
from cardnight.bots.hand.reasons import reason_for
from cardnight.bots.hand.styles import CASUAL, EXPERT, STEADY
from cardnight.games.hand.moves import DRAW, HandMove
from cardnight.games.hand.play import play
from cardnight.games.hand.scoring import Tally, count_player, score_player
from cardnight.games.hand.state import Round
from cardnight.match.view import View

# Roughly, in points of lead: one loose card fewer, and a hand that is still in reach.
A_CARD = 5
HAND_IN_REACH = 20


def _player(view: View, style: Style) -> Player:
    return Player(cast(Round, view._state), cast(int, view.seat), style)


def casual(view: View, legal: Sequence[HandMove], luck: random.Random) -> HandMove:
    return _player(view, CASUAL).choose(luck)


def steady(view: View, legal: Sequence[HandMove], luck: random.Random) -> HandMove:
    return _player(view, STEADY).choose(luck)


def expert(view: View, legal: Sequence[HandMove], luck: random.Random) -> HandMove:
    return _player(view, EXPERT).choose(luck)


def reason(view: View, legal: Sequence[HandMove], move: HandMove) -> str:
    return reason_for(_player(view, EXPERT), move)


def cost(view: View, legal: Sequence[HandMove], move: HandMove, luck: random.Random) -> float:
    player = _player(view, EXPERT)
    return _standing(player, move, luck) - _standing(player, player.choose(luck), luck)


def _standing(player: Player, move: HandMove, luck: random.Random) -> float:
    """About the score in store after this move, and the rest of the turn as `expert` would play it."""
    round, seat = player.round.clone(), player.seat
    # A draw is judged before its card is seen, as worth what a take must gain.
    while move != DRAW:
        play(round, seat, move, luck.shuffle)
        if round.over:
            return _score(round, count_player(round, seat)) - A_CARD * EXPERT.going_out
        if round.turn != seat:
            break
        move = Player(round, seat, EXPERT).choose(luck)
    after = Player(round, seat, EXPERT)
    caught = _score(round, replace(count_player(round, seat), ending="out"))
    loose = after.prospects(after.plans) - EXPERT.take_gain * (move == DRAW)
    return A_CARD * loose + min(after.threat, 1) * caught - HAND_IN_REACH * after.wants_a_hand


def _score(round: Round, tally: Tally) -> int:
    return sum(line.points for line in score_player(round.rules, tally))
