"""Golf's house rules. The defaults are six-card Golf."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from cardnight.engine.cards import RANK, RANKS, Card
from cardnight.engine.house_rules.base import WINNING, Clash, rule
from cardnight.engine.house_rules.entries import Values
from cardnight.engine.house_rules.exceptions import ExceptingRules, exceptions_of
from cardnight.engine.house_rules.kinds import (
    ByCount,
    Choice,
    Either,
    Flag,
    Frozen,
    ListOf,
    Number,
    Off,
    by_rank,
)
from cardnight.engine.house_rules.score_lines import score_lines_of
from cardnight.games.golf.rules.facts import CARD_NAMES, CONDITION, LINE
from cardnight.games.golf.rules.topics import DEAL, ENDING, SCORING, TURN

VALUES = Frozen(zip(RANKS, (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2), strict=True))


@dataclass(frozen=True, kw_only=True, slots=True)
class GolfRules(ExceptingRules):
    family = "golf"
    usual_players = 2
    condition = CONDITION

    rows: int = rule(
        2,
        Number(2, 5),
        DEAL,
        "Rows",
        "Rows in each player's grid.",
        "3 rows of 3 make nine-card Golf.",
        common=True,
        moment="table",
    )
    columns: int = rule(
        3,
        Number(2, 8),
        DEAL,
        "Columns",
        "Columns in each player's grid.",
        "2 rows of 5 make ten-card Golf.",
        common=True,
        moment="table",
    )
    decks: int = rule(
        1,
        Number(1, 12),
        DEAL,
        "Decks",
        "Decks of 52 that are shuffled together.",
        "2 are enough for six players.",
        common=True,
        moment="table",
    )
    jokers: int = rule(
        0,
        Number(0, 8),
        DEAL,
        "Jokers per deck",
        "Jokers added for each deck.",
        "With 2, two decks have four jokers.",
        common=True,
        moment="table",
    )
    opening_flips: int = rule(
        2,
        Number(0, 39),
        DEAL,
        "Opening flips",
        "Cards that each player turns up before the first turn.",
        "With 0, everyone starts blind.",
        common=True,
    )
    flips_in_one_column: bool = rule(
        False,
        Flag(),
        DEAL,
        "Opening flips in one column",
        "The opening flips must all be in the same column.",
        "You turn up a card and the one below it.",
    )
    flips_apart: str = rule(
        "anywhere",
        Choice({"anywhere": "Anywhere", "rows": "Each in another row", "columns": "Each in another column"}),
        DEAL,
        "Opening flips apart",
        "Whether the opening flips must be spread over the grid.",
        "In nine-card Golf, you turn up one card of each row.",
    )
    dealt_face_up: str | tuple[int, ...] = rule(
        "none",
        Either(
            Choice({"none": "None", "top-row": "The top row", "bottom-row": "The bottom row"}),
            ListOf(Number(1, 40), 1, 39),
            typed="These slots",
        ),
        DEAL,
        "Cards dealt face up",
        "Cards that start face up, besides any opening flips. Slots count from 1, row by row.",
        "1, 5, 9 is a diagonal of nine cards.",
    )
    peeks: int = rule(
        0,
        Number(0, 40),
        DEAL,
        "Private looks",
        "Cards of their own that each player looks at before the first turn. They stay face down.",
        "With 2, you look at any two and must remember them.",
    )
    from_memory: bool = rule(
        False,
        Flag(),
        DEAL,
        "Play from memory",
        "Each player looks once at the bottom row. Every card stays face down, and a knock ends the hole.",
        "Four-card Golf is played this way.",
        moment="table",
    )

    flip_after_discard: str = rule(
        "never",
        Choice(
            {
                "never": "Turns no card up",
                "optional": "May turn a card up",
                "required": "Must turn a card up",
                "unless-last": "Must, unless it is the last one face down",
            }
        ),
        TURN,
        "Flip after a discard",
        "What a player does after throwing the drawn card away.",
        "You draw a queen, discard it, and turn up one of your own.",
        common=True,
    )
    discard_taken: bool = rule(
        False,
        Flag(),
        TURN,
        "Throw back a taken card",
        "A card taken from the pile may be discarded again.",
        "You take a four, think again, and put it back.",
    )
    flip_turn: bool = rule(
        False,
        Flag(),
        TURN,
        "A flip as a turn",
        "A whole turn may be spent on turning a card up.",
        "You draw nothing, and turn up your corner card.",
    )
    may_take: bool = rule(
        True,
        Flag(),
        TURN,
        "The discard can be taken",
        "Exceptions can say when it cannot.",
        "A discarded joker is dead.",
    )
    swaps_stay_down: bool = rule(
        False,
        Flag(),
        TURN,
        "A face-down place stays face down",
        "A card that replaces a face-down one is laid face down too, so a knock ends the hole.",
        "You put a king in your back row, and must remember it.",
        moment="table",
    )
    empty_stock_ends: bool = rule(
        False,
        Flag(),
        TURN,
        "An empty stock ends the hole",
        "The discards are never shuffled into a new stock.",
        "You draw the last card, and after your turn everyone scores.",
        moment="deal",
    )
    face_up_locked: bool = rule(
        False,
        Flag(),
        TURN,
        "Face-up cards are locked",
        "Only a face-down card can be replaced.",
        "A queen that you turn up stays until the end.",
    )

    knock: bool | None = rule(
        None,
        Either(Flag(), Off("Only where cards stay face down")),
        ENDING,
        "Knocking",
        "A knock takes a turn and ends the hole.",
        "You like your grid, so you knock instead of drawing.",
    )
    last_turn: bool = rule(
        False,
        Flag(),
        ENDING,
        "One last turn",
        "Everyone else has one more turn after a player ends the hole.",
        "You turn up your last card, and each of the others plays once more.",
        common=True,
        moment="deal",
    )
    last_turn_face_up: bool = rule(
        False,
        Flag(),
        ENDING,
        "The last turn is played face up",
        "A player turns the whole grid up before that last turn, and may then replace any card.",
        "You find a hidden queen, and can still replace it.",
        moment="deal",
    )
    turn_limit: int = rule(
        40,
        Number(1, 1000),
        ENDING,
        "Turn limit",
        "After this many turns each, the hole is scored as it lies.",
        "10 keeps a hole short.",
        moment="deal",
    )

    values: Frozen[str, int] = rule(
        VALUES,
        by_rank(Number(-100, 100)),
        SCORING,
        "Card values",
        "What a card of each rank scores.",
        "Some count a jack as 0 and a queen as 12.",
        common=True,
    )
    columns_cancel: bool = rule(
        True,
        Flag(),
        SCORING,
        "Columns cancel",
        "A column of one rank scores 0.",
        "A nine above a nine is 0, not 18.",
    )
    rows_cancel: bool = rule(
        False,
        Flag(),
        SCORING,
        "Rows cancel",
        "A full row of one rank scores 0.",
        "A row of three sevens is 0, not 21.",
    )
    pairs_anywhere: bool = rule(
        False,
        Flag(),
        SCORING,
        "Pairs cancel anywhere",
        "In place of rows and columns, any two cards of a rank cancel. A third one counts.",
        "Two eights in opposite corners are 0.",
    )
    negative_pairs: str = rule(
        "cancel",
        Choice({"cancel": "Cancel like the others", "keep": "Keep their value"}),
        SCORING,
        "Pairs of minus cards",
        "What matching cards do if they are worth less than 0.",
        "Two twos at minus 2 each score 0, or minus 4.",
        common=True,
    )
    double_pair: int = rule(
        0,
        Number(-100, 100),
        SCORING,
        "Double pair",
        "Added for each two cancelled columns of the same rank.",
        "With minus 10, four sevens in two columns score minus 10.",
        common=True,
    )
    column_sets: Frozen[int, int] | None = rule(
        None,
        Either(
            Off("No"),
            ByCount(Number(1, 20), Number(-1000, 1000), ("Columns of a rank", "Score together")),
            typed="Yes",
        ),
        SCORING,
        "Sets of cancelled columns",
        "In place of the double pair, what so many cancelled columns of one rank score. The largest "
        "set reached counts.",
        "Two score minus 10, and three minus 15.",
        replaces="double_pair",
    )
    match_any: tuple[str, ...] = rule(
        (),
        CARD_NAMES,
        SCORING,
        "Cards that match any",
        "Cards that are alike with any other. Where pairs cancel anywhere, one cancels the highest "
        "card left.",
        "With Jo, a joker under a nine cancels it.",
    )
    ender_penalty: int = rule(
        0,
        Number(0, 100),
        SCORING,
        "Ender's penalty",
        "Added to the player who ended the hole if another scored less.",
        "With 10, ending on 8 against a 5 scores 18.",
    )
    ender_doubles: bool = rule(
        False,
        Flag(),
        SCORING,
        "A beaten ender doubles",
        "If another player scored less, the ender's score above 0 is doubled, before any penalty.",
        "Ending on 8 against a 5 scores 16.",
    )
    reset_at: int | None = rule(
        None,
        Either(Off("Never"), Number(1, 10_000), typed="At this total"),
        SCORING,
        "Back to zero",
        "A total that lands exactly on this goes back to 0.",
        "With 50, a total of 44 and a hole of 6 make 0.",
        moment="table",
    )

    target: int | None = rule(
        None,
        Either(Off("Never"), Number(1, 10_000), typed="At this total"),
        WINNING,
        "Stop early",
        "The game ends after a hole in which a total reaches this.",
        "Many stop when someone reaches 100.",
    )
    winner: str = rule(
        "lowest",
        Choice({"lowest": "The lowest", "highest": "The highest"}),
        WINNING,
        "The winning total",
        "Which total wins the game. Bots play for the lowest.",
        "Some play a game upside down.",
    )
    first_player: str = rule(
        "rotate",
        Choice({"rotate": "The next player round the table", "honour": "The best score of the last hole"}),
        DEAL,
        "Who starts a hole",
        "Who has the first turn, from the second hole on.",
        "In outdoor golf, the best score has the honour.",
        moment="table",
    )

    exceptions: tuple[Values, ...] = exceptions_of(lambda: GolfRules)
    score_lines: tuple[Values, ...] = score_lines_of(LINE, SCORING, "A square of one rank earns minus 25.")

    @cached_property
    def lines(self) -> list[Values]:
        """The family's score lines, with every part."""
        return [LINE.whole(line) for line in self.score_lines]

    @cached_property
    def matching_any(self) -> frozenset[Card]:
        return CARD_NAMES.members(self.match_any)

    @cached_property
    def ranks_matching_any(self) -> frozenset[int]:
        return frozenset(RANK[card] for card in self.matching_any)

    @cached_property
    def dealt_up(self) -> int:
        """A bit for each slot that starts face up."""
        rows = {"none": (), "top-row": self.row_lines[0], "bottom-row": self.row_lines[-1]}
        given = self.dealt_face_up
        return sum(
            1 << index for index in (rows[given] if isinstance(given, str) else {slot - 1 for slot in given})
        )

    @cached_property
    def up_at_start(self) -> int:
        """How many cards of a grid are face up by the first turn."""
        return self.dealt_up.bit_count() + self.opening_flips

    @cached_property
    def has_looks(self) -> bool:
        """Whether a player can know a card that is face down."""
        return self.from_memory or self.swaps_stay_down or any(self.values_of("peeks"))

    @cached_property
    def has_locks(self) -> bool:
        """Whether any card can be locked. From memory, none is face up."""
        return self.face_up_locked and not self.from_memory

    @cached_property
    def slots(self) -> int:
        return self.rows * self.columns

    @cached_property
    def all_slots(self) -> int:
        """A bit for each."""
        return (1 << self.slots) - 1

    @cached_property
    def rank_values(self) -> tuple[int, ...]:
        """By rank number, with 0 for a card that has not been seen."""
        return (*(self.values[rank] for rank in RANKS), 0)

    @cached_property
    def column_lines(self) -> tuple[range, ...]:
        return tuple(range(column, self.slots, self.columns) for column in range(self.columns))

    @cached_property
    def column_bits(self) -> tuple[int, ...]:
        return tuple(sum(1 << index for index in column) for column in self.column_lines)

    @cached_property
    def row_lines(self) -> tuple[range, ...]:
        return tuple(range(first, first + self.columns) for first in range(0, self.slots, self.columns))

    def _resolved(self, players: int) -> Self:
        return replace(self, knock=self.from_memory or self.swaps_stay_down) if self.knock is None else self

    def _clashes(self, players: int) -> Iterator[Clash]:
        for line in self.lines:
            if line["cancels"] and not self.condition.known_at(line["when"], "score"):
                reason = "cancels cards, so it cannot ask about the score that it changes."
                yield Clash(("score_lines",), f"The score line “{line['label']}” {reason}")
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
        elif self.up_at_start >= self.slots or self.dealt_up > self.all_slots:
            yield Clash(
                ("dealt_face_up", "opening_flips"),
                f"The cards that start face up must be among the {self.slots}, and leave one down.",
            )
        elif self.peeks > self.slots - self.up_at_start:
            yield Clash(("peeks", "opening_flips"), f"There are not {self.peeks} face-down cards to look at.")
        if self.flips_in_one_column and self.opening_flips and self.dealt_up:
            yield Clash(
                ("flips_in_one_column", "dealt_face_up"),
                "Flips in one column need a grid that starts face down.",
            )
        lines = {"rows": self.rows, "columns": self.columns}.get(self.flips_apart)
        if lines and (self.opening_flips > lines or self.dealt_up or self.flips_in_one_column):
            yield Clash(
                ("flips_apart", "opening_flips", "dealt_face_up", "flips_in_one_column"),
                f"Flips in different {self.flips_apart} need a grid that starts face down, "
                f"and no other limit. There is room for {lines}.",
            )
        if self.rows != self.columns and any(line["each"] == "diagonal" for line in self.lines):
            yield Clash(("score_lines", "rows", "columns"), "Only a square grid has diagonals.")
        if self.flips_in_one_column and self.opening_flips > self.rows:
            yield Clash(
                ("opening_flips", "flips_in_one_column", "rows"),
                f"{self.opening_flips} opening flips do not fit in one column of {self.rows}.",
            )
        if self.swaps_stay_down and not self.knock:
            yield Clash(
                ("swaps_stay_down", "knock"), "Where cards stay face down, a knock must end the hole."
            )
        if not self.from_memory:
            return
        if self.opening_flips:
            yield Clash(("from_memory", "opening_flips"), "Play from memory has no opening flips.")
        if self.flip_after_discard != "never":
            yield Clash(("from_memory", "flip_after_discard"), "Play from memory never turns a card up.")
        if self.flip_turn or self.dealt_up:
            yield Clash(
                ("from_memory", "flip_turn", "dealt_face_up"), "Play from memory has no card face up."
            )
        if not self.knock:
            yield Clash(("from_memory", "knock"), "A hole played from memory can end only by a knock.")
