"""Which curves a fitted model relies on."""

import numpy as np

from lithoapp.learning.context import columns
from lithoapp.learning.fitting import Fitted
from lithoapp.learning.preparation import thin
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samples import Samples

_ROWS = 2_000


def reliance(fitted: Fitted, samples: Samples, rows: np.ndarray, recipe: Recipe) -> np.ndarray:
    """By curve and class, the probability of the right class that is lost when the curve, and
    everything worked out from it, is taken from another training sample."""
    rows = rows[thin(samples.y[rows], _ROWS, balanced=True)]
    x, y, classes = samples.x[rows], samples.y[rows], len(fitted.shares)
    other = x[np.random.default_rng(recipe.seed).permutation(len(x))]

    def right(x: np.ndarray) -> np.ndarray:
        found = fitted.probabilities(x)[np.arange(len(y)), y]
        return np.bincount(y, found, classes) / np.maximum(np.bincount(y, minlength=classes), 1)

    made = columns(recipe.curves, recipe.context)
    swapped = ([curve in column.trace for column in made] for curve in recipe.curves)
    return right(x) - np.array([right(np.where(own, other, x)) for own in swapped])
