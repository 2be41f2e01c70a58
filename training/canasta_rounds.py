"""Rounds of the Canasta family on counts alone, compiled with Numba, for tuning the bots' weights.

The players are the bots' own functions. The table is a rough copy of the rules: it has no suits, so no
sequences, and no special hands or asking. What counts is how the weights do in `benchmarks/levels.py`.
"""

import inspect

import numba
import numpy as np
from canasta_table import CARDS, JOKER
from numba.extending import register_jitable

from cardnight.engine.cards import THREE
from cardnight.games.canasta.bots import danger, needs, outlook, planner, worth
from cardnight.games.canasta.bots.board import NOBODY, RANKS, RED_THREE
from cardnight.games.canasta.bots.needs import books_short, own_side
from cardnight.games.canasta.bots.outlook import look, staying
from cardnight.games.canasta.bots.planner import MELDS, NEVER, OUT, TURN, pile_edge, plan, plan_take
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.bots.worth import (
    CLEAN_BOOK,
    DIRTY_BOOK,
    NO_BOOK,
    book_worth,
    laying,
    wild_points,
)
from cardnight.games.canasta.rules.cards import WILD

WEIGHTS = np.dtype([(name, "f8") for name in Weights._fields])

kernel = register_jitable(_nrt=False, error_model="numpy")
for module in (danger, needs, outlook, planner, worth):
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            kernel(function)


@kernel
def _played(seat, rank, count, belief_left):
    seat.known[rank] = max(seat.known[rank] - count, 0)
    seat.fresh[rank] *= belief_left


@kernel
def _receive(table, seat, card):
    """Into the hand, or else laid out and replaced."""
    board = table.board
    while (card == RED_THREE and table.lays_red) or (card == THREE and table.lays_black):
        table.scores[seat % board.side_count] += table.three_bonus
        table.unplayed[card] -= 1
        if not board.stock:
            return
        board.stock -= 1
        card = table.cards[board.stock]
    table.hands[seat, min(card, WILD)] += 1
    table.hands[seat, JOKER] += card == JOKER
    board.seats[seat].cards += 1


@kernel
def _draw(table, seat, count):
    for _ in range(count):
        if table.board.stock:
            table.board.stock -= 1
            _receive(table, seat, table.cards[table.board.stock])
    danger.received(table.board.seats[seat], count)


@kernel
def _take_up(table, seat):
    """The knee or the foot, if it is due. Says whether one was."""
    board, player, booked = table.board, table.board.seats[seat], False
    for rank in range(RANKS):
        booked = booked or board.sides[seat % board.side_count].books[rank] > 0
    if player.has_knee and booked:
        count, player.has_knee = table.sizes[1], False
        danger.received(player, count)
    elif player.waiting and not (player.cards or player.has_knee):
        count = player.waiting
        danger.took_up_foot(player, count)
    else:
        return False
    for _ in range(count):
        player.waiting -= 1
        _receive(table, seat, table.cards[table.packets[seat] + player.waiting])
    return True


@kernel
def _show(table, seat, weights, closing):
    board = table.board
    board.seat, board.jokers = seat, table.hands[seat, JOKER]
    board.pile_wilds, board.pile_threes, board.frozen = 0, 0, False
    for index in range(board.pile):
        wild = table.discards[index] >= WILD
        if index >= board.pile - board.reach:
            board.pile_wilds += wild
            board.pile_threes += table.discards[index] in (THREE, RED_THREE)
        board.frozen = board.frozen or (wild and board.may_freeze)
    for rank in range(RANKS):
        line = board.ranks[rank]
        line.held = table.hands[seat, rank]
        line.unseen = table.unplayed[rank] - line.held
        line.whim = weights.whims * np.random.random() if weights.whims else 0.0
        for other in range(board.players):
            if other != seat and weights.remembers:
                line.unseen -= board.seats[other].known[rank]
    look(board, weights, closing)


