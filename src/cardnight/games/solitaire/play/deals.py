"""PySolFC's numbered deals."""

import random
import re
from typing import Any

from cardnight.engine.cards import CARDS, Card, write_cards
from cardnight.engine.words import quoted
from cardnight.games.solitaire.rules.house_rules import COLUMNS, HEIGHT

LAST_DEAL = 10**20

_FIRST_MODERN = 32000  # those below it are shuffled as in Microsoft's FreeCell
_BY_SUIT = tuple(CARDS[4 * rank + suit] for suit in (0, 3, 2, 1) for rank in range(13))


def read_number(text: str) -> int:
    """As people copy it: with a # before it, or separators between its thousands."""
    digits = re.sub(r"(?<=\d)[,_ .'](?=\d{3}(\D|$))", "", text.strip().removeprefix("#").strip()[:40])
    if not (digits.isascii() and digits.isdigit() and 1 <= int(digits) <= LAST_DEAL):
        raise ValueError(_no_such_deal(text))
    return int(digits)


def _no_such_deal(given: object) -> str:
    return f"A deal's number is from 1 up, in at most 20 digits, not {quoted(given)}."


def numbered_order(number: int) -> list[Card]:
    """The cards in the order in which they are dealt."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError(_no_such_deal(number))
    cards = list(CARDS[:52] if number < _FIRST_MODERN else _BY_SUIT)
    chance = random.Random(number).random if number >= _FIRST_MODERN else None
    for index in range(51, 0, -1):
        if chance:
            other = int(chance() * (index + 1))
        else:
            number = (214013 * number + 2531011) % 2**31
            other = (number >> 16) % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1]


def numbered_position(number: int) -> dict[str, Any]:
    cards, dealt = numbered_order(number), COLUMNS * HEIGHT
    return {
        "columns": [write_cards(cards[index:dealt:COLUMNS]) for index in range(COLUMNS)],
        "foundation": str(cards[dealt]),
        "stock": write_cards(cards[dealt + 1 :]),
    }
