"""Histograms, correlations and cross-plots of curves."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Panels, Trace, text
from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.scales import linear, natural
from lithoapp.wells.statistics import bulk_range, histogram, spread_sample

_BINS = 60
_MATRIX_POINTS = 9_000
_UNLABELLED = RockClass("", "All samples", style.MUTED)


def histograms(rows: pd.DataFrame, curve: str, group: str | None, legend: Legend) -> Figure:
    """One outline for each WELL, LABEL or FORMATION, or one for all rows."""
    parts = {"All samples": rows[curve]} if not group else dict(iter(rows.groupby(group)[curve]))
    rocks = {rock.name: rock.colour for rock in legend.classes} if group == "LABEL" else {}
    limits = bulk_range(linear(rows[curve].to_numpy(), curve))
    traces = [
        _outline(values.to_numpy(), curve, limits, name, rocks.get(name) or style.series_colour(n))
        | ({} if group else {"fill": "tozeroy"})
        for n, (name, values) in enumerate(parts.items())
    ]
    share = {"title": {"text": "Share of the group's samples"}, "tickformat": ".0%"}
    x = style.curve_axis(curve, limits)
    return style.figure(traces, 440, xaxis=x, yaxis=share, legend={"orientation": "v"})


def standardisation(
    before: Mapping[str, np.ndarray], after: Mapping[str, np.ndarray], curve: str, reference: str
) -> Figure:
    """Each well's histogram before and after it is matched to the reference, which is bold."""
    limits = bulk_range(linear(np.concatenate([*before.values(), *after.values()]), curve))
    panels, traces = Panels(1, 2), []
    for column, (words, wells) in enumerate({"Before": before, "After": after}.items()):
        panels.axes(0, column, style.curve_axis(curve, limits), {"tickformat": ".0%"})
        panels.title(0, column, words)
        for n, (name, values) in enumerate(wells.items()):
            trace = _outline(values, curve, limits, name, style.series_colour(n))
            trace["line"]["width"] = 4 if name == reference else 1
            traces.append(trace | panels.at(0, column) | {"showlegend": column == 0})
    return panels.figure(traces, 420)


def grid_of_values(table: pd.DataFrame, colours: str, limits: tuple[float, float]) -> Figure:
    """A table of numbers as coloured cells."""
    cells = {
        "type": "heatmap", "z": table.to_numpy(), "x": [*map(text, table.columns)],
        "y": [*map(text, table.index)], "colorscale": colours, "zmin": limits[0],
        "zmax": limits[1], "texttemplate": "%{z:.2f}", "xgap": 1, "ygap": 1,
        "hovertemplate": "%{y}, %{x}: %{z:.3f}<extra></extra>", "hoverongaps": False,
    }  # fmt: skip
    return style.figure(
        [cells],
        120 + 34 * len(table),
        xaxis=style.category_axis(showgrid=False),
        yaxis=style.category_axis(autorange="reversed", showgrid=False),
    )


def cross_plot_matrix(rows: pd.DataFrame, curves: Sequence[str], legend: Legend) -> Figure:
    """Each pair of curves once, coloured by class, with each curve's histograms on the diagonal."""
    rocks = legend.classes if rows["LABEL"].notna().any() else (_UNLABELLED,)
    codes = rows["LABEL"].cat.codes.to_numpy() + (rocks[0] is _UNLABELLED)
    values = {name: rows[name].to_numpy()[codes >= 0] for name in curves}
    codes, size = codes[codes >= 0], len(curves)
    limits = {name: bulk_range(linear(values[name], name)) for name in curves}
    drawn = spread_sample(codes, 2 * _MATRIX_POINTS // (size * (size - 1)))
    panels, traces = Panels(size, size, 0.1, 0.1), []
    for row, column in np.argwhere(np.tri(size)).tolist():
        across, up = curves[column], curves[row]
        x, y = style.curve_axis(across, limits[across]), style.curve_axis(up, limits[up])
        inner = {"title": None, "showticklabels": False}
        if row == column:
            y = {"showgrid": False, **inner}
        panels.axes(
            row, column, x | (inner if row < size - 1 else {}), y | (inner if column else {})
        )
        for k, rock in enumerate(rocks):
            if row == column:
                trace = _outline(values[up][codes == k], up, limits[up], rock.name, rock.colour)
            else:
                own = drawn[codes[drawn] == k]
                trace = {
                    "type": "scatter", "mode": "markers", "name": text(rock.name),
                    "x": values[across][own].astype(np.float32), "legendgroup": rock.name,
                    "y": values[up][own].astype(np.float32), "marker": style.rock_dot(rock),
                }  # fmt: skip
            traces.append(trace | panels.at(row, column) | {"showlegend": (row, column) == (1, 0)})
    return panels.figure(traces, max(640, 140 * size), legend={"x": 0.8, "itemsizing": "constant"})


def _outline(
    values: np.ndarray, curve: str, limits: tuple[float, float], name: str, colour: str
) -> Trace:
    edges = np.linspace(*limits, _BINS + 1)
    return {
        "type": "scatter",
        "mode": "lines",
        "x": natural((edges[1:] + edges[:-1]) / 2, curve),
        "y": histogram(linear(values, curve), edges),
        "name": text(name),
        "legendgroup": str(name),
        "line": {"shape": "hvh", "color": colour, "width": 1.8},
    }
