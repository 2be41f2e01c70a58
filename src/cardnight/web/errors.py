"""Every error but a missing page leaves as {"code", "message"}."""

import json
import logging
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from cardnight.core.errors import BadRules, IllegalMove
from cardnight.core.words import quoted
from cardnight.groups.errors import GroupRefusal, Missing, NotAllowed
from cardnight.store.transactions import Unavailable
from cardnight.tables.errors import Damaged, Invalid, NotFound, NotHost, NotNow, NotSeated, Refused
from cardnight.web.rendering import NoSuchPage, page

logger = logging.getLogger(__name__)

STATUS = {NotSeated: 401, NotHost: 403, NotFound: 404, NotNow: 409, Invalid: 422, Damaged: 500}
GROUP_STATUS = {NotAllowed: 403, Missing: 404, GroupRefusal: 422}


def error_response(status: int, code: str, message: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    # ASCII, since a message may quote text that UTF-8 cannot hold.
    return Response(json.dumps({"code": code, "message": message}), status, headers, "application/json")


def _describe(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    key = ".".join(str(part) for part in fault["loc"][1:])
    if fault["type"] == "json_invalid":
        return f"The body is not valid JSON at character {key}."
    if fault["type"] == "extra_forbidden":
        return f"This request takes no key {quoted(key)}."
    if not key:
        return "The body must be a JSON object, sent as application/json."
    return f"{quoted(key)} is missing." if fault["type"] == "missing" else f"{quoted(key)}: {fault['msg']}."


async def _respond(request: Request, error: Exception) -> Response:
    match error:
        case Refused():
            return error_response(STATUS[type(error)], error.code, str(error))
        case NoSuchPage() | Missing() if not request.url.path.startswith("/api/"):
            return page("missing.html", 404, message=str(error))
        case GroupRefusal():
            return error_response(GROUP_STATUS[type(error)], error.code, str(error))
        case IllegalMove():
            return error_response(422, error.code, str(error))
        case BadRules():
            return error_response(422, "bad-rules", str(error))
        case RequestValidationError():
            return error_response(422, "bad-request", _describe(error))
        case HTTPException(status_code=404) if "text/html" in request.headers.get("accept", ""):
            return page("missing.html", 404, message="There is no such page. Check that the link is whole.")
        case HTTPException():
            code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
            response = error_response(error.status_code, code, f"{error.detail}.")
            response.headers.update(error.headers or {})
            return response
        case Unavailable():
            logger.error("The database failed: %s", error)
            return error_response(
                503, "not-stored", f"The server cannot use its database: {error}. Try again."
            )
    return error_response(500, "server-error", "Something went wrong in the server. Its log has the details.")


def install(app: FastAPI) -> None:
    for kind in (
        Refused,
        GroupRefusal,
        NoSuchPage,
        IllegalMove,
        BadRules,
        RequestValidationError,
        HTTPException,
        Unavailable,
        Exception,
    ):
        app.add_exception_handler(kind, _respond)
