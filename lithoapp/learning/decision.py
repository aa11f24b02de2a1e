"""From probabilities to one class a depth."""

import numpy as np

from lithoapp.learning.recipe import Recipe
from lithoapp.wells.prediction import UNDETERMINED


def decide(probabilities: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Class numbers, UNDETERMINED where the row is NaN or the forest has no majority."""
    known = np.nan_to_num(probabilities)
    least = 0.5 + 1e-6 if recipe.reject else 0
    return np.where(known.max(axis=1) > least, known.argmax(axis=1), UNDETERMINED)
