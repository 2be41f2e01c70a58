"""A score pad as JSON for its page, which works nothing out for itself."""

from dataclasses import asdict

from cardnight.engine.pad_form import Answers, Entry, Field
from cardnight.engine.pad_scorer import points_of, typed_lines
from cardnight.engine.words import figure, listed
from cardnight.scorepad.pad import Json, Pad, Progress, RoundVersion


def _field(field: Field) -> Json:
    # As pairs: an object's keys would not keep their order.
    return asdict(field) | {"options": list(field.options.items())}


def show_heading(pad: Pad) -> Json:
    """The part that changes only with the seating."""
    form = pad.scorer.form()
    return {
        "name": pad.rules.name,
        "word": pad.round_word,
        "names": pad.names,
        "dealer": pad.first_dealer,
        "sides": pad.sides,
        "form": {
            "table": [_field(each) for each in form.table],
            "sides": [[_field(each) for each in fields] for fields in form.sides],
        },
    }


def show(pad: Pad) -> Json:
    so_far, number = pad.progress(), len(pad.rounds) + 1
    headline, note = _outcome(pad, so_far) if pad.over else _next_round(pad, so_far)
    upcoming = {
        "last": max(pad.rules.rounds, number),  # a playoff is known only once the round before it is in
        "to_open": [pad.scorer.to_open(number, total) for total in so_far.totals],
    }
    rounds = [
        {
            "version": current.version,
            "entry": Entry(current.entry.table, _answers(pad, current.entry))._asdict(),
            # A score that was typed whole is not spelt out beneath itself.
            "lines": [
                [] if own == typed_lines(answers) else own
                for own, answers in zip(lines, _answers(pad, current.entry), strict=True)
            ],
            "scores": scores,
            "overruled": current.overruled,
            "earlier": _scores(pad, earlier[-1]) if earlier else None,
        }
        for (*earlier, current), lines, scores in zip(pad.rounds, so_far.lines, so_far.scores, strict=True)
    ]
    return {
        "seq": pad.seq,
        "changes": pad.changes,
        "sides": pad.sides,
        "headline": headline,
        "note": note,
        "rounds": rounds,
        "totals": so_far.totals,
        "leaders": pad.leaders(so_far.totals) if rounds else [],
        "left_early": pad.left_early,
        "next": None if pad.over else upcoming,
        "stopped": pad.stopped,
    }


def _answers(pad: Pad, entry: Entry) -> list[Answers]:
    """With none for those who came later."""
    return [*entry.sides, *({} for _ in pad.sides[len(entry.sides) :])]


def _scores(pad: Pad, version: RoundVersion) -> list[int]:
    return [*map(points_of, pad.with_absent(version.lines, pad.absent_from(version)))]


def _next_round(pad: Pad, so_far: Progress) -> tuple[str, str]:
    played, target = len(pad.rounds), getattr(pad.rules, "target", None)
    of = ": playoff" if so_far.playoff else f", to {figure(target)}" if target else f" of {pad.rules.rounds}"
    starter, *others = pad.players_from(so_far.starter)
    dealer = pad.players_from(pad.first_dealer + played + 1)[-1]
    return f"{pad.round_word} {played + 1}{of}", f"{dealer} deals, and {starter} starts." if others else ""


def _outcome(pad: Pad, so_far: Progress) -> tuple[str, str]:
    leaders = pad.leaders(so_far.totals)
    winners, first = [pad.sides[side] for side in leaders], pad.people[leaders[0]]
    verb = "share the win" if len(winners) > 1 else "win" if len(first) > 1 else "wins"
    headline = f"{listed(winners)} {verb}" if len(pad.sides) > 1 else "The game is over"
    word, ended = pad.round_word.lower(), so_far.decided_after
    if ended is None:
        return headline, f"The game was ended after {word} {len(pad.rounds)}."
    overran = f"By the rules it ended after {word} {ended}. What follows still counts."
    return headline, overran if ended < len(pad.rounds) else ""


def show_review(pad: Pad, round: int, entry: Entry) -> Json:
    read, lines, missing, questions, *_ = pad.review(round, entry)
    cancelled = [pad.scorer.cancelled(side) for side in read.sides]
    return {"lines": lines, "missing": missing, "questions": questions, "cancelled": cancelled}
