"""A round of the Canasta family as the server stores it. Who has seen a card follows from where it lies."""

from dataclasses import asdict
from typing import Any

from cardnight.core.cards import read_cards, write_cards
from cardnight.core.game import Start
from cardnight.games.canasta.melds import Meld
from cardnight.games.canasta.rules import CanastaRules
from cardnight.games.canasta.state import Round, Turn

_AS_THEY_ARE = ("idle_turns", "reshuffled", "went_out", "over")


def write(round: Round) -> dict[str, Any]:
    return {
        "hands": [write_cards(hand) for hand in round.hands],
        "feet": [write_cards(foot) for foot in round.feet],
        "melds": [[write_cards(meld.cards) for meld in melds] for melds in round.melds],
        "threes": [write_cards(threes) for threes in round.threes],
        "stock": write_cards(round.stock),
        "discards": write_cards(round.discards),
        "turn": asdict(round.turn),
        "choosing": list(round.choosing),
        **{name: getattr(round, name) for name in _AS_THEY_ARE},
    }


def read(rules: CanastaRules, start: Start, stored: dict[str, Any]) -> Round:
    return Round(
        rules,
        start,
        hands=[read_cards(hand) for hand in stored["hands"]],
        feet=[read_cards(foot) for foot in stored["feet"]],
        melds=[tuple(Meld.of(read_cards(meld)) for meld in melds) for melds in stored["melds"]],
        threes=[tuple(read_cards(threes)) for threes in stored["threes"]],
        stock=read_cards(stored["stock"]),
        discards=read_cards(stored["discards"]),
        turn=Turn(**stored["turn"]),
        choosing=tuple(stored["choosing"]),
        **{name: stored[name] for name in _AS_THEY_ARE},
    )
