"""Running the application under uvicorn."""

import errno
import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from cardnight.store.database import Unusable, open_database
from cardnight.store.tables import TableStore
from cardnight.tables.publisher import LocalPublisher
from cardnight.tables.room import Room
from cardnight.web.app import make_app
from cardnight.web.guards import MOST_BYTES


class CannotServe(Exception):
    """The text says why, and what to do."""


def serve(host: str, port: int, data: Path, bot_pause: float, on_ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `on_ready` gets the address once requests are answered."""
    with _listen(host, port) as listener:
        try:
            engine = open_database(data)
        except Unusable as error:
            raise CannotServe(str(error)) from error

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                if self.started:
                    on_ready(_address(host, listener.getsockname()[1]))

        app = make_app(Room(TableStore(engine), LocalPublisher()), bot_pause)
        # No access log: it would record table ids, and those are invitations.
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, ws_max_size=MOST_BYTES, timeout_graceful_shutdown=3
        )
        try:
            Server(config).run([listener])
        finally:
            engine.dispose()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, UnicodeError) as error:
        raise CannotServe(f"The host {host!r} is not known: {error}.") from error
    # With its protocol named, asyncio switches off Nagle's delay for each connection.
    listener = socket.socket(family, kind, protocol or socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows this would share the port with whoever has it
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(
                f"Port {port} is already in use. If cardnight is running there, open {_address(host, port)}. "
                f"Otherwise choose another port, such as --port {port % 65535 + 1}."
            ) from error
        raise CannotServe(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return listener


def _address(host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
