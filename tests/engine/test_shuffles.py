"""A seed's deals never change, and deals without a seed are fair."""

import random
from collections import Counter

import pytest

from cardnight.core.cards import pack
from cardnight.core.shuffles import Shuffler


@pytest.mark.parametrize("size", [0, 1, 2, 52, 64, 65, 270])
def test_a_seeded_shuffle_is_the_standard_librarys(size):
    ours, theirs, shuffler = pack(5, 2)[:size], pack(5, 2)[:size], Shuffler(7)
    shuffler.start_round(3)
    shuffler(ours)
    random.Random("7/3/0").shuffle(theirs)
    assert ours == theirs


def test_without_a_seed_every_order_is_as_likely_as_the_next():
    shuffler = Shuffler()
    shuffler.start_round(1)
    for _ in range(36_000):
        shuffler(pack(1, 0)[:3])
    counts = Counter(shuffler.orders[0])
    # Six standard deviations. The usual mistake, swapping with any card, is off by 667.
    assert len(counts) == 6
    assert all(abs(count - 6000) < 425 for count in counts.values())
