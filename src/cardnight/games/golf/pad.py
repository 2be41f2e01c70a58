"""Golf on the pad: each hole's score typed, or its grid tapped in."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardnight.engine.cards import JOKER, NO_RANK, RANK, RANKS, pack, rank_plural
from cardnight.engine.game import ScoreLine
from cardnight.engine.pad_form import EMPTY_SLOT, Answers, Entry, Field, Form, chosen_side, count, method, who
from cardnight.engine.pad_scorer import SCORE, Lines, Scorer, too_many, typed_lines, typed_score
from cardnight.engine.words import figure
from cardnight.games.golf.play.patterns import needs_suits
from cardnight.games.golf.play.scoring import Grid, all_cancelled, landing_lines, of_ranks, score_grids
from cardnight.games.golf.rules.house_rules import GolfRules
from cardnight.games.golf.rules.wording import counted_by

_FACES = {"T": "10", "Jo": "Joker"}


def _ranks(side: Answers) -> list[int]:
    return [NO_RANK if each == EMPTY_SLOT else RANKS.index(each) for each in side.get("grid", "").split()]


class GolfScorer(Scorer[GolfRules]):
    def form(self) -> Form:
        rules = self.rules
        ending_costs = any(rules.values_of("ender_penalty") + rules.values_of("ender_doubles"))
        ending_costs = ending_costs or self.asks("ended")
        table = [method({"typed": "Type the scores", "cards": "Tap in the cards"})]
        table += [who("ender", "Who ended the hole?", self.sides, "Nobody")] * ending_costs
        grid = Field(
            "grid",
            "grid",
            "Cards",
            options={rank: _FACES.get(rank, rank) for rank in RANKS[: JOKER + bool(rules.jokers)]},
            shape=(rules.rows, rules.columns),
            usual=" ".join([EMPTY_SLOT] * rules.slots),
            unless=[{"method": ["typed"]}],
        )
        score = typed_score(["cards"], "before any penalty for ending" * ending_costs)
        # The grid is tapped in without suits.
        told = [
            count(
                f"line.{index}", line["label"], f"count {counted_by(line)[1]}", unless=[{"method": ["typed"]}]
            )
            for index, line in enumerate(rules.lines)
            if needs_suits(line)
        ]
        if any(line["cancels"] and needs_suits(line) for line in rules.lines):
            hint = "their points, without cards that have a tick"
            told += [
                Field(
                    "off", "score", "Cards that cancel by suit", hint, usual=0, unless=[{"method": ["typed"]}]
                )
            ]
        return Form(table, [[score, grid, *told] for _ in self.sides])

    def score(self, entry: Entry) -> Lines:
        grids = [
            Grid(
                of_ranks(_ranks(side)),
                {int(key[5:]): n for key, n in side.items() if key.startswith("line.")},
                cancelled_by_suit=side.get("off", 0),
            )
            if "grid" in side
            else Grid((), {}, typed_lines(side))
            for side in entry.sides
        ]
        return score_grids(self.rules, grids, chosen_side(entry.table.get("ender")), self.round, self.totals)

    def questions(self, entry: Entry, round: int, totals: Sequence[int]) -> Iterator[str]:
        rules = self.rules
        in_decks = Counter(RANK[card] for card in pack(rules.decks, rules.jokers))
        for rank, entered in Counter(rank for side in entry.sides for rank in _ranks(side)).items():
            yield from too_many(rank_plural(rank), entered, in_decks[rank])
        if rules.exceptions or rules.lines or rules.column_sets:
            return  # then a grid's cards do not bound its score
        values = sorted(rules.rank_values[rank] for rank in in_decks.elements())
        doubles = rules.slots // 4 * rules.double_pair
        least = sum(min(value, 0) for value in values[: rules.slots]) + min(doubles, 0)
        most = sum(max(value, 0) for value in values[-rules.slots :]) + max(doubles, 0)
        for name, side in zip(self.sides, entry.sides, strict=True):
            if not least <= (score := side.get(SCORE, 0)) <= most:
                limit = f"more than {figure(most)}" if score > most else f"less than {figure(least)}"
                yield f"{name}: {rules.slots} cards cannot score {limit}, and this is {figure(score)}."

    def landing(self, total: int) -> list[ScoreLine]:
        return landing_lines(self.rules, total)

    def cancelled(self, side: Answers) -> list[int]:
        return (
            sorted(all_cancelled(self.rules, of_ranks(_ranks(side)), suits=False).indexes)
            if "grid" in side
            else []
        )
