"""A group's online tables."""

import hmac
import secrets
from contextlib import suppress
from typing import NamedTuple

from cardnight.clubs.group import Group, Member
from cardnight.clubs.night import Night
from cardnight.engine.catalogue import GAMES
from cardnight.engine.errors import Damaged, IllegalMove, NotFound, NotNow
from cardnight.engine.results import Sides, in_sides
from cardnight.server.clubs.group_service import GroupService
from cardnight.server.routes.common import Json
from cardnight.server.tables.service import TableService
from cardnight.tables.club_game import ClubGame, club_game
from cardnight.tables.commands import Command
from cardnight.tables.table import Table


class OnlineTable(NamedTuple):
    """What the whole group may know of a table. No card is in it."""

    sides: Sides
    status: str
    in_play: bool
    invitation: str | None  # its id, for those whom it would let in
    id: str | None = None  # for organisers alone, while it can be opened
    totals: tuple[int, ...] = ()


def open_tables(service: TableService, group: Group, night: Night, organiser: int | None) -> list[str]:
    """For the night's latest sitting. One table waits for its host, and several are dealt at once."""
    ids = [service.create(night.rules, night.size) for _ in night.sitting.tables]
    seed = secrets.randbits(256) if night.slot(1).same_cards else None
    call = group.standing_game.call if group.standing_game else None
    for number, (table_id, seats) in enumerate(zip(ids, night.sitting.tables, strict=True), 1):
        twins = [] if seed is None else [each for each in ids if each != table_id]
        game = ClubGame(group.id, night.slot(number), len(ids) == 1, seed, twins).snapshot()
        seated = [None if each is None else (each, group.member(each).name) for each in seats]
        arguments = {"game": game, "seated": seated, "organiser": organiser, "call": call}
        service.run(table_id, Command("seat-members", arguments))
    return ids


def end_shared_deals(service: TableService, night: Night | None) -> None:
    """With the evening, end the games whose cards other tables had too. Until then no replay is served."""
    for sitting in night.sittings if night and night.same_cards else ():
        for table_id in sitting.online if len(sitting.online) > 1 else ():
            with suppress(NotFound, Damaged, IllegalMove):  # it is over already
                service.run(table_id, Command("end", organiser="The organiser"))


def unfinished_earlier(service: TableService, night: Night) -> list[tuple[int, int, str]]:
    """The sitting, number and id of each table that the evening has moved on from, and that is not over."""
    return [
        (sitting, number, table_id)
        for sitting, each in enumerate(night.sittings[:-1], 1)
        for number, table_id in enumerate(each.online, 1)
        if look(service, table_id, False).in_play
    ]


def status_of(table: Table) -> str:
    in_play = f"{GAMES[table.rules.family].wording.round_word} {table.round_on_the_felt}"
    return {"waiting": "Not started", "playing": in_play, "over": "Finished"}[table.status]


def look(service: TableService, table_id: str, mine: bool) -> OnlineTable:
    try:
        table = service.table(table_id)
    except NotFound:
        return OnlineTable((), "Deleted", False, None)
    except Damaged:
        return OnlineTable((), "Its saved game is damaged", False, None)
    club = club_game(table)
    assert club is not None
    names = [club.name_in_history(each) if each else "Empty seat" for each in table.participants.seats]
    invitation = table.id if mine or not table.settings.closed else None
    sides, totals = in_sides(table.rules, names), table.series.totals if table.series else ()
    return OnlineTable(sides, status_of(table), table.status != "over", invitation, table.id, totals)


def _table_for(group: Group, member: Member) -> str | None:
    """A latecomer goes to the evening's only table."""
    night = group.tonight
    if night is None or not night.online:
        return None
    number = 1 if len(night.sitting.online) == 1 else night.table_of(member.id)
    return night.sitting.online[number - 1] if number else None


def expected(group: Group) -> set[int]:
    """The members whose links lead to a table now."""
    return {member.id for member in group.members if _table_for(group, member)}


def way_in(service: TableService, group: Group, member: Member, key: str) -> Json:
    """A table and a token, or else why there is none yet."""
    night, wait = group.tonight, "Leave this page open, and it will take you to your seat when there is one."
    if table_id := _table_for(group, member):
        # The same on all their devices, and it does not give the lasting link away.
        token = hmac.new(key.encode(), table_id.encode(), "sha256").hexdigest()[:43]
        try:
            if (table := service.table(table_id)).status == "over":
                return {"news": f"That game is over. {wait}"}
            if not table.participants.with_token(token):
                about = {"member": member.id, "name": member.name, "organises": member.organiser}
                service.run(table_id, Command("member-arrives", {**about, "token": token}))
        except NotFound:
            return {"news": f"Your table has been deleted. {wait}"}
        except (NotNow, Damaged) as refusal:
            return {"news": str(refusal)}
        return {"table": table_id, "token": token}
    if night is None:
        return {"news": f"No table is open yet. {wait}"}
    if number := night.table_of(member.id):
        return {"news": f"Tonight is with real cards. You are at table {number}."}
    if not night.online and member.id not in night.present:
        return {"news": "Tonight is with real cards. Check in below when you arrive."}
    if not night.sittings:
        return {"news": "You are checked in. Your table will show here."}
    return {"news": "You are not seated for this game. An organiser can seat you for the next."}


def shut_out(groups: GroupService, service: TableService, group: Group, member: Member) -> None:
    """From earlier evenings' tables too, since a slow game outlasts its evening."""
    for night in filter(None, [group.tonight, *groups.past_nights(group)]):
        for table_id in night.online_tables_of(member.id):
            with suppress(NotFound, Damaged):
                service.run(table_id, Command("revoke-member", {"member": member.id}))
