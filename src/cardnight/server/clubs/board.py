"""The board: tonight's tables with their results, and the totals of those that play on paper."""

from datetime import date, timedelta
from typing import NamedTuple

from fastapi import Response
from fastapi.responses import HTMLResponse

from cardnight.clubs.night import Night, read_table, table_key
from cardnight.engine.errors import Invalid
from cardnight.engine.pad_form import read_sum
from cardnight.engine.results import Played, Sides
from cardnight.engine.words import quoted
from cardnight.score_import.cells import MOST_POINTS, number
from cardnight.server.clubs import online, scorecards, standing_panel
from cardnight.server.clubs.context import AnyCaller, Context, routers
from cardnight.server.clubs.result_changes import no_such_table, version_of
from cardnight.server.clubs.results import evening
from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.server.routes.owners import TheLibrary
from cardnight.server.tables.service import TableService

pages, api = routers()

LATEST_GAMES = 4
ASKS_FOR_TOTALS = timedelta(days=2)  # after an evening that has ended began


class Totals(Body):
    table: str
    totals: list[str]  # by side, as they were typed
    seating: str = ""  # the id of the sitting that the page showed


class TableTonight(NamedTuple):
    number: int
    sides: Sides
    mine: bool
    pad: str  # how a score pad names it
    result: Played | None
    live: online.OnlineTable | None
    card: scorecards.Scorecard | None  # with real cards


def read_points(typed: str, code: str) -> int:
    if (points := read_sum(typed)) is None:
        points = number(typed.strip())
    if points is None or abs(points) > MOST_POINTS:
        raise Invalid(code, f"{quoted(typed)} is not a score. Type a whole number.")
    return points


def show_board(ctx: Context, service: TableService) -> Json:
    night = ctx.group.tonight
    latest = night or next(iter(ctx.groups.past_nights(ctx.group, 1)), None)
    if latest is None:
        return {"night": None, "latest_night": None, "marks": [], "overdue": []}
    games = ctx.groups.history(ctx.group, latest.id)
    overdue = scorecards.unscored(latest, games)
    if night:
        overdue = [slot for slot in overdue if slot.sitting < len(night.sittings)]
    elif date.today() > latest.day + ASKS_FOR_TOTALS:
        overdue = []
    shown: Json = {
        "night": night,
        "latest_night": latest,
        "marks": _marks(ctx, latest, games),
        "overdue": scorecards.of_tables(ctx, overdue, games),
    }
    if night:
        shown["tables"], shown["evening"] = _tables(ctx, service, night, games), evening(ctx, games, night)
        shown["resting"] = ctx.group.names_of(night.sitting.resting)
        shown["still_online"] = online.unfinished_earlier(service, night) if ctx.organiser else []
    return shown


def _tables(ctx: Context, service: TableService, night: Night, games: list[Played]) -> list[TableTonight]:
    me, results, tables = ctx.me, {game.slot: game for game in games}, []
    slots = [night.slot(count) for count, _ in enumerate(night.sitting.tables, 1)]
    slots = slots if night.online else [*filter(night.paper_tables().__contains__, slots)]
    cards = iter([] if night.online else scorecards.of_tables(ctx, slots, games))
    for slot in slots:
        seats = night.sitting.tables[slot.table - 1]
        count, mine = slot.table, me is not None and me.id in seats
        if night.online:
            live = online.look(service, night.sitting.online[count - 1], mine)
            result = None if live.in_play else results.get(slot)
            tables.append(TableTonight(count, live.sides, mine, table_key(slot), result, live, None))
        else:
            card = next(cards)
            tables.append(TableTonight(count, card.sides, mine, card.key, card.result, None, card))
    return tables


def _marks(ctx: Context, night: Night, games: list[Played]) -> list[str]:
    """One for each result, and each seating that cannot be undone. Only a restore takes one away."""
    with ctx.groups.store.results(ctx.group.id) as rows:
        earlier = rows.earlier(night=night.id)
    versions = map(version_of, [*games, *(each.game for each in earlier)])
    return [*(sitting.id for sitting in night.sittings if sitting.id not in night.done), *versions]


@pages.get("/g/{group_id}")
@pages.get("/g/{group_id}/")
def tonight_page(ctx: AnyCaller, service: TheTables, library: TheLibrary) -> HTMLResponse:
    latest, standing = ctx.history()[::-1][:LATEST_GAMES], standing_panel.show(ctx, service, library)
    return ctx.page("tonight", latest=latest, standing=standing, **show_board(ctx, service))


@pages.get("/g/{group_id}/board")
def board(ctx: AnyCaller, service: TheTables, library: TheLibrary, seen: str = "") -> HTMLResponse:
    """The part of a page that follows the evening. `seen` is the evening that the page shows so far."""
    shown = show_board(ctx, service)
    if seen and (night := ctx.groups.night(ctx.group, seen)) and night != shown["latest_night"]:
        shown["seen_marks"] = _marks(ctx, night, ctx.groups.history(ctx.group, seen))
    return ctx.page("board", standing=standing_panel.show(ctx, service, library), **shown)


@api.post("/{group_id}/tonight/totals", status_code=204)
def enter_totals(ctx: AnyCaller, response: Response, body: Totals) -> None:
    """For a table that kept its score on paper, in any game of any evening."""
    totals = [read_points(typed, "bad-total") for typed in body.totals]
    if read_table(body.table) is None:
        raise no_such_table()
    with ctx.groups.changing_result(ctx.group.id, ctx.caller, body.table) as result:
        if body.seating and not (
            result.night and any(body.seating == each.id for each in result.night.sittings)
        ):
            raise Invalid("stale", "This table has been seated afresh. Look at the board.")
        result.enter_totals(totals)
    ctx.remember(response)
