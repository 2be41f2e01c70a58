"""Middleware that every request passes through."""

import re
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.types import DecoratedCallable
from starlette.datastructures import Headers, MutableHeaders
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardnight.web.errors import error_response

MOST_BYTES = 64 * 1024

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

# The body is read before the request is routed, so these routes are known by their paths.
_FILE_LIMITS: dict[re.Pattern[str], int] = {}


def post_file(
    router: APIRouter, path: str, most_bytes: int, **options: Any
) -> Callable[[DecoratedCallable], DecoratedCallable]:
    """`router.post`, for a route whose body is a file with a limit of its own.

    The router's prefix and `path` must make the whole path.
    """
    _FILE_LIMITS[compile_path(router.prefix + path)[0]] = most_bytes
    return router.post(path, **options)


def _limit(scope: Scope) -> int:
    stated = (most for path, most in _FILE_LIMITS.items() if path.match(scope["path"]))
    return next(stated, MOST_BYTES) if scope["method"] == "POST" else MOST_BYTES


def _in_words(size: int) -> str:
    units = (("MiB", 2**20), ("MB", 10**6), ("KiB", 2**10), ("bytes", 1))
    return next(f"{size // each:,} {unit}" for unit, each in units if size % each == 0)


class SafeHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"  # a table's address is its invitation
                # no-cache, so that an upgrade never mixes old and new files.
                headers["Cache-Control"] = "no-store" if scope["path"].startswith("/api/") else "no-cache"
            await send(message)

        await self.app(scope, receive, send_with_headers)


class BodyLimit:
    """Reads the body before the application does, and stops at the limit whatever length was declared."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        limit, declared = _limit(scope), Headers(scope=scope).get("content-length", "")
        too_large = declared.isdecimal() and int(declared) > limit
        body, more = bytearray(), True
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            too_large, more = len(body) > limit, message.get("more_body", False)
        if too_large:
            refusal = error_response(413, "too-large", f"This request's body has at most {_in_words(limit)}.")
            await refusal(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, receive_again, send)
