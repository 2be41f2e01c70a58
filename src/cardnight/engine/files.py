"""Reading the files that people keep, however their editor saved them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardnight.engine.words import quoted

FORMAT = 1
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}.") from error
    return decode(data, most_bytes, str(path))


def decode(data: bytes, most_bytes: int, file_name: str) -> str:
    if len(data) > most_bytes:
        raise ValueError(f"{file_name}: the file is larger than {most_bytes // 1024:,} KiB.")
    import chardet

    encoding = chardet.detect(data, max_bytes=most_bytes, include_encodings=_ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError:
        raise ValueError(f"{file_name}: this is not text in UTF-8, UTF-16 or Windows-1252.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(text: str, file_name: str, what: str, most_lists: int) -> Any:
    """`most_lists` counts objects too. Each takes three bytes in a file, and twenty times that in memory."""
    if text.count("[") + text.count("{") > most_lists:
        raise ValueError(f"{file_name}: it has more than {most_lists:,} lists and objects.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise ValueError(f"{file_name}, {place}: this is not {what}. {cause}.") from None
    except RecursionError:
        raise ValueError(f"{file_name}: this is not {what}. It is nested too deeply.") from None
    except ValueError:  # Python's own limit
        raise ValueError(f"{file_name}: a figure in it has far too many digits.") from None


def check_format(stored: Mapping[str, object], newest: int = FORMAT) -> None:
    number = stored.get("format", FORMAT)
    if type(number) is not int or number < 1:
        raise ValueError(f"format must be a whole number from 1, not {quoted(number)}.")
    if number > newest:
        raise ValueError(
            f"format {quoted(number)} is from a newer cardnight. This one reads format {newest}."
        )
