"""The home page, a table's pages, and the files that they load."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cardnight.server.rendering import respond
from cardnight.server.routes.common import TheTables
from cardnight.server.routes.owners import TheLibrary, TheOwner, remember_owner
from cardnight.ui.pages.home import home_page
from cardnight.ui.pages.tables import table_editor_page, table_page, table_rules_page

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(library: TheLibrary, owner: TheOwner, request: Request, rules: str = "") -> HTMLResponse:
    """`rules` are chosen already, and may be someone else's."""
    kept, chosen = library.owned_by(owner), library.find(rules, owner) if rules else None
    response = respond(home_page(kept, chosen))
    if kept:
        remember_owner(owner, request, response)
    return response


@router.get("/t/{table_id}")
@router.get("/t/{table_id}/")
def table(service: TheTables, request: Request, table_id: str) -> Response:
    # A message's full stop or bracket often ends up in its link.
    if mangled := re.fullmatch(r"(/t/[\w-]+)[.,;:!)>/]+", request.url.path, re.ASCII):
        return RedirectResponse(mangled[1])
    return respond(table_page(service.table(table_id), request.app.state.sharing.address))


@router.get("/t/{table_id}/rules/edit")
def table_editor(service: TheTables, table_id: str) -> HTMLResponse:
    return respond(table_editor_page(service.table(table_id)))


@router.get("/t/{table_id}/rules")
def table_rules(service: TheTables, table_id: str) -> HTMLResponse:
    return respond(table_rules_page(service.table(table_id)))
