"""One move: the planner's counts turned into cards, with `check` having the last word."""

import random
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

from cardnight.engine.cards import JOKER_CARD, RANK, THREE, Card
from cardnight.engine.cards import RANKS as RANK_NAMES
from cardnight.engine.errors import IllegalMove
from cardnight.engine.view import View
from cardnight.games.canasta.bots import counting
from cardnight.games.canasta.bots.board import NOBODY, RANKS
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.ending import GAME, can_play_on, margin_at_end, objection
from cardnight.games.canasta.bots.outlook import look, staying
from cardnight.games.canasta.bots.planner import DISCARD, MELDS, NEVER, OUT, TURN, pile_edge, plan, plan_take
from cardnight.games.canasta.bots.runs import Runs
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.bots.worth import CLEAN_BOOK, DIRTY_BOOK, book_worth
from cardnight.games.canasta.play import ending, pile
from cardnight.games.canasta.play.checks import Laid, check
from cardnight.games.canasta.play.melds import Meld, Melds
from cardnight.games.canasta.play.moves import (
    ASK,
    CHOICES,
    DRAW,
    LAY,
    NO,
    PASS,
    SPECIAL,
    YES,
    CanastaMove,
    Group,
)
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, SEQUENCE, WILD

# The different ranks that make a three worth keeping for a straight.
NEARLY_A_STRAIGHT = 12


