"""Inferring, from what adds up to what, which of a side's figures are added and which only state a total."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardnight.engine.words import quoted
from cardnight.score_import.labels import label, means, mentions
from cardnight.score_import.roles import Role, every
from cardnight.score_import.tables import Answer, Table

# A side, and its figures for one round by the words that head them. A bare name or round has "".
Entry = tuple[Hashable, Mapping[str, int]]
Signs = dict[str, int]  # 1 for what is added, -1 for what is taken off
_MOST_COMPARED = 12  # headings, each with all the others
_SORTS = (Role.SCORE, Role.TOTAL, Role.PART, None)


@dataclass
class Sums:
    """Some columns or rows of figures, by their words, with a sample of the figures."""

    table: Table
    are_rows: bool
    places: Mapping[str, list[int]]
    entries: Sequence[Entry]

    def infer(self, of_rounds: bool = False) -> None:
        """With `of_rounds`, "" is the sum of the rounds, and anything called a score is their total."""
        roles = {each: label(each).role if each else Role.SCORE for each in [*self.places, *[""] * of_rounds]}
        for each, role in roles.items():
            if of_rounds and each and role is Role.SCORE:
                roles[each] = Role.TOTAL
            elif "" not in roles and means("half", each):  # with no rounds to sum up
                roles[each] = Role.PART
            elif "" not in roles and each.startswith("final") and self._is_filled(each):
                roles[each] = Role.SCORE
        if set(roles.values()) == {Role.IGNORED}:
            roles |= {each: Role.SCORE for each in roles if means("tricks", each)}
        scores, totals, parts, unknown = ([each for each in roles if roles[each] is own] for own in _SORTS)
        for each in (scores + unknown)[::-1][
            :_MOST_COMPARED
        ]:  # a "score" that runs, or a sum in no known word
            sums = [{other: 1} for other in scores if other != each] + [dict.fromkeys(parts, 1)]
            if each and any(self._fit(each, signs, each in scores or None) > 0.5 for signs in sums):
                (scores if each in scores else unknown).remove(each)
                totals.append(each)
        self._assign(self.places, Role.IGNORED)
        self._assign(totals, Role.TOTAL)
        others = parts + unknown
        added = self._beside_score(scores, totals, others) if scores else self._without_score(totals, others)
        fitting = [each for each in totals if each not in added and self._fit(each, added) >= 0.5]
        for each in set() if self.are_rows else set(totals) - {*fitting, *added}:
            is_plain = means("plain_total", each) and not (fitting and "total" not in each)
            is_stretch = (
                means("half", each) or mentions("running", each) or each.startswith(("after", "half"))
            )
            if not is_plain and not is_stretch and (fitting or " " in each):
                self._assign([each], Role.IGNORED)  # a total of something else

    def _beside_score(self, scores: list[str], totals: list[str], others: list[str]) -> Signs:
        score, parts = scores[0], [each for each in others if label(each).role and any(self._values(each))]
        self._assign([score], Role.SCORE)
        totalled = next(filter(None, (self._sum_for(each, [score], others) for each in totals)), {})
        if any(self._values(each) != self._values(score) for each in scores):
            self.table.ask(f"Which of {self._named(*scores)} is the score?", *self._one_of(scores))
        elif len(totalled) > 1:
            return self._add(totalled, Role.SCORE)
        elif signs := self._sum_for(score, [], others, running=False):
            self._assign(signs if -1 not in signs.values() else (), Role.PART)
        elif len(halves := [each for each in parts if means("half", each)]) > 1:
            self._assign(halves, Role.PART)
        else:
            for each in () if totalled else parts:
                if not score and (mentions("extra", each) or self.are_rows) and not self._lacks_minus(each):
                    self._assign([each], Role.SCORE)
                elif not score or (mentions("extra", each) and "final" not in score):
                    self._ask_whether_added(each, Role.SCORE)
        return {score: 1}

    def _without_score(self, totals: list[str], others: list[str]) -> Signs:
        parts = [each for each in others if label(each).role]
        plain = [each for each in totals if means("plain_total", each) and self._is_filled(each)]
        plain.sort(key=lambda each: not each.startswith(("round", "sub")))
        if signs := next(filter(None, (self._sum_for(each, [], others) for each in plain + totals)), None):
            return self._add(signs, Role.PART)
        if totals and others and not plain and not parts:
            self.table.ask(
                f"Which of {self._named(*others, *totals)} is the score?", *self._one_of(others + totals)
            )
            return {}
        if plain or (totals and not parts):
            best = min(plain + totals, key=lambda each: mentions("running", each))
            return self._add({best: 1}, Role.RUNNING if mentions("running", best) else Role.SCORE)
        self._assign(parts, Role.PART)
        largest = max((abs(value) for each in parts for value in self._values(each)), default=0)
        for each in parts if not parts or any(mentions("score", own) for own in parts) else others:
            is_count = largest >= 100 and all(0 <= value < 15 for value in self._values(each))
            if any(self._values(each)) and (is_count or self._lacks_minus(each) or each not in parts):
                self._ask_whether_added(each, Role.PART)
        if others and not parts:
            added = every((at for each in others for at in self.places[each]), Role.SCORE)
            answers = [Answer("All of them, added up", added)] * (len(others) > 1) + self._one_of(others)
            if len(others) > 1 and self.table.having(Role.NAME):
                answers.append(Answer("Each is a game", added, {self.table.headings[-1].number: Role.GAME}))
            if any(self.table.address):  # the file has other tables
                answers.append(self._answer("None: it holds no games", dict.fromkeys(others, Role.IGNORED)))
            text = f"Nothing is called score or points. Is the score in {self._named(*others)}?"
            self.table.ask(text, *answers)
        return dict.fromkeys(parts, 1)

    def _values(self, heading: str) -> list[int]:
        return [figures[heading] for _, figures in self.entries if heading in figures]

    def _lacks_minus(self, heading: str) -> bool:
        return mentions("penalty", heading) and min(self._values(heading), default=0) >= 0

    def _is_filled(self, heading: str) -> bool:
        """In most rounds, and not with the game's total each time."""
        different = {
            (side, own[heading] or -at) for at, (side, own) in enumerate(self.entries) if heading in own
        }
        return len(different) > 0.6 * len(self.entries)

    def _fit(self, heading: str, signs: Signs, running: bool | None = None) -> float:
        """How often it equals the sum of these, or moves by it. Two zeros prove nothing."""
        last: dict[Hashable, int] = {}
        equal, moving = [], []
        for side, figures in (each for each in self.entries if heading in each[1]):
            stated, total = figures[heading], sum(sign * figures.get(each, 0) for each, sign in signs.items())
            equal += [stated == total] if stated or total else []
            moving += (
                [stated - last[side] == total] if last.get(side) and (total or stated != last[side]) else []
            )
            last[side] = stated
        fits = [equal] * (running is not True) + [moving] * (running is not False)
        return max((sum(each) / len(each) for each in fits if each and signs), default=0)

    def _sum_for(
        self, total: str, scores: list[str], others: list[str], running: bool | None = None
    ) -> Signs:
        """What makes up this figure: the scores, with those of the others that fit best. Empty if none do."""
        singly = [[each] for each in others[:_MOST_COMPARED] if scores]
        options = [
            dict.fromkeys(scores, 1) | {each: sign if mentions("penalty", each) else 1 for each in chosen}
            for chosen in ([], [each for each in others if label(each).role], others, *singly)
            for sign in (1, -1)
        ]
        best = max(options, key=lambda signs: self._fit(total, signs, running))
        return best if self._fit(total, best, running) >= 0.5 else {}

    def _answer(self, words: str, roles: Mapping[str, Role]) -> Answer:
        placed = {at: role for each, role in roles.items() for at in self.places.get(each, ())}
        return Answer(words, {}, placed) if self.are_rows else Answer(words, placed)

    def _assign(self, headings: Iterable[str], role: Role) -> None:
        self.table.assign(*self._answer("", dict.fromkeys(headings, role))[1:])

    def _add(self, signs: Signs, role: Role) -> Signs:
        for each, sign in signs.items():
            self._assign([each], role if sign > 0 else Role.MINUS)
        return signs

    def _named(self, *headings: str) -> str:
        if self.are_rows:
            return " and ".join(f"{quoted(each)} (row {self.places[each][0]})" for each in headings[:6])
        return self.table.named(*(self.places[each][0] for each in headings))

    def _one_of(self, headings: list[str]) -> list[Answer]:
        none = dict.fromkeys(headings, Role.IGNORED)
        return [self._answer(self._named(each), none | {each: Role.SCORE}) for each in headings[:4]]

    def _ask_whether_added(self, heading: str, added: Role) -> None:
        minus = {"Take it off": Role.MINUS} if mentions("penalty", heading) else {}
        ways = {"Add it": added, **minus, "Leave it out": Role.IGNORED}
        answers = (self._answer(words, {heading: role}) for words, role in ways.items())
        self.table.ask(f"Does {self._named(heading)} count towards the score?", *answers)
