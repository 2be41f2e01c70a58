"""The words that people put at the head of a column, or at the start of a row."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cardnight.sheets.cells import number, plain


class Kind(Enum):
    BLANK = auto()
    PLAYER = auto()
    TEAM = auto()
    GAME = auto()
    ROUND = auto()
    DATE = auto()
    SCORE = auto()  # score, points, books or cards
    BONUS = auto()  # another part of a round's score
    TOTAL = auto()
    ASIDE = auto()  # figures that are no scores
    OTHER = auto()  # a name, perhaps


class Label(NamedTuple):
    kind: Kind
    words: str
    number: int | None = None  # of the round or the game


_NUMBERED = r"(?: (?:no|nr|num|number|id))?"
_ROUND = r"rounds?|rnd|rd|holes?|hands?|deals?|runde|ronde|ronda|manche|mano"
_SCORE = r"score(?!r|keeper| keeper)|points|(?<!note)books|(?<!dis)cards|\bpts\b|\bpunkte\b|\bpuntos\b"
_TOTAL = (
    r"\b(?:(?:sub|grand)?totals?|totaal|totale|ttl|sum|summe|suma|gesamt|zwischensumme|running|cumulative"
    r"|cumul|cum|overall|so far|to date|half ?time|half ?way|carried|brought forward|balance)\b"
)
_KINDS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        (
            Kind.PLAYER,
            r"(?:players?|person|golfer|member|who|spieler|joueur|jugador)(?: s)?(?: names?)?|names?",
        ),
        (Kind.TEAM, r"(?:teams?|sides?|pairs?|partners|partnership|couple)(?: names?)?"),
        (Kind.GAME, rf"(?:games?|match|spiel|partie|partida){_NUMBERED}"),
        (Kind.ROUND, rf"(?:{_ROUND}){_NUMBERED}|no|nr|#"),
        (Kind.DATE, r"(?:game )?(?:date|day)(?: played| time)?|played(?: on)?|when|datum|fecha|timestamp"),
        (
            Kind.ASIDE,
            r"(?:.* )?(?:average|avg|mean|minimum|needed|required|to open|to meld"
            r"|difference|diff|handicap)(?: .*)?|(?:to )?par|min meld|opening(?: meld)?|place|rank"
            r"|position|winners?|wins|won|dealer|dealt by|scorer"
            r"|notes?|comments?|remarks?|lead|behind|margin|best|worst|highest|lowest|table|id|year|season|time",
        ),
        (
            Kind.TOTAL,
            rf".*(?:{_TOTAL}).*|out|in|tot|\u03c3|=|gross|results?|final(?: scores?| points| results?)?"
            r"|after .*\d"
            r"|(?:front|back)(?: 9| nine)?|(?:first|second|1 st|2 nd|last) (?:9|nine|half)",
        ),
        (Kind.SCORE, rf".*(?:{_SCORE}).*"),
        (
            Kind.BONUS,
            r"(?:.* )?(?:bonus(?:es)?|penalty|penalties|threes?|3 s|canastas?|sambas?|book|card|base|count"
            r"|melds?|melded|clean|dirty|wilds?|(?:going|went|go) out|in hand|foot|cut)(?: .*)?",
        ),
    )
]
_COUNTING = [
    "one two three four five six seven eight nine ten eleven twelve",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "i ii iii iv v vi vii viii ix x xi xii",
]
_SPELT = {word: count for words in _COUNTING for count, word in enumerate(words.split(), 1)}
_COUNT = rf"(\d{{1,9}}|{'|'.join(_SPELT)})(?: (?:st|nd|rd|th))?"
_A_ROUND = re.compile(rf"(?:(?:{_ROUND}|r|h){_NUMBERED} (?:# )?|# ){_COUNT}\b|{_COUNT} (?:{_ROUND})\b")
_A_GAME = re.compile(rf"(?:game|match|spiel){_NUMBERED} (?:# )?{_COUNT}\b")
_BARE_COUNT = re.compile(rf"(\d{{1,9}})(?: (?:st|nd|rd|th))?(?: \d+)?|({'|'.join(_COUNTING[1].split())})")
_PART_OF_NAME = re.compile(
    r"(?i)(?:['’]s)?(?:^|[ _(:-]+)"
    r"(?:scores?|points|pts|books|cards|(?:sub)?total|running|cumulative)(?![^\W_])\)?"
)


@lru_cache(maxsize=4096)
def label(text: str) -> Label:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80])
    words = " ".join(re.findall(r"[^\W\d_]+|\d+|[#=]", plain(spaced)))
    if not text:
        return Label(Kind.BLANK, "")
    if (count := number(text)) is not None:
        return Label(Kind.ROUND, "", count)
    if (found := _BARE_COUNT.fullmatch(words)) and not re.search(r"\d[-/.]\d|^=", text):
        return Label(Kind.ROUND, "", _count(found))
    kind = next((kind for kind, pattern in _KINDS if pattern.fullmatch(words)), Kind.OTHER)
    if found := _A_ROUND.search(words) if kind is not Kind.OTHER else _A_ROUND.match(words):
        rest = (words[: found.start()] + words[found.end() :]).strip()
        return Label(kind if kind is Kind.TOTAL else Kind.ROUND, rest, _count(found))
    if kind is not Kind.TOTAL and (found := _A_GAME.match(words)):
        return Label(Kind.GAME, words, _count(found))
    return Label(kind, words)


def _count(found: re.Match[str]) -> int:
    word = next(filter(None, found.groups()))
    return _SPELT.get(word) or int(word)


def is_round(text: str) -> bool:
    """Such as "3", "Hole 3" or "3rd round", but not "Round"."""
    read = label(text)
    return read.kind is Kind.ROUND and read.number is not None


def is_running(words: str) -> bool:
    return bool(re.search(r"running|cum|so far|to date|balance", words))


def name_in(heading: str) -> str:
    """The Ada of "Ada's score"."""
    return _PART_OF_NAME.sub("", heading[:200]).strip(" _:-")
