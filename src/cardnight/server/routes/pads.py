"""The score pad's own routes. A pad's id lets anyone follow it, and the scorer's token lets them write.

An organiser writes on their group's pads by their cookie.
"""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from cardnight.engine.errors import Refused
from cardnight.engine.pad_form import Entry
from cardnight.scorepad.commands import Command
from cardnight.scorepad.views import show_review
from cardnight.server.device import Device, remember_device
from cardnight.server.guards import limits
from cardnight.server.guards.rate_limits import RouteLimit, enforce_from_thread
from cardnight.server.pad_service import ThePads
from cardnight.server.routes import pad_pages
from cardnight.server.routes.common import Body, Json, Token
from cardnight.server.routes.owners import TheGroups
from cardnight.server.token_cookie import TokenCookie
from cardnight.tables.people import new_token

router = APIRouter(include_in_schema=False)
router.include_router(pad_pages.router)

# It gives a scorer their pads back, when the browser has cleared its script storage.
RECOVERY = TokenCookie("cardnight-pads", "/api/pad-recovery")


class NewPad(Body):
    rules: str
    names: list[str]
    dealer: int = 0
    group: str = ""
    table: str = ""
    # The scorer's token, where the page makes it: a table's pad must not be lost with the answer.
    token: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{40,48}$")] | None = None


class Typed(Body):
    round: Annotated[int, Field(ge=1)]
    table: dict[str, Any]
    sides: list[dict[str, Any]]


class Change(Body):
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{8,40}$")]

    def command(self, name: str) -> Command:
        return Command(name, self.model_dump(exclude={"id"}), self.id)


class Writing(Change, Typed):
    version: int
    overruled: list[str]


class Undoing(Change):
    round: int
    version: int


class Stopping(Change):
    stopped: bool


class Wanted(Body):
    only: str | None = None  # a pad's id
    known: list[str] = Field(default_factory=list)  # the ids of pads that the page has the tokens of


@router.post("/api/pads", status_code=201)
def start(
    pads: ThePads, groups: TheGroups, device: Device, request: Request, response: Response, body: NewPad
) -> Json:
    """A club's table that has a pad already gives that one, with no token."""
    group = groups.group(body.group) if body.group else None
    enforce_from_thread(request, RouteLimit(limits.NEW_PADS, passphrase=group is None))
    token = body.token or new_token()
    stored = pads.start(body.rules, body.names, body.dealer, body.group, body.table, token)
    if not stored.accepts(token):
        response.status_code = 200
        return {"id": stored.id, "token": None}
    if group:
        remember_device(device, request, response)
    return {"id": stored.id, "token": token}


@router.get("/api/pads/{pad_id}", response_model=None)
def look(pads: ThePads, token: Token, pad_id: str, stamp: str = "") -> Json | Response:
    """Pages ask every few seconds with their last answer's `stamp`, and get no content while it holds."""
    stored = pads.open(pad_id)
    if token is not None:
        stored.check_token(token)
    shown = pads.view(stored, token)
    return Response(status_code=204) if stamp == shown["stamp"] else shown


@router.post("/api/pads/{pad_id}/check")
def check(pads: ThePads, pad_id: str, body: Typed) -> Json:
    return show_review(pads.open(pad_id).pad, body.round, Entry(body.table, body.sides))


@router.post("/api/pads/{pad_id}/write")
def write(pads: ThePads, token: Token, pad_id: str, body: Writing) -> Json:
    return pads.run(pad_id, token, body.command("write"))


@router.post("/api/pads/{pad_id}/undo")
def undo(pads: ThePads, token: Token, pad_id: str, body: Undoing) -> Json:
    return pads.run(pad_id, token, body.command("undo"))


@router.post("/api/pads/{pad_id}/stop")
def stop(pads: ThePads, token: Token, pad_id: str, body: Stopping) -> Json:
    return pads.run(pad_id, token, body.command("stop"))


@router.post("/api/pads/{pad_id}/count")
def count(pads: ThePads, token: Token, pad_id: str) -> Json:
    """Make its group's history follow the pad again."""
    return pads.count(pad_id, token)


@router.post("/api/pads/{pad_id}/new-link")
def new_link(pads: ThePads, old: Token, pad_id: str) -> Json:
    """An organiser, or the next scorer's phone, takes the scoring. The old token stops working."""
    pads.replace_token(pad_id, old, token := new_token())
    return {"token": token}


@router.post("/api/pads/{pad_id}/commands/delete", status_code=204)
def delete(pads: ThePads, token: Token, pad_id: str) -> None:
    pads.delete_as_scorer(pad_id, token)


@router.post(RECOVERY.path)
def recover(pads: ThePads, request: Request, body: Wanted) -> Json:
    """The pads whose tokens still hold. The rest stay in the cookie: they may be another port's."""
    found = {}
    for pad_id, token in RECOVERY.read(request):
        if body.only in (None, pad_id) and pad_id not in body.known:
            with suppress(Refused):
                found[pad_id] = {"token": token, **pads.summary(pad_id, token)}
    return {"pads": found}


@router.post(RECOVERY.path + "/{pad_id}", status_code=204)
def back_up(pads: ThePads, token: Token, request: Request, response: Response, pad_id: str) -> None:
    pads.know_as_scorer(pad_id, token or "", response)
    RECOVERY.write(request, response, pad_id, [token or ""])
