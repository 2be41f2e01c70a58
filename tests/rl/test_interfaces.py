"""PettingZoo's and Gymnasium's own tests, and what the environments promise beyond them."""

import copy
import pickle
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from cardnight import IllegalMove, Match, bot
from cardnight.engine.catalogue import PRESETS
from cardnight.rl import Policy, env
from tests.positions import BOOKS, LATE

SOLITAIRE = "cardnight/GolfSolitaire-v0"


def allowed(game):
    return [game.action_names[n] for n in np.flatnonzero(game.observe(game.agent_selection)["action_mask"])]


def play(game, *moves):
    for move in moves:
        for action in game.actions_for(move):
            game.step(action)


# PettingZoo excuses its own card games these two, by name: an observation with a mask is a dictionary.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for each agent")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("preset", PRESETS)
def test_pettingzoo_s_tests_pass(preset):
    api_test(env(preset, house={"rounds": 1}), num_cycles=25)
    seed_test(lambda: env(preset), num_cycles=15)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", [name for name, rules in PRESETS.items() if rules.family == "solitaire"])
def test_gymnasium_s_check_passes(preset):
    check_env(gymnasium.make(SOLITAIRE, rules=preset).unwrapped)


@pytest.mark.parametrize("preset", ["golf-4", "canasta"])
def test_the_state_is_what_all_the_seats_have_seen(preset):
    game = env(preset)
    game.reset(seed=1)
    assert game.state() in game.state_space
    by_seat = game.state().reshape(len(game.agents), -1)
    assert by_seat.tolist() == [game.observe(agent)["observation"].tolist() for agent in game.agents]
    assert by_seat[0].tolist() != by_seat[1].tolist()


def test_golf_s_second_version_has_ranks_as_numbers():
    game = env("golf-6", version=1)
    game.reset(
        options={"position": {"layouts": ["As 2s Ks / ?? ?? ??", "9h 9d ?? / ?? ?? ??"], "discards": "5c"}}
    )
    parts = game.parts(game.observe("player_1")["observation"])
    assert parts["grids"].tolist() == [[8, 8, 14, 14, 14, 14], [0, 1, 12, 14, 14, 14]]
    assert [parts[name].tolist() for name in ("holding", "top", "phase")] == [[14], [4], [1]]
    assert " ".join(parts) == "round totals starter to_act stock grids holding top discards phase ender turns"


def test_solitaire_s_rewards_add_up_to_minus_the_total():
    game = gymnasium.make(SOLITAIRE, house={"rounds": 2})
    _, info = game.reset(seed=3)
    assert game.unwrapped.match.view(0).to_dict() == Match("golf-solitaire", seed=3).view(0).to_dict()
    rewards, over = [], False
    while not over:
        assert list(game.unwrapped.action_masks()) == list(info["action_mask"])
        _, reward, over, _, info = game.step(np.flatnonzero(info["action_mask"])[-1])
        rewards += [reward] if reward else []
    assert rewards == [-score for (score,) in game.unwrapped.match.scores]
    assert sum(rewards) == -info["total"]


def test_in_gymnasium_a_masked_action_is_wasted_and_cannot_go_on_for_ever():
    game = gymnasium.make(SOLITAIRE)
    before, info = game.reset(seed=3)
    steps = [game.step(np.argmin(info["action_mask"])) for _ in range(100)]
    assert all((seen == before).all() and reward == -1 and not over for seen, reward, over, _, _ in steps)
    assert [cut_short for *_, cut_short, _ in steps] == [False] * 99 + [True]


def test_a_seed_deals_what_match_deals_and_fixes_later_games():
    def views(seed):
        game = env("hand-rummy", 2)
        return [(game.reset(each), game.match.view(0).to_dict())[1] for each in (seed, None, None)]

    first, second, third = views(7)
    assert first == Match("hand-rummy", 2, seed=7).view(0).to_dict()
    assert views(np.int64(7)) == [first, second, third]
    assert first != second != third != views(8)[2]


