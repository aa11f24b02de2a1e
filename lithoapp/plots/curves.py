"""Histograms, correlations and cross-plots of curves."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from typing import Any

import numpy as np
import pandas as pd
from plotly.colors import sample_colorscale

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Panels, Trace, text
from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.scales import linear, natural
from lithoapp.wells.statistics import bulk_range, histogram, spread_sample

_BINS = 60
_MATRIX_BINS = 30
_MATRIX_POINTS = 4_800
# A margin that grows to fit its labels has every dot drawn again.
_FIXED = {"automargin": False}
_ABOVE = {"side": "top", "showgrid": True}
_UNLABELLED = RockClass("", "All samples", style.MUTED)


def histograms(groups: Mapping[str, np.ndarray], curve: str, legend: Legend | None) -> Figure:
    """A row for each group, all on one scale of the curve. With a `legend`, groups are classes."""
    colours = {rock.name: rock.colour for rock in legend.classes} if legend else {}
    limits = _limits(groups.values(), curve)
    return style.figure(
        _ridges(groups, curve, limits, colours),
        _height(groups),
        xaxis=style.curve_axis(curve, limits) | _ABOVE,
        yaxis=_rows_axis(groups),
        showlegend=False,
    )


def standardisation(
    before: Mapping[str, np.ndarray], after: Mapping[str, np.ndarray], curve: str, reference: str
) -> Figure:
    """Each well's histogram before and after it is matched to the reference, which is coloured."""
    limits = _limits([*before.values(), *after.values()], curve)
    panels, traces = Panels(1, 2, x_gap=0.05), []
    for column, (words, wells) in enumerate({"Before": before, "After": after}.items()):
        x = style.curve_axis(curve, limits) | _ABOVE
        x["title"] = {"text": f"<b>{words}</b>: {style.curve_title(curve)}"}
        panels.axes(0, column, x, _rows_axis(wells) | {"showticklabels": column == 0})
        colours = dict.fromkeys(wells, style.MUTED) | {reference: style.ACCENT}
        traces += [ridge | panels.at(0, column) for ridge in _ridges(wells, curve, limits, colours)]
    return panels.figure(traces, _height(before), showlegend=False)


