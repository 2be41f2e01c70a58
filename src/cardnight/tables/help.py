"""Help for a player. A table's mode may count it against a personal best."""

from collections.abc import Sequence
from typing import Any

from cardnight.engine.bots.coach import advise
from cardnight.engine.errors import IllegalMove, NotNow
from cardnight.engine.events import Move
from cardnight.engine.game import State
from cardnight.engine.series import Series
from cardnight.engine.time_limit import LONGEST_SEARCH, OutOfTime, TimeLimit, too_slow
from cardnight.engine.view import View
from cardnight.tables.offers import describe_advice
from cardnight.tables.people import Person
from cardnight.tables.table import Change, Table


def check_hint(table: Table, by: Person) -> bool:
    """Refuse a hint that may not be given. True if `note_hint` must be stored before it is."""
    seat = table.seat_of(by)
    table.game_in_play()
    if not table.settings.hints:
        raise NotNow("hints-off", "The host has switched hints off at this table.")
    must_be_noted = table.mode.before_hint(table.round)
    if table.not_ready or seat not in table.to_act:
        raise IllegalMove("not-your-turn", "A hint is for your own turn.")
    return must_be_noted


def note_hint(table: Table, by: Person) -> Change:
    check_hint(table, by)
    return table.notice("hint", by)


def note_seen(table: Table, by: Person, deal_id: str) -> Change:
    """The player's browser has shown the deal in play before."""
    table.seat_of(by)
    table.game_in_play()
    if table.not_ready:
        raise NotNow("stale", "That deal is not the one in play.")
    table.mode.mark_seen(table.round, deal_id)
    return table.notice("seen", by)


def advice(view: View, legal: Sequence[Move]) -> dict[str, Any]:
    """What `expert` would do in a player's place. It is slow."""
    try:
        move, reason = TimeLimit().run(LONGEST_SEARCH, advise, view, legal)
    except OutOfTime:
        raise too_slow() from None
    return {"move": str(move), **describe_advice(view.rules, move, reason)}


def finished_deal(table: Table) -> State:
    """The round that has just ended, as it was dealt, for `Mode.best_line`."""
    if not (table.mode.undoes_anything and table.undoable and (table.not_ready or table.status == "over")):
        raise NotNow("no-finished-hole", "A hole can be looked at again once it is over.")
    if table.changed_in == [table.game, table.round_on_the_felt]:
        raise NotNow("no-finished-hole", "The rules changed during this hole, so it has no one best line.")
    # Every move of the round can be undone, so the oldest has the deal.
    return Series.restore(table.rules, table.undoable[0]["before"]).state
