"""What the worker calls. It answers the page's requests, at the paths at which a server would."""

import json
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from cardnight.device.browser import Browser
from cardnight.device.documents import Documents, Json
from cardnight.device.evenings import Evenings
from cardnight.device.pads import Pads
from cardnight.device.subscriptions import Subscriptions
from cardnight.device.sync import Sync
from cardnight.device.tables import Tables
from cardnight.engine.errors import BadRules, IllegalMove, NotFound, Refused
from cardnight.tables.review import Review
from cardnight.ui.rendering import NoSuchPage, Page, Place

logger = logging.getLogger(__name__)


class Request(NamedTuple):
    app: "App"
    token: str | None
    query: dict[str, str]
    body: Json
    file: bytes


Handler = Callable[..., Awaitable[Any]]

_routes: list[tuple[re.Pattern[str], Handler]] = []


def route(pattern: str) -> Callable[[Handler], Handler]:
    """A method and a path, in which each * is an argument. The method of a page is PAGE."""

    def add(handler: Handler) -> Handler:
        _routes.append((re.compile(pattern.replace("*", r"([\w-]+)")), handler))
        return handler

    return add


class App:
    def __init__(self, browser: Browser, site: str) -> None:
        """`site` is the JSON of the settings that site/build.py gives."""
        settings = json.loads(site)
        self.browser, self.has_server = browser, settings["hasServer"]
        self.place = Place(settings["static"], settings["homeScripts"], settings, on_device=True)
        self.documents = Documents(browser)
        self.tables, self.pads = Tables(self.documents, self.on_stored), Pads(self.documents, self.on_stored)
        self.evenings = Evenings(self.documents, self.pads, self.on_stored)
        self.subscriptions = Subscriptions(browser, self.tables)
        self.sync = Sync(browser, self.documents, self.on_changed)
        self.review: Review | None = None  # the one that this page is stepping through

    def on_changed(self, key: str) -> None:
        """By this tab or by another."""
        self.subscriptions.on_changed(key)

    def on_stored(self, key: str) -> None:
        self.on_changed(key)
        if self.has_server:
            self.sync.soon()

    async def answer(self, request: str, file: bytes = b"") -> str:
        """From `method`, `path`, `token` and `body` to `answer`, or to `code` and `message`."""
        asked = json.loads(request)
        try:
            answer = await self._route(asked, file)
            return json.dumps({"answer": answer.render(self.place) if isinstance(answer, Page) else answer})
        except (Refused, IllegalMove) as error:
            code, message = error.code, str(error)
        except (BadRules, NoSuchPage) as error:
            code, message = "bad-rules", str(error)
        except Exception:
            logger.exception("A request failed.")
            code, message = "server-error", "Something went wrong in cardnight. Nothing was changed."
        if asked["method"] == "PAGE":
            page = Page("error.html", {"message": message, "again": None, "leads_home": True})
            return json.dumps({"answer": page.render(self.place)})
        return json.dumps({"code": code, "message": message})

    async def _route(self, asked: Json, file: bytes) -> object:
        path, _, query = asked["path"].partition("?")
        request = Request(
            self, asked.get("token"), dict(parse_qsl(query)), asked.get("body") or {}, bytes(file)
        )
        for pattern, handler in _routes:
            if found := pattern.fullmatch(f"{asked['method']} {path}"):
                return await handler(request, *found.groups())
        raise NotFound("needs-server", "This needs a cardnight server.")
