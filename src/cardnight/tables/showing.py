"""A table as one seat, or a spectator, is shown it. Every card here comes from a view."""

from typing import Any

from cardnight.match.catalogue import GAMES
from cardnight.match.series import FinishedRound, Series
from cardnight.store.encoding import written
from cardnight.store.tables import Entry
from cardnight.tables import log
from cardnight.tables.company import Company
from cardnight.tables.hosting import rules_as_asked
from cardnight.tables.people import Person
from cardnight.tables.snapshots import written_rules
from cardnight.tables.stand_ins import PATIENCE
from cardnight.tables.table import Table

RECENT = 40  # log entries
RECENT_CHAT = 100
UNTOLD = ("move", "ready", "start", "chat", "pace", "laid")  # kinds of entry that are not notices
TOLD = ("person", "name", "seat", "bot", "was", "changed", "players", "adjustment")  # what a notice may say


class Told:
    """A log entry, which is written out once for each seat and then serves every push that has it."""

    __slots__ = ("_written", "entry")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self._written: dict[int | None, object] = {}

    def move_as_seen_by(self, series: Series, seat: int | None) -> object:
        found = self._written.get(seat)
        if found is None:
            found = self._written[seat] = written(_show_move(series, self.entry, seat))
        return found


def show_finished(series: Series, finished: FinishedRound) -> dict[str, Any]:
    """A finished round, the same for everyone: all hands lie open, and the stock does not."""
    seen = finished.state.seen_by(None)
    return {
        "round": seen.start.round,
        "view": {"round": seen.start.round, **series.game.write_position(seen)},
        "facts": series.game.facts(seen, None),
        "lines": [[line._asdict() for line in lines] for lines in finished.lines],
        "scores": [sum(line.points for line in lines) for lines in finished.lines],
    }


def show(
    table: Table, viewer: Person | None, recent: list[Told], last_round: dict[str, Any] | None
) -> dict[str, Any]:
    series, company, fixture = table.series, table.company, table.fixture
    seat, sides = company.seat_of(viewer), table.rules.sides(len(company.seats))
    view = series and series.view(seat)
    return {
        "id": table.id,
        "seq": table.seq,
        "status": table.status,
        "game": table.game,
        "seat": seat,
        "you": viewer and {"person": viewer.id, "pace": viewer.pace, "last_sent": viewer.last_sent},
        "seats": [
            {"seat": number, "side": number % sides, **_show_person(company, each)}
            for number, each in enumerate(company.seats)
        ],
        "watchers": [_show_person(company, each) for each in company.watchers],
        "settings": vars(table.settings),
        "rules": written_rules(table.rules),
        "player_counts": [] if series else rules_as_asked(table).playable_counts(),
        "view": view and view.to_dict(),
        "facts": series and view and series.game.facts(view._state, seat),
        "legal": table.legal_moves(seat),
        "to_act": list(table.to_act),
        "moved_at": table.moved_at,
        "patience": PATIENCE,
        "between_rounds": bool(table.not_ready),
        "low_wins": GAMES[table.rules.family].low_wins,
        "can_undo": table.may_undo(seat),
        **_show_entries(table, seat, recent),
        "last_said": table.last_said,
        "scores": [list(scores) for scores in series.scores] if series else [],
        "totals": list(series.totals) if series else [0] * sides,
        "last_round": last_round and _with_adjustments(last_round, table.adjustments),
        "adjustments": table.adjustments,
        "lesson": table.lesson and table.lesson.show(),
        "course": table.course and table.course.show(table.round_on_the_felt),
        "over": table.status == "over",
        "ended_early": table.ended,
        "winners": list(table.winners),
        "earlier": table.earlier,
        # Its id is the group's private link, so a guest at the table is not told.
        "group": fixture.group if fixture and viewer and fixture.member_name(viewer) else None,
        "club_night": fixture is not None and not fixture.alone,
    }


def show_history(
    table: Table, viewer: Person | None, entries: list[Entry], chat: list[Entry]
) -> dict[str, Any]:
    return {
        "seq": table.seq,
        **_show_entries(table, table.company.seat_of(viewer), [*map(Told, entries)]),
        "chat": [{"seq": entry.seq, **entry.body} for entry in chat],
    }


def _with_adjustments(finished: dict[str, Any], adjustments: list[dict[str, Any]]) -> dict[str, Any]:
    lines = [list(side) for side in finished["lines"]]
    for each in adjustments:
        if each["round"] == finished["round"]:
            lines[each["side"]].append({"label": each["label"], "points": each["points"], "by_host": True})
    return {**finished, "lines": lines, "scores": [sum(line["points"] for line in side) for side in lines]}


def _show_person(company: Company, person: Person | None) -> dict[str, Any]:
    return {
        "person": person and person.id,
        "name": person and person.name,
        "bot": person and person.bot,
        "host": person is not None and person.id == company.host,
        "stand_in": person is not None and person.stand_in is not None,
    }


def _show_entries(table: Table, seat: int | None, entries: list[Told]) -> dict[str, Any]:
    series, game = table.series, table.game
    events, notices = {}, []
    for told in entries:
        seq, its_game, _, kind, body = told.entry
        if kind == "move":
            if series and its_game == game:
                events[seq] = told.move_as_seen_by(series, seat)
        elif kind not in UNTOLD:
            notices.append({"seq": seq, "kind": kind, **{key: body[key] for key in TOLD if key in body}})
            if kind == "undo":
                events.pop(body["undone"], None)
    return {"events": [*events.values()], "notices": notices}


def _show_move(series: Series, entry: Entry, seat: int | None) -> dict[str, Any]:
    event = log.read_move(series, entry).seen_by(seat)
    return {
        "seq": entry.seq,
        "round": entry.round,
        "seat": event.seat,
        "move": str(event.move),
        "stand_in": entry.body.get("stand_in", False),
        "transfers": [
            {"source": each.source, "target": each.target, "cards": [str(card) for card in each.cards]}
            for each in event.transfers
        ],
    }
