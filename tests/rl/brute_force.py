"""Every move of a small position, found twice: by trying all on the judge, and by following the mask."""

import copy
from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations

from cardnight import IllegalMove
from cardnight.engine.cards import read_cards, without, write_cards
from cardnight.games.canasta.play.melds import lay
from cardnight.games.canasta.play.moves import read_groups
from cardnight.games.canasta.rules.cards import MELD_RANK, SEQUENCE, WILD
from cardnight.games.hand.play.melds import new_meld
from cardnight.rl.versions import encoding_for

WORDS = (
    "draw",
    "ask",
    "yes",
    "no",
    "lay",
    "special",
    "pass",
    "draw top",
    "draw pile",
    "choose 1",
    "choose 2",
)


def results(match, moves):
    """Each different position that one of these moves leads to, with such a move. An illegal one raises."""
    seat, found = match.to_act[0], {}
    for move in moves:
        after = match.copy()
        after.play(seat, move)
        found[str(move).split()[0], repr(after.view(seat)), after.scores] = str(move)
    return found


def by_the_mask(match):
    seat = match.to_act[0]
    first = encoding_for(match.rules, match.players, 0).draft(match.view(seat), match.legal_moves(seat))
    waiting, seen = [(first, [])], set()
    while waiting:
        draft, path = waiting.pop()
        steps = set(draft.steps())
        assert steps, f"a dead end after {path} in {match.view(seat)!r}"
        for name in sorted(steps):
            after = copy.copy(draft)
            if (move := after.step(name)) is not None:
                yield move
            elif (key := _key(after)) not in seen:
                seen.add(key)
                waiting.append((after, [*path, name]))


def _key(draft):
    if hasattr(draft, "laid"):
        return draft.taking, draft.laid, draft.picked
    return draft.taking, draft.staged.melds, tuple(sorted(draft.picked)), draft.picked[-1:]


def by_the_judge(match):
    seat = match.to_act[0]
    state = match.view(seat)._state
    hand, position = state.hands[seat], match.view(seat).to_dict()
    verb, top = ("take", state.discards[-1:]) if position["phase"] == "draw" else ("meld", [])
    tries = [*WORDS, *(f"discard {card}" for card in hand)]
    if match.rules.family == "canasta":
        layings = _canasta_layings(
            state.limits(state.melds_of(seat)), state.melds_of(seat), hand + top, set()
        )
    else:
        layings = _hand_layings(hand + top)
        for number in state.table():
            tries += [
                f"{each} {number} {write_cards(cards)}" for each in ("add", "swap") for cards in _parts(hand)
            ]
    for move in [*tries, *(f"{verb} {', '.join(groups)}" for groups in layings)]:
        with suppress(IllegalMove):
            match.check(seat, move)
            yield move


def _parts(cards):
    return sorted({part for size in range(len(cards)) for part in combinations(sorted(cards), size + 1)})


def _canasta_layings(limits, melds, cards, seen):
    """Any cards under any name, in any order. Only `lay` prunes: the judge refuses whatever it does."""
    names = [f"{card}: " for meld in melds if meld.rank == SEQUENCE for card in meld.cards]
    ranks = [f"{meld.cards[0].rank}: " for meld in melds]
    for part in _parts(cards):
        for name in ["", *(ranks if {MELD_RANK[card] for card in part} == {WILD} else names)]:
            text = name + write_cards(part)
            with suppress(IllegalMove):
                after, _ = lay(limits, melds, *read_groups(text))
                if after not in seen:
                    seen.add(after)
                    yield [text]
                    yield from (
                        [text, *rest] for rest in _canasta_layings(limits, after, without(cards, part), seen)
                    )


def _hand_layings(cards):
    for part in _parts(cards):
        for group in _orders(part):
            yield [write_cards(group)]
            yield from ([write_cards(group), *rest] for rest in _hand_layings(without(cards, part)))


def _orders(part):
    """Any order of a few cards. More can only be a run: rising from any card, with a joker anywhere."""
    jokers = read_cards("Jo") * Counter(map(str, part))["Jo"]
    plain = tuple(without(part, jokers))
    turned = [plain[first:] + plain[:first] for first in range(len(plain))]
    placed = {(*row[:at], *jokers, *row[at:]) for row in turned for at in range(len(row) + 1)}
    found = {}
    for order in sorted(permutations(part) if len(part) <= 3 else placed):
        with suppress(IllegalMove):
            found[new_meld(order)] = order
    return found.values()
