"""A table's log: how a move is written into it, and what can be read back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from cardnight.engine.cards import Card, read_cards, write_cards
from cardnight.engine.catalogue import read_rules
from cardnight.engine.events import Event, Transfer
from cardnight.engine.record import ALLOWED, Adjustment, Record, RecordedRound, RulesChange
from cardnight.engine.series import Series
from cardnight.engine.shuffles import Shuffler


class Entry(NamedTuple):
    """One change to a table, as its log holds it."""

    seq: int
    game: int
    round: int
    kind: str
    body: dict[str, Any]


def write_shuffles(shuffler: Shuffler) -> list[list[str]]:
    """For the round in play, then for one that was dealt after it."""
    return [[write_cards(order) for order in orders] for orders in shuffler.orders]


def write_move(event: Event, shuffler: Shuffler) -> dict[str, Any]:
    transfers = [
        [each.source, each.target, write_cards(each.cards), each.private_to] for each in event.transfers
    ]
    return {
        "seat": event.seat,
        "move": str(event.move),
        "transfers": transfers,
        "shuffles": write_shuffles(shuffler),
    }


def read_move(series: Series, entry: Entry) -> Event:
    def shuffled(target: str) -> tuple[Card, ...]:
        """The discards that became stock. They are the move's first shuffle, and everyone has seen them."""
        return tuple(sorted(read_cards(entry.body["shuffles"][0][0]))) if target == "stock" else ()

    transfers = tuple(
        Transfer(source, target, tuple(read_cards(cards)), private_to, shuffled(target))
        for source, target, cards, private_to in entry.body["transfers"]
    )
    return Event(entry.body["seat"], series.game.read_move(entry.body["move"]), transfers)


def private_to(entry: Entry) -> set[int]:
    """The seats that saw more of a move than a spectator did."""
    return {seat for *_, seat in entry.body["transfers"] if seat is not None}


def standing_moves(entries: Iterable[Entry]) -> list[Entry]:
    """The moves that have not been undone."""
    moves: dict[int, Entry] = {}
    for entry in entries:
        if entry.kind == "move":
            moves[entry.seq] = entry
        elif entry.kind == "undo":
            moves.pop(entry.body["undone"], None)
    return list(moves.values())


def standing_adjustments(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    standing: dict[int, dict[str, Any]] = {}
    for entry in entries:
        if entry.kind == "adjust":
            standing[entry.seq] = entry.body["adjustment"]
        elif entry.kind == "unadjust":
            del standing[entry.body["adjustment"]["id"]]
    return list(standing.values())


def _add_to_record(rounds: list[RecordedRound], first: int, entry: Entry) -> None:
    body = entry.body
    index = (body["adjustment"]["round"] if "adjustment" in body else entry.round) - first
    if "move" in body:
        rounds[index].moves.append(f"{body['seat']} {ALLOWED * body.get('allowed', False)}{body['move']}")
    for each in body.get("changes", ()):
        change = RulesChange(len(rounds[index].moves), each["when"], read_rules(each["rules"]))
        rounds[index].changes.append(change)
    if "adjusted_first" in body:
        rounds[index].adjusted_first = True
    if "next_deal" in body:  # an adjustment ended the game, or took back its end
        index += 1
        rounds[index].shuffles = []
    for number, orders in enumerate(body.get("shuffles") or body.get("next_deal", ()), index):
        rounds[number].shuffles += [tuple(read_cards(order)) for order in orders]


def game_record(entries: list[Entry], scores: list[tuple[int, ...]]) -> Record:
    """One game's entries as a record. A round that the host cut short has no scores."""
    rounds = [RecordedRound(scores=each) for each in (*scores, None)]
    start = next(entry for entry in entries if entry.kind == "start")
    first = start.round
    others = [each for each in entries if each.kind in ("start", "rules", "adjust", "unadjust")]
    for entry in sorted([*others, *standing_moves(entries)]):
        _add_to_record(rounds, first, entry)
    for each in standing_adjustments(entries):
        recorded, added = (
            rounds[each["round"] - first],
            Adjustment(each["side"], each["label"], each["points"]),
        )
        if recorded.scores is not None:
            recorded.adjustments.append(added)
            recorded.scores = tuple(
                n + added.points * (side == added.side) for side, n in enumerate(recorded.scores)
            )
    if not rounds[-1].shuffles:
        rounds.pop()
    # The table may have had another size since.
    return Record(
        read_rules(start.body["rules"]), start.body["players"], rounds, position=start.body["position"]
    )
