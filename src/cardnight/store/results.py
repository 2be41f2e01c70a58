"""Changing a result in a group's history, which always keeps the one before it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from cardnight.clubs.night import table_key
from cardnight.engine.files import FORMAT
from cardnight.engine.results import Played
from cardnight.store.pads import PadStore
from cardnight.store.schema import earlier_results, groups, history, nights, scorers

Json = dict[str, Any]
Fate = Literal["replaced", "reopened", "deleted", "spare"]


def key_of(game: Played) -> str:
    """The same for every result of one game. A table with real cards plays one, on a pad or on paper."""
    return table_key(game.slot) if game.slot and game.origin == "cards" else game.id


_BATCH = 500  # games a statement


class Earlier(NamedTuple):
    """A result that does not stand, and why."""

    game: Played
    fate: Fate
    until: str | None = None  # when it was put aside, by the server's clock


@dataclass
class Scorer:
    """Who keeps the score of a game with real cards, and on which pad."""

    pad: str | None = None
    pad_counts: bool = True  # false while totals, or an earlier result, stand in its place
    spares: list[str] = field(default_factory=list)  # pads that were the game's, or were started beside it
    member: int | None = None
    devices: list[str] = field(default_factory=list)  # the hashes of browsers' secrets
    # `pads.scorer` as it was when `member` and `devices` were stored. They lapse with that secret.
    secret: str | None = None
    # For each version of the result: the member who entered it, or None for a guest, and when.
    entered: dict[str, tuple[int | None, str]] = field(default_factory=dict)

    @property
    def pads(self) -> list[str]:
        return [self.pad, *self.spares] if self.pad else self.spares


class OnlineResult(NamedTuple):
    group: str
    game: Played
    members: Mapping[str, int]  # their ids, by the names that they have in `game`
    before: Played | None  # the result that this one corrects


class ResultRows:
    """One group's results, inside a transaction."""

    def __init__(self, connection: Connection, group_id: str) -> None:
        self._connection, self.group_id = connection, group_id
        self.pads = PadStore(connection)

    def lock(self) -> None:
        """Other writers wait, and a change to the group that was worked out before this is made again."""
        self._connection.execute(
            update(groups).where(groups.c.id == self.group_id).values(seq=groups.c.seq + 1)
        )

    def group(self) -> tuple[int, Json] | None:
        query = select(groups.c.seq, groups.c.body).where(groups.c.id == self.group_id)
        row = self._connection.execute(query).first()
        return None if row is None else (row.seq, row.body)

    def nights(self, most: int | None, night: str | None = None) -> list[Json]:
        """The evenings that have ended, the latest first, or just the one with this id."""
        query = select(nights.c.body).where(nights.c.group_id == self.group_id)
        query = query if night is None else query.where(nights.c.id == night)
        return list(self._connection.scalars(query.order_by(nights.c.id.desc()).limit(most)))

    def set_group(self, body: Json) -> None:
        """After `lock`."""
        self._connection.execute(update(groups).where(groups.c.id == self.group_id), {"body": body})

    def put_night(self, body: Json) -> None:
        """One that has ended."""
        same = nights.c.group_id == self.group_id, nights.c.id == body["id"]
        self._connection.execute(delete(nights).where(*same))
        self._connection.execute(insert(nights), {"group_id": self.group_id, "id": body["id"], "body": body})

    def games(self, night: str | None = None) -> list[Played]:
        """In the order in which they were stored."""
        if night is None:
            return self._games()
        return self._games(history.c.body["slot", "night"].as_string() == night)

    def game(self, game_id: str) -> Played | None:
        return next(iter(self._games(history.c.id == game_id)), None)

    def _games(self, *conditions: ColumnElement[bool]) -> list[Played]:
        query = select(history.c.body).where(history.c.group_id == self.group_id, *conditions)
        return list(map(Played.restore, self._connection.scalars(query.order_by(history.c.number))))

    def put(self, game: Played, in_place_of: Played | None) -> None:
        """It keeps the day of the result that it replaces."""
        if in_place_of:
            self._make_way(in_place_of, game)
            game = replace(game, day=in_place_of.day)
        write_games(self._connection, self.group_id, [game])

    def put_all(self, games: Sequence[Played]) -> None:
        """Each takes the place of the same game's result, with its own day."""
        ids = {game.id for game in games}
        stored: defaultdict[str, dict[str, Played]] = defaultdict(dict)  # under its id and its key
        for old in self.games():
            stored[old.id][old.id] = stored[key_of(old)][old.id] = old
        for game in games:
            for old in (stored.pop(game.id, {}) | stored.pop(key_of(game), {})).values():
                if old.id == game.id or old.id not in ids:
                    self._make_way(old, game)
        write_games(self._connection, self.group_id, games, redate=True)

    def _make_way(self, old: Played, new: Played) -> None:
        if old.id != new.id:
            self.remove(old, "replaced")
        elif old.rounds != new.rounds:
            self._keep_earlier(old, "replaced")

    def remove(self, game: Played, fate: Fate) -> None:
        self._keep_earlier(game, fate)
        ours = history.c.group_id == self.group_id
        self._connection.execute(delete(history).where(ours, history.c.id == game.id))

    def _keep_earlier(self, game: Played, fate: Fate) -> None:
        body = {"format": FORMAT, **game.to_json(), "fate": fate, "until": datetime.now().isoformat()}
        row = {"group_id": self.group_id, "game": key_of(game), "body": body}
        self._connection.execute(insert(earlier_results), row)

    def earlier(self, key: str | None = None, night: str | None = None) -> list[Earlier]:
        """One game's, one evening's, or all. The latest to be put aside comes first."""
        query = select(earlier_results.c.body).where(earlier_results.c.group_id == self.group_id)
        if key is not None:
            query = query.where(earlier_results.c.game == key)
        if night is not None:
            query = query.where(earlier_results.c.body["slot", "night"].as_string() == night)
        bodies = self._connection.scalars(query.order_by(earlier_results.c.number.desc()))
        return [Earlier(Played.restore(body), body["fate"], body.get("until")) for body in bodies]

    def rename_in_earlier(self, new_name: Callable[[str], str]) -> None:
        query = select(earlier_results).where(earlier_results.c.group_id == self.group_id)
        for row in self._connection.execute(query).all():
            body = row.body | Played.restore(row.body).renamed(new_name).to_json()
            same = earlier_results.c.number == row.number
            self._connection.execute(update(earlier_results).where(same), {"body": body})

    def scorer(self, key: str) -> Scorer:
        query = select(scorers.c.body).where(scorers.c.group_id == self.group_id, scorers.c.game == key)
        scorer = Scorer(**self._connection.scalar(query) or {})
        if scorer.pad and scorer.secret != self.pads.scorer(scorer.pad):
            scorer.member, scorer.devices = None, []
        return scorer

    def set_scorer(self, key: str, scorer: Scorer) -> None:
        body = asdict(replace(scorer, secret=scorer.pad and self.pads.scorer(scorer.pad)))
        same = scorers.c.group_id == self.group_id, scorers.c.game == key
        if not self._connection.execute(update(scorers).where(*same), {"body": body}).rowcount:
            self._connection.execute(insert(scorers), {"group_id": self.group_id, "game": key, "body": body})


