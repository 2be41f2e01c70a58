"""The functions and types that make a game playable: what `Match` and the tables call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from cardnight.engine.cards import Card
from cardnight.engine.events import Event, M, Transfer
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.wording import Wording
from cardnight.engine.positions import Position
from cardnight.engine.shuffles import Shuffle


class ScoreLine(NamedTuple):
    """One part of a side's score for a round, as the score sheet lists it."""

    label: str
    points: int


class Start(NamedTuple):
    """Where a round stands in its game."""

    players: int
    round: int
    totals: tuple[int, ...]
    starter: int


class State(Protocol):
    """One round: mutable, with no history."""

    rules: Any
    start: Start
    over: bool

    @property
    def to_act(self) -> tuple[int, ...]: ...

    def clone(self) -> Self: ...

    def seen_by(self, seat: int | None) -> Self:
        """A new state made of what this seat has seen, with `HIDDEN` for every other card."""

    def cards(self) -> Iterable[Card]:
        """Every card in play."""


R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)


def next_seat(state: State, scores: Sequence[int]) -> int:
    return (state.start.starter + 1) % state.start.players


class Allowance(NamedTuple):
    """How a game makes a move that its rules refuse, once the table has agreed to it."""

    # Given a state, a seat and a move: the deed in words that name no card, such as "go out". It looks only
    # at what the seat has seen, and raises `IllegalMove` for what no agreement can make possible.
    check: Callable[[Any, int, Any], str]
    play: Callable[[Any, int, Any], Sequence[Transfer]]
    # The other moves that a player may have meant by the same tap.
    meanings: Callable[[Any, int, Any], Sequence[Any]] = lambda _state, _seat, _move: ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Game(Generic[R, S, M]):
    """A game's rules as functions. Those that take a seat are called only for one in `to_act`."""

    rules: type[R]
    presets: Sequence[R]
    low_wins: bool  # unless the house rule `winner` says otherwise
    wording: Wording[R]

    # A dataclass, whose first fields are `rules` and `start`. `engine.snapshots` stores the others.
    state: type[S]
    deal: Callable[[R, Start, Shuffle], S]
    # Sets up a round from a position, dealing whatever that leaves out.
    read_position: Callable[[R, Start, Position, Shuffle], S]
    # Deals the hidden cards of a state that a seat has seen, in place, to agree with the events it saw.
    # A game with nothing to remember needs none: its view is read as a position.
    deal_unseen: Callable[[S, Sequence[Event], Shuffle], None] | None = None
    next_starter: Callable[[S, Sequence[int]], int] = next_seat
    # Works out again what follows from a state's rules, after either was changed by anything but a move.
    settle: Callable[[S], None] = lambda state: None

    # From notation to a frozen dataclass, whose fields the page is sent (see `engine.offers`).
    read_move: Callable[[object], M]
    legal_moves: Callable[[S, int], list[M]]
    # Some legal moves, found with no long search. A game whose `legal_moves` never searches needs none.
    simple_moves: Callable[[S, int], list[M]] | None = None
    # Raises `IllegalMove`, with a sentence that states the rule.
    check: Callable[[S, int, M], object]
    # Checks first, and changes nothing if it refuses.
    play: Callable[[S, int, M, Shuffle], Sequence[Transfer]]
    # The verbs of moves that tell another player something, and so cannot be undone.
    binding: Sequence[str] = ()
    allowance: Allowance | None = None
    # Of a round that is over, by side.
    score: Callable[[S], list[list[ScoreLine]]]

    # These are given a state as one seat has seen it.
    write_position: Callable[[S], dict[str, Any]]
    # As text, for a terminal or a notebook.
    draw: Callable[[S], str]
    # The same, with the numbers that a seat types in its moves, if the plain drawing lacks them.
    draw_for_typing: Callable[[S, int], str] | None = None
    # What the page shows beside the cards, so that it needs no rules of its own.
    facts: Callable[[S, int | None], dict[str, Any]]

    def lowest_wins(self, rules: Rules) -> bool:
        winner = getattr(rules, "winner", None)
        return self.low_wins if winner is None else bool(winner == "lowest")


AnyGame = Game[Any, Any, Any]
