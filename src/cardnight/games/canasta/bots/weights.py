"""What the bot's evaluation weighs. `training/tune_canasta.py` tunes these by self-play."""

import json
import math
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, NamedTuple

from cardnight.games.canasta.rules.house_rules import CanastaRules

# How the training script may vary a weight.
Share = Annotated[float, "between 0 and 1"]
Amount = Annotated[float, "above 0"]
Points = Annotated[float, "of either sign"]


class Nudge(NamedTuple):
    """For a weight that starts at 0: the size of one step."""

    size: float


class Weights(NamedTuple):
    """The defaults are where tuning starts."""

    # How many turns a side needs to go out
    turns_at_least: Amount = 1.0
    turns_a_missing_card: Amount = 0.3
    turns_a_foot: Amount = 1.5
    turns_a_held_card: Amount = 0.2
    own_pace: Amount = 1.3
    calm: Amount = 1.0  # how fast the fear of a sudden end fades with those turns
    partner_risk: Share = 0.3
    # How many cards will still reach the side's melds
    flow: Amount = 1.0
    flow_from_partner: Share = 0.5
    flow_from_feet: Share = 0.7
    flow_unmelded: Share = 0.6
    # Books
    promise: Share = 0.8
    need_clean: Amount = 200.0
    need_dirty: Amount = 200.0
    need_wild: Amount = 400.0
    need_own: Amount = 400.0
    need_any: Amount = 150.0
    need_shared: Share = 0.3  # for melds that are not the nearest to a needed book
    need_last: Amount = 300.0  # for the one book that keeps the side from going out
    book_now: Points = 30.0
    clean_now: Annotated[float, Nudge(60.0)] = 0.0
    need_knee: Amount = 600.0
    dirty_liking: Amount = 1.0
    penalty_fear: Amount = 1.0
    hoard_fear: Share = 0.1
    # Cards
    natural: Points = 20.0
    trust: Share = 0.8  # in held cards, against melded ones
    held_points: Share = 0.6
    outlet: Points = 15.0  # an unfinished meld takes single cards
    outlet_a_foot: Points = 15.0
    opened: Points = 150.0
    opened_a_lap: Annotated[float, Nudge(40.0)] = 0.0
    opening_points: Amount = 0.5
    opening_wild: Points = 30.0
    meld_of_five: Points = 20.0  # it has no room for a pair and the top card
    meld_of_six: Points = 20.0
    dirty_meld: Points = -25.0
    # Wilds
    wild_thrown: Amount = 100.0
    wild_meld: Points = 40.0
    wild_price: Amount = 70.0
    wild_price_short: Amount = 80.0
    wild_luck: Share = 0.6
    wild_trust: Share = 0.8
    wild_flow: Share = 0.7
    first_wild_for_foot: Points = 60.0
    second_wild_for_foot: Points = 40.0
    first_wild_in_foot: Points = 20.0
    # Emptying the hand
    foot_now: Points = 350.0
    foot_next_turn: Points = 250.0
    hand_single: Points = 30.0
    hand_pair: Points = 30.0
    hand_ready: Points = 5.0
    hand_three: Points = 25.0
    foot_single: Points = 30.0
    foot_pair: Points = 30.0
    foot_ready: Points = 10.0
    foot_three: Points = 30.0
    foot_card: Points = 10.0
    far_from_foot: Share = 0.7  # of those burdens, what is left with many odd cards in hand
    hurry: Share = 0.3  # how much they depend on the others being behind
    readiness: Amount = 0.3
    # Taking the pile
    pair: Points = 25.0
    pair_a_card: Points = 6.0
    pair_before_foot: Amount = 0.7
    pair_shown: Share = 0.6  # a meld on the table warns the others off its rank
    pair_they_meld: Share = 0.5
    pair_spare: Share = 0.3  # where the meld alone would take the pile
    half_pair: Share = 0.25
    drawn_card: Points = 40.0
    take: Points = 60.0
    take_a_turn: Annotated[float, Nudge(1.5)] = 0.0  # for each card, and each turn that is left to use it
    take_wild: Annotated[float, Nudge(40.0)] = 0.0
    denial: Annotated[float, Nudge(0.4)] = 0.0  # of what the safest discard risks, if the pile stays
    next_card: Annotated[float, Nudge(0.25)] = 0.0  # of what the cards from the stock would add
    take_before_foot: Points = -60.0
    take_a_card: Points = 15.0
    take_a_card_before_foot: Points = -10.0
    # Discards
    danger: Amount = 50.0
    danger_cards: Amount = 1.0
    danger_wild: Amount = 2.0
    danger_three: Amount = 0.5
    thrown_value: Annotated[float, Nudge(0.8)] = 0.0  # for each point of the card
    thrown_seen: Annotated[float, Nudge(4.0)] = 0.0  # for each unseen card of its rank
    spare_three: Points = 2.0
    danger_unopened: Share = 0.5
    danger_no_room: Share = 0.2
    danger_with_wild: Share = 0.4
    danger_before_foot: Amount = 0.8
    gift: Amount = 20.0
    gift_buried: Amount = 5.0
    freeze: Points = 2.0
    # What the next player's moves say: how much of the belief in a rank is left after each
    after_discard: Share = 0.3
    after_meld: Share = 0.3
    after_pass: Share = 0.3
    after_turn: Share = 0.6
    holds_melded: Share = 0.7
    # Playing on when it could go out
    stay: Points = -150.0
    stay_near: Share = 0.55
    stay_ours: Amount = 0.6
    stay_theirs: Amount = 0.6
    stay_a_turn: Points = 25.0
    stay_partner_card: Points = 15.0
    stay_own_card: Points = 8.0
    stay_their_card: Points = -10.0
    stay_their_foot: Points = -80.0
    stay_their_gap: Points = 10.0
    stay_wild: Points = 30.0
    # Sequences, which the training table lacks
    run_flow: float = 1.0
    run_promise: float = 0.8
    run_reserve: float = 80.0  # a card that promises this much is kept out of other melds
    run_gift: float = 1.0  # the share that counts of what a discard adds to the next player's sequence
    run_waste: float = 100.0  # the most promise that it gives up by laying cards now
    run_start: float = 170.0  # the least promise for which it starts a sequence of three or four
    run_hand: float = 8.0  # the cards that it keeps, to start a sequence that the side must have
    stay_runs: float = 1.0
    # A level's habits, which are not tuned
    remembers: float = 1.0
    lingers: float = 1.0
    looks_ahead: float = 1.0
    trust_in_deals: float = 0.5  # against the weights above, on whether to go out
    ways_tried: float = 100.0  # of going out
    loyalty: float = 400.0  # against throwing a card that fits the side's meld
    waste: float = 1e5  # against throwing a wild on a frozen pile without need
    closing: float = 300.0  # for the last book needed, which a partner expects to see laid
    lateness: float = 3e3  # for opening, once it is late
    whims: float = 0.0  # the most points by which it misjudges a discard
    overlooks: float = 0.0  # the chance that it does not notice a pile that it could take


