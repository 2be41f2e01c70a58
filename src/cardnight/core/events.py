"""What a move did, and who saw it."""

from typing import NamedTuple, Protocol

from cardnight.core.cards import HIDDEN, Card


class Move(Protocol):
    """A move of any game. `str(move)` is its notation."""

    @property
    def verb(self) -> str: ...


class Transfer(NamedTuple):
    """Cards going from one place to another, such as "stock" to "hand 2"."""

    source: str
    target: str
    cards: tuple[Card, ...]
    private_to: int | None = None
    shuffled: tuple[Card, ...] = ()  # of discards that become stock: which they are, sorted

    def seen_by(self, seat: int | None) -> "Transfer":
        if self.private_to is None or self.private_to == seat:
            return self
        return Transfer(self.source, self.target, (HIDDEN,) * len(self.cards), self.private_to)


class Event(NamedTuple):
    """One seat's move, with the cards that it moved or turned."""

    seat: int
    move: Move
    transfers: tuple[Transfer, ...]

    def seen_by(self, seat: int | None) -> "Event":
        return Event(self.seat, self.move, tuple([each.seen_by(seat) for each in self.transfers]))
