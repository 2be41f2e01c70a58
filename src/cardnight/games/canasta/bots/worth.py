"""What the cards of one rank are worth, on the table and in the hand. See `board` for the style."""

from cardnight.engine.cards import THREE
from cardnight.games.canasta.bots.board import PAIR, RED_THREE, TWO_BOOKS, Board, Rank
from cardnight.games.canasta.bots.needs import can_start, own_side
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.rules.cards import WILD

# What laying some cards does.
REFUSED, NO_BOOK, CLEAN_BOOK, DIRTY_BOOK = range(4)


def laying(board: Board, rank: int, naturals: int, wilds: int) -> tuple[int, int, int]:
    """What laying these cards does, and the naturals and wilds of the rank's unfinished meld afterwards.

    Naturals go first. `check` has the last word, so a rare shape may be missed here.
    """
    side, line = own_side(board), board.ranks[rank]
    there, dirt = side.naturals[rank], side.wilds[rank]
    if not naturals + wilds:
        return NO_BOOK, there, dirt
    if line.dead or (wilds and side.opened and line.stays_clean and not dirt):
        return REFUSED, 0, 0
    if not there and side.books[rank]:
        return _beside_book(board, rank, NO_BOOK, naturals, wilds, side.book_room[rank])
    room = line.book - there - dirt
    first_naturals = min(naturals, room)
    first_wilds = min(wilds, room - first_naturals)
    there, dirt = there + first_naturals, dirt + first_wilds
    if there + dirt < line.smallest or (
        first_wilds and (line.keep_clean or not _takes_wilds(board, line, there, dirt))
    ):
        return REFUSED, 0, 0
    if there + dirt < line.book:
        return NO_BOOK, there, dirt
    book = DIRTY_BOOK if dirt else CLEAN_BOOK
    return _beside_book(board, rank, book, naturals - first_naturals, wilds - first_wilds, 0)


def _takes_wilds(board: Board, line: Rank, naturals: int, wilds: int) -> bool:
    early = own_side(board).opened and naturals < board.naturals_before_wilds
    return wilds <= line.most_wilds[naturals] and not early


def _beside_book(
    board: Board, rank: int, result: int, naturals: int, wilds: int, room: int
) -> tuple[int, int, int]:
    line = board.ranks[rank]
    if board.repeat_ranks and naturals + wilds >= line.smallest:
        if naturals + wilds > line.book - (result != NO_BOOK):
            return REFUSED, 0, 0
        if wilds and not _takes_wilds(board, line, naturals, wilds):
            return REFUSED, 0, 0
        if naturals + wilds == line.book:
            return DIRTY_BOOK if wilds else CLEAN_BOOK, 0, 0
        return result, naturals, wilds
    return result if wilds <= room and (line.grows or not naturals) else REFUSED, 0, 0


def _prospect(board: Board, weights: Weights, rank: int, size: int, wilds: int, melded: bool) -> float:
    """The bonus to expect of so many cards toward a book."""
    line, first, gap = board.ranks[rank], 0 if melded else TWO_BOOKS, board.ranks[rank].book - size
    full = line.dirty_worth if wilds else line.clean_worth
    if gap <= 0:
        further = board.repeat_ranks and gap > -line.book
        return full + (
            line.again * line.clean_worth * line.odds[TWO_BOOKS + line.book + gap] if further else 0.0
        )
    chance = line.odds[first + gap]
    worth = chance * (max(full - gap * weights.wild_price, 0.0) if rank == WILD else full)
    if board.repeat_ranks and size:
        worth += line.odds[first + gap + line.book] * line.clean_bonus
    luck = 1 - board.risk
    if not (line.stays_clean and melded and not wilds):
        for more in range(1, min(line.wilds_a_book - wilds, gap) + 1):
            luck *= weights.wild_luck
            gain = line.dirty_worth - more * board.wild_price
            if gain > 0:
                worth += luck * gain * (line.odds[first + gap - more] - line.odds[first + gap - more + 1])
    worth *= weights.promise
    if line.penalty and melded and not wilds:
        worth -= (1 - chance) * line.penalty * weights.penalty_fear
    return worth


def _held_points(board: Board, weights: Weights, points: float) -> float:
    return points * (weights.held_points * (1 - board.risk) - board.risk)


def threes_worth(board: Board, rank: int, kept: int) -> float:
    # The one to throw next turn is the least in danger of being caught.
    caught = board.risk + (1 - board.risk) * min(kept / (board.turns + 1), 1.0) / 2
    return board.spare_three * (kept > 0) - kept * (board.three_burden + caught * board.ranks[rank].value)


