"""Everything that can be done to a table, as one pure function: `apply`.

It reads no clock and no storage. What only its caller knows, such as who is connected or a new token, comes
as a command's argument.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cardnight.tables import (
    adjustments,
    chat,
    club_seating,
    help,
    hosting,
    new_table,
    pace,
    proposals,
    seating,
    slow_games,
    stand_ins,
)
from cardnight.tables.log import Entry
from cardnight.tables.offers import TextOrOffer
from cardnight.tables.participants import ORGANISER
from cardnight.tables.people import Person
from cardnight.tables.table import Change, Table
from cardnight.tables.views import show_finished

# Each takes the table, the person who asks, and the command's arguments.
BY_A_PERSON: dict[str, Callable[..., Change]] = {
    "move": Table.move,
    "undo": Table.undo,
    "chat": chat.say,
    "pace": pace.set_pace,
    "picture": seating.set_picture,
    "hint": help.note_hint,
    "seen": help.note_seen,
    "new-browser": lambda table, by: table.notice("new-browser", by),
    "resume": lambda table, by: table.notice("resume", by),
    "seat-bot": seating.seat_bot,
    "change-bot": seating.change_bot,
    "change-seat": seating.move_to,
    "remove": seating.remove,
    "rename": seating.rename,
    "replace-token": seating.replace_token,
    "call-stand-in": stand_ins.call,
    "dismiss-stand-in": stand_ins.dismiss,
    "nudge": slow_games.nudge,
    "read-scores": slow_games.read_scores,
    "start": hosting.start,
    "start-with-bots": hosting.start_with_bots,
    "end": hosting.end,
    "again": hosting.play_again,
    "settings": hosting.change_settings,
    "resize": hosting.resize,
    "hand-over": hosting.hand_over,
    "take-over": hosting.take_over,
    "adjust": adjustments.add,
    "remove-adjustment": adjustments.remove,
    "propose-rules": proposals.propose_rules,
    "propose-move": proposals.propose_move,
    "answer": proposals.answer,
}
# These ask for no token, so the caller decides who may send them.
WITHOUT_A_TOKEN: dict[str, Callable[..., Change]] = {
    "sit": seating.sit,
    "watch": seating.watch,
    "deal": Table.start,
    "start-lesson": new_table.start_lesson,
    "bot-move": Table.bot_move,
    "call-time": stand_ins.call_time,
    "replace-hosts-token": seating.replace_hosts_token,
    "seat-members": club_seating.seat_members,
    "member-arrives": club_seating.arrive,
    "revoke-member": club_seating.shut_out,
}


class Command(NamedTuple):
    """Plain JSON. An argument called `person` is someone's id."""

    name: str
    arguments: Mapping[str, Any] = {}
    token: str | None = None  # of the person who asks
    # In place of a token: the name of a group's organiser, whom the caller has recognised.
    organiser: str | None = None


class Outcome(NamedTuple):
    table: Table
    entry: Entry  # for the log
    finished: dict[str, Any] | None  # the round that the command ended, with everyone's cards


def apply(before: Table, command: Command, now: float, seed: int | None = None) -> Outcome:
    """The table after the command, or a `Refused` or `IllegalMove`. `before` is never changed.

    Shuffles come from `seed`, which must differ for each command, or else from the system's secure source.
    """
    table = before.copy()
    table.now, table.seed, table.on_device = now, seed, False
    change = _perform(table, command)
    table.seq += 1
    finished = show_finished(table.series, change.finished) if table.series and change.finished else None
    round = (before if finished else table).round
    return Outcome(table, Entry(table.seq, table.game, round, change.kind, change.body), finished)


def is_final(table: Table, token: str | None, move: TextOrOffer) -> bool:
    """Whether a legal move shows a card or lets someone else move, so that it may be beyond undoing.

    Both depend only on what the seat has seen.
    """
    after, entry, _ = apply(table, Command("move", {"seq": table.seq, "move": move}, token), 0)
    seat = entry.body["seat"]
    return not (after.may_undo(seat) and after.to_act == (seat,))


def _perform(table: Table, command: Command) -> Change:
    participants, arguments = table.participants, command.arguments
    if command.name in WITHOUT_A_TOKEN:
        return WITHOUT_A_TOKEN[command.name](table, **arguments)
    by = Person(ORGANISER, command.organiser) if command.organiser else participants.holder(command.token)
    if by.id == participants.host:
        participants.host_acted_at = table.now
    if "person" in arguments:
        arguments = {**arguments, "person": participants.with_id(arguments["person"])}
    return BY_A_PERSON[command.name](table, by, **arguments)
