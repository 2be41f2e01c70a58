from tests.engine.families import shuffle_among

FIGURES = {
    "teams": [0, 2, 3, 4],
    "decks": [False, 2, 6],
    "extra_decks": [0, 1, 3],
    "jokers": [0, 2, 4],
    "packets": [[2, 2], [5, 5], [11, 11], [13, 7], [9], [5, 3, 3]],
    "draw": [1, 2, 3, [2, 4]],
    "pile_take": [1, 2, 5, 7],
    "minimums": [[0], [50, 90], [150], ["book"]],
    "minimums_by_score": [False, [[0, 50], [300, 90]]],
    "wild_limit": [0, 1, 3, 5],
    "naturals_before_wilds": [0, 3, 5],
    "books": [
        {"clean": 0, "dirty": 0, "wild": 0},
        {"clean": 1, "dirty": 0, "wild": 0},
        {"clean": 1, "dirty": 1, "wild": 0},
        {"clean": 0, "dirty": 1, "wild": 1},
        {"clean": 0, "dirty": 0, "wild": 0, "fives": 1, "sevens": 1},
        {"clean": 0, "dirty": 0, "wild": 0, "sequence": 1},
        {"clean": 1, "dirty": 0, "wild": 0, "fives": 0, "sevens": 0, "any": 2},
    ],
    "books_alone": [{"clean": 0, "dirty": 1}, {"clean": 1, "dirty": 0}],
    "values": [{"A": 15, "Jo": 10, "2": 30}, {"4": 0}],
    "bonus": [{"clean": 700}, {"fives": 3000, "sevens": 5000}],
    "going_out": [0, 500],
    "red_three_laid": [0, 100],
    "red_three_sets": [False, {"2": 500, "4": 1200}],
    "red_three_held": [-100, -500],
    "black_three_held": [-5, -100],
    "talon": [False, [4, 3], [8]],
    "wilds_by_rank": [{"5": 7, "7": 7}, {"5": 0, "7": 0}, {"K": 1}],
    "special_hands": [{"pairs": 0}, {"pairs": 2500, "garbage": 1000}],
    "wild_bonus": [{"only_twos": 0}, {"four_jokers": 2500, "only_twos": 3000}],
    "concealed": [False, 250],
    "unfinished_penalty": [{"wild": 0}, {"aces": 500, "wild": 2000}],
    "held_penalty": [{"aces": 0}, {"aces": 1500}],
    "exact_cut": [0, 100],
    "target": [False, 500],
    "first_discard_cards": [False, ["3", "K"]],
    "freezing_cards": [["wild"], ["3", "A"]],
    "take_draws": [0, 1],
    "later_minimum": [0, 30],
    "book_size": [5, 7, 8],
    "smallest_meld": [3, 4],
    "most_wilds": [False, 1],
    "three_replacements": [0, 1, 2],
    "kinds": [
        {"threes": {"bonus": 1000}},
        {"dirty": {"takes": "open"}, "wild": {"size": 5, "counts_as": ["clean", "dirty"]}},
        {
            "faces": {
                "cards": ["J", "Q", "K"],
                "wilds": "either",
                "size": 6,
                "bonus": 600,
                "counts_as": "clean",
            }
        },
        {"sequence": {"size": 5, "takes": "naturals"}, "clean": {"label": "red book", "size": 6}},
    ],
    "exceptions": [
        [{"when": {"card": "wild"}, "final_discard": "forbidden", "discards": "last-resort"}],
        [
            {"when": {"going_out": True}, "closed_books": "open"},
            {"when": {"pile": {"to": 2}}, "may_take_pile": False},
        ],
        [
            {"when": {"in_foot": True}, "draw": 1, "floating": True},
            {"when": {"opened": False}, "going_out": 5},
        ],
    ],
    "score_lines": [
        [{"label": "No book", "points": -300, "when": {"books": 0}}],
        [{"label": "At once", "points": 500, "each": "whole-book"}],
        [{"label": "Wilds held", "points": -10, "each": "held-card", "cards": "wild"}],
    ],
}
RANDOM_MIXES = 60

