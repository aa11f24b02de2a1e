"""Turning depth samples into beds and unbroken stretches."""

import numpy as np

from lithoapp.wells.well import Well

# A jump of more than this many depth steps is a gap in the log.
GAP_STEPS = 3.5


def gaps(well: Well) -> np.ndarray:
    """For each pair of neighbouring samples, whether a gap in depth parts them."""
    return np.diff(well.depth_m) > GAP_STEPS * well.step_m


def runs(well: Well, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Start and stop rows (stop excluded) of each run of equal values. None crosses a gap."""
    breaks = np.flatnonzero((values[1:] != values[:-1]) | gaps(well)) + 1
    return np.r_[0, breaks], np.r_[breaks, len(well)]


def sample_edges_m(well: Well) -> tuple[np.ndarray, np.ndarray]:
    """Top and base of the rock that each sample stands for: halfway to its neighbours."""
    half = np.where(gaps(well), well.step_m, np.diff(well.depth_m)) / 2
    end = well.step_m / 2
    return well.depth_m - np.r_[end, half], well.depth_m + np.r_[half, end]
