"""One round of a game of the Canasta family."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Annotated

from cardnight.engine.cards import HIDDEN, Card, read_cards, write_cards
from cardnight.engine.game import Start
from cardnight.engine.snapshots import Codec, added
from cardnight.games.canasta.play.melds import Meld, Melds, books_short, count_books, spare_ranks
from cardnight.games.canasta.play.shapes import Limits, usual_limits
from cardnight.games.canasta.play.situation import know
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, in_order
from cardnight.games.canasta.rules.house.melds import Minimum
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.terms import Packet

IDLE_TURNS_EACH = 20
MOST_TURNS_EACH = 200  # after which the pile is not shuffled in again

Packets = list[list[Card]]  # by seat
_ANY_RULES = CanastaRules()  # until `adopt_rules` has read a stored meld by the round's own
_MELD_AS_TEXT = Codec(
    lambda meld: write_cards(meld.cards), lambda text: Meld.of(read_cards(text), _ANY_RULES)
)


@dataclass(frozen=True, slots=True)
class Turn:
    """What has happened in this turn so far."""

    seat: int
    phase: str = "draw"
    foot_is_new: bool = False
    asking: int | None = None  # the partner whose answer is awaited
    answer: str | None = None  # once it is known: "yes" from all, or "no"
    must_go_out: bool = False
    new_melds: int = 0  # started on this turn: the last so many of the side's
    took: bool = added(False)  # it began with the pile
    # The exceptions that held when the player gave up the plain way to end the turn. They hold until it ends.
    pinned: tuple[bool, ...] = added(())


# Turns cannot change and few differ, so the common ones are made once.
turn_of = lru_cache(maxsize=4096)(Turn)


@dataclass(slots=True)
class Round:
    rules: CanastaRules  # those in force for the player on turn
    start: Start
    hands: Packets
    knees: Packets
    feet: Packets
    talons: Packets
    melds: list[tuple[Annotated[Meld, _MELD_AS_TEXT], ...]]  # by side
    threes: list[tuple[Card, ...]]  # by side
    # The top of each pile is its last card.
    stock: list[Card]
    discards: list[Card]
    turn: Turn
    choosing: tuple[int, ...] = ()
    idle_turns: int = 0  # since the stock last shrank
    reshuffled: bool = False
    # Seats that melded on an earlier turn, or have added to a meld from one.
    melded: tuple[int, ...] = ()
    went_out: int | None = None
    special: str | None = None  # the special hand with which the player on turn ended the round
    over: bool = False
    turns: int = added(0)  # finished so far, by all seats together
    takers: tuple[int, ...] = added(())  # seats that have taken the pile
    earned: tuple[int, ...] = added(())  # seats whose own book has earned a packet that is still down
    covered: int = added(0)  # cards at the bottom of the pile that do not freeze it
    whole_books: tuple[int, ...] = added(())  # the side of each that was laid in one move, where that scores
    concealed: bool = added(False)  # how the player went out, where others play on after it

    def settle(self) -> None:
        """Put the rules in force that hold now."""
        if self.rules.exceptions:
            self.rules = self.rules.in_force(partial(know, self, self.turn.seat), pinned=self.turn.pinned)

    def adopt_rules(self) -> None:
        """Read the melds again by the rules, which may have been changed."""
        rules = self.rules.in_round(self.start.round)
        self.melds = [tuple([Meld.of(meld.cards, rules) for meld in melds]) for melds in self.melds]
        self.settle()

    def rules_of(self, seat: int) -> CanastaRules:
        """Those in force for a seat, as the table stands."""
        if seat == self.turn.seat or not self.rules.exceptions:
            return self.rules
        return self.rules.in_force(partial(know, self, seat))

    def rules_of_side(self, side: int) -> CanastaRules:
        """For its player who is next on turn."""
        seat = self.turn.seat
        return self.rules_of((seat + (side - seat) % len(self.melds)) % self.start.players)

    @property
    def sides(self) -> int:
        return len(self.melds)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.over:
            return ()
        return self.choosing or (self.turn.seat if self.turn.asking is None else self.turn.asking,)

    def side(self, seat: int) -> int:
        return seat % len(self.melds)

    def melds_of(self, seat: int) -> Melds:
        return self.melds[seat % len(self.melds)]

    def partners(self, seat: int) -> list[int]:
        """In the order of play after this seat."""
        players = self.start.players
        return [(seat + step) % players for step in range(self.sides, players, self.sides)]

    def in_foot(self, seat: int) -> bool:
        return not (self.knees[seat] or self.feet[seat])

    def has_melded(self, seat: int) -> bool:
        return seat in self.melded or (seat == self.turn.seat and self.turn.new_melds > 0)

    def has_own_book(self) -> bool:
        """Whether the player on turn has laid a whole book on this turn."""
        melds = self.melds_of(self.turn.seat)
        return any(meld.is_book for meld in melds[len(melds) - self.turn.new_melds :])

    def next_packet(self, seat: int) -> Packet | None:
        if self.knees[seat] or self.feet[seat]:
            return self.rules_of(seat).later_packets[not self.knees[seat]]
        return None

    def packet_books(self, seat: int, packet: Packet) -> dict[str, int]:
        """The books that the side must have for this packet."""
        kind, made = self.rules.packet_book, count_books(self.melds_of(seat))
        if packet.comes != "own-book":
            return {kind: packet.books}
        counted = [
            count
            for name, count in made.items()
            if name == kind or (kind == "any" and self.rules.meld_kinds[name].counts)
        ]
        return {kind: sum(counted) + 1}

    def locked_packet(self, seat: int, melds: Melds) -> Packet | None:
        """The seat's next packet, if these melds of its side have not earned it."""
        packet = self.next_packet(seat)
        if packet is None or not packet.is_earned or seat in self.earned:
            return None
        if packet.comes == "opening":
            return None if melds else packet
        if packet.comes == "own-book" and melds == self.melds_of(seat):
            return packet
        return (
            packet if books_short(self.rules, self.packet_books(seat, packet), count_books(melds)) else None
        )

    def dead_ranks(self) -> frozenset[int]:
        if not self.rules.dead_ranks:
            return frozenset()
        closed = (meld.rank for melds in self.melds for meld in melds if meld.is_book)
        return frozenset(closed).intersection(NATURAL_RANKS)

    def limits(self, melds: Melds) -> Limits:
        """For the next move of a side that has these melds."""
        rules = self.rules
        if not (rules.exceptions or rules.dead_ranks):
            return usual_limits(rules)[bool(melds)]
        if "spare_book" in rules.asked:
            spare = spare_ranks(rules, rules.books_needed(self.start.players), melds)
            return Limits(rules, bool(melds), self.dead_ranks(), spare)
        return Limits(rules, bool(melds), self.dead_ranks())

    def all_limits(self, melds: Melds) -> list[Limits]:
        """Those, and any others that hold for a player who goes out."""
        limits = self.limits(melds)
        return [limits, limits._replace(going_out=True)] if "going_out" in self.rules.asked else [limits]

    def threes_held(self, seat: int) -> list[Card]:
        """Those of a kind that is laid out, in the order they came."""
        hand, threes = self.hands[seat], self.rules.laid_threes
        return [] if threes.isdisjoint(hand) else [card for card in hand if card in threes]

    def minimum(self, side: int) -> Minimum:
        rules = self.rules_of_side(side) if self.rules.exceptions else self.rules
        minimum = rules.minimum(self.start.round, self.start.totals[side])
        if rules.threes_open and minimum != "book":
            return max(minimum - len(self.threes[side]) * max(rules.red_three_laid, 0), 0)
        return minimum

    def books_short(self, melds: Melds, side: int | None = None) -> dict[str, int]:
        """By default for the side on turn."""
        rules = self.rules if side is None else self.rules_of_side(side)
        return books_short(rules, rules.books_needed(self.start.players), count_books(melds))

    def cards(self) -> Iterator[Card]:
        packets = chain(self.hands, self.knees, self.feet, self.talons)
        melded = [meld.cards for melds in self.melds for meld in melds]
        return chain(*packets, *self.threes, self.stock, self.discards, *melded)

    def clone(self) -> "Round":
        hands, knees, feet, talons = map(_copied, (self.hands, self.knees, self.feet, self.talons))
        return self._with(hands, knees, feet, talons, self.stock[:])

    def seen_by(self, seat: int | None) -> "Round":
        talons, stock = _face_down(self.talons), [HIDDEN] * len(self.stock)
        if self.over:  # the cards that count are laid open
            hands, knees, feet = ([*map(in_order, each)] for each in (self.hands, self.knees, self.feet))
            return self._with(hands, knees, feet, talons, stock)
        hands, knees, feet = map(_face_down, (self.hands, self.knees, self.feet))
        if seat is not None:
            hand, foot = self.hands[seat], self.feet[seat]
            if seat in self.choosing:
                hands[seat][0] = hand[0]
            else:
                hands[seat] = in_order(hand)
            if not (hand or self.knees[seat] or self.locked_packet(seat, self.melds_of(seat))):
                feet[seat] = in_order(foot)
            elif foot and self.rules.choose_hand:
                feet[seat][0] = foot[0]
        return self._with(hands, knees, feet, talons, stock)

    def _with(
        self, hands: Packets, knees: Packets, feet: Packets, talons: Packets, stock: list[Card]
    ) -> "Round":
        """These cards, and a copy of all that lies open."""
        return Round(
            self.rules,
            self.start,
            hands,
            knees,
            feet,
            talons,
            self.melds[:],
            self.threes[:],
            stock,
            self.discards[:],
            self.turn,
            self.choosing,
            self.idle_turns,
            self.reshuffled,
            self.melded,
            self.went_out,
            self.special,
            self.over,
            self.turns,
            self.takers,
            self.earned,
            self.covered,
            self.whole_books,
            self.concealed,
        )


def _copied(packets: Packets) -> Packets:
    return [*map(list.copy, packets)]


def _face_down(packets: Packets) -> Packets:
    return [[HIDDEN] * len(cards) for cards in packets]
