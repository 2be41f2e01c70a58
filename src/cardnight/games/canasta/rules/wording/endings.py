"""The sheet's sentences on threes, on ending a round and on scoring it."""

from collections.abc import Iterator

from cardnight.engine.house_rules.wording import in_a_sentence
from cardnight.engine.words import counted, figure, listed
from cardnight.games.canasta.rules.cards import RED_THREES, THREES
from cardnight.games.canasta.rules.house.tables import OWN_KINDS
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.wording import entries, figures
from cardnight.games.canasta.rules.words import SPECIAL_NAMES, words_of

_LAST_CARD = {
    "optional": "by melding or discarding it",
    "required": "and it must be a discard",
    "forbidden": "and it must be melded, not discarded",
}
_THREES_COUNT = {
    "against": "These points count against the side.",
    "once-opened": "These points count against a side that never melded.",
    "with-books": "For a side that lacks what it needs to go out, each scores {against} instead.",
    "by-books": "They count against a side with no {book}, nothing with one, and for it with two.",
}
_ANSWERS = {
    "both": "After a yes you must go out, and after a no you cannot on that turn.",
    "no": "After a yes you may still play on, but after a no you cannot go out on that turn.",
    "neither": "The answer is only advice.",
}
_SHORT_HAND = {
    "pass": "you may meld down to one card, and then pass instead of discarding.",
    "discard": "you may still discard your last card, and draw as usual next turn.",
}
_MELDED = {
    "all": "every card that it has melded",
    "books": "the cards in its {book}s",
    "unfinished": "the cards in its unfinished melds",
    "books-less-unfinished": "the cards in its {book}s, less those in its unfinished melds",
    "none": "nothing for melded cards",
}
_SPECIAL_HANDS = {
    "straight": "one of each rank and a joker",
    "pairs": "of different ranks, without wilds or threes",
    "wild_pairs": "which must include sevens and aces too",
    "garbage": "sets of 4, 4, 3 and 3 of a rank, without wilds or threes",
}


def _laid_threes(rules: CanastaRules) -> Iterator[str]:
    both = rules.red_threes == "lay-all"
    three = "three" if both else "red three"
    count = rules.three_replacements
    replaced = {0: "is not replaced", 1: "replaced from the stock"}.get(
        count, f"replaced by {counted(count, 'card')} from the stock"
    )
    when = (
        "when you choose, unless you discard it"
        if rules.threes_by_choice
        else "as soon as it reaches your hand"
    )
    yield f"A {'three of either colour' if both else three} is laid out {when}, and {replaced}."
    if rules.keep_a_three and not rules.threes_by_choice:
        yield (
            "Until your side opens you may keep one, but never discard it. "
            "After that it is laid out at the start of your next turn."
        )
    if not (rules.replace_pile_threes or rules.threes_by_choice):
        yield "One that comes with the pile is not replaced."
    if rules.last_three_ends:
        yield f"A {three} that is the stock's last card stays in your hand, and ends the round."
    if rules.empty_stock == "play-on" and rules.forced_threes:
        yield f"If the stock's last draw is only {three}s, the round ends at once."
    yield f"Each one laid out scores {figure(rules.red_three_laid)}."
    if sets := rules.red_three_sets:
        scores = listed([f"{size} score {figure(points)}" for size, points in sets.items()])
        more = max(sets) < 2 * rules.deck_count
        further = " Only the largest set counts, and each further one as usual." * more
        yield f"As a set{' of one colour' * both}, {scores}.{further}"
    if rules.threes_count in _THREES_COUNT:
        yield _THREES_COUNT[rules.threes_count].format(
            book=words_of(rules).book, against=figure(-rules.red_three_laid)
        )


def threes(rules: CanastaRules, players: int) -> Iterator[str]:
    if rules.laid_threes:
        yield from _laid_threes(rules)
    elif rules.melded_threes.isdisjoint(RED_THREES):
        yield "A red three is a dead card, which you can only discard."
    if rules.melded_threes:
        colour = {THREES: "Threes of both colours", RED_THREES: "Red threes"}.get(
            rules.melded_threes, "Black threes"
        )
        yield f"{colour} can be melded at any time, like a rank."
    elif rules.forced_threes != THREES:
        if rules.black_threes_go_out == "book":
            yield f"Exactly {rules.book_size} black threes may be melded as you go out, for no points."
        elif rules.black_threes_go_out:
            yield "Three or more black threes, without wilds, may be melded as you go out."
        else:
            yield "A black three can only be discarded."
    held = figures.held_threes(rules)
    if len(set(held.values())) == 2 or (len(held) == 2 and rules.red_threes != "lay-all"):
        yield (
            f"At the end of the round, a red three still held scores {figure(held['red'])}, "
            f"and a black one {figure(held['black'])}."
        )
    elif held:
        three = "three" if len(held) == 2 else "black three"
        yield f"At the end of the round, a {three} still held scores {figure(held['black'])}."


