"""The functions with which a group's templates write dates and figures."""

from datetime import date, datetime
from fractions import Fraction

from cardnight.clubs.standings import Line, round_word
from cardnight.engine.words import counted, figure


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def moment(stored: str) -> str:
    when = datetime.fromisoformat(stored)
    return f"{day(when)}, {when:%H:%M}"


def rounded(number: Fraction | int) -> str:
    """Tenths matter in small scores, and not among thousands."""
    tenths = round(number * 10)
    if abs(Fraction(number)) >= 100 or tenths % 10 == 0:
        return figure(round(number))
    return f"{tenths / 10:.1f}".replace("-", "\N{MINUS SIGN}")


def merit(line: Line, measure: str) -> str:
    """One of the figures that a ranking goes by, with its word."""
    if measure == "wins":
        return counted(line.wins, "win")
    if measure == "rate":
        return f"{int(line.rate * 100 + Fraction(1, 2))}% won"
    value = getattr(line, measure)
    shown = "–" if value is None else rounded(value)
    return f"{shown} points" if measure in ("total", "places") else f"{measure} {shown}"


def titles(measures: list[str]) -> list[str]:
    """Of the columns that only some rankings have."""
    return [{"total": "Points", "places": "Place points", "margin": "Margin"}[each] for each in measures]


WORDS = {each.__name__: each for each in (day, moment, rounded, merit, titles, figure, counted, round_word)}
