"""What a model learns last: how sure to be, what it has seen, and what it relies on."""

import numpy as np
from threadpoolctl import threadpool_limits

from lithoapp.learning.calibration import Outlook, temperature_for, tempered
from lithoapp.learning.familiarity import Familiarity
from lithoapp.learning.fitting import Fitted
from lithoapp.learning.reliance import reliance
from lithoapp.learning.result import Model, Result
from lithoapp.learning.samples import UNLABELLED, Samples
from lithoapp.learning.splits import FINAL, final_fold


@threadpool_limits.wrap(limits=1)
def finish(result: Result, samples: Samples, fitted: Fitted) -> Model:
    """Held-out labels calibrate the final model alone, and no prediction that is scored."""
    recipe, held_out = result.recipe, result.held_out
    numbers = np.array([*(fold.number for fold in result.summary.folds), FINAL])
    predicted = (numbers[held_out.fold] != FINAL) & samples.usable
    scored = predicted & (samples.y != UNLABELLED)
    temperature = 1.0
    # Rejection counts a forest's votes, which must stay votes.
    if scored.any() and not recipe.reject:
        temperature = temperature_for(held_out.probabilities[scored], samples.y[scored])

    wells, matrices = result.matrices("well")
    leading = tempered(held_out.probabilities[predicted], temperature).max(axis=1)
    sums, rows = (
        np.bincount(samples.well[predicted], values, len(samples.well_names))[wells["well"]]
        for values in (leading, None)
    )
    accuracy = np.trace(matrices, axis1=1, axis2=2) / matrices.sum(axis=(1, 2))
    outlook = Outlook.of(sums / np.maximum(rows, 1), accuracy)

    train = final_fold(samples, recipe).train
    familiarity = Familiarity.of(samples.x[train, : len(recipe.curves)])
    relied = reliance(fitted, samples.as_taught(), train, recipe)
    return Model(result, samples.reference, fitted, temperature, outlook, familiarity, relied)
