"""Dealing a hole, and what each move does to it."""

from collections.abc import Sequence

from cardnight.core.cards import Card, pack
from cardnight.core.events import Transfer
from cardnight.core.game import Start, next_seat
from cardnight.core.piles import restock
from cardnight.core.shuffles import Shuffle
from cardnight.games.golf.judge import check
from cardnight.games.golf.moves import GolfMove
from cardnight.games.golf.rules import GolfRules
from cardnight.games.golf.state import Hole, first_look


def deal(rules: GolfRules, start: Start, shuffle: Shuffle) -> Hole:
    stock = pack(rules.decks, rules.jokers)
    shuffle(stock)
    players = start.players
    hole = Hole(
        rules,
        start,
        grids=[[stock.pop() for _ in range(rules.slots)] for _ in range(players)],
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


def play(hole: Hole, seat: int, move: GolfMove, shuffle: Shuffle) -> list[Transfer]:
    check(hole, seat, move)
    if move.slot is not None:
        return (_flip if move.verb == "flip" else _swap)(hole, seat, move.slot - 1)
    if move.verb == "draw":
        transfers = [] if hole.stock else [restock(hole.stock, hole.discards, shuffle)]
        hole.phase, hole.holding = "drawn", hole.stock.pop()
        return [*transfers, Transfer("stock", "holding", (hole.holding,), seat)]
    if move.verb == "take":
        hole.phase, hole.holding = "taken", hole.discards.pop()
        return [Transfer("discards", "holding", (hole.holding,))]
    if move.verb == "discard":
        return _discard(hole)
    if move.verb == "knock":
        hole.ender = seat
    _end_turn(hole)
    return []


def _let_go(hole: Hole) -> Card:
    card, hole.holding = hole.holding, None
    assert card is not None
    return card


def _flip(hole: Hole, seat: int, index: int) -> list[Transfer]:
    hole.face_up[seat] |= 1 << index
    if hole.flipping:
        hole.find_flipping()
    else:
        _end_turn(hole)
    place = f"grid {seat} {index + 1}"
    return [Transfer(place, place, (hole.grids[seat][index],))]


def _swap(hole: Hole, seat: int, index: int) -> list[Transfer]:
    new, old, bit = _let_go(hole), hole.grids[seat][index], 1 << index
    hole.grids[seat][index] = new
    hole.discards.append(old)
    private = hole.rules.from_memory and hole.phase == "drawn"
    if hole.rules.from_memory:
        hole.face_up[seat] &= ~bit
        hole.seen_by_owner[seat] |= bit
        hole.seen_by_all[seat] = hole.seen_by_all[seat] & ~bit if private else hole.seen_by_all[seat] | bit
    else:
        hole.face_up[seat] |= bit
    _end_turn(hole)
    place = f"grid {seat} {index + 1}"
    return [
        Transfer("holding", place, (new,), seat if private else None),
        Transfer(place, "discards", (old,)),
    ]


def _discard(hole: Hole) -> list[Transfer]:
    card = _let_go(hole)
    hole.discards.append(card)
    if hole.rules.flip_after_discard == "never":
        _end_turn(hole)
    else:
        hole.phase = "flip"
    return [Transfer("holding", "discards", (card,))]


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
