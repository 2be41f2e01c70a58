"""What Golf's exceptions and score lines may ask, and the parts of a score line."""

from cardnight.engine.cards import CARDS, JACK, KING, RANK
from cardnight.engine.house_rules.conditions import Amount, Condition, Fact, OneOf, Truth, standing_facts
from cardnight.engine.house_rules.entries import Part
from cardnight.engine.house_rules.kinds import CardGroup, Cards, Choice, Flag, Number
from cardnight.engine.house_rules.score_lines import line_entry

_FACES = frozenset(card for card in CARDS if JACK <= RANK[card] <= KING)
CARD_NAMES = Cards({"face": CardGroup("a face card", "face cards", _FACES)})

_PLAY, _END = ("turn",), ("score", "line")

FACTS = {
    **standing_facts("hole", (*_PLAY, *_END)),
    "turns": Fact("Turns had", Amount(), "you have had {} turn(s) in this hole", _PLAY),
    "face_down": Fact("Cards face down", Amount(), "you have {} card(s) face down", _PLAY),
    "last_turn": Fact(
        "A last turn", Truth(), "somebody has ended the hole", _PLAY, "nobody has ended the hole"
    ),
    "top": Fact("The top discard", OneOf(CARD_NAMES), "the top discard is {}", _PLAY),
    "stock": Fact("Cards in the stock", Amount(), "the stock has {} card(s)", _PLAY),
    "ended": Fact("You ended the hole", Truth(), "you ended the hole", _END, "you did not end the hole"),
    "score": Fact("Your grid's score", Amount(-10_000, 10_000), "your grid scores {}", ("line",)),
    "lowest": Fact(
        "Nobody is lower", Truth(), "no other grid scores less", ("line",), "another grid scores less"
    ),
    "tied": Fact(
        "Another is level",
        Truth(),
        "another grid scores the same",
        ("line",),
        "no other grid scores the same",
    ),
}
CONDITION = Condition(FACTS)

SHAPES = {
    "row": "Row",
    "column": "Column",
    "diagonal": "Diagonal of a square grid",
    "square": "Square of four",
    "corners": "The four corners",
    "neighbours": "Two cards side by side, or one above the other",
    "set": "Set of cards anywhere",
    "grid": "The whole grid",
}
_ALIKE = {
    "rank": "Of one rank",
    "suit": "Of one suit",
    "colour": "Of one colour",
    "run": "Ranks in a row, in any order",
    "ordered-run": "Ranks in a row, rising or falling as they lie",
    "any": "Any of the cards named",
}
LINE = line_entry(
    FACTS,
    {"once": "Once", "card": "Card", **SHAPES},
    {
        "alike": Part(Choice(_ALIKE), "Alike", "What its cards must share.", "rank", fits=(*SHAPES,)),
        "size": Part(Number(2, 16), "Size", "The cards in a set.", 4, fits=("set",)),
        "cards": Part(CARD_NAMES, "Cards", "Only these cards.", (), fits=("card", *SHAPES)),
        "cancels": Part(
            Flag(), "Cancels", "The cards that it scores for count 0.", False, fits=("card", *SHAPES)
        ),
    },
)
