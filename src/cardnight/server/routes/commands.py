"""The commands that a client may send to a table, by name. ui/js/seat/transport.js sends them.

A client gives only the arguments that are listed here. What only the server may say, such as a new token or
who is connected, is added in `run_command`.
"""

from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import create_model

from cardnight.server.routes.common import Body, Json, TheTable, json_response
from cardnight.tables.commands import Command
from cardnight.tables.people import Pace, Picture

router = APIRouter(prefix="/api/tables/{table_id}/commands")


class Settings(Body):
    """What is left out stays as it is."""

    closed: bool = False
    call: str | None = None
    clock: int | None = None
    hints: bool = True
    slow: bool = False


class Adjustment(Body):
    round: int
    side: int
    label: str
    points: int


def _takes(**types: Any) -> type[Body]:
    """The model of a body with just these keys."""
    fields: Json = {key: (kind, ...) for key, kind in types.items()}
    return create_model("Arguments", __base__=Body, **fields)


_PERSON = _takes(person=int)
COMMANDS: dict[str, type[Body]] = {
    "sit": _takes(name=str, seat=int | None),
    "watch": _takes(name=str),
    "replace-token": _takes(seat=int),
    "seat-bot": _takes(bot=str, seat=int | None),
    "change-bot": _takes(person=int, bot=str),
    "change-seat": _takes(person=int, seat=int | None),
    "rename": _takes(person=int, name=str),
    "remove": _PERSON,
    "call-stand-in": _PERSON,
    "dismiss-stand-in": _PERSON,
    "hand-over": _PERSON,
    "take-over": Body,
    "nudge": _PERSON,
    "read-scores": Body,
    "chat": _takes(text=str),
    "pace": _takes(pace=Pace),
    "picture": _takes(picture=Picture),
    "seen": _takes(deal_id=str),
    "resume": Body,
    "start": Body,
    "end": Body,
    "again": _takes(deal=bool),
    "settings": _takes(changes=Settings),
    "resize": _takes(players=int),
    "adjust": Adjustment,
    "remove-adjustment": _takes(adjustment=int),
    "propose-rules": _takes(house=Json, when=Literal["now", "next-round", "next-game"]),
    "propose-move": _takes(seq=int, move=str | Json),
    "answer": _takes(proposal=int, agree=bool),
    "delete": Body,
}


async def run_command(at: TheTable, name: str, /, **arguments: object) -> Response:
    """Answers with a token if it makes one, nothing if the sender may be gone, and else the table."""
    service, table_id, token = at.service, at.table_id, at.token
    match name:
        case "delete":
            await run_in_threadpool(service.delete, table_id, token)
            return Response(status_code=204)
        case "sit":
            sitting = Command(name, {**arguments, "invited_by": token})
            entry, new = await run_in_threadpool(service.issue_token, table_id, sitting)
            return JSONResponse({"seat": entry.body["seat"], "token": new}, 201)
        case "watch" | "replace-token":
            _, new = await run_in_threadpool(service.issue_token, table_id, Command(name, arguments, token))
            return JSONResponse({"token": new}, 201 if name == "watch" else 200)
        case "seat-bot" | "change-bot":
            arguments["known"] = at.app.state.available_bots.names
        case "call-stand-in":
            arguments["connected"] = [*service.presence.connected(table_id)]
        case "nudge":
            arguments["with_alerts"] = await run_in_threadpool(
                at.app.state.alerts.people_with_alerts, table_id
            )
        case "take-over":
            host = (await run_in_threadpool(service.table, table_id)).participants.host
            arguments["host_seen_at"] = service.presence.last_seen(table_id, host)
    committed, entry = await run_in_threadpool(service.run, table_id, Command(name, arguments, token))
    if name == "nudge":
        await run_in_threadpool(
            at.app.state.alerts.nudge, committed.table, arguments["person"], entry.body["name"]
        )
    if name == "remove":
        return Response(status_code=204)
    return json_response(await service.answer(committed, token))


def _add_route(name: str, arguments: type[Body]) -> None:
    @router.post(f"/{name}", name=name)
    async def command(at: TheTable, body: arguments) -> Response:  # type: ignore[valid-type]
        return await run_command(at, name, **Body.model_dump(body, exclude_unset=True))


for each in COMMANDS.items():
    _add_route(*each)
