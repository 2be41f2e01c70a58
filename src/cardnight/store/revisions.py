"""The revisions of the database's layout, and the way from one to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from cardnight.store.transactions import Unusable

_CHANGING = 0x6361_7264  # the number of a lock in PostgreSQL


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


@cache
def known() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def read_revision(connection: Connection, name: object) -> str | None:
    """None for a new database. `name` is for the refusal of one that this version does not know."""
    heads = MigrationContext.configure(connection).get_current_heads()
    if not set(heads) <= set(known()):
        whose = "a newer cardnight. Upgrade this one" if heads[0].isdigit() else "another program"
        raise Unusable(f"{name} is from {whose}. Nothing was changed.")
    return max(heads, default=None)


def migrate(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


@contextmanager
def changing_layout(engine: Engine) -> Iterator[Connection]:
    """A transaction that servers which are starting wait for."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            # Python's sqlite3 opens no transaction for DDL, and a crash would leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_CHANGING})")
        yield connection
