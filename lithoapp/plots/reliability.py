"""Figures about confidence and about the curves that a model relies on."""

import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.style import Figure, text


def accuracy_by_coverage(curve: pd.DataFrame, chosen: float) -> Figure:
    line = {
        "type": "scatter", "mode": "lines", "x": curve["coverage"], "y": curve["accuracy"],
        "customdata": curve["confidence"], "line": {"color": style.ACCENT},
        "hovertemplate": "Confidence of at least %{customdata:.0%}: %{x:.0%} of samples, "
                         "%{y:.0%} right<extra></extra>",
    }  # fmt: skip
    here = curve[curve["confidence"] >= chosen - 1e-9].head(1)
    dot = {
        "type": "scatter", "mode": "markers+text", "x": here["coverage"], "y": here["accuracy"],
        "text": "your choice", "textposition": "bottom left", "hoverinfo": "skip",
        "marker": {"color": style.WARNING, "size": 10}, "cliponaxis": False,
    }  # fmt: skip
    x, y = _share("Samples given a class", [0, 1.02]), _share("Accuracy on those samples")
    return style.figure([line, dot], 340, xaxis=x, yaxis=y, showlegend=False)


def calibration(bands: pd.DataFrame) -> Figure:
    ideal = {
        "type": "scatter", "mode": "lines", "x": [0, 1], "y": [0, 1], "hoverinfo": "skip",
        "line": {"color": style.MUTED, "dash": "dot"},
    }  # fmt: skip
    size = 5 + 14 * (bands["samples"] / bands["samples"].max()) ** 0.5
    found = {
        "type": "scatter", "mode": "lines+markers", "x": bands["confidence"],
        "y": bands["accuracy"], "customdata": bands["samples"],
        "marker": {"color": style.ACCENT, "size": size, "opacity": 1},
        "hovertemplate": "%{customdata:,} samples: %{x:.0%} sure, %{y:.0%} right<extra></extra>",
    }  # fmt: skip
    x, y = _share("Confidence", [0, 1]), _share("How often it was right", [0, 1.03])
    return style.figure([ideal, found], 340, xaxis=x, yaxis=y, showlegend=False)


def reliance_grid(rows: pd.DataFrame) -> Figure:
    cells = {
        "type": "heatmap", "z": 100 * rows.to_numpy().clip(0), "zmin": 0, "xgap": 2, "ygap": 2,
        "x": [*map(text, rows.columns)], "y": [*map(text, rows.index)], "colorscale": "Blues",
        "showscale": False, "texttemplate": "%{z:.0f}",
        "hovertemplate": "%{x} loses %{z:.1f} points without %{y}<extra></extra>",
    }  # fmt: skip
    x, y = style.category_axis(side="top"), style.category_axis(autorange="reversed")
    return style.figure([cells], 130 + 32 * len(rows), xaxis=x, yaxis=y)


def _share(title: str, limits: list[float] | None = None) -> dict[str, object]:
    return {"title": {"text": title}, "tickformat": ".0%", "range": limits}
