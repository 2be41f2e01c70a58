"""What a score pad needs of a group: its names and rules, and a place for the finished game."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardnight.core.rules import Rules
from cardnight.groups.directory import Directory
from cardnight.groups.errors import GroupRefusal, Missing
from cardnight.groups.group import Group
from cardnight.groups.night import NIGHT_ID
from cardnight.store.history import Played, Slot, game_id


class Seated(NamedTuple):
    """One table of a club night with real cards."""

    rules: Rules  # not yet resolved
    names: list[str]  # by seat


def write_table(slot: Slot) -> str:
    """How a pad's address names a table of a club night."""
    return f"{slot.night}.{slot.sitting}.{slot.table}"


def _read_table(table: str) -> Slot | None:
    found = re.fullmatch(rf"({NIGHT_ID})\.([1-9]\d{{0,2}})\.([1-9]\d?)", table, re.ASCII)
    return Slot(found[1], int(found[2]), int(found[3])) if found else None


def seated(group: Group, table: str) -> Seated:
    slot, night = _read_table(table), group.tonight
    if slot and night and not night.online and slot.night == night.id and slot.sitting <= len(night.sittings):
        for seats in night.sittings[slot.sitting - 1].tables[slot.table - 1 : slot.table]:
            return Seated(night.rules, group.names_of(seats))
    raise Missing("no-such-table", "That table is not part of tonight's play. Look at the group's page.")


def keep(
    directory: Directory,
    group_id: str,
    source: str,
    rules: Rules,
    names: Sequence[str],
    rounds: Sequence[Sequence[int]],
    table: str = "",
) -> None:
    """Put a pad's game into the history, or correct it there. With no rounds, take it out.

    `source` is the same each time for one game. `names` are by seat, `rules` are resolved for them,
    and each round is by side.
    """
    if rounds:
        slot = _read_table(table)
        game = Played.under(rules, source, "cards", names, rounds, slot)
        directory.store.keep(group_id, game)
        # A table plays one game at a sitting, so this takes the place of typed totals or another pad's.
        for other in directory.store.games(group_id, slot.night) if slot else ():
            if other.slot == slot and other.id != game.id:
                directory.store.forget(group_id, other.id)
    else:
        directory.store.forget(group_id, game_id(source))


def keep_totals(directory: Directory, group: Group, table: str, totals: Sequence[int]) -> None:
    """A club table's result without its rounds. Entered again, it is corrected."""
    rules, names = seated(group, table)
    rules, slot = rules.for_players(len(names)), _read_table(table)
    if len(totals) != rules.sides(len(names)):
        raise GroupRefusal(
            "bad-total", f"This table has {rules.sides(len(names))} totals, not {len(totals)}."
        )
    game = replace(Played.under(rules, f"totals/{table}", "cards", names, [totals], slot), cut_short=False)
    if slot and any(
        each.slot == slot and each.id != game.id for each in directory.history(group, slot.night)
    ):
        raise GroupRefusal("on-a-pad", "This table's game is on a score pad. Correct it there.")
    directory.store.keep(group.id, game)