@kernel
def _lay(board, weights):
    """Carry out the plan in the board alone. Returns its worth to the bot, its points and its bonuses."""
    side, wilds = own_side(board), board.ranks[WILD].lay
    gain, points, bonus = 0.0, 0, 0
    for rank in range(RANKS):
        line = board.ranks[rank]
        if not line.lay + line.spend:
            continue
        wilds += line.spend
        if rank != WILD:
            line.held -= line.lay
            points += line.lay * line.value
            gain += line.lay * weights.natural * (1 - board.risk)
        if rank == THREE:
            continue
        dirt = side.wilds[rank] + line.spend
        result, side.naturals[rank], side.wilds[rank] = laying(board, rank, line.lay, line.spend)
        if result == NO_BOOK:
            side.book_room[rank] = max(side.book_room[rank] - line.spend, 0)
            continue
        gain += book_worth(board, weights, rank, result)
        bonus += line.clean_bonus if result == CLEAN_BOOK else line.dirty_bonus
        side.books[rank] += 1
        if result == DIRTY_BOOK and board.books_grow and not board.repeat_ranks:
            side.book_room[rank] = line.wilds_a_book - dirt
        if result == DIRTY_BOOK and side.short_dirty:
            side.short_dirty -= 1
        elif result == CLEAN_BOOK and side.short_of[rank]:
            side.short_of[rank] -= 1
        elif result == CLEAN_BOOK and side.short_clean and not line.own_kind:
            side.short_clean -= 1
        elif side.short_any:
            side.short_any -= 1
    points += wild_points(board, wilds)
    board.ranks[WILD].held -= wilds
    board.jokers = max(board.jokers - wilds, 0)
    side.opened = side.opened or points > 0
    return gain + points, points, bonus


@kernel
def _meld(table, seat, weights, watcher):
    board, own = table.board, seat % table.board.side_count
    _, points, bonus = _lay(board, weights)
    table.scores[own] += points + bonus
    table.melded[own] += points
    table.hands[seat, JOKER] = board.jokers
    for rank in range(RANKS):
        line = board.ranks[rank]
        laid = table.hands[seat, rank] - line.held
        if laid:
            _played(board.seats[seat], rank, laid, watcher.after_meld)
            table.hands[seat, rank] -= laid
            table.unplayed[rank] -= laid
            board.seats[seat].cards -= laid
        line.dead = line.dead or (table.dead_ranks and rank != WILD and own_side(board).books[rank] > 0)


@kernel
def _copy_side(source, target):
    target.opened, target.short_any = source.opened, source.short_any
    target.short_clean, target.short_dirty = source.short_clean, source.short_dirty
    for rank in range(RANKS):
        target.naturals[rank], target.wilds[rank] = source.naturals[rank], source.wilds[rank]
        target.books[rank], target.book_room[rank] = source.books[rank], source.book_room[rank]
        target.short_of[rank] = source.short_of[rank]


@kernel
def _takes_pile(table, seat, weights, watcher):
    board = table.board
    top = table.discards[board.pile - 1] if board.pile else THREE
    if top in (THREE, RED_THREE) or top >= WILD or np.random.random() < weights.overlooks:
        return False
    if table.hands[seat, top] < 2 and (board.frozen or not board.pile_needs):
        return False
    _show(table, seat, weights, False)
    board.ranks[top].held += 1
    if not plan_take(board, weights, top):
        return False
    board.ranks[top].held -= 1
    first, edge = max(board.pile - board.reach, 0), pile_edge(board, weights)
    board.ranks[top].held += 1
    plan_take(board, weights, top)
    _copy_side(own_side(board), table.saved)
    gain = _lay(board, weights)[0]
    for index in range(first, board.pile - 1):
        board.ranks[min(table.discards[index], WILD)].held += 1
        board.jokers += table.discards[index] == JOKER
    taking = gain + edge + plan(board, weights, MELDS)
    left = 0
    for rank in range(RANKS):
        left += board.ranks[rank].held
        board.ranks[rank].held = table.hands[seat, rank]
    board.jokers = table.hands[seat, JOKER]
    _copy_side(table.saved, own_side(board))
    if left < 2 and (board.seats[seat].has_knee or not board.seats[seat].waiting):
        return False
    if taking <= plan(board, weights, MELDS):
        return False
    board.ranks[top].held += 1
    plan_take(board, weights, top)
    table.unplayed[top] += 1
    _receive(table, seat, top)
    _meld(table, seat, weights, watcher)
    for index in range(first, board.pile - 1):
        rank = min(table.discards[index], WILD)
        table.unplayed[rank] += 1
        board.seats[seat].known[rank] += 1
        _receive(table, seat, table.discards[index])
    board.pile = first
    return True


@kernel
def _goes_out(table, seat, weights, watcher):
    board, side, odd = table.board, table.board.sides[seat % table.board.side_count], 0
    for other in range(seat % board.side_count, board.players, board.side_count):
        if board.seats[other].waiting:
            return False
    for rank in range(WILD):
        odd += table.hands[seat, rank] == 1 and not (side.naturals[rank] or side.books[rank])
    if odd > 1 or books_short(side) > 2:
        return False
    _show(table, seat, weights, True)
    if plan(board, weights, OUT) == NEVER or (weights.lingers and staying(board, weights) > 0):
        return False
    _copy_side(side, table.saved)
    _lay(board, weights)
    short = books_short(side)
    _copy_side(table.saved, side)
    if short:
        return False
    for rank in range(RANKS):
        board.ranks[rank].held = table.hands[seat, rank]
    board.jokers = table.hands[seat, JOKER]
    _meld(table, seat, weights, watcher)
    table.hands[seat, :] = 0
    table.scores[seat % board.side_count] += board.going_out
    table.went_out = True
    return True


