"""The socket that pushes a table to one browser."""

import asyncio
import json
import time
from contextlib import ExitStack, suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from cardnight.store.transactions import Unavailable
from cardnight.tables.errors import Invalid, Refused
from cardnight.tables.room import Room
from cardnight.web.addresses import is_foreign
from cardnight.web.errors import STATUS

router = APIRouter()

GREETING_WITHIN = 10  # seconds
# A page cannot see the protocol's own pings, so it knows a dead link by missing these.
PULSE = 4


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    if is_foreign(socket):
        await socket.close()  # before it is accepted, this is a 403
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _push_changes(socket, socket.app.state.room, table_id, *await _greeting(socket))
        except Refused as refusal:
            await socket.close(4000 + STATUS[type(refusal)], refusal.code)
        except Unavailable:
            await socket.close(4503, "not-stored")


async def _greeting(socket: WebSocket) -> tuple[str | None, bool]:
    """The token, and whether the client wants to hear who is connected."""
    try:
        message = await asyncio.wait_for(socket.receive(), GREETING_WITHIN)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        match json.loads(message.get("text") or message.get("bytes") or ""):
            case {"token": str() | None as token, **others} if others in ({}, {"presence": True}):
                return token, bool(others)
    except (TimeoutError, ValueError, RecursionError):
        pass
    raise Invalid("bad-greeting", 'The first message is {"token": TOKEN}, with null for a spectator.')


async def _push_changes(
    socket: WebSocket, room: Room, table_id: str, token: str | None, with_presence: bool
) -> None:
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    changed = asyncio.Event()

    def on_change(_table_id: str) -> None:
        for event in (changed, woken):
            loop.call_soon_threadsafe(event.set)

    def look() -> dict[str, Any]:
        # The token is checked for every push, so a replaced one sees no more.
        table = room.table(table_id)
        return room.show(table, table.viewer(token))

    async def until_closed() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    closed = asyncio.create_task(until_closed())
    closed.add_done_callback(lambda _: woken.set())
    with ExitStack() as stack:
        stack.callback(closed.cancel)
        stack.enter_context(room.publisher.listening(table_id, on_change))
        table, sent = await asyncio.to_thread(look), None
        stack.enter_context(room.presence.attending(table_id, table["you"] and table["you"]["person"]))
        if with_presence:
            stack.enter_context(room.presence.changes.listening(table_id, lambda _: woken.set()))
        while not closed.done():
            if table["seq"] != sent:
                await socket.send_json(table)
                sent = table["seq"]
            if with_presence:
                await socket.send_json(_who_is_here(room, table_id))
            try:
                await asyncio.wait_for(woken.wait(), PULSE if with_presence else None)
            except TimeoutError:
                # `cardnight host-link` changes a table from another process, which publishes to nobody.
                if await asyncio.to_thread(room.store.seq, table_id) != sent:
                    changed.set()
            woken.clear()
            # A slow socket skips to the latest table, and so holds up nobody.
            if changed.is_set():
                changed.clear()
                table = await asyncio.to_thread(look)


def _who_is_here(room: Room, table_id: str) -> dict[str, Any]:
    return {
        "connected": sorted(room.presence.connected(table_id)),
        "nameless": room.presence.nameless(table_id),
        "now": time.time(),
    }
