"""Lists legal moves: every simple one, and a take, an opening and a way out whenever one exists."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from cardnight.engine.cards import THREE, Card
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play import discards, ending, pile
from cardnight.games.canasta.play.bounds import may_open
from cardnight.games.canasta.play.checks import accepts, floor_of
from cardnight.games.canasta.play.melds import Melds, lay, shape_of, unfinished
from cardnight.games.canasta.play.moves import (
    ASK,
    CHOICES,
    DRAW,
    DRAW_PILE,
    DRAW_TOP,
    JOINS,
    LAY,
    NO,
    PASS,
    SPECIAL,
    YES,
    CanastaMove,
    Group,
    made,
)
from cardnight.games.canasta.play.ranks import MANY, Effort
from cardnight.games.canasta.play.search import Goal, Plan, plans
from cardnight.games.canasta.play.sequences import possible_runs
from cardnight.games.canasta.play.shapes import shape_after
from cardnight.games.canasta.play.singles import melds_and_discards
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, WILD, in_order
from cardnight.games.canasta.rules.house.melds import Minimum

_MOST_CHECKED = 16  # cards, in a hand that must go out and whose every group is tried


def legal_moves(round: Round, seat: int) -> list[CanastaMove]:
    if round.choosing:
        return list(CHOICES)
    if round.turn.asking is not None:
        return _accepted(round, seat, (YES, NO))
    rules = round.rules
    if round.turn.phase == "draw":
        draws = [DRAW] if round.stock else _accepted(round, seat, [DRAW])
        draws += takes(round, seat)
        return draws + _accepted(round, seat, (DRAW_TOP, DRAW_PILE)) if rules.has_own_draws else draws
    hand, melds = round.hands[seat], round.melds_of(seat)
    if (
        round.turn.must_go_out
        and len(hand) > _MOST_CHECKED
        and (way_out := ending.way_out(round, hand, melds))
    ):
        return [made("meld", way_out)]
    spare = ending.spare_cards(round)
    moves, thrown = _singles(round, hand, melds)
    if not melds:
        moves = _openings(round, seat, hand, moves, spare)
    elif spare < rules.book_sizes[1] or rules.sequences:  # only a group that leaves few cards needs `check`
        moves = [move for move in moves if len(move.groups[0].cards) <= spare or accepts(round, seat, move)]
    if rules.has_floors and melds and not moves:
        moves = [
            *filter(None, [_first_accepted(round, seat, "meld", _searched(round, melds, hand, Effort()), 0)])
        ]
    if ending.cards_to_keep(round) == 2 or rules.foot_without_minimum:
        moves += [move for move in _endings(round, seat, hand) if move not in moves]
    if rules.has_own_moves or rules.asks_of_moves or rules.second_meld or len(hand) == 1:
        moves += _accepted(round, seat, _other_moves(round, melds))
    thrown = discards.allowed(round, seat, thrown)
    # Whatever else forbids one of these forbids them all.
    return moves + thrown if thrown and (spare > 0 or accepts(round, seat, thrown[0])) else moves


def _other_moves(round: Round, melds: Melds) -> list[CanastaMove]:
    begun = [meld.rank for meld in melds if not meld.is_book]
    return [LAY, SPECIAL, PASS, *(JOINS[rank] for rank in begun if begun.count(rank) > 1 and rank in JOINS)]


def simple_moves(round: Round, seat: int) -> list[CanastaMove]:
    """The draw, and takes, melds and discards of one group. Only a player who must go out needs a search."""
    if round.choosing or round.turn.asking is not None:
        return legal_moves(round, seat)
    hand, melds = round.hands[seat], round.melds_of(seat)
    if round.turn.phase == "draw":
        top, pair = round.discards[-1:], in_order(pile.alike(round, seat))[:2] if round.discards else []
        return _accepted(round, seat, [DRAW, *(_take(tuple(cards)) for cards in (top, top + pair) if top)])
    if round.turn.must_go_out and (way_out := ending.way_out(round, hand, melds)):
        return [made("meld", way_out)]
    groups, thrown = _singles(round, hand, melds)
    return _accepted(round, seat, [*groups, LAY, SPECIAL, PASS, *thrown])


def _singles(round: Round, hand: list[Card], melds: Melds) -> tuple[list[CanastaMove], list[CanastaMove]]:
    """The groups that can be laid, sequences too, and the discards. `check` may have more against them."""
    limits = round.limits(melds)
    groups, thrown = melds_and_discards(limits, melds, hand)
    if round.rules.sequences and limits.sequences:
        groups += dict.fromkeys(made("meld", (run.group,)) for run in possible_runs(round.rules, melds, hand))
    if round.rules.melded_threes:
        threes, style = (
            in_order(card for card in hand if card in round.rules.melded_threes),
            limits.style(THREE),
        )
        sizes = range(1, min(len(threes), style.sizes[0]) + 1)
        fitting = [size for size in sizes if shape_after(style, THREE, shape_of(melds, THREE), (size, 0))]
        groups += [
            made("meld", (Group(tuple(threes[:size])),))
            for size in dict.fromkeys(fitting[::-1][:1] + fitting[:1])
        ]
    return groups, thrown


def _accepted(round: Round, seat: int, moves: Iterable[CanastaMove]) -> list[CanastaMove]:
    return [move for move in dict.fromkeys(moves) if accepts(round, seat, move)]


def _openings(
    round: Round, seat: int, hand: list[Card], singles: list[CanastaMove], spare: int
) -> list[CanastaMove]:
    """The opening that the search finds, and each single group that is one."""
    found = _first_accepted(round, seat, "meld", _searched(round, (), hand, Effort()), spare)
    if found is None:  # then only going out at once can excuse a group
        return [move for move in singles if len(move.groups[0].cards) > spare and accepts(round, seat, move)]
    minimum = round.minimum(round.side(seat))
    return [found, *[move for move in singles if _opens(round, seat, move, minimum, spare) and move != found]]


def _opens(round: Round, seat: int, move: CanastaMove, minimum: Minimum, spare: int) -> bool:
    """Whether one group that can be laid is an opening. Its points alone settle most."""
    cards = move.groups[0].cards
    if len(cards) < round.rules.book_sizes[0] and len(cards) <= spare:
        if minimum == "book" or sum(map(round.rules.card_values.__getitem__, cards)) < minimum:
            return False
        if move.verb == "meld" and not round.rules.clean_to_open:
            return True
    return accepts(round, seat, move)


def _first_accepted(
    round: Round, seat: int, verb: str, found: Iterable[Plan], spare: int
) -> CanastaMove | None:
    """The search is exact, so `check` is needed only for whether the turn can end."""
    for plan in filter(None, found):
        move = made(verb, plan)
        if sum([len(group.cards) for group in plan]) <= spare or accepts(round, seat, move):
            return move
    return None


def _endings(round: Round, seat: int, hand: list[Card]) -> list[CanastaMove]:
    """A way to a packet, a way out, a way to float, and the question to a partner."""
    melds = round.melds_of(seat)
    # Found once for both uses. It also spares `check` wording the refusal of an ask, which takes a search.
    way_out = None if ending.foot_obstacle(round) else ending.way_out(round, hand, melds)
    if round.in_foot(seat):
        found = [None if ending.leave_obstacle(round) else way_out, ending.way_to_float(round, hand, melds)]
    elif locked := round.locked_packet(seat, melds):
        found = [ending.way_to_packet(round, hand, melds, locked)]
    else:
        keeps = ((1,), (0,)) if round.rules.foot_without_minimum and not melds else ()
        found = [ending.first_plan(round, hand, melds, Goal(keep)) for keep in keeps]
    moves = [made("meld", plan) for plan in found if plan]
    if not moves and way_out is None:
        return []
    return _accepted(round, seat, moves + [ASK] * (way_out is not None))


def takes(round: Round, seat: int) -> list[CanastaMove]:
    if not round.discards:
        return []
    top, found = round.discards[-1], []
    if pile.holds_enough(round, seat) and (take := _plainest_take(round, seat)):
        found.append(take)
    if round.rules.take_onto_sequence:
        runs = possible_runs(round.rules, round.melds_of(seat), [top])
        found += _accepted(round, seat, (made("take", (run.group,)) for run in runs))
    return found


def _plainest_take(round: Round, seat: int) -> CanastaMove | None:
    """The top card with no more than it needs, or else a take that the search finds."""
    try:
        top = pile.check_open(round, seat)
    except IllegalMove:
        return None
    melds, needs, rank = round.melds_of(seat), pile.pile_needs(round, seat), MELD_RANK[top]
    alike = in_order(pile.alike(round, seat))
    counts = [count for count in pile.WITH_TOP[needs] if count[0] <= len(alike)]
    plain = [0] * (needs == "pair-or-meld") + [naturals for naturals, wilds in counts if not wilds]
    groups = [(top, *alike[:size]) for size in (*plain, 2) if min(plain, default=9) <= size <= len(alike)]
    # Where a wild is on top, or it matters which meld the top card goes on, `check` is always asked.
    spare = 0 if rank == WILD or needs == "pair-or-meld" else ending.spare_cards(round)
    for cards in groups:
        if not melds:
            legal = _opens(round, seat, _take(cards), round.minimum(round.side(seat)), spare)
        elif spare < max(len(cards) - 1, 2):
            legal = accepts(round, seat, _take(cards))
        else:  # with cards to spare after the opening, naturals that can be laid are a take
            style = round.limits(melds).style(rank)
            legal = bool(shape_after(style, rank, shape_of(melds, rank), (len(cards), 0)))
        if legal:
            return _take(cards)
    found = _take_plans(round, seat, top, needs, counts)
    return _first_accepted(round, seat, "take", found, spare)


@lru_cache(maxsize=1024)
def _take(cards: tuple[Card, ...]) -> CanastaMove:
    return made("take", (Group(cards),))


def _take_plans(
    round: Round, seat: int, top: Card, needs: str, counts: list[tuple[int, int]]
) -> Iterator[Plan]:
    melds, hand, effort = round.melds_of(seat), round.hands[seat] + pile.usable(round, seat), Effort()
    if needs == "pair-or-meld" and unfinished(melds, MELD_RANK[top]) is not None:
        with suppress(IllegalMove):
            first = Group((top,))
            grown, _ = lay(round.limits(melds), melds, first)
            yield from ((first, *plan) for plan in _searched(round, grown, hand, effort))
    for naturals, wilds in counts:
        yield from _searched(round, melds, hand, effort, Goal(top=top, alike=naturals, with_wild=bool(wilds)))


def _searched(
    round: Round, melds: Melds, hand: list[Card], effort: Effort, lead: Goal | None = None
) -> Iterator[Plan]:
    """Takes or openings, those that leave the most cards first. Whether a turn can end is for `check`."""
    seat, goal, is_take = round.turn.seat, ending.opening_goal(round, melds), round.turn.phase == "draw"
    rules, lead = round.rules, lead or Goal()
    cards = hand if lead.top is None else [*hand, lead.top]
    if isinstance(goal.minimum, int) and not may_open(rules, cards, goal.minimum):
        return
    floored = goal
    if melds and round.rules.has_floors:
        floored = Goal(minimum=floor_of(round, seat, not is_take), is_floor=True)
    if not ending.cards_to_keep(round):
        goals = [floored]
    else:
        goals = [floored._replace(keep=(MANY,)), *(goal._replace(keep=(keep,)) for keep in (1, 0))]
        if locked := round.locked_packet(seat, melds):
            goals.insert(1, ending.packet_goal(round, melds, locked))
        elif is_take and round.in_foot(seat):
            out = ending.going_out_goal(round, melds)
            goals += [out, out._replace(keep=(0,)), goal._replace(keep=(0,), black_threes=True)]
    if ending.is_bound(round):
        goals = []  # the way out is listed anyway
    for each in goals:
        exact = each._replace(
            top=lead.top, alike=lead.alike, with_wild=lead.with_wild, long_runs=each.keep != (MANY,)
        )
        yield from plans(round.limits(melds), melds, hand, exact, effort)
