"""Ways for a running server to lose its database for a while. Each is a context manager."""

import resource
import shutil
from contextlib import contextmanager

from cardnight.store.database import FILE_NAME


@contextmanager
def full_disk(server):
    """The system refuses every write of the server's that lies past a file's first byte."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def moved(path):
    away = path.rename(path.with_name("elsewhere"))
    try:
        yield
        assert not path.exists()
    finally:
        away.rename(path)


@contextmanager
def carried_off(path):
    """As a move to another disk does it: what comes back is a copy, and the file itself is removed."""
    copy, remove = (shutil.copytree, shutil.rmtree) if path.is_dir() else (shutil.copy, type(path).unlink)
    away = path.with_name("elsewhere")
    copy(path, away)
    remove(path)
    try:
        yield
        assert not path.exists()
    finally:
        away.rename(path)


# Each with the cause that players are told.
OF_SQLITE = [
    (full_disk, "its disk is full"),
    (lambda server: moved(server.data), "moved or removed"),
    (lambda server: moved(server.data / FILE_NAME), "moved or removed"),
    (lambda server: carried_off(server.data), "moved or removed"),
    (lambda server: carried_off(server.data / FILE_NAME), "moved or removed"),
]
