"""Dealing and playing the tables of a batch. `tests/rl/test_vector.py` holds it to `Match`."""

from cardnight.engine.cards import NO_RANK
from cardnight.engine.jit import bare, kernel
from cardnight.engine.rl_batch import RESTART, WAIT, Array
from cardnight.games.golf.batch.bits import below, count_bits, shuffle
from cardnight.games.golf.batch.scoring import is_decided, next_starter, score_hole
from cardnight.games.golf.batch.state import (
    DISCARD,
    DRAW,
    DRAWN,
    FLIP,
    KNOCK,
    NOBODY,
    OPENING,
    PASS,
    TAKE,
    TAKEN,
    TO_DRAW,
    TO_FLIP,
    Record,
    State,
    Terms,
)


@bare
def _deal(terms: Terms, hole: Record, seats: Array, cards: Array) -> None:
    for place in range(len(cards)):
        cards[place] = terms.pack[place]
    shuffle(hole, cards, 0, len(cards))
    for seat in range(terms.players):
        player = seats[seat]
        player.face_up, player.seen_by_owner, player.seen_by_all = terms.dealt_up, terms.first_look, 0
    hole.stock = len(cards) - terms.players * terms.slots - 1
    _keep_top(hole, cards)
    hole.round += 1
    hole.turns, hole.ender, hole.holding, hole.seat = 0, NOBODY, NO_RANK, 0
    _find_flipping(terms, hole, seats)


@bare
def _keep_top(hole: Record, cards: Array) -> None:
    """The last card is the only discard."""
    for rank in range(NO_RANK):
        hole.pile[rank] = 0
    hole.discards = hole.pile[cards[-1]] = 1


@bare
def _find_flipping(terms: Terms, hole: Record, seats: Array) -> None:
    hole.phase = OPENING
    while count_bits(seats[hole.seat].face_up) >= terms.up_at_start:
        hole.seat += 1
        if hole.seat == terms.players:
            hole.phase, hole.seat = TO_DRAW, hole.starter
            return


@bare
def _draw(terms: Terms, hole: Record, cards: Array) -> None:
    first = terms.players * terms.slots
    if not hole.stock:
        top, hole.stock = cards[first], hole.discards - 1  # with no stock, there is no gap
        cards[first], cards[-1] = cards[-1], top
        shuffle(hole, cards, first, int(hole.stock))
        _keep_top(hole, cards)
    hole.stock -= 1
    hole.phase, hole.holding = DRAWN, cards[first + hole.stock]


@bare
def _throw(hole: Record, cards: Array, card: int) -> None:
    hole.discards += 1
    hole.pile[card] += 1
    cards[-hole.discards], hole.holding = card, NO_RANK


@bare
def _swap(terms: Terms, hole: Record, player: Record, cards: Array, slot: int) -> None:
    place, bit = int(hole.seat) * terms.slots + slot, 1 << slot
    old, cards[place] = cards[place], hole.holding
    _throw(hole, cards, old)
    if terms.from_memory:
        player.face_up &= ~bit
        player.seen_by_owner |= bit
        player.seen_by_all = player.seen_by_all & ~bit | bit * int(hole.phase == TAKEN)
    else:
        player.face_up |= bit


@bare
def _move(terms: Terms, hole: Record, seats: Array, cards: Array, action: int) -> bool:
    """Says whether it ends the turn."""
    player = seats[hole.seat]
    if action >= FLIP + terms.slots:
        _swap(terms, hole, player, cards, action - FLIP - terms.slots)
    elif action == DRAW:
        _draw(terms, hole, cards)
        return False
    elif action == TAKE:
        hole.phase, hole.holding = TAKEN, cards[-hole.discards]
        hole.discards -= 1
        hole.pile[hole.holding] -= 1
        return False
    elif action >= FLIP:
        player.face_up |= 1 << action - FLIP
        if hole.phase == OPENING:
            _find_flipping(terms, hole, seats)
            return False
    elif action == DISCARD:
        _throw(hole, cards, hole.holding)
        if terms.flips_after_discard and player.face_up != terms.all_slots:
            hole.phase = TO_FLIP
            return False
    elif action == KNOCK:
        hole.ender = hole.seat
    return True


