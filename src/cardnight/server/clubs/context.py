"""What every route of a group starts from: the group, and who is asking."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from cardnight.clubs.group import Group, Member
from cardnight.engine.errors import NotFound
from cardnight.engine.results import Played
from cardnight.server.clubs.group_service import GroupService
from cardnight.server.clubs.result_changes import Caller
from cardnight.server.device import Device, remember_device
from cardnight.server.rendering import page
from cardnight.server.routes.owners import TheGroups, keys_for, remember_group
from cardnight.ui.pages.words import WORDS


def routers() -> tuple[APIRouter, APIRouter]:
    """For a module's pages, and for its changes."""
    return APIRouter(), APIRouter(prefix="/api/groups")


@dataclass
class Context:
    groups: GroupService
    group: Group
    keys: list[str]  # of the members who use this browser
    request: Request
    device: str

    @property
    def path(self) -> str:
        return f"/g/{self.group.id}"

    @property
    def me(self) -> Member | None:
        return next(iter(self.group.holders(self.keys)), None)

    @property
    def organiser(self) -> Member | None:
        return next((each for each in self.group.holders(self.keys) if each.organiser), None)

    @property
    def caller(self) -> Caller:
        return Caller(self.keys, self.device)

    @property
    def members(self) -> set[str]:
        return {member.name for member in self.group.members}

    def history(self) -> list[Played]:
        return self.groups.history(self.group)

    def game(self, game_id: str) -> Played:
        for game in self.history():
            if game.id == game_id:
                return game
        raise NotFound("no-such-game", "That game is not in the group's history.")

    def remember(self, response: Response, *keys: str) -> None:
        remember_group(self.group.id, [*keys, *self.keys], self.request, response)
        remember_device(self.device, self.request, response)

    def page(self, template: str, /, **values: object) -> HTMLResponse:
        response = page(
            f"groups/{template}.html",
            group=self.group,
            path=self.path,
            api=f"/groups/{self.group.id}",
            me=self.me,
            organiser=self.organiser,
            site=self.request.app.state.sharing.address,
            words=WORDS,
            **values,
        )
        self.remember(response)
        return response


def _context(groups: TheGroups, request: Request, device: Device, group_id: str) -> Context:
    group = groups.group(group_id.rstrip(".,;:!)>"))  # a message's full stop often ends up in its link
    keys = [key for key in keys_for(group.id, request) if group.holders([key])]
    return Context(groups, group, keys, request, device)


AnyCaller = Annotated[Context, Depends(_context)]


async def _organising(ctx: AnyCaller) -> Context:
    ctx.group.check_organiser(ctx.keys)
    return ctx


OrganiserOnly = Annotated[Context, Depends(_organising)]
