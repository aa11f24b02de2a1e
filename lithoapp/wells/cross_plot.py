"""The points of a cross-plot, and where clean rocks fall on the neutron-density one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lithoapp.wells.scales import linear_values
from lithoapp.wells.statistics import spread_sample
from lithoapp.wells.well import Well

POROSITIES = np.arange(9) * 0.05
_FRESH_WATER = 1.0


@dataclass(frozen=True)
class Matrix:
    """`neutron_shift` is how far a limestone-calibrated tool reads from the true porosity, in
    tight rock and from 10% porosity up. It is typical of a compensated neutron; tools differ."""

    density: float
    neutron_shift: tuple[float, float]

    def logs(self, porosity: np.ndarray) -> dict[str, np.ndarray]:
        """What the two tools read in the clean rock, filled with fresh water."""
        return {
            "NPHI": porosity + np.interp(porosity, [0, 0.1], self.neutron_shift),
            "RHOB": self.density * (1 - porosity) + _FRESH_WATER * porosity,
        }


MATRICES = {
    "Sandstone": Matrix(2.65, (-0.02, -0.04)),
    "Limestone": Matrix(2.71, (0.0, 0.0)),
    "Dolomite": Matrix(2.87, (0.02, 0.06)),
}


def cross_points(
    wells: Sequence[Well],
    curves: tuple[str, str],
    zones: Sequence[str],
    group_of: Callable[[Well], pd.Categorical],
    size: int,
) -> tuple[pd.DataFrame, int]:
    """About `size` of the depths that have both curves, and how many do.

    The columns are x, y, well, depth, unit and group, which is missing where `group_of` is.
    Rare groups keep more than their share. `group_of` is not asked about wells with no point.
    """
    rows, codes = {}, []
    groups: dict[str, int] = {}
    for well in wells:
        both = np.isfinite([linear_values(well, name) for name in curves]).all(axis=0)
        if len(own := np.flatnonzero(both & well.in_zones(zones))):
            found = group_of(well)
            numbers = [groups.setdefault(name, len(groups)) for name in found.categories]
            rows[well] = own
            codes.append(np.array([*numbers, -1], np.int32)[found.codes[own]])
    if not rows:
        return pd.DataFrame(columns=["x", "y", "well", "depth", "unit", "group"]), 0
    every = np.concatenate(codes)
    drawn = spread_sample(every, size)
    firsts = np.cumsum([0, *map(len, codes)])
    parts = np.split(drawn, np.searchsorted(drawn, firsts[1:-1]))
    kept = {
        w: own[p - first]
        for (w, own), p, first in zip(rows.items(), parts, firsts[:-1], strict=True)
    }
    sizes = [len(own) for own in kept.values()]
    table = {
        "x": np.concatenate([well.curves[curves[0]][own] for well, own in kept.items()]),
        "y": np.concatenate([well.curves[curves[1]][own] for well, own in kept.items()]),
        "well": np.repeat([well.name for well in kept], sizes),
        "depth": np.concatenate([well.depth[own] for well, own in kept.items()]),
        "unit": np.repeat([well.depth_unit for well in kept], sizes),
        "group": pd.Categorical.from_codes(every[drawn], list(groups)),
    }
    return pd.DataFrame(table), len(every)
