"""Conditions: the facts that a game lets its rules ask, and what a `when` may say of each."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardnight.engine.house_rules.kinds import (
    Cards,
    Flag,
    Frozen,
    Kind,
    Name,
    Number,
    Several,
    WrongKind,
    rule_name,
)
from cardnight.engine.words import figure, listed, quoted, suggestion

When = Frozen[str, Any]  # by fact, what is asked of it
Know = Callable[[str], Any]  # a fact's value by its name, or None where it is not known


class Test(Kind):
    """What a condition may ask of one fact."""

    @abstractmethod
    def holds(self, asked: Any, value: Any) -> bool: ...

    @abstractmethod
    def say(self, asked: Any, fact: "Fact") -> str: ...


class Fact(NamedTuple):
    label: str
    test: Test
    phrase: str  # with {} for what is asked, and (s) for a plural that follows a figure
    moments: tuple[str, ...]  # those at which it is known
    opposite: str = ""  # the phrase of a `Truth` that is false
    subject: bool = False  # it is about the move, such as the card that is thrown, and not about the table


@dataclass(frozen=True)
class Truth(Flag, Test):
    def holds(self, asked: bool, value: object) -> bool:
        return asked == bool(value)

    def say(self, asked: bool, fact: Fact) -> str:
        return fact.phrase if asked else fact.opposite


@dataclass(frozen=True)
class Amount(Test):
    """One figure, or a range with either end open."""

    low: int = 0
    high: int = 1000

    @property
    def wanted(self) -> str:
        return f"{Number(self.low, self.high).wanted}, or a range like {{ from = 2, to = 4 }}"

    def read(self, raw: object, old: Any) -> int | Frozen[str, int]:
        number = Number(self.low, self.high)
        if not isinstance(raw, Mapping):
            return number.read(raw, None)
        ends = {rule_name(key): number.read(each, None) for key, each in raw.items()}
        if not ends or ends.keys() - {"from", "to"} or ends.get("from", self.low) > ends.get("to", self.high):
            raise WrongKind
        return Frozen(sorted(ends.items()))

    def holds(self, asked: Any, value: int) -> bool:
        if isinstance(asked, int):
            return value == asked
        return bool(asked.get("from", value) <= value <= asked.get("to", value))

    def say(self, asked: Any, fact: Fact) -> str:
        return self.filled(fact.phrase, asked)

    def filled(self, phrase: str, asked: Any) -> str:
        low, high = (asked, asked) if isinstance(asked, int) else (asked.get("from"), asked.get("to"))
        if low is None or high is None:
            words = f"at most {figure(high)}" if low is None else f"at least {figure(low)}"
        else:
            words = figure(low) if low == high else f"{figure(low)} to {figure(high)}"
        words = "no" if high == 0 == self.low and "(s)" in phrase else words
        return phrase.replace("(s)", "" if (low if high is None else high) == 1 else "s").replace("{}", words)


@dataclass(frozen=True)
class AmountByKind(Amount):
    """An amount for each of some kinds. A bare one is of `any` kind."""

    @property
    def wanted(self) -> str:
        return "a figure, a range like { from = 2 }, or one of those for some kinds, like { clean = 0 }"

    def read(self, raw: object, old: Any) -> Any:
        if not isinstance(raw, Mapping) or {*map(rule_name, raw)} <= {"from", "to"}:
            raw = {"any": raw}
        return Frozen({Name().read(kind, None): Amount.read(self, raw[kind], None) for kind in raw})

    def holds(self, asked: Any, value: Any) -> bool:
        return all(Amount.holds(self, each, value.get(kind, 0)) for kind, each in asked.items())

    def say(self, asked: Any, fact: Fact) -> str:
        """The phrase has {books}, for the books of one kind."""
        return listed([self.filled(self._named(fact.phrase, kind), each) for kind, each in asked.items()])

    @staticmethod
    def _named(phrase: str, kind: str) -> str:
        words = kind.replace("_", " ")
        noun = (
            "book(s)" if kind == "any" else f"book(s) of {words}" if kind[-1] == "s" else f"{words} book(s)"
        )
        return phrase.replace("{books}", noun)


@dataclass(frozen=True)
class OneOf(Test):
    """Some cards or choices, or with `not` all the others."""

    among: Cards | Several

    @property
    def wanted(self) -> str:
        return f"{self.among.wanted}; or such a list in {{ not = ... }}"

    def read(self, raw: object, old: Any) -> Any:
        negated = isinstance(raw, Mapping) and [*raw] == ["not"]
        names = self.among.read(raw["not"] if isinstance(raw, Mapping) and negated else raw, None)
        if not names:
            raise WrongKind
        return Frozen({"not": names}) if negated else names

    def holds(self, asked: Any, value: object) -> bool:
        """A fact may have several values at once."""
        values, negated = value if isinstance(value, frozenset) else (value,), isinstance(asked, Mapping)
        return self.among.members(asked["not"] if negated else asked).isdisjoint(values) == negated

    def say(self, asked: Any, fact: Fact) -> str:
        negated = isinstance(asked, Mapping)
        words = self.among.say(asked["not"] if negated else asked)
        return fact.phrase.replace("{}", "not " * negated + words)


class Condition(Kind):
    """Tests of facts, all of which must hold."""

    def __init__(self, facts: Mapping[str, Fact]) -> None:
        self.facts = facts

    @property
    def wanted(self) -> str:
        return "a table of facts, like { round = 4 }"

    def read(self, raw: object, old: Any) -> When:
        if not isinstance(raw, Mapping):
            raise WrongKind
        tests = {}
        for key, asked in raw.items():
            name = rule_name(key)
            if name not in self.facts:
                raise WrongKind(f"cannot ask {quoted(key)}. {suggestion(name, self.facts)}")
            test = self.facts[name].test
            try:
                tests[name] = test.read(asked, None)
            except WrongKind:
                raise WrongKind(f"needs {test.wanted} for {name}, not {quoted(asked)}") from None
        return Frozen(tests)

    def holds(self, when: Mapping[str, Any], know: Know, subject: bool = False) -> bool:
        """Of the tests of the table, or with `subject` of those of the move. What is not known fails."""
        for name, asked in when.items():
            fact = self.facts[name]
            if fact.subject == subject and (
                (value := know(name)) is None or not fact.test.holds(asked, value)
            ):
                return False
        return True

    def say(self, when: Mapping[str, Any]) -> str:
        return listed([self.facts[name].test.say(asked, self.facts[name]) for name, asked in when.items()])

    def known_at(self, when: Mapping[str, Any], moment: str) -> bool:
        return all(moment in self.facts[name].moments for name in when)


def standing_facts(round_word: str, in_play: tuple[str, ...]) -> dict[str, Fact]:
    """The facts of every game. `in_play` are the game's moments after the deal."""
    points, gap = Amount(-1_000_000, 1_000_000), Amount(0, 1_000_000)
    return {
        "players": Fact("Players", Amount(1, 99), "there are {} players", ("table", "deal", *in_play)),
        "round": Fact(
            round_word.capitalize(), Amount(1, 110), f"the {round_word} is {{}}", ("deal", *in_play)
        ),
        "total": Fact("Your total", points, "your total so far is {}", in_play),
        "behind": Fact("Behind the leader", gap, "you are {} point(s) behind the leader", in_play),
        "ahead": Fact("Ahead of the others", gap, "you lead by {} point(s)", in_play),
    }


def standing(round: int, totals: tuple[int, ...], side: int, lowest_wins: bool) -> dict[str, int]:
    """The values of `standing_facts`, but for `players`, which is settled before the deal."""
    sign = -1 if lowest_wins else 1
    lead = min(sign * (totals[side] - total) for other, total in enumerate(totals) if other != side)
    return {"round": round, "total": totals[side], "behind": max(-lead, 0), "ahead": max(lead, 0)}
