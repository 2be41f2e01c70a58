"""Points that the host adds to a round's score, for what the engine cannot know."""

from cardnight.engine.errors import Invalid, NotFound, NotNow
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
    _count(table, side, points)
    return table.notice("adjust", by, adjustment=kept)


def remove(table: Table, by: Person, adjustment: int) -> Change:
    kept = next((each for each in table.adjustments if each["id"] == adjustment), None)
    if kept is None:
        raise NotFound("no-such-adjustment", "This game has no such adjustment.")
    _check(table, by, kept["round"])
    table.adjustments = [each for each in table.adjustments if each is not kept]
    _count(table, kept["side"], -kept["points"])
    return table.notice("unadjust", by, adjustment=kept)


def _check(table: Table, by: Person, round: int) -> None:
    table.participants.check_host(by)
    if table.series is None or table.ended:
        raise NotNow("no-round", "There is no round to adjust.")
    # An earlier round's score may have set the minimum of one that has been played since.
    if round != table.round_on_the_felt:
        raise NotNow("round-closed", f"Only round {table.round_on_the_felt} can be adjusted now.")


def _count(table: Table, side: int, points: int) -> None:
    if table.series and (table.not_ready or table.series.over):
        table.series.adjust(side, points)
