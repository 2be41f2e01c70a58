"""Reading and writing the rows of card tables."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update

from cardnight.store.history import Played, write_games
from cardnight.store.schema import log, rounds, tables
from cardnight.store.transactions import Store

Json = dict[str, Any]


class Entry(NamedTuple):
    seq: int
    game: int
    round: int
    kind: str
    body: Json


_ENTRIES = select(*(log.c[name] for name in Entry._fields))


class TableStore(Store):
    def create(self, table_id: str, snapshot: Json) -> None:
        row = {"id": table_id, "created_at": datetime.now(UTC), "seq": 0, "bot_to_act": False}
        with self._transaction() as connection:
            connection.execute(insert(tables), {**row, "snapshot": snapshot})

    def append(
        self,
        table_id: str,
        entry: Entry,
        snapshot: Json,
        bot_to_act: bool,
        finished: Json | None,
        result: tuple[str, Played] | None = None,
    ) -> None:
        """Store one change whole, or raise and store nothing. `result` is for a group's history."""
        with self._transaction() as connection:
            connection.execute(
                insert(log), {"table_id": table_id, "at": datetime.now(UTC), **entry._asdict()}
            )
            latest = {"seq": entry.seq, "snapshot": snapshot, "bot_to_act": bot_to_act}
            connection.execute(update(tables).where(tables.c.id == table_id), latest)
            if entry.kind == "undo":  # in Solitaire, of a hole's last move too
                this_round = rounds.c.game == entry.game, rounds.c.round == entry.round
                connection.execute(delete(rounds).where(rounds.c.table_id == table_id, *this_round))
            if finished is not None:
                connection.execute(
                    insert(rounds),
                    {"table_id": table_id, "game": entry.game, "round": entry.round, "body": finished},
                )
            if result is not None:
                write_games(connection, result[0], [result[1]])

    def latest(self, table_id: str) -> tuple[int, Json] | None:
        """A table's `seq` and snapshot."""
        with self._transaction() as connection:
            row = connection.execute(
                select(tables.c.seq, tables.c.snapshot).where(tables.c.id == table_id)
            ).first()
        return None if row is None else (row.seq, row.snapshot)

    def seq(self, table_id: str) -> int | None:
        with self._transaction() as connection:
            seq: int | None = connection.scalar(select(tables.c.seq).where(tables.c.id == table_id))
        return seq

    def entries(self, table_id: str, game: int, up_to: int, round: int | None = None) -> list[Entry]:
        query = _ENTRIES.where(log.c.table_id == table_id, log.c.game == game, log.c.seq <= up_to)
        query = query if round is None else query.where(log.c.round == round)
        with self._transaction() as connection:
            return [Entry(*row) for row in connection.execute(query.order_by(log.c.seq))]

    def recent(self, table_id: str, up_to: int, count: int, chat: bool) -> list[Entry]:
        """The latest chat messages or the latest other entries, so that neither crowds the other out."""
        kind = log.c.kind == "chat" if chat else log.c.kind != "chat"
        query = _ENTRIES.where(log.c.table_id == table_id, log.c.seq <= up_to, kind)
        with self._transaction() as connection:
            rows = connection.execute(query.order_by(log.c.seq.desc()).limit(count))
            return [Entry(*row) for row in rows][::-1]

    def finished_rounds(self, table_id: str, game: int, round: int | None = None) -> list[Json]:
        query = select(rounds.c.body).where(rounds.c.table_id == table_id, rounds.c.game == game)
        query = query if round is None else query.where(rounds.c.round == round)
        with self._transaction() as connection:
            return list(connection.scalars(query.order_by(rounds.c.round)))

    def waiting_for_bots(self) -> list[str]:
        with self._transaction() as connection:
            return list(connection.scalars(select(tables.c.id).where(tables.c.bot_to_act)))

    def newest(self, count: int) -> list[tuple[str, datetime]]:
        """Tables' ids, and when each last changed."""
        changed = log.c.table_id == tables.c.id, log.c.seq == tables.c.seq
        query = select(tables.c.id, log.c.at).where(*changed).order_by(log.c.at.desc()).limit(count)
        with self._transaction() as connection:
            return [
                (table_id, at.replace(tzinfo=at.tzinfo or UTC)) for table_id, at in connection.execute(query)
            ]

    def delete(self, table_id: str) -> None:
        with self._transaction() as connection:
            for rows in (rounds, log):
                connection.execute(delete(rows).where(rows.c.table_id == table_id))
            connection.execute(delete(tables).where(tables.c.id == table_id))
