"""Every group, and the path of a change to one."""

import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardnight.groups.errors import GroupRefusal, Missing
from cardnight.groups.group import Group
from cardnight.groups.names import read_name
from cardnight.store.groups import GroupStore
from cardnight.store.history import Played
from cardnight.store.transactions import Conflict

T = TypeVar("T")

_ATTEMPTS = 50  # a whole club may tap their names at once


class Directory:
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
        raise Missing("no-such-group", "There is no such group. Check that the link is whole.")

    def history(self, group: Group, night: str | None = None) -> list[Played]:
        """The oldest first. All of it, or one evening's."""
        return group.spelt_as_members(self.store.games(group.id, night))

    def change(self, group_id: str, make: Callable[[Group], T]) -> T:
        """Apply `make` to the group as it stands, again if another writer gets in first."""
        return self._change(group_id, lambda group: (make(group), ()))

    def rewrite(self, group_id: str, make: Callable[[Group], Sequence[Played]]) -> None:
        """A change that answers with games, which are stored along with it."""
        self._change(group_id, lambda group: (None, make(group)))

    def rename(self, group_id: str, member_id: int, name: str) -> None:
        """Their games are rewritten, since a new member may take the old name."""

        def make(group: Group) -> list[Played]:
            member = group.member(member_id)
            theirs = [game for game in self.history(group) if any(member.name in side for side in game.sides)]
            group.rename(member, name)
            return group.spelt_as_members(theirs)

        self.rewrite(group_id, make)

    def _change(self, group_id: str, make: Callable[[Group], tuple[T, Sequence[Played]]]) -> T:
        for _ in range(_ATTEMPTS):
            group = self.group(group_id)
            answer, games = make(group)
            try:
                self.store.replace(group.id, group.seq, group.snapshot(), games)
            except Conflict:
                continue
            return answer
        raise GroupRefusal("busy", "The group is changing too fast to take this. Try again.")
