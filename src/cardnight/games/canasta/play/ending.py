"""Going out, and the rule that no move may leave a turn without an end."""

from collections.abc import Sequence

from cardnight.engine.cards import THREE, Card, without
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play.bounds import may_close, may_lay_all_but_one
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.play.ranks import Effort
from cardnight.games.canasta.play.search import Goal, Plan, plans
from cardnight.games.canasta.play.shapes import Limits
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.terms import Packet
from cardnight.games.canasta.rules.words import books_in_words, words_of


def foot_obstacle(round: Round) -> str | None:
    """Why the feet, or the moment, keep the player on turn from going out."""
    seat, rule = round.turn.seat, round.rules.foot_before_out
    if round.went_out is not None:
        return "somebody has gone out already"
    if not round.rules.may_go_out:
        return f"nobody may go out{round.rules.because('may_go_out')}"
    if not round.in_foot(seat):
        return "you have not taken up your foot"
    if rule != "none" and not all(map(round.in_foot, round.partners(seat))):
        return "every partner must have taken up their foot"
    if rule == "played" and round.turn.foot_is_new:
        return "you took up your foot only on this turn"
    return None


def must_ask(round: Round) -> bool:
    turn = round.turn
    return round.rules.ask_partner == "required" and turn.answer is None and bool(round.partners(turn.seat))


def was_told_no(round: Round) -> bool:
    return round.turn.answer == "no" and round.rules.binding_answer != "neither"


def leave_obstacle(round: Round) -> str | None:
    """Why the player on turn may not go out, whatever the cards."""
    if was_told_no(round):
        return "your partner said no"
    if (obstacle := foot_obstacle(round)) or not must_ask(round):
        return obstacle
    if round.turn.phase == "draw":
        return "your partner must agree, and is asked only after the pile is taken"
    return "you must ask your partner first"


def books_obstacle(round: Round, melds: Melds) -> str | None:
    short = round.books_short(melds)
    return f"your side still needs {books_in_words(round.rules, short)}" if short else None


def opening_goal(round: Round, melds: Melds) -> Goal:
    return Goal(minimum=None if melds else round.minimum(round.side(round.turn.seat)))


def may_skip_minimum(round: Round) -> bool:
    """Whether going out in one move would need no opening. A side without melds has not taken the pile."""
    return round.rules.out_without_minimum and round.turn.phase == "play"


def going_out_goal(round: Round, melds: Melds) -> Goal:
    rules = round.rules
    return (Goal() if may_skip_minimum(round) else opening_goal(round, melds))._replace(
        keep=(0,) if not rules.last_discards else (1,) if rules.final_discard == "required" else (0, 1),
        books=rules.books_needed(round.start.players),
        black_threes=True,
    )


def packet_goal(round: Round, melds: Melds, packet: Packet) -> Goal:
    return opening_goal(round, melds)._replace(books=round.packet_books(round.turn.seat, packet))


def first_plan(round: Round, hand: Sequence[Card], melds: Melds, goal: Goal) -> Plan | None:
    return next(plans(round.limits(melds), melds, hand, goal), None)


def _may_have_books(round: Round, hand: Sequence[Card], melds: Melds) -> bool:
    return may_close(round.rules, melds, hand, round.rules.books_needed(round.start.players))


def way_out(round: Round, hand: Sequence[Card], melds: Melds) -> Plan | None:
    """Melds after which only the final discard is left, if that. They need no one's leave."""
    rules = round.rules
    if not rules.forced_threes.isdisjoint(hand):
        return None  # a three that was kept can be neither melded nor discarded
    if not (may_lay_all_but_one(rules, melds, hand) and _may_have_books(round, hand, melds)):
        return None
    goal = going_out_goal(round, melds)
    if (
        len(hand) <= 1
        and len(hand) in goal.keep
        and rules.last_discards.issuperset(hand)
        and not round.books_short(melds)
    ):
        return ()
    effort = Effort()
    found = (_way_out(limits, melds, hand, goal, effort) for limits in round.all_limits(melds))
    return next((plan for plan in found if plan is not None), None)


