"""What a side scores in a round of the Canasta family."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardnight.core.cards import THREE
from cardnight.core.game import ScoreLine
from cardnight.core.words import counted
from cardnight.games.canasta.cards import MELD_RANK, RED_THREES
from cardnight.games.canasta.melds import book_name, count_books
from cardnight.games.canasta.rules import KINDS, CanastaRules
from cardnight.games.canasta.state import Round


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A side's round as a scorer counts it, whether the cards were real or not."""

    books: Mapping[str, int] = field(default_factory=dict)
    went_out: bool = False
    exact_cuts: int = 0
    red_threes_laid: int = 0
    melded_points: int = 0
    held_points: int = 0  # threes apart
    red_threes_held: int = 0
    black_threes_held: int = 0


def score_side(rules: CanastaRules, tally: Tally) -> list[ScoreLine]:
    lines = [
        ScoreLine(book_name(kind, count), count * rules.bonus[kind])
        for kind in KINDS
        if (count := tally.books.get(kind, 0))
    ]
    if tally.went_out:
        lines.append(ScoreLine("Going out", rules.going_out))
    if tally.exact_cuts:
        lines.append(ScoreLine(counted(tally.exact_cuts, "exact cut"), tally.exact_cuts * rules.exact_cut))
    if laid := tally.red_threes_laid:
        sets = {0: 0, **(rules.red_three_sets or {})}
        size = max(size for size in sets if size <= laid)
        points = sets[size] + (laid - size) * rules.red_three_laid
        lines.append(ScoreLine(f"{counted(laid, 'red three')} laid out", points))
    lines.append(ScoreLine("Cards melded", tally.melded_points))
    if tally.held_points:
        lines.append(ScoreLine("Cards still held", -tally.held_points))
    for count, name, each in (
        (tally.red_threes_held, "red three", rules.red_three_held),
        (tally.black_threes_held, "black three", rules.black_three_held),
    ):
        if count:
            lines.append(ScoreLine(f"{counted(count, name)} held", count * each))
    return lines


def count_side(round: Round, side: int) -> Tally:
    rules, melds = round.rules, round.melds[side]
    seats = range(side, round.start.players, round.sides)
    held = [card for seat in seats for card in (*round.hands[seat], *round.feet[seat])]
    threes = [card for card in held if MELD_RANK[card] == THREE]
    red = sum(card in RED_THREES for card in threes)
    scoring = [meld for meld in melds if meld.rank != THREE or rules.black_threes_go_out != "book"]
    return Tally(
        books=count_books(rules, melds),
        went_out=round.went_out in seats,
        red_threes_laid=len(round.threes[side]),
        melded_points=sum(rules.card_values[card] for meld in scoring for card in meld.cards),
        held_points=sum(rules.card_values[card] for card in held if MELD_RANK[card] != THREE),
        red_threes_held=red,
        black_threes_held=len(threes) - red,
    )


def score_round(round: Round) -> list[list[ScoreLine]]:
    return [score_side(round.rules, count_side(round, side)) for side in range(round.sides)]
