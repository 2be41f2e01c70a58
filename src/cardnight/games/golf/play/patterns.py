"""The places in a grid that one of a family's score lines counts."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from cardnight.engine.cards import ACE, HIDDEN, JOKER, KING, RANK, Card
from cardnight.engine.house_rules.entries import Values
from cardnight.games.golf.rules.facts import CARD_NAMES
from cardnight.games.golf.rules.house_rules import GolfRules

Slots = Sequence[int]


def needs_suits(line: Values) -> bool:
    return line["alike"] in ("suit", "colour")


def matches(rules: GolfRules, line: Values, grid: Sequence[Card]) -> list[Slots]:
    """Lines may cross, but no card is in two squares, pairs or sets. One that is not seen is in none."""
    wanted = CARD_NAMES.members(line["cards"])
    fit = [card != HIDDEN and (not wanted or card in wanted or card in rules.matching_any) for card in grid]
    if line["each"] == "card":
        return [(slot,) for slot, card in enumerate(grid) if fit[slot] and (not wanted or card in wanted)]
    if line["each"] == "set":
        return list(_sets(rules, line, grid, [slot for slot in range(rules.slots) if fit[slot]]))
    found = [
        slots
        for slots in _places(rules, line["each"])
        if all(fit[slot] for slot in slots) and _are_alike(rules, line["alike"], [grid[n] for n in slots])
    ]
    return found if line["each"] == "diagonal" else _most_apart(found)


def _most_apart(found: Sequence[Slots]) -> list[Slots]:
    """The most that share no card. They come in the order of their first slots."""

    @cache
    def best(index: int, used: frozenset[int]) -> tuple[Slots, ...]:
        if index == len(found):
            return ()
        slots, ahead = found[index], frozenset(slot for slot in used if slot >= found[index][0])
        without = best(index + 1, ahead)
        if not ahead.isdisjoint(slots):
            return without
        return max((slots, *best(index + 1, ahead.union(slots))), without, key=len)

    return list(best(0, frozenset()))


def _places(rules: GolfRules, each: str) -> Sequence[Slots]:
    width, last = rules.columns, rules.slots - 1
    across = [(slot, slot + 1) for slot in range(last) if (slot + 1) % width]
    places: dict[str, Sequence[Slots]] = {
        "row": rules.row_lines,
        "column": rules.column_lines,
        "diagonal": [range(0, last + 1, width + 1), range(width - 1, last, width - 1)]
        * (rules.rows == width),
        "square": [(a, b, a + width, b + width) for a, b in across if b + width <= last],
        "corners": [(0, width - 1, last - width + 1, last)],
        "neighbours": sorted([*across, *((slot, slot + width) for slot in range(rules.slots - width))]),
        "grid": [range(rules.slots)],
    }
    return places.get(each, ())


def _sets(rules: GolfRules, line: Values, grid: Sequence[Card], free: list[int]) -> Iterator[Slots]:
    """Those that need the fewest cards that match any are made first, from the lowest rank up."""
    size, alike = line["size"], line["alike"]
    wilds = {slot for slot in free if grid[slot] in rules.matching_any}
    marks = {
        slot: _mark("rank" if "run" in alike else alike, grid[slot]) for slot in free if slot not in wilds
    }
    recipes: list[Sequence[object]] = [[mark] * size for mark in dict.fromkeys(marks.values()) if mark != ""]
    if "run" in alike:
        ranks = [*range(ACE, KING + 1), ACE]
        recipes = [ranks[low : low + size] for low in range(len(ranks) - size + 1)]
        recipes += [each[::-1] for each in recipes if alike == "ordered-run"]

    def pick(recipe: Sequence[object], left: list[int], spare: int) -> list[int] | None:
        if not recipe:
            return []
        natural = next((slot for slot in left if slot in marks and marks[slot] == recipe[0]), None)
        wild = next((slot for slot in left if slot in wilds and spare), None)
        for slot in (each for each in (natural, wild) if each is not None):
            rest = [each for each in left if (each > slot if alike == "ordered-run" else each != slot)]
            if (others := pick(recipe[1:], rest, spare - (slot in wilds))) is not None:
                return [slot, *others]
            if alike != "ordered-run":  # a natural is never the worse choice
                break
        return None

    for spare, recipe in product(range(min(len(wilds), size) + 1), recipes or [[None] * size]):
        while slots := pick(recipe, free, spare):
            free = [slot for slot in free if slot not in slots]
            yield sorted(slots)


def _mark(alike: str, card: Card) -> object:
    return {"rank": RANK[card], "suit": card.suit, "colour": card.suit and card.suit in "dh"}.get(alike)


def _are_alike(rules: GolfRules, alike: str, cards: list[Card]) -> bool:
    if "run" not in alike:
        marks = {_mark(alike, card) for card in cards if card not in rules.matching_any}
        return len(marks) <= 1 and "" not in marks
    placed = [(place, RANK[card]) for place, card in enumerate(cards) if card not in rules.matching_any]
    if any(rank == JOKER for _, rank in placed):
        return False
    for ace in (ACE, KING + 1):
        heights = [(place, ace if rank == ACE else rank) for place, rank in placed]
        ranks = {height for _, height in heights}
        if alike == "run":
            if len(ranks) == len(heights) and max(ranks, default=0) - min(ranks, default=0) < len(cards):
                return True
        elif any(len({height - step * place for place, height in heights}) <= 1 for step in (1, -1)):
            return True
    return False
