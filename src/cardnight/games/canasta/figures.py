"""The Canasta family's figures, as rows for the pocket card and for the sheet's sentences."""

from collections.abc import Iterator

from cardnight.core.sheet import Figures, card_values
from cardnight.core.words import counted, figure, listed
from cardnight.games.canasta.rules import KINDS, CanastaRules, Minimum

Rows = list[tuple[str, str]]

_BOOKS = {"fives": "book{} of fives", "sevens": "book{} of sevens", "sequence": "sequence{} of seven"}


def _book(kind: str, count: int = 1) -> str:
    return _BOOKS.get(kind, kind + " book{}").format("s" * (count != 1))


def value_rows(rules: CanastaRules) -> Rows:
    """Threes have a value only where they can be melded for points."""
    ranks = ["Jo"] * bool(rules.jokers) + ["2", "A"] + ["3"] * (rules.black_threes_go_out is True)
    return card_values(rules.values, [*ranks, *"456789TJQK"])


def _worth(minimum: Minimum) -> str:
    return "a whole book" if minimum == "book" else figure(minimum)


def minimum_rows(rules: CanastaRules) -> Rows:
    if bands := rules.minimums_by_score:
        first = f"below {figure(bands[1][0])}" if bands[1:] else "any total"
        return [
            (first, _worth(bands[0][1])),
            *((f"from {figure(at)}", _worth(each)) for at, each in bands[1:]),
        ]
    return by_round(rules, [_worth(each) for each in rules.minimums])


def by_round(rules: CanastaRules, entries: list[str]) -> Rows:
    """Without the rounds that are never played. The last entry repeats."""
    most = rules.rounds if rules.tie == "shared" else max(rules.rounds, len(entries)) + 1
    *earlier, last = entries[:most]
    if not earlier:
        return [("every round", last)]
    label = f"round {len(earlier) + 1}" + " and later" * (len(earlier) + 1 < most)
    return [*((f"round {number}", each) for number, each in enumerate(earlier, 1)), (label, last)]


def bonus_rows(rules: CanastaRules) -> Rows:
    played = {"dirty": rules.wild_limit != 0, "wild": rules.wild_melds, "sequence": rules.sequences}
    rows = [(_book(kind), rules.bonus[kind]) for kind in KINDS if played.get(kind, True)]
    rows += [("going out", rules.going_out), ("an exact cut", rules.exact_cut)]
    return [(label, figure(points)) for label, points in rows if points]


def books_needed(rules: CanastaRules, players: int) -> str:
    needed = rules.books_needed(players)
    return listed([f"{needed[kind]} {_book(kind, needed[kind])}" for kind in KINDS if needed[kind]])


def _three_rows(rules: CanastaRules) -> Rows:
    rows = [("red, held", rules.red_three_held), ("black, held", rules.black_three_held)]
    if rules.red_threes == "lay":
        sets = [(f"{size} red, laid out", points) for size, points in (rules.red_three_sets or {}).items()]
        rows = [("red, laid out", rules.red_three_laid), *sets, *rows]
    return [(label, figure(points)) for label, points in rows]


def pocket_card(rules: CanastaRules, players: int) -> Iterator[Figures]:
    needed = rules.books_needed(players)
    yield Figures("Card values", value_rows(rules))
    yield Figures("To open", minimum_rows(rules))
    yield Figures("To go out", [(_book(kind, 2), str(needed[kind])) for kind in KINDS if needed[kind]])
    yield Figures("Bonuses", bonus_rows(rules))
    yield Figures("Threes", _three_rows(rules))


def set_up(rules: CanastaRules, players: int) -> dict[str, str]:
    sides = rules.sides(players)
    return {
        "Decks": str(rules.deck_count),
        "Sides": "each alone" if sides == players else counted(sides, "team"),
        "Cards dealt": " and ".join(map(str, rules.packets)),
        "To go out": books_needed(rules, players) or "no books",
    }
