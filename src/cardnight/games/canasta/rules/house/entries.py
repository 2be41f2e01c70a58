"""The parts of a kind of meld and of a score line, as a family writes them."""

from cardnight.engine.house_rules.entries import Entry, Label, Part
from cardnight.engine.house_rules.kinds import Choice, Flag, Name, Number, Several
from cardnight.engine.house_rules.score_lines import line_entry
from cardnight.games.canasta.rules.cards import CARD_NAMES, LONGEST_BOOK
from cardnight.games.canasta.rules.facts import FACTS

BOOK_SIZE = Number(4, LONGEST_BOOK)
TAKES = Choice(
    {
        "sealed": "Nothing: it is sealed",
        "naturals": "Naturals",
        "open": "Naturals and wilds",
        "unlimited": "Naturals, and wilds beyond the usual limit",
    }
)

KIND = Entry(
    {
        "label": Part(Label(30), "Label", "What one is called.", ""),
        "cards": Part(CARD_NAMES, "Cards", "Its ranks. A name such as kings or threes says that itself."),
        "wilds": Part(
            Choice({"none": "Without wilds", "some": "With wilds", "either": "With or without wilds"}),
            "Wilds",
            "Which melds of those ranks are of this kind.",
            "none",
        ),
        "size": Part(BOOK_SIZE, "Size", "The cards that close it, if not the usual number."),
        "takes": Part(TAKES, "Takes", "What it still takes then, if not as other books do."),
        "bonus": Part(Number(-10_000, 100_000), "Bonus", "What such a book scores."),
        "needed": Part(Number(0, 10), "Needed", "How many a side needs to go out."),
        "counts_as": Part(Several(Name()), "Counts as", "Other kinds that a spare one may stand in for.", ()),
        "counts": Part(Flag(), "Counts", "Whether it is counted among books of any kind.", True),
    }
)

COUNTED = {
    "once": "Once",
    "book": "Book",
    "whole-book": "Book that is laid whole, in one move",
    "unfinished-meld": "Unfinished meld",
    "melded-card": "Card melded",
    "held-card": "Card still held, in a hand or a later packet",
    "laid-three": "Three laid out",
    "unplayed-packet": "Knee or foot never taken up",
    "claim": "Time that it is claimed on the score pad",
}
_OF_MELDS = ("book", "unfinished-meld")
LINE = line_entry(
    FACTS,
    COUNTED,
    {
        "cards": Part(
            CARD_NAMES,
            "Cards",
            "Only these cards, or melds of these ranks.",
            (),
            fits=(*_OF_MELDS, "melded-card", "held-card", "laid-three"),
        ),
        "kinds": Part(
            Several(Name()), "Kinds", "Only melds of these kinds.", (), fits=(*_OF_MELDS, "melded-card")
        ),
    },
)
