"""The answers to what exceptions ask, for the player on turn."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cardnight.engine.cards import HIDDEN
from cardnight.engine.house_rules.conditions import standing

if TYPE_CHECKING:
    from cardnight.games.golf.play.state import Hole

Answer = Callable[["Hole", int], Any]  # for a seat


def _of_totals(name: str) -> Answer:
    return lambda hole, seat: standing(
        hole.start.round, hole.start.totals, seat, hole.rules.winner == "lowest"
    )[name]


FACTS_OF: dict[str, Answer] = {
    "players": lambda hole, seat: hole.start.players,
    **{name: _of_totals(name) for name in ("round", "total", "behind", "ahead")},
    "turns": lambda hole, seat: hole.turns // hole.start.players,
    "face_down": lambda hole, seat: len(hole.face_down(seat)),
    "last_turn": lambda hole, seat: hole.ender is not None,
    "top": lambda hole, seat: hole.discards[-1] if hole.discards else HIDDEN,
    "stock": lambda hole, seat: len(hole.stock),
}


def know(hole: "Hole", name: str) -> Any:
    """None for what only the end of the hole can tell."""
    return FACTS_OF[name](hole, hole.turn) if name in FACTS_OF else None
