"""Sets of slots as bits, and a table's own source of chance."""

from cardnight.engine.jit import bare
from cardnight.engine.rl_batch import Array
from cardnight.games.golf.batch.state import Record


@bare
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@bare
def below(hole: Record, limit: int) -> int:
    """A number at random, by xorshift. Each table has its own, so that threads change no game."""
    luck = hole.luck
    luck ^= luck << 13
    luck ^= luck >> 7 & (1 << 57) - 1
    luck ^= luck << 17
    hole.luck = luck
    chosen: int = (luck >> 32 & 0xFFFFFFFF) * limit >> 32
    return chosen


@bare
def shuffle(hole: Record, cards: Array, first: int, count: int) -> None:
    for last in range(count - 1, 0, -1):
        one, other = first + last & 0xFFF, first + below(hole, last + 1) & 0xFFF  # masked, so never negative
        cards[one], cards[other] = cards[other], cards[one]
