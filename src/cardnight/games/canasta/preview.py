"""What each of a player's taps would do with the chosen cards. `engine.drafts` describes the answer."""

from collections import Counter
from collections.abc import Sequence

from cardnight.engine.cards import RANK, RANKS, Card, without
from cardnight.engine.drafts import CHOOSE_TO_MELD, SHOW, Draft, Json, explain
from cardnight.engine.offers import describe
from cardnight.games.canasta import grouping
from cardnight.games.canasta.play import pile
from cardnight.games.canasta.play.melds import Meld, extending, unfinished
from cardnight.games.canasta.play.moves import DISCARDS, DRAW_PILE, DRAW_TOP, LAY, CanastaMove, Group
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import HEIGHT, MELD_RANK, SEQUENCE, WILD, meld_name


def preview(round: Round, seat: int, draft: Draft[CanastaMove]) -> Json:
    taps, staged = _Taps(round, seat, draft), draft.staged
    draft.check_held(_cards_of(taps.groups), [*round.hands[seat], *taps.top, *pile.usable(round, seat)])
    longest = max(taps.listed, key=lambda move: len(_cards_of(move.groups)), default=None)
    return {
        "verdict": staged and draft.verdict(staged),
        "points": taps.points(),
        "meld": taps.meld() if draft.chosen else taps.everything(),
        "drop": taps.drop() if draft.chosen else CHOOSE_TO_MELD,
        "take": taps.take(),
        "example": longest and taps.stage(longest),
        "melds": {taps.place(index): taps.onto(meld) for index, meld in enumerate(taps.melds)},
        "groups": [taps.join(index) for index in range(len(taps.groups))],
        "doubt": taps.doubt(*draft.chosen) if len(draft.chosen) == 1 else None,
    }


def _cards_of(groups: Sequence[Group]) -> list[Card]:
    return [card for group in groups for card in group.cards]


def _beyond(cards: Sequence[Card], others: Sequence[Card]) -> list[Card]:
    return [*(Counter(cards) - Counter(others)).elements()]


def _groups_onto(meld: Meld, cards: Sequence[Card], nth: int | None = None) -> list[Group]:
    if meld.rank == SEQUENCE:
        in_reach = all(MELD_RANK[card] in HEIGHT for card in cards)
        return [extending(meld, cards) if in_reach else Group(tuple(cards), sequence=meld.cards[-1])]
    if nth:
        return [Group(tuple(cards), RANKS[meld.rank], nth=nth)]
    # Three together would start the rank again, and the player pointed at the book.
    parts = [(card,) for card in cards] if meld.is_book else [tuple(cards)]
    return [Group(part, RANKS[meld.rank]) for part in parts]


