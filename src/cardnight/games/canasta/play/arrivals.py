"""Cards that reach a hand unseen by the others, and the threes that are laid out from among them."""

from dataclasses import replace

from cardnight.engine.events import Transfer
from cardnight.engine.piles import off_the_top
from cardnight.games.canasta.play.state import Packets, Round
from cardnight.games.canasta.rules.cards import in_order


def from_stock(round: Round, seat: int, most: int) -> Transfer:
    cards = tuple(off_the_top(round.stock, most))
    round.hands[seat] += cards
    round.idle_turns = 0
    if round.rules.last_three_ends and not round.stock and cards[-1] in round.rules.laid_threes:
        round.over = True
    return Transfer("stock", f"hand {seat}", cards, seat)


def replacements(round: Round, seat: int, source: str) -> int:
    """The cards from the stock for a three that came from there. See the fact `three_from`."""
    rules = round.rules_of(seat)
    return (
        0
        if source == "pile" and not rules.replace_pile_threes
        else rules.for_move(three_from=source).three_replacements
    )


def lay_out_threes(
    round: Round, seat: int, source: str = "stock", keep_one: bool | None = None, by_choice: bool = False
) -> list[Transfer]:
    """`keep_one` spares the three held longest. By default it does where a side that has not opened may."""
    if (round.rules.laid_threes if by_choice else round.rules.forced_threes).isdisjoint(round.hands[seat]):
        return []
    if keep_one is None:
        keep_one = round.rules.keep_a_three and not round.melds_of(seat)
    side, transfers = round.side(seat), []
    # If the round is over, the newest three is the stock's last card, which stays in the hand.
    while threes := tuple(in_order(round.threes_held(seat)[keep_one : -1 if round.over else None])):
        for card in threes:
            round.hands[seat].remove(card)
        round.threes[side] += threes
        transfers.append(Transfer(f"hand {seat}", f"threes {side}", threes))
        if round.stock and (each := replacements(round, seat, source)):
            transfers.append(from_stock(round, seat, each * len(threes)))
        if round.rules.threes_by_choice:
            break
        source = "stock"
    return transfers


def _take_up(round: Round, name: str, packets: Packets) -> list[Transfer]:
    seat = round.turn.seat
    cards, packets[seat] = in_order(packets[seat]), []
    round.hands[seat] += cards
    threes = lay_out_threes(round, seat, "stock" if name == "talon" else "foot")
    return [Transfer(f"{name} {seat}", f"hand {seat}", tuple(cards), seat), *threes]


def take_up_packets(round: Round) -> list[Transfer]:
    """The player on turn takes up each packet that is due."""
    seat, transfers = round.turn.seat, list[Transfer]()
    while not round.over and (packet := round.next_packet(seat)):
        if (packet.follows_the_hand and round.hands[seat]) or round.locked_packet(seat, round.melds_of(seat)):
            break
        round.earned = tuple(other for other in round.earned if other != seat)
        if packet.name == "foot":
            round.turn = replace(round.turn, foot_is_new=True)
        transfers += _take_up(round, packet.name, round.knees if packet.name == "knee" else round.feet)
    return transfers


def begin_turn(round: Round) -> list[Transfer]:
    seat, rules = round.turn.seat, round.rules
    hand = round.hands[seat]
    is_waiting = round.knees[seat] or round.talons[seat] or not rules.later_packets[1].follows_the_hand
    if hand and not is_waiting and rules.forced_threes.isdisjoint(hand):
        return []
    had_cards = bool(hand or round.talons[seat])
    threes = lay_out_threes(round, seat)
    packets = take_up_packets(round)
    talon = _take_up(round, "talon", round.talons) if round.talons[seat] and not round.over else []
    if had_cards and not (round.hands[seat] or round.turn.foot_is_new or round.stock):
        round.over = True  # they were all threes, and the stock could not replace them
    elif packets and rules.packet_replaces_draw and len(round.hands[seat]) > 1:
        round.turn = replace(round.turn, phase="play")
    return threes + packets + talon
