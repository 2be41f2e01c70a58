"""Dealing a hole, and what each move does to it."""

from collections.abc import Sequence
from functools import lru_cache

from cardnight.core.cards import Card, pack
from cardnight.core.events import Transfer
from cardnight.core.game import Start, next_seat
from cardnight.core.piles import off_the_top, restock
from cardnight.core.shuffles import Shuffle
from cardnight.games.golf.judge import check
from cardnight.games.golf.moves import GolfMove
from cardnight.games.golf.rules import GolfRules
from cardnight.games.golf.state import PLACES, Hole, first_look


def deal(rules: GolfRules, start: Start, shuffle: Shuffle) -> Hole:
    stock = pack(rules.decks, rules.jokers)
    shuffle(stock)
    players = start.players
    hole = Hole(
        rules,
        start,
        grids=[off_the_top(stock, rules.slots) for _ in range(players)],
        face_up=[0] * players,
        seen_by_owner=[first_look(rules)] * players,
        seen_by_all=[0] * players,
        discards=[stock.pop()],
        stock=stock,
        turn=start.starter,
    )
    hole.find_flipping()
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
    if held is not None:
        hole.holding = None
        return _discard(hole, held) if slot is None else _swap(hole, seat, slot - 1, held)
    if verb == "draw":
        restocked = () if hole.stock else (restock(hole.stock, hole.discards, shuffle),)
        hole.phase, hole.holding = "drawn", hole.stock.pop()
        return (*restocked, _moved("stock", "holding", hole.holding, seat))
    if verb == "take":
        hole.phase, hole.holding = "taken", hole.discards.pop()
        return (_moved("discards", "holding", hole.holding, None),)
    if slot is not None:
        return _flip(hole, seat, slot - 1)
    if verb == "knock":
        hole.ender = seat
    _end_turn(hole)
    return ()


@lru_cache(maxsize=16384)
def _moved(source: str, target: str, card: Card, private_to: int | None) -> Transfer:
    return Transfer(source, target, (card,), private_to)


def _flip(hole: Hole, seat: int, index: int) -> tuple[Transfer, ...]:
    hole.face_up[seat] |= 1 << index
    if not hole.flipping:
        _end_turn(hole)
    elif hole.face_up[seat].bit_count() >= hole.rules.opening_flips:
        hole.find_flipping()
    place = PLACES[seat][index]
    return (_moved(place, place, hole.grids[seat][index], None),)


def _swap(hole: Hole, seat: int, index: int, new: Card) -> tuple[Transfer, ...]:
    grid, bit, private_to = hole.grids[seat], 1 << index, None
    old, grid[index] = grid[index], new
    hole.discards.append(old)
    if hole.rules.from_memory:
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
    place = PLACES[seat][index]
    return _moved("holding", place, new, private_to), _moved(place, "discards", old, None)


def _discard(hole: Hole, card: Card) -> tuple[Transfer, ...]:
    hole.discards.append(card)
    if hole.rules.flip_after_discard == "never":
        _end_turn(hole)
    else:
        hole.phase = "flip"
    return (_moved("holding", "discards", card, None),)


def _end_turn(hole: Hole) -> None:
    rules, players = hole.rules, hole.start.players
    if hole.ender is None and hole.all_up(hole.turn):
        hole.ender = hole.turn
    hole.phase = "draw"
    hole.turns += 1
    hole.turn = (hole.turn + 1) % players
    if hole.ender is None:
        hole.over = hole.turns >= rules.turn_limit * players
    else:
        hole.over = not rules.last_turn or hole.turn == hole.ender
    if hole.over:
        hole.face_up = [(1 << rules.slots) - 1] * players
