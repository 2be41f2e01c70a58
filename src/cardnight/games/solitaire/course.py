"""Golf Solitaire at a table: where its deals come from, which holes were practice, and its bests."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import Any, ClassVar, Self, cast

from cardnight.engine.cards import Card
from cardnight.engine.errors import Invalid
from cardnight.engine.game import Start, State
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.modes import Mode
from cardnight.engine.series import Series
from cardnight.engine.shuffles import Shuffler
from cardnight.games.solitaire.play.deals import LAST_DEAL, numbered_order, read_number
from cardnight.games.solitaire.play.effects import lay_out
from cardnight.games.solitaire.play.state import Tableau
from cardnight.games.solitaire.rules.house_rules import COLUMNS, SolitaireRules
from cardnight.games.solitaire.solver.clearing import finds_a_way

WINNABLE, TODAY = "winnable", "today"
MOST_FINISHED_IDS = 100


def deal_id(order: Sequence[Card]) -> str:
    """The first row of a deal. It tells deals apart, and lies face up, so it gives nothing away."""
    return "".join(map(str, order[:COLUMNS]))


@lru_cache(1024)
def _numbered_id(number: int) -> str:
    return deal_id(numbered_order(number))


@dataclass
class Course(Mode):
    """The mode of a Golf Solitaire table."""

    key = "course"
    undoes_anything = True  # a free look cheats nobody else, and only makes the hole practice
    deals: ClassVar = {WINNABLE: "Winnable deals only", TODAY: "Deal of the day", "number": "Deal by number"}
    deal_number_label = "The deal’s number in PySolFC"

    winnable: bool = False  # only such deals
    number: int | None = None  # the first hole's deal in PySolFC; the others follow it
    day: str | None = None  # whose deals these are
    # Holes with an undo, a hint, a bot's move or known cards.
    practice: list[int] = field(default_factory=list)
    repeats: list[int] = field(default_factory=list)  # those whose cards the player had seen before
    daily_ids: dict[str, str] = field(default_factory=dict)  # of the day's deals so far, by hole
    finished_ids: list[str] = field(default_factory=list)  # of the latest holes, over all of its games
    # The lowest that were not practice, over all of this table's games.
    best_hole: int | None = None
    best_game: int | None = None

    @classmethod
    def create(cls, rules: Rules, deal: str | None, now: float) -> Self:
        """`deal` is a number, "today" or "winnable"."""
        if deal is None or deal == WINNABLE:
            return cls(winnable=deal is not None)
        if deal == TODAY:
            return cls(winnable=True, day=date.fromtimestamp(now).isoformat())
        try:
            return cls(number=read_number(deal))
        except ValueError as error:
            raise Invalid("bad-deal", str(error)) from None

    def number_of(self, hole: int) -> int | None:
        return self.number and (self.number + hole - 2) % LAST_DEAL + 1

    def id_of(self, hole: int) -> str | None:
        """None for a random deal, which never comes again."""
        number = self.number_of(hole)
        return _numbered_id(number) if number else self.daily_ids.get(str(hole))

    @property
    def deals_slowly(self) -> bool:
        return self.winnable

    def shuffler(self, rules: Rules, round: int) -> Shuffler | None:
        return CourseShuffler(self, rules) if self.winnable or self.number else None

    @classmethod
    def deal_id(cls, dealt: State) -> str:
        return deal_id([card for column in cast(Tableau, dealt).columns for card in column[:1]])

    def mark_seen(self, round: int, deal_id: str) -> None:
        if self.id_of(round) != deal_id:
            super().mark_seen(round, deal_id)
        self.repeats = sorted({*self.repeats, round})
        self._mark_practice(round)

    def _mark_practice(self, hole: int) -> None:
        self.practice = sorted({*self.practice, hole})

    def after_undo(self, round: int) -> None:
        self._mark_practice(round)

    def after_rules_change(self, round: int) -> None:
        self._mark_practice(round)

    def before_hint(self, round: int) -> bool:
        is_news = round not in self.practice
        self._mark_practice(round)
        return is_news

    def after_move(self, series: Series, round: int, by_a_bot: bool, ended_round: bool) -> None:
        def lower(best: int | None, score: int) -> int:
            return score if best is None else min(best, score)

        if by_a_bot:
            self._mark_practice(round)
        if not ended_round:
            return
        if (finished := self.id_of(round)) and finished not in self.finished_ids:
            self.finished_ids = [*self.finished_ids, finished][-MOST_FINISHED_IDS:]
        if round not in self.practice:
            self.best_hole = lower(self.best_hole, series.scores[-1][0])
        if series.over and not self.practice:
            self.best_game = lower(self.best_game, series.totals[0])

    def next_game(self, rules: Rules) -> Self:
        """With cards that have not been seen."""
        number = self.number_of(rules.rounds + 1)
        return replace(self, number=number, day=None, practice=[], repeats=[], daily_ids={})

    def best_line(self, dealt: State, moves: Sequence[str]) -> dict[str, Any]:
        from cardnight.games.solitaire.best_line import best_line

        return best_line(cast(Tableau, dealt), moves)

    def warm_up(self) -> None:
        from cardnight.games.solitaire.best_line import load_solver

        load_solver()

    @property
    def is_practice(self) -> bool:
        return bool(self.practice)

    def view(self, round: int, person: int | None = None) -> dict[str, Any]:
        return {"course": self._show(round)} if person is None else {}

    def _show(self, hole: int) -> dict[str, Any]:
        # A table that was stored without `finished_ids` still knows this game's numbers.
        number, before = self.number_of(hole), filter(None, map(self.id_of, range(1, hole)))
        return {
            "winnable": self.winnable,
            "day": self.day,
            "deal": number and str(number),  # too large for JavaScript's numbers
            "deal_id": self.id_of(hole) if hole else None,
            "past_deal_ids": list(dict.fromkeys([*self.finished_ids, *before])),
            "practice": self.practice,
            "repeats": self.repeats,
            "best_hole": self.best_hole,
            "best_game": self.best_game,
        }


class CourseShuffler(Shuffler):
    def __init__(self, course: Course, rules: Rules) -> None:
        super().__init__()
        assert isinstance(rules, SolitaireRules)
        self._course, self._rules = course, rules

    def __call__(self, cards: list[Card]) -> None:
        course, hole = self._course, self._round
        # One of its own, since the orders that are passed over are no part of the record.
        source = Shuffler(None if course.day is None else date.fromisoformat(course.day).toordinal())
        source.start_round(hole)
        if number := course.number_of(hole):
            cards[:] = numbered_order(number)
        else:
            source(cards)
            while course.winnable and not finds_a_way(lay_out(self._rules, Start(1, hole, (0,), 0), cards)):
                source(cards)
        if course.day:
            course.daily_ids[str(hole)] = deal_id(cards)
        self.orders[-1].append(tuple(cards))
