"""The games of the Canasta family that have a name."""

from cardnight.core.rules import for_counts
from cardnight.games.canasta.rules import CanastaRules, by_kind

_TWO_TEAMS = for_counts((4, 6, 8), teams=2)

PRESETS = (
    CanastaRules(
        based_on="hand-and-foot",
        name="Hand and Foot",
        about="Thirteen cards each, and a book of wilds.",
        rounds=4,
        by_players=_TWO_TEAMS,
    ),
    CanastaRules(
        based_on="hand-and-foot-five-books",
        name="Five-book Hand and Foot",
        about="Eleven cards, the whole pile, no book of wilds.",
        rounds=4,
        by_players=_TWO_TEAMS,
        packets=(11, 11),
        pile_take="all",
        wild_limit="fewer",
        wild_melds=False,
        closed_books="naturals",
        books=by_kind(clean=2, dirty=3),
        books_alone=by_kind(clean=1, dirty=2),
        red_threes="hold",
        red_three_laid=0,
        red_three_held=-300,
        final_discard="required",
        foot_before_out="played",
    ),
    CanastaRules(
        based_on="hand-and-foot-singles",
        name="Singles Hand and Foot",
        about="No partners. One clean and one dirty book.",
        rounds=4,
        packets=(11, 11),
        wild_limit="fewer",
        wild_melds=False,
        closed_books="open",
        repeat_ranks=False,
        books=by_kind(clean=1, dirty=1),
        final_discard="required",
        ask_partner="never",
    ),
)
