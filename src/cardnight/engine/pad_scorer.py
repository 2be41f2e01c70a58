"""The base class of a game's score pad: its form for a round, and how the answers add up."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Generic, NamedTuple, Self, TypeVar

from cardnight.engine.catalogue import GAMES
from cardnight.engine.game import ScoreLine
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.pad_form import Answers, Entry, Field, Form
from cardnight.engine.words import figure

R = TypeVar("R", bound=Rules)
Lines = list[list[ScoreLine]]  # by side

SCORE = "score"  # the key of a round's score where it is typed whole


class PaperRow(NamedTuple):
    label: str
    hint: str = ""


class Scorer(ABC, Generic[R]):
    """An entry has been through the form, but may lack answers: the page shows scores while it is typed."""

    def __init__(self, rules: R, players: int, sides: Sequence[str]) -> None:
        self.rules = rules
        self.players = players
        self.sides = sides
        self.word = GAMES[rules.family].wording.round_word
        self.round, self.totals = 1, (0,) * len(sides)

    def at(self, round: int, totals: Sequence[int]) -> Self:
        """For this round, with the totals before it: exceptions and score lines may ask for them."""
        other = copy(self)
        other.round, other.totals = round, tuple(totals)
        return other

    def among(self, sides: Sequence[int]) -> Self:
        """As if only these sides had played."""
        other = copy(self)
        other.sides, other.totals = [self.sides[n] for n in sides], tuple(self.totals[n] for n in sides)
        return other

    def asks(self, fact: str) -> bool:
        """Whether an exception or a score line depends on it, so that the form needs it."""
        return any(fact in each.get("when", ()) for each in (*self.rules.exceptions, *self.rules.score_lines))

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def score(self, entry: Entry) -> Lines:
        """By the engine's own functions."""

    @abstractmethod
    def questions(self, entry: Entry, round: int, totals: Sequence[int]) -> Iterator[str]:
        """What in a whole entry cannot have happened under the rules."""

    def landing(self, total: int) -> list[ScoreLine]:
        """What follows from reaching a total. Correcting an earlier round can change it."""
        return []

    def to_open(self, round: int, total: int) -> str:
        return ""

    def cancelled(self, side: Answers) -> list[int]:
        """The slots of a grid that score nothing."""
        return []

    def paper_rows(self) -> list[PaperRow]:
        """The parts of a round that get a line each on paper."""
        return []


def typed_score(unless_method: Sequence[str], hint: str = "") -> Field:
    return Field(SCORE, "score", "Score", hint, unless=[{"method": unless_method}])


def typed_lines(side: Answers) -> list[ScoreLine]:
    return [ScoreLine("Score", side[SCORE])] if SCORE in side else []


def each_worth(points: int) -> str:
    return f"{figure(points)} each"


def points_of(lines: Sequence[ScoreLine]) -> int:
    return sum(line.points for line in lines)


def too_many(what: str, entered: int, in_decks: int) -> Iterator[str]:
    if entered > in_decks:
        yield f"That makes {entered:,} {what} in all, but the cards allow only {in_decks:,}."
