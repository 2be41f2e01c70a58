"""An unreliable network between one browser and the server, on loopback."""

import socket
import threading
from contextlib import suppress


class WiFi:
    """`state` is "up", "silent" (nothing gets through, and nothing says so) or "deaf" (answers are lost)."""

    def __init__(self, server):
        self.state = "up"
        self._port, self._open = server.port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.close()
        self.reset()

    def reset(self):
        """Ends every connection, as joining the network again does."""
        while self._open:
            with suppress(OSError):
                self._open.pop().shutdown(socket.SHUT_RDWR)

    def come_back(self):
        self.reset()
        self.state = "up"

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    browser.close()
                    continue
                self._open += [browser, server]
                for way in ((browser, server, ("up", "deaf")), (server, browser, ("up",))):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, states):
        with suppress(OSError), source:
            while data := source.recv(65536):
                if self.state in states:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
