"""The Canasta family in sentences, as one group plays it."""

from cardnight.engine.house_rules.base import WINNING
from cardnight.engine.house_rules.wording import Wording, winning
from cardnight.games.canasta.rules import topics
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.wording import endings, entries, figures, melds, turns
from cardnight.games.canasta.rules.wording.search import OTHER_NAMES, SYNONYMS

WORDING = Wording[CanastaRules](
    title="Hand and Foot, and Canasta",
    about="Build books of seven, with or without a foot to play.",
    emblem="Qc Qd Qs 2h Jo",
    synonyms=SYNONYMS,
    other_names=OTHER_NAMES,
    paragraphs={
        topics.DEAL: turns.deal,
        topics.TURN: turns.turn,
        topics.MELDS: melds.melds,
        topics.OPENING: melds.opening,
        topics.PILE: turns.pile,
        topics.THREES: endings.threes,
        topics.KNEE: turns.knee,
        topics.FOOT: turns.foot,
        topics.GOING_OUT: endings.going_out,
        topics.SPECIAL: endings.special_hands,
        topics.SCORING: endings.scoring,
        WINNING: lambda rules, _: winning(rules, "round", rules.target, rules.winner),
    },
    pocket_card=figures.pocket_card,
    entries={"kinds": entries.kinds_in_full, "score_lines": entries.score_lines},
    kind_names=entries.kind_names,
    set_up=figures.set_up,
    set_up_rules=(
        "decks",
        "extra_decks",
        "teams",
        "packets",
        "draw",
        "red_three_sets",
        "books",
        "books_alone",
        "target",
    ),
)
