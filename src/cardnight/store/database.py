"""Opening the database, and bringing it up to date."""

import logging
from pathlib import Path

from sqlalchemy import Engine

from cardnight.store.backups import back_up, place_in_data
from cardnight.store.connecting import FILE_NAME, connect, file_of, name_of
from cardnight.store.revisions import changing_layout, known, migrate, read_revision
from cardnight.store.sqlite_files import parts, reading, through_sqlalchemy
from cardnight.store.transactions import Unusable, explained

__all__ = ["FILE_NAME", "Unusable", "look_at", "make_data_folder", "open_database"]

logger = logging.getLogger(__name__)


def open_database(folder: Path, url: str | None = None) -> Engine:
    """The one that `url` names, or else SQLite in the data folder."""
    make_data_folder(folder)
    engine = connect(folder, url)
    try:
        look_at(engine)
        with explained(f"{name_of(engine)}: the database cannot be opened"):
            if (file := file_of(engine)) and not file.exists():
                file.touch(0o600)
            _upgrade(engine, folder)
    except Unusable:
        engine.dispose()
        raise
    return engine


def make_data_folder(folder: Path) -> None:
    with explained(f"{folder}: the data folder cannot be made"):
        # It holds everyone's hidden cards, so other users of the machine stay out.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)


def look_at(engine: Engine) -> str | None:
    """Its revision, or None if it is new. One from a newer cardnight is refused, with no byte changed."""
    name, file = name_of(engine), file_of(engine)
    with explained(f"{name}: the database cannot be opened"):
        if file is None:
            with engine.connect() as connection:
                return read_revision(connection, name)
        if _has_content(file):
            with reading(file) as opened, through_sqlalchemy(opened) as connection:
                return read_revision(connection, name)
        if _has_content(log := parts(file)[1]):  # a new database would wipe out the latest moves
            raise Unusable(
                f"{name} is missing. Put it back, or restore a backup. To start afresh, delete {log.name}."
            )
    return None


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _upgrade(engine: Engine, folder: Path) -> None:
    with changing_layout(engine) as connection:
        revision, latest = read_revision(connection, name_of(engine)), known()[0]
        if revision == latest:
            return
        if revision is not None:
            try:
                back_up(engine, kept := place_in_data(folder, "before-upgrade"))
            except Unusable as error:
                raise Unusable(
                    f"The database was not upgraded, since it needs a backup first. {error}"
                ) from error
            logger.warning("The database is being upgraded. As it was, it is kept in %s", kept)
        migrate(connection, latest)
