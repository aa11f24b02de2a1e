"""Whether a depth's logs are like any in training, on every cross-plot of two curves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from scipy.ndimage import binary_dilation

_CELLS = 24
# Beyond the training values lie one cell of grace and one that holds all the rest.
_MARGIN = 2
_SIDE = _CELLS + 2 * _MARGIN
_MOST_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Familiarity:
    """`seen` has a grid for each pair of curves, true in and beside the cells of training."""

    low: np.ndarray
    width: np.ndarray
    seen: np.ndarray

    @classmethod
    def of(cls, logs: np.ndarray) -> "Familiarity":
        logs = logs[:: len(logs) // _MOST_ROWS + 1]
        filled = np.where(np.isnan(logs).all(axis=0), 0, logs)
        # A lone spike must not stretch the grid.
        low, high = np.nanquantile(filled, [0.0005, 0.9995], axis=0)
        pairs = len(low) * (len(low) + 1) // 2
        seen = np.zeros((pairs, _SIDE, _SIDE), bool)
        blank = cls(low, np.maximum(high - low, 1e-6 * abs(low) + 1e-30) / _CELLS, seen)
        for grid, (_, first, second) in zip(seen, blank._cells(logs), strict=True):
            grid[first, second] = True
            grid[1:-1, 1:-1] = binary_dilation(grid[1:-1, 1:-1], np.ones((3, 3)))
            grid[[0, -1]] = grid[:, [0, -1]] = False
            # Two curves that were never logged together can say nothing.
            grid |= not len(first)
        return blank

    def unfamiliar(self, logs: np.ndarray) -> np.ndarray:
        strange = np.zeros(len(logs), bool)
        for grid, (rows, first, second) in zip(self.seen, self._cells(logs), strict=True):
            strange[rows] |= ~grid[first, second]
        return strange

    def _cells(self, logs: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        measured = np.isfinite(logs).T.copy()
        place = np.nan_to_num((logs - self.low) / self.width) + _MARGIN
        cells = place.clip(0, _SIDE - 1).T.astype(np.int8, order="C")
        for a, b in combinations_with_replacement(range(len(cells)), 2):
            both = measured[a] & measured[b]
            yield both, cells[a, both], cells[b, both]
