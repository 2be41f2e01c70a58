"""Cards: small integers inside, notation outside."""

from collections.abc import Iterable

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "Jo")
SUITS = ("c", "d", "h", "s")

ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, JOKER, NO_RANK = range(15)

_NAMES = (*(rank + suit for rank in RANKS[:JOKER] for suit in SUITS), "Jo", "??")
_RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "joker"),
)
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")


class Card(int):
    """A card. `str(card)` is its notation, and `??` is one that has not been seen."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        return "?" if self == HIDDEN else RANKS[RANK[self]]

    @property
    def suit(self) -> str:
        return SUITS[self % 4] if self < JOKER_CARD else ""

    def __repr__(self) -> str:
        return _NAMES[self]

    def __bool__(self) -> bool:
        # The ace of clubs is number 0, and still a card.
        return True


CARDS = tuple(Card(number) for number in range(54))
JOKER_CARD, HIDDEN = CARDS[52:]
RANK = (*(number // 4 for number in range(52)), JOKER, NO_RANK)
OF_RANK = tuple(frozenset(card for card in CARDS if RANK[card] == rank) for rank in range(NO_RANK + 1))

_BY_NAME = {name.lower(): card for name, card in zip(_NAMES, CARDS, strict=True)} | {"joker": JOKER_CARD}
_BY_RANK = {name.lower(): rank for rank, name in enumerate(RANKS)} | {"10": TEN, "joker": JOKER}
# Phones add a variation selector to a suit's symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")


def pack(decks: int, jokers: int) -> list[Card]:
    """Every card of `decks` decks with `jokers` jokers in each."""
    return [*CARDS[:52], *[JOKER_CARD] * jokers] * decks


def without(cards: Iterable[Card], gone: Iterable[Card]) -> list[Card]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return left


def read_card(text: str) -> Card:
    card = _BY_NAME.get(text.translate(_SYMBOLS).strip().lower().replace("10", "t"))
    if card is None:
        raise ValueError(f"{text[:20]!r} is not a card. Cards are written like 9s, Th, Kd or Jo.")
    return card


def read_cards(text: str) -> list[Card]:
    return [read_card(word) for word in text.split()]


RANK_NAMES = dict(zip(RANKS, _RANK_WORDS, strict=False))


def find_rank(text: str) -> int | None:
    return _BY_RANK.get(text.strip().lower())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def rank_plural(rank: int) -> str:
    return "sixes" if rank == SIX else _RANK_WORDS[rank] + "s"


def spoken(card: Card) -> str:
    """As the page names it: "9 of diamonds", "queen of clubs"."""
    if card == JOKER_CARD:
        return "joker"
    rank = RANK[card]
    return f"{rank + 1 if TWO <= rank <= TEN else _RANK_WORDS[rank]} of {_SUIT_WORDS[card % 4]}"
