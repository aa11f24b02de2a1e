"""A small multilayer perceptron with dropout, in float32 NumPy.

scikit-learn's has no dropout, and a deep-learning framework would outweigh the whole product.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lithoapp.learning.models.base import Arrays, Lesson

_WARM_UP = 30
_POOL = 2**18


@dataclass(frozen=True, eq=False)
class Network:
    """All weights and biases in one vector, layer by layer, so that an update is one operation."""

    sizes: np.ndarray
    parameters: np.ndarray

    def arrays(self) -> Arrays:
        return vars(self)

    def layers(self, vector: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """Views of the weights and biases in a vector laid out like `parameters`."""
        views, start = [], 0
        for inputs, outputs in pairwise(self.sizes.tolist()):
            block = vector[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
            views.append((block[:-1], block[-1]))
            start += block.size
        return views

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(self._forward(np.nan_to_num(x))[-1], axis=1)

    def gradient(
        self, x: np.ndarray, y: np.ndarray, weight: np.ndarray, masks: list[np.ndarray]
    ) -> tuple[float, np.ndarray]:
        """The weighted mean cross-entropy and its gradient, with a dropout mask a hidden layer."""
        *inputs, scores = self._forward(x, masks)
        logs, rows = log_softmax(scores, axis=1), np.arange(len(y))
        error = np.exp(logs)
        error[rows, y] -= 1
        error *= (weight / len(y))[:, None]
        gradient = np.empty_like(self.parameters)
        layers, slopes = self.layers(self.parameters), self.layers(gradient)
        for depth in reversed(range(len(layers))):
            np.matmul(inputs[depth].T, error, out=slopes[depth][0])
            error.sum(axis=0, out=slopes[depth][1])
            if depth:
                error = error @ layers[depth][0].T * (inputs[depth] > 0) * masks[depth - 1]
        return float(-logs[rows, y] @ weight / len(y)), gradient

    def _forward(self, x: np.ndarray, masks: list[np.ndarray] | None = None) -> list[np.ndarray]:
        *hidden, (weights, biases) = self.layers(self.parameters)
        signals = [x]
        for depth, (w, b) in enumerate(hidden):
            active = np.maximum(signals[-1] @ w + b, 0)
            signals.append(active * masks[depth] if masks else active)
        return [*signals, signals[-1] @ weights + biases]


class DropoutMLP(ClassifierMixin, BaseEstimator):
    """ReLU layers trained by Adam, with a learning rate that falls to zero over `steps` batches.

    A fixed number of steps bounds the time on large tables; `max_epochs` stops small ones sooner.
    """

    def __init__(
        self,
        layers: int = 2,
        neurons: int = 100,
        dropout: float = 0.2,
        input_dropout: float = 0.0,
        input_noise: float = 0.0,
        learning_rate: float = 0.003,
        weight_decay: float = 0.0,
        batch_size: int = 256,
        steps: int = 3000,
        max_epochs: int = 100,
        random_state: int | None = 0,
    ) -> None:
        self.layers = layers
        self.neurons = neurons
        self.dropout = dropout
        self.input_dropout = input_dropout
        self.input_noise = input_noise
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.steps = steps
        self.max_epochs = max_epochs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        x, y = validate_data(self, X, y, dtype=np.float32)
        check_classification_targets(y)
        self.classes_, y = np.unique(y, return_inverse=True)
        weight = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
        if weight.shape != y.shape or not weight.any():
            raise ValueError("sample_weight needs one entry a row, and they cannot all be zero")
        weight = (weight / weight.mean()).astype(np.float32)
        random = np.random.default_rng(self.random_state)
        network = self._untrained(x.shape[1], random)

        # Small tables get smaller batches, or they would be left with too few steps.
        size = min(self.batch_size, max(len(y) // 8, 32), len(y))
        steps = min(self.steps, self.max_epochs * -(-len(y) // size))
        order = np.concatenate(
            [random.permutation(len(y)) for _ in range(steps * size // len(y) + 1)]
        )
        parameters = network.parameters
        momentum, spread = np.zeros_like(parameters), np.zeros_like(parameters)
        hidden = _windows(_mask(self.dropout, random), (self.layers, size, self.neurons), random)
        shown = _windows(_mask(self.input_dropout, random), (size, x.shape[1]), random)
        noises = self.input_noise * random.standard_normal(_POOL, np.float32)
        noise = _windows(noises, (size, x.shape[1]), random)
        for step, batch in enumerate(order[: steps * size].reshape(steps, size), 1):
            rows = (x[batch] + next(noise)) * next(shown)
            _, gradient = network.gradient(rows, y[batch], weight[batch], list(next(hidden)))
            # The tiny constants keep idle weights clear of subnormal numbers, which are slow.
            momentum += 0.1 * (gradient - momentum) + 1e-20
            spread += 0.001 * (gradient**2 - spread) + 1e-20
            rate = self.learning_rate * min(step / _WARM_UP, 1 - (step - 1) / steps)
            unbiased = (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
            parameters *= 1 - rate * self.weight_decay
            parameters -= rate * unbiased * momentum / (np.sqrt(spread) + 1e-8)
        self.network_ = network
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.network_.probabilities(validate_data(self, X, reset=False, dtype=float))

    def predict(self, X: Any) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _untrained(self, inputs: int, random: np.random.Generator) -> Network:
        sizes = [inputs, *[self.neurons] * self.layers, len(self.classes_)]
        count = sum((a + 1) * b for a, b in pairwise(sizes))
        network = Network(np.array(sizes), np.zeros(count, np.float32))
        for weights, _ in network.layers(network.parameters):
            weights[:] = random.normal(0, (2 / len(weights)) ** 0.5, weights.shape)
        return network


def _mask(dropout: float, random: np.random.Generator) -> np.ndarray:
    return (random.random(_POOL, np.float32) >= dropout) / np.float32(1 - dropout)


def _windows(
    pool: np.ndarray, shape: tuple[int, ...], random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Random stretches of a pool, since fresh random numbers would cost more than the training."""
    size = math.prod(shape)
    pool = np.resize(pool, _POOL + size)
    while True:
        start = random.integers(_POOL)
        yield pool[start : start + size].reshape(shape)


def fit_mlp(lesson: Lesson, **settings: Any) -> Network:
    mlp = DropoutMLP(random_state=lesson.seed, **settings)
    return mlp.fit(np.nan_to_num(lesson.x), lesson.y, lesson.weight).network_
