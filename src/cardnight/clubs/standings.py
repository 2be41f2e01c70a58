"""What a history adds up to: standings, results by partner, and an evening's table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from itertools import combinations
from statistics import mean
from typing import Any, NamedTuple

from cardnight.clubs.ranking import FOR_A_SEASON, FOR_AN_EVENING, Ranking
from cardnight.engine.catalogue import GAMES, find_preset
from cardnight.engine.results import Played

Names = tuple[str, ...]


def season_of(day: date, starts: int) -> str:
    """`starts` is a month."""
    year = day.year - (day.month < starts)
    return str(year) if starts == 1 else f"{year}–{(year + 1) % 100:02}"


def round_word(game: Played) -> str:
    usual = find_preset(game.based_on)
    return GAMES[usual.family].wording.round_word if usual else "Round"


def by_kind(games: Iterable[Played]) -> dict[str, list[Played]]:
    """Points can be compared only within one kind of game. The most played comes first."""
    kinds = defaultdict(list)
    for game in games:
        kinds[game.rules, game.low_wins].append(game)
    return {
        name + (f" ({'low' if low else 'high'} wins)" if (name, not low) in kinds else ""): played
        for (name, low), played in sorted(kinds.items(), key=lambda kind: -len(kind[1]))
    }


class Entry(NamedTuple):
    """One side's result in one game."""

    game: Played
    side: int
    points: Fraction  # its total, adjusted for the size of its table if the ranking says so
    place_points: Fraction
    margin: int
    edge: Fraction | None

    @property
    def won(self) -> bool:
        return self.side in self.game.winners

    @property
    def is_whole(self) -> bool:
        return self.game.is_whole(self.side)


@dataclass
class Line:
    """The results of one person, or of two as partners."""

    names: Names
    place: int = 0  # 0 if they have too few games to be ranked
    entries: list[Entry] = field(default_factory=list)
    dropped: list[Entry] = field(default_factory=list)  # those that are not among their best

    @property
    def games(self) -> int:
        return len(self.entries)

    @property
    def played(self) -> int:
        return self.games + len(self.dropped)

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.entries)

    @property
    def rate(self) -> Fraction:
        return Fraction(self.wins, self.games)

    @property
    def stayed(self) -> list[Entry]:
        """A game that they left gives them no points."""
        return [each for each in self.entries if each.side not in each.game.left_early]

    @property
    def whole(self) -> list[Fraction]:
        """Their points in games that they played to the end."""
        return [each.points for each in self.entries if each.is_whole]

    @property
    def short(self) -> list[Fraction]:
        return [each.points for each in self.stayed if not each.is_whole]

    @property
    def total(self) -> Fraction:
        return sum((each.points for each in self.stayed), Fraction())

    @property
    def average(self) -> Fraction | None:
        return mean(whole) if (whole := self.whole) else None

    @property
    def per_round(self) -> Fraction:
        return self.total / max(sum(len(each.game.rounds) for each in self.stayed), 1)

    @property
    def places(self) -> Fraction:
        return sum((each.place_points for each in self.entries), Fraction())

    @property
    def margin(self) -> int:
        return sum(each.margin for each in self.entries)

    @property
    def edge(self) -> Fraction | None:
        """How much better they did than the same seats at other tables, in the deals that those played."""
        edges = [each.edge for each in self.entries if each.edge is not None]
        return sum(edges, Fraction()) if edges else None

    def merit(self, measure: str) -> Any:
        """Less is better."""
        sign = 1 if self.entries[0].game.low_wins else -1
        if measure == "edge":
            return self.edge is None, -(self.edge or 0)
        if measure == "average":  # those whose games were all ended early come after the rest
            average = self.average
            return (1 + (not self.stayed), sign * self.per_round) if average is None else (0, sign * average)
        if measure == "total":  # where low wins, missing a game must not help
            return (-len(self.stayed), -len(self.whole), self.total) if sign > 0 else (-self.total,)
        return -getattr(self, measure)


def standings(games: Sequence[Played], members: Collection[str], rule: Ranking = FOR_A_SEASON) -> list[Line]:
    return _ranked(_lines(games, members, 1, rule), rule, rule.by)


def partnerships(games: Sequence[Played], members: Collection[str]) -> list[Line]:
    lines = _lines(games, members, 2, FOR_A_SEASON)
    return _ranked(lines, FOR_A_SEASON, FOR_A_SEASON.by)


def evening(games: Sequence[Played], people: Collection[str], rule: Ranking = FOR_AN_EVENING) -> list[Line]:
    """With the same cards at several tables, it goes by edge."""
    return _ranked(_lines(games, people, 1, rule), rule, ("edge",) if had_same_cards(games) else rule.by)


