"""What only Golf Solitaire's page asks for."""

from fastapi import APIRouter

from cardnight.tables.looking_back import look_back
from cardnight.web.routes.common import Json, TheRoom, Token
from cardnight.web.routes.thinking import TheThinkers

router = APIRouter(prefix="/api/tables", include_in_schema=False)


@router.get("/{table_id}/best-line")
async def best_line(room: TheRoom, thinkers: TheThinkers, token: Token, table_id: str) -> Json:
    return await look_back(room, thinkers, table_id, token)
