"""A game's result as a group's pages show it, with what the reader may do about it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardnight.clubs.night import Night, table_key
from cardnight.engine.results import Played, Sides, Slot
from cardnight.server.clubs.context import Context
from cardnight.server.clubs.result_changes import Result, version_of
from cardnight.store.results import Earlier, key_of


class Author(NamedTuple):
    name: str | None  # None for someone who had not said who they are
    at: str


class Version(NamedTuple):
    """An earlier result."""

    key: str
    id: str
    kept: Earlier
    author: Author | None
    may_bring_back: bool


class Scorecard(NamedTuple):
    key: str
    slot: Slot | None  # of a club's table with real cards
    seating: str  # the id of its sitting, where the evening is known
    sides: Sides
    result: Played | None
    author: Author | None
    was_deleted: bool
    pad: str | None
    on_pad: bool  # the pad is where its score is kept
    may_start_pad: bool
    is_scorer: bool
    may_change: bool
    may_write_on_pad: bool
    earlier: list[Version]


def _author(result: Result, game: Played | None) -> Author | None:
    if not (entered := game and result.scorer.entered.get(version_of(game))):
        return None
    member, at = entered
    return Author(next(iter(result.group.names_of([member])), None), at)


def _version(result: Result, kept: Earlier) -> Version:
    author = _author(result, kept.game)
    return Version(result.key, version_of(kept.game), kept, author, result.may_bring_back(kept))


def _scorecard(result: Result, game: Played | None) -> Scorecard:
    result.current = game
    scorer, slot, night, earlier = result.scorer, result.slot, result.night, result.earlier()
    return Scorecard(
        key=result.key,
        slot=slot,
        seating=night.sittings[slot.sitting - 1].id if night and slot and result.seats else "",
        sides=result.for_totals().sides,
        result=game,
        author=_author(result, game),
        was_deleted=result.is_open and any(each.fate == "deleted" for each in earlier),
        pad=scorer.pad,
        on_pad=scorer.pad is not None and scorer.pad_counts,
        may_start_pad=night is not None and night is result.group.tonight and result.is_open,
        may_write_on_pad=result.by_scorer or result.by_organiser,
        is_scorer=result.by_scorer,
        may_change=result.may_change,
        earlier=[_version(result, each) for each in earlier if result.by_organiser or each.fate != "deleted"],
    )


def of_game(ctx: Context, game: Played) -> Scorecard:
    with ctx.groups.results(ctx.group, ctx.caller) as result_of:
        return _scorecard(result_of(key_of(game)), game)


def of_tables(ctx: Context, slots: Iterable[Slot], games: Sequence[Played]) -> list[Scorecard]:
    """For some of an evening's tables with real cards. `games` are that evening's."""
    played = {key_of(game): game for game in games}
    with ctx.groups.results(ctx.group, ctx.caller) as result_of:
        return [_scorecard(result_of(key), played.get(key)) for key in map(table_key, slots)]


def unscored(night: Night, games: Iterable[Played]) -> list[Slot]:
    """The evening's tables with real cards that have no result among `games`."""
    scored = {game.slot for game in games}
    return [slot for slot in night.paper_tables() if slot not in scored]


def in_place_of(ctx: Context, game_id: str) -> Played | None:
    """The result that stands for the game that had this id."""
    with ctx.groups.store.results(ctx.group.id) as rows:
        keys = {key_of(game) for game, *_ in rows.earlier() if game.id == game_id}
    return next((game for game in ctx.history() if key_of(game) in keys), None)


def taken_out(ctx: Context, history: Iterable[Played], most: int) -> list[Version]:
    """The last result of each game that has left the history, the latest first."""
    standing, last = set(map(key_of, history)), dict[str, Earlier]()
    with ctx.groups.store.results(ctx.group.id) as rows:
        for each in rows.earlier():
            last.setdefault(key_of(each.game), each)
        gone = [key for key in last if key not in standing][:most]
        return [_version(Result(rows, ctx.group, ctx.caller, key), last[key]) for key in gone]
