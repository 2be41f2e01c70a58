"""Golf's house rules. The defaults are six-card Golf."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from cardnight.core.cards import RANKS
from cardnight.core.kinds import Choice, Either, Flag, Frozen, Number, Off, by_rank
from cardnight.core.rules import Clash, Rules, rule

VALUES = Frozen(zip(RANKS, (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2), strict=True))


@dataclass(frozen=True, kw_only=True)
class GolfRules(Rules):
    family = "golf"
    usual_players = 2

    rows: int = rule(2, Number(2, 5), "Rows", "Rows in each player's grid.")
    columns: int = rule(3, Number(2, 8), "Columns", "Columns in each player's grid.")
    decks: int = rule(1, Number(1, 12), "Decks", "Decks of 52 that are shuffled together.")
    jokers: int = rule(0, Number(0, 8), "Jokers per deck", "Jokers added for each deck.")
    values: Frozen[str, int] = rule(
        VALUES, by_rank(Number(-100, 100)), "Card values", "What a card of each rank scores."
    )

    opening_flips: int = rule(
        2, Number(0, 39), "Opening flips", "Cards that each player turns up before the first turn."
    )
    flips_in_one_column: bool = rule(
        False, Flag(), "Opening flips in one column", "The opening flips must all be in the same column."
    )
    from_memory: bool = rule(
        False,
        Flag(),
        "Play from memory",
        "Each player looks once at the bottom row. Every card stays face down, and a knock ends the hole.",
    )
    flip_after_discard: str = rule(
        "never",
        Choice("never", "optional", "required", "unless-last"),
        "Flip after a discard",
        "Whether a player who throws the drawn card away then turns up a card. "
        "Unless-last requires it, except with one card left face down.",
    )
    discard_taken: bool = rule(
        False, Flag(), "Throw back a taken card", "A card taken from the pile may be discarded again."
    )
    face_up_locked: bool = rule(
        False, Flag(), "Face-up cards are locked", "Only a face-down card can be replaced."
    )

    knock: bool | None = rule(
        None,
        Either(Flag(), Off()),
        "Knocking",
        "A knock takes a turn and ends the hole. Unless set, it is on with play from memory.",
    )
    last_turn: bool = rule(
        False, Flag(), "One last turn", "Everyone else has one more turn after a player ends the hole."
    )
    turn_limit: int = rule(
        40, Number(1, 1000), "Turn limit", "After this many turns each, the hole is scored as it lies."
    )

    columns_cancel: bool = rule(True, Flag(), "Columns cancel", "A column of one rank scores 0.")
    rows_cancel: bool = rule(False, Flag(), "Rows cancel", "A full row of one rank scores 0.")
    pairs_anywhere: bool = rule(
        False,
        Flag(),
        "Pairs cancel anywhere",
        "In place of rows and columns, any two cards of a rank cancel. A third one counts.",
    )
    negative_pairs: str = rule(
        "cancel",
        Choice("cancel", "keep"),
        "Pairs of minus cards",
        "Whether matching cards that are worth less than 0 cancel like the others, or keep their value.",
    )
    double_pair: int = rule(
        0, Number(-100, 100), "Double pair", "Added for each two cancelled columns of the same rank."
    )
    ender_penalty: int = rule(
        0, Number(0, 100), "Ender's penalty", "Added to the player who ended the hole if another scored less."
    )
    ender_doubles: bool = rule(
        False,
        Flag(),
        "A beaten ender doubles",
        "If another player scored less, the ender's score above 0 is doubled, before any penalty.",
    )
    reset_at: int | None = rule(
        None,
        Either(Number(1, 10_000), Off()),
        "Back to zero at",
        "A total that lands exactly on this goes back to 0.",
    )

    target: int | None = rule(
        None,
        Either(Number(1, 10_000), Off()),
        "Stop at a total of",
        "The game ends early after a hole in which a total reaches this.",
    )
    first_player: str = rule(
        "rotate",
        Choice("rotate", "honour"),
        "Who starts a hole",
        "The start moves round the table, or the best score of the last hole has the honour.",
    )

    @cached_property
    def slots(self) -> int:
        return self.rows * self.columns

    @cached_property
    def rank_values(self) -> tuple[int, ...]:
        """By rank number, with 0 for a card that has not been seen."""
        return (*(self.values[rank] for rank in RANKS), 0)

    @cached_property
    def column_lines(self) -> tuple[range, ...]:
        return tuple(range(column, self.slots, self.columns) for column in range(self.columns))

    @cached_property
    def row_lines(self) -> tuple[range, ...]:
        return tuple(range(first, first + self.columns) for first in range(0, self.slots, self.columns))

    def reached_target(self, totals: Sequence[int]) -> bool:
        return self.target is not None and max(totals) >= self.target

    def _resolved(self, players: int) -> Self:
        return replace(self, knock=self.from_memory) if self.knock is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        needed, cards = players * self.slots + 2, self.decks * (52 + self.jokers)
        if needed > cards:
            yield Clash(
                ("decks", "rows", "columns"),
                f"{players} grids of {self.slots}, a discard and a stock need {needed} cards, "
                f"but the decks hold {cards}.",
            )
        if self.opening_flips >= self.slots:
            yield Clash(
                ("opening_flips", "rows", "columns"),
                f"{self.opening_flips} opening flips leave nothing face down in a grid of {self.slots}.",
            )
        if self.flips_in_one_column and self.opening_flips > self.rows:
            yield Clash(
                ("opening_flips", "flips_in_one_column", "rows"),
                f"{self.opening_flips} opening flips do not fit in one column of {self.rows}.",
            )
        if not self.from_memory:
            return
        if self.opening_flips:
            yield Clash(("from_memory", "opening_flips"), "Play from memory has no opening flips.")
        if self.flip_after_discard != "never":
            yield Clash(("from_memory", "flip_after_discard"), "Play from memory never turns a card up.")
        if not self.knock:
            yield Clash(("from_memory", "knock"), "A hole played from memory can end only by a knock.")
