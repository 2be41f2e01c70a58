"""The device's score pads: apply a command, store it, and only then show it."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any

from cardnight.clubs.evening import Evening, latecomers, reseated
from cardnight.clubs.group import Group
from cardnight.clubs.night import Night
from cardnight.clubs.saved_rules import RulesEntry
from cardnight.device.documents import Document, Documents, Json, until_stored
from cardnight.engine.errors import NotFound
from cardnight.engine.hashing import hashed
from cardnight.engine.results import Slot
from cardnight.scorepad.commands import Command, apply, new_heading
from cardnight.scorepad.pad import Pad
from cardnight.scorepad.views import show
from cardnight.tables.people import read_name

KIND, EVENINGS = "pads", "evenings"


def slot_of(night: Night, club: Json) -> Slot | None:
    """The table that a pad was started for, if this evening has it."""
    number = night.number_of(club["game"])
    slot = Slot(night.id, number or 0, club["at"])
    return slot if slot in night.paper_tables() else None


def summary_of(pad: Pad, body: Json) -> Json:
    """As the list of pads shows it."""
    at = round((pad.changed_at or body["started_at"]) * 1000)
    listed = {"token": body["token"], "name": pad.rules.name, "sides": pad.sides, "over": pad.over, "at": at}
    club = {"club": body["group"]["id"]} if body.get("club") else {}
    return {"pad": listed, "uncopied": body["copied"] != body["seq"]} | club


def checked_summary(_pad_id: str, body: Json, rows: list[list[Any]]) -> Json:
    """Of a pad from elsewhere. It raises unless the pad opens whole."""
    pad = Pad.restore(body["heading"], [change for _, change in rows])
    if shown(pad, body)["seq"] != body["seq"]:
        raise ValueError("its log is not whole")
    return summary_of(pad, body)


def shown(pad: Pad, body: Json) -> Json:
    """Whoever holds the device is its scorer."""
    scorer = {
        "rules": body["heading"]["key"],
        "table": "",
        "at": (body.get("club") or {}).get("at", 0),
        "organiser": False,
    }
    stamp = hashed(repr((pad.seq, pad.sides)))[:16]
    return show(pad) | {"status": "counts", "group": body["group"], "scorer": scorer, "stamp": stamp}


class Pads:
    """A body has `seq`, `heading`, `group`, `token`, any `club` table and what sync.py keeps."""

    def __init__(self, documents: Documents, on_stored: Callable[[str], None]) -> None:
        self._documents, self._on_stored = documents, on_stored

    async def start(
        self,
        rules: RulesEntry,
        names: Sequence[str],
        dealer: int,
        group: Group | None,
        token: str,
        club: Json | None = None,
        pad_id: str = "",
    ) -> str:
        """`pad_id` is that of the same pad on the server, if that has started it."""
        heading = new_heading(rules.rules, [read_name(name) for name in names], dealer) | {"key": rules.key}
        named = group and {"id": group.id, "name": group.name}
        body = {
            "seq": 0,
            "copied": 0,
            "on_server": bool(pad_id),
            "heading": heading,
            "group": named,
            "club": club,
            "token": token,
            "started_at": time.time(),
        }
        empty = Document(f"{KIND}/{pad_id or secrets.token_urlsafe(16)}", 0, {})
        await self._documents.write(empty, body, summary_of(Pad.restore(heading, []), body))
        return empty.id

    async def open(self, pad_id: str) -> tuple[Document, Pad]:
        document = await self._documents.read(f"{KIND}/{pad_id}")
        if not document.body or "deleted_by" in document.body:
            raise NotFound("no-such-pad", "This device has no such score pad.")
        rows = (await self._documents.log(document.key))[: document.body["seq"]]
        pad = Pad.restore(document.body["heading"], [change for _, change in rows])
        return document, await self._as_seated(pad, document.body)

    async def _as_seated(self, pad: Pad, body: Json) -> Pad:
        """By the desk on this very device, or else as the server last said."""
        desk = (
            (await self._documents.read(f"{EVENINGS}/{body['group']['id']}")).body if body.get("club") else {}
        )
        evening = Evening.restore(desk["evening"]) if desk else None
        if evening and evening.night and (slot := slot_of(evening.night, body["club"])):
            now = evening.night.named_sides(slot, evening.members)
            game = reseated(pad.played("", slot), (), now)
            return pad.reseated(game.sides + latecomers(game, now), game.left_early)
        return pad.reseated(*body.get("seated", ((), ())))

    async def delete(self, pad_id: str) -> None:
        """One that the server may have waits, unseen, until the server has been told."""

        async def attempt() -> None:
            document, _ = await self.open(pad_id)
            body = document.body
            marked = body | {"deleted_by": body["token"]} if body.get("on_server") else None
            await self._documents.write(document, marked, {"uncopied": True})
            self._on_stored(document.key)

        await until_stored(attempt)

    async def run(self, pad_id: str, command: Command) -> Json:
        async def attempt() -> Json:
            document, before = await self.open(pad_id)
            pad, change = apply(before, command, time.time())
            if change:
                body = document.body | {"seq": pad.seq}
                await self._documents.write(document, body, summary_of(pad, body), [(pad.seq, change)])
                self._on_stored(document.key)
            return shown(pad, document.body)

        return await until_stored(attempt)
