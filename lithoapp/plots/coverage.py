"""What the wells hold, at a glance."""

import numpy as np

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Trace, text
from lithoapp.wells import coverage
from lithoapp.wells.field import Field

_ROW_PIXELS = 22
# More numbers than this are slow to paint; the hover still gives each.
_MOST_NUMBERS = 1200


def well_coverage(field: Field) -> Figure:
    """A row for each well: its depth range beside how complete each curve is."""
    shares = coverage.curve_coverage(field)
    names = [text(name) for name in shares.index]
    grid = {
        "type": "heatmap", "xaxis": "x2", "x": [text(name) for name in shares], "y": names,
        "z": shares.where(shares > 0).to_numpy(), "zmin": 0, "zmax": 100, "xgap": 2, "ygap": 2,
        "colorscale": [[0, "#f1f6f6"], [1, "#7cc0c8"]], "showscale": False, "hoverongaps": False,
        "texttemplate": "%{z:.0f}" if shares.size <= _MOST_NUMBERS else "",
        "textfont": {"size": 11, "color": "#222"},
        "hovertemplate": "%{y}<br>%{x}: %{z:.1f} % of samples<extra></extra>",
    }  # fmt: skip
    return style.figure(
        [_ranges(field, labelled=False), _ranges(field, labelled=True), grid],
        150 + _ROW_PIXELS * len(names),
        barmode="overlay",
        legend={"orientation": "h", "x": 0, "y": 0, "yanchor": "top"},
        xaxis={"domain": [0, 0.3], "side": "top", "title": {"text": "Depth (m)"}, "showgrid": True},
        xaxis2=style.category_axis(
            domain=[0.33, 1], side="top", anchor="y", title={"text": "Samples with a value (%)"}
        ),
        yaxis=style.category_axis(
            autorange="reversed", categoryarray=names, dtick=1, showgrid=False
        ),
    )


def _ranges(field: Field, labelled: bool) -> Trace:
    found = [
        coverage.stretches(well, well.labelled if labelled else np.ones(len(well), bool))
        for well in field.wells
    ]
    tops, bases = map(np.concatenate, zip(*found, strict=True))
    names = np.repeat([text(well.name) for well in field.wells], [len(top) for top, _ in found])
    return {
        "type": "bar", "orientation": "h", "name": "Labelled" if labelled else "Logged",
        "y": names, "base": tops, "x": bases - tops, "customdata": bases, "width": 0.6,
        "marker": {"color": style.ACCENT if labelled else style.GRID, "line": {"width": 0}},
        "hovertemplate": "%{y}<br>%{base:.1f} to %{customdata:.1f} m",
    }  # fmt: skip


def _with_share(count: int, total: int) -> str:
    return f"{count:,} ({count / total:.1%})".replace("(0.0%", "(under 0.1%")


def class_counts(field: Field) -> Figure:
    samples = coverage.class_table(field)["Samples"]
    traces = [
        {
            "type": "bar", "orientation": "h", "y": [text(rock.name)], "x": [count],
            "marker": style.rock_fill(rock), "text": _with_share(count, samples.sum()),
            "textposition": "outside", "cliponaxis": False, "hoverinfo": "skip",
        }
        for rock, count in zip(field.legend.classes, samples, strict=True)
    ]  # fmt: skip
    return style.figure(
        traces,
        90 + 28 * len(traces),
        showlegend=False,
        barmode="overlay",
        margin={"l": 10, "r": 10, "t": 20, "b": 10},
        xaxis={"title": {"text": "Labelled samples"}, "range": [0, 1.35 * samples.max()]},
        yaxis=style.category_axis(autorange="reversed"),
    )
