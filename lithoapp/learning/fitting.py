"""Fitting one model to one training set."""

from dataclasses import dataclass

import numpy as np

from lithoapp.learning.models import MODELS
from lithoapp.learning.models.base import Lesson, Predictor
from lithoapp.learning.preparation import Scaler, TrainingSet
from lithoapp.learning.recipe import Recipe, Settings


@dataclass(frozen=True, eq=False)
class Fitted:
    """`shares` has each class's part of the training rows; a class with none is never predicted.

    There is no predictor when training saw a single class.
    """

    scaler: Scaler
    shares: np.ndarray
    predictor: Predictor | None
    notes: tuple[str, ...] = ()

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        result = np.zeros((len(x), len(self.shares)), np.float32)
        if len(x):
            known = self.predictor.probabilities(self.scaler(x)) if self.predictor else 1
            result[:, self.shares > 0] = known
        return result


def fit(data: TrainingSet, classes: int, recipe: Recipe, settings: Settings, seed: int) -> Fitted:
    shares = np.bincount(data.y, minlength=classes) / len(data.y)
    # A fold may lack classes, and libraries want them numbered without a hole.
    present, y = np.unique(data.y, return_inverse=True)
    if len(present) == 1:
        note = "One round of training held a single class, which it then predicted everywhere."
        return Fitted(data.scaler, shares, None, (note,))
    kind, lesson = MODELS[recipe.model], Lesson(data.x, y, data.weight, seed, recipe.exact)
    predictor = kind.fit(lesson, **settings, **({"votes": True} if recipe.reject else {}))
    shortcut = kind.approximation(lesson)
    return Fitted(data.scaler, shares, predictor, (shortcut,) if shortcut else ())
