"""The sheet's sentences on a family's own kinds of meld and score lines."""

from collections.abc import Iterator

from cardnight.engine.house_rules.entries import Values
from cardnight.engine.house_rules.score_lines import say_line
from cardnight.engine.words import counted, figure, listed
from cardnight.games.canasta.rules.cards import CARD_NAMES, meld_name
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.terms import MeldKind, is_fixed
from cardnight.games.canasta.rules.words import book_noun, kind_word, words_of

_TAKES = {
    "sealed": "is sealed",
    "naturals": "still takes naturals, but no wilds",
    "open": "still takes cards",
    "unlimited": "still takes cards, and wilds without limit",
}
_WILDS = {"none": "without wilds", "some": "with wilds", "either": "with or without wilds"}


def kinds(rules: CanastaRules) -> Iterator[str]:
    for name, kind in rules.kinds_played.items():
        if name in rules.kinds and (parts := list(_parts(rules, kind))):
            yield _sentence(rules, name, parts)


def kinds_in_full(rules: CanastaRules) -> Iterator[str]:
    """With the figures that the sheet gives in other paragraphs."""
    for name in rules.kinds:
        kind = rules.meld_kinds[name]
        needed = [f"is needed {counted(kind.needed, 'time')} to go out"] if kind.needed else []
        yield _sentence(rules, name, [*_parts(rules, kind), f"scores {figure(kind.bonus)}", *needed])


def kind_names(rules: CanastaRules) -> dict[str, str]:
    return {name: kind_word(rules, name) for name in rules.kinds_played}


def _sentence(rules: CanastaRules, name: str, parts: list[str]) -> str:
    noun = book_noun(rules, name)
    return f"A{'n' * (noun[0].lower() in 'aeiou')} {noun} {listed(parts)}."


def _parts(rules: CanastaRules, kind: MeldKind) -> Iterator[str]:
    entry, book = rules.kinds[kind.name], words_of(rules).book
    if not is_fixed(kind.name):
        ranks = listed([meld_name(rank) for rank in sorted(kind.ranks)], "or")
        cards = CARD_NAMES.say_all(entry["cards"]) if entry.get("cards") else ranks
        yield f"is a kind of its own ({cards}, {_WILDS[kind.wilds]})"
    elif kind.label:
        yield "is " + {"wild": "all wilds", "sequence": "a whole sequence"}.get(
            kind.name, f"a {book} {_WILDS[kind.wilds]}"
        )
    if kind.size != rules.book_size:
        yield f"is closed at {kind.size} cards"
    usual = "sealed" if kind.name == "sequence" else rules.closed_books
    if kind.takes and (kind.takes != usual or len(rules.values_of("closed_books")) > 1):
        yield _TAKES["sealed" if (kind.name, kind.takes) == ("wild", "naturals") else kind.takes]
    if others := entry.get("counts_as"):
        yield (
            f"counts as {listed([kind_word(rules, other) for other in others], 'or')} when it is "
            "not needed itself"
        )
    if not kind.counts:
        yield f"is not counted among {book}s of any kind"


def counted_by(rules: CanastaRules, line: Values) -> tuple[str, str]:
    """What a score line counts: one, and many."""
    cards, names = CARD_NAMES.say_all(line["cards"]), line["kinds"]
    of, among = f" of {cards}" * bool(cards), f" ({cards})" * bool(cards)
    kind = f"{listed([kind_word(rules, name) for name in names], 'or')} " * bool(names)
    noun = {
        "once": "",
        "book": f"{kind}{words_of(rules).book}(s){of}",
        "whole-book": f"{words_of(rules).book}(s) laid whole in one move",
        "unfinished-meld": f"unfinished {kind}meld(s){of}",
        "melded-card": f"card(s) in {kind}melds{among}",
        "held-card": f"card(s) still held{among}",
        "laid-three": f"three(s) laid out{among}",
        "unplayed-packet": "packet(s) never taken up",
        "claim": "time(s) that it is claimed, with real cards",
    }[line["each"]]
    return noun.replace("(s)", ""), noun.replace("(s)", "s")


def score_lines(rules: CanastaRules) -> Iterator[str]:
    return (say_line(line, rules.condition, *counted_by(rules, line)) for line in rules.lines)
