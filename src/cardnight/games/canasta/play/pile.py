"""What taking the pile needs, and what it gives."""

from collections.abc import Sequence

from cardnight.engine.cards import OF_RANK, RANK, THREE, Card, rank_plural, spoken
from cardnight.engine.errors import IllegalMove
from cardnight.games.canasta.play.melds import Melds, unfinished
from cardnight.games.canasta.play.moves import Group
from cardnight.games.canasta.play.sequences import possible_runs
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, SEQUENCE, WILD, meld_name

# For each option of `pile_needs`, the cards of its rank and the wilds that may go with the top card.
WITH_TOP = {
    "pair": ((2, 0),),
    "pair-or-meld": ((2, 0),),
    "pair-or-wild": ((2, 0), (1, 1)),
    "natural": ((1, 0),),
    "three": ((3, 0),),
    "any": ((0, 0),),
}


def takes_whole_pile(round: Round, seat: int) -> bool:
    return round.rules.foot_takes_whole_pile and round.in_foot(seat)


def frozen_by(round: Round) -> Card | None:
    """The card that freezes the pile for everyone: the first that did."""
    if not round.rules.may_freeze:
        return None
    return next(filter(round.rules.freezing.__contains__, round.discards[round.covered :]), None)


def pile_needs(round: Round, seat: int) -> str:
    rules = round.rules
    needs = "any" if takes_whole_pile(round, seat) else rules.pile_needs
    if not (round.melds_of(seat) or takes_whole_pile(round, seat)):
        needs = rules.pile_needs_to_open or ("pair" if needs in ("pair-or-meld", "any") else needs)
    if needs in ("pair", "three"):
        return needs
    is_wild = bool(round.discards) and MELD_RANK[round.discards[-1]] == WILD
    return (
        "pair"
        if frozen_by(round) or (is_wild and (rules.wild_needs_pair or needs == "pair-or-wild"))
        else needs
    )


def buried(round: Round, seat: int) -> list[Card]:
    """The cards that come with the top one."""
    size = round.rules.pile_take
    return round.discards[:-1] if size == "all" or takes_whole_pile(round, seat) else round.discards[-size:-1]


def usable(round: Round, seat: int) -> list[Card]:
    """Those of the buried cards that may be laid as the pile is taken."""
    rules = round.rules
    return (
        [card for card in buried(round, seat) if card not in rules.forced_threes]
        if rules.buried_cards_meld
        else []
    )


def is_sequence_take(round: Round, groups: Sequence[Group]) -> bool:
    """Whether the top card is taken alone, to extend a sequence."""
    if not round.rules.take_onto_sequence or groups[0].sequence is None:
        return False
    return [group.cards for group in groups] == [tuple(round.discards[-1:])]


def check_open(round: Round, seat: int) -> Card:
    """The top card, if no rule blocks the pile."""
    if not round.discards:
        raise IllegalMove("pile-empty", "There is no pile to take. Draw from the stock.")
    top, rules = round.discards[-1], round.rules
    if not rules.may_take_pile:
        raise IllegalMove("pile-blocked", f"The pile cannot be taken{rules.because('may_take_pile')}.")
    if MELD_RANK[top] == THREE and (rules.three_blocks_pile or top not in rules.melded_threes):
        raise IllegalMove("pile-blocked", "A three on top blocks the pile.")
    if MELD_RANK[top] == WILD and (round.rules.wild_blocks_pile or not round.rules.wild_melds):
        raise IllegalMove("pile-blocked", "A wild on top blocks the pile.")
    if not (round.melds_of(seat) or round.rules.pile_before_opening):
        raise IllegalMove("open-first", "Your side must open before it can take the pile.")
    return top


def alike(round: Round, seat: int) -> list[Card]:
    """The hand's cards of the top one's rank."""
    rank = OF_RANK[RANK[round.discards[-1]]]
    rank = rank & round.rules.melded_threes if rank is OF_RANK[THREE] else rank
    return [card for card in round.hands[seat] if card in rank]


