"""Reading a position, which is a round written as a dict, and dealing the cards that it leaves out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from cardnight.engine.cards import HIDDEN, Card, read_cards
from cardnight.engine.house_rules.kinds import Choice, Flag, Kind, ListOf, Number, Text, WrongKind
from cardnight.engine.shuffles import Shuffle
from cardnight.engine.words import quoted, suggestion

T = TypeVar("T")

_TEXT = Text(5000)


def bad_position(key: str, cause: str) -> ValueError:
    return ValueError(f"position: {key} {cause}")


class Position:
    """A position's keys, read by kind. Every error names its key."""

    def __init__(self, table: Mapping[str, object]) -> None:
        if not isinstance(table, Mapping):
            raise ValueError(f"position must be a table, not {quoted(table)}.")
        self._table = table
        self._known: set[str] = set()

    def get(self, key: str, kind: Kind, default: Any) -> Any:
        self._known.add(key)
        raw = self._table.get(key)
        if raw is None:
            return default
        try:
            return kind.read(raw, None)
        except WrongKind:
            raise bad_position(key, f"must be {kind.wanted}, not {quoted(raw)}.") from None

    def number(self, key: str, low: int, high: int, default: T) -> int | T:
        number: int | T = self.get(key, Number(low, high), default)
        return number

    def flag(self, key: str) -> bool:
        return bool(self.get(key, Flag(), False))

    def choice(self, key: str, *options: str) -> str:
        """One of the options; the first is the default."""
        return str(self.get(key, Choice(options), options[0]))

    def cards(self, key: str, default: Sequence[Card] = ()) -> list[Card]:
        text = self.get(key, _TEXT, None)
        return list(default) if text is None else self._parsed(key, text, read_cards)

    def each(self, key: str, count: int, parse: Callable[[str], T], default: str) -> list[T]:
        """A text for each seat or side. A shorter list leaves the rest at the default."""
        texts = self.get(key, ListOf(_TEXT, 0, count), ())
        return [self._parsed(key, text, parse) for text in (*texts, *[default] * (count - len(texts)))]

    def refuse_other_keys(self) -> None:
        for key in self._table:
            if key not in self._known:
                raise ValueError(f"position has no key {quoted(key)}. {suggestion(key, self._known)}")

    @staticmethod
    def _parsed(key: str, text: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise bad_position(key, f"cannot be read. {error}") from None


class Dealer:
    """Deals the cards that a position does not place."""

    def __init__(self, pack: Iterable[Card], placed: Iterable[Card], shuffle: Shuffle) -> None:
        copies, used = Counter(pack), Counter(placed)
        del used[HIDDEN]
        for card, count in used.items():
            if count > copies[card]:
                raise ValueError(f"position: it has {count} of {card}, but the decks hold {copies[card]}.")
        self._rest = sorted((copies - used).elements())
        self._shuffle = shuffle
        self._shuffled = self._passed = False

    def fill(self, cards: list[Card], prefer: Callable[[Card], bool] | None = None) -> None:
        """Deal a card for each `HIDDEN`: one that `prefer` likes, while there is one."""
        hidden = [index for index, card in enumerate(cards) if card == HIDDEN]
        if not hidden:
            return
        rest = self._rest
        if len(hidden) > len(rest):
            raise ValueError("position: it needs more cards than the decks hold.")
        # Passing over a card leaves it on top, which the next free deal must not favour.
        if not self._shuffled or (prefer is None and self._passed):
            self._shuffle(rest)
            self._shuffled, self._passed = True, False
        for index in hidden:
            place = 0
            if prefer and not prefer(rest[0]):
                place = next((n for n, card in enumerate(rest) if prefer(card)), 0)
                self._passed = self._passed or place > 0
            cards[index] = rest.pop(place)

    def count(self, wanted: Callable[[Card], bool]) -> int:
        """How many such cards are left."""
        return sum(map(wanted, self._rest))

    def fill_from(self, cards: list[Card], among: list[Card], most: int) -> None:
        """Deal up to `most` hidden cards from `among`, as far as those are left. They are taken out of it."""
        self._shuffle(among)
        for index in [index for index, card in enumerate(cards) if card == HIDDEN][: max(most, 0)]:
            while among and among[-1] not in self._rest:
                among.pop()
            if among:
                cards[index] = among.pop()
                self._rest.remove(cards[index])
                self._passed = True

    def fill_stock(self, stock: list[Card], size: int | None) -> None:
        """Complete a stock whose top is its last card. Cards beyond `size` are out of play."""
        self.fill(stock)
        most = len(stock) + len(self._rest)
        if size is not None and not len(stock) <= size <= most:
            raise bad_position("stock_size", f"must be from {len(stock)} to {most} here, not {size}.")
        under = [HIDDEN] * ((most if size is None else size) - len(stock))
        self.fill(under)
        stock[:0] = under


def unseen(count: int) -> str:
    """The text of so many cards that have not been seen."""
    return " ".join(["??"] * count)
