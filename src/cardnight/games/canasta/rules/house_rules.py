"""The Canasta family's house rules, and what follows from them. The defaults are Hand and Foot."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from cardnight.engine.cards import CARDS, JOKER, RANK, RANKS, Card
from cardnight.engine.house_rules.base import Clash, Rules
from cardnight.engine.house_rules.kinds import Frozen
from cardnight.games.canasta.rules.cards import RED_THREES, THREES
from cardnight.games.canasta.rules.clashes import find_clashes
from cardnight.games.canasta.rules.house.deal import DealRules
from cardnight.games.canasta.rules.house.going_out import GoingOutRules
from cardnight.games.canasta.rules.house.melds import MeldRules, Minimum
from cardnight.games.canasta.rules.house.scoring import ScoringRules
from cardnight.games.canasta.rules.house.threes import ThreeRules
from cardnight.games.canasta.rules.house.turn import TurnRules


# A dataclass takes its fields from the last base first.
@dataclass(frozen=True, kw_only=True, slots=True)
class CanastaRules(ScoringRules, ThreeRules, GoingOutRules, MeldRules, TurnRules, DealRules):
    family = "canasta"
    usual_players = 4

    # Stored rules are resolved for one table and do not keep this, so it cannot tell two apart.
    player_counts: tuple[int, ...] = field(default=Rules.player_counts, compare=False)

    @property
    def deck_count(self) -> int:
        assert self.decks is not None, "only rules that are resolved for a table have decks"
        return self.decks

    @cached_property
    def card_values(self) -> tuple[int, ...]:
        """By card number, with 0 for a card that has not been seen."""
        return tuple(self.values[RANKS[RANK[card]]] if RANK[card] <= JOKER else 0 for card in CARDS)

    @cached_property
    def laid_threes(self) -> frozenset[Card]:
        """The threes that are laid out."""
        return {"lay": RED_THREES, "lay-all": THREES, "hold": frozenset[Card]()}[self.red_threes]

    @cached_property
    def known_styles(self) -> dict[object, tuple[Any, ...]]:
        """Where `Limits` keeps what it has worked out from these rules."""
        return {}

    @cached_property
    def has_own_moves(self) -> bool:
        """Whether `lay` or `special` is ever a move."""
        return self.keep_a_three or any(self.special_hands.values())

    @property
    def has_foot(self) -> bool:
        return len(self.packets) > 1

    @property
    def has_knee(self) -> bool:
        return len(self.packets) > 2

    @property
    def packet_sizes(self) -> tuple[int, int, int]:
        """Hand, knee and foot, with 0 for one that is not dealt."""
        hand, *others = self.packets
        knee, foot = (0, 0, *others)[-2:]
        return hand, knee, foot

    @property
    def has_dirty_melds(self) -> bool:
        return self.wild_limit != 0 and any(self.wilds_by_rank.values())

    @cached_property
    def may_freeze(self) -> bool:
        """A pile that always needs a pair has nothing to lose by freezing."""
        return self.frozen_pile and (self.pile_needs != "pair" or self.foot_takes_whole_pile)

    @cached_property
    def draws(self) -> tuple[int, ...]:
        return (self.draw,) if isinstance(self.draw, int) else self.draw

    def cards_drawn(self, round: int) -> int:
        draw = self.draw
        return draw if isinstance(draw, int) else draw[min(round, len(draw)) - 1]

    def minimum(self, round: int, total: int) -> Minimum:
        if bands := self.minimums_by_score:
            return next((figure for start, figure in reversed(bands) if total >= start), bands[0][1])
        return self.minimums[min(round, len(self.minimums)) - 1]

    def sides(self, players: int) -> int:
        return self.teams or players

    def books_needed(self, players: int) -> Frozen[str, int]:
        return self.books_alone if self.sides(players) == players else self.books

    def unread(self, players: int) -> tuple[str, ...]:
        return ("books",) if self.sides(players) == players else ("books_alone",)

    def _resolved(self, players: int) -> Self:
        return replace(self, decks=players + self.extra_decks) if self.decks is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        return find_clashes(self, players)
