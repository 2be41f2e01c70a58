"""When a change of house rules can begin, in a game that is under way."""

from typing import Any, Literal

from cardnight.engine.catalogue import GAMES
from cardnight.engine.game import Start, State
from cardnight.engine.house_rules.base import Rules
from cardnight.engine.house_rules.kinds import plain
from cardnight.engine.positions import Position
from cardnight.engine.shuffles import Shuffler
from cardnight.engine.snapshots import read_state, write_state

# "new-deal" deals a round again, before its first move.
When = Literal["now", "next-round", "new-deal"]

_TRIAL_DEALS = 4


def same_sides(old: Rules, new: Rules, players: int) -> bool:
    """A game's totals go on only under such rules."""
    return old.family == new.family and old.sides(players) == new.sides(players)


def of_the_deal(rules: Rules) -> dict[str, Any]:
    """The rules that shape a round's cards."""
    return {
        name: plain(getattr(rules, name))
        for name, each in rules.declarations().items()
        if each.topic.key == "deal"
    }


def deals_alike(old: Rules, new: Rules, start: Start) -> bool:
    """Whether a round that was dealt under the one could have been dealt under the other."""
    return of_the_deal(old) == of_the_deal(new) and all(
        _trial_deal(old, start, seed) == _trial_deal(new, start, seed) for seed in range(_TRIAL_DEALS)
    )


def fits_round(old: Rules, new: Rules, seen: State) -> bool:
    """Whether a round can go on under the new rules, judged by what one seat or a spectator has `seen`."""
    # After a move that was allowed once, the cards may fit neither.
    return deals_alike(old, new, seen.start) and (_could_arise(new, seen) or not _could_arise(old, seen))


def under(rules: Rules, state: State) -> Any:
    """The same cards under other rules."""
    return restored(rules, write_state(state), state.start)


def restored(rules: Rules, cards: dict[str, Any], start: Start) -> Any:
    game = GAMES[rules.family]
    state = read_state(game.state, cards, rules=rules, start=start)
    game.settle(state)
    return state


def _seeded(seed: int) -> Shuffler:
    shuffler = Shuffler(seed)
    shuffler.start_round(1)
    return shuffler


def _trial_deal(rules: Rules, start: Start, seed: int) -> dict[str, Any]:
    return write_state(GAMES[rules.family].deal(rules, start, _seeded(seed)))


def _could_arise(rules: Rules, seen: State) -> bool:
    game = GAMES[rules.family]
    try:
        game.read_position(rules, seen.start, Position(game.write_position(seen)), _seeded(0))
    except ValueError:
        return False
    return True
