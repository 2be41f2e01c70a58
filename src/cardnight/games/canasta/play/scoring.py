"""What a side scores in a round of the Canasta family."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardnight.engine.cards import JOKER_CARD, RANK, THREE
from cardnight.engine.game import ScoreLine
from cardnight.engine.house_rules.conditions import standing
from cardnight.engine.house_rules.score_lines import scored
from cardnight.engine.words import counted
from cardnight.games.canasta.play.melds import Meld, books_short, count_books
from cardnight.games.canasta.play.own_lines import count_line, needs_the_cards, of_the_tally
from cardnight.games.canasta.play.situation import side_facts, with_any
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, RED_THREES, WILD
from cardnight.games.canasta.rules.house.tables import HOARDED, OWN_KINDS, UNFINISHED
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import SPECIAL_NAMES, book_name, unfinished_noun, words_of


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A side's round as a scorer counts it, whether the cards were real or not."""

    books: Mapping[str, int] = field(default_factory=dict)
    rare_wild_books: Mapping[str, int] = field(default_factory=dict)  # among the wild ones
    special: str | None = None
    opened: bool = True
    alone: bool = False  # the side is one player
    went_out: bool = False
    concealed: bool = False
    exact_cuts: int = 0
    red_threes_laid: int = 0
    black_threes_laid: int = 0
    melded_points: int = 0
    loose_points: int = 0  # of those, in unfinished melds
    unfinished: Mapping[str, int] = field(default_factory=dict)  # melds, by the names of their penalties
    hoarded: Mapping[str, int] = field(default_factory=dict)  # hands with three or more aces, or sevens
    held_points: int = 0  # threes apart
    red_threes_held: int = 0
    black_threes_held: int = 0
    lines: Mapping[int, int] = field(default_factory=dict)  # the counts of score lines that `needs_the_cards`


def score_sides(
    rules: CanastaRules, tallies: Sequence[Tally], round: int, totals: tuple[int, ...]
) -> list[list[ScoreLine]]:
    """`totals` are those before the round."""
    if not (rules.exceptions or rules.score_lines):
        return [score_side(rules, tally) for tally in tallies]
    books, opened, by_side = [each.books for each in tallies], [each.opened for each in tallies], []
    for side, tally in enumerate(tallies):
        facts = {
            **standing(round, totals, side, rules.winner == "lowest"),
            **side_facts(rules.in_round(round), tally.alone, books, opened, side),
            "red_threes": tally.red_threes_laid,
            "red_threes_held": tally.red_threes_held,
            "went_out": tally.went_out,
            "they_went_out": any(each.went_out for each in tallies) and not tally.went_out,
            "concealed": tally.went_out and tally.concealed,
        }
        own = rules.in_force(facts.get, scoring=True)
        by_side.append(score_side(own, tally) + ([] if tally.special else [*_own_lines(own, tally, facts)]))
    return by_side


def _own_lines(rules: CanastaRules, tally: Tally, facts: Mapping[str, Any]) -> Iterator[ScoreLine]:
    for index, line in enumerate(rules.lines):
        if rules.condition.holds(of_the_tally(line), facts.get):
            books = sum(facts["books"][kind] for kind in line["kinds"] or ("any",))
            found = (
                tally.lines.get(index, 0) if needs_the_cards(line) else books if line["each"] == "book" else 1
            )
            yield from scored(line, found)


def score_side(rules: CanastaRules, tally: Tally) -> list[ScoreLine]:
    """By the everyday rules, as they are in force for this side."""
    if tally.special:
        return [
            ScoreLine(f"Special hand: {SPECIAL_NAMES[tally.special]}", rules.special_hands[tally.special])
        ]
    return [
        *_bonuses(rules, tally),
        *_laid_threes(rules, tally),
        *_melded(rules, tally),
        *_penalties(rules, tally),
    ]


def _melded(rules: CanastaRules, tally: Tally) -> Iterator[ScoreLine]:
    book, which = words_of(rules).book, rules.melded_cards_count
    if rules.melds_need_a_book and tally.melded_points and not any(tally.books.values()):
        yield ScoreLine(f"Cards melded, with no {book}", -tally.melded_points)
        return
    if which == "all":
        yield ScoreLine("Cards melded", tally.melded_points)
    if which in ("books", "books-less-unfinished"):
        yield ScoreLine(f"Cards in {book}s", tally.melded_points - tally.loose_points)
    if "unfinished" in which:
        yield ScoreLine(
            "Cards in unfinished melds", tally.loose_points * (1 if which == "unfinished" else -1)
        )


def _bonuses(rules: CanastaRules, tally: Tally) -> Iterator[ScoreLine]:
    books = Counter(tally.books)
    for kind, count in tally.rare_wild_books.items():
        if rules.wild_bonus[kind]:
            books.update({kind: count, "wild": -count})
    bonus = {**{name: kind.bonus for name, kind in rules.meld_kinds.items()}, **rules.wild_bonus}
    for kind in bonus:
        if books[kind]:
            yield ScoreLine(book_name(rules, kind, books[kind]), books[kind] * bonus[kind])
    if tally.went_out and tally.concealed and rules.concealed is not None:
        yield ScoreLine("Going out concealed", rules.concealed)
    elif tally.went_out:
        yield ScoreLine("Going out", rules.going_out)
    if tally.exact_cuts:
        yield ScoreLine(counted(tally.exact_cuts, "exact cut"), tally.exact_cuts * rules.exact_cut)


