"""The organiser's copy of a group's latest evening, which goes on with no signal.

A body has the `evening` as it now stands here, and the `commands` that the server does not have yet.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from cardnight.clubs.commands import MOST_AT_ONCE, Command, apply, apply_late, prepare
from cardnight.clubs.evening import Evening, Progress
from cardnight.clubs.night import table_key
from cardnight.device.documents import Conflict, Document, Documents, Json, until_stored
from cardnight.device.pads import EVENINGS, Pads, slot_of
from cardnight.engine.errors import NotFound, Refused
from cardnight.engine.house_rules.base import Rules

KIND = EVENINGS


async def _write(documents: Documents, old: Document, evening: Json, commands: list[Json]) -> None:
    summary = {"evening": evening["title"], "uncopied": bool(commands)}
    await documents.write(old, {"evening": evening, "commands": commands}, summary)


async def copy(documents: Documents, key: str, ask: Callable[[str, object], Awaitable[Json]]) -> None:
    """Send the commands. Any that were given meanwhile are applied again, to the server's evening."""

    async def take_in(theirs: Json, sent: set[str]) -> list[Json]:
        document, evening = await documents.read(key), Evening.restore(theirs)
        waiting = [each for each in document.body.get("commands", ()) if each["id"] not in sent]
        for each in waiting:
            with suppress(Refused):
                evening = apply_late(evening, Command(**each))
        if sent or document.body.get("evening") != theirs:
            await _write(documents, document, evening.snapshot(), waiting)
        return waiting

    async def send(commands: list[Json]) -> list[Json]:
        theirs = await ask(f"/groups/{key.partition('/')[2]}/evening/sync", {"commands": commands})
        return await until_stored(lambda: take_in(theirs, {each["id"] for each in commands}))

    waiting = (await documents.read(key)).body.get("commands", [])
    while waiting := await send(waiting[:MOST_AT_ONCE]):
        pass


async def forget_others(documents: Documents, groups: set[str]) -> None:
    """A borrowed device keeps no evening of a group that it has forgotten, unless something is unsent."""
    for key in await documents.summaries():
        kind, _, group_id = key.partition("/")
        if (
            kind == KIND
            and group_id not in groups
            and not (old := await documents.read(key)).body.get("commands")
        ):
            with suppress(Conflict):
                await documents.write(old, None, {})


class Evenings:
    def __init__(self, documents: Documents, pads: Pads, on_stored: Callable[[str], None]) -> None:
        self._documents, self._pads, self._on_stored = documents, pads, on_stored

    async def open(self, group_id: str) -> tuple[Document, Evening]:
        document = await self._documents.read(f"{KIND}/{group_id}")
        if not document.body:
            raise NotFound("no-such-evening", "This device has not been to that group’s desk.")
        evening = Evening.restore(document.body["evening"])
        for key, summary in (await self._documents.summaries()).items():
            if summary.get("club") == group_id and summary["uncopied"]:
                await self._add_pad(evening, key.partition("/")[2])
        return document, evening

    async def _add_pad(self, evening: Evening, pad_id: str) -> None:
        """A table's pad that is on this very device counts at once."""
        (document, pad), night = await self._pads.open(pad_id), evening.night
        slot = night and slot_of(night, document.body["club"])
        if night and slot and not evening.result(slot):
            game = pad.played(f"pad/{pad_id}", slot)
            if pad.over:
                evening.put(replace(game, day=night.day))
            else:
                status = f"{pad.round_word} {len(pad.rounds) + 1}"
                evening.under_way[table_key(slot)] = Progress(
                    status, game.sides, game.totals, pad_id, game.left_early
                )

    async def run(self, group_id: str, asked: Command, find: Callable[[str], Rules]) -> None:
        async def attempt() -> None:
            document, before = await self.open(group_id)
            command = prepare(before, asked, datetime.now(), find)
            if (evening := apply(before, command)) is not before:
                commands = [*document.body["commands"], command._asdict()]
                await _write(self._documents, document, evening.snapshot(), commands)
                self._on_stored(document.key)

        await until_stored(attempt)
