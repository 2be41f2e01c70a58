"""One round of a game of the Canasta family."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardnight.core.cards import HIDDEN, Card
from cardnight.core.game import Start
from cardnight.games.canasta.cards import in_order
from cardnight.games.canasta.melds import Melds, books_short, count_books
from cardnight.games.canasta.rules import CanastaRules, Minimum

IDLE_TURNS_EACH = 20


@dataclass(frozen=True, slots=True)
class Turn:
    """What has happened in this turn so far."""

    seat: int
    phase: str = "draw"
    foot_is_new: bool = False
    asking: int | None = None  # the partner whose answer is awaited
    answer: str | None = None  # once it is known: "yes" from all, or "no"
    must_go_out: bool = False


@dataclass(slots=True)
class Round:
    rules: CanastaRules
    start: Start
    hands: list[list[Card]]
    feet: list[list[Card]]
    melds: list[Melds]  # by side
    threes: list[tuple[Card, ...]]  # by side
    # The top of each pile is its last card.
    stock: list[Card]
    discards: list[Card]
    turn: Turn
    choosing: tuple[int, ...] = ()
    idle_turns: int = 0  # since the stock last shrank
    reshuffled: bool = False
    went_out: int | None = None
    over: bool = False

    @property
    def sides(self) -> int:
        return len(self.melds)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.over:
            return ()
        return self.choosing or (self.turn.seat if self.turn.asking is None else self.turn.asking,)

    def side(self, seat: int) -> int:
        return seat % self.sides

    def melds_of(self, seat: int) -> Melds:
        return self.melds[seat % self.sides]

    def partners(self, seat: int) -> list[int]:
        """In the order of play after this seat."""
        players = self.start.players
        return [(seat + step) % players for step in range(self.sides, players, self.sides)]

    def in_foot(self, seat: int) -> bool:
        return not self.feet[seat]

    def minimum(self, side: int) -> Minimum:
        return self.rules.minimum(self.start.round, self.start.totals[side])

    def books_short(self, melds: Melds) -> dict[str, int]:
        needed = self.rules.books_needed(self.start.players)
        return books_short(self.rules, needed, count_books(self.rules, melds))

    def cards(self) -> Iterator[Card]:
        for cards in (*self.hands, *self.feet, *self.threes, self.stock, self.discards):
            yield from cards
        for melds in self.melds:
            for meld in melds:
                yield from meld.cards

    def clone(self) -> "Round":
        return self._with([hand[:] for hand in self.hands], [foot[:] for foot in self.feet], self.stock[:])

    def seen_by(self, seat: int | None) -> "Round":
        if self.over:  # the cards are laid open to be counted
            return self._with(
                [*map(in_order, self.hands)], [*map(in_order, self.feet)], [HIDDEN] * len(self.stock)
            )
        hands = [[HIDDEN] * len(hand) for hand in self.hands]
        feet = [[HIDDEN] * len(foot) for foot in self.feet]
        if seat is not None:
            hand, foot = self.hands[seat], self.feet[seat]
            if seat in self.choosing:
                hands[seat][0] = hand[0]
            else:
                hands[seat] = in_order(hand)
            if not hand:
                feet[seat] = in_order(foot)
            elif foot and self.rules.choose_hand:
                feet[seat][0] = foot[0]
        return self._with(hands, feet, [HIDDEN] * len(self.stock))

    def _with(self, hands: list[list[Card]], feet: list[list[Card]], stock: list[Card]) -> "Round":
        """These cards, and a copy of all that lies open."""
        return Round(
            self.rules,
            self.start,
            hands,
            feet,
            self.melds[:],
            self.threes[:],
            stock,
            self.discards[:],
            self.turn,
            self.choosing,
            self.idle_turns,
            self.reshuffled,
            self.went_out,
            self.over,
        )
