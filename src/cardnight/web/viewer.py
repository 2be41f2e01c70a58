"""An application that only steps through records. It has no tables, and stores nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.responses import RedirectResponse

from cardnight.tables.reviews import Reviews
from cardnight.tables.thinking import Thinkers
from cardnight.web import errors, guards
from cardnight.web.guards.sites import Site
from cardnight.web.routes import records
from cardnight.web.static_files import PageFiles


def make_viewer() -> FastAPI:
    thinkers = Thinkers()

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        thinkers.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.reviews = Reviews(thinkers)
    app.include_router(records.without_tables)
    app.get("/")(lambda: RedirectResponse("/replay"))
    app.mount("/static", PageFiles())
    errors.install(app)
    guards.install(app, Site("localhost"), passphrase=None, count_waiting=lambda: 0)
    return app
