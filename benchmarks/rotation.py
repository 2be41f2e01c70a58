"""How often rotation repeats a partner or an opponent, beside the best schedules there are.

The best is a whist tournament: in one game fewer than there are players, everyone partners everyone once and
opposes them twice. A repeat is a meeting beyond those. Evenings have three games.
"""

import random
import time
from collections import Counter
from datetime import date, timedelta
from itertools import combinations

from cardnight.clubs.night import Night, Plan, Sitting
from cardnight.clubs.rotation import WEEKS_REMEMBERED, next_sitting

GAMES_AN_EVENING = 3


def season(players: int, method: str, absent: int = 0) -> list[Sitting]:
    """With `absent`, the club has so many more members, and others miss each week."""
    past: list[Night] = []
    games: list[Sitting] = []
    chance = random.Random(players)
    while len(games) < players - 1:
        day = date(2025, 1, 2) + timedelta(weeks=len(past))
        night = Night(f"{day}T19:00:00", {"based_on": "hand-knee-foot"}, 4, False, False, plan=Plan(method))
        came = chance.sample(range(players + absent), players)
        for _ in range(min(GAMES_AN_EVENING, players - 1 - len(games))):
            night.sittings.append(next_sitting(night, came, past[:WEEKS_REMEMBERED]))
        past, games = [night, *past], games + night.sittings
    return games


def repeats(games: list[Sitting]) -> str:
    met: Counter[tuple[bool, frozenset[int | None]]] = Counter()
    for seats in (seats for game in games for seats in game.tables):
        for (seat, one), (other_seat, other) in combinations(enumerate(seats), 2):
            met[seat % 2 == other_seat % 2, frozenset((one, other))] += 1
    partners = sum(times - 1 for (together, _), times in met.items() if together)
    opponents = sum(max(0, times - 2) for (together, _), times in met.items() if not together)
    return f"{partners} / {opponents}"


def main() -> None:
    print("| Players | Games | Best known | Rotation | With 4 away each week | A random draw |")
    print("|---|---|---|---|---|---|")
    for players in (8, 12, 16, 20):
        seasons = season(players, "rotate"), season(players, "rotate", 4), season(players, "random")
        print(f"| {players} | {players - 1} | 0 / 0 | {' | '.join(map(repeats, seasons))} |")
    night = Night("2025-01-02T19:00:00", {"based_on": "hand-knee-foot"}, 4, False, False)
    began = time.process_time()
    for _ in range(GAMES_AN_EVENING):
        night.sittings.append(next_sitting(night, range(120)))
    print(f"Seating 120 takes {(time.process_time() - began) / GAMES_AN_EVENING:.2f} s a game.")


if __name__ == "__main__":
    main()
