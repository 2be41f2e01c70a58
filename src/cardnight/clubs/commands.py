"""Everything that can be done to an evening with real cards, as one pure function: `apply`.

A device that has no signal keeps its commands, and the server carries them out later with `apply_late`.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, NamedTuple

from cardnight.clubs import seat_changes
from cardnight.clubs.evening import Evening, blank_game, reseated
from cardnight.clubs.names import folded, read_name
from cardnight.clubs.night import (
    METHODS,
    MOST_PLAYING,
    MOST_SITTINGS,
    Conflict,
    Night,
    Plan,
    Sitting,
    Step,
    guest_id,
    new_night_id,
    table_key,
)
from cardnight.clubs.rotation import WEEKS_REMEMBERED, Finish, next_sitting
from cardnight.clubs.seat_changes import Seating, arrive, name_of
from cardnight.engine.errors import Invalid, NotNow, Refused
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import write_differences
from cardnight.engine.pad_form import MOST_POINTS, read_sum
from cardnight.engine.results import Slot
from cardnight.engine.words import figure, listed, quoted

MOST_STEPS = 30
MOST_AT_ONCE = 25  # commands that a device sends
MOST_REMEMBERED = 2000  # commands' ids


class Command(NamedTuple):
    """Plain JSON."""

    name: str
    arguments: Mapping[str, Any]
    id: str  # made by the sender
    night: str  # the id of the evening that the sender saw


def prepare(evening: Evening, asked: Command, now: datetime, find: Callable[[str], Rules]) -> Command:
    """What a page asked for, with all that would come out otherwise on another machine or a day later."""
    arguments, night = dict(asked.arguments), evening.night
    if asked.name == "begin":
        if night and asked.id in night.done:
            return asked
        if night and night.id != asked.night:
            raise _overtaken()
        last = night or next(iter(evening.past), None)
        start = arguments.pop("start", "")
        lists = {"coming": evening.usual.coming, "last": _came(last) if last else []}
        arguments["present"] = [each for each in lists.get(str(start), ()) if each in evening.members]
        arguments["house"] = write_differences(find(str(arguments.get("rules", ""))))
        taken = [each.id for each in (night, *evening.past) if each]
        return asked._replace(arguments=arguments, night=new_night_id(taken, now))
    if asked.name == "seat" and night and asked.id not in night.done:
        present = [each for each in night.present if each in evening.names]
        sitting = next_sitting(night, present, evening.past, finishes(evening, night))
        return asked._replace(arguments=arguments | {"game": asked.id, "tables": sitting.tables})
    if asked.name in SEAT_CHANGES:
        number, slots = (
            (night.number_of(str(arguments.get("game"))), night.paper_tables()) if night else (0, {})
        )
        begun = [slot.table for slot in slots if slot.sitting == number and evening.has_begun(slot)]
        return asked._replace(arguments=arguments | {"begun": begun})
    return asked


def _came(night: Night) -> list[int]:
    return list(
        dict.fromkeys([*night.present, *(each for sitting in night.sittings for each in sitting.seated)])
    )


def finishes(evening: Evening, night: Night) -> dict[int, Finish]:
    """How each person did in the latest game, among those who played it out."""
    ids, found = {name: person for person, name in evening.names.items()}, dict[int, Finish]()
    for game in (each for each in evening.games if each.slot and each.slot.sitting == len(night.sittings)):
        stayed = [side for side in range(len(game.sides)) if side not in game.left_early]
        order = sorted((game.totals[side] for side in stayed), reverse=not game.low_wins)
        for side in stayed:
            finish = Finish(order.index(game.totals[side]), len(order))
            found |= {ids[name]: finish for name in game.sides[side] if name in ids}
    return found


def apply(before: Evening, command: Command) -> Evening:
    """The evening after a prepared command, or a refusal."""
    if before.night and command.id in before.night.done:
        return before
    evening = _copy(before)
    if command.name == "begin":
        _begin(evening, command.night, **command.arguments)
    night = evening.night
    if night is None or night.id != command.night:
        raise _overtaken()
    if night.online:
        raise NotNow("online", "This evening is online. Its tables have their own host’s controls.")
    if change := SEAT_CHANGES.get(command.name):
        arguments = dict(command.arguments)
        seating = Seating(evening, night, arguments.pop("game"), arguments.pop("begun", ()))
        was, present = asdict(seating.sitting), set(night.present)
        label, left = change(seating, **arguments), sorted(present - set(night.present))
        night.steps.append(Step(command.id, label, len(night.sittings), seating.number, was, left))
    elif command.name != "begin":
        COMMANDS[command.name](evening, night, **command.arguments)
    if not evening.over:
        seated = set(night.sitting.seated)
        night.sitting.resting = [each for each in night.present if each not in seated]
    night.steps, night.done = night.steps[-MOST_STEPS:], [*night.done, command.id][-MOST_REMEMBERED:]
    _follow_seats(before, evening, night)
    return evening


def apply_late(before: Evening, command: Command) -> Evening:
    """The evening may have gone on meanwhile. What no longer fits becomes a conflict, and is not lost."""
    night, arguments, conflict = before.night, command.arguments, None
    if night and command.id in night.done:
        return before
    if night and command.name == "seat" and arguments["after"] != night.sitting.id:
        text = f"Two devices each seated a game. Both are kept: the later is game {len(night.sittings) + 1}."
        conflict = Conflict(command.id, text)
        command = command._replace(arguments={**arguments, "after": night.sitting.id})
    try:
        evening = apply(before, command)
    except Refused as refusal:
        if night is None:
            raise
        evening, conflict = _copy(before), _conflict(before, command, refusal)
    if conflict and evening.night:
        evening.night.conflicts.append(conflict)
        evening.night.done.append(command.id)
    return evening


def _conflict(evening: Evening, command: Command, refusal: Refused) -> Conflict:
    given = command.arguments
    if command.name == "totals":
        totals = [read_sum(each) or 0 for each in given["totals"]]
        text = "Other totals were entered on a device with no signal."
        return Conflict(command.id, text, given["game"], given["table"], given["sides"], totals)
    people = [evening.names.get(given[key], "") for key in ("person", "other", "heir") if key in given]
    what = f"{command.name.replace('-', ' ')} {listed([*filter(None, people)] or [''])}".strip()
    return Conflict(command.id, f"A change from a device with no signal was not made ({what}). {refusal}")


def _copy(evening: Evening) -> Evening:
    night = evening.night and Night.restore(evening.night.snapshot())
    return replace(evening, night=night, under_way=dict(evening.under_way))


def _overtaken() -> NotNow:
    return NotNow("stale", "The evening has changed since you looked. Look again.")


def _follow_seats(before: Evening, evening: Evening, night: Night) -> None:
    """A result counts for whoever is in its seats."""
    was = before.night
    if not was or was.id != night.id or was.sittings == night.sittings:
        return
    for slot in night.paper_tables().keys() & was.paper_tables().keys():
        old, new = (each.named_sides(slot, evening.members) for each in (was, night))
        if old != new and (game := evening.result(slot)):
            evening.put(reseated(game, old, new))


def _begin(
    evening: Evening,
    night_id: str,
    /,
    rules: str,
    house: dict[str, Any],
    size: int,
    method: str,
    present: list[int],
) -> None:
    if evening.night:
        evening.past = [evening.night, *evening.past][:WEEKS_REMEMBERED]
    plan = next((deepcopy(each.plan) for each in evening.past if not each.online), Plan())
    night = Night(night_id, house, size, False, False, rules_key=rules, plan=plan)
    if size not in night.sizes:
        sizes = listed([*map(str, night.sizes)] or ["two or more"], "or")
        raise Invalid("bad-size", f"{night.rules.name} needs tables of {sizes}.")
    night.present = [each for each in dict.fromkeys(present) if each in evening.members][:MOST_PLAYING]
    evening.night, evening.over, evening.games, evening.under_way = night, False, [], {}
    _set_method(evening, night, method)


def _check_in(evening: Evening, night: Night, person: int, here: bool) -> None:
    if here:
        arrive(evening, night, person)
    elif person in night.present:
        night.present.remove(person)


def _add_guest(evening: Evening, night: Night, name: str) -> None:
    name = read_name(name)
    known = {folded(each): person for person, each in evening.names.items()}
    if folded(name) not in known:
        if len(night.guests) >= MOST_PLAYING:
            raise Invalid("bad-count", f"An evening takes {MOST_PLAYING} guests.")
        night.guests.append(name)
    person = known.get(folded(name), guest_id(name))
    if person in night.present:
        raise Invalid("name-taken", f"{evening.names[person]} is here already. Add an initial, perhaps.")
    arrive(evening, night, person)


def _set_method(_evening: Evening, night: Night, method: str) -> None:
    if method not in METHODS:
        raise Invalid("bad-method", f"There is no way of seating called {quoted(method)}.")
    night.plan.method = method


def _wish(evening: Evening, night: Night, kind: str, person: int, other: int, wanted: bool) -> None:
    """Two people as a pair or apart, or one kept at the table whose number is `other`."""
    if kind not in ("pairs", "apart", "kept"):
        raise Invalid("bad-wish", f"There is no wish called {quoted(kind)}.")
    two = [person, other] if kind == "kept" else sorted((person, other))
    wishes = [each for each in getattr(night.plan, kind) if each != two]
    if wanted and kind == "kept":
        if not 1 <= other <= seat_changes.MOST_TABLES:
            raise Invalid(
                "bad-wish", f"{name_of(evening, person)} needs a table from 1 to {seat_changes.MOST_TABLES}."
            )
        name_of(evening, person)
        wishes = [each for each in wishes if each[0] != person]
    elif wanted:
        if name_of(evening, person) == name_of(evening, other):
            raise Invalid("bad-wish", "Choose two different people.")
        opposite = night.plan.apart if kind == "pairs" else night.plan.pairs
        opposite[:] = [each for each in opposite if each != two]
        wishes = [each for each in wishes if kind == "apart" or not {*each} & {*two}]
    setattr(night.plan, kind, [*wishes, two] if wanted else wishes)


def _seat(evening: Evening, night: Night, after: str, game: str, tables: list[list[int]]) -> None:
    """`after` is the id of the game that the organiser saw."""
    if after != night.sitting.id:
        raise _overtaken()
    if len(night.sittings) >= MOST_SITTINGS:
        raise Invalid("too-many", f"An evening has at most {MOST_SITTINGS} games. Start another.")
    people = [person for seats in tables for person in seats]
    if len({*people}) < len(people) or len(people) > MOST_PLAYING or {*map(len, tables)} - night.sizes.keys():
        raise Invalid("bad-seating", "These tables do not fit the rules, or someone has two seats.")
    night.steps.append(Step(game, f"Game {len(night.sittings) + 1} seated", len(night.sittings), 0, None, []))
    night.sittings.append(Sitting([[*seats] for seats in tables], [], id=game))


def _undo(evening: Evening, night: Night, step: str) -> None:
    if not night.steps or night.steps[-1].id != step:
        raise NotNow("stale", "Something else has been changed since, so that cannot be undone.")
    last, tables = night.steps.pop(), night.paper_tables()
    del night.sittings[last.games :]
    if last.was:
        night.sittings[last.number - 1] = Sitting(**last.was)
    night.present += [each for each in last.left if each not in night.present]
    for slot in sorted(tables.keys() - night.paper_tables().keys()):
        if evening.has_begun(slot):
            raise NotNow("has-begun", f"Table {slot.table} has scores. Delete its pad or its result first.")


def read_total(typed: str) -> int:
    if (points := read_sum(typed)) is None or abs(points) > MOST_POINTS:
        raise Invalid("bad-total", f"{quoted(typed)} is not a score. Type a whole number, or a sum.")
    return points


def _totals(
    evening: Evening,
    night: Night,
    game: str,
    table: int,
    totals: list[str],
    sides: list[list[str]],
    seen: list[int],
) -> None:
    """`sides` and `seen` are the names and any result that the sender saw."""
    slot, points = Seating(evening, night, game).slot(table), tuple(map(read_total, totals))
    if (standing := evening.result(slot)) and standing.totals == points:
        return
    if standing and list(standing.totals) != seen:
        raise NotNow(
            "stale", f"Table {table} now has {listed([*map(figure, standing.totals)], 'to')}. Look again."
        )
    _put_totals(evening, night, slot, sides, points)


def _put_totals(
    evening: Evening, night: Night, slot: Slot, sides: list[list[str]], points: tuple[int, ...]
) -> None:
    if slot not in night.paper_tables():
        raise NotNow("stale", f"Nobody sits at table {slot.table} now.")
    blank = blank_game(night, slot, evening.members)
    if not len(points) == len(sides) >= len(blank.sides) or len(points) > seat_changes.MOST_AT_A_TABLE:
        raise Invalid("bad-total", f"Table {slot.table} has {len(blank.sides)} totals, not {len(points)}.")
    typed = replace(blank, sides=tuple(tuple(map(read_name, side)) for side in sides), rounds=(points,))
    if not all(typed.sides):
        raise Invalid("bad-total", "Each total needs a name.")
    evening.put(reseated(typed, (), night.named_sides(slot, evening.members)))
    evening.under_way.pop(table_key(slot), None)


def _settle(evening: Evening, night: Night, conflict: str, accept: bool) -> None:
    """Take the result that came late, or keep what stands."""
    for each in (each for each in night.conflicts if each.id == conflict and accept):
        _put_totals(
            evening, night, Seating(evening, night, each.game).slot(each.table), each.sides, (*each.totals,)
        )
    night.conflicts = [each for each in night.conflicts if each.id != conflict]


def _end(evening: Evening, _night: Night) -> None:
    evening.over = True


# These take `game`, a sitting's id, and can be undone.
SEAT_CHANGES: dict[str, Callable[..., str]] = {
    "move": seat_changes.move,
    "swap": seat_changes.swap,
    "leave": seat_changes.leave,
    "add-table": seat_changes.add_table,
    "close-table": seat_changes.close_table,
}
COMMANDS: dict[str, Callable[..., None]] = {
    "begin": _begin,
    "check-in": _check_in,
    "add-guest": _add_guest,
    "method": _set_method,
    "wish": _wish,
    "seat": _seat,
    "undo": _undo,
    "totals": _totals,
    "settle": _settle,
    "end": _end,
}
