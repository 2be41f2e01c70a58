"""One table: its seats, its game, and the rules that are the table's rather than the game's."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from cardnight.core.cards import HIDDEN
from cardnight.core.errors import IllegalMove
from cardnight.core.rules import Rules
from cardnight.core.shuffles import Shuffler
from cardnight.match.catalogue import read_rules, write_rules
from cardnight.match.files import FORMAT, check_format
from cardnight.match.series import FinishedRound, Series
from cardnight.tables import log
from cardnight.tables.errors import Invalid, NotFound, NotHost, NotNow, NotSeated
from cardnight.tables.seats import Seat, hashed

READY = "ready"


class Change(NamedTuple):
    """What goes into the log for one step of `seq`."""

    kind: str
    body: dict[str, Any]
    finished: FinishedRound | None = None


@dataclass
class Table:
    id: str
    rules: Rules
    seats: list[Seat | None]
    seq: int = 0
    host: int | None = None
    series: Series | None = None
    not_ready: list[int] = field(default_factory=list)  # between rounds
    # By seat: the oldest `seq` that a move may carry.
    fresh_from: list[int] = field(default_factory=list)
    # The latest mover's moves that can be undone, each with the game as it was before.
    undoable: list[dict[str, Any]] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "waiting" if self.series is None else "over" if self.series.over else "playing"

    @property
    def round(self) -> int:
        return self.series.state.start.round if self.series else 0

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple(self.not_ready) or (self.series.state.to_act if self.series else ())

    @property
    def bots_to_act(self) -> dict[int, str]:
        return {number: seat.bot for number in self.to_act if (seat := self.seats[number]) and seat.bot}

    def legal_moves(self, seat: int | None) -> list[str]:
        if self.series is None or seat is None or seat not in self.to_act:
            return []
        return [READY] if self.not_ready else [str(move) for move in self.series.legal_moves(seat)]

    def may_undo(self, seat: int | None) -> bool:
        return bool(self.undoable) and self.undoable[-1]["seat"] == seat

    def seat_of(self, token: str | None) -> int:
        if token is None:
            raise NotSeated("no-token", "This needs the token of a seat at the table.")
        for number, seat in enumerate(self.seats):
            if seat and seat.token_hash and secrets.compare_digest(seat.token_hash, hashed(token)):
                return number
        raise NotSeated(
            "wrong-token", "This token belongs to no seat at the table. The host can issue a new one."
        )

    def check_host(self, token: str | None) -> None:
        if self.seat_of(token) != self.host:
            raise NotHost("host-only", "Only the host of the table can do this.")

    def sit(self, seat: Seat, number: int | None) -> Change:
        free = [each for each, taken in enumerate(self.seats) if taken is None]
        if number is not None and number not in range(len(self.seats)):
            raise Invalid("no-such-seat", f"This table has seats 0 to {len(self.seats) - 1}, not {number}.")
        if not free:
            raise NotNow("table-full", f"All {len(self.seats)} seats are taken.")
        number = free[0] if number is None else number
        if number not in free:
            raise NotNow("seat-taken", f"Seat {number} is taken.")
        self.seats[number] = seat
        self.host = number if self.host is None else self.host
        return Change("seat", {"seat": number, "name": seat.name, "bot": seat.bot})

    def replace_token(self, number: int, token: str) -> Change:
        if number not in range(len(self.seats)):
            raise NotFound("no-such-seat", f"This table has seats 0 to {len(self.seats) - 1}, not {number}.")
        seat = self.seats[number]
        if seat is None or seat.bot:
            raise NotNow("no-person", f"No person sits in seat {number}, so it has no token.")
        self.seats[number] = replace(seat, token_hash=hashed(token))
        return Change("token", {"seat": number})

    def start(self, position: Mapping[str, object] | None = None) -> Change:
        if self.series:
            raise NotNow("already-started", "The game has started already.")
        if empty := self.seats.count(None):
            raise NotNow("seats-empty", f"{empty} of the {len(self.seats)} seats must still be filled.")
        shuffler = Shuffler()
        self.series = Series.begin(self.rules, len(self.seats), shuffler, position)
        self.fresh_from = [self.seq + 1] * len(self.seats)
        return Change("start", {"position": position, "shuffles": log.write_shuffles(shuffler)})

    def check(self, seat: int, move: str) -> None:
        series = self._game()
        self._check_readiness(seat, move)
        if not self.not_ready:
            series.check(seat, move)

    def move(self, seat: int, seq: int, move: str) -> Change:
        self._check_fresh(seat, seq)
        self._check_readiness(seat, move)
        acting = self.to_act
        if self.not_ready:
            self.not_ready.remove(seat)
            change = Change("ready", {"seat": seat})
        else:
            change = self._play(seat, move)
        for each in (seat, *set(self.to_act).difference(acting)):
            self.fresh_from[each] = self.seq + 1
        return change

    def undo(self, seat: int, seq: int) -> Change:
        self._check_fresh(seat, seq)
        if not self.may_undo(seat):
            raise IllegalMove(
                "cannot-undo",
                "You can undo your move until someone else moves, unless it showed you a new card.",
            )
        undone = self.undoable.pop()
        self.series = Series.restore(self.rules, undone["before"])
        self.fresh_from = [self.seq + 1] * len(self.seats)
        return Change("undo", {"seat": seat, "undone": undone["seq"]})

    def _game(self) -> Series:
        if self.series is None:
            raise NotNow("not-started", "The game has not started yet.")
        return self.series

    def _check_fresh(self, seat: int, seq: int) -> None:
        self._game()
        if not self.fresh_from[seat] <= seq <= self.seq:
            raise NotNow("stale", "The table has changed since you last saw it. Look again, then move.")

    def _check_readiness(self, seat: int, move: str) -> None:
        if move.strip().lower() == READY:
            if not self.not_ready:
                raise IllegalMove("not-between-rounds", "Ready is said only between rounds.")
            if seat not in self.not_ready:
                raise IllegalMove("already-ready", "You are ready already. Wait for the others.")
        elif self.not_ready:
            raise IllegalMove("between-rounds", "The next round starts when everyone is ready.")

    def _play(self, seat: int, move: str) -> Change:
        series = self._game()
        shuffler = Shuffler()
        shuffler.start_round(self.round)
        before, unseen = series.snapshot(), self._unseen(seat)
        event, finished = series.play(seat, move, shuffler)
        earlier = self.undoable if self.may_undo(seat) else []
        # A shuffle hides cards, which could mask that another was shown.
        showed_a_card = finished or shuffler.orders[0] or self._unseen(seat) != unseen
        self.undoable = (
            [] if showed_a_card else [*earlier, {"seat": seat, "seq": self.seq + 1, "before": before}]
        )
        if finished and not series.over:
            self.not_ready = [number for number, each in enumerate(self.seats) if each and not each.bot]
        return Change("move", log.write_move(event, shuffler), finished)

    def _unseen(self, seat: int) -> int:
        return list(self._game().state.seen_by(seat).cards()).count(HIDDEN)

    def snapshot(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules": write_rules(self.rules),
            "seats": [seat and asdict(seat) for seat in self.seats],
            "host": self.host,
            "series": self.series and self.series.snapshot(),
            "not_ready": self.not_ready,
            "fresh_from": self.fresh_from,
            "undoable": self.undoable,
        }

    @classmethod
    def restore(cls, table_id: str, seq: int, stored: Mapping[str, Any]) -> Self:
        check_format(stored)
        rules = read_rules(stored["rules"])
        return cls(
            table_id,
            rules,
            [seat and Seat(**seat) for seat in stored["seats"]],
            seq,
            stored["host"],
            stored["series"] and Series.restore(rules, stored["series"]),
            stored["not_ready"],
            stored["fresh_from"],
            stored["undoable"],
        )
