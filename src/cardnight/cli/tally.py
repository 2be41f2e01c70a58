"""`cardnight tally`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardnight.cli.failing import fail
from cardnight.core.words import counted

if TYPE_CHECKING:
    from cardnight.sheets import Reading


def tally(
    file: Annotated[Path, typer.Argument(help="A score sheet: CSV, TSV or xlsx.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the games and the notes as JSON.")] = False,
) -> None:
    """Add up a score sheet, and check the totals that it states."""
    from cardnight.sheets import MOST_BYTES, BadSheet, read_sheet

    try:
        # openpyxl prints remarks on some damaged files.
        with file.open("rb") as opened, redirect_stdout(None):
            reading = read_sheet(opened.read(MOST_BYTES + 1), str(file))
    except OSError as error:
        fail(f"{file}: {error.strerror or error}.")
    except BadSheet as error:
        fail(error)
    text = json.dumps(_as_json(reading)) if as_json else _as_text(reading)
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def _as_json(reading: "Reading") -> dict[str, Any]:
    games = [
        {
            "totals": dict(zip(game.names, game.totals, strict=True)),
            "rounds": [dict(zip(game.names, scores, strict=True)) for scores in game.rounds],
            "date": game.date and game.date.isoformat(),
        }
        for game in reading.games
    ]
    return {"games": games, "notes": [{**note._asdict(), "text": str(note)} for note in reading.notes]}


def _as_text(reading: "Reading") -> str:
    lines = []
    for count, game in enumerate(reading.games, 1):
        about = [f"Game {count}", str(game.date or ""), counted(len(game.rounds), "round")]
        lines.append(", ".join(filter(None, about)))
        width = min(max(map(len, game.names)), 40)
        lines += [
            f"  {name:<{width}}{total:>9,}" for name, total in zip(game.names, game.totals, strict=True)
        ]
    return "\n".join(lines + [f"Note: {note}" for note in reading.notes])
