"""Rules files: TOML that names a preset and the differences from it."""

import json
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

from cardnight.engine.catalogue import PRESETS, find_preset
from cardnight.engine.errors import BadRules
from cardnight.engine.files import decode, read_text
from cardnight.engine.house_rules.base import HEADINGS, Rules, rule_name
from cardnight.engine.house_rules.differences import check_playable, read_differences, write_differences
from cardnight.engine.toml_files import read_toml
from cardnight.engine.words import only_text, quoted, suggestion

MOST_BYTES = 64 * 1024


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
    return _read(read_text(Path(source), MOST_BYTES), str(source))


def read_upload(data: bytes, file_name: str) -> Rules:
    return _read(decode(data, MOST_BYTES, file_name), file_name)


def _read(text: str, file_name: str) -> Rules:
    written = read_toml(text, file_name)
    try:
        table = {
            key: _tidied(value) if rule_name(key) in ("name", "notes") else _unquoted(value)
            for key, value in written.items()
        }
        rules = read_differences(table, only_text(PurePath(file_name).stem))
        check_playable(rules)
    except BadRules as error:
        raise BadRules(f"{file_name}{_line_of(text, error)}: {error}", *error.names) from None
    except RecursionError:
        raise ValueError(f"{file_name}: its lists or tables are nested too deeply.") from None
    return rules


def _tidied(value: object) -> object:
    """A name, or a list of notes. A note that held no text at all is left out."""
    if isinstance(value, list):
        return [tidy for each in value if (tidy := _tidied(each)) != ""]
    return only_text(value) if isinstance(value, str) else value


def _unquoted(value: object) -> object:
    """A figure in quotes is that figure."""
    if isinstance(value, dict):
        return {key: _unquoted(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_unquoted(each) for each in value]
    return int(value) if isinstance(value, str) and re.fullmatch(r" *-?\d{1,9} *", value) else value


def _line_of(text: str, error: BadRules) -> str:
    """That of the first rule at fault, or of the heading of the entry that the error numbers or names."""
    lines = [line.strip("[\"' \t") for line in text.split("\n")]
    keys = [rule_name(re.split(r"[=.\]]", line)[0].strip("\"' \t")) for line in lines]
    entry = re.match(r"\w+ (?:number (\d+)|entry (\w+))", str(error))
    for name in error.names:
        places = [index for index, key in enumerate(keys) if key in (name, HEADINGS.get(name))]
        if entry and entry[1]:
            places = places[int(entry[1]) - 1 :] or places
        elif entry:
            places = [index for index in places if entry[2] in rule_name(lines[index])] or places
        if places:
            return f", line {places[0] + 1}"
    return ""


def write_rules_file(rules: Rules) -> str:
    lines, headed = list[str](), list[str]()
    for name, value in write_differences(rules).items():
        declared = rules.declarations().get(name)
        if declared and declared.is_structured and (entries := _headed(name, value)):
            headed += ["", f"# {declared.label}", *entries[1:]]
            continue
        if declared:
            lines += ["", f"# {declared.label}"]
            # Where false means something else than none, "none" says it.
            value = False if value is None and _false_is_none(rules, name) else value
        lines.append(f"{name} = {write_value(value)}")
    return "\n".join(
        ["# House rules for cardnight. What is not here is as in the preset.", *lines, *headed, ""]
    )


def _headed(name: str, value: Any) -> list[str]:
    """Each entry under a heading of its own. Nothing if there is none, or if one is dropped."""
    if isinstance(value, Mapping):
        entries = [(f"[{name}.{key}]", each) for key, each in value.items()]
    else:
        entries = [(f"[[{HEADINGS[name]}]]", each) for each in value]
    if any(each is False for _, each in entries):
        return []
    return [
        line
        for heading, entry in entries
        for line in ("", heading, *(f"{key} = {write_value(each)}" for key, each in entry.items()))
    ]


def write_value(value: object) -> str:
    """A rule's value in TOML."""
    if value is None:
        return '"none"'  # TOML has no word for it
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {write_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(write_value, value)) + "]"
    # JSON's texts are TOML's too, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _false_is_none(rules: Rules, name: str) -> bool:
    return rules.declarations()[name].kind.read(False, None) is None


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """`--set name=value`: the value as in a file, though a shell may have taken its quotes."""
    house: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not (key and equals and text):
            raise BadRules(f"--set needs name=value, such as rounds=5, not {quoted(setting)}.")
        name, *path = key.split(".", 2)
        name = rule_name(name)
        value = [text] if rule_name(key) == "notes" and text[0] != "[" else _value(text)
        for entry in reversed(path):
            value = {entry: value}
        house[name] = _merged(house.get(name), value)
    return house


def _merged(earlier: object, value: object) -> object:
    if isinstance(earlier, dict) and isinstance(value, dict):
        return earlier | {key: _merged(earlier.get(key), each) for key, each in value.items()}
    return value


def _value(text: str) -> object:
    """What is not TOML stays text, for the rule to refuse in its own words."""
    bare_list = re.sub(r"[^\W\d][\w-]*", lambda word: f'"{word[0]}"', text.strip("[]"))
    for attempt in (text, f"[{bare_list}]"):
        try:
            return read_toml(f"value = {attempt}", "--set")["value"]
        except ValueError:
            continue
    return text
