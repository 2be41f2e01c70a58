"""Whether to end the round, and whether to let a partner end it."""

from collections import Counter

from cardnight.engine.cards import HIDDEN, JOKER_CARD, THREE, Card, pack
from cardnight.games.canasta.bots.board import RANKS, Board
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.needs import own_side
from cardnight.games.canasta.bots.outlook import near_books
from cardnight.games.canasta.bots.weights import Weights
from cardnight.games.canasta.bots.worth import wild_points
from cardnight.games.canasta.play.melds import Melds
from cardnight.games.canasta.play.scoring import score_round
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.cards import NATURAL_RANKS, WILD

# The points that a partner must stand to lose, before the bot holds up the end of the round.
WORTH_A_NO = 150
# The share of the others' nearest books that one more turn would give them.
ONE_TURN = 0.3
# What it is taken to be worth, in points, that a game ends in a win and not in a loss.
GAME = 500.0


def mean_values(round: Round) -> tuple[float, float]:
    """What an unseen card scores if it is melded, and what it costs if it is held."""
    rules = round.rules
    unseen = Counter(pack(rules.deck_count, rules.jokers)) - Counter(round.cards())
    held = [card for card in unseen.elements() if card not in rules.laid_threes] or [JOKER_CARD]
    mean = sum(rules.card_values[card] for card in held) / len(held)
    threes = sum(PLACE[card] == THREE for card in held) / len(held)
    return mean, mean - threes * (rules.black_three_held + rules.values["3"])


def margin_at_end(round: Round, melds: Melds | None) -> float | None:
    """The side's lead in the game if the player on turn went out now, or None if the game would go on.

    `melds` are the side's afterwards. A partner who is asked cannot know them, and gives None.
    """
    rules, seat, after = round.rules, round.turn.seat, round.clone()
    own, (melded, held) = round.side(seat), mean_values(round)
    totals: list[float] = list(round.start.totals)
    if melds is None:
        totals[own] += melded * len(round.hands[seat])
        short = round.books_short(round.melds[own])
        totals[own] += sum(
            rules.meld_kinds.get(kind, rules.meld_kinds["dirty"]).bonus * count
            for kind, count in short.items()
        )
    else:
        after.melds[own] = melds
    after.hands[seat], after.went_out = list[Card](), seat
    for side, lines in enumerate(score_round(after)):
        totals[side] += sum(line.points for line in lines)
    for packets in (after.hands, after.knees, after.feet):
        for other, cards in enumerate(packets):
            totals[round.side(other)] -= held * cards.count(HIDDEN)
    if round.start.round < rules.rounds and not rules.reached_target([int(total) for total in totals]):
        return None
    return totals.pop(own) - max(totals)


def can_play_on(board: Board) -> bool:
    """Whether the stock lasts until the side's next turn."""
    return board.stock >= board.side_count * board.draws


def at_stake(board: Board) -> tuple[int, int]:
    """The points in the bot's hand, and the bonuses of the books that it could close with them."""
    side, wilds = own_side(board), board.ranks[WILD].held
    points = wild_points(board, wilds) + sum(line.held * line.value for line in board.ranks[:WILD])
    gaps = {
        rank: board.ranks[rank].book - side.naturals[rank] - side.wilds[rank] - board.ranks[rank].held
        for rank in (*NATURAL_RANKS, WILD)
        if board.ranks[rank].held or side.naturals[rank]
    }
    bonus = 0
    for rank in sorted(gaps, key=lambda rank: (rank != WILD, gaps[rank])):
        line, gap = board.ranks[rank], max(gaps[rank], 0)
        if line.dead or (side.books[rank] and not board.repeat_ranks):
            continue
        if gap <= min(wilds, line.wilds_a_book - side.wilds[rank]):
            bonus += line.dirty_bonus if gap or side.wilds[rank] else line.clean_bonus
            wilds -= wilds if rank == WILD and line.clean_bonus else gap
    hoards = sum(board.ranks[rank].hoard_penalty for rank in range(RANKS) if board.ranks[rank].held >= 3)
    return points + hoards, bonus


def objection(round: Round, board: Board, weights: Weights) -> float:
    """How much better it is to say no to a partner who asks, in points."""
    margin = margin_at_end(round, None)
    if not can_play_on(board):
        return -board.going_out - 1
    if margin is not None:
        return GAME if margin < 0 else -GAME
    others = [side for side in board.sides if side is not own_side(board)]
    theirs = sum(near_books(board, weights, side, False) for side in others) / len(others)
    return sum(at_stake(board)) - WORTH_A_NO - ONE_TURN * theirs
