"""What cannot have happened in a round of the Canasta family."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from cardnight.engine.cards import RANKS, THREE, pack
from cardnight.engine.house_rules.exceptions import changes_of
from cardnight.engine.pad_scorer import too_many
from cardnight.engine.words import counted, figure
from cardnight.games.canasta.play.melds import books_short
from cardnight.games.canasta.play.scoring import Tally
from cardnight.games.canasta.rules.cards import MELD_RANK, RED_THREES, SEQUENCE, WILD
from cardnight.games.canasta.rules.house.melds import Minimum
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import book_noun, books_in_words, words_of


class Counted(NamedTuple):
    name: str
    tally: Tally
    # How many cards of each value, where they were counted so.
    melded: Mapping[int, int]
    held: Mapping[int, int]


def question_score(rules: CanastaRules, name: str, score: int) -> Iterator[str]:
    tables = (rules.values, rules.bonus, rules.wild_bonus, rules.unfinished_penalty, rules.held_penalty)
    figures = [each for table in (*tables, rules.special_hands) for each in table.values()]
    figures += rules.red_three_sets.values() if rules.red_three_sets else ()
    threes = (rules.red_three_laid, rules.red_three_held, rules.black_three_held)
    figures += [kind.bonus for kind in rules.meld_kinds.values()] + [line["points"] for line in rules.lines]
    step = gcd(*figures, *threes, rules.going_out, rules.concealed or 0, rules.exact_cut)
    is_moved = any(
        rules.declarations()[name].moment in ("deal", "score")
        for each in rules.exceptions
        for name in changes_of(each)
    )
    if step and score % step and not is_moved:
        yield f"{name}: scores go in steps of {step}, and this is {figure(score)}."


def question_round(
    rules: CanastaRules, players: int, sides: Sequence[Counted], minimums: Sequence[Minimum]
) -> Iterator[str]:
    yield from _beyond_the_decks(rules, sides)
    for side, minimum in zip(sides, minimums, strict=True):
        if not side.tally.special:
            doubts = (*_going_out(rules, players, side.tally), *_cards(rules, side, minimum))
            doubts += tuple(_by_player(rules, players // len(sides), side.tally))
            yield from (f"{side.name}: {doubt}" for doubt in doubts)


def _beyond_the_decks(rules: CanastaRules, sides: Sequence[Counted]) -> Iterator[str]:
    cards = pack(rules.deck_count, rules.jokers)
    ranks = Counter(MELD_RANK[card] for card in cards)
    tallies = [side.tally for side in sides]
    threes = len(RED_THREES) * rules.deck_count
    yield from too_many("red threes", sum(t.red_threes_laid + t.red_threes_held for t in tallies), threes)
    yield from too_many(
        "black threes", sum(t.black_threes_laid + t.black_threes_held for t in tallies), threes
    )

    books = sum((Counter(each.books) for each in tallies), Counter[str]())
    for name, kind in rules.meld_kinds.items():
        if len(kind.ranks) == 1 and SEQUENCE not in kind.ranks:
            [rank] = kind.ranks
            fewest = kind.size if rank == WILD or kind.wilds == "none" else 2
            yield from too_many(book_noun(rules, name, 2), books[name], ranks[rank] // fewest)
    meldable = len(cards) - ranks[THREE] * (not rules.melded_threes)
    yield from too_many(book_noun(rules, "any", 2), books.total(), meldable // rules.book_sizes[0])

    values = Counter(rules.card_values[card] for card in cards if card not in RED_THREES)
    entered = sum((Counter(side.melded) + Counter(side.held) for side in sides), Counter[int]())
    for value, number in entered.items():
        yield from too_many(f"cards worth {value}", number, values[value])
    if not entered:
        points = sum(each.melded_points + each.held_points for each in tallies)
        yield from too_many("points in cards", points, sum(values.elements()))


def _going_out(rules: CanastaRules, players: int, tally: Tally) -> Iterator[str]:
    if not tally.went_out:
        return
    is_settled = all(len(rules.values_of(name)) == 1 for name in ("books", "books_alone")) or rules.asked <= {
        "round"
    }
    if is_settled and (short := books_short(rules, rules.books_needed(players), tally.books)):
        yield f"going out still needs {books_in_words(rules, short)}."
    if tally.alone and (tally.held_points or tally.red_threes_held or tally.black_threes_held):
        yield "whoever goes out holds no cards."


def _cards(rules: CanastaRules, side: Counted, minimum: Minimum) -> Iterator[str]:
    tally, book = side.tally, words_of(rules).book
    books = sum(tally.books.values())
    in_books = cards_in_books = 0
    for name, number in tally.books.items():
        kind = rules.meld_kinds[name]
        ranks = rules.meld_ranks if name == "sequence" else kind.ranks - {WILD}
        faces = [RANKS[rank] for rank in ranks] + ["2", "Jo"] * (kind.wilds != "none")
        in_books += number * kind.size * min((rules.values[face] for face in faces), default=0)
        cards_in_books += number * kind.size
    excused = ((rules.splash or rules.bonuses_open) and books) or (
        rules.out_without_minimum and tally.went_out
    )
    excused = excused or rules.foot_without_minimum or (rules.threes_open and tally.red_threes_laid)
    caught = tally.held_points or tally.red_threes_held or tally.black_threes_held or any(side.held.values())

    if not (tally.opened or caught or rules.held_cards_count == "none"):
        yield "no cards are melded, and none are held."
    elif side.melded and (cards := sum(side.melded.values())) < cards_in_books:
        yield f"it takes {cards_in_books} cards to make {counted(books, book)}, but {cards} are melded."
    elif tally.melded_points < in_books:
        yield (
            f"the cards in {counted(books, book)} are worth at least {figure(in_books)}, "
            f"but the cards melded come to {figure(tally.melded_points)}."
        )
    elif tally.opened and not excused and minimum == "book" and not books:
        yield f"opening takes a whole {book} this round."
    elif tally.opened and not excused and minimum != "book" and tally.melded_points < minimum:
        yield f"opening takes {figure(minimum)}, but the cards melded come to {figure(tally.melded_points)}."
    if tally.loose_points > tally.melded_points:
        yield "the cards in unfinished melds are among those melded, and cannot come to more."
    step = gcd(*rules.values.values())
    for points in (tally.melded_points, tally.held_points):
        if step and points % step:
            yield f"cards count in steps of {step}, and cannot come to {figure(points)}."


def _by_player(rules: CanastaRules, players: int, tally: Tally) -> Iterator[str]:
    for kind, hands in tally.hoarded.items():
        if hands > players:
            yield f"{hands} hands hold {kind}, but the side has {counted(players, 'player')}."
    if tally.exact_cuts > players * len(rules.packets):
        yield f"{tally.exact_cuts} exact cuts are more than one for each packet."
