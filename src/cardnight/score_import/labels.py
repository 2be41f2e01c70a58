"""What the words at the head of a column, or at the start of a row, mean. `words.toml` lists them."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from cardnight.score_import.cells import number, plain
from cardnight.score_import.dates import is_date
from cardnight.score_import.roles import KEYS, PEOPLE, Role

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "i ii iii iv v vi vii viii ix x xi xii",
)
_SPELT = {word: count for words in _COUNTING for count, word in enumerate(words.split(), 1)}
_COUNT = rf"(\d{{1,9}}|{'|'.join(_SPELT)})(?: (?:st|nd|rd|th))?"
_BARE_COUNT = rf"(?:# )?(\d{{1,9}})(?: (?:st|nd|rd|th|s|cards?))?(?: \d+)?|({_COUNTING[1].replace(' ', '|')})"
_INITIALS = {Role.ROUND: "r|h", Role.GAME: "g|w", Role.TABLE: "t"}


class Label(NamedTuple):
    """What the words in a cell mean."""

    role: Role | None  # the one that they suggest. Unknown words, such as a name, suggest none.
    words: str  # without the round's number
    number: int | None = None  # of the round, the game or the table


@cache
def _pattern(*alternatives: str) -> re.Pattern[str]:
    """With each <name> filled in."""
    whole = re.sub(
        r"(?<!\?P)<(\w+)>", lambda name: _pattern(*_WORDS[name[1]]).pattern, "|".join(alternatives)
    )
    return re.compile(f"(?:{whole})", re.IGNORECASE)


def means(meaning: str, words: str) -> bool:
    """Whether these words are, as a whole, in that list."""
    return bool(_pattern(f"<{meaning}>").fullmatch(words))


def mentions(meaning: str, words: str) -> bool:
    """Whether any of these words is in that list."""
    return bool(_pattern(rf"\b<{meaning}>\b").search(words))


def _spaced(text: str) -> str:
    """A heading such as "BookPoints" is two words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])(?<!Mc)(?<!Mac)", " ", text[:80])


@lru_cache(maxsize=4096)
def label(text: str) -> Label:
    if (count := number(text)) is not None:
        return Label(Role.ROUND, "", count)
    words = " ".join(re.findall(r"[^\W\d_]+|\d+|[#=]", plain(_spaced(text))))
    if (found := re.fullmatch(_BARE_COUNT, words)) and not re.search(r"\d[-/.:]\d|^=|[$£€%]", text):
        return Label(Role.ROUND, "", _count(found))
    role = next(
        (Role(each) for each, own in _WORDS["roles"].items() if _pattern(*own).fullmatch(words)), None
    )
    for key, initial in _INITIALS.items():
        pattern = _pattern(rf"\b(?:<{key}>|{initial})<numbered> {_COUNT}\b", rf"\b{_COUNT} <{key}>\b")
        if role not in PEOPLE and (found := pattern.search(words)):
            rest = (words[: found.start()] + words[found.end() :]).strip()
            if role is Role.TOTAL:
                return Label(role, rest, _count(found) if key is Role.ROUND else None)
            if role or not found.start() or _pattern(r"(?:<game>|g) \d").match(rest):
                return Label(key, rest, _count(found))
    return Label(role, words)


def _count(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups()))
    return int(word) if word.isdecimal() else _SPELT.get(word, 0)


def is_round(text: str) -> bool:
    """Such as "3", "Hole 3" or "3rd round", but not "Round"."""
    return label(text).role is Role.ROUND and label(text).number is not None


def is_counted(text: str) -> bool:
    """A numbered round, game or table, or a date."""
    return label(text).number is not None or is_date(text)


def is_name(text: str) -> bool:
    """Whether a side might be called so."""
    role, words, _ = label(text)
    return (
        bool(text) and role in (None, Role.PART, *PEOPLE) and not (is_date(text) or means("no_name", words))
    )


def is_doubtful_name(text: str) -> bool:
    """Such as "Skins", "Fee due" or "Bar $"."""
    role, words, _ = label(text)
    is_aside = mentions("doubtful", words) or (role is Role.IGNORED and " " in words)
    return is_aside or any(sign in text for sign in "$£€%")


def says_score(heading: str) -> bool:
    """As "Score 2", "Home points", "For" and "Against" do."""
    role, words, _ = label(heading)
    return "against" in words if role is Role.IGNORED else words == "for" or mentions("score", words)


def title_role(text: str) -> Role:
    """What a row without scores announces: a date, a game, a table, a round, or nothing."""
    role, words, count = label(text)
    if is_date(text):
        return Role.IGNORED if mentions("stamp", words) else Role.DATE
    if role in KEYS and count is not None and not text.isdecimal():
        return role
    return Role.GAME if words in ("new game", "next game") else Role.IGNORED


def names_and_parts(headings: Mapping[int, str]) -> dict[int, tuple[str, str]]:
    """By column: Ada and books, for "Ada's books". An empty heading, or "Books", is the last name's."""
    splits = {column: split_name(text) for column, text in headings.items()}
    names, parts = (Counter(each[n] for each in splits.values()) for n in (0, 1))
    found, last = {}, ""
    for column, (name, part) in splits.items():
        role, shared = label(part).role, (names[name] > 1, parts[part] > 1)
        # "Dirty Dozen" is a team, and "Ada Lee" a player.
        is_grid = len(names) * len(parts) == len(headings) and all(shared)
        is_split = role in (Role.SCORE, Role.TOTAL) or (any(shared) if role else is_grid)
        if name and not is_split:
            name, part = headings[column], ""
        last = name or last
        found[column] = last, part
    return found


def split_name(text: str) -> tuple[str, str]:
    """The name in a label, and its other words: Ada and total, for "Ada's total". Either may be empty."""
    role, words, _ = label(text)
    if is_date(text):
        return "", text
    if not role or role in PEOPLE or words.removeprefix("the ").replace(" ", "") == "wildcards":
        name, _, part = text.rpartition(" ")
        return (name, part) if name and len(part) > 2 and not role else (text, "")
    if means("part", words):
        return "", text
    found = _pattern(r"(?P<name>.+?)(?:['’]s)?[ _(:.-]+(?P<part><about_name>)\)?").fullmatch(_spaced(text))
    found = found or _pattern(r"(?P<part><about_name>)[ _(:.-]*(?P<name>.+?)\)?").fullmatch(_spaced(text))
    if found and label(found["name"]).role in (None, *PEOPLE) and label(found["name"]).words != "grand":
        return found["name"], found["part"].strip(" _")
    return "", text
