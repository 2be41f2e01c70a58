"""The sheet's sentences on the deal, a turn, the pile and the packets."""

from collections.abc import Iterator

from cardnight.engine.words import counted
from cardnight.games.canasta.play.deal import unfit_first_discards
from cardnight.games.canasta.play.state import MOST_TURNS_EACH
from cardnight.games.canasta.rules.cards import CARD_NAMES, THREES
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.terms import Packet
from cardnight.games.canasta.rules.wording import figures
from cardnight.games.canasta.rules.words import words_of

_FIRST_DISCARD = {
    "bury": "it is buried in the stock and another is turned",
    "bury-more": "it is buried and another is turned",
    "cover": "it stays and another is turned onto it",
}
_EMPTY_STOCK = {
    "end": "A draw that finds too few cards in the stock ends the round, and nobody goes out.",
    "reshuffle": (
        "Once a round, when a draw finds too few cards, all discards but the top one are shuffled "
        "and put under the stock. If it runs out again, the round ends and nobody goes out."
    ),
    "reshuffle-always": (
        "Whenever a draw finds too few cards, all discards but the top one are shuffled and put under the "
        f"stock. If that is not enough, or after {MOST_TURNS_EACH} turns each, the round ends and "
        "nobody goes out."
    ),
    "play-on": (
        "The stock's last card is a full draw. After that, play goes on while each player takes the pile, "
        "and a draw ends the round."
    ),
}
_PILE_NEEDS = {
    "pair-or-meld": "Once your side has opened, adding the top card to its unfinished meld is enough too.",
    "any": "Once your side has opened, any legal meld of the top card is enough.",
}
_WITH_THE_TOP = {
    "pair": "You need two naturals of the top card's rank in your hand, and must meld all three at once.",
    "pair-or-wild": (
        "You need two naturals of the top card's rank, or one and a wild, and must meld all three at once."
    ),
    "natural": "You need one natural of the top card's rank in your hand, and must meld both at once.",
    "three": "You need three naturals of the top card's rank in your hand, and must meld all four at once.",
}
_TO_OPEN = {
    "pair": "two naturals",
    "pair-or-meld": "two naturals, having no meld to add to",
    "pair-or-wild": "two naturals, or one and a wild",
    "natural": "one natural",
    "three": "three naturals",
    "any": "any legal meld",
}
_UNMELDED = {
    "pair": "With two naturals of its rank in your hand, you may also take the pile and meld nothing.",
    "free": "You may also take the pile and meld nothing, whatever you hold.",
}


def deal(rules: CanastaRules, players: int) -> Iterator[str]:
    if rules.sides(players) < players:
        yield f"The {players} players make {rules.teams} teams, or sides, with partners sitting apart."
    else:
        yield f"Each of the {players} players is a side of their own."
    jokers = f" and {counted(rules.deck_count * rules.jokers, 'joker')}" if rules.jokers else ""
    yield f"Shuffle {counted(rules.deck_count, 'deck')}{jokers}."
    yield f"{'Twos and jokers' if rules.jokers else 'Twos'} are wild. Fours up to aces are naturals."
    hand, knee, foot = rules.packet_sizes
    others = f" and a foot of {foot}, which stays face down" if foot else ""
    others = f", a knee of {knee} and a foot of {foot}. The knee and foot stay face down" if knee else others
    yield f"Each player gets a hand of {hand} cards{others}."
    if rules.choose_hand:
        yield "You first see the top card of both packets, and choose which is your hand."
    if rules.hand_by_card != "no":
        yield f"The packet with the {rules.hand_by_card.replace('st', 'r')} first card is your hand."
    if rules.first_discard == "none":
        yield "The rest are the stock, and the discard pile starts empty."
    else:
        yield "One card is turned up to start the discard pile, and the rest are the stock."
    if rules.first_discard in _FIRST_DISCARD and (unfit := unfit_first_discards(rules)):
        yield f"If that card is {CARD_NAMES.say(unfit)}, {_FIRST_DISCARD[rules.first_discard]}."
    if rules.first_discard == "cover" and rules.may_freeze and not rules.covered_cards_freeze:
        yield "A card that is covered so does not freeze the pile."
    yield "Play goes clockwise, and the start moves one seat to the left with each round."


def turn(rules: CanastaRules, players: int) -> Iterator[str]:
    draws = figures.by_round(rules, [counted(count, "card") for count in rules.draws])
    yield f"First draw {'' if draws[1:] else draws[0][1] + ' '}from the stock, or take the pile."
    if draws[1:]:
        yield f"The draw is {'; '.join(f'{cards} in {when}' for when, cards in draws)}."
    if rules.draw_top:
        yield "The top discard may be one of the cards that you draw."
    only = "" if rules.wild_discards else " only if nothing else can be"
    yield f"Then meld if you wish, and end your turn by discarding one card. A wild may be discarded{only}."
    if rules.discards == "last-resort" and rules.asks_of_moves:
        yield "A card may be discarded only if nothing else can be."
    if rules.guard_empty_pile:
        dead = ", and no dead rank while you hold a live natural other than those" * rules.dead_ranks
        yield f"Onto an empty pile, throw no ace or seven while you hold another natural{dead}."
    yield _EMPTY_STOCK[rules.empty_stock]
    if rules.short_draw and rules.empty_stock != "play-on":
        yield "The stock's last cards are a full draw, however few."
    if rules.empty_stock == "play-on" and rules.pile_needs in _PILE_NEEDS:
        frozen = ", unless it is frozen" * rules.may_freeze
        yield f"With no stock, you must take a pile whose top card fits your side's meld{frozen}."
    yield "A round in which the stock has not shrunk for 20 turns each is scored as it lies."


