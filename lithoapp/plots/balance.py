"""Class counts and principal components, before and after a sampler."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter1d

from lithoapp.learning.balance import Balance, Cloud
from lithoapp.plots import style
from lithoapp.plots.cross_plot import cross_axes, mineral_lines
from lithoapp.plots.style import Figure, Panels, Trace, text
from lithoapp.wells.legend import Legend
from lithoapp.wells.statistics import bulk_range, histogram, spread_sample

# For each panel. The browser's time to paint grows with the dots.
_POINTS = 1_200
_BINS = 200


def class_counts(found: Balance) -> Figure:
    table, rocks = found.counts(), found.samples.legend.classes
    names = [text(rock.name) for rock in rocks]
    panels, traces = Panels(1, 2, 0.06), []
    limit = 1.25 * max(table["Before"].max(), table["After"].max())
    bars = {"Before": ("Before",), "After": ("Real, kept", "Synthetic")}
    for column, (words, parts) in enumerate(bars.items()):
        y = style.category_axis(autorange="reversed", showticklabels=not column)
        panels.axes(0, column, {"range": [0, limit], "title": {"text": "Samples"}}, y)
        panels.title(
            0,
            column,
            words
            + (
                " (synthetic samples are pale)"
                * int(parts[-1] == "Synthetic" and table["Synthetic"].any())
            ),
        )
        totals = [f"{n:,} ({n / table[words].sum():.1%})" for n in table[words]]
        for part in parts:
            marker = {
                "color": [rock.colour for rock in rocks],
                "opacity": 0.4 if part == "Synthetic" else 1,
                "line": {"width": 0.5, "color": style.MUTED},
            }
            bar = {"type": "bar", "orientation": "h", "y": names, "x": table[part], "name": part}
            if part == parts[-1]:
                bar |= {"text": totals, "textposition": "outside", "cliponaxis": False}
            traces.append(bar | {"marker": marker} | panels.at(0, column))
    margin = {"l": 10, "r": 50, "t": 40, "b": 10}
    return panels.figure(
        traces, 130 + 26 * len(rocks), barmode="stack", showlegend=False, margin=margin
    )


def counts_by_sampler(balances: Mapping[str, Balance]) -> Figure:
    rocks = next(iter(balances.values())).samples.legend.classes
    after = np.array([found.counts()["After"] for found in balances.values()])
    traces = [
        {"type": "bar", "x": list(balances), "y": after[:, k], "name": text(rock.name),
         "marker": style.rock_fill(rock)}
        for k, rock in enumerate(rocks)
    ]  # fmt: skip
    return style.figure(traces, 380, yaxis={"title": {"text": "Samples trained on"}})


def densities(found: Balance, after: Mapping[str, Cloud]) -> Figure:
    """Each class's density along the first two components, with one column for each cloud."""
    clouds = {"Before": found.before, **after}
    across = min(len(clouds), 3)
    bands = -(-len(clouds) // across)
    panels, traces = Panels(2 * bands, across, 0.15, 0.42), []
    for component in range(2):
        x = _component_axis(found, component)
        edges = np.linspace(x["range"][0], x["range"][1], _BINS + 1)
        centres = (edges[1:] + edges[:-1]) / 2
        for n, (words, cloud) in enumerate(clouds.items()):
            row, column = 2 * (n // across) + component, n % across
            y = {"title": {"text": None if column else "Density"}, "rangemode": "tozero"}
            panels.axes(
                row, column, x, y | {"matches": panels.at(component, 0)["yaxis"] if n else None}
            )
            if not component:
                panels.title(row, column, words)
            values = cloud.components[:, component]
            lines = [
                ("All classes", values, {"color": style.MUTED, "dash": "dot", "width": 1.5})
            ] + [
                (rock.name, values[cloud.y == k], {"color": rock.colour, "width": 2})
                for k, rock in enumerate(found.samples.legend.classes)
            ]
            for name, own, line in lines:
                # Each class is scaled by its share, so the curves show the balance as well.
                share = histogram(own, edges) * len(own) / len(values) / (edges[1] - edges[0])
                traces.append(
                    {"type": "scatter", "mode": "lines", "x": centres, "line": line,
                     "y": gaussian_filter1d(share, 2.5), "name": text(name), "legendgroup": name,
                     "showlegend": not (n or component), **panels.at(row, column)}
                )  # fmt: skip
    return panels.figure(traces, 480 * bands)


def component_scatter(found: Balance) -> Figure:
    axes = _component_axis(found, 0), _component_axis(found, 1)
    return _before_and_after(found, found.before.components, found.after.components, *axes)


def neutron_density(found: Balance) -> Figure:
    """Where synthetic samples fall on the cross-plot that a petrophysicist would check."""
    columns = [found.recipe.curves.index(name) for name in ("NPHI", "RHOB")]
    before, after = found.before.x[:, columns], found.after.x[:, columns]
    both = np.r_[before, after]
    x, y = cross_axes({"NPHI": both[:, 0], "RHOB": both[:, 1]})
    return _before_and_after(found, before, after, x, y, mineral_lines("NPHI", "RHOB"))


def deletions(found: Balance) -> Figure:
    """A tick at the depth of each removed sample, beside its well's labelled range."""
    samples, table = found.samples, found.deletions()
    names = [text(name) for name in samples.well_names]
    spans = np.array(
        [
            np.percentile(samples.depth_m[(samples.well == n) & (samples.y >= 0)], [0, 100])
            for n in range(len(names))
        ]
    )
    traces: list[Trace] = [
        {"type": "bar", "x": np.arange(len(names)), "base": spans[:, 0], "y": np.ptp(spans, axis=1),
         "marker": {"color": style.GRID}, "name": "Labelled range", "hoverinfo": "skip"}
    ]  # fmt: skip
    # Ticks closer than a pixel are drawn once.
    pixel = np.ptp(spans) / 500 or 1
    ticks = table.assign(pixel=table["Depth (m)"] // pixel).drop_duplicates(
        ["Well", "Class", "pixel"]
    )
    for rock in samples.legend.classes:
        own = ticks[ticks["Class"] == rock.name]
        marker = {"symbol": "line-ew", "size": 12, "line": {"width": 1.5, "color": rock.colour}}
        traces.append(
            {"type": "scatter", "mode": "markers", "x": own["Well"].cat.codes.to_numpy(),
             "y": own["Depth (m)"].to_numpy(), "marker": marker, "name": text(rock.name)}
        )  # fmt: skip
    x = {"tickvals": list(range(len(names))), "ticktext": names, "automargin": True}
    y = {"autorange": "reversed", "title": {"text": "Depth (m)"}}
    return style.figure(traces, 600, xaxis=x, yaxis=y)


def _component_axis(found: Balance, component: int) -> dict[str, Any]:
    title = f"Component {component + 1} ({found.projection.explained[component]:.0%} of variance)"
    ranges = [bulk_range(cloud.components[:, component]) for cloud in (found.before, found.after)]
    limits = np.min(ranges), np.max(ranges)
    return {"title": {"text": title, "standoff": 10}, "range": list(limits), "zeroline": False}


def _before_and_after(
    found: Balance,
    before: np.ndarray,
    after: np.ndarray,
    x: dict[str, Any],
    y: dict[str, Any],
    overlay: Sequence[Trace] = (),
) -> Figure:
    panels, traces = Panels(1, 2), []
    # A margin that had to grow would have every dot drawn again.
    fixed, margin = {"automargin": False}, {"l": 60, "r": 220, "t": 40, "b": 50}
    sides = {"Before": (found.before, before), "After (● real, ✕ synthetic)": (found.after, after)}
    for column, (words, (cloud, points)) in enumerate(sides.items()):
        linked = ({"matches": "x"}, {"matches": "y", "title": None}) if column else ({}, {})
        panels.axes(0, column, x | linked[0] | fixed, y | linked[1] | fixed)
        panels.title(0, column, words)
        for trace in [*_dots(cloud, points, found.samples.legend), *overlay]:
            traces.append(trace | panels.at(0, column) | {"showlegend": not column})
    return panels.figure(traces, 500, legend={"itemsizing": "constant"}, margin=margin)


def _dots(cloud: Cloud, points: np.ndarray, legend: Legend) -> list[Trace]:
    rows = np.flatnonzero(np.isfinite(points).all(axis=1))
    rows = rows[spread_sample(2 * cloud.y[rows] + cloud.synthetic[rows], _POINTS)]
    traces = []
    for synthetic in (True, False):
        for k, rock in enumerate(legend.classes):
            own = points[rows[(cloud.y[rows] == k) & (cloud.synthetic[rows] == synthetic)]]
            cross = {"symbol": "x-thin", "size": 5, "line": {"width": 1, "color": rock.colour}}
            if len(own):
                traces.append(
                    {"type": "scatter", "mode": "markers", "x": own[:, 0], "y": own[:, 1],
                     "marker": cross if synthetic else style.rock_dot(rock, 5),
                     "name": text(rock.name) + ", synthetic" * synthetic, "legendgroup": rock.name}
                )  # fmt: skip
    return traces
