"""An evening's routes."""

from cardnight.clubs.commands import Command
from cardnight.clubs.saved_rules import NOBODY
from cardnight.device import library
from cardnight.device.app import Request, route
from cardnight.engine.errors import NotFound
from cardnight.ui.pages import evenings as pages
from cardnight.ui.pages.rules import find
from cardnight.ui.rendering import Page


@route("POST /groups/*/evening/commands")
async def run(request: Request, group_id: str) -> None:
    stored = await library.read(request.app.documents)
    command = Command(**request.body)
    await request.app.evenings.run(group_id, command, lambda key: find(stored.rules, key, NOBODY).rules)


@route("PAGE /g/*/(desk|screen|behind|print/seating|print/cards|print/sheets|print/results)")
async def page(request: Request, group_id: str, part: str) -> Page:
    elsewhere = Page("device/elsewhere.html", {})
    try:
        document, evening = await request.app.evenings.open(group_id)
    except NotFound:
        return elsewhere
    if (
        request.query.get("night", "") not in ("", evening.night and evening.night.id)
        or "season" in request.query
    ):
        return elsewhere
    if part == "desk":
        stored = await library.read(request.app.documents)
        own = stored.rules.of_group(group) if (group := stored.group(group_id)) else []
        return pages.desk_page(evening, own, len(document.body["commands"]))
    if part == "behind":
        ranked = pages.ranking_of(evening.games, evening.ranked, evening.ranking)
        return pages.behind_an_evening(f"/g/{group_id}", ranked, request.query.get("name", ""))
    return (
        pages.screen_page(evening)
        if part == "screen"
        else pages.printed_page(evening, part.partition("/")[2])
    )
