"""Showing a round of the Canasta family that a seat has seen."""

from typing import Any

from cardnight.core.cards import HIDDEN, JOKER, RANKS, TWO, Card, write_cards
from cardnight.core.piles import draw_piles
from cardnight.core.words import counted
from cardnight.games.canasta import pile
from cardnight.games.canasta.cards import SEQUENCE, meld_name
from cardnight.games.canasta.melds import Meld, books_in_words, kind_of
from cardnight.games.canasta.state import Round


def _packet(cards: list[Card]) -> str:
    return counted(len(cards), "card") if set(cards) <= {HIDDEN} else write_cards(cards)


def draw(round: Round) -> str:
    lines = [draw_piles(round.stock, round.discards)]
    for side, melds in enumerate(round.melds):
        short = round.books_short(melds)
        needs = (
            [] if melds else [f"{'a book' if round.minimum(side) == 'book' else round.minimum(side)} to open"]
        )
        needs += [f"{books_in_words(short)} to go out"] if short else []
        lines.append(f"Side {side}" + (f" needs {'; '.join(needs)}" if needs else " has its books"))
        for meld in melds:
            book = f"  ({kind_of(round.rules, meld)} book)" if meld.is_book else ""
            lines.append(f"  {write_cards(meld.cards)}{book}")
        if round.threes[side]:
            lines.append(f"  red threes: {write_cards(round.threes[side])}")
    for seat, (hand, foot) in enumerate(zip(round.hands, round.feet, strict=True)):
        lines.append(
            f"Seat {seat}: {_packet(hand)}; " + (f"foot: {_packet(foot)}" if foot else "in the foot")
        )
    return "\n".join(lines)


def _meld_facts(round: Round, meld: Meld) -> dict[str, Any]:
    return {
        "cards": [str(card) for card in meld.cards],
        "rank": None if meld.rank == SEQUENCE else RANKS[meld.rank],
        "name": "sequence" if meld.rank == SEQUENCE else meld_name(meld.rank),
        "kind": kind_of(round.rules, meld),
        "book": meld.is_book,
    }


def facts(round: Round, viewer: int | None) -> dict[str, Any]:
    rules = round.rules
    needed = rules.books_needed(round.start.players)
    sides = []
    for side, melds in enumerate(round.melds):
        short = round.books_short(melds)
        sides.append(
            {
                "melds": [_meld_facts(round, meld) for meld in melds],
                "minimum": None if melds else round.minimum(side),
                "books": [
                    {"kind": kind, "needed": count, "short": short.get(kind, 0)}
                    for kind, count in needed.items()
                    if count
                ],
            }
        )
    return {
        "sides": sides,
        "wilds": [RANKS[TWO], RANKS[JOKER]],
        "draw": rules.cards_drawn(round.start.round),
        "take": min(len(pile.buried(round, viewer or 0)) + 1, len(round.discards)),
        "went_out": round.went_out,
    }
