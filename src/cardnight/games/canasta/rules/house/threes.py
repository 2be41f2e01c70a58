"""House rules of threes."""

from dataclasses import dataclass
from typing import Literal

from cardnight.engine.house_rules.base import Rules, rule
from cardnight.engine.house_rules.kinds import ByCount, Choice, Either, Flag, Frozen, Number, Off
from cardnight.games.canasta.rules.topics import THREES

_POINTS = Number(-10_000, 10_000)


@dataclass(frozen=True, kw_only=True)
class ThreeRules(Rules):
    red_threes: str = rule(
        "lay",
        Choice(
            {
                "lay": "Are laid out and replaced",
                "lay-all": "Are laid out and replaced, and so are black threes, each colour apart",
                "hold": "Stay in the hand until they are discarded",
            }
        ),
        THREES,
        "Red threes",
        "Whether a red three is a bonus or a dead card.",
        "You draw one, lay it beside your melds, and draw again.",
        common=True,
        moment="deal",
    )
    threes_by_choice: bool = rule(
        False,
        Flag(),
        THREES,
        "Lay out threes by choice",
        "A three stays in the hand until its owner lays it out or discards it.",
        "You keep a red three, to block the pile with.",
        moment="deal",
    )
    three_replacements: int = rule(
        1,
        Number(0, 3),
        THREES,
        "Cards for a three",
        "How many cards from the stock replace a three that is laid out.",
        "With 2, a red three brings two new cards.",
        moment="three",
    )
    keep_a_three: bool = rule(
        False,
        Flag(),
        THREES,
        "Keep one three",
        "Until their side opens, a player may keep one three in the hand instead of laying it out.",
        "You keep a three, hoping for a straight.",
        moment="deal",
    )
    replace_pile_threes: bool = rule(
        True,
        Flag(),
        THREES,
        "Replace a three from the pile",
        "A three that comes with the pile and is laid out is replaced from the stock.",
        "You take a pile with a red three in it, and draw a card for it.",
        moment="turn",
    )
    last_three_ends: bool = rule(
        False,
        Flag(),
        THREES,
        "A last three ends the round",
        "If the last card of the stock is a three to lay out, it stays in the hand and the round ends.",
        "You draw the last card, a red three, and everyone scores.",
        moment="deal",
    )
    black_threes_go_out: bool | Literal["book"] = rule(
        False,
        Either(Flag(), Choice({"book": "Only exactly seven, for no points"})),
        THREES,
        "Meld black threes to go out",
        "Three or more may be melded while going out.",
        "Your last cards are three black threes and a discard.",
        moment="turn",
    )
    red_three_laid: int = rule(
        100,
        _POINTS,
        THREES,
        "A red three laid out",
        "What each one scores.",
        "With 100, three of them score 300.",
    )
    red_three_sets: Frozen[int, int] | None = rule(
        None,
        Either(Off("No"), ByCount(Number(1, 30), _POINTS, ("Red threes", "Score together")), typed="Yes"),
        THREES,
        "Sets of red threes",
        "So many laid red threes score this together. Only the largest set reached counts, once.",
        "7 of them score 1,000.",
    )
    threes_count: str = rule(
        "always",
        Choice(
            {
                "always": "Always for the side",
                "against": "Against the side",
                "once-opened": "Against a side that never melded",
                "with-books": "Against a side without its books to go out, one by one",
                "by-books": "Against with no book, nothing with one, for the side with two",
            }
        ),
        THREES,
        "Laid threes count",
        "Whether a side must earn the points for its threes.",
        "You laid out two red threes but never opened, so you lose 200.",
    )
    red_three_held: int = rule(
        -100,
        _POINTS,
        THREES,
        "A red three held",
        "What one in a hand or a foot scores.",
        "Some count minus 500.",
    )
    black_three_held: int = rule(
        -5,
        _POINTS,
        THREES,
        "A black three held",
        "What one in a hand or a foot scores.",
        "Some count minus 100.",
    )
