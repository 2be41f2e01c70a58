"""What each move does to a round of the Canasta family."""

from contextlib import suppress
from dataclasses import replace

from cardnight.engine.cards import HIDDEN, RANKS, Card
from cardnight.engine.errors import IllegalMove
from cardnight.engine.events import Transfer, one_card
from cardnight.engine.piles import off_the_top, restock
from cardnight.engine.shuffles import Shuffle
from cardnight.games.canasta.play import ending, pile, special
from cardnight.games.canasta.play.arrivals import begin_turn, from_stock, lay_out_threes, take_up_packets
from cardnight.games.canasta.play.checks import Laid, check
from cardnight.games.canasta.play.melds import Melds, join
from cardnight.games.canasta.play.moves import CanastaMove
from cardnight.games.canasta.play.state import IDLE_TURNS_EACH, MOST_TURNS_EACH, Round, turn_of
from cardnight.games.canasta.rules.house.melds import TALON_STOCK


def play(round: Round, seat: int, move: CanastaMove, shuffle: Shuffle) -> list[Transfer]:
    laid = check(round, seat, move)
    if laid is not None:
        transfers = _lay(round, seat, move, laid)
    elif move.card is not None:
        transfers = _discard(round, seat, move.card)
    elif move.verb == "draw" and not move.target:
        transfers = _draw(round, seat, shuffle)
    else:
        transfers = _rarer_move(round, seat, move)
    if round.rules.exceptions:
        round.settle()
    return transfers


def _rarer_move(round: Round, seat: int, move: CanastaMove) -> list[Transfer]:
    if move.verb == "draw":
        return _draw_from_pile(round, seat, move.target == "top")
    if move.verb == "join":
        return _join(round, seat, RANKS.index(move.target or ""))
    if move.verb == "pass":
        return _end_turn(round)
    if move.verb == "choose":
        if move.packet == 2:
            round.hands[seat], round.feet[seat] = round.feet[seat], round.hands[seat]
        round.choosing = tuple(other for other in round.choosing if other != seat)
        return lay_out_threes(round, seat, "deal")
    if move.verb == "lay":
        return lay_out_threes(round, seat, keep_one=False, by_choice=True) + _play_on(round)
    if move.verb == "special":
        round.special, round.over = special.pattern_of(round.hands[seat]), True
        return []
    _pass_question(round, seat, move.verb)
    return []


def _play_on(round: Round) -> list[Transfer]:
    """In the middle of a turn, after the hand has changed."""
    seat = round.turn.seat
    if len(round.hands[seat]) > 1 and not round.knees[seat] and round.rules.later_packets[1].follows_the_hand:
        return []
    transfers = [] if round.rules.packet_waits else take_up_packets(round)
    if transfers and round.turn.pinned:
        round.turn = replace(round.turn, pinned=())
    round.settle()
    if round.over:
        return transfers
    is_waiting = round.rules.packet_waits and not round.in_foot(seat)
    if not round.hands[seat] and (round.stock or is_waiting or round.went_out is not None):
        return transfers + _end_turn(round)
    round.over = ending.ends_stranded(round)
    return transfers


def may_reshuffle(round: Round) -> bool:
    if round.rules.empty_stock == "reshuffle-always":
        return round.turns < MOST_TURNS_EACH * round.start.players
    return round.rules.empty_stock == "reshuffle" and not round.reshuffled


def _draw(round: Round, seat: int, shuffle: Shuffle) -> list[Transfer]:
    count = round.rules.cards_drawn(round.start.round)
    transfers = []
    if len(round.stock) < count and may_reshuffle(round):
        round.reshuffled, round.covered = True, 0
        transfers.append(restock(round.stock, round.discards, shuffle))
    plays_on = round.rules.empty_stock == "play-on"
    if len(round.stock) < (1 if plays_on or round.rules.short_draw else count):
        round.over = True
        return transfers
    round.turn = turn_of(seat, "play", round.turn.foot_is_new)
    transfers.append(from_stock(round, seat, count))
    transfers += lay_out_threes(round, seat)
    if plays_on and not round.stock:
        drawn = [card for each in transfers if each.source == "stock" for card in each.cards]
        round.over = round.over or round.rules.forced_threes.issuperset(drawn)
    return transfers + _play_on(round)


