"""Whether a move of the Canasta family is legal, and why not. It looks only at what the mover has seen."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardnight.engine.cards import HIDDEN, RANKS, THREE, Card, spoken, without
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play import discards, ending, pile, special
from cardnight.games.canasta.play.arrivals import replacements
from cardnight.games.canasta.play.melds import Melds, join, lay
from cardnight.games.canasta.play.moves import CanastaMove, Group
from cardnight.games.canasta.play.opening import check_opening
from cardnight.games.canasta.play.shapes import Limits
from cardnight.games.canasta.play.state import Round


@dataclass(slots=True)
class Laid:
    """What an accepted `meld` or `take` comes to."""

    hand: list[Card]  # without the buried cards
    melds: Melds
    indexes: list[int]  # the meld that each group went on
    buried: list[Card]
    binds: bool  # the player must go out after it
    dug: list[Card]  # buried cards that are laid at once, and so not among the others


def check(round: Round, seat: int, move: CanastaMove) -> Laid | None:
    verb = move.verb
    _check_moment(round, verb)
    if verb in ("meld", "take"):
        limits = round.limits(round.melds_of(seat))
        try:
            return _check_groups(round, seat, move.groups, verb == "take", limits)
        except IllegalMove:
            if "going_out" in round.rules.asked:
                with suppress(IllegalMove):
                    return _check_groups(
                        round, seat, move.groups, verb == "take", limits._replace(going_out=True)
                    )
            raise
    if verb == "discard":
        _check_discard(round, seat, move.card)
    elif verb == "ask":
        _check_ask(round, seat)
    elif verb == "no":
        _check_no(round)
    elif move.target == "top":
        _check_top_draw(round)
    elif move.target == "pile":
        pile.check_unmelded(round, seat)
    elif verb == "join":
        _check_join(round, seat, RANKS.index(move.target or ""))
    elif verb == "pass" and not ending.may_pass(round):
        raise IllegalMove("no-passing", "You cannot pass here. End your turn with a discard.")
    elif verb == "draw" and not round.stock:
        _check_empty_draw(round, seat)
    elif verb == "special":
        special.check_special(round, seat)
    elif verb == "lay" and not round.threes_held(seat):
        raise IllegalMove("nothing-to-lay", "You hold no three that can be laid out.")
    return None


def accepts(round: Round, seat: int, move: CanastaMove) -> bool:
    try:
        check(round, seat, move)
    except IllegalMove:
        return False
    return True


def _check_moment(round: Round, verb: str) -> None:
    if round.choosing:
        if verb != "choose":
            raise IllegalMove("choose-first", "First choose which of your two packets is the hand.")
    elif round.turn.asking is not None:
        if verb not in ("yes", "no"):
            raise IllegalMove("answer-first", "Your partner has asked to go out. Answer yes or no.")
    elif verb == "choose":
        raise IllegalMove("nothing-to-choose", "There are no packets to choose between now.")
    elif verb in ("yes", "no"):
        raise IllegalMove("nobody-asked", "Nobody has asked you about going out.")
    elif round.turn.phase == "draw":
        if verb not in ("draw", "take"):
            raise IllegalMove("draw-first", "Start your turn by drawing from the stock or taking the pile.")
    elif verb in ("draw", "take"):
        raise IllegalMove("already-drawn", "You have drawn for this turn. Meld if you wish, then discard.")


def _check_top_draw(round: Round) -> None:
    rules = round.rules
    if not rules.draw_top:
        raise IllegalMove(
            "no-top-draw", f"The top discard cannot be one of the cards drawn{rules.because('draw_top')}."
        )
    if not round.discards or len(round.stock) < max(rules.cards_drawn(round.start.round) - 1, 1):
        raise IllegalMove("no-top-draw", "There are too few cards to draw the top discard with the rest.")


def _check_join(round: Round, seat: int, rank: int) -> None:
    melds = round.melds_of(seat)
    join(round.limits(melds), melds, rank)
    if len(round.hands[seat]) < 2 or round.turn.must_go_out:
        raise IllegalMove("no-joining", "Melds are joined before you lay your last cards, or ask to go out.")


def _check_empty_draw(round: Round, seat: int) -> None:
    if round.rules.empty_stock != "play-on" or not round.discards:
        return
    top = round.discards[-1]
    if accepts(round, seat, CanastaMove("take", (Group((top,)),))):
        raise IllegalMove(
            "must-take-pile",
            f"The stock is empty and the {spoken(top)} fits your meld, so you must take the pile.",
        )


def _without(hand: Sequence[Card], cards: Sequence[Card], buried: Sequence[Card]) -> list[Card]:
    rest = list(hand)
    for card in cards:
        if card not in rest:
            held, wanted = hand.count(card), cards.count(card)
            fault = f"This needs {wanted} of the {spoken(card)}, and you have {held}."
            fault = fault if held else f"You do not hold the {spoken(card)}."
            hint = " Cards buried in the pile cannot help to take it." if card in buried else ""
            raise IllegalMove("card-not-held", fault + hint)
        rest.remove(card)
    return rest


def _check_groups(round: Round, seat: int, groups: Sequence[Group], taking: bool, limits: Limits) -> Laid:
    before = round.melds_of(seat)
    cards = groups[0].cards if len(groups) == 1 else [card for group in groups for card in group.cards]
    top, buried, dug = [], [], []
    whole_pile = taking and not pile.is_sequence_take(round, groups)
    if taking:
        top = [pile.check_open(round, seat)]
        if top[0] not in cards:
            raise IllegalMove("top-not-melded", f"To take the pile, meld its top card, the {spoken(top[0])}.")
    if whole_pile:
        pile.check_pair_held(round, seat)
        buried = pile.buried(round, seat)
        if round.rules.buried_cards_meld:
            dug = [
                *(
                    (Counter(cards) - Counter(round.hands[seat] + top)) & Counter(pile.usable(round, seat))
                ).elements()
            ]
            buried = without(buried, dug)
    hand = _without(round.hands[seat] + top + dug, cards, buried)

    melds, indexes, black_threes = before, [], False
    for group in groups:
        melds, index = lay(limits, melds, group)
        indexes.append(index)
        black_threes = black_threes or (melds[index].rank == THREE and not round.rules.melded_threes)
    if whole_pile:
        pile.check_top_card(round, seat, groups, indexes, melds)
    if not before and not _is_excused(round, seat, hand, melds):
        whose = "Your team's" if round.partners(seat) else "Your"
        check_opening(limits, round.minimum(round.side(seat)), melds, top[0] if top else None, whose)
    elif before and round.rules.has_floors and len(hand) > 1 and not round.turn.must_go_out:
        _check_floor(round, seat, cards, len(melds) > len(before) and not taking)
    left = hand + _once_in_hand(round, seat, buried) if whole_pile else hand
    ending.check_finish(round, left, melds, black_threes, limits.going_out)
    return Laid(hand, melds, indexes, buried, black_threes or limits.going_out, dug)


def floor_of(round: Round, seat: int, starts_a_meld: bool) -> int:
    """What a move must lay after the side's opening."""
    minimum = round.minimum(round.side(seat))
    is_owed = round.rules.each_player_opens and not round.has_melded(seat)
    return max(minimum if is_owed and minimum != "book" else 0, round.rules.later_minimum * starts_a_meld)


