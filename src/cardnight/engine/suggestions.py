"""The smallest changes of house rules that would make a refused move legal.

They are found by trying the values that each rule declares on the game's own judge, so no game lists any.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cardnight.engine.errors import BadRules, IllegalMove
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.kinds import (
    Bands,
    Choice,
    Either,
    Flag,
    Kind,
    ListOf,
    Number,
    Off,
    Table,
    plain,
)
from cardnight.engine.rule_changes import fits_round, restored
from cardnight.engine.series import Series
from cardnight.engine.snapshots import write_state
from cardnight.engine.time_limit import check_time

House = dict[str, Any]

MOST_STEPS = 5  # a move may break several rules
_MOST_LEADS = 3  # that are followed up at each step


class _Way(NamedTuple):
    """Values of one rule, from the nearest to the farthest: `make` of each of the `steps`."""

    steps: Sequence[Any]
    make: Callable[[Any], Any] = lambda value: value


def _ways(kind: Kind, value: Any, figures: bool) -> Iterator[_Way]:
    match kind:
        case Either():
            for each in kind.kinds:
                yield from _ways(each, value, figures)
        case Flag() | Off() | Choice():
            options = kind.options if isinstance(kind, Choice) else (True, False)
            yield from (
                _Way([each]) for each in ([None] if isinstance(kind, Off) else options) if each != value
            )
        case Number(low, high) if figures and type(value) is int:
            yield from (
                _Way(each) for each in (range(value - 1, low - 1, -1), range(value + 1, high + 1)) if each
            )
        case Number(low, high) if figures:
            yield _Way(range(low, high + 1))
        case ListOf() if figures and isinstance(value, list):
            yield from _parts(kind.item, value, range(len(value)))
        case Table() if figures and isinstance(value, Mapping):
            yield from _parts(kind.figure, value, list(value))
        case Bands() if figures and value:
            for index, row in enumerate(value):
                yield from (_within(value, index, way) for way in _parts(kind.figure, row, [1]))


def _parts(kind: Kind, whole: Any, keys: Sequence[Any]) -> Iterator[_Way]:
    return (_within(whole, key, way) for key in keys for way in _ways(kind, whole[key], True))


def _within(whole: Any, key: Any, way: _Way) -> _Way:
    def make(step: Any) -> Any:
        changed = whole.copy()
        changed[key] = way.make(step)
        return changed

    return _Way(way.steps, make)


class _Trial:
    """One move, judged under other rules. It holds only what the mover has seen."""

    def __init__(self, series: Series, seat: int, move: str) -> None:
        self.game, self.rules, self.seat = series.game, series.rules, seat
        self.seen, self.move = series.state.seen_by(seat), series.game.read_move(move)
        self.cards, self.values = write_state(self.seen), series.rules.to_dict()
        self.declared = {name: self.rules.declarations()[name] for name in self.rules.offered()}

    def changed(self, house: House) -> Rules:
        # A rule that follows another is tried by itself.
        kept = {name: self.values[name] for name, each in self.declared.items() if each.follows in house}
        return self.rules.with_house(kept | house)

    def verdict(self, house: House) -> tuple[str, ...] | None:
        """Empty if the move is legal, else the refusal's code and text. None if these are no rules."""
        try:
            return self.verdict_under(self.changed(house))
        except BadRules:
            return None

    def verdict_under(self, rules: Rules) -> tuple[str, ...]:
        check_time()
        try:
            state = restored(rules, self.cards, self.seen.start)
            self.game.check(state, self.seat, self.move)
        except IllegalMove as refusal:
            return refusal.code, refusal.message
        return ()

    def steps_from(self, house: House, settled: Container[str]) -> Iterator[tuple[House, tuple[str, ...]]]:
        """Each least change that alters the verdict, with the new one. The broken rule's topic is first."""
        before = self.verdict(house) or ("",)
        at_fault = {name for name, each in self.declared.items() if before[0] in each.topic.refusals.split()}
        for name in sorted(self.declared, key=lambda name: name not in at_fault):
            if self.declared[name].topic.key == "deal" or name in settled:
                continue
            # Figures of other topics help only by accident, as dearer cards would help to open.
            for way in _ways(self.declared[name].kind, (self.values | house)[name], name in at_fault):
                if found := self._least(house, name, way, before):
                    yield found

    def _least(
        self, house: House, name: str, way: _Way, before: tuple[str, ...]
    ) -> tuple[House, tuple[str, ...]] | None:
        def verdict(step: Any) -> tuple[str, ...] | None:
            return self.verdict(house | {name: way.make(step)})

        after = verdict(way.steps[-1])
        if after is None or after == before:
            return None
        index = bisect_left(way.steps, True, hi=len(way.steps) - 1, key=lambda step: verdict(step) == after)
        return house | {name: way.make(way.steps[index])}, after

    def is_playable(self, house: House) -> bool:
        rules = self.changed(house)
        return not rules.clashes(self.seen.start.players) and fits_round(self.rules, rules, self.seen)


def dropped_exceptions(series: Series, seat: int, move: str, asked: Rules) -> Iterator[House]:
    """Each exception without which the move is legal. `asked` are the rules before they were resolved."""
    trial, exceptions = _Trial(series, seat, move), plain(asked.exceptions)
    for index in range(len(exceptions)):
        house = {"exceptions": exceptions[:index] + exceptions[index + 1 :]}
        with suppress(BadRules):
            if not trial.verdict_under(asked.with_house(house).for_players(trial.seen.start.players)):
                yield house


def suggestions(series: Series, seat: int, move: str) -> Iterator[House]:
    """Changes that can begin now, the smallest first. A legal move has none."""
    yield from _changes_for(series, seat, move)
    if allowance := series.game.allowance:
        for meant in allowance.meanings(series.state.seen_by(seat), seat, series.game.read_move(move)):
            yield from islice(_changes_for(series, seat, str(meant)), 1)


def _changes_for(series: Series, seat: int, move: str) -> Iterator[House]:
    trial, found = _Trial(series, seat, move), list[House]()
    refusal = trial.verdict({})
    leads: list[tuple[House, tuple[str, ...]]] = [({}, refusal)] if refusal else []
    for _ in range(MOST_STEPS):
        further: list[tuple[bool, int, House, tuple[str, ...]]] = []
        settled = {name for house in found for name in house}
        for lead, before in leads[:_MOST_LEADS]:
            for house, after in trial.steps_from(lead, settled):
                if after and house not in (each[2] for each in further):
                    further.append((after[0] == before[0], len(after[1]), house, after))
                elif not after and house not in found and trial.is_playable(house):
                    found.append(house)
                    yield house
        if found:  # Several figures of one table, such as the books to go out, are still a small change.
            further = [each for each in further if [*map(type, each[2].values())] == [dict]]
        # Another rule's refusal is progress, and so is a shorter list of what is lacking.
        leads = [(house, after) for *_, house, after in sorted(further, key=lambda each: each[:2])]
