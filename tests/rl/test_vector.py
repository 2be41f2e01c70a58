"""Batches of Golf, held to `Match` move for move."""

import random

import gymnasium
import numpy as np
import pytest

from cardnight import IllegalMove, Match, bot
from cardnight.engine.cards import RANK, pack
from cardnight.engine.catalogue import GAMES, PRESETS
from cardnight.engine.errors import BadRules
from cardnight.engine.rl_encoding import Decision
from cardnight.engine.shuffles import Shuffler
from cardnight.games.golf.batch.state import PLAYED
from cardnight.rl import vector_env
from tests.engine.mixes import values_of

VALUES = values_of("golf")
GOLF_PRESETS = [each.based_on for each in GAMES["golf"].presets]


class SameCards(Shuffler):
    """Shuffles as one table of a batch just has."""

    def __init__(self, games, table):
        super().__init__()
        self.batch, self.table = games._batch, table

    def __call__(self, cards):
        terms, hole = self.batch.terms, self.batch.state.holes[self.table]
        row, dealt = self.batch.state.cards[self.table].tolist(), terms.players * terms.slots
        stock = row[dealt : dealt + hole.stock]
        is_deal = len(cards) == len(row)
        ranks = [*stock, row[-1], *row[:dealt][::-1]] if is_deal else [*stock, hole.holding]
        assert sorted(ranks) == sorted(RANK[card] for card in cards)
        by_rank = {rank: [card for card in cards if RANK[card] == rank] for rank in set(ranks)}
        cards[:] = [by_rank[rank].pop() for rank in ranks]


def twin(games, table):
    match, encoding = Match.__new__(Match), games._encoding
    match._begin(encoding.rules, encoding.players, SameCards(games, table), None)
    return match


def play_beside_matches(games, steps, seed):
    """Returns how many games were finished."""
    encoding, finished = games._encoding, 0
    seen, info = games.reset(seed=seed)
    matches = [twin(games, table) for table in range(games.num_envs)]
    sign = -1 if encoding.rules.winner == "lowest" else 1
    for _ in range(steps):
        for table, match in enumerate(matches):
            seat = int(info["seat"][table])
            view = match.view(seat)
            assert match.over or seat == match.to_act[0]
            expected = (
                encoding.idle(view)
                if match.over
                else Decision(encoding, view, match.legal_moves(seat)).observe()
            )
            assert {name: seen[name][table].tolist() for name in seen} == {
                name: expected[name].tolist() for name in seen
            }
        actions, acting = games.sample_actions(), info["seat"]
        seen, rewards, over, _, info = games.step(actions)
        for table, match in enumerate(matches):
            if match.over:
                matches[table], finished = twin(games, table), finished + 1
                continue
            before = np.array(match.totals)
            match.play(int(acting[table]), games.action_names[actions[table]])
            scores = match.totals - before
            leads = sign * (scores - (scores.sum() - scores) / (len(scores) - 1))
            assert (over[table], rewards[table]) == (match.over, info["rewards"][table, acting[table]])
            assert np.allclose(info["rewards"][table], leads)
    return finished


@pytest.mark.parametrize("preset", GOLF_PRESETS)
@pytest.mark.parametrize("version", [0, 1])
def test_a_preset_agrees_with_match(preset, version):
    assert (
        play_beside_matches(vector_env(preset, None, version, num_envs=3, house={"rounds": 2}), 400, 1) >= 3
    )


@pytest.mark.parametrize("name", sorted(PLAYED - {"notes"}))
def test_each_value_of_a_rule_agrees_with_match_among_others(name):
    luck = random.Random(name)
    for value in VALUES[name]:
        while True:
            house = {each: luck.choice(VALUES[each]) for each in sorted(PLAYED) if luck.random() < 0.3}
            try:
                games = vector_env(
                    luck.choice(GOLF_PRESETS),
                    luck.choice([2, 2, 3, 5]),
                    luck.randrange(2),
                    num_envs=2,
                    house={"rounds": 3, "turn_limit": 6, **house, name: value},
                )
                break
            except BadRules:
                continue
        play_beside_matches(games, 150, luck.randrange(99))


@pytest.mark.parametrize(
    "house",
    [
        {
            "columns": 2,
            "pairs_anywhere": True,
            "double_pair": -10,
            "decks": 12,
            "jokers": 8,
            "negative_pairs": "keep",
        },
        {
            "columns": 2,
            "rows_cancel": True,
            "ender_doubles": True,
            "ender_penalty": 5,
            "first_player": "honour",
        },
        {"columns": 8, "double_pair": -10, "turn_limit": 1, "opening_flips": 0, "decks": 4},
        {"columns": 8, "pairs_anywhere": True, "double_pair": -10, "turn_limit": 1, "opening_flips": 0},
        {"columns": 8, "turn_limit": 60, "opening_flips": 0, "rows": 3},
        {
            "values": dict.fromkeys("A23456789TJQK", 0) | {"A": 5},
            "tie": "playoff",
            "reset_at": 10,
            "turn_limit": 1,
        },
        {"values": dict.fromkeys("A23456789TJQK", 0), "tie": "playoff", "turn_limit": 1},
    ],
)
def test_rare_scores_and_an_empty_stock_agree_with_match(house):
    assert play_beside_matches(vector_env("golf-6", num_envs=8, house={"rounds": 2, **house}), 520, 2)


