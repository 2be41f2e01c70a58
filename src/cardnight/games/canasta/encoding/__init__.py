"""The Canasta family in numbers."""

from collections.abc import Iterator

from cardnight.engine.cards import JOKER_CARD, SUITS, THREE
from cardnight.engine.rl_encoding import DISCARDS, DONE, MOST_POINTS, PICKS, TAKE, Encoding
from cardnight.engine.rl_layout import KINDS_OF_CARD, Figures, Part, Parts, count_cards
from cardnight.games.canasta.encoding.draft import ENDINGS, ONTO_THREES, CanastaDraft
from cardnight.games.canasta.encoding.finish import SMALLEST_MELD
from cardnight.games.canasta.play import pile
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.play.moves import (
    ASK,
    CHOICES,
    DRAW,
    DRAW_PILE,
    DRAW_TOP,
    JOINS,
    LAY,
    NO,
    PASS,
    SPECIAL,
    YES,
)
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import (
    HEIGHT,
    MELD_RANK,
    NATURAL_RANKS,
    RED_THREES,
    SEQUENCE,
    WILD,
)

ROWS = (*NATURAL_RANKS, WILD, THREE)
# Of the unfinished meld: naturals, wilds. Of the books: clean, dirty, cards, wilds. Of all: jokers.
COLUMNS = 7
PHASES = ("choose", "draw", "play", "answer")


def _count_melds(by_rank: Figures, sequences: Figures | None, melds: Melds) -> None:
    for meld in melds:
        size, first = len(meld.cards), meld.cards[0]
        if meld.rank == SEQUENCE:
            assert sequences is not None
            sequences[SUITS.index(first.suit), HEIGHT[MELD_RANK[first]], size - SMALLEST_MELD] += 1
            continue
        row = by_rank[ROWS.index(meld.rank)]
        if meld.is_book:
            row[2:6] += (not meld.wilds, bool(meld.wilds), size, meld.wilds)
        else:
            row[:2] += size - meld.wilds, meld.wilds
        row[6] += meld.cards.count(JOKER_CARD)


class CanastaEncoding(Encoding):
    draft = CanastaDraft

    def _actions(self) -> Iterator[str]:
        yield from map(str, (DRAW, TAKE, DONE, ASK, YES, NO, LAY, SPECIAL, *CHOICES))
        yield from (*DISCARDS, *PICKS.values(), *ENDINGS)
        # Last, and only where the rules have them, so that no other action's number depends on them.
        rules = self.rules
        if rules.exceptions or rules.has_own_draws:
            yield from map(str, (DRAW_TOP, DRAW_PILE))
        if rules.may_ever_pass:
            yield str(PASS)
        if any(rules.values_of("second_meld")):
            yield from map(str, JOINS.values())
        if rules.exceptions or rules.melded_threes:
            yield ONTO_THREES

    def _parts(self) -> Iterator[Part]:
        cards, seats, most = (KINDS_OF_CARD,), (self.players,), self.cards
        yield Part("hand", cards, most)
        yield Part("foot", cards, most)
        yield Part("sizes", (*seats, 4), most)
        yield Part("top", cards)
        yield Part("buried", cards, most)
        yield Part("discards", cards, most)
        yield Part("melds", (self.sides, len(ROWS), COLUMNS), most)
        if self.rules.sequences:
            lows = len(NATURAL_RANKS) - SMALLEST_MELD + 1
            longest = self.rules.longest_sequence
            if len(self.rules.values_of("kinds") + self.rules.values_of("book_size")) > 2:
                longest = len(NATURAL_RANKS)
            yield Part("sequences", (self.sides, len(SUITS), lows, longest - SMALLEST_MELD + 1), most)
        yield Part("threes", (self.sides, 2), most)
        yield Part("minimums", (self.sides,), MOST_POINTS, -1)
        yield Part("books_short", (self.sides,), MOST_POINTS)
        yield Part("melded", seats)
        yield Part("turn", seats)
        yield Part("phase", (len(PHASES),))
        yield Part("answer", (2,))
        yield from map(Part, ("frozen", "must_go_out", "foot_is_new", "reshuffled"))
        yield Part("new_melds", high=most)
        yield Part("idle_turns", high=MOST_POINTS)
        yield Part("taking")
        yield Part("grouped", cards, most)
        yield Part("picked", cards, most)
        if self.rules.exceptions:
            yield Part("exceptions", (len(self.rules.exceptions),))
        if True in self.rules.values_of("last_turns"):
            yield Part("last_turns")

    def _fill(self, parts: Parts, round: Round, seat: int, draft: CanastaDraft | None) -> None:
        count_cards(parts["hand"], round.hands[seat])
        count_cards(parts["foot"], round.feet[seat])
        for column, packets in enumerate((round.hands, round.knees, round.feet, round.talons)):
            parts["sizes"][:, column] = [len(cards) for cards in self.from_seat(packets, seat)]
        count_cards(parts["top"], round.discards[-1:])
        count_cards(parts["buried"], pile.buried(round, seat))
        count_cards(parts["discards"], round.discards)
        staged = draft.staged if draft and draft.begun else None
        for place, side in enumerate(self.from_seat(range(self.sides), seat)):
            melds = staged.melds if staged and not place else round.melds[side]
            _count_melds(
                parts["melds"][place], parts["sequences"][place] if self.rules.sequences else None, melds
            )
            red = sum(card in RED_THREES for card in round.threes[side])
            parts["threes"][place] = red, len(round.threes[side]) - red
            minimum = 0 if round.melds[side] else round.minimum(side)
            parts["minimums"][place] = -1 if minimum == "book" else minimum
            parts["books_short"][place] = sum(round.books_short(melds, side).values())
        self._fill_turn(parts, round, seat)
        if draft and staged:
            parts["taking"][0] = draft.taking
            count_cards(parts["grouped"], (card for group in staged.groups for card in group.cards))
            count_cards(parts["picked"], draft.picked)

    def _fill_turn(self, parts: Parts, round: Round, seat: int) -> None:
        turn = round.turn
        # Elsewhere a view does not say, and it makes no difference.
        if self.rules.concealed is not None or self.rules.talon:
            parts["melded"][[other - seat for other in round.melded]] = 1
            parts["new_melds"][0] = turn.new_melds
        parts["turn"][turn.seat - seat] = 1
        phase = "choose" if round.choosing else turn.phase if turn.asking is None else "answer"
        parts["phase"][PHASES.index(phase)] = 1
        parts["answer"][:] = turn.answer == "yes", turn.answer == "no"
        parts["frozen"][0], parts["must_go_out"][0] = bool(pile.frozen_by(round)), turn.must_go_out
        parts["foot_is_new"][0], parts["reshuffled"][0] = turn.foot_is_new, round.reshuffled
        parts["idle_turns"][0] = round.idle_turns
        if "exceptions" in parts:
            parts["exceptions"][:] = round.rules.live
        if "last_turns" in parts:
            parts["last_turns"][0] = round.went_out is not None
