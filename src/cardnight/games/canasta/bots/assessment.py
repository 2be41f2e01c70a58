"""What a seat makes of its position: the board, and what cards and melds are worth on it."""

import random
from collections.abc import Sequence
from copy import copy, deepcopy
from functools import cached_property
from typing import Self

from cardnight.engine.cards import JOKER_CARD, THREE, Card
from cardnight.engine.cards import RANKS as RANK_NAMES
from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Event
from cardnight.engine.view import View
from cardnight.games.canasta.bots import counting
from cardnight.games.canasta.bots.board import RANKS
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.danger import next_holding
from cardnight.games.canasta.bots.lookahead import chance_of_a_take, deals
from cardnight.games.canasta.bots.outlook import look
from cardnight.games.canasta.bots.planner import DISCARD, plan
from cardnight.games.canasta.bots.runs import Runs
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.bots.worth import CLEAN_BOOK, DIRTY_BOOK, book_worth
from cardnight.games.canasta.play.checks import Laid, check
from cardnight.games.canasta.play.melds import Meld, Melds
from cardnight.games.canasta.play.moves import (
    CanastaMove,
    Group,
)
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, SEQUENCE, WILD

LARGE_PRIZE = 200  # points at stake in a discard, for which `expert` deals the unseen cards
DEALS_FOR_A_DISCARD = 6


class Assessment:
    def __init__(
        self,
        round: Round,
        seat: int,
        events: Sequence[Event],
        legal: Sequence[CanastaMove],
        weights: Weights,
        luck: random.Random,
    ) -> None:
        """`round` is as the seat has seen it."""
        self.round, self.seat, self.events, self.rules = round, seat, events, round.rules
        self.legal, self.weights, self.luck = legal, weights, luck
        self.hand, self.melds = self.round.hands[self.seat], self.round.melds_of(self.seat)
        self.own = self.round.side(self.seat)
        self.discards = [move.card for move in legal if move.card is not None]
        self.board = counting.read(self.round, self.seat, events, weights)
        if self.discards:
            allowed = {PLACE[card] for card in self.discards}
            for rank, line in enumerate(self.board.ranks[:WILD]):
                line.barred = rank not in allowed
                line.whim = weights.whims * luck.random()
        look(self.board, weights, False)

    @classmethod
    def of(cls, view: View, legal: Sequence[CanastaMove], weights: Weights, luck: random.Random) -> Self:
        assert isinstance(view._state, Round)
        assert view.seat is not None
        return cls(view._state, view.seat, view.events, legal, weights, luck)

    @cached_property
    def runs(self) -> Runs | None:
        if not self.rules.sequences:
            return None
        weights = self.weights
        bonus = self.rules.meld_kinds["sequence"].bonus + weights.need_own * (
            "sequence" in self.round.books_short(self.melds)
        )
        return Runs(self.round, self.seat, self.board.share * weights.run_flow, bonus * weights.run_promise)

    @cached_property
    def run_gifts(self) -> dict[Card, float]:
        """What each card would give the next player, who could take it alone onto a sequence."""
        gifts = dict.fromkeys(self.hand, 0.0)
        if self.runs and self.rules.take_onto_sequence and self.weights.run_gift:
            theirs = self.round.melds_of((self.seat + 1) % self.round.start.players)
            gifts |= {
                card: self.weights.run_gift * gift for card, gift in self.runs.gifts(theirs, gifts).items()
            }
        return gifts

    def danger(self, card: Card) -> float:
        return self.board.ranks[PLACE[card]].danger + self.run_gifts[card]

    def laid(self, move: CanastaMove) -> Laid | None:
        try:
            return check(self.round, self.seat, move)
        except IllegalMove:
            return None

    def _banked(self, meld: Meld) -> float:
        points = sum(self.rules.card_values[card] for card in meld.cards)
        naturals = self.weights.natural * (1 - self.board.risk) * (len(meld.cards) - meld.wilds)
        if not meld.is_book:
            return points + naturals
        if meld.rank in (SEQUENCE, THREE):
            return points + naturals + self.rules.meld_kinds[meld.kind].bonus
        kind = DIRTY_BOOK if meld.wilds and meld.rank != WILD else CLEAN_BOOK
        return points + naturals + book_worth(self.board, self.weights, meld.rank, kind)

    def worth(self, melds: Melds, hand: Sequence[Card], aim: int) -> float:
        """Of holding these cards with these melds down, and then playing them as well as it can."""
        board = copy(self.board)
        board.sides = list(board.sides)
        if melds is not self.melds:
            board.sides[self.own] = counting.read_side(self.round, self.own, melds)
        counting.hold(board, hand)
        worth = plan(board, self.weights, aim) + sum(map(self._banked, melds))
        counting.hold(board, self.hand)
        return worth + (self.runs.promise(melds, hand) if self.runs else 0.0)

    def _sample_dangers(self) -> bool:
        """Where a pair does not settle who can take the pile, the engine is asked."""
        board, following = self.board, (self.seat + 1) % self.board.players
        is_plain = self.round.melds_of(following) and self.rules.pile_needs in ("pair", "pair-or-meld")
        if board.prize < LARGE_PRIZE or (is_plain and not self.rules.exceptions) or not self.discards[1:]:
            return False
        cards = {PLACE[card]: card for card in self.discards if PLACE[card] != WILD}
        tables = list(deals(self.round, self.events, self.luck, DEALS_FOR_A_DISCARD))
        for rank, card in cards.items():
            # The count knows what the player's moves say of this rank, which so few deals would only blur.
            holding = enumerate(next_holding(board, self.weights, rank))
            taken = sum(chance * chance_of_a_take(tables, card, held) for held, chance in holding if chance)
            line = board.ranks[rank]
            # Not all who can take a pile do, which the count's weights allow for.
            taken = (line.taken + taken) / 2 if 0 < taken < 0.99 else taken
            line.taken, line.danger = taken, line.danger + (taken - line.taken) * board.prize
        return True

    def least_missed(self) -> Card:
        """The discard that it would choose if the next player could take nothing."""
        board = deepcopy(self.board)
        for line in board.ranks[:WILD]:
            line.danger = 0.0
        plan(board, self.weights, DISCARD)
        return next((card for card in self.discards if PLACE[card] == board.throw), self.discards[0])

    def _groups(self, hand: Sequence[Card]) -> tuple[tuple[Group, ...], list[Card]]:
        """The board's plan in cards, and those that it leaves. Within a rank, the first are laid first."""
        side, groups = self.board.sides[self.own], list[Group]()
        held: list[list[Card]] = [[] for _ in range(RANKS)]
        for card in hand:
            held[PLACE[card]].append(card)
        held[WILD].sort(key=lambda card: (card != JOKER_CARD, card))
        for rank, line in enumerate(self.board.ranks):
            cards = [held[rank].pop(0) for _ in range(min(line.lay, len(held[rank])))]
            cards += [held[WILD].pop(0) for _ in range(min(line.spend, len(held[WILD])))]
            room = line.book - side.naturals[rank] - side.wilds[rank]
            for part in filter(None, (cards[:room], cards[room:])):
                named = rank in NATURAL_RANKS and PLACE[part[0]] == WILD
                groups.append(Group(tuple(part), rank=RANK_NAMES[rank] if named else None))
        return tuple(groups), [card for cards in held for card in cards]
