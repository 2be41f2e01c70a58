"""A finished game as a group's history holds it, from a table, a score pad or an imported spreadsheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from cardnight.engine.catalogue import GAMES
from cardnight.engine.files import check_format
from cardnight.engine.hashing import hashed
from cardnight.engine.house_rules.base import Rules

Origin = Literal["online", "cards", "sheet"]
Sides = tuple[tuple[str, ...], ...]


class Slot(NamedTuple):
    """A game's place in an evening."""

    night: str  # when it began
    sitting: int
    table: int
    same_cards: bool = False


def game_id(source: str) -> str:
    """Exports show it, so it must not give away a table's or a pad's id. Its letter keeps it a text."""
    return "g" + hashed(source)[:15]


def in_sides(rules: Rules, names: Sequence[str]) -> Sides:
    """`names` are by seat, and `rules` are resolved for them."""
    count = rules.sides(len(names))
    return tuple(tuple(names[side::count]) for side in range(count))


@dataclass(frozen=True)
class Played:
    """A finished game: who played, under which rules, and each round's scores."""

    id: str
    day: date
    origin: Origin
    rules: str  # their name
    based_on: str
    low_wins: bool
    sides: Sides
    rounds: tuple[tuple[int, ...], ...]  # each by side
    slot: Slot | None = None
    cut_short: bool = False  # its totals are then no measure of a whole game
    left_early: tuple[int, ...] = ()  # sides that played only some of it, and so cannot win
    # `sides` as an uploaded spreadsheet wrote them, whoever they were matched to.
    imported_names: Sides = field(default=(), compare=False)

    @classmethod
    def under(
        cls,
        rules: Rules,
        source: str,
        origin: Origin,
        names: Sequence[str],
        rounds: Iterable[Sequence[int]],
        slot: Slot | None = None,
    ) -> Self:
        """A game that ends today."""
        sides = in_sides(rules, names)
        about = rules.name, rules.based_on, GAMES[rules.family].lowest_wins(rules)
        game = cls(game_id(source), date.today(), origin, *about, sides, tuple(map(tuple, rounds)), slot)
        return replace(
            game, cut_short=len(game.rounds) < rules.rounds and not rules.reached_target(game.totals or [0])
        )

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.rounds, strict=True)))

    @cached_property
    def winners(self) -> tuple[int, ...]:
        """A tie is shared, and nobody wins a game played alone."""
        totals = {side: total for side, total in enumerate(self.totals) if side not in self.left_early}
        best = (min if self.low_wins else max)(totals.values())
        return tuple(side for side, total in totals.items() if total == best and len(self.sides) > 1)

    def is_whole(self, side: int) -> bool:
        """Whether this side's total is that of a whole game."""
        return not self.cut_short and side not in self.left_early

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        return replace(self, sides=tuple(tuple(map(new_name, side)) for side in self.sides))

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in self.__dataclass_fields__}
        for name in ("left_early", "imported_names"):
            if not plain[name]:
                del plain[name]
        return {**plain, "day": self.day.isoformat(), "slot": self.slot and self.slot._asdict()}

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        check_format(stored)
        return cls(
            **{name: stored[name] for name in ("id", "origin", "rules", "based_on", "low_wins", "cut_short")},
            day=date.fromisoformat(stored["day"]),
            sides=tuple(map(tuple, stored["sides"])),
            rounds=tuple(map(tuple, stored["rounds"])),
            slot=stored["slot"] and Slot(**stored["slot"]),
            left_early=tuple(stored.get("left_early", ())),
            imported_names=tuple(map(tuple, stored.get("imported_names", ()))),
        )
