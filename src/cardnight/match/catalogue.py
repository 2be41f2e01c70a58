"""Every game and preset, and rules as they are stored."""

from collections.abc import Mapping
from typing import Any

from cardnight.core.errors import BadRules
from cardnight.core.game import Game
from cardnight.core.rules import Rules, rule_name
from cardnight.core.words import quoted, suggestion
from cardnight.games.canasta import CANASTA
from cardnight.games.golf import GOLF
from cardnight.games.hand import HAND
from cardnight.games.solitaire import SOLITAIRE

AnyGame = Game[Any, Any, Any]

_FAMILIES: tuple[AnyGame, ...] = (GOLF, CANASTA, HAND, SOLITAIRE)

GAMES: dict[str, AnyGame] = {game.rules.family: game for game in _FAMILIES}
PRESETS: dict[str, Rules] = {rules.based_on: rules for game in _FAMILIES for rules in game.presets}


def find_preset(name: object) -> Rules | None:
    return PRESETS.get(rule_name(name).replace("_", "-"))


def preset(name: object) -> Rules:
    rules = find_preset(name)
    if rules is None:
        raise BadRules(f"There is no preset {quoted(name)}. {suggestion(name, PRESETS)}", "rules")
    return rules


def write_rules(rules: Rules) -> dict[str, Any]:
    """Resolved rules, whole, so that no later change to a preset can touch them."""
    return {"family": rules.family, "name": rules.name, "based_on": rules.based_on, **rules.to_dict()}


def read_rules(stored: Mapping[str, Any]) -> Rules:
    house = dict(stored)
    family, name, based_on = (str(house.pop(key, "")) for key in ("family", "name", "based_on"))
    if family not in GAMES:
        raise BadRules(f"There is no family of games {quoted(family)}. {suggestion(family, GAMES)}", "family")
    rules: Rules = GAMES[family].rules(name=name, based_on=based_on).with_house(house)
    return rules
