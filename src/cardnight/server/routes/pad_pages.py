"""The routes of the score pad's pages."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cardnight.clubs.night import table_key
from cardnight.server.pad_service import ThePads
from cardnight.server.rendering import respond
from cardnight.server.routes.owners import TheGroups, TheLibrary, TheOwner
from cardnight.ui.pages import pads as pages

router = APIRouter(prefix="/pad")


@router.get("")
def start_page(
    pads: ThePads,
    library: TheLibrary,
    groups: TheGroups,
    owner: TheOwner,
    rules: str = "",
    group: str = "",
    table: str = "",
    at: int = 0,
) -> Response:
    """`at` is the number on a table's card, which stands for its game now."""
    found = groups.group(group) if group else None
    if found and at and not table:
        if not (found.tonight and found.tonight.sittings):
            return respond(pages.start_page(library, owner, rules, found, at=at))
        table = table_key(found.tonight.slot(at))
    if found and table and (pad_id := pads.of_table(found, table)):
        return RedirectResponse(f"/pad/{pad_id}", 303)
    seated = pads.seated(found, table) if found and table else None
    return respond(pages.start_page(library, owner, "" if seated else rules, found, seated))


@router.get("/paper")
def paper(library: TheLibrary, rules: str = "", players: str = "") -> HTMLResponse:
    return respond(pages.paper_page(library, rules, players))


@router.get("/{pad_id}")
def pad_page(pads: ThePads, request: Request, pad_id: str) -> Response:
    # A message's full stop or bracket often ends up in its link.
    if mangled := re.fullmatch(r"([\w-]+)[.,;:!)>]+", pad_id, re.ASCII):
        return RedirectResponse(f"/pad/{mangled[1]}")
    return respond(pages.pad_page(pad_id, pads.open(pad_id).pad, request.app.state.sharing.address))


@router.get("/{pad_id}/rules")
def pad_rules(pads: ThePads, pad_id: str) -> HTMLResponse:
    return respond(pages.pad_rules_page(pad_id, pads.open(pad_id).pad))
