"""How a command refuses bad input."""

from typing import NoReturn

import typer


def fail(error: Exception | str) -> NoReturn:
    typer.echo(f"cardnight: {error}", err=True)
    raise typer.Exit(2)
