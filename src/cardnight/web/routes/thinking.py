"""The bots, and the processes that think, for the routes that need them."""

from typing import Annotated

from fastapi import Depends, Request

from cardnight.tables.roster import Roster
from cardnight.tables.thinking import Thinkers


async def _thinkers(request: Request) -> Thinkers:
    thinkers: Thinkers = request.app.state.thinkers
    return thinkers


async def _roster(request: Request) -> Roster:
    roster: Roster = request.app.state.roster
    return roster


TheThinkers = Annotated[Thinkers, Depends(_thinkers)]
TheRoster = Annotated[Roster, Depends(_roster)]
