"""The whole form: filled in from rules, and read back into them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cardnight.engine.catalogue import GAMES, preset
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.base import NOTES, Clash, Rules, Topic
from cardnight.engine.house_rules.differences import differences, read_name
from cardnight.engine.house_rules.idle import idle_rules
from cardnight.engine.words import counted, figure, listed, only_text
from cardnight.ui.editor.entries import Mistake
from cardnight.ui.editor.questions import USUAL, Filled, Question
from cardnight.ui.editor.structured import read_field, show_entries, structured, write_field


class Remark(NamedTuple):
    """Shown beside one field."""

    text: str
    blocks: bool
    see: tuple[str, ...] = ()  # the other rules of a clash


@dataclass
class CheckedForm:
    """A form as it was read, with what is to be said beside its fields."""

    rules: Rules  # with every answer that could be read
    players: int
    remarks: dict[str, list[Remark]] = field(default_factory=dict)
    misread: str = ""  # why an exception, a kind or a score line could not be read

    @property
    def is_sound(self) -> bool:
        return not any(remark.blocks for each in self.remarks.values() for remark in each)

    def remark(self, name: str, text: str, blocks: bool = True, see: tuple[str, ...] = ()) -> None:
        self.remarks.setdefault(name, []).append(Remark(text, blocks, see))

    @cached_property
    def _at_table(self) -> Rules | None:
        return None if self.rules.clashes(self.players) else self.rules.for_players(self.players)

    @property
    def unread(self) -> tuple[str, ...]:
        return (self._at_table or preset(self.rules.based_on).for_players(self.players)).unread(self.players)

    @property
    def in_force(self) -> dict[str, str]:
        """For the questions whose answer alone does not say what holds for this many players."""
        base, found = preset(self.rules.based_on), {}
        for name in base.offered() if self._at_table else ():
            question, value = Question(base, name), getattr(self._at_table, name)
            if name in self.unread:
                found[name] = f"A table of {self.players} does not go by this."
            elif USUAL in question.options or value != self.rules.by_count(name)[self.players]:
                found[name] = f"For {counted(self.players, 'player')}: {question.say(value)}."
        return found

    def show(self) -> dict[str, object]:
        remarks = {name: [remark._asdict() for remark in each] for name, each in self.remarks.items()}
        house = differences(self.rules)
        return {
            "changed": list(house),
            "remarks": remarks,
            "in_force": self.in_force,
            "unread": self.unread,
            "entries": show_entries(self.rules, self.players),
            "entry_fields": {name: write_field(self.rules, name) for name in structured(self.rules)},
            "misread": self.misread,
            "kinds": [*GAMES[self.rules.family].wording.kind_names(self.rules).items()],
            "house": house if self.is_sound else None,
        }


def fill_in(rules: Rules, players: int | None = None) -> dict[str, Filled]:
    """Where an answer is the usual one, its boxes hold the figures for so many `players`."""
    base, changed = preset(rules.based_on), differences(rules)
    questions = [Question(base, name, players) for name in rules.offered()]
    return {each.name: Filled(each, *each.answer(rules, each.name in changed)) for each in questions}


def show_answers(rules: Rules) -> dict[str, dict[str, object]]:
    """For the name and each question: its label, its answer in words, and the fields that give it."""
    shown: dict[str, dict[str, object]] = {
        "name": {"label": "Name", "words": rules.name, "fields": {"name": rules.name}}
    }
    changed, entries = differences(rules), show_entries(rules, rules.likely_players())
    for name in structured(rules):
        words = [each["words"] for key, own in entries.items() for each in own if each.get("of", key) == name]
        label, fields = rules.declarations()[name].label, {name: write_field(rules, name)}
        shown[name] = {"label": label, "words": " ".join(words) or "None", "fields": fields}
    return shown | {
        name: {
            "label": each.question.declared.label,
            "words": each.question.answer_in_words(rules, name in changed),
            "fields": each.fields(),
        }
        for name, each in fill_in(rules).items()
    }


def arrange(rules: Rules) -> tuple[list[str], dict[Topic, list[str]]]:
    """The rules that are asked first, and the rest by topic."""
    first, rest = [], {topic: list[str]() for topic in GAMES[rules.family].wording.paragraphs}
    declarations = {name: rules.declarations()[name] for name in rules.offered()}
    in_place_of = {
        name: each.replaces for name, each in declarations.items() if each.replaces and getattr(rules, name)
    }
    for name, declared in declarations.items():
        if (
            declarations[in_place_of.get(name) or declared.follows or name].common
            and name not in in_place_of.values()
        ):
            first.append(name)
        elif declared.topic != NOTES:
            rest[declared.topic].append(name)
    return [*first, "notes"], {topic: names for topic, names in rest.items() if names}


def read_form(base: Rules, players: int, fields: Mapping[str, str]) -> CheckedForm:
    """Clashes for this many players block saving. Those for other numbers only warn."""
    base.for_players(players)  # refuses a number that cannot play
    form, fields = CheckedForm(base, players), {key: only_text(text) for key, text in fields.items()}
    house: dict[str, object] = {}
    for name in base.offered():
        try:
            answer = Question(base, name).read(fields)
            same = base.with_house(answer).by_count(name) == base.by_count(name)
        except (Mistake, BadRules) as mistake:
            form.remark(name, str(mistake))
        else:
            # An answer that is left as it was must not move the rules that follow it.
            house |= {} if same and not base.declarations()[name].follows else answer
    form.rules = base.with_house(house)
    for name in filter(fields.__contains__, structured(base)):
        try:
            form.rules = form.rules.with_house({name: read_field(form.rules, name, fields[name])})
        except (Mistake, BadRules) as mistake:
            # A file's error says which entry is meant, and here that is plain.
            cause = re.sub(r"^\w+ (number \d+|entry \w+)", "It", str(mistake)).removeprefix("It is wrong: ")
            form.misread = cause[0].upper() + cause[1:]
            form.remark(name, form.misread)
    try:
        form.rules = replace(form.rules, name=read_name(fields.get("name", "")), family_size=players)
    except BadRules as mistake:
        form.remark("name", str(mistake))
    _remark_on_clashes(form, players)
    if form.is_sound:
        _remark_on_surprises(form, base, house, players)
    return form


def _remark_on_surprises(form: CheckedForm, base: Rules, house: Mapping[str, object], players: int) -> None:
    """Changes that are allowed, but may not do what was meant."""
    for name in differences(form.rules):
        before, after = getattr(base, name), getattr(form.rules, name)
        if isinstance(before, int) and isinstance(after, int) and before < 0 < after:
            form.remark(name, f"This adds points. For a penalty, type {figure(-after)}.", blocks=False)
        for other, declared in base.declarations().items():
            if declared.follows == name and other not in house:
                see = () if other in form.unread else (other,)
                form.remark(name, f"This sets “{declared.label}” to the same.", False, see)
    for name, why in idle_rules(form.rules, players).items():
        form.remark(name, re.sub(r" \(\w+\)", "", why), blocks=False)


def _remark_on_clashes(form: CheckedForm, players: int) -> None:
    rules = form.rules

    def remark(clash: Clash, lead: str, blocks: bool) -> None:
        names = [name for name in clash.names if name in rules.declarations()]
        for name in names:
            form.remark(name, lead + clash.reason, blocks, tuple(each for each in names if each != name))

    if blocking := rules.clashes(players):
        for clash in blocking:
            remark(clash, "", blocks=True)
        return
    elsewhere: dict[tuple[str, ...], tuple[Clash, list[str]]] = {}
    for count in rules.player_counts:
        for clash in rules.clashes(count):
            elsewhere.setdefault(clash.names, (clash, []))[1].append(str(count))
    for clash, counts in elsewhere.values():
        remark(clash, f"This will not do for {listed(counts, 'or')} players. ", blocks=False)
