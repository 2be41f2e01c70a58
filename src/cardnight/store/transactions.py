"""One unit of work in the database, and how it can fail."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError


class Conflict(Exception):
    """Another writer made this change number first."""


class Unavailable(Exception):
    """The database did not answer, or could not be written."""


class Store:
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