NO_WILD_BOOK = {"wild_melds": False, "books": {"wild": 0}}
SWITCHES = [
    ("hand-and-foot", {"jokers": 0}, {}, "joker"),
    ("hand-and-foot", {"teams": 0}, {}, "partner|team"),
    ("hand-and-foot", {"packets": [13], "foot_takes_whole_pile": True}, {}, "foot|feet"),
    ("hand-and-foot", {"ask_partner": "never"}, {}, r"\bask"),
    ("hand-and-foot", {"red_threes": "hold", "red_three_sets": {"7": 1000}}, {}, "laid out|as a set"),
    ("hand-and-foot", {"wild_limit": 0, "books": {"dirty": 0}, "closed_books": "open"}, {}, "dirty"),
    ("hand-and-foot", {**NO_WILD_BOOK, "wild_book_is_clean": True}, {}, "wild book|meld of wilds"),
    ("hand-and-foot", {"take_onto_sequence": True}, {"sequences": True}, "sequence"),
    ("hand-and-foot", {"going_out": 0}, {}, "going out 100"),
    ("hand-and-foot", {}, {"floating": True}, "float"),
    ("hand-and-foot", {}, {"choose_hand": True}, "choose"),
    ("hand-and-foot", {}, {"exact_cut": 100}, r"\bcut"),
    ("hand-and-foot", {}, {"bonus": {"sevens": 5000}}, "sevens"),
    ("hand-and-foot", {}, {"black_threes_go_out": True}, "black threes"),
    ("hand-and-foot", {}, {"empty_stock": "reshuffle"}, "shuffled"),
    ("hand-and-foot", {}, {"target": 10_000}, "total reaches"),
    ("hand-and-foot", {}, {"packets": [15, 13, 11]}, "knee"),
    ("hand-and-foot", {"frozen_pile": True}, {"frozen_pile": True, "pile_needs": "any"}, "frozen|freez"),
    ("hand-and-foot", {}, {"wilds_by_rank": {"5": 0}}, "fives"),
    ("hand-and-foot", {}, {"packets": [13]}, "canasta|mixed"),
    ("canasta", {}, {"packets": [7, 7]}, "book|clean|dirty"),
    ("canasta", {}, {"sequences": True}, "samba"),
    ("canasta", {"concealed": False}, {}, "conceal"),
    ("canasta", {"out_without_minimum": False}, {}, "no minimum"),
    ("canasta", {"wild_meld_first": True}, {"wild_meld_first": True, "wild_melds": True}, "nowhere else"),
    (
        "canasta",
        {"red_threes": "hold", "keep_a_three": True},
        {"keep_a_three": True},
        "keep one|never melded",
    ),
    ("canasta", {}, {"special_hands": {"garbage": 100}}, "special|garbage"),
    ("canasta", {}, {"held_penalty": {"aces": 100}}, "penalt"),
    ("canasta-modern", {"talon": False}, {}, "talon"),
    ("canasta-modern", {"splash": False}, {}, "splash"),
    ("canasta-modern", {"dead_ranks": False}, {}, "dead"),
    ("canasta-modern", {"wild_melds": False}, {}, "unfinished wilds|wild canasta|only wilds|7 wilds"),
    ("canasta-modern", {"special_hands": {"straight": 0}}, {}, "straight"),
]


class Witness:
    def __init__(self, round):
        self.choose_hand = round.rules.choose_hand

    def watch(self, seat, move):
        pass

    def scramble(self, round, viewer, luck):
        unseen_from = [(cards, 0) for cards in (round.stock, *round.knees, *round.talons)]
        for seat, (hand, foot) in enumerate(zip(round.hands, round.feet, strict=True)):
            if seat != viewer:
                unseen_from += [(hand, 0), (foot, 0)]
            elif hand:
                unseen_from += [
                    (foot, int(self.choose_hand)),
                    (hand, 1 if seat in round.choosing else len(hand)),
                ]
        shuffle_among([(cards, n) for cards, first in unseen_from for n in range(first, len(cards))], luck)


def wild_guess(match, seat, luck):
    seen = match.view(seat).to_dict()
    hand = seen["hands"][seat].split() or ["As"]
    start = luck.randrange(len(hand))
    cards = " ".join(hand[start : start + luck.randint(1, 4)] + luck.choice([[], hand[-1:]]))
    top = seen["discards"][:2]
    plain = [
        "draw",
        "ask",
        "yes",
        "no",
        "choose 2",
        "discard Qh",
        "lay",
        "special",
        "pass",
        "draw top",
        "join K",
        f"discard {hand[start]}",
    ]
    return luck.choice([f"meld {cards}", f"meld K: {cards}", f"take {top} {cards}", luck.choice(plain)])