def holds_enough(round: Round, seat: int) -> bool:
    """Whether the hand has what the top card needs."""
    held = len(alike(round, seat))
    if held >= 3:
        return True
    needs = pile_needs(round, seat)
    for naturals, wilds in WITH_TOP[needs]:
        if held >= naturals and (not wilds or any(MELD_RANK[card] == WILD for card in round.hands[seat])):
            return True
    return (
        needs == "pair-or-meld"
        and unfinished(round.melds_of(seat), MELD_RANK[round.discards[-1]]) is not None
    )


def check_unmelded(round: Round, seat: int) -> None:
    """Of taking the pile into the hand, with no meld."""
    if round.rules.take_unmelded == "no":
        raise IllegalMove("top-not-melded", "To take the pile, you must meld its top card.")
    top = check_open(round, seat)
    if (round.rules.take_unmelded == "pair" or frozen_by(round)) and len(alike(round, seat)) < 2:
        raise IllegalMove(
            "pile-needs-pair", f"To take the pile, you need two {rank_plural(RANK[top])} in your hand."
        )


def check_pair_held(round: Round, seat: int) -> None:
    """Said before anything else about the groups, since no arrangement of them could help."""
    if not holds_enough(round, seat):
        raise _needs_pair(round, seat, f"You hold {len(alike(round, seat)) or 'none'}.")


def check_top_card(
    round: Round, seat: int, groups: Sequence[Group], indexes: Sequence[int], after: Melds
) -> None:
    """Check where the top card went. `indexes` are the groups' melds in `after`."""
    top, needs = round.discards[-1], pile_needs(round, seat)
    rank = MELD_RANK[top]
    placed = list(zip(groups, indexes, strict=True))
    own = [(group, index) for group, index in placed if after[index].rank == rank]
    homes = [index for group, index in own if top in group.cards]
    if not homes:
        if any(top in group.cards and after[index].rank == SEQUENCE for group, index in placed):
            alone = ", unless it is taken alone" if round.rules.take_onto_sequence else ""
            raise IllegalMove("top-not-in-sequence", f"The top discard never goes into a sequence{alone}.")
        raise IllegalMove("top-to-wild-meld", "A wild from the pile goes only to your side's meld of wilds.")
    begun = [n for n, meld in enumerate(round.melds_of(seat)) if meld.rank == rank and not meld.is_book]
    if needs == "any" or (needs == "pair-or-meld" and not set(begun).isdisjoint(homes)):
        return
    laid = sum(RANK[card] == RANK[top] for group, _ in own for card in group.cards) - 1
    wilds = sum(MELD_RANK[card] == WILD for group, _ in own for card in group.cards)
    if not any(laid >= least and wilds >= spent for least, spent in WITH_TOP[needs]):
        raise _needs_pair(round, seat, f"This lays {laid or 'none'} with it.")


def _needs_pair(round: Round, seat: int, figures: str) -> IllegalMove:
    top = round.discards[-1]
    needs, name = pile_needs(round, seat), rank_plural(RANK[top])
    either = needs == "pair-or-meld"
    cards = {
        "natural": f"one of the {name}",
        "three": f"three {name}",
        "pair-or-wild": f"two {name}, or one and a wild,",
    }
    other = f", or add it to an unfinished meld of {meld_name(MELD_RANK[top])}" if either else ""
    if round.rules.take_onto_sequence and possible_runs(round.rules, round.melds_of(seat), [top]):
        figures += " Or take it alone, by choosing the sequence that it extends."
    lead = "The pile is frozen. To take it" if frozen_by(round) else "To take the pile"
    return IllegalMove(
        "pile-needs-pair",
        f"{lead}, meld the {spoken(top)} with {cards.get(needs, f'two {name}')} from your "
        f"hand{other}. {figures}",
    )
