"""The score pad's form for one round: its fields, and checking the answers. The page only draws it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cardnight.engine.errors import IllegalMove
from cardnight.engine.words import normalized, quoted

MOST_POINTS = 999_999
MOST_COUNTED = 999
EMPTY_SLOT = "?"
NUMBERS = ("count", "points", "score")  # kinds of field

_DIGITS = r"(?:[1-9]\d{0,2}(?:[,. ]\d{3}){1,3}|\d{1,12})"
_SUM = re.compile(rf"[-+]? ?{_DIGITS}(?: ?[-+] ?{_DIGITS}){{0,40}}", re.ASCII)

Answers = dict[str, Any]
# It holds when each of these earlier answers, for the table or the side, is one of its values.
Condition = Mapping[str, Sequence[object]]


def read_sum(typed: str) -> int | None:
    """A whole number, or a sum such as 500+300-20. One that ends in a sign is still being typed."""
    text = re.sub("[−–—]", "-", normalized(typed, "NFKC")).strip().rstrip("-+ ")
    if not _SUM.fullmatch(text):
        return None
    return sum(map(int, re.findall(r"[-+]?\d+", re.sub("[,. ]", "", text))))


class PadRefusal(IllegalMove):
    """What cannot go on a pad at all, where an unlikely entry is only questioned."""


class Entry(NamedTuple):
    """One round as the scorer gave it."""

    table: Answers
    sides: list[Answers]

    def among(self, sides: Sequence[int]) -> "Entry":
        """As if only these sides had played."""
        places = {f"side {side}": "nobody" for side in range(len(self.sides))}
        places |= {f"side {side}": f"side {at}" for at, side in enumerate(sides)}
        table = {key: places.get(answer, answer) for key, answer in self.table.items()}
        return Entry(table, [self.sides[side] for side in sides])


@dataclass(frozen=True)
class Field:
    """A count has steppers. Points are typed, and a score may be below 0. A grid is ranks between spaces."""

    key: str
    kind: Literal["count", "points", "score", "flag", "choice", "grid"]
    label: str
    hint: str = ""
    section: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    shape: tuple[int, int] = (0, 0)  # a grid's rows and columns
    usual: object = None  # None must be answered
    unless: Sequence[Condition] = ()  # any of these hides it

    def is_asked(self, earlier: Answers) -> bool:
        return not any(
            all(earlier.get(key) in values for key, values in each.items()) for each in self.unless
        )

    def read(self, given: object) -> object:
        """A number may come as it was typed. Text that is no whole number stays text, to be refused."""
        if self.kind in NUMBERS and isinstance(given, str):
            if (number := read_sum(given)) is not None:
                return number
            given = given.strip() if given.strip(" -+−–—") else None
        return self.usual if given is None else given

    def accepts(self, value: object) -> bool:
        if self.kind == "flag":
            return isinstance(value, bool)
        if self.kind == "choice":
            return isinstance(value, str) and value in self.options
        if self.kind == "grid":
            ranks = value.split(" ") if isinstance(value, str) else []
            return len(ranks) == self.shape[0] * self.shape[1] and {*ranks} <= {*self.options, EMPTY_SLOT}
        return type(value) is int and self._least <= value <= self._most

    @property
    def wanted(self) -> str:
        if self.kind in NUMBERS:
            return f"a whole number from {self._least:,} to {self._most:,}"
        return "one of its choices"

    @property
    def _least(self) -> int:
        return -MOST_POINTS if self.kind == "score" else 0

    @property
    def _most(self) -> int:
        return MOST_COUNTED if self.kind == "count" else MOST_POINTS


def count(key: str, label: str, hint: str = "", section: str = "", unless: Sequence[Condition] = ()) -> Field:
    return Field(key, "count", label, hint, section, usual=0, unless=unless)


def method(options: Mapping[str, str]) -> Field:
    """The way of scoring. The page keeps it from one round to the next."""
    return Field("method", "choice", "How to score", options=options, usual=next(iter(options)))


def who(key: str, label: str, sides: Sequence[str], nobody: str, unless: Sequence[Condition] = ()) -> Field:
    options = {f"side {side}": name for side, name in enumerate(sides)} | {"nobody": nobody}
    return Field(key, "choice", label, options=options, unless=unless)


def chosen_side(answer: str | None) -> int | None:
    return int(answer.removeprefix("side ")) if answer and answer != "nobody" else None


class Form(NamedTuple):
    """The fields for the whole table, and those for each side."""

    table: list[Field]
    sides: list[list[Field]]

    def read(self, entry: Entry, names: Sequence[str], absent: Sequence[int] = ()) -> tuple[Entry, list[str]]:
        """The answers to the fields that are asked, and what the sides not `absent` have still to answer."""
        if len(entry.sides) != len(self.sides):
            raise PadRefusal("bad-entry", f"This game has {len(self.sides)} sides, not {len(entry.sides)}.")
        missing: list[str] = []
        table = _read(self.table, entry.table, {}, "", missing)
        sides = [
            {} if side in absent else _read(fields, entry.sides[side], table, f"{names[side]}: ", missing)
            for side, fields in enumerate(self.sides)
        ]
        return Entry(table, sides), missing


def _read(fields: list[Field], given: Answers, table: Answers, whose: str, missing: list[str]) -> Answers:
    for key in given.keys() - {each.key for each in fields}:
        raise PadRefusal("bad-entry", f"These rules score nothing called {quoted(key)}.")
    read: Answers = {}
    for each in fields:
        if not each.is_asked(table | read):
            continue
        value = each.read(given.get(each.key))
        if value is not None and not each.accepts(value):
            raise PadRefusal(
                "bad-entry", f"{whose}“{each.label}” must be {each.wanted}, not {quoted(value)}."
            )
        if value is None or (each.kind == "grid" and EMPTY_SLOT in str(value)):
            verb = {"choice": "answer", "grid": "finish"}.get(each.kind, "fill in")
            missing.append(f"{whose}{verb if whose else verb.capitalize()} “{each.label}”")
        if value is not None:
            read[each.key] = value
    return read
