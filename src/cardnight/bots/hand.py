"""`steady` at Hand: open as soon as it can, lay what it can, and keep the cards most likely to meld."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from cardnight.core.cards import JOKER_CARD, RANK, Card, pack
from cardnight.games.hand.melds import SHORTEST, VALUES, Melds, cards_of, points_of
from cardnight.games.hand.moves import HandMove
from cardnight.games.hand.options import additions, possible_melds
from cardnight.games.hand.search import way_out
from cardnight.games.hand.state import Round, without

# Of the melds that a hand can make, only so many are tried first. It keeps an outsize hand quick.
BREADTH = 4
FEW_CARDS = 3


def choose(round: Round, seat: int, legal: Sequence[HandMove], luck: random.Random) -> HandMove:
    if move := way_out(round, seat):
        return move
    by_verb: dict[str, list[HandMove]] = {}
    for move in legal:
        by_verb.setdefault(move.verb, []).append(move)
    hand = round.hands[seat]
    if "take" in by_verb:
        return _best_lay(by_verb["take"], [*hand, round.discards[-1]])
    if "draw" in by_verb:
        return by_verb["draw"][0]
    if "swap" in by_verb:
        return by_verb["swap"][0]
    if "meld" in by_verb:
        return _best_lay(by_verb["meld"], hand)
    return _addition(round, seat, by_verb.get("add", [])) or _discard(round, seat, luck)


def _best_melds(cards: list[Card]) -> Melds:
    """Melds from these cards that are worth much together."""
    breadth = BREADTH if len(cards) <= 16 else 1
    choices = [
        (meld, *_best_melds(without(cards, meld.cards)))
        for meld in sorted(possible_melds(cards), key=lambda meld: (meld.has_joker, -meld.points))[:breadth]
    ]
    return max(choices, key=points_of, default=())


def _best_lay(moves: list[HandMove], cards: list[Card]) -> HandMove:
    """The one that, with the melds still possible after it, places most natural cards and spares a joker."""

    def merit(move: HandMove) -> tuple[int, bool]:
        laid = [card for group in move.groups for card in group]
        placed = laid + cards_of(_best_melds(without(cards, laid)))
        return len(placed) - placed.count(JOKER_CARD), JOKER_CARD not in laid

    return max(moves[: BREADTH * 4], key=merit)


def _addition(round: Round, seat: int, moves: list[HandMove]) -> HandMove | None:
    hand = round.hands[seat]
    pressed = min(len(each) for other, each in enumerate(round.hands) if other != seat) <= FEW_CARDS
    # Two cards can never become a meld and a discard, so a third is worth keeping beside a pair.
    if len(hand) == SHORTEST + 1 and len({move.cards for move in moves}) == 1 and not pressed:
        rest = without(hand, moves[0].cards)
        if any(_completers(*pair) for pair in combinations(sorted(rest), 2)):
            return None
    naturals = [move for move in moves if JOKER_CARD not in move.cards]
    return next(iter(naturals or (moves if pressed or len(hand) <= FEW_CARDS else [])), None)


@cache
def _completers(first: Card, second: Card) -> frozenset[Card]:
    """The natural cards that make a meld with these two."""
    if JOKER_CARD in (first, second):
        return frozenset()
    melds = possible_melds([first, second, JOKER_CARD])
    return frozenset(card for meld in melds for card in meld.joker_for)


def _discard(round: Round, seat: int, luck: random.Random) -> HandMove:
    hand, opened = round.hands[seat], bool(round.melds[seat])
    unseen = Counter(pack(round.rules.decks, 0)) - Counter(round.cards())
    melds = _best_melds(hand)
    loose = without(hand, cards_of(melds)) or hand
    homes = [*round.table().values(), *melds]
    fitting = {cards[0] for meld in homes for cards in additions(meld, hand) if len(cards) == 1}
    # High cards help to open, and afterwards only count against their holder.
    liking = -0.05 if opened or points_of(melds) >= round.minimum(seat) else 0.25

    def promise(cards: list[Card]) -> float:
        naturals = sorted(card for card in cards if card != JOKER_CARD)
        wanted = {card for pair in combinations(naturals, 2) for card in _completers(*pair)}
        draws = sum(unseen[card] * (1 + max(liking, 0) * VALUES[RANK[card]]) for card in wanted)
        points = sum(VALUES[RANK[card]] for card in set(naturals))
        return draws + liking * points + 3 * len(fitting.intersection(cards)) + 100 * cards.count(JOKER_CARD)

    card = max(sorted(set(loose)), key=lambda card: (promise(without(loose, [card])), luck.random()))
    return HandMove("discard", card=card)