def test_a_round_pays_each_seat_its_lead_and_the_end_says_who_won():
    game = env("golf-6", 3, house={"rounds": 1})
    layouts = ["Ks 5h 7d / Kd 3c (9h)", "4s 4h Qd / (4d) 2c Ah", "Kc Kh 6s / (6d) 6c As"]
    game.reset(options={"position": {"layouts": layouts, "stock": "7s"}})
    play(game, "draw")
    assert set(game.rewards.values()) == {0}
    play(game, "swap 6")
    assert game.match.totals == (8, 13, 19)
    ends = {}
    for agent in game.agent_iter():
        ends[agent] = game.last()[1:]
        game.step(None)
    assert ends == {
        "player_0": (8, True, False, {"total": 8, "won": True}),
        "player_1": (0.5, True, False, {"total": 13, "won": False}),
        "player_2": (-8.5, True, False, {"total": 19, "won": False}),
    }
    with pytest.raises(RuntimeError, match="reset"):
        game.step(None)


def test_partners_share_a_reward_and_a_high_score_is_good_in_canasta():
    game = env("hand-and-foot", house={"ask_partner": "never"})
    game.reset(1, {"position": {"hands": ["4c"], "feet": ["", "??", ""], "melds": [BOOKS], "phase": "play"}})
    play(game, "discard 4c")
    ((ours, theirs),) = game.match.scores
    assert list(game.rewards.values()) == [ours - theirs, theirs - ours] * 2
    assert ours > theirs
    assert not any(game.terminations.values())


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (4, r"Action 4 \(knock\) is masked. Choose 0 \(draw\) or 1 \(take\)"),
        *((bad, "Actions are 0 to 16") for bad in (17, -1, None, 1.0, "draw", np.array([0]), np.array(0.0))),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, words):
    game = env("golf-6")
    game.reset(options={"position": LATE})
    with pytest.raises(IllegalMove, match=words):
        game.step(action)
    assert allowed(game) == ["draw", "take"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"version": 2}, "version must be 0 or 1, not 2"),
        ({"players": 13}, "players must be"),
        ({"house": {"colums": 4}}, "Did you mean columns"),
        ({"render_mode": "rgb_array"}, "render_mode must be ansi or human"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        env("golf-6", **settings)


def test_a_move_is_spelt_only_if_it_is_legal_and_none_is_begun():
    game = env("canasta", render_mode="ansi")
    with pytest.raises(RuntimeError, match="reset"):
        game.step(0)
    game.reset(options={"position": {"hands": ["As Ah Ad Kc Kd 5c"], "phase": "play"}})
    assert game.render() == str(game.match.view(0))
    with pytest.raises(IllegalMove, match="at least 3"):
        game.actions_for("meld Kc Kd")
    game.step(game.actions_for("meld As Ah Ad")[0])
    with pytest.raises(ValueError, match="begun"):
        game.actions_for("discard 5c")


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_on_by_itself_in_the_middle_of_a_meld(twin_of):
    game = env("samba")
    game.reset(options={"position": {"hands": ["As Ah Ad Kc Kd 5c"], "phase": "play"}})
    first, *rest = game.actions_for("meld As Ah Ad")
    game.step(first)
    twin = twin_of(game)
    for action in rest:
        twin.step(action)
    assert twin.match.view(0).to_dict()["melds"][0] == "As Ad Ah"
    assert allowed(game) == ["pick Ad", "pick Ah"]


@pytest.mark.parametrize("preset", ["golf-4", "hand-rummy", "canasta"])
def test_a_policy_is_shown_what_the_environment_shows(preset):
    game, luck, steady = env(preset, 2, house={"rounds": 1}), random.Random(1), bot("steady", 1)

    class Mirror(Policy):
        def act(self, observation):
            np.testing.assert_equal(observation, game.observe(game.agent_selection))
            game.step(action := luck.choice(np.flatnonzero(observation["action_mask"])))
            return action

    game.reset(2)
    match, mirror = Match(preset, 2, seed=2, house={"rounds": 1}), Mirror()
    while not match.over:
        seat = match.to_act[0]
        move = (steady if seat else mirror).choose(match.view(seat), match.legal_moves(seat))
        play(game, *[move] * seat)
        match.play(seat, move)
    assert game.match.scores == match.scores


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import cardnight.rl"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert said.endswith(
        'needs gymnasium, which comes with the extra "rl". In cardnight\'s folder: pip install ".[rl]"\n'
    )
