"""The Canasta family in sentences, as one group plays it."""

from collections.abc import Iterator

from cardnight.core.rules import WINNING
from cardnight.core.sheet import Wording, in_a_sentence, winning
from cardnight.core.words import counted, figure, listed
from cardnight.games.canasta import figures
from cardnight.games.canasta.rules import CanastaRules
from cardnight.games.canasta.topics import DEAL, FOOT, GOING_OUT, MELDS, OPENING, PILE, SCORING, THREES, TURN

_WILD_LIMITS = {"half": "at least twice as many naturals as wilds", "fewer": "more naturals than wilds"}
_CLOSED_BOOKS = {
    "sealed": "A book is sealed: nothing can be added to it.",
    "naturals": "Naturals of its rank can still be added to a book, but no wilds.",
    "open": "Cards can still be added to a book.",
}
_PILE_NEEDS = {
    "pair-or-meld": "Once your side has opened, adding the top card to its unfinished meld is enough too.",
    "any": "Once your side has opened, any legal meld of the top card is enough.",
}
_LAST_CARD = {
    "optional": "by melding or discarding it",
    "required": "and it must be a discard",
    "forbidden": "and it must be melded, not discarded",
}


def _has_foot(rules: CanastaRules) -> bool:
    return len(rules.packets) > 1


def _in_teams(rules: CanastaRules, players: int) -> bool:
    return rules.sides(players) < players


def _deal(rules: CanastaRules, players: int) -> Iterator[str]:
    if _in_teams(rules, players):
        yield f"The {players} players make {rules.teams} teams, or sides, with partners sitting apart."
    else:
        yield f"Each of the {players} players is a side of their own."
    jokers = f" and {counted(rules.deck_count * rules.jokers, 'joker')}" if rules.jokers else ""
    yield f"Shuffle {counted(rules.deck_count, 'deck')}{jokers}."
    yield f"{'Twos and jokers' if rules.jokers else 'Twos'} are wild. Fours up to aces are naturals."
    foot = f" and a foot of {rules.packets[-1]}, which stays face down" if _has_foot(rules) else ""
    yield f"Each player gets a hand of {rules.packets[0]} cards{foot}."
    if rules.choose_hand:
        yield "You first see the top card of both packets, and choose which is your hand."
    yield "One card is turned up to start the discard pile, and the rest are the stock."
    if rules.first_discard == "bury":
        yield "If that card is a wild or a red three, it is buried in the stock and another is turned."
    yield "Play goes clockwise, and the start moves one seat to the left with each round."


def _turn(rules: CanastaRules, players: int) -> Iterator[str]:
    draws = figures.by_round(rules, [counted(count, "card") for count in rules.draws])
    yield f"First draw {'' if draws[1:] else draws[0][1] + ' '}from the stock, or take the pile."
    if draws[1:]:
        yield f"The draw is {'; '.join(f'{cards} in {when}' for when, cards in draws)}."
    yield "Then meld if you wish, and end your turn by discarding one card. A wild may be discarded."
    if rules.empty_stock == "reshuffle":
        yield (
            "Once a round, when a draw finds too few cards, all discards but the top one are shuffled "
            "and put under the stock. If it runs out again, the round ends and nobody goes out."
        )
    else:
        yield "A draw that finds too few cards in the stock ends the round, and nobody goes out."
    yield "A round in which the stock has not shrunk for 20 turns each is scored as it lies."


def _melds(rules: CanastaRules, players: int) -> Iterator[str]:
    yield "A meld is 3 to 7 cards of one rank, and belongs to the side."
    if rules.wild_limit == 0:
        yield "It holds only naturals, and is called clean."
    else:
        limit = rules.wild_limit
        needs = (
            _WILD_LIMITS[limit]
            if isinstance(limit, str)
            else f"at least 2 naturals and at most {counted(limit, 'wild')}"
        )
        yield f"A clean meld has no wilds. A dirty one has {needs}."
        if rules.naturals_before_wilds:
            naturals = counted(rules.naturals_before_wilds, "natural")
            yield (
                f"After the opening, a meld takes a wild only if it has {naturals}, "
                "counting those laid with it."
            )
    if rules.wild_melds:
        yield "Wilds alone can make a meld too."
    if rules.sequences:
        yield "A sequence, 3 to 7 naturals in a row of one suit, is a meld too. At 7 it is sealed."
    yield "A meld that reaches 7 cards is closed, and is called a book."
    yield _CLOSED_BOOKS[rules.closed_books]
    if rules.closed_books == "open" and rules.wild_limit != 0:
        yield "A wild, within the limit, makes a clean book dirty."
    if rules.repeat_ranks:
        yield (
            "A side has only one unfinished meld of a rank, but may start the rank again once that is a book."
        )
    else:
        yield "A side has only one meld of each rank."


def _opening(rules: CanastaRules, players: int) -> Iterator[str]:
    yield "A side's first melds of a round are laid all at once, and their card values must reach a minimum."
    rows = figures.minimum_rows(rules)
    if not rows[1:]:
        yield f"It is always {rows[0][1]}."
    elif rules.minimums_by_score:
        yield f"It goes by the side's total so far: {'; '.join(f'{need} {when}' for when, need in rows)}."
    else:
        yield f"It is {'; '.join(f'{need} in {when}' for when, need in rows)}."