def pile(rules: CanastaRules, players: int) -> Iterator[str]:
    if not rules.may_take_pile:
        yield "The pile cannot be taken."
        if True not in rules.values_of("may_take_pile"):
            return
    usual = rules.pile_needs if rules.pile_needs in _WITH_THE_TOP else "pair"
    yield _WITH_THE_TOP[usual]
    if rules.closed_books == "sealed" and not rules.repeat_ranks:
        dead = ", or the rank is dead" * rules.dead_ranks
        yield (
            f"A pair is no use if your side's meld of that rank has {rules.book_size - 2} cards or "
            f"more{dead}."
        )
    if rules.pile_needs in _PILE_NEEDS:
        yield _PILE_NEEDS[rules.pile_needs]
    if rules.pile_needs_to_open not in (None, usual) and rules.pile_before_opening:
        yield (
            f"Before your side has opened, the top card needs {_TO_OPEN[rules.pile_needs_to_open or usual]}."
        )
    if rules.take_unmelded in _UNMELDED:
        yield _UNMELDED[rules.take_unmelded]
    if rules.pile_take == "all":
        yield "You get the whole pile."
    elif rules.pile_take == 1:
        yield "You get only that card."
    else:
        yield f"You get the top {rules.pile_take} cards, counting that one, or all if there are fewer."
    if rules.take_draws:
        yield f"You also get {counted(rules.take_draws, 'card')} from the stock."
    if rules.foot_takes_whole_pile and rules.has_foot:
        yield "A player in the foot gets the whole pile, for any legal meld of its top card."
    elif rules.foot_takes_whole_pile:
        yield "In fact any legal meld of the top card will always do, and gives the whole pile."
    if rules.may_freeze:
        yield (
            f"{CARD_NAMES.say(rules.freezing_cards).capitalize()} in the pile freezes it, and is laid "
            "sideways. "
            "A frozen pile always needs the two naturals."
        )
        if rules.take_unfreezes and rules.pile_take != "all":
            yield "A take ends the freeze, even if that card stays in the pile."
    if not rules.pile_before_opening:
        yield "Your side must have opened first."
    elif rules.top_card_opens:
        below = ", but those below it do not" * (rules.pile_take != 1 and not rules.buried_cards_meld)
        yield f"You may open this way. The top card counts toward the minimum{below}."
    else:
        yield "You may take it as you open, but the opening must be complete without the top card."
    if rules.buried_cards_meld and (rules.pile_take != 1 or rules.foot_takes_whole_pile):
        yield "The cards below the top one may be laid with it, and count toward the minimum."
    three_blocks = rules.three_blocks_pile or not rules.melded_threes
    if rules.wild_melds and not rules.wild_blocks_pile:
        is_easier = {rules.pile_needs, rules.pile_needs_to_open} & {
            "pair-or-meld",
            "natural",
            "any",
        } or rules.foot_takes_whole_pile
        wild = (
            "needs two more just like it,"
            if rules.wild_needs_pair or not is_easier
            else "is taken like any card,"
        )
        yield (
            "A three on top blocks the pile. " * three_blocks
            + f"A wild on top {wild} for your meld of wilds."
        )
    else:
        three_on_top = rules.forced_threes != THREES or rules.first_discard in ("bury", "keep", "cover")
        yield f"A {'three or a ' * (three_on_top and three_blocks)}wild on top blocks the pile."
    if not three_blocks:
        yield "A three on top is taken like any card, if it can be melded."
    if rules.sequences and rules.take_onto_sequence:
        yield "Instead of drawing, you may take the top card alone to extend one of your side's sequences."
    elif rules.sequences:
        yield "The top card cannot go into a sequence."


def knee(rules: CanastaRules, players: int) -> Iterator[str]:
    if rules.has_knee:
        yield from _packet(rules, players, rules.later_packets[0])


def foot(rules: CanastaRules, players: int) -> Iterator[str]:
    if rules.has_foot:
        yield from _packet(rules, players, rules.later_packets[1])
        if rules.packet_replaces_draw:
            yield "A packet that you take up at the start of a turn takes the place of the draw."


def _packet(rules: CanastaRules, players: int, packet: Packet) -> Iterator[str]:
    words, name, nth = words_of(rules), packet.name, "first" if packet.books < 2 else "second"
    book = words.book if rules.packet_book == "any" else f"{getattr(words, rules.packet_book)} {words.book}"
    keep = "you cannot empty your hand: keep one card to discard and one to hold."
    if not packet.follows_the_hand:
        causes = {"opening": "you open for your side", "own-book": f"you close a {book} yourself"}
        cause = causes.get(packet.comes, f"you close your side's {nth} {book}")
        yield (
            f"When {cause}, your {name} joins your hand "
            f"{'on your next turn' if rules.packet_waits else 'at once'}."
        )
        if rules.sides(players) < players and packet.comes != "own-book":
            yield "A partner takes up theirs at the start of their next turn."
        yield f"Until you have your {name} {keep}"
        return
    if packet.is_earned:
        yield f"Until your side has its {nth} {book} {keep}"
    if packet.comes == "discard":
        yield f"You reach your {name} only by discarding the last card of your hand, never by melding it."
    elif rules.packet_waits:
        yield (
            f"If you meld the last card of your hand, your turn ends, and you play your {name} from the next."
        )
    else:
        yield f"If you meld the last card of your hand, take up your {name} at once and go on with the turn."
    look = f"you may look at your {name}, and you play it" if name == "foot" else f"you play your {name}"
    yield f"If you discard it, {look} from your next turn."
