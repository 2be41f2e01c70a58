"""A family or a club: its members, their keys, its standing game, and tonight's play."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any, Self

from cardnight.clubs.names import folded, read_name, tidy
from cardnight.clubs.night import Night
from cardnight.clubs.ranking import FOR_A_SEASON, FOR_AN_EVENING, Ranking
from cardnight.clubs.standing_game import StandingGame
from cardnight.engine.errors import Invalid, NotFound, NotHost
from cardnight.engine.files import FORMAT, check_format
from cardnight.engine.hashing import hashed
from cardnight.engine.results import Played

MOST_MEMBERS = 200
MOST_FORMER_NAMES = 10


@dataclass
class Member:
    id: int
    name: str
    organiser: bool = False
    key_hash: str | None = None  # of the secret in their lasting link, once they have one
    former_names: list[str] = field(default_factory=list)  # anyone else who has one of them is a guest
    asking: str | None = None  # the hash of a key that waits for an organiser's yes

    @property
    def asking_number(self) -> int:
        """Both screens show it, so that the organiser lets in the right one."""
        return 100 + int(self.asking or "0", 16) % 900

    def new_key(self) -> str:
        key = secrets.token_urlsafe(24)
        self.key_hash = hashed(key)
        return key


@dataclass(frozen=True)
class Season:
    """One with dates of the club's own, beside the yearly ones."""

    name: str
    first: str  # such as 2027-03-04
    last: str


@dataclass
class Group:
    id: str  # its private link
    name: str
    seq: int = 0
    members: list[Member] = field(default_factory=list)
    next_id: int = 0
    season_starts: int = 1  # a month
    tonight: Night | None = None
    standing_game: StandingGame | None = None
    evening_ranking: Ranking = FOR_AN_EVENING
    season_ranking: Ranking = FOR_A_SEASON
    seasons: list[Season] = field(default_factory=list)

    @property
    def names(self) -> dict[int, str]:
        return {member.id: member.name for member in self.members}

    @property
    def roll(self) -> list[Member]:
        return sorted(self.members, key=lambda member: folded(member.name))

    def member(self, member_id: int) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise NotFound("no-such-member", "That person is no longer a member.")

    def called(self, name: str) -> Member | None:
        wanted = folded(name)
        return next((member for member in self.members if folded(member.name) == wanted), None)

    def joined_as(self, name: str, since: int) -> Member | None:
        """Who has had this name, of those who were added once `next_id` was `since`."""
        for member in self.members:
            if member.id >= since and folded(name) in map(folded, [*member.former_names, member.name]):
                return member
        return None

    def names_of(self, ids: Iterable[int | None]) -> list[str]:
        """Someone who has left since they were seated is a guest."""
        names = self.tonight.names(self.names) if self.tonight else self.names
        return [names.get(each, "Guest") for each in ids if each is not None]

    def holders(self, keys: Iterable[str]) -> list[Member]:
        by_hash = {member.key_hash: member for member in self.members}
        return [member for key in keys if (member := by_hash.get(hashed(key)))]

    def is_run_by(self, keys: Iterable[str]) -> bool:
        return any(member.organiser for member in self.holders(keys))

    def check_organiser(self, keys: Iterable[str]) -> None:
        if not self.is_run_by(keys):
            raise NotHost("organiser-only", "Only an organiser of the group can do this.")

    def add(self, name: str) -> Member:
        if len(self.members) >= MOST_MEMBERS:
            raise Invalid("group-full", f"A group has at most {MOST_MEMBERS} members.")
        self.members.append(Member(self.next_id, self._free(name)))
        self.next_id += 1
        return self.members[-1]

    def rename(self, member: Member, name: str) -> None:
        was, member.name = member.name, self._free(name, member)
        if was != member.name:
            member.former_names = [*member.former_names, was][-MOST_FORMER_NAMES:]

    def set_organiser(self, member: Member, organiser: bool) -> None:
        # One without a link could do nothing, and anyone might take their name.
        if organiser and member.key_hash is None:
            raise Invalid("no-link", f"Give {member.name} a link first.")
        member.organiser = organiser
        if not any(each.organiser for each in self.members):
            raise Invalid("last-organiser", "A group needs an organiser. Make someone else one first.")

    def remove(self, member: Member) -> None:
        """Their games stay in the history, as a guest's."""
        self.set_organiser(member, False)
        self.members.remove(member)

    def spelt_as_members(self, games: Iterable[Played]) -> list[Played]:
        """In the letter case and spacing of the members' own names."""
        spellings = {folded(each.name): each.name for each in self.members}
        spelt = cache(lambda name: spellings.get(folded(name), tidy(name)))
        return [game.renamed(spelt) for game in games]

    def _free(self, name: str, own: Member | None = None) -> str:
        name = read_name(name)
        if (other := self.called(name)) and other is not own:
            raise Invalid("name-taken", f"{other.name} is a member already. Add an initial, perhaps.")
        return name

    def snapshot(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            **{key: each for key, each in asdict(self).items() if key not in ("id", "seq")},
        }

    @classmethod
    def restore(cls, group_id: str, seq: int, stored: Mapping[str, Any]) -> Self:
        check_format(stored)
        members = [Member(**each) for each in stored["members"]]
        tonight = stored["tonight"] and Night.restore(stored["tonight"])
        game = StandingGame.restore(stored["standing_game"]) if stored.get("standing_game") else None
        group = cls(
            group_id, stored["name"], seq, members, stored["next_id"], stored["season_starts"], tonight, game
        )
        group.seasons = [Season(**each) for each in stored.get("seasons", ())]
        for name in {"evening_ranking", "season_ranking"} & stored.keys():
            setattr(group, name, Ranking.restore(stored[name]))
        return group
