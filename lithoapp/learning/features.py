"""What a model sees of one well. No label is read here."""

import numpy as np

from lithoapp.learning.context import in_context
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.standardise import Reference, standardise
from lithoapp.wells.scales import linear_values
from lithoapp.wells.well import Well


def features(well: Well, recipe: Recipe, reference: Reference | None) -> np.ndarray:
    """One float32 row a depth. The first columns are the recipe's curves, in order."""
    if reference:
        well = standardise(well, reference)
    if recipe.context:
        return in_context(well, recipe.curves).T
    columns = np.column_stack([linear_values(well, curve) for curve in recipe.curves])
    return columns.clip(-1e15, 1e15).astype(np.float32)


def usable(well: Well, recipe: Recipe) -> np.ndarray:
    """The depths that get a prediction: in the chosen zones, with at least one measurement."""
    measured = np.any([np.isfinite(linear_values(well, name)) for name in recipe.curves], axis=0)
    return measured & well.in_zones(recipe.zones)
