"""The recommended model: small neural networks and boosted trees, trained on varied rows.

The networks carry over better between wells and find rare rocks; the trees are better at sharp
cut-offs and on little data.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lithoapp.learning.models.base import Arrays, Lesson
from lithoapp.learning.models.boosting import Boosted, fit_xgboost, restore_xgboost
from lithoapp.learning.models.mlp import DropoutMLP, Network
from lithoapp.learning.models.variation import Anatomy, vary

_TREE_SHARE = 0.4
# The most varied copies of an average row that one fit sees.
_COPIES = 8
_NETWORK: dict[str, Any] = {"layers": 2, "learning_rate": 0.006, "weight_decay": 0.5}
_TREES = {
    "max_depth": 4,
    "min_child_weight": 5.0,
    "reg_lambda": 10.0,
    "subsample": 0.6,
    "max_bin": 32,
}


@dataclass(frozen=True, eq=False)
class Inputs:
    """The networks' view of a row: scaled without regard to spikes, with a flag for each gap."""

    centre: np.ndarray
    scale: np.ndarray
    curves: np.ndarray

    @classmethod
    def of(cls, x: np.ndarray, curves: int) -> "Inputs":
        some = x[:: len(x) // 5000 + 1]
        some = np.where(np.isnan(some).all(axis=0), 0, some)
        low, middle, high = np.nanquantile(some, [0.05, 0.5, 0.95], axis=0).astype(np.float32)
        return cls(middle, np.maximum((high - low) / 3.3, 0.1), np.array(curves))

    def __call__(self, x: np.ndarray) -> np.ndarray:
        scaled = ((x - self.centre) / self.scale).clip(-6, 6)
        scaled[np.isnan(scaled)] = 0
        return np.hstack([scaled, np.isnan(x[:, : self.curves])], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Blend:
    inputs: Inputs
    networks: list[Network]
    trees: Boosted

    def arrays(self) -> Arrays:
        parameters = np.stack([network.parameters for network in self.networks])
        networks = {"sizes": self.networks[0].sizes, "parameters": parameters}
        return vars(self.inputs) | networks | self.trees.arrays()

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        seen = self.inputs(x)
        networks = np.mean([network.probabilities(seen) for network in self.networks], axis=0)
        return (1 - _TREE_SHARE) * networks + _TREE_SHARE * self.trees.probabilities(x)


def restore_blend(
    sizes: np.ndarray, parameters: np.ndarray, ubjson: np.ndarray, **inputs: np.ndarray
) -> Blend:
    networks = [Network(sizes, own) for own in parameters]
    if not networks:
        raise ValueError("the blend has no network")
    return Blend(Inputs(**inputs), networks, restore_xgboost(ubjson))


def fit_blend(lesson: Lesson, networks: int, n_estimators: int) -> Blend:
    random = np.random.default_rng(lesson.seed)
    anatomy = lesson.anatomy or Anatomy.plain(lesson.x.shape[1])
    inputs, rows = Inputs.of(lesson.x, len(anatomy.uses)), len(lesson.y)

    def between(scarce: float, plenty: float) -> float:
        """From a few short cores to a whole field."""
        plentiful = np.interp(np.log(rows), np.log([3_000, 40_000]), [0, 1])
        return float(scarce * (plenty / scarce) ** plentiful)

    def drawn(scarce: int, plenty: int) -> Lesson:
        return _draw(lesson, anatomy, min(int(between(scarce, plenty)), _COPIES * rows), random)

    fitted = []
    for _ in range(networks):
        varied = drawn(20_000, 72_000)
        mlp = DropoutMLP(
            neurons=max(96, 16 * round(between(64, 192) / 16)),
            input_dropout=0.1,
            input_noise=between(0.6, 0.4),
            steps=int(between(450, 1500)),
            random_state=int(random.integers(2**31)),
            **_NETWORK,
        )
        fitted.append(mlp.fit(inputs(varied.x), varied.y, varied.weight).network_)
    # Each tree sees a fifth of many columns, but most of a few.
    share = float(np.clip(8 / lesson.x.shape[1], 0.2, 1))
    stride = between(1.6, 1)
    trees = fit_xgboost(
        drawn(8_000, 24_000),
        math.ceil(n_estimators / stride),
        learning_rate=0.12 * stride,
        colsample_bytree=share,
        **_TREES,
    )
    return Blend(inputs, fitted, trees)


def _draw(lesson: Lesson, anatomy: Anatomy, size: int, random: np.random.Generator) -> Lesson:
    """Rare classes are drawn more often and weighed less, so that probabilities stay true."""
    weight = np.ones(len(lesson.y)) if lesson.weight is None else lesson.weight
    rarity = np.bincount(lesson.y, weight)[lesson.y] ** -0.5
    reach = np.cumsum(weight * rarity)
    # Evenly spaced draws use every row about as often as it deserves.
    rows = np.searchsorted(reach, (np.arange(size) + random.random()) / size * reach[-1])
    rows = np.r_[rows, np.unique(lesson.y, return_index=True)[1]]
    restoring = 1 / rarity[rows]
    x = vary(lesson.x[rows], anatomy, random)
    return replace(lesson, x=x, y=lesson.y[rows], weight=restoring / restoring.mean())