@kernel
def _turn(table, seat, weights, watcher):
    """Play a turn, and say whether the round goes on."""
    board, side = table.board, table.board.sides[seat % table.board.side_count]
    player, opened, had_foot = board.seats[seat], side.opened, board.seats[seat].waiting > 0
    _take_up(table, seat)
    board.drawing = True
    if not _takes_pile(table, seat, weights, watcher):
        if board.stock < board.draws:
            return False
        if opened and board.pile:
            _played(player, min(table.discards[board.pile - 1], WILD), 0, watcher.after_pass)
        _draw(table, seat, board.draws)
    board.drawing = False
    _take_up(table, seat)
    while True:
        if not (had_foot and table.rests_in_foot) and _goes_out(table, seat, weights, watcher):
            return False
        _show(table, seat, weights, False)
        if plan(board, weights, TURN) == NEVER:
            return False
        _meld(table, seat, weights, watcher)
        if not _take_up(table, seat):
            break
    rank = board.throw
    if rank != NOBODY:
        joker = rank == WILD and table.hands[seat, JOKER] == table.hands[seat, WILD]
        table.hands[seat, rank] -= 1
        table.hands[seat, JOKER] -= joker
        table.unplayed[rank] -= 1
        table.discards[board.pile] = JOKER if joker else rank
        board.pile += 1
        player.cards -= 1
        _played(player, rank, 1, watcher.after_discard)
    for rank in range(RANKS):
        if side.naturals[rank]:
            _played(player, rank, 0, watcher.after_turn)
    if side.opened and not opened and table.talon:
        _draw(table, seat, table.talon)
    return True


@kernel
def _deal(table):
    board = table.board
    for index in range(table.count):
        table.unplayed[min(table.cards[index], WILD)] += 1
        other = np.random.randint(index + 1)
        table.cards[index], table.cards[other] = table.cards[other], table.cards[index]
    board.stock = table.count
    for seat in range(board.players):
        player = board.seats[seat]
        player.waiting, player.has_knee = table.sizes[1] + table.sizes[2], table.sizes[1] > 0
        board.stock -= player.waiting
        table.packets[seat] = board.stock
        _draw(table, seat, table.sizes[0])
    while table.first_discard and not board.pile:
        board.stock -= 1
        card = table.cards[board.stock]
        table.unplayed[min(card, WILD)] -= 1
        if card != RED_THREE and card < WILD:
            table.discards[0], board.pile = card, 1


@kernel
def _score(table):
    board = table.board
    for seat in range(board.players):
        lost = table.hands[seat, JOKER] * (board.joker_value - board.ranks[WILD].value)
        for rank in range(RANKS):
            line, held = board.ranks[rank], table.hands[seat, rank]
            lost += held * line.value + line.hoard_penalty * (held >= 3)
        for index in range(board.seats[seat].waiting):
            card = table.cards[table.packets[seat] + index]
            lost += board.joker_value if card == JOKER else board.ranks[card].value
        table.scores[seat % board.side_count] -= lost
    for own in range(board.side_count):
        side, books = board.sides[own], 0
        for rank in range(RANKS):
            books += side.books[rank]
            if side.naturals[rank] and not side.wilds[rank]:
                table.scores[own] -= board.ranks[rank].penalty
        if table.needs_book and not books:
            table.scores[own] -= 2 * table.melded[own]


@numba.njit(error_model="numpy")
def play_rounds(tables, players, rivals, seeds):
    """Each player against its rival, on one deal from the first two sides. The others are rivals too.

    Returns the mean lead for each, and the share of all rounds in which somebody went out.
    """
    leads, work, outs = np.zeros(len(seeds)), tables[:1].copy(), 0
    for game in range(len(seeds)):
        for own in range(2):
            np.random.seed(seeds[game])
            work[0] = tables[seeds[game] % len(tables)]
            table = work[0]
            sides, count = table.board.side_count, table.board.players
            _deal(table)
            for turn in range(table.board.book * CARDS):
                table.board.laps, seat = divmod(turn, count)
                weights = players[game] if seat % sides == own else rivals[game]
                # What is believed of a hand matters only to the player who discards to it.
                watcher = players[game] if (seat + count - 1) % sides == own else rivals[game]
                if not _turn(table, seat, weights, watcher):
                    break
            _score(table)
            outs += table.went_out
            others = (table.scores[:sides].sum() - table.scores[own]) / (sides - 1)
            leads[game] += (table.scores[own] - others) / 2
    return leads, outs / (2 * len(seeds))
