"""House rules of the deal."""

from dataclasses import dataclass

from cardnight.engine.house_rules.base import Rules, rule
from cardnight.engine.house_rules.kinds import Choice, Either, Flag, ListOf, Number, Off
from cardnight.games.canasta.rules.cards import CARD_NAMES
from cardnight.games.canasta.rules.topics import DEAL


@dataclass(frozen=True, kw_only=True)
class DealRules(Rules):
    teams: int = rule(
        0,
        Number(0, 6),
        DEAL,
        "Teams",
        "The number of teams. With 0, everyone plays alone.",
        "With 3, six players make three pairs.",
        moment="table",
    )
    decks: int | None = rule(
        None,
        Either(Off("One for each player, and the extra decks"), Number(1, 15), typed="This many"),
        DEAL,
        "Decks",
        "Decks that are shuffled together.",
        "Many families always use 6.",
        moment="table",
    )
    extra_decks: int = rule(
        1,
        Number(0, 7),
        DEAL,
        "Extra decks",
        "Decks beyond one a player. Setting this frees a preset's fixed number of decks.",
        "With 2, four players use six decks.",
        moment="table",
        brings={"decks": None},
    )
    jokers: int = rule(
        2,
        Number(0, 8),
        DEAL,
        "Jokers per deck",
        "Jokers added for each deck.",
        "With 0, only twos are wild.",
        moment="table",
    )
    packets: tuple[int, ...] = rule(
        (13, 13),
        ListOf(Number(2, 30), 1, 3, ("Hand", "Knee", "Foot")),
        DEAL,
        "Cards dealt",
        "One figure is a hand alone, as in Canasta. Two add a foot, and three put a knee between them.",
        "11 and 11, or 13 and 13, are the most common.",
        common=True,
    )
    choose_hand: bool = rule(
        False,
        Flag(),
        DEAL,
        "Choose the hand",
        "Each player sees the first card of both packets, and says which is the hand.",
        "One packet shows a joker, so you play that one first.",
    )
    hand_by_card: str = rule(
        "no",
        Choice({"no": "No", "highest": "The higher is the hand", "lowest": "The lower is the hand"}),
        DEAL,
        "A card decides the hand",
        "The first cards of both packets are compared, from two up to ace and joker. A tie leaves "
        "them as dealt.",
        "One shows a king and the other a five, so the king's is your hand.",
    )
    first_discard: str = rule(
        "bury",
        Choice(
            {
                "bury": "A wild or red three is buried, and another card is turned",
                "bury-more": "A wild, three, five or seven is buried, and another card is turned",
                "keep": "Any card stays",
                "cover": "A wild or red three stays, and is covered by another card",
                "none": "None is turned up: the pile starts empty",
            }
        ),
        DEAL,
        "The first discard",
        "What happens to the card that is turned up to start the pile.",
        "A two is turned up, and goes back into the stock.",
    )
    first_discard_cards: tuple[str, ...] | None = rule(
        None,
        Either(Off("As “The first discard” says"), CARD_NAMES, typed="These"),
        DEAL,
        "Cards that cannot start the pile",
        "The cards that are buried or covered, in place of the usual ones.",
        "With wild and 3, a black three is buried too.",
    )
    covered_cards_freeze: bool = rule(
        True,
        Flag(),
        DEAL,
        "A covered card freezes the pile",
        "Where the pile can freeze, a wild or red three that was covered at the deal does so.",
        "A two is turned up and covered, so the pile starts frozen.",
    )
