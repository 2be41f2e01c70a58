"""A club's own rule for ranking an evening or a season, and the sentence that says it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from cardnight.engine.errors import Invalid
from cardnight.engine.words import counted, listed

MEASURES = {
    "wins": "wins",
    "rate": "win rate",
    "total": "total points",
    "average": "average points a game",
    "places": "points for places",
    "margin": "total margin over the best opponent",
}
_OF_POINTS = {"total", "average", "margin"}


@dataclass(frozen=True)
class Ranking:
    by: tuple[str, ...]  # keys of `MEASURES`. All but the first break ties.
    best: int = 0  # only so many of each person's games count, unless it is 0
    least: int = 0  # games, to be ranked at all
    places: tuple[int, ...] = (3, 2, 1, 0)  # points for first, second and so on
    even: bool = False  # whether tables of different sizes are made comparable

    def __post_init__(self) -> None:
        if not self.by or not set(self.by) <= MEASURES.keys():
            raise Invalid("bad-ranking", f"A ranking goes by {listed(list(MEASURES.values()), 'or')}.")
        if not (0 <= self.best < 1000 and 0 <= self.least < 1000):
            raise Invalid("bad-ranking", "A number of games is from 0 to 999.")
        if not 2 <= len(self.places) <= 8 or list(self.places) != sorted(self.places, reverse=True):
            raise Invalid(
                "bad-ranking", "Give points for 2 to 8 places, the highest first, such as 3, 2, 1, 0."
            )

    @property
    def compares_points(self) -> bool:
        return bool(_OF_POINTS.intersection(self.by))

    def sentence(self, low_wins: bool = False, mixed_sizes: bool = True) -> str:
        words = MEASURES | {"places": f"points for places ({', '.join(map(str, self.places))})"}
        if low_wins:
            words |= {"total": "most games, then lowest total", "average": "lowest average points a game"}
        clauses = [f"Ranked by {', then '.join(words[each] for each in self.by)}"]
        if self.best:
            clauses.append(f"each person’s best {counted(self.best, 'game')} only")
        if self.least:
            clauses.append(f"it takes {counted(self.least, 'game')} to be ranked")
        if self.even and mixed_sizes and {"total", "average"}.intersection(self.by):
            clauses.append("points at other sizes of table are shifted to the average of the usual size")
        if self.even and "places" in self.by:
            clauses.append("at any size of table, first and last get the highest and lowest of those")
        return "; ".join(clauses) + "."

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{**stored, "by": tuple(stored["by"]), "places": tuple(stored["places"])})


FOR_AN_EVENING = Ranking(("wins", "average"), even=True)
FOR_A_SEASON = Ranking(("wins", "rate"))
