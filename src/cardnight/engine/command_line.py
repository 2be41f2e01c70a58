"""What the commands share, a game's own among them: options, and a way to refuse bad input."""

import sys
from collections.abc import Iterable
from typing import Annotated, NoReturn

import typer

from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.idle import idle_rules
from cardnight.engine.house_rules.rules_file import find_rules, read_settings

Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change one house rule.")
]
Players = Annotated[int | None, typer.Option(help="The number of players.", show_default="the usual")]


def fail(error: Exception | str) -> NoReturn:
    typer.echo(f"cardnight: {error}", err=True)
    raise typer.Exit(2)


def chosen_rules(source: str, settings: Iterable[str] | None) -> Rules:
    """A preset or a rules file, with the changes of `--set`."""
    return find_rules(source).with_house(read_settings(settings or ()))


def warn_of_idle_rules(rules: Rules, players: int) -> None:
    """On the standard error, so that what a program reads is unchanged."""
    for name, why in idle_rules(rules, players).items():
        echo(f"cardnight: {name}: {why}", err=True)


def echo(text: str, err: bool = False) -> None:
    """Print what may hold a user's text. A Windows pipe has no minus sign, and lacks many letters."""
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(text.replace("−", "-").encode(encoding, "replace").decode(encoding), err=err)
