"""A table as one seat, or a spectator, is shown it. Every card here comes from a view."""

from collections.abc import Callable, Sequence
from typing import Any

from cardnight.engine.catalogue import GAMES, write_rules
from cardnight.engine.events import Event
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.rule_changes import of_the_deal
from cardnight.engine.series import FinishedRound, Series
from cardnight.tables import log, proposals
from cardnight.tables.changing_rules import in_words
from cardnight.tables.hosting import rules_as_asked
from cardnight.tables.log import Entry
from cardnight.tables.offers import describe
from cardnight.tables.participants import ORGANISER, Participants
from cardnight.tables.people import Person
from cardnight.tables.table import Table

RECENT = 40  # log entries, of which a table shows the moves and notices
RECENT_CHAT = 100
# Kinds of entry.
_NOT_NOTICES = ("move", "ready", "start", "chat", "pace", "picture", "laid", "resume", "read-scores")
_NOTICE_KEYS = (
    "person",
    "name",
    "seat",
    "bot",
    "was",
    "hosts",
    "changed",
    "players",
    "adjustment",
    "nudged",
    "reading",
    "words",
    "when",
)

_written_rules = cached_by_rules(write_rules)


def show_event(rules: Rules, event: Event, allowed: bool = False) -> dict[str, Any]:
    return {
        **({"allowed": True} if allowed else {}),
        "seat": event.seat,
        "move": str(event.move),
        "offer": describe(rules, event.move),
        "transfers": [
            {"source": each.source, "target": each.target, "cards": [str(card) for card in each.cards]}
            for each in event.transfers
        ],
    }


def show_move(series: Series, entry: Entry, seat: int | None) -> dict[str, Any]:
    """A move in the log, as one seat saw it."""
    return {
        "seq": entry.seq,
        "round": entry.round,
        "person": entry.body.get("person"),
        "name": entry.body.get("name"),
        "stand_in": entry.body.get("stand_in", False),
        **show_event(series.rules, log.read_move(series, entry).seen_by(seat), "allowed" in entry.body),
    }


def show_finished(series: Series, finished: FinishedRound) -> dict[str, Any]:
    """A finished round, the same for everyone: all hands lie open, and the stock does not."""
    seen = finished.state.seen_by(None)
    return {
        "round": seen.start.round,
        "view": {"round": seen.start.round, **series.game.write_position(seen)},
        "facts": series.game.facts(seen, None),
        "dealt_by": of_the_deal(seen.rules),  # the next round's rules may differ
        "lines": [[line._asdict() for line in lines] for lines in finished.lines],
        "scores": [sum(line.points for line in lines) for lines in finished.lines],
    }


def show_to_all(
    table: Table,
    recent: Sequence[Entry],
    last_round: dict[str, Any] | None,
    encode_rules: Callable[[Rules], object] = _written_rules,
) -> dict[str, Any]:
    """The keys that are the same for everyone."""
    series, participants = table.series, table.participants
    sides = table.rules.sides(len(participants.seats))
    return {
        "id": table.id,
        "seq": table.seq,
        "status": table.status,
        "game": table.game,
        "seats": [
            {"seat": number, "side": number % sides, **_show_person(participants, each)}
            for number, each in enumerate(participants.seats)
        ],
        "watchers": [
            {**_show_person(participants, each), "replaced_by": each.replaced_by}
            for each in participants.watchers
        ],
        "settings": vars(table.settings),
        "rules": encode_rules(table.rules),
        "player_counts": [] if series else rules_as_asked(table).playable_counts(),
        "to_act": table.to_act,
        "moved_at": table.moved_at,
        "patience": table.settings.patience,
        "between_rounds": bool(table.not_ready),
        "low_wins": GAMES[table.rules.family].lowest_wins(table.rules),
        "round_word": GAMES[table.rules.family].wording.round_word.lower(),
        "notices": _show_notices(recent),
        "last_said": table.last_said,
        "scores": series.scores if series else [],
        "totals": series.totals if series else [0] * sides,
        "last_round": last_round and _with_adjustments(last_round, table.adjustments),
        "adjustments": table.adjustments,
        "proposal": proposals.show(table),
        "rules_fixed": bool(table.mode.why_rules_are_fixed),
        "rules_changed": bool(table.learnt),
        "over": table.status == "over",
        "on_device": table.on_device,
        "ended_early": table.ended,
        "winners": table.winners,
        "counts": table.counts,
        "earlier": table.earlier,
        "organiser_hosts": participants.host == ORGANISER,
        **table.mode.view(table.round_on_the_felt),
    }


def show_to_one(
    table: Table, viewer: Person | None, recent: Sequence[Entry], legal: Sequence[object]
) -> dict[str, Any]:
    """The keys that depend on who is looking."""
    series, seat = table.series, table.participants.seat_of(viewer)
    view = series and series.view(seat)
    return {
        "seat": seat,
        "you": viewer and _show_you(table.participants, viewer),
        "view": view and view.to_dict(),
        "facts": series and view and series.game.facts(view._state, seat),
        "legal": [str(move) for move in legal],
        "offers": [describe(table.rules, move) for move in legal],
        "can_undo": table.may_undo(seat),
        "events": _show_events(table, seat, recent),
        **(table.mode.view(table.round_on_the_felt, viewer.id) if viewer else {}),
    }


def show_history(
    table: Table, viewer: Person | None, entries: list[Entry], chat: list[Entry]
) -> dict[str, Any]:
    return {
        "seq": table.seq,
        "events": _show_events(table, table.participants.seat_of(viewer), entries),
        "notices": _show_notices(entries),
        "chat": [{"seq": entry.seq, **entry.body} for entry in chat],
    }


def show_rules_sheet(table: Table) -> dict[str, Any]:
    paragraphs = table.sheet().paragraphs
    return {
        "paragraphs": [
            {"key": topic.key, "title": topic.title, "text": text if topic.is_list else [" ".join(text)]}
            for topic, text in paragraphs.items()
        ],
        "coming": in_words(table.rules, table.coming_rules, len(table.participants.seats)),
        "learnt": proposals.learnt(table),
    }


def _with_adjustments(finished: dict[str, Any], adjustments: list[dict[str, Any]]) -> dict[str, Any]:
    lines = [list(side) for side in finished["lines"]]
    for each in adjustments:
        if each["round"] == finished["round"]:
            lines[each["side"]].append({"label": each["label"], "points": each["points"], "by_host": True})
    return {**finished, "lines": lines, "scores": [sum(line["points"] for line in side) for side in lines]}


def _show_person(participants: Participants, person: Person | None) -> dict[str, Any]:
    return {
        "person": person and person.id,
        "name": person and person.name,
        "bot": person and person.bot,
        "host": person is not None and person.id == participants.host,
        "stand_in": person is not None and person.stand_in is not None,
        "picture": person and person.picture,
    }


def _show_you(participants: Participants, you: Person) -> dict[str, Any]:
    return {
        "person": you.id,
        "pace": you.pace,
        "last_sent": you.last_sent,
        "replaced_by": you.replaced_by,
        "scores_unread": you.scores_unread,
        "former_host": you.id == participants.former_host,
    }


def _show_notices(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [
        {"seq": seq, "kind": kind, **{key: body[key] for key in _NOTICE_KEYS if key in body}}
        for seq, _, _, kind, body in entries
        if kind not in _NOT_NOTICES
    ]


def _show_events(table: Table, seat: int | None, entries: Sequence[Entry]) -> list[object]:
    series = table.series
    moves = log.standing_moves(entries) if series else []
    return [show_move(series, entry, seat) for entry in moves if series and entry.game == table.game]
