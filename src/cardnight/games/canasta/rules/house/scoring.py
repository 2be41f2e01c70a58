"""House rules of scoring."""

from dataclasses import dataclass

from cardnight.engine.cards import RANKS
from cardnight.engine.house_rules.base import WINNING, Rules, rule
from cardnight.engine.house_rules.kinds import Choice, Either, Flag, Frozen, Number, Off, Table, by_rank
from cardnight.games.canasta.rules.house.tables import (
    HOARDED,
    KINDS,
    RARE_WILD_BOOKS,
    UNFINISHED,
    all_off,
    by_kind,
)
from cardnight.games.canasta.rules.topics import SCORING

VALUES = Frozen(zip(RANKS, (20, 20, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 50), strict=True))


@dataclass(frozen=True, kw_only=True)
class ScoringRules(Rules):
    values: Frozen[str, int] = rule(
        VALUES,
        by_rank(Number(0, 1000)),
        SCORING,
        "Card values",
        "What a card of each rank scores when it is melded.",
        "Some count eights and nines as 5.",
        moment="deal",
    )
    bonus: Frozen[str, int] = rule(
        by_kind(clean=500, dirty=300, wild=1500, sequence=1500),
        Table(KINDS, Number(0, 10_000)),
        SCORING,
        "Book bonuses",
        "What a book scores, by kind. Clean fives, sevens or aces with a bonus are a kind of their own.",
        "Some give 5,000 for a book of sevens.",
    )
    wild_bonus: Frozen[str, int] = rule(
        all_off(RARE_WILD_BOOKS),
        Table(RARE_WILD_BOOKS, Number(0, 10_000)),
        SCORING,
        "Rare wild books",
        "What a wild book scores instead if it has four jokers, or only twos. 0 is the usual bonus.",
        "3,000 for seven twos.",
    )
    more_jokers: bool = rule(
        False,
        Flag(),
        SCORING,
        "More than four jokers",
        "A meld with five jokers or more counts as one with four.",
        "Six jokers and a two earn the bonus for four jokers.",
        moment="deal",
    )
    going_out: int = rule(
        100, Number(0, 10_000), SCORING, "Going out", "The bonus for going out.", "Some give 500."
    )
    concealed: int | None = rule(
        None,
        Either(Off("The same as any going out"), Number(0, 10_000), typed="This instead"),
        SCORING,
        "Going out concealed",
        "The bonus for a player who had not melded before, lays a whole book of their own, "
        "adds to no earlier meld and goes out.",
        "200 in place of 100.",
    )
    unfinished_penalty: Frozen[str, int] = rule(
        all_off(UNFINISHED),
        Table(UNFINISHED, Number(0, 10_000)),
        SCORING,
        "Penalties for unfinished melds",
        "What an unfinished meld costs: of clean aces, of clean sevens, of wilds, "
        "or instead of wilds with four jokers.",
        "Five sevens on the table at the end cost 2,500.",
        moment="deal",
    )
    held_penalty: Frozen[str, int] = rule(
        all_off(HOARDED),
        Table(HOARDED, Number(0, 10_000)),
        SCORING,
        "Penalties for three of a kind held",
        "What it costs to end the round with three or more aces, or sevens, in one hand.",
        "You are caught with three aces, and lose 1,500.",
    )
    melds_need_a_book: bool = rule(
        False,
        Flag(),
        SCORING,
        "Melds count against without a book",
        "A side with no book loses the value of its melded cards instead of scoring it.",
        "You melded 130 and closed nothing, so you score minus 130.",
    )
    melded_cards_count: str = rule(
        "all",
        Choice(
            {
                "all": "All of them",
                "books": "Only those in books",
                "unfinished": "Only those outside books",
                "books-less-unfinished": "Those in books, and the others against",
                "none": "None: only bonuses score",
            }
        ),
        SCORING,
        "Melded cards that score",
        "Which melded cards score their value.",
        "Cards in unfinished melds count against you.",
    )
    held_cards_count: str = rule(
        "all",
        Choice({"all": "Hands and later packets", "hand": "Only hands", "none": "None"}),
        SCORING,
        "Held cards that cost",
        "Which cards count against a side at the end.",
        "A foot that was never taken up costs nothing.",
        moment="deal",
    )
    exact_cut: int = rule(
        0,
        Number(0, 10_000),
        SCORING,
        "Exact cut",
        "The bonus for cutting exactly the cards needed, with real cards.",
        "100 for lifting exactly 22 cards.",
        moment="deal",
    )
    target: int | None = rule(
        None,
        Either(Off("No target"), Number(1, 1_000_000), typed="This total"),
        WINNING,
        "Play to",
        "The game ends after a round in which a total reaches this. "
        "Setting it makes the length of a game 50, unless that is set too.",
        "The first side to 10,000 ends the game.",
        common=True,
        brings={"rounds": 50},
    )
    winner: str = rule(
        "highest",
        Choice({"highest": "The highest", "lowest": "The lowest"}),
        WINNING,
        "The winning total",
        "Which total wins the game. Bots play for the highest.",
        "Some score only penalties.",
    )
