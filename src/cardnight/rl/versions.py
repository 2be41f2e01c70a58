"""Each version's encodings. A released one never changes, since trained agents depend on it."""

from typing import Any

from cardnight.core.words import listed, quoted
from cardnight.rl.canasta import CanastaEncoding
from cardnight.rl.encoding import Encoding
from cardnight.rl.golf import GolfEncoding
from cardnight.rl.hand import HandEncoding
from cardnight.rl.solitaire import SolitaireEncoding

VERSIONS: dict[int, dict[str, type[Encoding]]] = {
    0: {
        "golf": GolfEncoding,
        "solitaire": SolitaireEncoding,
        "canasta": CanastaEncoding,
        "hand-rummy": HandEncoding,
    }
}


def encoding_for(rules: Any, players: int, version: int) -> Encoding:
    if type(version) is not int or version not in VERSIONS:
        raise ValueError(f"version must be {listed([*map(str, VERSIONS)], 'or')}, not {quoted(version)}.")
    return VERSIONS[version][rules.family](rules, players)
