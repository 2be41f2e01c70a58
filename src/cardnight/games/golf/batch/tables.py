"""A batch of Golf tables, and the threads that play them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np

from cardnight.engine.cards import NO_RANK
from cardnight.engine.rl_batch import Array
from cardnight.engine.rl_encoding import Encoding
from cardnight.games.golf.batch import opponents, play, views
from cardnight.games.golf.batch.state import HOLE, NOBODY, SEAT, State, terms_of
from cardnight.games.golf.bots.turns import Board


class Tables:
    """Golf's `Batch`."""

    def __init__(self, encoding: Encoding, count: int, threads: int = 1) -> None:
        self.rules, self.terms = encoding.rules, terms_of(encoding.rules, encoding.players)
        self._sizes = encoding.layout.low.size, len(encoding.actions)
        parts = encoding.layout.split(np.arange(self._sizes[0]))
        self._places = views.Places(
            *(int(parts[name].min()) if name in parts else 0 for name in views.Places._fields)
        )
        self.state = State(
            np.zeros(count, HOLE).view(np.recarray),
            np.zeros((count, encoding.players), SEAT).view(np.recarray),
            np.zeros((count, len(self.terms.pack)), np.int8),
        )
        self._shares = [slice(*ends) for ends in pairwise(count * n // threads for n in range(threads + 1))]
        self._pool = ThreadPoolExecutor(threads)

    @property
    def seats(self) -> Array:
        return self.state.holes["seat"].astype(np.int64)

    @property
    def over(self) -> Array:
        return self.state.holes["over"].copy()

    def seed(self, luck: np.random.Generator) -> None:
        self.state.holes["luck"] = luck.integers(1, 2**63, len(self.state.holes))

    def first_masked(self, actions: Array) -> int:
        return play.first_masked(self.terms.slots, self.state.holes, actions)

    def play(self, actions: Array, rewards: Array) -> None:
        self._in_shares(partial(play.play, self.terms), actions, rewards)

    def observe(self, seats: Array) -> tuple[Array, Array]:
        figures = np.zeros((len(seats), self._sizes[0]), np.int16)
        masks = np.zeros((len(seats), self._sizes[1]), np.int8)
        self._in_shares(partial(views.observe, self.terms, self._places), seats, figures, masks)
        return figures, masks

    def sample(self) -> Array:
        actions = np.empty(len(self.state.holes), np.int64)
        play.sample(self.terms.slots, self.state.holes, actions)
        return actions

    def bot(self, level: str, luck: np.random.Generator) -> Callable[[Array], Array]:
        return partial(opponents.choose, self, level, luck)

    def board(self, tables: Array) -> Board:
        """What the seat to act knows, at each of these tables."""
        terms, holes, count = self.terms, self.state.holes[tables], len(tables)
        copies = np.bincount(terms.pack, minlength=NO_RANK).astype(np.float32)
        board = Board(
            self.rules,
            turns=holes["turns"].astype(np.float32),
            grids=np.full((terms.slots, terms.players, count), NO_RANK),
            blind=np.empty((terms.players, count), np.int64),
            unseen=copies[:, None].repeat(count, 1),
            card=np.empty(count, np.int64),
            last=(holes["ender"] != NOBODY) | (holes["turns"] + terms.players >= terms.most_turns),
        )
        views.look(terms, self.state, tables, board.grids, board.blind, board.unseen, board.card)
        return board

    def _in_shares(self, work: Callable[..., None], *arrays: Array) -> None:
        """Threads are enough, because the kernels let go of the interpreter."""
        own, *others = (
            (State(*(each[share] for each in self.state)), *(each[share] for each in arrays))
            for share in self._shares
        )
        running = [self._pool.submit(work, *arguments) for arguments in others]
        work(*own)
        for each in running:
            each.result()
