"""Opening the card room on a database."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine

from cardnight.store.tables import TableStore
from cardnight.tables.publisher import LocalPublisher
from cardnight.tables.room import Room


@contextmanager
def open_room(engine: Engine) -> Iterator[Room]:
    yield Room(TableStore(engine), LocalPublisher())
