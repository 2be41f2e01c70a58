"""Golf in sentences, as one group plays it."""

from collections.abc import Iterator

from cardnight.engine.cards import RANKS
from cardnight.engine.house_rules.base import WINNING
from cardnight.engine.house_rules.entries import Values
from cardnight.engine.house_rules.score_lines import say_line
from cardnight.engine.house_rules.wording import Figures, Wording, card_values, in_a_sentence, winning
from cardnight.engine.words import counted, figure, listed
from cardnight.games.golf.rules.facts import CARD_NAMES
from cardnight.games.golf.rules.house_rules import GolfRules
from cardnight.games.golf.rules.topics import DEAL, ENDING, SCORING, TURN

_AFTER_A_DISCARD = {
    "optional": "you may then turn one of your face-down cards up.",
    "required": "you must then turn one of your face-down cards up.",
    "unless-last": "you must then turn one of your face-down cards up, but your last one may stay down.",
}


def _values(rules: GolfRules) -> list[tuple[str, str]]:
    return card_values(rules.values, RANKS if rules.jokers else RANKS[:-1])


def _deal(rules: GolfRules, players: int) -> Iterator[str]:
    jokers = f" and {counted(rules.decks * rules.jokers, 'joker')}" if rules.jokers else ""
    yield f"Shuffle {counted(rules.decks, 'deck')}{jokers}."
    yield (
        f"Each player gets a grid of {rules.slots} cards, face down in {rules.rows} rows of {rules.columns}."
    )
    yield "One card is turned up to start the discard pile, and the rest are the stock."
    if rules.dealt_up:
        slots = listed([str(index + 1) for index in range(rules.slots) if rules.dealt_up >> index & 1])
        given = rules.dealt_face_up
        yield (
            f"The {given.replace('-', ' ')} is"
            if isinstance(given, str)
            else f"Counted row by row, cards {slots} are"
        ) + " dealt face up."
    if rules.from_memory and rules.peeks:
        yield "You play from memory, and every card stays face down."
    elif rules.from_memory:
        yield "Look once at your bottom row. After that you play from memory, and every card stays face down."
    if rules.opening_flips:
        where = "in one column of their grid" if rules.flips_in_one_column else "of their grid"
        where = (
            where if rules.flips_apart == "anywhere" else f"of their grid, in different {rules.flips_apart}"
        )
        yield f"Before the first turn, everyone turns up {counted(rules.opening_flips, 'card')} {where}."
    if rules.peeks:
        yield (
            f"Before the first turn, everyone looks at any {counted(rules.peeks, 'card')} of their "
            "own, left face down."
        )
    if rules.first_player == "rotate":
        yield "Play goes clockwise, and the start moves one seat to the left with each hole."
    else:
        yield (
            "Play goes clockwise. The best score of the last hole has the honour and starts the next; "
            "of two alike, the one who played earlier."
        )


def _turn(rules: GolfRules, players: int) -> Iterator[str]:
    yield "Draw the top card of the stock, " + (
        "or take the top discard." if rules.may_take else "never the discard."
    )
    face = "down" if rules.from_memory else "up or down as the old one did" if rules.swaps_stay_down else "up"
    which = "a face-down card" if rules.face_up_locked else "any card"
    yield (
        f"Swap it for {which} of your grid, without looking at that one first. "
        f"The new card lies face {face}, and the old one is discarded."
    )
    if rules.discard_taken:
        yield "Instead of swapping, you may discard the card, whether you drew it or took it."
    else:
        yield (
            "Instead of swapping, you may discard a card that you drew. "
            "One that you took must go into your grid."
        )
    if rules.flip_after_discard != "never":
        yield f"If you discard instead of swapping, {_AFTER_A_DISCARD[rules.flip_after_discard]}"
    if rules.flip_turn:
        yield "Instead of drawing, you may spend your turn on turning up one of your cards."
    yield (
        "The turn that empties the stock ends the hole."
        if rules.empty_stock_ends
        else "When the stock is empty, all discards but the top one are shuffled into a new stock. "
        "If there is only one, it must be taken."
    )


def _ending(rules: GolfRules, players: int) -> Iterator[str]:
    if not rules.from_memory:
        yield "You end the hole when your whole grid is face up."
    if rules.knock:
        yield "Instead of drawing, you may knock. That is your whole turn, and it ends the hole."
    if rules.last_turn:
        yield "Everyone else then has one last turn" + (
            ", in which nobody can knock." if rules.knock else "."
        )
        if rules.last_turn_face_up:
            yield "Before that turn you turn your whole grid up, and may then replace any card."
    yield "All cards are then turned up and scored."
    yield (
        f"If nobody has ended it after {counted(rules.turn_limit, 'turn')} each, "
        "the hole is scored as it lies."
    )


