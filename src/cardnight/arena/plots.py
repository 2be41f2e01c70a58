"""Where the report's marks go. Places are percentages of a plot, so text keeps its size on any screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import ceil
from statistics import fmean
from typing import NamedTuple

from cardnight.arena.standings import Standing, win_interval

MOST_POINTS = 60  # of a curve
MOST_BARS = 30
MOST_TICKS = 6


class Axis(NamedTuple):
    low: int
    high: int

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    @property
    def ticks(self) -> range:
        step = _round_step((self.high - self.low) / MOST_TICKS)
        return range(ceil(self.low / step) * step, self.high + 1, step)


class Curve(NamedTuple):
    """As the `points` of SVG shapes."""

    line: str
    band: str


class Bar(NamedTuple):
    left: float
    width: float
    height: float
    title: str


def _round_step(least: float) -> int:
    steps = (figure * 10**power for power in count() for figure in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def running_rate(standing: Standing, axis: Axis) -> Curve:
    """The win rate and its interval, as they stood after each so many deals."""
    wins, games = standing.wins, len(standing.by_side)
    stops = sorted({ceil(len(wins) * point / MOST_POINTS) for point in range(1, MOST_POINTS + 1)})
    rates = [(fmean(wins[:deals]), *win_interval(wins[:deals])) for deals in stops]
    line, lows, highs = (
        [f"{axis.at(deals * games)},{100 - 100 * rate:.2f}" for deals, rate in zip(stops, each, strict=True)]
        for each in zip(*rates, strict=True)
    )
    return Curve(" ".join(line), " ".join(highs + lows[::-1]))


def histograms(table: Sequence[Standing]) -> tuple[Axis, list[list[Bar]]]:
    """Each bot's totals, on the same scales."""
    least, most = min(min(each.totals) for each in table), max(max(each.totals) for each in table)
    step = _round_step((most - least) / MOST_BARS)
    axis = Axis(least // step * step, (most // step + 1) * step)
    counts = [Counter(total // step * step for total in each.totals) for each in table]
    tallest = max(max(each.values()) for each in counts)

    def bar(start: int, games: int) -> Bar:
        span = f"{start:,}" if step == 1 else f"{start:,} to {start + step - 1:,}"
        return Bar(
            axis.at(start), axis.at(axis.low + step), round(100 * games / tallest, 2), f"{span}: {games:,}"
        )

    return axis, [[bar(*item) for item in sorted(each.items())] for each in counts]
