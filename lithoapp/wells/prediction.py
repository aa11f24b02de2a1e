"""Predicted lithology along one well."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lithoapp.wells.legend import Legend
from lithoapp.wells.well import Well

UNDETERMINED = -1


@dataclass(frozen=True, eq=False)
class Prediction:
    """One row a depth. `classes` are positions in `legend`, or UNDETERMINED.

    `probabilities` are NaN, and `basis` is missing, where the depth has no usable measurement.
    `unfamiliar` marks depths whose logs are unlike anything that the model was trained on.
    """

    well: Well
    legend: Legend
    probabilities: np.ndarray
    classes: np.ndarray
    basis: pd.Categorical
    unfamiliar: np.ndarray
    notes: tuple[str, ...] = ()

    @cached_property
    def labels(self) -> pd.Categorical:
        return pd.Categorical.from_codes(self.classes, list(self.legend.labels))

    @cached_property
    def confidence(self) -> np.ndarray:
        """The probability of the predicted class."""
        chosen = self.probabilities[np.arange(len(self.classes)), self.classes]
        return np.where(self.classes == UNDETERMINED, np.nan, chosen)

    @cached_property
    def mismatch(self) -> np.ndarray:
        """Where a label and a predicted class are both present, and differ."""
        true = self.well.labels.set_categories(self.legend.labels).codes
        return self.well.labelled & (self.classes != UNDETERMINED) & (true != self.classes)
