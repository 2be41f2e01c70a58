"""A table as plain JSON for storage, and back."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from cardnight.engine.catalogue import read_rules, write_rules
from cardnight.engine.files import FORMAT, check_format
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.lessons import Lesson
from cardnight.engine.modes import Mode
from cardnight.engine.series import Series
from cardnight.tables.club_game import ClubGame
from cardnight.tables.new_table import mode_of
from cardnight.tables.participants import Participants
from cardnight.tables.settings import Settings
from cardnight.tables.table import Table

_PLAIN = (
    "house",
    "game",
    "earlier",
    "ended",
    "not_ready",
    "fresh_from",
    "undoable",
    "moved_at",
    "last_said",
    "adjustments",
    "on_device",
)
_RARE = ("proposal", "learnt", "changed_in")  # stored only where a table has them


@lru_cache(256)
def _shared_rules(text: str) -> Rules:
    """Tables with the same rules get one object, and with it all that has been worked out for them."""
    return read_rules(json.loads(text))


def snapshot(table: Table, encode_rules: Callable[[Rules], object] = write_rules) -> dict[str, Any]:
    """A server gives `encode_rules`, to reuse their JSON."""
    return {
        "format": FORMAT,
        "rules": encode_rules(table.rules),
        **table.participants.snapshot(),
        "settings": vars(table.settings),
        "series": table.series and table.series.snapshot(),
        **({table.mode.key: table.mode.snapshot()} if table.mode.key else {}),
        **{name: getattr(table, name) for name in _PLAIN},
        **{name: getattr(table, name) for name in _RARE if getattr(table, name)},
    }


def restore(table_id: str, seq: int, stored: Mapping[str, Any]) -> Table:
    check_format(stored)
    rules = _shared_rules(json.dumps(stored["rules"]))
    modes = (
        kind.restore(stored[kind.key]) for kind in (Lesson, ClubGame, mode_of(rules)) if stored.get(kind.key)
    )
    return Table(
        table_id,
        rules,
        Participants.restore(stored),
        seq,
        Settings(**stored["settings"]),
        stored["series"] and Series.restore(rules, stored["series"]),
        mode=next(modes, Mode()),
        **{name: stored[name] for name in _PLAIN},
        **{name: stored[name] for name in _RARE if name in stored},
    )
