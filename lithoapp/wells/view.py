"""A depth window of one well, thinned to what a screen can show without losing a bed or a spike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lithoapp.wells.intervals import gaps, runs, sample_edges_m
from lithoapp.wells.well import METRES_PER, DepthUnit, Well

Window = tuple[float, float]

# The least share of a cell's width that a class present in it gets, before rescaling to fit.
_VISIBLE = 0.25


@dataclass(frozen=True, eq=False)
class View:
    """The window is cut into `cells` equal slices, each a pixel or so high.

    `window` is on the drawn axis, which is in `unit` and has its zero at `datum_m`. A cell never
    spans a gap in depth, and close up each sample is a cell of its own, so nothing is thinned.
    """

    well: Well
    window: Window
    cells: int
    unit: DepthUnit
    datum_m: float = 0.0

    def on_axis(self, depth_m: np.ndarray) -> np.ndarray:
        return (depth_m - self.datum_m) / METRES_PER[self.unit]

    @property
    def thinned(self) -> bool:
        return bool((self._sizes > 1).any())

    @cached_property
    def middles(self) -> np.ndarray:
        """The row in the middle of each cell."""
        return self._starts + self._sizes // 2

    def line(self, *curves: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
        """Depths and values that keep each cell's highest and lowest, with NaN in every gap."""
        marks = [
            self._starts[self._parted[:-1]],
            (self._starts + self._sizes - 1)[self._parted[1:]],
        ]
        for curve in curves:
            values = curve[self._rows]
            marks.append(self._first(np.isnan(values)))
            for extreme in (np.fmin, np.fmax):
                marks.append(
                    self._first(values == self._reduced(extreme, values).repeat(self._sizes))
                )
        rows = np.unique(np.concatenate(marks))
        depths = self.on_axis(self.well.depth_m[rows])
        after = np.flatnonzero(gaps(self.well)[rows[:-1]]) + 1
        sides = np.column_stack([depths[after - 1], depths[after]]).ravel()
        broken = [np.insert(curve[rows], after.repeat(2), np.nan) for curve in curves]
        return np.insert(depths, after.repeat(2), sides), broken

    def means(self, values: np.ndarray) -> np.ndarray:
        """A row for each cell: the mean of each column."""
        return self._reduced(np.add, values[self._rows].astype(float)) / self._sizes[:, None]

    def widths(self, codes: np.ndarray, classes: int) -> np.ndarray:
        """A row for each cell: how much of the track's width each class takes; -1 takes none.

        Classes that share a cell stand side by side, so a single sample still shows.
        """
        shares = self.means(codes[:, None] == np.arange(-1, classes))
        shares[:, 1:] = np.where(shares[:, 1:] > 0, shares[:, 1:].clip(_VISIBLE), 0)
        return (shares / shares.sum(axis=1, keepdims=True))[:, 1:]

    @cached_property
    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's top and base on the axis."""
        tops, bases = (self.on_axis(edge) for edge in sample_edges_m(self.well))
        tops, bases = tops[self._starts], bases[self._starts + self._sizes - 1]
        # A few samples between two gaps could be too thin to paint.
        alone = self._parted[:-1] & self._parted[1:]
        return tops, np.where(alone, np.maximum(bases, tops + self._cell), bases)

    @property
    def _cell(self) -> float:
        return (self.window[1] - self.window[0]) / self.cells

    @cached_property
    def _bounds(self) -> tuple[np.ndarray, np.ndarray]:
        depths = self.on_axis(self.well.depth_m)
        # A sample half a cell high can still be seen by itself.
        close = 2 * self.well.step_m / METRES_PER[self.unit] >= self._cell
        slices = (depths - self.window[0]) // (self._cell / 2 if close else self._cell)
        starts, stops = runs(self.well, slices)
        # With the sample beyond each end, so that lines run to the edge of the track.
        first, last = np.searchsorted(depths, self.window)
        seen = (stops >= first) & (starts <= last)
        return starts[seen], stops[seen]

    @property
    def _starts(self) -> np.ndarray:
        return self._bounds[0]

    @cached_property
    def _sizes(self) -> np.ndarray:
        return self._bounds[1] - self._starts

    @cached_property
    def _rows(self) -> np.ndarray:
        return np.arange(self._starts[0], self._bounds[1][-1])

    @cached_property
    def _parted(self) -> np.ndarray:
        """Whether nothing lies just above each cell, with one more entry for below the last."""
        return np.r_[True, gaps(self.well), True][np.r_[self._starts, self._bounds[1][-1]]]

    def _reduced(self, how: np.ufunc, values: np.ndarray) -> np.ndarray:
        return how.reduceat(values, self._starts - self._starts[0])

    def _first(self, where: np.ndarray) -> np.ndarray:
        """The first such row of each cell that has one."""
        rows = self._reduced(np.minimum, np.where(where, self._rows, len(self.well)))
        return rows[rows < len(self.well)]


def whole(well: Well) -> Window:
    """From the top of the first sample to the base of the last, in the well's own unit."""
    tops, bases = sample_edges_m(well)
    return in_well_unit(well, (tops[0], bases[-1]))


def in_well_unit(well: Well, interval_m: Window) -> Window:
    top, base = (float(depth / METRES_PER[well.depth_unit]) for depth in interval_m)
    return top, base


def fitted(window: Window, limits: Window) -> Window:
    """The window slid, and if need be cut, to lie within the limits."""
    span = min(window[1] - window[0], limits[1] - limits[0])
    top = min(max(window[0], limits[0]), limits[1] - span)
    return top, top + span


def widened(window: Window, factor: float, least: float = 0.0) -> Window:
    """About the same middle."""
    half = max((window[1] - window[0]) * factor, least) / 2
    return sum(window) / 2 - half, sum(window) / 2 + half
