"""Tune `expert`'s weights for the Canasta family: python training/tune_canasta.py [PRESET ...]

Each step plays many rounds with all the weights nudged at random, one way and then the opposite way on the
same deal, and moves them toward the nudges that did better (SPSA). The rivals are the opposite nudge,
the weights that it began with, `steady`, `casual` and two other habits of play. It goes on from the weights
that the bots have, and rewrites them. Compiling takes about 40 seconds, and a step about two.
"""

import argparse
import json
from importlib.resources import files
from pathlib import Path
from typing import get_type_hints

import numpy as np
from canasta_rounds import WEIGHTS, play_rounds
from canasta_table import table_for

from cardnight import Match
from cardnight.engine.catalogue import GAMES
from cardnight.games.canasta.bots import weights as stored
from cardnight.games.canasta.bots.weights import CASUAL, Amount, Points, Share, Weights

KINDS = {
    name: kind for name, kind in get_type_hints(Weights, include_extras=True).items() if kind is not float
}
KEEN = CASUAL._replace(overlooks=0.0, whims=0.0, take=1000.0)
HASTY = KEEN._replace(wild_price=10.0, foot_now=800.0, foot_next_turn=600.0, foot_single=90.0)
DEALS_A_STEP = 1000
IDLE_DEALS = 40
# Toward where it began, in points a nudge, so that a weight which makes little difference does not wander.
PULL = 0.3


def nudge_of(name: str) -> float:
    """Of a weight of either sign."""
    return 0.5 * abs(getattr(Weights(), name)) if KINDS[name] == Points else KINDS[name].__metadata__[0].size


def weights_at(places: np.ndarray) -> np.ndarray:
    """A record of weights for each row. A place is counted in nudges from the weight's default."""
    records = as_records(Weights(), len(places))
    for (name, kind), place in zip(KINDS.items(), places.T, strict=True):
        usual = records[name]
        if kind == Share:
            records[name] = 1 / (1 + (1 / usual - 1) * np.exp(-0.6 * place))
        elif kind == Amount:
            records[name] = usual * np.exp(0.35 * place)
        else:
            records[name] = usual + nudge_of(name) * place
    return records


def place_of(weights: Weights) -> np.ndarray:
    places = []
    for name, kind in KINDS.items():
        usual, now = getattr(Weights(), name), getattr(weights, name)
        if kind == Share:
            places.append(np.log((1 / usual - 1) / (1 / now - 1)) / 0.6)
        else:
            places.append(np.log(now / usual) / 0.35 if kind == Amount else (now - usual) / nudge_of(name))
    return np.array(places)


def as_records(weights: Weights, count: int) -> np.ndarray:
    return np.array([tuple(weights)], WEIGHTS).repeat(count)


def as_weights(place: np.ndarray) -> Weights:
    return Weights(*(float(f"{figure:.4g}") for figure in weights_at(place[None])[0].tolist()))


def tables_for(preset: str, counts: list[int]) -> np.ndarray:
    """One for each number of players and each opening minimum."""
    tables = []
    for players in counts:
        rules = Match(preset, players).rules
        minimums = [figure for start, figure in rules.minimums_by_score or () if start >= 0] or rules.minimums
        tables += [table_for(preset, players, minimum) for minimum in minimums]
    return np.concatenate(tables)


def slope(
    tables: np.ndarray, others: list[Weights], place: np.ndarray, luck: np.random.Generator
) -> np.ndarray:
    """The points a round that one nudge of each weight gains."""
    nudges = luck.choice([-1.0, 1.0], (DEALS_A_STEP * 5 // 6, len(place)))
    more, less = weights_at(place + nudges), weights_at(place - nudges)
    seeds, some = luck.integers(2**31, size=len(nudges)), len(nudges) // 5
    rivals = luck.choice(np.array([tuple(each) for each in others], WEIGHTS), some)
    against_itself = play_rounds(tables, more[some:], less[some:], seeds[some:])[0]
    with_more, with_less = (
        play_rounds(tables, each[:some], rivals, seeds[:some])[0] for each in (more, less)
    )
    gains = np.concatenate([with_more - with_less, against_itself])
    # Scaled to their spread, since a round of one game scores ten times as much as one of another.
    return (gains - gains.mean()) @ nudges / len(nudges) / gains.std() * 500


def report(tables: np.ndarray, steady: Weights, expert: Weights) -> str:
    seeds, parts = np.arange(DEALS_A_STEP // 2), []
    for name, rival in {"steady": steady, "casual": CASUAL}.items():
        leads, outs = play_rounds(
            tables, as_records(expert, len(seeds)), as_records(rival, len(seeds)), seeds
        )
        margin = 1.96 * leads.std() / len(seeds) ** 0.5
        parts.append(f"{name} by {leads.mean():.0f} ± {margin:.0f} ({outs:.0%} gone out)")
    return ", ".join(parts)


def tune(
    tables: np.ndarray, steady: Weights, start: Weights, steps: int, rate: float, luck: np.random.Generator
) -> Weights:
    place, others = place_of(start), [start, steady, CASUAL, KEEN, HASTY]
    path = [place]
    for step in range(steps):
        place = place + rate * (1 - 0.7 * step / steps) * (
            slope(tables, others, place, luck) - PULL * (place - path[0])
        )
        path.append(place)
    return as_weights(np.mean(path[steps * 2 // 3 :], axis=0))


def forget_idle(tables: np.ndarray, tuned: Weights) -> Weights:
    """A weight that changes no round has only wandered. Its default is safer under other house rules."""
    seeds, place = np.arange(IDLE_DEALS), place_of(tuned)
    rivals = as_records(KEEN, len(seeds))

    def leads(place: np.ndarray) -> np.ndarray:
        return play_rounds(tables, weights_at(np.tile(place, (len(seeds), 1))), rivals, seeds)[0]

    usual = leads(place)
    idle = [np.array_equal(usual, leads(place + 3 * nudge)) for nudge in np.eye(len(place))]
    return as_weights(np.where(idle, 0.0, place))


def save(traits: list[str], weights: Weights) -> None:
    path = Path(str(files(stored.__package__) / "weights.json"))
    tunings = [each for each in json.loads(path.read_text())["tunings"] if each["traits"] != traits]
    tunings.append({"traits": traits, "weights": {name: getattr(weights, name) for name in KINDS}})
    tunings.sort(key=lambda each: each["traits"])
    path.write_text(json.dumps({"tunings": tunings}, indent=2) + "\n")
    stored.tunings.cache_clear()
    stored.tuned_for.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    # The table has no sequences, so a gain on it can be a loss in a game that has them.
    usual = [each.based_on for each in GAMES["canasta"].presets if not each.sequences]
    parser.add_argument("presets", nargs="*", default=usual)
    parser.add_argument("--players", type=int, nargs="+", default=[4], help="up to 6; saved as for the first")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--rate", type=float, default=0.015, help="nudges a step, for each point of slope")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for preset in options.presets:
        rules, tables = Match(preset, options.players[0]).rules, tables_for(preset, options.players)
        start, luck = stored.tuned_for(rules, options.players[0]), np.random.default_rng(options.seed)
        steady = stored.steady_for(rules)
        tuned = forget_idle(tables, tune(tables, steady, start, options.steps, options.rate, luck))
        save([name for name, there in stored.traits_of(rules, options.players[0]).items() if there], tuned)
        print(f"{preset}: leads {report(tables, steady, tuned)}", flush=True)


if __name__ == "__main__":
    main()
