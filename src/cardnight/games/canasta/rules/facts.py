"""What the Canasta family's exceptions and score lines may ask. `play/situation.py` finds the answers."""

from cardnight.engine.house_rules.conditions import (
    Amount,
    AmountByKind,
    Condition,
    Fact,
    OneOf,
    Truth,
    standing_facts,
)
from cardnight.engine.house_rules.kinds import Choice, Several
from cardnight.games.canasta.rules.cards import CARD_NAMES

# The moments at which rules are read: at any move, and for a meld, a discard, a last card or a three.
_PLAY = ("turn", "meld", "discard", "last", "three")
_END = ("score", "line")  # for exceptions to the scoring, and for score lines
_ALWAYS = (*_PLAY, *_END)

_COUNT, _BOOKS, _CARD = Amount(), AmountByKind(), OneOf(CARD_NAMES)
_SOURCES = {"deal": "the deal", "stock": "the stock", "pile": "the pile", "foot": "a later packet"}
_FITS = {
    "our-meld": "that of your side's unfinished meld",
    "our-book": "that of your side's book",
    "their-meld": "that of the next player's unfinished meld",
    "their-book": "that of the next player's book",
}


def _truth(label: str, moments: tuple[str, ...], phrase: str, opposite: str, subject: bool = False) -> Fact:
    return Fact(label, Truth(), phrase, moments, opposite, subject)


FACTS = {
    **standing_facts("round", _ALWAYS),
    # The sides
    "opened": _truth("Your side has opened", _ALWAYS, "your side has opened", "your side has not opened"),
    "books": Fact("Your side's books", _BOOKS, "your side has {} {books}", _ALWAYS),
    "has_books": _truth(
        "Your side has its books",
        _ALWAYS,
        "your side has the books to go out",
        "your side lacks the books to go out",
    ),
    "red_threes": Fact("Red threes laid out", _COUNT, "your side has laid out {} red three(s)", _ALWAYS),
    "others_opened": _truth(
        "Another side has opened", _ALWAYS, "another side has opened", "no other side has opened"
    ),
    "their_books": Fact("The others' books", _BOOKS, "the best of the other sides has {} {books}", _ALWAYS),
    "fewest_books": Fact("Every side's books", _BOOKS, "the side with the fewest has {} {books}", _ALWAYS),
    "unfinished": Fact("Unfinished melds", _COUNT, "your side has {} unfinished meld(s)", (*_PLAY, "line")),
    # The player
    "in_foot": _truth(
        "In the foot", (*_PLAY, "line"), "you are in your foot", "you are not yet in your foot"
    ),
    "packet": Fact("Packet in play", Amount(1, 3), "the packet that you play is number {}", _PLAY),
    "new_foot": _truth(
        "The foot is new",
        _PLAY,
        "you took up your foot on this turn",
        "you did not take up your foot on this turn",
    ),
    "partners_in_foot": _truth(
        "Partners are in the foot", _PLAY, "every partner is in their foot", "a partner is not in their foot"
    ),
    "turns": Fact("Turns had", _COUNT, "you have had {} turn(s) in this round", _PLAY),
    "cards": Fact("Cards held", _COUNT, "you hold {} card(s)", _PLAY),
    "has_melded": _truth(
        "You have melded", _PLAY, "you have melded yourself", "you have not melded yourself"
    ),
    "has_taken": _truth(
        "You have taken the pile",
        _PLAY,
        "you have taken the pile in this round",
        "you have not taken the pile in this round",
    ),
    "took_pile": _truth(
        "The pile is taken on this turn",
        _PLAY,
        "your turn begins with the pile",
        "your turn begins with a draw",
    ),
    "last_turn": _truth("A last turn", _PLAY, "somebody has gone out", "nobody has gone out"),
    # The pile and the stock
    "pile": Fact("Cards in the pile", _COUNT, "the pile has {} card(s)", _PLAY),
    "top": Fact("The top discard", _CARD, "the top discard is {}", _PLAY),
    "pile_has_wild": _truth("A wild in the pile", _PLAY, "the pile holds a wild", "the pile holds no wild"),
    "wild_depth": Fact(
        "How deep the last wild lies",
        _COUNT,
        "the pile has a wild with {} card(s) on it, and none above",
        _PLAY,
    ),
    "top_meld": Fact(
        "Your meld of the top rank",
        _COUNT,
        "your side's unfinished meld of the top rank has {} card(s)",
        _PLAY,
    ),
    "top_book": _truth(
        "A book of the top rank",
        _PLAY,
        "your side has a book of the top card's rank",
        "your side has no book of the top card's rank",
    ),
    "stock": Fact("Cards in the stock", _COUNT, "the stock has {} card(s)", _PLAY),
    # The move
    "card": Fact(
        "The card to discard", _CARD, "the card to discard is {}", ("discard", "last"), subject=True
    ),
    "card_fits": Fact(
        "What the discard fits",
        OneOf(Several(Choice(_FITS))),
        "the discard's rank is {}",
        ("discard",),
        subject=True,
    ),
    "meld": Fact("The meld's rank", _CARD, "the meld's rank is {}", ("meld",), subject=True),
    "spare_book": _truth(
        "The book is a spare one",
        ("meld",),
        "your side's book of that rank is not one that it needs",
        "your side has no spare book of that rank",
        subject=True,
    ),
    "going_out": _truth(
        "On the turn of going out",
        ("meld",),
        "you go out on this turn",
        "you do not go out on this turn",
        subject=True,
    ),
    "three_from": Fact(
        "Where the three came from",
        OneOf(Several(Choice(_SOURCES))),
        "the three's source is {}",
        ("three",),
        subject=True,
    ),
    # The end of the round
    "went_out": _truth("Your side went out", _END, "your side went out", "your side did not go out"),
    "they_went_out": _truth("Another side went out", _END, "another side went out", "no other side went out"),
    "concealed": _truth("Out concealed", _END, "you went out concealed", "you did not go out concealed"),
    "red_threes_held": Fact("Red threes held", _COUNT, "your side still holds {} red three(s)", _END),
    "book_ranks": Fact("Ranks with a book", _COUNT, "your side has books of {} different rank(s)", ("line",)),
    "book_run": Fact("Books in a row", _COUNT, "your side has books of {} rank(s) in a row", ("line",)),
}
CONDITION = Condition(FACTS)
