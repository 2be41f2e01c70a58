"""The figures of a position that a hint at Golf quotes, as the seat on turn can work them out."""

from cardnight.engine.cards import HIDDEN, RANK, Card
from cardnight.games.golf.bots.choices import board_of
from cardnight.games.golf.bots.grids import Odds, survey
from cardnight.games.golf.play.scoring import can_cancel, grid_points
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
        rules, rank = self.rules, RANK[grid[index]]
        if (
            not can_cancel(rules, rank)
            or rules.rank_values[rank] <= 0
            or not (rules.columns_cancel or rules.pairs_anywhere)
        ):
            return 0
        line = range(len(grid)) if rules.pairs_anywhere else rules.column_lines[index % rules.columns]
        alike = sum(RANK[grid[other]] == rank for other in line)
        return self.unseen[rank] * (alike % 2 == 1 if rules.pairs_anywhere else alike == rules.rows - 1)


def placed(grid: list[Card], card: Card, index: int) -> list[Card]:
    return [*grid[:index], card, *grid[index + 1 :]]
