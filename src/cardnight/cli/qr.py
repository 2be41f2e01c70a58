"""A QR code in the terminal."""

import sys

import typer

HALVES = " ▄▀█"


def print_qr(link: str) -> None:
    import segno

    rows = [*segno.make_qr(link).matrix_iter(border=2)]
    # Two rows to a line, so that it fits a window of 24 lines. Dark squares are drawn, as on paper.
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    lines = ["".join(HALVES[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs]
    try:
        HALVES.encode(sys.stdout.encoding)
    except UnicodeError:
        typer.echo("This terminal cannot draw a QR code. The table's page shows one.")
        return
    for line in lines:
        typer.secho(line, fg="black", bg="bright_white")
