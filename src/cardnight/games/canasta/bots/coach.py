"""Why `expert` makes a move."""

from cardnight.engine.cards import THREE, Card, spoken
from cardnight.engine.words import counted, figure
from cardnight.games.canasta.bots.counting import PLACE
from cardnight.games.canasta.bots.ending import at_stake, can_play_on, margin_at_end
from cardnight.games.canasta.bots.player import Player
from cardnight.games.canasta.play import ending, pile, special
from cardnight.games.canasta.play.checks import Laid
from cardnight.games.canasta.play.melds import count_books, unfinished
from cardnight.games.canasta.play.moves import ASK, DRAW, LAY, NO, PASS, SPECIAL, YES, CanastaMove
from cardnight.games.canasta.rules.cards import MELD_RANK, SEQUENCE, THREES, WILD, meld_name
from cardnight.games.canasta.rules.words import book_noun, words_of


def reason(player: Player, move: CanastaMove) -> str:
    player.choose()  # which leaves its figures in the board
    if move.verb == "choose":
        return "Only one card of each packet shows, and this one is worth at least as much as the other."
    if move in (YES, NO):
        return _why_answer(player, move)
    if move == DRAW:
        return _why_draw(player)
    if move.verb == "draw":
        what = f"The {spoken(player.round.discards[-1])}" if move.target == "top" else "The pile"
        return f"{what} is worth more to you than what the stock would give."
    if move == PASS:
        return "You cannot go out yet, so keep your last card and pass."
    if move.verb == "join":
        return "Together, these two melds are nearer to being closed."
    if move == SPECIAL:
        points = player.rules.special_hands[special.pattern_of(player.hand) or ""]
        return f"Your cards are a special hand, which scores {points:,} at once."
    if move == LAY:
        if player.rules.threes_by_choice:
            return "A three is worth more laid out than in your hand."
        return "A three can be neither melded nor thrown, so lay it out."
    if move.verb != "take" and move == player.way_out:
        return _why_go_out(player, move)
    if move.card is not None:
        return _why_discard(player, move.card)
    laid = player.laid(move)
    assert laid is not None, "only melds and takes are left"
    return _why_take(player, laid) if move.verb == "take" else _why_meld(player, move, laid)


def _why_answer(player: Player, move: CanastaMove) -> str:
    margin, (points, books) = margin_at_end(player.round, None), at_stake(player.board)
    if NO not in player.legal:
        return "Your partner has only one card, so the answer has to be yes."
    if not can_play_on(player.board):
        return "The stock is nearly gone, so your side may as well go out."
    if margin is not None:
        result = "lose" if move == NO else "win"
        return f"Going out now would end the game, and your side would most likely {result}."
    book = words_of(player.rules).book
    if move == YES and books:
        return f"You could close a {book}, but another turn would help the others more."
    if move == YES:
        return f"The {points} points in your hand are not worth giving the others another turn."
    if books:
        return f"Say no, because you can close a {book} on your next turn."
    return f"Say no, because you would be caught with {points} points in your hand."


def _why_draw(player: Player) -> str:
    round = player.round
    if not any(move.verb == "take" for move in player.legal):
        return "You cannot take the pile." if round.stock else _NO_STOCK
    cards = [*pile.buried(round, player.seat), round.discards[-1]]
    useful = {*(meld.rank for meld in player.melds), *map(MELD_RANK.__getitem__, player.hand), WILD} - {THREE}
    fitting, size = sum(MELD_RANK[card] in useful for card in cards), counted(len(cards), "card")
    if threes := sum(card in THREES - player.rules.laid_threes for card in cards):
        return f"The pile would bring {counted(threes, 'three')} among its {size}, so draw."
    if fitting < len(cards):
        return (
            f"Of the {size} that the pile would bring, {len(cards) - fitting} would match nothing "
            "of yours, so draw."
        )
    if player.melds:
        return f"The pile would bring only {size}, so keep your cards for a better one and draw."
    return f"Opening now would spend your cards for a pile of only {size}, so draw."


_NO_STOCK = "The stock is empty and you cannot take the pile, so the round ends."


def _new_book(player: Player, laid: Laid) -> str | None:
    made = count_books(laid.melds) - count_books(player.melds)
    if not made:
        return None
    kind = max(made, key=lambda kind: player.rules.meld_kinds[kind].bonus)
    needed = not player.round.books_short(player.melds).keys().isdisjoint((kind, "any"))
    return f"closes a {book_noun(player.rules, kind)}" + " that your side needs" * needed


def _why_take(player: Player, laid: Laid) -> str:
    deed = _new_book(player, laid) or (
        f"melds the {spoken(player.round.discards[-1])}" if player.melds else "opens for your side"
    )
    more = f" and brings {counted(len(laid.buried), 'more card')}" if laid.buried else ""
    return f"Taking the pile {deed}{more}." if more else f"Taking the top card {deed}."


