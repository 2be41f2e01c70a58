"""What a side's first melds must be. `check` and the searches share it."""

from typing import NamedTuple

from cardnight.engine.cards import THREE, Card
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play.melds import Melds, shape_of
from cardnight.games.canasta.play.shapes import Limits, Style
from cardnight.games.canasta.play.ways import Outcome, outcome_of
from cardnight.games.canasta.rules.cards import MELD_RANK, SEQUENCE, WILD
from cardnight.games.canasta.rules.house.melds import Minimum
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.words import words_of


class Credit(NamedTuple):
    """What the melds of one rank do for an opening."""

    counts: bool  # their cards count toward the minimum
    book: bool
    clean: bool  # one is all naturals or all wilds
    splash: bool


def credit(style: Style, rank: int, laid: Outcome, without_top: bool) -> Credit:
    """`without_top`: one of these cards is the pile's, and the others must stand without it."""
    size = laid.naturals + laid.wilds - without_top
    book, is_meld = size >= max(style.sizes), size >= style.smallest
    if rank == WILD:
        return Credit(is_meld, book, is_meld, book)
    if not without_top:
        return Credit(True, laid.clean + laid.dirty > 0, laid.has_clean_meld, laid.clean > 0)
    naturals = laid.naturals - 1
    stands = book or (is_meld and laid.wilds <= style.most_wilds(naturals))
    return Credit(stands, book, stands and not laid.wilds, laid.clean > 0 and naturals >= style.sizes[0])


def _credits(limits: Limits, melds: Melds, left_out: Card | None) -> dict[int, Credit]:
    credits = {}
    for rank in {meld.rank for meld in melds if meld.rank != THREE or limits.rules.melded_threes}:
        if rank == SEQUENCE:
            credits[rank] = Credit(
                True, any(meld.is_book for meld in melds if meld.rank == rank), True, False
            )
        else:
            without_top = left_out is not None and MELD_RANK[left_out] == rank
            style = limits.style(rank)
            credits[rank] = credit(style, rank, outcome_of(style, shape_of(melds, rank)), without_top)
    return credits


def opening_bonus(rules: CanastaRules, kind: str) -> int:
    return max(rules.meld_kinds[kind].bonus, 0) if rules.bonuses_open else 0


def check_opening(limits: Limits, minimum: Minimum, melds: Melds, top: Card | None, whose: str) -> None:
    """Card values count toward the opening, and book bonuses where the rules say so."""
    rules = limits.rules
    left_out = None if rules.top_card_opens else top
    credits = _credits(limits, melds, left_out)
    if rules.splash and any(each.splash for each in credits.values()):
        return
    aside = ", without the top discard" if left_out else ""
    if minimum == "book":
        if not any(each.book for each in credits.values()):
            longest = max(len(meld.cards) for meld in melds)
            raise IllegalMove(
                "opening-too-low",
                f"{whose} first melds must include a whole {words_of(rules).book} of {rules.book_size} "
                f"this round{aside}. The longest has {longest}.",
            )
    else:
        counting = {rank for rank, each in credits.items() if each.counts}
        points = sum(
            rules.card_values[card] for meld in melds if meld.rank in counting for card in meld.cards
        )
        if left_out and MELD_RANK[left_out] in counting:
            points -= rules.card_values[left_out]
        if rules.bonuses_open:
            standing = counting - {MELD_RANK[left_out]} if left_out else counting
            points += sum(
                opening_bonus(rules, meld.kind) for meld in melds if meld.is_book and meld.rank in standing
            )
        if points < minimum:
            raise IllegalMove(
                "opening-too-low",
                f"{whose} first melds must be worth {minimum} this round{aside}. These are worth {points}.",
            )
    if rules.clean_to_open and not any(each.clean for each in credits.values()):
        other = ", or one of wilds alone" if rules.wild_melds else ""
        raise IllegalMove(
            "opening-not-clean", f"{whose} first melds must include a meld that has no wilds{other}{aside}."
        )
