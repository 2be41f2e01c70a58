"""`cardnight serve`."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from cardnight.cli.failing import fail


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8052,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(help="The folder where games are kept.", show_default="your data folder")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    bot_pause: Annotated[float, typer.Option(min=0, max=60, help="Seconds before each move of a bot.")] = 0.9,
) -> None:
    """Start the card table, and open it in the browser."""
    # Imported here: other commands, and the bots' processes, need none of the web stack.
    from cardnight.web import server

    folder = data or user_data_path("cardnight", appauthor=False)

    def on_ready(address: str) -> None:
        typer.echo(f"cardnight is ready at {address}\nGames are kept in {folder}\nPress Ctrl+C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    try:
        with suppress(KeyboardInterrupt):
            server.serve(host, port, folder, bot_pause, on_ready)
    except server.CannotServe as error:
        fail(error)
