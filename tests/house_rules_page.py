"""Writes the lists of docs/organisers/every-rule.md from the rules' declarations."""

import re
from collections import Counter
from pathlib import Path

from cardnight.engine.catalogue import GAMES
from cardnight.engine.house_rules.kinds import Choice, Flag, Table
from cardnight.engine.house_rules.rules_file import write_value

PAGE = Path(__file__).parents[1] / "docs/organisers/every-rule.md"
MARK = "from the rules' declarations. -->\n"
SORTS = {
    "Amount": "A figure or range",
    "AmountByKind": "The same, by kind",
    "Truth": "`true` or `false`",
    "OneOf": "Some cards or choices",
}


def allowed(kind):
    """The values of a kind in few words, but for those that its entry shows anyway."""
    if isinstance(kind, Table):
        return f"each {allowed(kind.figure)}"
    if isinstance(kind, Choice) and kind.labels:
        return ""
    words = re.sub(r"a whole number from | entries", "", kind.wanted)
    return re.sub(r"(?<![-\d,])(?<!from )([\d,]+) to (?=\d)", r"\1–", words)


def entry(name, declared, value):
    kinds = getattr(declared.kind, "kinds", (declared.kind,))
    options = [
        f'`"{key}"`: {label}.'
        for kind in kinds
        if isinstance(kind, Choice)
        for key, label in kind.labels.items()
    ]
    written = write_value(False if value is None else value)
    values = f"`{written.replace(' = ', '=')}`"
    is_flag = any(isinstance(kind, Flag) for kind in kinds)
    if not is_flag and (others := ", or ".join(filter(None, map(allowed, kinds)))):
        values += f"; {others}"
    return " ".join([f"- `{name}` **{declared.label}** ({values}).", declared.help, *options])


def entries(game):
    preset = game.presets[0]
    rules = preset.for_players(preset.usual_players)
    topics = [*game.wording.paragraphs, rules.declarations()["notes"].topic]
    simple = [each for each in rules.declarations().items() if not each[1].is_structured]
    in_order = sorted(simple, key=lambda each: topics.index(each[1].topic))
    return [entry(name, declared, rules.to_dict()[name]) for name, declared in in_order]


def in_short(kind):
    options = getattr(kind, "labels", None)
    return (
        " ".join(f'`"{key}"`: {label}.' for key, label in options.items())
        if isinstance(options, dict)
        else ""
    )


def parts(rules):
    for name, heading in (("kinds", "[kinds.NAME]"), ("score_lines", "[[score]]")):
        if declared := rules.declarations().get(name):
            yield from ("", f"The parts of `{heading}`:", "")
            for key, part in declared.kind.entry.parts.items():
                yield f"- `{key}`: {part.help} {in_short(part.kind)}".rstrip()


def facts(rules):
    if "exceptions" not in rules.declarations():
        return
    yield from ("", "What `when` may ask:", "")
    by_sort = {}
    for name, fact in rules.condition.facts.items():
        among = getattr(fact.test, "among", None)
        options = getattr(getattr(among, "item", None), "options", ())
        by_sort.setdefault(SORTS[type(fact.test).__name__], []).append(
            f"`{name}` ({': '.join(filter(None, [fact.label.lower(), ', '.join(options)]))})"
        )
    yield from (f"- {sort}: {', '.join(names)}" for sort, names in by_sort.items())


def page():
    counts = Counter(line for game in GAMES.values() for line in entries(game))
    shared = [line for line, count in counts.items() if count == len(GAMES)]
    lines = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK, "## Every game", "", *shared]
    for game in GAMES.values():
        preset = game.presets[0]
        lines += [
            "",
            f"## {game.wording.title}",
            "",
            f"As in `{preset.based_on}` for {preset.usual_players}.",
            "",
        ]
        lines += [line for line in entries(game) if line not in shared]
        lines += [*parts(game.rules), *facts(game.rules)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
