"""A log sheet: tracks side by side on one depth axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Trace
from lithoapp.wells.view import Window

_GUTTER = 0.009
_HEADER_LINE = 17
_LEGEND, _FOOT = 48, 10
# A sheet is white in both themes. On black, thin curves fade and coal looks like no rock at all.
_PAPER, _INK = "white", {"color": "#444b52"}


class Sheet:
    """Start each track with `next_track`, then add its lines, areas and header.

    All tracks share one horizontal axis from 0 to 1, because Plotly's time to paint grows with
    the number of axes. Positions given as `across` run from 0 to 1 within the present track.
    """

    def __init__(self, widths: Sequence[float], window: Window) -> None:
        edges = np.cumsum([0, *widths]) / sum(widths)
        gutter = min(_GUTTER, np.diff(edges).min() / 3)
        self._domains = iter(zip(edges[:-1] + gutter / 2, edges[1:] - gutter / 2, strict=True))
        self.window = window
        self.traces: list[Trace] = []
        self._annotations: list[dict[str, Any]] = []
        self._shapes: list[dict[str, Any]] = []
        self._frames: list[float] = []
        self._rulings: list[float] = []
        self._header_lines = 3

    def next_track(self, framed: bool = True) -> None:
        self.domain = next(self._domains)
        self._frames += self.domain * framed

    def x(self, across: Any) -> Any:
        """Values off the scale stay on the track's edge, where they can still be seen."""
        return self.domain[0] + np.clip(across, 0, 1) * (self.domain[1] - self.domain[0])

    def rule(self, across: np.ndarray) -> None:
        self._rulings += self.x(across).tolist()

    def line(self, x: Any, y: Any, **more: Any) -> None:
        self.traces.append(
            {"type": "scatter", "mode": "lines", "x": np.asarray(x, np.float32),
             "y": np.asarray(y, np.float32), "hoverinfo": "skip", "showlegend": False, **more}
        )  # fmt: skip

    def area(self, left: np.ndarray, right: np.ndarray, depths: np.ndarray, **more: Any) -> None:
        """One outline down the left side and up the right, however many beds it holds."""
        x, y = self.x(np.r_[left, right[::-1]]), np.r_[depths, depths[::-1]]
        self.line(x, y, fill="toself", line={"width": 0, "simplify": False}, **more)

    def hover(self, depths: np.ndarray, words: Sequence[str]) -> None:
        self.line(
            np.zeros(len(depths)), depths, text=np.array(words, object), line={"width": 0},
            hoverinfo=None, hovertemplate="%{text}<extra></extra>",
        )  # fmt: skip

    def header(self, line: int, words: str, across: float = 0.5, **more: Any) -> None:
        """Text above the track; line 0 is the nearest to it."""
        self._header_lines = max(self._header_lines, line + 1)
        colour = {"color": more.pop("colour")} if "colour" in more else _INK
        self._annotations.append(
            {
                "text": words, "xref": "paper", "yref": "paper", "y": 1, "yanchor": "bottom",
                "x": float(self.x(across)), "borderpad": 0, "showarrow": False,
                "xanchor": {0.0: "left", 1.0: "right"}.get(across, "center"),
                "yshift": 2 + line * _HEADER_LINE, "font": {"size": 11, **colour}, **more,
            }
        )  # fmt: skip

    def mark(self, interval: Window) -> None:
        """Outline an interval across all tracks."""
        top, base = interval
        self._shapes.append(
            {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "y0": top, "y1": base,
             "line": {"color": style.ACCENT, "width": 2}, "fillcolor": "rgba(31,138,150,0.1)"}
        )  # fmt: skip

    def figure(self, height: int, depth_title: str, selectable: bool = False) -> Figure:
        """Dragging a `selectable` figure selects depths; dragging any other zooms it."""
        frames = "".join(
            f"M{left:.4f},0H{right:.4f}V1H{left:.4f}Z"
            for left, right in zip(self._frames[::2], self._frames[1::2], strict=True)
        )
        frame = {
            "type": "path", "path": frames, "xref": "paper", "yref": "paper",
            "line": {"color": style.MUTED, "width": 1},
        }  # fmt: skip
        axis = {"showgrid": True, "gridcolor": style.GRID, "zeroline": False, "automargin": False}
        x = {"range": [0, 1], "fixedrange": True, "showticklabels": False, "showspikes": False}
        y = {
            "range": self.window[::-1], "fixedrange": selectable, "tickformat": "~f",
            "hoverformat": ".2f", "title": {"text": depth_title, "standoff": 8, "font": _INK},
            "tickfont": _INK,
            "spikethickness": 1, "spikecolor": style.MUTED,
        }  # fmt: skip
        # Above the headers, where it is in sight without scrolling.
        head = 4 + self._header_lines * _HEADER_LINE
        legend = {
            "orientation": "h", "x": 0, "y": 1 + head / (height - head - _LEGEND - _FOOT),
            "yanchor": "bottom", "traceorder": "normal", "font": {"size": 11, **_INK},
            "tracegroupgap": 0,
        }  # fmt: skip
        return style.figure(
            self.traces,
            height,
            xaxis=axis | x | {"tickmode": "array", "tickvals": self._rulings},
            yaxis=axis | y,
            annotations=self._annotations,
            shapes=[frame] * bool(frames) + self._shapes,
            paper_bgcolor=_PAPER,
            plot_bgcolor=_PAPER,
            hoverlabel={"bgcolor": _PAPER, "bordercolor": style.MUTED, "font": _INK},
            modebar={"bgcolor": _PAPER, **_INK, "activecolor": style.ACCENT},
            barmode="overlay",
            margin={"l": 64, "r": 4, "t": head + _LEGEND, "b": _FOOT, "pad": 0},
            legend=legend,
            showlegend=True,
            hovermode="y unified",
            dragmode="select" if selectable else "zoom",
            selectdirection="v",
        )
