"""The kinds of Golf that have a name."""

from cardnight.engine.house_rules.base import MOST_PLAYERS
from cardnight.engine.house_rules.kinds import Frozen
from cardnight.games.golf.rules.house_rules import VALUES, GolfRules


def _decks(bands: dict[int, int]) -> Frozen[int, Frozen[str, int]]:
    """The decks from each number of players on."""
    counts = range(min(bands), MOST_PLAYERS + 1)
    return Frozen(
        (count, Frozen({"decks": bands[max(at for at in bands if at <= count)]})) for count in counts
    )


PRESETS = (
    GolfRules(
        based_on="golf-10",
        name="Ten-card Golf",
        about="Two rows of five.",
        rounds=9,
        columns=5,
        decks=2,
        by_players=_decks({7: 3, 10: 4}),
    ),
    GolfRules(
        based_on="golf-6",
        name="Six-card Golf",
        about="Two rows of three: the classic.",
        rounds=9,
        by_players=_decks({5: 2, 9: 3}),
    ),
    GolfRules(
        based_on="golf-8",
        name="Eight-card Golf",
        about="Two rows of four, with jokers.",
        rounds=9,
        columns=4,
        decks=2,
        by_players=_decks({5: 3, 10: 4}),
        jokers=2,
        values=Frozen({**VALUES, "2": 2, "Jo": -5}),
        flips_in_one_column=True,
        flip_after_discard="unless-last",
        last_turn=True,
        double_pair=-10,
    ),
    GolfRules(
        based_on="golf-9",
        name="Nine-card Golf",
        about="Three by three. Only three alike cancel.",
        rounds=9,
        rows=3,
        decks=2,
        by_players=_decks({7: 3, 10: 4}),
        opening_flips=3,
    ),
    GolfRules(
        based_on="golf-4",
        name="Four-card Golf",
        about="From memory. A knock ends the hole.",
        rounds=9,
        columns=2,
        by_players=_decks({8: 2}),
        values=Frozen({**VALUES, "2": 2}),
        opening_flips=0,
        from_memory=True,
        last_turn=True,
        columns_cancel=False,
    ),
)
