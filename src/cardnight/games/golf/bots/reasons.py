"""Why `expert` makes its move at Golf, in one sentence.

A move that saves the most points says so. Any other is set against the one that does, and names the largest
thing in its favour.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from cardnight.engine.cards import CARDS, HIDDEN, RANK, Card, rank_plural, spoken
from cardnight.engine.view import View
from cardnight.engine.words import counted, figure
from cardnight.games.golf.bots.choices import worths
from cardnight.games.golf.bots.evaluators import STEADY, best_evaluator
from cardnight.games.golf.bots.figures import Figures, placed
from cardnight.games.golf.play.checks import legal_moves
from cardnight.games.golf.play.moves import DISCARD, TAKE, GolfMove
from cardnight.games.golf.play.scoring import cancelled
from cardnight.games.golf.play.state import Hole

_DRAWS_TO_COME = 3  # in which a card may yet be paired


def reason(view: View, legal: Sequence[GolfMove], move: GolfMove) -> str:
    hole, seat = cast(Hole, view._state), cast(int, view.seat)
    if move.verb == "peek":
        return "Look at a card in the column that you know least, so that you know what to match there."
    if move.verb == "flip" and hole.phase == "draw" and not hole.flipping:
        return f"Turn a card up, because {_pace(hole, 1)}."
    if move.verb == "flip":
        return _flip(hole, seat, cast(int, move.slot) - 1, legal)
    if move.verb == "pass" and _would_end(hole, hole.face_down(seat)[0]):
        return f"Turn no card up, because that would {_too_soon(hole, legal, hole.grids[seat])}."
    if move.verb == "pass":
        return f"Turn no card up, because {_pace(hole, 0)}."
    if move.verb == "knock":
        return f"Knock now, because {_race(Figures(hole), hole.grids[seat])}."
    if move.verb == "draw":
        return _draw(hole, legal)
    if move.verb == "take":
        return _take(hole, legal)
    card = spoken(cast(Card, hole.holding))
    if move.slot is None:
        return f"Throw the {card} away, because {_why(hole, move)}."
    return f"Put the {card} in place of {_replaced(hole, move)}, because {_why(hole, move)}."


def _flip(hole: Hole, seat: int, index: int, legal: Sequence[GolfMove]) -> str:
    rules = hole.rules
    if len(hole.face_down(seat)) == 1:
        if len(legal) == 1:
            return "Turn up your last card, because the rules ask for one after a discard."
        why = "it counts either way" if hole.ender is not None else _race(Figures(hole), hole.grids[seat])
        return f"Turn up your last card, because {why}."
    number = index % rules.columns
    unknown = all(hole.grids[seat][other] == HIDDEN for other in rules.column_lines[number])
    if unknown and rules.columns_cancel and not rules.pairs_anywhere:
        return f"Turn up a card in column {number + 1}, so that you know what to match there."
    return f"Turn up a card in column {number + 1}, so that you know what it counts."


def _taken(hole: Hole) -> Hole:
    taken = hole.clone()
    taken.phase, taken.holding = "taken", taken.discards.pop()
    return taken


def _draw(hole: Hole, legal: Sequence[GolfMove]) -> str:
    if TAKE not in legal:
        return "Draw from the stock, because there is no discard that you may take."
    taken, top = _taken(hole), hole.discards[-1]
    figures, slots = Figures(hole), [move.slot - 1 for move in legal_moves(taken, hole.turn) if move.slot]
    index = max(slots, key=lambda index: figures.saving(top, index))
    saving, name = figures.saving(top, index), spoken(top)
    if saving >= 1 and _would_end(hole, index):
        return (
            f"Draw, because using the {name} would "
            f"{_too_soon(hole, legal, placed(figures.grid, top, index))}."
        )
    better = sum(
        count
        for rank, count in enumerate(figures.unseen)
        if any(figures.saving(CARDS[4 * rank], each) > max(saving, 0) + 1e-6 for each in slots)
    )
    gain = f"would save you {_points(figures, saving, index)}" if saving >= 0.5 else "would save you nothing"
    return f"Draw, because the {name} {gain}, and {_of_the_unseen(figures, better)} would save more."


def _take(hole: Hole, legal: Sequence[GolfMove]) -> str:
    name = spoken(hole.discards[-1])
    if len(legal) == 1:
        return f"Take the {name}, because there is nothing left to draw."
    taken = _taken(hole)
    swaps = [move for move in legal_moves(taken, hole.turn) if move.slot]
    worth = worths(taken, swaps, best_evaluator(hole.rules))
    swap = max(swaps, key=lambda move: round(worth[move], 3))
    return f"Take the {name} to replace {_replaced(taken, swap)}, because {_why(taken, swap)}."


def _would_end(hole: Hole, index: int | None) -> bool:
    turns_up = not (hole.rules.from_memory or hole.rules.swaps_stay_down) or hole.phase == "flip"
    return turns_up and hole.face_down(hole.turn) == [index] and hole.ender is None


def _replaced(hole: Hole, move: GolfMove) -> str:
    index = cast(int, move.slot) - 1
    old = hole.grids[hole.turn][index]
    name = (
        f"a face-down card in column {index % hole.rules.columns + 1}"
        if old == HIDDEN
        else f"your {spoken(old)}"
    )
    return name + " and end the hole" * _would_end(hole, index)


def _points(figures: Figures, points: float, index: int | None) -> str:
    is_a_guess = index is not None and figures.grid[index] == HIDDEN
    return "about " * is_a_guess + counted(round(points), "point")


def _of_the_unseen(figures: Figures, count: int) -> str:
    return f"{count} of the {sum(figures.unseen)} unseen cards"


def _race(figures: Figures, grid: list[Card]) -> str:
    own = "about " * (HIDDEN in grid) + figure(round(figures.points(grid)))
    return f"you would have {own}, and the best of the others has about {figure(round(figures.best_other))}"


def _too_soon(hole: Hole, legal: Sequence[GolfMove], grid: list[Card]) -> str:
    figures, totals = Figures(hole), list(hole.start.totals)
    behind = totals.pop(hole.turn) - min(totals)
    evaluator = best_evaluator(hole.rules)
    with_totals, without = (worths(hole, legal, evaluator), worths(hole, legal, evaluator, giving_up=0))
    if max(legal, key=with_totals.__getitem__) != max(legal, key=without.__getitem__) and behind > 0:
        return f"end a game in which you are {counted(behind, 'point')} behind"
    return f"end the hole too soon: {_race(figures, grid)}"


def _pace(hole: Hole, turned: int) -> str:
    down = [len(hole.face_down(seat)) for seat in range(len(hole.grids))]
    own = counted(down.pop(hole.turn) - turned, "card")
    return f"that leaves you {own} face down, to another player's {min(down)}"


def _why(hole: Hole, move: GolfMove) -> str:
    """Of a swap or a discard."""
    figures, card, legal = Figures(hole), cast(Card, hole.holding), legal_moves(hole, hole.turn)
    savings = {each: figures.saving(card, each.slot - 1) if each.slot else 0.0 for each in legal}
    plain = max(legal, key=savings.__getitem__)
    index, other = (each.slot - 1 if each.slot else None for each in (move, plain))
    if index is not None and _would_end(hole, index):
        after = placed(figures.grid, card, index)
        if savings[move] < 0.5 or figures.points(after) <= figures.best_other:
            return _race(figures, after)
    if other is not None and _would_end(hole, other) and savings[plain] - savings[move] >= 0.5:
        return f"replacing your last card would {_too_soon(hole, legal, placed(figures.grid, card, other))}"
    if savings[plain] - savings[move] >= 0.5 and (causes := list(_causes(figures, card, index, other))):
        return max(causes)[1]
    if move == DISCARD and savings[plain] >= 0.5:
        return (
            f"it would save only {_points(figures, savings[plain], other)}, in a place that a "
            "later card may use better"
        )
    if index is None:
        return "it would lower your score nowhere"
    if savings[move] < 0.5:
        return _pace(hole, 1) if figures.grid[index] == HIDDEN else _even_swap(figures, card, index)
    grids = (figures.grid, placed(figures.grid, card, index))
    was, now = (set(cancelled(hole.rules, [RANK[each] for each in grid]).indexes) for grid in grids)
    others = {RANK[figures.grid[each]] for each in now - was - {index}} or {RANK[card]}
    match = f"the matching {rank_plural(RANK[card])} cancel" if others == {RANK[card]} else "it makes a match"
    lead = f"{match}, which" if index in now else "that"
    return f"{lead} saves you {_points(figures, savings[move], index)}"


def _even_swap(figures: Figures, card: Card, index: int) -> str:
    """Of one that saves nothing now."""
    old, cost = figures.grid[index], round(-figures.saving(card, index))
    price = f"it adds only {counted(cost, 'point')}" if cost > 0 else "it counts the same"
    mates = figures.mates(placed(figures.grid, card, index), index), figures.mates(figures.grid, index)
    if mates[0] > mates[1]:
        return f"{price}, and {_of_the_unseen(figures, mates[0])} would cancel it, against {mates[1]}"
    if round(figures.gift(card)) > max(round(figures.gift(old)), 0):
        gift = counted(round(figures.gift(card)), "point")
        return f"{price}, and throwing the {spoken(card)} could save the next player about {gift}"
    if figures.grid.count(HIDDEN):
        return f"{price}, and {_pace(figures.hole, 0)}"
    return f"{price}, and it would lower your score nowhere"


def _causes(
    figures: Figures, card: Card, index: int | None, other: int | None
) -> Iterator[tuple[float, str]]:
    """What speaks for the slot `index` over `other`, each with its rough worth. None is the discards."""
    hole, grid = figures.hole, figures.grid
    thrown, kept = (card if each is None else grid[each] for each in (index, other))
    # A discard helps only as far as it beats a draw.
    gift = figures.gift(kept) - max(figures.gift(thrown), figures.average)
    if gift > 0 and hole.ender != (hole.turn + 1) % len(hole.grids):
        yield (
            STEADY.gift * gift,
            f"throwing the {spoken(kept)} could save the next player about "
            f"{counted(round(figures.gift(kept)), 'point')}",
        )
    if hole.ender is not None:
        return
    after = grid if index is None else placed(grid, card, index)
    place = index if other is None else other
    if place is not None and (mates := figures.mates(after, place)):
        worth = _DRAWS_TO_COME * mates / sum(figures.unseen) * 2 * hole.rules.rank_values[RANK[after[place]]]
        yield (
            worth,
            f"that keeps the {spoken(after[place])}, which {_of_the_unseen(figures, mates)} would cancel",
        )
    if thrown == HIDDEN and kept != HIDDEN and not hole.rules.from_memory:
        yield STEADY.turning_up / 2, _pace(hole, 1)
    if thrown == HIDDEN and kept != HIDDEN and hole.rules.from_memory:
        yield STEADY.turning_up / 2, f"you would then know all but {after.count(HIDDEN)} of your cards"
    if kept == HIDDEN and thrown != HIDDEN:
        down = counted(grid.count(HIDDEN), "face-down card")
        yield (
            0.5,
            f"your {down} can still take better cards, and this one would save only "
            f"{_points(figures, figures.saving(card, cast(int, other)), other)} there",
        )
