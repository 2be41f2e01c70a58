"""Small pieces of the sentences that players read."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "\N{MINUS SIGN}")


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(name: object, known: Iterable[str]) -> str:
    """A closing sentence that names the nearest of `known`."""
    nearest = get_close_matches(str(name)[:60].lower(), list(known), n=1, cutoff=0)
    return f"Did you mean {nearest[0]}?"
