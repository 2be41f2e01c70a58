"""Restoring a backup without reviving a link that has been revoked since, or ending one that was issued."""

import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from sqlalchemy import Engine

from cardnight.clubs import restoring as groups
from cardnight.clubs.group import Group
from cardnight.clubs.night import Night
from cardnight.engine.hashing import hashed
from cardnight.engine.words import counted, listed
from cardnight.store import restoring
from cardnight.store.access import Access, AccessRows, since
from cardnight.store.backup_file import Backup
from cardnight.store.settings import PASSPHRASE, PUSH_KEY
from cardnight.tables import restoring as tables
from cardnight.tables import snapshots

_KINDS = ("table", "score pad", "rule set", "group")


@dataclass
class Report:
    """What a restore did. The counters are by kind of thing."""

    kept: Path | None = None  # the database that was replaced
    was_read: bool = False  # whether that could be read
    carried: Counter[str] = field(default_factory=Counter)
    unknown: Counter[str] = field(default_factory=Counter)  # missing or damaged in that database
    passphrase: str = ""  # a sentence, if the two had different ones

    def sentences(self) -> Iterator[str]:
        if not self.was_read:
            cause = "The old database could not be read" if self.kept else "There was no database here"
            yield f"{cause}, so nothing could be carried over from it."
        if self.carried:
            source = "" if self.was_read else " from later backups"
            yield (
                f"Carried over{source}, for {_in_words(self.carried)}: who has a link, and who is in charge. "
                "Links that were revoked stay revoked, and new ones still work."
            )
        if not self.was_read:
            yield "A link that was revoked after the latest backup works again: revoke it again."
        elif self.unknown:
            yield (
                f"Missing or damaged in the old database: {_in_words(self.unknown)}. "
                "A link there that was revoked after the latest backup works again: revoke it again."
            )
        elif not self.carried:
            yield "No link has changed since the backup."
        if self.passphrase:
            yield self.passphrase
        if self.kept:
            yield f"What it replaced is kept in {self.kept}"


def _in_words(counts: Counter[str]) -> str:
    return listed([counted(counts[kind], kind) for kind in _KINDS if counts[kind]])


def restored(backup: Backup) -> str:
    return f"Restored the backup of {backup.made_at.astimezone():%Y-%m-%d %H:%M}, with {backup.holds}."


def restore(backup: Backup, engine: Engine, data: Path) -> Report:
    report = Report()

    def amend(rows: AccessRows, replaced: Access | None, later_backups: Iterable[Access]) -> None:
        report.was_read = replaced is not None
        _CarryingOver(rows, replaced or Access(), later_backups, report).run()

    report.kept = restoring.restore(backup, engine, data, amend)
    return report


class _CarryingOver:
    def __init__(self, rows: AccessRows, replaced: Access, later: Iterable[Access], report: Report) -> None:
        self._rows, self._replaced, self._report = rows, replaced, report
        self._own = rows.read()
        self._later = since(self._own, chain([replaced], later))
        self._known = replaced.ids
        # By table: the members whose keys have been revoked.
        self._revoked: dict[str, list[int]] = {}

    def run(self) -> None:
        own, later = self._own, self._later
        for group_id in own.groups:
            with self._counting("group", group_id):
                self._group(group_id)
        for table_id in own.tables:
            with self._counting("table", table_id):
                self._table(table_id)
        for pad_id, scorer in own.scorers.items():
            with self._counting("score pad", pad_id):
                if later.scorers.get(pad_id, scorer) != scorer:
                    self._rows.put_scorer(pad_id, later.scorers[pad_id])
                    self._report.carried["score pad"] += 1
        # Rules change hands only when a group adopts them. One that is not in the backup cannot keep them.
        adopters = {hashed(f"group/{group_id}") for group_id in own.groups}
        for rules_id, keeper in later.keepers.items():
            if keeper != own.keepers[rules_id] and keeper in adopters:
                self._rows.put_keeper(rules_id, keeper)
                self._report.carried["rule set"] += 1
        self._subscriptions()
        if later.passphrase and later.passphrase != own.passphrase:
            self._rows.put_setting(PASSPHRASE, later.passphrase)
            self._report.passphrase = "The passphrase that this server made is carried over."
        elif self._replaced.passphrase not in (None, own.passphrase):
            self._report.passphrase = "The passphrase is the backup's, not the one that this server had made."

    @contextmanager
    def _counting(self, kind: str, key: str) -> Iterator[None]:
        """A damaged row is often why someone restores, so it must not stop the restore."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            self._report.unknown[kind] += 1
        else:
            if key not in self._known:
                self._report.unknown[kind] += 1

    def _subscriptions(self) -> None:
        """Alerts stay as the replaced database has them. The backup's may have been switched off since."""
        own, replaced = self._own, self._replaced
        kept = [row for row in replaced.subscriptions if (row["table_id"] or row["group_id"]) in own.ids]
        if replaced.changed_at < own.changed_at:  # it may be the older of the two
            kept = [row for row in kept if row["id"] in {each["id"] for each in own.subscriptions}]
        self._rows.put_subscriptions(kept)
        if kept and replaced.push_key not in (None, own.push_key):
            self._rows.put_setting(PUSH_KEY, replaced.push_key)

    def _group(self, group_id: str) -> None:
        own = self._own.groups[group_id]
        if (later := self._later.groups.get(group_id, own)) == own:
            return
        group = Group.restore(group_id, own.seq, json.loads(own.text))
        before = groups.who_may_come(group)
        groups.carry_over(group, Group.restore(group_id, later.seq, json.loads(later.text)))
        self._rows.put_group(group_id, group.seq, group.snapshot())
        after = groups.who_may_come(group)
        self._report.carried.update(["group"] * (after != before))
        revoked = [
            member for member, (key, _) in before.items() if key and after.get(member, [None])[0] != key
        ]
        # Or a token made from a revoked key would come back with the backup's table.
        for night in filter(None, [group.tonight, *map(Night.restore, self._rows.past_nights(group_id))]):
            for member in revoked:
                for table_id in night.online_tables_of(member):
                    self._revoked.setdefault(table_id, []).append(member)

    def _table(self, table_id: str) -> None:
        own = self._own.tables[table_id]
        later, replaced = self._later.tables.get(table_id, own), self._replaced.tables.get(table_id, own)
        if own == later == replaced and table_id not in self._revoked:
            return
        table = snapshots.restore(table_id, own.seq, json.loads(own.text))
        before, tokens = tables.who_may_come(table), [each.token_hash for each in table.participants]
        try:
            if later != own:
                tables.carry_over(table, json.loads(later.text))
        finally:
            tables.shut_out(table, self._revoked.get(table_id, ()), tokens)
            entry = tables.mark_restored(table, max(later.seq, replaced.seq), time.time())
            self._rows.put_table(table_id, entry, snapshots.snapshot(table), table.has_timer)
        self._report.carried.update(["table"] * (tables.who_may_come(table) != before))
