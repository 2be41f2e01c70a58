"""Which Golf moves are legal, and why the others are not."""

from functools import lru_cache

from cardnight.engine.errors import IllegalMove
from cardnight.engine.words import counted
from cardnight.games.golf.play.moves import DISCARD, DRAW, FLIPS, KNOCK, PASS, PEEKS, SWAPS, TAKE, GolfMove
from cardnight.games.golf.play.state import Hole, slots_outside


def legal_moves(hole: Hole, seat: int) -> list[GolfMove]:
    rules, phase = hole.rules, hole.phase
    if hole.peeks and not hole.flips_owed(seat):
        return [
            PEEKS[index]
            for index in slots_outside(rules.slots, hole.face_up[seat] | hole.seen_by_owner[seat])
        ]
    if hole.flipping:
        flips = _flips(rules.slots, hole.face_up[seat])
        if rules.flips_in_one_column:
            return [move for move in flips if _in_begun_column(hole, seat, _index(hole, move))]
        if rules.flips_apart != "anywhere":
            return [move for move in flips if _is_apart(hole, seat, _index(hole, move))]
        return [*flips]
    if phase == "draw":
        moves = [DRAW] if hole.stock or _may_restock(hole) else []
        if hole.discards and (rules.may_take or not moves):
            moves.append(TAKE)
        if rules.knock and hole.ender is None:
            moves.append(KNOCK)
        if rules.flip_turn:
            moves += _flips(rules.slots, hole.face_up[seat])
        return moves
    if phase == "flip":
        flips = _flips(rules.slots, hole.face_up[seat])
        return [*flips, PASS] if _may_pass(hole, seat) else [*flips]
    slots = len(hole.grids[seat])
    # A grid that was turned up for the last turn has no other card to replace.
    is_locked = rules.face_up_locked and not hole.all_up(seat)
    moves = [*_swaps(slots, hole.face_up[seat])] if is_locked else SWAPS[:slots]
    if phase == "drawn" or rules.discard_taken:
        moves.append(DISCARD)
    return moves


@lru_cache(maxsize=4096)
def _flips(slots: int, face_up: int) -> tuple[GolfMove, ...]:
    return tuple([FLIPS[index] for index in slots_outside(slots, face_up)])


@lru_cache(maxsize=4096)
def _swaps(slots: int, locked: int) -> tuple[GolfMove, ...]:
    return tuple([SWAPS[index] for index in slots_outside(slots, locked)])


def check(hole: Hole, seat: int, move: GolfMove) -> None:
    rules, verb, phase = hole.rules, move.verb, hole.phase
    if verb == "knock" and not rules.knock:
        raise IllegalMove(
            "no-knocking",
            f"There is no knocking {rules.because('knock').strip() or 'here'}. The hole ends when a "
            "grid is all face up.",
        )
    if hole.flipping:
        (_check_peek if hole.peeks and not hole.flips_owed(seat) else _check_opening_flip)(hole, seat, move)
    elif verb == "peek":
        raise IllegalMove("no-peeking", "Nobody looks at a face-down card now.")
    elif phase == "draw":
        if verb == "flip" and rules.flip_turn:
            _check_face_down(hole, seat, move)
        elif not (hole.stock if verb == "draw" else verb == "take" and hole.discards and rules.may_take):
            _check_first_move(hole, move)
    elif phase == "flip":
        _check_flip_after_discard(hole, seat, move)
    elif verb == "swap":
        if rules.face_up_locked or move.slot is None or move.slot > len(hole.grids[seat]):
            _check_swap(hole, seat, move)
    else:
        _check_discard(hole, move)


def _may_restock(hole: Hole) -> bool:
    return len(hole.discards) > 1


def _may_pass(hole: Hole, seat: int) -> bool:
    rule = hole.rules.flip_after_discard
    return rule == "optional" or (rule == "unless-last" and len(hole.face_down(seat)) == 1)


def _in_begun_column(hole: Hole, seat: int, index: int) -> bool:
    """Before the first flip, any column will do."""
    rules, up = hole.rules, hole.face_up[seat]
    return not up or bool(up & rules.column_bits[index % rules.columns])


