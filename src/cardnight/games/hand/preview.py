"""What each of a player's taps would do with the chosen cards. `engine.drafts` describes the answer."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from cardnight.engine.cards import JOKER_CARD, Card, without
from cardnight.engine.drafts import CHOOSE_TO_MELD, SHOW, Draft, Json, explain
from cardnight.engine.offers import describe
from cardnight.games.hand.play.melds import Meld
from cardnight.games.hand.play.moves import Group, HandMove
from cardnight.games.hand.play.options import additions, possible_melds
from cardnight.games.hand.play.state import Round
from cardnight.games.hand.play.view import meld_facts

_MOST_TRIES = 2000  # choosing a whole hand must not start a long search


def preview(round: Round, seat: int, draft: Draft[HandMove]) -> Json:
    taps, chosen = _Taps(round, seat, draft), draft.chosen
    draft.check_held([card for group in taps.groups for card in group], [*round.hands[seat], *taps.top])
    opening = next((move for move in draft.legal if move.verb == "meld"), None)
    return {
        "verdict": draft.staged and draft.verdict(draft.staged),
        "points": sum(way.points for group in taps.groups for way in _ways(group)[:1]),
        "meld": taps.meld() if chosen else CHOOSE_TO_MELD,
        "drop": taps.drop() if chosen else CHOOSE_TO_MELD,
        "take": taps.take(),
        "example": opening and _stage("meld", opening.groups),
        "melds": {
            f"meld {owner} {index + 1}": taps.onto(number, round.melds[owner][index])
            for number, (owner, index) in enumerate(round.places(), 1)
        },
        "groups": [taps.join(index) for index in range(len(taps.groups))],
        "doubt": taps.doubt(*chosen) if len(chosen) == 1 else None,
    }


def _ways(cards: Group) -> list[Meld]:
    """The melds of exactly these cards, that in their order first. A run's joker may stand at either end."""
    ways = [meld for meld in possible_melds(cards) if sorted(meld.cards) == sorted(cards)]
    return sorted(ways, key=lambda meld: meld.cards != cards)


def _as_melds(cards: Sequence[Card], tries: Iterator[bool]) -> list[Group] | None:
    if not cards:
        return []
    for meld in sorted(possible_melds(cards), key=lambda meld: -len(meld.cards)):
        worth_trying = cards[0] in meld.cards and next(tries, False)
        if worth_trying and (rest := _as_melds(without(cards, meld.cards), tries)) is not None:
            return [meld.cards, *rest]
    return None


def _likely_groups(cards: Group) -> list[Group]:
    """The cards as one meld or as several. Failing that, they are one group that is no meld."""
    return _as_melds(cards, repeat(True, _MOST_TRIES)) or [cards]


def _stage(verb: str, groups: Sequence[Group]) -> Json:
    """A group that is a meld has its name. `other` is the same cards with the joker at the other end."""

    def show(group: Group) -> Json:
        ways = [meld_facts(meld) for meld in _ways(group)]
        shown = ways[0] if ways else {"cards": [str(card) for card in group]}
        return {**shown, "other": ways[1]} if len(ways) > 1 else shown

    return {"stage": {"verb": verb, "groups": [show(group) for group in groups]}}


def _verb_at(meld: Meld, cards: Group) -> str | None:
    """What these cards could do at a meld of the table."""
    if sorted(cards) == sorted(meld.joker_for):
        return "swap"
    return "add" if sorted(cards) in map(sorted, additions(meld, list(cards))) else None


class _Taps:
    """The outcome of each tap, for one seat's draft."""

    def __init__(self, round: Round, seat: int, draft: Draft[HandMove]) -> None:
        self.round, self.seat, self.draft, self.chosen = round, seat, draft, draft.chosen
        self.top, self.opened = tuple(round.discards[-1:]), bool(round.melds[seat])
        self.groups = draft.staged.groups if draft.staged else ()
        self.verb = draft.staged.verb if draft.staged else "meld"
        self.melding = (round.phase == "play" and not round.first_turn) or self.verb == "take"
        self.likely = _likely_groups(self.chosen)

    def meld(self) -> Json:
        """An opening, a take and a joker that could stand at either end are set out first."""
        ways = [len(_ways(group)) for group in self.likely]
        lit = self.melding and all(ways)
        if self.melding and (self.groups or not self.opened or max(ways) > 1):
            return {**_stage(self.verb, [*self.groups, *self.likely]), "lit": lit}
        return {"play": describe(HandMove("meld", tuple(self.likely))), "lit": lit}

    def drop(self) -> Json:
        """Cards that are no meld are set out, or join others, so that one can be built a card at a time."""
        if not self.melding or all(map(_ways, self.likely)):
            return self.meld()
        unfinished = [index for index, group in enumerate(self.groups) if not _ways(group)]
        return self.join(unfinished[0]) if unfinished else _stage(self.verb, [*self.groups, *self.likely])

    def take(self) -> Json:
        """With no cards chosen, the listed take is set out, to be confirmed or changed."""
        if listed := next((move for move in self.draft.legal if move.verb == "take"), None):
            groups = _likely_groups(self.top + self.chosen) if self.chosen else self._needed(listed.groups)
            return _stage("take", groups)
        hand = self.round.hands[self.seat]
        melds = [meld.cards for meld in possible_melds([*hand, *self.top]) if set(self.top) & {*meld.cards}]
        return self.draft.why_not(HandMove("take", (melds[0] if melds else self.top or (hand[0],),)))

    def _needed(self, groups: tuple[Group, ...]) -> tuple[Group, ...]:
        """Of a take's groups, without those that it could spare."""
        for index in reversed(range(len(groups))):
            fewer = groups[:index] + groups[index + 1 :]
            groups = fewer if fewer and self.draft.accepts(HandMove("take", fewer)) else groups
        return groups

    def onto(self, number: int, meld: Meld) -> Json:
        if not self.chosen:
            return SHOW
        if self.groups:
            return explain("First lay your melds down, or take them back.")
        verb = _verb_at(meld, self.chosen)
        move = HandMove(verb or "add", meld=number, cards=self.chosen)
        return {"play": describe(move), "lit": self.melding and self.opened and verb is not None}

    def join(self, index: int) -> Json:
        joined = _likely_groups(self.groups[index] + self.chosen)
        return _stage(self.verb, [*self.groups[:index], *joined, *self.groups[index + 1 :]])

    def doubt(self, card: Card) -> Json | None:
        """Why throwing this card may be a slip. A last card is never one."""
        if len(self.round.hands[self.seat]) == 1:
            return None
        if card == JOKER_CARD:
            return {"code": "wild"}
        uses = [
            {"code": _verb_at(meld, (card,)), "meld": number} for number, meld in self.round.table().items()
        ]
        return next((use for verb in ("swap", "add") for use in uses if use["code"] == verb), None)
