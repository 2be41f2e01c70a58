"""Many holes of Golf played in step with each other, and what the network thought of each turn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.engine.rl_batch import RESTART, WAIT
from cardnight.games.golf.batch.state import DISCARD, DRAW, FLIP, KNOCK, OPENING, PASS, TAKE, TO_FLIP
from cardnight.games.golf.batch.tables import Tables
from cardnight.games.golf.bots.evaluators import Habits, Network
from cardnight.games.golf.bots.grids import RANK_NUMBERS, Array, Odds, survey
from cardnight.games.golf.bots.inputs import inputs
from cardnight.games.golf.bots.turns import NEVER, Board, Outcomes, Turn, evaluated
from cardnight.games.golf.encoding import GolfEncoding
from cardnight.games.golf.rules.house_rules import GolfRules

STARTS = np.array([DRAW, TAKE, KNOCK])  # in the order of `Turn.starts`
Player = Network | list[Habits]  # the habits of one seat, by hole


class Step(NamedTuple):
    """One seat's turn, in the holes still being played. Worths are the network's."""

    seat: int
    holes: Array
    board: Board
    features: Array  # of the outcome
    lead: Array  # of the outcome
    final: Array
    before: Array  # the worth of the turn before any card was seen
    after: Array  # the worth of the outcome
    unjudged: Array  # what the discard then turned out to add to that


def intentions(turn: Turn, valued: Turn) -> tuple[Array, Array, Array, Array]:
    """How a player would start, flip and rate each placing, and that turn's worth by `valued`."""
    start, flip, placings = turn.starts().argmax(0), turn.flips.argmax(0), turn.placings()
    if not turn.board.rules.discard_taken:
        placings[-1, -1] = NEVER
    really = valued.placings(valued.flips[flip, np.arange(len(flip))])
    meant = np.take_along_axis(really, placings.argmax(0)[None], 0)[0]
    return start, flip, placings, np.choose(start, [valued.expected(meant), meant[-1], valued.worth[-1, -1]])


class Holes:
    def __init__(self, rules: GolfRules, players: int, count: int, luck: np.random.Generator) -> None:
        self.rules, self.players, self.luck, self.count = rules, players, luck, count
        self.tables = Tables(GolfEncoding(rules.with_house({"rounds": 1, "tie": "shared"}), players), count)
        self.state = self.tables.state.holes
        self.tables.seed(luck)
        self._act(np.arange(count), RESTART)
        while (opening := np.flatnonzero(self.state["phase"] == OPENING)).size:
            self._act(opening, self.tables.bot("steady", luck)(opening))
        self.steps: list[Step] = []

    def play(self, seated: Sequence[Player], network: Network, straying: float = 0) -> Array:
        """Each seat's lead. Where the network plays, it strays from its best by about `straying` points."""
        while (playing := np.flatnonzero(~self.tables.over)).size:
            seat = len(self.steps) % self.players
            self._turn(seat, playing, seated[seat], network, straying)
        return self._leads()

    def _leads(self) -> Array:
        """A card that its owner never saw counts as average, which takes out some luck."""
        _, seats, cards = self.tables.state
        slots = np.arange(self.rules.slots)[:, None, None]
        known = (seats["face_up"] | seats["seen_by_owner"]).T >> slots & 1
        grids = np.where(
            known,
            cards.T[slots + len(slots) * np.arange(self.players)[:, None], np.arange(self.count)],
            NO_RANK,
        )
        seen = (grids == RANK_NUMBERS[:, None, None, None]).sum((1, 2)) + self.state["pile"].T
        copies = np.bincount(self.tables.terms.pack, minlength=NO_RANK)[:, None]
        odds = Odds(self.rules, (copies - seen).astype(np.float32))
        scores = survey(odds, grids.astype(int)).score
        ended = self.state["ender"] == np.arange(self.players)[:, None]
        stake = self.rules.ender_penalty / odds.unit + self.rules.ender_doubles * scores.clip(0)
        scores = scores + ended * (scores > scores.min(0)) * stake
        return (scores.sum(0) - scores) / (self.players - 1) - scores

    def luck_by_step(self) -> Array:
        """By step, seat and hole: what chance added to the lead. It is 0 on average."""
        luck = np.zeros((len(self.steps), self.players, self.count))
        for each, step in zip(luck, self.steps, strict=True):
            own = step.after + step.unjudged - step.before
            each[:, step.holes] = -own / (self.players - 1)
            each[step.seat, step.holes] = own
        return luck

    def _act(self, holes: Array, actions: Array | int) -> None:
        every = np.full(self.count, WAIT)
        every[holes] = actions
        self.tables.play(every, np.zeros((self.count, self.players), np.float32))

    def _turn(self, seat: int, holes: Array, player: Player, network: Network, straying: float) -> None:
        slots, each, cards = self.rules.slots, np.arange(len(holes)), self.tables.state.cards
        board = self.tables.board(holes)
        outcomes = Outcomes(board.with_each_draw())
        shown = inputs(outcomes)
        valued = Turn(board, evaluated(outcomes, lambda _: network.evaluate(shown)))
        turn = valued
        if player is not network:
            habits = np.array(player, np.float32)[np.tile(holes, NO_RANK + 1)]
            turn = Turn(board, evaluated(outcomes, Habits(*habits.T)))

        start, flip, placings, before = intentions(turn, valued)
        if player is network:
            placings += straying * self.luck.gumbel(size=placings.shape)

        start = STARTS[start]
        self._act(holes, start)
        row = np.where(start == DRAW, self.state["holding"][holes], NO_RANK).astype(int)
        option = np.where(start == KNOCK, slots + 1, placings[:, row, each].argmax(0))
        unjudged, swapping = np.zeros(len(holes)), option < slots

        slot = option[swapping]
        thrown, blind = (
            cards[holes[swapping], seat * slots + slot],
            board.grids[slot, 0, each[swapping]] == NO_RANK,
        )
        gifts = outcomes.gifts[0][:, -len(holes) :][:, swapping]
        unjudged[swapping] = 0.7 * blind * (gifts[-1] - gifts[thrown, np.arange(len(slot))])
        self._act(holes, np.select([swapping, option == slots], [FLIP + slots + option, DISCARD], WAIT))

        owing = self.state["phase"][holes] == TO_FLIP
        flipping, kept = owing & (flip < slots), valued.worth[slots]
        unjudged[flipping] = (kept[row, each] - valued.expected(kept))[flipping]
        option[flipping], row[flipping] = (
            flip[flipping],
            cards[holes[flipping], seat * slots + flip[flipping]],
        )
        self._act(holes, np.select([flipping, owing], [FLIP + flip, PASS], WAIT))

        outcome = (option, row * len(holes) + each)
        lead, final, after = outcomes.lead[outcome], outcomes.final[outcome], valued.worth[option, row, each]
        features = np.vstack([shown.own[:, *outcome], shown.shared[:, outcome[1]]]).T
        self.steps.append(Step(seat, holes, board, features, lead, final, before, after, unjudged * ~final))
