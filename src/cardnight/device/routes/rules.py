"""What the rules pages ask: checking a form, saving, uploading, deleting and sharing."""

from collections.abc import Callable
from typing import TypeVar

from cardnight.device import library
from cardnight.device.app import Request, route
from cardnight.device.documents import Json
from cardnight.engine.catalogue import preset
from cardnight.engine.errors import Invalid
from cardnight.ui.editor.form import read_form
from cardnight.ui.editor.saving import save_file, save_form, save_learnt
from cardnight.ui.qr import LONGEST_LINK, qr_rows

T = TypeVar("T")


async def _change(request: Request, work: Callable[[library.Library], T]) -> T:
    answer = await library.change(request.app.documents, work)
    request.app.on_stored(library.KEY)
    return answer


@route("POST /rules/check")
async def check(request: Request) -> Json:
    body = request.body
    return read_form(preset(body["based_on"]), body["players"], body["fields"]).show()


@route("POST /rules")
async def save(request: Request) -> Json:
    return await _change(request, lambda stored: save_form(stored.rules, stored.owner, **request.body))


@route("POST /rules/learn")
async def learn(request: Request) -> Json:
    return await _change(request, lambda stored: save_learnt(stored.rules, stored.owner, **request.body))


@route("POST /rules/upload")
async def upload(request: Request) -> Json:
    name = request.query.get("name", "")
    return await _change(request, lambda stored: save_file(stored.rules, stored.owner, request.file, name))


@route("DELETE /rules/*")
async def delete(request: Request, key: str) -> None:
    await _change(request, lambda stored: stored.rules.delete(key))


@route("POST /qr")
async def qr_code(request: Request) -> Json:
    if len(link := request.body["link"]) > LONGEST_LINK:
        raise Invalid("too-long", "This link is too long for a QR code.")
    return {"rows": qr_rows(link)}