def _way_out(limits: Limits, melds: Melds, hand: Sequence[Card], goal: Goal, effort: Effort) -> Plan | None:
    allowed, plan = limits.rules.last_discards, next(plans(limits, melds, hand, goal, effort), None)
    if plan is None or allowed.issuperset(without(hand, (card for group in plan for card in group.cards))):
        return plan
    # That one keeps a card that cannot be the last discard, so each that can is set aside in turn.
    kept = [list[Card]()] * (0 in goal.keep) + [[card] for card in sorted(allowed.intersection(hand))]
    every = goal._replace(keep=(0,))
    return next(
        (plan for aside in kept for plan in plans(limits, melds, without(hand, aside), every, effort)), None
    )


def way_to_float(round: Round, hand: Sequence[Card], melds: Melds) -> Plan | None:
    if not (round.rules.floating and may_lay_all_but_one(round.rules, melds, hand)):
        return None
    return first_plan(round, hand, melds, opening_goal(round, melds)._replace(keep=(0,)))


def way_to_packet(round: Round, hand: Sequence[Card], melds: Melds, packet: Packet) -> Plan | None:
    """Melds that earn a packet which is locked."""
    return next(
        filter(None, plans(round.limits(melds), melds, hand, packet_goal(round, melds, packet))), None
    )


def packet_refusal(round: Round, packet: Packet) -> IllegalMove:
    words, kind = words_of(round.rules), round.rules.packet_book
    book = words.book if kind == "any" else f"{getattr(words, kind)} {words.book}"
    causes = {"opening": "your side's opening", "own-book": f"a {book} that you close"}
    cause = causes.get(packet.comes, f"your side's {'first' if packet.books == 1 else 'second'} {book}")
    return IllegalMove(
        "knee-first",
        f"Your hand cannot be emptied until {cause} brings your {packet.name}. "
        "Keep one card to discard and one to hold.",
    )


def is_bound(round: Round) -> bool:
    """Whether the player on turn has to go out.

    A position may deal such a player new cards for `??`. If they hold no way out, the promise lapses.
    """
    seat = round.turn.seat
    return round.turn.must_go_out and way_out(round, round.hands[seat], round.melds_of(seat)) is not None


def bound_refusal(round: Round) -> IllegalMove:
    cause = "You laid cards as only a player who goes out may"
    if round.turn.answer == "yes" and round.rules.binding_answer == "both":
        cause = "Your partner said yes"
    elif (
        any(meld.rank == THREE for meld in round.melds_of(round.turn.seat)) and not round.rules.melded_threes
    ):
        cause = "You melded black threes"
    return IllegalMove(
        "must-go-out", f"{cause}, so you must go out on this turn. After this move you could not."
    )


def cards_obstacle(round: Round, hand: Sequence[Card], melds: Melds) -> str | None:
    """Why these cards and melds hold no way out."""
    if way_out(round, hand, melds) is not None:
        return None
    books_only = going_out_goal(round, melds)._replace(keep=Goal().keep)
    if not _may_have_books(round, hand, melds) or (
        round.books_short(melds) and first_plan(round, hand, melds, books_only) is None
    ):
        return books_obstacle(round, melds)
    if not round.rules.forced_threes.isdisjoint(hand):
        return "you must first lay out your three"
    if not hand:
        return "you must keep a card for the final discard"
    if not round.rules.last_discards:
        return "you must meld every card, with no final discard"
    if len(hand) == 1:
        return f"a last card cannot be discarded{round.rules.for_move(card=hand[0]).because('final_discard')}"
    return "you could not get rid of all your cards"


def spare_cards(round: Round) -> int:
    """How many cards the player on turn can part with, whichever they are, and still finish the turn."""
    seat = round.turn.seat
    if round.turn.must_go_out or round.rules.has_floors:
        return 0
    return len(round.hands[seat]) - cards_to_keep(round)


def cards_to_keep(round: Round) -> int:
    """After melding, unless the melds go out or earn a packet."""
    seat = round.turn.seat
    knee = round.knees[seat]
    return round.rules.cards_kept[not knee] if knee or round.feet[seat] else 2


