"""A group's own rankings and seasons."""

import re
from dataclasses import replace
from typing import Literal

from cardnight.clubs.dates import read_day
from cardnight.clubs.group import Group, Season
from cardnight.clubs.names import read_name
from cardnight.clubs.ranking import Ranking
from cardnight.engine.errors import Invalid
from cardnight.engine.words import quoted
from cardnight.server.clubs.context import OrganiserOnly, routers
from cardnight.server.routes.common import Body

pages, api = routers()

MOST_SEASONS = 100


class Rule(Body):
    of: Literal["evening", "season"]
    by: list[str]  # an empty one is a tie-break that is not used
    best: int
    least: int
    places: str
    even: bool


class Named(Body):
    name: str


class Dates(Named):
    first: str
    last: str


@api.post("/{group_id}/ranking", status_code=204)
def set_ranking(ctx: OrganiserOnly, body: Rule) -> None:
    if not re.fullmatch(r" *\d{1,4}([, ]+\d{1,4})* *", body.places, re.ASCII):
        raise Invalid("bad-ranking", f"Points for places are like 3, 2, 1, 0, not {quoted(body.places)}.")
    places = tuple(map(int, re.findall(r"\d+", body.places)))
    ranking = Ranking(tuple(dict.fromkeys(filter(None, body.by))), body.best, body.least, places)
    ranking = replace(ranking, even=body.even)
    ctx.groups.change(ctx.group.id, lambda group: setattr(group, f"{body.of}_ranking", ranking))


@api.post("/{group_id}/seasons", status_code=204)
def add_season(ctx: OrganiserOnly, body: Dates) -> None:
    """One with the same name gets the new dates."""
    season = Season(read_name(body.name), read_day(body.first).isoformat(), read_day(body.last).isoformat())
    if season.last < season.first:
        raise Invalid("bad-season", "A season cannot end before it begins.")
    if season.name == "all":
        raise Invalid("bad-season", "“all” stands for all time. Choose another name.")

    def make(group: Group) -> None:
        group.seasons = [each for each in group.seasons if each.name != season.name] + [season]
        if len(group.seasons) > MOST_SEASONS:
            raise Invalid("too-many", f"A group has at most {MOST_SEASONS} seasons with their own dates.")

    ctx.groups.change(ctx.group.id, make)


@api.post("/{group_id}/seasons/remove", status_code=204)
def remove_season(ctx: OrganiserOnly, body: Named) -> None:
    def make(group: Group) -> None:
        group.seasons = [each for each in group.seasons if each.name != body.name]

    ctx.groups.change(ctx.group.id, make)
