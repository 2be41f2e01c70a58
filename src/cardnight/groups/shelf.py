"""Saved rules. Anyone with their id may read and play them; only their keeper may change them.

The keeper is one browser, or a group, for which its organisers act.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from cardnight.core.errors import BadRules
from cardnight.core.rules import Rules
from cardnight.groups.group import Group
from cardnight.match.catalogue import find_preset
from cardnight.match.differences import LONGEST_NAME, check_playable, read_differences, write_differences
from cardnight.store.hashing import hashed
from cardnight.store.saved_rules import Row, RulesStore

MOST_KEPT = 100


class Shelved(NamedTuple):
    key: str  # a preset's name, or the id of saved rules
    rules: Rules
    saved: bool = False
    own: bool = False
    group: Group | None = None  # whose they are, if the browser knows that group


class Keeper(NamedTuple):
    """One browser."""

    secret: str = ""
    groups: Sequence[Group] = ()  # those that it knows
    organises: Sequence[str] = ()  # their ids


NOBODY = Keeper()


class Shelf:
    def __init__(self, store: RulesStore) -> None:
        self._store = store

    def find(self, key: str, keeper: Keeper = NOBODY) -> Shelved | None:
        if rules := find_preset(key):
            return Shelved(rules.based_on, rules)
        row = self._store.find(key)
        return row and _shelved(row, keeper)

    def kept_by(self, keeper: Keeper) -> list[Shelved]:
        """The browser's own rules, then its groups'."""
        owners = [hashed(keeper.secret), *map(_owner, keeper.groups)]
        return [_shelved(row, keeper) for owner in owners for row in self._store.kept_by(owner)]

    def of_group(self, group: Group) -> list[Shelved]:
        return [_shelved(row, Keeper(groups=[group])) for row in self._store.kept_by(_owner(group))]

    def save(self, rules: Rules, keeper: Keeper, in_place_of: str | None = None) -> str:
        """Their id. Rules that are not the keeper's own are never replaced: this makes a copy."""
        check_playable(rules)
        old = self.find(in_place_of, keeper) if in_place_of else None
        if old and old.own:
            return self._put(old.key, _owner(old.group) if old.group else hashed(keeper.secret), rules)
        return self._put(secrets.token_urlsafe(16), hashed(keeper.secret), rules)

    def add(self, rules: Rules, keeper: Keeper) -> str:
        """Save them beside any of the same name."""
        return self.save(self._named_apart(rules, hashed(keeper.secret)), keeper)

    def adopt(self, found: Shelved, group: Group) -> None:
        """A browser's own rules become the group's, and keep their link. Any others are copied."""
        key = found.key if found.own and not found.group else secrets.token_urlsafe(16)
        self._put(key, _owner(group), self._named_apart(found.rules, _owner(group)))

    def delete(self, key: str) -> None:
        self._store.delete(key)

    def _names(self, owner: str, but: str = "") -> list[str]:
        return [row.body["name"].casefold() for row in self._store.kept_by(owner) if row.id != but]

    def _named_apart(self, rules: Rules, owner: str) -> Rules:
        taken = self._names(owner)
        names = (f"{rules.name[: LONGEST_NAME - 6]} ({n})" if n > 1 else rules.name for n in count(1))
        return replace(rules, name=next(name for name in names if name.casefold() not in taken))

    def _put(self, key: str, owner: str, rules: Rules) -> str:
        others = self._names(owner, but=key)
        if rules.name.casefold() in others:
            raise BadRules(f"You have rules called {rules.name} already. Choose another name.", "name")
        if len(others) >= MOST_KEPT:
            raise BadRules(f"You have {MOST_KEPT} sets of rules. Delete one before you save another.", "name")
        self._store.save(Row(key, owner, write_differences(rules)))
        return key


def _owner(group: Group) -> str:
    return hashed(f"group/{group.id}")  # no browser's secret has a slash


def _shelved(row: Row, keeper: Keeper) -> Shelved:
    group = next((each for each in keeper.groups if _owner(each) == row.keeper), None)
    own = group.id in keeper.organises if group else row.keeper == hashed(keeper.secret)
    return Shelved(row.id, read_differences(row.body), True, own, group)
