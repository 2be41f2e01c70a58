"""A round of the Canasta family as a position, and back."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from cardnight.engine.card_tracker import CardTracker
from cardnight.engine.cards import HIDDEN, Card, pack, read_cards, write_cards
from cardnight.engine.events import Event
from cardnight.engine.game import Start
from cardnight.engine.house_rules.kinds import Choice, Flag, ListOf, Number
from cardnight.engine.positions import Dealer, Position, bad_position, unseen
from cardnight.engine.shuffles import Shuffle
from cardnight.games.canasta.play import ending
from cardnight.games.canasta.play.arrivals import begin_turn, lay_out_threes, take_up_packets
from cardnight.games.canasta.play.deal import may_start_pile
from cardnight.games.canasta.play.melds import Meld, Melds, check_sequence, lay, sort_of
from cardnight.games.canasta.play.moves import Group, read_groups
from cardnight.games.canasta.play.shapes import Limits, check_wilds
from cardnight.games.canasta.play.state import IDLE_TURNS_EACH, Round, Turn
from cardnight.games.canasta.rules.cards import RED_THREES, SEQUENCE, THREES, meld_name
from cardnight.games.canasta.rules.house_rules import CanastaRules


def write_melds(melds: Melds) -> str:
    return ", ".join([write_cards(meld.cards) for meld in melds])


def write(round: Round) -> dict[str, Any]:
    rules, turn = round.rules, round.turn
    position: dict[str, Any] = {
        "turn": turn.seat,
        "phase": turn.phase,
        "hands": [write_cards(hand) for hand in round.hands],
        "feet": [write_cards(foot) for foot in round.feet],
        "melds": [write_melds(melds) for melds in round.melds],
        "threes": [write_cards(threes) for threes in round.threes],
        "discards": write_cards(reversed(round.discards)),
        "stock_size": len(round.stock),
        "choosing": list(round.choosing),
        "foot_is_new": turn.foot_is_new,
        "must_go_out": turn.must_go_out,
        "idle_turns": round.idle_turns,
        "reshuffled": round.reshuffled,
    }
    if rules.has_knee:
        position["knees"] = [write_cards(knee) for knee in round.knees]
    if rules.talon:
        position["talons"] = [write_cards(talon) for talon in round.talons]
    if rules.talon or rules.concealed is not None or rules.each_player_opens or rules.exceptions:
        position |= {"new_melds": turn.new_melds, "melded": list(round.melded)}
    if rules.exceptions or rules.empty_stock == "reshuffle-always":
        position |= {"turns": round.turns, "takers": list(round.takers), "took": turn.took}
    rare = {"pinned": list(turn.pinned), "earned": list(round.earned), "covered": round.covered}
    position |= {
        key: value
        for key, value in (
            rare | {"concealed": round.concealed, "whole_books": list(round.whole_books)}
        ).items()
        if value
    }
    if round.went_out is not None and not round.over:
        position["went_out"] = round.went_out
    return position | {
        key: value for key in ("asking", "answer") if (value := getattr(turn, key)) is not None
    }


def read(rules: CanastaRules, start: Start, position: Position, shuffle: Shuffle) -> Round:
    rules = rules.in_round(start.round)
    players, sides = start.players, rules.sides(start.players)
    hand_size, knee_size, foot_size = rules.packet_sizes
    seats = ListOf(Number(0, players - 1), 0, players)
    round = Round(
        rules,
        start,
        hands=position.each("hands", players, read_cards, unseen(hand_size)),
        knees=position.each("knees", players, read_cards, unseen(knee_size)),
        talons=position.each("talons", players, read_cards, ""),
        feet=position.each("feet", players, read_cards, unseen(foot_size)),
        melds=position.each("melds", sides, partial(_read_melds, rules), ""),
        threes=position.each("threes", sides, partial(_read_threes, rules), ""),
        stock=position.cards("stock")[::-1],
        discards=position.cards("discards", [] if rules.first_discard == "none" else [HIDDEN])[::-1],
        turn=_read_turn(rules, position, players),
        choosing=tuple(sorted(set(position.get("choosing", seats, ())))),
        idle_turns=position.number("idle_turns", 0, IDLE_TURNS_EACH * players, 0),
        reshuffled=position.flag("reshuffled"),
        went_out=position.number("went_out", 0, players - 1, None),
        turns=position.number("turns", 0, 100_000, 0),
        takers=tuple(sorted(set(position.get("takers", seats, ())))),
        earned=tuple(sorted(set(position.get("earned", seats, ())))),
        covered=position.number("covered", 0, 1000, 0),
        whole_books=position.get("whole_books", ListOf(Number(0, sides - 1), 0, 1000), ()),
        concealed=position.flag("concealed"),
    )
    round.melded = tuple(sorted(set(position.get("melded", seats, _with_older_melds(round)))))
    stock_size = position.number("stock_size", 0, 10_000, None)
    position.refuse_other_keys()
    _settle_undealt(round, stock_size)
    _check_consistent(round)

    dealer = Dealer(pack(rules.deck_count, rules.jokers), round.cards(), shuffle)
    _fill_last_card(round, dealer)
    _fill_hands(round, dealer)
    dealer.fill(round.discards, partial(may_start_pile, rules))
    for cards in (*round.hands, *round.knees, *round.feet, *round.talons):
        dealer.fill(cards)
    dealer.fill_stock(round.stock, stock_size)
    round.settle()
    for seat in range(players):
        if seat not in round.choosing:
            lay_out_threes(round, seat, "deal", keep_one=rules.keep_a_three)
    if round.turn.phase == "play" and not round.rules.packet_waits:
        take_up_packets(round)
    elif round.turn.phase == "draw" and not round.choosing:
        begin_turn(round)
    round.settle()
    _check_still_going(round)
    return round


def _settle_undealt(round: Round, stock_size: int | None) -> None:
    """The rules in force may ask for the size of the stock, which is dealt last."""
    if round.rules.exceptions:
        rules, named = round.rules, round.stock
        rest = rules.deck_count * (52 + rules.jokers) - len([*round.cards()]) + len(named)
        round.stock = [HIDDEN] * max(rest if stock_size is None else stock_size, 0)
        round.settle()
        round.stock = named


def deal_unseen(round: Round, events: Sequence[Event], shuffle: Shuffle) -> None:
    tracker, hands = CardTracker(events), {f"hand {seat}": hand for seat, hand in enumerate(round.hands)}
    tracker.place_held(hands)
    dealer = Dealer(pack(round.rules.deck_count, round.rules.jokers), round.cards(), shuffle)
    _fill_last_card(round, dealer)
    tracker.deal_restocked(dealer, round.stock, hands)
    _fill_hands(round, dealer)
    for cards in (*round.hands, *round.knees, *round.feet, *round.talons, round.stock):
        dealer.fill(cards)


def _with_older_melds(round: Round) -> list[int]:
    """The seats of the sides that opened before this turn."""
    new = {round.side(round.turn.seat): round.turn.new_melds}
    return [
        seat
        for seat in range(round.start.players)
        if len(round.melds_of(seat)) > new.get(round.side(seat), 0)
    ]


def _read_turn(rules: CanastaRules, position: Position, players: int) -> Turn:
    answer = position.get("answer", Choice(("yes", "no")), None)
    return Turn(
        seat=position.number("turn", 0, players - 1, 0),
        phase=position.choice("phase", "draw", "play"),
        foot_is_new=position.flag("foot_is_new"),
        asking=position.number("asking", 0, players - 1, None),
        answer=answer,
        must_go_out=position.flag("must_go_out")
        or (answer == "yes" and set(rules.values_of("binding_answer")) == {"both"}),
        new_melds=position.number("new_melds", 0, 1000, 0),
        took=position.flag("took"),
        pinned=position.get("pinned", ListOf(Flag(), 0, len(rules.exceptions)), ()),
    )


def _read_threes(rules: CanastaRules, text: str) -> tuple[Card, ...]:
    cards = tuple(read_cards(text))
    if not (rules.laid_threes or RED_THREES).issuperset(cards):
        which = "threes" if rules.red_threes == "lay-all" else "red threes"
        raise ValueError(f"Only {which} are laid out.")
    return cards


def _read_melds(rules: CanastaRules, text: str) -> Melds:
    """Each group is a whole meld, which play under these rules could have made."""
    limits = Limits(rules, opened=False)
    melds: Melds = ()
    # Exceptions may have allowed a meld when it was laid, and forbid it now.
    is_strict = not rules.exceptions
    for group in read_groups(text) if text.strip() else ():
        meld = Meld.of(group.cards, rules)
        if sort_of(Group(group.cards), THREES, rules.sequences, True)[0] == SEQUENCE:
            check_sequence(meld.cards, rules.longest_sequence)
        elif is_strict:
            _check_meld(limits, melds, meld)
        melds += (meld,)
    return melds


def _check_meld(limits: Limits, others: Melds, meld: Meld) -> None:
    style = limits.style(meld.rank)
    size = style.size(meld.count)
    if len(meld.cards) <= size or not meld.is_book:
        lay(limits, (), Group(meld.cards))
    elif style.takes == ("sealed", "sealed"):
        raise ValueError(f"A sealed book has {size} cards, not {len(meld.cards)}.")
    else:
        lay(limits, (), Group(meld.cards[: min(style.sizes)]))
        if "unlimited" not in style.takes:
            check_wilds(style, meld.rank, (0, 0), meld.count)
    alike = [other for other in others if other.rank == meld.rank]
    if len(alike) > style.second_meld and not style.repeat_ranks:
        raise ValueError(f"A side has only one meld of {meld_name(meld.rank)} under these rules.")
    if sum(not other.is_book for other in (*alike, meld)) > 1 + style.second_meld:
        raise ValueError(f"A side has at most one unfinished meld of {meld_name(meld.rank)}.")


def _check_consistent(round: Round) -> None:
    rules, turn = round.rules, round.turn
    if any(round.knees) and not rules.has_knee:
        raise bad_position("knees", "needs three packets: a hand, a knee and a foot.")
    if any(round.talons) and not rules.talon:
        raise bad_position("talons", "needs the house rule talon.")
    if turn.new_melds > (len(round.melds_of(turn.seat)) if turn.phase == "play" else 0):
        raise bad_position("new_melds", "is more than the seat on turn can have started.")
    if round.choosing and not rules.choose_hand:
        raise bad_position("choosing", "needs the house rule choose_hand.")
    if round.choosing and turn.phase != "draw":
        raise bad_position("choosing", 'comes before anyone draws, so phase must be "draw".')
    if not all(round.hands[seat] and round.feet[seat] for seat in round.choosing):
        raise bad_position("choosing", "names a seat without two packets.")
    if turn.asking is not None and (turn.asking not in round.partners(turn.seat) or turn.answer):
        raise bad_position("asking", "must be a partner of the seat on turn, before there is an answer.")
    if round.went_out is not None and (
        True not in rules.values_of("last_turns") or round.went_out == turn.seat
    ):
        raise bad_position("went_out", "needs the house rule last_turns, and another seat on turn.")
    if turn.must_go_out and ending.was_told_no(round):
        raise bad_position("must_go_out", 'cannot be true after the answer "no".')
    leaving = turn.asking is not None or turn.answer or turn.must_go_out
    if leaving and (turn.phase == "draw" or (ending.foot_obstacle(round) and not rules.exceptions)):
        raise bad_position("asking, answer or must_go_out", "needs a player who has drawn and may go out.")


def _fill_last_card(round: Round, dealer: Dealer) -> None:
    """A player was allowed down to one card only because that card could end the turn."""

    def ends_turn(card: Card) -> bool:
        trial = round.clone()
        trial.hands[round.turn.seat] = [card]
        return card not in round.rules.forced_threes and not ending.is_stranded(trial)

    if round.turn.phase == "play" and len(round.hands[round.turn.seat]) == 1:
        dealer.fill(round.hands[round.turn.seat], ends_turn)


def _fill_hands(round: Round, dealer: Dealer) -> None:
    threes = round.rules.forced_threes
    hands = {seat: hand for seat, hand in enumerate(round.hands) if seat not in round.choosing}
    # Late in a round the unseen threes may not all fit elsewhere. Those who may keep one then have one each.
    over = sum(hand.count(HIDDEN) for hand in hands.values()) - dealer.count(lambda card: card not in threes)
    keepers = [seat for seat, hand in hands.items() if HIDDEN in hand and not round.melds_of(seat)]
    for seat in keepers[: max(over, 0)] if round.rules.keep_a_three else ():
        dealer.fill_from(hands[seat], [*threes] * round.rules.deck_count, 1)
    for hand in hands.values():
        dealer.fill(hand, lambda card: card not in threes)


def _check_still_going(round: Round) -> None:
    turn = round.turn
    if round.over:
        raise ValueError("position: its threes use up the stock, so this round is already over.")
    rules = round.rules
    may_be_empty = rules.exceptions or not rules.three_replacements or round.went_out is not None
    for seat, hand in enumerate([] if may_be_empty else round.hands):
        if not hand and round.locked_packet(seat, round.melds_of(seat)):
            raise bad_position("hands", f"cannot be empty for seat {seat}, whose next packet is not earned.")
        just_emptied = seat == turn.seat and turn.foot_is_new  # by red threes that nothing replaced
        if (
            not hand
            and round.in_foot(seat)
            and not (rules.floating or rules.short_hand == "discard" or just_emptied)
        ):
            raise ValueError(f"position: seat {seat} has no cards, so this round is already over.")
    if turn.phase == "draw" and round.idle_turns >= IDLE_TURNS_EACH * round.start.players:
        raise bad_position("idle_turns", "has reached its limit, so this round is already over.")
    is_stranded = ending.ends_stranded if rules.may_ever_pass else ending.is_stranded
    if turn.phase == "play" and (not round.hands[turn.seat] or is_stranded(round)):
        raise ValueError(f"position: seat {turn.seat} cannot finish the turn, so this round is already over.")
