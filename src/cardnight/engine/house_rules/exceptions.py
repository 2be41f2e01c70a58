"""Exceptions, which give rules other values while a condition holds, and the rules in force that follow."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from cardnight.engine.house_rules.base import MOST_PLAYOFFS, Clash, Rules, Topic, rule
from cardnight.engine.house_rules.conditions import Condition, Fact, Know
from cardnight.engine.house_rules.entries import Entries, Values, read_part
from cardnight.engine.house_rules.kinds import Frozen, Kind, WrongKind, rule_name
from cardnight.engine.words import listed, quoted, suggestion

EXCEPTIONS = Topic("exceptions", "Exceptions")
_MOST_KEPT = 512  # sets of rules in force, for one agreed set


def changes_of(exception: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in exception.items() if name != "when"}


@dataclass(frozen=True)
class AnException(Kind):
    """`when`, and the rules that it changes. A table of figures keeps only the entries that are named."""

    owner: Callable[[], type["ExceptingRules"]]

    @property
    def wanted(self) -> str:
        return "a table with when, and the rules that it changes"

    def read(self, raw: object, old: Any) -> Values:
        given = {rule_name(key): each for key, each in raw.items()} if isinstance(raw, Mapping) else {}
        owner = self.owner()
        when = read_part("when", owner.condition, given.pop("when", {}))
        if not (when and given):
            raise WrongKind(f"must be {self.wanted}")
        changes = {}
        for name, value in given.items():
            if name not in owner.declarations() or name == "exceptions":
                raise WrongKind(
                    f"names no house rule with {quoted(name)}. {suggestion(name, owner.offered())}"
                )
            known = owner.facts_for(name)
            if unknown := [fact for fact in when if fact not in known]:
                raise WrongKind(
                    f"asks {listed(unknown)}, which {name} cannot depend on. It may ask "
                    f"{listed([*known], 'or')}"
                )
            changes[name] = read_part(name, owner.declarations()[name].kind, value)
        return Frozen({"when": when, **changes})


def exceptions_of(owner: Callable[[], type["ExceptingRules"]]) -> Any:
    """The declaration of a game's `exceptions`."""
    return rule(
        (),
        Entries(AnException(owner)),
        EXCEPTIONS,
        "Exceptions",
        "Each gives some rules other values while its condition holds. Later ones win.",
        "Whoever is 1,000 behind draws three.",
    )


