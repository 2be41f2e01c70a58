"""Where a pad meets the database, its scorer's secret and its group."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from cardnight.core.words import quoted
from cardnight.groups import pads as group_pads
from cardnight.match.catalogue import read_rules, write_rules
from cardnight.match.files import FORMAT, check_format
from cardnight.scorepad.pad import Json, Pad
from cardnight.store.hashing import hashed
from cardnight.store.pads import PadStore, Row
from cardnight.store.transactions import Conflict
from cardnight.tables.errors import Invalid, NotFound, NotSeated
from cardnight.tables.people import new_token, read_name
from cardnight.web.routes.keeper import TheDirectory, TheShelf
from cardnight.web.routes.rules_pages import GONE


class Kept(NamedTuple):
    pad: Pad
    row: Row


class Desk:
    def __init__(self, request: Request, shelf: TheShelf, directory: TheDirectory) -> None:
        self._store = PadStore(request.app.state.engine)
        self._shelf = shelf
        self._directory = directory

    def start(
        self, key: str, names: Sequence[str], dealer: int, group_id: str, table: str
    ) -> tuple[str, str]:
        """The pad's id and the scorer's secret. `table` is a club night's, and brings its own rules."""
        group = self._directory.group(group_id) if group_id or table else None
        if group and table:
            rules, key = group_pads.seated(group, table).rules, ""
        elif found := self._shelf.find(key):
            rules = found.rules
        else:
            raise Invalid("bad-rules", GONE)
        resolved = rules.for_players(len(names))
        names = [read_name(name) for name in names]
        for seat, name in enumerate(names):
            if name.casefold() in (other.casefold() for other in names[:seat]):
                raise Invalid("name-taken", f"Two players are called {quoted(name)}. Add an initial to one.")
        if not 0 <= dealer < len(names):
            raise Invalid("no-such-seat", "The first dealer must be one of the players.")
        members = [member.id if group and (member := group.called(name)) else None for name in names]
        heading = {"format": FORMAT, "rules": write_rules(resolved), "names": names, "dealer": dealer}
        heading |= {"key": key, "group": group_id, "table": table, "members": members}
        pad_id, token = secrets.token_urlsafe(16), new_token()
        self._store.create(pad_id, hashed(token), heading)
        return pad_id, token

    def is_at(self, pad_id: str, seq: int) -> bool:
        return self._store.seq(pad_id) == seq

    def open(self, pad_id: str) -> Kept:
        row = self._store.find(pad_id)
        if row is None:
            raise NotFound("no-such-pad", "There is no such score pad here. Check that the link is whole.")
        check_format(row.heading)
        pad = Pad(read_rules(row.heading["rules"]), row.heading["names"], row.heading["dealer"])
        for change in row.changes:
            pad.apply(change)
        return Kept(pad, row)

    def for_scorer(self, kept: Kept, token: str) -> Json:
        """Followers never get this: a group's id is its private link."""
        _check_scorer(kept.row, token)
        heading = kept.row.heading
        group = self._directory.find(heading["group"]) if heading["group"] else None
        return {"rules": heading["key"], "group": group and {"id": group.id, "name": group.name}}

    def change(self, pad_id: str, token: str | None, change_id: str, make: Callable[[Pad], Json]) -> Pad:
        """A change that is there already is not made again."""
        while True:
            kept = self.open(pad_id)
            _check_scorer(kept.row, token)
            if any(change["id"] == change_id for change in kept.row.changes):
                # Also when it was sent again: the first time, the server may have stopped short of this.
                self._tell_group(pad_id, kept)
                return kept.pad
            with suppress(Conflict):
                self._store.append(pad_id, kept.pad.seq + 1, make(kept.pad) | {"id": change_id})

    def _tell_group(self, pad_id: str, kept: Kept) -> None:
        pad, heading = kept.pad, kept.row.heading
        if group := heading["group"] and self._directory.find(heading["group"]):
            # A member may have been renamed since the pad was started.
            now = {member.id: member.name for member in group.members}
            names = [
                now.get(member, name) for member, name in zip(heading["members"], pad.names, strict=True)
            ]
            rounds = pad.progress().scores if pad.over else []
            group_pads.keep(
                self._directory, group.id, f"pad/{pad_id}", pad.rules, names, rounds, heading["table"]
            )


def _check_scorer(row: Row, token: str | None) -> None:
    if token is None or not secrets.compare_digest(row.scorer, hashed(token)):
        raise NotSeated("not-the-scorer", "Only the scorer can write on this pad.")


TheDesk = Annotated[Desk, Depends()]
