"""Opening the database, and bringing it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

FILE_NAME = "cardnight.db"


class Unusable(Exception):
    """The database cannot be opened. The text says why."""


def open_database(folder: Path) -> Engine:
    path = folder / FILE_NAME
    try:
        # It holds everyone's hidden cards, so other users of the machine stay out.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise Unusable(f"{folder}: the data folder cannot be made. {error.strerror}.") from error
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 30})
    event.listen(engine, "connect", _make_durable)
    try:
        _migrate(engine)
    except (DBAPIError, CommandError) as error:
        engine.dispose()
        cause = error.orig if isinstance(error, DBAPIError) else "it is from a newer cardnight"
        raise Unusable(f"{path}: the database cannot be opened: {cause}.") from error
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        # Python's sqlite3 opens no transaction for DDL, and a crash would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
