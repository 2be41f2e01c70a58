"""The games of the Canasta family that have a name."""

from dataclasses import replace
from typing import Any

from cardnight.engine.house_rules.base import MOST_PLAYERS, for_counts
from cardnight.engine.house_rules.kinds import Frozen
from cardnight.games.canasta.rules.house.melds import rank_limits
from cardnight.games.canasta.rules.house.tables import books_of, by_kind
from cardnight.games.canasta.rules.house_rules import CanastaRules

_TWO_TEAMS = for_counts((4, 6, 8, 10, 12), teams=2)

_FIVE_KINDS = books_of(clean=1, dirty=1, wild=1, fives=1, sevens=1)
_ONE, _TWO = books_of(any=1), books_of(any=2)
_BANDS = ((-1, 15), (0, 50), (1500, 90), (3000, 120))
_LONGER_BANDS = (*_BANDS, (7000, 150))


def _tables(decks: int, each: int, published: dict[int, dict[str, Any]]) -> Frozen[int, Frozen[str, Any]]:
    """A game's published figures by the number of players, and ours for the other numbers.

    Even numbers make two teams. There are `each` tenths of a deck for a player, and `decks` at least.
    """
    ours = {
        count: {
            "teams": 2 * (count > 2 and count % 2 == 0),
            "decks": min(max(decks, -(-count * each // 10)), 15),
        }
        for count in range(2, MOST_PLAYERS + 1)
    }
    return Frozen((count, Frozen(own | published.get(count, {}))) for count, own in ours.items())


_CLASSIC = CanastaRules(
    based_on="canasta",
    name="Classic Canasta",
    about="One hand, a pile that freezes, and a game to 5,000.",
    by_players=_tables(
        2,
        5,
        {
            2: {"packets": (15,), "draw": 2, "books": _TWO, "books_alone": _TWO},
            3: {"packets": (13,), "draw": 2, "target": 7500},
            6: {
                "packets": (13,),
                "books": _TWO,
                "books_alone": _TWO,
                "target": 10_000,
                "minimums_by_score": _LONGER_BANDS,
                "red_three_sets": Frozen({5: 1000, 6: 1200}),
            },
        },
    ),
    rounds=50,
    target=5000,
    decks=2,
    packets=(11,),
    first_discard="cover",
    draw=1,
    empty_stock="play-on",
    pile_take="all",
    pile_needs="any",
    frozen_pile=True,
    minimums_by_score=_BANDS,
    out_without_minimum=True,
    wild_limit=3,
    wild_melds=False,
    closed_books="open",
    past_seven=True,
    repeat_ranks=False,
    books=_ONE,
    books_alone=_ONE,
    ask_partner="optional",
    black_threes_go_out=True,
    replace_pile_threes=False,
    red_three_sets=Frozen({4: 800}),
    threes_count="once-opened",
    concealed=200,
)

_SAMBA = replace(
    _CLASSIC,
    based_on="samba",
    name="Samba",
    about="Canasta with three decks, and sequences.",
    by_players=_tables(3, 5, {6: {"packets": (13,)}}),
    target=10_000,
    decks=3,
    packets=(15,),
    draw=2,
    pile_needs="pair",
    take_onto_sequence=True,
    minimums_by_score=_LONGER_BANDS,
    out_without_minimum=False,
    wild_limit="half-up-to-two",
    sequences=True,
    repeat_ranks=True,
    books=_TWO,
    books_alone=_TWO,
    red_three_sets=Frozen({6: 1000}),
    threes_count="with-books",
    going_out=200,
    concealed=None,
)

PRESETS = (
    CanastaRules(
        based_on="hand-and-foot",
        name="Hand and Foot",
        about="Thirteen cards each, and a book of wilds.",
        rounds=4,
        by_players=_TWO_TEAMS,
    ),
    CanastaRules(
        based_on="hand-and-foot-five-books",
        name="Five-book Hand and Foot",
        about="Eleven cards, the whole pile, no book of wilds.",
        rounds=4,
        by_players=_TWO_TEAMS,
        packets=(11, 11),
        pile_take="all",
        wild_limit="fewer",
        wild_melds=False,
        closed_books="naturals",
        books=books_of(clean=2, dirty=3),
        books_alone=books_of(clean=1, dirty=2),
        red_threes="hold",
        red_three_held=-300,
        final_discard="required",
        foot_before_out="played",
    ),
    CanastaRules(
        based_on="hand-and-foot-singles",
        name="Singles Hand and Foot",
        about="No partners. One clean and one dirty book.",
        rounds=4,
        packets=(11, 11),
        wild_limit="fewer",
        wild_melds=False,
        closed_books="open",
        repeat_ranks=False,
        books=books_of(clean=1, dirty=1),
        final_discard="required",
        ask_partner="never",
    ),
    CanastaRules(
        based_on="hand-knee-foot",
        name="Hand, Knee and Foot",
        about="Three packets, and books of fives and sevens.",
        by_players=_tables(7, 11, {2: {"decks": 5}, 4: {"decks": 6}}),
        rounds=4,
        decks=7,
        packets=(15, 13, 11),
        second_packet="side-book",
        first_discard="bury-more",
        pile_take="all",
        wild_blocks_pile=True,
        wild_limit="fewer",
        wilds_by_rank=rank_limits({"5": 0, "7": 0}),
        books=_FIVE_KINDS,
        books_alone=_FIVE_KINDS,
        final_discard="required",
        bonus=by_kind(clean=500, dirty=300, wild=2500, fives=3000, sevens=5000, sequence=1500),
        going_out=200,
        red_three_sets=Frozen({7: 1000}),
        red_three_held=-500,
        black_three_held=-100,
    ),
    _CLASSIC,
    CanastaRules(
        based_on="canasta-modern",
        name="Modern Canasta",
        about="The American game, with special hands and a talon.",
        by_players=_tables(2, 5, {}),
        rounds=50,
        target=8500,
        teams=2,
        decks=2,
        packets=(13,),
        first_discard="none",
        draw=1,
        wild_discards=False,
        guard_empty_pile=True,
        pile_take="all",
        wild_blocks_pile=True,
        top_card_opens=False,
        minimums_by_score=((0, 125), (3000, 155), (5000, 180)),
        clean_to_open=True,
        splash=True,
        talon=(4, 3),
        wild_limit=2,
        wilds_by_rank=rank_limits({"7": 0}),
        naturals_before_wilds=5,
        aces_stay_clean=True,
        wild_meld_first=True,
        repeat_ranks=False,
        dead_ranks=True,
        books=_TWO,
        books_alone=_TWO,
        ask_partner="optional",
        final_discard="required",
        special_hands=Frozen({"straight": 3000, "pairs": 2500, "wild_pairs": 2000, "garbage": 2000}),
        red_threes="lay-all",
        keep_a_three=True,
        last_three_ends=True,
        red_three_sets=Frozen({2: 300, 3: 500, 4: 1000}),
        threes_count="by-books",
        red_three_held=-5,
        bonus=by_kind(clean=500, dirty=300, wild=2000, sevens=2500, aces=2500, sequence=1500),
        wild_bonus=Frozen({"four_jokers": 2500, "only_twos": 3000}),
        unfinished_penalty=Frozen({"aces": 2500, "sevens": 2500, "wild": 2000, "four_jokers": 2500}),
        held_penalty=Frozen({"aces": 1500, "sevens": 1500}),
        melds_need_a_book=True,
    ),
    _SAMBA,
    replace(
        _SAMBA,
        based_on="bolivia",
        name="Bolivia",
        about="Samba with canastas of wilds, to 15,000.",
    ).with_house(
        {
            "target": 15_000,
            "rounds": 50,
            "wild_melds": True,
            "wild_blocks_pile": True,
            "bonus": {"wild": 2500},
            "kinds": {"wild": {"label": "bolivia", "takes": "sealed"}, "sequence": {"label": "escalera"}},
            "books": {"sequence": 1},
            "black_three_held": -100,
            "exceptions": [
                {"when": {"books": {"from": 2}}, "threes_count": "always"},
            ],
        }
    ),
    replace(
        _CLASSIC,
        based_on="pennies-from-heaven",
        name="Pennies from Heaven",
        about="A second packet for your first book, and a book of sevens.",
        by_players=_tables(4, 6, {}),
    ).with_house(
        {
            "target": 20_000,
            "rounds": 50,
            "packets": [13, 11],
            "second_packet": "own-book",
            "foot_before_out": "none",
            "draw": 2,
            "minimums_by_score": [[-1, 15], [0, 50], [500, 90], [1000, 120], [1500, 150]],
            "out_without_minimum": False,
            "wild_melds": True,
            "wild_blocks_pile": True,
            "closed_books": "sealed",
            "past_seven": False,
            "repeat_ranks": True,
            "kinds": {"sevens": {"wilds": "either"}},
            "books": {"clean": 1, "dirty": 1, "wild": 1, "sevens": 1, "any": 0},
            "bonus": {"wild": 1000, "sevens": 1500},
            "red_three_sets": {"8": 1000},
            "threes_count": "always",
            "concealed": None,
            "exceptions": [
                {"when": {"card": "7", "fewest_books": {"sevens": 0}}, "discards": "last-resort"},
                {"when": {"card": "7"}, "final_discard": "forbidden"},
                {"when": {"books": {"sevens": 0}}, "threes_count": "against"},
            ],
        }
    ),
)
