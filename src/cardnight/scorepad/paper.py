"""A blank score sheet, for a pencil."""

from typing import NamedTuple

from cardnight.engine.house_rules.base import Rules
from cardnight.engine.pad_form import MOST_POINTS
from cardnight.engine.pad_scorer import PaperRow
from cardnight.scorepad.pad import Pad

MOST_COLUMNS = 10  # that a pencil can fill across A4 or Letter
# A game to a target ends long before its last round.
LIKELY_WITH_PARTS, LIKELY_WITHOUT = 8, 18


class PaperLayout(NamedTuple):
    word: str
    sides: int
    teams: bool
    rows: list[PaperRow]  # with none, each round is one line
    blocks: list[range]  # the rounds that stand side by side
    to_open: dict[int, str]  # by round, unless it goes by the score


def lay_out(rules: Rules, players: int) -> PaperLayout:
    pad = Pad(rules, [""] * players)
    scorer = pad.scorer
    sides, rows, rounds = len(scorer.sides), scorer.paper_rows(), rules.rounds
    if getattr(rules, "target", None):
        rounds = min(rounds, LIKELY_WITH_PARTS if rows else LIKELY_WITHOUT)
    across = next((each for each in (4, 2) if each * sides <= MOST_COLUMNS), 1) if rows else rounds
    blocks = [range(first, min(first + across, rounds + 1)) for first in range(1, rounds + 1, across)]
    by_score = scorer.to_open(1, -MOST_POINTS) != scorer.to_open(1, MOST_POINTS)
    to_open = {} if by_score else {number: scorer.to_open(number, 0) for number in range(1, rounds + 1)}
    return PaperLayout(pad.round_word, sides, sides < players, rows, blocks, to_open)
