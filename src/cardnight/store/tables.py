"""Reading and writing the rows of card tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from cardnight.store.schema import log, rounds, tables

Json = dict[str, Any]


class Conflict(Exception):
    """Another writer made this change number first."""


class Unavailable(Exception):
    """The database did not answer, or could not be written."""


class Entry(NamedTuple):
    seq: int
    round: int
    kind: str
    body: Json


class TableStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict from error
        except DBAPIError as error:
            raise Unavailable(str(error.orig)) from error

    def create(self, table_id: str, snapshot: Json) -> None:
        row = {"id": table_id, "created_at": datetime.now(UTC), "seq": 0, "bot_to_act": False}
        with self._transaction() as connection:
            connection.execute(insert(tables), {**row, "snapshot": snapshot})

    def append(
        self, table_id: str, entry: Entry, snapshot: Json, bot_to_act: bool, finished: Json | None
    ) -> None:
        """Store one change whole, or raise and store nothing."""
        with self._transaction() as connection:
            connection.execute(
                insert(log), {"table_id": table_id, "at": datetime.now(UTC), **entry._asdict()}
            )
            latest = {"seq": entry.seq, "snapshot": snapshot, "bot_to_act": bot_to_act}
            connection.execute(update(tables).where(tables.c.id == table_id), latest)
            if finished is not None:
                connection.execute(
                    insert(rounds), {"table_id": table_id, "round": entry.round, "body": finished}
                )

    def latest(self, table_id: str) -> tuple[int, Json] | None:
        """A table's `seq` and snapshot."""
        with self._transaction() as connection:
            row = connection.execute(
                select(tables.c.seq, tables.c.snapshot).where(tables.c.id == table_id)
            ).first()
        return None if row is None else (row.seq, row.snapshot)

    def entries(self, table_id: str, up_to: int, after: int = 0, round: int | None = None) -> list[Entry]:
        query = select(log.c.seq, log.c.round, log.c.kind, log.c.body).order_by(log.c.seq)
        query = query.where(log.c.table_id == table_id, log.c.seq > after, log.c.seq <= up_to)
        with self._transaction() as connection:
            rows = connection.execute(query if round is None else query.where(log.c.round == round))
            return [Entry(*row) for row in rows]

    def finished_round(self, table_id: str, round: int) -> Json | None:
        query = select(rounds.c.body).where(rounds.c.table_id == table_id, rounds.c.round == round)
        with self._transaction() as connection:
            body: Json | None = connection.scalar(query)
        return body

    def waiting_for_bots(self) -> list[str]:
        with self._transaction() as connection:
            return list(connection.scalars(select(tables.c.id).where(tables.c.bot_to_act)))
