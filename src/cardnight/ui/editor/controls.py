"""What the page draws to ask for a condition, or for the parts of an entry. `rules/controls.js` reads it."""

from typing import Any

from cardnight.engine.house_rules.conditions import Amount, AmountByKind, Condition, OneOf
from cardnight.engine.house_rules.entries import Entry
from cardnight.engine.house_rules.kinds import Cards, Choice, Flag, Kind, Number, Several, Text, plain

Json = dict[str, Any]


def control_for(kind: Kind) -> Json:
    """Where it has no `options`, they are the kinds of meld that the rules have at the time."""
    match kind:
        case Flag():
            return {"type": "choice", "options": [(True, "Yes"), (False, "No")]}
        case Choice():
            return {"type": "choice", "options": [*kind.labels.items()]}
        case Number():
            return {"type": "number"}
        case Text(longest):
            return {"type": "text", "longest": longest}
        case Cards():
            return {"type": "several", "options": [*kind.labels_by_name.items()]}
        case Several():
            return (
                control_for(kind.item) | {"type": "several"}
                if isinstance(kind.item, Choice)
                else {"type": "several"}
            )
        case OneOf(among):
            return control_for(among) | {"type": "one-of"}
        case Amount():
            return {"type": "amount-by-kind" if isinstance(kind, AmountByKind) else "amount"}
        case Condition():
            facts = [
                {"name": name, "label": each.label, **control_for(each.test)}
                for name, each in kind.facts.items()
            ]
            return {"type": "condition", "facts": facts}
    raise TypeError(f"The editor has no control for {kind}.")


def parts_of(entry: Entry) -> list[Json]:
    return [
        {
            "name": name,
            "label": part.label,
            "help": part.help,
            "usual": plain(part.default),
            "fits": part.fits,
        }
        | control_for(part.kind)
        for name, part in entry.parts.items()
    ]
