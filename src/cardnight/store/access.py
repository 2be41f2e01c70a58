"""The rows that say who may do what: reading them for a restore, and changing them in the backup's copy."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, LargeBinary, cast, delete, func, insert, select, update

from cardnight.engine.hashing import hashed
from cardnight.store.results import ResultRows
from cardnight.store.schema import (
    groups,
    log,
    pad_log,
    pads,
    push_subscriptions,
    saved_rules,
    settings,
    tables,
    tombstones,
)
from cardnight.store.settings import PASSPHRASE, PUSH_KEY
from cardnight.tables.log import Entry

Json = dict[str, Any]


class Version(NamedTuple):
    """Of a table or a group."""

    seq: int
    text: bytes  # JSON, unread, so that one damaged row stops nothing else


@dataclass
class Access:
    """What one database says, each by its id."""

    tables: dict[str, Version] = field(default_factory=dict)
    groups: dict[str, Version] = field(default_factory=dict)
    scorers: dict[str, str] = field(default_factory=dict)  # of pads
    keepers: dict[str, str] = field(default_factory=dict)  # of saved rules
    passphrase: Json | None = None
    changed_at: datetime = datetime.min
    pad_changed_at: datetime = datetime.min
    tombstones: dict[str, Version] = field(default_factory=dict)  # by the hash of the id
    subscriptions: list[Json] = field(default_factory=list)  # to alerts, as whole rows
    push_key: str | None = None

    @property
    def ids(self) -> set[str]:
        return {*self.tables, *self.groups, *self.scorers, *self.keepers}

    def add_deleted(self, backup: "Access") -> None:
        """The backup's tables, groups and pads that were deleted here, as they last stood."""
        for theirs, own in ((backup.tables, self.tables), (backup.groups, self.groups)):
            for key in theirs.keys() - own.keys():
                if last := self.tombstones.get(hashed(key)):
                    own[key] = theirs[key] if last.seq == theirs[key].seq else last
        for key in backup.scorers.keys() - self.scorers.keys():
            with suppress(ValueError, LookupError, TypeError):
                pad = json.loads(self.tombstones[hashed(key)].text)
                self.scorers[key] = pad["scorer"]
                self.changed_at = max(self.changed_at, datetime.fromisoformat(pad["changed_at"]))


class AccessRows:
    """On SQLite, in today's layout: a backup of either database is that once it is upgraded."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def past_nights(self, group_id: str) -> list[dict[str, Any]]:
        return ResultRows(self._connection, group_id).nights(None)

    def read(self) -> Access:
        at_pads = self._latest(pads.c.created_at, pad_log.c.at)
        elsewhere = self._latest(tables.c.created_at, log.c.at, groups.c.created_at, saved_rules.c.saved_at)
        return Access(
            self._versions(tables.c.snapshot),
            self._versions(groups.c.body),
            self._by_id(pads.c.scorer),
            self._by_id(saved_rules.c.keeper),
            self._setting(PASSPHRASE),
            max(at_pads, elsewhere),
            at_pads,
            self._versions(tombstones.c.body),
            [row._asdict() for row in self._connection.execute(select(push_subscriptions))],
            self._setting(PUSH_KEY),
        )

    def _setting(self, name: str) -> Any:
        return self._connection.scalar(select(settings.c.value).where(settings.c.name == name))

    def _versions(self, body: Column[Any]) -> dict[str, Version]:
        query = select(body.table.c.id, body.table.c.seq, cast(body, LargeBinary))
        return {key: Version(seq, text) for key, seq, text in self._connection.execute(query)}

    def _by_id(self, column: Column[str]) -> dict[str, str]:
        return {row[0]: row[1] for row in self._connection.execute(select(column.table.c.id, column))}

    def _latest(self, *columns: Column[datetime]) -> datetime:
        return max(self._connection.scalar(select(func.max(each))) or datetime.min for each in columns)

    def put_table(self, table_id: str, entry: Entry, snapshot: Json, bot_to_act: bool) -> None:
        latest = {"seq": entry.seq, "snapshot": snapshot, "bot_to_act": bot_to_act}
        self._connection.execute(update(tables).where(tables.c.id == table_id), latest)
        self._connection.execute(
            insert(log), {"table_id": table_id, "at": datetime.now(UTC), **entry._asdict()}
        )

    def put_group(self, group_id: str, seq: int, body: Json) -> None:
        self._connection.execute(update(groups).where(groups.c.id == group_id), {"seq": seq, "body": body})

    def put_scorer(self, pad_id: str, scorer: str) -> None:
        self._connection.execute(update(pads).where(pads.c.id == pad_id), {"scorer": scorer})

    def put_keeper(self, rules_id: str, keeper: str) -> None:
        self._connection.execute(update(saved_rules).where(saved_rules.c.id == rules_id), {"keeper": keeper})

    def put_setting(self, name: str, value: object) -> None:
        self._connection.execute(delete(settings).where(settings.c.name == name))
        self._connection.execute(insert(settings), {"name": name, "value": value})

    def put_subscriptions(self, rows: list[Json]) -> None:
        self._connection.execute(delete(push_subscriptions))
        if rows:
            self._connection.execute(insert(push_subscriptions), rows)


def since(backup: Access, others: Iterable[Access]) -> Access:
    """Each thing of the backup as the first of `others` has it, unless that is from before the backup.

    It can be: someone who moves back to an old computer restores over the database that they left there.
    """
    found = Access()
    for other in others:
        other.add_deleted(backup)
        is_behind = other.changed_at < backup.changed_at
        for own, theirs, kept in (
            (backup.tables, other.tables, found.tables),
            (backup.groups, other.groups, found.groups),
        ):
            for key in own.keys() & theirs.keys() - kept.keys():
                if not (is_behind and theirs[key].seq < own[key].seq):
                    kept[key] = theirs[key]
        # A change of scorer has no `seq`. But a later database has every write, or a tombstone with its time.
        if other.changed_at >= backup.pad_changed_at:
            found.scorers = _only(backup.scorers, other.scorers) | found.scorers
        found.keepers = _only(backup.keepers, other.keepers) | found.keepers
        # A new computer may have made its own before the restore, and the family knows the backup's.
        if backup.passphrase is None or other.ids & backup.ids:
            found.passphrase = found.passphrase or other.passphrase
        if found.ids == backup.ids:
            break
    return found


def _only(keys: Iterable[str], values: dict[str, str]) -> dict[str, str]:
    return {key: values[key] for key in keys if key in values}
