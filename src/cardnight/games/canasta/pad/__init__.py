"""The Canasta family on the pad: books, threes and going out, and the cards as a total or by value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from cardnight.engine.cards import RANKS
from cardnight.engine.game import ScoreLine
from cardnight.engine.house_rules.base import MOST_PLAYOFFS
from cardnight.engine.house_rules.conditions import standing
from cardnight.engine.pad_form import Answers, Condition, Entry, Field, Form, chosen_side, count, method, who
from cardnight.engine.pad_scorer import SCORE, Lines, PaperRow, Scorer, each_worth, typed_lines, typed_score
from cardnight.engine.words import figure, listed
from cardnight.games.canasta.pad.questions import Counted, question_round, question_score
from cardnight.games.canasta.play.own_lines import needs_the_cards
from cardnight.games.canasta.play.scoring import Tally, score_sides
from cardnight.games.canasta.rules.house.melds import Minimum
from cardnight.games.canasta.rules.house.tables import HOARDED, RARE_WILD_BOOKS, UNFINISHED
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.wording.entries import counted_by
from cardnight.games.canasta.rules.wording.figures import held_threes
from cardnight.games.canasta.rules.words import SPECIAL_NAMES, book_noun, unfinished_noun, words_of

_TYPED: Condition = {"method": ["typed"]}
_PILES = {"melded": "Cards melded", "held": "Cards still held"}


def _either(figures: Iterable[int]) -> str:
    """Such as "100 or 200", where an exception changes a figure."""
    return listed([*map(figure, sorted(set(figures)))], "or")


class CanastaScorer(Scorer[CanastaRules]):
    def form(self) -> Form:
        specials = {
            name: SPECIAL_NAMES[name].capitalize()
            for name in SPECIAL_NAMES
            if self._ever("special_hands", name)
        }
        ways = (
            {"usual": "As usual"} | ({"concealed": "Concealed"} if self._tells_concealed else {}) | specials
        )
        methods = {
            "totals": "Type card totals",
            "counts": "Count cards by value",
            "typed": "Type whole scores",
        }
        if len(self.rules.values_of("values")) > 1:
            del methods["counts"]  # the values differ from round to round
        table = [
            method(methods),
            who("out", "Who went out?", self.sides, "Nobody", [_TYPED]),
        ]
        if len(ways) > 1:
            unless = [{"out": [None, "nobody"]}]
            table.append(
                Field("way", "choice", "How did they go out?", options=ways, usual="usual", unless=unless)
            )
        parts = [*self._books(), *self._threes(), *self._cards(), *self._others()]
        sides = []
        for side in range(len(self.sides)):
            hidden = [_TYPED, {"out": [f"side {side}"], "way": list(specials)}]
            asked = [replace(each, unless=[*each.unless, *hidden]) for each in parts]
            sides.append([typed_score(["totals", "counts"]), *asked])
        return Form(table, sides)

    def _ever(self, name: str, entry: str) -> int:
        """An entry of a table of figures, or else the first other than 0 that an exception gives it."""
        return next(filter(None, (table.get(entry) for table in self.rules.values_of(name))), 0)

    @property
    def _tells_concealed(self) -> bool:
        return self.asks("concealed") or set(self.rules.values_of("concealed")) != {None}

    @cached_property
    def _by_round(self) -> list[CanastaRules]:
        """The rules of each round, so that one form fits them all."""
        rules, last = self.rules, self.rules.rounds + MOST_PLAYOFFS * ("round" in self.rules.asked)
        return [rules, *{id(each): each for each in map(rules.in_round, range(1, last + 1))}.values()]

    def _books(self) -> Iterator[Field]:
        section, fields = f"{words_of(self.rules).book.capitalize()}s", {}
        worths = defaultdict[str, set[int]](set)
        for rules in reversed(self._by_round):
            bonuses = {name: kind.bonus for name, kind in rules.kinds_played.items()}
            rare = RARE_WILD_BOOKS if "wild" in bonuses else ()
            bonuses |= {kind: points for kind in rare if (points := self._ever("wild_bonus", kind))}
            for kind, points in bonuses.items():
                label = book_noun(rules, kind, 2)
                worths[kind].add(points)
                hint = _either(worths[kind]) + " each"
                fields[kind] = count(f"books.{kind}", label[0].upper() + label[1:], hint, section)
        return iter(fields.values())

    def _threes(self) -> Iterator[Field]:
        rules = self.rules
        sets = [f"{size} score {figure(points)}" for size, points in (rules.red_three_sets or {}).items()]
        hint = "; ".join([_either(rules.values_of("red_three_laid")) + " each", *sets])
        ways = set(rules.values_of("red_threes"))
        for colour in ["red"] * bool(ways - {"hold"}) + ["black"] * ("lay-all" in ways):
            yield count(f"laid.{colour}", f"{colour.capitalize()} threes laid out", hint, "Threes")
        caught = {"red": 0} if self.asks("red_threes_held") else {}
        caught |= {k: v for each in reversed(self._by_round) for k, v in held_threes(each).items()}
        for colour, points in caught.items():
            yield count(
                f"caught.{colour}", f"{colour.capitalize()} threes held", each_worth(points), "Threes"
            )

    @cached_property
    def _values(self) -> dict[str, dict[int, list[str]]]:
        """For the cards melded and those held: the ranks of each value, the highest first."""
        rules = self.rules
        ranks = ["Jo"] * bool(rules.jokers) + ["2", "A", "3", *"456789TJQK"]
        found: dict[str, dict[int, list[str]]] = {pile: {} for pile in _PILES}
        for rank in sorted(ranks, key=lambda rank: -rules.values[rank]):
            for pile, values in found.items():
                if rank != "3" or (
                    pile == "melded"
                    and (rules.melded_threes or True in rules.values_of("black_threes_go_out"))
                ):
                    values.setdefault(rules.values[rank], []).append(rank)
        return found

    def _cards(self) -> Iterator[Field]:
        hints = {"melded": f"{words_of(self.rules).book}s included", "held": "without threes"}
        ways = self.rules.values_of("held_cards_count")
        hints["held"] += ", and only in hands" * ("hand" in ways)
        hints["held"] += " in the rounds where our rules say so" * ("hand" in ways and "all" in ways)
        if set(self.rules.values_of("melded_cards_count")) - {"all", "none"}:
            yield Field(
                "loose", "points", "Cards in unfinished melds", "also counted below", "Cards", usual=0
            )
        for pile, label in _PILES.items():
            if pile == "held" and set(self.rules.values_of("held_cards_count")) == {"none"}:
                continue
            yield Field(pile, "points", label, hints[pile], "Cards", usual=0, unless=[{"method": ["counts"]}])
            for value, ranks in self._values[pile].items():
                section = f"{label}, {hints[pile]}"
                yield count(
                    f"{pile}.{value}",
                    _ranks_in_short(ranks),
                    each_worth(value),
                    section,
                    [{"method": ["totals"]}],
                )

    def _others(self) -> Iterator[Field]:
        rules, section = self.rules, "Anything else"
        for kind in UNFINISHED:
            if (points := self._ever("unfinished_penalty", kind)) and (
                "wild" in rules.kinds_played or kind in HOARDED
            ):
                yield count(
                    f"unfinished.{kind}", unfinished_noun(rules, kind).capitalize(), figure(-points), section
                )
        for kind in HOARDED:
            if points := self._ever("held_penalty", kind):
                yield count(f"hoarded.{kind}", f"Hands with 3 or more {kind}", each_worth(-points), section)
        if any(rules.values_of("exact_cut")):
            yield count("cuts", "Exact cuts", _either(rules.values_of("exact_cut")) + " each", section)
        for index, line in enumerate(rules.lines):
            if needs_the_cards(line):
                what, when = counted_by(rules, line)[1], rules.condition.say(line["when"])
                hint = f"count {what}" + f", if {when}" * bool(when) if what else f"1 if {when}"
                yield count(f"line.{index}", line["label"], hint, section)
        yield Field("other", "score", "Other points", "for rules of your own", section, usual=0)

    def _counted(self, entry: Entry) -> Iterator[Counted]:
        rules = self.rules.in_round(self.round)
        for number, (name, side) in enumerate(zip(self.sides, entry.sides, strict=True)):
            way = entry.table.get("way", "usual") if chosen_side(entry.table.get("out")) == number else None
            books = _under("books", side)
            rare = {kind: books.pop(kind, 0) for kind in RARE_WILD_BOOKS}
            books = {kind: made for kind, made in books.items() if kind in rules.meld_kinds}
            books["wild"] = books.get("wild", 0) + sum(rare.values())
            cards = {pile: {int(value): n for value, n in _under(pile, side).items()} for pile in _PILES}
            melded, held = (
                side.get(pile, sum(value * n for value, n in cards[pile].items())) for pile in _PILES
            )
            tally = Tally(
                books=books,
                rare_wild_books=rare,
                special=way if way in SPECIAL_NAMES else None,
                opened=bool(melded or any(books.values()) or any(cards["melded"].values())),
                alone=len(self.sides) == self.players,
                went_out=way is not None,
                concealed=way == "concealed",
                exact_cuts=side.get("cuts", 0),
                red_threes_laid=side.get("laid.red", 0),
                black_threes_laid=side.get("laid.black", 0),
                melded_points=melded,
                loose_points=side.get("loose", 0),
                lines={int(index): found for index, found in _under("line", side).items()},
                unfinished=_under("unfinished", side),
                hoarded=_under("hoarded", side),
                held_points=held,
                red_threes_held=side.get("caught.red", 0),
                black_threes_held=side.get("caught.black", 0),
            )
            yield Counted(name, tally, cards["melded"], cards["held"])

    def score(self, entry: Entry) -> Lines:
        if entry.table["method"] == "typed":
            return [typed_lines(side) for side in entry.sides]
        by_side = score_sides(
            self.rules, [each.tally for each in self._counted(entry)], self.round, self.totals
        )
        return [
            lines + [ScoreLine("Other points", side.get("other", 0))] * bool(side.get("other"))
            for lines, side in zip(by_side, entry.sides, strict=True)
        ]

    def questions(self, entry: Entry, round: int, totals: Sequence[int]) -> Iterator[str]:
        if entry.table["method"] == "typed":
            for name, side in zip(self.sides, entry.sides, strict=True):
                yield from question_score(self.rules, name, side[SCORE])
        else:
            rules = self.rules.in_round(round)
            minimums = [self._minimum(round, total) for total in totals]
            yield from question_round(rules, self.players, list(self._counted(entry)), minimums)

    def _minimum(self, round: int, total: int) -> Minimum:
        known = {"round": round, "total": total, "opened": False}
        if total in self.totals:
            known |= standing(round, self.totals, self.totals.index(total), self.rules.winner == "lowest")
        return self.rules.in_force(known.get).minimum(round, total)

    def to_open(self, round: int, total: int) -> str:
        minimum = self._minimum(round, total)
        return f"a whole {words_of(self.rules).book}" if minimum == "book" else figure(minimum)

    def paper_rows(self) -> list[PaperRow]:
        rules = self.rules
        concealed = "" if rules.concealed is None else f"; concealed {figure(rules.concealed)}"
        *others, own = self._others()
        return [
            *(PaperRow(each.label, each.hint) for each in self._books()),
            PaperRow("Going out", _either(rules.values_of("going_out")) + concealed),
            *[PaperRow("Special hand")] * any(rules.special_hands.values()),
            *(PaperRow(each.label, each.hint) for each in (*self._threes(), *others)),
            *(
                PaperRow(line["label"], figure(line["points"]))
                for line in rules.lines
                if not needs_the_cards(line)
            ),
            PaperRow(_PILES["melded"], "plus"),
            PaperRow(_PILES["held"], "minus"),
            *[PaperRow(own.label)] * bool(rules.notes),
        ]


def _under(prefix: str, side: Answers) -> dict[str, int]:
    return {key.split(".")[1]: value for key, value in side.items() if key.startswith(f"{prefix}.")}


def _ranks_in_short(ranks: list[str]) -> str:
    """Such as "2, A" or "8 to K"."""
    faces = [{"T": "10", "Jo": "Jokers"}.get(rank, rank) for rank in ranks]
    places = [RANKS.index(rank) for rank in ranks]
    unbroken = len(ranks) > 2 and places == list(range(places[0], places[0] + len(ranks)))
    return f"{faces[0]} to {faces[-1]}" if unbroken else ", ".join(faces)
