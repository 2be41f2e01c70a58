"""Reading and writing the rows of groups."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import delete, insert, select, update

from cardnight.store.history import Played, write_games
from cardnight.store.schema import groups, history
from cardnight.store.transactions import Conflict, Store

Json = dict[str, Any]


class GroupStore(Store):
    def create(self, group_id: str, body: Json) -> None:
        row = {"id": group_id, "created_at": datetime.now(UTC), "seq": 0, "body": body}
        with self._transaction() as connection:
            connection.execute(insert(groups), row)

    def latest(self, group_id: str) -> tuple[int, Json] | None:
        query = select(groups.c.seq, groups.c.body).where(groups.c.id == group_id)
        with self._transaction() as connection:
            row = connection.execute(query).first()
        return None if row is None else (row.seq, row.body)

    def replace(self, group_id: str, seq: int, body: Json, games: Sequence[Played]) -> None:
        """Store a change to the group as it was at `seq`, with its games, or raise and store nothing."""
        unchanged = update(groups).where(groups.c.id == group_id, groups.c.seq == seq)
        with self._transaction() as connection:
            if not connection.execute(unchanged, {"seq": seq + 1, "body": body}).rowcount:
                raise Conflict
            write_games(connection, group_id, games, redate=True)

    def keep(self, group_id: str, game: Played) -> None:
        with self._transaction() as connection:
            write_games(connection, group_id, [game])

    def games(self, group_id: str, night: str | None) -> list[Played]:
        """The oldest first."""
        query = select(history.c.body).where(history.c.group_id == group_id).order_by(history.c.number)
        query = query if night is None else query.where(history.c.body["slot", "night"].as_string() == night)
        with self._transaction() as connection:
            return sorted(map(Played.restore, connection.scalars(query)), key=lambda game: game.day)

    def forget(self, group_id: str, game_id: str) -> None:
        with self._transaction() as connection:
            connection.execute(delete(history).where(history.c.group_id == group_id, history.c.id == game_id))

    def delete(self, group_id: str) -> None:
        with self._transaction() as connection:
            connection.execute(delete(history).where(history.c.group_id == group_id))
            connection.execute(delete(groups).where(groups.c.id == group_id))
