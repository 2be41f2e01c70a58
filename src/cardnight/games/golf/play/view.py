"""Showing a hole that a seat has seen."""

from collections.abc import Sequence
from typing import Any

from cardnight.engine.cards import HIDDEN, Card
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.piles import draw_piles
from cardnight.games.golf.play.position import layout_rows
from cardnight.games.golf.play.scoring import all_cancelled, score_grid
from cardnight.games.golf.play.state import Hole
from cardnight.games.golf.rules.house_rules import GolfRules


def _showing(hole: Hole, seat: int) -> list[Card]:
    up = hole.face_up[seat]
    return [card if up >> index & 1 else HIDDEN for index, card in enumerate(hole.grids[seat])]


def _points(rules: GolfRules, grid: Sequence[Card]) -> int:
    return sum(line.points for line in score_grid(rules, grid))


def draw(hole: Hole, typing: int | None = None) -> str:
    """The grid of the seat that is `typing` its moves has the numbers of its slots beside it."""
    lines = [draw_piles(hole.stock, hole.discards)]
    for seat in range(hole.start.players):
        holding = f", holding {hole.holding}" if hole.holding and seat == hole.turn else ""
        lines.append(f"Seat {seat}: {_points(hole.rules, _showing(hole, seat))} showing{holding}")
        rows = layout_rows(hole.rules, hole.grids[seat], hole.face_up[seat])
        for cards, row in zip(rows, hole.rules.row_lines, strict=True):
            line = "  " + " ".join(f"{card:^4}" for card in cards)
            slots = "  slots " + " ".join(str(index + 1) for index in row)
            lines.append(f"{line} {slots}" if seat == typing and not hole.over else line.rstrip())
    return "\n".join(lines)


@cached_by_rules
def _grid_facts(rules: GolfRules, grid: tuple[Card, ...], flips_owed: int) -> dict[str, Any]:
    return {
        "showing": _points(rules, grid),
        "cancelled": sorted(index + 1 for index in all_cancelled(rules, grid).indexes),
        "flips_owed": flips_owed,
    }


def _has_moved(hole: Hole, seat: int) -> bool:
    turns_before = (seat - hole.start.starter) % hole.start.players
    return hole.turns > turns_before or (hole.turn == seat and hole.phase != "draw")


def facts(hole: Hole, viewer: int | None) -> dict[str, Any]:
    """Only face-up cards count here: adding up the remembered ones is the player's job."""
    rules = hole.rules
    grids = [
        {
            **_grid_facts(rules, tuple(_showing(hole, seat)), hole.flips_owed(seat)),
            "peeks_owed": hole.peeks_owed(seat),
            "has_moved": _has_moved(hole, seat),
        }
        for seat in range(hole.start.players)
    ]
    may_pass = not {"optional", "unless-last"}.isdisjoint(rules.values_of("flip_after_discard"))
    return {
        "grids": grids,
        "may_pass": may_pass,
        "may_knock": any(rules.values_of("knock")),
        "has_looks": rules.has_looks,
    }
