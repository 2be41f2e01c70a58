"""Everything that can be done to a score pad, as one pure function: `apply`.

It reads no clock and no storage, and its caller decides who may write.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardnight.engine.catalogue import write_rules
from cardnight.engine.errors import Invalid
from cardnight.engine.files import FORMAT
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.pad_form import Answers, Entry, PadRefusal
from cardnight.engine.results import in_sides
from cardnight.engine.words import quoted
from cardnight.scorepad.pad import Json, Pad

MOST_CHANGES = 1000
_LONGEST_NAME = 100


class Command(NamedTuple):
    """Plain JSON."""

    name: str
    arguments: Mapping[str, Any]
    id: str  # made by the sender, so that a command that is sent again is carried out once


class Outcome(NamedTuple):
    pad: Pad
    change: Json | None  # for the log. None if the pad has this command already.


def new_heading(rules: Rules, names: Sequence[str], dealer: int) -> Json:
    """What `Pad.restore` makes an empty pad from."""
    resolved = rules.for_players(len(names))
    for seat, name in enumerate(names):
        if name.casefold() in (other.casefold() for other in names[:seat]):
            raise Invalid("name-taken", f"Two players are called {quoted(name)}. Add an initial to one.")
    if not 0 <= dealer < len(names):
        raise Invalid("no-such-seat", "The first dealer must be one of the players.")
    return {"format": FORMAT, "rules": write_rules(resolved), "names": list(names), "dealer": dealer}


def apply(pad: Pad, command: Command, now: float) -> Outcome:
    """The pad after the command, or a `PadRefusal`."""
    if command.id in pad.changes:
        return Outcome(pad, None)
    if pad.seq >= MOST_CHANGES:
        raise PadRefusal("pad-full", f"A pad takes {MOST_CHANGES:,} changes. Start another.")
    details = COMMANDS[command.name](pad, **command.arguments)
    change = {"format": FORMAT, "id": command.id, "kind": command.name, "at": now, **details}
    return Outcome(pad.after(change), change)


def command_behind(pad: Pad, change: Json) -> Command:
    """The command that makes this entry of another copy's log, when it is applied to `pad`."""
    arguments: Json = {
        key: change[key] for key in ("round", "table", "sides", "overruled", "stopped") if key in change
    }
    if "round" in arguments:
        arguments["version"] = _version(pad, change["round"])
    if change["kind"] == "write":
        arguments["copied"] = {key: change.get(key, []) for key in ("joined", "absent")}
    return Command(change["kind"], arguments, str(change["id"]))


def _write(
    pad: Pad,
    round: int,
    version: int,
    table: Answers,
    sides: list[Answers],
    overruled: Sequence[str] = (),
    copied: Json | None = None,
) -> Json:
    """The next round, or a correction. `version` is the one that the sender saw, or 0 for none.

    One that is `copied` says who had `joined` and who was `absent`, whoever is seated by now.
    """
    name = f"{pad.round_word} {round}"
    if not 1 <= round <= len(pad.rounds) + 1:
        raise PadRefusal("no-such-round", f"{name} must wait until the one before it is saved.")
    _check_version(pad, round, version)
    if round > len(pad.rounds) and pad.over:
        raise PadRefusal("game-over", f"The game is over, so there is no {name.lower()}.")
    if copied:
        pad = _with_joined(pad, copied["joined"])
    entry, _, missing, questions, absent, stored = pad.review(
        round, Entry(table, sides), copied["absent"] if copied else None
    )
    if missing:
        raise PadRefusal("unfinished", f"{missing[0]}.")
    # The questions name the sides, which an organiser may have renamed since.
    if not (set(questions) <= set(overruled) or (copied and len(questions) <= len(overruled))):
        raise PadRefusal("questioned", " ".join(questions))
    lines = [[list(line) for line in side] for side in stored]
    seats = {"joined": pad.latecomers, "absent": absent}
    details = {"round": round, **entry._asdict(), "lines": lines, "overruled": questions}
    return details | {key: each for key, each in seats.items() if each}


def _with_joined(pad: Pad, joined: Sequence[str]) -> Pad:
    if not all(isinstance(name, str) and 0 < len(name) <= _LONGEST_NAME for name in joined):
        raise PadRefusal("bad-entry", "A latecomer needs a name.")
    if joined and not pad.has_room(len(joined)):
        raise PadRefusal("no-room", "This game has no room for another player.")
    return replace(
        pad, seated=(*in_sides(pad.rules, pad.names), *((name,) for name in joined)), left_early=()
    )


def _undo(pad: Pad, round: int, version: int) -> Json:
    """Take back a round's latest correction or, where the last round has none, the round itself."""
    if not 1 <= round <= len(pad.rounds):
        raise PadRefusal("no-such-round", f"{pad.round_word} {round} is not on the pad.")
    _check_version(pad, round, version)
    if len(pad.rounds[round - 1]) == 1 and round < len(pad.rounds):
        raise PadRefusal("nothing-to-undo", "Only the last one can be taken back. Correct this one instead.")
    return {"round": round}


def _stop(pad: Pad, stopped: bool) -> Json:
    """End the game as it stands, or play on after all."""
    if stopped and not pad.rounds:
        raise PadRefusal("no-rounds", "Nothing is scored yet.")
    return {"stopped": stopped}


def _version(pad: Pad, round: int) -> int:
    return pad.rounds[round - 1][-1].version if round <= len(pad.rounds) else 0


def _check_version(pad: Pad, round: int, version: int) -> None:
    if version != _version(pad, round):
        raise PadRefusal("stale", f"{pad.round_word} {round} has changed on the pad since you opened it.")


COMMANDS: dict[str, Callable[..., Json]] = {"write": _write, "undo": _undo, "stop": _stop}
