"""The rounds of one game: whose move it is, the totals, and when it ends. It keeps no history of moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import add
from typing import Any, NamedTuple, Self

from cardnight.engine.catalogue import GAMES, read_rules, write_rules
from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Event
from cardnight.engine.game import AnyGame, ScoreLine, Start, State
from cardnight.engine.house_rules.base import MOST_PLAYOFFS, Rules
from cardnight.engine.house_rules.kinds import ListOf, Number
from cardnight.engine.positions import Position, bad_position
from cardnight.engine.rule_changes import When, deals_alike, restored, same_sides, under
from cardnight.engine.shuffles import Shuffler
from cardnight.engine.snapshots import write_state
from cardnight.engine.view import View


class FinishedRound(NamedTuple):
    state: State
    lines: list[list[ScoreLine]]  # by side


@dataclass(slots=True)
class Series:
    """A game in progress, with no history. `Match` and the tables each wrap one."""

    rules: Rules
    game: AnyGame
    state: State  # the round in play; once the game is over, its last
    totals: tuple[int, ...]
    scores: tuple[tuple[int, ...], ...] = ()
    playoff: int = 0  # which round of a playoff this is
    next_rules: Rules | None = None  # agreed, but waiting for the next round
    # The game as if it had ended with the last round. An adjustment may yet make it so, until the next move.
    ending: "Series | None" = field(default=None, compare=False)

    @classmethod
    def begin(
        cls, rules: Rules, players: int, shuffler: Shuffler, table: Mapping[str, object] | None
    ) -> Self:
        """Deal round 1, or set up a position. The rules are resolved for these players already."""
        game, totals = GAMES[rules.family], (0,) * rules.sides(players)
        if table is None:
            shuffler.start_round(1)
            return cls(rules, game, game.deal(rules, Start(players, 1, totals, 0), shuffler), totals)
        position = Position(table)
        position.number("seat", 0, players - 1, None)  # whose view it was makes no difference
        if position.flag("over"):
            raise ValueError("position: this game is already over.")
        playoffs = MOST_PLAYOFFS if rules.tie == "playoff" else 0
        number = position.number("round", 1, rules.rounds + playoffs, 1)
        playoff = position.number("playoff", 0, playoffs, max(number - rules.rounds, 0))
        if number - playoff > rules.rounds:
            raise bad_position("playoff", f"must be at least {number - rules.rounds} in round {number}.")
        given = position.get("totals", ListOf(Number(-(10**9), 10**9), 0, len(totals)), ())
        totals = given + totals[len(given) :]
        shuffler.start_round(number)
        start = Start(players, number, totals, (number - 1) % players)
        return cls(rules, game, game.read_position(rules, start, position, shuffler), totals, playoff=playoff)

    @classmethod
    def sample(cls, view: View, shuffler: Shuffler) -> Self:
        """A game that agrees with a view, with the unseen cards dealt afresh."""
        game, state = GAMES[view.rules.family], view._state.clone()
        shuffler.start_round(state.start.round)
        if game.deal_unseen is not None:
            game.deal_unseen(state, view.events, shuffler)
        elif not state.over:
            state = game.read_position(
                view.rules, state.start, Position(game.write_position(state)), shuffler
            )
        return cls(view.rules, game, state, view._totals, playoff=view._playoff)

    def copy(self) -> "Series":
        so_far = self.totals, self.scores, self.playoff, self.next_rules, self.ending
        return Series(self.rules, self.game, self.state.clone(), *so_far)

    @property
    def players(self) -> int:
        return self.state.start.players

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def leaders(self) -> tuple[int, ...]:
        best = min(self.totals) if self.game.lowest_wins(self.rules) else max(self.totals)
        return tuple(side for side, total in enumerate(self.totals) if total == best)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.over else ()

    def legal_moves(self, seat: int) -> list[Any]:
        return self.game.legal_moves(self.state, seat) if seat in self.state.to_act else []

    def check(self, seat: int, move: object) -> None:
        self.check_turn(seat)
        self.game.check(self.state, seat, self.game.read_move(move))

    def check_turn(self, seat: int) -> None:
        to_act = self.state.to_act
        if not to_act:
            raise IllegalMove("game-over", "The game is over.")
        if seat not in to_act:
            raise IllegalMove("not-your-turn", "It is not your turn. Wait for the others to play.")

    def check_allowed(self, seat: int, move: object) -> str:
        """What a move would do if the table allowed it once, in words that name no card."""
        self.check_turn(seat)
        if self.game.allowance is None:
            raise IllegalMove("cannot-allow", "This game has no move that can be allowed once.")
        return self.game.allowance.check(self.state, seat, self.game.read_move(move))

    def make(self, seat: int, move: object, shuffler: Shuffler, allowed: bool = False) -> Event:
        """A move, without finishing a round that it ends. If it is `allowed`, the rules need not allow it."""
        self.check_turn(seat)
        game, read = self.game, self.game.read_move(move)
        if allowed and self.check_allowed(seat, read) and game.allowance:
            transfers = game.allowance.play(self.state, seat, read)
        else:
            transfers = game.play(self.state, seat, read, shuffler)
        self.ending = None
        return Event(seat, read, tuple(transfers))

    def play(
        self,
        seat: int,
        move: object,
        shuffler: Shuffler,
        allowed: bool = False,
        adjustments: Iterable[tuple[int, int]] = (),
    ) -> tuple[Event, FinishedRound | None]:
        event = self.make(seat, move, shuffler, allowed)
        return event, self.finish_round(shuffler, adjustments) if self.state.over else None

    def change_rules(self, rules: Rules, when: When, shuffler: Shuffler) -> None:
        """The rules are resolved for these players already."""
        if not same_sides(self.rules, rules, self.players):
            raise ValueError("a change of rules cannot change the game or its sides.")
        if when == "next-round":
            self.next_rules = rules
            return
        start = self.state.start
        if when == "now" and not deals_alike(self.rules, rules, start):
            raise ValueError("a change to the deal cannot begin in the middle of a round.")
        self.state = under(rules, self.state) if when == "now" else self.game.deal(rules, start, shuffler)
        self.rules = rules

    def adjust(self, side: int, points: int) -> None:
        """Add to the last finished round, before a move of the next."""

        def plus(figures: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(figure + points * (index == side) for index, figure in enumerate(figures))

        self.scores, self.totals = (*self.scores[:-1], plus(self.scores[-1])), plus(self.totals)
        if not self.over:
            self.state.start = self.state.start._replace(totals=self.totals)
            self.game.settle(self.state)

    def settle(self, shuffler: Shuffler) -> None:
        """Decide afresh, after an adjustment, whether the last finished round ended the game."""
        if self.over:
            self._go_on(shuffler)
        elif self.ending:
            ending = replace(self.ending, totals=self.totals, scores=self.scores)
            if (playoff := ending._next_playoff()) is not None:
                self.playoff = playoff
            else:
                self.rules, self.state, self.playoff = ending.rules, ending.state, ending.playoff
                self.next_rules, self.ending = ending.next_rules, None

    def view(self, seat: int | None, events: tuple[Event, ...] = ()) -> View:
        return View(self.rules, seat, events, self.state.seen_by(seat), self.totals, self.playoff)

    def snapshot(self) -> dict[str, Any]:
        start, ending = self.state.start, self.ending
        rare: dict[str, Any] = {"next_rules": write_rules(self.next_rules)} if self.next_rules else {}
        if ending:
            rare["ending"] = ending.snapshot()
            rare["ending"] |= {} if ending.rules is self.rules else {"rules": write_rules(ending.rules)}
        return {
            **rare,
            "start": {**start._asdict(), "totals": list(start.totals)},
            "state": write_state(self.state),
            "totals": list(self.totals),
            "scores": [list(scores) for scores in self.scores],
            "playoff": self.playoff,
        }

    @classmethod
    def restore(cls, rules: Rules, stored: Mapping[str, Any]) -> Self:
        game = GAMES[rules.family]
        start = Start(**{**stored["start"], "totals": tuple(stored["start"]["totals"])})
        scores = tuple(tuple(scores) for scores in stored["scores"])
        state = restored(rules, stored["state"], start)
        series = cls(rules, game, state, tuple(stored["totals"]), scores, stored["playoff"])
        if "next_rules" in stored:
            series.next_rules = read_rules(stored["next_rules"])
        if ending := stored.get("ending"):
            series.ending = cls.restore(read_rules(ending["rules"]) if "rules" in ending else rules, ending)
        return series

    def __reduce__(self) -> tuple[object, ...]:
        """A game's functions cannot be pickled, so it is found again by its rules."""
        return Series.restore, (self.rules, self.snapshot())

    def finish_round(self, shuffler: Shuffler, adjustments: Iterable[tuple[int, int]] = ()) -> FinishedRound:
        """`adjustments` are sides and points, which count toward ending the game."""
        state, lines = self.state, self.game.score(self.state)
        scores = _sums(lines)
        self.scores += (scores,)
        self.totals, self.ending = tuple(map(add, self.totals, scores)), None
        for side, points in adjustments:
            self.adjust(side, points)
        self._go_on(shuffler, scores)
        return FinishedRound(state, lines)

    def _next_playoff(self) -> int | None:
        """After a round: which round of a playoff comes next, 0 for an ordinary one, or None for none."""
        rules = self.next_rules or self.rules
        if not (self.playoff or self.state.start.round >= rules.rounds or rules.reached_target(self.totals)):
            return 0
        is_settled = rules.tie == "shared" or len(self.leaders) == 1 or self.playoff == MOST_PLAYOFFS
        return None if is_settled else self.playoff + 1

    def _go_on(self, shuffler: Shuffler, scores: tuple[int, ...] = ()) -> None:
        """Deal the next round, if there is one. It goes by the cards' own scores, whenever it is dealt."""
        if (playoff := self._next_playoff()) is None:
            return
        state, self.ending = self.state, replace(self)
        scores = scores or _sums(self.game.score(state))
        self.rules, self.next_rules, self.playoff = self.next_rules or self.rules, None, playoff
        totals = tuple(map(add, state.start.totals, scores))
        start = Start(self.players, state.start.round + 1, totals, self.game.next_starter(state, scores))
        shuffler.start_round(start.round)
        self.state = self.game.deal(self.rules, start, shuffler)
        self.state.start = start._replace(totals=self.totals)


def _sums(lines: list[list[ScoreLine]]) -> tuple[int, ...]:
    return tuple([sum([line.points for line in side]) for side in lines])
