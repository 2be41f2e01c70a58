"""A round's state as plain JSON for storage, and back. The types of its fields say how each is written."""

from collections.abc import Callable
from dataclasses import field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from cardnight.engine.cards import Card, read_card, read_cards, write_cards

_STORED_APART = ("rules", "start")


def added(default: object) -> Any:
    """A field that older snapshots lack, on servers and devices alike. `default` is not stored."""
    return field(default=default, metadata={"added": True})


class Codec(NamedTuple):
    """How one type goes to JSON and back. Give it in `Annotated` where the usual way will not do."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def write_state(state: Any) -> dict[str, Any]:
    """With every card. It shares no list with the state, so later moves leave it alone."""
    kind: type = type(state)
    usual = _added(kind)
    return {
        name: codec.write(value)
        for name, codec in _codecs(kind).items()
        if (value := getattr(state, name)) != usual.get(name, ...)
    }


def read_state(kind: type, stored: dict[str, Any], **apart: object) -> Any:
    """Every field must be there, but for those that are `added`."""
    codecs = (
        (name, codec) for name, codec in _codecs(kind).items() if name in stored or name not in _added(kind)
    )
    return kind(**apart, **{name: codec.read(stored[name]) for name, codec in codecs})


@cache
def _added(kind: type) -> dict[str, object]:
    return {each.name: each.default for each in fields(kind) if each.metadata.get("added")}


@cache
def _codecs(kind: type) -> dict[str, Codec]:
    """A field with `init=False` is worked out from the others, and not stored."""
    hints = get_type_hints(kind, include_extras=True)
    names = [each.name for each in fields(kind) if each.init and each.name not in _STORED_APART]
    return {name: _codec(hints[name]) for name in names}


def _codec(hint: Any) -> Codec:
    outer, inner = get_origin(hint), get_args(hint)
    if outer is Annotated:
        return Codec(*inner[1])
    if hint in (int, bool, str):
        return Codec(hint, hint)
    if hint is Card:
        return Codec(str, read_card)
    if is_dataclass(hint):
        return Codec(write_state, lambda stored: read_state(hint, stored))  # type: ignore[arg-type]
    if outer in (list, tuple) and inner[0] is Card:
        return Codec(write_cards, lambda text: outer(read_cards(text)))
    if outer in (list, tuple):
        write, read = _codec(inner[0])
        return Codec(lambda items: [*map(write, items)], lambda items: outer(map(read, items)))
    if outer in (UnionType, Union) and inner[1:] == (type(None),):
        return Codec(*map(_unless_none, _codec(inner[0])))
    raise TypeError(f"A state's field of the type {hint} needs a Codec.")


def _unless_none(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)
