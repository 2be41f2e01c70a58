"""What the page may ask about a table, by name. ui/js/seat/transport.js sends these queries."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from starlette.background import BackgroundTask

from cardnight.server.routes.common import Body, Json, TheTable, json_response
from cardnight.server.tables import best_line, hints
from cardnight.tables import proposals, views
from cardnight.tables.review import names_in

router = APIRouter(prefix="/api/tables/{table_id}/queries")


class Proposal(Body):
    move: str | Json


class Choice(Body):
    staged: Json | None = None
    chosen: list[str]


class House(Body):
    house: Json


class Game(Body):
    game: int | None = None


@router.post("/table")
async def table(at: TheTable) -> Response:
    committed = await run_in_threadpool(at.service.transactions.latest, at.table_id)
    return json_response(await at.service.answer(committed, at.token))


@router.post("/check")
async def check(at: TheTable, body: Proposal) -> Json:
    return {"legal": True, "final": await at.service.is_final(at.table_id, at.token, body.move)}


@router.post("/preview")
async def preview(at: TheTable, body: Choice) -> Json:
    return await at.service.preview(at.table_id, at.token, body.staged, body.chosen)


@router.post("/ways-to-play")
def ways_to_play(at: TheTable, body: Proposal) -> Json:
    table = at.service.table(at.table_id)
    return proposals.ways_to_play(table, table.participants.holder(at.token), body.move)


@router.post("/preview-change")
def preview_change(at: TheTable, body: House) -> Json:
    table = at.service.table(at.table_id)
    return proposals.preview_change(table, table.participants.holder(at.token), body.house)


@router.post("/history")
def history(at: TheTable) -> Response:
    return json_response(at.service.history(*at.look()))


@router.post("/since-last-turn", include_in_schema=False)
def since_last_turn(at: TheTable) -> Response:
    table = at.service.table(at.table_id)
    return json_response(at.service.since_last_turn(table, table.participants.holder(at.token)))


@router.post("/rules-sheet")
def rules_sheet(at: TheTable) -> Json:
    return views.show_rules_sheet(at.look()[0])


@router.post("/record")
def record(at: TheTable, body: Game) -> Response:
    return json_response(at.service.record(at.look()[0], body.game).to_json())


@router.post("/open-review")
def open_review(at: TheTable, body: Game) -> Json:
    table, reviews = at.look()[0], at.app.state.reviews
    return {"id": reviews.open(at.service.record(table, body.game), "This game", names_in(table, body.game))}


@router.post("/bots")
def bots(at: TheTable) -> Json:
    return {"bots": at.app.state.available_bots.names}


@router.post("/hint", include_in_schema=False)
async def hint(at: TheTable) -> Json:
    return await hints.hint(at.service, at.app.state.bot_pool, at.table_id, at.token)


@router.post("/best-line", include_in_schema=False)
async def show_best_line(at: TheTable) -> Json:
    return await best_line.best_line(at.service, at.app.state.bot_pool, at.table_id, at.token)


@router.post("/warm-up", include_in_schema=False)
def warm_up(at: TheTable) -> Response:
    """Loads what a best line needs, once for each kind of mode."""
    mode, done = at.service.table(at.table_id).mode, vars(at.app).setdefault("warmed_up", set())
    loading = None if mode.key in done else BackgroundTask(best_line.warm_up, at.app.state.bot_pool, mode)
    done.add(mode.key)
    return Response(status_code=204, background=loading)