def _limits(groups: Iterable[np.ndarray], curve: str) -> tuple[float, float]:
    """From a like number of values of each group, so that a rare one stays in the picture."""
    some = (group[:: len(group) // 2000 + 1] for group in groups)
    return bulk_range(linear(np.concatenate([[], *some]), curve))


def _height(groups: Sized) -> int:
    return 90 + max(300, min(48 * len(groups), 560), 22 * len(groups))


def _rows_axis(groups: Collection[str]) -> dict[str, Any]:
    return {
        "tickvals": [0.7 + row for row in range(len(groups))],
        "ticktext": [text(name) for name in groups],
        "range": [len(groups) + 0.05, 0], "showgrid": False, "zeroline": False,
        "automargin": True, "fixedrange": True,
    }  # fmt: skip


def _ridges(
    groups: Mapping[str, np.ndarray],
    curve: str,
    limits: tuple[float, float],
    colours: Mapping[str, str],
) -> list[Trace]:
    """Each histogram fills its own row, so that a rare class shows as well as a common one."""
    edges = np.linspace(*limits, _BINS + 1)
    x = natural(edges, curve).repeat(2).astype(np.float32)
    ridges, medians = [], []
    for row, (name, values) in enumerate(groups.items(), 1):
        values = linear(values[np.isfinite(values)], curve)
        if not (shares := histogram(values, edges)).any():
            shares = np.full(_BINS, np.nan)
        median = float(natural(np.nanmedian(values), curve)) if len(values) else np.nan
        medians += [(median, row), (median, row - 0.9), (np.nan, np.nan)]
        heights = np.r_[0, 0.9 * (shares / shares.max()).repeat(2), 0]
        ridges.append(
            {
                "type": "scatter", "mode": "lines", "x": x, "y": (row - heights).astype(np.float32),
                "fill": "toself", "fillcolor": colours.get(name, style.ACCENT),
                "line": {"color": style.MUTED, "width": 0.7}, "hoveron": "fills",
                "text": f"{text(name)}<br>{len(values):,} samples, median {median:.4g}",
                "hoverinfo": "text",
            }
        )  # fmt: skip
    across, down = np.reshape(medians, (-1, 2)).T
    marks = {"type": "scatter", "mode": "lines", "x": across, "y": down, "hoverinfo": "skip"}
    return [*ridges, marks | {"line": {"color": style.WARNING, "width": 2}}]


def grid_of_values(table: pd.DataFrame, colours: str, limits: tuple[float, float]) -> Figure:
    """A table of numbers as coloured cells."""
    # Without the scale's darkest ends, so that black numbers can be read on every cell.
    first, last = (0.2, 0.8) if limits[0] < 0 else (0.0, 0.65)
    pale = sample_colorscale(colours, 7, first, last)
    cells = {
        "type": "heatmap", "z": table.to_numpy(), "x": [*map(text, table.columns)],
        "y": [*map(text, table.index)], "colorscale": pale, "zmin": limits[0],
        "zmax": limits[1], "texttemplate": "%{z:.2f}", "xgap": 1, "ygap": 1,
        "hovertemplate": "%{y}, %{x}: %{z:.3f}<extra></extra>", "hoverongaps": False,
        "textfont": {"color": "#111"},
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
    members = [np.flatnonzero(codes == k) for k in range(len(rocks))]
    limits = {name: _limits((values[name][own] for own in members), name) for name in curves}
    drawn = spread_sample(codes, 2 * _MATRIX_POINTS // (size * (size - 1)))
    panels, traces = Panels(size, size, 0.1, 0.1), []
    for row, column in np.argwhere(np.tri(size)).tolist():
        across, up = curves[column], curves[row]
        x, y = style.curve_axis(across, limits[across]), style.curve_axis(up, limits[up])
        # In so small a panel, the digits between the decades would run together.
        x, y = (axis | ({"dtick": 1} if axis["type"] == "log" else {}) for axis in (x, y))
        inner = {"title": None, "showticklabels": False}
        if row == column:
            y = {"showgrid": False, **inner}
        x, y = x | (inner if row < size - 1 else {}), y | (inner if column else {})
        panels.axes(row, column, x | _FIXED, y | _FIXED)
        for k, rock in enumerate(rocks):
            if row == column:
                trace = _outline(values[up][members[k]], up, limits[up], rock.name, rock.colour)
            else:
                own = drawn[codes[drawn] == k]
                trace = {
                    "type": "scatter", "mode": "markers", "name": text(rock.name),
                    "x": values[across][own].astype(np.float32), "legendgroup": rock.name,
                    "y": values[up][own].astype(np.float32), "marker": style.rock_dot(rock),
                }  # fmt: skip
            traces.append(trace | panels.at(row, column) | {"showlegend": (row, column) == (1, 0)})
    key = {"x": 1, "xanchor": "right", "itemsizing": "constant"}
    margin = {"l": 65, "r": 10, "t": 10, "b": 55, "autoexpand": False}
    return panels.figure(traces, max(600, 140 * size), legend=key, margin=margin)


def _outline(
    values: np.ndarray, curve: str, limits: tuple[float, float], name: str, colour: str
) -> Trace:
    edges = np.linspace(*limits, _MATRIX_BINS + 1)
    return {
        "type": "scatter",
        "mode": "lines",
        "x": natural((edges[1:] + edges[:-1]) / 2, curve),
        "y": histogram(linear(values, curve), edges),
        "name": text(name),
        "legendgroup": str(name),
        "line": {"shape": "hvh", "color": colour, "width": 1.8},
    }
