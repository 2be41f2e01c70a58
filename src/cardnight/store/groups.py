"""Reading and writing the rows of groups."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import delete, insert, update

from cardnight.engine.results import Played
from cardnight.store.results import ResultRows
from cardnight.store.schema import earlier_results, groups, history, nights, push_subscriptions, scorers
from cardnight.store.tombstones import bury_group
from cardnight.store.transactions import Conflict, Store

Json = dict[str, Any]


class GroupStore(Store):
    def create(self, group_id: str, body: Json) -> None:
        row = {"id": group_id, "created_at": datetime.now(UTC), "seq": 0, "body": body}
        with self._transaction() as connection:
            connection.execute(insert(groups), row)

    @contextmanager
    def results(self, group_id: str) -> Iterator[ResultRows]:
        """One transaction."""
        with self._transaction() as connection:
            yield ResultRows(connection, group_id)

    def latest(self, group_id: str) -> tuple[int, Json] | None:
        with self.results(group_id) as rows:
            return rows.group()

    def replace(
        self,
        group_id: str,
        seq: int,
        body: Json,
        games: Sequence[Played],
        ended: Json | None = None,
        new_name: Callable[[str], str] | None = None,
    ) -> None:
        """Store a change to the group as it was at `seq`, with its games, or raise and store nothing.

        `ended` is an evening that the change ends, and `new_name` respells the names in earlier results.
        """
        unchanged = update(groups).where(groups.c.id == group_id, groups.c.seq == seq)
        with self._transaction() as connection:
            if not connection.execute(unchanged, {"seq": seq + 1, "body": body}).rowcount:
                raise Conflict
            rows = ResultRows(connection, group_id)
            if games:
                rows.put_all(games)
            if new_name:
                rows.rename_in_earlier(new_name)
            if ended:
                rows.put_night(ended)

    def games(self, group_id: str, night: str | None) -> list[Played]:
        """The oldest first."""
        with self.results(group_id) as rows:
            return sorted(rows.games(night), key=lambda game: game.day)

    def nights(self, group_id: str, most: int | None) -> list[Json]:
        with self.results(group_id) as rows:
            return rows.nights(most)

    def delete(self, group_id: str) -> None:
        with self._transaction() as connection:
            ResultRows(connection, group_id).lock()
            for rows in (history, earlier_results, scorers, nights, push_subscriptions):
                connection.execute(delete(rows).where(rows.c.group_id == group_id))
            bury_group(connection, group_id)
            connection.execute(delete(groups).where(groups.c.id == group_id))
