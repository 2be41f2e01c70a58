"""The rules sheet: one group's rules in sentences, and what differs between two groups'."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from cardnight.engine.catalogue import GAMES
from cardnight.engine.house_rules.base import NOTES, Rules, Topic
from cardnight.engine.house_rules.exceptions import ExceptingRules, changes_of
from cardnight.engine.house_rules.kinds import Choice, Kind
from cardnight.engine.house_rules.wording import Figures
from cardnight.engine.words import listed

OTHER_COUNTS = Topic("players", "With other numbers of players", is_list=True)
_PLAYERS = (
    "",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


class RulesSheet(NamedTuple):
    name: str
    players: int
    paragraphs: dict[Topic, list[str]]
    pocket_card: list[Figures]


class Difference(NamedTuple):
    """What only the one sheet says at some place, and what only the other does."""

    ours: list[str]
    theirs: list[str]


def write_rules_sheet(rules: Rules, players: int, other_counts: bool = True) -> RulesSheet:
    """`other_counts` needs rules that are not yet resolved for a table."""
    wording, resolved = GAMES[rules.family].wording, rules.for_players(players)
    paragraphs = {topic: list(write(resolved, players)) for topic, write in wording.paragraphs.items()}
    for exception in resolved.exceptions:
        for topic, sentence in say_exception(resolved, exception, players).items():
            paragraphs.setdefault(topic, []).append(sentence)
    paragraphs[NOTES] = [note for note in resolved.notes if note.strip()]
    paragraphs[OTHER_COUNTS] = _other_counts(rules, players) if other_counts else []
    pocket_card = [each for each in wording.pocket_card(resolved, players) if each.rows]
    return RulesSheet(
        rules.name, players, {topic: text for topic, text in paragraphs.items() if text}, pocket_card
    )


def small_print(rules: Rules, players: int) -> list[str]:
    """What the pocket card's bare figures leave out: the exceptions, and when a score line counts."""
    resolved = rules.for_players(players)
    said = [text for each in resolved.exceptions for text in say_exception(resolved, each, players).values()]
    return [*said, *GAMES[rules.family].wording.entries.get("score_lines", lambda _: ())(resolved)]


def say_exception(rules: Rules, exception: Mapping[str, Any], players: int) -> dict[Topic, str]:
    """By topic: its condition, and the sentences that then read differently. The rules are resolved."""
    assert isinstance(rules, ExceptingRules)
    writers, declared = GAMES[rules.family].wording.paragraphs, rules.declarations()
    changes, said = changes_of(exception), {}
    for topic in dict.fromkeys(declared[name].topic for name in changes):
        own = {name: value for name, value in changes.items() if declared[name].topic == topic}
        others = rules.with_changes({name: value for name, value in changes.items() if name not in own})
        sentences = []
        for name, value in own.items():
            rest = others.with_changes({key: each for key, each in own.items() if key != name})
            changed = rest.with_changes({name: value})
            write = writers.get(topic, lambda *_: ())
            before, after = (list(write(each, players)) for each in (rest, changed))
            new = [each for each in after if each not in before]
            gone = [f"This does not hold: “{each}”" for each in before if each not in after]
            sentences += (
                new or gone or [f"“{declared[name].label}” is {_in_words(declared[name].kind, value)}."]
            )
        text = " ".join(dict.fromkeys(sentences))
        said[topic] = f"But when {rules.condition.say(exception['when'])}: {text[0].lower()}{text[1:]}"
    return said


def _in_words(kind: Kind, value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_in_words(kind, each)}" for key, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(_in_words(kind, each) for each in value) or "none"
    for each in getattr(kind, "kinds", (kind,)):
        if isinstance(each, Choice) and value in each.labels:
            return f"“{each.labels[str(value)]}”"
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _other_counts(rules: Rules, players: int) -> list[str]:
    set_up = GAMES[rules.family].wording.set_up
    by_count = {count: set_up(rules.for_players(count), count) for count in rules.playable_counts()}
    sentences = []
    for label, here in by_count[players].items():
        counts: dict[str, list[int]] = {}
        for count, each in by_count.items():
            if each[label] != here:
                counts.setdefault(each[label], []).append(count)
        if counts:
            cases = [f"{value} for {_some(each)}" for value, each in counts.items()]
            sentences.append(f"{label}: {'; '.join(cases)}.")
    return sentences + _exceptions_for_others(rules, players)


def _some(counts: list[int]) -> str:
    if len(counts) > 3 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{_PLAYERS[counts[0]]} to {_PLAYERS[counts[-1]]}"
    return listed([_PLAYERS[count] for count in counts], "or")


def _exceptions_for_others(rules: Rules, players: int) -> list[str]:
    """Those for other numbers of players, where the lines on setting up do not tell them."""
    sentences: list[str] = []
    wording, here = GAMES[rules.family].wording, rules.for_players(players)
    for exception in (each for each in rules.exceptions if "players" in each["when"]):
        assert isinstance(here, ExceptingRules)
        if not here.facts["players"].test.holds(exception["when"]["players"], players):
            untold = {name: each for name, each in exception.items() if name not in wording.set_up_rules}
            sentences += say_exception(here, untold, players).values()
    return sentences


def compare(ours: RulesSheet, theirs: RulesSheet) -> dict[Topic, list[Difference]]:
    """The differences between two sheets of one game, in the order of the longer."""
    longer, shorter = sorted((ours.paragraphs, theirs.paragraphs), key=len, reverse=True)
    found = {}
    for topic in longer | shorter:
        left, right = (sheet.paragraphs.get(topic, []) for sheet in (ours, theirs))
        found[topic] = [
            Difference(left[a:b], right[c:d])
            for change, a, b, c, d in SequenceMatcher(None, left, right).get_opcodes()
            if change != "equal"
        ]
    return {topic: differences for topic, differences in found.items() if differences}
