"""Exceptions, kinds of meld and score lines in the editor. Each is one field that holds JSON."""

import json
from collections.abc import Mapping

from cardnight.engine.catalogue import GAMES, preset
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.entries import Entries, Entry, NamedEntries
from cardnight.engine.house_rules.exceptions import ExceptingRules, changes_of
from cardnight.engine.house_rules.kinds import Table, plain
from cardnight.ui.editor.controls import Json, control_for, parts_of
from cardnight.ui.editor.entries import Mistake
from cardnight.ui.editor.questions import Filled, Question

# In place of a rule's value, a new exception comes with the fields of that rule's question.
ANSWER = "answer"


def structured(rules: Rules) -> list[str]:
    return [name for name, each in rules.declarations().items() if each.is_structured]


def write_field(rules: Rules, name: str) -> str:
    return json.dumps(plain(getattr(rules, name)), ensure_ascii=False)


def read_field(rules: Rules, name: str, text: str) -> object:
    """`rules` have the form's other answers. Raises `Mistake`."""
    try:
        given = json.loads(text)
        if isinstance(rules.declarations()[name].kind, NamedEntries):
            return dict.fromkeys(getattr(rules, name), False) | given
        return [
            _answered(rules, **each[ANSWER]) | {"when": each["when"]} if ANSWER in each else each
            for each in given
        ]
    except Mistake:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise Mistake("This could not be read. Reload the page.") from None


def _answered(rules: Rules, rule: str, fields: Mapping[str, str]) -> dict[str, object]:
    answer = Question(preset(rules.based_on), rule).read(fields)
    if not answer:
        raise Mistake("Choose what holds then.")
    if isinstance(rules.declarations()[rule].kind, Table) and isinstance(table := answer[rule], dict):
        # The other figures go on following the rule itself.
        usual = rules.by_count(rule).values()
        answer[rule] = {key: each for key, each in table.items() if any(each != one[key] for one in usual)}
        if not answer[rule]:
            raise Mistake("Change the figures that are different then.")
    return answer


def show_entries(rules: Rules, players: int) -> dict[str, list[Json]]:
    """By the question that they stand under: each entry's `words`, and its `key` in its rule's field."""
    shown: dict[str, list[Json]] = {}
    for name, say in GAMES[rules.family].wording.entries.items():
        entries = getattr(rules, name)
        keys = entries if isinstance(entries, Mapping) else range(len(entries))
        shown[name] = [{"key": key, "words": words} for key, words in zip(keys, say(rules), strict=True)]
    for index, exception in enumerate(rules.exceptions):
        assert isinstance(rules, ExceptingRules)
        for name, value in changes_of(exception).items():
            entry: Json = {"key": index, "of": "exceptions"}
            changed, when = rules.with_changes({name: value}), rules.condition.say(exception["when"])
            if name in rules.offered():
                question = Question(preset(rules.based_on), name, players)
                entry["fields"], words = (
                    Filled(question, *question.answer(changed, True)).fields(),
                    question.say(value),
                )
            else:
                words = " ".join(GAMES[rules.family].wording.entries[name](changed))
            shown.setdefault(name, []).append(
                entry | {"words": f"Except when {when}: {words[0].lower()}{words[1:].removesuffix('.')}."}
            )
    return shown


def dialogs_for(rules: Rules) -> Json:
    """What the page needs to ask for a new entry or exception."""
    declared = {name: rules.declarations()[name].kind for name in structured(rules)}
    parts = {
        name: parts_of(kind.entry)
        for name, kind in declared.items()
        if isinstance(kind, Entries | NamedEntries) and isinstance(kind.entry, Entry)
    }
    if not isinstance(rules, ExceptingRules):
        return {"parts": parts}
    may_ask = {each.moment: [*rules.facts_for(name)] for name, each in rules.declarations().items()}
    return {"parts": parts, "condition": control_for(rules.condition), "may_ask": may_ask}
