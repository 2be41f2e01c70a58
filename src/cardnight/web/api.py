"""The HTTP routes under /api."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from pydantic import BaseModel, ConfigDict

from cardnight.tables.errors import Invalid, NotSeated
from cardnight.tables.room import Room

router = APIRouter()

Json = dict[str, Any]


async def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


async def _token(authorization: Annotated[str | None, Header()] = None) -> str | None:
    if authorization is None:
        return None
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise NotSeated("wrong-token", "A token is sent as the header Authorization: Bearer TOKEN.")
    return token.strip()


TheRoom = Annotated[Room, Depends(_room)]
Token = Annotated[str | None, Depends(_token)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Body):
    rules: str
    players: int | None = None
    house: dict[str, Any] | None = None


class NewSeat(Body):
    name: str | None = None
    bot: str | None = None
    seat: int | None = None


class Proposal(Body):
    move: str


class Move(Body):
    seq: int
    move: str


class Undo(Body):
    seq: int


@router.get("/healthz")
async def health() -> Json:
    return {"status": "ok"}


@router.post("/api/tables", status_code=201)
def create_table(room: TheRoom, body: NewTable) -> Json:
    return {"id": room.create(body.rules, body.players, body.house or {})}


@router.post("/api/tables/{table_id}/seats", status_code=201)
def take_seat(room: TheRoom, token: Token, table_id: str, body: NewSeat) -> Json:
    if body.bot is not None and body.name is None:
        return {"seat": room.seat_bot(table_id, token, body.bot, body.seat)}
    if body.name is not None and body.bot is None:
        seat, new_token = room.seat_person(table_id, body.name, body.seat)
        return {"seat": seat, "token": new_token}
    raise Invalid("bad-request", "A seat needs either a name or a bot.")


@router.post("/api/tables/{table_id}/seats/{seat}/token")
def replace_token(room: TheRoom, token: Token, table_id: str, seat: int, body: Body | None = None) -> Json:
    return {"token": room.replace_token(table_id, token, seat)}


@router.post("/api/tables/{table_id}/start")
def start(room: TheRoom, token: Token, table_id: str, body: Body | None = None) -> Json:
    return room.show(room.start(table_id, token), token)


@router.get("/api/tables/{table_id}")
def get_table(room: TheRoom, token: Token, table_id: str) -> Json:
    return room.show(room.table(table_id), token)


@router.post("/api/tables/{table_id}/check")
def check(room: TheRoom, token: Token, table_id: str, body: Proposal) -> Json:
    room.check(table_id, token, body.move)
    return {"legal": True}


@router.post("/api/tables/{table_id}/moves")
def move(room: TheRoom, token: Token, table_id: str, body: Move) -> Json:
    return room.show(room.move(table_id, token, body.seq, body.move), token)


@router.post("/api/tables/{table_id}/undo")
def undo(room: TheRoom, token: Token, table_id: str, body: Undo) -> Json:
    return room.show(room.undo(table_id, token, body.seq), token)


@router.get("/api/tables/{table_id}/record")
def record(room: TheRoom, table_id: str) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="cardnight-game.json"'}
    return Response(room.record(table_id).to_json(), media_type="application/json", headers=headers)
