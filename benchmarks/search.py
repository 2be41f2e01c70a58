"""The search for melds at the ends of the rules' ranges: python benchmarks/search.py [--deals 8]

Seat 0 gets a random hand, up to nearly every card that there is, opened or not, and in the foot or not.
`legal_moves` is timed before the draw and after it, in CPU time. Nothing is warmed up.
The ratio is to the slowest call of plain Hand and Foot with the same sizes of hand.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import product
from statistics import median

from cardnight import Match

HUGE = {"decks": 15, "jokers": 8, "packets": [30, 30], "draw": 10}
RUNS = {**HUGE, "sequences": True}
MANY_BOOKS = {"books": {"clean": 10, "dirty": 10, "wild": 3, "sequence": 5}, "minimums": [1000]}
GROWING = {"closed_books": "unlimited", "past_seven": True, "wild_limit": 5, "second_meld": True}
OPENINGS = {"splash": True, "clean_to_open": True, "bonuses_open": True, "minimums": [1000]}
MIXES = {
    "plain": ("hand-and-foot", {"decks": 15}),
    "modern, sequences": ("canasta-modern", {"sequences": True, "decks": 6}),
    "samba": ("samba", {"decks": 15}),
    "bolivia": ("bolivia", {"decks": 15, "jokers": 8}),
    "many books": ("hand-and-foot", RUNS | MANY_BOOKS),
    "growing books": ("hand-and-foot", RUNS | GROWING | {"book_size": 10}),
    "small books": ("hand-and-foot", RUNS | MANY_BOOKS | {"book_size": 4, "wild_limit": "equal"}),
    "hard openings": ("hand-and-foot", RUNS | OPENINGS | {"pile_needs": "any", "buried_cards_meld": True}),
    "floating": ("hand-and-foot", RUNS | GROWING | {"floating": True, "final_discard": "forbidden"}),
}
SIZES = (20, 40, 60, 96, 150, 250, 500, 740)


def calls(preset: str, house: dict[str, object], deals: int) -> Iterator[tuple[float, int]]:
    """The seconds of each, and the size of its hand."""
    rules = Match(preset, 4, house=house).rules
    most = rules.to_dict()["decks"] * 48 - 20
    for size, opened, in_foot, seed in product(SIZES, (False, True), (False, True), range(deals)):
        position = {"hands": [" ".join(["??"] * min(size, most)), "4s 5s", "4h 5h", "4d 5d"]}
        position |= {
            "melds": ["Ks Kh Kd, 9s 9h 9d 9c" * opened],
            "feet": ["9s" * (not in_foot and len(rules.to_dict()["packets"]) > 1), "", "", ""],
        }
        match = Match(preset, 4, seed=seed, house=house, position=position)
        for _ in range(2):
            began = time.process_time()
            legal = match.legal_moves(0)
            yield time.process_time() - began, size
            if match.view(0).to_dict()["phase"] == "draw":
                match.play(0, legal[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=8)
    deals, baseline = parser.parse_args().deals, 0.0
    print("| Mix | Calls | Median, ms | Slowest, ms | Its hand | Ratio |\n" + "|---" * 6 + "|")
    for name, (preset, house) in MIXES.items():
        timed = [*calls(preset, house, deals)]
        slowest, size = max(timed)
        baseline = baseline or slowest
        middle = median(seconds for seconds, _ in timed)
        print(
            f"| {name} | {len(timed)} | {1000 * middle:.0f} | {1000 * slowest:.0f} | {size} | "
            f"{slowest / baseline:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
