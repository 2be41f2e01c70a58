"""The Canasta family's house rules, and what follows from them. The defaults are Hand and Foot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from cardnight.engine.cards import CARDS, HIDDEN, JOKER, RANK, RANKS, THREE, Card
from cardnight.engine.house_rules.base import Clash
from cardnight.engine.house_rules.entries import Values
from cardnight.engine.house_rules.exceptions import ExceptingRules, exceptions_of
from cardnight.engine.house_rules.kinds import Frozen
from cardnight.engine.house_rules.score_lines import score_lines_of
from cardnight.games.canasta.rules import terms
from cardnight.games.canasta.rules.cards import CARD_NAMES, NATURAL_RANKS, RED_THREES, SEQUENCE, THREES, WILD
from cardnight.games.canasta.rules.clashes import find_clashes
from cardnight.games.canasta.rules.facts import CONDITION
from cardnight.games.canasta.rules.house.deal import DealRules
from cardnight.games.canasta.rules.house.entries import LINE
from cardnight.games.canasta.rules.house.going_out import GoingOutRules
from cardnight.games.canasta.rules.house.melds import MeldRules, Minimum
from cardnight.games.canasta.rules.house.packets import PacketRules
from cardnight.games.canasta.rules.house.scoring import ScoringRules
from cardnight.games.canasta.rules.house.threes import ThreeRules
from cardnight.games.canasta.rules.house.turn import TurnRules
from cardnight.games.canasta.rules.terms import MeldKind, Packet
from cardnight.games.canasta.rules.topics import SCORING


# A dataclass takes its fields from the last base first.
@dataclass(frozen=True, kw_only=True, slots=True)
class CanastaRules(
    ScoringRules, ThreeRules, GoingOutRules, PacketRules, MeldRules, TurnRules, DealRules, ExceptingRules
):
    family = "canasta"
    usual_players = 4
    condition = CONDITION

    exceptions: tuple[Values, ...] = exceptions_of(lambda: CanastaRules)
    score_lines: tuple[Values, ...] = score_lines_of(LINE, SCORING, "A side with no book loses 300.")

    @classmethod
    def as_played(cls, stored: dict[str, Any]) -> dict[str, Any]:
        if "wild_needs_pair" in stored:
            return stored
        # Until that rule came, these three were played otherwise than the rules sheet said.
        stored = {**stored, "wild_needs_pair": False, "more_jokers": True}
        match stored.get("minimums_by_score"):
            case [[int() as start, figure], *others] if start > 0:
                stored["minimums_by_score"] = [[0, figure], *others]
        return stored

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
    def forced_threes(self) -> frozenset[Card]:
        """Those that are laid out whether their owner wants it or not."""
        return frozenset() if self.threes_by_choice else self.laid_threes

    @cached_property
    def melded_threes(self) -> frozenset[Card]:
        """Those that make melds like any rank, since a kind is for them."""
        kinds = (terms.cards_of(name, each) for name, each in self.kinds.items() if not terms.is_fixed(name))
        return frozenset[Card]().union(*kinds) & THREES - self.forced_threes

    @cached_property
    def meld_ranks(self) -> frozenset[int]:
        """The ranks that make melds, apart from wilds."""
        return frozenset(NATURAL_RANKS) | ({THREE} if self.melded_threes else set())

    @cached_property
    def meld_kinds(self) -> dict[str, MeldKind]:
        return terms.meld_kinds(self)

    @cached_property
    def kinds_by_rank(self) -> tuple[tuple[MeldKind, MeldKind], ...]:
        return terms.kinds_by_rank(self.meld_kinds)

    def kind_of(self, rank: int, has_wilds: bool) -> MeldKind:
        return self.kinds_by_rank[rank][has_wilds]

    @cached_property
    def kinds_played(self) -> dict[str, MeldKind]:
        """Those that a meld can ever be."""
        ranks = [*self.meld_ranks, *[WILD] * any(self.values_of("wild_melds")), *[SEQUENCE] * self.sequences]
        names = {self.kind_of(rank, False).name for rank in ranks}
        if any(limit != 0 for limit in self.values_of("wild_limit")):
            limits = self.values_of("wilds_by_rank")
            dirty = (
                rank
                for rank in self.meld_ranks
                if any(each.get(RANKS[rank], rank == THREE) for each in limits)
            )
            names |= {self.kind_of(rank, True).name for rank in dirty}
        return {name: kind for name, kind in self.meld_kinds.items() if name in names}

    @cached_property
    def stand_ins(self) -> list[MeldKind]:
        """The kinds that count as others, first those with the least choice."""
        return sorted(
            (kind for kind in self.meld_kinds.values() if kind.counts_as), key=lambda k: len(k.counts_as)
        )

    @cached_property
    def book_sizes(self) -> tuple[int, int]:
        """The smallest and the largest."""
        sizes = [kind.size for kind in self.meld_kinds.values()]
        return min(sizes), max(sizes)

    @cached_property
    def longest_sequence(self) -> int:
        kind = self.meld_kinds["sequence"]
        return kind.size if kind.takes == "sealed" else len(NATURAL_RANKS)

    @cached_property
    def needs(self) -> tuple[Frozen[str, int], ...]:
        """The books to go out, for a team and for a player alone."""
        own = {name: kind.needed for name, kind in self.meld_kinds.items() if kind.needed is not None}
        return tuple(Frozen({**books, **own}) for books in (self.books, self.books_alone))

    @cached_property
    def later_packets(self) -> tuple[Packet, Packet]:
        return terms.later_packets(self)

    @cached_property
    def cards_kept(self) -> list[int]:
        """After melding, by a player whose next packet is the knee, or the foot."""
        return [{"hand-gone": 0, "discard": 1}.get(packet.comes, 2) for packet in self.later_packets]

    @cached_property
    def last_discards(self) -> frozenset[Card]:
        """The cards that a player may go out by throwing. An unseen one is among them if all others are."""
        allowed = frozenset(
            card for card in CARDS[:HIDDEN] if self.for_move(card=card).final_discard != "forbidden"
        )
        return frozenset(CARDS) if len(allowed) == HIDDEN else allowed

    @cached_property
    def freezing(self) -> frozenset[Card]:
        return CARD_NAMES.members(self.freezing_cards)

    @cached_property
    def lines(self) -> list[Values]:
        """The family's score lines, with every part."""
        return [LINE.whole(line) for line in self.score_lines]

    @cached_property
    def counts_whole_books(self) -> bool:
        return any(
            line["each"] == "whole-book"
            for lines in self.values_of("score_lines")
            for line in map(LINE.whole, lines)
        )

    @cached_property
    def known_styles(self) -> dict[object, tuple[Any, ...]]:
        """Where `Limits` keeps what it has worked out from these rules."""
        return {}

    @cached_property
    def has_own_moves(self) -> bool:
        """Whether `lay` or `special` is ever a move."""
        return self.keep_a_three or self.threes_by_choice or any(self.special_hands.values())

    @cached_property
    def has_own_draws(self) -> bool:
        return self.draw_top or self.take_unmelded != "no"

    @cached_property
    def has_floors(self) -> bool:
        """Whether a side that has opened can still lay too little."""
        return self.each_player_opens or self.later_minimum > 0

    @property
    def may_ever_pass(self) -> bool:
        """By a rule, or because these rules can strand a player with one card."""
        strands = self.floating and 1 in self.draws
        threes = self.threes_by_choice or not self.three_replacements
        packets = self.packet_book != "any" or self.packet_waits
        return bool(
            self.exceptions
            or self.short_hand != "keep-two"
            or strands
            or threes
            or packets
            or self.take_draws
        )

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
        needs = {self.pile_needs, self.pile_needs_to_open or "pair"}
        is_easier = needs - {"pair", "three"} or self.foot_takes_whole_pile or self.take_unmelded == "free"
        return self.frozen_pile and bool(is_easier) and bool(self.freezing_cards)

    @cached_property
    def draws(self) -> tuple[int, ...]:
        return (self.draw,) if isinstance(self.draw, int) else self.draw

    def cards_drawn(self, round: int) -> int:
        draw = self.draw
        return draw if isinstance(draw, int) else draw[min(round, len(draw)) - 1]

    def minimum(self, round: int, total: int) -> Minimum:
        if (bands := self.minimums_by_score) and (total >= bands[0][0] or bands[0][0] <= 0):
            return next((figure for start, figure in reversed(bands) if total >= start), bands[0][1])
        return self.minimums[min(round, len(self.minimums)) - 1]

    def sides(self, players: int) -> int:
        return self.teams or players

    def books_needed(self, players: int) -> Frozen[str, int]:
        return self.needs[self.sides(players) == players]

    def unread(self, players: int) -> tuple[str, ...]:
        return ("books",) if self.sides(players) == players else ("books_alone",)

    def _resolved(self, players: int) -> Self:
        return replace(self, decks=players + self.extra_decks) if self.decks is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        return find_clashes(self, players)
