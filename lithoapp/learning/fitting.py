"""Fitting one model to one training set."""

from dataclasses import dataclass

import numpy as np

from lithoapp.learning.context import columns
from lithoapp.learning.models import MODELS
from lithoapp.learning.models.base import Lesson, Predictor
from lithoapp.learning.models.variation import Anatomy
from lithoapp.learning.preparation import Scaler, TrainingSet
from lithoapp.learning.recipe import Recipe, Settings

_CHUNK = 16_000


@dataclass(frozen=True, eq=False)
class Fitted:
    """`shares` has each class's part of the training rows; a class with none is never predicted.

    There is no predictor when training saw a single class.
    """

    scaler: Scaler
    shares: np.ndarray
    predictor: Predictor | None
    notes: tuple[str, ...] = ()

    def probabilities(self, x: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        """Of all the rows, or the numbered ones, a few at a time to bound the memory."""
        rows = np.arange(len(x)) if rows is None else rows
        result = np.zeros((len(rows), len(self.shares)), np.float32)
        for start in range(0, len(rows), _CHUNK):
            some = self.scaler(x[rows[start : start + _CHUNK]])
            known = self.predictor.probabilities(some) if self.predictor else 1
            result[start : start + _CHUNK, self.shares > 0] = known
        return result


def fit(data: TrainingSet, classes: int, recipe: Recipe, settings: Settings, seed: int) -> Fitted:
    shares = np.bincount(data.y, data.weight, classes)
    shares, scaler = shares / shares.sum(), data.scaler
    # A fold may lack classes, and libraries want them numbered without a hole.
    present, y = np.unique(data.y, return_inverse=True)
    if len(present) == 1:
        note = "One round of training held a single class, which it then predicted everywhere."
        return Fitted(scaler, shares, None, (note,))
    made = columns(recipe.curves, recipe.context)
    anatomy = Anatomy.of(recipe.curves, made, scaler.mean, scaler.deviation)
    kind = MODELS[recipe.model]
    lesson = Lesson(data.x, y, data.weight, seed, recipe.exact, anatomy, recipe.coarse)
    predictor = kind.fit(lesson, **settings, **({"votes": True} if recipe.reject else {}))
    shortcut = kind.approximation(lesson)
    return Fitted(scaler, shares, predictor, (shortcut,) if shortcut else ())
