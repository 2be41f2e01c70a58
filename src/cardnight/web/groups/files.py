"""Games that come from a file or go to one."""

from datetime import date
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from cardnight.groups import exporting
from cardnight.groups.dates import read_day
from cardnight.groups.errors import GroupRefusal, Missing
from cardnight.groups.shelf import Shelf
from cardnight.groups.uploads import Upload, read_upload
from cardnight.match.catalogue import GAMES
from cardnight.sheets.rows import MOST_BYTES
from cardnight.web.groups.results import ALL, select
from cardnight.web.groups.running import find_rules, offered_rules
from cardnight.web.groups.visit import Organising, TheVisit, Visit, routers
from cardnight.web.guards.bodies import post_file
from cardnight.web.routes.common import Body, Json
from cardnight.web.routes.keeper import TheShelf
from cardnight.web.routes.rules_pages import attachment

pages, api = routers()

GAMES_PREVIEWED = 100
ROOM_FOR_ANSWERS = 2**18  # bytes
FORMATS = {
    "csv": (exporting.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (exporting.as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": (exporting.as_json, "application/json"),
}


class Answers(Body):
    """To the preview's questions. An export needs only `names`."""

    names: dict[str, int | Literal["new", "guest"]]
    rules: str = ""
    day: str = ""


@pages.get("/g/{group_id}/export.{ending}")
def export(visit: TheVisit, ending: str, season: str = ALL) -> Response:
    if ending not in FORMATS:
        raise Missing("no-such-format", "A history is exported as csv, xlsx or json.")
    write, media_type = FORMATS[ending]
    chosen = select(visit, season)
    name = visit.group.name + ("" if chosen.season == ALL else f" {chosen.season}")
    return attachment(write(chosen.games, visit.members), media_type, name, "history", ending)


@pages.get("/g/{group_id}/upload")
def upload_page(visit: TheVisit, shelf: TheShelf) -> HTMLResponse:
    offered = offered_rules(shelf, visit.group)
    return visit.page("upload", offered=offered, games=GAMES, most_bytes=MOST_BYTES, today=date.today())


def _read(visit: Visit, data: bytes, name: str) -> Upload:
    try:
        return read_upload(data, name[:200], visit.group)
    except ValueError as error:
        raise GroupRefusal("bad-file", str(error)) from None


def _preview(visit: Visit, data: bytes, name: str) -> Json:
    upload = _read(visit, data, name)
    kept = {game.id for game in visit.history()}
    games = [
        {
            "day": None if game.day == date.min else game.day.isoformat(),
            "rules": game.rules,
            "sides": game.sides,
            "totals": game.totals,
            "rounds": len(game.rounds),
        }
        for game in upload.games[:GAMES_PREVIEWED]
    ]
    return {
        "export": upload.is_export,
        "count": len(upload.games),
        "kept": sum(game.id in kept for game in upload.games),
        "undated": sum(game.day == date.min for game in upload.games),
        "games": games,
        "notes": upload.notes,
        "names": list(upload.guesses(visit.group).items()),
        "members": [(member.id, member.name) for member in visit.group.roll],
    }


@post_file(api, "/{group_id}/preview", MOST_BYTES)
async def preview(visit: Organising, request: Request, name: str) -> Json:
    """The body is the file itself. Nothing is stored."""
    return await run_in_threadpool(_preview, visit, await request.body(), name)


def _store(visit: Visit, shelf: Shelf, body: bytes, name: str) -> Json:
    first_line, _, data = body.partition(b"\n")
    try:
        answers = Answers.model_validate_json(first_line)
    except ValidationError:
        raise GroupRefusal("bad-request", "The body's first line must answer the preview.") from None
    upload = _read(visit, data, name)
    if not upload.is_export:
        upload = upload.settled(find_rules(shelf, answers.rules).rules, read_day(answers.day))
    visit.directory.rewrite(visit.group.id, lambda group: upload.bring_into(group, answers.names))
    return {"go": f"{visit.path}/games?season={ALL}"}


@post_file(api, "/{group_id}/upload", MOST_BYTES + ROOM_FOR_ANSWERS)
async def upload(visit: Organising, shelf: TheShelf, request: Request, name: str) -> Json:
    """The body is a line of `Answers`, then the file again, so that a preview leaves nothing behind."""
    return await run_in_threadpool(_store, visit, shelf, await request.body(), name)
