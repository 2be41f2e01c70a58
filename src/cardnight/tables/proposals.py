"""Agreeing to change the rules, or to allow one move that they refuse.

The host and every person who is playing must agree. Bots always do. Play goes on meanwhile.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from cardnight.engine.errors import BadRules, IllegalMove, Invalid, NotFound, NotNow
from cardnight.engine.house_rules.differences import differences, write_differences
from cardnight.engine.offers import notation
from cardnight.engine.suggestions import dropped_exceptions, suggestions
from cardnight.engine.time_limit import LONGEST_SEARCH, OutOfTime, TimeLimit
from cardnight.tables import changing_rules
from cardnight.tables.hosting import rules_as_asked
from cardnight.tables.offers import TextOrOffer
from cardnight.tables.people import Person
from cardnight.tables.table import Change, Table

Json = dict[str, Any]

MOST_SUGGESTIONS = 4


def propose_rules(table: Table, by: Person, house: Mapping[str, object], when: str) -> Change:
    """`when` is "now" or "next-round". A change that cannot begin now waits."""
    shown = preview_change(table, by, house)
    when = when if when in shown["beginnings"] else shown["beginnings"][-1]
    return _propose(table, by, words=shown["words"], when=when, house=house)


def propose_move(table: Table, by: Person, seq: int, move: TextOrOffer) -> Change:
    """The others are told what kind of move it is, but see its cards only once it is made."""
    seat, text = table.seat_of(by), notation(move)
    table.check_fresh(seat, seq)
    if not (refusal := _refusal(table, seat, text)):
        raise Invalid("legal-move", "The rules allow this move already.")
    series = table.game_in_play()
    words = [f"This once, {by.name} may {_deed(table, seat, text)}."]
    topics = (each for each in series.game.wording.paragraphs if refusal.code in each.refusals.split())
    words += [f"It goes against our rules under “{topic.title}”, which stay as they are." for topic in topics]
    return _propose(table, by, words=words, when="once", seat=seat, move=text)


def answer(table: Table, by: Person, proposal: int, agree: bool) -> Change:
    """One no ends it, and so does the proposer's own."""
    asked = _standing(table)
    if asked is None or asked["id"] != proposal:
        raise NotFound("no-such-proposal", "That question has been settled or withdrawn.")
    _check_has_a_say(table, by)
    if not agree:
        table.proposal = None
        return table.notice("withdraw" if by.id == asked["person"] else "decline", by)
    table.proposal = {**asked, "agreed": sorted({*asked["agreed"], by.id})}
    return _enact_if_agreed(table, table.proposal) or table.notice("agree", by)


def show(table: Table) -> Json | None:
    """As everyone is shown it: without the move, whose cards are still the proposer's own."""
    if asked := _standing(table):
        shown = {key: asked[key] for key in ("id", "person", "name", "words", "when")}
        return {**shown, "waiting_for": _waiting_for(table, asked)}
    return None


def preview_change(table: Table, by: Person, house: Mapping[str, object]) -> Json:
    _check_has_a_say(table, by)
    planned = changing_rules.plan(table, house)
    return {"words": planned.words, "beginnings": changing_rules.beginnings(table, planned)}


def ways_to_play(table: Table, by: Person, move: TextOrOffer) -> Json:
    """For a refused move: the changes that would make it legal, and whether it can be allowed once."""
    seat, text, once, changes = table.seat_of(by), notation(move), None, list[Json]()

    def search() -> None:
        about = table.game_in_play(), seat, text
        houses = chain(dropped_exceptions(*about, rules_as_asked(table)), suggestions(*about))
        found = (_describe(table, house) for house in houses)
        changes.extend(islice(filter(None, found), MOST_SUGGESTIONS))

    if refusal := _refusal(table, seat, text):
        with suppress(IllegalMove):
            once = _deed(table, seat, text)
        with suppress(OutOfTime):  # those that were found in time stand
            TimeLimit().run(LONGEST_SEARCH * 2, search)
    return {"refusal": refusal and refusal.message, "changes": changes, "once": once}


def learnt(table: Table) -> Json:
    """The table's rules as a rules file holds them, and which of them were changed here."""
    return {"rules": write_differences(rules_as_asked(table)), "changed": table.learnt}


def _describe(table: Table, change: Json) -> Json | None:
    try:
        house = differences(rules_as_asked(table).with_house(change))
        planned = changing_rules.plan(table, house)
    except (BadRules, NotNow):
        return None
    labels = [table.rules.declarations()[name].label for name in change]
    return {"house": house, "labels": labels, "words": planned.words} if planned.at_once else None


def _refusal(table: Table, seat: int, move: str) -> IllegalMove | None:
    table.check_may_play(seat)
    table.game_in_play().game.read_move(move)
    try:
        table.check(seat, move)
    except IllegalMove as refusal:
        return refusal
    return None


def _deed(table: Table, seat: int, move: str) -> str:
    if table.mode.scripted_move:
        raise IllegalMove("cannot-allow", "A lesson keeps to its own moves.")
    return table.game_in_play().check_allowed(seat, move)


def _check_has_a_say(table: Table, person: Person) -> None:
    if person.id != table.participants.host:
        table.seat_of(person)


def _propose(table: Table, by: Person, **details: Any) -> Change:
    if (earlier := _standing(table)) and earlier["person"] != by.id:
        raise NotNow("proposal-waiting", f"First the table must answer what {earlier['name']} has asked.")
    about = {"id": table.seq + 1, "person": by.id, "name": by.name, "agreed": [by.id]}
    table.proposal = asked = {**about, "occasion": _occasion(table), **details}
    return _enact_if_agreed(table, asked) or table.notice(
        "propose", by, words=asked["words"], when=asked["when"]
    )


def _occasion(table: Table) -> list[int]:
    return [table.game, len(table.participants.seats)]


def _standing(table: Table) -> Json | None:
    """A proposal lapses with its game or its proposer, and a move once the seat has made another."""
    asked, participants = table.proposal, table.participants
    if asked is None or asked["occasion"] != _occasion(table):
        return None
    proposer = next((each for each in participants if each.id == asked["person"]), None)
    if "move" not in asked:
        return asked if proposer else None
    seat = asked["seat"]
    is_due = seat in table.to_act and table.fresh_from[seat] < asked["id"]
    return asked if is_due and participants.seat_of(proposer) == seat else None


def _waiting_for(table: Table, asked: Json) -> list[int]:
    participants = table.participants
    people = [
        *participants.players,
        *(each for each in participants.watchers if each.id == participants.host),
    ]
    return [each.id for each in people if each.plays_in_person and each.id not in asked["agreed"]]


def _enact_if_agreed(table: Table, asked: Json) -> Change | None:
    if _waiting_for(table, asked):
        return None
    table.proposal = None
    if "move" in asked:
        return table.allowed_move(asked["seat"], asked["move"])
    body = changing_rules.change(table, asked["house"], asked["when"])
    return table.notice("rules", table.participants.with_id(asked["person"]), **body)
