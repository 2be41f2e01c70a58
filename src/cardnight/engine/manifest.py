"""What a game's folder holds. The rest of cardnight finds everything about a game through this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from cardnight.engine.game import AnyGame

if TYPE_CHECKING:
    from cardnight.engine.bots.game_bots import GameBots
    from cardnight.engine.drafts import Draft
    from cardnight.engine.lessons import Script
    from cardnight.engine.modes import Mode
    from cardnight.engine.pad_scorer import Scorer
    from cardnight.engine.rl_batch import Batch
    from cardnight.engine.rl_encoding import Encoding

T = TypeVar("T")


class Lazy(Generic[T]):
    """A module, or "module:name", that is imported at first use, so that it may need NumPy or Typer."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def value(self) -> T:
        # Without a colon, a module's own ImportError would be swallowed.
        return cast(T, resolve_name(self.name if ":" in self.name else f"{self.name}:"))


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """One game's parts. Only the first four are needed."""

    # Its house rules and presets, their wording, and the functions that play a round.
    game: AnyGame
    # The folder of `layout.js` and `layout.css`, which draw it at a table. It is served as static files.
    # If it has a `home.js`, the home page runs that too.
    ui: Path
    # The module with its three levels of bot, and the coach's reasons and marks.
    bots: "Lazy[GameBots]"
    # The score pad's form for a round, and how that is added up.
    scorer: "Lazy[type[Scorer[Any]]]"
    # For a game with melds: what each tap would do with the chosen cards. See `engine.drafts`.
    preview: "Lazy[Callable[[Any, int, Draft[Any]], dict[str, Any]]] | None" = None
    # Its observations and actions for `cardnight.rl`, by version. A released one never changes.
    encodings: "Mapping[int, Lazy[type[Encoding]]]" = field(default_factory=dict)
    # Many games at once, compiled, for `cardnight.rl.vector_env`.
    batch: "Lazy[type[Batch]] | None" = None
    # Its ids for `gymnasium.make`, each with the environment's arguments. Only for a game played alone.
    gymnasium_ids: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    # Guided rounds that the home page offers, by the name in their address.
    lessons: "Mapping[str, Lazy[Script]]" = field(default_factory=dict)
    # What its tables play under, in place of ordinary play. The mode may offer a choice of deals.
    mode: "Lazy[type[Mode]] | None" = None
    # Typer commands that `cardnight` gains, by name.
    commands: Mapping[str, Lazy[Callable[..., None]]] = field(default_factory=dict)
