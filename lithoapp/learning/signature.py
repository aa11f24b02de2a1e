"""Recognising a well by its logs, whatever its name, file format or units."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lithoapp.wells.scales import linear_values
from lithoapp.wells.well import Well


@dataclass(frozen=True)
class Signature:
    """For each curve, the mean, the spread and the trend with depth. It holds no log value."""

    rows: int
    moments: tuple[tuple[float, float, float], ...]

    def matches(self, other: "Signature") -> bool:
        """True for the same logs, to within the rounding that saving a file again brings."""
        if self.rows != other.rows:
            return False
        mine, theirs = np.array(self.moments), np.array(other.moments)
        return bool((abs(mine - theirs) <= 1e-3 * mine[:, [1]] + 1e-6 * abs(mine)).all())


def signature(well: Well, curves: Iterable[str]) -> Signature:
    moments = []
    for curve in curves:
        values = linear_values(well, curve)
        values = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
        trend = (values - values.mean()) @ np.linspace(-1, 1, len(values)) / len(values)
        moments.append((float(values.mean()), float(values.std()), float(trend)))
    return Signature(len(well), tuple(moments))
