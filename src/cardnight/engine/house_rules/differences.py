"""Rules as a name, a preset and the differences from it: the form of a rules file and of saved rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardnight.engine.catalogue import PRESETS, find_preset, preset
from cardnight.engine.errors import BadRules
from cardnight.engine.files import FORMAT, check_format
from cardnight.engine.house_rules.base import Rules, rule_name
from cardnight.engine.house_rules.kinds import Table, plain
from cardnight.engine.words import listed, normalized, quoted, without_controls

LONGEST_NAME = 60


def differences(rules: Rules) -> dict[str, Any]:
    """The least `house` that makes these rules of their preset."""
    base = preset(rules.based_on)
    house: dict[str, Any] = {}
    for name, declared in rules.declarations().items():
        wanted = rules.by_count(name)
        found = (base.with_house(house) if declared.follows in house else base).by_count(name)
        for players in (count for count in wanted if wanted[count] != found[count]):
            value = wanted[players]
            if isinstance(declared.kind, Table) and declared.follows in house:
                value = settled(wanted)
            elif isinstance(declared.kind, Table):
                changed = {key: each for key, each in value.items() if each != found[players][key]}
                value = house.get(name, {}) | changed
            house[name] = plain(value)
    return house


def settled(tables: Mapping[int, Mapping[str, int]]) -> dict[str, int]:
    """The entries of a table of figures that are the same for every number of players."""
    first, *others = tables.values()
    return {key: each for key, each in first.items() if all(other[key] == each for other in others)}


def write_differences(rules: Rules) -> dict[str, Any]:
    players = {} if rules.family_size in (None, rules.usual_players) else {"players": rules.family_size}
    return {"format": FORMAT, "name": rules.name, "based_on": rules.based_on, **players, **differences(rules)}


def read_differences(table: Mapping[str, Any], default_name: str = "") -> Rules:
    house = {}
    for key, value in table.items():
        if rule_name(key) in house:
            raise BadRules(f"{quoted(rule_name(key))[1:-1]} is set twice.", rule_name(key))
        house[rule_name(key)] = value
    try:
        check_format(house)
    except ValueError as error:
        raise BadRules(str(error), "format") from None
    house.pop("format", None)
    name = read_name(house.pop("name", default_name[:LONGEST_NAME]))
    if "based_on" not in house:
        example = f'based_on = "{next(iter(PRESETS))}"'
        raise BadRules(f"it needs a line that names its preset, like {example}.", "based_on")
    try:
        base = _preset_called(house.pop("based_on"))
    except BadRules as error:
        raise BadRules(str(error), "based_on") from None
    players = house.pop("players", None)
    if players is not None and (type(players) is not int or players not in base.player_counts):
        counts = listed([str(count) for count in base.player_counts], "or")
        raise BadRules(f"players must be {counts}, not {quoted(players)}.", "players")
    return replace(base.with_house(house), name=name or base.name, family_size=players)


def _preset_called(name: object) -> Rules:
    """By its own name, or by the one that the pages show."""
    titled = {rule_name(each.name): each for each in PRESETS.values()}
    return find_preset(name) or titled.get(rule_name(name)) or preset(name)


def read_name(raw: object) -> str:
    if not isinstance(raw, str):
        raise BadRules(f"name must be a text in quotes, not {quoted(raw)}.", "name")
    name = without_controls(normalized(" ".join(raw.split())))
    if len(name) > LONGEST_NAME:
        raise BadRules(f"The name has {len(name)} characters, and may have {LONGEST_NAME}.", "name")
    return name


def check_playable(rules: Rules) -> None:
    """By some number of players, at least."""
    if not rules.playable_counts():
        names, reason = rules.clashes(rules.likely_players())[0]
        raise BadRules(f"{reason} Change {listed(names, 'or')}.", *names)
