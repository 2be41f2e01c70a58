"""Getting what the device holds to somewhere safer: a server, or a file."""

from cardnight.device import backup, evenings, library
from cardnight.device.app import Request, route
from cardnight.device.documents import Json


@route("POST /sync")
async def sync(request: Request) -> None:
    """The page names a document to ask about though it has not changed here."""
    if (key := request.body.get("also", "")) == library.KEY or key.startswith(evenings.KIND):
        await request.app.sync.copy(key)
        key = ""
    await request.app.sync.everything(key)


@route("POST /(tables|pads)/*/hand-over")
async def hand_over(request: Request, kind: str, game_id: str) -> None:
    await request.app.sync.hand_over(f"{kind}/{game_id}")


@route("POST /backup")
async def save(request: Request) -> Json:
    return await backup.save(request.app.documents, request.body)


@route("POST /restore")
async def restore(request: Request) -> Json:
    return await backup.restore(request.app.documents, request.file, request.query.get("name", "The file"))


@route("GET /healthz")
async def health(_request: Request) -> Json:
    return {"status": "ok"}
