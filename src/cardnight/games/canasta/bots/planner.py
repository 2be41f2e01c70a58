"""The best melds and discard for a turn, by dynamic programming over the ranks. See `board` for the style.

A state is the wilds spent so far, and whether any card is kept and whether one is thrown. That is enough to
find a route to the foot, or a way out, along with every ordinary turn.
"""

from cardnight.engine.cards import THREE
from cardnight.games.canasta.bots.board import (
    ANY_MELD,
    BIG_PILE,
    ENDS,
    KEPT,
    NOBODY,
    RANKS,
    RED_THREE,
    STATES,
    THROWN,
    WILDS_A_PLAN,
    WILDS_A_RANK,
    Board,
)
from cardnight.games.canasta.bots.danger import least_danger, meld_takes_pile
from cardnight.games.canasta.bots.needs import can_start, own_side
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.bots.worth import (
    NO_BOOK,
    REFUSED,
    book_worth,
    laying,
    naturals_worth,
    wild_points,
    wilds_worth,
)
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, WILD

# What a plan is for: a whole turn, melds with no discard yet, going out, a discard alone, or no move at all.
TURN, MELDS, OUT, DISCARD, HOLD = range(5)
NEVER = -1e9
HARD_OPENING = 150  # points, which a side lays as soon as it has them
# What a point is worth in a search for an opening. Each is tried until the minimum is reached.
_PULLS = (0.0, 1.0, 2.5, 6.0, 15.0, 200.0)


def plan(board: Board, weights: Weights, aim: int) -> float:
    """Leave the best plan in the board, and return its worth: `NEVER` if there is none."""
    side = own_side(board)
    if side.opened or aim >= DISCARD:
        return _search(board, weights, aim, aim < DISCARD, 0.0)
    needed = max(side.minimum, 1)
    if board.top != NOBODY and not board.top_card_opens:
        needed += board.ranks[board.top].value
    must = board.top != NOBODY or aim == OUT
    waiting = NEVER if must else _search(board, weights, aim, False, 0.0)
    if _most_points(board) < needed:
        return waiting
    for pull in _PULLS:
        worth = _search(board, weights, aim, True, pull)
        points = _opening_points(board)
        if worth > NEVER and points >= needed:
            if worth - pull * points > waiting:
                return worth - pull * points
            break
    return NEVER if must else _search(board, weights, aim, False, 0.0)


def plan_take(board: Board, weights: Weights, top: int) -> bool:
    """Plan the melds that take the pile, whose top card is counted as held. False if there are none."""
    side, line = own_side(board), board.ranks[top]
    if not side.opened:
        board.top = top
        found = line.held >= 3 and plan(board, weights, MELDS) > NEVER
        board.top = NOBODY
        return found
    for rank in range(RANKS):
        board.ranks[rank].lay = board.ranks[rank].spend = 0
    any_meld = board.pile_needs == ANY_MELD and not board.frozen
    least = 1 if any_meld or meld_takes_pile(board, side, top) else 3
    for wilds in range(min(_wilds_to_spend(board), 1) + 1):
        for naturals in range(least, line.held + 1):
            if laying(board, top, naturals, wilds)[0] != REFUSED:
                line.lay, line.spend = naturals, wilds
                return True
    return False


def card_worth(board: Board, weights: Weights) -> float:
    """What one card from the stock adds to the best melds, over every rank that it may be."""
    now, gain, unseen = plan(board, weights, MELDS), 0.0, 1
    for rank in range(RANKS):
        line = board.ranks[rank]
        if line.unseen and (line.clean_bonus or line.value or rank == WILD):
            line.held += 1
            gain += line.unseen * (plan(board, weights, MELDS) - now)
            line.held -= 1
            unseen += line.unseen
    return gain / unseen


def pile_edge(board: Board, weights: Weights) -> float:
    """What taking the pile is worth against a draw, apart from the cards that it brings."""
    cards = min(board.pile, board.reach, BIG_PILE)
    edge = weights.take + weights.take_a_card * cards - weights.drawn_card * board.draws
    edge += weights.take_a_turn * cards * (min(board.turns, 8.0) - 4) + weights.take_wild * board.pile_wilds
    if weights.looks_ahead:
        edge += weights.denial * least_danger(board, weights)
        edge -= weights.next_card * board.draws * card_worth(board, weights)
    if board.seats[board.seat].waiting:
        edge += weights.take_before_foot + weights.take_a_card_before_foot * cards
    return edge