def _pile(rules: CanastaRules, players: int) -> Iterator[str]:
    yield "You need two naturals of the top card's rank in your hand, and must meld all three at once."
    if rules.pile_needs != "pair":
        yield _PILE_NEEDS[rules.pile_needs]
    if rules.pile_take == "all":
        yield "You get the whole pile."
    elif rules.pile_take == 1:
        yield "You get only that card."
    else:
        yield f"You get the top {rules.pile_take} cards, counting that one, or all if there are fewer."
    if rules.foot_takes_whole_pile and _has_foot(rules):
        yield "A player in the foot gets the whole pile, for any legal meld of its top card."
    if rules.pile_before_opening:
        yield "You may open this way. The top card counts toward the minimum, but those below it do not."
    else:
        yield "Your side must have opened first."
    if rules.wild_melds:
        yield (
            "A three on top blocks the pile. A wild on top needs two more just like it, "
            "for your meld of wilds."
        )
    else:
        yield "A three or a wild on top blocks the pile."
    if rules.sequences:
        if rules.take_onto_sequence:
            yield (
                "Instead of drawing, you may take the top card alone to extend one of your side's sequences."
            )
        else:
            yield "The top card cannot go into a sequence."


def _threes(rules: CanastaRules, players: int) -> Iterator[str]:
    if rules.red_threes == "lay":
        yield "A red three is laid out as soon as it reaches your hand, and replaced from the stock."
        yield f"Each one laid out scores {figure(rules.red_three_laid)}."
        if sets := rules.red_three_sets:
            scores = listed([f"{size} score {figure(points)}" for size, points in sets.items()])
            yield f"As a set, {scores}. Only the largest set counts, and each further one as usual."
    else:
        yield "A red three is a dead card, which you can only discard."
    if rules.black_threes_go_out == "book":
        yield "Exactly 7 black threes may be melded as you go out, for no points."
    elif rules.black_threes_go_out:
        yield "Three or more black threes, without wilds, may be melded as you go out."
    else:
        yield "A black three can only be discarded."
    yield (
        f"At the end of the round, a red three still held scores {figure(rules.red_three_held)}, "
        f"and a black one {figure(rules.black_three_held)}."
    )


def _foot(rules: CanastaRules, players: int) -> Iterator[str]:
    if _has_foot(rules):
        yield "If you meld the last card of your hand, take up your foot at once and go on with the turn."
        yield "If you discard it, you may look at your foot, and you play it from your next turn."


def _going_out(rules: CanastaRules, players: int) -> Iterator[str]:
    foot, teams = _has_foot(rules), _in_teams(rules, players)
    last = f"the last card of your {'foot' if foot else 'hand'}"
    yield f"You go out, and end the round, when you get rid of {last}, {_LAST_CARD[rules.final_discard]}."
    if books := figures.books_needed(rules, players):
        yield f"Your side needs {books}."
    if rules.wild_book_is_clean and rules.wild_melds:
        yield "A wild book that is not needed as such counts as a clean one."
    if foot and teams and rules.foot_before_out != "none":
        yield "Every partner must have taken up their foot."
    if foot and rules.foot_before_out == "played":
        yield "You must have taken up your own foot on an earlier turn."
    if teams and rules.ask_partner != "never":
        whom = "partner" if players == 2 * rules.teams else "partners"
        yield (
            f"You {'must' if rules.ask_partner == 'required' else 'may'} first ask your {whom}, "
            "after drawing. "
            "After a yes you must go out, and after a no you cannot on that turn."
        )
    until = "In your foot, until you can go out," if foot else "Until you can go out,"
    if rules.floating:
        yield (
            f"{until} you cannot discard your last card. You may float: meld every card, "
            "and draw as usual next turn."
        )
    else:
        yield f"{until} keep two cards after melding: one to discard and one to hold."


def _scoring(rules: CanastaRules, players: int) -> Iterator[str]:
    held = "hands and feet" if _has_foot(rules) else "hands"
    yield (
        "A side scores its bonuses, its threes and every card that it has melded, "
        f"less the cards left in its {held}."
    )
    yield f"Card values: {in_a_sentence(figures.value_rows(rules))}."
    if bonuses := figures.bonus_rows(rules):
        yield f"Bonuses: {in_a_sentence(bonuses)}."
    if special := [kind for kind in ("fives", "sevens") if rules.bonus[kind]]:
        yield (
            f"A book of {listed(special, 'or')} must be clean for its bonus, "
            "and is not counted as a clean book."
        )
    if rules.exact_cut:
        yield "An exact cut is lifting just the cards that you need from the stock, when you deal real cards."


WORDING = Wording[CanastaRules](
    title="Hand and Foot",
    about="Build books of seven, then play your foot.",
    emblem="Qc Qd Qs 2h Jo",
    paragraphs={
        DEAL: _deal,
        TURN: _turn,
        MELDS: _melds,
        OPENING: _opening,
        PILE: _pile,
        THREES: _threes,
        FOOT: _foot,
        GOING_OUT: _going_out,
        SCORING: _scoring,
        WINNING: lambda rules, _: winning(rules, "round", rules.target, "highest"),
    },
    pocket_card=figures.pocket_card,
    set_up=figures.set_up,
)
