"""Joining several runs or tools of one well into one set of depths."""

from collections.abc import Sequence

import numpy as np

from lithoapp.wells import labels
from lithoapp.wells.intervals import gaps
from lithoapp.wells.well import METRES_PER, Well

# Depths written to two decimals can be this far from the same depths written to four.
_ROUNDING_M = 0.006


def merge(name: str, runs: Sequence[Well]) -> Well:
    """One well on the depths of its finest run. Where runs overlap, the earlier one wins."""
    by_step = sorted(runs, key=lambda run: (len(run) < 2, round(run.step_m, 3)))
    unit, depth = by_step[0].depth_unit, by_step[0].depth
    for index, run in enumerate(by_step[1:], 1):
        new = np.logical_and.reduce([~_covers(finer, run.depth_m) for finer in by_step[:index]])
        own = run.depth if run.depth_unit == unit else (run.depth_m / METRES_PER[unit]).round(6)
        depth = np.union1d(depth, own[new])

    depth_m = depth * METRES_PER[unit]
    curves: dict[str, np.ndarray] = {}
    impossible: dict[str, np.ndarray] = {}
    label = formation = labels.blank(len(depth))
    for run in runs:
        rows = labels.nearest(run.depth_m, depth_m, run.step_m / 2)
        label = labels.overlaid(label, run.labels.take(rows, allow_fill=True))
        formation = labels.overlaid(formation, run.formations.take(rows, allow_fill=True))
        for curve, values in _resampled(run, depth_m, rows).items():
            earlier = curves.get(curve, values)
            curves[curve] = np.where(np.isnan(earlier), values, earlier)
        for curve, depths in run.impossible_m.items():
            impossible[curve] = np.union1d(impossible.get(curve, depths), depths)
    curves = {curve: values for curve, values in curves.items() if np.isfinite(values).any()}
    return Well(name, depth, unit, curves, label, formation, impossible)


def _covers(run: Well, depth_m: np.ndarray) -> np.ndarray:
    return labels.nearest(run.depth_m, depth_m, run.step_m / 2 + _ROUNDING_M / 10) >= 0


def _resampled(run: Well, depth_m: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
    """Linear between neighbours, but never across a gap. Codes take the nearest sample."""
    above = np.searchsorted(run.depth_m, depth_m) - 1
    between = np.r_[~gaps(run), False][above]
    exact = (rows >= 0) & (np.abs(run.depth_m[rows] - depth_m) <= min(_ROUNDING_M, run.step_m / 10))
    curves = {}
    for name, values in run.curves.items():
        closest = np.where(rows >= 0, values[rows], np.nan)
        present = values[np.isfinite(values)]
        if (present == present.round()).all():
            curves[name] = closest
        else:
            line = np.interp(depth_m, run.depth_m, values)
            curves[name] = np.where(between & ~exact & np.isfinite(line), line, closest)
    return curves
