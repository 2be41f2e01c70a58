"""Whether the groups staged so far can grow into a `meld` or a `take` that `check` accepts.

The engine's search proposes the rest of the move, toward goals that are never stricter than the rules, and
`check` has the last word on each proposal.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardnight.engine.cards import RANK, RANKS, THREE, Card, without
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play import ending, pile
from cardnight.games.canasta.play.checks import accepts, floor_of
from cardnight.games.canasta.play.melds import Melds, lay, unfinished
from cardnight.games.canasta.play.moves import CanastaMove, Group
from cardnight.games.canasta.play.ranks import MANY
from cardnight.games.canasta.play.search import Goal, plans
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, NATURAL_RANKS, RED_THREES, SEQUENCE, WILD

SMALLEST_MELD = 3

Cards = tuple[Card, ...]


class Staged(NamedTuple):
    groups: tuple[Group, ...]
    indexes: tuple[int, ...]  # the meld that each went on
    melds: Melds  # the side's, with the groups laid
    rest: list[Card]  # of the hand, and of a take's top discard


class Finisher:
    """For one move of the player on turn: a take before the draw, and a meld after it."""

    def __init__(self, round: Round, seat: int) -> None:
        self.round, self.seat = round, seat
        self.top = round.discards[-1] if round.turn.phase == "draw" else None
        melds = round.melds_of(seat)
        self.limits = round.limits(melds)
        self.start = Staged(
            (), (), melds, round.hands[seat] + ([self.top, *pile.usable(round, seat)] if self.top else [])
        )
        self._verdicts: dict[Melds, bool] = {}

    def move(self, groups: tuple[Group, ...]) -> CanastaMove:
        return CanastaMove("take" if self.top else "meld", groups)

    def accepts(self, groups: tuple[Group, ...]) -> bool:
        return bool(groups) and accepts(self.round, self.seat, self.move(groups))

    def alike(self, cards: list[Card]) -> list[list[Card]]:
        """The cards in kinds that make the same moves legal, so that one may be tried for all."""
        kinds: dict[object, list[Card]] = {}
        for card in cards:
            suited = self.round.rules.sequences and MELD_RANK[card] in NATURAL_RANKS
            kind = card if suited or card == self.top else (RANK[card], card in RED_THREES)
            kinds.setdefault(kind, []).append(card)
        return list(kinds.values())

    def after(self, staged: Staged, group: Group) -> Staged | None:
        for limits in self.round.all_limits(self.start.melds):
            with suppress(IllegalMove):
                melds, index = lay(limits, staged.melds, group)
                return Staged(
                    (*staged.groups, group),
                    (*staged.indexes, index),
                    melds,
                    without(staged.rest, group.cards),
                )
        return None

    def groups_from(self, staged: Staged, picked: Cards) -> Iterator[Group]:
        """Groups of one rank that begin with these cards, smallest first. Wilds come after naturals.

        The smallest meld is enough to try: a larger group is a small one, and then additions to it.
        """
        rank, left = MELD_RANK[picked[0]], without(staged.rest, picked)
        if any(MELD_RANK[card] not in (rank, WILD) for card in picked):
            return
        fitting = self.alike([card for card in left if MELD_RANK[card] in (MELD_RANK[picked[-1]], WILD)])
        style = self.limits.style(rank)
        largest = style.smallest
        # Except for threes, which may need all seven, and where an addition could go on an older book.
        older = style.past_seven and any(m.rank == rank and m.is_book for m in staged.melds)
        if rank == THREE or (older and unfinished(staged.melds, rank) is not None):
            largest = max(style.sizes)
        for size in range(max(largest - len(picked), 0) + 1):
            for more in _choices(fitting, size):
                yield Group(picked + more)
        if rank == WILD:
            down = {meld.rank for meld in staged.melds} & self.round.rules.meld_ranks
            yield from (Group(picked, rank=RANKS[each]) for each in sorted(down))

    def can_finish(self, staged: Staged | None) -> bool:
        if staged is None:
            return False
        if staged.melds not in self._verdicts:
            self._verdicts[staged.melds] = self.accepts(staged.groups) or self._can_grow(staged)
        return self._verdicts[staged.melds]

    def _can_grow(self, staged: Staged) -> bool:
        if not self._may_end(staged):
            return False
        if self.top and self._owes_top(staged):
            return any(
                self.can_finish(self.after(staged, group)) for group in self._for_top(staged, self.top)
            )
        limits = self.limits
        if limits.rules.clean_to_open and any(meld.rank == SEQUENCE for meld in staged.melds):
            limits = limits._replace(rules=replace(limits.rules, clean_to_open=False))
        each = [limits._replace(going_out=one.going_out) for one in self.round.all_limits(self.start.melds)]
        found = (
            plan
            for goal in self._goals(staged)
            for one in each
            for plan in plans(one, staged.melds, staged.rest, goal)
        )
        return any(self.accepts(staged.groups + plan) for plan in found)

    def _is_bound(self, staged: Staged) -> bool:
        threes = any(staged.melds[index].rank == THREE for index in staged.indexes)
        return (threes and not self.round.rules.melded_threes) or ending.is_bound(self.round)

    def _may_end(self, staged: Staged) -> bool:
        """A player who must go out needs a way out, even with every card that a take could bring."""
        if not self._is_bound(staged):
            return True
        round = self.round
        buried = pile.buried(round, self.seat) if self.top else []
        cards = staged.rest + [card for card in buried if card not in round.rules.laid_threes]
        goal = ending.going_out_goal(round, staged.melds)._replace(minimum=None)
        goal = goal._replace(keep=(0, 1)) if buried else goal  # an unseen card may replace a three
        found = plans(round.all_limits(self.start.melds)[-1], staged.melds, cards, goal)
        return ending.leave_obstacle(round) is None and next(found, None) is not None

    def _owes_top(self, staged: Staged) -> bool:
        try:
            pile.check_top_card(self.round, self.seat, staged.groups, staged.indexes, staged.melds)
        except IllegalMove:
            return True
        return False

    def _for_top(self, staged: Staged, top: Card) -> Iterator[Group]:
        """What could lead to the top discard's place. Other ranks can wait until it has one."""
        shut_in = self.round.rules.wild_meld_first and unfinished(staged.melds, WILD) is not None
        for card, *_ in self.alike(sorted(staged.rest, key=lambda card: card != top)):
            if MELD_RANK[card] in (MELD_RANK[top], WILD):
                for group in self.groups_from(staged, (card,)):
                    rank = RANKS.index(group.rank) if group.rank else MELD_RANK[card]
                    if rank == MELD_RANK[top] or (rank == WILD and shut_in):
                        yield group

    def _goals(self, staged: Staged) -> Iterator[Goal]:
        """Those that leave the most cards first, since `check` then has the least to object to."""
        round, before = self.round, self.start.melds
        goal, out = ending.opening_goal(round, before), ending.going_out_goal(round, before)
        if isinstance(goal.minimum, int):
            values = round.rules.card_values
            worth = sum(
                values[card]
                for meld in staged.melds
                if meld.rank != THREE or round.rules.melded_threes
                for card in meld.cards
            )
            worth -= values[self.top] if self.top and not round.rules.top_card_opens else 0
            goal = goal._replace(minimum=max(goal.minimum - worth, 0))
        out = out if out.minimum is None else out._replace(minimum=goal.minimum)
        if self._is_bound(staged):
            yield out
            if not self.top:
                return
        if before and round.rules.has_floors:
            laid = sum(round.rules.card_values[card] for group in staged.groups for card in group.cards)
            yield Goal((MANY,), max(floor_of(round, self.seat, not self.top) - laid, 0), is_floor=True)
        yield goal._replace(keep=(MANY,))
        if locked := round.locked_packet(self.seat, before):
            yield goal._replace(books=round.packet_books(self.seat, locked), long_runs=True)
        if round.rules.foot_without_minimum:
            yield Goal((0, 1), long_runs=True)
        yield out._replace(long_runs=True)
        yield goal._replace(keep=(0, 1), long_runs=True)
        yield goal._replace(keep=(0,), long_runs=True, black_threes=True)


def _choices(kinds: list[list[Card]], size: int) -> Iterator[Cards]:
    """Each choice of so many cards, once for all that are alike."""
    if not size:
        yield ()
    elif kinds:
        for count in range(min(size, len(kinds[0])), -1, -1):
            yield from ((*kinds[0][:count], *rest) for rest in _choices(kinds[1:], size - count))
