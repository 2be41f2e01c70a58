"""Reading and writing the rows of score pads."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import func, insert, select

from cardnight.store.schema import pad_log, pads
from cardnight.store.transactions import Store

Json = dict[str, Any]


class Row(NamedTuple):
    scorer: str  # the hash of their secret
    heading: Json
    changes: list[Json]


class PadStore(Store):
    def create(self, pad_id: str, scorer: str, heading: Json) -> None:
        with self._transaction() as connection:
            row = {"id": pad_id, "created_at": datetime.now(UTC), "scorer": scorer, "body": heading}
            connection.execute(insert(pads), row)

    def append(self, pad_id: str, seq: int, change: Json) -> None:
        with self._transaction() as connection:
            row = {"pad_id": pad_id, "seq": seq, "at": datetime.now(UTC), "body": change}
            connection.execute(insert(pad_log), row)

    def find(self, pad_id: str) -> Row | None:
        changes = select(pad_log.c.body).where(pad_log.c.pad_id == pad_id).order_by(pad_log.c.seq)
        with self._transaction() as connection:
            row = connection.execute(select(pads.c.scorer, pads.c.body).where(pads.c.id == pad_id)).first()
            return None if row is None else Row(row.scorer, row.body, list(connection.scalars(changes)))

    def seq(self, pad_id: str) -> int | None:
        """None until something is written."""
        with self._transaction() as connection:
            seq: int | None = connection.scalar(
                select(func.max(pad_log.c.seq)).where(pad_log.c.pad_id == pad_id)
            )
        return seq
