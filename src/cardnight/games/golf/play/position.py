"""A hole as a position, and back."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardnight.engine.card_tracker import CardTracker
from cardnight.engine.cards import HIDDEN, Card, pack, read_card, write_cards
from cardnight.engine.events import Event
from cardnight.engine.game import Start
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.house_rules.kinds import Choice, ListOf, Number, Text
from cardnight.engine.positions import Dealer, Position, bad_position, unseen
from cardnight.engine.shuffles import Shuffle
from cardnight.games.golf.play.state import PLACES, Hole, first_look
from cardnight.games.golf.rules.house_rules import GolfRules


class Layout(NamedTuple):
    cards: list[Card]
    face_up: int
    bracketed: int


def write(hole: Hole) -> dict[str, Any]:
    seats = range(hole.start.players)
    position = {
        "turn": hole.turn,
        "phase": hole.phase,
        "layouts": [_write_layout(hole.rules, tuple(hole.grids[seat]), hole.face_up[seat]) for seat in seats],
        "holding": "" if hole.holding is None else str(hole.holding),
        "discards": write_cards(reversed(hole.discards)),
        "stock_size": len(hole.stock),
        "starter": hole.start.starter,
        "turns": hole.turns,
    }
    if hole.ender is not None:
        position["ender"] = hole.ender
    if hole.peeks:
        position["peeks"] = list(hole.peeks)
    if hole.rules.has_looks:
        position["seen_by_owner"] = [_slots(bits) for bits in hole.seen_by_owner]
        position["seen_by_all"] = [_slots(bits) for bits in hole.seen_by_all]
    return position


@cached_by_rules
def _write_layout(rules: GolfRules, grid: tuple[Card, ...], up: int) -> str:
    return " / ".join(" ".join(row) for row in layout_rows(rules, grid, up))


def layout_rows(rules: GolfRules, grid: Sequence[Card], up: int) -> list[list[str]]:
    cards = [
        str(card) if card == HIDDEN or up >> index & 1 else f"({card})" for index, card in enumerate(grid)
    ]
    return [cards[row.start : row.stop] for row in rules.row_lines]


def read(rules: GolfRules, start: Start, position: Position, shuffle: Shuffle) -> Hole:
    rules, players = rules.in_round(start.round), start.players
    blank = " / ".join([unseen(rules.columns)] * rules.rows)
    layouts = position.each("layouts", players, lambda text: _read_layout(rules, text), blank)
    phase, holding = _read_phase(rules, position)
    hole = Hole(
        rules,
        start._replace(starter=position.number("starter", 0, players - 1, start.starter)),
        grids=[layout.cards for layout in layouts],
        face_up=[layout.face_up | rules.dealt_up & ~layout.bracketed for layout in layouts],
        seen_by_owner=[0] * players,
        seen_by_all=[0] * players,
        stock=position.cards("stock")[::-1],
        discards=position.cards("discards", [HIDDEN])[::-1],
        turn=position.number("turn", 0, players - 1, 0),
        phase=phase,
        turns=position.number("turns", 0, (rules.turn_limit + 1) * players, 0),
    )
    if rules.has_looks:
        hole.seen_by_all = _read_slots(position, "seen_by_all", hole)
        listed = _read_slots(position, "seen_by_owner", hole)
        hole.seen_by_owner = [
            first_look(rules) | layout.bracketed | own | shown
            for layout, own, shown in zip(layouts, listed, hole.seen_by_all, strict=True)
        ]
    hole.peeks = _read_peeks(hole, position)
    hole.ender = position.number("ender", 0, players - 1, _first_face_up(hole))
    stock_size = position.number("stock_size", 0, 10_000, None)
    position.refuse_other_keys()

    dealer = Dealer(pack(rules.decks, rules.jokers), [*hole.cards(), *holding], shuffle)
    for cards in (*hole.grids, hole.discards, holding):
        dealer.fill(cards)
    dealer.fill_stock(hole.stock, stock_size)
    hole.holding = holding[0] if holding else None
    hole.settle()
    _check_still_going(hole)
    return hole


def deal_unseen(hole: Hole, events: Sequence[Event], shuffle: Shuffle) -> None:
    dealer = Dealer(pack(hole.rules.decks, hole.rules.jokers), hole.cards(), shuffle)
    holding = [] if hole.holding is None else [hole.holding]
    slots = [
        {PLACES[seat][index]: [card] for index, card in enumerate(grid)}
        for seat, grid in enumerate(hole.grids)
    ]
    places = {"holding": holding, **{name: cards for grid in slots for name, cards in grid.items()}}
    CardTracker(events).deal_restocked(dealer, hole.stock, places)
    for cards in (*places.values(), hole.stock):
        dealer.fill(cards)
    hole.grids = [[card for (card,) in grid.values()] for grid in slots]
    hole.holding = holding[0] if holding else None


def _read_peeks(hole: Hole, position: Position) -> tuple[int, ...]:
    """With layouts, everyone has had their looks, unless `peeks` says otherwise."""
    rules, players = hole.rules, hole.start.players
    is_dealt = position.get("layouts", ListOf(Text(5000), 0, players), None) is None and hole.phase == "draw"
    given = position.get(
        "peeks", ListOf(Number(0, rules.peeks), 0, players), (rules.peeks,) * players * is_dealt
    )
    owed = (*given, *[0] * (players - len(given)))
    for seat, count in enumerate(owed):
        unseen = (
            rules.slots - (hole.face_up[seat] | hole.seen_by_owner[seat]).bit_count() - hole.flips_owed(seat)
        )
        if count > max(unseen, 0):
            raise bad_position("peeks", f"gives seat {seat} more looks than it has cards unseen.")
    return owed if any(owed) else ()


def _slots(bits: int) -> list[int]:
    return [index + 1 for index in range(bits.bit_length()) if bits >> index & 1]


def _read_slots(position: Position, key: str, hole: Hole) -> list[int]:
    players, slots = hole.start.players, hole.rules.slots
    by_seat = position.get(key, ListOf(ListOf(Number(1, slots), 0, slots), 0, players), ())
    return [sum(1 << slot - 1 for slot in set(each)) for each in by_seat] + [0] * (players - len(by_seat))


def _read_layout(rules: GolfRules, text: str) -> Layout:
    rows = [re.findall(r"\([^()]*\)|[^\s()]+|[()]", row) for row in text.split("/")]
    if [len(row) for row in rows] != [rules.columns] * rules.rows:
        raise ValueError(f"A grid has {rules.rows} rows of {rules.columns} cards, with / between rows.")
    cards, face_up, bracketed = [], 0, 0
    for index, word in enumerate(word for row in rows for word in row):
        cards.append(read_card(word.strip("()")))
        if cards[-1] != HIDDEN and word.startswith("("):
            bracketed |= 1 << index
        elif cards[-1] != HIDDEN:
            face_up |= 1 << index
    return Layout(cards, face_up, bracketed)


def _read_phase(rules: GolfRules, position: Position) -> tuple[str, list[Card]]:
    holding = position.cards("holding")
    phase = position.get("phase", Choice(("draw", "drawn", "taken", "flip")), "drawn" if holding else "draw")
    if phase == "flip" and set(rules.values_of("flip_after_discard")) == {"never"}:
        raise bad_position("phase", 'cannot be "flip" while flip_after_discard is "never".')
    held = phase in ("drawn", "taken")
    if len(holding) > held:
        raise bad_position("holding", f'must be {"one card" if held else "empty"} in the phase "{phase}".')
    return phase, holding or [HIDDEN] * held


def _first_face_up(hole: Hole) -> int | None:
    """Of the grids that are all face up, the one whose last turn lies furthest back."""
    players = hole.start.players
    in_order = ((hole.turn + step) % players for step in range(players))
    return next((seat for seat in in_order if hole.all_up(seat)), None)


def _check_still_going(hole: Hole) -> None:
    rules, players = hole.rules, hole.start.players
    if hole.ender is None:
        over = hole.turns >= rules.turn_limit * players
    else:
        still_to_play = [(hole.turn + step) % players for step in range((hole.ender - hole.turn) % players)]
        unturned = still_to_play[rules.last_turn_face_up :]
        over = not rules.last_turn or not still_to_play or any(map(hole.all_up, unturned))
    if over or (rules.empty_stock_ends and not hole.stock and hole.phase == "draw"):
        raise ValueError("position: this hole is already over.")
    if not (hole.stock or hole.discards or hole.holding):
        raise ValueError("position: there is no card to draw or take, so this hole cannot go on.")
