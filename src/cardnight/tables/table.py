"""A table's state, and how a move, an undo and a deal change it."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from operator import countOf
from typing import Any, NamedTuple

from cardnight.engine.cards import HIDDEN
from cardnight.engine.catalogue import read_rules, write_rules
from cardnight.engine.errors import IllegalMove, NotFound, NotNow, NotSeated
from cardnight.engine.events import Move
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.rules_sheet import RulesSheet, write_rules_sheet
from cardnight.engine.modes import Mode
from cardnight.engine.offers import notation
from cardnight.engine.series import FinishedRound, Series
from cardnight.engine.shuffles import Shuffler
from cardnight.tables import log
from cardnight.tables.offers import READY, TextOrOffer
from cardnight.tables.participants import USUAL_BOT, Participants
from cardnight.tables.people import Person
from cardnight.tables.settings import Settings


class Change(NamedTuple):
    """What a command did, for the log. `finished` is the round that it ended."""

    kind: str
    body: dict[str, Any]
    finished: FinishedRound | None = None


@dataclass
class Table:
    """A value: `commands.apply` changes only a copy of it."""

    id: str
    rules: Rules
    participants: Participants
    seq: int = 0
    settings: Settings = field(default_factory=Settings)
    series: Series | None = None
    house: dict[str, Any] | None = None  # the differences from the preset, as they were asked for
    game: int = 1  # Play again counts up
    earlier: list[dict[str, Any]] = field(default_factory=list)  # the latest games' results
    ended: bool = False  # by the host, before its last round
    not_ready: list[int] = field(default_factory=list)  # between rounds
    # By seat: the oldest `seq` that a move may carry.
    fresh_from: list[int] = field(default_factory=list)
    # The latest mover's moves that can be undone, each with the game as it was before.
    undoable: list[dict[str, Any]] = field(default_factory=list)
    moved_at: float = 0  # bots' pauses and the clock count from it
    last_said: dict[str, Any] | None = None  # in the chat
    adjustments: list[dict[str, Any]] = field(default_factory=list)  # this game's
    proposal: dict[str, Any] | None = None  # the latest question to the table: see proposals.py
    learnt: list[str] = field(default_factory=list)  # the rules that have been changed here, by name
    changed_in: list[int] | None = None  # the game and round of the latest such change
    # A server's copy of a table that a device is playing. It waits, until any command takes it over.
    on_device: bool = False
    mode: Mode = field(default_factory=Mode)
    # Given with the command that is being applied, and never stored.
    now: float = field(default=0, compare=False)
    seed: int | None = field(default=None, compare=False)

    def copy(self) -> "Table":
        """A copy for a command to change. What is not copied here is only ever replaced."""
        other = Table(**vars(self))
        other.participants, other.series = self.participants.copy(), self.series and self.series.copy()
        other.not_ready, other.fresh_from, other.undoable = (
            self.not_ready[:],
            self.fresh_from[:],
            self.undoable[:],
        )
        other.mode = deepcopy(self.mode) if self.mode.key else self.mode
        return other

    @property
    def status(self) -> str:
        return "waiting" if self.series is None else "over" if self.series.over or self.ended else "playing"

    @property
    def round(self) -> int:
        return self.series.state.start.round if self.series else 0

    @property
    def round_on_the_felt(self) -> int:
        """Between rounds the next one is dealt already, but the finished one is shown."""
        return self.round - bool(self.not_ready)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.series is None or self.ended:
            return ()
        return tuple(self.not_ready) or self.series.state.to_act

    @property
    def bots_to_act(self) -> dict[int, str]:
        """Stand-ins too."""
        due = {seat: self.participants.seats[seat] for seat in self.to_act}
        return {
            seat: each.bot or USUAL_BOT for seat, each in due.items() if each and not each.plays_in_person
        }

    @property
    def coming_rules(self) -> Rules:
        """Those of the next round or game."""
        return (self.series and self.series.next_rules) or self.rules

    def waits_for(self, person: Person) -> bool:
        return person.plays_in_person and self.participants.seat_of(person) in self.to_act

    @property
    def winners(self) -> tuple[int, ...]:
        if self.series is None or self.status != "over":
            return ()
        return self.series.leaders if self.series.scores or any(self.series.totals) else ()

    @property
    def counts(self) -> bool:
        """Whether the game's result belongs in its players' own figures."""
        return self.status == "over" and not self.ended and not self.mode.is_practice

    def sheet(self) -> RulesSheet:
        return write_rules_sheet(self.rules, len(self.participants.seats), other_counts=False)

    def waited(self, now: float) -> float:
        """Seconds since the latest move."""
        return max(0, now - self.moved_at)

    def time_left(self, now: float) -> float | None:
        """Seconds on the clock, if there is one and a person is on it. It goes below zero."""
        if self.settings.clock is None or len(self.to_act) == len(self.bots_to_act):
            return None
        return self.settings.clock - self.waited(now)

    @property
    def has_timer(self) -> bool:
        """Whether it can move on without a person: by a bot's move, or by its clock."""
        return not self.on_device and (bool(self.bots_to_act) or self.time_left(0) is not None)

    def restart_clock(self) -> None:
        self.moved_at = self.now

    def skip_ready_if_slow(self) -> None:
        """Each person reads the round's scores when they next come. One who plays alone holds up nobody."""
        players = self.participants.players
        if self.settings.slow and self.not_ready and sum(not each.bot for each in players) > 1:
            for seat in self.not_ready:
                players[seat].scores_unread = True
            self.not_ready, self.undoable = [], []
            self.fresh_from = [self.seq + 1] * len(players)
            self.restart_clock()

    def make_host(self, person_id: int) -> None:
        participants = self.participants
        participants.host, participants.host_acted_at = person_id, self.now
        participants.former_host = None if person_id == participants.former_host else participants.former_host

    def legal_moves(self, seat: int | None, simple: bool = False) -> list[Move | str]:
        """`simple` leaves out those that take a search to find."""
        series = self.series
        if series is None or seat is None or seat not in self.to_act:
            return []
        if scripted := self.mode.scripted_move:
            return [scripted]
        if self.not_ready:
            return [READY]
        return ((simple and series.game.simple_moves) or series.game.legal_moves)(series.state, seat)

    def may_undo(self, seat: int | None) -> bool:
        return bool(self.undoable) and self.undoable[-1]["seat"] == seat

    def viewer(self, token: str | None) -> Person | None:
        if token is None and self.settings.closed:
            raise NotSeated("table-closed", "The host has closed this table to newcomers.")
        return None if token is None else self.participants.holder(token)

    def seat_of(self, person: Person) -> int:
        if (seat := self.participants.seat_of(person)) is None:
            raise NotSeated("only-watching", "You are watching. The host can give you a seat.")
        return seat

    def notice(self, kind: str, person: Person, **details: object) -> Change:
        """A change that is not a move, and whom it concerns."""
        about = {"person": person.id, "name": person.name, "seat": self.participants.seat_of(person)}
        return Change(kind, {**about, **details})

    def start(self, position: Mapping[str, object] | None = None) -> Change:
        seats = self.participants.seats
        if self.series:
            raise NotNow("already-started", "The game has started already.")
        if empty := seats.count(None):
            raise NotNow("seats-empty", f"{empty} of the {len(seats)} seats must still be filled.")
        shuffler = self.shuffler() if position is None else Shuffler(self.seed)
        self.series = Series.begin(self.rules, len(seats), shuffler, position)
        self.fresh_from = [self.seq + 1] * len(seats)
        self.restart_clock()
        dealt = {"position": position, "shuffles": log.write_shuffles(shuffler)}
        return Change("start", {"rules": write_rules(self.rules), "players": len(seats), **dealt})

    def game_in_play(self) -> Series:
        if self.series is None:
            raise NotNow("not-started", "The game has not started yet.")
        if self.status == "over":
            raise IllegalMove("game-over", "The game is over.")
        return self.series

    def finished_game(self, game: int | None) -> int:
        """That game's number, or the latest's, if its record may be shown."""
        game = self.game if game is None else game
        if not 1 <= game <= self.game:
            raise NotFound("no-such-game", f"This table has had games 1 to {self.game}, not {game}.")
        if game == self.game and self.status != "over":
            raise NotNow(
                "not-over", "The record shows every card, so it is served only once the game is over."
            )
        return game

    def check(self, seat: int, move: str) -> None:
        series = self.game_in_play()
        self._check_readiness(seat, move)
        if not self.not_ready:
            series.check(seat, move)

    def check_may_play(self, seat: int) -> None:
        self._check_readiness(seat, "")
        self.game_in_play().check_turn(seat)

    def move(self, person: Person, seq: int, move: TextOrOffer) -> Change:
        """A person's own move, which also takes their seat back from a stand-in."""
        person.stand_in, person.last_sent, person.scores_unread = None, seq, False
        return self._move(self.seat_of(person), seq, notation(move))

    def bot_move(self, seat: int, seq: int, move: str) -> Change:
        if seat not in self.bots_to_act:
            raise NotNow("stale", "No bot has this move to make.")
        stood_in = self.participants.players[seat].bot is None
        change = self._move(seat, seq, move)
        return change._replace(body={**change.body, "stand_in": True}) if stood_in else change

    def allowed_move(self, seat: int, move: str) -> Change:
        """One that the rules refuse, and that the table has agreed to."""
        change = self._move(seat, self.seq, move, allowed=True)
        return change._replace(body={**change.body, "allowed": True})

    def undo(self, person: Person, seq: int) -> Change:
        seat = self.seat_of(person)
        self.check_fresh(seat, seq)
        if not self.may_undo(seat):
            raise IllegalMove(
                "cannot-undo",
                "You can undo your move until someone else moves, unless it showed you a new card.",
            )
        undone = self.undoable.pop()
        self.rules = read_rules(undone["rules"]) if "rules" in undone else self.rules
        self.series, self.not_ready = Series.restore(self.rules, undone["before"]), []
        self.mode.after_undo(self.round)
        self.fresh_from = [self.seq + 1] * len(self.participants.seats)
        person.stand_in, person.last_sent = None, seq
        self.restart_clock()
        return self.notice("undo", person, undone=undone["seq"])

    def _move(self, seat: int, seq: int, move: str, allowed: bool = False) -> Change:
        self.check_fresh(seat, seq)
        self.game_in_play()
        self._check_readiness(seat, move)
        acting = self.to_act
        if self.not_ready:
            self.not_ready.remove(seat)
            self.undoable = []
            change = Change("ready", {"seat": seat})
        else:
            change = self._play(seat, move, allowed)
        for each in (seat, *set(self.to_act).difference(acting)):
            self.fresh_from[each] = self.seq + 1
        mover = self.participants.players[seat]
        turn_is_over = seat not in self.to_act or change.kind == "ready" or change.finished
        if mover.stand_in == "turn" and turn_is_over:
            mover.stand_in = None
        self.restart_clock()
        return change

    def shuffler(self) -> Shuffler:
        return self.mode.shuffler(self.rules, self.round) or Shuffler(self.seed)

    def check_fresh(self, seat: int, seq: int) -> None:
        if self.series is None:
            raise NotNow("not-started", "The game has not started yet.")
        if not self.fresh_from[seat] <= seq <= self.seq:
            raise NotNow("stale", "The table has changed since you last saw it. Look again, then move.")

    def _check_readiness(self, seat: int, move: str) -> None:
        if move.strip().lower() == READY:
            if not self.not_ready:
                raise IllegalMove("not-between-rounds", "Ready is said only between rounds.")
            if seat not in self.not_ready:
                raise IllegalMove("already-ready", "You are ready already. Wait for the others.")
        elif self.not_ready:
            raise IllegalMove("between-rounds", "The next round starts when everyone is ready.")

    def _play(self, seat: int, move: str, allowed: bool) -> Change:
        series, round = self.game_in_play(), self.round
        self.mode.before_move(series, seat, move)
        shuffler = self.shuffler()
        shuffler.start_round(round)
        before = series.copy()
        adjustments = [(each["side"], each["points"]) for each in self.adjustments if each["round"] == round]
        event, finished = series.play(seat, move, shuffler, allowed, adjustments)
        earlier = self.undoable if self.may_undo(seat) else []
        # A shuffle hides cards, which could mask that another was shown.
        showed_a_card = finished or shuffler.orders[0] or _unseen(series, seat) != _unseen(before, seat)
        binding = str(event.move).split()[0] in series.game.binding
        final = binding or (showed_a_card and not self.mode.undoes_anything)
        self.undoable = (
            [] if final else [*earlier, {"seat": seat, "seq": self.seq + 1, "before": before.snapshot()}]
        )
        if series.rules is not before.rules:
            if self.undoable:
                self.undoable[-1]["rules"] = write_rules(before.rules)
            self.rules = series.rules
        mover = self.participants.players[seat]
        self.mode.after_move(series, round, not mover.plays_in_person, finished is not None)
        if finished and not series.over:
            self.pause_between_rounds()
        # The seat may be someone else's by the time that this is read.
        body = {**log.write_move(event, shuffler), "person": mover.id, "name": mover.name}
        return Change("move", body | ({"adjusted_first": True} if finished and adjustments else {}), finished)

    def pause_between_rounds(self) -> None:
        self.not_ready = [number for number, each in enumerate(self.participants.players) if not each.bot]
        self.undoable = self.undoable if self.not_ready else []
        self.skip_ready_if_slow()


def _unseen(series: Series, seat: int) -> int:
    return countOf(series.state.seen_by(seat).cards(), HIDDEN)
