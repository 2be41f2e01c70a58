"""The card room: every table, and the path of a change from request to commit to push."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from cardnight.match.catalogue import preset
from cardnight.match.record import Record
from cardnight.match.view import View
from cardnight.store.tables import Conflict, Entry, TableStore
from cardnight.tables import log, seats, showing
from cardnight.tables.errors import NotFound, NotNow
from cardnight.tables.publisher import Publisher
from cardnight.tables.table import Change, Table

# Each conflict means that another change went through, so this many in a row is a fault, not bad luck.
_ATTEMPTS = 50


class Room:
    """It keeps nothing in memory: each call reads the table afresh, on whichever thread makes it."""

    def __init__(self, store: TableStore, publisher: Publisher) -> None:
        self.store = store
        self.publisher = publisher

    def create(self, rules_name: str, players: int | None, house: Mapping[str, object]) -> str:
        rules = preset(rules_name).with_house(house)
        players = rules.usual_players if players is None else players
        table = Table(secrets.token_urlsafe(16), rules.for_players(players), [None] * players)
        self.store.create(table.id, table.snapshot())
        return table.id

    def table(self, table_id: str) -> Table:
        latest = self.store.latest(table_id)
        if latest is None:
            raise NotFound("no-such-table", "There is no such table. Check that the link is whole.")
        return Table.restore(table_id, *latest)

    def change(self, table_id: str, make: Callable[[Table], Change]) -> tuple[Table, Change]:
        """Apply `make` to the table as it stands, again if another writer gets in first."""
        for _ in range(_ATTEMPTS):
            table = self.table(table_id)
            round = table.round
            change = make(table)
            table.seq += 1
            entry = Entry(table.seq, round or table.round, change.kind, change.body)
            finished = None
            if table.series and change.finished:
                finished = showing.show_finished(table.series, change.finished)
            try:
                # Commit first: a card shown and then lost in a crash would be a free look.
                self.store.append(table_id, entry, table.snapshot(), bool(table.bots_to_act), finished)
            except Conflict:
                continue
            self.publisher.publish(table_id)
            return table, change
        raise NotNow("busy", "The table is changing too fast to take this. Try again.")

    def show(self, table: Table, token: str | None) -> dict[str, Any]:
        seat = None if token is None else table.seat_of(token)
        recent = self.store.entries(table.id, up_to=table.seq, after=table.seq - showing.RECENT)
        last_round = None
        if table.series and table.series.scores:
            last_round = self.store.finished_round(table.id, table.round - (not table.series.over))
        return showing.show(table, seat, recent, last_round)

    def seat_person(self, table_id: str, name: str, number: int | None) -> tuple[int, str]:
        token = seats.new_token()
        _, change = self.change(table_id, lambda table: table.sit(seats.person(name, token), number))
        return change.body["seat"], token

    def seat_bot(self, table_id: str, token: str | None, bot: str, number: int | None) -> int:
        _, change = self._as_host(
            table_id, token, lambda table: table.sit(seats.robot(bot, table.seats), number)
        )
        return int(change.body["seat"])

    def replace_token(self, table_id: str, token: str | None, number: int) -> str:
        new = seats.new_token()
        self._as_host(table_id, token, lambda table: table.replace_token(number, new))
        return new

    def start(self, table_id: str, token: str | None) -> Table:
        return self._as_host(table_id, token, Table.start)[0]

    def check(self, table_id: str, token: str | None, move: str) -> None:
        table = self.table(table_id)
        table.check(table.seat_of(token), move)

    def move(self, table_id: str, token: str | None, seq: int, move: str) -> Table:
        return self.change(table_id, lambda table: table.move(table.seat_of(token), seq, move))[0]

    def undo(self, table_id: str, token: str | None, seq: int) -> Table:
        return self.change(table_id, lambda table: table.undo(table.seat_of(token), seq))[0]

    def record(self, table_id: str) -> Record:
        table = self.table(table_id)
        if table.series is None or not table.series.over:
            raise NotNow(
                "not-over", "The record shows every card, so it is served only once the game is over."
            )
        return log.game_record(table.series, self.store.entries(table_id, up_to=table.seq))

    def whole_view(self, table: Table, seat: int) -> View:
        """A seat's view with all of this round's events, as a bot gets it."""
        assert table.series is not None
        moves = log.standing_moves(self.store.entries(table.id, up_to=table.seq, round=table.round))
        return table.series.view(
            seat, tuple(log.read_move(table.series, move).seen_by(seat) for move in moves)
        )

    def _as_host(
        self, table_id: str, token: str | None, make: Callable[[Table], Change]
    ) -> tuple[Table, Change]:
        def checked(table: Table) -> Change:
            table.check_host(token)
            return make(table)

        return self.change(table_id, checked)