def _draw_from_pile(round: Round, seat: int, top_alone: bool) -> list[Transfer]:
    """Into the hand, with no meld: the top discard as one of the cards drawn, or all that a take gives."""
    rules, kept_a_three = round.rules, bool(round.threes_held(seat))
    cards = [*([] if top_alone else pile.buried(round, seat)), round.discards[-1]]
    round.hands[seat] += cards
    round.turn = replace(round.turn, phase="play", took=not top_alone)
    more = rules.cards_drawn(round.start.round) - 1 if top_alone else rules.take_draws
    transfers = [Transfer("discards", f"hand {seat}", tuple(cards[::-1]))]
    return transfers + _after_taking(round, seat, len(cards), kept_a_three, more) + _play_on(round)


def _after_taking(
    round: Round, seat: int, count: int, kept_a_three: bool, from_the_stock: int
) -> list[Transfer]:
    del round.discards[-count:]
    round.idle_turns, round.covered = round.idle_turns + 1, min(round.covered, len(round.discards))
    if round.turn.took and round.rules.take_unfreezes:
        round.covered = len(round.discards)
    if round.turn.took and seat not in round.takers:
        round.takers = tuple(sorted((*round.takers, seat)))
    transfers = lay_out_threes(round, seat, "pile", kept_a_three)
    if from_the_stock and round.stock:
        transfers += [
            from_stock(round, seat, from_the_stock),
            *lay_out_threes(round, seat, keep_one=kept_a_three),
        ]
    return transfers


def _put_down(round: Round, seat: int, melds: Melds) -> None:
    packet = round.next_packet(seat)
    if (
        packet
        and packet.comes == "own-book"
        and seat not in round.earned
        and not round.locked_packet(seat, melds)
    ):
        round.earned = tuple(sorted((*round.earned, seat)))
    round.melds[round.side(seat)] = melds


def _join(round: Round, seat: int, rank: int) -> list[Transfer]:
    side, before = round.side(seat), round.melds_of(seat)
    melds, first, second = join(round.limits(before), before, rank)
    _put_down(round, seat, melds)
    if second >= len(before) - round.turn.new_melds:
        _note_melded(round)
        round.turn = replace(round.turn, new_melds=round.turn.new_melds - 1)
    return [
        Transfer(f"meld {side} {second + 1}", f"meld {side} {first + 1}", before[second].cards),
        *_play_on(round),
    ]