def _most_points(board: Board) -> int:
    wilds = board.ranks[WILD].held
    points = wild_points(board, wilds)
    for rank in NATURAL_RANKS:
        line = board.ranks[rank]
        if line.held >= 3 or (line.held == 2 and wilds):
            points += line.held * line.value
    return points


def _opening_points(board: Board) -> int:
    """Of the plan; none if it lacks a clean meld that the rules ask for."""
    points, wilds = 0, board.ranks[WILD].lay
    clean = wilds > 0 or not board.clean_to_open
    for rank in NATURAL_RANKS:
        line = board.ranks[rank]
        points += line.lay * line.value
        wilds += line.spend
        clean = clean or (line.lay > 0 and not line.spend)
    return points + wild_points(board, wilds) if clean else 0


def _wilds_to_spend(board: Board) -> int:
    if board.wild_meld_first and own_side(board).naturals[WILD]:
        return 0
    return min(board.ranks[WILD].held, WILDS_A_PLAN)


def holds_useless_card(board: Board) -> bool:
    """A three, or an odd card that fits nothing, which the rules let it discard."""
    side = own_side(board)
    for rank in range(WILD):
        line = board.ranks[rank]
        if line.held and not line.barred:
            odd = line.held == 1 and not side.naturals[rank] and not (line.grows and side.books[rank])
            if odd or line.dead or rank in (THREE, RED_THREE):
                return True
    return False


def _throws(aim: int) -> bool:
    return aim not in (MELDS, HOLD)


def _offer(board: Board, state: int, worth: float, laid: int) -> None:
    if worth > board.offers[state]:
        board.offers[state], board.offered[state] = worth, laid


def _make_offers(
    board: Board, weights: Weights, rank: int, aim: int, budget: int, melding: bool, pull: float
) -> int:
    """For one rank, the best way to each state. Returns how many states there are."""
    side, line = own_side(board), board.ranks[rank]
    is_three, held, there = rank in (THREE, RED_THREE), line.held, side.naturals[rank]
    has_home = there > 0 or side.book_room[rank] > 0 or (held >= 2 and not is_three)
    most = min(budget, WILDS_A_RANK) if has_home else 0
    for state in range(ENDS * (most + 1)):
        board.offers[state] = NEVER
    opened = side.opened or melding
    room = line.book - there - side.wilds[rank]
    fitting = weights.loyalty * (there > 0 and can_start(board, side, rank))
    if fitting and held and holds_useless_card(board):
        fitting *= 100  # there is no excuse
    for wilds in range(most + 1):
        for laid in range(held + 1 if melding else 1):
            # Between these there is nothing new: none, a bare meld, a book, and all but a pair and a discard.
            if laid and laid < held - 3 and laid + wilds != line.smallest and laid + wilds != room:
                continue
            if rank == board.top and (laid < 3 or (laid + wilds < 4 and not board.top_card_opens)):
                continue
            result, naturals, dirt = NO_BOOK, 0, 0
            if not is_three:
                result, naturals, dirt = laying(board, rank, laid, wilds)
            elif laid and not (aim == OUT and rank == THREE and laid >= 3 and board.melds_black_threes):
                continue
            if result == REFUSED:
                continue
            gain = laid * (line.value * (1 + pull) + weights.natural * (1 - board.risk))
            gain += book_worth(board, weights, rank, result)
            throwing = line.whim - line.danger - fitting * (naturals > 0)
            for thrown in range(2 if laid < held and _throws(aim) and not line.barred else 1):
                kept = held - laid - thrown
                if aim == OUT and kept:
                    continue
                worth = naturals_worth(board, weights, rank, naturals, dirt, kept, result != NO_BOOK, opened)
                state = ENDS * wilds + (KEPT if kept else 0) + THROWN * thrown
                _offer(board, state, gain + worth + throwing * thrown, laid)
    return ENDS * (most + 1)


