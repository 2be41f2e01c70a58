"""Making tables, and the commands and queries of ui/js/seat/transport.js."""

import json

from cardnight.clubs.saved_rules import NOBODY
from cardnight.device import library
from cardnight.device.app import Request, route
from cardnight.device.documents import Json
from cardnight.device.thinking import in_background, think
from cardnight.engine.bots import BUILT_IN
from cardnight.engine.catalogue import read_rules
from cardnight.engine.errors import NotFound
from cardnight.tables import help, log, proposals, views
from cardnight.tables.commands import Command, is_final
from cardnight.tables.new_table import lesson_players, lesson_rules
from cardnight.tables.people import read_name
from cardnight.tables.previews import preview
from cardnight.tables.review import names_in, open_review
from cardnight.ui.pages.rules import find


@route("POST /tables")
async def create(request: Request) -> Json:
    """`rules` are a key or, for practice by another table's rules, those themselves."""
    app, body = request.app, request.body
    if isinstance(body["rules"], dict):
        rules = read_rules(body["rules"])
    else:
        rules = find((await library.read(app.documents)).rules, body["rules"], NOBODY).rules
    return {"id": await app.tables.create(rules, body.get("players"), body.get("deal"))}


@route("POST /lessons/*")
async def begin_lesson(request: Request, lesson: str) -> Json:
    tables, name = request.app.tables, read_name(request.body["name"])
    table_id = await tables.create(lesson_rules(lesson), lesson_players(lesson))
    _, token = await tables.issue_token(table_id, Command("start-lesson", {"lesson": lesson, "name": name}))
    return {"id": table_id, "token": token}


@route("POST /tables/*/subscriptions/*")
async def subscribe(request: Request, table_id: str, number: str) -> None:
    request.app.subscriptions.add(table_id, int(number), request.token)


@route("DELETE /tables/*/subscriptions/*")
async def unsubscribe(request: Request, _table_id: str, number: str) -> None:
    request.app.subscriptions.remove(int(number))


@route("POST /tables/*/moves")
async def move(request: Request, table_id: str) -> None:
    """Its answer is the push."""
    arguments = dict(request.body)
    await request.app.tables.run(
        table_id, Command("undo" if arguments.pop("undo", 0) else "move", arguments, request.token)
    )


@route("POST /tables/*/commands/*")
async def command(request: Request, table_id: str, name: str) -> Json | None:
    app, token, arguments = request.app, request.token, dict(request.body)
    match name:
        case "delete":
            await app.tables.delete(table_id, token)
            return None
        case "sit":
            entry, new = await app.tables.issue_token(
                table_id, Command(name, {**arguments, "invited_by": token})
            )
            return {"seat": entry.body["seat"], "token": new}
        case "watch" | "replace-token":
            return {"token": (await app.tables.issue_token(table_id, Command(name, arguments, token)))[1]}
        case "seat-bot" | "change-bot":
            arguments["known"] = list(BUILT_IN)
        case "call-stand-in":
            arguments["connected"] = app.subscriptions.connected(await app.tables.open(table_id))
        case "take-over":
            arguments["host_seen_at"] = 0
    stored, _ = await app.tables.run(table_id, Command(name, arguments, token))
    return None if name == "remove" else stored.shown_to(token)


@route("POST /tables/*/queries/hint")
async def hint(request: Request, table_id: str) -> Json:
    app, token = request.app, request.token
    stored = await app.tables.open(table_id)
    trial = stored.table.copy()
    # Stored first, so that no round with a hint can set a personal best.
    if help.check_hint(trial, trial.participants.holder(token)):
        stored, _ = await app.tables.run(table_id, Command("hint", token=token))
    seat = stored.table.seat_of(stored.table.participants.holder(token))
    return await think(app.browser, help.advice, stored.view_for(seat), stored.legal_moves(seat))


@route("POST /tables/*/queries/*")
async def query(request: Request, table_id: str, name: str) -> object:
    app, token, body = request.app, request.token, request.body
    stored = await app.tables.open(table_id)
    table = stored.table
    table.viewer(token)
    match name:
        case "table":
            return stored.shown_to(token)
        case "check":
            return {"legal": True, "final": is_final(table, token, body["move"])}
        case "preview":
            seat = table.seat_of(table.participants.holder(token))
            return preview(table, seat, stored.legal_moves(seat), body.get("staged"), body["chosen"])
        case "ways-to-play":
            return proposals.ways_to_play(table, table.participants.holder(token), body["move"])
        case "preview-change":
            return proposals.preview_change(table, table.participants.holder(token), body["house"])
        case "history":
            return stored.history(token)
        case "rules-sheet":
            return views.show_rules_sheet(table)
        case "bots":
            return {"bots": list(BUILT_IN)}
        case "record":
            return json.loads((await app.tables.record(stored, body.get("game"))).to_json())
        case "open-review":
            record = await app.tables.record(stored, body.get("game"))
            app.review = open_review(record, "This game", names_in(table, body.get("game")))
            return {"id": table_id}
        case "warm-up":
            return None  # there is nothing to compile here
        case "best-line":
            dealt = help.finished_deal(table)
            moves = log.standing_moves(stored.entries_of_round(dealt.start.round))
            return await in_background(
                app.browser, table.mode.best_line, dealt, [each.body["move"] for each in moves]
            )
    raise NotFound("needs-server", "This needs a cardnight server.")


@route("POST /recovery")
async def recover_seats(request: Request) -> Json:
    summaries = await request.app.documents.summaries()
    return {"seats": {each["table"]["id"]: each["tokens"] for each in summaries.values() if "table" in each}}
