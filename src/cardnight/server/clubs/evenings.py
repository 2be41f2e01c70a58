"""An evening on the server: reading it from the database, and storing what a command makes of it."""

from collections.abc import Callable
from dataclasses import replace

from cardnight.clubs.evening import Evening, Progress
from cardnight.clubs.group import Group
from cardnight.clubs.night import Night, table_key
from cardnight.clubs.rotation import WEEKS_REMEMBERED
from cardnight.engine.errors import NotFound
from cardnight.server.clubs.context import Context
from cardnight.server.clubs.result_changes import Caller, Result, find_night
from cardnight.store.results import ResultRows


def read(ctx: Context, night_id: str = "") -> Evening:
    """The evening with this id, or else the latest."""
    with ctx.groups.store.results(ctx.group.id) as rows:
        evening = _load(rows, ctx.group, ctx.caller, night_id)
    if night_id and not (evening.night and evening.night.id == night_id):
        raise NotFound("no-such-evening", "The group has no such evening.")
    return evening


def _load(rows: ResultRows, group: Group, caller: Caller, night_id: str) -> Evening:
    ended = list(map(Night.restore, rows.nights(WEEKS_REMEMBERED + 1)))
    night = find_night(rows, group, night_id) or group.tonight or next(iter(ended), None)
    evening = Evening(group.id, group.name, group.names, night, ranking=group.evening_ranking)
    if night:
        evening.over = night is not group.tonight
        evening.past = [each for each in ended if each.id < night.id][:WEEKS_REMEMBERED]
        evening.games = group.spelt_as_members(rows.games(night.id))
        for slot in (slot for slot in night.paper_tables() if not evening.result(slot)):
            result = Result(rows, group, caller, table_key(slot))
            result.night = night
            if pad_id := result.scorer.pad:
                pad = result.as_seated(pad_id, *result.open_pad(pad_id))
                game, status = result.so_far(pad_id, pad), f"{pad.round_word} {len(pad.rounds) + 1}"
                evening.under_way[result.key] = Progress(
                    status, game.sides, game.totals, pad_id, game.left_early
                )
    return evening


def change(ctx: Context, night_id: str, make: Callable[[Evening], Evening]) -> Night | None:
    """One transaction. It returns an evening that the change has displaced."""
    with ctx.groups.changing_result(ctx.group.id, ctx.caller, "") as locked:
        rows, group = locked.rows, locked.group
        before = _load(rows, group, ctx.caller, night_id)
        after = make(before)
        if after is before or after.night is None:
            return None
        displaced = _store_night(rows, group, after.night, after.over)
        for game in (game for game in after.games if game not in before.games and game.slot):
            assert game.slot
            result, was = Result(rows, group, ctx.caller, table_key(game.slot)), before.result(game.slot)
            if was and (was.id, was.rounds) == (game.id, game.rounds):
                result.put(game)
            else:
                result.claim()
                result.scorer.pad_counts = False
                result.enter(game)
        return displaced


def _store_night(rows: ResultRows, group: Group, night: Night, over: bool) -> Night | None:
    """One that was begun on a device long ago does not end a later one."""
    tonight = group.tonight
    if tonight and tonight.id > night.id:
        rows.put_night(night.snapshot())
        return None
    displaced = tonight if tonight and tonight.id != night.id and not over else None
    for ended in filter(None, (displaced, night if over else None)):
        rows.put_night(replace(ended, steps=[]).snapshot())
    if not over or (tonight and tonight.id == night.id):
        group.tonight = None if over else night
        rows.set_group(group.snapshot())
    return displaced
