"""The sheet's sentences on melds and the opening."""

from collections.abc import Iterator

from cardnight.engine.cards import RANKS, rank_plural
from cardnight.engine.words import counted, listed
from cardnight.games.canasta.play.shapes import limit_in_words
from cardnight.games.canasta.rules.cards import NATURAL_RANKS
from cardnight.games.canasta.rules.house.melds import NO_LIMIT, TALON_STOCK
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.wording import entries, figures
from cardnight.games.canasta.rules.words import book_noun, words_of

_CLOSED_BOOKS = {
    "sealed": "A {0} is sealed: nothing can be added to it.",
    "naturals": "Naturals of its rank can still be added to a {0}, but no wilds.",
    "open": "Cards can still be added to a {0}.",
    "unlimited": "Cards can still be added to a {0}, and wilds then without limit.",
}
_ORDINALS = ("second", "third", "fourth")


def _wilds(rules: CanastaRules) -> Iterator[str]:
    words = words_of(rules)
    if not rules.has_dirty_melds:
        yield f"It holds only naturals, and is called {words.clean}."
        return
    yield f"A {words.clean} meld has no wilds. A {words.dirty} one has {limit_in_words(rules.wild_limit)}."
    if rules.most_wilds:
        yield f"No meld of a rank has more than {counted(rules.most_wilds, 'wild')}."
    if rules.clean_stays_clean:
        yield "A meld takes wilds only if it was started with one."
    for most in sorted(set(rules.wilds_by_rank.values()) - {NO_LIMIT}):
        ranks = [rank_plural(rank) for rank in NATURAL_RANKS if rules.wilds_by_rank[RANKS[rank]] == most]
        limit = f"at most {counted(most, 'wild')}" if most else "no wilds"
        yield f"{listed(ranks).capitalize()} take {limit}."
    if rules.naturals_before_wilds:
        naturals = counted(rules.naturals_before_wilds, "natural")
        yield (
            f"After the opening, a meld takes a wild only if it has {naturals}, counting those laid with it."
        )
    if rules.aces_stay_clean:
        yield "Aces take wilds only if their meld had one in the opening."


def melds(rules: CanastaRules, players: int) -> Iterator[str]:
    words = words_of(rules)
    least, book = rules.smallest_meld, rules.book_size
    takes = {kind.takes or rules.closed_books for kind in rules.kinds_played.values()}
    size = f"{least} or more" if rules.past_seven and takes != {"sealed"} else f"{least} to {book}"
    yield f"A meld is {size} cards of one rank, and belongs to the side."
    if not rules.may_meld:
        yield "No such meld may be laid or added to." if "meld" in rules.asked else "Nothing may be melded."
    yield from _wilds(rules)
    if rules.wild_melds:
        yield "Wilds alone can make a meld too."
        if rules.wild_meld_first:
            yield "While that is unfinished, the side's wilds go nowhere else."
    if rules.sequences:
        kind, called = rules.meld_kinds["sequence"], "" if rules.has_foot else book_noun(rules, "sequence")
        closed = f"is a{'n' * (called[:1] in 'aeiou')} {called}, and " * bool(called) + (
            "is sealed" if kind.takes == "sealed" else "is closed"
        )
        yield (
            f"A sequence, 3 to {rules.longest_sequence} naturals in a row of one suit with the ace "
            "high, is a meld too. "
            f"At {kind.size} it {closed}."
        )
    meld = "meld of one rank" if rules.sequences and not rules.has_foot else "meld"
    yield f"A {meld} that reaches {book} cards is closed, and is called a {words.book}."
    yield _CLOSED_BOOKS[rules.closed_books].format(words.book)
    if rules.closed_books == "open" and rules.has_dirty_melds:
        yield f"A wild, within the limit, makes a {words.clean} {words.book} {words.dirty}."
    yield from entries.kinds(rules)
    if rules.second_meld:
        again = (
            f"may start the rank again once one is a {words.book}"
            if rules.repeat_ranks
            else f"none once it has a {words.book} of it"
        )
        yield (
            "A side may have two unfinished melds of a rank, and join them; it "
            f"{'starts ' * (not rules.repeat_ranks)}{again}."
        )
    elif rules.repeat_ranks:
        yield (
            "A side has only one unfinished meld of a rank, "
            f"but may start the rank again once that is a {words.book}."
        )
    else:
        yield "A side has only one meld of each rank."
    if rules.dead_ranks:
        yield f"Once any side has a {words.book} of a rank, that rank is dead: nobody can meld it."


def opening(rules: CanastaRules, players: int) -> Iterator[str]:
    yield "A side's first melds of a round are laid all at once, and their card values must reach a minimum."
    rows = figures.minimum_rows(rules)
    if not rows[1:]:
        yield f"The minimum is always {rows[0][1]}."
    elif rules.minimums_by_score:
        yield (
            "The minimum goes by the side's total so far: "
            f"{'; '.join(f'{need} {when}' for when, need in rows)}."
        )
    else:
        yield f"The minimum is {'; '.join(f'{need} in {when}' for when, need in rows)}."
    if rules.clean_to_open:
        yield f"One of the melds must have no wilds{', or only wilds' * rules.wild_melds}."
    if rules.splash:
        wilds = f" or {rules.meld_kinds['wild'].size} wilds" * rules.wild_melds
        yield f"A splash, {rules.book_size} naturals of a rank{wilds}, needs no minimum."
    if rules.out_without_minimum:
        yield "You need no minimum if you draw from the stock and go out by laying all your melds at once."
    if rules.foot_without_minimum and rules.has_foot:
        yield "You need no minimum if you draw and then lay your whole hand, or all but the discard."
    if rules.bonuses_open:
        yield f"The bonus of a {words_of(rules).book} counts toward the minimum."
    if rules.threes_open and rules.laid_threes:
        yield "Threes that your side has laid out count toward the minimum."
    if rules.each_player_opens and rules.sides(players) < players:
        yield "Each partner's own first cards must reach the minimum too, unless they leave one card or none."
    if rules.later_minimum:
        yield (
            f"Later, a move that starts a meld must be worth {rules.later_minimum}, unless it takes "
            "the pile or leaves one card or none."
        )
    if rules.talon:
        first, *later = rules.talon
        sizes = [f"{size} for the {nth} side to open" for size, nth in zip(later, _ORDINALS, strict=False)]
        sizes = sizes[: rules.sides(players) - 1]
        yield (
            f"After discarding, the player who opened gets a talon of {counted(first, 'card')}"
            f"{f' ({listed(sizes)})' if sizes else ''}, if the stock has {TALON_STOCK} or more. "
            "It joins their hand at the start of their next turn; unseen, it scores nothing."
        )
