"""How a house rule is declared, changed and checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.kinds import Choice, Frozen, Kind, ListOf, Number, Text, WrongKind, plain
from cardnight.engine.words import as_word, listed, quoted, suggestion

MOST_PLAYOFFS = 10  # rounds


class Topic(NamedTuple):
    """A paragraph of the rules sheet, and a group in the editor."""

    key: str
    title: str
    refusals: str = ""  # the codes of the illegal moves that it explains, between spaces
    is_list: bool = False  # each sentence has a line of its own


WINNING = Topic("winning", "Winning")
NOTES = Topic("notes", "Our own rules", is_list=True)


class Declaration(NamedTuple):
    kind: Kind
    topic: Topic
    label: str
    help: str
    example: str
    common: bool  # asked first in the editor, since groups differ on it most
    follows: str  # a rule that sets this one too, unless this one is set itself
    replaces: str  # a rule that does nothing while this one is on


class Clash(NamedTuple):
    """Rules that cannot be played together, and why."""

    names: tuple[str, ...]
    reason: str


def rule(
    default: Any,
    kind: Kind,
    topic: Topic,
    label: str,
    help: str,
    example: str,
    *,
    common: bool = False,
    follows: str = "",
    replaces: str = "",
) -> Any:
    """Declare a house rule as a field of a game's `Rules`. The editor shows its label, help and example."""
    declared = Declaration(kind, topic, label, help, example, common, follows, replaces)
    return field(default=default, metadata={"rule": declared})


