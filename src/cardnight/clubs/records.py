"""A group's records in one kind of game. The first to set one holds it until it is beaten."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cardnight.clubs.standings import round_word
from cardnight.engine.results import Played


class Record(NamedTuple):
    title: str
    figure: int
    names: tuple[str, ...]
    game: Played


def records(games: Sequence[Played], members: Collection[str]) -> list[Record]:
    """`games` are of one kind, the oldest first."""
    best: dict[str, tuple[int, Record]] = {}
    for merit, record in (*_scores(games, members), *_runs(games, members)):
        if record.title not in best or merit > best[record.title][0]:
            best[record.title] = merit, record
    return [record for _, record in sorted(best.values(), key=lambda each: each[1].title)]


def _scores(games: Sequence[Played], members: Collection[str]) -> Iterator[tuple[int, Record]]:
    for game in games:
        sign = -1 if game.low_wins else 1
        for side, names in enumerate(game.sides):
            if side in game.left_early or not any(name in members for name in names):
                continue
            if not game.cut_short:
                yield sign * game.totals[side], Record("Best game", game.totals[side], names, game)
            # A game with one line is most likely only its totals.
            if len(game.rounds) > 1:
                merit = max(sign * scores[side] for scores in game.rounds)
                yield merit, Record(f"Best {round_word(game).lower()}", sign * merit, names, game)
            merits = sorted(sign * total for each, total in enumerate(game.totals) if game.is_whole(each))
            if game.winners == (side,) and len(merits) > 1:
                *_, second, first = merits
                yield first - second, Record("Biggest win", first - second, names, game)


def _runs(games: Sequence[Played], members: Collection[str]) -> Iterator[tuple[int, Record]]:
    run: Counter[str] = Counter()
    for game in games:
        for side, names in enumerate(game.sides):
            for name in (name for name in names if name in members):
                run[name] = run[name] + 1 if side in game.winners else 0
            longest = max(run[name] for name in names)
            if longest > 1:
                holders = tuple(name for name in names if run[name] == longest)
                yield longest, Record("Most wins in a row", longest, holders, game)
