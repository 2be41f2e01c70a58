"""A card table for Golf, Hand and Foot and Canasta, played by your own house rules."""

from cardnight.bots import Bot, bot
from cardnight.core.errors import IllegalMove
from cardnight.match.match import Match
from cardnight.match.view import View

__version__ = "0.1.0"
__all__ = ["Bot", "IllegalMove", "Match", "View", "__version__", "bot"]
