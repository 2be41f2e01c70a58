"""A move of Hand that the rules refuse, and that the table allows this once. A meld must still be one."""

from dataclasses import replace

from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Transfer
from cardnight.engine.game import Allowance
from cardnight.engine.words import counted
from cardnight.games.hand.play import checks, effects
from cardnight.games.hand.play.melds import Melds, extended, new_meld, swapped
from cardnight.games.hand.play.moves import HandMove
from cardnight.games.hand.play.state import Round


def _judge(round: Round, seat: int, move: HandMove) -> tuple[str, Melds]:
    """The deed in words, and the melds that it lays or changes."""
    checks._check_moment(replace(round, first_turn=False), move)
    top = round.discards[-1:] if move.verb == "take" else []
    hand, cards = round.hands[seat] + top, [*move.cards, *(card for group in move.groups for card in group)]
    checks._check_held(hand, cards)
    if top and cards == top:
        return "take the top discard and meld nothing", ()
    melds: Melds
    if move.meld in round.table():
        melds = ((swapped if move.verb == "swap" else extended)(round.table()[move.meld], move.cards),)
    elif move.verb == "meld" or (top and top[0] in cards):
        melds = tuple(map(new_meld, move.groups))
    else:
        raise IllegalMove("cannot-allow", "Only a meld or a take can be allowed once.")
    ending = ", and go out" if len(cards) == len(hand) and move.verb != "swap" else ""
    return f"{'take the top discard and ' * len(top)}lay {counted(len(cards), 'card')}{ending}", melds


def _play(round: Round, seat: int, move: HandMove) -> list[Transfer]:
    _, melds = _judge(round, seat, move)
    taken = round.discards.pop() if move.verb == "take" else None
    round.phase, round.first_turn = "play", False
    if move.meld is not None:
        transfers = effects._change(round, seat, move, round.places()[move.meld - 1], melds[0])
    elif taken is not None and not melds:
        round.hands[seat].append(taken)
        transfers = [Transfer("discards", f"hand {seat}", (taken,))]
    else:
        transfers = effects._lay(round, seat, melds, taken)
    if not round.hands[seat]:
        round.went_out, round.over = seat, True
    return transfers


ALLOWANCE = Allowance(lambda round, seat, move: _judge(round, seat, move)[0], _play)
