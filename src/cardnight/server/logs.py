"""The server's log. No message is given a secret, but an exception may quote one."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

HIDDEN = "[hidden]"

# Ids, keys and tokens are all random, and 22 characters or more.
_LONG_WORD = re.compile(r"[\w-]{22,}", re.ASCII)
_NAME_OR_FILE = re.compile(r"[a-z_-]+|[A-Z_]+|[A-Za-z]+(Error|Exception|Warning)|[a-z-]+\d{4}-[\d-]+")


def without_ids(text: str) -> str:
    return _LONG_WORD.sub(lambda word: word[0] if _NAME_OR_FILE.fullmatch(word[0]) else HIDDEN, text)


def passwords_in(database: str) -> list[str]:
    """As the address has them, and decoded."""
    written = re.findall(r"://[^:/@]*:(.+)@", database) + re.findall(r"[?&]password=([^&]+)", database)
    return [*written, *map(unquote, written)]


def _as_typed(secret: str) -> str:
    """A pattern for it in any capitals and spacing, as it is or percent-encoded."""
    words = (f"(?:{re.escape(word)}|{re.escape(quote(word, errors='replace'))})" for word in secret.split())
    return r"(?:\s|%20)*".join(words)


class _Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = sorted(filter(None, map(_as_typed, secrets)), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = re.sub(secret, HIDDEN, text, flags=re.IGNORECASE)
        return without_ids(text)


def start(secrets: Iterable[str] = ()) -> None:
    """Warnings and errors go to standard error, whichever library they come from."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
