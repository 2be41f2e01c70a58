"""A move that a player is still putting together, in a game with melds.

The page sends the groups that are set out and the cards that are chosen. The game's `preview` answers with
what each tap would then do, as an outcome: a move to `play`, a move to `stage` in place of what is set out,
a sentence to `explain`, or `show` for a meld that is only looked at.
An outcome that is `lit` is one that the page invites.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cardnight.engine.cards import Card
from cardnight.engine.errors import IllegalMove
from cardnight.engine.offers import describe

M = TypeVar("M")
Json = dict[str, Any]


@dataclass(frozen=True)
class Draft(Generic[M]):
    staged: M | None  # the groups that are set out, as the move that would lay them
    chosen: tuple[Card, ...]
    legal: Sequence[M]
    check: Callable[[str], None]  # raises `IllegalMove`

    def verdict(self, move: M) -> Json:
        try:
            self.check(str(move))
        except IllegalMove as refusal:
            return {"legal": False, "code": refusal.code, "message": refusal.message}
        return {"legal": True}

    def accepts(self, move: M) -> bool:
        return bool(self.verdict(move)["legal"])

    def why_not(self, move: M) -> Json:
        """With the move, for a family that plays it differently."""
        verdict = self.verdict(move)
        return {**explain(verdict.get("message", "")), "code": verdict.get("code"), "refused": describe(move)}

    def check_held(self, staged: Iterable[Card], held: Iterable[Card]) -> None:
        """This also bounds the work that a preview can be made to do."""
        if Counter([*staged, *self.chosen]) - Counter(held):
            raise IllegalMove("card-not-held", "You do not hold all of these cards.")


def explain(sentence: str) -> Json:
    return {"explain": sentence}


CHOOSE_TO_MELD = explain("First tap the cards of your hand that you want to meld.")
SHOW: Json = {"show": True}
