"""Sequences, which the planner's counts by rank cannot see: what they promise, and which to lay."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import prod

from cardnight.engine.cards import CARDS, Card, without
from cardnight.games.canasta.play.ending import cards_to_keep
from cardnight.games.canasta.play.melds import Melds, lay
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.play.sequences import possible_runs
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, SEQUENCE

_IN_RUNS = frozenset(CARDS[rank * 4 + suit] for rank in NATURAL_RANKS for suit in range(4))
# Of a window's chance, the share that counts beside the best of its suit, which it overlaps.
_OVERLAP = 0.25
# Partners do not save cards for a sequence that they cannot see.
_IN_HAND = 0.5
_LONG = 5  # a new sequence of fewer cards is short


@cache
def _windows(size: int) -> list[frozenset[Card]]:
    """Every row of so many cards, suit by suit."""
    lows = range(len(NATURAL_RANKS) - size + 1)
    return [
        frozenset(CARDS[rank * 4 + suit] for rank in NATURAL_RANKS[low : low + size])
        for suit in range(4)
        for low in lows
    ]


class Runs:
    """`share` is that of the unseen cards which will reach the side."""

    def __init__(self, round: Round, seat: int, share: float, bonus: float) -> None:
        self.round, self.seat, self.bonus = round, seat, bonus
        self.windows = _windows(round.rules.meld_kinds["sequence"].size)
        seen = Counter(round.cards())
        self.chance = {card: 1 - (1 - share) ** (round.rules.deck_count - seen[card]) for card in _IN_RUNS}

    def promise(self, melds: Melds, hand: Iterable[Card]) -> float:
        """The bonus to expect of the sequences under way, and of those that the hand could start."""
        free, worth = list(hand), 0.0
        under_way = (meld.cards for meld in melds if meld.rank == SEQUENCE and not meld.is_book)
        for cards in sorted(under_way, key=len, reverse=True):
            windows = [window.difference(cards) for window in self.windows if window.issuperset(cards)]
            chance, wanted = self._best(windows, free)
            worth += chance
            free = without(free, wanted.intersection(free))
        each = len(self.windows) // 4
        for suit in range(4):
            worth += _IN_HAND * self._best(self.windows[suit * each : (suit + 1) * each], free)[0]
        return self.bonus * worth

    def _best(self, windows: Sequence[frozenset[Card]], hand: list[Card]) -> tuple[float, frozenset[Card]]:
        chances = [prod([self.chance[card] for card in window.difference(hand)]) for window in windows]
        best = max(chances)
        others = prod(1 - _OVERLAP * chance for chance in chances) / (1 - _OVERLAP * best)
        # Cards that are only held may yet be caught in the hand.
        return 0.9 * (1 - (1 - best) * others), windows[chances.index(best)]

    def losses(self, melds: Melds, hand: Sequence[Card]) -> dict[Card, float]:
        """For each card, the promise that goes with it."""
        whole = self.promise(melds, hand)
        return {card: whole - self.promise(melds, without(hand, [card])) for card in dict.fromkeys(hand)}

    def gifts(self, melds: Melds, cards: Iterable[Card]) -> dict[Card, float]:
        """For each card that extends one of these sequences, the promise that it adds to them."""
        fitting = [
            card for card in set(cards) if card in _IN_RUNS and possible_runs(self.round.rules, melds, [card])
        ]
        return {card: self.promise(melds, [card]) - self.promise(melds, []) for card in fitting}

    def to_lay(self, least: float, waste: float) -> tuple[list[Group], Melds, list[Card]]:
        """Groups that extend a sequence or start one, and what they leave.

        A short new one must promise `least`, since its cards are lost to books of their ranks.
        None gives up over `waste` of promise, as cards would that are one gap away from another sequence.
        """
        groups, melds, hand = list[Group](), self.round.melds_of(self.seat), list(self.round.hands[self.seat])
        while found := self._next_to_lay(melds, hand, least, waste):
            group, melds, hand = found
            groups.append(group)
        return groups, melds, hand

    def _next_to_lay(
        self, melds: Melds, hand: list[Card], least: float, waste: float
    ) -> tuple[Group, Melds, list[Card]] | None:
        round = self.round
        spare = cards_to_keep(round)
        runs = possible_runs(round.rules, melds, hand) if round.limits(melds).sequences else []
        runs.sort(key=lambda run: (run.is_book, run.extends is not None, len(run.group.cards)), reverse=True)
        for run in runs:
            cards = run.group.cards
            if len(hand) - len(cards) < spare:
                continue
            after, rest = lay(round.limits(melds), melds, run.group)[0], without(hand, cards)
            promise, short = self.promise(after, rest), run.extends is None and len(cards) < _LONG
            if short and least and promise - self.promise(melds, rest) < least:
                continue
            if run.is_book or self.promise(melds, hand) - promise < waste:
                return run.group, after, rest
        return None
