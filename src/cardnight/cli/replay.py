"""`cardnight replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardnight.cli.failing import fail
from cardnight.core.words import listed
from cardnight.match.match import Match


def replay(
    file: Annotated[Path, typer.Argument(help="A game record.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print scores, totals and over as JSON.")] = False,
) -> None:
    """Check a game record, move by move, and print its scores."""
    try:
        match = Match.load(file)
    except ValueError as error:
        fail(error)
    if as_json:
        typer.echo(json.dumps({"scores": match.scores, "totals": match.totals, "over": match.over}))
    else:
        typer.echo(_score_sheet(match))


def _score_sheet(match: Match) -> str:
    first = match.view(None).to_dict()["round"] - len(match.scores) + match.over
    rows = [
        ("", [f"Side {side}" for side in range(len(match.totals))]),
        *(
            (f"Round {number}", [f"{n:,}" for n in scores])
            for number, scores in enumerate(match.scores, first)
        ),
        ("Total", [f"{total:,}" for total in match.totals]),
    ]
    winners = listed([f"side {side}" for side in match.winners])
    return "\n".join(
        [
            f"{match.rules.name}, {match.players} players. Every move is legal.",
            *(f"{label:<10}" + "".join(f"{cell:>9}" for cell in cells) for label, cells in rows),
            f"Won by {winners}." if match.over else "The game is not over.",
        ]
    )
