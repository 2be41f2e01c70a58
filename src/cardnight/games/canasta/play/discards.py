"""Which cards of a hand may be discarded. Any hand that is more than a three to lay out has one."""

from contextlib import suppress

from cardnight.engine.cards import ACE, SEVEN, Card
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play.moves import CanastaMove
from cardnight.games.canasta.play.situation import fits
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, NATURAL_RANKS, WILD


def allowed(round: Round, seat: int, moves: list[CanastaMove]) -> list[CanastaMove]:
    """Those of these discards that `check_choice` allows."""
    rules = round.rules
    is_free = (round.discards or not rules.guard_empty_pile) and not rules.asks_of_moves
    if is_free and rules.forced_threes.isdisjoint(round.hands[seat]):
        naturals = (
            [] if rules.wild_discards else [move for move in moves if MELD_RANK[move.card or 0] != WILD]
        )
        return naturals or moves
    kept = []
    for move in moves:
        assert move.card is not None
        with suppress(IllegalMove):
            check_choice(round, seat, move.card)
            kept.append(move)
    return kept


def check_choice(round: Round, seat: int, card: Card) -> None:
    _check_by_rank(round, seat, card)
    if round.rules.asks_of_moves and (why := _protected(round, seat, card)) is not None:
        for other in set(round.hands[seat]):
            with suppress(IllegalMove):
                _check_by_rank(round, seat, other)
                if _protected(round, seat, other) is None:
                    break
        else:
            return
        raise IllegalMove("card-not-discarded", f"You must throw another card if you can{why}.")


def _protected(round: Round, seat: int, card: Card) -> str | None:
    """When a card is discarded only as a last resort, in words."""
    rules = round.rules.for_move(card=card, card_fits=fits(round, seat, card))
    return rules.because("discards") if rules.discards == "last-resort" else None


def _check_by_rank(round: Round, seat: int, card: Card) -> None:
    rules, rank = round.rules, MELD_RANK[card]
    if card in rules.forced_threes:
        raise IllegalMove("three-not-discarded", "A three is never discarded. Keep it, or lay it out.")
    guarded = rules.guard_empty_pile and not round.discards
    if not guarded and (rules.wild_discards or rank != WILD):
        return
    held = {MELD_RANK[each] for each in round.hands[seat] if each not in rules.forced_threes}
    if rank == WILD and not rules.wild_discards and held != {WILD}:
        raise IllegalMove(
            "wild-not-discarded", "You may discard a wild only if you have nothing else to throw."
        )
    if guarded:
        plain, dead = held.intersection(NATURAL_RANKS) - {ACE, SEVEN}, round.dead_ranks()
        if rank in (ACE, SEVEN) and plain:
            raise IllegalMove(
                "not-onto-empty-pile",
                "An ace or a seven cannot go onto an empty pile while you hold another natural.",
            )
        if rank in dead and plain - dead:
            raise IllegalMove(
                "not-onto-empty-pile", "A dead rank cannot go onto an empty pile while you hold a live one."
            )
