"""Rules files: TOML that names a preset and the differences from it."""

import re
import tomllib
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from cardnight.core.errors import BadRules
from cardnight.core.rules import Rules, rule_name
from cardnight.core.words import quoted, suggestion
from cardnight.match.catalogue import PRESETS, find_preset, preset
from cardnight.match.files import check_format, read_text

MOST_BYTES = 64 * 1024

# What a word processor or a phone makes of TOML's quotes, spaces and minus signs.
_STRAIGHTENED = str.maketrans("“”„‘’\u00a0−–", '"""\'\' --')  # noqa: RUF001


def find_rules(source: str | PathLike[str] | Rules) -> Rules:
    """The rules of a preset's name or a file's path. A server must call `preset` instead."""
    if isinstance(source, Rules):
        return source
    if not isinstance(source, str | PathLike):
        raise BadRules(f"rules must be a preset's name, a path or rules, not {quoted(source)}.", "rules")
    if isinstance(source, str):
        if rules := find_preset(source):
            return rules
        if not re.search(r"[./\\]", source) and not (len(source) < 200 and Path(source).is_file()):
            hint = suggestion(source, PRESETS)
            raise BadRules(f"There is no preset or rules file {quoted(source)}. {hint}", "rules")
    return read_rules_file(Path(source))


def read_rules_file(path: Path) -> Rules:
    text = read_text(path, MOST_BYTES)
    try:
        return _rules_of(_parse(text), path.stem)
    except BadRules as error:
        raise BadRules(f"{path}{_line_of(text, error.names[0])}: {error}", *error.names) from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except RecursionError:
        raise ValueError(f"{path}: its lists or tables are nested too deeply.") from None


def _parse(text: str) -> dict[str, Any]:
    """Mend only the lines that TOML refuses, so that a note keeps its own curly quotes."""
    lines = text.split("\n")
    for _ in range(200):
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            found = re.search(r"at line (\d+)", str(error))
            index = int(found[1]) - 1 if found else len(lines) - 1
            mended = re.sub(r"(?i)(?<==)\s*(true|false)\b", lambda word: word[0].lower(), lines[index])
            mended = mended.translate(_STRAIGHTENED)
            if mended == lines[index]:
                raise ValueError(f"this is not valid TOML. {error}.") from None
            lines[index] = mended
    return tomllib.loads("\n".join(lines))


def _rules_of(table: dict[str, Any], default_name: str) -> Rules:
    house = {}
    for key, value in table.items():
        if rule_name(key) in house:
            raise BadRules(f"{rule_name(key)} is set twice.", rule_name(key))
        house[rule_name(key)] = value
    check_format(house)
    house.pop("format", None)
    name = house.pop("name", default_name)
    if not isinstance(name, str):
        raise BadRules(f"name must be a text in quotes, not {quoted(name)}.", "name")
    if "based_on" not in house:
        raise BadRules('it needs a line that names its preset, like based_on = "golf-6".', "based_on")
    try:
        base = preset(house.pop("based_on"))
    except BadRules as error:
        raise BadRules(str(error), "based_on") from None
    return replace(base.with_house(house), name=name.strip())


def _line_of(text: str, name: str) -> str:
    for number, line in enumerate(text.split("\n"), 1):
        if rule_name(re.split(r"[=.\]]", line)[0].strip("[\"' \t")) == name:
            return f", line {number}"
    return ""
