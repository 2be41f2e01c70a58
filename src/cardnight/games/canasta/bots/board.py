"""A round as the bot thinks of it: counts by rank, with no suits.

`needs`, `outlook`, `danger`, `worth` and `planner` work on these alone, and allocate nothing. So the training
script can compile those very functions with Numba, on records of the same shape, and a bot runs them as is.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardnight.engine.cards import RANKS as RANK_NAMES
from cardnight.engine.cards import TWO
from cardnight.games.canasta.rules.cards import LONGEST_BOOK

RANKS = len(RANK_NAMES)
RED_THREE = TWO  # twos are counted with the wilds, which leaves their place free
NOBODY = -1  # in place of a rank

# What taking the pile needs.
PAIR, PAIR_OR_MELD, ANY_MELD = range(3)

# The most wilds that one plan lays on the melds of one rank, and on those of all ranks.
WILDS_A_RANK, WILDS_A_PLAN = 3, 6
# A plan so far either keeps a card or not, and either has its discard or not.
KEPT, THROWN, ENDS = 1, 2, 4
STATES = ENDS * (WILDS_A_PLAN + 1)
TWO_BOOKS = 2 * LONGEST_BOOK
# Bigger piles than this are hardly more tempting, since there is not time to use them.
BIG_PILE = 30


def _row(size: int, blank: float = 0) -> Callable[[], list[Any]]:
    return ([blank] * size).copy


@dataclass(slots=True)
class Rank:
    """One rank: its rules, its cards, and what the bot plans for them."""

    # The rules
    value: int = 0  # of a card; of a two, among the wilds
    clean_bonus: int = 0
    dirty_bonus: int = 0
    own_kind: bool = False  # its clean book does not count as a clean one
    penalty: int = 0  # for an unfinished meld
    hoard_penalty: int = 0
    stays_clean: bool = False
    most_wilds: list[int] = field(default_factory=_row(LONGEST_BOOK + 1))  # by a meld's naturals
    wilds_a_book: int = 0
    book: int = 0  # the cards that close one
    smallest: int = 0  # of a new meld
    grows: bool = False  # its books take naturals
    # The cards
    held: int = 0
    unseen: int = 0
    dead: bool = False
    barred: bool = False  # from being discarded
    # The outlook
    idle: bool = False  # no plan can touch it, so nothing more is worked out
    clean_worth: float = 0.0
    dirty_worth: float = 0.0
    again: float = 1.0  # a further book's share of that worth
    keep_clean: bool = False
    pair_worth: float = 0.0
    taken: float = 0.0  # the chance that the next player could take the pile with one on top
    danger: float = 0.0  # in points, of discarding one
    whim: float = 0.0
    # The chance of so many more cards or over: for a meld, and then for cards that partners cannot see.
    odds: list[float] = field(default_factory=_row(2 * TWO_BOOKS, 0.0))
    # The plan
    lay: int = 0
    spend: int = 0  # wilds


@dataclass(slots=True)
class Side:
    opened: bool = False
    minimum: int = 0
    # Of its unfinished meld of each rank. The meld of wilds counts its cards as naturals.
    naturals: list[int] = field(default_factory=_row(RANKS))
    wilds: list[int] = field(default_factory=_row(RANKS))
    books: list[int] = field(default_factory=_row(RANKS))
    book_room: list[int] = field(default_factory=_row(RANKS))  # wilds that a dirty book still takes
    # Books that it lacks for going out
    short_clean: int = 0
    short_dirty: int = 0
    short_any: int = 0
    short_of: list[int] = field(default_factory=_row(RANKS))


@dataclass(slots=True)
class Seat:
    cards: int = 0
    waiting: int = 0  # in the knee and the foot
    has_knee: bool = False  # or another packet that must be earned
    known: list[int] = field(default_factory=_row(RANKS))  # seen to reach the hand, and not to leave
    # By rank: unseen cards received since a sign that it held none.
    fresh: list[float] = field(default_factory=_row(RANKS, 0.0))


@dataclass(slots=True)
class Board:
    """All that the bot knows and has worked out for one move."""

    ranks: list[Rank]
    sides: list[Side]
    seats: list[Seat]
    players: int
    side_count: int
    seat: int
    # The rules
    book: int = 0  # the cards that close most books
    draws: int = 0
    joker_value: int = 0
    going_out: int = 0
    reach: int = 0  # the most cards that the pile gives
    pile_needs: int = PAIR
    may_freeze: bool = False
    wild_melds: bool = False
    wild_meld_first: bool = False
    naturals_before_wilds: int = 0
    books_grow: bool = False
    repeat_ranks: bool = False
    clean_to_open: bool = False
    top_card_opens: bool = False
    may_end_melding: bool = False
    may_end_discarding: bool = False
    melds_black_threes: bool = False
    floats: bool = False
    foot_by_discard: bool = False
    # The cards
    jokers: int = 0  # among the wilds held
    stock: int = 0
    pile: int = 0
    pile_wilds: int = 0
    pile_threes: int = 0
    frozen: bool = False
    drawing: bool = False  # the pile may yet bring any rank
    warned: bool = False  # a partner has asked to go out since this seat's last turn
    laps: int = 0  # the turns that each player has had
    # The outlook
    prize: float = 0.0  # what it costs if the next player takes the pile
    turns: float = 0.0  # that this seat may still expect
    their_turns: float = 0.0  # before another side can end the round
    their_missing: int = 0  # cards, from the books of the other side that is nearest to going out
    risk: float = 0.0  # that this turn is its last
    share: float = 0.0  # of the unseen cards, that will reach its side
    book_now: float = 0.0  # what closing a book gains over the prospect of it
    last_book: float = 0.0  # and what more, if the side lacks that one alone
    wild_price: float = 0.0
    outlet: float = 0.0
    single_burden: float = 0.0
    pair_burden: float = 0.0
    ready_burden: float = 0.0
    three_burden: float = 0.0
    card_worth: float = 0.0
    spare_three: float = 0.0
    # The plan, and room to work it out
    throw: int = NOBODY
    top: int = NOBODY  # the rank that must be laid, to take the pile
    best: list[float] = field(default_factory=_row((RANKS + 1) * STATES, 0.0))
    trail: list[int] = field(default_factory=_row((RANKS + 1) * STATES))
    offers: list[float] = field(default_factory=_row(STATES, 0.0))
    offered: list[int] = field(default_factory=_row(STATES))
