"""What each of a player's taps would do with the chosen cards. `engine.drafts` describes the answer."""

from collections.abc import Sequence

from cardnight.engine.cards import RANK, RANKS, Card, without
from cardnight.engine.drafts import CHOOSE_TO_ADD, CHOOSE_TO_MELD, Draft, Json
from cardnight.engine.offers import describe
from cardnight.games.canasta.play import pile
from cardnight.games.canasta.play.melds import Meld, extending
from cardnight.games.canasta.play.moves import DISCARDS, LAY, CanastaMove, Group
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import HEIGHT, MELD_RANK, SEQUENCE, WILD, meld_name


def preview(round: Round, seat: int, draft: Draft[CanastaMove]) -> Json:
    taps, staged = _Taps(round, seat, draft), draft.staged
    draft.check_held(taps.staged_cards, [*round.hands[seat], *taps.top])
    ways_out = [move for move in draft.legal if move.verb == "meld"]
    longest = max(ways_out, key=lambda move: sum(len(group.cards) for group in move.groups), default=None)
    return {
        "verdict": staged and draft.verdict(staged),
        "points": taps.points(),
        "meld": taps.meld() if draft.chosen else CHOOSE_TO_MELD,
        "drop": taps.drop() if draft.chosen else CHOOSE_TO_MELD,
        "take": taps.take(),
        "example": longest and {"stage": describe(longest)},
        "melds": {
            f"meld {round.side(seat)} {number}": taps.onto(meld) for number, meld in enumerate(taps.melds, 1)
        },
        "groups": [taps.join(index) for index in range(len(taps.groups))],
        "doubt": taps.doubt(*draft.chosen) if len(draft.chosen) == 1 else None,
    }


def _groups_onto(meld: Meld, cards: Sequence[Card]) -> list[Group]:
    if meld.rank == SEQUENCE:
        in_reach = all(MELD_RANK[card] in HEIGHT for card in cards)
        return [extending(meld, cards) if in_reach else Group(tuple(cards), sequence=meld.cards[-1])]
    # Three together would start the rank again, and the player pointed at the book.
    parts = [(card,) for card in cards] if meld.is_book else [tuple(cards)]
    return [Group(part, RANKS[meld.rank]) for part in parts]


class _Taps:
    """The outcome of each tap, for one seat's draft."""

    def __init__(self, round: Round, seat: int, draft: Draft[CanastaMove]) -> None:
        self.round, self.seat, self.draft, self.chosen = round, seat, draft, draft.chosen
        self.melds, self.top = round.melds_of(seat), tuple(round.discards[-1:])
        self.groups = draft.staged.groups if draft.staged else ()
        self.staged_cards = [card for group in self.groups for card in group.cards]
        self.taking = draft.staged is not None and draft.staged.verb == "take"
        self.playing = round.turn.phase == "play"
        self.takes = [move for move in draft.legal if move.verb == "take"]
        # An opening or a take is set out first. Any other meld is laid at once.
        self.sets_out = bool(self.groups) or (self.playing and not self.melds)

    def _with(self, groups: Sequence[Group]) -> CanastaMove:
        return CanastaMove("take" if self.taking else "meld", (*self.groups, *groups))

    def _likely_groups(self, cards: Sequence[Card]) -> list[Group]:
        """One for each rank, or one sequence. Wilds go first to pairs, and the rest to the last group."""
        naturals = [card for card in cards if MELD_RANK[card] != WILD]
        ranks = dict.fromkeys(RANK[card] for card in naturals)
        one_of_each = len(ranks) == len(naturals) and len({card.suit for card in naturals}) == 1
        if len(ranks) < 2 or (self.round.rules.sequences and one_of_each):
            return [Group(tuple(cards))]
        groups = [[card for card in naturals if RANK[card] == rank] for rank in ranks]
        for wild in without(cards, naturals):
            next((group for group in groups if len(group) == 2), groups[-1]).append(wild)
        return [Group(tuple(group)) for group in groups]

    def _chose_a_three(self) -> bool:
        alone = len(self.chosen) == 1
        return alone and LAY in self.draft.legal and self.chosen[0] in self.round.rules.laid_threes

    def points(self) -> int:
        rules = self.round.rules
        left_out = self.top if self.taking and not rules.top_card_opens else ()
        return sum(rules.card_values[card] for card in self.staged_cards) - sum(
            rules.card_values[card] for card in left_out
        )

    def meld(self) -> Json:
        groups = self._likely_groups(self.chosen)
        move = self._with(groups)
        lit = self.sets_out or self.draft.accepts(move)
        if self._chose_a_three():
            return {"play": describe(LAY), "lit": lit}
        # Where a wild goes among several ranks is a guess, which the player should see first.
        guessed = self.playing and len(groups) > 1 and any(MELD_RANK[card] == WILD for card in self.chosen)
        return {"stage" if self.sets_out or guessed else "play": describe(move), "lit": lit}

    def drop(self) -> Json:
        """Cards that are not a meld yet are set out, so that one can be built a card at a time."""
        if not (self.playing or self.taking) or self._chose_a_three():
            return self.meld()
        for index, group in enumerate(self.groups):
            if len(self.chosen) == 1 and any(RANK[card] == RANK[self.chosen[0]] for card in group.cards):
                return self.join(index)
        move = self._with(self._likely_groups(self.chosen))
        return self.meld() if self.draft.accepts(move) else {"stage": describe(move)}

    def take(self) -> Json:
        """With no cards chosen, the simplest take is set out, to be confirmed or changed."""
        if not self.takes:
            pair = pile.alike(self.round, self.seat)[:2] if self.top else self.round.hands[self.seat][:1]
            tried = (
                self._likely_groups(self.top + self.chosen) if self.chosen else [Group((*self.top, *pair))]
            )
            return self.draft.why_not(CanastaMove("take", tuple(tried)))
        groups = self._likely_groups(self.top + self.chosen) if self.chosen else self.takes[0].groups
        return {"stage": describe(CanastaMove("take", tuple(groups)))}

    def onto(self, meld: Meld) -> Json:
        if self.takes and not self.taking:
            alone = CanastaMove("take", tuple(_groups_onto(meld, self.top)))
            move = CanastaMove("take", tuple(_groups_onto(meld, self.top + self.chosen)))
            return {"stage": describe(move), "lit": self.draft.accepts(alone)}
        if not self.chosen:
            return CHOOSE_TO_ADD
        move = self._with(_groups_onto(meld, self.chosen))
        # A book is lit only where melds have no size limit, and never for a wild that would spoil it.
        grows = self.round.rules.past_seven and all(RANK[card] == meld.rank for card in self.chosen)
        lit = (grows or not meld.is_book) and self.draft.accepts(move)
        return {"stage" if self.sets_out else "play": describe(move), "lit": bool(lit)}

    def join(self, index: int) -> Json:
        groups = [*self.groups]
        groups[index] = groups[index]._replace(cards=groups[index].cards + self.chosen)
        return {"stage": describe(CanastaMove("take" if self.taking else "meld", tuple(groups)))}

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
            if plainly or self.draft.accepts(self._with(_groups_onto(meld, [card]))):
                return {"code": "fits", "meld": "sequence" if meld.rank == SEQUENCE else meld_name(rank)}
        return None
