"""Reads chosen cards as the groups that a player most likely means."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from cardnight.engine.cards import RANK, Card, without
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.rules.cards import HEIGHT, MELD_RANK, WILD

SHORTEST = 3  # cards of a new meld


def naturals_of(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if MELD_RANK[card] != WILD]


def by_rank(cards: Sequence[Card]) -> list[Group]:
    """Wilds go first to pairs, and the rest to the last group."""
    naturals = naturals_of(cards)
    ranks = dict.fromkeys(RANK[card] for card in naturals)
    if len(ranks) < 2:
        return [Group(tuple(cards))] if cards else []
    groups = [[card for card in naturals if RANK[card] == rank] for rank in ranks]
    for wild in without(cards, naturals):
        next((group for group in groups if len(group) == SHORTEST - 1), groups[-1]).append(wild)
    return [Group(tuple(group)) for group in groups]


def runs_among(cards: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    for suit in dict.fromkeys(card.suit for card in cards):
        suited = {card for card in cards if card.suit == suit and MELD_RANK[card] in HEIGHT}
        rising = sorted(suited, key=lambda card: HEIGHT[MELD_RANK[card]])
        for low, high in combinations(range(len(rising)), 2):
            span = HEIGHT[MELD_RANK[rising[high]]] - HEIGHT[MELD_RANK[rising[low]]]
            if span == high - low >= SHORTEST - 1:
                yield tuple(rising[low : high + 1])


def with_sequences(cards: Sequence[Card], melded: Collection[int]) -> list[Group]:
    """Takes out sequences for as long as that leaves fewer stray cards, or else fewer groups."""

    def untidiness(rest: Sequence[Card]) -> tuple[int, int]:
        groups = [group.cards for group in by_rank(rest)]
        short = [each for each in groups if len(each) < SHORTEST]
        return sum(len(each) for each in short if min(MELD_RANK[card] for card in each) not in melded), len(
            groups
        )

    run = min(runs_among(cards), key=lambda run: untidiness(without(cards, run)), default=None)
    if run:
        rest = without(cards, run)
        strays, groups = untidiness(rest)
        if (strays, groups + 1) < untidiness(cards):
            return [Group(run), *with_sequences(rest, melded)]
    # One of each rank in one suit is meant as a sequence, even with a gap, and is refused as one.
    naturals = naturals_of(cards)
    alone = len({RANK[card] for card in naturals}) == len(naturals) and untidiness(cards)[0] > 0
    return [Group(tuple(cards))] if alone and len({card.suit for card in naturals}) == 1 else by_rank(cards)


def one_step_smaller(groups: Sequence[Group]) -> Iterator[list[Group]]:
    """Each way to do without one group, and then without one card."""
    for index in range(len(groups)):
        yield [*groups[:index], *groups[index + 1 :]]
    for index, group in enumerate(groups):
        for card in reversed(group.cards if len(group.cards) > 1 else ()):
            fewer = group._replace(cards=tuple(without(group.cards, [card])))
            yield [*groups[:index], fewer, *groups[index + 1 :]]
