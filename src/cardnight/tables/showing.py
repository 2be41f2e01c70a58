"""A table as one seat, or a spectator, is shown it. Every card here comes from a view."""

from typing import Any

from cardnight.match.catalogue import GAMES, write_rules
from cardnight.match.series import FinishedRound, Series
from cardnight.store.tables import Entry
from cardnight.tables import log
from cardnight.tables.table import Table

RECENT = 40  # log entries
NOTICES = ("token", "undo")


def show_finished(series: Series, finished: FinishedRound) -> dict[str, Any]:
    """A finished round, the same for everyone: all hands lie open, and the stock does not."""
    seen = finished.state.seen_by(None)
    return {
        "round": seen.start.round,
        "view": {"round": seen.start.round, **series.game.write_position(seen)},
        "facts": series.game.facts(seen, None),
        "lines": [[line._asdict() for line in lines] for lines in finished.lines],
        "scores": list(series.scores[-1]),
    }


def show(
    table: Table, seat: int | None, recent: list[Entry], last_round: dict[str, Any] | None
) -> dict[str, Any]:
    series, sides = table.series, table.rules.sides(len(table.seats))
    view = series and series.view(seat)
    return {
        "id": table.id,
        "seq": table.seq,
        "status": table.status,
        "seat": seat,
        "seats": [
            {
                "seat": number,
                "side": number % sides,
                "name": each and each.name,
                "bot": each and each.bot,
                "host": number == table.host,
            }
            for number, each in enumerate(table.seats)
        ],
        "rules": write_rules(table.rules),
        "view": view and view.to_dict(),
        "facts": series and view and series.game.facts(view._state, seat),
        "legal": table.legal_moves(seat),
        "to_act": list(table.to_act),
        "between_rounds": bool(table.not_ready),
        "low_wins": GAMES[table.rules.family].low_wins,
        "can_undo": table.may_undo(seat),
        "events": [_show_move(series, entry, seat) for entry in log.standing_moves(recent)] if series else [],
        "notices": [
            {"seq": entry.seq, "kind": entry.kind, "seat": entry.body["seat"]}
            for entry in recent
            if entry.kind in NOTICES
        ],
        "scores": [list(scores) for scores in series.scores] if series else [],
        "totals": list(series.totals) if series else [0] * sides,
        "last_round": last_round,
        "over": table.status == "over",
        "winners": list(series.winners) if series else [],
    }


def _show_move(series: Series, entry: Entry, seat: int | None) -> dict[str, Any]:
    event = log.read_move(series, entry).seen_by(seat)
    return {
        "seq": entry.seq,
        "round": entry.round,
        "seat": event.seat,
        "move": str(event.move),
        "transfers": [
            {"source": each.source, "target": each.target, "cards": [str(card) for card in each.cards]}
            for each in event.transfers
        ],
    }
