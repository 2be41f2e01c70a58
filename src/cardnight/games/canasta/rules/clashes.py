"""Mixes of Canasta house rules that cannot be played, or that could strand a player."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardnight.engine.house_rules.base import Clash
from cardnight.engine.words import counted, listed
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, WILD
from cardnight.games.canasta.rules.house.tables import OWN_KINDS
from cardnight.games.canasta.rules.terms import cards_of, is_fixed

if TYPE_CHECKING:
    from cardnight.games.canasta.rules.house_rules import CanastaRules


def find_clashes(rules: "CanastaRules", players: int) -> Iterator[Clash]:
    if rules.teams == 1:
        yield Clash(("teams",), "One team has nobody to play against; 0 teams is each alone.")
    if rules.teams and players % rules.teams:
        yield Clash(("teams", "players"), f"{players} players do not make {rules.teams} equal teams.")
    if rules.choose_hand and (len(rules.packets) != 2 or len(set(rules.packets)) != 1):
        yield Clash(("choose_hand", "packets"), "Choosing the hand needs two packets of the same size.")
    if rules.hand_by_card != "no" and (
        rules.choose_hand or len(rules.packets) != 2 or len(set(rules.packets)) != 1
    ):
        yield Clash(
            ("hand_by_card", "choose_hand", "packets"),
            "A card can decide the hand only between two packets of the same size, if the player does not.",
        )
    if rules.dead_ranks and (rules.closed_books != "sealed" or rules.repeat_ranks):
        yield Clash(
            ("dead_ranks", "closed_books", "repeat_ranks"),
            "A dead rank can be neither added to nor started again.",
        )
    for each in (each for each in rules.exceptions if not rules.condition.known_at(each["when"], "deal")):
        for kind in OWN_KINDS.values():
            if each.get("bonus", {}).get(kind) and kind not in rules.kinds_played:
                yield Clash(
                    ("exceptions", "bonus"),
                    f"An exception gives a book of {kind} a bonus, but there is no such book until it holds. "
                    f"Give {kind} a usual bonus too.",
                )

    # Beyond the packets: a first discard, a card for every three to lay out, and one draw.
    needed = (
        players * sum(rules.packets)
        + 1
        + max(len(rules.laid_threes), 2) * rules.deck_count * max(1, *rules.values_of("three_replacements"))
        + max(rules.draws)
    )
    cards = rules.deck_count * (52 + rules.jokers)
    if needed > cards:
        yield Clash(
            ("decks", "packets"),
            f"Dealing to {players} players needs {needed} cards; the decks hold {cards}.",
        )
    if rules.smallest_meld > rules.book_sizes[0]:
        yield Clash(("smallest_meld", "book_size", "kinds"), "A new meld would be longer than a book.")
    if faults := list(_faults_of_kinds(rules)):
        yield from faults
    else:
        yield from _unreachable_books(rules, players)


def _faults_of_kinds(rules: "CanastaRules") -> Iterator[Clash]:
    known = {*rules.meld_kinds, *(name for each in rules.values_of("kinds") for name in each)}
    for name, entry in rules.kinds.items():
        if name in ("any", "from", "to", *rules.wild_bonus):
            yield Clash(("kinds",), f"A kind of meld cannot be called {name}.")
        elif is_fixed(name) and entry.keys() & {"cards", "wilds"}:
            yield Clash(("kinds",), f"The kind {name} has its own cards and wilds. Give yours another name.")
        elif not is_fixed(name) and not cards_of(name, entry):
            yield Clash(("kinds",), f'The kind {name} needs its cards, such as cards = ["K", "Q"].')
        elif not rules.meld_kinds[name].ranks:
            yield Clash(("kinds", "red_threes"), f"The kind {name} is for threes that are never in a hand.")
    whens = [each.get("when", {}) for each in (*rules.exceptions, *rules.score_lines)]
    named = {
        "kinds": [other for kind in rules.meld_kinds.values() for other in kind.counts_as],
        "score_lines": [name for line in rules.lines for name in line["kinds"]],
        "exceptions": [
            name
            for when in whens
            for fact in ("books", "their_books", "fewest_books")
            for name in when.get(fact, ())
            if name != "any"
        ],
    }
    for rule, names in named.items():
        for name in dict.fromkeys(name for name in names if name not in known):
            yield Clash((rule,), f"There is no kind of meld called {name}. They are {listed(sorted(known))}.")


def _unreachable_books(rules: "CanastaRules", players: int) -> Iterator[Clash]:
    """Books that going out needs, and that no side could ever make."""
    name = "books_alone" if rules.sides(players) == players else "books"
    kinds, played = rules.meld_kinds, rules.kinds_played
    stood_for = {other for kind in played.values() for other in kind.counts_as}
    needed = rules.books_needed(players)
    books = {kind: 0 if kind in stood_for else needed.get(kind, 0) for kind in kinds}
    for kind in (kind for kind in kinds if books[kind] and kind not in played):
        yield _never_made(rules, name, kind)

    decks, of_ranks = rules.deck_count, [kind for kind in played.values() if kind.ranks <= rules.meld_ranks]
    repeats = any(rules.values_of("repeat_ranks"))
    if not repeats and (
        any(books[kind.name] > len(kind.ranks) for kind in played.values() if kind.name != "sequence")
        or sum(books[kind.name] for kind in of_ranks) > len(rules.meld_ranks)
    ):
        yield Clash((name, "repeat_ranks"), "Going out needs more books than one of each rank can give.")

    wilds = sum(books[k.name] * (k.size if WILD in k.ranks else k.wilds == "some") for k in played.values())
    if wilds > decks * (4 + rules.jokers):
        yield Clash((name, "decks", "jokers"), f"Going out needs {wilds} wilds, more than the decks hold.")
    if rules.book_sizes[0] * needed["any"] > decks * (4 * len(NATURAL_RANKS) + 4 + rules.jokers):
        yield Clash((name, "decks"), f"Going out needs more books than {counted(decks, 'deck')} can give.")
    clean = [kind for kind in of_ranks if kind.wilds == "none"]
    too_many = sum(books[kind.name] for kind in clean) > 4 * decks // rules.book_sizes[0] * len(
        rules.meld_ranks
    )
    if too_many or any(books[kind.name] > 4 * decks // kind.size * len(kind.ranks) for kind in clean):
        yield Clash(
            (name, "decks"), f"Going out needs more clean books than {counted(decks, 'deck')} can give."
        )


def _never_made(rules: "CanastaRules", name: str, kind: str) -> Clash:
    if kind == "wild" and not rules.wild_melds:
        return Clash((name, "wild_melds"), "Going out needs a wild book, but wilds cannot be melded alone.")
    if kind == "dirty" and rules.wild_limit == 0:
        return Clash((name, "wild_limit"), "Going out needs a dirty book, but no meld may hold a wild.")
    if kind == "dirty" and not rules.has_dirty_melds:
        return Clash((name, "wilds_by_rank"), "Going out needs a dirty book, but no rank may hold a wild.")
    if kind == "sequence":
        return Clash((name, "sequences"), "Going out needs a sequence, but sequences are not played.")
    if kind in OWN_KINDS.values() and not rules.meld_kinds[kind].ranks:
        return Clash((name, "bonus"), f"Going out needs a book of {kind}, which needs a bonus of its own.")
    return Clash((name, "kinds"), f"Going out needs a book of the kind {kind}, which no meld can be.")
