"""Counts the cards in a seat's view into a `Board`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cardnight.engine.card_tracker import CardTracker
from cardnight.engine.cards import CARDS, HIDDEN, JOKER_CARD, NO_RANK, THREE, TWO, Card, pack
from cardnight.engine.events import Event
from cardnight.games.canasta.bots import danger
from cardnight.games.canasta.bots.board import (
    ANY_MELD,
    PAIR,
    PAIR_OR_MELD,
    RANKS,
    RED_THREE,
    Board,
    Rank,
    Seat,
    Side,
)
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.play import ending, pile
from cardnight.games.canasta.play.effects import may_reshuffle
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.play.shapes import Limits
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import (
    CARD_NAMES,
    LONGEST_BOOK,
    MELD_RANK,
    NATURAL_RANKS,
    RED_THREES,
    SEQUENCE,
    THREES,
    WILD,
)
from cardnight.games.canasta.rules.house.tables import OWN_KINDS
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.terms import MeldKind

# Where a card is counted in a board.
PLACE = tuple(RED_THREE if card in RED_THREES else MELD_RANK[card] for card in CARDS)
# In place of a minimum that is a whole book, which the planner leaves to the engine's search.
OUT_OF_REACH = 10**6

_NEEDS = {"pair-or-meld": PAIR_OR_MELD, "any": ANY_MELD}  # the others are planned as for a pair
Terms = tuple[int, int, int, bool, int, int, bool, list[int], int, int, int, bool]  # a `Rank`'s first fields


def _bonus(rules: CanastaRules, kind: MeldKind, rank: int) -> int:
    """Of a book, with the family's own lines that always count it."""
    points: int = kind.bonus
    for line in rules.lines:
        is_of_rank = not line["cards"] or rank in map(
            MELD_RANK.__getitem__, CARD_NAMES.members(line["cards"])
        )
        if (
            line["each"] == "book"
            and is_of_rank
            and not line["when"]
            and kind.name in (line["kinds"] or [kind.name])
        ):
            points += line["points"]
    return points


@lru_cache(maxsize=64)
def _rank_terms(rules: CanastaRules) -> list[Terms]:
    terms: list[Terms] = []
    for rank in range(RANKS):
        value, none = rules.card_values[(TWO if rank == WILD else rank) * 4], [0] * (LONGEST_BOOK + 1)
        style, (clean, dirty) = Limits(rules, True).style(rank), rules.kinds_by_rank[rank]
        book = max(style.sizes)
        shape = book, style.smallest, set(style.takes) != {"sealed"}
        if rank in NATURAL_RANKS:
            name, most = OWN_KINDS.get(rank, ""), [*map(style.most_wilds, range(LONGEST_BOOK + 1))]
            in_book = max(wilds for wilds in range(book) if wilds <= most[book - wilds])
            penalties = rules.unfinished_penalty.get(name, 0), rules.held_penalty.get(name, 0)
            bonuses, is_own = (
                (max(_bonus(rules, clean, rank), 1), _bonus(rules, dirty, rank)),
                "clean" not in (clean.name, *clean.counts_as),
            )
            stays_clean = style.stays_clean or style.starts_dirty
            terms.append((value, *bonuses, is_own, *penalties, stays_clean, most, in_book, *shape))
        elif rank == WILD:
            bonus = max(clean.bonus, 1) * rules.wild_melds
            terms.append((value, bonus, 0, True, rules.unfinished_penalty["wild"], 0, False, none, 0, *shape))
        else:
            held = rules.black_three_held if rank == THREE else rules.red_three_held
            terms.append((-held, 0, 0, False, 0, 0, False, none, 0, *shape))
    return terms


@lru_cache(maxsize=64)
def _pack_counts(decks: int, jokers: int) -> Counter[int]:
    return Counter(PLACE[card] for card in pack(decks, jokers))


