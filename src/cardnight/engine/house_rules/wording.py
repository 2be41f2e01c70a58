"""A game's name and its rules in sentences, with helpers for writing those."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Generic, NamedTuple, TypeVar

from cardnight.engine.cards import RANK_NAMES, RANKS
from cardnight.engine.house_rules.base import MOST_PLAYOFFS, Rules, Topic
from cardnight.engine.words import counted, figure, listed

R = TypeVar("R", bound=Rules)


class Figures(NamedTuple):
    """One block of the pocket card."""

    title: str
    rows: list[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Wording(Generic[R]):
    """Everything that the pages and the rules sheet say about a game in words.

    Each function takes resolved rules and the number of players. None may mention a rule that is off.
    """

    # For the home page: the game's name, a line about it, and five cards as its picture.
    title: str
    about: str
    emblem: str
    round_word: str = "Round"  # as it heads a column of scores
    # For the rules editor's search. Each text has words that this game's players use for one thing.
    synonyms: tuple[str, ...] = ()
    other_names: Mapping[str, str] = field(default_factory=dict)  # what players call a rule, by its name
    # The topics of the rules sheet and of the editor, in order.
    # One sentence, or a few that belong together, at a time.
    paragraphs: Mapping[Topic, Callable[[R, int], Iterable[str]]]
    pocket_card: Callable[[R, int], Iterable[Figures]]
    # What may differ with the number of players, by label.
    set_up: Callable[[R, int], dict[str, str]]
    set_up_rules: tuple[str, ...] = ("decks",)  # those that it tells
    # For each rule that is made of entries, a sentence on each. These rules need not be resolved.
    entries: Mapping[str, Callable[[R], Iterable[str]]] = field(default_factory=dict)
    # The kinds that a condition or an entry may name, each with the game's word for it.
    kind_names: Callable[[R], Mapping[str, str]] = lambda rules: {}


def card_values(values: Mapping[str, int], ranks: Iterable[str]) -> list[tuple[str, str]]:
    """In the order of `ranks`, with neighbours of one value in one row."""
    rows = []
    for value, alike in groupby(ranks, lambda rank: "face value" if _at_face(values, rank) else values[rank]):
        run = list(alike)
        names = [RANK_NAMES[rank] for rank in run]
        unbroken = len(run) > 2 and all(RANKS.index(b) - RANKS.index(a) == 1 for a, b in pairwise(run))
        shown = figure(values[run[0]]) if len(run) == 1 or isinstance(value, int) else value
        rows.append((f"{names[0]} to {names[-1]}" if unbroken and "Jo" not in run else listed(names), shown))
    return rows


def _at_face(values: Mapping[str, int], rank: str) -> bool:
    """Whether it is one of three or more number cards in a row that count as they read."""
    at_face = [values[each] == number for number, each in enumerate(RANKS[:10], 1)]
    index = RANKS.index(rank)
    return any(at_face[start : start + 3] == [True] * 3 for start in range(max(0, index - 2), index + 1))


def in_a_sentence(rows: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{label} {value}" for label, value in rows)


def winning(rules: Rules, word: str, target: int | None, best: str) -> Iterator[str]:
    """`word` is the game's name for a round, and `best` is "lowest" or "highest"."""
    if target is None:
        yield f"A game is {counted(rules.rounds, word)}."
    else:
        yield (
            f"The game ends after the {word} in which a total reaches {figure(target)}, "
            f"or after {counted(rules.rounds, word)} at most."
        )
    yield f"The {best} total wins."
    if rules.tie == "shared":
        yield "A tie for first place is shared."
    else:
        yield (
            "After a tie for first place everyone plays on until one total is best, "
            f"for {MOST_PLAYOFFS} more {word}s at most."
        )
