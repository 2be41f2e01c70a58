"""The socket that pushes a table to one browser."""

import asyncio
import json
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from cardnight.tables.errors import Invalid, Refused
from cardnight.tables.room import Room
from cardnight.web.errors import STATUS

router = APIRouter()

GREETING_WITHIN = 10  # seconds


def _is_foreign(socket: WebSocket) -> bool:
    """Browsers always send an origin. A program sends none, and has no visitor to impersonate."""
    origin = socket.headers.get("origin")
    try:
        return (
            origin is not None and urlsplit(origin).netloc.lower() != socket.headers.get("host", "").lower()
        )
    except ValueError:
        return True


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    if _is_foreign(socket):
        await socket.close()  # before it is accepted, this is a 403
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _push_changes(socket, socket.app.state.room, table_id, await _greeting(socket))
        except Refused as refusal:
            await socket.close(4000 + STATUS[type(refusal)], refusal.code)


async def _greeting(socket: WebSocket) -> str | None:
    try:
        message = await asyncio.wait_for(socket.receive(), GREETING_WITHIN)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        match json.loads(message.get("text") or message.get("bytes") or ""):
            case {"token": str() | None as token, **others} if not others:
                return token
    except (TimeoutError, ValueError, RecursionError):
        pass
    raise Invalid("bad-greeting", 'The first message is {"token": TOKEN}, with null for a spectator.')


async def _push_changes(socket: WebSocket, room: Room, table_id: str, token: str | None) -> None:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def on_change(_table_id: str) -> None:
        loop.call_soon_threadsafe(changed.set)

    def look() -> dict[str, Any]:
        # The token is checked for every push, so a replaced one sees no more.
        return room.show(room.table(table_id), token)

    async def until_closed() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    closed = asyncio.create_task(until_closed())
    closed.add_done_callback(lambda _: changed.set())
    try:
        with room.publisher.listening(table_id, on_change):
            sent = None
            while not closed.done():
                # A slow socket skips to the latest table, and so holds up nobody.
                changed.clear()
                table = await asyncio.to_thread(look)
                if table["seq"] != sent and not closed.done():
                    await socket.send_json(table)
                    sent = table["seq"]
                await changed.wait()
    finally:
        closed.cancel()
