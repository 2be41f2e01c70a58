"""An evening as a value: all that its commands and pages need, on a server or on the organiser's device."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from cardnight.clubs.names import folded
from cardnight.clubs.night import Night, table_key
from cardnight.clubs.ranking import FOR_AN_EVENING, Ranking
from cardnight.engine.results import Played, Sides, Slot

Json = dict[str, Any]

EMPTY_SEAT = "Empty seat"


class Progress(NamedTuple):
    """A game that is under way, on a pad or online."""

    status: str  # such as "Round 2"
    sides: Sides
    totals: tuple[int, ...]
    pad: str = ""
    left_early: tuple[int, ...] = ()


class Usual(NamedTuple):
    """What the form that begins an evening starts from."""

    rules: str = ""
    size: int = 4
    coming: Sequence[int] = ()


@dataclass
class Evening:
    group: str  # its id
    title: str
    members: dict[int, str]
    night: Night | None = None
    over: bool = True
    games: list[Played] = field(default_factory=list)
    under_way: dict[str, Progress] = field(default_factory=dict)  # by `table_key`
    past: list[Night] = field(default_factory=list)  # with real cards or not, the latest first
    ranking: Ranking = FOR_AN_EVENING
    usual: Usual = field(default_factory=Usual)
    site: str = ""  # the server's address, for table cards

    @property
    def names(self) -> dict[int, str]:
        """Of members and tonight's guests."""
        return self.night.names(self.members) if self.night else self.members

    @property
    def ranked(self) -> set[str]:
        return set(self.names.values())

    def result(self, slot: Slot) -> Played | None:
        return next((game for game in reversed(self.games) if game.slot and game.slot[:3] == slot[:3]), None)

    def has_begun(self, slot: Slot) -> bool:
        return table_key(slot) in self.under_way or self.result(slot) is not None

    def put(self, game: Played) -> None:
        self.games = [*(each for each in self.games if each.slot != game.slot), game]

    def snapshot(self) -> Json:
        seatings = [replace(each, steps=[], conflicts=[], done=[]).snapshot() for each in self.past]
        return {
            **vars(self),
            "members": list(self.members.items()),
            "night": self.night and self.night.snapshot(),
            "games": [game.to_json() for game in self.games],
            "past": seatings,
            "ranking": asdict(self.ranking),
        }

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        under_way = {
            key: Progress(status, tuple(map(tuple, sides)), tuple(totals), pad, tuple(left))
            for key, (status, sides, totals, pad, left) in stored["under_way"].items()
        }
        return cls(
            stored["group"],
            stored["title"],
            dict(stored["members"]),
            stored["night"] and Night.restore(stored["night"]),
            stored["over"],
            list(map(Played.restore, stored["games"])),
            under_way,
            list(map(Night.restore, stored["past"])),
            Ranking.restore(stored["ranking"]),
            Usual(*stored["usual"]),
            stored["site"],
        )


def blank_game(night: Night, slot: Slot, members: Mapping[int, str]) -> Played:
    """A table's game with real cards, ready for its totals."""
    game = Played.under(night.rules, f"totals/{table_key(slot)}", "cards", [], [], slot)
    sides = tuple(filter(None, night.named_sides(slot, members)))
    return replace(game, day=night.day, sides=sides, cut_short=False)


def reseated(game: Played, before: Sides, now: Sides) -> Played:
    """The game, counted for those who now sit in its sides' places. A side that has gone left early.

    A scorer may have typed the names in any order, so a side is looked for among those seated `before`.
    """
    places: dict[int, int] = {}
    for known in (before, now):
        shared = [
            (-len({*map(folded, names)} & {*map(folded, others)}), side != place, side, place)
            for side, names in enumerate(game.sides)
            for place, others in enumerate(known)
        ]
        for count, _, side, place in sorted(shared):
            if count and side not in places and place not in places.values():
                places[side] = place
    free = (place for place in range(len(now) + len(game.sides)) if place not in places.values())
    found = [places[side] if side in places else next(free) for side in range(len(game.sides))]
    sides = [now[place] if place < len(now) else () for place in found]
    if not any(sides):
        return game
    left = tuple(side for side, names in enumerate(sides) if not names)
    return replace(
        game, sides=tuple(new or old for new, old in zip(sides, game.sides, strict=True)), left_early=left
    )


def latecomers(game: Played, now: Sides) -> Sides:
    """Those who sit there `now`, and have no side in the `reseated` game."""
    return tuple(side for side in now if side and side not in game.sides)


def names_for_a_pad(night: Night, slot: Slot, members: Mapping[int, str]) -> list[str]:
    """By seat, made up with empty seats to a table that the rules have."""
    sitting, names = night.sittings[slot.sitting - 1], night.names(members)
    seats, teams = sitting.tables[slot.table - 1], night.teams_at(sitting, slot.table)
    alike = [size for size, sides in night.sizes.items() if sides == (teams or size)] or list(night.sizes)
    size = min(alike, key=lambda size: (size < len(seats), abs(size - len(seats))))
    return [
        f"{EMPTY_SEAT} {seat}" if person is None else names.get(person, "Guest")
        for seat, person in enumerate([*seats, *[None] * size][:size], 1)
    ]
