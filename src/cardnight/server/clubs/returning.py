"""A member who has lost their link, or whose server has a new address, picks their name and is let in."""

import secrets

from cardnight.clubs.group import Group
from cardnight.engine.errors import NotNow
from cardnight.engine.hashing import hashed
from cardnight.server.clubs import online
from cardnight.server.clubs.context import AnyCaller, OrganiserOnly, routers
from cardnight.server.clubs.members import MEMBER
from cardnight.server.routes.common import Body, Json, TheTables

pages, api = routers()


class Answer(Body):
    asking: str  # the request that the organiser saw, since anyone may make another meanwhile


@api.post(MEMBER + "/ask")
def ask(ctx: AnyCaller, member_id: int) -> Json:
    """The key that it gives opens nothing until an organiser agrees."""
    key = secrets.token_urlsafe(24)
    ctx.groups.change(ctx.group.id, lambda group: setattr(group.member(member_id), "asking", hashed(key)))
    return {"go": f"{ctx.path}/me#key={key}"}


@api.get("/{group_id}/asking")
def who_is_asking(ctx: AnyCaller) -> Json:
    """For an organiser who is at a table. Anyone else is told of nobody."""
    asking = [each for each in ctx.group.roll if each.asking and ctx.organiser]
    return {
        "members": [
            {"id": each.id, "name": each.name, "asking": each.asking, "number": each.asking_number}
            for each in asking
        ]
    }


def _answer(ctx: OrganiserOnly, member_id: int, asking: str, lets_in: bool) -> None:
    def make(group: Group) -> None:
        if (member := group.member(member_id)).asking != asking:
            raise NotNow("stale", f"That request has been answered, or {member.name} has asked again.")
        member.key_hash, member.asking = asking if lets_in else member.key_hash, None

    ctx.groups.change(ctx.group.id, make)


@api.post(MEMBER + "/let-in", status_code=204)
def let_in(ctx: OrganiserOnly, service: TheTables, member_id: int, body: Answer) -> None:
    if (member := ctx.group.member(member_id)).asking == body.asking:
        # First: once the new key works, its holder may be in the seat at any moment.
        online.shut_out(ctx.groups, service, ctx.group, member)
    _answer(ctx, member_id, body.asking, True)


@api.post(MEMBER + "/turn-away", status_code=204)
def turn_away(ctx: OrganiserOnly, member_id: int, body: Answer) -> None:
    _answer(ctx, member_id, body.asking, False)