def _why_go_out(player: Player, move: CanastaMove) -> str:
    if ending.is_bound(player.round):
        return "You are bound to go out on this turn, and this does it."
    round, verb = player.round, "Ask to go out" if move == ASK else "Go out"
    if move == ASK and not ending.must_ask(round):
        return (
            f"You could go out, but your partner holds {counted(player.partners_cards, 'card')}, "
            "so ask first."
        )
    margin = margin_at_end(round, player.melds_at_end)
    if margin is not None and margin > 0:
        return f"{verb}, because that ends the game with your side about {figure(int(margin))} ahead."
    if player.gain_by_staying >= 0 or player.best_way is None:
        return f"{verb}, because there is no other way to finish this turn."
    others = [each for seat, each in enumerate(player.board.seats) if round.side(seat) != player.own]
    held = counted(sum(each.cards + each.waiting for each in others), "card")
    return (
        f"{verb}, because your table then scores {figure(player.best_way.points)}, and the others "
        f"are caught with {held}."
    )


def _why_meld(player: Player, move: CanastaMove, laid: Laid) -> str:
    round, seat, book = player.round, player.seat, _new_book(player, laid)
    if round.feet[seat] and not round.knees[seat] and ending.cards_to_keep(round) < 2 and len(laid.hand) < 2:
        if laid.hand:
            return "This leaves only your discard, so you reach your foot."
        return "This empties your hand, so you take up your foot at once."
    if book:
        packet = round.next_packet(seat)
        return f"This {book}" + (
            f", and brings your {packet.name}."
            if packet and not round.locked_packet(seat, laid.melds) and not packet.follows_the_hand
            else "."
        )
    if not player.melds:
        points = sum(round.rules.card_values[card] for group in move.groups for card in group.cards)
        return f"This opens for your side with {points} points, so that later cards have somewhere to go."
    longest = max((laid.melds[index] for index in laid.indexes), key=lambda meld: len(meld.cards))
    name = "sequence" if longest.rank == SEQUENCE else meld_name(longest.rank)
    if longest.is_book:
        points = sum(round.rules.card_values[card] for group in move.groups for card in group.cards)
        return f"This scores {points} points on the table, which would count against you in your hand."
    word = words_of(round.rules).book
    return (
        f"This brings your {name} to {len(longest.cards)} of the "
        f"{round.rules.meld_kinds[longest.kind].size} cards for a {word}."
    )


def _why_discard(player: Player, card: Card) -> str:
    round, rank = player.round, MELD_RANK[card]
    line, name = player.board.ranks[PLACE[card]], spoken(card)
    size = min(len(round.discards) + 1, player.board.reach)
    if player.way_out and round.turn.answer != "no":
        return f"{_why_stay(player)}, so throw the {name} and play on."
    if len(player.hand) == 1 and round.in_foot(player.seat):
        return f"The {name} is your last card."
    if len(player.hand) == 1:
        return "Throwing your last card lets you take up your foot next turn."
    if rank == THREE and not round.rules.melded_threes:
        return "A three makes no meld for you, and it blocks the pile for the next player."
    if len({PLACE[each] for each in player.discards}) == 1:
        return f"You have only {meld_name(rank)} to throw."
    if rank == WILD:
        if player.rules.may_freeze and not player.board.frozen:
            return f"A wild freezes the pile of {size}, so that only a pair can take it."
        naturals = [PLACE[each] for each in player.discards if MELD_RANK[each] not in (THREE, WILD)]
        if risk := min((player.board.ranks[each].taken for each in naturals), default=0):
            return f"A wild guards the pile of {size}, which your safest natural would risk at {risk:.0%}."
        return "A wild is the card that you can best spare here."
    if line.dead and not player.run_gifts[card]:
        return f"Nobody can meld {meld_name(rank)} any more, so the {name} is safe and of no use to you."
    usual = player.least_missed()
    other = player.board.ranks[PLACE[usual]]
    if other.taken - line.taken >= 0.05 and MELD_RANK[usual] not in (THREE, WILD):
        return (
            f"The {name} gives the next player a {line.taken:.0%} chance of a pile of {size}, "
            f"and the {spoken(usual)} {other.taken:.0%}."
        )
    if player.run_gifts[usual] > player.run_gifts[card]:
        return f"The {spoken(usual)} would extend the next player's sequence, so throw the {name}."
    if unfinished(player.melds, rank) is not None:
        return f"The {name} fits your side's meld, but every other discard would cost you more."
    if line.held == 1:
        return f"The {name} is your only card of its rank, so you will miss it least."
    return (
        f"You hold {line.held} {meld_name(rank)}, with {line.unseen} more unseen, and can spare "
        "one most easily."
    )


def _why_stay(player: Player) -> str:
    margin = margin_at_end(player.round, player.melds_at_end)
    if margin is not None and margin < 0:
        return f"Going out would lose the game by about {figure(int(-margin))}"
    if player.cost_of_going_out:
        return f"Going out would cost {figure(player.cost_of_going_out)} points more than it scores"
    return (
        f"You could go out, but can expect about {figure(max(int(player.gain_by_staying), 1))} "
        "more by waiting"
    )
