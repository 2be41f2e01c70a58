"""What a seat has seen at each table of a batch: for a learner, and for the bots."""

from typing import NamedTuple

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
    row[place & 0xFFFF] = figure  # masked, so that Numba need not test for counting from the end


@bare
def _observe(
    terms: Terms, at: Places, hole: Record, seats: Array, cards: Array, own: int, row: Array
) -> None:
    for place in range(len(row)):
        row[place] = 0
    for place in range(terms.players):
        seat = own + place - terms.players * (own + place >= terms.players)
        player = seats[seat]
        up = terms.all_slots if hole.over else player.face_up
        seen = up | _seen(player, place == 0)
        acts = count_bits(up) < terms.up_at_start if hole.phase == OPENING else seat == hole.seat
        _show(row, at.totals + place, max(-MOST_SHOWN, min(player.total, MOST_SHOWN)))
        _show(row, at.starter + place, seat == hole.starter)
        _show(row, at.to_act + place, acts and not hole.over)
        _show(row, at.ender + place, seat == hole.ender)
        for slot in range(terms.slots):
            rank, cell = int(cards[seat * terms.slots + slot & 0xFFF]), place * terms.slots + slot
            rank = NO_RANK + (rank - NO_RANK) * (seen >> slot & 1)  # no branch, since none could be predicted
            _show(row, at.grids + cell * (NO_RANK + 1) + rank, 1)
            _show(row, at.face_up + cell, up >> slot & 1)
            if at.seen_by_owner:
                _show(row, at.seen_by_owner + cell, player.seen_by_owner >> slot & 1)
                _show(row, at.seen_by_all + cell, player.seen_by_all >> slot & 1)
    is_private = hole.phase == DRAWN and own != hole.seat
    _show(row, at.holding + (NO_RANK if is_private else int(hole.holding)), hole.holding != NO_RANK)
    if hole.discards:
        _show(row, at.top + int(cards[-hole.discards]), 1)
    for rank in range(NO_RANK):
        _show(row, at.discards + rank, hole.pile[rank])
    _show(row, at.phase + int(hole.phase), 1)
    _show(row, at.round, hole.round)
    _show(row, at.stock, hole.stock)
    _show(row, at.turns, hole.turns)


@bare
def _mask(slots: int, hole: Record, row: Array) -> None:
    for verb in range(FLIP):
        _show(row, verb, hole.verbs >> verb & 1)
    for slot in range(slots):
        _show(row, FLIP + slot, hole.flips >> slot & 1)
        _show(row, FLIP + slots + slot, hole.swaps >> slot & 1)


@kernel
def observe(terms: Terms, at: Places, state: State, seats: Array, figures: Array, masks: Array) -> None:
    for table in range(len(seats)):
        hole = state.holes[table]
        _observe(terms, at, hole, state.seats[table], state.cards[table], int(seats[table]), figures[table])
        _mask(terms.slots, hole, masks[table])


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
