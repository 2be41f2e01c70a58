"""Public names and signatures keep working from release to release. Add lines here, but change none."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from pettingzoo import AECEnv

from cardnight import IllegalMove, Match
from cardnight.engine.catalogue import GAMES, PRESETS

DOCS = Path(__file__).resolve().parents[1] / "docs/programmers"
PAGES = {"cardnight": "python.md", "cardnight.rl": "rl.md", "cardnight.solver": "solver.md"}

PINNED = {
    "cardnight": """
        Bot
        Bot.choose(view, legal_moves)
        IllegalMove(code, message)
        Match(rules, players=None, seed=None, house=None, position=None)
        Match.check(seat, move)
        Match.copy()
        Match.legal_moves(seat)
        Match.load(path)
        Match.over
        Match.play(seat, move)
        Match.players
        Match.rules
        Match.sample(view, seed=None)
        Match.save(path)
        Match.scores
        Match.to_act
        Match.totals
        Match.view(seat)
        Match.winners
        View
        View.events
        View.rules
        View.seat
        View.to_dict()
        __version__
        bot(name, seed=None)
    """,
    "cardnight.rl": """
        Env
        Env.action_space(agent)
        Env.actions_for(move)
        Env.close()
        Env.match
        Env.observation_space(agent)
        Env.observe(agent)
        Env.parts(observation)
        Env.render()
        Env.reset(seed=None, options=None)
        Env.state()
        Env.step(action)
        Policy()
        Policy.act(observation)
        Policy.choose(view, legal_moves)
        Policy.version
        VectorEnv
        VectorEnv.metadata
        VectorEnv.parts(observation)
        VectorEnv.reset(*, seed=None, options=None)
        VectorEnv.sample_actions()
        VectorEnv.step(actions)
        env(rules, players=None, version=0, *, house=None, render_mode=None)
        vector_env(rules, players=None, version=0, *, num_envs, house=None, opponent=None, threads=1)
    """,
    "cardnight.solver": """
        Solution
        Solution.moves
        Solution.score
        Solution.winnable
        pysol_deal(number)
        read_board(path)
        solve(hole, rules=None, best=False)
        solve_many(holes, rules=None, best=False, jobs=None)
    """,
}

MOVE_FIELDS = {
    "golf": "verb slot",
    "canasta": "verb groups card packet target",
    "hand-rummy": "verb groups meld cards card",
    "solitaire": "verb column",
}


def parameters(function):
    """Without the types, which may be widened."""
    each = inspect.signature(function).parameters.values()
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in each if one.name != "self"]))


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("cardnight")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def described(module):
    for name in sorted(module.__all__):
        value = getattr(module, name)
        made_by_users = callable(value) and name not in ("Bot", "View", "Env", "VectorEnv", "Solution")
        yield name + (parameters(value) if made_by_users else "")
        for member in members(value) if inspect.isclass(value) else ():
            found = getattr(value, member, None)
            is_method = inspect.isfunction(found) or inspect.ismethod(found)
            yield f"{name}.{member}" + (parameters(found) if is_method else "")


def fields_of(value):
    names = getattr(value, "_fields", None) or [each.name for each in dataclasses.fields(value)]
    return " ".join(name for name in names if not name.startswith("_"))


@pytest.mark.parametrize("module", PAGES)
def test_names_and_signatures_are_as_pinned(module):
    assert list(described(import_module(module))) == [
        line.strip() for line in PINNED[module].strip().split("\n")
    ]


@pytest.mark.parametrize("module", PAGES)
def test_the_reference_lists_every_name(module):
    reference = (DOCS / "python.md").read_text(encoding="utf-8")
    for name in import_module(module).__all__:
        assert re.search(rf"`{name}\b", reference), name
    own_page = (DOCS / PAGES[module]).read_text(encoding="utf-8")
    for line in PINNED[module].strip().split("\n"):
        name = line.strip().partition("(")[0].rpartition(".")[2]
        assert hasattr(AECEnv, name) or re.search(rf"[`.]{name}\b", own_page), line


@pytest.mark.parametrize("family", GAMES)
def test_the_fields_of_moves_and_events(family):
    match = Match(next(rules for rules in PRESETS.values() if rules.family == family), seed=1)
    move = match.legal_moves(0)[0]
    assert fields_of(move) == MOVE_FIELDS[family]
    match.play(0, move)
    (event,) = match.view(0).events
    assert fields_of(event) == "seat move transfers"
    assert fields_of(event.transfers[0]).startswith("source target cards")


def test_the_fields_of_a_group_a_card_and_a_refusal():
    match = Match("canasta", position={"hands": ["Ks Kh Kd 2c 4c 5c"], "phase": "play"})
    group = match.legal_moves(0)[0].groups[0]
    assert fields_of(group) == "cards rank sequence nth"
    assert (group.cards[0].rank, group.cards[0].suit, str(group.cards[0])) == ("K", "s", "Ks")
    with pytest.raises(IllegalMove) as refusal:
        match.play(0, "draw")
    assert isinstance(refusal.value, ValueError)
    assert refusal.value.code == "already-drawn"
