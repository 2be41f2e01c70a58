"""House rules of the opening, of melds and of books."""

from dataclasses import dataclass, replace
from typing import Literal

from cardnight.engine.cards import RANKS
from cardnight.engine.house_rules.base import Rules, rule
from cardnight.engine.house_rules.entries import NamedEntries, Values
from cardnight.engine.house_rules.kinds import (
    Bands,
    Choice,
    Either,
    Flag,
    Frozen,
    ListOf,
    Number,
    Off,
    by_rank,
)
from cardnight.games.canasta.rules.cards import NATURAL_RANKS
from cardnight.games.canasta.rules.house.entries import BOOK_SIZE, KIND, TAKES
from cardnight.games.canasta.rules.topics import MELDS, OPENING

Minimum = int | Literal["book"]

NO_LIMIT = 7  # in `wilds_by_rank`
TALON_STOCK = 9  # the fewest cards in a stock that gives a talon

_MINIMUM = Number(0, 1000)
_NATURALS = tuple(RANKS[rank] for rank in NATURAL_RANKS)


def rank_limits(limits: dict[str, int]) -> Frozen[str, int]:
    return Frozen(dict.fromkeys(_NATURALS, NO_LIMIT) | limits)


@dataclass(frozen=True, kw_only=True)
class MeldRules(Rules):
    minimums: tuple[Minimum, ...] = rule(
        (50, 90, 120, 150),
        ListOf(Either(_MINIMUM, Choice({"book": "A whole book"})), 1, 100),
        OPENING,
        "Opening minimums",
        "What a side's first melds must be worth, by round. The last repeats. "
        "The word book asks for a whole book.",
        "50, 100, 150, 200 is common too.",
        common=True,
        brings={"minimums_by_score": None},
    )
    minimums_by_score: tuple[tuple[int, int], ...] | None = rule(
        None,
        Either(
            Off("No, by round"),
            Bands(Number(-100_000, 100_000), _MINIMUM, ("From a total of", "Minimum")),
            typed="Yes",
        ),
        OPENING,
        "Opening minimums by score",
        "In place of minimums by round, a side's own total sets its minimum. "
        "Below a first row that starts above 0, those by round hold.",
        "50 from a total of 0, and 90 from 1,500.",
        replaces="minimums",
    )
    clean_to_open: bool = rule(
        False,
        Flag(),
        OPENING,
        "Open with a clean meld",
        "The opening includes a meld without wilds, or a meld of wilds alone.",
        "Two kings and a joker need three fours beside them.",
    )
    splash: bool = rule(
        False,
        Flag(),
        OPENING,
        "Splash",
        "Seven naturals of a rank, or seven wilds, open without the minimum.",
        "Seven fours open, though they are worth only 35.",
    )
    out_without_minimum: bool = rule(
        False,
        Flag(),
        OPENING,
        "Going out needs no minimum",
        "A player who draws from the stock and goes out in one move does not need the minimum.",
        "Your whole hand is worth 55 and you need 120, but you go out with it.",
    )
    foot_without_minimum: bool = rule(
        False,
        Flag(),
        OPENING,
        "Reaching the foot needs no minimum",
        "A player who draws and lays the whole hand, or all but the discard, does not need the minimum.",
        "Your whole hand is worth 80 and you need 120, but it takes you to your foot.",
    )
    bonuses_open: bool = rule(
        False,
        Flag(),
        OPENING,
        "Book bonuses help to open",
        "The bonus of a book in the opening counts toward the minimum.",
        "Seven fours are 35 and 500.",
    )
    threes_open: bool = rule(
        False,
        Flag(),
        OPENING,
        "Red threes help to open",
        "Threes that the side has laid out count toward the minimum.",
        "With a red three down, 150 takes only 50.",
    )
    each_player_opens: bool = rule(
        False,
        Flag(),
        OPENING,
        "Each player opens",
        "Every partner's own first cards must reach the minimum, unless they leave one card or none.",
        "Your partner opened, and you still need 90.",
    )
    later_minimum: int = rule(
        0,
        _MINIMUM,
        OPENING,
        "Later melds are worth",
        "After the opening, a move that starts a meld must lay this much, unless it leaves one card or none.",
        "With 30, three fours cannot be laid alone.",
    )
    talon: tuple[int, ...] | None = rule(
        None,
        Either(Off("No talon"), ListOf(Number(1, TALON_STOCK - 1), 1, 4), typed="This many cards"),
        OPENING,
        "Talon",
        "Extra cards for the player who opens, to use from their next turn: a figure for the first side to "
        "open, then for the second. The last repeats.",
        "4, 3 gives four cards to the first side and three to the other.",
    )

    book_size: int = rule(
        7,
        BOOK_SIZE,
        MELDS,
        "Cards in a book",
        "How many cards close a meld.",
        "Some play books of 8.",
        moment="deal",
    )
    smallest_meld: int = rule(
        3,
        Number(3, 7),
        MELDS,
        "Cards to start a meld",
        "The fewest cards in a new meld of one rank.",
        "With 4, three kings must wait.",
    )
    may_meld: bool = rule(
        True,
        Flag(),
        MELDS,
        "Melding is allowed",
        "Exceptions can say when it is not, or of which ranks.",
        "Nobody melds on their first turn.",
    )
    wild_limit: int | str = rule(
        "half",
        Either(
            Choice(
                {
                    "half": "At most half as many as naturals",
                    "half-up-to-two": "At most half as many as naturals, and never more than two",
                    "fewer": "Fewer than the naturals",
                    "equal": "At most as many as naturals",
                }
            ),
            Number(0, 5),
            typed="At most this many, with two naturals",
        ),
        MELDS,
        "Wilds in a meld",
        "How many twos and jokers a dirty meld may hold.",
        "Fewer than the naturals allows three wilds in a book of seven.",
        common=True,
    )
    most_wilds: int | None = rule(
        None,
        Either(Off("No further limit"), Number(1, 6), typed="This many"),
        MELDS,
        "Most wilds in a meld",
        "A further limit, however many naturals there are.",
        "With 2, and fewer wilds than naturals, a book has two at most.",
    )
    wilds_by_rank: Frozen[str, int] = rule(
        rank_limits({}),
        replace(by_rank(Number(0, NO_LIMIT)), names=_NATURALS),
        MELDS,
        "Wilds by rank",
        "A tighter limit on the wilds in melds of some ranks. 7 leaves a rank to the usual limit.",
        "With 0 for sevens, a meld of sevens never takes a wild.",
    )
    naturals_before_wilds: int = rule(
        0,
        Number(0, 6),
        MELDS,
        "Naturals before a wild",
        "After the opening move, a meld takes a wild only with this many naturals.",
        "With 5, four kings must wait for a fifth before they take a joker.",
    )
    aces_stay_clean: bool = rule(
        False,
        Flag(),
        MELDS,
        "Aces stay clean",
        "A meld of aces takes wilds only if it had one in the opening.",
        "You opened with three aces, so they must reach seven without a wild.",
    )
    clean_stays_clean: bool = rule(
        False,
        Flag(),
        MELDS,
        "A clean meld stays clean",
        "A meld takes wilds only if it was started with one.",
        "Your three kings can never take a joker.",
    )
    wild_melds: bool = rule(
        True,
        Flag(),
        MELDS,
        "Melds of wilds",
        "Wilds make a meld of their own. If not, a wild on top blocks the pile.",
        "Five twos and two jokers are a wild book.",
        moment="turn",
    )
    wild_meld_first: bool = rule(
        False,
        Flag(),
        MELDS,
        "Finish the meld of wilds first",
        "While a side has an unfinished meld of wilds, its wilds go nowhere else.",
        "You have four wilds down, so your joker cannot go on the kings.",
        moment="turn",
    )
    sequences: bool = rule(
        False,
        Flag(),
        MELDS,
        "Sequences",
        "Three to seven naturals in a row of one suit, four to ace, are a meld.",
        "The six, seven and eight of hearts.",
        moment="table",
    )
    closed_books: str = rule(
        "sealed",
        TAKES,
        MELDS,
        "Adding to a book",
        "What a book still takes. A wild makes a clean book dirty.",
        "An eighth king goes on your book of kings.",
        common=True,
    )
    past_seven: bool = rule(
        False,
        Flag(),
        MELDS,
        "Past seven in one go",
        "Where books can be added to, cards laid together may take a meld past seven.",
        "Three kings go straight onto your six.",
    )
    repeat_ranks: bool = rule(
        True,
        Flag(),
        MELDS,
        "Start a rank again",
        "A rank that has a book may be started as a new meld.",
        "You have a book of kings, and lay three more beside it.",
    )
    dead_ranks: bool = rule(
        False,
        Flag(),
        MELDS,
        "Dead ranks",
        "Once any side has a book of a rank, nobody can meld that rank.",
        "They close their kings, so your five kings can never be finished.",
        moment="turn",
    )
    second_meld: bool = rule(
        False,
        Flag(),
        MELDS,
        "Two melds of a rank",
        "A side may have two unfinished melds of a rank, and may join them.",
        "You keep four kings clean, and start two more with a wild.",
    )
    kinds: Frozen[str, Values] = rule(
        Frozen(),
        NamedEntries(KIND),
        MELDS,
        "Kinds of meld",
        "Kinds of a family's own, and what is different about the usual ones.",
        "A book of black threes scores 1,000.",
        moment="deal",
    )
