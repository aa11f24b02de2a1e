"""A model's answers for a synthetic well, to prove later that it still gives the same ones."""

import numpy as np
import pandas as pd

from lithoapp.learning.prediction import apply
from lithoapp.learning.result import Model
from lithoapp.wells.scales import natural
from lithoapp.wells.well import Well

_ROWS = 400


def check_rows(model: Model) -> np.ndarray:
    """The well passes through every step from logs to probabilities, and holds no user's sample.

    Stored models hold these answers, so the well must never change. It is made of sines because
    NumPy does not promise the same random numbers in every version.
    """
    scaler, row, curves = model.fitted.scaler, np.arange(_ROWS), {}
    for k, name in enumerate(model.result.recipe.curves):
        wave = np.sin(row / (5.3 + 1.7 * k) + k) + 0.5 * np.sin(row * (0.9 + 0.31 * k))
        wave[(row // 20) % 13 == k + 1] = np.nan
        curves[name] = natural(scaler.mean[k] + scaler.deviation[k] * wave, name)
    blank = pd.Categorical([None] * _ROWS)
    return apply(model, Well("check", 1000 + 0.17 * row, "m", curves, blank, blank), row)[0]
