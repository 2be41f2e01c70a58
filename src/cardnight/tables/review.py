"""A game record, laid out to be stepped through with every card open."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from cardnight.engine.bots import coach
from cardnight.engine.cards import write_cards
from cardnight.engine.catalogue import write_rules
from cardnight.engine.errors import Invalid, NotFound
from cardnight.engine.events import Event
from cardnight.engine.files import decode
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.match import Match
from cardnight.engine.record import MOST_BYTES, Record, RecordedRound, read_step
from cardnight.engine.series import FinishedRound, Series
from cardnight.engine.shuffles import Order, Shuffler
from cardnight.engine.time_limit import LONGEST_SEARCH, OutOfTime, TimeLimit
from cardnight.tables.changing_rules import in_words
from cardnight.tables.new_table import mode_of
from cardnight.tables.offers import describe_advice
from cardnight.tables.table import Table
from cardnight.tables.views import show_event, show_finished

Json = dict[str, Any]

LONGEST_CHECK = 20  # seconds of processor time, for all the moves of one record
SPELL = 0.5  # seconds that the coach works before it reports, and lets others think


def read_record(data: bytes, file_name: str) -> Record:
    try:
        return Record.read(decode(data, MOST_BYTES, file_name), file_name)
    except ValueError as error:
        raise Invalid("bad-record", str(error)) from None


def open_review(record: Record, file_name: str, names: Sequence[str] = ()) -> "Review":
    try:
        return TimeLimit().run(LONGEST_CHECK, Review.of, record, file_name, names)
    except OutOfTime:
        raise Invalid("bad-record", f"{file_name}: its moves take too long to check.") from None
    except ValueError as error:
        raise Invalid("bad-record", str(error)) from None


def names_in(table: Table, game: int | None) -> list[str]:
    """Empty for a game so long ago that the table has forgotten them."""
    if game in (None, table.game):
        return [person.name for person in table.participants.players]
    return next((each["names"] for each in table.earlier if each["game"] == game), [])


class Marks(NamedTuple):
    found: list[Json]
    judged: int  # how many of the round's moves have been looked at


@dataclass
class ReviewedRound:
    """One round, which can be played again without the ones before it."""

    dealt: Series
    shuffles: Sequence[Order]  # those after the deal, up to the next round's
    recorded: RecordedRound
    earlier_rules: Rules  # those of the move before its first

    @property
    def number(self) -> int:
        return self.dealt.state.start.round

    def moves(self) -> Iterator[tuple[int, str, bool]]:
        return ((int(seat), move, allowed) for seat, move, allowed in map(read_step, self.recorded.moves))

    def play(self, series: Series, shuffler: Shuffler, index: int) -> tuple[Event, FinishedRound | None]:
        """One move, and the changes of rules that followed it."""
        seat, move, allowed = read_step(self.recorded.moves[index])
        played = series.play(int(seat), move, shuffler, allowed, self.recorded.adjustments_made(first=True))
        _change_rules(series, shuffler, self.recorded, index + 1)
        return played

    def begin(self) -> tuple[Series, Shuffler]:
        shuffler = Shuffler()
        shuffler.start_round(self.number)
        shuffler.follow(self.shuffles)
        return self.dealt.copy(), shuffler

    def show(self) -> Json:
        """The deal and the table after each move. Each step has only what differs from the one before."""
        series, shuffler = self.begin()
        last, finished = _open_table(series, None), None
        steps, told = [last], self.earlier_rules
        for index, (*_, allowed) in enumerate(self.moves()):
            rules, (event, finished) = series.rules, self.play(series, shuffler, index)
            now, shown_event = _open_table(series, finished), show_event(rules, event, allowed)
            if rules is not told:
                shown_event["after"], told = in_words(told, rules, series.players), rules
            steps.append({**_differences(last, now), "event": shown_event})
            last = now
        shown: Json = {"steps": steps, "finished": finished and self._show_finished(series, finished)}
        shown["rules"] = write_rules(self.dealt.rules)
        if deal_id := mode_of(series.rules).deal_id(self.dealt.state):
            shown["deal_id"] = deal_id
        return shown

    def _show_finished(self, series: Series, finished: FinishedRound) -> Json:
        shown = show_finished(series, finished)
        for side, label, points in self.recorded.adjustments:
            shown["lines"][side].append({"label": label, "points": points, "by_host": True})
        return {**shown, "scores": self.recorded.scores}

    def judge(self, first: int) -> Marks:
        """For one spell, from this move on. The coach sees only what the mover had seen."""
        series, shuffler = self.begin()
        seen: list[list[Event]] = [[] for _ in range(series.players)]
        found, until = [], None
        for index, (seat, move, allowed) in enumerate(self.moves()):
            if until and time.monotonic() > until:
                return Marks(found, index)
            if index >= first and not allowed:
                until = until or time.monotonic() + SPELL
                with suppress(OutOfTime):  # a hand too large to search gets no mark
                    if mark := TimeLimit().run(LONGEST_SEARCH, _mark, series, seat, tuple(seen[seat]), move):
                        found.append({"step": index, "seat": seat, **mark})
            event, _ = self.play(series, shuffler, index)
            for viewer, events in enumerate(seen):
                events.append(event.seen_by(viewer))
        return Marks(found, len(self.recorded.moves))


def _change_rules(series: Series, shuffler: Shuffler, recorded: RecordedRound, moves: int) -> None:
    for after, when, rules in recorded.changes:
        if after == moves:
            series.change_rules(rules.for_players(series.players), when, shuffler)


def _mark(series: Series, seat: int, seen: tuple[Event, ...], move: str) -> Json | None:
    view, legal = series.view(seat, seen), series.legal_moves(seat)
    if not (cost := round(coach.cost(view, legal, move), 1)):
        return None
    better, reason = coach.advise(view, legal)
    return {"cost": cost, "better": str(better), **describe_advice(series.rules, better, reason)}


@dataclass
class Review:
    names: Sequence[str]
    rounds: dict[int, ReviewedRound]
    marks: dict[int, Marks] = field(default_factory=dict)  # by round, as far as the coach has got

    @classmethod
    def of(cls, record: Record, file_name: str, names: Sequence[str] = ()) -> Self:
        """A record whose moves or scores are wrong is a `ValueError` that names the place."""
        rules = Match._from_record(record, file_name)._first_rules
        orders = [order for each in record.rounds for order in each.shuffles]
        shuffler = Shuffler()
        shuffler.follow(orders)
        series, rounds = Series.begin(rules, record.players, shuffler, record.position), {}
        for recorded in record.rounds:
            _change_rules(series, shuffler, recorded, 0)
            first = sum(map(len, shuffler.orders))
            reviewed = ReviewedRound(series.copy(), (), recorded, rules)
            for index in range(len(recorded.moves)):
                rules = series.rules
                reviewed.play(series, shuffler, index)
            for side, points in recorded.adjustments_made(first=False):
                series.adjust(side, points)
            reviewed.shuffles = orders[first : sum(map(len, shuffler.orders))]
            rounds[reviewed.number] = reviewed
            if series.over or recorded.scores is None:
                break
        return cls(names or [f"Player {letter}" for letter in ascii_uppercase[: record.players]], rounds)

    @property
    def size(self) -> int:
        return sum(len(each.recorded.moves) for each in self.rounds.values())

    def round(self, number: int) -> ReviewedRound:
        if number not in self.rounds:
            raise NotFound("no-such-round", f"This game has no round {number}.")
        return self.rounds[number]

    @property
    def first_deal(self) -> Series:
        return self.rounds[min(self.rounds)].dealt

    def show(self) -> Json:
        series = self.first_deal
        sides = len(series.totals)
        return {
            "rules": write_rules(series.rules),
            "round_word": series.game.wording.round_word.lower(),
            "low_wins": series.game.low_wins,
            "seats": [
                {"seat": seat, "side": seat % sides, "name": name} for seat, name in enumerate(self.names)
            ],
            "rounds": [
                {
                    "round": number,
                    "moves": len(each.recorded.moves),
                    "totals": each.dealt.totals,
                    "scores": each.recorded.scores,
                }
                for number, each in self.rounds.items()
            ],
        }


def _open_table(series: Series, finished: FinishedRound | None) -> Json:
    state: Any = finished.state if finished else series.state
    stock = write_cards(reversed(state.stock))
    return {
        "view": {"round": state.start.round, **series.game.write_position(state), "stock": stock},
        "facts": series.game.facts(state, None),
        "to_act": state.to_act,
    }


def _differences(last: Json, now: Json) -> Json:
    """A key that has gone is null."""
    return now | {
        part: {
            key: now[part].get(key)
            for key in last[part] | now[part]
            if now[part].get(key) != last[part].get(key)
        }
        for part in ("view", "facts")
    }
