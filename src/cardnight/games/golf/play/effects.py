"""Dealing a hole, and what each move does to it."""

from collections.abc import Sequence
from functools import cache

from cardnight.engine.cards import Card, pack
from cardnight.engine.events import Transfer, one_card
from cardnight.engine.game import Start, next_seat
from cardnight.engine.piles import off_the_top, restock
from cardnight.engine.shuffles import Shuffle
from cardnight.games.golf.play.checks import check
from cardnight.games.golf.play.moves import GolfMove
from cardnight.games.golf.play.state import PLACES, Hole, first_look
from cardnight.games.golf.rules.house_rules import GolfRules

_DRAWN = [one_card("stock", "holding", seat) for seat in range(len(PLACES))]
_TAKEN, _THROWN = one_card("discards", "holding"), one_card("holding", "discards")


def deal(rules: GolfRules, start: Start, shuffle: Shuffle) -> Hole:
    rules = rules.in_round(start.round)
    stock = pack(rules.decks, rules.jokers)
    shuffle(stock)
    players = start.players
    hole = Hole(
        rules,
        start,
        grids=[off_the_top(stock, rules.slots) for _ in range(players)],
        face_up=[rules.dealt_up] * players,
        seen_by_owner=[first_look(rules)] * players,
        seen_by_all=[0] * players,
        discards=[stock.pop()],
        stock=stock,
        turn=start.starter,
        peeks=(rules.peeks,) * players if rules.peeks else (),
    )
    if rules.exceptions:
        hole.settle()
    return hole


def next_starter(hole: Hole, scores: Sequence[int]) -> int:
    if hole.rules.first_player == "rotate":
        return next_seat(hole, scores)
    players = hole.start.players
    in_playing_order = [(hole.start.starter + step) % players for step in range(players)]
    return min(in_playing_order, key=scores.__getitem__)


def play(hole: Hole, seat: int, move: GolfMove, shuffle: Shuffle) -> tuple[Transfer, ...]:
    check(hole, seat, move)
    verb, slot, held = move.verb, move.slot, hole.holding
    transfers: tuple[Transfer, ...] = ()
    if held is not None:
        hole.holding = None
        transfers = _discard(hole, held) if slot is None else _swap(hole, seat, slot - 1, held)
    elif verb == "draw":
        if not hole.stock:
            transfers = (restock(hole.stock, hole.discards, shuffle),)
        hole.phase, hole.holding = "drawn", hole.stock.pop()
        transfers += (_DRAWN[seat][hole.holding],)
    elif verb == "take":
        hole.phase, hole.holding = "taken", hole.discards.pop()
        transfers = (_TAKEN[hole.holding],)
    elif slot is not None:
        transfers = (_flip if verb == "flip" else _peek)(hole, seat, slot - 1)
    else:
        if verb == "knock":
            hole.ender = seat
        _end_turn(hole)
    if hole.rules.exceptions:
        hole.settle()
    return transfers


def _flip(hole: Hole, seat: int, index: int) -> tuple[Transfer, ...]:
    hole.face_up[seat] |= 1 << index
    if not hole.flipping:
        _end_turn(hole)
    elif hole.face_up[seat].bit_count() >= hole.rules.up_at_start:
        hole.find_flipping()
    place = PLACES[seat][index]
    return (one_card(place, place)[hole.grids[seat][index]],)


def _peek(hole: Hole, seat: int, index: int) -> tuple[Transfer, ...]:
    hole.seen_by_owner[seat] |= 1 << index
    owed = tuple(count - (other == seat) for other, count in enumerate(hole.peeks))
    hole.peeks = owed if any(owed) else ()
    hole.find_flipping()
    place = PLACES[seat][index]
    return (one_card(place, place, seat)[hole.grids[seat][index]],)


def _swap(hole: Hole, seat: int, index: int, new: Card) -> tuple[Transfer, ...]:
    grid, bit, private_to = hole.grids[seat], 1 << index, None
    old, grid[index] = grid[index], new
    hole.discards.append(old)
    if hole.rules.from_memory or (hole.rules.swaps_stay_down and not hole.face_up[seat] & bit):
        hole.face_up[seat] &= ~bit
        hole.seen_by_owner[seat] |= bit
        if hole.phase == "drawn":
            hole.seen_by_all[seat] &= ~bit
            private_to = seat
        else:
            hole.seen_by_all[seat] |= bit
    else:
        hole.face_up[seat] |= bit
    _end_turn(hole)
    into, out_of = _swap_transfers(PLACES[seat][index], private_to)
    return into[new], out_of[old]


@cache
def _swap_transfers(place: str, private_to: int | None) -> tuple[dict[Card, Transfer], dict[Card, Transfer]]:
    return one_card("holding", place, private_to), one_card(place, "discards")


def _discard(hole: Hole, card: Card) -> tuple[Transfer, ...]:
    hole.discards.append(card)
    if hole.rules.flip_after_discard == "never" or hole.all_up(hole.turn):
        _end_turn(hole)
    else:
        hole.phase = "flip"
    return (_THROWN[card],)


def _end_turn(hole: Hole) -> None:
    rules, players, seat = hole.rules, len(hole.grids), hole.turn
    if hole.ender is None and hole.face_up[seat] == rules.all_slots:
        hole.ender = seat
    hole.phase = "draw"
    hole.turns += 1
    hole.turn = seat = (seat + 1) % players
    if hole.ender is None:
        hole.over = hole.turns >= rules.turn_limit * players
    else:
        hole.over = not rules.last_turn or seat == hole.ender
    if hole.over or (rules.empty_stock_ends and not hole.stock):
        hole.over = True
        hole.to_act, hole.face_up = (), [rules.all_slots] * players
    else:
        hole.to_act = (seat,)
        if hole.ender is not None and rules.last_turn_face_up:
            hole.face_up[seat] = rules.all_slots
