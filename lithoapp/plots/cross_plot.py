"""One curve against another, with the lines of clean rocks where they are neutron and density."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Trace, text
from lithoapp.wells.cross_plot import MATRICES, POROSITIES
from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.scales import linear
from lithoapp.wells.statistics import bulk_range

_LINE_COLOURS = {"Sandstone": "#b37f00", "Limestone": "#2f7fe0", "Dolomite": "#a55fd6"}
# Room for the lines, whatever the data.
_CHART = {"NPHI": (-0.07, 0.47), "RHOB": (1.9, 2.98)}


def has_mineral_lines(*curves: str) -> bool:
    return set(curves) == set(_CHART)


def cross_plot(
    points: pd.DataFrame, curves: tuple[str, str], legend: Legend | None, unknown: str
) -> Figure:
    """`points` are from `cross_points`. With a legend the groups are its classes.

    Points in no group are called `unknown`.
    """
    groups = points["group"].cat
    looks = legend.classes if legend else [
        RockClass(name, name, style.series_colour(n)) for n, name in enumerate(groups.categories)
    ]  # fmt: skip
    parts = [(rock, points[points["group"] == rock.label]) for rock in looks]
    # Rare groups go on top, where they can be seen, and points in no group at the bottom.
    order = sorted(range(len(parts)), key=lambda n: -len(parts[n][1]))
    rest = _dots(RockClass("", unknown, style.GRID), points[groups.codes < 0], curves)
    traces = [rest] + [_dots(*parts[n], curves) | {"legendrank": n} for n in order]
    x, y = cross_axes({curves[0]: points["x"].to_numpy(), curves[1]: points["y"].to_numpy()})
    return style.figure(
        [trace for trace in traces if len(trace["x"])] + mineral_lines(*curves),
        600,
        xaxis=x | {"showgrid": True, "gridcolor": style.GRID, "automargin": False},
        yaxis=y | {"gridcolor": style.GRID, "automargin": False},
        margin={"l": 70, "r": 220, "t": 30, "b": 60},
        legend={"itemsizing": "constant"},
        showlegend=True,
    )


def cross_axes(values: Mapping[str, np.ndarray]) -> list[dict[str, Any]]:
    """An axis for each curve. Density increases downward against neutron, as on a chart."""
    limits = {name: bulk_range(linear(own, name)) for name, own in values.items()}
    if has_mineral_lines(*values):
        limits = {n: (min(a, _CHART[n][0]), max(b, _CHART[n][1])) for n, (a, b) in limits.items()}
        limits["RHOB"] = limits["RHOB"][::-1]
    return [style.curve_axis(name, ends) for name, ends in limits.items()]


def mineral_lines(x: str, y: str) -> list[Trace]:
    """With a tick at each 5% of porosity; none unless the curves are neutron and density."""
    if not has_mineral_lines(x, y):
        return []
    traces = []
    for name, matrix in MATRICES.items():
        logs, colour = matrix.logs(POROSITIES), _LINE_COLOURS[name]
        words = [f"{porosity:.0%}" * (n % 2 == 0) for n, porosity in enumerate(POROSITIES)]
        traces.append(
            {"type": "scatter", "mode": "lines+markers+text", "x": logs[x], "y": logs[y],
             "name": f"{name} line", "legendgroup": f"{name} line", "text": words,
             "customdata": POROSITIES, "textposition": "top left", "textfont": {"color": colour},
             "line": {"color": colour, "width": 2}, "marker": {"size": 5, "symbol": "diamond"},
             "hovertemplate": f"Clean {name.lower()}, %{{customdata:.0%}} porosity<extra></extra>"}
        )  # fmt: skip
    return traces


def _dots(look: RockClass, points: pd.DataFrame, curves: tuple[str, str]) -> Trace:
    places = points[["well", "depth", "unit"]].itertuples(index=False)
    values = f"{text(curves[0])} %{{x:.4~r}}, {text(curves[1])} %{{y:.4~r}}"
    return {
        "type": "scatter", "mode": "markers", "name": text(look.name),
        "x": points["x"].to_numpy(np.float32), "y": points["y"].to_numpy(np.float32),
        "marker": style.rock_dot(look, 5),
        "text": np.array([f"{text(well)}, {at:.2f} {unit}" for well, at, unit in places], object),
        "hovertemplate": f"<b>{text(look.name)}</b><br>%{{text}}<br>{values}<extra></extra>",
    }  # fmt: skip
