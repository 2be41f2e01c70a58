"""The home page."""

from collections.abc import Sequence
from functools import cache

from cardnight.clubs.saved_rules import RulesEntry
from cardnight.engine.catalogue import MANIFESTS, PRESETS
from cardnight.ui.rendering import Page


@cache
def _preset_counts(key: str) -> list[int]:
    return PRESETS[key].playable_counts()


def home_page(kept: Sequence[RulesEntry] = (), chosen: RulesEntry | None = None) -> Page:
    """The `chosen` rules may be someone else's."""
    saved = [chosen, *kept] if chosen and chosen.saved and not chosen.own else kept
    offered = [(each, each.rules.playable_counts()) for each in saved]
    offered += [(RulesEntry(key, rules), _preset_counts(key)) for key, rules in PRESETS.items()]
    return Page("home.html", {"manifests": MANIFESTS, "offered": offered, "chosen": chosen})
