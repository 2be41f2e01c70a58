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

Choose = Callable[[Round, int, Sequence[CanastaMove]], CanastaMove]

MOST_MOVES = 30  # of one play-out


def deals(round: Round, events: Sequence[Event], luck: random.Random, count: int) -> Iterator[Round]:
    """Tables that agree with all that the seat has seen."""
    for _ in range(count):
        table = round.clone()
        deal_unseen(table, events, luck.shuffle)
        yield table


def chances_of_a_take(tables: Iterable[Round], cards: Iterable[Card]) -> dict[Card, float]:
    """For each of these discards: the share of the tables at which the next player could take the pile."""
    takes: dict[Card, list[bool]] = {card: [] for card in cards}
    for table in tables:
        for card, found in takes.items():
            after = table.clone()
            effects.play(after, table.turn.seat, DISCARDS[card], list.sort)
            moves = [] if after.over else legal.legal_moves(after, after.turn.seat)
            found.append(any(move.verb == "take" or move == DRAW_PILE for move in moves))
    return {card: fmean(found) for card, found in takes.items()}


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