def _lay(round: Round, seat: int, move: CanastaMove, laid: Laid, goes_out: bool = False) -> list[Transfer]:
    side, hand = round.side(seat), f"hand {seat}"
    transfers = [Transfer("discards", hand, tuple(laid.dug))] if laid.dug else []
    top = round.discards[-1] if move.verb == "take" else None
    for group, index in zip(move.groups, laid.indexes, strict=True):
        cards, meld = group.cards, f"meld {side} {index + 1}"
        if top is not None and top in cards:
            at = cards.index(top)
            transfers.append(Transfer("discards", meld, (top,)))
            cards, top = cards[:at] + cards[at + 1 :], None
        if cards:
            transfers.append(Transfer(hand, meld, cards))
    older = len(round.melds[side]) - round.turn.new_melds
    if min(laid.indexes) < older:
        _note_melded(round)
    kept_a_three = move.verb == "take" and bool(round.threes_held(seat))
    is_whole_pile = move.verb == "take" and not pile.is_sequence_take(round, move.groups)
    round.hands[seat] = laid.hand + laid.buried
    if round.rules.counts_whole_books:
        round.whole_books += tuple(side for meld in laid.melds[len(round.melds[side]) :] if meld.is_book)
    _put_down(round, seat, laid.melds)
    turn, rules = round.turn, round.rules
    bound, new_melds = turn.must_go_out or laid.binds, len(laid.melds) - older
    round.turn = turn_of(
        seat, "play", turn.foot_is_new, None, turn.answer, bound, new_melds, turn.took or is_whole_pile
    )
    if move.verb == "take":
        if laid.buried:
            transfers.append(Transfer("discards", hand, tuple(laid.buried[::-1])))
        count = 1 + len(laid.buried) + len(laid.dug)
        transfers += _after_taking(round, seat, count, kept_a_three, rules.take_draws * is_whole_pile)
    if rules.exceptions and (bound or len(round.hands[seat]) < 2):
        round.turn = replace(round.turn, pinned=rules.live)

    if round.hands[seat] or not round.in_foot(seat):
        transfers += [] if goes_out else _play_on(round)
    elif goes_out or (
        ending.leave_obstacle(round) is None and ending.way_out(round, [], laid.melds) is not None
    ):
        transfers += _go_out(round)
    elif rules.floating or round.stock or round.went_out is not None:
        transfers += _end_turn(round)
    else:
        round.over = True  # a red three that was replaced only by others left no card
    return transfers


def _discard(round: Round, seat: int, card: Card, goes_out: bool = False) -> list[Transfer]:
    """With `goes_out`, a last card does so whatever the rules say."""
    round.hands[seat].remove(card)
    round.discards.append(card)
    transfers = [one_card(f"hand {seat}", "discards")[card]]
    if not round.hands[seat] and round.in_foot(seat) and round.went_out is None:
        with suppress(IllegalMove):
            if not goes_out:
                ending.check_last_discard(round, card)
            return transfers + _go_out(round)
    return transfers + _end_turn(round)


def _go_out(round: Round) -> list[Transfer]:
    round.went_out = seat = round.turn.seat
    if round.over or not round.rules.last_turns:
        round.over = True
        return []
    round.concealed = seat not in round.melded and round.has_own_book()
    return _end_turn(round)


def _pass_question(round: Round, seat: int, verb: str) -> None:
    """The question goes from partner to partner, until one says no or it is back with the asker."""
    following = round.partners(seat)[0]
    if verb == "no":
        round.turn = replace(round.turn, asking=None, answer="no")
    elif following != round.turn.seat:
        round.turn = replace(round.turn, asking=following)
    elif round.rules.binding_answer == "both":
        round.turn = replace(round.turn, asking=None, answer="yes", must_go_out=True, pinned=round.rules.live)
    else:
        round.turn = replace(round.turn, asking=None, answer="yes")


def _note_melded(round: Round) -> None:
    if round.turn.seat not in round.melded:
        round.melded = tuple(sorted((*round.melded, round.turn.seat)))


def _give_talon(round: Round) -> list[Transfer]:
    seat, sizes = round.turn.seat, round.rules.talon
    opened_now = round.turn.new_melds == len(round.melds_of(seat))
    if not (sizes and opened_now and round.went_out is None and len(round.stock) >= TALON_STOCK):
        return []
    size = sizes[min(sum(map(bool, round.melds)), len(sizes)) - 1]
    round.talons[seat] += off_the_top(round.stock, size)
    round.idle_turns = 0
    return [Transfer("stock", f"talon {seat}", (HIDDEN,) * size)]


def _end_turn(round: Round) -> list[Transfer]:
    players, transfers = round.start.players, []
    if round.turn.new_melds:
        _note_melded(round)
        transfers = _give_talon(round)
    round.turn = turn_of((round.turn.seat + 1) % players)
    round.turns += 1
    round.over = (
        round.over or round.idle_turns >= IDLE_TURNS_EACH * players or round.turn.seat == round.went_out
    )
    if round.over:
        return transfers
    round.settle()
    return transfers + begin_turn(round)