def _threes_standing(rules: CanastaRules, tally: Tally) -> tuple[int, str]:
    """Whether laid threes count for the side, against it or not at all, and why."""
    book, made = words_of(rules).book, with_any(rules, tally.books)["any"]
    if rules.threes_count == "against":
        return -1, ", against the side"
    if rules.threes_count == "once-opened" and not tally.opened:
        return -1, ", with no meld"
    needed = rules.needs[tally.alone]
    if rules.threes_count == "with-books" and books_short(rules, needed, tally.books):
        return -1, f", with too few {book}s"
    if rules.threes_count == "by-books" and made < 2:
        return (0, f", with only one {book}") if made else (-1, f", with no {book}")
    return 1, ""


def _laid_threes(rules: CanastaRules, tally: Tally) -> Iterator[ScoreLine]:
    sign, why = _threes_standing(rules, tally)
    one_by_one = sign < 0 and rules.threes_count == "with-books"
    sets = {0: 0} if one_by_one else {0: 0, **(rules.red_three_sets or {})}
    for laid, name in ((tally.red_threes_laid, "red three"), (tally.black_threes_laid, "black three")):
        if laid:
            size = max(size for size in sets if size <= laid)
            points = sets[size] + (laid - size) * rules.red_three_laid
            yield ScoreLine(f"{counted(laid, name)} laid out{why}", sign * points)


def _penalties(rules: CanastaRules, tally: Tally) -> Iterator[ScoreLine]:
    for kind in UNFINISHED:
        if points := tally.unfinished.get(kind, 0) * rules.unfinished_penalty[kind]:
            yield ScoreLine(unfinished_noun(rules, kind).capitalize(), -points)
    for kind in HOARDED:
        if points := (hands := tally.hoarded.get(kind, 0)) * rules.held_penalty[kind]:
            yield ScoreLine(f"Three or more {kind} in {counted(hands, 'hand')}", -points)
    if rules.held_cards_count == "none":
        return
    if tally.held_points:
        yield ScoreLine("Cards still held", -tally.held_points)
    for count, name, each in (
        (tally.red_threes_held, "red three", rules.red_three_held),
        (tally.black_threes_held, "black three", rules.black_three_held),
    ):
        if count:
            yield ScoreLine(f"{counted(count, name)} held", count * each)


def _rare_kind(rules: CanastaRules, meld: Meld) -> str | None:
    jokers = meld.cards.count(JOKER_CARD)
    return (
        "four_jokers"
        if jokers == 4 or (jokers > 4 and rules.more_jokers)
        else None
        if jokers
        else "only_twos"
    )


def penalty_kind(rules: CanastaRules, meld: Meld) -> str | None:
    """The penalty that a meld costs if it stays as it is."""
    if meld.rank == WILD:
        kind = (
            "four_jokers"
            if _rare_kind(rules, meld) == "four_jokers" and rules.unfinished_penalty["four_jokers"]
            else "wild"
        )
    else:
        kind = "" if meld.wilds else OWN_KINDS.get(meld.rank, "")
    return kind if rules.unfinished_penalty.get(kind) and not meld.is_book else None


def count_side(round: Round, side: int) -> Tally:
    rules, melds = round.rules, round.melds[side]
    seats = range(side, round.start.players, round.sides)
    places = (round.hands,) if rules.held_cards_count == "hand" else (round.hands, round.knees, round.feet)
    held = [card for packets in places for seat in seats for card in packets[seat]]
    threes = [card for card in held if MELD_RANK[card] == THREE]
    red, red_laid = (sum(card in RED_THREES for card in cards) for cards in (threes, round.threes[side]))
    scoring = [
        meld
        for meld in melds
        if meld.rank != THREE or rules.melded_threes or rules.black_threes_go_out != "book"
    ]
    wild_books = [meld for meld in melds if meld.kind == "wild" and meld.is_book]
    at_once = (
        round.went_out == round.turn.seat and round.went_out not in round.melded and round.has_own_book()
    )
    return Tally(
        books=count_books(melds),
        rare_wild_books=Counter(filter(None, (_rare_kind(rules, meld) for meld in wild_books))),
        special=round.special if round.turn.seat in seats else None,
        opened=bool(melds),
        alone=len(seats) == 1,
        went_out=round.went_out in seats,
        concealed=round.went_out in seats and (round.concealed or at_once),
        red_threes_laid=red_laid,
        black_threes_laid=len(round.threes[side]) - red_laid,
        melded_points=sum(rules.card_values[card] for meld in scoring for card in meld.cards),
        loose_points=sum(
            rules.card_values[card] for meld in scoring if not meld.is_book for card in meld.cards
        ),
        lines={
            n: count_line(round, side, line) for n, line in enumerate(rules.lines) if needs_the_cards(line)
        },
        unfinished=Counter(filter(None, (penalty_kind(rules, meld) for meld in melds))),
        hoarded={
            kind: sum(sum(RANK[card] == rank for card in round.hands[seat]) >= 3 for seat in seats)
            for rank, kind in OWN_KINDS.items()
            if kind in HOARDED
        },
        held_points=sum(rules.card_values[card] for card in held if MELD_RANK[card] != THREE),
        red_threes_held=red,
        black_threes_held=len(threes) - red,
    )


def score_round(round: Round) -> list[list[ScoreLine]]:
    tallies = [count_side(round, side) for side in range(round.sides)]
    return score_sides(round.rules, tallies, round.start.round, round.start.totals)
