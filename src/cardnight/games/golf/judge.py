"""Which Golf moves are legal, and why the others are not."""

from cardnight.core.errors import IllegalMove
from cardnight.core.words import counted
from cardnight.games.golf.moves import DISCARD, DRAW, FLIPS, KNOCK, PASS, SWAPS, TAKE, GolfMove
from cardnight.games.golf.state import Hole


def legal_moves(hole: Hole, seat: int) -> list[GolfMove]:
    rules = hole.rules
    if hole.flipping:
        return [FLIPS[index] for index in hole.face_down(seat) if _may_open_with(hole, seat, index)]
    if hole.phase == "draw":
        options = (
            (DRAW, _may_draw(hole)),
            (TAKE, hole.discards),
            (KNOCK, rules.knock and hole.ender is None),
        )
        return [move for move, allowed in options if allowed]
    if hole.phase == "flip":
        flips = [FLIPS[index] for index in hole.face_down(seat)]
        return [*flips, PASS] if _may_pass(hole, seat) else flips
    swaps = [SWAPS[index] for index in (hole.face_down(seat) if rules.face_up_locked else range(rules.slots))]
    return [*swaps, DISCARD] if hole.phase == "drawn" or rules.discard_taken else swaps


def check(hole: Hole, seat: int, move: GolfMove) -> None:
    if move.verb == "knock" and not hole.rules.knock:
        raise IllegalMove(
            "no-knocking", "There is no knocking here. The hole ends when a grid is all face up."
        )
    if hole.flipping:
        _check_opening_flip(hole, seat, move)
    elif hole.phase == "draw":
        _check_first_move(hole, move)
    elif hole.phase == "flip":
        _check_flip_after_discard(hole, seat, move)
    else:
        _check_held_card(hole, seat, move)


def _may_draw(hole: Hole) -> bool:
    return bool(hole.stock) or len(hole.discards) > 1


def _may_pass(hole: Hole, seat: int) -> bool:
    rule = hole.rules.flip_after_discard
    return rule == "optional" or (rule == "unless-last" and len(hole.face_down(seat)) == 1)


def _may_open_with(hole: Hole, seat: int, index: int) -> bool:
    rules, up = hole.rules, hole.face_up[seat]
    if not (rules.flips_in_one_column and up):
        return True
    return any(up >> other & 1 for other in rules.column_lines[index % rules.columns])


def _index(hole: Hole, move: GolfMove) -> int:
    slots = hole.rules.slots
    if move.slot is None or move.slot > slots:
        raise IllegalMove("no-such-slot", f"Your grid has slots 1 to {slots}. There is no slot {move.slot}.")
    return move.slot - 1


def _check_face_down(hole: Hole, seat: int, move: GolfMove) -> None:
    if hole.face_up[seat] >> _index(hole, move) & 1:
        raise IllegalMove("already-face-up", "That card is face up already. Turn up a face-down one.")


def _check_opening_flip(hole: Hole, seat: int, move: GolfMove) -> None:
    flips = counted(hole.rules.opening_flips, "card")
    if move.verb != "flip":
        raise IllegalMove(
            "flip-first",
            f"Everyone turns up {flips} before play starts. You have {hole.flips_owed(seat)} to go.",
        )
    _check_face_down(hole, seat, move)
    if not _may_open_with(hole, seat, _index(hole, move)):
        raise IllegalMove("flips-in-one-column", f"The {flips} that you turn up first must be in one column.")


def _check_first_move(hole: Hole, move: GolfMove) -> None:
    if move.verb not in ("draw", "take", "knock"):
        raise IllegalMove(
            "draw-first", "Start your turn by drawing from the stock or taking the top discard."
        )
    if move.verb == "draw" and not _may_draw(hole):
        raise IllegalMove(
            "stock-empty", "The stock is empty and only one discard is left, so you must take it."
        )
    if move.verb == "take" and not hole.discards:
        raise IllegalMove("pile-empty", "There is no discard to take. Draw from the stock.")
    if move.verb == "knock" and hole.ender is not None:
        raise IllegalMove(
            "already-ending", "The hole is ending already. Nobody knocks during the last turns."
        )


def _check_held_card(hole: Hole, seat: int, move: GolfMove) -> None:
    rules = hole.rules
    may_discard = hole.phase == "drawn" or rules.discard_taken
    if move.verb == "swap":
        if hole.face_up[seat] >> _index(hole, move) & 1 and rules.face_up_locked:
            raise IllegalMove("face-up-locked", "Face-up cards are locked here. Replace a face-down one.")
    elif move.verb != "discard":
        ending = ", or discard it." if may_discard else "."
        raise IllegalMove("holding-a-card", f"You are holding a card. Swap it into your grid{ending}")
    elif not may_discard:
        raise IllegalMove("taken-card-stays", "A card taken from the discards must go into your grid.")


def _check_flip_after_discard(hole: Hole, seat: int, move: GolfMove) -> None:
    if move.verb == "flip":
        _check_face_down(hole, seat, move)
    elif not _may_pass(hole, seat):
        raise IllegalMove("must-flip", "After throwing your card away, you must turn up a face-down one.")
    elif move.verb != "pass":
        raise IllegalMove("flip-or-pass", "After throwing your card away, turn up a face-down one or pass.")
