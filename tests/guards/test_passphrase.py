"""The passphrase. `test_access.py` shows which routes need it."""

from urllib.parse import quote

import pytest
from typer.testing import CliRunner

from cardnight.cli import app
from cardnight.web import server as web_server
from cardnight.web.guards import limits
from tests.guards.servers import KNOWN, PASSPHRASE, PUBLIC, elsewhere
from tests.server.test_seats import refusal


def make_table(server, headers):
    return server.ask("POST", "/api/tables", headers, json={"rules": "golf-6"})


def cookie_from(server):
    return {"Cookie": server.ask("POST", "/api/passphrase", KNOWN).headers["Set-Cookie"].split(";")[0]}


@pytest.mark.parametrize(
    "sent",
    [
        quote(PASSPHRASE),
        PASSPHRASE.encode(),
        PASSPHRASE.encode("latin-1"),
        quote(" GRANDMÈRE\u2019S  100%\u00a0Jam "),
        quote("grandme\u0300re's100%jam"),
    ],
    ids=["as documented", "UTF-8", "Latin-1", "from a tablet", "decomposed"],
)
def test_it_is_taken_however_it_was_typed_or_sent(guarded, sent):
    assert make_table(guarded, {"Cardnight-Passphrase": sent}).status_code == 201


@pytest.mark.parametrize("sent", [quote(PASSPHRASE[:-1]), "Grandmere's 100% jam", "%20", "%ff", b"\xff"])
def test_anything_else_is_not(guarded, sent):
    answer = make_table(guarded, {"Cardnight-Passphrase": sent, **elsewhere()})
    assert refusal(answer) == (403, "wrong-passphrase")


def test_a_browser_is_remembered_by_any_process_with_that_passphrase(guarded, hasty):
    given = guarded.ask("POST", "/api/passphrase", KNOWN).headers["Set-Cookie"]
    assert ("HttpOnly" in given, "Max-Age" in given, "jam" in given) == (True, True, False)
    assert refusal(make_table(hasty, {})) == (403, "passphrase-needed")
    assert make_table(hasty, cookie_from(guarded)).status_code == 201


def test_wrong_guesses_run_out_and_lock_out_nobody_else(guarded):
    club, cookie = elsewhere(), cookie_from(guarded)
    for guess in range(limits.GUESSES.each.burst):
        assert make_table(guarded, {"Cardnight-Passphrase": str(guess), **club}).status_code == 403
    answer = make_table(guarded, KNOWN | club)
    assert (refusal(answer), 0 < int(answer.headers["Retry-After"]) <= 60) == ((429, "too-many"), True)
    assert make_table(guarded, cookie | club).status_code == 201
    assert make_table(guarded, KNOWN | elsewhere()).status_code == 201


def test_the_cookie_is_no_way_to_guess_on(guarded):
    club = elsewhere()
    for guess in range(limits.WRONG_COOKIES.each.burst):
        answer = make_table(guarded, {"Cookie": f"cardnight-passphrase=1~{guess}", **club})
        assert refusal(answer) == (403, "passphrase-needed")
    assert refusal(make_table(guarded, cookie_from(guarded) | club)) == (403, "passphrase-needed")
    assert make_table(guarded, KNOWN | club).status_code == 201


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ([], 0, ""),
        (["--public-url", PUBLIC], 0, "Warning"),
        (["--public-url", PUBLIC, "--passphrase", "jam", "--proxy", "172.18.0.2, fd00::/8"], 0, ""),
        (["--passphrase", " "], 2, "cardnight: --passphrase"),
        (["--proxy", "caddy"], 2, "cardnight: --proxy"),
    ],
)
def test_a_public_server_without_one_is_warned_and_a_bad_flag_refused(
    monkeypatch, tmp_path, flags, status, said
):
    monkeypatch.setattr(web_server, "serve", lambda _, on_ready: on_ready(web_server.Addresses("own", [])))
    result = CliRunner().invoke(app, ["serve", "--no-browser", "--data", str(tmp_path), *flags])
    assert (result.exit_code, result.stderr[: len(said) or None]) == (status, said)