def _index(hole: Hole, move: GolfMove) -> int:
    slots = hole.rules.slots
    if move.slot is None or move.slot > slots:
        raise IllegalMove("no-such-slot", f"Your grid has slots 1 to {slots}. There is no slot {move.slot}.")
    return move.slot - 1


def _check_face_down(hole: Hole, seat: int, move: GolfMove) -> None:
    if hole.face_up[seat] >> _index(hole, move) & 1:
        raise IllegalMove("already-face-up", "That card is face up already. Turn up a face-down one.")


def _check_opening_flip(hole: Hole, seat: int, move: GolfMove) -> None:
    if move.verb != "flip":
        raise IllegalMove(
            "flip-first",
            f"Everyone turns up {_opening(hole)} before play starts. You have {hole.flips_owed(seat)} to go.",
        )
    _check_face_down(hole, seat, move)
    if hole.rules.flips_in_one_column and not _in_begun_column(hole, seat, _index(hole, move)):
        raise IllegalMove(
            "flips-in-one-column", f"The {_opening(hole)} that you turn up first must be in one column."
        )
    if hole.rules.flips_apart != "anywhere" and not _is_apart(hole, seat, _index(hole, move)):
        raise IllegalMove(
            "flips-apart",
            f"The {_opening(hole)} that you turn up first must be in different {hole.rules.flips_apart}.",
        )


def _is_apart(hole: Hole, seat: int, index: int) -> bool:
    lines = {"rows": hole.rules.row_lines, "columns": hole.rules.column_lines}.get(hole.rules.flips_apart, ())
    return not any(hole.face_up[seat] >> other & 1 for line in lines if index in line for other in line)


def _check_peek(hole: Hole, seat: int, move: GolfMove) -> None:
    if move.verb != "peek":
        looks = counted(hole.rules.peeks, "card")
        raise IllegalMove(
            "peek-first",
            f"Everyone looks at {looks} before play starts. You have {hole.peeks_owed(seat)} to go.",
        )
    if (hole.face_up[seat] | hole.seen_by_owner[seat]) >> _index(hole, move) & 1:
        raise IllegalMove("no-peeking", "You have seen that card already. Look at another.")


def _opening(hole: Hole) -> str:
    return counted(hole.rules.opening_flips, "card")


def _check_first_move(hole: Hole, move: GolfMove) -> None:
    if move.verb not in ("draw", "take", "knock"):
        raise IllegalMove(
            "draw-first", "Start your turn by drawing from the stock or taking the top discard."
        )
    if move.verb == "draw" and not (hole.stock or _may_restock(hole)):
        raise IllegalMove(
            "stock-empty", "The stock is empty and only one discard is left, so you must take it."
        )
    if move.verb == "take" and not hole.discards:
        raise IllegalMove("pile-empty", "There is no discard to take. Draw from the stock.")
    if move.verb == "take" and not hole.rules.may_take and (hole.stock or _may_restock(hole)):
        raise IllegalMove(
            "no-taking", f"The discard cannot be taken{hole.rules.because('may_take')}. Draw from the stock."
        )
    if move.verb == "knock" and hole.ender is not None:
        raise IllegalMove(
            "already-ending", "The hole is ending already. Nobody knocks during the last turns."
        )


def _check_swap(hole: Hole, seat: int, move: GolfMove) -> None:
    if hole.face_up[seat] >> _index(hole, move) & 1 and not hole.all_up(seat):
        raise IllegalMove("face-up-locked", "Face-up cards are locked here. Replace a face-down one.")


def _check_discard(hole: Hole, move: GolfMove) -> None:
    may_discard = hole.phase == "drawn" or hole.rules.discard_taken
    if move.verb != "discard":
        ending = ", or discard it." if may_discard else "."
        raise IllegalMove("holding-a-card", f"You are holding a card. Swap it into your grid{ending}")
    if not may_discard:
        raise IllegalMove("taken-card-stays", "A card taken from the discards must go into your grid.")


def _check_flip_after_discard(hole: Hole, seat: int, move: GolfMove) -> None:
    if move.verb == "flip":
        _check_face_down(hole, seat, move)
    elif not _may_pass(hole, seat):
        raise IllegalMove("must-flip", "After throwing your card away, you must turn up a face-down one.")
    elif move.verb != "pass":
        raise IllegalMove("flip-or-pass", "After throwing your card away, turn up a face-down one or pass.")
