"""Which sizes of table seat everyone who came."""

from collections.abc import Mapping


def mix(people: int, usual: int, sizes: Mapping[int, int]) -> list[int]:
    """The tables that seat the most people, as near as can be to the usual size and way of playing.

    `sizes` has the number of sides at each size that the rules allow. The usual tables come first.
    """

    def oddness(size: int) -> int:
        other_style = (sizes[size] < size) != (sizes[usual] < usual)
        return (size - usual) ** 2 + 10 * other_style + 5 * (size == 2 < usual)

    best: dict[int, list[int]] = {0: []}
    for count in range(1, people + 1):
        if ways := [[*best[count - size], size] for size in sizes if count - size in best]:
            best[count] = min(ways, key=lambda way: sum(map(oddness, way)))
    return sorted(best[max(best)], key=lambda size: (oddness(size), size))