def _check_packet(round: Round, hand: Sequence[Card], melds: Melds) -> None:
    """Of a player with a packet still down, and under two cards left."""
    seat = round.turn.seat
    if locked := round.locked_packet(seat, melds):
        if not (hand and (round.rules.short_hand == "pass" or way_to_packet(round, hand, melds, locked))):
            raise packet_refusal(round, locked)
    elif not hand and (packet := round.next_packet(seat)) and packet.comes == "discard":
        raise IllegalMove(
            "foot-by-discard", f"You reach your {packet.name} only by a discard, so keep a card to throw."
        )


def check_finish(
    round: Round, hand: Sequence[Card], melds: Melds, laid_threes: bool, binds: bool = False
) -> None:
    """Refuse a meld or take after which the turn could not be finished. One that `binds` must go out."""
    is_last, in_foot = round.went_out is not None, round.in_foot(round.turn.seat)
    if len(hand) < 2 and not (in_foot or is_last):
        _check_packet(round, hand, melds)
    keeps_enough = (
        len(hand) >= 2 or is_last or not in_foot or (bool(hand) and round.rules.short_hand != "keep-two")
    )
    if keeps_enough and not (laid_threes or binds or round.turn.must_go_out):
        return
    cause = foot_obstacle(round) or cards_obstacle(round, hand, melds) or leave_obstacle(round)
    if cause is None:
        return
    if is_bound(round):
        raise bound_refusal(round)
    if laid_threes:
        raise IllegalMove("threes-only-going-out", f"Black threes are melded only to go out, and {cause}.")
    if binds:
        raise IllegalMove("cannot-go-out", f"These cards may be laid only to go out, and {cause}.")
    if keeps_enough or way_to_float(round, hand, melds) is not None:
        return
    if not hand and not round.books_short(melds) and round.rules.final_discard == "required":
        raise IllegalMove("final-discard-required", "You go out by a discard, so keep a card to throw.")
    raise IllegalMove(
        "keep-two-cards", f"Keep two cards, one to discard and one to hold. You cannot go out: {cause}."
    )


def check_last_discard(round: Round, card: Card) -> None:
    """Raises unless it would go out."""
    if cause := books_obstacle(round, round.melds_of(round.turn.seat)) or leave_obstacle(round):
        raise IllegalMove("cannot-go-out", f"Discarding your last card would go out, but {cause}.")
    if card not in round.rules.last_discards:
        when = round.rules.for_move(card=card).because("final_discard")
        raise IllegalMove(
            "final-discard-forbidden",
            f"You go out by melding your last card, not by a discard{when and ','}{when}.",
        )


def is_stranded(round: Round) -> bool:
    """Whether the player on turn, having drawn, can neither discard nor meld a way to the turn's end."""
    seat = round.turn.seat
    hand = round.hands[seat]
    if len(hand) != 1 or round.threes_held(seat) or round.went_out is not None:
        return not hand
    melds = round.melds_of(seat)
    if not round.in_foot(seat):
        locked = round.locked_packet(seat, melds)
        return locked is not None and way_to_packet(round, hand, melds, locked) is None
    if round.rules.short_hand == "discard":
        return False
    # Asking does not stand in the way: a partner cannot say no to a player with one card.
    may_leave = foot_obstacle(round) is None and not was_told_no(round)
    if may_leave and way_out(round, hand, melds) is not None:
        return False
    return way_to_float(round, hand, melds) is None


def may_pass(round: Round) -> bool:
    """Whether the player on turn may keep a last card. Whatever the rules, one who is stranded may."""
    seat = round.turn.seat
    if (
        len(round.hands[seat]) != 1
        or not round.rules.forced_threes.isdisjoint(round.hands[seat])
        or is_bound(round)
    ):
        return False
    is_held_up = round.in_foot(seat) or round.locked_packet(seat, round.melds_of(seat)) is not None
    return (round.rules.short_hand == "pass" and is_held_up) or is_stranded(round)


def ends_stranded(round: Round) -> bool:
    """Whether the round ends here, because a short stock has left the player on turn without a move."""
    return (
        not round.stock and is_stranded(round) and not (round.rules.short_hand == "pass" and may_pass(round))
    )
