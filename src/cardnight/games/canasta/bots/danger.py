"""What each discard may give the next player, by what their moves say. See `board` for the style."""

from cardnight.engine.cards import THREE
from cardnight.games.canasta.bots.board import ANY_MELD, BIG_PILE, PAIR, RANKS, Board, Seat, Side
from cardnight.games.canasta.bots.needs import can_start, own_side
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, WILD

USUAL_BONUS = 500
WORTH_A_WILD = 12  # cards in a frozen pile, for which a wild may be thrown if nothing else is safe


def received(seat: Seat, count: int) -> None:
    for rank in range(RANKS):
        seat.fresh[rank] += count


def took_up_foot(seat: Seat, count: int) -> None:
    for rank in range(RANKS):
        seat.fresh[rank] = count


def _belief(board: Board, weights: Weights, other: int, rank: int) -> float:
    seat = board.seats[other]
    belief = seat.fresh[rank] + 0.2 if weights.remembers and seat.cards else 1.0
    melded = board.sides[other % board.side_count].naturals[rank] > 0
    return belief * weights.holds_melded if melded else belief


def _hidden_share(board: Board, weights: Weights, other: int) -> float:
    """The chance that one unseen card is in this player's hand, for a belief of 1."""
    seat = board.seats[other]
    hidden, total = seat.cards if seat.cards else seat.waiting, 1e-9
    for rank in range(RANKS):
        hidden -= seat.known[rank] if weights.remembers else 0
        total += _belief(board, weights, other, rank) * board.ranks[rank].unseen
    return max(hidden, 0) / total


def _holding(board: Board, weights: Weights, other: int, rank: int, share: float) -> tuple[float, float]:
    """The chances that a player holds one card of a rank or more, and two or more."""
    known = board.seats[other].known[rank] if weights.remembers else 0
    unseen = board.ranks[rank].unseen
    each = min(share * _belief(board, weights, other, rank), 0.9)
    none = (1 - each) ** unseen
    if known:
        return 1.0, 1.0 if known > 1 else 1 - none
    return 1 - none, 1 - none - none * unseen * each / (1 - each)


def next_holding(board: Board, weights: Weights, rank: int) -> tuple[float, float, float]:
    """The chances that the next player holds no card of a rank, one, and more."""
    following = (board.seat + 1) % board.players
    one, two = _holding(board, weights, following, rank, _hidden_share(board, weights, following))
    return 1 - one, one - two, two


def meld_takes_pile(board: Board, side: Side, rank: int) -> bool:
    """Whether the top card can go on what the side has down, with no pair."""
    if board.frozen or board.pile_needs == PAIR:
        return False
    on_a_book = board.pile_needs == ANY_MELD and board.ranks[rank].grows and side.books[rank] > 0
    return on_a_book or side.naturals[rank] > 0


def weigh_discards(board: Board, weights: Weights) -> None:
    following = (board.seat + 1) % board.players
    side, share = board.sides[following % board.side_count], _hidden_share(board, weights, following)
    cards = min(board.pile + 1, board.reach, BIG_PILE)
    gain = max(cards - board.draws, 0) + weights.danger_cards + weights.danger_wild * board.pile_wilds
    prize = (
        weights.danger * max(gain - weights.danger_three * board.pile_threes, 0.0) / (board.side_count - 1)
    )
    if board.seats[following].waiting:
        prize *= weights.danger_before_foot
    safest, all_fit = 1.0, True
    lead = 0  # in ranks with which they could take an unfrozen pile, and the bot's side could not
    for rank in NATURAL_RANKS:
        if board.may_freeze:
            lead += meld_takes_pile(board, side, rank) - meld_takes_pile(board, own_side(board), rank)
        line, size = board.ranks[rank], side.naturals[rank] + side.wilds[rank]
        if line.idle or not line.held:
            continue
        one, chance = _holding(board, weights, following, rank, share)
        if line.dead or not (can_start(board, side, rank) or line.grows):
            chance = 0.0
        elif not side.opened:
            chance *= weights.danger_unopened ** (min(side.minimum, 200) / 90)
        elif meld_takes_pile(board, side, rank):
            chance = 1.0
        elif board.pile_needs == ANY_MELD and not board.frozen:
            chance += weights.danger_with_wild * (one - chance)
        elif size > line.book - 3 and not line.grows:
            chance *= weights.danger_no_room
        gift = (size + 1) * (chance * weights.gift + weights.gift_buried) * line.clean_bonus / USUAL_BONUS
        line.taken, line.danger = chance, chance * prize + gift / (board.side_count - 1)
        if not own_side(board).naturals[rank]:
            safest, all_fit = min(safest, chance), False
        line.danger += weights.thrown_value * line.value + weights.thrown_seen * line.unseen / board.players
    board.prize = prize
    board.ranks[WILD].danger = weights.wild_thrown - weights.freeze * lead * cards
    if board.frozen and (cards < WORTH_A_WILD or safest < 0.02 or board.ranks[THREE].held):
        board.ranks[WILD].danger += weights.waste
    if all_fit:  # or it would throw a wild to be loyal
        board.ranks[WILD].danger += weights.loyalty


def least_danger(board: Board, weights: Weights) -> float:
    """Of the discards that the hand would have, if the pile stayed."""
    weigh_discards(board, weights)
    least = board.prize
    for rank in range(WILD):
        if board.ranks[rank].held:
            least = min(least, board.ranks[rank].taken * board.prize)
    return least
