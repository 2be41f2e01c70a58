"""A score pad as a value: its rounds, and the totals, next dealer and winner that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from cardnight.engine.catalogue import GAMES, MANIFESTS, read_rules
from cardnight.engine.files import check_format
from cardnight.engine.game import ScoreLine, Start
from cardnight.engine.house_rules.base import MOST_PLAYOFFS, Rules
from cardnight.engine.pad_form import Entry, PadRefusal
from cardnight.engine.pad_scorer import Lines, Scorer, points_of
from cardnight.engine.results import Played, Sides, Slot, in_sides
from cardnight.engine.words import listed

Json = dict[str, Any]


class RoundVersion(NamedTuple):
    """A round as it was written once. It keeps its lines, so that mending a rule rewrites no old game."""

    version: int  # the number of the change that wrote it
    entry: Entry
    lines: Lines
    overruled: list[str]
    absent: Sequence[int] = ()  # sides that did not play it. Nor did any that came later.


class Review(NamedTuple):
    """What an entry would score, what it lacks, and what in it cannot have happened."""

    entry: Entry
    lines: Lines
    missing: list[str]
    questions: list[str]
    absent: list[int]
    stored: Lines  # without what follows from being absent, or from landing on a total


class _Dealt(NamedTuple):
    """As much of a round as the engine needs to say who starts the next."""

    rules: Rules
    start: Start


@dataclass
class Progress:
    """The state of the game after some rounds."""

    totals: tuple[int, ...]
    starter: int
    lines: list[Lines] = field(default_factory=list)
    playoff: int = 0
    decided_after: int | None = None  # the round that ended the game by its rules

    @property
    def scores(self) -> list[tuple[int, ...]]:
        return [tuple(map(points_of, lines)) for lines in self.lines]


@dataclass(frozen=True)
class Pad:
    """It is stored as a heading and a log of changes. `commands.py` makes both."""

    rules: Rules  # resolved for this many players
    names: Sequence[str]  # by seat
    first_dealer: int = 0
    rounds: tuple[tuple[RoundVersion, ...], ...] = ()  # each round's versions, the current one last
    stopped: bool = False
    changes: tuple[str, ...] = ()  # the id of each so far
    changed_at: float | None = None  # the time of the latest, where it is known
    seated: Sides = ()  # where an organiser has changed who sits there
    left_early: tuple[int, ...] = ()  # sides that have gone home: they need no more scores, and cannot win

    @staticmethod
    def restore(heading: Mapping[str, Any], changes: Iterable[Mapping[str, Any]]) -> "Pad":
        check_format(heading)
        blank = Pad(read_rules(heading["rules"]), heading["names"], heading["dealer"])
        return reduce(Pad.after, changes, blank)

    def after(self, change: Mapping[str, Any]) -> "Pad":
        """The pad with one more entry of its log."""
        check_format(change)
        pad = replace(self, changes=(*self.changes, change["id"]), changed_at=change.get("at"))
        if change["kind"] == "stop":
            return replace(pad, stopped=change["stopped"])
        number = change["round"]
        versions = self.rounds[number - 1] if number <= len(self.rounds) else ()
        if change["kind"] == "undo":
            versions = versions[:-1]
        else:
            lines = [[ScoreLine(*line) for line in side] for side in change["lines"]]
            entry = Entry(change["table"], change["sides"])
            versions += (RoundVersion(pad.seq, entry, lines, change["overruled"], change.get("absent", ())),)
            pad = replace(pad, names=[*self.names, *change.get("joined", ())])
        if not versions:
            return replace(pad, rounds=self.rounds[:-1], stopped=False)
        return replace(pad, rounds=(*self.rounds[: number - 1], versions, *self.rounds[number:]))

    @property
    def seq(self) -> int:
        return len(self.changes)

    def reseated(self, sides: Iterable[Iterable[str]], left_early: Iterable[int]) -> "Pad":
        """Sides beyond its own are latecomers. They join its log with the first round that they play."""
        seated, own = tuple(map(tuple, sides)), len(in_sides(self.rules, self.names))
        pad = replace(self, seated=seated[:own], left_early=tuple(left_early))
        has_room = seated[own:] and pad.has_room(len(seated) - own) and not pad.over
        return replace(pad, seated=seated) if has_room else pad

    @property
    def latecomers(self) -> list[str]:
        return [names[0] for names in self.seated[len(self.names) :]]

    @property
    def players(self) -> int:
        return len(self.names) + len(self.latecomers)

    @property
    def people(self) -> Sides:
        """By side, as they sit now."""
        return self.seated or in_sides(self.rules, self.names)

    @cached_property
    def sides(self) -> list[str]:
        sides = enumerate(self.people)
        return [listed(names, "&") + " (left)" * (side in self.left_early) for side, names in sides]

    def players_from(self, seat: int) -> list[str]:
        """Those who are at the table now, in the order of play."""
        sides, seats = self.people, self.players
        places = (divmod((seat + step) % seats, len(sides)) for step in range(seats))
        return [
            name for at, side in places if side not in self.left_early for name in sides[side][at : at + 1]
        ]

    @cached_property
    def scorer(self) -> Scorer[Any]:
        scorer: Scorer[Any] = MANIFESTS[self.rules.family].scorer.value(self.rules, self.players, self.sides)
        return scorer

    @property
    def round_word(self) -> str:
        return GAMES[self.rules.family].wording.round_word

    @property
    def over(self) -> bool:
        return self.stopped or self.progress().decided_after is not None

    def has_room(self, more: int) -> bool:
        players = len(self.names) + more
        return players in self.rules.player_counts and self.rules.sides(players) == players

    def played(self, source: str, slot: Slot | None) -> Played:
        """Its game so far."""
        game = Played.under(self.rules, source, "cards", self.names, self.progress().scores, slot)
        return replace(game, sides=self.people, left_early=self.left_early)

    def progress(self, rounds: int | None = None) -> Progress:
        """After so many rounds, or all. A correction may end the game sooner, but drops no later round."""
        rules, players = self.rules, self.players
        so_far = Progress((0,) * len(self.sides), (self.first_dealer + 1) % players)
        for number, versions in enumerate(self.rounds[:rounds], 1):
            absent = self.absent_from(versions[-1])
            so_far.lines.append(
                lines := self._landed(self.with_absent(versions[-1].lines, absent), so_far.totals)
            )
            scores = [points_of(side) for side in lines]
            dealt = _Dealt(rules, Start(players, number, so_far.totals, so_far.starter))
            so_far.starter = GAMES[rules.family].next_starter(dealt, scores)
            so_far.totals = tuple(map(sum, zip(so_far.totals, scores, strict=True)))
            present = [total for side, total in enumerate(so_far.totals) if side not in absent]
            may_end = so_far.playoff or number >= rules.rounds or rules.reached_target(present)
            if so_far.decided_after or not may_end:
                continue
            is_tied = rules.tie != "shared" and len(self.leaders(so_far.totals)) > 1
            if is_tied and so_far.playoff < MOST_PLAYOFFS:
                so_far.playoff += 1
            else:
                so_far.decided_after = number
        return so_far

    def leaders(self, totals: Sequence[int]) -> list[int]:
        playing = {side: total for side, total in enumerate(totals) if side not in self.left_early}
        best = (min if GAMES[self.rules.family].lowest_wins(self.rules) else max)(playing.values())
        return [side for side, total in playing.items() if total == best]

    def absent_from(self, version: RoundVersion) -> list[int]:
        return [*version.absent, *range(len(version.lines), len(self.sides))]

    def with_absent(self, lines: Lines, absent: Sequence[int]) -> Lines:
        """A side that did not play a round gets its worst score."""
        worst = max if GAMES[self.rules.family].lowest_wins(self.rules) else min
        points = worst(points_of(own) for side, own in enumerate(lines) if side not in absent)
        missed = [ScoreLine("Did not play: the worst score", points)]
        return [missed if side in absent else lines[side] for side in range(len(self.sides))]

    def review(self, round: int, entry: Entry, absent: Sequence[int] | None = None) -> Review:
        """By default a side is `absent` if it has no answers, and has left, just come or missed the round."""
        count = len(self.sides)
        unlisted = range(max(len(entry.sides), count - len(self.latecomers)), count)
        entry = Entry(entry.table, [*entry.sides, *({} for _ in unlisted)])
        if absent is None:
            missed = self.absent_from(self.rounds[round - 1][-1]) if 0 < round <= len(self.rounds) else ()
            blank = (
                side
                for side, own in enumerate(entry.sides)
                if all(each in (None, "") for each in own.values())
            )
            absent = [side for side in blank if side in (*self.left_early, *missed, *unlisted)]
        read, missing = self.scorer.form().read(entry, self.sides, absent)
        if not (playing := [side for side in range(count) if side not in absent]):
            raise PadRefusal("bad-entry", "Somebody must have played it.")
        totals, theirs = self.progress(round - 1).totals, read.among(playing)
        scorer = self.scorer.at(round, totals).among(playing)
        questions = [] if missing else list(dict.fromkeys(scorer.questions(theirs, round, scorer.totals)))
        scored = dict(zip(playing, scorer.score(theirs), strict=True))
        stored = [scored.get(side, []) for side in range(count)]
        lines = stored if missing else self._landed(self.with_absent(stored, absent), totals)
        return Review(read, lines, missing, questions, list(absent), stored)

    def _landed(self, lines: Lines, before: Sequence[int]) -> Lines:
        pairs = zip(lines, before, strict=True)
        return [side + self.scorer.landing(total + points_of(side)) for side, total in pairs]
