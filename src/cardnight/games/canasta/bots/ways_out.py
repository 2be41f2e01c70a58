"""The way out that scores most. The engine plays each one and scores it, so every house rule counts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cardnight.engine.cards import without
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play import effects, ending, legal
from cardnight.games.canasta.play.moves import DISCARDS, CanastaMove
from cardnight.games.canasta.play.scoring import score_round
from cardnight.games.canasta.play.search import Plan
from cardnight.games.canasta.play.state import Round

_BEAM = 2  # first melds that are followed further


class WayOut(NamedTuple):
    groups: Plan  # at most a last discard follows them
    points: int  # the side's for the round, apart from cards that the bot has not seen
    after: Round


def points_of(round: Round, seat: int) -> int:
    """If the round ended here."""
    return sum(line.points for line in score_round(round)[round.side(seat)])


def _after(round: Round, groups: Plan) -> Round | None:
    after = round.clone()
    try:
        if groups:
            effects.play(after, round.turn.seat, CanastaMove("meld", groups), list.sort)
    except IllegalMove:
        return None
    return after


def _scored(round: Round, groups: Plan) -> WayOut | None:
    seat, after = round.turn.seat, _after(round, groups)
    if after and after.to_act == (seat,) and len(after.hands[seat]) == 1:
        try:
            effects.play(after, seat, DISCARDS[after.hands[seat][0]], list.sort)
        except IllegalMove:
            return None
    return WayOut(groups, points_of(after, seat), after) if after and after.went_out == seat else None


def _by_last_discard(round: Round) -> Iterator[Plan | None]:
    """A way for each card that may be thrown last, and one that melds them all."""
    hand, melds = round.hands[round.turn.seat], round.melds_of(round.turn.seat)
    goal = ending.going_out_goal(round, melds)._replace(keep=(0,))
    for aside in [[], *([card] for card in sorted(round.rules.last_discards.intersection(hand)))]:
        yield ending.first_plan(round, without(hand, aside), melds, goal)


def best_way_out(round: Round, plans: Iterable[Plan], tries: int) -> WayOut | None:
    """Of these plans, and of so many more that begin with each listed meld. Partners are taken to agree."""
    seat, round = round.turn.seat, round.clone()
    round.turn = replace(round.turn, answer="yes")
    plans = dict.fromkeys([*plans, *(_by_last_discard(round) if tries else ())])
    found = [way for plan in plans if plan is not None and (way := _scored(round, plan))]
    starts: list[Plan] = [()]
    while found and starts and tries > 0:
        longer: list[tuple[int, Plan]] = []
        for start in starts:
            table = _after(round, start)
            moves = legal.legal_moves(table, seat) if table and table.to_act == (seat,) else []
            for begun in [(*start, *move.groups) for move in moves if move.verb == "meld"][: max(tries, 0)]:
                tries, after = tries - 1, _after(round, begun)
                rest = after and ending.way_out(after, after.hands[seat], after.melds_of(seat))
                if way := _scored(round, (*begun, *(rest or ()))):
                    found.append(way)
                    longer.append((way.points, begun))
        starts = [plan for _, plan in sorted(longer, key=lambda each: -each[0])[:_BEAM]]
    return max(found, key=lambda way: way.points, default=None)
