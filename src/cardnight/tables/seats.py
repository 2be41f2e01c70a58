"""Who sits at a table, and the tokens that prove it."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from cardnight.bots import BUILT_IN
from cardnight.core.words import listed, quoted
from cardnight.tables.errors import Invalid

LONGEST_NAME = 40
BOT_NAMES = ("Maple", "Hazel", "Rowan", "Olive", "Birch", "Willow", "Cedar", "Juniper")


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str | None = None
    token_hash: str | None = None


def hashed(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def person(name: str, token: str) -> Seat:
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Invalid("bad-name", f"A name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Invalid("bad-name", "A name cannot hold control characters.")
    return Seat(name, token_hash=hashed(token))


def robot(bot: str, others: Iterable[Seat | None]) -> Seat:
    # Never "module:Class": a request must not choose code to import.
    if bot not in BUILT_IN:
        raise Invalid(
            "unknown-bot", f"There is no bot {quoted(bot)} here. There are {listed(list(BUILT_IN))}."
        )
    taken = {seat.name for seat in others if seat}
    return Seat(next(name for name in BOT_NAMES if name not in taken), bot=bot)
