"""Running a table: its settings, and the start and end of its games. `by` is the person who asks."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardnight.engine.catalogue import preset
from cardnight.engine.errors import NotNow
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.words import counted
from cardnight.tables.people import Person
from cardnight.tables.table import Change, Table

GAMES_SHOWN = 10  # the log has every one
AWAY = 120  # seconds for which a host must be gone before a player may take over


def start(table: Table, by: Person) -> Change:
    table.participants.check_host(by)
    return table.start()


def start_with_bots(table: Table, by: Person) -> Change:
    table.participants.fill_with_bots()
    return start(table, by)


def hand_over(table: Table, by: Person, person: Person) -> Change:
    table.participants.check_host(by)
    table.mode.check_hosting_may_change()
    if person.bot:
        raise NotNow("no-person", "A bot cannot be the host.")
    table.make_host(person.id)
    return table.notice("host", person)


def take_over(table: Table, by: Person, host_seen_at: float) -> Change:
    """From a host who is away, or back from whoever took over. `host_seen_at` is when they were last here."""
    participants = table.participants
    table.mode.check_may_take_over(by.id)
    if by.id == participants.host:
        raise NotNow("host-not-away", "You are the host already.")
    was = next((each.name for each in participants if each.id == participants.host), None)
    if by.id != participants.former_host:
        table.seat_of(by)
        if table.settings.slow:
            _check_slow_host_is_gone(table, was or "The organiser")
        left = AWAY - (table.now - max(host_seen_at, participants.host_acted_at))
        if left > 0:
            raise NotNow(
                "host-not-away",
                f"{was or 'The organiser'} must have been away for {AWAY // 60} minutes. "
                f"Try again in {counted(math.ceil(left), 'second')}.",
            )
        participants.former_host = (
            participants.host if participants.former_host is None else participants.former_host
        )
    table.make_host(by.id)
    return table.notice("take-over", by, was=was)


def _check_slow_host_is_gone(table: Table, name: str) -> None:
    """Everyone is mostly away from a slow table. A host who plays is gone only if it stands still."""
    participants, patience = table.participants, table.settings.patience
    plays = any(each.id == participants.host and each.plays_in_person for each in participants.players)
    left = patience - (table.now - max(participants.host_acted_at, table.moved_at if plays else 0))
    if left > 0:
        raise NotNow(
            "host-not-away",
            f"In a slow game, {name} must have been away for {patience // 86400} days with no move. "
            f"Try again in {counted(math.ceil(left / 3600), 'hour')}.",
        )


def end(table: Table, by: Person) -> Change:
    """On the standing totals: the round in play does not count."""
    table.participants.check_host(by)
    table.game_in_play()
    table.ended, table.not_ready, table.undoable = True, [], []
    return table.notice("end", by)


def play_again(table: Table, by: Person, deal: bool) -> Change:
    table.participants.check_host(by)
    if table.series is None or table.status != "over":
        raise NotNow("not-over", "The next game can start once this one is over.")
    table.mode.check_hosting_may_change()
    result = {
        "game": table.game,
        "names": [person.name for person in table.participants.players],
        "totals": list(table.series.totals),
        "winners": list(table.winners),
        "bots": [person.bot for person in table.participants.players],
        "at": table.moved_at,
        "counts": table.counts,
    }
    table.earlier = [*table.earlier, result][-GAMES_SHOWN:]
    mode, table.rules = table.mode.next_game(table.rules), table.coming_rules
    table.game, table.series, table.ended = table.game + 1, None, False
    table.adjustments, table.undoable, table.mode = [], [], mode
    change = table.start() if deal else table.notice("again", by)
    return change._replace(body={**change.body, "result": result})


def change_settings(table: Table, by: Person, changes: Mapping[str, Any]) -> Change:
    table.participants.check_host(by)
    no_clock: dict[str, Any] = {"clock": None} if changes.get("slow") else {}
    table.settings = replace(table.settings, **{**no_clock, **changes})
    table.skip_ready_if_slow()
    if "clock" in changes:
        table.restart_clock()
    # The call's link is left out, so that removing it leaves no copy in the log.
    return table.notice("settings", by, changed={name: value and True for name, value in changes.items()})


def rules_as_asked(table: Table) -> Rules:
    """Not yet resolved: a preset's decks and teams follow the table's size."""
    if table.house is None:
        return table.rules
    return replace(preset(table.rules.based_on).with_house(table.house), name=table.rules.name)


def resize(table: Table, by: Person, players: int) -> Change:
    participants = table.participants
    participants.check_host(by)
    if table.series:
        raise NotNow("already-started", "The number of players cannot change during a game.")
    table.rules = rules_as_asked(table).for_players(players)
    if players < len(participants.players):
        raise NotNow(
            "seats-taken", f"{counted(len(participants.players), 'seat')} are taken. Free some first."
        )
    moving = [person for person in participants.seats[players:] if person]
    participants.seats = (participants.seats + [None] * players)[:players]
    for person in moving:
        participants.place(person, participants.free_seat(None))
    return table.notice("resize", by, players=players)
