"""No secret reaches the log, even when an error quotes it."""

import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardnight.server.logs import passwords_in, without_ids
from tests.server.clubs.clubs import Club
from tests.server.guards import scenes
from tests.server.guards.servers import KNOWN, PASSPHRASE, PASSWORD, elsewhere
from tests.serving import eventually


def test_a_backups_name_is_no_secret():
    name = "backups/before-upgrade-2026-12-31-204235.db"
    assert without_ids(f"{name} Ui611yFUr-7HZW8vEO1b5Q") == f"{name} [hidden]"


def test_failures_are_logged_without_their_secrets(hasty):
    cookie = hasty.ask("POST", "/api/passphrase", KNOWN).cookies["cardnight-passphrase"]
    secrets = {cookie[2:], *scenes.outsiders(hasty).secrets}
    path = "/fail/" + "/".join(secrets)
    assert hasty.ask("GET", path, {**KNOWN, **elsewhere()}).status_code == 500
    with connect(f"ws://127.0.0.1:{hasty.port}{path}", proxy=None) as socket:
        socket.send(" ".join(secrets))
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=10)
    log = eventually(lambda: "fail_a_socket" in (text := hasty.log.read_text()) and text)
    assert "KeyError: (URL('http://127.0.0.1" in log
    assert [each for each in (*secrets, PASSPHRASE, *KNOWN.values(), PASSWORD) if each in log] == []


def test_a_damaged_table_is_explained_without_its_link_and_its_group_goes_on(guarded):
    club = Club(guarded, "Ada", "Bea", headers=KNOWN)
    club.begin("golf-6", 2)
    with closing(sqlite3.connect(guarded.data / "cardnight.db")) as database, database:
        damage = "UPDATE tables SET seq = seq + 1, snapshot = json_quote(id) WHERE id = ?"
        (table_id,) = database.execute("SELECT id FROM tables ORDER BY created_at DESC").fetchone()
        database.execute(damage, [table_id])
    page = guarded.ask("GET", f"/t/{table_id}")
    assert (page.status_code, "<h1>" in page.text, "is damaged" in page.text) == (500, True, True)
    assert "Its saved game is damaged" in club.get().text
    assert "is damaged" in club.do("arrive", key=club.key("Bea"))["news"]
    log = guarded.log.read_text()
    assert ("is damaged" in log, table_id in log, club.id in log) == (True, False, False)


@pytest.mark.parametrize(
    ("address", "passwords"),
    [
        ("postgresql://cards:p%40ss/1@db:5432/cards", {"p%40ss/1", "p@ss/1"}),
        ("postgresql://cards@db/cards?sslmode=require&password=p%40ss", {"p%40ss", "p@ss"}),
        ("postgresql://cards@db:5432/cards", set()),
    ],
)
def test_a_database_password_is_found_in_its_address(address, passwords):
    assert set(passwords_in(address)) == passwords