@dataclass(frozen=True, kw_only=True)
class ExceptingRules(Rules):
    """Rules with exceptions. Those in force at some moment are one more value of the same class."""

    condition: ClassVar[Condition]

    # Only in rules in force: whether each exception's tests of the table hold, and which of them apply.
    live: tuple[bool, ...] = ()
    applied: tuple[int, ...] = ()
    source: Any = field(default=None, compare=False, repr=False)

    @property
    def agreed(self) -> Self:
        return self if self.source is None else self.source

    @property
    def facts(self) -> Mapping[str, Fact]:
        return self.condition.facts

    @classmethod
    def facts_for(cls, name: str) -> dict[str, Fact]:
        """Those that an exception to this rule may ask."""
        moment = cls.declarations()[name].moment
        return {key: fact for key, fact in cls.condition.facts.items() if moment in fact.moments}

    def excepting(self, when: Mapping[str, object], changes: Mapping[str, object]) -> Self:
        """These rules with one more exception."""
        return self.with_house({"exceptions": [*self.exceptions, {"when": when, **changes}]})

    def in_force(self, know: Know, *, scoring: bool = False, pinned: tuple[bool, ...] = ()) -> Self:
        """The rules where the facts are as `know` says. `pinned` is an earlier `live` that still counts."""
        if not self.exceptions:
            return self
        holds, later = self.condition.holds, self.agreed._whens[scoring][len(pinned) :]
        live = (*pinned, *[when is not None and holds(when, know) for when in later])
        return self.agreed._derived(live[: len(self.exceptions)], (), scoring)

    def in_round(self, round: int) -> Self:
        """With the exceptions that ask nothing but the round."""
        return self.in_force({"round": round}.get)

    def for_move(self, **subject: object) -> Self:
        """These rules in force, for a move with these facts of its own."""
        if not self.asks_of_moves:
            return self
        live = self.live or (False,) * len(self.exceptions)
        return self.agreed._derived(live, tuple(subject.items()), False)

    def because(self, name: str) -> str:
        """The condition that gave a rule its present value, to end a refusal with; or nothing."""
        for exception in (self.exceptions[index] for index in reversed(self.applied)):
            if name in exception:
                return f" when {self.condition.say(exception['when'])}"
        return ""

    def values_of(self, name: str) -> list[Any]:
        """A rule's agreed value, and each that an exception gives it."""
        return [getattr(self.agreed, name), *(each[name] for each in self.exceptions if name in each)]

    @cached_property
    def asked(self) -> frozenset[str]:
        """The facts that some exception asks."""
        return frozenset(name for each in self.exceptions for name in each["when"])

    @cached_property
    def asks_of_moves(self) -> bool:
        return any(self.facts[name].subject for name in self.asked)

    def with_changes(self, changes: Mapping[str, Any]) -> Self:
        """As an exception changes them: a rule that follows another gets the same entries changed."""
        followers = {
            name: changes[each.follows]
            for name, each in self.declarations().items()
            if each.follows in changes
        }
        return self.with_house(followers | dict(changes))

    @cached_property
    def _whens(self) -> tuple[list[Values | None], ...]:
        """The conditions in play, without those that bear only on the score; and at the end."""
        declared, whens = self.declarations(), [each["when"] for each in self.exceptions]
        in_play = [
            when
            if self.condition.known_at(when, "deal")
            or any(declared[k].moment != "score" for k in changes_of(each))
            else None
            for when, each in zip(whens, self.exceptions, strict=True)
        ]
        return in_play, whens

    @cached_property
    def _known(self) -> dict[object, Self]:
        return {}

    def _derived(self, live: tuple[bool, ...], subject: tuple[tuple[str, Any], ...], scoring: bool) -> Self:
        known = self._known
        if (found := known.get((live, subject, scoring))) is None:
            if len(known) > _MOST_KEPT:
                known.clear()
            applied = tuple(
                index
                for index, each in enumerate(self.exceptions)
                if live[index] and self.condition.holds(each["when"], dict(subject).get, subject=True)
            )
            key = (live, applied, scoring, None)
            found = known.get(key) or replace(
                self._applying(applied, scoring), live=live, applied=applied, source=self
            )
            known[key] = known[live, subject, scoring] = found
        return found

    def _applying(self, applied: tuple[int, ...], scoring: bool) -> Self:
        rules, declared = self, self.declarations()
        for exception in (self.exceptions[index] for index in applied):
            # A score is not settled in mid-round, unless only the round decides it.
            is_due = scoring or self.condition.known_at(exception["when"], "deal")
            changes = changes_of(exception).items()
            rules = rules.with_changes({k: v for k, v in changes if is_due or declared[k].moment != "score"})
        return rules

    def _for_table(self, players: int) -> Self:
        """What asks the number of players is settled: it holds for good, holds with the rest, or goes."""
        rules, kept = self, list[Values]()
        for exception in self.exceptions:
            when, changes = _for_table(self.condition, exception["when"], players), changes_of(exception)
            if when:
                kept.append(Frozen({"when": when, **changes}))
            elif when is not None:
                rules = rules.with_changes(changes)
                kept = [rest for each in kept if len(rest := _overruled(each, changes)) > 1]
        lines = [
            Frozen({**{k: v for k, v in line.items() if k != "when"}, **({"when": when} if when else {})})
            for line in rules.score_lines
            if (when := _for_table(self.condition, line.get("when", Frozen()), players)) is not None
        ]
        return replace(rules, exceptions=tuple(kept), score_lines=tuple(lines))

    def _clashes_in_play(self, players: int) -> Iterator[Clash]:
        """Of each round's own rules."""
        if "round" not in self.asked:
            return
        last = self.rounds + MOST_PLAYOFFS * (self.tie == "playoff")
        by_round = {(rules := self.in_round(round)).applied: (round, rules) for round in range(last, 0, -1)}
        for round, rules in by_round.values():
            for names, reason in rules._clashes(players) if rules.applied else ():
                yield Clash(("exceptions", *names), f"In round {round}: {reason}")


def _for_table(condition: Condition, when: Values, players: int) -> Values | None:
    """What is left to ask at a table of this size, or None if it can never hold there."""
    if "players" in when and not condition.facts["players"].test.holds(when["players"], players):
        return None
    return Frozen((name, asked) for name, asked in when.items() if name != "players")


def _overruled(earlier: Values, changes: Mapping[str, Any]) -> Values:
    """An exception without what a later one, which always holds, sets too."""
    left = {}
    for name, value in earlier.items():
        if name not in changes:
            left[name] = value
        elif (
            isinstance(value, Mapping)
            and isinstance(later := changes[name], Mapping)
            and value.keys() - later.keys()
        ):
            rest = Frozen((key, each) for key, each in value.items() if key not in later)
            left[name] = rest
    return Frozen(left)