class _Taps:
    """The outcome of each tap, for one seat's draft."""

    def __init__(self, round: Round, seat: int, draft: Draft[CanastaMove]) -> None:
        self.round, self.seat, self.draft, self.chosen = round, seat, draft, draft.chosen
        self.melds, self.top = round.melds_of(seat), tuple(round.discards[-1:])
        self.groups = draft.staged.groups if draft.staged else ()
        self.taking = draft.staged is not None and draft.staged.verb == "take"
        self.playing = round.turn.phase == "play"
        self.takes = [move for move in draft.legal if move.verb == "take"]
        self.listed = [move for move in draft.legal if move.verb == "meld"]
        # An opening or a take is set out first. Any other meld is laid at once.
        self.sets_out = bool(self.groups) or (self.playing and not self.melds)

    def place(self, index: int) -> str:
        return f"meld {self.round.side(self.seat)} {index + 1}"

    def _with(self, groups: Sequence[Group]) -> CanastaMove:
        return CanastaMove("take" if self.taking else "meld", (*self.groups, *groups))

    def _accepts(self, groups: Sequence[Group]) -> bool:
        return self.draft.accepts(self._with(groups))

    def _left(self, groups: Sequence[Group] = ()) -> list[Card]:
        """In the hand, once these groups are set out too."""
        return _beyond(
            [*self.round.hands[self.seat], *self.top * self.taking], _cards_of([*self.groups, *groups])
        )

    def _target(self, group: Group) -> int | None:
        """The index of the meld on the table that the group goes on."""
        ranks = {MELD_RANK[card] for card in grouping.naturals_of(group.cards)} or {WILD}
        if group.rank:
            ranks = {MELD_RANK[RANKS.index(group.rank) * 4]}
        if group.nth:
            alike = [index for index, meld in enumerate(self.melds) if ranks == {meld.rank}]
            return alike[group.nth - 1] if group.nth <= len(alike) else None
        onto_a_book = len(group.cards) < grouping.SHORTEST
        for index, meld in sorted(enumerate(self.melds), key=lambda each: each[1].is_book):
            if group.sequence is not None:
                if meld.rank == SEQUENCE and group.sequence in meld.cards:
                    return index
            elif ranks == {meld.rank} and (onto_a_book or not meld.is_book):
                return index
        return None

    def stage(self, move: CanastaMove) -> Json:
        """A group that goes on a meld of the table says `onto` which."""
        shown = describe(move)
        for group, json in zip(move.groups, shown["groups"], strict=True):
            if (index := self._target(group)) is not None:
                json["onto"] = self.place(index)
        return {"stage": shown}

    def _likely_groups(self, cards: Sequence[Card]) -> list[Group]:
        if self.round.rules.sequences:
            return grouping.with_sequences(cards, {meld.rank for meld in self.melds})
        return grouping.by_rank(cards)

    def _fitting(self, laid: Sequence[Group], cards: Sequence[Card]) -> list[Group]:
        """As many of these cards of one rank as can follow `laid`. Those beyond a book may start again."""
        for count in range(len(cards), 0, -1):
            if self._accepts([*laid, group := Group(tuple(cards[:count]))]):
                return [group, *self._fitting([*laid, group], cards[count:])]
        return []

    def _nth(self, meld: Meld) -> int | None:
        """Its number among the melds of its rank, where a rank can have two that are unfinished."""
        alike = [each for each in self.melds if each.rank == meld.rank]
        is_needed = (
            len(alike) > 1
            and meld.rank != SEQUENCE
            and self.round.limits(self.melds).style(meld.rank).second_meld
        )
        return next(n for n, each in enumerate(alike, 1) if each is meld) if is_needed else None

    def _as_second_meld(self, groups: list[Group]) -> list[Group]:
        """Cards that are a meld by themselves start one. To add them to the first, it is tapped."""
        rank = MELD_RANK[groups[0].cards[0]]
        if len(groups) > 1 or not any(self.round.rules.values_of("second_meld")) or rank >= len(RANKS):
            return groups
        nth = sum(meld.rank == rank for meld in self.melds) + 1
        second = [groups[0]._replace(rank=RANKS[rank], nth=nth)]
        return second if nth > 1 and self.draft.accepts(self._with(second)) else groups

    def _chose_a_three(self) -> bool:
        alone = len(self.chosen) == 1
        return alone and LAY in self.draft.legal and self.chosen[0] in self.round.rules.laid_threes

    def points(self) -> int:
        rules = self.round.rules
        left_out = self.top if self.taking and not rules.top_card_opens else ()
        return sum(rules.card_values[card] for card in _beyond(_cards_of(self.groups), left_out))

    def meld(self) -> Json:
        groups = self._as_second_meld(self._likely_groups(self.chosen))
        lit = self.sets_out or self._accepts(groups)
        if self._chose_a_three():
            return {"play": describe(LAY), "lit": lit}
        # A tap takes a whole rank, which may be more than its meld has room for.
        one_rank = len({RANK[card] for card in self.chosen}) == 1
        if one_rank and not self._accepts(groups) and (fitting := self._fitting([], self.chosen)):
            return {**self.stage(self._with(fitting)), "lit": True}
        # Where a wild goes among several ranks is a guess, which the player should see first.
        guessed = self.playing and len(groups) > 1 and any(MELD_RANK[card] == WILD for card in self.chosen)
        move = self._with(groups)
        return {**(self.stage(move) if self.sets_out or guessed else {"play": describe(move)}), "lit": lit}

    def everything(self) -> Json:
        """Sets out an opening if need be, each natural that fits, and the wilds whose place is plain."""
        if self.groups or not self.playing:
            return CHOOSE_TO_MELD
        groups = [] if self.melds else self._opening()
        if self.melds or groups:
            for rank in grouping.by_rank(grouping.naturals_of(self._left(groups))):
                groups += self._fitting(groups, rank.cards)
            runs = [move.groups[0] for move in self.listed if self.round.rules.sequences]
            for run in sorted(runs, key=lambda run: -len(run.cards)):
                if self._accepts([*groups, run]):
                    groups.append(run)
            groups += self._plain_wilds(groups)
        if groups:
            return {**self.stage(self._with(groups)), "lit": True}
        return explain("Nothing fits by itself. Tap the cards that you want to meld.")

    def _opening(self) -> list[Group]:
        ranks = grouping.by_rank(grouping.naturals_of(self._left()))
        sets = [
            rank
            for rank in ranks
            if len(rank.cards) >= grouping.SHORTEST and MELD_RANK[rank.cards[0]] in HEIGHT
        ]
        if sets and self._accepts(sets):
            return sets
        return [*self.listed[0].groups] if self.listed else []

    def _plain_wilds(self, laid: Sequence[Group]) -> list[Group]:
        """Wilds go on the pairs if that empties the hand. Else they close a dirty meld, or go alone."""
        left = self._left(laid)
        wilds = without(left, grouping.naturals_of(left))
        if not wilds:
            return []
        pairs = [rank for rank in grouping.by_rank(without(left, wilds)) if len(rank.cards) == 2]
        trios = [Group((*pair.cards, wild)) for pair, wild in zip(pairs, wilds, strict=False)]
        if trios and len(self._left([*laid, *trios])) <= 1 and self._accepts([*laid, *trios]):
            return trios
        groups: list[Group] = []
        for index, meld in enumerate(self.melds):
            added = _cards_of([group for group in laid if self._target(group) == index])
            missing = self.round.rules.meld_kinds[meld.kind].size - len(meld.cards) - len(added)
            if meld.wilds and 0 < missing <= len(wilds):
                closing = _groups_onto(meld, wilds[:missing])
                if self._accepts([*laid, *groups, *closing]):
                    groups, wilds = groups + closing, wilds[missing:]
        has_wild_book = any(meld.rank == WILD and meld.is_book for meld in self.melds)
        return groups if has_wild_book else groups + self._fitting([*laid, *groups], wilds)

    def drop(self) -> Json:
        """Cards that are not a meld yet are set out, so that one can be built a card at a time."""
        if not (self.playing or self.taking) or self._chose_a_three():
            return self.meld()
        for index, group in enumerate(self.groups):
            if len(self.chosen) == 1 and any(RANK[card] == RANK[self.chosen[0]] for card in group.cards):
                return self.join(index)
        groups = self._likely_groups(self.chosen)
        return self.meld() if self._accepts(groups) else self.stage(self._with(groups))

    def take(self) -> Json:
        """With no cards chosen, the simplest take is set out, to be confirmed or changed."""
        draws = [move for move in (DRAW_PILE, DRAW_TOP) if move in self.draft.legal]
        if draws and not (self.takes or self.chosen):
            return {"play": describe(draws[0])}
        if not self.takes:
            pair = pile.alike(self.round, self.seat)[:2] if self.top else self.round.hands[self.seat][:1]
            tried = (
                self._likely_groups(self.top + self.chosen) if self.chosen else [Group((*self.top, *pair))]
            )
            return self.draft.why_not(CanastaMove("take", tuple(tried)))
        if not self.chosen:
            return self.stage(self._simplest_take())
        return self.stage(self._take_that_fits(self._likely_groups(self.top + self.chosen)))

    def _simplest_take(self) -> CanastaMove:
        """The listed take comes from a search, which may lay more than the take needs."""
        alike = CanastaMove("take", (Group((*self.top, *pile.alike(self.round, self.seat))),))
        take = alike if len(self.takes[0].groups) > 1 and self.draft.accepts(alike) else self.takes[0]
        while True:
            smaller = (
                CanastaMove("take", tuple(each)) for each in grouping.one_step_smaller(take.groups) if each
            )
            if (found := next(filter(self.draft.accepts, smaller), None)) is None:
                return take
            take = found

    def _take_that_fits(self, groups: Sequence[Group]) -> CanastaMove:
        """Cards of the top one's rank for which its meld has no room start another, or stay in the hand."""
        first, *others = groups
        whole = CanastaMove("take", tuple(groups))
        if self.draft.accepts(whole) or self.top[0] not in first.cards:
            return whole
        for count in range(len(first.cards) - 1, 0, -1):
            head, tail = first._replace(cards=first.cards[:count]), Group(first.cards[count:])
            for parts in ([head, tail], [head]):
                if self.draft.accepts(take := CanastaMove("take", (*parts, *others))):
                    return take
        more_than_a_pair = len(self.chosen) > 2 and {RANK[card] for card in self.chosen} == {
            RANK[self.top[0]]
        }
        return self._simplest_take() if more_than_a_pair else whole

    def onto(self, meld: Meld) -> Json:
        if self.takes and not self.taking:
            lit = self.draft.accepts(CanastaMove("take", tuple(_groups_onto(meld, self.top))))
            take = self._take_that_fits(_groups_onto(meld, self.top + self.chosen, self._nth(meld)))
            return {**self.stage(take), "lit": lit} if lit or self.chosen else SHOW
        if not (self.playing or self.taking):
            return SHOW
        fitting = self._most_onto(meld)
        if not (fitting or self.chosen):
            return SHOW
        groups = fitting or _groups_onto(meld, self.chosen, self._nth(meld))
        spoils = meld.is_book and not meld.wilds and any(MELD_RANK[card] == WILD for card in self.chosen)
        move, look_first = self._with(groups), self.sets_out or (spoils and fitting)
        return {**(self.stage(move) if look_first else {"play": describe(move)}), "lit": bool(fitting)}

    def _most_onto(self, meld: Meld) -> list[Group]:
        """The chosen cards if the meld takes them. With none chosen, the hand's naturals that it takes."""
        nth = self._nth(meld)
        if (
            meld.is_book
            and not nth
            and meld.rank != SEQUENCE
            and unfinished(self.melds, meld.rank) is not None
        ):
            return []  # they would go on the unfinished one
        if meld.rank == SEQUENCE and not self.chosen:
            runs = [move.groups[0] for move in self.listed if move.groups[0].sequence in meld.cards]
            tries = [list(run.cards) for run in sorted(runs, key=lambda run: -len(run.cards))]
        else:
            cards = list(self.chosen) or [card for card in self._left() if MELD_RANK[card] == meld.rank]
            may_cut = all(MELD_RANK[card] == meld.rank for card in cards)
            tries = [cards[:count] for count in range(len(cards), 0, -1)] if may_cut else [cards]
        return next(filter(self._accepts, (_groups_onto(meld, cards, nth) for cards in tries)), [])

    def join(self, index: int) -> Json:
        groups = [*self.groups]
        groups[index] = groups[index]._replace(cards=groups[index].cards + self.chosen)
        return self.stage(CanastaMove("take" if self.taking else "meld", tuple(groups)))

    def doubt(self, card: Card) -> Json | None:
        """Why throwing this card may be a slip. A last card is never one."""
        round, rank = self.round, MELD_RANK[card]
        is_last = len(round.hands[self.seat]) == 1 and not round.feet[self.seat]
        if is_last or DISCARDS[card] not in self.draft.legal or rank in round.dead_ranks():
            return None
        if rank == WILD:
            return {"code": "freezes" if round.rules.may_freeze and not pile.frozen_by(round) else "wild"}
        for meld in self.melds:
            plainly = meld.rank == rank and not meld.is_book
            if plainly or self._accepts(_groups_onto(meld, [card])):
                return {"code": "fits", "meld": "sequence" if meld.rank == SEQUENCE else meld_name(rank)}
        return None
