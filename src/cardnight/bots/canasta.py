"""`steady` at the Canasta family: it opens cheaply, builds the books it needs and shuns penalties."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from cardnight.core.cards import RANK, RANKS, THREE, Card
from cardnight.games.canasta import ending
from cardnight.games.canasta.cards import (
    BOOK,
    HEIGHT,
    MELD_RANK,
    NATURAL_RANKS,
    RED_THREES,
    THREES,
    WILD,
    by_meld_rank,
)
from cardnight.games.canasta.house.tables import OWN_KINDS
from cardnight.games.canasta.judge import accepts
from cardnight.games.canasta.melds import Meld, clean_kind, kind_of, room, unfinished
from cardnight.games.canasta.moves import ASK, CHOICES, LAY, SPECIAL, YES, CanastaMove, Group
from cardnight.games.canasta.pile import buried
from cardnight.games.canasta.ranks import MANY
from cardnight.games.canasta.scoring import penalty_kind
from cardnight.games.canasta.search import Goal, Plan, plans
from cardnight.games.canasta.sequences import possible_runs
from cardnight.games.canasta.state import Round

# Wilds kept back from books, to help empty the hand and reach the foot.
WILDS_FOR_THE_FOOT = 2
# The cards it takes to start a meld that costs a penalty if it is never finished.
ENOUGH_TO_RISK = 5
# How many openings it looks through for one that risks no penalty.
OPENINGS_SEEN = 40
# The most points in black threes that it picks up with a pile, once its side has the books to go out.
THREES_RISKED = 100
# The different ranks that make a three worth keeping for a straight.
NEARLY_A_STRAIGHT = 12


def choose(round: Round, seat: int, legal: Sequence[CanastaMove], luck: random.Random) -> CanastaMove:
    if round.choosing:
        first_cards = (round.hands[seat][0], round.feet[seat][0])
        return CHOICES[max((0, 1), key=lambda packet: round.rules.card_values[first_cards[packet]])]
    if round.turn.asking is not None:
        return YES
    player = Player(round, seat)
    if round.turn.phase == "draw":
        return next((move for move in legal if move.verb == "take" and player.likes_take(move)), legal[0])
    if SPECIAL in legal:
        return SPECIAL
    if LAY in legal and not player.hopes_for_a_straight():
        return LAY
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
        self.limits = round.limits(self.melds)
        self.in_foot = round.in_foot(seat)
        of_a_rank = (meld for meld in self.melds if meld.rank in NATURAL_RANKS and not meld.is_book)
        self.open_melds = sorted(of_a_rank, key=lambda meld: -len(meld.cards))

    def likes_take(self, move: CanastaMove) -> bool:
        """More cards make more books, so it takes unless that wastes wilds or risks a penalty."""
        pile, top = self.round.discards, MELD_RANK[self.round.discards[-1]]
        if self._too_risky(top, pile) or (not self.short and self._threes_cost() > THREES_RISKED):
            return False
        if not self.melds:
            return not any(self._fears(group) for group in move.groups if pile[-1] not in group.cards)
        if top == WILD:
            return "wild" in self.short
        spends_a_wild = any(MELD_RANK[card] == WILD for group in move.groups for card in group.cards)
        worth_a_wild = self.rules.pile_needs == "any" and "wild" not in self.short and len(pile) > BOOK
        return worth_a_wild or not spends_a_wild

    def hopes_for_a_straight(self) -> bool:
        near = len({RANK[card] for card in self.hand}) >= NEARLY_A_STRAIGHT
        return near and not self.melds and self.rules.special_hands["straight"] > 0

    def wishes(self) -> Iterator[Plan | None]:
        """Melds in the order that the bot wants them. The judge says which are legal."""
        if ending.leave_obstacle(self.round) is None:
            yield ending.way_out(self.round, self.hand, self.melds)
        if not self.melds:
            yield self._opening()
            return
        yield from ((group,) for group in self._natural_groups())
        spare = self.wilds if self.in_foot or self.round.knees[self.seat] else self.wilds[WILDS_FOR_THE_FOOT:]
        yield from ((group,) for group in self._wild_groups(spare))
        if self.round.knees[self.seat]:
            yield ending.way_to_knee(self.round, self.hand, self.melds)
        elif not self.in_foot:
            yield self._route_to_foot()

    def worth(self, card: Card) -> tuple[int, ...]:
        """How much the bot wants to keep a card."""
        rank, value = MELD_RANK[card], self.rules.card_values[card]
        if rank == THREE:
            return (0, card not in RED_THREES)
        if rank == WILD:
            return (3, value)
        if rank in self.limits.dead:
            return (0, 2)
        if self._too_risky(rank):  # a pair is safe to hold, and a third card is not
            return (0, 3) if len(self.held[rank]) >= 3 else (1, 1, False, value)
        next_side = self.round.melds_of(self.seat + 1)
        wanted = unfinished(self.melds, rank) is not None or self._needs_book_of(rank)
        company = max(len(self.held[rank]), self._in_a_row(card))
        return (1 + wanted, company, unfinished(next_side, rank) is not None, value)

    def _threes_cost(self) -> int:
        """What the black threes that come with the pile would cost. Each takes a turn to get rid of."""
        black = [card for card in buried(self.round, self.seat) if card in THREES - RED_THREES]
        return -self.rules.black_three_held * len(black)

    def _needs_book_of(self, rank: int) -> bool:
        return clean_kind(self.rules, rank) in self.short.keys() - {"clean"}

    def _in_a_row(self, card: Card) -> int:
        """The card and its neighbours in suit, where those could make a sequence."""
        if not self.rules.sequences:
            return 1
        heights = {HEIGHT.get(MELD_RANK[each]) for each in self.hand if each.suit == card.suit}
        return 1 + sum(HEIGHT[MELD_RANK[card]] + step in heights for step in (-1, 1))

    def _too_risky(self, rank: int, coming: Sequence[Card] = ()) -> bool:
        """Whether a new meld of this rank would most likely end as a penalty."""
        if not self.rules.unfinished_penalty.get(OWN_KINDS.get(rank, "")):
            return False
        in_reach = sum(MELD_RANK[card] == rank for card in (*self.hand, *coming))
        return unfinished(self.melds, rank) is None and in_reach < ENOUGH_TO_RISK

    def _fears(self, group: Group) -> bool:
        return (
            len(group.cards) < ENOUGH_TO_RISK and penalty_kind(self.rules, Meld.of(group.cards)) is not None
        )

    def _opening(self) -> Plan | None:
        """The one that spends fewest wilds, and starts no meld that it fears."""
        goal = ending.opening_goal(self.round, self.melds)
        if self.in_foot or self.round.knees[self.seat]:
            goal = goal._replace(keep=(MANY,))
        for count in range(len(self.wilds) + 1):
            hand = self.naturals + self.wilds[len(self.wilds) - count :]
            for plan in islice(filter(None, plans(self.limits, self.melds, hand, goal)), OPENINGS_SEEN):
                if not any(map(self._fears, plan)):
                    return plan
        return None

    def _groups_of(self, rank: int, cards: list[Card]) -> Iterator[Group]:
        """As many as fit, or else fewer."""
        most = min(len(cards), room(self.melds, rank))
        return (Group(tuple(cards[:size])) for size in range(most, 0, -1))

    def _natural_groups(self) -> Iterator[Group]:
        runs = possible_runs(self.melds, self.hand) if self.rules.sequences else []
        # A sequence of seven outscores a book of a rank, so one that is under way comes first.
        yield from (run.group for run in runs if run.extends is not None or len(run.group.cards) > 4)
        for rank in reversed(NATURAL_RANKS):
            if not self._too_risky(rank):
                yield from self._groups_of(rank, self.held.get(rank, []))
        yield from (run.group for run in runs)

    def _wild_groups(self, wilds: list[Card]) -> Iterator[Group]:
        """The wild book comes first, being the hardest to make. After it, wilds close what they can."""
        if "wild" in self.short or (self.rules.wild_meld_first and unfinished(self.melds, WILD) is not None):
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
        return next(filter(None, plans(self.limits, usable, self.hand, Goal(keep=(0, 1)))), None)
