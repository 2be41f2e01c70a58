"""Showing a round of Hand that a seat has seen."""

from collections.abc import Iterable
from typing import Any

from cardnight.engine.cards import JOKER, RANKS, Card, write_cards
from cardnight.engine.piles import draw_hand, draw_piles
from cardnight.games.hand.play.melds import Meld
from cardnight.games.hand.play.scoring import ending_of
from cardnight.games.hand.play.state import Round


def draw(round: Round) -> str:
    lines = [draw_piles(round.stock, round.discards)]
    numbered = list(enumerate(round.places(), 1))
    for seat, (hand, melds) in enumerate(zip(round.hands, round.melds, strict=True)):
        held = draw_hand(hand)
        lines.append(f"Seat {seat}: {held}" + ("" if melds else f"; needs {round.minimum(seat)} to open"))
        lines += [
            f"  {number}: {write_cards(melds[index].cards)}"
            for number, (owner, index) in numbered
            if owner == seat
        ]
    return "\n".join(lines)


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def meld_facts(meld: Meld) -> dict[str, Any]:
    return {
        "cards": _names(meld.cards),
        "name": meld.name,
        "points": meld.points,
        "joker_for": _names(meld.joker_for),
    }


def facts(round: Round, viewer: int | None) -> dict[str, Any]:
    return {
        "seats": [
            {"melds": [meld_facts(meld) for meld in melds], "minimum": None if melds else round.minimum(seat)}
            for seat, melds in enumerate(round.melds)
        ],
        "wilds": [RANKS[JOKER]],
        "draw_ends_round": not round.may_draw_on,
        "went_out": round.went_out,
        "ending": ending_of(round) if round.over else None,
    }
