"""Works out from the rulebook, not from views, which cards a seat has not seen."""

import copy


class GolfWitness:
    def __init__(self, hole):
        rules, self.seats = hole.rules, range(hole.start.players)
        bottom_row = range(rules.slots - rules.columns, rules.slots) if rules.from_memory else ()
        self.seen = {(seat, index): {seat} for seat in self.seats for index in bottom_row}
        self.everyone = {*self.seats, None}
        self.from_memory = rules.from_memory
        self.drawn_by = None

    def watch(self, seat, move):
        if move.verb in ("flip", "swap"):
            secret = move.verb == "swap" and self.from_memory and self.drawn_by is not None
            self.seen[seat, move.slot - 1] = {seat} if secret else self.everyone
        self.drawn_by = seat if move.verb == "draw" else None

    def scramble(self, hole, viewer, luck):
        held = [hole.holding] if self.drawn_by not in (None, viewer) else []
        places = [(cards, index) for cards in (hole.stock, held) for index in range(len(cards))]
        for seat, grid in enumerate(hole.grids):
            places += [(grid, n) for n in range(len(grid)) if viewer not in self.seen.get((seat, n), ())]
        _shuffle_among(places, luck)
        hole.holding = held[0] if held else hole.holding


class CanastaWitness:
    def __init__(self, round):
        self.choose_hand = round.rules.choose_hand

    def watch(self, seat, move):
        pass

    def scramble(self, round, viewer, luck):
        unseen_from = [(round.stock, 0)]
        for seat, (hand, foot) in enumerate(zip(round.hands, round.feet, strict=True)):
            if seat != viewer:
                unseen_from += [(hand, 0), (foot, 0)]
            elif hand:
                unseen_from += [
                    (foot, int(self.choose_hand)),
                    (hand, 1 if seat in round.choosing else len(hand)),
                ]
        _shuffle_among([(cards, n) for cards, first in unseen_from for n in range(first, len(cards))], luck)


def _shuffle_among(places, luck):
    shuffled = [cards[index] for cards, index in places]
    luck.shuffle(shuffled)
    for (cards, index), card in zip(places, shuffled, strict=True):
        cards[index] = card


def witness_for(state):
    return {"golf": GolfWitness, "canasta": CanastaWitness}[state.rules.family](state)


def scrambled(series, witness, viewer, luck):
    """A copy of the game in which every card that the viewer has not seen lies somewhere else."""
    other = copy.copy(series)
    other.state = series.state.clone()
    witness.scramble(other.state, viewer, luck)
    return other