# It makes for its foot and for going out, holds back no card that it could lay, and remembers nothing.
_STEADY = Weights(
    remembers=0.0,
    lingers=0.0,
    looks_ahead=0.0,
    run_waste=math.inf,
    run_start=0.0,
    opened=800.0,
    need_wild=1200.0,
    need_any=800.0,
    need_last=400.0,
    need_knee=2000.0,
    penalty_fear=4.0,
    outlet_a_foot=40.0,
    wild_thrown=200.0,
    wild_price_short=40.0,
    wild_flow=0.9,
    first_wild_for_foot=180.0,
    second_wild_for_foot=80.0,
    foot_now=1400.0,
    foot_next_turn=1250.0,
    far_from_foot=0.4,
    hand_single=100.0,
    hand_pair=100.0,
    hand_ready=30.0,
    hand_three=110.0,
    foot_single=110.0,
    foot_pair=125.0,
    foot_ready=70.0,
    foot_three=140.0,
    foot_card=0.0,
    pair_a_card=1.0,
    pair_shown=0.0,
    pair_spare=0.0,
    danger=15.0,
    gift=8.0,
    gift_buried=2.0,
    take=0.0,
    take_a_card=5.0,
    take_before_foot=-100.0,
    take_a_card_before_foot=-25.0,
)
# A round with a foot is long enough to finish clean books, so it is slow to dirty a meld.
_STEADY_WITH_FOOT = _STEADY._replace(dirty_liking=0.6, need_clean=350.0, dirty_meld=-50.0)
# With no foot to reach, wilds are saved to close books, and the round is a sprint.
_STEADY_WITHOUT_FOOT = _STEADY._replace(
    need_wild=700.0,
    opening_points=1.0,
    wild_price=200.0,
    wild_luck=0.3,
    trust=0.4,
    book_now=150.0,
    readiness=0.1,
    pair=15.0,
    danger=8.0,
)

# It lays what it can, is free with its wilds, and gives no thought to the next player.
CASUAL = Weights(
    remembers=0.0,
    lingers=0.0,
    looks_ahead=0.0,
    run_gift=0.0,
    run_waste=math.inf,
    run_start=0.0,
    whims=35.0,
    overlooks=0.4,
    opened=600.0,
    need_wild=900.0,
    wild_flow=0.9,
    need_knee=1200.0,
    pair=0.0,
    pair_a_card=0.0,
    foot_card=0.0,
    danger=0.0,
    gift=0.0,
    gift_buried=0.0,
    freeze=0.0,
    wild_thrown=200.0,
    wild_price=25.0,
    wild_luck=0.3,
    first_wild_for_foot=0.0,
    second_wild_for_foot=0.0,
    first_wild_in_foot=0.0,
)


def steady_for(rules: CanastaRules) -> Weights:
    return _STEADY_WITH_FOOT if rules.has_foot else _STEADY_WITHOUT_FOOT


def traits_of(rules: CanastaRules, players: int) -> dict[str, bool]:
    """What most changes how a game is best played."""
    return {
        "foot": rules.has_foot,
        "knee": rules.has_knee,
        "partners": rules.sides(players) < players,
        "whole pile": rules.pile_take == "all",
        "pile needs a pair": rules.pile_needs not in ("pair-or-meld", "any"),
        "wild book needed": rules.books_needed(players)["wild"] > 0,
        "many books needed": sum(rules.books_needed(players).values()) > 3,
        "penalties": any(rules.unfinished_penalty.values()),
        "sequences": rules.sequences,
    }


@cache
def tunings() -> list[dict[str, Any]]:
    stored = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return list(stored["tunings"])


@lru_cache(maxsize=64)
def tuned_for(rules: CanastaRules, players: int) -> Weights:
    """`expert`'s weights: those tuned on the rules most like these. Having a foot counts most."""
    traits = traits_of(rules, players)

    def unlikeness(tuning: dict[str, Any]) -> tuple[bool, int]:
        differ = [name for name, there in traits.items() if there != (name in tuning["traits"])]
        return "foot" in differ, len(differ)

    return Weights(**min(tunings(), key=unlikeness)["weights"])
