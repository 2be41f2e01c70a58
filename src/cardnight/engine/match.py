"""`Match`, the Python API's game: it checks every move, and keeps the history for views and records."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Event, Move, Played, seen_after
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.kinds import plain
from cardnight.engine.house_rules.rules_file import find_rules
from cardnight.engine.record import Record, RecordedRound, read_step
from cardnight.engine.series import FinishedRound, Series
from cardnight.engine.shuffles import Shuffler
from cardnight.engine.view import View
from cardnight.engine.words import quoted


def _shuffler(seed: int | None) -> Shuffler:
    if seed is not None and (isinstance(seed, bool) or not hasattr(seed, "__index__")):
        raise ValueError(f"seed must be a whole number, not {quoted(seed)}.")
    return Shuffler(None if seed is None else int(seed))


class Match:
    """A whole game under one set of house rules."""

    # Attributes, since a loop reads them at every move.
    to_act: tuple[int, ...]  # the seats that may move now, ascending; empty when the game is over
    over: bool

    def __init__(
        self,
        rules: str | PathLike[str] | Rules,
        players: int | None = None,
        seed: int | None = None,
        house: Mapping[str, object] | None = None,
        position: Mapping[str, object] | None = None,
    ) -> None:
        """`rules` is a preset's name, a rules file's path or the `rules` of another match.

        `players` defaults to the usual number. With no `seed`, shuffles come from the system's secure
        source. Bad settings raise `ValueError`.
        """
        shuffler = _shuffler(seed)
        chosen = find_rules(rules)
        chosen = chosen if house is None else chosen.with_house(house)
        players = chosen.default_players() if players is None else players
        self._begin(chosen, players, shuffler, position)

    def _begin(
        self, rules: Rules, players: int, shuffler: Shuffler, position: Mapping[str, object] | None
    ) -> None:
        self._open(Series.begin(rules.for_players(players), players, shuffler, position), shuffler)
        self._position = plain(position)

    def _open(self, series: Series, shuffler: Shuffler) -> None:
        self._series, self._shuffler, self._first_rules = series, shuffler, series.rules
        self.to_act, self.over = series.state.to_act, series.state.over
        self._position, self._sampled = None, False
        self._earlier: tuple[list[Played], ...] = ()  # the moves of the rounds before this one
        self._played: list[Played] = []
        self._seen: dict[int | None, tuple[Event, ...]] = {}  # this round's, as far as each seat has looked
        self._finished: tuple[Event, FinishedRound] | None = None  # the latest round, and its last move
        self._loaded: dict[int, RecordedRound] = {}  # from a record, by the round's index

    @property
    def rules(self) -> Any:
        """Every house rule as an attribute, resolved for this many players."""
        return self._series.rules

    @property
    def players(self) -> int:
        return self._series.players

    @property
    def scores(self) -> tuple[tuple[int, ...], ...]:
        """For each finished round, its score by side."""
        return self._series.scores

    @property
    def totals(self) -> tuple[int, ...]:
        return self._series.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning sides. Empty until the game is over."""
        return self._series.winners

    def legal_moves(self, seat: int | None) -> list[Any]:
        """Moves that `play` accepts: all of them, or a selection where melds combine without bound."""
        if type(seat) is int and seat in self.to_act:
            series = self._series
            return series.game.legal_moves(series.state, seat)
        return [] if seat is None else self._series.legal_moves(self._seat(seat))

    def check(self, seat: int, move: str | Move) -> None:
        """Raise `IllegalMove` unless `play` would accept the move."""
        self._series.check(self._seat(seat), move)

    def play(self, seat: int, move: str | Move) -> None:
        """Make a move, or raise `IllegalMove` and change nothing. The next round is dealt at once."""
        series = self._series
        if type(seat) is not int or seat not in self.to_act:
            seat = self._seat(seat)
            series.check_turn(seat)
        game, state = series.game, series.state
        read = game.read_move(move)
        self._played.append((seat, read, tuple(game.play(state, seat, read, self._shuffler))))
        if state.over:
            self._finish_round()
        self.to_act = series.state.to_act

    def view(self, seat: int | None) -> View:
        """What this seat has seen. `None` is a spectator."""
        if seat is not None and (type(seat) is not int or seat not in self.to_act):
            seat = self._seat(seat)
        seen = self._seen[seat] = seen_after(self._seen.get(seat, ()), self._played, seat)
        return self._series.view(seat, seen)

    def copy(self) -> Self:
        """The same game, hidden cards and all, to be played on by itself."""
        other = object.__new__(type(self))
        other._open(self._series.copy(), self._shuffler.copy())
        other._position, other._sampled, other._loaded = self._position, self._sampled, self._loaded
        other._earlier, other._played, other._seen = self._earlier, self._played[:], self._seen.copy()
        other._finished, other._first_rules = self._finished, self._first_rules
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    @classmethod
    def sample(cls, view: View, seed: int | None = None) -> Self:
        """A whole game that agrees with all that the view's seat has seen. The rest is dealt at random."""
        if not isinstance(view, View):
            raise ValueError(f"view must be a View, not {quoted(view)}.")
        match, shuffler = cls.__new__(cls), _shuffler(seed)
        match._open(Series.sample(view, shuffler), shuffler)
        match._played, match._seen, match._sampled = list(view.events), {view.seat: view.events}, True
        return match

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game record. It shows every card, so keep it from the players until the game is over."""
        if self._sampled:
            raise ValueError("A sampled match has no record, since it was not played from a deal.")
        played = zip(
            self._shuffler.orders, (*self._earlier, self._played), (*self.scores, None), strict=False
        )
        rounds = []
        for index, (orders, events, scores) in enumerate(played):
            loaded = self._loaded.get(index, RecordedRound())
            moves = loaded.moves + [f"{seat} {move}" for seat, move, _ in events[len(loaded.moves) :]]
            rounds.append(replace(loaded, shuffles=orders, moves=moves, scores=scores))
        Record(self._first_rules, self.players, rounds, self._shuffler.seed, self._position).save(Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Replay a game record, checking every move and score. Play can go on from its end."""
        return cls._from_record(Record.load(Path(path)), str(path))

    @classmethod
    def _from_record(cls, record: Record, file_name: str) -> Self:
        match = cls.__new__(cls)
        shuffler = Shuffler(record.seed)
        shuffler.follow(order for each in record.rounds for order in each.shuffles)
        try:
            match._begin(record.rules, record.players, shuffler, record.position)
            for index, recorded in enumerate(record.rounds):
                match._replay(index, recorded)
        except ValueError as error:
            raise ValueError(f"{file_name}: {error}") from None
        shuffler.stop_following()
        return match

    def _finish_round(self, adjustments: Iterable[tuple[int, int]] = ()) -> None:
        self._finished = Event(*self._played[-1]), self._series.finish_round(self._shuffler, adjustments)
        self.over = self._series.over
        if not self.over:
            self._earlier += (self._played,)
            self._played, self._seen = [], {}

    def _seat(self, seat: int) -> int:
        """A plain int, also for NumPy's."""
        if not (hasattr(seat, "__index__") and 0 <= seat < self.players):
            raise IllegalMove("no-such-seat", f"Seats are 0 to {self.players - 1}, not {quoted(seat)}.")
        return int(seat)

    def _replay(self, index: int, recorded: RecordedRound) -> None:
        series, place = self._series, f"round {self._series.state.start.round}"
        for side, label, _ in recorded.adjustments:
            if recorded.scores is None or not 0 <= side < len(self.totals):
                raise ValueError(f"{place}: the adjustment {quoted(label)} has no score to go on.")
        self._replay_changes(index, recorded, 0)
        for number, step in enumerate(recorded.moves, 1):
            seat, move, allowed = read_step(step)
            try:
                if len(self.scores) != index:
                    raise IllegalMove("round-over", "The round is over by then.")
                if seat not in map(str, range(self.players)):
                    raise IllegalMove("no-such-seat", "A move starts with the number of a seat.")
                self._played.append(series.make(int(seat), move, self._shuffler, allowed))
            except IllegalMove as refusal:
                raise ValueError(f"{place}, move {number}, {quoted(step)}: {refusal}") from None
            if series.state.over:
                self._finish_round(recorded.adjustments_made(first=True))
            self._replay_changes(index, recorded, number)
        for side, points in recorded.adjustments_made(first=False) if len(self.scores) == index + 1 else ():
            series.adjust(side, points)
        self._loaded[index], self.to_act = recorded, series.state.to_act
        played = self.scores[index] if index < len(self.scores) else None
        if played != recorded.scores:
            said, found = (
                quoted(list(scores)) if scores else "no score yet" for scores in (recorded.scores, played)
            )
            raise ValueError(f"{place}: the record says {said}, but its moves give {found}.")

    def _replay_changes(self, index: int, recorded: RecordedRound, moves: int) -> None:
        for after, when, rules in recorded.changes:
            if after == moves:
                if len(self.scores) != index or self.over:
                    raise ValueError(f"round {index + 1}: a change of rules comes after the round's end.")
                self._series.change_rules(rules.for_players(self.players), when, self._shuffler)

    def __repr__(self) -> str:
        return f"<Match {self.rules.name}, {self.players} players, round {self._series.state.start.round}>"