def _ending_worth(board: Board, weights: Weights, aim: int, end: int) -> float:
    """Of how a plan leaves the hand."""
    seat = board.seats[board.seat]
    if aim == OUT:
        allowed = board.may_end_discarding if end == THROWN else board.may_end_melding and not end
        return 0.0 if allowed else NEVER
    if not _throws(aim) or end == KEPT + THROWN:
        return 0.0
    if end == KEPT or seat.has_knee:
        return NEVER
    if seat.waiting:
        return weights.foot_next_turn if end else NEVER if board.foot_by_discard else weights.foot_now
    return 0.0 if board.floats and not end else NEVER


def _opened_worth(board: Board, weights: Weights) -> float:
    """It may wait for the pile to open with, but not once the round could soon end."""
    is_late = (
        board.stock < 3 * board.players * board.draws
        or board.their_missing < 3
        or (board.seats[board.seat].waiting > 0 and board.their_turns < 4)
        or own_side(board).minimum >= HARD_OPENING
    )
    return weights.opened + weights.opened_a_lap * board.laps + weights.lateness * is_late


def _search(board: Board, weights: Weights, aim: int, melding: bool, pull: float) -> float:
    best, trail = board.best, board.trail
    budget = _wilds_to_spend(board) if melding else 0
    states = ENDS * (budget + 1)
    for state in range(states):
        best[state] = NEVER
    best[0] = _opened_worth(board, weights) if melding or own_side(board).opened else 0.0
    stage = 0  # where the row of the ranks so far starts
    for rank in range(WILD):
        if board.ranks[rank].idle:
            continue
        offers = _make_offers(board, weights, rank, aim, budget, melding, pull)
        before, stage = stage, stage + STATES
        for state in range(states):
            best[stage + state] = NEVER
        for offer in range(offers):
            worth = board.offers[offer]
            if worth == NEVER:
                continue
            end = offer % ENDS
            for state in range(states - offer + end):
                if best[before + state] == NEVER or state & end & THROWN:
                    continue
                reached = stage + (state | end) + offer - end
                if best[before + state] + worth > best[reached]:
                    best[reached] = best[before + state] + worth
                    trail[reached] = (board.offered[offer] * STATES + offer) * STATES + state
    worth, state = _place_wilds(board, weights, aim, stage, states, melding, pull)
    for rank in range(WILD - 1, -1, -1):
        line = board.ranks[rank]
        if line.idle or worth == NEVER:
            line.lay = line.spend = 0
            continue
        step, stage = trail[stage + state], stage - STATES
        state, offer = step % STATES, step // STATES % STATES
        line.lay, line.spend = step // (STATES * STATES), offer // ENDS
        if offer & THROWN:
            board.throw = rank
    return worth


def _place_wilds(
    board: Board, weights: Weights, aim: int, stage: int, states: int, melding: bool, pull: float
) -> tuple[float, int]:
    """The last step: lay, keep or throw the wilds that are left. Returns the best worth, and its state."""
    line, opened = board.ranks[WILD], melding or own_side(board).opened
    best, chosen = NEVER, 0
    line.lay, board.throw = 0, NOBODY
    for spent in range(states // ENDS):
        for laid in range(line.held - spent + 1 if melding and board.wild_melds else 1):
            result, size, _ = laying(board, WILD, laid, 0)
            if result == REFUSED:
                continue
            gain = wild_points(board, spent + laid) * (1 + pull) + book_worth(board, weights, WILD, result)
            for thrown in range(2 if spent + laid < line.held and _throws(aim) else 1):
                kept = line.held - spent - laid - thrown
                worth = gain + wilds_worth(board, weights, size, kept, result != NO_BOOK, opened)
                worth -= line.danger * thrown
                for end in range(THROWN if thrown else ENDS):
                    so_far = board.best[stage + ENDS * spent + end]
                    # Where wilds are not discarded freely, one goes only when nothing else is left.
                    if so_far == NEVER or (thrown and line.barred and end):
                        continue
                    ending = _ending_worth(board, weights, aim, end | (KEPT if kept else 0) | THROWN * thrown)
                    if ending > NEVER and so_far + worth + ending > best:
                        best, chosen = so_far + worth + ending, ENDS * spent + end
                        line.lay, board.throw = laid, WILD if thrown else NOBODY
    return best, chosen
