"""Reading groups from the database, and changing them."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from cardnight.clubs.group import Group
from cardnight.clubs.names import folded, read_name
from cardnight.clubs.night import Night
from cardnight.engine.errors import Invalid, NotFound
from cardnight.engine.results import Played
from cardnight.server.clubs.result_changes import Caller, Result, find_night
from cardnight.store.groups import GroupStore
from cardnight.store.transactions import Conflict

T = TypeVar("T")

_ATTEMPTS = 50  # a whole club may tap their names at once


class _Change(NamedTuple, Generic[T]):
    answer: T
    games: Sequence[Played] = ()
    new_name: Callable[[str], str] | None = None


class GroupService:
    """It keeps no group in memory: each call reads the group afresh."""

    def __init__(self, store: GroupStore) -> None:
        self.store = store

    def create(self, name: str, organiser: str) -> tuple[str, str]:
        """The group's id, and the key of its first member."""
        group = Group(secrets.token_urlsafe(16), read_name(name))
        founder = group.add(organiser)
        key, founder.organiser = founder.new_key(), True
        self.store.create(group.id, group.snapshot())
        return group.id, key

    def find(self, group_id: str) -> Group | None:
        latest = self.store.latest(group_id)
        return latest and Group.restore(group_id, *latest)

    def group(self, group_id: str) -> Group:
        if group := self.find(group_id):
            return group
        raise _no_such_group()

    def night(self, group: Group, night_id: str) -> Night | None:
        """Tonight's, or one that has ended."""
        with self.store.results(group.id) as rows:
            return find_night(rows, group, night_id)

    def past_nights(self, group: Group, most: int | None = None) -> list[Night]:
        """The latest first."""
        return list(map(Night.restore, self.store.nights(group.id, most)))

    @contextmanager
    def results(self, group: Group, caller: Caller) -> Iterator[Callable[[str], Result]]:
        """For reading games' results, each by its key."""
        with self.store.results(group.id) as rows:
            yield partial(Result, rows, group, caller)

    @contextmanager
    def changing_result(self, group_id: str, caller: Caller, key: str) -> Iterator[Result]:
        """One transaction, during which nothing else changes the group."""
        with self.store.results(group_id) as rows:
            rows.lock()
            if (latest := rows.group()) is None:
                raise _no_such_group()
            yield Result(rows, Group.restore(group_id, *latest), caller, key)

    def history(self, group: Group, night: str | None = None) -> list[Played]:
        """The oldest first. All of it, or one evening's."""
        return group.spelt_as_members(self.store.games(group.id, night))

    def change(self, group_id: str, make: Callable[[Group], T]) -> T:
        """Apply `make` to the group as it stands, again if another writer gets in first."""
        return self._change(group_id, lambda group: _Change(make(group)))

    def rewrite(self, group_id: str, make: Callable[[Group], Sequence[Played]]) -> None:
        """A change that answers with games, which are stored along with it."""
        self._change(group_id, lambda group: _Change(None, make(group)))

    def rename(self, group_id: str, member_id: int, name: str) -> None:
        """Their games are rewritten, since a guest or a new member may take the old name."""

        def make(group: Group) -> _Change[None]:
            member = group.member(member_id)
            was = folded(member.name)

            def new_name(each: str) -> str:
                return member.name if folded(each) == was else each

            theirs = [game for game in self.history(group) if any(member.name in side for side in game.sides)]
            group.rename(member, name)
            return _Change(None, [game.renamed(new_name) for game in theirs], new_name)

        self._change(group_id, make)

    def _change(self, group_id: str, make: Callable[[Group], _Change[T]]) -> T:
        for _ in range(_ATTEMPTS):
            group = self.group(group_id)
            night = group.tonight
            answer, games, new_name = make(group)
            goes_on = night and group.tonight and group.tonight.id == night.id
            ended = asdict(night) if night and not goes_on else None
            try:
                self.store.replace(group.id, group.seq, group.snapshot(), games, ended, new_name)
            except Conflict:
                continue
            return answer
        raise Invalid("busy", "The group is changing too fast to take this. Try again.")


def _no_such_group() -> NotFound:
    return NotFound("no-such-group", "There is no such group. Check that the link is whole.")
