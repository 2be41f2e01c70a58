"""A group's history: its standings, its games and its evenings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cardnight.clubs import chart, standings
from cardnight.clubs.dates import read_day
from cardnight.clubs.night import Night, day_of
from cardnight.clubs.records import records
from cardnight.engine.errors import NotFound
from cardnight.engine.results import Played
from cardnight.server.clubs import scorecards
from cardnight.server.clubs.context import AnyCaller, Context, OrganiserOnly, routers
from cardnight.server.rendering import respond
from cardnight.server.routes.common import Body, Json
from cardnight.store.results import key_of
from cardnight.ui.pages.evenings import behind_an_evening, behind_page, ranking_of

pages, api = routers()

ALL = "all"
GAMES_A_PAGE = 30
PARTNERSHIPS_SHOWN = 10
EVENINGS_CHECKED = 5  # for tables without a result


class Day(Body):
    day: str


class Version(Body):
    game: str  # its key
    version: str


class Selection(NamedTuple):
    """Some of the history, and the menus that choose it."""

    games: list[Played]
    season: str
    seasons: list[str]  # the latest first
    kind: str
    kinds: list[str]


def select(ctx: Context, season: str, kind: str = "") -> Selection:
    """By default, the season of the latest game. One with dates of its own comes before a yearly one."""
    history, found = ctx.history(), dict[str, list[Played]]()
    for each in sorted(ctx.group.seasons, key=lambda each: each.first, reverse=True):
        if games := [game for game in history if each.first <= game.day.isoformat() <= each.last]:
            found[each.name] = games
    own = set(found)
    for game in history:
        if (name := standings.season_of(game.day, ctx.group.season_starts)) not in own:
            found.setdefault(name, []).append(game)
    seasons = sorted(found, key=lambda name: found[name][-1].day, reverse=True)
    season = season if season in (ALL, *seasons) else next(iter(seasons), ALL)
    games = found.get(season, history)
    kinds = standings.by_kind(games)
    return Selection(kinds.get(kind, games), season, seasons, kind if kind in kinds else "", list(kinds))


def evening(ctx: Context, games: Sequence[Played], night: Night | None) -> Json:
    """Its guests are ranked too."""
    return ranking_of(games, ctx.members | set(night.guests if night else ()), ctx.group.evening_ranking)


def _season(ctx: Context, season: str, kind: str) -> tuple[Selection, list[standings.Line], str]:
    """Points are compared only within one kind of game: by default, the most played."""
    chosen, rule = select(ctx, season, kind), ctx.group.season_ranking
    if rule.compares_points and not chosen.kind and len(chosen.kinds) > 1:
        chosen = select(ctx, season, chosen.kinds[0])
    games = chosen.games
    sentence = rule.sentence(
        all(game.low_wins for game in games), len(set(map(standings.size_of, games))) > 1
    )
    return chosen, standings.standings(games, ctx.members, rule), sentence


@pages.get("/g/{group_id}/behind")
def games_behind(
    ctx: AnyCaller, name: str = "", night: str = "", season: str = "", kind: str = ""
) -> HTMLResponse:
    """One person's games in an evening's ranking, or in a season's."""
    if night:
        ranked = evening(ctx, ctx.groups.history(ctx.group, night), ctx.groups.night(ctx.group, night))
        return respond(behind_an_evening(ctx.path, ranked, name))
    chosen, lines, sentence = _season(ctx, season, kind)
    title = "All time" if chosen.season == ALL else chosen.season
    return respond(behind_page(ctx.path, title, lines, name, ctx.group.season_ranking, sentence))


@pages.get("/g/{group_id}/evenings")
def evenings_page(ctx: AnyCaller, skip: int = 0) -> HTMLResponse:
    played, skip = defaultdict(list), max(skip, 0)
    for game in ctx.history():
        if game.slot:
            played[game.slot.night].append(game)
    listed = []
    for night_id in sorted(played, reverse=True)[skip : skip + GAMES_A_PAGE]:
        night = ctx.groups.night(ctx.group, night_id)
        listed.append((night_id, night, evening(ctx, played[night_id], night)))
    return ctx.page(
        "evenings", listed=listed, later=skip + GAMES_A_PAGE if skip + GAMES_A_PAGE < len(played) else 0
    )


