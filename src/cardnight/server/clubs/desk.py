"""The routes of an evening with real cards: the organiser's desk, the big screen and the printed pages."""

import inspect
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import Field, ValidationError, create_model

from cardnight.clubs import commands, schedule
from cardnight.clubs.commands import Command
from cardnight.clubs.evening import Evening, Progress, Usual
from cardnight.clubs.group import Group
from cardnight.clubs.night import NIGHT_ID, day_of, table_key
from cardnight.engine.errors import BadRules, Invalid, NotHost
from cardnight.engine.words import quoted
from cardnight.server.clubs import evenings, online
from cardnight.server.clubs.admin import find_rules
from cardnight.server.clubs.context import AnyCaller, Context, OrganiserOnly, routers
from cardnight.server.rendering import respond
from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.server.routes.owners import TheLibrary
from cardnight.ui.pages import evenings as pages_of
from cardnight.ui.rendering import Page

pages, api = routers()


class Asked(Body):
    name: str
    arguments: Json
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9]{8,40}$")]
    night: Annotated[str, Field(pattern=f"^({NIGHT_ID})?$")]

    @property
    def command(self) -> Command:
        return Command(self.name, self.arguments, self.id, self.night)


class Kept(Body):
    commands: Annotated[list[Asked], Field(max_length=commands.MOST_AT_ONCE)]


class Arrival(Body):
    member: int
    here: bool


def _model(name: str, skipped: int, **more: type) -> type[Body]:
    """A command's arguments are its function's, after those that `apply` gives it."""
    function = (commands.COMMANDS | commands.SEAT_CHANGES)[name]
    own = list(inspect.signature(function).parameters.values())[skipped:]
    fields: Json = {
        key: (kind, ...) for key, kind in ({each.name: each.annotation for each in own} | more).items()
    }
    return create_model(name, __base__=Body, **fields)


_MODELS = {name: _model(name, 2) for name in commands.COMMANDS} | {
    name: _model(name, 1, game=str, begun=list[int]) for name in commands.SEAT_CHANGES
}


def _checked(command: Command) -> Command:
    if command.name not in _MODELS:
        raise Invalid("no-such-command", f"An evening has no command {quoted(command.name)}.")
    try:
        _MODELS[command.name].model_validate(command.arguments)
        day_of(command.night)
    except ValidationError as error:
        faults = [{**each, "loc": ("body", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(faults) from None
    except ValueError:
        raise Invalid("no-such-evening", f"{quoted(command.night)} is not an evening.") from None
    return command


def coming(group: Group) -> list[int]:
    """Those who have said so for the standing game's next meeting."""
    game = group.standing_game
    if not (game and game.time):
        return []
    day = schedule.next_meeting(game.time, datetime.now(UTC)).date().isoformat()
    return [each for each in game.who_said(True, day) if each in group.names]


def _whole(ctx: Context, evening: Evening) -> Evening:
    game, night = ctx.group.standing_game, evening.night
    usual = Usual(game.rules, game.size) if game else Usual(night.rules_key, night.size) if night else Usual()
    site = ctx.request.app.state.sharing.address or str(ctx.request.base_url).rstrip("/")
    return replace(evening, usual=usual._replace(coming=coming(ctx.group)), site=site)


def _respond(ctx: Context, page: Page) -> HTMLResponse:
    ctx.remember(response := respond(page))
    return response


@pages.get("/g/{group_id}/desk")
def desk_page(ctx: OrganiserOnly, library: TheLibrary, night: str = "") -> HTMLResponse:
    evening = _whole(ctx, evenings.read(ctx, night))
    return _respond(ctx, pages_of.desk_page(evening, library.of_group(ctx.group)))


def _latest(ctx: Context, service: TheTables) -> Evening:
    """With the scores so far at any online tables."""
    evening = _whole(ctx, evenings.read(ctx))
    if night := evening.night:
        for number, table_id in enumerate(night.sitting.online, 1):
            live = online.look(service, table_id, False)
            evening.under_way[table_key(night.slot(number))] = Progress(live.status, live.sides, live.totals)
    return evening


@pages.get("/g/{group_id}/screen")
def screen_page(ctx: AnyCaller, service: TheTables) -> HTMLResponse:
    return _respond(ctx, pages_of.screen_page(_latest(ctx, service)))


@pages.get("/g/{group_id}/print/{what}")
def printed_page(
    ctx: AnyCaller, what: Literal["seating", "cards", "sheets", "results"], night: str = ""
) -> HTMLResponse:
    return _respond(ctx, pages_of.printed_page(_whole(ctx, evenings.read(ctx, night)), what))


@api.post("/{group_id}/evening/commands", status_code=204)
def run(ctx: OrganiserOnly, service: TheTables, library: TheLibrary, body: Asked) -> None:
    def make(evening: Evening) -> Evening:
        if evening.night and body.id in evening.night.done:
            return evening
        evening = _whole(ctx, evening)
        prepared = commands.prepare(
            evening, body.command, datetime.now(), lambda key: find_rules(library, key).rules
        )
        return commands.apply(evening, _checked(prepared))

    online.end_shared_deals(service, evenings.change(ctx, "" if body.name == "begin" else body.night, make))


@api.post("/{group_id}/evening/sync")
def sync(ctx: OrganiserOnly, service: TheTables, body: Kept) -> Json:
    """Carry out what a device did with no signal, and give it the evening. See device/evenings.py."""
    for command in [_checked(each.command) for each in body.commands]:
        try:
            displaced = evenings.change(ctx, command.night, partial(commands.apply_late, command=command))
        except BadRules as error:
            raise Invalid("bad-rules", str(error)) from None
        online.end_shared_deals(service, displaced)
    ctx.group = ctx.groups.group(ctx.group.id)
    return _latest(ctx, service).snapshot()


@api.post("/{group_id}/tonight/here", status_code=204)
def check_in(ctx: AnyCaller, response: Response, body: Arrival) -> None:
    """A member's own tap."""
    if body.member not in [each.id for each in ctx.group.holders(ctx.keys)]:
        raise NotHost("members-only", "Open your personal link first, so that the group knows who you are.")
    night = ctx.group.tonight.id if ctx.group.tonight else ""
    command = Command(
        "check-in", {"person": body.member, "here": body.here}, f"{ctx.group.seq}-{body.member}", night
    )
    evenings.change(ctx, night, partial(commands.apply, command=command))
    ctx.remember(response)
