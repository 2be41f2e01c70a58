"""A meld, a take or a discard that the rules refuse, and that the table allows this once."""

from dataclasses import replace
from typing import NamedTuple

from cardnight.engine.cards import HIDDEN, RANKS, THREE
from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Transfer
from cardnight.engine.game import Allowance
from cardnight.engine.words import counted
from cardnight.games.canasta.play import checks, effects, ending, pile
from cardnight.games.canasta.play.checks import Laid
from cardnight.games.canasta.play.melds import Meld, Melds, check_sequence, lay, unfinished
from cardnight.games.canasta.play.moves import DRAW_PILE, DRAW_TOP, CanastaMove, Group
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, NATURAL_RANKS, WILD


class _Outcome(NamedTuple):
    words: str
    laid: Laid | None = None
    goes_out: bool = False  # since the turn could end in no other way


def _judge(round: Round, seat: int, move: CanastaMove) -> _Outcome:
    if move.verb not in ("meld", "take", "discard"):
        raise IllegalMove("cannot-allow", "Only a meld, a take or a discard can be allowed once.")
    checks._check_moment(round, move.verb)
    hand, taking = round.hands[seat], move.verb == "take"
    if move.card is not None:
        left = checks._without(hand, [move.card], ())
        if not left and (locked := round.locked_packet(seat, round.melds_of(seat))):
            raise ending.packet_refusal(round, locked)
        return _Outcome("discard a card" if left or not round.in_foot(seat) else "go out by a discard")
    if taking and not round.discards:
        raise IllegalMove("pile-empty", "There is no pile to take.")
    top, buried = (round.discards[-1:], pile.buried(round, seat)) if taking else ([], [])
    cards = [card for group in move.groups for card in group.cards]
    left = checks._without(hand + top, cards, buried)
    if taking and top[0] not in cards:
        raise IllegalMove("top-not-melded", "To take the pile, meld its top card.")
    deed = f"take {counted(len(buried) + 1, 'card')} from the pile and " if taking else ""
    if taking and _is_no_meld(round, seat, move.groups):
        return _Outcome(f"{deed}meld nothing")
    melds, indexes = round.melds_of(seat), []
    for group in move.groups:
        melds, index = _force(round, melds, group)
        indexes.append(index)
    deed += f"{'meld' if round.melds_of(seat) else 'open with'} {counted(len(cards), 'card')}"
    held, goes_out = left + checks._once_in_hand(round, seat, buried) * taking, False
    try:
        ending.check_finish(_unbound(round.clone()), held, melds, False)
    except IllegalMove:
        if not round.in_foot(seat) or HIDDEN in held:
            raise
        goes_out = True
    return _Outcome(deed + ", and go out" * goes_out, Laid(left, melds, indexes, buried, False, []), goes_out)


def _is_no_meld(round: Round, seat: int, groups: tuple[Group, ...]) -> bool:
    """Whether a take's cards only stand for a tap on the pile, which then goes into the hand."""
    cards, rank = groups[0].cards, MELD_RANK[round.discards[-1]]
    if len(groups) > 1 or groups[0].sequence or any(meld.rank == rank for meld in round.melds_of(seat)):
        return False
    return len(cards) < 3 or rank == THREE


def _force(round: Round, melds: Melds, group: Group) -> tuple[Melds, int]:
    """Any number of wilds may join cards of one rank. Cards of several ranks must still be a sequence."""
    try:
        return lay(round.limits(melds), melds, group)
    except IllegalMove:
        if group.sequence:
            raise
    ranks = {MELD_RANK[card] for card in group.cards} - {WILD}
    ranks |= {MELD_RANK[RANKS.index(group.rank) * 4]} if group.rank else set()
    index = None
    if len(ranks) > 1:
        check_sequence(group.cards, len(NATURAL_RANKS))
    else:
        rank = ranks.pop() if ranks else WILD
        books = [number for number, meld in enumerate(melds) if meld.rank == rank]
        index = unfinished(melds, rank)
        if index is None and books and (len(group.cards) < 3 or not round.rules.repeat_ranks):
            index = max(books, key=lambda number: melds[number].wilds)
    if index is None:
        return (*melds, Meld.of(group.cards, round.rules)), len(melds)
    return (
        *melds[:index],
        Meld.of(melds[index].cards + group.cards, round.rules),
        *melds[index + 1 :],
    ), index


def _unbound(round: Round) -> Round:
    """The table's leave also frees a player who had to go out."""
    if round.turn.must_go_out:
        round.turn = replace(round.turn, must_go_out=False, answer=None)
    return round


def _play(round: Round, seat: int, move: CanastaMove) -> list[Transfer]:
    _, laid, goes_out = _judge(round, seat, move)
    _unbound(round)
    if move.card is not None:
        transfers = effects._discard(round, seat, move.card, goes_out=True)
    elif laid is None:
        transfers = effects._draw_from_pile(round, seat, top_alone=False)
    else:
        transfers = effects._lay(round, seat, move, laid, goes_out)
        if goes_out and round.hands[seat] and not round.over:
            transfers += effects._discard(round, seat, round.hands[seat][0], goes_out=True)
    round.settle()
    return transfers


def _meanings(round: Round, seat: int, move: CanastaMove) -> tuple[CanastaMove, ...]:
    is_a_tap = move.verb == "take" and round.discards and _is_no_meld(round, seat, move.groups)
    return (DRAW_PILE, DRAW_TOP) if is_a_tap else ()


ALLOWANCE = Allowance(lambda round, seat, move: _judge(round, seat, move).words, _play, _meanings)
