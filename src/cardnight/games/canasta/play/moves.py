"""The Canasta family's moves and their notation."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from cardnight.engine.cards import (
    CARDS,
    HIDDEN,
    RANKS,
    TWO,
    Card,
    find_rank,
    read_card,
    read_cards,
    write_cards,
)
from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import trusted
from cardnight.engine.words import quoted

LONGEST_MOVE = 4000  # characters


class Group(NamedTuple):
    """Cards laid together. `rank`, or a `sequence`'s card, names the meld where they alone do not."""

    cards: tuple[Card, ...]
    rank: str | None = None
    sequence: Card | None = None
    nth: int | None = None  # which of the side's melds of that rank, from 1; one more starts a new one

    def __str__(self) -> str:
        name = f"{self.rank}#{self.nth}" if self.nth else self.rank or self.sequence
        return f"{name}: {write_cards(self.cards)}" if name else write_cards(self.cards)


@dataclass(frozen=True, slots=True)
class CanastaMove:
    verb: str
    groups: tuple[Group, ...] = ()  # of `meld` and `take`
    card: Card | None = None  # of `discard`
    packet: int | None = None  # of `choose`
    target: str | None = None  # what a `draw` takes from the pile, or the rank of a `join`
    _trusted: bool = field(default=False, init=False, repr=False, compare=False)

    def __str__(self) -> str:
        rest = ", ".join(map(str, self.groups)) or self.card or self.packet or self.target
        return f"{self.verb} {rest}" if rest else self.verb


def made(
    verb: str, groups: tuple[Group, ...] = (), card: Card | None = None, packet: int | None = None
) -> CanastaMove:
    """A move that the engine makes itself, and so need not read."""
    return trusted(CanastaMove(verb, groups, card, packet))


DRAW, ASK, YES, NO, LAY, SPECIAL, PASS = map(made, ("draw", "ask", "yes", "no", "lay", "special", "pass"))
DRAW_TOP, DRAW_PILE = (trusted(CanastaMove("draw", target=target)) for target in ("top", "pile"))
JOINS = {rank: trusted(CanastaMove("join", target=name)) for rank, name in enumerate(RANKS) if rank != TWO}
CHOICES = (made("choose", packet=1), made("choose", packet=2))
DISCARDS = {card: made("discard", card=card) for card in CARDS[:HIDDEN]}

_FIXED = {
    str(move).lower(): move
    for move in (DRAW, ASK, YES, NO, LAY, SPECIAL, PASS, DRAW_TOP, DRAW_PILE, *CHOICES, *JOINS.values())
}
_EXAMPLES = "draw, take 9d 9s 9h, meld Ks Kh 2c, discard 5h, ask, yes, no, lay, special and choose 1"


def read(move: object) -> CanastaMove:
    if type(move) is CanastaMove and move._trusted:
        return move
    # Other objects go through the notation too: one made by hand could hold anything.
    text = str(move)
    if len(text) > LONGEST_MOVE:
        raise IllegalMove("not-a-move", f"A move has at most {LONGEST_MOVE:,} characters.")
    return _read_text(text)


@lru_cache(maxsize=2048)
def _read_text(text: str) -> CanastaMove:
    words = text.split()
    if fixed := _FIXED.get(" ".join(words).lower()):
        return fixed
    verb, rest = "".join(words[:1]).lower(), " ".join(words[1:])
    try:
        if verb in ("meld", "take") and rest:
            return CanastaMove(verb, read_groups(rest))
        if verb == "discard" and len(words) == 2:
            return CanastaMove(verb, card=_seen(read_card(rest)))
    except ValueError as error:
        raise IllegalMove("not-a-move", f"{quoted(text)} cannot be read. {error}") from None
    raise IllegalMove(
        "not-a-move", f"{quoted(text)} is not a move in this game. Moves look like {_EXAMPLES}."
    )


def read_groups(text: str) -> tuple[Group, ...]:
    return tuple(_read_group(part) for part in text.split(","))


def _read_group(text: str) -> Group:
    name, colon, rest = text.rpartition(":")
    cards = tuple(_seen(card) for card in read_cards(rest))
    if not cards:
        raise ValueError("Each group needs cards, as in: Ks Kh 2c, 9s 9h 9d.")
    if not colon:
        return Group(cards)
    name, sign, nth = name.partition("#")
    rank = find_rank(name)
    if sign and (rank is None or not re.fullmatch("[1-9][0-9]?", nth.strip())):
        raise ValueError("One of several melds is named by its rank and number, as in K#2: Ks.")
    if sign and rank is not None:
        return Group(cards, rank=RANKS[rank], nth=int(nth))
    return Group(cards, sequence=_seen(read_card(name))) if rank is None else Group(cards, rank=RANKS[rank])


def _seen(card: Card) -> Card:
    if card == HIDDEN:
        raise ValueError("?? stands for a card that has not been seen, so it cannot be laid.")
    return card