class Player:
    def __init__(
        self, view: View, legal: Sequence[CanastaMove], weights: Weights, luck: random.Random
    ) -> None:
        assert isinstance(view._state, Round)
        assert view.seat is not None
        self.round, self.seat, self.rules = view._state, view.seat, view._state.rules
        self.legal, self.weights, self.luck = legal, weights, luck
        self.hand, self.melds = self.round.hands[self.seat], self.round.melds_of(self.seat)
        self.own = self.round.side(self.seat)
        self.discards = [move.card for move in legal if move.card is not None]
        self.board = counting.read(self.round, self.seat, view.events, weights)
        if self.discards:
            allowed = {PLACE[card] for card in self.discards}
            for rank, line in enumerate(self.board.ranks[:WILD]):
                line.barred = rank not in allowed
                line.whim = weights.whims * luck.random()
        look(self.board, weights, False)

    def choose(self) -> CanastaMove:
        round = self.round
        if round.choosing:
            first_cards = (self.hand[0], round.feet[self.seat][0])
            return CHOICES[max((0, 1), key=lambda packet: self.rules.card_values[first_cards[packet]])]
        if round.turn.asking is not None:
            return NO if objection(round, self.board, self.weights) > 0 and NO in self.legal else YES
        if round.turn.phase == "draw":
            return self._draw_or_take()
        if SPECIAL in self.legal:
            return SPECIAL
        if LAY in self.legal and not self._hopes_for_a_straight():
            return LAY
        if self.way_out and (ending.is_bound(round) or self.gain_by_staying < 0):
            return self.way_out
        return self._play_on()

    def _hopes_for_a_straight(self) -> bool:
        near = len({RANK[card] for card in self.hand}) >= NEARLY_A_STRAIGHT
        return near and not self.melds and self.rules.special_hands["straight"] > 0

    # What a position is worth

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
        return points + naturals + book_worth(self.board, meld.rank, kind)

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

    # Drawing

    def start_worth(self, move: CanastaMove) -> float:
        """Of a draw or a take."""
        if move == DRAW:
            return self.worth(self.melds, self.hand, MELDS)
        if move.target:
            alone, top = move.target == "top", self.round.discards[-1]
            cards = [
                card
                for card in (top, *([] if alone else pile.buried(self.round, self.seat)))
                if card not in self.rules.forced_threes
            ]
            edge = -self.weights.drawn_card if alone else pile_edge(self.board, self.weights)
            return self.worth(self.melds, [*self.hand, *cards], MELDS) + edge
        laid = self.laid(move)
        if laid is None:
            return NEVER
        hand = laid.hand + [card for card in laid.buried if card not in self.rules.laid_threes]
        if len(hand) < 2 and self.round.in_foot(self.seat) and not self.board.floats:
            return self.start_worth(DRAW) - self._gain_by_staying(laid.melds)
        if any(group.sequence for group in move.groups) and not laid.buried:
            return self.worth(laid.melds, hand, MELDS) - self.weights.drawn_card * self.board.draws
        return self.worth(laid.melds, hand, MELDS) + pile_edge(self.board, self.weights)

    def _draw_or_take(self) -> CanastaMove:
        takes = [move for move in self.legal if move != DRAW]
        if DRAW in self.legal and (not takes or self.luck.random() < self.weights.overlooks):
            return DRAW
        top = self.round.discards[-1]
        if not self.melds and PLACE[top] in NATURAL_RANKS:
            counting.hold(self.board, [*self.hand, top])
            if plan_take(self.board, self.weights, PLACE[top]):
                planned = CanastaMove("take", self._groups([top, *self.hand])[0])
                takes[:0] = [planned] * bool(planned.groups and self.laid(planned))
        return max([*takes, DRAW] if DRAW in self.legal else takes, key=self.start_worth)

    # Going out

    @cached_property
    def way_out(self) -> CanastaMove | None:
        """The next move toward going out on this turn, if the cards and the rules allow it."""
        round = self.round
        if ASK in self.legal and ending.must_ask(round):
            return ASK
        # A way out is listed whenever there is one, which spares most turns a search.
        nearly = len(self.hand) == 1 or any(_size(move) >= len(self.hand) - 1 for move in self.legal)
        if not nearly or ending.leave_obstacle(round) or self._way_out_groups is None:
            return None
        groups = self._way_out_groups
        return CanastaMove("meld", groups) if groups else CanastaMove("discard", card=self.hand[0])

    @cached_property
    def _way_out_groups(self) -> tuple[Group, ...] | None:
        """The planner's, which scores most, if it is one. The engine's search misses none."""
        look(self.board, self.weights, True)
        found = plan(self.board, self.weights, OUT) > NEVER
        look(self.board, self.weights, False)
        groups, rest = self._groups(self.hand)
        melds = self._melds_after(groups) if found and groups else None
        if melds and ending.way_out(self.round, rest, melds) == ():
            return groups
        return ending.way_out(self.round, self.hand, self.melds)

    def _melds_after(self, groups: tuple[Group, ...]) -> Melds | None:
        """If partners agreed."""
        if not groups:
            return self.melds
        round = copy(self.round)
        round.turn = replace(round.turn, answer="yes")
        try:
            laid = check(round, self.seat, CanastaMove("meld", groups))
        except IllegalMove:
            return None
        return laid.melds if laid else None

    @cached_property
    def melds_at_end(self) -> Melds:
        return self._melds_after(self._way_out_groups or ()) or self.melds

    @cached_property
    def gain_by_staying(self) -> float:
        return self._gain_by_staying(self.melds_at_end)

    def _gain_by_staying(self, melds: Melds) -> float:
        """Against going out with these melds. If that ends the game, only winning it counts."""
        margin = margin_at_end(self.round, melds)
        if margin is not None and can_play_on(self.board):
            return GAME if margin < 0 else -GAME
        gain = staying(self.board, self.weights)
        if self.runs and self.board.risk < 1:
            theirs = [self.runs.promise(each, ()) for each in self.round.melds if each is not self.melds]
            ours = self.runs.promise(self.melds, self.hand)
            ours -= self.rules.meld_kinds["sequence"].bonus * (_sambas(melds) - _sambas(self.melds))
            gain += self.weights.stay_runs * (ours - sum(theirs) / max(len(theirs), 1))
        return gain if self.weights.lingers else min(gain, -1.0)

    # Melding and discarding

    def _play_on(self) -> CanastaMove:
        for groups in self._wishes():
            move = CanastaMove("meld", groups)
            if groups and (laid := self.laid(move)) and not self._goes_out(laid):
                return move
        if not self.discards:
            return self.way_out or (PASS if PASS in self.legal else self.legal[0])
        return self._threes() or self._missed_opening() or self._discard()

    def _threes(self) -> CanastaMove | None:
        """Where threes make melds, which the planner does not know: as many as can be laid."""
        threes = self.rules.melded_threes
        melds = (
            move for move in self.legal if move.verb == "meld" and threes.issuperset(move.groups[0].cards)
        )
        move = next(melds, None) if threes and self.melds else None
        laid = self.laid(move) if move else None
        return move if laid and not self._goes_out(laid) else None

    def _goes_out(self, laid: Laid) -> bool:
        return laid.binds or (len(laid.hand) < 2 and self.round.in_foot(self.seat) and not self.board.floats)

    def _wishes(self) -> Iterator[tuple[Group, ...]]:
        """The planned melds: all at once, or else those that `check` will have."""
        board, side = self.board, self.board.sides[self.own]
        runs, hand, minimum = list[Group](), self.hand, side.minimum
        if self.runs:
            runs, melds, hand = self.runs.to_lay(self.weights.run_start, self.weights.run_waste)
            if runs and self.melds:
                yield tuple(runs)
            hand = self._unreserved(self.runs.losses(melds, hand), hand)
            side.minimum -= sum(self.rules.card_values[card] for run in runs for card in run.cards)
        counting.hold(board, hand)
        found = plan(board, self.weights, TURN) > NEVER
        groups = self._groups(hand)[0] if found else ()
        side.minimum = minimum
        counting.hold(board, self.hand)
        self._planned_throw = board.throw if found and not groups and not self.runs else NOBODY
        yield (*runs, *groups)
        if self.melds:
            yield from ((group,) for group in groups)

    def _unreserved(self, losses: dict[Card, float], hand: list[Card]) -> list[Card]:
        """Without the cards that are saved for sequences, and with those least missed by them first."""
        cards = sorted(hand, key=losses.__getitem__)
        free = sum(losses[card] < self.weights.run_reserve for card in cards)
        return cards[: max(free, 2)]

    def _missed_opening(self) -> CanastaMove | None:
        """The engine's search finds some that the planner cannot, such as a splash or a whole book."""
        opening = None if self.melds else next((move for move in self.legal if move.verb == "meld"), None)
        laid = self.laid(opening) if opening else None
        if laid is None or self._goes_out(laid):
            return None
        waiting = self.worth(self.melds, self.hand, DISCARD)
        return opening if self.worth(laid.melds, laid.hand, TURN) > waiting else None

    def _discard(self) -> CanastaMove:
        losses = self.runs.losses(self.melds, self.hand) if self.runs else dict.fromkeys(self.hand, 0.0)
        losses = {card: loss + self.run_gifts[card] for card, loss in losses.items()}
        cards = sorted(self.discards, key=lambda card: (losses[card], self.rules.card_values[card]))
        rank = self._planned_throw
        if rank == NOBODY:
            for card in reversed(cards):
                line = self.board.ranks[PLACE[card]]
                line.whim = self.weights.whims * self.luck.random() - losses[card]
            plan(self.board, self.weights, DISCARD)
            rank = self.board.throw
        return CanastaMove("discard", card=next((card for card in cards if PLACE[card] == rank), cards[0]))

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


def _size(move: CanastaMove) -> int:
    return sum(len(group.cards) for group in move.groups)


def _sambas(melds: Melds) -> int:
    return sum(meld.rank == SEQUENCE and meld.is_book for meld in melds)
