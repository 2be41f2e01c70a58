"""The home page, a table's pages, and the files that they load."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cardnight.groups.shelf import Shelved
from cardnight.match.catalogue import GAMES, PRESETS
from cardnight.tables.lesson_scripts import LESSONS
from cardnight.web.rendering import page
from cardnight.web.routes.common import TheRoom
from cardnight.web.routes.keeper import Keeper, TheShelf, remember

router = APIRouter(include_in_schema=False)

_PRESETS = [(Shelved(key, rules), rules.playable_counts()) for key, rules in PRESETS.items()]


@router.get("/")
def home(shelf: TheShelf, keeper: Keeper, request: Request, rules: str = "") -> HTMLResponse:
    """`rules` are chosen already, and may be someone else's."""
    kept, chosen = shelf.kept_by(keeper), shelf.find(rules, keeper) if rules else None
    saved = [chosen, *kept] if chosen and chosen.saved and not chosen.own else kept
    offered = [(each, each.rules.playable_counts()) for each in saved] + _PRESETS
    response = page("home.html", games=GAMES, offered=offered, chosen=chosen, lessons=LESSONS)
    if kept:
        remember(keeper, request, response)
    return response


@router.get("/t/{table_id}")
@router.get("/t/{table_id}/")
def table(room: TheRoom, request: Request, table_id: str) -> Response:
    # A message's full stop or bracket often ends up in its link.
    if mangled := re.fullmatch(r"(/t/[\w-]+)[.,;:!)>/]+", request.url.path, re.ASCII):
        return RedirectResponse(mangled[1])
    rules = room.table(table_id).rules
    explained = {
        code: topic.key for topic in GAMES[rules.family].wording.paragraphs for code in topic.refusals.split()
    }
    address = request.app.state.shared_address
    return page("table.html", table_id=table_id, rules=rules, explained=explained, address=address)


@router.get("/t/{table_id}/rules")
def table_rules(room: TheRoom, table_id: str) -> HTMLResponse:
    return page("rules/table.html", table_id=table_id, sheet=room.table(table_id).sheet())
