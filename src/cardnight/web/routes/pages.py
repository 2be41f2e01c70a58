"""The pages, and the files that they load."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader, StrictUndefined

from cardnight.match.catalogue import GAMES
from cardnight.tables.errors import NotFound
from cardnight.web.routes.common import TheRoom

router = APIRouter(include_in_schema=False)

_templates = Environment(
    loader=PackageLoader("cardnight.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def static_files() -> StaticFiles:
    # Some Windows machines call .js text/plain, and browsers then refuse it as a module.
    for ending, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, ending)
    return StaticFiles(directory=Path(__file__).parent.with_name("static"))


def _page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values), status)


@router.get("/")
def home() -> HTMLResponse:
    return _page("home.html", games=GAMES)


@router.get("/t/{table_id}")
def table(room: TheRoom, request: Request, table_id: str) -> HTMLResponse:
    try:
        rules = room.table(table_id).rules
    except NotFound as missing:
        return _page("missing.html", 404, message=str(missing))
    return _page("table.html", table_id=table_id, rules=rules, address=request.app.state.shared_address)
