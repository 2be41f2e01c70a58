"""Changing a table's house rules. `house` is always the whole difference from the preset."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cardnight.engine.catalogue import preset, read_rules, write_rules
from cardnight.engine.errors import NotNow
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import differences
from cardnight.engine.house_rules.rules_sheet import compare, write_rules_sheet
from cardnight.engine.rule_changes import When, deals_alike, fits_round, same_sides
from cardnight.engine.series import Series
from cardnight.tables import log
from cardnight.tables.hosting import rules_as_asked
from cardnight.tables.table import Table

Json = dict[str, Any]


class Plan(NamedTuple):
    """What a change would come to."""

    asked: Rules  # for any number of players
    coming: Rules  # for this table, with any change that waits for the next round
    at_once: Rules | None  # for the round in play, if it can go on under the change
    words: list[str]


def plan(table: Table, house: Mapping[str, object]) -> Plan:
    if table.mode.why_rules_are_fixed:
        raise NotNow("rules-fixed", table.mode.why_rules_are_fixed)
    players, series = len(table.participants.seats), table.series if table.status == "playing" else None
    asked = replace(preset(table.rules.based_on).with_house(house), name=table.rules.name)
    old, new = (write_rules(each.for_players(players)) for each in (rules_as_asked(table), asked))

    # Only what differs is applied: the table's copy of a preset may be older than today's.
    def changed(rules: Rules) -> Rules:
        kept = {name: value for name, value in write_rules(rules).items() if old.get(name) == new.get(name)}
        return read_rules(new | kept).for_players(players)

    coming = changed(table.coming_rules)
    words = in_words(table.coming_rules, coming, players)
    if not words:
        raise NotNow("no-change", "That changes nothing at this table.")
    if series is None:
        return Plan(asked, coming, None, words)
    if not same_sides(series.rules, coming, players):
        raise NotNow("sides-fixed", "The teams can change only between games.")
    if table.not_ready and _is_played_out(coming, series) and not _is_played_out(series.rules, series):
        raise NotNow(
            "played-out",
            "By that rule the game would be over already. The host can end it now, under Host’s controls.",
        )
    try:
        at_once = changed(series.rules)
    except ValueError:  # it builds on a change that is still waiting
        return Plan(asked, coming, None, words)
    fits = fits_round(series.rules, at_once, series.state.seen_by(None))
    return Plan(asked, coming, at_once if fits else None, words)


def _is_played_out(rules: Rules, series: Series) -> bool:
    """Between two rounds."""
    return series.state.start.round > rules.rounds or rules.reached_target(series.totals)


def in_words(old: Rules, new: Rules, players: int) -> list[str]:
    """The sentences of the rules sheet that differ. What only follows from the change comes last."""
    sheets = (write_rules_sheet(each, players, other_counts=False) for each in (old, new))
    own = {
        each.topic for name, each in new.declarations().items() if getattr(old, name) != getattr(new, name)
    }
    found = compare(*sheets)
    return [
        " ".join(after) or f"No longer: {' '.join(before)}"
        for topic in sorted(found, key=lambda topic: topic not in own)
        for before, after in found[topic]
    ]


def beginnings(table: Table, planned: Plan) -> list[str]:
    """When it can begin, the soonest first."""
    if table.status != "playing":
        return ["next-game"]
    return ["now", "next-round"] if planned.at_once and not table.not_ready else ["next-round"]


def change(table: Table, house: Mapping[str, object], when: str) -> Json:
    """Returns the body of its entry in the log."""
    planned, series, before = plan(table, house), table.series, differences(rules_as_asked(table))
    table.house = after = differences(planned.asked)
    altered = (name for name in before | after if before.get(name, ...) != after.get(name, ...))
    table.learnt = sorted({*table.learnt, *altered})
    if series is None or table.status != "playing":
        if series:
            series.next_rules, table.undoable = planned.coming, []
            table.changed_in = [table.game, table.round + 1]
        else:
            table.rules = planned.coming
        return {"words": planned.words, "when": "next-game"}
    steps = _steps(table, series, planned, when)
    shuffler = table.shuffler()
    shuffler.start_round(table.round)
    for rules, begins in steps:
        series.change_rules(rules, begins, shuffler)
    table.rules, table.undoable, table.changed_in = series.rules, [], [table.game, table.round]
    # A move that was chosen under the old rules is stale.
    table.fresh_from = [table.seq + 1] * series.players
    table.mode.after_rules_change(table.round)
    return {
        "words": planned.words,
        "when": "now" if steps[0][1] == "now" and not table.not_ready else "next-round",
        "changes": [{"rules": write_rules(rules), "when": begins} for rules, begins in steps],
        "shuffles": log.write_shuffles(shuffler),
    }


def _steps(table: Table, series: Series, planned: Plan, when: str) -> list[tuple[Rules, When]]:
    if table.not_ready:  # the next round is dealt, but not begun
        alike = deals_alike(series.rules, planned.coming, series.state.start)
        return [(planned.coming, "now" if alike else "new-deal")]
    if when != "now" or planned.at_once is None or _strands(series, planned.at_once):
        return [(planned.coming, "next-round")]
    if series.next_rules:
        return [(planned.at_once, "now"), (planned.coming, "next-round")]
    return [(planned.at_once, "now")]


def _strands(series: Series, rules: Rules) -> bool:
    """Whether a turn that is half played could not be finished."""
    trial = Series.restore(rules, series.snapshot())
    moves = series.game.simple_moves or series.game.legal_moves
    return trial.state.to_act != series.state.to_act or not all(
        moves(trial.state, seat) for seat in trial.state.to_act
    )
