"""Golf in numbers. Only ranks are shown, unless a score line asks for suits."""

from collections.abc import Iterator

import numpy as np

from cardnight.engine.cards import NO_RANK, RANK, RANKS, SUITS
from cardnight.engine.rl_encoding import Encoding
from cardnight.engine.rl_layout import Part, Parts, count_ranks
from cardnight.games.golf.play.moves import DISCARD, DRAW, FLIPS, KNOCK, PASS, PEEKS, SWAPS, TAKE
from cardnight.games.golf.play.patterns import needs_suits
from cardnight.games.golf.play.state import Hole
from cardnight.games.golf.rules.house_rules import GolfRules

PHASES = ("opening", "draw", "drawn", "taken", "flip")
_NUMBERED = ("grids", "holding", "top", "phase")


class GolfEncoding(Encoding):
    def _actions(self) -> Iterator[str]:
        slots = self.rules.slots
        peeks = PEEKS[:slots] if any(self.rules.values_of("peeks")) else ()
        return map(str, (DRAW, TAKE, DISCARD, PASS, KNOCK, *FLIPS[:slots], *SWAPS[:slots], *peeks))

    def _parts(self) -> Iterator[Part]:
        slots = (self.players, self.rules.slots)
        yield Part("grids", (*slots, len(RANKS) + 1))
        yield Part("face_up", slots)
        if self.rules.has_looks:
            yield Part("seen_by_owner", slots)
            yield Part("seen_by_all", slots)
        yield Part("holding", (len(RANKS) + 1,))
        yield Part("top", (len(RANKS),))
        yield Part("discards", (len(RANKS),), self.cards)
        yield Part("phase", (len(PHASES),))
        yield Part("ender", (self.players,))
        yield Part("turns", high=(max(self.rules.values_of("turn_limit")) + 1) * self.players)
        if any(map(needs_suits, self.rules.lines)):
            yield Part(
                "suits", (self.players * self.rules.slots + 2, len(SUITS))
            )  # the grids, the hand, the top

    def _fill(self, parts: Parts, hole: Hole, seat: int, draft: None) -> None:
        slots = range(self.rules.slots)
        for place, grid in enumerate(self.from_seat(hole.grids, seat)):
            for slot, card in enumerate(grid):
                parts["grids"][place, slot, RANK[card]] = 1
        flags = {
            "face_up": hole.face_up,
            "seen_by_owner": hole.seen_by_owner,
            "seen_by_all": hole.seen_by_all,
        }
        for name in flags.keys() & parts.keys():
            parts[name][:] = [
                [bits >> slot & 1 for slot in slots] for bits in self.from_seat(flags[name], seat)
            ]
        if hole.holding is not None:
            parts["holding"][RANK[hole.holding]] = 1
        count_ranks(parts["top"], hole.discards[-1:])
        count_ranks(parts["discards"], hole.discards)
        parts["phase"][PHASES.index("opening" if hole.flipping else hole.phase)] = 1
        if hole.ender is not None:
            parts["ender"][hole.ender - seat] = 1
        parts["turns"][0] = hole.turns
        if "suits" in parts:
            cards = [card for grid in self.from_seat(hole.grids, seat) for card in grid]
            for place, shown in enumerate([*cards, hole.holding, *hole.discards[-1:]]):
                if shown is not None and shown.suit:
                    parts["suits"][place, SUITS.index(shown.suit)] = 1


class CompactEncoding(GolfEncoding):
    """Version 1: a rank or a phase is one number, as an embedding takes it."""

    def __init__(self, rules: GolfRules, players: int) -> None:
        self._wide = GolfEncoding(rules, players)
        super().__init__(rules, players)

    def _parts(self) -> Iterator[Part]:
        for part in super()._parts():
            if part.name in _NUMBERED:
                yield Part(
                    part.name, part.shape[:-1] or (1,), len(PHASES) - 1 if part.name == "phase" else NO_RANK
                )
            elif part.name != "face_up" or self.rules.has_looks:  # otherwise a card that is seen is face up
                yield part

    def _fill(self, parts: Parts, hole: Hole, seat: int, draft: None) -> None:
        wide = self._wide.layout.split(np.zeros_like(self._wide.layout.low))
        super()._fill(
            wide | {name: part for name, part in parts.items() if name not in _NUMBERED}, hole, seat, draft
        )
        for name in _NUMBERED:
            parts[name][...] = np.where(wide[name].any(-1), wide[name].argmax(-1), NO_RANK)
