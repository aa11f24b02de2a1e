"""Statistics of one curve over windows of depth. No window reaches across a gap."""

import numpy as np
import pandas as pd

from lithoapp.wells.intervals import GAP_STEPS

# A few missing samples are a dropout of the tool, and no break in the rock.
_BRIDGED_M = 1.5
_APART_M = 1e4

Pair = tuple[np.ndarray, np.ndarray]


class Windows:
    """Over a curve's measured samples alone; each result has one entry for each of them."""

    def __init__(self, depth_m: np.ndarray, values: np.ndarray, step_m: float) -> None:
        breaks = np.diff(depth_m, prepend=depth_m[0]) > max(_BRIDGED_M, GAP_STEPS * step_m)
        # Moving the stretches far apart keeps every window inside its own.
        self._place = depth_m - depth_m[0] + _APART_M * np.cumsum(breaks)
        self.values, self._step_m, self._centre = values, step_m, values.mean()
        centred = np.r_[0, values - self._centre]
        self._sums, self._squares = np.cumsum(centred), np.cumsum(centred**2)
        self._moments: dict[float, Pair] = {}
        self._envelopes: dict[float, Pair] = {}

    def mean_and_spread(self, width_m: float) -> Pair:
        if width_m not in self._moments:
            start, stop = self._start(width_m / 2), self._stop(width_m / 2)
            mean = (self._sums[stop] - self._sums[start]) / (stop - start)
            square = (self._squares[stop] - self._squares[start]) / (stop - start)
            self._moments[width_m] = mean + self._centre, np.sqrt(np.maximum(square - mean**2, 0))
        return self._moments[width_m]

    def mean_towards(self, reach_m: float) -> np.ndarray:
        """From each sample downwards, or upwards if `reach_m` is negative."""
        own = np.arange(len(self.values))
        start, stop = (
            (self._start(-reach_m), own + 1) if reach_m < 0 else (own, self._stop(reach_m))
        )
        return (self._sums[stop] - self._sums[start]) / (stop - start) + self._centre

    def gradient(self, reach_m: float) -> np.ndarray:
        """Per metre, between the values this far above and below."""
        first, last = self._start(reach_m), self._stop(reach_m) - 1
        apart = np.maximum(self._place[last] - self._place[first], self._step_m)
        return (self.values[last] - self.values[first]) / apart

    def envelope(self, width_m: float) -> Pair:
        """The 5th and 95th percentiles, worked out on about a hundred samples a window."""
        if width_m not in self._envelopes:
            stride = max(int(width_m / self._step_m / 100), 1)
            first = np.diff(self._place, prepend=-np.inf) > _APART_M
            kept = first | (np.arange(len(first)) % stride == 0)
            # pandas measures uneven windows only in time, so a millimetre poses as a second.
            index = np.round(self._place[kept] * 1000).astype(np.int64).astype("m8[s]")
            series = pd.Series(self.values[kept], index)
            windows = series.rolling(f"{width_m * 1000:.0f}s", center=True)
            low, high = (windows.quantile(q).to_numpy()[np.cumsum(kept) - 1] for q in (0.05, 0.95))
            self._envelopes[width_m] = low, high
        return self._envelopes[width_m]

    def _start(self, reach_m: float) -> np.ndarray:
        return np.searchsorted(self._place, self._place - self._reach(reach_m))

    def _stop(self, reach_m: float) -> np.ndarray:
        return np.searchsorted(self._place, self._place + self._reach(reach_m))

    def _reach(self, reach_m: float) -> float:
        """A coarse log still gets a neighbour. The millimetre keeps a sample on the very edge from
        coming and going with rounding."""
        return max(reach_m, 1.05 * self._step_m) + 1e-3
