"""Saved rules. Anyone with their id may read and play them; only their keeper may change them."""

import secrets
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from cardnight.core.errors import BadRules
from cardnight.core.rules import Rules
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


class Shelf:
    """`keeper` is a secret that one browser holds."""

    def __init__(self, store: RulesStore) -> None:
        self._store = store

    def find(self, key: str, keeper: str = "") -> Shelved | None:
        if rules := find_preset(key):
            return Shelved(rules.based_on, rules)
        row = self._store.find(key) if key.isascii() and key.isprintable() else None
        return row and _shelved(row, keeper)

    def kept_by(self, keeper: str) -> list[Shelved]:
        return [_shelved(row, keeper) for row in self._store.kept_by(hashed(keeper))]

    def save(self, rules: Rules, keeper: str, in_place_of: str | None = None) -> str:
        """Their id. Rules that are not the keeper's own are never replaced: this makes a copy."""
        check_playable(rules)
        kept = self.kept_by(keeper)
        others = [each for each in kept if each.key != in_place_of]
        if any(each.rules.name.casefold() == rules.name.casefold() for each in others):
            raise BadRules(f"You have rules called {rules.name} already. Choose another name.", "name")
        if len(others) >= MOST_KEPT:
            raise BadRules(f"You have {MOST_KEPT} sets of rules. Delete one before you save another.", "name")
        key = in_place_of if in_place_of and len(others) < len(kept) else secrets.token_urlsafe(16)
        self._store.save(Row(key, hashed(keeper), write_differences(rules)))
        return key

    def add(self, rules: Rules, keeper: str) -> str:
        """Save them beside any of the same name."""
        taken = {each.rules.name.casefold() for each in self.kept_by(keeper)}
        names = (f"{rules.name[: LONGEST_NAME - 6]} ({n})" if n > 1 else rules.name for n in count(1))
        return self.save(
            replace(rules, name=next(name for name in names if name.casefold() not in taken)), keeper
        )

    def delete(self, key: str) -> None:
        self._store.delete(key)


def _shelved(row: Row, keeper: str) -> Shelved:
    return Shelved(row.id, read_differences(row.body), saved=True, own=row.keeper == hashed(keeper))
