"""The cookie that says whose saved rules are whose. It outlives a browser's script storage."""

import re
import secrets
from typing import Annotated

from fastapi import Cookie, Depends, Request, Response

from cardnight.groups.shelf import Shelf
from cardnight.web.routes.common import COOKIE_LIFE

NAME = "cardnight-keeper"


async def _keeper(cookie: Annotated[str, Cookie(alias=NAME)] = "") -> str:
    """A new one, which keeps nothing yet, for a browser that has none."""
    return cookie if re.fullmatch(r"[\w-]{32}", cookie, re.ASCII) else secrets.token_urlsafe(24)


async def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


Keeper = Annotated[str, Depends(_keeper)]
TheShelf = Annotated[Shelf, Depends(_shelf)]


def remember(keeper: str, request: Request, response: Response) -> None:
    secure = request.headers.get("origin", "").startswith("https:") or request.url.scheme == "https"
    # Lax, so that a link in a message opens one's own rules as one's own.
    response.set_cookie(NAME, keeper, max_age=COOKIE_LIFE, httponly=True, samesite="lax", secure=secure)
