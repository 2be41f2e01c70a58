"""The Canasta family's figures, as rows for the pocket card and for the sheet's sentences."""

from collections.abc import Iterable, Iterator

from cardnight.engine.house_rules.wording import Figures, card_values
from cardnight.engine.words import counted, figure, listed
from cardnight.games.canasta.play.melds import books_short
from cardnight.games.canasta.rules.cards import THREES
from cardnight.games.canasta.rules.house.melds import Minimum
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import (
    SPECIAL_NAMES,
    book_noun,
    books_in_words,
    unfinished_noun,
    words_of,
)

Rows = list[tuple[str, str]]


def value_rows(rules: CanastaRules) -> Rows:
    """Threes have a value only where they can be melded for points."""
    ranks = (
        ["Jo"] * bool(rules.jokers)
        + ["2", "A"]
        + ["3"]
        * (bool(rules.melded_threes) or (rules.black_threes_go_out is True and rules.forced_threes != THREES))
    )
    return card_values(rules.values, [*ranks, *"456789TJQK"])


def _worth(rules: CanastaRules, minimum: Minimum) -> str:
    return f"a whole {words_of(rules).book}" if minimum == "book" else figure(minimum)


def minimum_rows(rules: CanastaRules) -> Rows:
    if (bands := rules.minimums_by_score) and bands[0][0] > 0:
        below, by_rounds = (
            f"below {figure(bands[0][0])}",
            by_round(rules, [_worth(rules, each) for each in rules.minimums]),
        )
        first_rows = [(below + f" in {when}" * (len(by_rounds) > 1), need) for when, need in by_rounds]
        return [*first_rows, *((f"from {figure(at)}", figure(each)) for at, each in bands)]
    if bands:
        first = f"below {figure(bands[1][0])}" if bands[1:] else "any total"
        return [
            (first, figure(bands[0][1])),
            *((f"from {figure(at)}", figure(each)) for at, each in bands[1:]),
        ]
    return by_round(rules, [_worth(rules, each) for each in rules.minimums])


def by_round(rules: CanastaRules, entries: list[str]) -> Rows:
    """Without the rounds that are never played. The last entry repeats."""
    most = rules.rounds if rules.tie == "shared" else max(rules.rounds, len(entries)) + 1
    *earlier, last = entries[:most]
    if not earlier:
        return [("every round", last)]
    label = f"round {len(earlier) + 1}" + " and later" * (len(earlier) + 1 < most)
    return [*((f"round {number}", each) for number, each in enumerate(earlier, 1)), (label, last)]


def _shown(rows: Iterable[tuple[str, int]]) -> Rows:
    return [(label, figure(points)) for label, points in rows if points]


def bonus_rows(rules: CanastaRules) -> Rows:
    rows = [(book_noun(rules, name), kind.bonus) for name, kind in rules.kinds_played.items()]
    rows += [
        (book_noun(rules, kind), points)
        for kind, points in rules.wild_bonus.items()
        if "wild" in rules.kinds_played
    ]
    rows += [("going out", rules.going_out), ("going out concealed", rules.concealed or 0)]
    return _shown([*rows, ("an exact cut", rules.exact_cut)])


def penalty_rows(rules: CanastaRules) -> Rows:
    unfinished = [
        (unfinished_noun(rules, kind), -points)
        for kind, points in rules.unfinished_penalty.items()
        if "wild" in rules.kinds_played or kind not in ("wild", "four_jokers")
    ]
    held = [(f"3 or more {kind} in one hand", -points) for kind, points in rules.held_penalty.items()]
    return _shown(unfinished + held)


def _needed(rules: CanastaRules, players: int) -> dict[str, int]:
    return books_short(rules, rules.books_needed(players), {})


def books_needed(rules: CanastaRules, players: int) -> str:
    return books_in_words(rules, _needed(rules, players))


def held_threes(rules: CanastaRules) -> dict[str, int]:
    """By colour, for those that a player can be caught with."""
    caught = rules.has_foot or rules.keep_a_three or rules.last_three_ends or rules.threes_by_choice
    if rules.held_cards_count == "none":
        return {}
    laid = {"lay": ["red"], "lay-all": ["red", "black"], "hold": []}[rules.red_threes]
    points = {"red": rules.red_three_held, "black": rules.black_three_held}
    return {colour: each for colour, each in points.items() if caught or colour not in laid}


def _three_rows(rules: CanastaRules) -> Rows:
    rows = [(f"{colour}, held", points) for colour, points in held_threes(rules).items()]
    if rules.laid_threes:
        one, many = ("red", "red, laid out") if rules.red_threes == "lay" else ("one", "of a colour")
        sets = [(f"{size} {many}", points) for size, points in (rules.red_three_sets or {}).items()]
        rows = [(f"{one}, laid out", rules.red_three_laid), *sets, *rows]
    return [(label, figure(points)) for label, points in rows]


def pocket_card(rules: CanastaRules, players: int) -> Iterator[Figures]:
    needed = _needed(rules, players)
    yield Figures("Card values", value_rows(rules))
    yield Figures("To open", minimum_rows(rules))
    yield Figures("To go out", [(book_noun(rules, kind, 2), str(count)) for kind, count in needed.items()])
    special = ((SPECIAL_NAMES[name], points) for name, points in rules.special_hands.items())
    yield Figures("Special hands", _shown(special))
    yield Figures("Bonuses", bonus_rows(rules))
    yield Figures("Threes", _three_rows(rules))
    yield Figures("Penalties", penalty_rows(rules))
    yield Figures("Our own score lines", [(line["label"], figure(line["points"])) for line in rules.lines])


def set_up(rules: CanastaRules, players: int) -> dict[str, str]:
    sides = rules.sides(players)
    sets = dict(rules.red_three_sets or {}) if rules.laid_threes else {}
    return {
        "Decks": str(rules.deck_count),
        "Sides": "each alone" if sides == players else counted(sides, "team"),
        "Cards dealt": listed([str(size) for size in rules.packets]),
        "Cards drawn": listed([str(count) for count in rules.draws]),
        "Highest minimum": " ".join(reversed(minimum_rows(rules)[-1])),
        "Sets of threes": listed([f"{size} score {figure(points)}" for size, points in sets.items()])
        or "none",
        "To go out": books_needed(rules, players) or f"no {words_of(rules).book}s",
        "Play to": figure(rules.target) if rules.target else "no target",
    }
