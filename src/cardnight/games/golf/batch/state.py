"""The rules and the tables of a batch, in the forms that compiled code can read. A card is its rank."""

from typing import Any, NamedTuple

import numpy as np

from cardnight.engine.cards import NO_RANK, RANK, pack
from cardnight.engine.errors import BadRules
from cardnight.engine.house_rules.base import MOST_PLAYOFFS
from cardnight.engine.rl_batch import Array
from cardnight.engine.words import listed
from cardnight.games.golf.encoding import PHASES
from cardnight.games.golf.play.scoring import can_cancel
from cardnight.games.golf.play.state import first_look
from cardnight.games.golf.rules.house_rules import GolfRules

Record = Any  # one element of an array of `HOLE` or `SEAT`

OPENING, TO_DRAW, DRAWN, TAKEN, TO_FLIP = range(len(PHASES))
# The actions. A flip for each slot follows them, and then a swap for each.
DRAW, TAKE, DISCARD, PASS, KNOCK, FLIP = range(6)
NOBODY = -1
NO_TOTAL = 2**40  # in place of a target that is not set

# Any other rule must be as in `GolfRules()`, so that a new one is refused until it is played here too.
PLAYED = frozenset(
    """rounds tie notes target winner first_player rows columns decks jokers opening_flips flips_in_one_column
    dealt_face_up from_memory flip_after_discard discard_taken face_up_locked knock last_turn turn_limit
    empty_stock_ends values columns_cancel rows_cancel pairs_anywhere negative_pairs double_pair ender_penalty
    ender_doubles reset_at""".split()  # noqa: SIM905
)

HOLE = np.dtype(
    [
        *((name, "i8") for name in ("luck", "flips", "swaps")),  # the last two have a bit for each slot
        *((name, "i2") for name in ("stock", "discards", "turns", "round")),
        *((name, "i1") for name in ("phase", "seat", "starter", "ender", "holding", "playoff", "verbs")),
        ("over", "?"),
        ("pile", "i1", NO_RANK),  # the discards by rank
    ],
    align=True,
)
SEAT = np.dtype(
    [
        *((name, "i8") for name in ("face_up", "seen_by_owner", "seen_by_all")),
        ("total", "i4"),
        ("score", "i4"),
    ]
)


class State(NamedTuple):
    holes: Array
    seats: Array  # by table and seat
    cards: Array  # by table: the grids, the stock from its bottom, a gap, and the discards from their top


class Terms(NamedTuple):
    """The rules for one size of table."""

    players: int
    rows: int
    columns: int
    slots: int
    all_slots: int
    first_column: int
    dealt_up: int
    first_look: int
    up_at_start: int
    flips_in_one_column: bool
    from_memory: bool
    flips_after_discard: bool
    pass_with: int  # the most face-down cards with which that flip may be passed
    discard_taken: bool
    face_up_locked: bool
    knock: bool
    last_turn: bool
    most_turns: int
    empty_stock_ends: bool
    cancelling: int  # a bit for each rank
    columns_cancel: bool
    rows_cancel: bool
    pairs_anywhere: bool
    double_pair: int
    ender_penalty: int
    ender_doubles: bool
    reset_at: int
    target: int
    rounds: int
    playoffs: int
    sign: int  # of a good score
    honour: bool
    values: Array
    pack: Array


def terms_of(rules: GolfRules, players: int) -> Terms:
    usual = GolfRules()
    if lacking := [
        name
        for name in rules.declarations()
        if name not in PLAYED and getattr(rules, name) != getattr(usual, name)
    ]:
        raise BadRules(
            f"A batch cannot play {listed(lacking, 'or')}. cardnight.rl.env plays every rule.", *lacking
        )
    return Terms(
        players=players,
        rows=rules.rows,
        columns=rules.columns,
        slots=rules.slots,
        all_slots=rules.all_slots,
        first_column=rules.column_bits[0],
        dealt_up=rules.dealt_up,
        first_look=first_look(rules),
        up_at_start=rules.up_at_start,
        flips_in_one_column=rules.flips_in_one_column,
        from_memory=rules.from_memory,
        flips_after_discard=rules.flip_after_discard != "never",
        pass_with={"optional": rules.slots, "unless-last": 1}.get(rules.flip_after_discard, 0),
        discard_taken=rules.discard_taken,
        face_up_locked=rules.face_up_locked,
        knock=bool(rules.knock),
        last_turn=rules.last_turn,
        most_turns=rules.turn_limit * players,
        empty_stock_ends=rules.empty_stock_ends,
        cancelling=sum(1 << rank for rank in range(NO_RANK) if can_cancel(rules, rank)),
        columns_cancel=rules.columns_cancel,
        rows_cancel=rules.rows_cancel,
        pairs_anywhere=rules.pairs_anywhere,
        double_pair=rules.double_pair,
        ender_penalty=rules.ender_penalty,
        ender_doubles=rules.ender_doubles,
        reset_at=NO_TOTAL if rules.reset_at is None else rules.reset_at,
        target=NO_TOTAL if rules.target is None else rules.target,
        rounds=rules.rounds,
        playoffs=MOST_PLAYOFFS * (rules.tie == "playoff"),
        sign=-1 if rules.winner == "lowest" else 1,
        honour=rules.first_player == "honour",
        values=np.array(rules.rank_values, np.int64),
        pack=np.array([RANK[card] for card in pack(rules.decks, rules.jokers)], np.int8),
    )