def _cancelling(rules: GolfRules) -> Iterator[str]:
    if rules.pairs_anywhere:
        yield "Any two cards of one rank cancel and score 0, wherever they lie. A third one counts."
    else:
        if rules.columns_cancel:
            yield "A column of one rank cancels and scores 0."
        if rules.rows_cancel:
            yield "A full row of one rank cancels and scores 0."
        if not (rules.columns_cancel or rules.rows_cancel):
            return
    if rules.match_any and rules.pairs_anywhere:
        yield (
            f"{CARD_NAMES.say(rules.match_any).capitalize()} cancels with your highest card that has no pair."
        )
    elif rules.match_any:
        yield f"In a line, {CARD_NAMES.say(rules.match_any)} matches any rank."
    if any(rules.values[rank] < 0 for rank in RANKS if rank != "Jo" or rules.jokers):
        if rules.negative_pairs == "keep":
            yield "Cards worth less than 0 never cancel: they keep their value."
        else:
            yield "That holds for cards worth less than 0 too."
    if (sets := rules.column_sets) and (rules.pairs_anywhere or rules.columns_cancel):
        scores = listed([f"{figure(points)} for {size}" for size, points in sets.items()])
        yield f"Cancelled {'pairs' if rules.pairs_anywhere else 'columns'} of one rank score {scores}."
    elif rules.double_pair and (rules.pairs_anywhere or rules.columns_cancel):
        lines = "pairs" if rules.pairs_anywhere else "columns"
        yield f"A double pair, two cancelled {lines} of the same rank, scores {figure(rules.double_pair)}."


def counted_by(line: Values) -> tuple[str, str]:
    """What a score line counts: one, and many."""
    cards = CARD_NAMES.say_all(line["cards"])
    nouns = {
        "square": "square(s) of four",
        "corners": "set(s) of four corners",
        "neighbours": "pair(s) of neighbours",
        "set": f"set(s) of {line['size']} cards",
        "grid": "whole grid(s)",
    }
    alike = {"run": " in a run", "ordered-run": " in a run as they lie", "any": ""}.get(
        line["alike"], f" of one {line['alike']}"
    )
    noun = (
        nouns.get(line["each"], f"{line['each']}(s)")
        + alike * (line["each"] != "card")
        + f" ({cards})" * bool(cards)
    )
    return ("", "") if line["each"] == "once" else (noun.replace("(s)", ""), noun.replace("(s)", "s"))


def _score_lines(rules: GolfRules) -> Iterator[str]:
    for line in rules.lines:
        yield say_line(line, rules.condition, *counted_by(line)) + " Its cards score 0." * line["cancels"]


def _scoring(rules: GolfRules, players: int) -> Iterator[str]:
    yield f"Add up your grid: {in_a_sentence(_values(rules))}."
    yield from _cancelling(rules)
    yield from _score_lines(rules)
    costs = ["a score above 0 is doubled"] * rules.ender_doubles
    costs += [f"a penalty of {rules.ender_penalty} is added"] * bool(rules.ender_penalty)
    if costs:
        yield f"If you ended the hole and someone scored less than you, {', and then '.join(costs)}."
    if rules.reset_at is not None:
        yield f"A total that lands exactly on {figure(rules.reset_at)} goes back to zero."


def _pocket_card(rules: GolfRules, players: int) -> Iterator[Figures]:
    yield Figures("Card values", _values(rules))
    lines = not rules.pairs_anywhere
    rows = [
        ("any pair", rules.pairs_anywhere and "0"),
        ("column of one rank", lines and rules.columns_cancel and "0"),
        ("row of one rank", lines and rules.rows_cancel and "0"),
        (
            "double pair",
            (rules.columns_cancel or not lines)
            and not rules.column_sets
            and rules.double_pair
            and figure(rules.double_pair),
        ),
        *(
            (f"{size} cancelled of a rank", figure(points))
            for size, points in (rules.column_sets or {}).items()
        ),
        *((line["label"], figure(line["points"])) for line in rules.lines),
        ("ended, but beaten", rules.ender_doubles and "doubled"),
        ("penalty if ended, but beaten", rules.ender_penalty and figure(rules.ender_penalty)),
        ("back to zero at", rules.reset_at and figure(rules.reset_at)),
        ("holes", figure(rules.rounds)),
        ("game ends at", rules.target and figure(rules.target)),
    ]
    yield Figures("Scoring", [(label, value) for label, value in rows if isinstance(value, str)])


WORDING = Wording[GolfRules](
    title="Golf",
    about="Swap your way to a low score. Pairs cancel.",
    emblem="?? Ks 7h 7c Ad",
    round_word="Hole",
    synonyms=("round hole", "flip turn reveal", "match pair cancel"),
    other_names={"target": "winning score, losing score, play to", "from_memory": "peek, look"},
    paragraphs={
        DEAL: _deal,
        TURN: _turn,
        ENDING: _ending,
        SCORING: _scoring,
        WINNING: lambda rules, _: winning(rules, "hole", rules.target, rules.winner),
    },
    pocket_card=_pocket_card,
    entries={"score_lines": _score_lines},
    set_up=lambda rules, _: {"Decks": str(rules.decks)},
)
