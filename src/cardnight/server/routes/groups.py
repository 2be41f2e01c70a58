"""Groups. Their routes are the pages' own, and are not public."""

from fastapi import APIRouter

from cardnight.server.clubs import (
    admin,
    board,
    desk,
    files,
    members,
    rankings,
    results,
    returning,
    standing_game,
    table_controls,
    tonight,
)

router = APIRouter(include_in_schema=False)

for routes in (
    admin,
    members,
    returning,
    board,
    desk,
    rankings,
    tonight,
    standing_game,
    table_controls,
    results,
    files,
):
    router.include_router(routes.pages)
    router.include_router(routes.api)
