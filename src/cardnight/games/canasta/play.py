"""Dealing a round of the Canasta family, and what each move does to it."""

from dataclasses import replace

from cardnight.core.cards import Card, pack
from cardnight.core.events import Transfer
from cardnight.core.game import Start
from cardnight.core.piles import restock
from cardnight.core.shuffles import Shuffle
from cardnight.games.canasta import ending
from cardnight.games.canasta.cards import MELD_RANK, RED_THREES, WILD, in_order
from cardnight.games.canasta.judge import Laid, check
from cardnight.games.canasta.moves import CanastaMove
from cardnight.games.canasta.rules import CanastaRules
from cardnight.games.canasta.state import IDLE_TURNS_EACH, Round, Turn


def may_start_pile(rules: CanastaRules, card: Card) -> bool:
    return rules.first_discard == "keep" or not (MELD_RANK[card] == WILD or card in RED_THREES)


def deal(rules: CanastaRules, start: Start, shuffle: Shuffle) -> Round:
    stock = pack(rules.deck_count, rules.jokers)
    shuffle(stock)
    seats, sides = range(start.players), rules.sides(start.players)
    hands, feet = ([[stock.pop() for _ in range(size)] for _ in seats] for size in (*rules.packets, 0)[:2])
    place = next((n for n in reversed(range(len(stock))) if may_start_pile(rules, stock[n])), len(stock) - 1)
    discards = [stock.pop(place)]
    if place < len(stock):
        shuffle(stock)  # buries the cards that were passed over
    round = Round(rules, start, hands, feet, [()] * sides, [()] * sides, stock, discards, Turn(start.starter))
    if rules.choose_hand:
        round.choosing = tuple(seats)
    else:
        for seat in seats:
            lay_out_red_threes(round, seat)
    return round


def play(round: Round, seat: int, move: CanastaMove, shuffle: Shuffle) -> list[Transfer]:
    laid = check(round, seat, move)
    if laid is not None:
        return _lay(round, seat, move, laid)
    if move.card is not None:
        return _discard(round, seat, move.card)
    if move.verb == "draw":
        return _draw(round, seat, shuffle)
    if move.verb == "choose":
        if move.packet == 2:
            round.hands[seat], round.feet[seat] = round.feet[seat], round.hands[seat]
        round.choosing = tuple(other for other in round.choosing if other != seat)
        return lay_out_red_threes(round, seat)
    _pass_question(round, seat, move.verb)
    return []


def lay_out_red_threes(round: Round, seat: int) -> list[Transfer]:
    hand, side = round.hands[seat], round.side(seat)
    transfers = []
    while round.rules.red_threes == "lay" and (threes := tuple(in_order(c for c in hand if c in RED_THREES))):
        hand[:] = [card for card in hand if card not in RED_THREES]
        round.threes[side] += threes
        transfers.append(Transfer(f"hand {seat}", f"threes {side}", threes))
        if round.stock:
            transfers.append(_from_stock(round, seat, min(len(threes), len(round.stock))))
    return transfers


def take_up_foot(round: Round) -> list[Transfer]:
    """The player on turn takes up the foot, if the hand is gone."""
    seat = round.turn.seat
    if round.hands[seat] or round.in_foot(seat):
        return []
    round.hands[seat], round.feet[seat] = in_order(round.feet[seat]), []
    round.turn = replace(round.turn, foot_is_new=True)
    return [
        Transfer(f"foot {seat}", f"hand {seat}", tuple(round.hands[seat]), seat),
        *lay_out_red_threes(round, seat),
    ]


def _from_stock(round: Round, seat: int, count: int) -> Transfer:
    cards = tuple([round.stock.pop() for _ in range(count)])
    round.hands[seat] += cards
    round.idle_turns = 0
    return Transfer("stock", f"hand {seat}", cards, seat)


def _draw(round: Round, seat: int, shuffle: Shuffle) -> list[Transfer]:
    count = round.rules.cards_drawn(round.start.round)
    transfers = []
    if len(round.stock) < count and round.rules.empty_stock == "reshuffle" and not round.reshuffled:
        round.reshuffled = True
        transfers.append(restock(round.stock, round.discards, shuffle))
    if len(round.stock) < count:
        round.over = True
        return transfers
    round.turn = replace(round.turn, phase="play")
    transfers += [_from_stock(round, seat, count), *lay_out_red_threes(round, seat)]
    round.over = ending.is_stranded(round)
    return transfers


def _lay(round: Round, seat: int, move: CanastaMove, laid: Laid) -> list[Transfer]:
    side, hand = round.side(seat), f"hand {seat}"
    transfers = []
    top = round.discards[-1] if move.verb == "take" else None
    for group, index in zip(move.groups, laid.indexes, strict=True):
        cards, meld = list(group.cards), f"meld {side} {index + 1}"
        if top in cards:
            transfers.append(Transfer("discards", meld, (cards.pop(cards.index(top)),)))
            top = None
        if cards:
            transfers.append(Transfer(hand, meld, tuple(cards)))
    round.hands[seat], round.melds[side] = laid.hand + laid.buried, laid.melds
    round.turn = replace(round.turn, phase="play", must_go_out=round.turn.must_go_out or laid.black_threes)
    if move.verb == "take":
        del round.discards[-1 - len(laid.buried) :]
        round.idle_turns += 1
        if laid.buried:
            transfers.append(Transfer("discards", hand, tuple(laid.buried[::-1])))
        transfers += lay_out_red_threes(round, seat)

    if round.hands[seat] or not round.in_foot(seat):
        transfers += take_up_foot(round)
        round.over = ending.is_stranded(round)
    elif ending.leave_obstacle(round) is None and ending.way_out(round, [], laid.melds) is not None:
        round.went_out, round.over = seat, True
    elif round.rules.floating:
        transfers += _end_turn(round)
    else:
        round.over = True  # a red three that was replaced only by others left no card
    return transfers


def _discard(round: Round, seat: int, card: Card) -> list[Transfer]:
    round.hands[seat].remove(card)
    round.discards.append(card)
    transfers = [Transfer(f"hand {seat}", "discards", (card,))]
    if round.hands[seat] or not round.in_foot(seat):
        return transfers + _end_turn(round)
    round.went_out, round.over = seat, True
    return transfers


def _pass_question(round: Round, seat: int, verb: str) -> None:
    """The question goes from partner to partner, until one says no or it is back with the asker."""
    following = round.partners(seat)[0]
    if verb == "no":
        round.turn = replace(round.turn, asking=None, answer="no")
    elif following == round.turn.seat:
        round.turn = replace(round.turn, asking=None, answer="yes", must_go_out=True)
    else:
        round.turn = replace(round.turn, asking=following)


def _end_turn(round: Round) -> list[Transfer]:
    players = round.start.players
    round.turn = Turn((round.turn.seat + 1) % players)
    round.over = round.idle_turns >= IDLE_TURNS_EACH * players
    return [] if round.over else take_up_foot(round)
