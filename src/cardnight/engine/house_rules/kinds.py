"""The kinds of value that a house rule can have. A kind knows its range, and reads what people type."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cardnight.engine.cards import OF_RANK, RANK_NAMES, RANKS, Card, find_rank, rank_plural
from cardnight.engine.words import as_word, listed, quoted

K = TypeVar("K")
V = TypeVar("V")

_RANKS_BY_WORD = {word: rank for n, rank in enumerate(RANKS) for word in (RANK_NAMES[rank], rank_plural(n))}


class Frozen(Mapping[K, V]):
    """A mapping that cannot change, so that rules can be shared and hashed."""

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    # Play reads these often, and `Mapping`'s own are slow.
    def get(self, key: K, default: Any = None) -> Any:
        return self._items.get(key, default)

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class WrongKind(ValueError):
    """A value outside its kind. The text, if any, is more exact than the kind's own `wanted`."""


class Kind(ABC):
    """A type of value. It also decides which control the editor draws."""

    @property
    @abstractmethod
    def wanted(self) -> str:
        """What it accepts, to follow "must be"."""

    @abstractmethod
    def read(self, raw: object, old: Any) -> Any:
        """The value that `raw` stands for. Tables keep from `old` what `raw` does not name."""


def plain(value: Any) -> Any:
    """A rule's value as JSON holds it."""
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value


def rule_name(text: object) -> str:
    """A rule's name as the code spells it."""
    return "_".join(as_word(text).lower().replace("-", " ").split())


def _word(raw: object) -> str | None:
    return "-".join(raw.lower().replace("_", " ").split()) if isinstance(raw, str) else None


@dataclass(frozen=True)
class Flag(Kind):
    @property
    def wanted(self) -> str:
        return "true or false"

    def read(self, raw: object, old: Any) -> bool:
        if isinstance(raw, bool):
            return raw
        if _word(raw) in ("true", "yes", "false", "no"):
            return _word(raw) in ("true", "yes")
        raise WrongKind


@dataclass(frozen=True)
class Off(Kind):
    """The value "none" of a rule that can be switched off."""

    label: str

    @property
    def wanted(self) -> str:
        return "false for none"

    def read(self, raw: object, old: Any) -> None:
        if not (raw is None or raw is False or _word(raw) in ("none", "false")):
            raise WrongKind


@dataclass(frozen=True)
class Number(Kind):
    low: int
    high: int

    @property
    def wanted(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, raw: object, old: Any) -> int:
        if isinstance(raw, int) and not isinstance(raw, bool) and self.low <= raw <= self.high:
            return raw
        raise WrongKind


class Choice(Kind):
    def __init__(self, options: Mapping[str, str] | Sequence[str]) -> None:
        """Each option as a file spells it. A house rule's also have the words that a player would use."""
        self.labels = options if isinstance(options, Mapping) else {}
        self.options = tuple(options)

    @property
    def wanted(self) -> str:
        return listed([f'"{option}"' for option in self.options], "or")

    def read(self, raw: object, old: Any) -> str:
        if (word := _word(raw)) in self.options:
            return str(word)
        raise WrongKind


@dataclass(frozen=True)
class Text(Kind):
    longest: int

    @property
    def wanted(self) -> str:
        return f"a text of at most {self.longest} characters"

    def read(self, raw: object, old: Any) -> str:
        # Half a surrogate pair can come in through JSON, and can never be written out again.
        if isinstance(raw, str) and len(raw) <= self.longest and raw == raw.encode(errors="ignore").decode():
            return raw
        raise WrongKind


class Either(Kind):
    def __init__(self, *kinds: Kind, typed: str = "") -> None:
        """`typed` is the label of the kinds that take figures."""
        self.kinds = kinds
        self.typed = typed

    @property
    def wanted(self) -> str:
        return ", or ".join(kind.wanted for kind in self.kinds)

    def read(self, raw: object, old: Any) -> Any:
        for kind in self.kinds:
            try:
                return kind.read(raw, old)
            except WrongKind as wrong:
                if wrong.args:
                    raise
        raise WrongKind


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind
    shortest: int
    longest: int
    # Where the entries have names. A shorter list has the first of them, and then the last ones.
    labels: tuple[str, ...] = ()

    @property
    def wanted(self) -> str:
        return f"a list of {self.shortest} to {self.longest} entries, each {self.item.wanted}"

    def read(self, raw: object, old: Any) -> tuple[Any, ...]:
        if type(raw) is int and self.shortest <= 1:
            raise WrongKind(f"must be a list, even of one figure: [{raw}]")
        if not isinstance(raw, list | tuple) or not self.shortest <= len(raw) <= self.longest:
            raise WrongKind
        return tuple(self.item.read(each, None) for each in raw)


