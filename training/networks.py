"""Fitting a small network by least squares, with Adam."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np

from cardnight.bots.golf.grids import Array
from cardnight.bots.golf.judges import Network

SAMPLES = 256  # in a step
LARGEST_ERROR = 8  # a larger one counts as this, so that a freak does not upset the rest


class Learner:
    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.means, self.squares = ([np.zeros_like(each) for each in network.layers] for _ in range(2))

    @classmethod
    def new(cls, sizes: Sequence[int], luck: np.random.Generator) -> Self:
        layers = [luck.normal(0, inputs**-0.5, (outputs, inputs + 1)) for inputs, outputs in pairwise(sizes)]
        return cls(Network([layer.astype(np.float32) for layer in layers]))

    def study(
        self, features: Array, targets: Array, steps: int, rate: float, luck: np.random.Generator
    ) -> float:
        """Changes the network in place, and returns its typical error."""
        errors = []
        for chosen in luck.integers(len(targets), size=(steps, SAMPLES)):
            *inputs, judged = self.network.activations(features[chosen].T)
            blame = (judged - targets[chosen]).clip(-LARGEST_ERROR, LARGEST_ERROR)
            errors.append(np.mean(blame**2))
            self.steps += 1
            for layer, signal, mean, square in reversed(
                list(zip(self.network.layers, inputs, self.means, self.squares, strict=True))
            ):
                slope = np.hstack([blame @ signal.T, blame.sum(1, keepdims=True)]) / SAMPLES
                blame = (layer[:, :-1].T @ blame) * (signal > 0)
                # The tiny terms keep an idle weight's figures from becoming subnormal, which is slow.
                mean += 0.1 * (slope - mean) + 1e-20
                square += 0.001 * (slope**2 - square) + 1e-20
                layer -= rate * mean / (np.sqrt(square / (1 - 0.999**self.steps)) + 1e-6)
        return float(np.mean(errors) ** 0.5)
