"""Copies of what a browser plays on its own. cardnight/device/sync.py sends them, and says how they work."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field

from cardnight.clubs.saved_rules import MOST_KEPT, Outdated, Owner, RulesEntry, RulesLibrary
from cardnight.engine.errors import BadRules, Invalid, NotFound, NotNow, NotSeated, Refused
from cardnight.engine.hashing import hashed
from cardnight.engine.house_rules.differences import read_differences, write_differences
from cardnight.scorepad.commands import MOST_CHANGES, command_behind
from cardnight.server.errors import Blocked
from cardnight.server.guards import limits
from cardnight.server.guards.bodies import post_file
from cardnight.server.guards.rate_limits import RouteLimit, enforce_from_thread
from cardnight.server.pad_service import ThePads
from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.server.routes.owners import TheGroups, TheLibrary, TheOwner, remember_owner
from cardnight.store.pads import PadStore
from cardnight.store.tables import Step
from cardnight.store.transactions import Conflict, Unavailable
from cardnight.tables import snapshots
from cardnight.tables.copies import read_copy
from cardnight.tables.log import Entry

router = APIRouter(prefix="/api/device", include_in_schema=False)

_ID = r"^[\w-]{22}$"
Id = Annotated[str, Path(pattern=_ID)]
Number = Annotated[int, Field(ge=0, lt=2**31)]
Row = Annotated[
    tuple[Number, Number, Number, Annotated[str, Field(max_length=20)], Json, Json | None],
    Field(strict=False),
]


class TableCopy(Body):
    tokens: list[str]
    snapshot: Json
    after: Number
    rows: list[Row]  # of its log, past `after`


class PadCopy(Body):
    token: Annotated[str, Field(min_length=20)]
    heading: Json
    group: str
    club: Json | None = None  # the table that it is for
    changes: Annotated[list[Json], Field(max_length=MOST_CHANGES)]


class RulesChange(Body):
    id: Annotated[str, Field(pattern=_ID)]
    was: Json | None
    now: Json | None


class LibraryChanges(Body):
    changes: Annotated[list[RulesChange], Field(max_length=2 * MOST_KEPT)]


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (Refused, Unavailable):
        raise
    except Exception:
        raise Invalid("bad-copy", f"This is not a {what} that the server can open.") from None


@post_file(router, "/tables/{table_id}", limits.MOST_COPY_BYTES)
def copy_table(service: TheTables, request: Request, table_id: Id, body: TableCopy) -> Json:
    try:
        known = service.table(table_id)
    except NotFound:
        known = None
    if known and not known.on_device:
        return {"gone_on": True, "seq_from_device": body.after}
    if known and not any(map(known.participants.with_token, body.tokens)):
        raise NotSeated("wrong-token", "This device has no seat at that table.")
    if not known and service.store.was_deleted(table_id):
        return {"gone_on": True, "seq_from_device": body.after}
    if body.after not in (0, known and known.seq):
        return {"wants_all": True}
    if known and known.seq == body.after and not body.rows:
        return {"gone_on": False}
    if not known:
        enforce_from_thread(request, RouteLimit(limits.NEW_TABLES, passphrase=True))
    with _reading("table"):
        table = read_copy(table_id, body.snapshot, [Entry(*row[:-1]) for row in body.rows], body.after)
        table.on_device = True
        snapshot = json.loads(json.dumps(snapshots.snapshot(table)))
    if table.seq > limits.MOST_COPY_CHANGES:
        raise Invalid("bad-copy", f"A table is copied up to {limits.MOST_COPY_CHANGES:,} changes.")
    steps = [Step(table_id, Entry(*row[:-1]), snapshot, False, row[-1], None) for row in body.rows]
    try:
        if not service.store.put_copy(table_id, known.seq if known else None, snapshot, body.after, steps):
            raise Conflict
    except Conflict:
        raise NotNow("busy", "The table changed on the server meanwhile. Try again.") from None
    service.transactions.reload(table_id)
    return {"gone_on": False}


@post_file(router, "/pads/{pad_id}", limits.MOST_COPY_BYTES)
def copy_pad(pads: ThePads, groups: TheGroups, request: Request, pad_id: Id, body: PadCopy) -> Json:
    """The changes that the server lacks are made again, so it trusts none of the device's sums."""
    try:
        stored = pads.open(pad_id)
    except NotFound:
        if (seq := PadStore(request.app.state.engine).deleted_at_seq(pad_id)) is not None:
            return {"gone_on": True, "seq_from_device": seq}
        group = groups.find(body.group) if body.group else None
        enforce_from_thread(request, RouteLimit(limits.NEW_PADS, passphrase=group is None))
        with _reading("score pad"):
            stored = pads.create_copy(pad_id, body.token, body.heading, group, body.club)
    same = (ours == theirs.get("id") for ours, theirs in zip(stored.pad.changes, body.changes, strict=False))
    shared = sum(takewhile(bool, same))
    if shared < stored.pad.seq or not stored.accepts(body.token):
        return {"gone_on": True, "seq_from_device": shared}
    with _reading("score pad"):
        for change in body.changes[shared:]:
            at = min(max(float(change["at"]), 1), time.time())
            pads.run(pad_id, body.token, command_behind(pads.open(pad_id).pad, change), at)
    pad = pads.open(pad_id).pad
    return {"gone_on": False, "seated": pad.seated and [pad.seated, pad.left_early]}


@post_file(router, "/library", limits.MOST_COPY_BYTES)
def copy_library(
    library: TheLibrary, owner: TheOwner, request: Request, response: Response, body: LibraryChanges
) -> Json:
    """Make the changes, and list the browser's rules and groups. `stamp` changes with that list."""

    def pay() -> None:
        enforce_from_thread(request, RouteLimit(limits.NEW_RULES, passphrase=True))

    refused = []
    for change in body.changes:
        try:
            _change_rules(library, owner, change, pay)
        except (BadRules, Blocked):
            refused.append(change.id)
    remember_owner(owner, request, response)
    listing: dict[str, Any] = {
        "owner": hashed(f"device/{owner.secret}"),
        "rules": [
            {"id": each.key, "group": each.group and each.group.id, "body": write_differences(each.rules)}
            for each in library.owned_by(owner)
        ],
        "groups": [
            {"id": each.id, "name": each.name, "members": [member.name for member in each.roll]}
            for each in owner.groups
        ],
    }
    return listing | {"stamp": hashed(ascii(listing)), "refused": refused}


def _change_rules(library: RulesLibrary, owner: Owner, change: RulesChange, pay: Callable[[], None]) -> None:
    """Rules that have also been changed here are kept both ways."""
    version = change.was and RulesEntry("", read_differences(change.was)).version
    if change.now is None:
        found = library.find(change.id, owner)
        if found and found.own and found.version == version:
            library.delete(change.id)
        return
    rules = read_differences(change.now)
    if version:
        with suppress(Outdated, BadRules):
            library.save(rules, owner, change.id, version)
            return
    pay()
    library.add(rules, owner, change.id)
