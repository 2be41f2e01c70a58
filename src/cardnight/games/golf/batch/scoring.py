"""What a hole of a batch scores, and what follows from that."""

from cardnight.engine.cards import NO_RANK
from cardnight.engine.jit import bare
from cardnight.engine.rl_batch import Array
from cardnight.games.golf.batch.state import NO_TOTAL, Record, Terms


@bare
def _cancelled(terms: Terms, grid: Array, first: int, step: int, length: int) -> int:
    """The slots of a line if it cancels, and otherwise none."""
    slots = 0
    for slot in range(first, first + step * length, step):
        if grid[slot] != grid[first]:
            return 0
        slots |= 1 << slot
    return slots if terms.cancelling >> int(grid[first]) & 1 else 0


@bare
def _grid_points(terms: Terms, grid: Array) -> int:
    points = gone = odd = 0  # `odd` has the ranks of which an odd number of columns, or pairs, have cancelled
    if terms.pairs_anywhere:
        single = 0
        for slot in range(terms.slots):
            rank = 1 << int(grid[slot])
            if single & rank & terms.cancelling:
                points += terms.double_pair * (odd & rank > 0) - 2 * terms.values[grid[slot]]
                odd ^= rank
            single ^= rank
    else:
        for column in range(terms.columns * terms.columns_cancel):
            slots = _cancelled(terms, grid, column, terms.columns, terms.rows)
            if slots:
                rank = 1 << int(grid[column])
                points += terms.double_pair * (odd & rank > 0)
                gone, odd = gone | slots, odd ^ rank
        for row in range(terms.rows * terms.rows_cancel):
            gone |= _cancelled(terms, grid, row * terms.columns, 1, terms.columns)
    for slot in range(terms.slots):
        points += terms.values[NO_RANK if gone >> slot & 1 else grid[slot]]
    return points


@bare
def score_hole(terms: Terms, hole: Record, seats: Array, cards: Array, rewards: Array) -> None:
    lowest, together = NO_TOTAL, 0
    for seat in range(terms.players):
        seats[seat].score = _grid_points(terms, cards[seat * terms.slots :])
        lowest = min(lowest, int(seats[seat].score))
    for seat in range(terms.players):
        player = seats[seat]
        if seat == hole.ender and player.score > lowest:
            player.score += terms.ender_penalty + terms.ender_doubles * max(player.score, 0)
        if int(player.total + player.score) == terms.reset_at:
            player.score = -player.total
        player.total += player.score
        together += player.score
    for seat in range(terms.players):
        own = seats[seat].score
        rewards[seat] += terms.sign * (own - (together - own) / (terms.players - 1))


@bare
def is_decided(terms: Terms, hole: Record, seats: Array) -> bool:
    """After a hole: whether the game is over. It counts the holes of a playoff."""
    highest, best, leaders = -NO_TOTAL, -NO_TOTAL, 0
    for seat in range(terms.players):
        total = int(seats[seat].total)
        highest = max(highest, total)
        if terms.sign * total > best:
            best, leaders = terms.sign * total, 0
        leaders += terms.sign * total == best
    if not (hole.playoff or hole.round >= terms.rounds or highest >= terms.target):
        return False
    hole.playoff += 1
    return leaders == 1 or int(hole.playoff) > terms.playoffs


@bare
def next_starter(terms: Terms, hole: Record, seats: Array) -> int:
    starter = best = int(hole.starter)
    if not terms.honour:
        return (starter + 1) % terms.players
    for step in range(1, terms.players):
        if seats[(starter + step) % terms.players].score < seats[best].score:
            best = (starter + step) % terms.players
    return best
