"""The scale on which values add up: resistivity as its logarithm, other curves as they are."""

import numpy as np

from lithoapp.wells.catalogue import describe
from lithoapp.wells.well import Well


def linear(values: np.ndarray, curve: str) -> np.ndarray:
    return np.log10(np.where(values > 0, values, np.nan)) if describe(curve).logarithmic else values


def natural(values: np.ndarray, curve: str) -> np.ndarray:
    """The reverse of `linear`."""
    return 10**values if describe(curve).logarithmic else values


def linear_values(well: Well, curve: str) -> np.ndarray:
    return linear(well.curve(curve), curve)
