"""Score pads on the server: it checks who may write, applies a command, and stores the change."""

import secrets
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from datetime import date, timedelta
from typing import Annotated, NamedTuple

from fastapi import Depends, Request, Response

from cardnight.clubs.evening import EMPTY_SEAT
from cardnight.clubs.group import Group
from cardnight.clubs.late_pads import find_table
from cardnight.clubs.night import read_table, table_key
from cardnight.clubs.saved_rules import GONE
from cardnight.engine.catalogue import read_rules
from cardnight.engine.errors import Invalid, NotFound, NotHost, NotNow, NotSeated
from cardnight.engine.hashing import hashed
from cardnight.engine.results import Slot
from cardnight.scorepad.commands import Command, apply, new_heading
from cardnight.scorepad.pad import Json, Pad
from cardnight.scorepad.views import show
from cardnight.server.clubs import group_pads
from cardnight.server.clubs.result_changes import Caller, Result, no_such_table
from cardnight.server.device import Device, remember_device
from cardnight.server.routes.owners import GROUP, TheGroups, TheLibrary, keys_for
from cardnight.store.pads import PadStore, Row
from cardnight.store.transactions import Conflict
from cardnight.tables.people import read_name
from cardnight.ui.pages.evenings import club_table
from cardnight.ui.pages.pads import ClubTable

WAITS_FOR_ITS_TABLE = timedelta(days=2)  # a pad from a device, while the organiser's seating has not arrived


class StoredPad(NamedTuple):
    id: str
    pad: Pad
    row: Row
    group: Group | None

    @property
    def key(self) -> str:
        """The key of its game in its group."""
        return group_pads.key_of_pad(self.id, self.row.heading)

    def accepts(self, token: str | None) -> bool:
        return token is not None and secrets.compare_digest(self.row.scorer, hashed(token))

    def check_token(self, token: str | None) -> None:
        if not self.accepts(token):
            raise NotSeated("not-the-scorer", "Only the scorer can write on this pad.")


