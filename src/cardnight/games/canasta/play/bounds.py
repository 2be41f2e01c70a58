"""Quick counts that show a search to be hopeless. Most are, and setting one up costs far more."""

from collections.abc import Mapping, Sequence

from cardnight.engine.cards import THREE, Card
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.rules.cards import HEIGHT, MELD_RANK, SEQUENCE, WILD
from cardnight.games.canasta.rules.house_rules import CanastaRules

_RANKS = max(MELD_RANK) + 1
# Each card's neighbours in a sequence.
_NEXT_TO = [
    frozenset(
        other
        for other in range(52)
        if other % 4 == card % 4
        and abs(HEIGHT.get(MELD_RANK[other], 99) - HEIGHT.get(MELD_RANK[card], -99)) == 1
    )
    for card in range(len(MELD_RANK))
]


def _by_rank(cards: Sequence[Card]) -> list[int]:
    counts = [0] * _RANKS
    for card in cards:
        counts[MELD_RANK[card]] += 1
    return counts


def may_lay_all_but_one(rules: CanastaRules, melds: Melds, hand: Sequence[Card]) -> bool:
    counts, down = _by_rank(hand), {meld.rank for meld in melds}
    stuck, pairs, held = 0, 0, set(hand) if rules.sequences else ()
    if counts[THREE] and not (rules.melded_threes or rules.black_threes_go_out):
        stuck = counts[THREE]
    for card in hand:
        rank = MELD_RANK[card]
        if counts[rank] < 3 and rank in HEIGHT and rank not in down:
            if held and (SEQUENCE in down or not _NEXT_TO[card].isdisjoint(held)):
                continue
            stuck, pairs = stuck + (counts[rank] == 1), pairs + (counts[rank] == 2)
    return stuck + max(pairs - 2 * counts[WILD], 0) <= 1


def may_open(rules: CanastaRules, cards: Sequence[Card], minimum: int) -> bool:
    counts, values = _by_rank(cards), rules.card_values
    if rules.bonuses_open or (rules.splash and max(counts) >= rules.book_sizes[0]):
        return True
    points, pairs, held = 0, [], set(cards) if rules.sequences else ()
    for card in cards:
        count = counts[rank := MELD_RANK[card]]
        if count > 2 or rank == WILD or (held and not _NEXT_TO[card].isdisjoint(held)):
            points += values[card]
        elif count == 2:
            pairs.append(values[card])
    return points + sum(sorted(pairs, reverse=True)[: 2 * counts[WILD]]) >= minimum


def may_close(rules: CanastaRules, melds: Melds, hand: Sequence[Card], needed: Mapping[str, int]) -> bool:
    """Whether the side could have as many books as it needs of any one kind."""
    lacking = max(needed.values(), default=0) - sum([meld.is_book for meld in melds])
    if lacking <= 0:
        return True
    counts, size = _by_rank(hand), rules.book_sizes[0]
    wilds, gaps = counts[WILD], [size] * lacking * (len(hand) >= size)
    for meld in melds:
        if meld.rank == SEQUENCE:
            helping, gap = (
                sum([card % 4 == meld.cards[0] % 4 for card in hand]),
                rules.meld_kinds["sequence"].size,
            )
        else:
            helping, gap = counts[meld.rank] + wilds, size
        if not meld.is_book and gap - len(meld.cards) <= helping:
            gaps.append(max(gap - len(meld.cards), 1))
    return len(gaps) >= lacking and sum(sorted(gaps)[:lacking]) <= len(hand)
