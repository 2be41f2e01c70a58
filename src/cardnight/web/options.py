"""How a server was asked to run."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Options:
    host: str
    port: int
    public: str | None  # the address of a proxy or tunnel
    data: Path
    database: str | None
    bot_pause: float
    own_bots: Mapping[str, str]
