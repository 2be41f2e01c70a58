"""A guided round: set cards, and one move to make at each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from cardnight.engine.catalogue import MANIFESTS
from cardnight.engine.errors import IllegalMove, NotNow
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.modes import Mode
from cardnight.engine.series import Series
from cardnight.engine.shuffles import Shuffler

LEARNER, TEACHER = 0, 1


class Step(NamedTuple):
    seat: int
    move: str
    why: str = ""
    do: str = ""


def learner(move: str, why: str, do: str) -> Step:
    return Step(LEARNER, move, why, do)


def teacher(*moves: str) -> tuple[Step, ...]:
    return tuple(Step(TEACHER, move, "Now watch the other player take a turn.") for move in moves)


class Script(NamedTuple):
    """A lesson as a game's folder declares it."""

    title: str
    preset: str
    house: dict[str, object]
    position: dict[str, object]
    steps: tuple[Step, ...]
    farewell: str
    after_a_slip: str = ""  # where a wrong move leaves cards chosen, the step's own words will not do


def lessons() -> dict[str, Script]:
    """Every game's, by the name in their address."""
    return {name: each.value for manifest in MANIFESTS.values() for name, each in manifest.lessons.items()}


@dataclass
class Lesson(Mode):
    """Accepts only its next step's move. Its steps are stored, so a reworded script strands no table."""

    key = "lesson"

    steps: Sequence[Step]
    farewell: str
    after_a_slip: str
    done: int = 0

    @property
    def step(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def scripted_move(self) -> str | None:
        return self.step.move if self.step else None

    @property
    def why_rules_are_fixed(self) -> str:
        return "A lesson keeps to its own rules."

    def before_move(self, series: Series, seat: int, move: str) -> None:
        """The game's own refusal comes first, since it teaches a rule."""
        step = self.step
        if step and _outcome(series, seat, move) != _outcome(series, step.seat, step.move):
            advice = self.after_a_slip or step.do
            raise IllegalMove("not-in-the-lesson", f"The rules allow that, but not this lesson. {advice}")
        self.done += 1

    def after_undo(self, round: int) -> None:
        self.done -= 1

    def before_hint(self, round: int) -> bool:
        raise NotNow("in-a-lesson", "A lesson says for itself what to do next.")

    def next_game(self, rules: Rules) -> Mode:
        return Mode()

    @property
    def is_practice(self) -> bool:
        return True

    def view(self, round: int, person: int | None = None) -> dict[str, Any]:
        own = [index for index, step in enumerate(self.steps) if step.seat == LEARNER]
        step = self.step
        shown = {
            "step": own.index(self.done) + 1 if self.done in own else None,
            "steps": len(own),
            "why": step.why if step else self.farewell,
            "do": step.do if step else "",
        }
        return {"lesson": shown} if person is None else {}

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "steps": [Step(*step) for step in stored["steps"]]})


def _outcome(series: Series, seat: int, move: str) -> dict[str, Any]:
    """One move can be written in several ways, so it is known by what it leaves on the table."""
    trial, shuffler = replace(series, state=series.state.clone()), Shuffler()
    shuffler.start_round(series.state.start.round)
    trial.play(seat, move, shuffler)
    return trial.game.write_position(trial.state.seen_by(seat))
