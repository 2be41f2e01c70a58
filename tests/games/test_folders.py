"""Everything about a game is in its folder, and its manifest names all of it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import cardnight
from cardnight import Match
from cardnight.engine.bots import LEVELS, bot
from cardnight.engine.bots.coach import advise, cost
from cardnight.engine.catalogue import MANIFESTS
from cardnight.engine.house_rules.rules_sheet import write_rules_sheet
from cardnight.engine.modes import Mode
from cardnight.engine.offers import describe
from tests.serving import ROOT, WITH_TINY

SOURCE = Path(cardnight.__file__).parent
# The registrations, and the documented Python name of one game's solver.
MAY_NAME_A_GAME = {SOURCE / "games" / "__init__.py", SOURCE / "solver.py"}


def names_of(manifest):
    """Its family, title and presets, and its folder. A lone "hand" is a word of every card game."""
    game = manifest.game
    names = {game.rules.family, game.wording.title, f"games {manifest.ui.parent.name}"}
    names |= {name for preset in game.presets for name in (preset.based_on, preset.name)}
    return {r"[\W_]*".join(re.findall(r"\w+", name.lower())) for name in names} - {"hand"}


def mentions(manifest, text):
    """Also in the plural, and as part of a name in code."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return re.findall(rf"(?<![a-z])(?:{'|'.join(names_of(manifest))})s?(?![a-z])", words)


@pytest.mark.parametrize(
    "text", ["class GolfRules", "is_golf", "// As in Golf.", ".golf .grid {", "games/golf/ui"]
)
def test_a_games_name_is_found_however_it_is_written(text):
    assert mentions(MANIFESTS["golf"], text)


@pytest.mark.parametrize("family", MANIFESTS)
def test_nothing_outside_the_games_folders_names_a_game(family):
    folders = {each.ui.parent for each in MANIFESTS.values()}
    files = [
        path
        for path in SOURCE.rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html", ".svg")
        and path not in MAY_NAME_A_GAME
        and folders.isdisjoint(path.parents)
    ]
    assert len(files) > 100
    found = {path: mentions(MANIFESTS[family], path.read_text(encoding="utf-8")) for path in files}
    assert {str(path.relative_to(SOURCE)): names for path, names in found.items() if names} == {}


@pytest.mark.parametrize("family", MANIFESTS)
def test_no_game_imports_another(family):
    folder = MANIFESTS[family].ui.parent
    others = "|".join(each.ui.parent.name for each in MANIFESTS.values() if each.ui.parent != folder)
    for path in (*folder.rglob("*.py"), *folder.rglob("*.js")):
        imports = rf"games(\.| import |/)({others})\b|\.\./({others})\b[\w-]*/"
        assert not re.search(imports, path.read_text(encoding="utf-8")), path


@pytest.mark.usefixtures("tiny_game")
@pytest.mark.parametrize("family", [*MANIFESTS, "tiny"])
def test_every_part_of_a_manifest_works(family):
    manifest = MANIFESTS[family]
    assert all((manifest.ui / name).is_file() for name in ("layout.js", "layout.css"))
    for rules in manifest.game.presets:
        match = Match(rules.based_on, seed=1)
        assert write_rules_sheet(rules, match.players).paragraphs
        sides = [f"Side {side}" for side in range(len(match.totals))]
        assert len(manifest.scorer.value(match.rules, match.players, sides).form().sides) == len(sides)
        for encoding in manifest.encodings.values():
            assert encoding.value(match.rules, match.players).actions

    seat = match.to_act[0]
    view, legal = match.view(seat), match.legal_moves(seat)
    for level in LEVELS:
        match.check(seat, bot(level, seed=1).choose(view, legal))
    best, reason = advise(view, legal)
    assert reason.endswith(".")
    assert cost(view, legal, best) == 0
    assert all(json.loads(json.dumps(describe(move)))["verb"] == move.verb for move in legal)

    for script in (each.value for each in manifest.lessons.values()):
        players = len({step.seat for step in script.steps})
        match = Match(script.preset, players, house=script.house, position=script.position)
        assert match.rules.family == family
    assert all(each.value.__doc__ for each in manifest.commands.values())
    assert manifest.mode is None or issubclass(manifest.mode.value, Mode)


@pytest.mark.slow
def test_one_registration_puts_a_game_in_the_arena():
    arena = [*WITH_TINY, "arena", "stick-or-swap", "steady", "random", "--games=400", "--jobs=2", "--json"]
    steady, random = json.loads(subprocess.check_output(arena, cwd=ROOT))["bots"]
    assert steady["interval"][0] > random["interval"][1]
