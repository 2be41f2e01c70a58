"""The figures of a position that a hint at Golf quotes, as the seat on turn can work them out."""

from cardnight.engine.cards import HIDDEN, RANK, Card
from cardnight.games.golf.bots.choices import board_of
from cardnight.games.golf.bots.grids import Odds, survey
from cardnight.games.golf.play.scoring import cancelled, grid_points
from cardnight.games.golf.play.state import Hole


class Figures:
    def __init__(self, hole: Hole) -> None:
        board = board_of(hole)
        odds = Odds(hole.rules, board.unseen)
        self.hole, self.rules, self.grid = hole, hole.rules, hole.grids[hole.turn]
        self.next_grid = hole.grids[(hole.turn + 1) % len(hole.grids)]
        self.unseen = [int(count) for count in board.unseen[:, 0]]  # by rank
        self.average = float(odds.mean[0]) * odds.unit
        self.best_other = float(survey(odds, board.grids[:, 1:]).score.min()) * odds.unit

    def points(self, grid: list[Card]) -> float:
        """With each unseen card at its average."""
        return grid_points(self.rules, [RANK[card] for card in grid]) + self.average * grid.count(HIDDEN)

    def saving(self, card: Card, index: int, grid: list[Card] | None = None) -> float:
        grid = grid or self.grid
        return self.points(grid) - self.points(placed(grid, card, index))

    def gift(self, card: Card) -> float:
        """The most that a discard could save the next player. It is 0 for a card not seen."""
        if card == HIDDEN:
            return 0.0
        return max(self.saving(card, index, self.next_grid) for index in range(len(self.grid)))

    def mates(self, grid: list[Card], index: int) -> int:
        """The unseen cards that would complete a match with this one, where that would save points."""
        ranks = [RANK[card] for card in grid]
        done = cancelled(self.rules, ranks).indexes
        if grid[index] == HIDDEN or index in done or self.rules.rank_values[ranks[index]] <= 0:
            return 0
        places = [other for other in range(len(grid)) if other != index and other not in done]

        def completes(rank: int) -> bool:
            grids = ([*ranks[:each], rank, *ranks[each + 1 :]] for each in places)
            return any(index in cancelled(self.rules, each).indexes for each in grids)

        return sum(count for rank, count in enumerate(self.unseen) if completes(rank))


def placed(grid: list[Card], card: Card, index: int) -> list[Card]:
    return [*grid[:index], card, *grid[index + 1 :]]