@pytest.mark.parametrize("name", sorted(VALUES.keys() - PLAYED))
def test_a_rule_that_a_batch_lacks_is_refused_by_name(name):
    rules = next(filter(None, (other_than_usual(name, value) for value in VALUES[name])))
    with pytest.raises(ValueError, match=f"A batch cannot play {name}"):
        vector_env(rules, num_envs=1)


def other_than_usual(name, value):
    rules = PRESETS["golf-6"].with_house({name: value})
    return None if rules.clashes(2) or getattr(rules, name) == getattr(PRESETS["golf-6"], name) else rules


def test_every_card_is_as_likely_in_every_place():
    games = vector_env("golf-6", num_envs=26_000)
    games.reset(seed=0)
    cards = games._batch.state.cards
    counts = np.array([np.bincount(column) for column in cards.T])
    assert ((counts - 2000) ** 2 / 2000).sum() < 750  # chi-square, with 612 degrees of freedom
    assert abs((cards[:, 1:] == cards[:, :-1]).mean() - 3 / 51) < 0.001
    assert sorted(cards[0]) == sorted(RANK[card] for card in pack(1, 0))


def test_a_seed_repeats_with_any_number_of_threads():
    def played(seed, threads):
        games = vector_env("golf-8", num_envs=7, threads=threads, opponent="casual")
        games.reset(seed=seed)
        return [games.step(games.sample_actions())[0]["observation"].tolist() for _ in range(12)]

    assert played(1, 1) == played(1, 3) != played(2, 1)


@pytest.mark.parametrize("level", ["steady", "expert"])
@pytest.mark.parametrize("preset", ["golf-6", "golf-8", "golf-4"])
def test_a_level_chooses_as_it_does_at_a_table(preset, level):
    games = vector_env(preset, num_envs=1)
    games.reset(seed=3)
    match, choose = twin(games, 0), games._batch.bot(level, np.random.default_rng(0))
    while len(match.scores) < 2:
        seat, actions = match.to_act[0], choose(np.arange(1))
        view, move = match.view(seat), games.action_names[actions[0]]
        assert view._state.flipping or str(bot(level).choose(view, match.legal_moves(seat))) == move
        games.step(actions)
        match.play(seat, move)


def test_against_a_bot_the_learner_keeps_its_seat_and_loses_to_a_better_one():
    leads = {}
    for opponent in ("random", "casual"):
        games = vector_env("golf-6", 3, num_envs=60, opponent=opponent, house={"rounds": 1})
        seen, info = games.reset(seed=1)
        leads[opponent] = []
        for _ in range(80):
            assert seen in games.observation_space
            assert info["seat"].tolist() == [0, 1, 2] * 20
            seen, rewards, over, _, info = games.step(games.sample_actions())
            assert (seen["action_mask"].any(1) != over).all()
            leads[opponent] += rewards[over].tolist()
    assert np.mean(leads["casual"]) < -10 < -3 < np.mean(leads["random"])


def test_gymnasiums_wrappers_take_it():
    games = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        vector_env("golf-4", num_envs=4, opponent="random")
    )
    games.reset(seed=1)
    assert any("episode" in games.step(games.unwrapped.sample_actions())[-1] for _ in range(200))


@pytest.mark.parametrize("action", [0, 17, 99, -1, -2])
def test_a_masked_action_changes_no_table(action):
    games = vector_env("golf-6", num_envs=3)
    games.reset(seed=1)
    before = [each.tobytes() for each in games._batch.state]
    with pytest.raises(IllegalMove, match=rf"Action {action} is masked at table 1. Choose 5 \(flip 1\)"):
        games.step([5, action, 5])
    for actions in ([5, 5], [5.0, 5.0, 5.0]):
        with pytest.raises(IllegalMove, match="3 whole numbers"):
            games.step(actions)
    assert [each.tobytes() for each in games._batch.state] == before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rules": "canasta"}, "cannot be played in batches"),
        ({"num_envs": 0}, "num_envs must be"),
        ({"num_envs": 10**9}, "num_envs must be"),
        ({"threads": "2"}, "threads must be"),
        ({"opponent": "hard"}, "opponent must be random, casual"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        vector_env(**{"rules": "golf-6", "num_envs": 2} | settings)
