"""Blending each depth's probabilities with its neighbours', so that beds do not flicker."""

import numpy as np

SIGMA_M = 0.2
_REACH_M = 2.5 * SIGMA_M


def smooth(probabilities: np.ndarray, depth_m: np.ndarray, well: np.ndarray) -> np.ndarray:
    """Rows are in order of well and depth. Nothing passes from one well to the next."""
    total, weight = probabilities.copy(), np.ones((len(depth_m), 1), np.float32)
    for lag in range(1, len(depth_m)):
        apart = depth_m[lag:] - depth_m[:-lag]
        near = (well[lag:] == well[:-lag]) & (apart < _REACH_M + 1e-3)
        if not near.any():
            break
        pull = (near * np.exp(-0.5 * (apart / SIGMA_M) ** 2)).astype(np.float32)[:, None]
        total[lag:] += pull * probabilities[:-lag]
        total[:-lag] += pull * probabilities[lag:]
        weight[lag:] += pull
        weight[:-lag] += pull
    return total / weight
