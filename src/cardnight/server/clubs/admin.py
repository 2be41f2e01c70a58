"""Making a group, its rules and its settings."""

import calendar
from typing import Annotated

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from cardnight.clubs.group import Group
from cardnight.clubs.names import read_name
from cardnight.clubs.ranking import MEASURES
from cardnight.clubs.saved_rules import GONE, NOBODY, RulesEntry, RulesLibrary
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.errors import NotFound
from cardnight.server.clubs import online
from cardnight.server.clubs.context import AnyCaller, OrganiserOnly, routers
from cardnight.server.rendering import page
from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.server.routes.owners import GROUP, TheGroups, TheLibrary, TheOwner, remember_group
from cardnight.ui.pages.rules import key_in

pages, api = routers()


class NewGroup(Body):
    name: str
    organiser: str


class Settings(Body):
    name: str
    season_starts: Annotated[int, Field(ge=1, le=12)]


class Adoption(Body):
    rules: str  # their key, or their link


def find_rules(library: RulesLibrary, key: str, owner: TheOwner = NOBODY) -> RulesEntry:
    if found := library.find(key, owner):
        return found
    raise NotFound("no-such-rules", GONE)


def offered_rules(library: RulesLibrary, group: Group) -> list[RulesEntry]:
    """The group's own, then the presets."""
    return library.of_group(group) + [RulesEntry(key, rules) for key, rules in PRESETS.items()]


@pages.get("/groups")
def known_groups(owner: TheOwner) -> HTMLResponse:
    return page("groups/known.html", groups=owner.groups)


@api.post("", status_code=201)
def create(groups: TheGroups, request: Request, response: Response, body: NewGroup) -> Json:
    group_id, key = groups.create(body.name, body.organiser)
    remember_group(group_id, [key], request, response)
    return {"go": f"/g/{group_id}/members"}


@pages.get("/g/{group_id}/rules")
def rules_page(ctx: AnyCaller, library: TheLibrary, owner: TheOwner) -> HTMLResponse:
    others = [each for each in library.owned_by(owner) if not each.group]
    return ctx.page("rules", kept=library.of_group(ctx.group), others=others, presets=PRESETS)


@api.post("/{group_id}/rules", status_code=204)
def adopt(ctx: OrganiserOnly, library: TheLibrary, owner: TheOwner, body: Adoption) -> None:
    library.adopt(find_rules(library, key_in(body.rules), owner), ctx.group)


@pages.get("/g/{group_id}/settings")
def settings_page(ctx: AnyCaller) -> HTMLResponse:
    return ctx.page("settings", months=calendar.month_name[1:], measures=MEASURES)


@api.post("/{group_id}/settings")
def change_settings(ctx: OrganiserOnly, body: Settings) -> Json:
    def make(group: Group) -> None:
        group.name, group.season_starts = read_name(body.name), body.season_starts

    ctx.groups.change(ctx.group.id, make)
    return {"go": ctx.path}


@api.post("/{group_id}/forget")
def forget(ctx: AnyCaller, response: Response) -> Json:
    """For a borrowed device."""
    response.delete_cookie(GROUP + ctx.group.id)
    return {"go": "/groups"}


@api.post("/{group_id}/delete")
def delete(ctx: OrganiserOnly, library: TheLibrary, service: TheTables, response: Response) -> Json:
    delete_group(ctx.groups, library, service, ctx.group)
    return forget(ctx, response)


def delete_group(groups: TheGroups, library: RulesLibrary, service: TheTables, group: Group) -> None:
    online.end_shared_deals(service, group.tonight)
    for each in library.of_group(group):
        library.delete(each.key)
    groups.store.delete(group.id)
