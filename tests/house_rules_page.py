"""Writes the tables of docs/house-rules.md from the rules' declarations."""

import json
from pathlib import Path

from cardnight.match.catalogue import PRESETS

PAGE = Path(__file__).parents[1] / "docs" / "house-rules.md"
MARK = "from the rules' declarations. -->\n"
SECTIONS = {"Golf": "golf-6", "Hand and Foot": "hand-and-foot"}


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {each}" for key, each in value.items()) + " }"
    return "false" if value is None else json.dumps(value)


def page():
    lines = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK.rstrip()]
    for title, preset in SECTIONS.items():
        rules = PRESETS[preset].for_players(4)
        lines += [
            "",
            f"## {title}",
            "",
            f"| Rule | Meaning | Range | In `{preset}` for four |",
            "|---|---|---|---|",
        ]
        for name, value in rules.to_dict().items():
            each = rules.declarations()[name]
            lines.append(
                f"| `{name}` | **{each.label}.** {each.help} | {each.kind.wanted} | `{as_toml(value)}` |"
            )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
