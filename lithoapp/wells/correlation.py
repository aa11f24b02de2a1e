"""Formation tops, and hanging several wells on a common datum."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lithoapp.errors import LithoError
from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.view import View, Window
from lithoapp.wells.well import METRES_PER, DepthUnit, Well


def zone_intervals(well: Well) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The formation code, top and base in metres of each zone. A gap in the log parts none."""
    codes = well.formations.codes
    starts, stops = runs(well, codes)
    starts = starts[np.r_[True, np.diff(codes[starts]) != 0]]
    stops = np.r_[starts[1:], stops[-1]]
    named = codes[starts] >= 0
    tops, bases = sample_edges_m(well)
    return codes[starts][named], tops[starts][named], bases[stops - 1][named]


def zones_m(well: Well) -> dict[str, Window]:
    """From the top down, each formation's first top and last base."""
    found: dict[str, Window] = {}
    for code, top, base in zip(*zone_intervals(well), strict=True):
        name = well.formations.categories[code]
        found[name] = (found.get(name, (float(top),))[0], float(base))
    return found


def tops_m(well: Well) -> dict[str, float]:
    """The tops that the log passes through.

    The formation in which the log starts has none: its top is somewhere above.
    """
    return {name: top for name, (top, _) in zones_m(well).items() if top > well.depth_m[0]}


@dataclass(frozen=True, eq=False)
class Panel:
    """Wells on one axis in `unit`. `datums_m` holds the depth at the axis's zero in each well."""

    datums_m: dict[Well, float]
    unit: DepthUnit
    top: str | None

    def extent(self, zones: Sequence[str] = ()) -> Window:
        """What holds the zones in every well; all depths if no well has any of them."""
        ends = [
            (edge - datum) / METRES_PER[self.unit]
            for well, datum in self.datums_m.items()
            if (inside := well.in_zones(zones)).any()
            for edges in sample_edges_m(well)
            for edge in edges[inside][[0, -1]]
        ]
        return (float(min(ends)), float(max(ends))) if ends else self.extent()

    def views(self, window: Window, cells: int) -> list[View]:
        return [View(well, window, cells, self.unit, at) for well, at in self.datums_m.items()]


def hang(wells: Sequence[Well], top: str | None = None) -> Panel:
    """On measured depth, or flattened on a top. A well without that top is left out."""
    datums = {well: tops_m(well).get(top) if top else 0.0 for well in wells}
    unit: DepthUnit = "ft" if all(well.depth_unit == "ft" for well in wells) else "m"
    if not (hung := {well: at for well, at in datums.items() if at is not None}):
        raise LithoError(f"None of the wells passes through the top of {top}.")
    return Panel(hung, unit, top)