def with_todays_names(
    game: Played, members: Mapping[str, int], today: Mapping[int, str], reserved: Iterable[str] = ()
) -> Played:
    """`members` has the id of each member in `game`, who may have been renamed since it began."""
    renamed = {name: today[member] for name, member in members.items() if member in today}
    taken = {name.casefold() for name in (*renamed.values(), *reserved)}
    return game.renamed(
        lambda name: renamed.get(name) or (f"{name} (guest)" if name.casefold() in taken else name)
    )


def write_online_result(connection: Connection, result: OnlineResult) -> None:
    """A table may outlive its group, or its game's place in the history. Then nothing is written."""
    rows, game = ResultRows(connection, result.group), result.game
    rows.lock()
    group, current = rows.group(), rows.game(game.id)
    if group is None or (result.before and not current):
        return
    if current and result.before and result.before.sides == game.sides:
        game = replace(game, sides=current.sides)  # the history's names follow every change of name
    else:
        today = {member["id"]: member["name"] for member in group[1]["members"]}
        # A member who has a link comes by it, so anyone who only typed that name is someone else.
        linked = {member["name"].casefold() for member in group[1]["members"] if member.get("key_hash")}
        came = {name.casefold() for name in result.members}
        game = with_todays_names(game, result.members, today, linked - came)
    rows.put(game, current)


def write_games(connection: Connection, group_id: str, games: Sequence[Played], redate: bool = False) -> None:
    """Each takes the place of one with its id, and keeps that one's day unless `redate`.

    A table or a pad may outlive its group, and then there is nothing to write to.
    """
    if connection.scalar(select(groups.c.id).where(groups.c.id == group_id)) is None:
        return
    ours = history.c.group_id == group_id
    for start in range(0, len(games), _BATCH):
        bodies = {game.id: {"format": FORMAT, **game.to_json()} for game in games[start : start + _BATCH]}
        kept = select(history.c.id, history.c.body).where(ours, history.c.id.in_(bodies))
        for key, old in connection.execute(kept).all():
            body = bodies.pop(key) | ({} if redate else {"day": old["day"]})
            connection.execute(update(history).where(ours, history.c.id == key), {"body": body})
        if bodies:
            rows = [{"group_id": group_id, "id": key, "body": body} for key, body in bodies.items()]
            connection.execute(insert(history), rows)
