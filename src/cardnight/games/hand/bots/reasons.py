"""Why `expert` makes its move at Hand, in one sentence."""

from cardnight.engine.cards import JOKER_CARD, Card, spoken, without
from cardnight.engine.words import listed
from cardnight.games.hand.bots.plans import completers, value_of
from cardnight.games.hand.bots.player import Player
from cardnight.games.hand.play.checks import check
from cardnight.games.hand.play.melds import points_of
from cardnight.games.hand.play.moves import HandMove
from cardnight.games.hand.play.search import Laying, opening

_FOR_A_HAND = "by not opening yet you may go out all at once, which doubles the scores"


def reason_for(player: Player, move: HandMove) -> str:
    goes_out = move == player.way_out()
    why = "you can go out in this turn" if goes_out else _why(player, move)
    return f"{_deed(player, move)}, because {why}."


def _deed(player: Player, move: HandMove) -> str:
    round = player.round
    if move.card is not None:
        return f"Throw the {spoken(move.card)}"
    if move.meld is not None:
        cards = listed([f"the {spoken(card)}" for card in move.cards])
        name = round.table()[move.meld].name
        return (
            f"Add {cards} to the {name}"
            if move.verb == "add"
            else f"Swap {cards} for the joker in the {name}"
        )
    if move.verb == "draw":
        return "Draw from the stock"
    melds = listed([f"a {meld.name}" for meld in check(round, player.seat, move)])
    return f"Take the {spoken(round.discards[-1])} and lay {melds}" if move.verb == "take" else f"Lay {melds}"


def _why(player: Player, move: HandMove) -> str:
    if move.card is not None:
        return _discard(player, move.card)
    if move.verb == "draw":
        return _draw(player)
    if move.verb == "swap":
        return "a joker can stand for any card that you need"
    if not player.opened:
        return f"that opens with {points_of(check(player.round, player.seat, move))} points"
    held = sum(
        player.round.rules.joker_held if card == JOKER_CARD else value_of(card) for card in player.hand
    )
    return f"cards on the table cannot count against you, and you hold {held} points"


def _draw(player: Player) -> str:
    round = player.round
    if not round.discards:
        return "there is no discard to take"
    top = spoken(round.discards[-1])
    if opening(Laying.of(round, player.seat)) is None:
        return (
            f"you cannot lay a new meld with the {top}"
            if player.opened
            else f"you cannot open with the {top}"
        )
    if player.wants_a_hand:
        return _FOR_A_HAND
    return f"taking the {top} would bring you little nearer to going out"


def _discard(player: Player, card: Card) -> str:
    rest = without(player.hand, [card])
    if player.wants_a_hand and not player.round.first_turn and opening(Laying.of(player.round, player.seat)):
        return _FOR_A_HAND
    if card in rest:
        return "you hold two of them"
    loose = player.loose(player.plans[0])
    if card not in loose:
        return "you can spare it most easily"
    others = [other for other in without(loose, [card]) if other != JOKER_CARD]
    wanted = [each for other in others for each in completers(card, other)]
    if not wanted:
        if player.opened and others and value_of(card) > max(map(value_of, others)):
            return f"it would count {value_of(card)} against you, the most of your spare cards"
        return "none of your other spare cards goes with it"
    if not any(player.unseen[each] for each in wanted):
        return "the cards that would make a meld of it are gone"
    mates = sum(player.unseen[each] for each in set(wanted))
    return f"only {mates} of the {player.unseen.total()} unseen cards would make a meld of it"
