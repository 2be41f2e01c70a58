"""What the rules pages ask of the server: checking a form, saving, uploading and deleting."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool

from cardnight.engine.catalogue import preset
from cardnight.server.guards import limits
from cardnight.server.guards.rate_limits import RouteLimit, enforce_from_thread
from cardnight.server.routes.common import Body, Json
from cardnight.server.routes.owners import TheLibrary, TheOwner, remember_owner
from cardnight.ui.editor.form import read_form
from cardnight.ui.editor.saving import save_file, save_form, save_learnt

router = APIRouter(prefix="/api/rules", include_in_schema=False)


class Form(Body):
    based_on: str
    players: int
    fields: dict[str, str]
    in_place_of: str | None = None
    version: str | None = None
    as_copy: bool = False


class Learnt(Body):
    rules: Json
    changed: list[str]
    players: int


@router.post("/check")
def check(body: Form) -> Json:
    return read_form(preset(body.based_on), body.players, body.fields).show()


@router.post("")
def save(library: TheLibrary, owner: TheOwner, request: Request, response: Response, body: Form) -> Json:
    pay = partial(enforce_from_thread, request, RouteLimit(limits.NEW_RULES, passphrase=True))
    answer = save_form(library, owner, **body.model_dump(), before_adding=pay)
    if "id" in answer:
        remember_owner(owner, request, response)
    return answer


@router.post("/learn")
def learn(library: TheLibrary, owner: TheOwner, request: Request, response: Response, body: Learnt) -> Json:
    pay = partial(enforce_from_thread, request, RouteLimit(limits.NEW_RULES, passphrase=True))
    remember_owner(owner, request, response)
    return save_learnt(library, owner, **body.model_dump(), before_adding=pay)


@router.post("/upload", status_code=201)
async def upload(
    library: TheLibrary, owner: TheOwner, request: Request, response: Response, name: str
) -> Json:
    """The body is the file itself."""
    remember_owner(owner, request, response)
    return await run_in_threadpool(save_file, library, owner, await request.body(), name)


@router.delete("/{key}", status_code=204)
def delete(library: TheLibrary, owner: TheOwner, key: str) -> None:
    found = library.find(key, owner)
    if found and not found.own:
        raise HTTPException(
            403, "Only the browser that saved these rules, or their group's organiser, can delete them"
        )
    library.delete(key)
