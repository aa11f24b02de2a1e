"""One well: its depths, curves, labels and formations."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

DepthUnit = Literal["m", "ft"]
METRES_PER: dict[str, float] = {"m": 1.0, "ft": 0.3048}


@dataclass(frozen=True, eq=False)
class Well:
    """Every array has one entry a depth, and depths strictly increase.

    `depth` is in the source file's unit, so that exports give back the user's own numbers.
    `curves` are under catalogue names and units, with NaN where a value is missing; a curve with
    no value at all is absent. `labels` and `formations` are text, and missing where unknown.
    `impossible_m` holds, by curve, the depths where an impossible value was set missing.
    `corrections` is the user's own layer of labels, if they have made any in this well.
    """

    name: str
    depth: np.ndarray
    depth_unit: DepthUnit
    curves: Mapping[str, np.ndarray]
    labels: pd.Categorical
    formations: pd.Categorical
    impossible_m: Mapping[str, np.ndarray] = field(default_factory=dict)
    corrections: pd.Categorical | None = None

    def __len__(self) -> int:
        return len(self.depth)

    @cached_property
    def depth_m(self) -> np.ndarray:
        return self.depth * METRES_PER[self.depth_unit]

    @cached_property
    def step_m(self) -> float:
        """The usual distance between samples."""
        return float(np.median(np.diff(self.depth_m))) if len(self) > 1 else 0.1524

    @cached_property
    def labelled(self) -> np.ndarray:
        return np.asarray(self.labels.codes >= 0)

    @cached_property
    def taught(self) -> pd.Categorical:
        """What training learns from: the labels, under any corrections."""
        if self.corrections is None:
            return self.labels
        both = np.where(self.corrections.isna(), self.labels, self.corrections)
        return pd.Categorical(both)

    def curve(self, name: str) -> np.ndarray:
        """The curve's values, all missing if the well does not have it."""
        return self.curves[name] if name in self.curves else np.full(len(self), np.nan)

    def zone_span(self, zones: Collection[str]) -> tuple[float, float] | None:
        """The first and last depth in the named formations, in the well's own unit."""
        depths = self.depth[self.formations.isin(zones)]
        return (float(depths[0]), float(depths[-1])) if len(depths) > 1 else None

    def in_zones(self, zones: Collection[str]) -> np.ndarray:
        """Which depths lie in the named formations. No names means the whole well."""
        return self.formations.isin(zones) if zones else np.ones(len(self), bool)
