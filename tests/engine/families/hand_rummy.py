from tests.engine.families import shuffle_among

FIGURES = {
    "jokers": [0, 1, 2],
    "opening": [0, 30, 51, 150],
    "reshuffles": [0, 1, 2],
    "going_out": [0, -30],
    "never_opened": [0, 100],
    "joker_held": [15, 50],
}
RANDOM_MIXES = 16

SWITCHES = [
    ("hand-rummy", {"jokers": 0}, {}, "joker"),
    ("hand-rummy", {}, {"rising": True}, "earlier opening|beat"),
    ("hand-rummy", {"opening": 0}, {}, "minimum|worth"),
    ("hand-rummy", {"hand_doubles": False}, {}, r"doubled|\ba hand\b"),
    ("hand-rummy", {"reshuffles": 0}, {}, "shuffled"),
]


class Witness:
    """Only a seat's own hand is known to it. A freed joker is seen to go into a hand, and then forgotten."""

    def __init__(self, round):
        pass

    def watch(self, seat, move):
        pass

    def scramble(self, round, viewer, luck):
        unseen = [round.stock, *(hand for seat, hand in enumerate(round.hands) if seat != viewer)]
        shuffle_among([(cards, index) for cards in unseen for index in range(len(cards))], luck)


def wild_guess(match, seat, luck):
    seen = match.view(seat).to_dict()
    hand = seen["hands"][seat].split()
    start = luck.randrange(len(hand))
    few, number = " ".join(hand[start : start + luck.randint(1, 2)]), luck.randint(0, 6)
    cards = " ".join([*hand[start : start + luck.randint(1, 3)], hand[-1]])
    moves = [
        f"meld {cards}",
        f"take {seen['discards'][:2]} {few}",
        f"add {number} {few}",
        f"swap {number} {few}",
    ]
    return luck.choice([*moves, "draw", "discard Qh"])
