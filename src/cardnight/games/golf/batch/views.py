"""What a seat has seen at each table of a batch: for a learner, and for the bots."""

from typing import NamedTuple

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.engine.jit import bare, kernel
from cardnight.engine.rl_batch import Array
from cardnight.games.golf.batch.bits import count_bits
from cardnight.games.golf.batch.state import DRAWN, FLIP, NOBODY, OPENING, Record, State, Terms

MOST_SHOWN = 2**15 - 1  # of a total


class Places(NamedTuple):
    """Where each part of an observation starts, or 0 if it is left out."""

    round: int
    totals: int
    starter: int
    to_act: int
    stock: int
    grids: int
    face_up: int
    seen_by_owner: int
    seen_by_all: int
    holding: int
    top: int
    discards: int
    phase: int
    ender: int
    turns: int


@bare
def _seen(player: Record, is_own: bool) -> int:
    slots: int = player.face_up | (player.seen_by_owner if is_own else player.seen_by_all)
    return slots


@bare
def _show(row: Array, place: int, figure: int) -> None:
    row[np.uintp(place)] = figure  # unsigned, so that Numba need not test for counting from the end


@bare
def _show_bits(row: Array, place: int, count: int, bits: int) -> None:
    for bit in range(count):
        _show(row, place + bit, bits >> bit & 1)


@bare
def _show_grids(
    terms: Terms, at: Places, seats: Array, cards: Array, own: int, opened: int, row: Array
) -> None:
    """`opened` has the slots that the end of the game has turned up."""
    slots, cell, seat = terms.slots, 0, own
    for place in range(terms.players):
        player, first = seats[np.uintp(seat)], seat * slots
        unseen = ~(opened | _seen(player, place == 0))
        for slot in range(slots):
            # No branch, since none could be predicted.
            rank = max(cards[np.uintp(first + slot)], NO_RANK & -(unseen & 1))
            unseen >>= 1
            if at.top > at.holding + 1:
                _show(row, at.grids + (cell + slot) * (NO_RANK + 1) + rank, 1)
            else:
                _show(row, at.grids + cell + slot, rank)
        if at.face_up:
            _show_bits(row, at.face_up + cell, slots, opened | player.face_up)
        if at.seen_by_owner:
            _show_bits(row, at.seen_by_owner + cell, slots, player.seen_by_owner)
            _show_bits(row, at.seen_by_all + cell, slots, player.seen_by_all)
        cell, seat = cell + slots, (seat + 1) * (seat + 1 < terms.players)


@bare
def _show_seats(terms: Terms, at: Places, hole: Record, seats: Array, own: int, row: Array) -> None:
    players, starter, acting, ender, seat = terms.players, hole.starter, hole.seat, hole.ender, own
    for place in range(players):
        _show(row, at.totals + place, max(-MOST_SHOWN, min(seats[np.uintp(seat)].total, MOST_SHOWN)))
        seat = (seat + 1) * (seat + 1 < players)
    _show(row, at.starter + starter - own + players * (starter < own), 1)
    _show(row, at.to_act + acting - own + players * (acting < own), not hole.over)
    if ender != NOBODY:
        _show(row, at.ender + ender - own + players * (ender < own), 1)
    for seat in range(acting + 1, players * (hole.phase == OPENING)):
        owes = count_bits(seats[seat].face_up) < terms.up_at_start
        _show(row, at.to_act + seat - own + players * (seat < own), owes)


@bare
def _show_piles(at: Places, hole: Record, cards: Array, own: int, row: Array) -> None:
    held = max(hole.holding, NO_RANK * ((own != hole.seat) & (hole.phase == DRAWN)))
    top = cards[-hole.discards] if hole.discards else NO_RANK
    if at.top > at.holding + 1:  # each rank has a figure of its own
        _show(row, at.holding + held, hole.holding != NO_RANK)
        _show(row, at.top + top, top != NO_RANK)
        _show(row, at.phase + hole.phase, 1)
    else:
        _show(row, at.holding, held)
        _show(row, at.top, top)
        _show(row, at.phase, hole.phase)
    for rank in range(NO_RANK):
        _show(row, at.discards + rank, hole.pile[rank])
    _show(row, at.round, hole.round)
    _show(row, at.stock, hole.stock)
    _show(row, at.turns, hole.turns)


@kernel
def observe(terms: Terms, at: Places, state: State, observers: Array, figures: Array, masks: Array) -> None:
    """`figures` and `masks` start as zeros."""
    slots = terms.slots
    for table in range(len(observers)):
        hole, seats, cards = state.holes[table], state.seats[table], state.cards[table]
        own, row, mask = observers[table], figures[table], masks[table]
        _show_grids(terms, at, seats, cards, own, terms.all_slots * hole.over, row)
        _show_seats(terms, at, hole, seats, own, row)
        _show_piles(at, hole, cards, own, row)
        _show_bits(mask, 0, FLIP, hole.verbs)
        _show_bits(
            mask, FLIP + slots * (hole.swaps != 0), slots, hole.flips | hole.swaps
        )  # no phase has both


@kernel
def look(
    terms: Terms, state: State, tables: Array, grids: Array, blind: Array, unseen: Array, card: Array
) -> None:
    """Fill in these arrays of a `Board`. `unseen` starts as the whole pack."""
    for index, table in enumerate(tables):
        hole, cards = state.holes[table], state.cards[table]
        for place in range(terms.players):
            seat = (int(hole.seat) + place) % terms.players
            player = state.seats[table, seat]
            blind[place, index] = terms.slots - count_bits(_seen(player, True))
            for slot in range(terms.slots):
                if _seen(player, place == 0) >> slot & 1:
                    grids[slot, place, index] = cards[seat * terms.slots + slot]
                    unseen[grids[slot, place, index], index] -= 1
        card[index] = cards[-hole.discards] if hole.discards else NOBODY
        if hole.stock:
            for rank in range(NO_RANK):
                unseen[rank, index] -= hole.pile[rank]
        elif hole.discards:  # the others are about to be the stock
            unseen[card[index], index] -= 1
        if hole.holding != NO_RANK:
            card[index] = hole.holding
            unseen[card[index], index] -= 1
