"""How a table's play may differ from an ordinary game: a lesson, chosen deals, or a game of a group's."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Self

from cardnight.engine.errors import Invalid, NotNow
from cardnight.engine.game import State
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.series import Series
from cardnight.engine.shuffles import Shuffler

Json = dict[str, Any]


@dataclass
class Mode:
    """Ordinary play. A table calls these hooks, and a subclass overrides those that it needs."""

    key: ClassVar[str] = ""  # under which it is stored in a table's snapshot
    undoes_anything: ClassVar[bool] = False  # even a move that showed a card
    # What the home page offers as `create`'s `deal`, each with its label. One called "number" is typed in.
    deals: ClassVar[Mapping[str, str]] = {}
    deal_number_label: ClassVar[str] = ""

    @classmethod
    def create(cls, rules: Rules, deal: str | None, now: float) -> Self:
        """The mode of a new table. `deal` is what its maker asked for."""
        if deal is not None:
            raise Invalid("bad-deal", f"{rules.name} has no deal to choose.")
        return cls()

    @classmethod
    def restore(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**stored)

    def snapshot(self) -> Json:
        return asdict(self)

    @property
    def is_practice(self) -> bool:
        return False

    def view(self, round: int, person: int | None = None) -> Json:
        """Keys to add to the table as everyone is shown it or, with `person`, as that one is."""
        return {}

    # Dealing

    @property
    def deals_slowly(self) -> bool:
        """Whether a shuffle may take a search, which a server keeps off its event loop."""
        return False

    def shuffler(self, rules: Rules, round: int) -> Shuffler | None:
        """The source of the shuffles from this round on, unless they are simply random."""
        return None

    def next_game(self, rules: Rules) -> "Mode":
        """The mode of the game that Play again starts."""
        return self

    def check_hosting_may_change(self) -> None:
        """Refuse if the players may not choose their own host, or start another game."""

    def check_may_take_over(self, person: int) -> None:
        """Refuse if this person may not take the hosting from someone who is away."""

    @property
    def why_rules_are_fixed(self) -> str:
        """Empty if the players may change them."""
        return ""

    def after_rules_change(self, round: int) -> None:
        pass

    # Playing

    @property
    def scripted_move(self) -> str | None:
        """The only move that is accepted now, if there is only one."""
        return None

    def before_move(self, series: Series, seat: int, move: str) -> None:
        """May refuse it."""

    def after_move(self, series: Series, round: int, by_a_bot: bool, ended_round: bool) -> None:
        pass

    def after_undo(self, round: int) -> None:
        pass

    def before_hint(self, round: int) -> bool:
        """May refuse it. True if the mode has changed, and must be stored before the hint is given."""
        return False

    # Deals that can come again

    @classmethod
    def deal_id(cls, dealt: State) -> str | None:
        """What a browser remembers a deal by, if having seen it before matters."""
        return None

    def mark_seen(self, round: int, deal_id: str) -> None:
        """The player has seen this round's deal before."""
        raise NotNow("stale", "That deal is not the one in play.")

    def best_line(self, dealt: State, moves: Sequence[str]) -> Json:
        """What could have been made of a finished round. It is slow, so a server calls it in a process."""
        raise NotNow("no-finished-hole", "This game has no best line to show.")

    def warm_up(self) -> None:
        """Load what `best_line` needs, before anybody waits for it."""
