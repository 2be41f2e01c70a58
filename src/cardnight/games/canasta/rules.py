"""The Canasta family's house rules. The defaults are Hand and Foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from cardnight.core.cards import CARDS, JOKER, RANK, RANKS
from cardnight.core.kinds import (
    Bands,
    ByCount,
    Choice,
    Either,
    Flag,
    Frozen,
    ListOf,
    Number,
    Off,
    Table,
    by_rank,
)
from cardnight.core.rules import Clash, Rules, rule
from cardnight.games.canasta.clashes import find_clashes

Minimum = int | Literal["book"]

KINDS = ("clean", "dirty", "wild", "fives", "sevens", "sequence")
VALUES = Frozen(zip(RANKS, (20, 20, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 50), strict=True))

_BOOKS = Table(KINDS, Number(0, 10))
_DRAW = Number(1, 10)
_MINIMUM = Number(0, 1000)
_POINTS = Number(-10_000, 10_000)


def by_kind(**figures: int) -> Frozen[str, int]:
    return Frozen(dict.fromkeys(KINDS, 0) | figures)


@dataclass(frozen=True, kw_only=True)
class CanastaRules(Rules):
    family = "canasta"
    usual_players = 4

    teams: int = rule(0, Number(0, 4), "Teams", "The number of teams. With 0, everyone plays alone.")
    decks: int | None = rule(
        None,
        Either(Number(1, 15), Off()),
        "Decks",
        "Decks that are shuffled together. Unless set, one for each player and the extra decks.",
    )
    extra_decks: int = rule(1, Number(0, 7), "Extra decks", "Decks beyond one a player, unless decks is set.")
    jokers: int = rule(2, Number(0, 8), "Jokers per deck", "Jokers added for each deck.")
    packets: tuple[int, ...] = rule(
        (13, 13), ListOf(Number(2, 30), 1, 2), "Cards dealt", "The size of the hand, then of the foot."
    )
    choose_hand: bool = rule(
        False,
        Flag(),
        "Choose the hand",
        "Each player sees the first card of both packets, and says which is the hand.",
    )
    first_discard: str = rule(
        "bury",
        Choice("bury", "keep"),
        "A wild or red three turned up",
        "At the start it is buried in the stock and another card is turned, or it is kept.",
    )

    draw: int | tuple[int, ...] = rule(
        2,
        Either(_DRAW, ListOf(_DRAW, 1, 100)),
        "Cards drawn",
        "Cards drawn from the stock, or a list by round whose last entry repeats.",
    )
    empty_stock: str = rule(
        "end",
        Choice("end", "reshuffle"),
        "When the stock runs out",
        "The round ends, or once a round all discards but the top one are shuffled under the stock.",
    )
    pile_take: int | Literal["all"] = rule(
        7,
        Either(Number(1, 100), Choice("all")),
        "Cards from the pile",
        "How many cards taking the pile gives.",
    )
    pile_needs: str = rule(
        "pair",
        Choice("pair", "pair-or-meld", "any"),
        "Taking the pile needs",
        "Once the side has opened: a pair of the top card's rank, that or an unfinished meld of it, "
        "or any legal meld of it.",
    )
    pile_before_opening: bool = rule(
        True, Flag(), "Open by taking the pile", "A side that has not opened may take the pile."
    )
    foot_takes_whole_pile: bool = rule(
        False,
        Flag(),
        "The foot takes the whole pile",
        "A player in the foot takes the whole pile, by any legal meld of its top card.",
    )

    minimums: tuple[Minimum, ...] = rule(
        (50, 90, 120, 150),
        ListOf(Either(_MINIMUM, Choice("book")), 1, 100),
        "Opening minimums",
        'What a side\'s first melds must be worth, by round; the last repeats. "book" needs a whole book.',
    )
    minimums_by_score: tuple[tuple[int, int], ...] | None = rule(
        None,
        Either(Bands(Number(-100_000, 100_000), _MINIMUM), Off()),
        "Opening minimums by score",
        "In place of minimums by round: pairs of a side's total and the minimum from there on.",
    )
    wild_limit: int | str = rule(
        "half",
        Either(Choice("half", "fewer"), Number(0, 5)),
        "Wilds in a meld",
        "At most half as many as naturals, fewer than naturals, or at most a number, with two naturals.",
    )
    naturals_before_wilds: int = rule(
        0,
        Number(0, 6),
        "Naturals before a wild",
        "After the opening move, a meld takes a wild only with this many naturals.",
    )
    wild_melds: bool = rule(
        True,
        Flag(),
        "Melds of wilds",
        "Wilds make a meld of their own. If not, a wild on top blocks the pile.",
    )
    sequences: bool = rule(
        False, Flag(), "Sequences", "Three to seven naturals in a row of one suit, four to ace, are a meld."
    )
    take_onto_sequence: bool = rule(
        False,
        Flag(),
        "Take onto a sequence",
        "In place of drawing, the top discard alone may be taken to extend one of the side's sequences.",
    )
    closed_books: str = rule(
        "sealed",
        Choice("sealed", "naturals", "open"),
        "Adding to a book",
        "A book is sealed, takes naturals, or is open to wilds too, which make a clean book dirty.",
    )
    repeat_ranks: bool = rule(
        True, Flag(), "Start a rank again", "A rank that has a book may be started as a new meld."
    )

    books: Frozen[str, int] = rule(
        by_kind(clean=2, dirty=2, wild=1), _BOOKS, "Books to go out", "The books that a team needs, by kind."
    )
    books_alone: Frozen[str, int] = rule(
        by_kind(clean=1, dirty=1),
        _BOOKS,
        "Books to go out alone",
        "The books that a player without partners needs. Setting books sets these too.",
    )
    wild_book_is_clean: bool = rule(
        False,
        Flag(),
        "A wild book counts as clean",
        "For going out, a wild book that is not needed as such counts as a clean one.",
    )
    foot_before_out: str = rule(
        "taken",
        Choice("taken", "played", "none"),
        "Feet before going out",
        "Taken: every partner has taken up the foot. Played: and yours was taken up on an earlier turn. "
        "None: partners' feet do not matter.",
    )
    ask_partner: str = rule(
        "required",
        Choice("required", "optional", "never"),
        "Asking to go out",
        "Whether a player must, may or may not ask their partners. The answer is binding.",
    )
    final_discard: str = rule(
        "optional",
        Choice("optional", "required", "forbidden"),
        "A discard when going out",
        "Whether the last card may, must or must not be discarded.",
    )
    floating: bool = rule(
        False,
        Flag(),
        "Floating",
        "A player in the foot may meld every card without going out, and draws as usual on the next turn.",
    )
    black_threes_go_out: bool | Literal["book"] = rule(
        False,
        Either(Flag(), Choice("book")),
        "Meld black threes to go out",
        'Three or more may be melded while going out. "book": exactly seven, for no points.',
    )

    values: Frozen[str, int] = rule(
        VALUES, by_rank(Number(0, 1000)), "Card values", "What a card of each rank scores when it is melded."
    )
    bonus: Frozen[str, int] = rule(
        by_kind(clean=500, dirty=300, wild=1500, sequence=1500),
        Table(KINDS, Number(0, 10_000)),
        "Book bonuses",
        "What a book scores, by kind. Clean fives or sevens are a kind of their own where they have a bonus.",
    )
    going_out: int = rule(100, Number(0, 10_000), "Going out", "The bonus for going out.")
    red_threes: str = rule(
        "lay",
        Choice("lay", "hold"),
        "Red threes",
        "They are laid out and replaced, or held as dead cards and discarded like black threes.",
    )
    red_three_laid: int = rule(100, _POINTS, "A red three laid out", "What each one scores.")
    red_three_sets: Frozen[int, int] | None = rule(
        None,
        Either(ByCount(Number(1, 30), _POINTS), Off()),
        "Sets of red threes",
        "So many laid red threes score this together. Only the largest set reached counts, once.",
    )
    red_three_held: int = rule(-100, _POINTS, "A red three held", "What one in a hand or a foot scores.")
    black_three_held: int = rule(-5, _POINTS, "A black three held", "What one in a hand or a foot scores.")
    exact_cut: int = rule(
        0, Number(0, 10_000), "Exact cut", "The bonus for cutting exactly the cards needed, with real cards."
    )
    target: int | None = rule(
        None,
        Either(Number(1, 1_000_000), Off()),
        "Play to",
        "The game ends after a round in which a total reaches this.",
    )

    @property
    def deck_count(self) -> int:
        assert self.decks is not None, "only rules that are resolved for a table have decks"
        return self.decks

    @cached_property
    def card_values(self) -> tuple[int, ...]:
        """By card number, with 0 for a card that has not been seen."""
        return tuple(self.values[RANKS[RANK[card]]] if RANK[card] <= JOKER else 0 for card in CARDS)

    @property
    def draws(self) -> tuple[int, ...]:
        return (self.draw,) if isinstance(self.draw, int) else self.draw

    def cards_drawn(self, round: int) -> int:
        return self.draws[min(round, len(self.draws)) - 1]

    def minimum(self, round: int, total: int) -> Minimum:
        if bands := self.minimums_by_score:
            return next((figure for start, figure in reversed(bands) if total >= start), bands[0][1])
        return self.minimums[min(round, len(self.minimums)) - 1]

    def sides(self, players: int) -> int:
        return self.teams or players

    def books_needed(self, players: int) -> Frozen[str, int]:
        return self.books_alone if self.sides(players) == players else self.books

    def reached_target(self, totals: Sequence[int]) -> bool:
        return self.target is not None and max(totals) >= self.target

    def _with_followers(self, values: dict[str, Any]) -> dict[str, Any]:
        return {"books_alone": values["books"], **values} if "books" in values else values

    def _resolved(self, players: int) -> Self:
        return replace(self, decks=players + self.extra_decks) if self.decks is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        return find_clashes(self, players)