def rule_name(text: object) -> str:
    """A rule's name as the code spells it."""
    return "_".join(as_word(text).lower().replace("-", " ").split())


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game's house rules, each declared as a field with `rule`. A preset is one value of the class."""

    family: ClassVar[str]  # the game's key: in stored rules, in addresses, and as its page's CSS class
    usual_players: ClassVar[int]

    name: str = ""
    based_on: str = ""
    about: str = field(default="", compare=False)  # a preset, in one line for choosing it
    player_counts: tuple[int, ...] = (2, 3, 4, 5, 6, 7, 8)
    family_size: int | None = field(default=None, compare=False)  # how many usually play by saved rules
    # A preset's own figures for some numbers of players. `for_players` folds them in.
    by_players: Frozen[int, Frozen[str, Any]] = field(default_factory=Frozen)

    rounds: int = rule(
        1,
        Number(1, 100),
        WINNING,
        "Length of a game",
        "The most rounds, or holes, that are played.",
        "2 makes a short evening.",
    )
    tie: str = rule(
        "shared",
        Choice({"shared": "Is shared", "playoff": "Is played off"}),
        WINNING,
        "A tie for first place",
        "In a playoff everyone plays on until one total is best, for ten more rounds at most.",
        "Two end level, so all play one more round.",
    )
    notes: tuple[str, ...] = rule(
        (),
        ListOf(Text(1000), 0, 50),
        NOTES,
        "Our own rules",
        "Rules in words. They are printed, never enforced.",
        "The winner does the washing-up.",
    )

    @classmethod
    @cache
    def declarations(cls) -> dict[str, Declaration]:
        return {each.name: each.metadata["rule"] for each in fields(cls) if each.metadata}

    @classmethod
    def offered(cls) -> list[str]:
        """The rules that are worth asking about: one player cannot tie."""
        return [name for name in cls.declarations() if name != "tie" or cls.usual_players > 1]

    def to_dict(self) -> dict[str, Any]:
        """Every house rule by name, as JSON holds it."""
        return {name: plain(getattr(self, name)) for name in self.declarations()}

    def with_house(self, house: Mapping[str, object]) -> Self:
        """These rules with some changed. Clashes show in `for_players`, since most depend on the table."""
        if not isinstance(house, Mapping):
            raise BadRules(f"house must be a table of house rules, not {quoted(house)}.", "house")
        changes: dict[str, object] = {}
        for key, raw in house.items():
            name = rule_name(key)
            if name not in self.declarations():
                hint = suggestion(name, self.declarations())
                raise BadRules(f"There is no house rule {quoted(key)} in this game. {hint}", name)
            if name in changes:
                raise BadRules(f"{name} is set twice.", name)
            changes[name] = raw
        by_players = Frozen(
            (players, Frozen({**own, **self._changed(changes, own)}))
            for players, own in self.by_players.items()
        )
        return replace(self, by_players=by_players, **self._changed(changes, {}))

    def for_players(self, players: int) -> Self:
        """Every rule resolved for a table of this size, and checked against the others."""
        if type(players) is not int or players not in self.player_counts:
            counts = listed([str(count) for count in self.player_counts], "or")
            raise BadRules(f"players must be {counts} for {self.name}, not {quoted(players)}.", "players")
        resolved, clashes = self._table(players)
        for clash in clashes:
            raise BadRules(f"{clash.reason} Change {listed(clash.names, 'or')}.", *clash.names)
        return resolved

    def clashes(self, players: int) -> list[Clash]:
        return list(self._table(players)[1])

    def playable_counts(self) -> list[int]:
        return [players for players in self.player_counts if not self.clashes(players)]

    def likely_players(self, among: Sequence[int] = ()) -> int:
        """The usual number if these rules allow it, else the nearest that they do."""
        counts = among or self.playable_counts() or self.player_counts
        return min(counts, key=lambda players: abs(players - (self.family_size or self.usual_players)))

    def default_players(self) -> int:
        """Where none is given: the usual number, unless it cannot make these teams. Other clashes show."""
        usual = self.family_size or self.usual_players
        nearest = sorted(self.player_counts, key=lambda players: abs(players - usual))
        seatable = (n for n in nearest if all("players" not in clash.names for clash in self.clashes(n)))
        return next(seatable, nearest[0])

    def by_count(self, name: str) -> dict[int, Any]:
        """One rule's value for each number of players."""
        usual = getattr(self, name)
        return {count: self.by_players.get(count, Frozen()).get(name, usual) for count in self.player_counts}

    def sides(self, players: int) -> int:
        return players

    def unread(self, players: int) -> tuple[str, ...]:
        """The rules that are for another kind of table. The editor leaves them out."""
        return ()

    def reached_target(self, totals: Sequence[int]) -> bool:
        """A game that can end early on a total declares the house rule `target`."""
        target = getattr(self, "target", None)
        return target is not None and max(totals) >= target

    def _read(self, name: str, raw: object, old: Any) -> Any:
        kind = self.declarations()[name].kind
        try:
            return kind.read(raw, old)
        except WrongKind as wrong:
            cause = wrong.args[0] if wrong.args else f"must be {kind.wanted}, not {quoted(raw)}"
            raise BadRules(f"{name} {cause}.", name) from None

    def _changed(self, changes: Mapping[str, object], own: Mapping[str, Any]) -> dict[str, Any]:
        """The changed values and those that follow them. `own` has the figures of one size of table."""
        values = {
            name: self._read(name, raw, own.get(name, getattr(self, name))) for name, raw in changes.items()
        }
        followers = {
            name: values[each.follows] for name, each in self.declarations().items() if each.follows in values
        }
        return followers | values

    @cached_property
    def _tables(self) -> dict[int, tuple[Self, tuple[Clash, ...]]]:
        return {}

    def _table(self, players: int) -> tuple[Self, tuple[Clash, ...]]:
        """The rules resolved for a table, and their clashes. Kept, since a search makes many matches."""
        if players not in self._tables:
            own = replace(self, by_players=Frozen(), **self.by_players.get(players, Frozen()))
            # Read again: a rules object can be made by hand.
            resolved = own.with_house(own.to_dict())._resolved(players)
            self._tables[players] = resolved, tuple(resolved._clashes(players))
        return self._tables[players]

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached, so that a view stays small on its way to a bot's process."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _resolved(self, players: int) -> Self:
        """These rules with a figure for each that defaults to another's."""
        return self

    def _clashes(self, players: int) -> Iterator[Clash]:
        return iter(())


def for_counts(counts: Sequence[int], **values: object) -> Frozen[int, Frozen[str, Any]]:
    """A preset's `by_players`, where some numbers of players share their figures."""
    return Frozen((count, Frozen(values)) for count in counts)
