"""Train a small agent for six-card Golf by self-play, then measure it against the bot `casual`.

    python examples/train_golf.py [--holes N] [--seed N]

The learner is an actor-critic with one hidden layer, in NumPy alone. Its weights go to golf_agent.npz in the
current folder, where `Agent` finds them. So from this folder it can go on to the arena:

    cardnight arena golf-6 train_golf:Agent casual
"""

import argparse
import time

import numpy as np

from cardnight import Match, bot
from cardnight.rl import Policy, vector_env

WEIGHTS = "golf_agent.npz"
ONE_HOLE = {"rounds": 1}
HIDDEN, RATE = 128, 0.004  # units; Adam's step at the start
TABLES, STEPS = 256, 8  # an update learns from so many steps at each table
TRACE = 0.6  # how far a later surprise is credited to an earlier move
CURIOSITY = 0.01  # the reward for keeping choices open
POINTS = 10  # to a unit of reward
FIRST_TEST_DEAL = 10**9

games = vector_env("golf-6", players=2, version=1, num_envs=TABLES, house=ONE_HOLE)
ACTIONS = len(games.action_names)
NO_CARD = 14  # in place of a rank
RANKS = np.eye(NO_CARD + 1, dtype=np.float32)
VALUES = np.array([*Match("golf-6").rules.values.values(), 5], np.float32) / 5 - 1


def features(observation):
    """Each card's rank and value, and which cards match the one in play or the other in their column."""
    parts = games.parts(observation["observation"].astype(int))
    lead = parts["top"].shape[:-1]
    grids, in_play = (
        parts["grids"].reshape(*lead, 12),
        np.where(parts["holding"] < NO_CARD, parts["holding"], parts["top"]),
    )
    cards, partners = np.concatenate([grids, in_play], -1), np.roll(parts["grids"], 3, -1).reshape(*lead, 12)
    matching = [grids == in_play, (grids == partners) & (grids < NO_CARD), parts["phase"] == np.arange(4)]
    return np.concatenate([RANKS[cards].reshape(*lead, -1), VALUES[cards], *matching], -1)


def forward(weights, inputs, masks):
    """The hidden layer, the chance of each action, and the lead that is expected."""
    hidden = np.maximum(inputs @ weights["w1"] + weights["b1"], 0)
    outputs = hidden @ weights["w2"] + weights["b2"]
    logits = np.where(masks, outputs[..., :ACTIONS], -50)
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return hidden, odds / odds.sum(-1, keepdims=True), outputs[..., ACTIONS]


def play(weights, observation, seats, luck):
    """Some steps at every table, each with how much better it went than expected; and where they lead."""
    path, steps = [], []
    for _ in range(STEPS):
        inputs, masks = features(observation), observation["action_mask"]
        hidden, chances, values = forward(weights, inputs, masks)
        actions = (chances * masks / (luck.standard_exponential(chances.shape, np.float32) + 1e-9)).argmax(1)
        observation, rewards, over, _, info = games.step(actions)
        # What is good for the next seat is as bad for this one.
        sign, seats = np.where(info["seat"] == seats, 1, -1) * ~over, info["seat"]
        path.append((inputs, hidden, chances, actions, values, rewards / POINTS, sign, masks.any(1)))
    following, advantages = forward(weights, features(observation), observation["action_mask"])[2], 0
    for *step, values, rewards, sign, playing in reversed(path):
        following, advantages = values, (rewards + sign * (following + TRACE * advantages) - values) * playing
        steps.append((*step, advantages.astype(np.float32)))
    return steps, observation, seats, sum(np.count_nonzero(~step[-1]) for step in path)


def gradients(weights, steps):
    """Uphill: toward actions that went well, values that were right, and open choices."""
    inputs, hidden, chances, actions, advantages = map(np.concatenate, zip(*steps, strict=True))
    logs = np.log(chances + 1e-12)
    entropy = chances * ((chances * logs).sum(1, keepdims=True) - logs) * (advantages != 0)[:, None]
    policy = (np.eye(ACTIONS, dtype=np.float32)[actions] - chances) * advantages[
        :, None
    ] + CURIOSITY * entropy
    outputs = np.column_stack([policy, advantages]) / len(actions)
    back = outputs @ weights["w2"].T * (hidden > 0)
    return {"w1": inputs.T @ back, "b1": back.sum(0), "w2": hidden.T @ outputs, "b2": outputs.sum(0)}


def train(holes, seed):
    luck, (observation, info) = np.random.default_rng(seed), games.reset(seed=seed)
    weights = {
        "w1": luck.normal(0, 0.1, (features(observation).shape[1], HIDDEN)).astype(np.float32),
        "b1": np.zeros(HIDDEN, np.float32),
        "w2": np.zeros((HIDDEN, ACTIONS + 1), np.float32),
        "b2": np.zeros(ACTIONS + 1, np.float32),
    }
    means, squares = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    seats, played, update = info["seat"], 0, 0
    while played < holes:
        steps, observation, seats, finished = play(weights, observation, seats, luck)
        update += 1
        rate = RATE * (1 - played / holes) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        for name, gradient in gradients(weights, steps).items():  # Adam; the tiny terms avoid slow subnormals
            means[name] = 0.9 * means[name] + 0.1 * gradient + 1e-20
            squares[name] = 0.99 * squares[name] + 0.01 * gradient**2 + 1e-20
            weights[name] += rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
        played += finished
        if update % 1000 == 0:
            print(f"{played:>9,} holes", flush=True)
    return weights


class Agent(Policy):
    """The saved weights as a bot. It takes its likeliest action."""

    version = 1

    def __init__(self):
        with np.load(WEIGHTS) as saved:
            self.weights = dict(saved)

    def act(self, observation):
        mask = observation["action_mask"]
        return (forward(self.weights, features(observation), mask)[1] * mask).argmax()


def lead_over_casual(agent, deal):
    """Points a hole, with the deal played from both seats."""
    lead = 0
    for own in (0, 1):
        match, other = Match("golf-6", players=2, seed=deal, house=ONE_HOLE), bot("casual", seed=deal)
        while not match.over:
            seat = match.to_act[0]
            match.play(
                seat, (agent if seat == own else other).choose(match.view(seat), match.legal_moves(seat))
            )
        lead += (match.totals[1 - own] - match.totals[own]) / 2
    return lead


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--holes", type=int, default=1_000_000, help="of training")
    parser.add_argument("--deals", type=int, default=500, help="to measure on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.holes < 1 or options.deals < 2 or options.seed < 0:
        parser.error("--holes must be at least 1, --deals at least 2 and --seed at least 0")
    np.savez(WEIGHTS, **train(options.holes, options.seed))
    print(f"Saved {WEIGHTS} after {time.process_time():.0f} seconds of processor time.")
    agent = Agent()
    leads = [lead_over_casual(agent, FIRST_TEST_DEAL + deal) for deal in range(options.deals)]
    margin = 1.96 * np.std(leads, ddof=1) / len(leads) ** 0.5
    print(
        f"It leads casual by {np.mean(leads):.1f} ± {margin:.1f} points a hole, on {len(leads):,} new deals."
    )


if __name__ == "__main__":
    main()
