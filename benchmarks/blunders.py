"""What would make a club player wince: python benchmarks/blunders.py [RULES ...] [--rounds N] [--level BOT]

The bot plays every seat in the first round of so many games, for four players where the rules allow that.
Only the engine judges. `--show KIND` prints each position in which that kind was counted.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardnight import Match, bot
from cardnight.engine.catalogue import PRESETS
from cardnight.games.canasta.play import effects, ending, legal, pile, scoring
from cardnight.games.canasta.play.moves import ASK, YES, CanastaMove
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import MELD_RANK, WILD

KINDS = {
    "ending": "Went out for over 50 points less than another way",
    "penalty": "Went out for over 50 less than it had with the cards in hand",
    "unasked": "Went out unasked on a partner with 8 cards or more",
    "frozen": "Threw a wild on a frozen pile, holding another card",
    "fitting": "Threw a card that it could have laid on an unfinished meld",
    "needless": "Did so while holding a natural that fitted none",
    "book": "Was caught with cards that closed a book on its last turn",
    "unopened": "A side that could open never did",
    "long": "The round ran out of stock, or to the turn limit",
}
CLEARLY, MANY_CARDS = 50, 8
MOST_TRIED = 3000  # positions, in the search for a better ending


def points(round: Round, seat: int) -> int:
    return sum(line.points for line in scoring.score_round(round)[round.side(seat)])


def best_ending(start: Round, seat: int) -> float:
    """By trying the listed moves in every order."""
    best, waiting, seen = -float("inf"), [start], set[object]()
    while waiting and len(seen) < MOST_TRIED:
        round = waiting.pop()
        for move in legal.legal_moves(round, seat):
            if move.verb != "meld" and not (move.verb == "discard" and len(round.hands[seat]) == 1):
                continue
            after = round.clone()
            effects.play(after, seat, move, list.sort)
            hand, melds = after.hands[seat], after.melds_of(seat)
            key = tuple(sorted(hand)), tuple(sorted((meld.rank, meld.count) for meld in melds))
            if after.went_out == seat:
                best = max(best, points(after, seat))
            elif after.to_act == (seat,) and key not in seen:
                seen.add(key)
                waiting += [after] * (ending.way_out(after, hand, melds) is not None)
    return best


class Watcher:
    """Of one round of the Canasta family."""

    def __init__(self) -> None:
        self.found: list[tuple[str, str]] = []
        self.could_open: dict[int, str] = {}
        self.could_close: dict[int, str] = {}
        self.start: tuple[Round, str] | None = None  # of the melds that may end the round
        self.asked = False

    def before(
        self, round: Round, seat: int, moves: list[CanastaMove], move: CanastaMove, shown: str
    ) -> None:
        if move.verb in ("draw", "take") or move == YES:
            self.start = None
        elif self.start is None and round.turn.asking is None and round.in_foot(seat):
            self.start = round.clone(), shown
        self.asked = move == ASK or (self.asked and round.turn.phase == "play")
        if move.card is None:
            return
        melds, laying = round.melds_of(seat), [each for each in moves if each.verb == "meld"]
        if laying and not melds:
            self.could_open[round.side(seat)] = shown
        others = {MELD_RANK[each.card] for each in moves if each.card is not None} - {WILD}
        if MELD_RANK[move.card] == WILD and others and pile.frozen_by(round):
            self.found.append(("frozen", shown))
        self.could_close.pop(seat, None)
        for each in laying:
            after = round.clone()
            effects.play(after, seat, each, list.sort)
            cards = each.groups[0].cards
            if len(after.hands[seat]) < 2 and round.in_foot(seat):
                continue  # that would be to go out
            changed = [meld for meld in melds if meld not in after.melds_of(seat) and not meld.is_book]
            if changed and cards == (move.card,) and MELD_RANK[move.card] != WILD:
                spare = others - {meld.rank for meld in melds if not meld.is_book}
                self.found += [("fitting", shown)] + [("needless", shown)] * bool(spare)
            closes = sum(meld.is_book for meld in after.melds_of(seat)) > sum(meld.is_book for meld in melds)
            if closes and WILD not in (MELD_RANK[card] for card in cards):
                self.could_close[seat] = shown

    def went_out(self, round: Round, seat: int) -> None:
        partners = [each for each in round.partners(seat) if round.rules.ask_partner != "never"]
        start, shown = self.start or (round, "")
        if not self.asked and any(
            len(round.hands[each] + round.feet[each]) >= MANY_CARDS for each in partners
        ):
            self.found.append(("unasked", shown))
        if self.start and points(round, seat) < best_ending(start, seat) - CLEARLY:
            self.found.append(("ending", shown))
        if self.start and points(round, seat) < points(start, seat) - CLEARLY:
            self.found.append(("penalty", shown))

    def at_end(self, round: Round) -> Iterator[tuple[str, str]]:
        yield from self.found
        yield from (("unopened", shown) for side, shown in self.could_open.items() if not round.melds[side])
        yield from (("book", shown) for seat, shown in self.could_close.items() if seat != round.went_out)
        if round.went_out is None and not round.special:
            yield "long", ""


def blunders(match: Match, level: str, seed: int, showing: bool) -> Iterator[tuple[str, str]]:
    round: Any = match._series.state
    player, watcher, is_canasta = bot(level, seed), Watcher(), isinstance(round, Round)
    while not match.scores:
        seat = match.to_act[0]
        view, moves = match.view(seat), match.legal_moves(seat)
        move: Any = player.choose(view, moves)
        if is_canasta:
            watcher.before(round, seat, moves, move, f"{view}\nSeat {seat}: {move}" if showing else "")
        was_out = is_canasta and round.went_out is not None
        match.play(seat, move)
        if is_canasta and round.went_out == seat and not was_out:
            watcher.went_out(round, seat)
    if is_canasta:
        yield from watcher.at_end(round)
    elif round.ender is None:
        yield "long", ""


def main() -> None:
    presets = [name for name, rules in PRESETS.items() if rules.family in ("golf", "canasta")]
    sheets = sorted(map(str, (Path(__file__).parents[1] / "examples" / "families").glob("*.toml")))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=presets + sheets)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--level", default="expert")
    parser.add_argument("--show", choices=KINDS)
    options = parser.parse_args()
    print(*(f"{kind}: {words}" for kind, words in KINDS.items()), sep="\n", end="\n\n")
    print(f"| Rules | {' | '.join(KINDS)} |\n{'|---' * (len(KINDS) + 1)}|")
    for rules in options.rules:
        counts = Counter[str]()
        for seed in range(options.seed, options.seed + options.rounds):
            for kind, shown in blunders(Match(rules, 4, seed), options.level, seed, bool(options.show)):
                counts[kind] += 1
                print(*[shown, "\n\n"] * (kind == options.show), end="")
        print(f"| `{Path(rules).stem}` | {' | '.join(str(counts[kind]) for kind in KINDS)} |", flush=True)


if __name__ == "__main__":
    main()
