"""The sequences that a hand could start or extend."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from cardnight.engine.cards import CARDS, Card
from cardnight.games.canasta.play.melds import Meld, Melds, extending
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.rules.cards import HEIGHT, MELD_RANK, NATURAL_RANKS, SEQUENCE
from cardnight.games.canasta.rules.house_rules import CanastaRules

# Each suit from four to ace.
_LADDERS = [[CARDS[rank * 4 + suit] for rank in NATURAL_RANKS] for suit in range(4)]
_SUITS = [*map(frozenset, _LADDERS)]


class Run(NamedTuple):
    group: Group  # its cards from low to high
    extends: int | None  # the index of a meld, or None for a new sequence
    is_book: bool  # it closes one

    def fits(self, held: Mapping[Card, int]) -> bool:
        return all(held[card] for card in self.group.cards)

    def rivals(self, other: "Run") -> bool:
        return self.extends is not None and self.extends == other.extends


def possible_runs(rules: CanastaRules, melds: Melds, hand: Sequence[Card]) -> list[Run]:
    held, book, longest = set(hand), rules.meld_kinds["sequence"].size, rules.longest_sequence
    runs: list[Run] = []
    for index, meld in enumerate(melds):
        if meld.rank == SEQUENCE:
            runs += _extensions(index, meld, held, book, longest)
    for suit, cards in enumerate(_SUITS):
        runs += _new_runs(suit, cards & held, book, longest)
    return runs


@lru_cache(maxsize=8192)
def _new_runs(suit: int, held: frozenset[Card], book: int, longest: int) -> tuple[Run, ...]:
    ladder = _LADDERS[suit]
    rows = [tuple(takewhile(held.__contains__, ladder[low : low + longest])) for low in range(len(ladder))]
    return tuple(
        Run(Group(row[:size]), None, size >= book) for row in rows for size in range(len(row), 2, -1)
    )


def most_books(runs: Sequence[Run], held: Mapping[Card, int], size: int) -> int:
    """No more books than this can come of the runs."""
    books = [run for run in runs if run.is_book]
    suits = {run.group.cards[0] % 4 for run in books if run.extends is None}
    ladders = [[held[card] for card in _LADDERS[suit]] for suit in suits]
    # Any long enough row includes the middle of the ladder.
    new = sum(min(counts[-size:size], default=sum(counts) // size) for counts in ladders)
    return new + len({run.extends for run in books} - {None})


def _extensions(index: int, meld: Meld, held: set[Card], book: int, longest: int) -> Iterator[Run]:
    ladder, low = _LADDERS[meld.cards[0] % 4], HEIGHT[MELD_RANK[meld.cards[0]]]
    below = list(takewhile(held.__contains__, ladder[:low][::-1]))
    above = list(takewhile(held.__contains__, ladder[low + len(meld.cards) :]))
    room, gap = longest - len(meld.cards), book - len(meld.cards)
    for down in range(min(len(below), room), -1, -1):
        for up in range(min(len(above), room - down), -1, -1):
            if down or up:
                yield Run(extending(meld, below[:down][::-1] + above[:up]), index, down + up >= gap > 0)
