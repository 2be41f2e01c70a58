"""`steady` at the Canasta family: it opens cheaply, hurries to the foot and builds the books it needs."""

import random
from collections.abc import Iterator, Sequence

from cardnight.core.cards import RANKS, THREE, Card
from cardnight.games.canasta import ending
from cardnight.games.canasta.cards import BOOK, MELD_RANK, NATURAL_RANKS, RED_THREES, WILD, by_meld_rank
from cardnight.games.canasta.judge import accepts
from cardnight.games.canasta.melds import Meld, kind_of, room, unfinished
from cardnight.games.canasta.moves import ASK, CHOICES, DRAW, YES, CanastaMove, Group
from cardnight.games.canasta.search import MANY, Goal, Plan, plans
from cardnight.games.canasta.sequences import possible_runs
from cardnight.games.canasta.state import Round

# Wilds kept back from books, to help empty the hand and reach the foot.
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
        of_a_rank = (meld for meld in self.melds if meld.rank in NATURAL_RANKS and not meld.is_book)
        self.open_melds = sorted(of_a_rank, key=lambda meld: -len(meld.cards))

    def likes_take(self, move: CanastaMove) -> bool:
        """More cards make more books, so it takes unless that wastes wilds."""
        if not self.melds:
            return True
        if MELD_RANK[self.round.discards[-1]] == WILD:
            return "wild" in self.short
        return not any(MELD_RANK[card] == WILD for group in move.groups for card in group.cards)

    def wishes(self) -> Iterator[Plan | None]:
        """Melds in the order that the bot wants them. The judge says which are legal."""
        if ending.leave_obstacle(self.round) is None:
            yield ending.way_out(self.round, self.hand, self.melds)
        if not self.melds:
            yield self._opening()
            return
        yield from ((group,) for group in self._natural_groups())
        spare = self.wilds if self.in_foot else self.wilds[WILDS_FOR_THE_FOOT:]
        yield from ((group,) for group in self._wild_groups(spare))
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

    def _opening(self) -> Plan | None:
        """The one that spends fewest wilds."""
        goal = ending.opening_goal(self.round, self.melds)
        if self.in_foot:
            goal = goal._replace(keep=(MANY,))
        for count in range(len(self.wilds) + 1):
            hand = self.naturals + self.wilds[len(self.wilds) - count :]
            if plan := next(filter(None, plans(self.rules, self.melds, hand, goal)), None):
                return plan
        return None

    def _groups_of(self, rank: int, cards: list[Card]) -> Iterator[Group]:
        """As many as fit, or else fewer."""
        most = min(len(cards), room(self.melds, rank))
        return (Group(tuple(cards[:size])) for size in range(most, 0, -1))

    def _natural_groups(self) -> Iterator[Group]:
        for rank in reversed(NATURAL_RANKS):
            yield from self._groups_of(rank, self.held.get(rank, []))
        if self.rules.sequences:
            yield from (run.group for run in possible_runs(self.melds, self.hand))

    def _wild_groups(self, wilds: list[Card]) -> Iterator[Group]:
        """The wild book comes first, being the hardest to make. After it, wilds close what they can."""
        if "wild" in self.short:
            yield from self._groups_of(WILD, wilds)
            return
        for meld in sorted(self.open_melds, key=lambda meld: not meld.wilds):
            gap = BOOK - len(meld.cards)
            if gap <= len(wilds) and not self._needed_clean(meld):
                yield Group(tuple(wilds[:gap]), rank=RANKS[meld.rank])

    def _needed_clean(self, meld: Meld) -> bool:
        """Whether it is among the side's best hopes for the clean books that are missing."""
        kind = kind_of(self.rules, meld)
        hopes = [each for each in self.open_melds if kind_of(self.rules, each) == kind]
        return not meld.wilds and meld in hopes[: self.short.get(kind, 0)]

    def _route_to_foot(self) -> Plan | None:
        """Meld the whole hand but a discard, with wilds only on melds that need not stay clean."""
        usable = tuple(meld for meld in self.melds if not (meld.is_book or self._needed_clean(meld)))
        return next(filter(None, plans(self.rules, usable, self.hand, Goal(keep=(0, 1)))), None)