def naturals_worth(
    board: Board,
    weights: Weights,
    rank: int,
    naturals: int,
    wilds: int,
    kept: int,
    closed: bool,
    opened: bool,
) -> float:
    """Of a rank with this unfinished meld and so many cards in hand. `closed`: the plan makes a book."""
    if rank in (THREE, RED_THREE):
        return threes_worth(board, rank, kept)
    side, line, size = own_side(board), board.ranks[rank], naturals + wilds
    live = can_start(board, side, rank) and (board.repeat_ranks or not closed)
    on_a_book = line.grows and not line.dead and (closed or side.books[rank] > 0)
    worth = 0.0
    if live:
        worth = _prospect(board, weights, rank, size, wilds, size > 0)
        if kept:
            with_hand = _prospect(board, weights, rank, size + kept, wilds, size > 0)
            worth += weights.trust * (1 - board.risk) * (with_hand - worth)
        if closed:
            worth *= line.again
    if (size and live) or on_a_book:
        worth += board.outlet
    shape = weights.meld_of_five * (size == line.book - 2) + weights.meld_of_six * (size == line.book - 1)
    worth += (1 - board.risk) * (shape + weights.dirty_meld * (wilds > 0))
    if not kept:
        return worth
    worth += kept * board.card_worth
    if not (live or on_a_book):
        return worth - kept * (board.single_burden + board.risk * line.value)
    worth += _held_points(board, weights, kept * line.value) + weights.natural * kept * (1 - board.risk)
    if not (size or on_a_book) and (line.penalty or kept + line.unseen < 3):
        worth -= kept * board.single_burden  # these are as hard to be rid of as odd cards
    elif size or on_a_book or kept >= 3:
        worth -= kept * board.ready_burden
    else:
        worth -= board.single_burden if kept == 1 else board.pair_burden
    if kept >= 3:
        worth -= line.hoard_penalty * max(board.risk, weights.hoard_fear)
    if not opened and kept >= 2:
        worth += weights.opening_points * kept * line.value
    if size <= line.book - 3 or line.grows or size + kept >= line.book + 2:
        pair = line.pair_worth if kept >= 2 else line.pair_worth * weights.half_pair
        if size or on_a_book:
            spare = board.pile_needs != PAIR and not board.frozen
            pair *= weights.pair_spare if spare else weights.pair_shown
        worth += pair
    return worth


def wild_points(board: Board, count: int) -> int:
    """Of the first so many wilds in the hand. Jokers are laid first."""
    jokers = min(count, board.jokers)
    return jokers * board.joker_value + (count - jokers) * board.ranks[WILD].value


def wilds_worth(board: Board, weights: Weights, size: int, kept: int, closed: bool, opened: bool) -> float:
    """Of a meld of so many wilds, and so many in hand."""
    line, safe, worth = board.ranks[WILD], 1 - board.risk, 0.0
    if board.wild_melds and can_start(board, own_side(board), WILD):
        worth = _prospect(board, weights, WILD, size, 0, size > 0)
        if kept:
            used = min(kept, line.book - size)
            with_hand = _prospect(board, weights, WILD, size + used, 0, size > 0)
            worth += weights.wild_trust * safe * max(with_hand - worth - used * weights.wild_price, 0.0)
        if closed:
            worth *= line.again
        worth += safe * weights.wild_meld * (size > 0)
    if not kept:
        return worth
    points = wild_points(board, line.held) - wild_points(board, line.held - kept)
    # There is time to use only so many.
    usable = min(kept, 1 + 1.5 * board.turns)
    worth += _held_points(board, weights, points) + safe * usable * weights.wild_price
    if not opened:
        worth += weights.opening_wild * kept
    if board.seats[board.seat].waiting:
        return worth + safe * (weights.first_wild_for_foot + weights.second_wild_for_foot * (kept > 1))
    return worth + safe * weights.first_wild_in_foot


def book_worth(board: Board, weights: Weights, rank: int, result: int) -> float:
    """Of closing a book now."""
    if result == NO_BOOK:
        return 0.0
    side, line = own_side(board), board.ranks[rank]
    if result == DIRTY_BOOK:
        worth, needed = line.dirty_worth, side.short_dirty
    else:
        worth, needed = line.clean_worth, side.short_of[rank] if line.own_kind else side.short_clean
    is_last = needed + side.short_any > 0 and board.last_book > 0
    worth += board.book_now + weights.clean_now * (result == CLEAN_BOOK)
    return worth + (board.last_book + weights.closing) * is_last
