"""Someone at a table, and the token that proves it."""

import secrets
import unicodedata
from dataclasses import dataclass
from typing import Literal

from cardnight.engine.errors import Invalid

LONGEST_NAME = 40

Pace = Literal["relaxed", "normal", "quick"]
# ui/templates/pictures.svg draws them.
Picture = Literal[
    "fox", "owl", "cat", "dog", "bear", "rabbit", "frog", "panda", "penguin", "lion", "pig", "mouse"
]


@dataclass
class Person:
    """A player or a watcher. A bot is one too, with no token."""

    id: int
    name: str
    bot: str | None = None
    token_hash: str | None = None
    pace: Pace = "normal"
    # A bot plays their seat: until they are back, or for one turn that the clock ran out on.
    stand_in: Literal["away", "turn"] | None = None
    # The `seq` that their latest move or undo carried. It tells a page whose answer was lost that it arrived.
    last_sent: int | None = None
    # The game, round and seat whose cards they saw before they lost that seat.
    saw: list[int] | None = None
    replaced_by: str | None = None  # the name of the watcher who was given their seat
    scores_unread: bool = False  # of the latest round, at a slow table, which went on without their `ready`
    nudged_at: float | None = None
    picture: Picture | None = None

    @property
    def plays_in_person(self) -> bool:
        return not (self.bot or self.stand_in)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def one_line(text: str, noun: str, longest: int) -> str:
    """What a person typed, with its spaces tidied."""
    text = " ".join(text.split())
    if not 1 <= len(text) <= longest:
        raise Invalid(f"bad-{noun}", f"A {noun} has 1 to {longest} characters, not {len(text)}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Invalid(f"bad-{noun}", f"A {noun} cannot hold control characters.")
    if all(unicodedata.category(character)[0] in "CMZ" for character in text):
        raise Invalid(f"bad-{noun}", f"A {noun} needs a character that can be seen.")
    return text


def read_name(name: str) -> str:
    return one_line(name, "name", LONGEST_NAME)


def same_name(one: str, other: str) -> bool:
    return _as_read(one) == _as_read(other)


def _as_read(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if unicodedata.category(each)[0] not in "CZ")
