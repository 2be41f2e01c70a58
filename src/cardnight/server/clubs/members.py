"""Who is in a group, and each member's lasting link."""

from fastapi import Response
from fastapi.responses import HTMLResponse

from cardnight.clubs.group import Group, Member
from cardnight.clubs.names import tidy
from cardnight.engine.errors import Invalid, NotHost
from cardnight.server.clubs import online
from cardnight.server.clubs.context import AnyCaller, Context, OrganiserOnly, routers
from cardnight.server.clubs.group_service import GroupService
from cardnight.server.routes.common import Body, Json, TheTables

pages, api = routers()

MEMBER = "/{group_id}/members/{member_id}"


class Name(Body):
    name: str


class Names(Body):
    names: str  # one on each line


class Role(Body):
    organiser: bool


def _link(ctx: Context, member: Member, key: str) -> Json:
    advice = f"It always leads to {member.name}’s seat tonight, so it is for {member.name} alone to keep."
    return {"link": f"{ctx.path}/me#key={key}", "title": f"{member.name}’s personal link", "advice": advice}


@pages.get("/g/{group_id}/members")
def members_page(ctx: AnyCaller) -> HTMLResponse:
    return ctx.page("members", here=ctx.group.holders(ctx.keys))


@api.post("/{group_id}/join")
def join(ctx: AnyCaller, response: Response, body: Name) -> Json:
    """Whoever has the group's link may be a new member, or one who has no link yet."""

    def make(group: Group) -> tuple[Member, str]:
        member = group.called(body.name) or group.add(body.name)
        if member.key_hash:
            advice = "Open it on this device, or tap that name above and an organiser can let you in."
            raise Invalid("has-a-link", f"{member.name} has a personal link already. {advice}")
        night = group.tonight
        # Or anyone could look at their own opponents' cards from another table's seat.
        if night and night.slot(1).same_cards and night.table_of(member.id):
            raise Invalid("same-cards", f"{member.name} has cards dealt. Ask an organiser for the link.")
        return member, member.new_key()

    member, key = ctx.groups.change(ctx.group.id, make)
    ctx.remember(response, key)
    return _link(ctx, member, key)


@api.post("/{group_id}/members", status_code=204)
def add(ctx: OrganiserOnly, body: Names) -> None:
    names = [line for line in body.names.splitlines() if tidy(line)] or [""]
    ctx.groups.change(ctx.group.id, lambda group: [group.add(name) for name in names])


@api.post(MEMBER + "/link")
def own_link(ctx: AnyCaller, member_id: int) -> Json:
    """Only its hash is stored, so only a browser that has the link can show it again."""
    for key, member in zip(ctx.keys, ctx.group.holders(ctx.keys), strict=True):
        if member.id == member_id:
            return _link(ctx, member, key)
    raise NotHost("not-yours", "That link is not this browser's. An organiser can make a new one.")


def replace_key(groups: GroupService, service: TheTables, group: Group, member: Member) -> str:
    key = groups.change(group.id, lambda group: group.member(member.id).new_key())
    online.shut_out(groups, service, group, member)
    return key


@api.post(MEMBER + "/new-link")
def new_link(ctx: OrganiserOnly, service: TheTables, response: Response, member_id: int) -> Json:
    member = ctx.group.member(member_id)
    key = replace_key(ctx.groups, service, ctx.group, member)
    if member in ctx.group.holders(ctx.keys):
        ctx.remember(response, key)
    return _link(ctx, member, key)


@api.post(MEMBER + "/name", status_code=204)
def rename(ctx: OrganiserOnly, member_id: int, body: Name) -> None:
    ctx.groups.rename(ctx.group.id, member_id, body.name)


@api.post(MEMBER + "/role", status_code=204)
def set_role(ctx: OrganiserOnly, member_id: int, body: Role) -> None:
    ctx.groups.change(
        ctx.group.id, lambda group: group.set_organiser(group.member(member_id), body.organiser)
    )


@api.post(MEMBER + "/remove", status_code=204)
def remove(ctx: OrganiserOnly, service: TheTables, member_id: int) -> None:
    ctx.groups.change(ctx.group.id, lambda group: group.remove(group.member(member_id)))
    online.shut_out(ctx.groups, service, ctx.group, ctx.group.member(member_id))
