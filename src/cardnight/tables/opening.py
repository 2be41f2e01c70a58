"""Opening the card room on a database, with the threads that look after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from sqlalchemy import Engine

from cardnight.store.notices import is_shared
from cardnight.store.tables import TableStore
from cardnight.tables.housekeeping import keep_house
from cardnight.tables.relay import relay
from cardnight.tables.room import Room


@contextmanager
def open_room(engine: Engine) -> Iterator[Room]:
    room, stop = Room(TableStore(engine)), Event()
    threads = [Thread(target=keep_house, args=(room, stop), daemon=True)]
    if is_shared(engine):
        threads.append(Thread(target=relay, args=(engine, room, stop), daemon=True))
    for thread in threads:
        thread.start()
    try:
        yield room
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=2)  # it may be waiting for a database that has gone
