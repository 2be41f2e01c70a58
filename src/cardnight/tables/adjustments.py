"""Points that the host adds to a round's score, for what the engine cannot know."""

from typing import Any

from cardnight.engine.errors import Invalid, NotFound, NotNow
from cardnight.tables import log
from cardnight.tables.people import Person, one_line
from cardnight.tables.table import Change, Table

LONGEST_LABEL = 60
MOST_POINTS = 100_000
MOST_IN_A_GAME = 200


def add(table: Table, by: Person, round: int, side: int, label: str, points: int) -> Change:
    """In play, it counts once the round is scored. On the score sheet, it counts at once."""
    _check(table, by, round)
    label = one_line(label, "label", LONGEST_LABEL)
    if not 0 <= side < table.rules.sides(len(table.participants.seats)):
        raise Invalid("no-such-side", "This table has no such side.")
    if not 0 < abs(points) <= MOST_POINTS:
        raise Invalid("bad-points", f"An adjustment gives or takes 1 to {MOST_POINTS:,} points.")
    if len(table.adjustments) >= MOST_IN_A_GAME:
        raise NotNow("too-many", f"A game has at most {MOST_IN_A_GAME} adjustments.")
    kept = {"id": table.seq + 1, "round": round, "side": side, "label": label, "points": points}
    table.adjustments = [*table.adjustments, kept]
    return table.notice("adjust", by, adjustment=kept, **_count(table, side, points))


def remove(table: Table, by: Person, adjustment: int) -> Change:
    kept = next((each for each in table.adjustments if each["id"] == adjustment), None)
    if kept is None:
        raise NotFound("no-such-adjustment", "This game has no such adjustment.")
    _check(table, by, kept["round"])
    table.adjustments = [each for each in table.adjustments if each is not kept]
    return table.notice("unadjust", by, adjustment=kept, **_count(table, kept["side"], -kept["points"]))


def _check(table: Table, by: Person, round: int) -> None:
    table.participants.check_host(by)
    if table.series is None or table.ended:
        raise NotNow("no-round", "There is no round to adjust.")
    # An earlier round's score may have set the minimum of one that has been played since.
    if round != table.round_on_the_felt:
        raise NotNow("round-closed", f"Only round {table.round_on_the_felt} can be adjusted now.")
    if table.changed_in == [table.game, round + 1]:
        raise NotNow("round-closed", "The rules have changed since that round, so its score is closed.")


def _count(table: Table, side: int, points: int) -> dict[str, Any]:
    """On a score sheet it may end the game, or take back its end. Returns what the record needs of that."""
    series = table.series
    if series is None or not (table.not_ready or series.over):
        return {}
    was_over, shuffler = series.over, table.shuffler()
    series.adjust(side, points)
    if not (was_over or series.ending):
        return {}
    series.settle(shuffler)
    if series.over == was_over:
        return {"adjusted_first": True}
    table.rules, table.not_ready, table.undoable = series.rules, [], []
    table.fresh_from = [table.seq + 1] * series.players
    if not series.over:
        table.restart_clock()
        table.pause_between_rounds()
    return {"adjusted_first": True, "next_deal": log.write_shuffles(shuffler)}
