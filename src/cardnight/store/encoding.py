"""JSON, for the database and the wire."""

import json

import orjson


def to_json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except TypeError:
        # orjson refuses named tuples, very large numbers and text that UTF-8 cannot hold.
        return json.dumps(value, default=lambda part: json.loads(orjson.dumps(part)))


def written(value: object) -> orjson.Fragment:
    """A part that is encoded once, and then pasted into any number of wholes."""
    return orjson.Fragment(to_json(value))
