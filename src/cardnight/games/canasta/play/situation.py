"""The answers to what exceptions ask. All of it lies open on the table, so none can give a card away."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardnight.engine.cards import HIDDEN, Card
from cardnight.engine.house_rules.conditions import standing
from cardnight.games.canasta.play.melds import Meld, books_short, count_books
from cardnight.games.canasta.rules.cards import MELD_RANK, RED_THREES, WILD
from cardnight.games.canasta.rules.house_rules import CanastaRules

if TYPE_CHECKING:
    from cardnight.games.canasta.play.state import Round

Books = Mapping[str, int]
Answer = Callable[["Round", int], Any]  # for a seat


def with_any(rules: CanastaRules, books: Books) -> Counter[str]:
    """Books by kind, and under `any` how many there are in all."""
    return Counter({**books, "any": sum(n for kind, n in books.items() if rules.meld_kinds[kind].counts)})


def side_facts(
    rules: CanastaRules, alone: bool, books: Sequence[Books], opened: Sequence[bool], side: int
) -> dict[str, Any]:
    """What follows from each side's books and opening, which a score pad knows too."""
    each = [with_any(rules, made) for made in books]
    others, names = each[:side] + each[side + 1 :], [*rules.meld_kinds, "any"]
    return {
        "opened": opened[side],
        "books": each[side],
        "has_books": not books_short(rules, rules.needs[alone], books[side]),
        "others_opened": sum(opened) > opened[side],
        "their_books": {name: max(made[name] for made in others) for name in names},
        "fewest_books": {name: min(made[name] for made in each) for name in names},
    }


def _of_sides(name: str) -> Answer:
    def answer(round: "Round", seat: int) -> Any:
        rules, books = round.rules.in_round(round.start.round), [*map(count_books, round.melds)]
        alone = round.sides == round.start.players
        return side_facts(rules, alone, books, [*map(bool, round.melds)], round.side(seat))[name]

    return answer


def _of_totals(name: str) -> Answer:
    return lambda round, seat: standing(
        round.start.round, round.start.totals, round.side(seat), round.rules.winner == "lowest"
    )[name]


def _top(round: "Round") -> Card:
    return round.discards[-1] if round.discards else HIDDEN


def _of_top_rank(round: "Round", seat: int) -> list[Meld]:
    return [meld for meld in round.melds_of(seat) if meld.rank == MELD_RANK[_top(round)]]


def _packet(round: "Round", seat: int) -> int:
    dealt = len(round.rules.in_round(round.start.round).packets)
    return dealt - bool(round.knees[seat]) - bool(round.feet[seat])


def _turns(round: "Round", seat: int) -> int:
    """Those that the seat will have had when it is next on turn."""
    players = round.start.players
    return (round.turns + (seat - round.turn.seat) % players) // players


FACTS_OF: dict[str, Answer] = {
    "players": lambda round, seat: round.start.players,
    **{name: _of_totals(name) for name in ("round", "total", "behind", "ahead")},
    **{
        name: _of_sides(name)
        for name in ("books", "has_books", "others_opened", "their_books", "fewest_books")
    },
    "opened": lambda round, seat: bool(round.melds_of(seat)),
    "red_threes": lambda round, seat: sum(card in RED_THREES for card in round.threes[round.side(seat)]),
    "unfinished": lambda round, seat: sum(not meld.is_book for meld in round.melds_of(seat)),
    "in_foot": lambda round, seat: round.in_foot(seat),
    "packet": _packet,
    "new_foot": lambda round, seat: seat == round.turn.seat and round.turn.foot_is_new,
    "partners_in_foot": lambda round, seat: all(map(round.in_foot, round.partners(seat))),
    "turns": _turns,
    "cards": lambda round, seat: len(round.hands[seat]),
    "has_melded": lambda round, seat: round.has_melded(seat),
    "has_taken": lambda round, seat: seat in round.takers,
    # Before the draw, the only move that lays cards is a take.
    "took_pile": lambda round, seat: (
        seat == round.turn.seat and (round.turn.took or round.turn.phase == "draw")
    ),
    "last_turn": lambda round, seat: round.went_out is not None,
    "pile": lambda round, seat: len(round.discards),
    "top": lambda round, seat: _top(round),
    "pile_has_wild": lambda round, seat: any(MELD_RANK[card] == WILD for card in round.discards),
    "wild_depth": lambda round, seat: next(
        (depth for depth, card in enumerate(reversed(round.discards)) if MELD_RANK[card] == WILD), None
    ),
    "top_meld": lambda round, seat: max(
        (len(meld.cards) for meld in _of_top_rank(round, seat) if not meld.is_book), default=0
    ),
    "top_book": lambda round, seat: any(meld.is_book for meld in _of_top_rank(round, seat)),
    "stock": lambda round, seat: len(round.stock),
}


def know(round: "Round", seat: int, name: str) -> Any:
    """None for what only the end of the round can tell."""
    return FACTS_OF[name](round, seat) if name in FACTS_OF else None


def fits(round: "Round", seat: int, card: Card) -> frozenset[str]:
    """The answer to `card_fits`."""
    sides = {"our": round.melds_of(seat), "their": round.melds_of(seat + 1)}
    return frozenset(
        f"{whose}-{'book' if meld.is_book else 'meld'}"
        for whose, melds in sides.items()
        for meld in melds
        if meld.rank == MELD_RANK[card]
    )
