"""Training rows as other wells would have logged them: miscalibrated, or with tools left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lithoapp.learning.context import Column

# In standard deviations of the curve.
SHIFT = 0.35
# The standard deviation of the logarithm of the gain.
GAIN = 0.7
ROWS_WITH_GAPS = 0.5
CURVES_HIDDEN = 0.3


@dataclass(frozen=True, eq=False)
class Anatomy:
    """How standardised columns depend on the curves, with a row for each curve.

    `shift` is how far a column moves when the curve moves by one deviation. A `contrast` grows
    and shrinks about its `zero`.
    """

    uses: np.ndarray
    shift: np.ndarray
    contrast: np.ndarray
    zero: np.ndarray

    @classmethod
    def of(
        cls, curves: Sequence[str], made: Sequence[Column], mean: np.ndarray, deviation: np.ndarray
    ) -> "Anatomy":
        shares = np.array([[column.trace.get(curve, 0) for column in made] for curve in curves])
        kinds = np.array([column.kind for column in made])
        shift = shares * (kinds == "level") * deviation[: len(curves), None] / deviation
        return cls(shares != 0, shift, kinds == "contrast", -mean / deviation)

    @classmethod
    def plain(cls, curves: int) -> "Anatomy":
        return cls(np.eye(curves, dtype=bool), np.eye(curves), *np.zeros((2, curves), bool))


def vary(x: np.ndarray, anatomy: Anatomy, random: np.random.Generator) -> np.ndarray:
    """Each row gets its own errors, which agree between the columns that share a curve."""
    uses, shape = anatomy.uses.astype(np.float32), (len(x), len(anatomy.uses))
    shifts, gains = random.standard_normal((2, *shape), np.float32)
    zero = anatomy.zero.astype(np.float32)
    x = (x - zero) * np.exp(GAIN * gains @ (uses * anatomy.contrast / uses.sum(axis=0))) + zero
    x += SHIFT * shifts @ anatomy.shift.astype(np.float32)
    hidden = (random.random(shape) < CURVES_HIDDEN) & (random.random((len(x), 1)) < ROWS_WITH_GAPS)
    hidden[(hidden | np.isnan(x[:, : shape[1]])).all(axis=1)] = False
    x[hidden.astype(np.float32) @ uses > 0] = np.nan
    return x
