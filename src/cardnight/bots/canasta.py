"""`steady` at the Canasta family: it opens cheaply, hurries to the foot and builds the books it needs."""

import random
from collections.abc import Iterator, Sequence

from cardnight.core.cards import RANKS, THREE, Card
from cardnight.games.canasta import ending, pile
from cardnight.games.canasta.cards import BOOK, MELD_RANK, NATURAL_RANKS, RED_THREES, WILD, by_meld_rank
from cardnight.games.canasta.judge import accepts
from cardnight.games.canasta.melds import Meld, clean_kind, unfinished
from cardnight.games.canasta.moves import ASK, CHOICES, DRAW, YES, CanastaMove, Group
from cardnight.games.canasta.search import Goal, Plan, plans
from cardnight.games.canasta.sequences import possible_runs
from cardnight.games.canasta.state import Round

# Wilds that the bot will spend just to empty its hand and reach the foot.
WILDS_FOR_THE_FOOT = 2


def choose(round: Round, seat: int, legal: Sequence[CanastaMove], luck: random.Random) -> CanastaMove:
    if round.choosing:
        first_cards = (round.hands[seat][0], round.feet[seat][0])
        return CHOICES[max((0, 1), key=lambda packet: round.rules.card_values[first_cards[packet]])]
    if round.turn.asking is not None:
        return YES
    player = Player(round, seat)
    if round.turn.phase == "draw":
        return next((move for move in legal if move.verb == "take" and player.likes_take(move)), DRAW)
    if ASK in legal and ending.must_ask(round):
        return ASK
    wishes = (CanastaMove("meld", plan) for plan in player.wishes() if plan)
    meld = next((move for move in wishes if accepts(round, seat, move)), None)
    discards = [(move.card, move) for move in legal if move.card is not None]
    if meld or not discards:
        return meld or legal[0]
    return min(discards, key=lambda each: (player.worth(each[0]), luck.random()))[1]


class Player:
    """The bot's turn: what it holds, and what its side still needs."""

    def __init__(self, round: Round, seat: int) -> None:
        self.round, self.seat, self.rules = round, seat, round.rules
        self.hand, self.melds = round.hands[seat], round.melds_of(seat)
        self.held = by_meld_rank(self.hand)
        self.wilds = self.held.get(WILD, [])  # twos before jokers
        self.naturals = [card for card in self.hand if MELD_RANK[card] != WILD]
        self.short = round.books_short(self.melds)
        self.in_foot = round.in_foot(seat)

    def likes_take(self, move: CanastaMove) -> bool:
        """The pile brings books within reach, but its threes clog a hand that wants to be empty."""
        if pile.is_sequence_take(self.round, move.groups) or not self.melds:
            return True
        buried = pile.buried(self.round, self.seat)
        threes = sum(MELD_RANK[card] == THREE for card in buried)
        spent = sum(MELD_RANK[card] == WILD for group in move.groups for card in group.cards)
        if MELD_RANK[self.round.discards[-1]] == WILD:
            return "wild" in self.short
        if self.in_foot and not self.short.keys() - {"wild"}:
            return len(buried) <= 1 and not threes and "wild" not in self.short
        nearly_in_foot = not self.in_foot and len(self.hand) <= 4
        return not spent and threes <= (0 if nearly_in_foot else 2)

    def wishes(self) -> Iterator[Plan | None]:
        """Melds in the order that the bot wants them. The judge says which are legal."""
        if ending.leave_obstacle(self.round) is None:
            yield ending.way_out(self.round, self.hand, self.melds)
        if not self.melds:
            yield self._cheapest(ending.opening_goal(self.round, self.melds), len(self.wilds))
            return
        yield from ((group,) for group in self._natural_groups())
        yield from ((group,) for group in self._wild_groups())
        if not self.in_foot:
            yield self._route_to_foot()

    def worth(self, card: Card) -> tuple[int, ...]:
        """How much the bot wants to keep a card."""
        rank, value = MELD_RANK[card], self.rules.card_values[card]
        if rank == THREE:
            return (0, card not in RED_THREES)
        if rank == WILD:
            return (3, value)
        next_side = self.round.melds_of(self.seat + 1)
        fits = unfinished(self.melds, rank) is not None
        return (1 + fits, len(self.held[rank]), unfinished(next_side, rank) is not None, value)

    def _cheapest(self, goal: Goal, most_wilds: int) -> Plan | None:
        """A plan that spends as few wilds as it can."""
        if self.in_foot:
            goal = goal._replace(keep=goal.keep[-1:])
        for count in range(most_wilds + 1):
            hand = self.naturals + self.wilds[len(self.wilds) - count :]
            if plan := next(filter(None, plans(self.rules, self.melds, hand, goal)), None):
                return plan
        return None

    def _natural_groups(self) -> Iterator[Group]:
        for rank in reversed(NATURAL_RANKS):
            index = unfinished(self.melds, rank)
            room = BOOK if index is None else BOOK - len(self.melds[index].cards)
            cards = self.held.get(rank, [])[:room]
            yield from (Group(tuple(cards[:size])) for size in range(len(cards), 0, -1))
        if self.rules.sequences:
            yield from (run.group for run in possible_runs(self.melds, self.hand))

    def _wild_groups(self) -> Iterator[Group]:
        """Wilds close the dirty books that are needed, build the wild book, and then close what they can."""
        open_melds = [meld for meld in self.melds if meld.rank in NATURAL_RANKS and not meld.is_book]
        open_melds.sort(key=lambda meld: (not meld.wilds, -len(meld.cards)))
        closable = [meld for meld in open_melds if BOOK - len(meld.cards) <= len(self.wilds)]
        saving = "wild" in self.short
        for meld in closable:
            cheap = not saving or len(meld.cards) == BOOK - 1
            if "dirty" in self.short and cheap and not self._needed_clean(meld, open_melds):
                yield self._closing(meld)
        if saving:
            index = unfinished(self.melds, WILD)
            room = BOOK if index is None else BOOK - len(self.melds[index].cards)
            cards = self.wilds[::-1][:room]
            yield from (Group(tuple(cards[:size])) for size in range(len(cards), 0, -1))
        elif "dirty" not in self.short:
            yield from (self._closing(meld) for meld in closable if not self._needed_clean(meld, open_melds))

    def _closing(self, meld: Meld) -> Group:
        return Group(tuple(self.wilds[: BOOK - len(meld.cards)]), rank=RANKS[meld.rank])

    def _needed_clean(self, meld: Meld, open_melds: Sequence[Meld]) -> bool:
        """Whether it is among the side's best hopes for the clean books that are missing."""
        kind = clean_kind(self.rules, meld.rank)
        hopes = [each for each in open_melds if not each.wilds and clean_kind(self.rules, each.rank) == kind]
        return meld in hopes[: self.short.get(kind, 0)]

    def _route_to_foot(self) -> Plan | None:
        """Meld the whole hand but a discard, with wilds only on melds that need not stay clean."""
        open_melds = [meld for meld in self.melds if meld.rank in NATURAL_RANKS and not meld.is_book]
        open_melds.sort(key=lambda meld: -len(meld.cards))
        spared = {meld.rank for meld in open_melds if self._needed_clean(meld, open_melds)}
        others = tuple(meld for meld in self.melds if meld.rank not in spared and not meld.is_book)
        if len(self.wilds) > WILDS_FOR_THE_FOOT and "wild" in self.short:
            return None
        return next(filter(None, plans(self.rules, others, self.hand, Goal(keep=(0, 1)))), None)
