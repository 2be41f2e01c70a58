"""Sound inputs to start from, made of the tests' own cases and samples."""

import io
import json
import tempfile
import tomllib
import zipfile
from datetime import datetime
from functools import cache
from pathlib import Path

from cardnight import Match, bot
from cardnight.clubs import exporting
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.house_rules.differences import differences
from cardnight.engine.house_rules.rules_file import write_rules_file, write_value
from cardnight.solver import pysol_deal
from cardnight.ui.editor.form import fill_in
from tests.games.solitaire.helpers import BOARD
from tests.score_import.helpers import GAME, READABLE, SAMPLES, workbook
from tests.server.clubs.helpers import GAMES

PART = b"\n--part "  # an xlsx file is fuzzed unpacked, since a changed zip only fails its checksum


@cache
def cases():
    files = sorted((Path(__file__).parents[1] / "tests" / "cases").glob("*.toml"))
    return [case for file in files for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]


def setting_of(case):
    return {key: case.get(key, {}) for key in ("rules", "players", "house", "position")}


def moves():
    """A case's number, then its steps."""
    return [
        "\n".join([str(number), *(step.lstrip("! ") for step in case["steps"][:12])]).encode()
        for number, case in enumerate(cases())
        if case.get("steps")
    ]


def positions():
    views = [
        {"rules": name, "players": match.players, "house": {}, "position": match.view(0).to_dict()}
        for name in PRESETS
        for match in [_played(Match(name, seed=1), 12)]
    ]
    return _as_json([*map(setting_of, cases()), *views])


@cache
def _house_rules():
    changed = (PRESETS[case["rules"]].with_house(case["house"]) for case in cases() if case.get("house"))
    return list(dict.fromkeys([*changed, *PRESETS.values()]))


def rules_files():
    typed = (
        'Name = “Ours”\nbased on = Hand and Foot\npackets = 11, 11\nnotes = ["Tea"]\n[books]\nclean = "2"\n'
    )
    return [text.encode() for text in (*map(write_rules_file, _house_rules()), typed)]


def settings():
    """A preset, then what follows each `--set`."""
    lines = [
        [rules.based_on, *(f"{name}={write_value(value)}" for name, value in differences(rules).items())]
        for rules in _house_rules()
    ]
    lines.append(["hand-and-foot", "books.clean=3", "packets=11,11", "notes=Tea at four"])
    return ["\n".join(each).replace("=null", "=none").encode() for each in lines]


def forms():
    return _as_json(
        {"based_on": name, "players": rules.likely_players(), "fields": {"name": "Ours", **fields}}
        for name, rules in PRESETS.items()
        for fields in [{key: text for each in fill_in(rules).values() for key, text in each.fields().items()}]
    )


def records():
    matches = [_played(Match(name, seed=1), 8) for name in PRESETS]
    matches.append(_played(Match("golf-4", players=2, seed=1, house={"rounds": 2}), 200))
    for case in [case for case in cases() if "scores" in case.get("expect", {})][::6]:
        matches.append(match := Match(**setting_of(case), seed=1))
        for seat, move in (step.split(" ", 1) for step in case["steps"] if step[0] != "!"):
            match.play(int(seat), move)
    stored = [json.loads(record_of(match)) for match in matches]
    adjusted = stored[len(PRESETS)]["rounds"][0]
    adjusted["adjustments"] = [{"side": 0, "label": "Misdeal", "points": 5}]
    adjusted["scores"][0] += 5
    return _as_json(stored)


def record_of(match):
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "game.json"))
        return path.read_bytes()


def boards():
    late = {
        "columns": ["5h 6c", "Ks", "", "", "", "", ""],
        "foundation": "7d",
        "stock": "Qs",
        "stock_size": 1,
    }
    as_toml = ["".join(f"{key} = {json.dumps(value)}\n" for key, value in late.items())]
    return [text.encode() for text in (BOARD, *as_toml)] + _as_json([pysol_deal(1), late])


def csv_files():
    typed = [text.replace(" / ", "\n").encode() for text in READABLE]
    return [
        *typed,
        *(file.read_bytes() for file in sorted(SAMPLES.glob("*.csv"))),
        exporting.as_csv(GAMES[1:], ["<b>"]),
    ]


def workbooks():
    march = [["Played", datetime(2024, 3, 7, 19)], [], *GAME, ["Total", "=SUM(B4:B5)", 3]]
    return [_unpacked(workbook(March=march, April=GAME)), _unpacked(exporting.as_xlsx(GAMES[1:], ["<b>"]))]


def _unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = [name for name in package.namelist() if "theme" not in name and "docProps" not in name]
        return b"".join(PART + name.encode() + b"\n" + package.read(name) for name in names)


def histories():
    return [exporting.as_json(games, ["<b>"]) for games in (GAMES, GAMES[1:])]


def _played(match, moves):
    player = bot("random", seed=1)
    for _ in range(moves):
        for seat in match.to_act[:1]:
            match.play(seat, player.choose(match.view(seat), match.legal_moves(seat)))
    return match


def _as_json(values):
    return [json.dumps(value).encode() for value in values]
