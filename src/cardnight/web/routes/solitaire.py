"""What only Golf Solitaire's page asks for."""

from fastapi import APIRouter, BackgroundTasks, Request

from cardnight.tables.looking_back import look_back, warm_up
from cardnight.web.routes.common import Json, TheRoom, Token
from cardnight.web.routes.thinking import TheThinkers

router = APIRouter(prefix="/api/tables", include_in_schema=False)


@router.get("/{table_id}/best-line")
async def best_line(room: TheRoom, thinkers: TheThinkers, token: Token, table_id: str) -> Json:
    return await look_back(room, thinkers, table_id, token)


@router.get("/{table_id}/warm-up", status_code=204)
async def start_warming_up(thinkers: TheThinkers, request: Request, later: BackgroundTasks) -> None:
    if not getattr(request.app.state, "warmed_up", False):
        request.app.state.warmed_up = True
        later.add_task(warm_up, thinkers)
