"""One move: the planner's counts turned into cards, with `check` having the last word."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cardnight.engine.cards import RANK, Card
from cardnight.games.canasta.bots import counting
from cardnight.games.canasta.bots.assessment import Assessment
from cardnight.games.canasta.bots.board import NOBODY
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.ending import GAME, can_play_on, margin_at_end, objection
from cardnight.games.canasta.bots.lookahead import deals, lead_after
from cardnight.games.canasta.bots.outlook import look, staying
from cardnight.games.canasta.bots.planner import (
    DISCARD,
    MELDS,
    NEVER,
    OUT,
    TURN,
    card_worth,
    pile_edge,
    plan,
    plan_take,
)
from cardnight.games.canasta.bots.ways_out import WayOut, best_way_out, points_of
from cardnight.games.canasta.play import ending, pile
from cardnight.games.canasta.play.checks import Laid
from cardnight.games.canasta.play.melds import Melds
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
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, SEQUENCE

# The different ranks that make a three worth keeping for a straight.
NEARLY_A_STRAIGHT = 12
MANY_CARDS = 6  # with which a partner is asked, even where that is not required
CLOSE_CALL = 250  # points for or against going out, within which `expert` deals the unseen cards
DEALS_FOR_AN_ENDING = 6


class Player(Assessment):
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
        is_welcome = round.turn.answer != "no"
        if self.way_out and (ending.is_bound(round) or (is_welcome and self.gain_by_staying < 0)):
            return self.way_out
        return self._play_on()

    def _hopes_for_a_straight(self) -> bool:
        near = len({RANK[card] for card in self.hand}) >= NEARLY_A_STRAIGHT
        return near and not self.melds and self.rules.special_hands["straight"] > 0

    # Drawing

    @cached_property
    def _pile_edge(self) -> float:
        counting.hold(self.board, self.hand)
        return pile_edge(self.board, self.weights)

    @property
    def _drawn_card(self) -> float:
        """What is given up for the top discard."""
        return card_worth(self.board, self.weights) if self.weights.looks_ahead else self.weights.drawn_card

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
            edge = -self._drawn_card if alone else self._pile_edge
            return self.worth(self.melds, [*self.hand, *cards], MELDS) + edge
        laid = self.laid(move)
        if laid is None:
            return NEVER
        hand = laid.hand + [card for card in laid.buried if card not in self.rules.laid_threes]
        if len(hand) < 2 and self.round.in_foot(self.seat) and not self.board.floats:
            if self._should_ask:
                return NEVER  # a partner could no longer say no
            return self.start_worth(DRAW) - self._gain_by_staying(laid.melds)
        if any(group.sequence for group in move.groups) and not laid.buried:
            return self.worth(laid.melds, hand, MELDS) - self.weights.drawn_card * self.board.draws
        return self.worth(laid.melds, hand, MELDS) + self._pile_edge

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
        if ASK in self.legal and (ending.must_ask(self.round) or self._should_ask):
            return ASK
        if ending.leave_obstacle(self.round) or self.best_way is None:
            return None
        groups = self.best_way.groups
        return CanastaMove("meld", groups) if groups else CanastaMove("discard", card=self.hand[0])

    @cached_property
    def partners_cards(self) -> int:
        """The most that one of them holds."""
        seats = [self.board.seats[each] for each in self.round.partners(self.seat)]
        return max((each.cards + each.waiting for each in seats), default=0)

    @property
    def _should_ask(self) -> bool:
        return self.rules.ask_partner != "never" and self.partners_cards >= MANY_CARDS

    @cached_property
    def best_way(self) -> WayOut | None:
        # A way out is listed whenever there is one, which spares most turns a search.
        nearly = ASK in self.legal or any(_size(move) >= len(self.hand) - 1 for move in self.legal)
        if not (nearly or len(self.hand) == 1) or ending.foot_obstacle(self.round):
            return None
        found = ending.way_out(self.round, self.hand, self.melds)
        if found is None:
            return None
        look(self.board, self.weights, True)
        planned = []
        for _ in range(2):  # first with the needed books kept clean, and then with none
            planned += [self._groups(self.hand)[0]] if plan(self.board, self.weights, OUT) > NEVER else []
            for line in self.board.ranks:
                line.keep_clean = False
        look(self.board, self.weights, False)
        return best_way_out(self.round, [*planned, found], int(self.weights.ways_tried))

    @property
    def melds_at_end(self) -> Melds:
        return self.best_way.after.melds_of(self.seat) if self.best_way else self.melds

    @cached_property
    def cost_of_going_out(self) -> int:
        """The penalties of the best way out, beyond all that it scores."""
        return max(points_of(self.round, self.seat) - self.best_way.points, 0) if self.best_way else 0

    @cached_property
    def gain_by_staying(self) -> float:
        gain = self._gain_by_staying(self.melds_at_end)
        if self.cost_of_going_out and gain != -GAME:
            return max(gain, 0.0) + self.cost_of_going_out
        if self.weights.looks_ahead and abs(gain) < CLOSE_CALL and self.best_way and can_play_on(self.board):
            gain += self.weights.trust_in_deals * (self._gain_by_waiting(self.best_way) - gain)
        return gain

    def _gain_by_waiting(self, way: WayOut) -> float:
        """Over going out now, if everyone goes out at their first chance after this turn."""
        weights, now = self.weights._replace(looks_ahead=0.0, lingers=0.0, ways_tried=0.0), self.round.turns

        def choose(table: Round, seat: int, legal: Sequence[CanastaMove]) -> CanastaMove:
            player = Player(table.seen_by(seat), seat, (), legal, weights, self.luck)
            return player._play_on() if table.turns == now and table.turn.asking is None else player.choose()

        gains = []
        for table in deals(self.round, self.events, self.luck, DEALS_FOR_AN_ENDING):
            out = best_way_out(table, [way.groups], 0)
            at_once = lead_after(out.after, self.own, choose, self.luck) if out else None
            gains += [] if at_once is None else [lead_after(table, self.own, choose, self.luck) - at_once]
        return sum(gains) / max(len(gains), 1)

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
        is_begun = any(meld.rank == SEQUENCE and not meld.is_book for meld in self.melds)
        if self.melds and not is_begun and "sequence" in self.round.books_short(self.melds):
            free = min(free, len(cards) - int(self.weights.run_hand * (1 - self.board.risk)))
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
        if self.weights.looks_ahead and self._sample_dangers():
            self._planned_throw = NOBODY
        rank = self._planned_throw
        if rank == NOBODY:
            for card in reversed(cards):
                line = self.board.ranks[PLACE[card]]
                line.whim = self.weights.whims * self.luck.random() - losses[card]
            plan(self.board, self.weights, DISCARD)
            rank = self.board.throw
        return CanastaMove("discard", card=next((card for card in cards if PLACE[card] == rank), cards[0]))


def _size(move: CanastaMove) -> int:
    return sum(len(group.cards) for group in move.groups)


def _sambas(melds: Melds) -> int:
    return sum(meld.rank == SEQUENCE and meld.is_book for meld in melds)
