"""A family's own score lines: the parts that every game's have, their points, and their sentence."""

from collections.abc import Mapping
from typing import Any

from cardnight.engine.game import ScoreLine
from cardnight.engine.house_rules.base import Topic, rule
from cardnight.engine.house_rules.conditions import Condition, Fact
from cardnight.engine.house_rules.entries import Entries, Entry, Label, Part, Values
from cardnight.engine.house_rules.kinds import Choice, Frozen, Number, WrongKind
from cardnight.engine.words import figure, listed


def line_entry(facts: Mapping[str, Fact], each: Mapping[str, str], own: Mapping[str, Part]) -> Entry:
    """`each` is what a line may count, and `own` are the game's own parts."""
    known = {name: fact for name, fact in facts.items() if "line" in fact.moments}
    counting = tuple(name for name in each if name != "once")
    parts = {
        "label": Part(Label(), "Label", "What the score sheet calls it.", required=True),
        "points": Part(Number(-100_000, 100_000), "Points", "For each; minus for a loss.", required=True),
        "each": Part(Choice(each), "For each", "What it counts.", "once"),
        **own,
        "per": Part(Number(1, 100), "For every", "It takes this many to score once.", 1, fits=counting),
        "beyond": Part(Number(0, 100), "Beyond the first", "So many score nothing.", 0, fits=counting),
        "most": Part(Number(1, 100), "At most", "The most times that it scores in a round.", fits=counting),
        "when": Part(Condition(known), "When", "It scores only if this holds at the end.", Frozen()),
    }

    def check(line: Values) -> None:
        for name, part in parts.items():
            if part.fits and line[name] != part.default and line["each"] not in part.fits:
                options = listed([f'"{option}"' for option in part.fits], "or")
                raise WrongKind(f"has {name}, which goes only with each = {options}")

    return Entry(parts, check)


def score_lines_of(entry: Entry, topic: Topic, example: str) -> Any:
    """The declaration of a game's `score_lines`."""
    help = "Points for each of something, or once if a condition holds."
    return rule((), Entries(entry), topic, "Our own score lines", help, example, moment="table")


def times_scored(line: Values, found: int) -> int:
    times: int = max(found - line["beyond"], 0) // line["per"]
    return min(times, int(line["most"] or times))


def scored(line: Values, found: int) -> list[ScoreLine]:
    """The line for so many of what it counts, or none."""
    times = times_scored(line, found)
    return [ScoreLine(line["label"] + f" (×{times})" * (times > 1), times * line["points"])] * bool(times)


def say_line(line: Values, condition: Condition, one: str, many: str) -> str:
    """`one` and `many` name what it counts. They are empty if it scores once."""
    counts = f" for every {line['per']} {many}" if line["per"] > 1 else f" for each {one}" * bool(one)
    counts += f" beyond the first {line['beyond']}" * bool(line["beyond"])
    counts += f", up to {figure(line['most'] * line['points'])}" if line["most"] and one else ""
    when = f", if {condition.say(line['when'])}" if line["when"] else ""
    return f"{line['label']}: {figure(line['points'])}{counts}{when}."
