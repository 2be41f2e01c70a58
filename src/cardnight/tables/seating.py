"""Coming to a table, changing places and leaving it. `by` is the person who asks."""

from collections.abc import Collection

from cardnight.engine.bots import BUILT_IN
from cardnight.engine.errors import NotFound, NotNow
from cardnight.engine.hashing import hashed
from cardnight.tables.participants import ORGANISER, check_bot
from cardnight.tables.people import Person, Picture, read_name, same_name
from cardnight.tables.table import Change, Table


def sit(
    table: Table, name: str, token: str, seat: int | None = None, invited_by: str | None = None
) -> Change:
    participants = table.participants
    # The host may still seat someone who shares their device.
    if table.settings.closed and not (invited_by and participants.holder(invited_by).id == participants.host):
        raise NotNow("table-closed", "The host has closed this table to newcomers.")
    person = participants.new_person(name, token)
    participants.place(person, participants.free_seat(seat))
    if participants.host is None:
        table.make_host(person.id)
    return table.notice("seat", person)


def watch(table: Table, name: str, token: str) -> Change:
    if table.settings.closed:
        raise NotNow("table-closed", "The host has closed this table to newcomers.")
    table.participants.forget_old_devices()
    table.participants.check_room_to_watch()
    person = table.participants.new_person(name, token)
    table.participants.place(person, None)
    return table.notice("watch", person)


def seat_bot(
    table: Table, by: Person, bot: str, seat: int | None, known: Collection[str] = BUILT_IN
) -> Change:
    table.participants.check_host(by)
    person = table.participants.new_bot(bot, known)
    table.participants.place(person, table.participants.free_seat(seat))
    return table.notice("seat", person, bot=bot)


def change_bot(table: Table, by: Person, person: Person, bot: str, known: Collection[str]) -> Change:
    table.participants.check_host(by)
    if not person.bot:
        raise NotNow("no-bot", f"{person.name} is not a bot.")
    check_bot(bot, known)
    person.bot = bot
    return table.notice("level", person, bot=bot)


def move_to(table: Table, by: Person, person: Person, seat: int | None) -> Change:
    """Whoever had the seat goes where `person` was. `None` is among the watchers."""
    participants, origin = table.participants, table.participants.seat_of(person)
    if seat is not None:
        participants.check_seat(seat)
    sitter = None if seat is None else participants.seats[seat]
    if seat == origin:
        raise NotNow("there-already", f"{person.name} is there already.")
    if participants.host is None and by is person:
        table.make_host(person.id)  # the first to sit, as in `sit`
    if by is not person or sitter or table.series:
        participants.check_host(by)
    if seat is None:
        participants.check_room_to_watch()
    if table.series:
        _check_hands_stay_hidden(table, person, origin, seat)
        _give_up_cards(table, origin if seat is None else seat)
    for mover in filter(None, (person, sitter)):
        participants.take_out(mover)
    participants.place(person, seat)
    if sitter:
        participants.place(sitter, origin)
    _keep_seats_filled(table)
    if table.series and origin is not None and by is not person:
        person.replaced_by = participants.players[origin].name
    if sitter is None or origin is not None:
        return table.notice("place", person)
    # Of someone's old devices only the latest stays, to be told where the seat went.
    for old in participants.namesakes(sitter):
        if old.replaced_by and old.id not in (participants.host, participants.former_host):
            participants.take_out(old)
    sitter.replaced_by = person.name
    if same_name(sitter.name, person.name):
        person.picture = person.picture or sitter.picture
    if sitter.id == participants.former_host and same_name(sitter.name, person.name):  # back on a new device
        participants.former_host = person.id
        table.make_host(person.id)
    return table.notice("given-seat", person, was=sitter.name, hosts=person.id == participants.host)


def remove(table: Table, by: Person, person: Person) -> Change:
    participants = table.participants
    participants.check_self_or_host(by, person)
    if person.id == participants.host:
        raise NotNow("host-stays", "The host cannot leave. Hand the hosting to someone else first.")
    change = table.notice("leave" if by is person else "remove", person)
    _give_up_cards(table, participants.seat_of(person))
    participants.take_out(person)
    _keep_seats_filled(table)
    return change


def _check_hands_stay_hidden(table: Table, person: Person, origin: int | None, seat: int | None) -> None:
    if seat is None:
        return
    if origin is not None:
        raise NotNow("already-started", "Players cannot change seats during a game.")
    if person.saw and person.saw[:2] == [table.game, table.round] and person.saw[2] != seat:
        raise NotNow(
            "saw-another-hand", f"{person.name} has seen another seat's cards. Wait for the next round."
        )


def _give_up_cards(table: Table, seat: int | None) -> None:
    if seat is not None and (person := table.participants.seats[seat]):
        person.saw = [table.game, table.round, seat]
        table.undoable = [] if table.may_undo(seat) else table.undoable


def _keep_seats_filled(table: Table) -> None:
    """Once the cards are dealt, a bot takes a seat that is left."""
    if table.series:
        table.participants.fill_with_bots()


def rename(table: Table, by: Person, person: Person, name: str) -> Change:
    table.participants.check_self_or_host(by, person)
    was, person.name = person.name, read_name(name)
    # A watcher may bear a player's name: that is how someone on a new device asks for their seat.
    if person in table.participants.players and not same_name(was, person.name):
        for other in table.participants.namesakes(person):
            raise NotNow("name-taken", f"{other.name} is here already. Add an initial.")
    return table.notice("rename", person, was=was)


def set_picture(table: Table, by: Person, picture: Picture) -> Change:
    by.picture = picture
    return table.notice("picture", by)


def replace_token(table: Table, by: Person, seat: int, token: str) -> Change:
    table.participants.check_host(by)
    table.participants.check_seat(seat, NotFound)
    person = table.participants.seats[seat]
    if person is None or person.bot:
        raise NotNow("no-person", f"No person sits in seat {seat}, so it has no token.")
    return issue_token(table, person, token)


def replace_hosts_token(table: Table, token: str) -> Change:
    """Only the server's owner may ask for this."""
    host = table.participants.host
    if host is None:
        raise NotNow("no-host", "Nobody has sat down at this table. The first to do so is its host.")
    if host == ORGANISER:
        raise NotNow("no-host", "This table is run by its group's organisers, from the group's page.")
    return issue_token(table, table.participants.with_id(host), token)


def issue_token(table: Table, person: Person, token: str) -> Change:
    person.token_hash = hashed(token)
    return table.notice("token", person)
