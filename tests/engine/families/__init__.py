"""What the tests of every game need to know about each family. Its module has:

FIGURES       values that stand for the range of each house rule that is not a flag or a choice
RANDOM_MIXES  how many mixes of rules are drawn, before one is added for each value not yet used
SWITCHES      a preset, rules that switch something off, rules that switch it on, and the words for it
Witness       which cards a seat has not seen, worked out from the rulebook and not from views
wild_guess    a move in the game's notation that is most likely illegal
"""

from importlib import import_module


def kit(family):
    return import_module(f"{__name__}.{family.replace('-', '_')}")


def shuffle_among(places, luck):
    shuffled = [cards[index] for cards, index in places]
    luck.shuffle(shuffled)
    for (cards, index), card in zip(places, shuffled, strict=True):
        cards[index] = card
