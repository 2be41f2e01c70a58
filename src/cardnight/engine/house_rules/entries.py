"""House rules that are made of entries with named parts, such as score lines and kinds of meld."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardnight.engine.house_rules.kinds import Frozen, Kind, Name, Text, WrongKind, rule_name
from cardnight.engine.words import listed, normalized, quoted, without_controls

Values = Frozen[str, Any]


class Part(NamedTuple):
    kind: Kind
    label: str
    help: str
    default: Any = None  # where an entry leaves it out
    required: bool = False
    fits: tuple[str, ...] = ()  # if any, the only values of the part `each` that it goes with


@dataclass(frozen=True)
class Label(Text):
    """A family's own words, on one line."""

    longest: int = 60

    def read(self, raw: object, old: Any) -> str:
        text = super().read(str(raw) if type(raw) is int and abs(raw) < 10**9 else raw, old)
        if label := without_controls(normalized(" ".join(text.split()))):
            return label
        raise WrongKind


@dataclass(frozen=True)
class Entry(Kind):
    """It keeps only the parts that are given. `check` raises `WrongKind` for those that clash."""

    parts: Mapping[str, Part]
    check: Callable[[Values], None] = lambda entry: None

    @property
    def wanted(self) -> str:
        return f"a table of {listed([*self.parts])}"

    def read(self, raw: object, old: Any) -> Values:
        if not isinstance(raw, Mapping):
            raise WrongKind(f"must be {self.wanted}, not {quoted(raw)}")
        given = dict(old or {})
        for key, value in raw.items():
            name = rule_name(key)
            if name not in self.parts:
                raise WrongKind(
                    f"has no part {quoted(key)}. It has {listed([*self.parts])}. "
                    "In a file, ordinary rules go above the first heading in brackets"
                )
            given[name] = read_part(name, self.parts[name].kind, value)
        for name in (name for name, part in self.parts.items() if part.required and name not in given):
            raise WrongKind(f"needs {name}")
        entry = Frozen((name, given[name]) for name in self.parts if name in given)
        self.check(self.whole(entry))
        return entry

    def whole(self, entry: Mapping[str, Any]) -> Values:
        return Frozen({name: entry.get(name, part.default) for name, part in self.parts.items()})


def read_part(name: str, kind: Kind, raw: object) -> Any:
    try:
        return kind.read(raw, Frozen())
    except WrongKind as wrong:
        cause = (
            f"{name} {wrong.args[0]}" if wrong.args else f"{name} must be {kind.wanted}, not {quoted(raw)}"
        )
        raise WrongKind(f"is wrong: {cause}") from None


class Structured(Kind):
    """A kind whose value has headings of its own in a file."""


@dataclass(frozen=True)
class Entries(Structured):
    entry: Kind
    longest: int = 40

    @property
    def wanted(self) -> str:
        return f"a list of at most {self.longest} tables, each under a heading in double brackets"

    def read(self, raw: object, old: Any) -> tuple[Values, ...]:
        raw = [raw] if isinstance(raw, Mapping) else raw
        if not isinstance(raw, list | tuple) or len(raw) > self.longest:
            raise WrongKind
        entries = []
        for number, each in enumerate(raw, 1):
            try:
                entries.append(self.entry.read(each, None))
            except WrongKind as wrong:
                raise WrongKind(f"number {number} {wrong.args[0]}") from None
        return tuple(entries)


@dataclass(frozen=True)
class NamedEntries(Structured):
    """Entries and parts that are not named stay as they were. `false` drops an entry."""

    entry: Entry
    longest: int = 16

    @property
    def wanted(self) -> str:
        return f"a table of at most {self.longest} entries, each under its own name"

    def read(self, raw: object, old: Any) -> Frozen[str, Values]:
        if not isinstance(raw, Mapping):
            raise WrongKind
        entries = dict(old or {})
        for key, each in raw.items():
            name = read_part("a name", Name(), key)
            try:
                entries[name] = None if each is False else self.entry.read(each, entries.get(name))
            except WrongKind as wrong:
                raise WrongKind(f"entry {name} {wrong.args[0]}") from None
        kept = Frozen((name, each) for name, each in entries.items() if each is not None)
        if len(kept) > self.longest:
            raise WrongKind
        return kept