def going_out(rules: CanastaRules, players: int) -> Iterator[str]:
    foot, teams, words = rules.has_foot, rules.sides(players) < players, words_of(rules)
    last = f"the last card of your {'foot' if foot else 'hand'}"
    yield f"You go out, and end the round, when you get rid of {last}, {_LAST_CARD[rules.final_discard]}."
    if rules.last_turns:
        yield "But first each of the others has one more turn, in which they need keep no card."
    if not rules.may_go_out:
        yield "Nobody may go out."
    if books := figures.books_needed(rules, players):
        yield f"Your side needs {books}."
    if rules.wild_book_is_clean and rules.wild_melds:
        yield f"A wild {words.book} that is not needed as such counts as a {words.clean} one."
    if foot and teams and rules.foot_before_out != "none":
        yield "Every partner must have taken up their foot."
    if foot and rules.foot_before_out == "played":
        yield "You must have taken up your own foot on an earlier turn."
    if teams and rules.ask_partner != "never":
        whom = "partner" if players == 2 * rules.teams else "partners"
        yield (
            f"You {'must' if rules.ask_partner == 'required' else 'may'} first ask your {whom}, "
            f"after drawing. {_ANSWERS[rules.binding_answer]}"
        )
    until = "In your foot, until you can go out," if foot else "Until you can go out,"
    if rules.short_hand in _SHORT_HAND:
        yield f"{until} {_SHORT_HAND[rules.short_hand]}"
    elif rules.floating:
        yield f"{until} you cannot discard your last card."
    else:
        yield f"{until} keep two cards after melding: one to discard and one to hold."
    if rules.floating:
        yield "You may float: meld every card, and draw as usual next turn."
        if 1 in rules.draws:
            yield "If you then draw one card and cannot meld it, keep it and pass."


def special_hands(rules: CanastaRules, players: int) -> Iterator[str]:
    if played := {name: points for name, points in rules.special_hands.items() if points}:
        yield (
            "If your side has not melded, you may show a special hand of exactly 14 cards after drawing. "
            "The round ends, and your side scores only that."
        )
        for name, points in played.items():
            yield f"{SPECIAL_NAMES[name].capitalize()}, {_SPECIAL_HANDS[name]}: {figure(points)}."


def scoring(rules: CanastaRules, players: int) -> Iterator[str]:
    words = words_of(rules)
    later = ["knees"] * rules.has_knee + ["feet"] * rules.has_foot
    held = f", less the cards left in its {listed(['hands', *later * (rules.held_cards_count == 'all')])}."
    held = ". Cards that it still holds cost nothing." if rules.held_cards_count == "none" else held
    yield (
        "A side scores its bonuses, its threes and "
        f"{_MELDED[rules.melded_cards_count].format(book=words.book)}{held}"
    )
    if rules.melds_need_a_book:
        yield f"With no {words.book}, its melded cards count against it."
    yield f"Card values: {in_a_sentence(figures.value_rows(rules))}."
    if bonuses := figures.bonus_rows(rules):
        yield f"Bonuses: {in_a_sentence(bonuses)}."
    if own := [kind for kind in OWN_KINDS.values() if kind in rules.kinds_played and kind not in rules.kinds]:
        yield (
            f"A {words.book} of {listed(own, 'or')} must be {words.clean} for its bonus, "
            f"and is not counted as a {words.clean} {words.book}."
        )
    if rules.concealed is not None:
        yield (
            f"Going out is concealed if you had not melded before that turn, lay a whole {words.book} "
            "of your own and add to no earlier meld. Its bonus replaces the usual one."
        )
    if penalties := figures.penalty_rows(rules):
        yield f"Penalties: {in_a_sentence(penalties)}."
    if (
        rules.more_jokers
        and "wild" in rules.kinds_played
        and (rules.wild_bonus["four_jokers"] or rules.unfinished_penalty["four_jokers"])
    ):
        yield "More than four jokers count as four."
    yield from entries.score_lines(rules)
    if rules.exact_cut:
        yield "An exact cut is lifting just the cards that you need from the stock, when you deal real cards."
