"""A new table, and the commands that make one a lesson."""

from dataclasses import replace

from cardnight.engine.catalogue import MANIFESTS, preset
from cardnight.engine.errors import NotFound
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.differences import differences
from cardnight.engine.lessons import LEARNER, Lesson, Script, lessons
from cardnight.engine.modes import Mode
from cardnight.engine.words import quoted, suggestion
from cardnight.tables import seating
from cardnight.tables.participants import Participants
from cardnight.tables.table import Change, Table


def mode_of(rules: Rules) -> type[Mode]:
    """The kind of mode that this game's tables begin with."""
    own = MANIFESTS[rules.family].mode
    kind: type[Mode] = own.value if own else Mode
    return kind


def new_table(table_id: str, rules: Rules, players: int | None, deal: str | None, now: float) -> Table:
    """It gets a copy of the rules, which no later change to them can touch."""
    players = rules.default_players() if players is None else players
    resolved = rules.for_players(players)
    mode = mode_of(rules).create(resolved, deal, now)
    return Table(table_id, resolved, Participants([None] * players), house=differences(rules), mode=mode)


def _script(lesson: str) -> Script:
    if lesson not in lessons():
        raise NotFound(
            "no-such-lesson", f"There is no lesson {quoted(lesson)}. {suggestion(lesson, lessons())}"
        )
    return lessons()[lesson]


def lesson_rules(lesson: str) -> Rules:
    script = _script(lesson)
    return replace(
        preset(script.preset).with_house({**script.house, "rounds": 1}), name=f"Learn {script.title}"
    )


def lesson_players(lesson: str) -> int:
    """The learner and, unless the game is played alone, a teacher."""
    return len({step.seat for step in _script(lesson).steps})


def start_lesson(table: Table, lesson: str, name: str, token: str) -> Change:
    script = _script(lesson)
    seating.sit(table, name, token, LEARNER)
    table.participants.fill_with_bots()
    table.mode = Lesson(script.steps, script.farewell, script.after_a_slip)
    return table.start(script.position)
