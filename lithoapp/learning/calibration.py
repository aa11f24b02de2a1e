"""Making confidence mean what it says, and foreseeing a new well's accuracy from it."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

# Fewer wells cannot show whether one way of foreseeing accuracy beats another.
_MIN_WELLS = 5
_MOST_ROWS = 50_000


def tempered(probabilities: np.ndarray, temperature: float) -> np.ndarray:
    """Above 1 makes them less sure. The order of the classes stays as it is."""
    if temperature == 1:
        return probabilities
    powers = probabilities ** np.float32(1 / temperature)
    return powers / powers.sum(axis=1, keepdims=True)


def temperature_for(probabilities: np.ndarray, true: np.ndarray) -> float:
    """Brings the mean leading probability to the share of held-out rows where it is right."""
    step = len(true) // _MOST_ROWS + 1
    probabilities, true = probabilities[::step], true[::step]
    accuracy = np.mean(probabilities.argmax(axis=1) == true)

    def error(temperature: float) -> float:
        return float(tempered(probabilities, temperature).max(axis=1).mean() - accuracy) ** 2

    return float(minimize_scalar(error, bounds=(0.5, 5), options={"xatol": 0.01}).x)


@dataclass(frozen=True)
class Outlook:
    """A well's accuracy is foreseen as its mean leading probability plus `offset`.

    Each held-out well was foreseen from the others. That missed by `error` on average, and
    quoting their `average` missed by `error_of_average`.
    """

    wells: int
    average: float
    offset: float
    error: float
    error_of_average: float

    @classmethod
    def of(cls, confidence: np.ndarray, accuracy: np.ndarray) -> "Outlook":
        """From an entry for each held-out well."""

        def miss(values: np.ndarray) -> float:
            others = (values.sum() - values) / max(len(values) - 1, 1)
            return float(abs(values - others).mean())

        over = accuracy - confidence
        return cls(
            len(over), float(accuracy.mean()), float(over.mean()), miss(over), miss(accuracy)
        )

    @property
    def helps(self) -> bool:
        return self.wells >= _MIN_WELLS and self.error < self.error_of_average

    def expected(self, probabilities: np.ndarray) -> float | None:
        """None where the estimate is no better than the average."""
        if not self.helps:
            return None
        return float(np.clip(probabilities.max(axis=1).mean() + self.offset, 0, 1))
