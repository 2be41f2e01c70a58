"""Servers with a passphrase and a log, and callers from other addresses."""

import sys
from itertools import count
from pathlib import Path
from urllib.parse import quote

import httpx

from tests.serving import CARDNIGHT, Server

PASSPHRASE = "Grandmère's 100% jam"
KNOWN = {"Cardnight-Passphrase": quote(PASSPHRASE)}
PUBLIC = "https://cards.example.org"
HASTY = (sys.executable, "-P", str(Path(__file__).with_name("hasty.py")))

_addresses = count(1)


class Guarded(Server):
    """`http` knows the passphrase. `ask` brings only what it is given."""

    def __init__(self, data, command=CARDNIGHT, **options):
        self.log = data / "log.txt"
        with self.log.open("a") as log:
            super().__init__(data, command, stderr=log, **options)
        self.http.headers.update({**KNOWN, "Connection": "close"})
        self._bare = httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=False)

    def ask(self, method, path, headers=None, **options):
        self._bare.cookies.clear()
        headers = {"Connection": "close", **(headers or {})}  # so that no short deadline meets a request
        return self._bare.request(method, path, headers=headers, **options)

    def socket(self, table_id):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table_id}/socket"

    def kill(self):
        self._bare.close()
        super().kill()


def elsewhere():
    """What a proxy on this computer would say of a client that has not come before."""
    return {"X-Forwarded-For": f"2001:db8:{next(_addresses):x}::1"}