def _check_floor(round: Round, seat: int, cards: Sequence[Card], starts_a_meld: bool) -> None:
    floor, points = floor_of(round, seat, starts_a_meld), sum(round.rules.card_values[card] for card in cards)
    if points < floor:
        what = (
            "Your own first cards" if floor_of(round, seat, False) == floor else "A move that starts a meld"
        )
        raise IllegalMove("meld-too-low", f"{what} must be worth {floor}. These cards are worth {points}.")


def _once_in_hand(round: Round, seat: int, cards: list[Card]) -> list[Card]:
    """The pile's cards, with an unseen one for each that the stock will add."""
    kept = [card for card in cards if card not in round.rules.forced_threes]
    replaced = (len(cards) - len(kept)) and (len(cards) - len(kept)) * replacements(round, seat, "pile")
    return kept + [HIDDEN] * min(replaced + round.rules.take_draws, len(round.stock))


def _is_excused(round: Round, seat: int, hand: Sequence[Card], melds: Melds) -> bool:
    """Whether a side's first melds need no minimum, because at most a discard is left."""
    if len(hand) > 1:
        return False
    if not round.in_foot(seat):
        return (
            round.rules.foot_without_minimum
            and round.turn.phase == "play"
            and not round.locked_packet(seat, melds)
        )
    return (
        ending.may_skip_minimum(round)
        and ending.leave_obstacle(round) is None
        and ending.way_out(round, hand, melds) == ()
    )


def _check_discard(round: Round, seat: int, card: Card | None) -> None:
    hand = round.hands[seat]
    if card is None or card not in hand:
        raise IllegalMove("card-not-held", f"You do not hold the {spoken(card) if card else 'card'}.")
    discards.check_choice(round, seat, card)
    if len(hand) == 1 and round.went_out is None:
        if locked := round.locked_packet(seat, round.melds_of(seat)):
            raise ending.packet_refusal(round, locked)
        if round.in_foot(seat) and (round.rules.short_hand != "discard" or ending.is_bound(round)):
            ending.check_last_discard(round, card)
    elif round.turn.must_go_out and ending.is_bound(round):
        raise ending.bound_refusal(round)


def _check_ask(round: Round, seat: int) -> None:
    if not round.partners(seat):
        raise IllegalMove("no-asking", "You play alone, so there is nobody to ask.")
    if round.rules.ask_partner == "never":
        raise IllegalMove("no-asking", "Partners are not asked here. Go out when you can and wish to.")
    if round.turn.answer is not None:
        raise IllegalMove(
            "already-asked", f"You may ask once a turn, and the answer was {round.turn.answer}."
        )
    if round.turn.must_go_out:
        raise IllegalMove("must-go-out", "After what you have laid, you must go out whatever the answer.")
    obstacle = ending.foot_obstacle(round) or ending.cards_obstacle(
        round, round.hands[seat], round.melds_of(seat)
    )
    if obstacle:
        raise IllegalMove("cannot-go-out", f"You may ask only if you could then go out, but {obstacle}.")


def _check_no(round: Round) -> None:
    asker, rules = round.turn.seat, round.rules
    if len(round.hands[asker]) >= 2 or rules.binding_answer == "neither" or rules.short_hand != "keep-two":
        return
    # The answer may not depend on the asker's unseen card. That it can be melded, and so float, is known
    # only where no discard could have been the way out.
    surely_melds = not rules.last_discards or bool(round.books_short(round.melds_of(asker)))
    if not (rules.floating and surely_melds):
        raise IllegalMove(
            "no-way-back", "Your partner has only one card, so a no could leave no way to end the turn."
        )
