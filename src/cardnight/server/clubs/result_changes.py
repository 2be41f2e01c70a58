"""One game's result: who may change it, its typed totals, and its earlier versions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from cardnight.clubs.evening import blank_game, latecomers, reseated
from cardnight.clubs.group import Group
from cardnight.clubs.night import Conflict, Night, Seats, day_of, read_table
from cardnight.engine.errors import Invalid, NotFound, NotHost
from cardnight.engine.hashing import hashed
from cardnight.engine.results import Played, Sides, game_id
from cardnight.scorepad.pad import Json, Pad
from cardnight.store.results import Earlier, ResultRows, Scorer, key_of, with_todays_names

MOST_DEVICES = 8


class Caller(NamedTuple):
    """The browser that a request comes from."""

    keys: Sequence[str]  # of the members who use it
    device: str  # its own secret, which someone who is no member has too


def pad_game_id(pad_id: str) -> str:
    return game_id(f"pad/{pad_id}")


def version_of(game: Played) -> str:
    """How a page names one version of a result. Changing a name or the day makes no new one."""
    return hashed(repr((game.id, game.rounds)))[:12]


def no_such_table() -> NotFound:
    return NotFound("no-such-table", "That table is not part of the evening. Look at the group's page.")


def find_night(rows: ResultRows, group: Group, night_id: str) -> Night | None:
    """Tonight's play, or an evening that has ended."""
    if group.tonight and group.tonight.id == night_id:
        return group.tonight
    return next(map(Night.restore, rows.nights(1, night_id)), None)