def had_same_cards(games: Sequence[Played]) -> bool:
    """Whether any two tables' results can be compared yet."""
    return bool(_edges(games))


def size_of(game: Played) -> int:
    return sum(map(len, game.sides))


def _adjustments(games: Sequence[Played]) -> dict[int, Fraction]:
    """By size of table, what makes its average total that of the commonest size, whose scores stand."""
    totals = defaultdict(list)
    for game in games:
        for side in filter(game.is_whole, range(len(game.sides))):
            totals[size_of(game)].append(Fraction(game.totals[side]))
    sizes = Counter(size for size in map(size_of, games) if size in totals)
    usual = max(sorted(sizes), key=sizes.__getitem__, default=0)
    return {size: mean(totals[usual]) - mean(each) for size, each in totals.items()}


def _place_points(ahead: int, level: int, sides: int, rule: Ranking) -> Fraction:
    """Of a side that has so many `ahead` of it. The `level` ones, itself among them, share their places."""
    points = [*rule.places, *[0] * sides]

    def at(place: int) -> Fraction:
        along = Fraction(place * (len(rule.places) - 1), sides - 1) if rule.even else Fraction(place)
        below, part = divmod(along, 1)
        return points[below] + part * (points[below + 1] - points[below])

    return mean(map(at, range(ahead, ahead + level)))


def _entry(game: Played, side: int, rule: Ranking, adjustment: Fraction, edge: Fraction | None) -> Entry:
    sign = -1 if game.low_wins else 1
    own = sign * game.totals[side]
    others = [sign * total for n, total in enumerate(game.totals) if n != side and n not in game.left_early]
    places, margin = Fraction(), 0
    if others and side not in game.left_early:
        margin = own - max(others)
        if "places" in rule.by:
            ahead = sum(each > own for each in others)
            places = _place_points(ahead, others.count(own) + 1, len(others) + 1, rule)
    points = Fraction(game.totals[side]) + (adjustment if game.is_whole(side) else 0)
    return Entry(game, side, points, places, margin, edge)


def _edges(games: Sequence[Played]) -> dict[str, list[Fraction]]:
    """By game, each side's points against the mean of the other tables' same side. More is better.

    It is added up deal by deal, since tables may stop after different rounds.
    """
    deals = defaultdict(list)
    for game in games:
        if game.slot and game.slot.same_cards:
            for number, scores in enumerate(game.rounds):
                deals[game.slot.night, game.slot.sitting, len(game.sides), number].append((game, scores))
    edges: dict[str, list[Fraction]] = {}
    for tables in (each for each in deals.values() if len(each) > 1):
        sums = [sum(side) for side in zip(*(scores for _, scores in tables), strict=True)]
        for game, scores in tables:
            edge = edges.setdefault(game.id, [Fraction(0)] * len(scores))
            for side, (own, together) in enumerate(zip(scores, sums, strict=True)):
                edge[side] += (own - Fraction(together - own, len(tables) - 1)) * (-1 if game.low_wins else 1)
    return edges


def _lines(games: Sequence[Played], people: Collection[str], together: int, rule: Ranking) -> Iterable[Line]:
    lines: dict[Names, Line] = {}
    edges, adjustments = _edges(games), _adjustments(games) if rule.even else {}
    for game in games:
        for side, players in enumerate(game.sides):
            edge = edges[game.id][side] if game.id in edges else None
            entry = _entry(game, side, rule, adjustments.get(size_of(game), Fraction()), edge)
            for names in combinations(sorted({name for name in players if name in people}), together):
                (lines.get(names) or lines.setdefault(names, Line(names))).entries.append(entry)
    return lines.values()


def _ranked(lines: Iterable[Line], rule: Ranking, by: Sequence[str]) -> list[Line]:
    """Equals share a place."""

    def merit(line: Line) -> tuple[Any, ...]:
        return tuple(map(line.merit, by))

    merits = []
    for line in lines:
        if rule.best:
            line.entries.sort(key=lambda entry: merit(Line((), 0, [entry])))
            line.entries, line.dropped = line.entries[: rule.best], line.entries[rule.best :]
        merits.append((line.played < rule.least, merit(line), [name.casefold() for name in line.names], line))
    merits.sort(key=lambda each: each[:3])
    places: dict[object, int] = {}
    for number, (too_few, own, _, line) in enumerate(merits, 1):
        line.place = 0 if too_few else places.setdefault(own, number)
    return [line for *_, line in merits]
