"""Dealing a round of the Canasta family."""

from cardnight.engine.cards import Card, pack
from cardnight.engine.game import Start
from cardnight.engine.piles import off_the_top
from cardnight.engine.shuffles import Shuffle
from cardnight.games.canasta.play.arrivals import lay_out_threes
from cardnight.games.canasta.play.state import Round, Turn
from cardnight.games.canasta.rules.cards import CARD_NAMES, THREES
from cardnight.games.canasta.rules.house_rules import CanastaRules

_RISING = (*"23456789TJQKA", "Jo")
_UNFIT = {"keep": (), "bury-more": ("wild", "3", "5", "7")}


def unfit_first_discards(rules: CanastaRules) -> tuple[str, ...]:
    usual = _UNFIT.get(rules.first_discard, ("wild", "red-three"))
    return usual if rules.first_discard_cards is None or not usual else rules.first_discard_cards


def may_start_pile(rules: CanastaRules, card: Card) -> bool:
    """Whether the first player may find this card on top."""
    return card not in CARD_NAMES.members(unfit_first_discards(rules))


def deal(rules: CanastaRules, start: Start, shuffle: Shuffle) -> Round:
    rules = rules.in_round(start.round)
    stock = pack(rules.deck_count, rules.jokers)
    shuffle(stock)
    seats, sides = range(start.players), rules.sides(start.players)
    hands, knees, feet, talons = (
        [off_the_top(stock, size) for _ in seats] for size in (*rules.packet_sizes, 0)
    )
    for seat in seats if rules.hand_by_card != "no" else ():
        hands[seat], feet[seat] = sorted(
            (hands[seat], feet[seat]),
            key=lambda cards: _RISING.index(cards[0].rank),
            reverse=rules.hand_by_card == "highest",
        )
    discards = _start_pile(rules, stock, shuffle)
    round = Round(
        rules,
        start,
        hands,
        knees,
        feet,
        talons,
        [()] * sides,
        [()] * sides,
        stock,
        discards,
        Turn(start.starter),
        covered=0 if rules.covered_cards_freeze else len(discards[1:]),
    )
    round.settle()
    if rules.choose_hand:
        round.choosing = tuple(seats)
    else:
        for seat in seats:
            lay_out_threes(round, seat, "deal")
        round.settle()
    return round


def _start_pile(rules: CanastaRules, stock: list[Card], shuffle: Shuffle) -> list[Card]:
    if rules.first_discard == "none":
        return []
    if rules.first_discard == "cover":
        discards = [stock.pop()]
        # However short the stock, it keeps a card to replace each three, and one to draw.
        least = len(THREES) * rules.deck_count * max(1, *rules.values_of("three_replacements")) + 1
        while not may_start_pile(rules, discards[-1]) and len(stock) > least:
            discards.append(stock.pop())
        return discards
    place = next((n for n in reversed(range(len(stock))) if may_start_pile(rules, stock[n])), len(stock) - 1)
    discards = [stock.pop(place)]
    if place < len(stock):
        shuffle(stock)  # buries the cards that were passed over
    return discards
