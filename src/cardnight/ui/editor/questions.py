"""One house rule as a question: its options, its boxes, and the way between a value and typed fields.

The chosen option is the field `NAME`, and the boxes are `NAME.0`, `NAME.1` and so on.
"""

from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any, NamedTuple

from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import settled
from cardnight.engine.house_rules.kinds import Choice, Either, Flag, Off
from cardnight.ui.editor.entries import Box, Mistake, Named, entry_for

TYPED, USUAL = "typed", "usual"


class Question:
    def __init__(self, preset: Rules, name: str, players: int | None = None) -> None:
        self.preset, self.name, self.players = preset, name, players
        self.declared = preset.declarations()[name]
        kind = self.declared.kind
        kinds = kind.kinds if isinstance(kind, Either) else (kind,)
        self.entry = entry_for([each for each in kinds if not isinstance(each, Choice | Flag | Off)])
        # An option's key is a word that its kind reads.
        self.options: dict[str, str] = {}
        for each in kinds:
            if isinstance(each, Flag):
                self.options |= {"true": "Yes", "false": "No"}
            elif isinstance(each, Off):
                self.options["none"] = each.label
            elif isinstance(each, Choice):
                self.options |= each.labels
        if self.entry:
            self.options[TYPED] = (isinstance(kind, Either) and kind.typed) or "Always this"
        if self.declared.follows or len(set(preset.by_count(name).values())) > 1:
            self.options = {USUAL: "The usual for this many players"} | self.options
            if isinstance(self.entry, Named):
                self.entry.by_count = set(self.entry.kind.names).difference(settled(preset.by_count(name)))

    @property
    def preset_answer(self) -> str:
        return self.options.get(USUAL) or self.say(getattr(self.preset, self.name))

    def answer_in_words(self, rules: Rules, changed: bool) -> str:
        return self.say(self._value(rules, changed)) if changed else self.preset_answer

    def answer(self, rules: Rules, changed: bool) -> tuple[str, list[Box]]:
        value = self._value(rules, changed)
        option = self._option_of(value)
        boxes = self.entry.boxes(value if option == TYPED else None) if self.entry else []
        return USUAL if USUAL in self.options and not changed else option, boxes

    def read(self, fields: Mapping[str, str]) -> dict[str, object]:
        """What the answer adds to `house`. Raises `Mistake`."""
        option = fields.get(self.name) if len(self.options) > 1 else TYPED
        if option not in self.options:
            raise Mistake("Choose one of these.")
        if option == USUAL:
            return {}
        if option != TYPED or self.entry is None:
            return {self.name: option}
        keys = takewhile(fields.__contains__, (f"{self.name}.{index}" for index in count()))
        return {self.name: self.entry.read([fields[key] for key in keys])}

    def _value(self, rules: Rules, changed: bool) -> Any:
        if changed and isinstance(self.entry, Named):
            return settled(rules.by_count(self.name))
        return rules.by_count(self.name)[self.players or self.preset.likely_players(rules.player_counts)]

    def _option_of(self, value: object) -> str:
        word = str(value).lower()
        return word if word in self.options else TYPED

    def say(self, value: Any) -> str:
        option = self._option_of(value)
        return (self.entry.say(value) or "none") if self.entry and option == TYPED else self.options[option]


class Filled(NamedTuple):
    """A question with its answer."""

    question: Question
    option: str
    boxes: list[Box]

    def fields(self) -> dict[str, str]:
        name = self.question.name
        chosen = {name: self.option} if len(self.question.options) > 1 else {}
        return chosen | {f"{name}.{index}": box.text for index, box in enumerate(self.boxes)}
