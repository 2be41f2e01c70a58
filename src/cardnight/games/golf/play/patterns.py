"""The places in a grid that one of a family's score lines counts."""

from collections.abc import Iterator, Sequence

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
    found, used = list[Slots](), set[int]()
    free = [slot for slot in range(rules.slots) if fit[slot]]
    for slots in _sets(line, grid, free, used) if line["each"] == "set" else _places(rules, line["each"]):
        is_free = line["each"] == "diagonal" or used.isdisjoint(slots)
        if (
            is_free
            and all(fit[slot] for slot in slots)
            and _are_alike(rules, line["alike"], [grid[n] for n in slots])
        ):
            found.append(slots)
            used.update(slots)
    return found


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


def _sets(line: Values, grid: Sequence[Card], free: list[int], used: set[int]) -> Iterator[Slots]:
    """Each card with the first others that could go with it."""
    size, alike = line["size"], line["alike"]
    for first in sorted(free, key=lambda slot: RANK[grid[slot]]):
        left = [slot for slot in free if slot not in used]
        if "run" in alike:
            by_rank = {RANK[grid[slot]]: slot for slot in left if RANK[grid[slot]] != JOKER}
            ranks = (ACE if rank == KING + 1 else rank for rank in range(RANK[grid[first]], KING + 2))
            slots = [by_rank[rank] for rank in [*ranks][:size] if rank in by_rank]
            slots = sorted(slots) if alike == "ordered-run" else slots
        else:
            slots = [slot for slot in left if _mark(alike, grid[slot]) == _mark(alike, grid[first])][:size]
        if len(slots) == size:
            yield slots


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