@pages.get("/g/{group_id}/standings")
def standings_page(ctx: AnyCaller, season: str = "", kind: str = "", member: str = "") -> HTMLResponse:
    chosen, lines, sentence = _season(ctx, season, kind)
    kinds, pairs = standings.by_kind(chosen.games), standings.partnerships(chosen.games, ctx.members)
    partnered = sorted({name for pair in pairs for name in pair.names}, key=str.casefold)
    member = member if member in partnered else ""
    return ctx.page(
        "standings",
        chosen=chosen,
        one_kind=len(kinds) == 1,
        lines=lines,
        sentence=sentence,
        records={name: held for name, games in kinds.items() if (held := records(games, ctx.members))},
        pairs=[pair for pair in pairs if member in pair.names] if member else pairs[:PARTNERSHIPS_SHOWN],
        partnered=partnered,
        member=member,
    )


@pages.get("/g/{group_id}/games")
def games_page(ctx: AnyCaller, season: str = "", kind: str = "", skip: int = 0) -> HTMLResponse:
    chosen, skip = select(ctx, season, kind), max(skip, 0)
    games = chosen.games[::-1][skip : skip + GAMES_A_PAGE]
    history, nights = ctx.history(), ctx.groups.past_nights(ctx.group, EVENINGS_CHECKED)
    return ctx.page(
        "games",
        chosen=chosen,
        games=games,
        skip=skip,
        step=GAMES_A_PAGE,
        unfinished=[
            (night, len(slots)) for night in nights if (slots := scorecards.unscored(night, history))
        ],
        taken_out=scorecards.taken_out(ctx, history, GAMES_A_PAGE) if ctx.organiser else [],
    )


@pages.get("/g/{group_id}/games/{game_id}")
def game_page(ctx: AnyCaller, game_id: str) -> Response:
    try:
        game = ctx.game(game_id)
    except NotFound:
        # A club table's game has another id once totals have replaced its pad's result, or the reverse.
        if successor := scorecards.in_place_of(ctx, game_id):
            return RedirectResponse(f"{ctx.path}/games/{successor.id}", 303)
        raise
    return ctx.page(
        "game",
        game=game,
        card=scorecards.of_game(ctx, game),
        chart=chart.draw(game),
        running=chart.running_totals(game),
    )


@api.post("/{group_id}/games/{game_id}/day", status_code=204)
def redate(ctx: OrganiserOnly, game_id: str, body: Day) -> None:
    ctx.groups.rewrite(ctx.group.id, lambda _: [replace(ctx.game(game_id), day=read_day(body.day))])


@api.post("/{group_id}/games/{game_id}/delete")
def delete_game(ctx: OrganiserOnly, game_id: str) -> Json:
    with ctx.groups.changing_result(ctx.group.id, ctx.caller, key_of(ctx.game(game_id))) as result:
        result.delete(game_id)
    return {"go": f"{ctx.path}/games"}


@api.post("/{group_id}/results/bring-back", status_code=204)
def bring_back(ctx: AnyCaller, body: Version) -> None:
    with ctx.groups.changing_result(ctx.group.id, ctx.caller, body.game) as result:
        result.bring_back(body.version)


@pages.get("/g/{group_id}/evenings/{night}")
def evening_page(ctx: AnyCaller, night: str) -> HTMLResponse:
    games = ctx.groups.history(ctx.group, night)
    seated = ctx.groups.night(ctx.group, night)
    cards = scorecards.of_tables(ctx, seated.paper_tables(), games) if seated else []
    if not (games or cards):
        raise NotFound("no-such-evening", "That evening has no games in the group's history.")
    day = games[0].day if games else day_of(night)
    return ctx.page(
        "evening", day=day, games=games, cards=cards, evening=evening(ctx, games, seated), seated=seated
    )