class Result:
    """The result of the game that has this key, inside the transaction of `rows`."""

    def __init__(self, rows: ResultRows, group: Group, caller: Caller, key: str) -> None:
        self.rows, self.group, self.key, self.caller = rows, group, key, caller
        self.slot = read_table(key)

    @cached_property
    def current(self) -> Played | None:
        if self.slot is None:
            return self.rows.game(self.key)
        for likely in filter(None, (self.scorer.pad and pad_game_id(self.scorer.pad), self.totals_id)):
            if game := self.rows.game(likely):
                return game
        return next((game for game in self.rows.games(self.slot.night) if key_of(game) == self.key), None)

    @cached_property
    def scorer(self) -> Scorer:
        return self.rows.scorer(self.key)

    @cached_property
    def night(self) -> Night | None:
        return find_night(self.rows, self.group, self.slot.night) if self.slot else None

    @cached_property
    def seats(self) -> Seats:
        """Empty unless it is a club night's table with real cards."""
        return self.night.paper_tables().get(self.slot, []) if self.night and self.slot else []

    @property
    def seated(self) -> Sides:
        """The names of those who now sit there, by side."""
        return (
            self.night.named_sides(self.slot, self.group.names)
            if self.night and self.slot and self.seats
            else ()
        )

    @cached_property
    def members(self) -> list[int]:
        """Those who use the caller's browser, with any who sat at this table first."""
        ids = [member.id for member in self.group.holders(self.caller.keys)]
        return sorted(ids, key=lambda each: each not in self.seats)

    @property
    def totals_id(self) -> str:
        return game_id(f"totals/{self.key}")

    @property
    def by_organiser(self) -> bool:
        return self.group.is_run_by(self.caller.keys)

    @property
    def by_scorer(self) -> bool:
        return hashed(self.caller.device) in self.scorer.devices or self.scorer.member in self.members

    @property
    def may_take_over(self) -> bool:
        """A table's players come before a scorer who is not known to be one of them, or an organiser."""
        organisers = [member.id for member in self.group.members if member.organiser]
        sat_here = any(member in self.seats for member in self.members)
        return sat_here and self.scorer.member not in [*self.seats, *organisers]

    @property
    def is_open(self) -> bool:
        """Nobody keeps its score yet."""
        return self.scorer.pad is None and self.current is None

    @property
    def may_change(self) -> bool:
        return self.by_organiser or self.by_scorer or self.is_open or self.may_take_over

    def claim(self) -> None:
        """Refuse a caller who may not change the result. One who starts or takes over becomes its scorer."""
        if not self.may_change:
            code, state = (
                ("on-a-pad", "is on a score pad") if self.scorer.pad else ("not-the-scorer", "has a result")
            )
            raise NotHost(code, f"This game {state}. Ask its scorer or an organiser to change it.")
        if self.is_open or not (self.by_organiser or self.by_scorer):
            self.set_pad(None)
            self.add_device()

    def add_device(self) -> None:
        """Know the caller as the game's scorer from now on."""
        if self.scorer.member is None:
            self.scorer.member = next(iter(self.members), None)
        devices = dict.fromkeys([hashed(self.caller.device), *self.scorer.devices])
        self.scorer.devices = list(devices)[:MOST_DEVICES]
        self.save_scorer()

    def save_scorer(self) -> None:
        self.rows.set_scorer(self.key, self.scorer)

    def put(self, game: Played) -> None:
        self.rows.put(game, self.current)
        self.current = game

    def enter(self, game: Played) -> None:
        """Store a result as the caller's work."""
        self.put(game)
        self.scorer.entered[version_of(game)] = next(iter(self.members), None), datetime.now().isoformat()
        self.save_scorer()

    def enter_totals(self, totals: Sequence[int]) -> None:
        """A club table's result without its rounds."""
        game = self.for_totals()
        if len(totals) != len(game.sides):
            raise Invalid("bad-total", f"This table has {len(game.sides)} totals, not {len(totals)}.")
        self.claim()
        self.scorer.pad_counts = False
        self.enter(replace(game, id=self.totals_id, rounds=(tuple(totals),), cut_short=False))

    def for_totals(self) -> Played:
        """The game whose sides totals are typed for. Players who take over get the names as seated."""
        if self.current and (self.by_organiser or self.by_scorer or not self.may_take_over):
            return self.current
        if not (self.night and self.slot and self.seats):
            raise no_such_table()
        return blank_game(self.night, self.slot, self.group.names)

    def on_pad(self, pad_id: str, pad: Pad, heading: Json) -> Played | None:
        """What one of the game's pads says, once its game is over."""
        seated = self.as_seated(pad_id, pad, heading)
        return self.so_far(pad_id, seated) if seated.over else None

    def so_far(self, pad_id: str, pad: Pad) -> Played:
        """Of a pad `as_seated`."""
        game = pad.played(f"pad/{pad_id}", self.slot)
        if self.current and self.current.id == game.id:
            return game
        if self.slot:
            return replace(game, day=day_of(self.slot.night))
        # A pad that was kept on a device may arrive days later.
        return replace(game, day=date.fromtimestamp(pad.changed_at)) if pad.changed_at else game

    def as_seated(self, pad_id: str, pad: Pad, heading: Json) -> Pad:
        """Under today's names, and with the organiser's changes of seats."""
        game = pad.reseated((), ()).played(f"pad/{pad_id}", self.slot)
        # The history's names follow every change of name.
        if self.current and self.current.id == game.id and len(self.current.sides) == len(game.sides):
            return pad.reseated(self.current.sides, self.current.left_early)
        members = {
            name: member
            for name, member in zip(pad.names, heading["members"], strict=False)
            if member is not None
        }
        # A guest on the pad may have joined since it was started, and then been renamed.
        joined = heading.get("next_member", self.group.next_id)
        for name in set(pad.names) - set(members):
            if member := self.group.joined_as(name, joined):
                members[name] = member.id
        game = with_todays_names(game, members, {each.id: each.name for each in self.group.members})
        # The names on a table's pad give way to the organiser's later seating.
        was = tuple(map(tuple, heading.get("seated", self.seated)))
        if "seated" not in heading or (was == self.seated and len(pad.names) == len(heading["names"])):
            return pad.reseated(game.sides, ())
        game = reseated(game, was, self.seated)
        return pad.reseated(game.sides + latecomers(game, self.seated), game.left_early)

    def dispute(self, pad_id: str, game: Played) -> None:
        """Tell the organiser of a finished pad that does not count, unless it agrees with what does."""
        night, slot, standing = self.night, self.slot, self.current
        if not (night and slot and self.seats):
            return
        night.conflicts = [each for each in night.conflicts if each.pad != pad_id]
        if not standing or {*zip(standing.sides, standing.totals, strict=True)} != {
            *zip(game.sides, game.totals, strict=True)
        }:
            about = night.sittings[slot.sitting - 1].id, slot.table, [*map(list, game.sides)], [*game.totals]
            night.conflicts.append(
                Conflict(game.id, "A score pad that does not count has this.", *about, pad_id)
            )
        if night is self.group.tonight:
            self.rows.set_group(self.group.snapshot())
        else:
            self.rows.put_night(night.snapshot())

    def open_pad(self, pad_id: str) -> tuple[Pad, Json]:
        """One of the game's, with its heading."""
        row = self.rows.pads.find(pad_id)
        assert row is not None
        return Pad.restore(row.heading, row.changes), row.heading

    def earlier(self) -> list[Earlier]:
        """Each version that does not stand, once, with those that are only on a pad."""
        current = self.current
        found = self.rows.earlier(self.key)
        for pad_id in self.scorer.pads:
            counts = self.scorer.pad_counts and current and current.id == pad_game_id(pad_id)
            if not counts and (game := self.on_pad(pad_id, *self.open_pad(pad_id))):
                found.append(Earlier(game, "spare"))
        once: dict[str, Earlier] = {}
        for each in found:
            once.setdefault(version_of(each.game), each)
        if current:
            once.pop(version_of(current), None)
        return list(once.values())

    def may_bring_back(self, earlier: Earlier) -> bool:
        """What an organiser has deleted, or another phone has scored, is not the scorer's to bring back."""
        is_spare = earlier.game.id in map(pad_game_id, self.scorer.spares)
        return self.by_organiser or (self.by_scorer and not is_spare and earlier.fate != "deleted")

    def bring_back(self, version: str) -> None:
        if self.current and version_of(self.current) == version:
            return
        wanted = next((each for each in self.earlier() if version_of(each.game) == version), None)
        if wanted is None:
            raise NotFound("no-such-result", "That result is not kept here. Load the page again.")
        if not self.may_bring_back(wanted):
            raise NotHost("not-the-scorer", "Only the game's scorer or an organiser can bring it back.")
        self.put(wanted.game)
        self.scorer.pad_counts = False
        for pad_id in self.scorer.pads:
            if pad_game_id(pad_id) == wanted.game.id:
                on_pad = self.on_pad(pad_id, *self.open_pad(pad_id))
                self.set_pad(pad_id)
                self.scorer.pad_counts = on_pad is not None and version_of(on_pad) == version
        self.save_scorer()

    def set_pad(self, pad_id: str | None) -> None:
        """The pad that the game had becomes a spare, and whoever kept it is the scorer no more."""
        if pad_id is None or pad_id != self.scorer.pad:
            spares = [each for each in self.scorer.pads if each != pad_id]
            self.scorer = Scorer(pad_id, spares=spares, entered=self.scorer.entered)

    def delete(self, game_id: str) -> None:
        """Its table is then open to be scored afresh."""
        if game := self.rows.game(game_id):
            self.rows.remove(game, "deleted")
            self.set_pad(None)
            self.save_scorer()
