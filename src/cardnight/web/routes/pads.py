"""The score pad's own routes. A pad's id lets anyone follow it, and the scorer's secret lets them write."""

from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardnight.scorepad.forms import Entry
from cardnight.scorepad.showing import show, show_review
from cardnight.web.guards import limits
from cardnight.web.guards.tolls import Toll, pay_from_thread
from cardnight.web.pad_desk import TheDesk
from cardnight.web.routes import pad_pages
from cardnight.web.routes.common import Body, Json, Token
from cardnight.web.routes.keeper import TheDirectory

router = APIRouter(include_in_schema=False)
router.include_router(pad_pages.router)


class Heading(Body):
    rules: str
    names: list[str]
    dealer: int = 0
    group: str = ""
    table: str = ""


class Typed(Body):
    round: Annotated[int, Field(ge=1)]
    table: dict[str, Any]
    sides: list[dict[str, Any]]


class Change(Body):
    # Made by the page, so that a change that is sent again is known.
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{8,40}$")]


class Writing(Change, Typed):
    version: int
    overruled: list[str]


class Undoing(Change):
    round: int
    version: int


class Stopping(Change):
    stopped: bool


@router.post("/api/pads", status_code=201)
def start(desk: TheDesk, directory: TheDirectory, request: Request, body: Heading) -> Json:
    group = directory.group(body.group) if body.group else None
    pay_from_thread(request, Toll(limits.NEW_PADS, passphrase=group is None))
    pad_id, token = desk.start(body.rules, body.names, body.dealer, body.group, body.table)
    return {"id": pad_id, "token": token}


@router.get("/api/pads/{pad_id}", response_model=None)
def look(desk: TheDesk, token: Token, pad_id: str, seen: int = -1) -> Json | Response:
    """Pages ask every few seconds, and get no content while change number `seen` is the latest."""
    if desk.is_at(pad_id, seen):
        return Response(status_code=204)
    kept = desk.open(pad_id)
    return show(kept.pad) | {"scorer": None if token is None else desk.for_scorer(kept, token)}


@router.post("/api/pads/{pad_id}/check")
def check(desk: TheDesk, pad_id: str, body: Typed) -> Json:
    return show_review(desk.open(pad_id).pad, body.round, Entry(body.table, body.sides))


@router.post("/api/pads/{pad_id}/write")
def write(desk: TheDesk, token: Token, pad_id: str, body: Writing) -> Json:
    entry = Entry(body.table, body.sides)
    return show(
        desk.change(
            pad_id, token, body.id, lambda pad: pad.write(body.round, body.version, entry, body.overruled)
        )
    )


@router.post("/api/pads/{pad_id}/undo")
def undo(desk: TheDesk, token: Token, pad_id: str, body: Undoing) -> Json:
    return show(desk.change(pad_id, token, body.id, lambda pad: pad.undo(body.round, body.version)))


@router.post("/api/pads/{pad_id}/stop")
def stop(desk: TheDesk, token: Token, pad_id: str, body: Stopping) -> Json:
    return show(desk.change(pad_id, token, body.id, lambda pad: pad.stop(body.stopped)))
