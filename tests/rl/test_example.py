"""The training script runs, and its agent can enter the arena. How well it learns is in the manual."""

import importlib
import re
import sys
from pathlib import Path

from cardnight.arena.contest import Contest
from cardnight.arena.playing import play_deals
from cardnight.engine.catalogue import PRESETS


def test_it_trains_measures_and_saves_a_bot(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples")
    monkeypatch.setattr(sys, "argv", ["train_golf.py", "--holes", "32", "--deals", "2"])
    script = importlib.import_module("train_golf")
    script.main()
    assert re.search(r"leads casual by -?[\d.]+ ± [\d.]+ points a hole, on 2 new", capsys.readouterr().out)
    assert script.Agent().weights["w2"].any(), "the output layer starts at 0"
    contest = Contest.of(PRESETS["golf-6"].with_house({"rounds": 1}), ["train_golf:Agent", "random"], 2, 2, 0)
    ((agent, _),) = play_deals(contest, range(1))
    assert all(game.moves > 2 for game in agent)
