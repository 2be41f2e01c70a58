"""The runs of cards that can be played before the next draw, and what each leaves.

These functions take lists or arrays alike: `steady` calls them as they are, and `expert` compiled.
"""

from typing import Any, NamedTuple

RANKS, COLUMNS = 13, 7
NONE = 13  # the rank of an empty foundation
FEATURES = 9
MOST_RUNS = 2000  # looked at from one card

# Whole numbers, in a list or an array.
Numbers = Any


class Hole(NamedTuple):
    cards: Numbers  # the columns one after another
    floors: Numbers  # where each column starts
    heights: Numbers
    unseen: Numbers  # by rank
    follows: Numbers  # by rank: a bit for each rank that may follow it
    weights: Any  # for each feature: with an empty stock, and more with a full one
    # To work in.
    held: Numbers
    hardness: Any
    path: Numbers  # the columns of the run in hand


def outlook(hole: Hole, stock_size: int) -> float:
    """How bad these columns look, with a draw to come. It compares runs, and is no score."""
    cards, heights, held, follows = hole.cards, hole.heights, hole.held, hole.follows
    for rank in range(RANKS):
        held[rank] = 0
    left = uneven = ends = chained = open_columns = 0
    for column in range(COLUMNS):
        height, floor = heights[column], hole.floors[column]
        left, uneven = left + height, uneven + height * height
        for place in range(floor, floor + height):
            held[cards[place]] += 1
            if place > floor:
                chained += follows[cards[place]] >> cards[place - 1] & 1
        if height:
            ends, open_columns = ends | 1 << cards[floor + height - 1], open_columns + 1
    if left == 0:
        return -1000.0
    if stock_size == 0:
        return float(left)

    hits = unseen = linked = stranded = 0
    hard = blocking = 0.0
    for rank in range(RANKS):
        below, above = (rank + RANKS - 1) % RANKS, (rank + 1) % RANKS
        supply = (follows[below] >> rank & 1) * (held[below] + hole.unseen[below])
        supply += (follows[above] >> rank & 1) * (held[above] + hole.unseen[above])
        # Hard to play: few cards are left that it could follow.
        hole.hardness[rank] = (held[rank] + 1) / (supply + 2)
        hard += held[rank] * hole.hardness[rank]
        stranded += max(held[rank] - supply, 0)
        unseen += hole.unseen[rank]
        if follows[rank] & ends:
            hits, linked = hits + hole.unseen[rank], linked + (ends >> rank & 1)
    for column in range(COLUMNS):
        for under in range(1, heights[column]):
            blocking += under * hole.hardness[cards[hole.floors[column] + under]]

    at_the_ends = (uneven / 5, float(open_columns), 4 * hits / unseen, float(linked))
    within = (float(chained), hard, float(stranded), blocking / 2, float(left))
    fullness, total = min(stock_size, 16) / 16, 0.0
    for index, feature in enumerate(at_the_ends + within):
        total += feature * (hole.weights[index] + fullness * hole.weights[FEATURES + index])
    return total


def next_run(hole: Hole, top: int, length: int) -> int:
    """Go to the next run, playing and taking back cards in `heights`. Its length, or 0 after the last."""
    heights, path, first = hole.heights, hole.path, 0
    while True:
        last = hole.cards[hole.floors[path[length - 1]] + heights[path[length - 1]]] if length else top
        for column in range(first, COLUMNS):
            if (
                heights[column]
                and hole.follows[last] >> hole.cards[hole.floors[column] + heights[column] - 1] & 1
            ):
                heights[column] -= 1
                path[length] = column
                return length + 1
        if length == 0:
            return 0
        length -= 1
        heights[path[length]] += 1
        first = path[length] + 1
