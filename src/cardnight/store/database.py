"""Opening the database, and bringing it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from cardnight.store.encoding import to_json

FILE_NAME = "cardnight.db"
_MIGRATING = 0x6361_7264  # the number of a lock in PostgreSQL


class Unusable(Exception):
    """The database cannot be opened. The text says why."""


def open_database(folder: Path, url: str | None = None) -> Engine:
    """The one that `url` names, or else SQLite in the data folder."""
    try:
        # It holds everyone's hidden cards, so other users of the machine stay out.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise Unusable(f"{folder}: the data folder cannot be made. {error.strerror}.") from error
    engine = connect(URL.create("sqlite", database=str(folder / FILE_NAME)) if url is None else read_url(url))
    try:
        _migrate(engine)
    except (DBAPIError, CommandError) as error:
        engine.dispose()
        cause = error.orig if isinstance(error, DBAPIError) else "it is from a newer cardnight"
        raise Unusable(f"{name_of(engine)}: the database cannot be opened: {cause}.") from error
    return engine


def read_url(text: str) -> URL:
    """Its refusals never quote it, since it may hold a password."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Unusable("--database must look like postgresql://USER:PASSWORD@HOST/NAME, or sqlite:///FILE.")


def name_of(engine: Engine) -> str:
    """For messages: without its password."""
    url = engine.url
    if engine.name == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def connect(url: URL) -> Engine:
    # A statement's parameters stay out of its errors, and so out of the log: they hold links and cards.
    common = {"json_serializer": to_json, "hide_parameters": True}
    if url.drivername == "sqlite":
        engine = create_engine(url, connect_args={"timeout": 30}, **common)
        event.listen(engine, "connect", _make_durable)
        return engine
    try:
        # The ping finds out the connections that a restart of the database has ended.
        waits = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10}
        return create_engine(url, pool_pre_ping=True, connect_args=waits, **common)
    except ImportError as error:
        raise Unusable(
            "PostgreSQL needs an extra. In cardnight's folder: pip install '.[postgres]'"
        ) from error


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        _wait_for_other_servers(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _wait_for_other_servers(connection: Connection) -> None:
    if connection.engine.name == "sqlite":
        # Python's sqlite3 opens no transaction for DDL either, and a crash would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATING})")
