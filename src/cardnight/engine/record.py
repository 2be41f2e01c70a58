"""The game record: rules, the real order of every shuffle, and the moves, as JSON."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_args

from cardnight.engine.cards import read_cards, write_cards
from cardnight.engine.catalogue import read_rules, write_rules
from cardnight.engine.files import FORMAT, check_format, read_json, read_text
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.rule_changes import When
from cardnight.engine.shuffles import Order
from cardnight.engine.words import quoted, without_controls

MOST_BYTES = 16 * 1024 * 1024
_MOST_LISTS = 100_000
_LONGEST_TEXT = 200
_MOST_POINTS = 10**9
# Only a record that needs it says so, and any other opens in the first release too.
_NEWEST_FORMAT = 2
ALLOWED = "allowed "  # before a move that the table allowed once


class Adjustment(NamedTuple):
    """Points that a person added to one side's score for a round."""

    side: int
    label: str
    points: int


class RulesChange(NamedTuple):
    after: int  # so many moves of the round
    when: When
    rules: Rules


def read_step(step: str) -> tuple[str, str, bool]:
    """One of a round's `moves`: its seat, its notation, and whether it was allowed once."""
    seat, _, move = step.strip().partition(" ")
    return seat, move.removeprefix(ALLOWED), move.startswith(ALLOWED)


@dataclass
class RecordedRound:
    shuffles: list[Order] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # "SEAT MOVE"
    scores: tuple[int, ...] | None = None  # None while it is in play
    adjustments: list[Adjustment] = field(default_factory=list)  # `scores` include them
    adjusted_first: bool = False  # before it was decided whether the game goes on
    changes: list[RulesChange] = field(default_factory=list)

    def adjustments_made(self, first: bool) -> list[tuple[int, int]]:
        """Sides and points: those that count toward ending the game, or those that do not."""
        return [(side, points) for side, _, points in self.adjustments if self.adjusted_first == first]

    @property
    def format(self) -> int:
        is_new = self.changes or self.adjustments_made(True) or any(read_step(step)[2] for step in self.moves)
        return _NEWEST_FORMAT if is_new else FORMAT

    def to_json(self) -> dict[str, Any]:
        rare = {
            "adjustments": [each._asdict() for each in self.adjustments],
            "adjusted_first": bool(self.adjustments_made(True)),
            "changes": [each._asdict() | {"rules": write_rules(each.rules)} for each in self.changes],
        }
        usual = {"shuffles": [*map(write_cards, self.shuffles)], "moves": self.moves, "scores": self.scores}
        return usual | {key: value for key, value in rare.items() if value}


@dataclass
class Record:
    rules: Rules
    players: int
    rounds: list[RecordedRound]
    seed: int | None = None  # only for rounds not dealt yet
    position: dict[str, Any] | None = None

    def to_json(self) -> str:
        stored = {
            "format": max((each.format for each in self.rounds), default=FORMAT),
            "rules": write_rules(self.rules),
            "players": self.players,
            "seed": self.seed,
            "position": self.position,
            "rounds": [each.to_json() for each in self.rounds],
        }
        return json.dumps(stored, indent=1) + "\n"

    def save(self, path: Path) -> None:
        # Written beside it first, so that a full disk cannot spoil an earlier record.
        draft = path.with_name(path.name + ".part")
        try:
            draft.write_text(self.to_json(), encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise OSError(error.errno, error.strerror, str(path)) from None

    @classmethod
    def load(cls, path: Path) -> "Record":
        return cls.read(read_text(path, MOST_BYTES), str(path))

    @classmethod
    def read(cls, text: str, file_name: str) -> "Record":
        stored = read_json(text, file_name, "a whole game record", _MOST_LISTS)
        try:
            return _read(stored)
        except ValueError as error:
            raise ValueError(f"{file_name}: {error}") from None


_JSON_NAMES = {dict: "an object", list: "a list", int: "a whole number", str: "a text", bool: "true or false"}


def _typed(value: Any, kind: type, place: str, optional: bool = False) -> Any:
    if type(value) is kind or (optional and value is None):
        return value
    found = "is missing" if value is None else f"must be {_JSON_NAMES[kind]}, not {quoted(value)}"
    raise ValueError(f"this is not a game record: {place} {found}.")


def _list_of(value: Any, kind: type, place: str) -> list[Any]:
    return [_typed(each, kind, f"an entry of {place}") for each in _typed(value, list, place)]


def _shown(value: Any, place: str) -> str:
    """A text that goes on a page or to a terminal."""
    if len(_typed(value, str, place)) > _LONGEST_TEXT:
        raise ValueError(f"{place} has more than {_LONGEST_TEXT} characters.")
    return without_controls(value)


def _read_adjustment(stored: dict[str, Any], place: str) -> Adjustment:
    side, points = (_typed(stored.get(key), int, f"{key} of {place}") for key in ("side", "points"))
    if abs(points) > _MOST_POINTS:
        raise ValueError(f"{place} gives or takes more than {_MOST_POINTS:,} points.")
    return Adjustment(side, _shown(stored.get("label"), f"label of {place}"), points)


def _read_rules(stored: dict[str, Any]) -> Rules:
    names = {key: _shown(stored.get(key, ""), f"{key} of rules") for key in ("family", "name", "based_on")}
    return read_rules(stored | names)


def _read_change(stored: dict[str, Any], place: str, moves: int) -> RulesChange:
    after, when = _typed(stored.get("after"), int, f"after of {place}"), stored.get("when")
    if not 0 <= after <= moves or when not in get_args(When) or (when == "new-deal" and after):
        raise ValueError(f"{place} cannot begin {quoted(when)} after {quoted(after)} moves.")
    return RulesChange(
        after, stored["when"], _read_rules(_typed(stored.get("rules"), dict, f"rules of {place}"))
    )


def _read(stored: Any) -> Record:
    check_format(_typed(stored, dict, "the whole file"), _NEWEST_FORMAT)
    rounds = []
    for number, each in enumerate(_list_of(stored.get("rounds"), dict, "rounds"), 1):
        shuffles = _list_of(each.get("shuffles"), str, f"shuffles of round {number}")
        moves = _list_of(each.get("moves"), str, f"moves of round {number}")
        scores = each.get("scores")
        scores = None if scores is None else tuple(_list_of(scores, int, f"scores of round {number}"))
        adjustments = [
            _read_adjustment(one, f"an adjustment of round {number}")
            for one in _list_of(each.get("adjustments", []), dict, f"adjustments of round {number}")
        ]
        orders = [tuple(read_cards(order)) for order in shuffles]
        first = _typed(each.get("adjusted_first", False), bool, f"adjusted_first of round {number}")
        changes = [
            _read_change(one, f"a change of rules in round {number}", len(moves))
            for one in _list_of(each.get("changes", []), dict, f"changes of round {number}")
        ]
        rounds.append(RecordedRound(orders, moves, scores, adjustments, first, changes))
    if not rounds:
        raise ValueError("this is not a game record: it has no round.")
    return Record(
        rules=_read_rules(_typed(stored.get("rules"), dict, "rules")),
        players=_typed(stored.get("players"), int, "players"),
        rounds=rounds,
        seed=_typed(stored.get("seed"), int, "seed", optional=True),
        position=_typed(stored.get("position"), dict, "position", optional=True),
    )
