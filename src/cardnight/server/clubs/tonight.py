"""Tonight's play: planning it, seating its games, and each member's way to their seat."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from fastapi import Response
from fastapi.responses import HTMLResponse

from cardnight.clubs.commands import finishes
from cardnight.clubs.group import Group, Member
from cardnight.clubs.night import METHODS, MOST_PLAYING, MOST_SITTINGS, Night, new_night_id
from cardnight.clubs.rotation import WEEKS_REMEMBERED, next_sitting
from cardnight.engine.errors import Invalid, NotHost
from cardnight.engine.hashing import hashed
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import write_differences
from cardnight.server.clubs import evenings, online, standing_panel
from cardnight.server.clubs.admin import find_rules, offered_rules
from cardnight.server.clubs.board import show_board
from cardnight.server.clubs.context import AnyCaller, Context, OrganiserOnly, routers
from cardnight.server.clubs.desk import coming
from cardnight.server.guards import limits
from cardnight.server.guards.rate_limits import RouteLimit, enforce_from_thread
from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.server.routes.owners import TheLibrary
from cardnight.server.tables.service import TableService

pages, api = routers()


class Plan(Body):
    rules: str
    size: int
    online: bool
    same_cards: bool
    playing: list[int]
    method: Literal["rotate", "pairs", "random", "ladder"] = "rotate"


class NextGame(Body):
    after: int  # the sitting that the organiser saw
    playing: list[int]


class Arrival(Body):
    key: str | None
    resume: bool = False  # even a game that has been left


@pages.get("/g/{group_id}/plan")
def plan_page(ctx: AnyCaller, library: TheLibrary) -> HTMLResponse:
    offered, last_played = offered_rules(library, ctx.group), [game.rules for game in ctx.history()[-1:]]
    usual = [
        each for each in offered if ctx.group.standing_game and each.key == ctx.group.standing_game.rules
    ]
    chosen = usual or [each for each in offered if each.rules.name in last_played]
    return ctx.page(
        "plan", offered=offered, chosen=chosen, coming=coming(ctx.group), methods=METHODS, most=MOST_PLAYING
    )


@pages.get("/g/{group_id}/next")
def next_page(ctx: AnyCaller, service: TheTables) -> HTMLResponse:
    return ctx.page("next", most=MOST_PLAYING, **show_board(ctx, service))


def seat(ctx: Context, service: TableService, night: Night, playing: list[int], host: Member | None) -> Json:
    """Add a sitting to `night`, and make that tonight's. `host` hosts the table that they sit at."""
    seen, me = ctx.group.tonight, ctx.me.id if ctx.me else None
    people = list(dict.fromkeys(ctx.group.member(each).id for each in playing))
    is_climbing = night.sittings and night.plan.method == "ladder"
    last = finishes(evenings.read(ctx, night.id), night) if is_climbing else {}
    sitting = next_sitting(night, people, ctx.groups.past_nights(ctx.group, WEEKS_REMEMBERED), last)
    night = replace(night, sittings=[*night.sittings, sitting], present=people, steps=[])
    if night.online:
        enforce_from_thread(ctx.request, RouteLimit(limits.NEW_TABLES), len(sitting.tables))
        sitting.online = online.open_tables(service, ctx.group, night, host.id if host else None)

    def make(group: Group) -> Group:
        if group.tonight != seen:
            raise _overtaken()
        group.tonight = night
        return group

    group = ctx.groups.change(ctx.group.id, make)
    ctx.request.app.state.alerts.table_opened(group, online.expected(group) - {me}, night.rules.name)
    if seen and seen.id != night.id:
        online.end_shared_deals(service, seen)
    straight_in = night.online and len(sitting.tables) == 1 and me in playing
    return {"go": f"{ctx.path}/me" if straight_in else ctx.path}


def _overtaken() -> Invalid:
    return Invalid("stale", "Tonight's play has changed since you looked. Open Tonight again.")


def check_size(rules: Rules, size: int) -> None:
    if size < 2:
        raise Invalid("bad-size", "A group's table has two players or more.")
    rules.for_players(size)


def new_night(ctx: Context, rules: Rules, size: int, online: bool, same_cards: bool = False) -> Night:
    check_size(rules, size)
    taken = {game.slot.night for game in ctx.history() if game.slot}
    taken |= {ctx.group.tonight.id} if ctx.group.tonight else set()
    taken |= {night.id for night in ctx.groups.past_nights(ctx.group, 10)}
    return Night(
        new_night_id(taken, datetime.now()), write_differences(rules), size, online, online and same_cards
    )


@api.post("/{group_id}/tonight")
def begin(ctx: OrganiserOnly, service: TheTables, library: TheLibrary, body: Plan) -> Json:
    night = new_night(ctx, find_rules(library, body.rules).rules, body.size, body.online, body.same_cards)
    night.rules_key, night.plan.method = body.rules, body.method
    return seat(ctx, service, night, body.playing, ctx.organiser)


@api.post("/{group_id}/tonight/next")
def next_game(ctx: OrganiserOnly, service: TheTables, body: NextGame) -> Json:
    night = ctx.group.tonight
    if night is None or len(night.sittings) != body.after:
        raise _overtaken()
    if body.after >= MOST_SITTINGS:
        raise Invalid("too-many", f"An evening has at most {MOST_SITTINGS} games. Start another.")
    return seat(ctx, service, night, body.playing, ctx.organiser)


@api.post("/{group_id}/tonight/end")
def end(ctx: OrganiserOnly, service: TheTables) -> Json:
    night = ctx.group.tonight
    online.end_shared_deals(service, night)
    ctx.groups.change(ctx.group.id, lambda group: setattr(group, "tonight", None))
    played = night and (not night.online or ctx.groups.history(ctx.group, night.id))
    return {"go": f"{ctx.path}/evenings/{night.id}" if night and played else ctx.path}


@pages.get("/g/{group_id}/me")
def lasting_link(ctx: AnyCaller) -> HTMLResponse:
    return ctx.page("me")


@api.post("/{group_id}/arrive")
def arrive(
    ctx: AnyCaller, service: TheTables, library: TheLibrary, response: Response, body: Arrival
) -> Json:
    """The key's holder, and their seat if they have one. With no key, the browser's latest is meant."""
    keys = ctx.keys[:1] if body.key is None else [body.key]
    for member in ctx.group.holders(keys):
        ctx.remember(response, *keys)
        panel = standing_panel.show(ctx, service, library)
        # Or some would sit down to last week's game while others open this week's.
        if panel and panel.unfinished and not panel.busy and not body.resume:
            return {
                "name": member.name,
                "news": "The last game is not finished. You can go back to it below.",
            }
        return {"name": member.name, **online.way_in(service, ctx.group, member, keys[0])}
    for member in ctx.group.members:
        if body.key and member.asking == hashed(body.key):
            wait = "Leave this page open until an organiser lets you in."
            return {
                "name": member.name,
                "news": f"{wait} If they ask, your number is {member.asking_number}.",
            }
    raise NotHost("wrong-key", "This personal link no longer works. Ask an organiser for a new one.")
