"""The boxes in which each kind of figure is typed."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from cardnight.engine.cards import RANK_NAMES
from cardnight.engine.house_rules.kinds import Bands, ByCount, Kind, ListOf, Number, Table, Text, WrongKind
from cardnight.engine.words import figure, only_text

SPARE_ROWS = 3


class Mistake(ValueError):
    """What is wrong with what was typed, as a sentence."""


class Box(NamedTuple):
    label: str
    text: str
    digits_only: bool = False  # a tablet's number pad has no minus sign and no comma


def _figure(text: str, kind: Kind, label: str = "") -> object:
    plain = re.sub(r"\s", "", text).replace("−", "-").replace("–", "-")
    is_number = re.fullmatch(r"[+-]?(\d{1,9}|\d{1,3}(,\d{3}){1,2})", plain)
    try:
        return kind.read(int(plain.replace(",", "")) if is_number else text, None)
    except WrongKind:
        raise Mistake(f"{label}: type {kind.wanted}." if label else f"Type {kind.wanted}.") from None


def _box(label: str, value: object, kind: Kind) -> Box:
    return Box(label, "" if value is None else str(value), isinstance(kind, Number) and kind.low >= 0)


class Entry(ABC):
    look: ClassVar[str]

    @abstractmethod
    def boxes(self, value: Any) -> list[Box]:
        """Empty ones for None."""

    @abstractmethod
    def read(self, texts: Sequence[str]) -> object:
        """Raises `Mistake`."""

    def say(self, value: Any) -> str:
        return ", ".join(f"{box.label} {box.text}".strip().lower() for box in self.boxes(value) if box.text)


@dataclass
class One(Entry):
    look = "one"
    kind: Number

    def boxes(self, value: Any) -> list[Box]:
        return [_box("", value, self.kind)]

    def read(self, texts: Sequence[str]) -> object:
        return _figure("".join(texts), self.kind)

    def say(self, value: Any) -> str:
        return figure(value)


@dataclass
class InARow(Entry):
    """A list in one box, with commas."""

    look = "in-a-row"
    kind: ListOf
    or_one: bool  # a single figure is not a list

    def boxes(self, value: Any) -> list[Box]:
        return [Box("", ", ".join(map(str, value)) if isinstance(value, tuple) else str(value or ""))]

    def read(self, texts: Sequence[str]) -> object:
        # No entry starts with 000, so that comma marks a thousand.
        words = re.findall(r"[^\s,;/\[\]]+", re.sub(r"(?<=\d),(?=000\b)", "", "".join(texts)))
        values = [_figure(word, self.kind.item, f"Entry {n}") for n, word in enumerate(words, 1)]
        if not self.kind.shortest <= len(values) <= self.kind.longest:
            raise Mistake(f"Type {self.kind.shortest} to {self.kind.longest} entries, with commas between.")
        return values[0] if self.or_one and len(values) == 1 else values


@dataclass
class Parts(Entry):
    """A list with a named box for each entry. Some may stay empty."""

    look = "named"
    kind: ListOf

    def boxes(self, value: Any) -> list[Box]:
        labels, given = self.kind.labels, list(value or ())
        spread = given[:1] + [None] * (len(labels) - len(given)) + given[1:]
        return [_box(label, each, self.kind.item) for label, each in zip(labels, spread, strict=True)]

    def read(self, texts: Sequence[str]) -> object:
        return [
            _figure(text, self.kind.item, label)
            for index, (label, text) in enumerate(zip(self.kind.labels, texts, strict=False))
            if text.strip() or index < self.kind.shortest
        ]


@dataclass
class Named(Entry):
    look = "named"
    kind: Table
    by_count: Collection[str] = ()  # left empty, these keep the preset's figure for each size of table

    def _label(self, name: str) -> str:
        return RANK_NAMES.get(name, name.replace("_", " ")).capitalize()

    def boxes(self, value: Any) -> list[Box]:
        return [
            _box(self._label(name), (value or {}).get(name), self.kind.figure) for name in self.kind.names
        ]

    def read(self, texts: Sequence[str]) -> object:
        typed = zip(self.kind.names, texts, strict=False)
        return {
            name: _figure(text, self.kind.figure, self._label(name))
            for name, text in typed
            if text.strip() or name not in self.by_count
        }

    def say(self, value: Any) -> str:
        usual = Counter(value.values()).most_common(1)[0]
        mostly = usual[1] > len(value) / 2 and len(value) == len(self.kind.names)
        named = [
            f"{self._label(name).lower()} {figure(each)}"
            for name, each in value.items()
            if not mostly or each != usual[0]
        ]
        return ", ".join(named + [f"{'others' if named else 'all'} {figure(usual[0])}"] * mostly)


@dataclass
class Pairs(Entry):
    look = "pairs"
    kind: Bands | ByCount

    @property
    def _columns(self) -> list[tuple[str, Number]]:
        first = self.kind.threshold if isinstance(self.kind, Bands) else self.kind.count
        return list(zip(self.kind.labels, (first, self.kind.figure), strict=True))

    def boxes(self, value: Any) -> list[Box]:
        rows = list(value.items() if isinstance(value, Mapping) else value or ())
        rows += [(None, None)] * max(SPARE_ROWS, 5 - len(rows))
        return [
            _box(label, each, kind)
            for row in rows
            for each, (label, kind) in zip(row, self._columns, strict=True)
        ]

    def read(self, texts: Sequence[str]) -> object:
        (left, left_kind), (right, right_kind) = self._columns
        rows = [
            (_figure(first, left_kind, left), _figure(second, right_kind, right))
            for first, second in zip(texts[::2], texts[1::2], strict=False)
            if (first + second).strip()
        ]
        if not rows:
            raise Mistake("Fill in at least one row.")
        if len({first for first, _ in rows}) < len(rows):
            raise Mistake(f"{self.kind.labels[0]}: two rows have the same figure.")
        return sorted(rows) if isinstance(self.kind, Bands) else dict(rows)

    def say(self, value: Any) -> str:
        rows = value.items() if isinstance(value, Mapping) else value
        return "; ".join(f"{figure(first)}: {figure(second)}" for first, second in rows)


@dataclass
class Lines(Entry):
    look = "lines"
    kind: ListOf
    longest: int

    def boxes(self, value: Any) -> list[Box]:
        lines = (only_text(line).replace("\n", " ") for line in value or ())
        return [Box("One rule on each line", "\n".join(lines))]

    def read(self, texts: Sequence[str]) -> object:
        lines = [line.strip() for line in "".join(texts).split("\n") if line.strip()]
        if len(lines) > self.kind.longest or any(len(line) > self.longest for line in lines):
            raise Mistake(f"There is room for {self.kind.longest} lines of {self.longest:,} characters each.")
        return lines

    def say(self, value: Any) -> str:
        return " ".join(value)


def entry_for(kinds: Sequence[Kind]) -> Entry | None:
    """For those of a rule's kinds that take figures or words."""
    match kinds:
        case []:
            return None
        case [Number() as kind]:
            return One(kind)
        case [Table() as kind]:
            return Named(kind)
        case [Bands() | ByCount() as kind]:
            return Pairs(kind)
        case [ListOf(item=Text(longest)) as kind]:
            return Lines(kind, longest)
        case [ListOf() as kind] if kind.labels:
            return Parts(kind)
        case [ListOf() as kind] | [Number(), ListOf() as kind]:
            return InARow(kind, or_one=len(kinds) > 1)
    raise TypeError(f"The editor has no boxes for {kinds}.")
