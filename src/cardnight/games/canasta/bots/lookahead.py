"""What `expert` finds by dealing the unseen cards at random, and letting the engine play on from there."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

from cardnight.engine.cards import Card
from cardnight.engine.events import Event
from cardnight.games.canasta.play import effects, legal
from cardnight.games.canasta.play.moves import DISCARDS, DRAW_PILE, CanastaMove
from cardnight.games.canasta.play.position import deal_unseen
from cardnight.games.canasta.play.scoring import score_round
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK

Choose = Callable[[Round, int, Sequence[CanastaMove]], CanastaMove]

MOST_MOVES = 30  # of one play-out


def deals(round: Round, events: Sequence[Event], luck: random.Random, count: int) -> Iterator[Round]:
    """Tables that agree with all that the seat has seen."""
    for _ in range(count):
        table = round.clone()
        deal_unseen(table, events, luck.shuffle)
        yield table


def chance_of_a_take(tables: Iterable[Round], card: Card, held: int) -> float:
    """The share of the tables at which the next player could take this discard, with so many of its rank."""
    found = []
    for table in tables:
        after = table.clone()
        effects.play(after, table.turn.seat, DISCARDS[card], list.sort)
        hand = after.hands[after.turn.seat]
        others = [each for each in hand if MELD_RANK[each] != MELD_RANK[card]]
        hand[:] = [*[card] * held, *others][: len(hand)]
        moves = [] if after.over else legal.legal_moves(after, after.turn.seat)
        found.append(any(move.verb == "take" or move == DRAW_PILE for move in moves))
    return fmean(found)


def _lead(round: Round, side: int) -> float:
    scores = [sum(line.points for line in lines) for lines in score_round(round)]
    return scores.pop(side) - fmean(scores)


def lead_after(table: Round, side: int, choose: Choose, luck: random.Random) -> float:
    """The side's lead in the round, once that is played out from here or has gone on for `MOST_MOVES`."""
    table = table.clone()
    for _ in range(MOST_MOVES):
        if table.over:
            break
        seat = table.to_act[0]
        moves = legal.legal_moves(table, seat)
        effects.play(table, seat, choose(table, seat, moves) if moves[1:] else moves[0], luck.shuffle)
    return _lead(table, side)
