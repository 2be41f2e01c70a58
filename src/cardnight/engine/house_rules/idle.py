"""Rules that are set but do nothing, and why."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from cardnight.engine.catalogue import GAMES, preset
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import differences
from cardnight.engine.house_rules.kinds import Choice, Flag, Off
from cardnight.engine.house_rules.rules_sheet import write_rules_sheet
from cardnight.engine.words import counted, listed

# Each try writes two rules sheets, and the editor asks after every change.
_TRIES = 300


def idle_rules(rules: Rules, players: int) -> dict[str, str]:
    """Of rules that are not yet resolved: each difference from the preset that leaves the game as it was."""
    base, house = preset(rules.based_on), differences(rules)
    # A rule that another follows has its effect through that one.
    followed = {each.follows for name, each in rules.declarations().items() if name in house}
    rest = {name: {key: value for key, value in house.items() if key != name} for name in house}
    idle = [
        name
        for name in house
        if name not in followed and _matters(base, rest[name], {name: house[name]}, players) is False
    ]
    return {
        name: _why(base, rest[name], {name: house[name]}, players, _TRIES // len(idle) ** 2) for name in idle
    }


def _matters(base: Rules, others: Mapping[str, Any], change: Mapping[str, Any], players: int) -> bool | None:
    """Whether the rules sheet, which says all that is played, tells the change. None for a clash."""
    without, changed = base.with_house(others), base.with_house({**others, **change})
    if changed.clashes(players):
        return None
    if without.clashes(players):
        return True
    before, after = (write_rules_sheet(each, players, other_counts=False) for each in (without, changed))
    return before.paragraphs != after.paragraphs


def _why(base: Rules, others: Mapping[str, Any], change: Mapping[str, Any], players: int, tries: int) -> str:
    [name], lead = change, f"As the other rules stand, this changes nothing for {counted(players, 'player')}."
    if counts := [str(count) for count in base.player_counts if _matters(base, others, change, count)]:
        return f"{lead} It does for {listed(counts, 'or')}."
    declared = base.declarations()
    nearest = sorted(
        (other for other in base.offered() if other != name),
        key=lambda other: (declared[other].topic != declared[name].topic, other not in others),
    )
    for other, value in islice(
        ((each, value) for each in nearest for value in _other_values(base, each)), tries
    ):
        if _matters(base, {**others, other: value}, change, players):
            return f"{lead} It depends on “{declared[other].label}” ({other})."
    return lead


def _other_values(base: Rules, name: str) -> Iterator[object]:
    """A rule's options, and its figure in the other presets of the game."""

    kind = base.declarations()[name].kind
    for each in getattr(kind, "kinds", (kind,)):
        if isinstance(each, Flag):
            yield from (True, False)
        elif isinstance(each, Choice):
            yield from each.options
        elif isinstance(each, Off):
            yield None
    if not isinstance(kind, Flag | Choice):
        yield from {getattr(each, name) for each in GAMES[base.family].presets} - {getattr(base, name)}
