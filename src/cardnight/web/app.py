"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from cardnight import __version__
from cardnight.tables.bot_turns import BotTurns
from cardnight.tables.room import Room
from cardnight.web import api, errors, pages, socket
from cardnight.web.guards import BodyLimit, SafeHeaders


def make_app(room: Room, bot_pause: float) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with BotTurns(room, bot_pause).running():
            yield

    # No /docs or /redoc: they load their scripts from another site.
    app = FastAPI(title="cardnight", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.room = room
    for router in (api.router, socket.router, pages.router):
        app.include_router(router)
    app.mount("/static", pages.static_files())
    errors.install(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(SafeHeaders)
    return app
