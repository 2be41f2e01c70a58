"""The score pad's routes."""

from cardnight.clubs.group import Group
from cardnight.clubs.saved_rules import NOBODY, RulesEntry
from cardnight.device import library
from cardnight.device.app import Request, route
from cardnight.device.documents import Json
from cardnight.device.pads import shown
from cardnight.engine.errors import NotFound
from cardnight.engine.house_rules.differences import read_differences
from cardnight.engine.pad_form import Entry
from cardnight.scorepad.commands import Command
from cardnight.scorepad.views import show_review
from cardnight.ui.pages.rules import find


@route("POST /pads")
async def start(request: Request) -> Json:
    body, stored = request.body, await library.read(request.app.documents)
    club, group, at = body.get("club"), stored.group(body.get("group", "")), None
    if club:
        group, at = Group(body["group"], club["title"]), {"at": club["at"], "game": club["game"]}
    if body.get("group") and not group:
        raise NotFound("no-such-group", "This device has not been to that group's page.")
    house = club and club["house"]
    rules = RulesEntry("", read_differences(house)) if house else find(stored.rules, body["rules"], NOBODY)
    about = body["names"], body["dealer"], group, body["token"], at, body.get("id", "")
    pad_id = await request.app.pads.start(rules, *about)
    return {"id": pad_id, "token": body["token"]}


@route("GET /pads/*")
async def look(request: Request, pad_id: str) -> Json | None:
    document, pad = await request.app.pads.open(pad_id)
    scores = shown(pad, document.body)
    if document.body.get("club") and not pad.over and request.app.has_server:
        request.app.sync.follow_seats(document.key)
    return None if request.query.get("stamp") == scores["stamp"] else scores


@route("POST /pads/*/check")
async def check(request: Request, pad_id: str) -> Json:
    (_, pad), body = await request.app.pads.open(pad_id), request.body
    return show_review(pad, body["round"], Entry(body["table"], body["sides"]))


@route("POST /pads/*/(write|undo|stop)")
async def change(request: Request, pad_id: str, name: str) -> Json:
    arguments = dict(request.body)
    change_id = arguments.pop("id")
    return await request.app.pads.run(pad_id, Command(name, arguments, change_id))


@route("POST /pads/*/commands/delete")
async def delete(request: Request, pad_id: str) -> None:
    await request.app.pads.delete(pad_id)


@route("POST /pad-recovery")
async def recover(request: Request) -> Json:
    summaries = await request.app.documents.summaries()
    return {"pads": {key.partition("/")[2]: each["pad"] for key, each in summaries.items() if "pad" in each}}


@route("POST /(?:pad-)?recovery/*")
async def back_up_token(_request: Request, _id: str) -> None:
    """A device's documents hold their tokens already."""
