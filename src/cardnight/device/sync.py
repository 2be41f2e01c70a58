"""Copying the device's tables, pads, evenings and rules to the server that the app came from.

A document's `copied` is the `seq` that the server is known to have. The device goes on playing until the
server says that its copy has been changed there. That copy is then the game, and the device drops its own,
unless it has moves that the server lacks: those go on as a game of their own.
server/routes/device_copies.py is the other end.
"""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress

from cardnight.clubs.saved_rules import Row, group_hash
from cardnight.device import evenings, library, pads, tables
from cardnight.device.browser import Browser
from cardnight.device.documents import Conflict, Document, Documents, Json, until_stored
from cardnight.device.library import OWN, Library
from cardnight.engine.errors import NotNow, Refused

AFTER_A_CHANGE = 3  # seconds, so that a turn's moves go together
AFTER_A_FAILURE = 30
BETWEEN_LOOKS = 10  # thirty tables on one Wi-Fi stay within the server's limits
_UNREACHABLE = "unreachable"


class Sync:
    def __init__(self, browser: Browser, documents: Documents, on_stored: Callable[[str], None]) -> None:
        self._browser, self._documents, self._on_stored = browser, documents, on_stored
        self._one_at_a_time = asyncio.Lock()
        self._waiting: asyncio.Task[None] | None = None
        self._following: asyncio.Task[None] | None = None

    def soon(self, delay: float = AFTER_A_CHANGE) -> None:
        async def later() -> None:
            await asyncio.sleep(delay)
            self._waiting = None
            with suppress(Refused):
                await self.everything()

        self._waiting = self._waiting or asyncio.create_task(later())

    def follow_seats(self, key: str) -> None:
        """While a club table's pad is open, the organiser may change who sits there."""

        async def later() -> None:
            with suppress(Refused):
                await self.everything(key)
            await asyncio.sleep(BETWEEN_LOOKS)
            self._following = None

        self._following = self._following or asyncio.create_task(later())

    async def everything(self, also: str = "") -> None:
        """All that has changed, and the document `also`, to learn whether it has gone on elsewhere."""
        stored = await self._documents.summaries()
        wanted = {key for key, summary in stored.items() if summary.get("uncopied")} | (
            {also} & stored.keys()
        )
        # An evening goes before its tables' pads, which need its seating, and is read again after them.
        again = {f"{evenings.KIND}/{stored[key].get('club')}" for key in wanted} & stored.keys()
        for key in (*sorted(wanted), *again):
            try:
                await self.copy(key)
            except Refused as refusal:
                # Any other refusal is of this one alone, which stays on the device.
                if refusal.code in (_UNREACHABLE, "too-many", "not-stored"):
                    self.soon(AFTER_A_FAILURE)
                    raise
                if refusal.code == "not-seated-yet":
                    self.soon(AFTER_A_FAILURE)

    async def copy(self, key: str) -> None:
        async with self._one_at_a_time:
            if key == library.KEY:
                await self._copy_library()
            elif key.startswith(evenings.KIND):
                await evenings.copy(self._documents, key, self._ask)
            else:
                await until_stored(lambda: self._copy_game(key))

    async def hand_over(self, key: str) -> None:
        """The server's copy becomes the game."""
        while (document := await self._documents.read(key)).body:
            if document.body["copied"] == document.body["seq"] and document.body.get("on_server"):
                with suppress(Conflict):
                    await self._documents.write(document, None, {})
            else:
                await self.copy(key)

    async def _ask(self, path: str, body: object, token: str = "") -> Json:
        answer: Json | None = json.loads(await self._browser.fetch(path, json.dumps(body), token))
        if answer is None:
            raise NotNow(_UNREACHABLE, "The host's computer is not answering.")
        if "code" in answer:
            raise NotNow(answer["code"], answer["message"])
        return answer

    async def _copy_game(self, key: str) -> None:
        document = await self._documents.read(key)
        if not (body := document.body):
            return
        is_table = key.startswith(tables.KIND)
        answer = await (self._send_table(document) if is_table else self._send_pad(document))
        if answer["gone_on"]:
            if answer["seq_from_device"] < body["seq"] and "deleted_by" not in body:
                await add_game(
                    self._documents, key.partition("/")[0], await export_game(self._documents, key)
                )
                self.soon()
            await self._documents.write(document, None, {})
            self._on_stored(key)
        elif "deleted_by" in body:
            await self._ask(f"/{key}/commands/delete", {}, body["deleted_by"])
            await self._documents.write(document, None, {})
        else:
            summary = (await self._documents.summaries()).get(key, {})
            # Then a cookie leads back to the server's copy, if the browser ever clears its storage.
            if is_table:
                await self._ask(f"/recovery/{document.id}", {"tokens": summary.get("tokens", [])})
            else:
                await self._ask(f"/pad-recovery/{document.id}", {}, body["token"])
            await until_stored(lambda: self._note_copied(key, body["seq"], answer.get("seated")))

    async def _note_copied(self, key: str, seq: int, seated: list[object] | None) -> None:
        document = await self._documents.read(key)
        news = {"copied": seq, "on_server": True} | ({"seated": seated} if seated else {})
        if document.body and document.body | news != document.body:
            summary = (await self._documents.summaries())[key]
            summary["uncopied"] = seq != document.body["seq"] or "deleted_by" in document.body
            await self._documents.write(document, document.body | news, summary)

    async def _send_table(self, document: Document) -> Json:
        body = document.body

        async def send(after: int) -> Json:
            rows = [row for row in await self._documents.log(document.key, after) if row[0] <= body["seq"]]
            copy = {"tokens": body["tokens"], "snapshot": body["snapshot"], "after": after, "rows": rows}
            return await self._ask(f"/device/{document.key}", copy)

        answer = await send(body["copied"])
        return await send(0) if answer.get("wants_all") else answer

    async def _send_pad(self, document: Document) -> Json:
        body, rows = document.body, await self._documents.log(document.key)
        changes, group = [change for _, change in rows[: body["seq"]]], body["group"] and body["group"]["id"]
        copy = {"token": body["token"], "heading": body["heading"], "group": group or "", "changes": changes}
        club = body.get("club") and body["club"] | {"started_at": body["started_at"]}
        return await self._ask(f"/device/{document.key}", copy | {"club": club})

    async def _copy_library(self) -> None:
        sent = await library.read(self._documents)
        own, known = sent.own, sent.own_on_server
        changed = [key for key in (*own, *(known.keys() - own.keys())) if own.get(key) != known.get(key)]
        changes = [{"id": key, "was": known.get(key), "now": own.get(key)} for key in changed]
        answer = await self._ask("/device/library", {"changes": changes})

        def take_in(stored: Library) -> None:
            """What was refused, or has changed since it was sent, stays as the device has it."""
            now, refused = stored.own, answer["refused"]
            ours = {key for key in now.keys() | own.keys() if now.get(key) != own.get(key)} | set(refused)
            if answer["owner"] != stored.from_server["owner"]:  # the browser has lost its cookie
                ours |= now.keys() - set(changed)
            kept = [row for row in stored.owned_by(OWN) if row.id in ours]
            stored.from_server = {key: answer[key] for key in stored.from_server}
            keepers = {each.id: group_hash(each) for each in stored.owner.groups}
            theirs = [each for each in answer["rules"] if each["id"] not in ours]
            stored.rows = kept + [
                Row(each["id"], keepers.get(each["group"], OWN), each["body"]) for each in theirs
            ]

        await library.change(self._documents, take_in)
        await evenings.forget_others(self._documents, {each["id"] for each in answer["groups"]})


async def export_game(documents: Documents, key: str) -> Json:
    """A table or a pad, whole."""
    body = (await documents.read(key)).body
    return {"body": body, "rows": (await documents.log(key))[: body["seq"]]}


async def add_game(documents: Documents, kind: str, game: Json, in_place_of: Document | None = None) -> None:
    """Store what `export_game` gave. Under a new id it counts for no group, since the original does.

    A club table's pad stays with its table, where the organiser sees it beside the other.
    """
    place = in_place_of or Document(f"{kind}/{secrets.token_urlsafe(16)}", 0, {})
    body = (
        game["body"]
        | {"copied": 0, "on_server": False}
        | ({} if in_place_of or game["body"].get("club") else {"group": None})
    )
    summary = (tables if kind == tables.KIND else pads).checked_summary(place.id, body, game["rows"])
    await documents.write(place, body, summary, game["rows"])