@bare
def _end_turn(terms: Terms, hole: Record, seats: Array) -> bool:
    """Says whether it ends the hole."""
    if hole.ender == NOBODY and seats[hole.seat].face_up == terms.all_slots:
        hole.ender = hole.seat
    hole.phase = TO_DRAW
    hole.turns += 1
    following = hole.seat + 1 if hole.seat + 1 < terms.players else 0
    if hole.ender == NOBODY:
        ends = hole.turns >= terms.most_turns
    else:
        ends = not terms.last_turn or following == hole.ender
    if ends or (terms.empty_stock_ends and not hole.stock):
        return True
    hole.seat = following
    return False


@bare
def _list_moves(terms: Terms, hole: Record, seats: Array) -> None:
    up = seats[hole.seat].face_up
    down = terms.all_slots & ~up
    hole.verbs, hole.flips, hole.swaps = 0, 0, 0
    if hole.over:
        return
    if hole.phase == TO_DRAW:
        hole.verbs = 1 << DRAW | 1 << TAKE | int(terms.knock and hole.ender == NOBODY) << KNOCK
    elif hole.phase == OPENING:
        begun = 0
        for column in range(terms.columns * terms.flips_in_one_column):
            begun |= terms.first_column << column if up & terms.first_column << column else 0
        hole.flips = down & begun if begun else down
    elif hole.phase == TO_FLIP:
        hole.verbs, hole.flips = int(count_bits(down) <= terms.pass_with) << PASS, down
    else:
        hole.verbs = int(hole.phase == DRAWN or terms.discard_taken) << DISCARD
        hole.swaps = down if terms.face_up_locked and down else terms.all_slots


@bare
def _play(terms: Terms, hole: Record, seats: Array, cards: Array, action: int, rewards: Array) -> None:
    deals = action == RESTART
    if deals:
        hole.round, hole.playoff, hole.starter, hole.over = 0, 0, 0, False
        for seat in range(terms.players):
            seats[seat].total = 0
    elif _move(terms, hole, seats, cards, action) and _end_turn(terms, hole, seats):
        score_hole(terms, hole, seats, cards, rewards)
        hole.over = is_decided(terms, hole, seats)
        deals = not hole.over
        if deals:
            hole.starter = next_starter(terms, hole, seats)
    if deals:
        _deal(terms, hole, seats, cards)
    _list_moves(terms, hole, seats)


@kernel
def play(terms: Terms, state: State, actions: Array, rewards: Array) -> None:
    for table in range(len(actions)):
        if actions[table] != WAIT:
            hole, seats, cards = state.holes[table], state.seats[table], state.cards[table]
            _play(terms, hole, seats, cards, int(actions[table]), rewards[table])


@kernel
def first_masked(slots: int, holes: Array, actions: Array) -> int:
    for table in range(len(actions)):
        hole, action = holes[table], int(actions[table])
        is_swap, is_flip = action >= FLIP + slots, action >= FLIP
        bits = hole.swaps if is_swap else hole.flips if is_flip else int(hole.verbs)
        place = action - FLIP * is_flip - slots * is_swap
        if not (hole.over or (0 <= action < FLIP + 2 * slots and bits >> place & 1)):
            return table
    return NOBODY


@kernel
def sample(slots: int, holes: Array, actions: Array) -> None:
    for table in range(len(actions)):
        hole = holes[table]
        verbs, by_slot = int(hole.verbs), hole.flips | hole.swaps  # no phase has both
        bits = verbs | by_slot << FLIP
        for _ in range(below(hole, count_bits(bits))):
            bits &= bits - 1
        action = count_bits((bits & -bits) - 1) if bits else DRAW
        actions[table] = action + slots * (action >= FLIP and hole.swaps != 0)
