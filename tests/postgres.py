"""A PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.programs import needed


class Postgres:
    def __init__(self):
        debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        found = shutil.which("pg_ctl", path=os.pathsep.join([os.environ["PATH"], *debian]))
        self.programs = Path(needed(found, "PostgreSQL", "apt-get install postgresql")).resolve().parent
        # It refuses to run as root, and another user cannot enter pytest's folders.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="cardnight-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--no-sync", "--auth=trust", "--username=cards", "--encoding=UTF8", "--locale=C")
        self.start()

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=fast")

    def url(self, name):
        return f"postgresql://cards@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = "cards_" + secrets.token_hex(4)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