class PadService:
    def __init__(self, request: Request, library: TheLibrary, groups: TheGroups, device: Device) -> None:
        self._store = PadStore(request.app.state.engine)
        self._request, self._library, self._groups, self._device = request, library, groups, device

    def start(
        self, key: str, names: Sequence[str], dealer: int, group_id: str, table: str, token: str
    ) -> StoredPad:
        """`table` is a club night's, and brings its own rules. One that has a pad gets no other."""
        group = self._groups.group(group_id) if group_id or table else None
        if group and table:
            if pad_id := self.of_table(group, table):
                return self.open(pad_id)
            rules, key = self.seated(group, table).rules, ""
        elif found := self._library.find(key):
            rules = found.rules
        else:
            raise Invalid("bad-rules", GONE)
        heading = new_heading(rules, [read_name(name) for name in names], dealer)
        return self._create(secrets.token_urlsafe(16), token, heading | {"key": key, "table": table}, group)

    def create_copy(
        self, pad_id: str, token: str, heading: Json, group: Group | None, club: Json | None
    ) -> StoredPad:
        """The empty copy of a pad that a device has started. `club` says at which table."""
        names = [read_name(name) for name in heading["names"]]
        checked = new_heading(read_rules(heading["rules"]), names, int(heading["dealer"]))
        slot = self._table_of_copy(group, names, club) if group and club else None
        about = {"key": str(heading["key"]), "table": table_key(slot) if slot else ""}
        return self._create(pad_id, token, checked | about, group, is_late=slot is not None)

    def _table_of_copy(self, group: Group, names: list[str], club: Json) -> Slot | None:
        day = date.fromtimestamp(min(float(club["started_at"]), time.time()))
        nights = filter(None, (group.tonight, *self._groups.past_nights(group, 10)))
        near = [each for each in nights if abs((each.day - day).days) <= 1]
        has_waited = date.today() > day + WAITS_FOR_ITS_TABLE

        def is_free(slot: Slot) -> bool:
            """One that has a pad may be the same people's game before this."""
            return has_waited or not self.of_table(group, table_key(slot))

        slot = find_table(near, group.names, names, int(club["at"]), str(club["game"]), is_free)
        if slot is None and not has_waited:
            raise NotNow("not-seated-yet", "The server does not have this table’s seating yet.")
        return slot

    def _create(
        self, pad_id: str, token: str, heading: Json, group: Group | None, is_late: bool = False
    ) -> StoredPad:
        members = [each.id if group and (each := group.called(name)) else None for name in heading["names"]]
        heading = heading | {"group": group.id if group else "", "members": members}
        if group:
            heading["next_member"] = group.next_id
            with self._changing(group, group_pads.key_of_pad(pad_id, heading)) as result:
                if heading["table"]:
                    is_as_seated = not (is_late or any(EMPTY_SEAT in name for name in heading["names"]))
                    heading["seated"] = result.seated if is_as_seated else []
                if is_late:
                    group_pads.start_late(result, pad_id, hashed(token), heading)
                else:
                    pad_id = group_pads.start(result, pad_id, hashed(token), heading)
        else:
            self._store.create(pad_id, hashed(token), heading)
        return self.open(pad_id)

    def of_table(self, group: Group, table: str) -> str | None:
        """The id of a club table's pad, if it has one."""
        with self._groups.results(group, self._caller(group)) as result_of:
            return result_of(table).scorer.pad

    def seated(self, group: Group, table: str) -> ClubTable:
        """The rules and players of one of tonight's tables with real cards."""
        with self._groups.results(group, self._caller(group)) as result_of:
            result = result_of(table)
            if not (group.tonight and result.night is group.tonight and result.slot and result.seats):
                raise no_such_table()
            return club_table(group.tonight, result.slot, group.names)

    def open(self, pad_id: str) -> StoredPad:
        row = self._store.find(pad_id)
        if row is None:
            raise NotFound("no-such-pad", "There is no such score pad here. Check that the link is whole.")
        pad, group_id = Pad.restore(row.heading, row.changes), row.heading["group"]
        stored = StoredPad(pad_id, pad, row, self._groups.find(group_id) if group_id else None)
        if stored.group and "seated" in row.heading:
            with self._groups.results(stored.group, self._caller(stored.group)) as result_of:
                return stored._replace(pad=result_of(stored.key).as_seated(pad_id, pad, row.heading))
        return stored

    def view(self, stored: StoredPad, token: str | None) -> Json:
        """A group's id is its private link, so a follower gets it only if their browser has it already."""
        heading, group, status = stored.row.heading, stored.group, "counts"
        if group:
            with self._groups.results(group, self._caller(group)) as result_of:
                status = group_pads.status(result_of(stored.key), stored.id, stored.pad)
        organiser, has_token = self._is_organiser(stored), stored.accepts(token)
        knows_group = group and (has_token or GROUP + group.id in self._request.cookies)
        named = {"id": group.id, "name": group.name} if group and knows_group else None
        slot = read_table(heading["table"])
        scorer = {
            "rules": heading["key"],
            "table": heading["table"],
            "at": slot.table if slot else 0,
            "organiser": organiser,
        }
        shown = show(stored.pad) | {
            "status": status,
            "group": named,
            "scorer": scorer if has_token or organiser else None,
        }
        return shown | {"stamp": hashed(repr(shown))[:16]}

    def summary(self, pad_id: str, token: str) -> Json:
        """For the scorer's list of their pads."""
        stored = self.open(pad_id)
        stored.check_token(token)
        at = round(self._store.changed_at(pad_id).timestamp() * 1000)
        return {"name": stored.pad.rules.name, "sides": stored.pad.sides, "over": stored.pad.over, "at": at}

    def know_as_scorer(self, pad_id: str, token: str, response: Response) -> None:
        """So that the group's pages, which are sent no token, let this browser change the game's result."""
        stored = self.open(pad_id)
        stored.check_token(token)
        if stored.group:
            with self._changing(stored.group, stored.key) as result:
                if result.scorer.pad == pad_id and result.rows.pads.scorer(pad_id) == stored.row.scorer:
                    result.add_device()
            remember_device(self._device, self._request, response)

    def run(self, pad_id: str, token: str | None, command: Command, at: float | None = None) -> Json:
        """It goes round until the log has the command, since another writer may get in first."""
        while True:
            stored = self._open_to_write(pad_id, token)
            pad, change = apply(stored.pad, command, at or time.time())
            if change is None:
                return self.view(stored, token)
            with suppress(Conflict):
                if stored.group:
                    with self._changing(stored.group, stored.key) as result:
                        group_pads.write(result, pad_id, stored.pad, stored.row.heading, change)
                else:
                    self._store.append(pad_id, pad.seq, change)

    def count(self, pad_id: str, token: str | None) -> Json:
        stored = self._open_to_write(pad_id, token)
        if stored.group:
            with self._changing(stored.group, stored.key) as result:
                group_pads.count(result, pad_id)
        return self.view(self.open(pad_id), token)

    def replace_token(self, pad_id: str, old: str | None, token: str) -> None:
        if not (self._is_organiser(stored := self.open(pad_id)) or stored.accepts(old)):
            raise NotHost("organiser-only", "Only the scorer or an organiser of the pad's group can do this.")
        self._store.replace_scorer(pad_id, hashed(token))

    def delete_as_scorer(self, pad_id: str, token: str | None) -> None:
        self.delete(self._open_to_write(pad_id, token).id)

    def delete(self, pad_id: str) -> None:
        """A group keeps the game's result."""
        try:
            stored = self.open(pad_id)
        except (ValueError, LookupError, TypeError):  # it is damaged
            stored = None
        if not (stored and stored.group):
            self._store.delete(pad_id)
            return
        with self._changing(stored.group, stored.key) as result:
            if result.scorer.pad == pad_id:
                result.set_pad(None)
            result.scorer.spares = [each for each in result.scorer.spares if each != pad_id]
            result.save_scorer()
            result.rows.pads.delete(pad_id)

    def _open_to_write(self, pad_id: str, token: str | None) -> StoredPad:
        if not self._is_organiser(stored := self.open(pad_id)):
            stored.check_token(token)
        return stored

    def _caller(self, group: Group) -> Caller:
        return Caller(keys_for(group.id, self._request), self._device)

    def _is_organiser(self, stored: StoredPad) -> bool:
        return stored.group is not None and stored.group.is_run_by(self._caller(stored.group).keys)

    def _changing(self, group: Group, key: str) -> AbstractContextManager[Result]:
        return self._groups.changing_result(group.id, self._caller(group), key)


ThePads = Annotated[PadService, Depends()]
