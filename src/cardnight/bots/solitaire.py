"""Golf Solitaire's bots."""

import random
from collections.abc import Sequence

from cardnight.games.solitaire.moves import SolitaireMove
from cardnight.match.view import View


def casual(view: View, legal: Sequence[SolitaireMove], luck: random.Random) -> SolitaireMove:
    """Plays a card whenever it can, without looking ahead."""
    return luck.choice([move for move in legal if move.column])


steady = expert = casual


def reason(view: View, legal: Sequence[SolitaireMove], move: SolitaireMove) -> str:
    return "It goes on the foundation." if move.column else "No card can be played."


def cost(view: View, legal: Sequence[SolitaireMove], move: SolitaireMove, luck: random.Random) -> float:
    return 0
