"""One hole of Golf."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain

from cardnight.engine.cards import HIDDEN, Card
from cardnight.engine.game import Start
from cardnight.engine.house_rules.base import MOST_PLAYERS
from cardnight.engine.snapshots import added
from cardnight.games.golf.play.situation import know
from cardnight.games.golf.rules.house_rules import GolfRules

# By seat and slot, as transfers name them.
PLACES = tuple(tuple(f"grid {seat} {slot}" for slot in range(1, 100)) for seat in range(MOST_PLAYERS))


@dataclass(slots=True)
class Hole:
    rules: GolfRules  # those in force for the player on turn
    start: Start
    grids: list[list[Card]]
    # By seat, a bit for each slot. A face-down card is seen only by a look, or in play from memory.
    face_up: list[int]
    seen_by_owner: list[int]
    seen_by_all: list[int]
    # The top of each pile is its last card.
    stock: list[Card]
    discards: list[Card]
    turn: int
    phase: str = "draw"
    holding: Card | None = None
    turns: int = 0  # finished so far, by all seats together
    ender: int | None = None
    over: bool = False
    peeks: tuple[int, ...] = added(())  # by seat, the looks still owed; empty once there are none
    flipping: tuple[int, ...] = field(init=False)  # seats that owe opening flips or looks
    to_act: tuple[int, ...] = field(init=False)  # kept by `find_flipping` and the moves

    def __post_init__(self) -> None:
        self.find_flipping()

    def settle(self) -> None:
        """Put the rules in force that hold now."""
        if self.rules.exceptions:
            self.rules = self.rules.in_force(partial(know, self))
        self.find_flipping()

    def face_down(self, seat: int) -> list[int]:
        return list(slots_outside(self.rules.slots, self.face_up[seat]))

    def all_up(self, seat: int) -> bool:
        return self.face_up[seat].bit_count() == self.rules.slots

    def flips_owed(self, seat: int) -> int:
        return max(0, self.rules.up_at_start - self.face_up[seat].bit_count())

    def peeks_owed(self, seat: int) -> int:
        return self.peeks[seat] if self.peeks else 0

    def find_flipping(self) -> None:
        due, peeks = self.rules.up_at_start, self.peeks
        self.flipping = tuple(
            [seat for seat, up in enumerate(self.face_up) if up.bit_count() < due or (peeks and peeks[seat])]
        )
        self.to_act = () if self.over else self.flipping or (self.turn,)

    def cards(self) -> Iterator[Card]:
        return chain(*self.grids, self.stock, self.discards, [] if self.holding is None else [self.holding])

    def clone(self) -> "Hole":
        return self._with([*map(list.copy, self.grids)], self.stock.copy(), self.holding)

    def seen_by(self, seat: int | None) -> "Hole":
        grids: list[list[Card]] = []
        for grid in self.grids:
            owner, cards = len(grids), grid.copy()
            seen = self.face_up[owner] | (self.seen_by_owner if owner == seat else self.seen_by_all)[owner]
            for index in slots_outside(len(grid), seen):
                cards[index] = HIDDEN
            grids.append(cards)
        holding = HIDDEN if self.phase == "drawn" and seat != self.turn else self.holding
        return self._with(grids, [HIDDEN] * len(self.stock), holding)

    def _with(self, grids: list[list[Card]], stock: list[Card], holding: Card | None) -> "Hole":
        """These cards, and a copy of all that lies open."""
        other = object.__new__(Hole)  # twice as quick as the constructor
        other.rules, other.start, other.grids = self.rules, self.start, grids
        other.face_up = self.face_up.copy()
        other.seen_by_owner, other.seen_by_all = self.seen_by_owner.copy(), self.seen_by_all.copy()
        other.stock, other.discards, other.holding = stock, self.discards.copy(), holding
        other.turn, other.flipping, other.phase = self.turn, self.flipping, self.phase
        other.turns, other.ender, other.peeks = self.turns, self.ender, self.peeks
        other.over, other.to_act = self.over, self.to_act
        return other


@lru_cache(maxsize=4096)
def slots_outside(slots: int, bits: int) -> tuple[int, ...]:
    """The indexes of the slots whose bit is not set."""
    return tuple([index for index in range(slots) if not bits >> index & 1])


def first_look(rules: GolfRules) -> int:
    """The slots that each player has seen before the first turn."""
    return sum(1 << index for index in rules.row_lines[-1]) if rules.from_memory and not rules.peeks else 0
