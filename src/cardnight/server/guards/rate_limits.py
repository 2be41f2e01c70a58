"""The routes that make something or work hard, and what each asks of its caller."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from typing import NamedTuple

from anyio import from_thread
from starlette.requests import HTTPConnection

from cardnight.server.guards import limits
from cardnight.server.guards.limits import Allowance, AtOnce
from cardnight.server.guards.rates import too_many
from cardnight.server.owner.sign_in import check_owner, is_owner
from cardnight.server.routes.owners import is_a_member

_COUNT_AGAIN = 5  # seconds, for the tables that another server makes


class RouteLimit(NamedTuple):
    allowance: Allowance
    at_once: AtOnce | None = None
    passphrase: bool = False  # which the owner and a member of any group are spared
    owner_only: bool = False


_COSTLY = RouteLimit(limits.COSTLY, limits.COSTLY_AT_ONCE)
_UPLOAD = RouteLimit(limits.UPLOADS, limits.UPLOADS_AT_ONCE)

# These are paid before the body is read. A route whose toll depends on its body pays it itself.
_ROUTE_LIMITS = {
    "POST /api/tables": RouteLimit(limits.NEW_TABLES, passphrase=True),
    "POST /api/lessons/*": RouteLimit(limits.NEW_TABLES, passphrase=True),
    "POST /api/groups": RouteLimit(limits.NEW_GROUPS, passphrase=True),
    "POST /api/rules/upload": RouteLimit(limits.NEW_RULES, passphrase=True),
    "POST /api/reviews": _UPLOAD._replace(passphrase=True),
    "POST /api/owner/uploads": _UPLOAD._replace(owner_only=True),
    "POST /api/groups/*/(?:preview|upload)": _UPLOAD,
    "POST /api/tables/*/queries/(?:hint|ways-to-play|preview-change|best-line|record|open-review)": _COSTLY,
    "POST /api/tables/*/commands/propose-rules": _COSTLY,
    "POST /api/(?:qr|rules/check|device/library|device/*/*)": _COSTLY,
    "POST /api/(?:tables|groups)/*/alerts/*": _COSTLY,
    "GET /api/tables/*/record": _COSTLY,
    "GET /api/reviews/*/rounds/*(?:/marks)?": _COSTLY,
    "GET /g/*/export[.]*": _COSTLY,
}
# With $, as the router matches: it lets a path end in a line break.
_ROUTES = re.compile("|".join(f"({route.replace('*', '[^/]+')})$" for route in _ROUTE_LIMITS))
_BY_GROUP = (None, *_ROUTE_LIMITS.values())


def limit_for(method: str, path: str) -> RouteLimit | None:
    found = _ROUTES.match(f"{method} {path}")
    return found and _BY_GROUP[found.lastindex or 0]


class WaitingTables:
    """Those that have not started. Counting reads every table, so in between the new ones are added."""

    def __init__(self, count: Callable[[], int]) -> None:
        self._count, self._at_most, self._counted_at = count, 0, -math.inf

    async def make_room(self, more: int) -> None:
        now = time.monotonic()
        if now - self._counted_at > _COUNT_AGAIN or self._at_most + more > limits.MOST_WAITING_TABLES:
            self._counted_at, self._at_most = now, await asyncio.to_thread(self._count)
        if self._at_most + more > limits.MOST_WAITING_TABLES:
            raise too_many("tables that have not started", True, limits.HOUR)
        self._at_most += more


async def enforce(request: HTTPConnection, route_limit: RouteLimit, count: int = 1) -> None:
    """Or raise `Barred`."""
    state = request.app.state
    if route_limit.owner_only:
        check_owner(request)
    if (
        route_limit.passphrase
        and state.passphrase.is_set
        and not (is_owner(request) or await is_a_member(request))
    ):
        state.passphrase.check(request)
    state.rate_limiter.spend(route_limit.allowance, request.state.caller, count)
    if route_limit.allowance is limits.NEW_TABLES:
        await state.waiting_tables.make_room(count)


def enforce_from_thread(request: HTTPConnection, route_limit: RouteLimit, count: int = 1) -> None:
    from_thread.run(enforce, request, route_limit, count)
