"""Showing a round of the Canasta family that a seat has seen."""

from typing import Any

from cardnight.engine.cards import JOKER, RANKS, TWO, write_cards
from cardnight.engine.house_rules.caching import cached_by_rules
from cardnight.engine.piles import draw_hand, draw_piles
from cardnight.games.canasta.play import pile, special
from cardnight.games.canasta.play.effects import may_reshuffle
from cardnight.games.canasta.play.melds import Meld, Melds, books_short, count_books
from cardnight.games.canasta.play.scoring import penalty_kind
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import SEQUENCE, WILD, meld_name
from cardnight.games.canasta.rules.house.tables import KINDS
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import (
    SPECIAL_NAMES,
    book_noun,
    books_in_words,
    is_named_by_cards,
    kind_word,
    words_of,
)


def _seat_line(round: Round, seat: int) -> str:
    others = {"knee": round.knees[seat], "foot": round.feet[seat], "talon": round.talons[seat]}
    parts = [
        draw_hand(round.hands[seat]),
        *(f"{name}: {draw_hand(cards)}" for name, cards in others.items() if cards),
    ]
    return f"Seat {seat}: " + "; ".join(
        parts + ["in the foot"] * (round.rules.has_foot and round.in_foot(seat))
    )


def draw(round: Round) -> str:
    rules, book = round.rules, words_of(round.rules).book
    lines = [draw_piles(round.stock, round.discards) + " The pile is frozen." * bool(pile.frozen_by(round))]
    for side, melds in enumerate(round.melds):
        short, minimum = round.books_short(melds, side), round.minimum(side)
        needs = [] if melds else [f"{f'a {book}' if minimum == 'book' else minimum} to open"]
        needs += [f"{books_in_words(rules, short)} to go out"] if short else []
        lines.append(f"Side {side}" + (f" needs {'; '.join(needs)}" if needs else f" has its {book}s"))
        for meld in melds:
            kind = f"  ({book_noun(rules, meld.kind)})" if meld.is_book else ""
            lines.append(f"  {write_cards(meld.cards)}{kind}")
        if round.threes[side]:
            lines.append(f"  {'red ' * (rules.red_threes == 'lay')}threes: {write_cards(round.threes[side])}")
    return "\n".join([*lines, *(_seat_line(round, seat) for seat in range(round.start.players))])


@cached_by_rules
def _meld_facts(rules: CanastaRules, meld: Meld) -> dict[str, Any]:
    kind, penalty = meld.kind, penalty_kind(rules, meld)
    word, like = kind_word(rules, kind), "wild" if meld.rank == WILD else "dirty" if meld.wilds else "clean"
    name, title = "sequence" if meld.rank == SEQUENCE else meld_name(meld.rank), book_noun(rules, kind)
    return {
        "cards": [str(card) for card in meld.cards],
        "rank": None if meld.rank == SEQUENCE else RANKS[meld.rank],
        "name": name,
        "kind": kind,
        "word": "run" if word == kind == "sequence" else word,  # for a badge, which has little room
        "title": title,
        "title_says_name": name[:-1] in title,
        "look": kind if kind in KINDS else like,
        "book": meld.is_book,
        "points": sum(rules.card_values[card] for card in meld.cards),
        "bonus": rules.meld_kinds[kind].bonus if meld.is_book else 0,
        "penalty": rules.unfinished_penalty[penalty] if penalty else 0,
    }


def _needed_word(rules: CanastaRules, kind: str, count: int) -> str:
    """To follow a count, as in "1 clean, 1 of fives" or "2 canastas"."""
    if kind == "any":
        return book_noun(rules, kind, count)
    return "of " * is_named_by_cards(rules, kind) + kind_word(rules, kind)


@cached_by_rules
def _side_facts(rules: CanastaRules, players: int, melds: Melds, minimum: int | str | None) -> dict[str, Any]:
    asked = rules.books_needed(players)
    needed, short = books_short(rules, asked, {}), books_short(rules, asked, count_books(melds))
    return {
        "melds": [_meld_facts(rules, meld) for meld in melds],
        "minimum": minimum,
        "books": [
            {
                "kind": kind,
                "needed": count,
                "short": short.get(kind, 0),
                "word": _needed_word(rules, kind, short.get(kind, 0)),
            }
            for kind, count in needed.items()
        ],
    }


def _next_draw(round: Round) -> int:
    """How many cards a draw would give: none if it would end the round."""
    rules, left = round.rules, len(round.stock)
    count = rules.cards_drawn(round.start.round)
    left += len(round.discards[1:]) * may_reshuffle(round)
    if rules.empty_stock == "play-on" or rules.short_draw:
        return min(count, left)
    return count if left >= count else 0


def _special_facts(round: Round, viewer: int | None) -> dict[str, Any] | None:
    """The special hand that ended the round, or else the one that the viewer holds."""
    seat = round.turn.seat if round.over else viewer
    name = round.special if round.over or seat is None else special.pattern_of(round.hands[seat])
    points = round.rules.special_hands[name] if name else 0
    return {"seat": seat, "name": SPECIAL_NAMES[name], "points": points} if name and points else None


def facts(round: Round, viewer: int | None) -> dict[str, Any]:
    rules, frozen_by = round.rules, pile.frozen_by(round)
    return {
        "sides": [
            _side_facts(
                round.rules_of_side(side), round.start.players, melds, None if melds else round.minimum(side)
            )
            for side, melds in enumerate(round.melds)
        ],
        "book": words_of(rules).book,
        "wilds": [RANKS[TWO], RANKS[JOKER]],
        "dead": [RANKS[rank] for rank in sorted(round.dead_ranks())],
        "may_freeze": rules.may_freeze,
        "frozen_by": frozen_by and str(frozen_by),
        "draw": _next_draw(round),
        "take": min(len(pile.buried(round, viewer or 0)) + 1, len(round.discards)),
        "went_out": round.went_out,
        "last_turns": round.went_out is not None and not round.over,
        "must_ask": rules.ask_partner == "required",
        "binding": rules.binding_answer,
        "special": _special_facts(round, viewer),
    }