@dataclass(frozen=True)
class Bands(Kind):
    """Pairs of a threshold and the figure that holds from there on."""

    threshold: Number
    figure: Number
    labels: tuple[str, str]

    @property
    def wanted(self) -> str:
        return f"a list like [[0, 50], [1500, 90]]: rising totals, each with {self.figure.wanted}"

    def read(self, raw: object, old: Any) -> tuple[tuple[int, int], ...]:
        pairs = ListOf(ListOf(self.threshold, 2, 2), 1, 20).read(raw, None)
        starts = [start for start, _ in pairs]
        if starts != sorted(set(starts)):
            raise WrongKind
        return tuple((start, self.figure.read(figure, None)) for start, figure in pairs)


@dataclass(frozen=True)
class Table(Kind):
    """A figure for each of some fixed names. Those not named keep theirs."""

    names: Sequence[str]
    figure: Number
    spell: Callable[[str], str] = str.lower

    @property
    def wanted(self) -> str:
        return f"a table like {{ {self.names[0]} = 1 }}"

    def read(self, raw: object, old: Any) -> Frozen[str, int]:
        if not isinstance(raw, Mapping):
            raise WrongKind
        table: dict[str, int] = {}
        for key, figure in raw.items():
            name = self.spell(str(key).strip())
            if name in table:
                raise WrongKind(f"sets {name} twice")
            if name not in self.names:
                raise WrongKind(f"has no entry {quoted(key)}. It has {listed(self.names)}")
            try:
                table[name] = self.figure.read(figure, None)
            except WrongKind:
                raise WrongKind(f"needs {self.figure.wanted} for {name}, not {quoted(figure)}") from None
        return Frozen({**old, **table})


def by_rank(figure: Number) -> Table:
    return Table(RANKS, figure, _rank_called)


def _rank_called(key: str) -> str:
    number = find_rank(key)
    return _RANKS_BY_WORD.get(key.lower(), key) if number is None else RANKS[number]


@dataclass(frozen=True)
class ByCount(Kind):
    """A figure for each of some counts, such as the size of a set."""

    count: Number
    figure: Number
    labels: tuple[str, str]

    @property
    def wanted(self) -> str:
        return f"a table like {{ 7 = 1000 }}, with counts from {self.count.low} to {self.count.high}"

    def read(self, raw: object, old: Any) -> Frozen[int, int] | None:
        if not isinstance(raw, Mapping) or not all(str(key).isdecimal() and len(str(key)) < 9 for key in raw):
            raise WrongKind
        pairs = [(self.count.read(int(key), None), self.figure.read(raw[key], None)) for key in raw]
        return Frozen(sorted(pairs)) if pairs else None


@dataclass(frozen=True)
class Name(Kind):
    """What a family calls an entry of its own."""

    @property
    def wanted(self) -> str:
        return "a word of at most 24 letters or digits, like kings"

    def read(self, raw: object, old: Any) -> str:
        if isinstance(raw, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,23}", name := rule_name(raw)):
            return name
        raise WrongKind


class Several(ListOf):
    """A list of some choices or names, of which one alone needs no brackets."""

    def __init__(self, item: Kind) -> None:
        super().__init__(item, 0, 20)

    def read(self, raw: object, old: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(super().read([raw] if isinstance(raw, str | int) else raw, None)))

    def members(self, names: tuple[str, ...]) -> frozenset[Any]:
        return frozenset(names)

    def say(self, names: Sequence[str]) -> str:
        labels = getattr(self.item, "labels", {})
        return listed([labels.get(name, name) for name in names], "or")


class CardGroup(NamedTuple):
    one: str  # such as "a wild"
    many: str
    cards: frozenset[Card]


@dataclass(frozen=True)
class _CardName(Kind):
    groups: tuple[str, ...]

    @property
    def wanted(self) -> str:
        return listed(['a rank such as "7", "K" or "Jo"', *(f'"{name}"' for name in self.groups)], "or")

    def read(self, raw: object, old: Any) -> str:
        word = _word(str(raw) if type(raw) is int and 0 < raw < 11 else raw) or ""
        for name in (word, word.removesuffix("s")):
            if name in self.groups or (name := _rank_called(name)) in RANKS:
                return name
        raise WrongKind


class Cards(Several):
    """Some ranks, and groups that a game has a word for."""

    def __init__(self, groups: Mapping[str, CardGroup]) -> None:
        super().__init__(_CardName(tuple(groups)))
        ranks = {
            name: CardGroup(f"a{'n' * (name in 'A8')} {RANK_NAMES[name]}", rank_plural(rank), OF_RANK[rank])
            for rank, name in enumerate(RANKS)
        }
        self._groups = {**ranks, **groups}
        self.labels_by_name = {name: group.many for name, group in self._groups.items()}

    def members(self, names: tuple[str, ...]) -> frozenset[Card]:
        return frozenset[Card]().union(*(self._groups[name].cards for name in names))

    def say(self, names: Sequence[str]) -> str:
        return listed([self._groups[name].one for name in names], "or")

    def say_all(self, names: Sequence[str], joint: str = "or") -> str:
        return listed([self._groups[name].many for name in names], joint)
