"""Finding the table of a score pad that was kept with no signal."""

from collections.abc import Callable, Mapping, Sequence

from cardnight.clubs.names import folded
from cardnight.clubs.night import Night
from cardnight.engine.results import Slot


def find_table(
    nights: Sequence[Night],
    members: Mapping[int, str],
    names: Sequence[str],
    table: int,
    game: str,
    is_free: Callable[[Slot], bool],
) -> Slot | None:
    """By its sitting's id, `game`, if the phone knew that. Otherwise the table of that number at which
    these people sat, but for one at most."""
    wanted, found = set(map(folded, names)), []
    for night in nights:
        for slot in (slot for slot in night.paper_tables() if slot.table == table):
            if night.sittings[slot.sitting - 1].id == game:
                return slot
            seated = {folded(name) for side in night.named_sides(slot, members) for name in side}
            shared, most = len(wanted & seated), max(len(wanted), len(seated))
            if not game and shared >= max(2, most - 1) and is_free(slot):
                found.append((most - shared, slot))
    return min(found)[1] if found else None
