"""A family's own score lines in the Canasta family: what each counts on the table."""

from collections.abc import Iterable

from cardnight.engine.cards import HIDDEN, Card
from cardnight.engine.house_rules.entries import Values
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import CARD_NAMES, HEIGHT, NATURAL_RANKS, SEQUENCE
from cardnight.games.canasta.rules.facts import CONDITION, FACTS


def needs_the_cards(line: Values) -> bool:
    """Whether a tally cannot tell it, so that a score pad must ask."""
    is_tallied = line["each"] in ("once", "book") and not line["cards"]
    return not (is_tallied and CONDITION.known_at(line["when"], "score"))


def of_the_tally(line: Values) -> dict[str, object]:
    """The tests of a line's condition that a tally can answer."""
    return {name: asked for name, asked in line["when"].items() if "score" in FACTS[name].moments}


def count_line(round: Round, side: int, line: Values) -> int:
    """How many of its things a side has; none unless the rest of its condition holds."""
    seats, melds = range(side, round.start.players, round.sides), round.melds[side]
    ranks = {meld.rank for meld in melds if meld.is_book} - {SEQUENCE}
    rows = "".join("x" if rank in ranks else " " for rank in sorted(NATURAL_RANKS, key=HEIGHT.__getitem__))
    facts = {
        "unfinished": sum(not meld.is_book for meld in melds),
        "in_foot": all(map(round.in_foot, seats)),
        "book_ranks": len(ranks),
        "book_run": max(map(len, rows.split()), default=0),
    }
    if not CONDITION.holds({name: asked for name, asked in line["when"].items() if name in facts}, facts.get):
        return 0
    wanted = CARD_NAMES.members(line["cards"])

    def among(cards: Iterable[Card]) -> int:
        return sum(card in wanted if wanted else card != HIDDEN for card in cards)

    of_kinds = [meld for meld in melds if not line["kinds"] or meld.kind in line["kinds"]]
    of_ranks = [
        meld for meld in of_kinds if not wanted or (meld.rank != SEQUENCE and meld.cards[0] in wanted)
    ]
    later = [packets[seat] for packets in (round.knees, round.feet) for seat in seats]
    return {
        "once": 1,
        "book": sum(
            meld.is_book and (round.rules.meld_kinds[meld.kind].counts or bool(wanted or line["kinds"]))
            for meld in of_ranks
        ),
        "whole-book": round.whole_books.count(side),
        "unfinished-meld": sum(not meld.is_book for meld in of_ranks),
        "melded-card": sum(among(meld.cards) for meld in of_kinds),
        "held-card": sum(map(among, [*later, *(round.hands[seat] for seat in seats)])),
        "laid-three": among(round.threes[side]),
        "unplayed-packet": sum(map(bool, later)),
        "claim": 0,
    }[line["each"]]