def read(round: Round, seat: int, events: Sequence[Event], weights: Weights) -> Board:
    rules, players = round.rules, round.start.players
    seats = [
        Seat(
            len(round.hands[each]) + len(round.talons[each]),
            len(round.knees[each]) + len(round.feet[each]),
            round.locked_packet(each, round.melds_of(each)) is not None
            or (bool(round.knees[each]) and rules.later_packets[0].is_earned),
        )
        for each in range(players)
    ]
    reach = len(round.stock) + len(round.discards) if pile.takes_whole_pile(round, seat) else rules.pile_take
    reach = OUT_OF_REACH if reach == "all" else reach
    is_last = round.went_out is not None
    packet = round.next_packet(seat)
    board = Board(
        [Rank(*terms) for terms in _rank_terms(rules)],
        [read_side(round, side, melds) for side, melds in enumerate(round.melds)],
        seats,
        players,
        round.sides,
        seat,
        book=rules.book_size,
        draws=rules.cards_drawn(round.start.round),
        joker_value=rules.card_values[JOKER_CARD],
        going_out=rules.going_out,
        reach=reach,
        pile_needs=ANY_MELD if pile.takes_whole_pile(round, seat) else _NEEDS.get(rules.pile_needs, PAIR),
        may_freeze=rules.may_freeze,
        wild_melds=rules.wild_melds,
        wild_meld_first=rules.wild_meld_first,
        naturals_before_wilds=rules.naturals_before_wilds,
        books_grow=any(terms[-1] for terms in _rank_terms(rules)),
        repeat_ranks=rules.repeat_ranks,
        clean_to_open=rules.clean_to_open,
        top_card_opens=rules.top_card_opens,
        may_end_melding=rules.final_discard != "required",
        may_end_discarding=bool(rules.last_discards),
        melds_black_threes=rules.black_threes_go_out is True,
        floats=is_last or (rules.floating and ending.leave_obstacle(round) is not None),
        foot_by_discard=packet is not None and packet.comes == "discard",
        stock=0 if is_last else len(round.stock) + len(round.discards) * may_reshuffle(round),
        pile=len(round.discards),
        pile_wilds=sum(PLACE[card] == WILD for card in round.discards[-reach:]),
        pile_threes=sum(card in THREES for card in round.discards[-reach:]),
        drawing=round.turn.phase == "draw",
        frozen=pile.frozen_by(round) is not None,
        laps=round.turns // players,
        warned=any(event.seat == seat and event.move.verb == "no" for event in _since_turn(events, seat)),
    )
    if weights.remembers:
        _remember(board, weights, rules, events)
    seen = Counter(map(PLACE.__getitem__, round.cards()))
    dead, counts = round.dead_ranks(), _pack_counts(rules.deck_count, rules.jokers)
    for rank, line in enumerate(board.ranks):
        known = sum(each.known[rank] for each in seats)
        line.unseen, line.dead = max(counts[rank] - seen[rank] - known, 0), rank in dead
    board.ranks[WILD].barred = not rules.wild_discards
    hold(board, round.hands[seat])
    return board


def hold(board: Board, hand: Sequence[Card]) -> None:
    for line in board.ranks:
        line.held = 0
    for card in hand:
        if card != HIDDEN:
            board.ranks[PLACE[card]].held += 1
    board.jokers = hand.count(JOKER_CARD)


def read_side(round: Round, index: int, melds: Melds) -> Side:
    rules, minimum, short = round.rules, round.minimum(index), round.books_short(melds, index)
    is_owed = (
        rules.each_player_opens
        and round.side(round.turn.seat) == index
        and not round.has_melded(round.turn.seat)
    )
    side = Side(
        bool(melds) and not (is_owed and minimum != "book"), OUT_OF_REACH if minimum == "book" else minimum
    )
    side.short_clean, side.short_dirty = short.get("clean", 0), short.get("dirty", 0)
    side.short_any = short.get("any", 0) + short.get("sequence", 0)
    for name in short.keys() - {"clean", "dirty", "any", "sequence"}:
        # A kind for several ranks is sought in the one that is furthest on.
        sizes = {meld.rank: len(meld.cards) for meld in melds if not meld.is_book}
        rank = max(sorted(rules.meld_kinds[name].ranks), key=lambda rank: sizes.get(rank, 0), default=THREE)
        side.short_of[rank] += short[name]
    for meld in melds:
        if meld.rank in (SEQUENCE, THREE):
            continue
        wilds = 0 if meld.rank == WILD else meld.wilds
        naturals = len(meld.cards) - wilds
        if not meld.is_book:
            side.naturals[meld.rank], side.wilds[meld.rank] = naturals, wilds
            continue
        side.books[meld.rank] += 1
        if wilds and Limits(rules, True).style(meld.rank).grows(meld.count, (0, 1)):
            side.book_room[meld.rank] = max(
                Limits(rules, True).style(meld.rank).most_wilds(naturals) - wilds, 0
            )
    return side


def _since_turn(events: Sequence[Event], seat: int) -> Iterable[Event]:
    for event in reversed(events):
        if event.seat == seat and event.move.verb == "discard":
            return
        yield event


def _remember(board: Board, weights: Weights, rules: CanastaRules, events: Sequence[Event]) -> None:
    """The cards that the others were seen to take, and the ranks that the next player seems to lack."""
    takers = {event.seat for event in events if event.move.verb == "take"} - {board.seat}
    held = CardTracker(event for event in events if event.seat in takers).held
    for taker in takers:
        for card in held[f"hand {taker}"]:
            board.seats[taker].known[PLACE[card]] += 1
    following = (board.seat + 1) % board.players
    seat, top = board.seats[following], NO_RANK
    danger.received(seat, rules.packets[0])
    hand, theirs = f"hand {following}", f"meld {following % board.side_count} "
    melds: dict[str, list[Card]] = {}
    for event in events:
        if event.seat == following and event.move.verb == "draw" and melds and top != NO_RANK:
            seat.fresh[top] *= weights.after_pass
        for each in event.transfers:
            if each.target == "discards":
                top = PLACE[each.cards[-1]]
                if each.source == hand:
                    seat.fresh[top] *= weights.after_discard
                    for cards in (cards for cards in melds.values() if len(cards) < board.book):
                        seat.fresh[PLACE[cards[0]]] *= weights.after_turn
            elif each.target.startswith(theirs):
                melds.setdefault(each.target, []).extend(each.cards)
                if each.source == hand:
                    seat.fresh[PLACE[each.cards[0]]] *= weights.after_meld
            elif each.target == hand and each.source != "discards":
                receive = danger.took_up_foot if each.source.startswith("foot") else danger.received
                receive(seat, len(each.cards))
