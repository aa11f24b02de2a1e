"""A log sheet: tracks side by side on one depth axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Trace
from lithoapp.wells.intervals import gaps
from lithoapp.wells.well import METRES_PER, Well

_GUTTER = 0.009
_HEADER_LINE = 17


class Sheet:
    """Start each track with `next_track`, then add its axes, traces and header lines."""

    def __init__(self, widths: Sequence[float]) -> None:
        edges = np.cumsum([0, *widths]) / sum(widths)
        self._domains = iter(zip(edges[:-1] + _GUTTER / 2, edges[1:] - _GUTTER / 2, strict=True))
        self.traces: list[Trace] = []
        self.annotations: list[dict[str, Any]] = []
        self.shapes: list[dict[str, Any]] = []
        self._axes: dict[str, dict[str, Any]] = {}
        self._header_lines = 3

    def next_track(self) -> None:
        self.domain = next(self._domains)
        self._first_axis: str | None = None
        self.shapes.append(
            {"type": "rect", "xref": "paper", "yref": "paper", "y0": 0, "y1": 1,
             "x0": self.domain[0], "x1": self.domain[1], "line": {"color": style.MUTED, "width": 1}}
        )  # fmt: skip

    def axis(self, left: float = 0, right: float = 1, **more: Any) -> str:
        """A horizontal scale for this track."""
        name = f"x{len(self._axes) + 1}" if self._axes else "x"
        frame = {"domain": self.domain}
        self._axes[name.replace("x", "xaxis")] = {
            "range": [left, right], "anchor": "y", "fixedrange": True, "showticklabels": False,
            "showgrid": False, "zeroline": False, "gridcolor": style.GRID,
            **({"overlaying": self._first_axis} if self._first_axis else frame), **more,
        }  # fmt: skip
        self._first_axis = self._first_axis or name
        return name

    def header(self, line: int, words: str, across: float = 0.5, **more: Any) -> None:
        """Text above the track; line 0 is the nearest to it."""
        self._header_lines = max(self._header_lines, line + 1)
        colour = {"color": more.pop("colour")} if "colour" in more else {}
        self.annotations.append(
            {
                "text": words, "xref": "paper", "yref": "paper", "y": 1, "yanchor": "bottom",
                "x": self.domain[0] + across * (self.domain[1] - self.domain[0]),
                "xanchor": {0.0: "left", 1.0: "right"}.get(across, "center"), "borderpad": 0,
                "yshift": 2 + line * _HEADER_LINE, "showarrow": False,
                "font": {"size": 11, **colour}, **more,
            }
        )  # fmt: skip

    def figure(self, height: int, depth_axis: dict[str, Any], **layout: Any) -> Figure:
        y = {"showgrid": True, "gridcolor": style.GRID, "zeroline": False, "tickformat": "~f"}
        return style.figure(
            self.traces,
            height,
            **self._axes,
            yaxis=y | {"hoverformat": ".2f", **depth_axis},
            annotations=self.annotations,
            shapes=self.shapes,
            barmode="overlay",
            margin={"l": 10, "r": 10, "t": 34 + self._header_lines * _HEADER_LINE, "b": 10},
            legend={
                "orientation": "h",
                "x": 0,
                "y": -0.01,
                "yanchor": "top",
                "traceorder": "normal",
            },
            **layout,
        )


def in_source_unit(well: Well, metres: Any) -> Any:
    return metres / METRES_PER[well.depth_unit]


def broken_at_gaps(well: Well, values: np.ndarray, filler: float = np.nan) -> np.ndarray:
    """Values with two fillers in each gap in depth, to go with `depths_broken_at_gaps`."""
    after = np.flatnonzero(gaps(well)) + 1
    return np.insert(values.astype(np.float32), after.repeat(2), filler, axis=0)


def depths_broken_at_gaps(well: Well) -> np.ndarray:
    after = np.flatnonzero(gaps(well)) + 1
    sides = np.column_stack([well.depth[after - 1], well.depth[after]]).ravel()
    return np.insert(well.depth, after.repeat(2), sides).astype(np.float32)
