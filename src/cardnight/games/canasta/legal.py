"""Lists legal moves: every simple one, and a take, an opening and a way out whenever one exists."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from cardnight.core.cards import RANK, RANKS, Card
from cardnight.core.errors import IllegalMove
from cardnight.games.canasta import discards, ending, pile
from cardnight.games.canasta.cards import BOOK, MELD_RANK, NATURAL_RANKS, WILD, by_meld_rank, in_order
from cardnight.games.canasta.judge import accepts
from cardnight.games.canasta.melds import Melds, lay, room, unfinished
from cardnight.games.canasta.moves import ASK, CHOICES, DRAW, LAY, NO, SPECIAL, YES, CanastaMove, Group
from cardnight.games.canasta.ranks import MANY
from cardnight.games.canasta.search import Plan, plans
from cardnight.games.canasta.sequences import possible_runs
from cardnight.games.canasta.state import Round

# Whether a take can end by melding the one buried card is for the judge to say, plan by plan. There are few
# plans, since this is reached only when none of them can spare a card.
_MOST_TRIED = 500


def legal_moves(round: Round, seat: int) -> list[CanastaMove]:
    if round.choosing:
        return list(CHOICES)
    if round.turn.asking is not None:
        return _accepted(round, seat, (YES, NO))
    if round.turn.phase == "draw":
        return [*_accepted(round, seat, [DRAW]), *takes(round, seat)]
    hand = in_order(round.hands[seat])
    # Found once for both uses. It also spares the judge wording the refusal of an ask, which takes a search.
    way_out = None if ending.foot_obstacle(round) else ending.way_out(round, hand, round.melds_of(seat))
    melds = (CanastaMove("meld", plan) for plan in _meld_plans(round, seat, hand, way_out) if plan)
    others = [ASK] * (way_out is not None) + [LAY, SPECIAL] * (
        round.rules.keep_a_three or any(round.rules.special_hands.values())
    )
    return [*_accepted(round, seat, chain(melds, others)), *_discards(round, seat, hand)]


def _discards(round: Round, seat: int, hand: list[Card]) -> list[CanastaMove]:
    moves = []
    for card in dict.fromkeys(hand):
        with suppress(IllegalMove):
            discards.check_choice(round, seat, card)
            moves.append(CanastaMove("discard", card=card))
    # Whatever else forbids one of these forbids them all.
    return moves if moves and accepts(round, seat, moves[0]) else []


def _accepted(round: Round, seat: int, moves: Iterable[CanastaMove]) -> list[CanastaMove]:
    return [move for move in dict.fromkeys(moves) if accepts(round, seat, move)]


def _meld_plans(round: Round, seat: int, hand: list[Card], way_out: Plan | None) -> Iterator[Plan | None]:
    melds = round.melds_of(seat)
    if not melds:
        found = filter(None, _searched(round, melds, hand, None))
        yield next((plan for plan in found if accepts(round, seat, CanastaMove("meld", plan))), None)
    yield from ((group,) for group in _single_groups(round, melds, hand))
    if round.knees[seat]:
        yield ending.way_to_knee(round, hand, melds)
    if round.in_foot(seat):
        if ending.leave_obstacle(round) is None:
            yield way_out
        yield ending.way_to_float(round, hand, melds)


def _single_groups(round: Round, melds: Melds, hand: list[Card]) -> Iterator[Group]:
    """For each rank: all that fits, the least that does, and the same with a wild."""
    held = by_meld_rank(hand)
    wilds = held.get(WILD, [])
    wild_choices = {RANK[card]: card for card in wilds}.values()
    down = {meld.rank for meld in melds}
    for rank in (*NATURAL_RANKS, WILD):
        cards, index = held.get(rank, []), unfinished(melds, rank)
        if cards and (rank in down or len(cards) >= 3):
            sizes = (
                min(len(cards), room(melds, rank)),
                *([1] if rank in down else []),
                *([3] if index is None else []),
            )
            yield from (Group(tuple(cards[:size])) for size in sizes)
        for wild in wild_choices if rank != WILD else ():
            if rank in down:
                yield Group((wild,), rank=RANKS[rank])
            if index is None and len(cards) >= 2:
                yield Group((*cards[: BOOK - 1], wild))
    if round.rules.sequences:
        yield from (run.group for run in possible_runs(melds, hand))


def takes(round: Round, seat: int) -> list[CanastaMove]:
    try:
        top = pile.check_open(round, seat)
    except IllegalMove:
        return []
    moves = (CanastaMove("take", plan) for plan in _take_plans(round, seat, top))
    found = list(islice((move for move in moves if accepts(round, seat, move)), 1))
    if round.rules.take_onto_sequence:
        runs = possible_runs(round.melds_of(seat), [top])
        found += _accepted(round, seat, (CanastaMove("take", (run.group,)) for run in runs))
    return found


def _take_plans(round: Round, seat: int, top: Card) -> Iterator[Plan]:
    """The plainest first: the top card with no more than it needs."""
    melds, needs = round.melds_of(seat), pile.pile_needs(round, seat)
    hand = in_order(round.hands[seat])
    pair = [card for card in hand if RANK[card] == RANK[top]][:2]
    if needs != "pair":
        yield (Group((top,)),)
    if len(pair) == 2:
        yield (Group((top, *pair)),)

    if needs == "any":
        yield from _searched(round, melds, hand, top)
        return
    fits = unfinished(melds, MELD_RANK[top]) is not None and MELD_RANK[top] not in round.dead_ranks()
    if needs == "pair-or-meld" and fits:
        first = Group((top,))
        grown, _ = lay(round.limits(melds), melds, first)
        yield from ((first, *plan) for plan in _searched(round, grown, hand, None))
    if len(pair) == 2:
        yield from _searched(round, melds, hand, top, pair=True)


def _searched(
    round: Round, melds: Melds, hand: list[Card], top: Card | None, pair: bool = False
) -> Iterator[Plan]:
    """Takes or openings, those that leave the most cards first. Whether a turn can end is for the judge."""
    seat, goal = round.turn.seat, ending.opening_goal(round, melds)
    goals = [goal._replace(keep=keep) for keep in ((MANY,), (1,), (0,))]
    if round.knees[seat]:
        goals.insert(1, ending.knee_goal(round, melds))
    elif not round.in_foot(seat):
        goals = [goal]
    elif round.turn.phase == "draw":
        out = ending.going_out_goal(round, melds)
        goals += [out, out._replace(keep=(0,)), goal._replace(keep=(0,), black_threes=True)]
    if ending.is_bound(round):
        goals = []  # the way out is listed anyway
    for each in goals:
        exact = each._replace(top=top, pair=pair, long_runs=each.keep != (MANY,))
        yield from islice(plans(round.limits(melds), melds, hand, exact), _MOST_TRIED)
