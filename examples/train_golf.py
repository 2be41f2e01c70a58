"""Train a small agent for six-card Golf by self-play, then measure it against the bot `random`.

    python examples/train_golf.py [--holes N] [--seed N]

The learner is an actor-critic with one hidden layer, in NumPy alone. Its weights go to golf_agent.npz in the
current folder, where `Agent` finds them. So from this folder it can go on to the arena:

    cardnight arena golf-6 train_golf:Agent random
"""

import argparse
import time

import numpy as np

from cardnight import Match, bot
from cardnight.rl import Policy, env

WEIGHTS = "golf_agent.npz"
ONE_HOLE = {"rounds": 1}
HIDDEN, BATCH, RATE = 64, 16, 0.004  # units; holes for each update; Adam's step at the start
TRACE = 0.7  # how far a later surprise is credited to an earlier move
CURIOSITY = 0.01  # the reward for keeping choices open
POINTS = 10  # to a unit of reward
FIRST_TEST_DEAL = 10**9

game = env("golf-6", players=2, house=ONE_HOLE)
ACTIONS = len(game.action_names)


def features(observation):
    parts = game.parts(observation["observation"])
    return np.concatenate([parts[name].ravel() for name in ("grids", "holding", "top", "phase")])


def forward(weights, inputs, masks):
    """The hidden layer, the chance of each action, and the lead that is expected."""
    hidden = np.maximum(inputs @ weights["w1"] + weights["b1"], 0)
    outputs = hidden @ weights["w2"] + weights["b2"]
    logits = np.where(masks, outputs[..., :ACTIONS], -np.inf)
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return hidden, odds / odds.sum(-1, keepdims=True), outputs[..., ACTIONS]


def play_hole(weights, luck):
    """Both seats' steps, each as (inputs, mask, action, how much better it went than expected)."""
    game.reset()
    paths, steps = {agent: [] for agent in game.agents}, []
    for agent in game.agent_iter():
        observation, reward, over, _, _ = game.last()
        if over:
            following, advantage = reward / POINTS, 0
            for *step, value in reversed(paths[agent]):
                following, advantage = value, following - value + TRACE * advantage
                steps.append((*step, advantage))
            game.step(None)
            continue
        inputs, mask = features(observation), observation["action_mask"]
        _, chances, value = forward(weights, inputs, mask)
        action = luck.multinomial(1, chances).argmax()
        paths[agent].append((inputs, mask, action, value))
        game.step(action)
    return steps


def gradients(weights, steps):
    """Uphill: toward actions that went well, values that were right, and open choices."""
    inputs, masks, actions, advantages = map(np.array, zip(*steps, strict=True))
    hidden, chances, _ = forward(weights, inputs, masks)
    logs = np.log(chances + 1e-12)
    entropy = chances * ((chances * logs).sum(1, keepdims=True) - logs)
    policy = (np.eye(ACTIONS)[actions] - chances) * advantages[:, None] + CURIOSITY * entropy
    outputs = np.column_stack([policy, advantages / 2]) / len(steps)
    back = outputs @ weights["w2"].T * (hidden > 0)
    return {"w1": inputs.T @ back, "b1": back.sum(0), "w2": hidden.T @ outputs, "b2": outputs.sum(0)}


def train(holes, seed):
    luck, updates = np.random.default_rng(seed), max(holes // BATCH, 1)
    game.reset(seed)
    weights = {
        "w1": luck.normal(0, 0.1, (features(game.last()[0]).size, HIDDEN)),
        "b1": np.zeros(HIDDEN),
        "w2": np.zeros((HIDDEN, ACTIONS + 1)),
        "b2": np.zeros(ACTIONS + 1),
    }
    means, squares, scores = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0), []
    for update in range(1, updates + 1):
        steps = []
        for _ in range(BATCH):
            steps += play_hole(weights, luck)
            scores += game.match.totals
        rate = RATE * (1 - (update - 1) / updates) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        for name, gradient in gradients(weights, steps).items():  # Adam
            means[name] = 0.9 * means[name] + 0.1 * gradient
            squares[name] = 0.99 * squares[name] + 0.01 * gradient**2
            weights[name] += rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
        if update % 50 == 0:
            print(f"{update * BATCH:>7,} holes: scores {np.mean(scores):.1f} a hole", flush=True)
            scores = []
    return weights


class Agent(Policy):
    """The saved weights as a bot. It takes its likeliest action."""

    def __init__(self):
        with np.load(WEIGHTS) as saved:
            self.weights = dict(saved)

    def act(self, observation):
        return forward(self.weights, features(observation), observation["action_mask"])[1].argmax()


def lead_over_random(agent, deal):
    """Points a hole, with the deal played from both seats."""
    lead = 0
    for own in (0, 1):
        match, other = Match("golf-6", players=2, seed=deal, house=ONE_HOLE), bot("random", seed=deal)
        while not match.over:
            seat = match.to_act[0]
            match.play(
                seat, (agent if seat == own else other).choose(match.view(seat), match.legal_moves(seat))
            )
        lead += (match.totals[1 - own] - match.totals[own]) / 2
    return lead


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--holes", type=int, default=6400, help="of training")
    parser.add_argument("--deals", type=int, default=500, help="to measure on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.holes < 1 or options.deals < 2 or options.seed < 0:
        parser.error("--holes must be at least 1, --deals at least 2 and --seed at least 0")
    np.savez(WEIGHTS, **train(options.holes, options.seed))
    print(f"Saved {WEIGHTS} after {time.process_time():.0f} seconds of processor time.")
    agent = Agent()
    leads = [lead_over_random(agent, FIRST_TEST_DEAL + deal) for deal in range(options.deals)]
    margin = 1.96 * np.std(leads, ddof=1) / len(leads) ** 0.5
    print(
        f"It leads random by {np.mean(leads):.1f} ± {margin:.1f} points a hole, on {len(leads):,} new deals."
    )


if __name__ == "__main__":
    main()
