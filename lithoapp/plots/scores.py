"""Figures of one result, and of a comparison's tables."""

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.style import Figure, Panels, Trace, text
from lithoapp.wells.legend import Legend


def confusion_matrix(matrix: np.ndarray, legend: Legend) -> Figure:
    names = [text(rock.name) for rock in legend.classes]
    columns = [*names, "No prediction"] if matrix[:, -1].any() else names
    counts = matrix[:, : len(columns)]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    cells = {
        "type": "heatmap", "z": shares, "x": columns, "y": names, "customdata": counts,
        "text": [[f"{share:.0%}" if share >= 0.005 else "" for share in row] for row in shares],
        "texttemplate": "%{text}", "colorscale": [[0, "#f1f6f7"], [1, "#0f5a63"]], "zmin": 0,
        "zmax": 1, "showscale": False, "xgap": 1, "ygap": 1,
        "hovertemplate": "%{y} predicted as %{x}: %{customdata:,.0f} samples<extra></extra>",
    }  # fmt: skip
    return style.figure(
        [cells],
        170 + 32 * len(names),
        xaxis=style.category_axis(title={"text": "Predicted"}, showgrid=False),
        yaxis=style.category_axis(title={"text": "Labelled"}, autorange="reversed", showgrid=False),
    )


def class_score_bars(by_class: pd.DataFrame) -> Figure:
    scores = {"precision": "Precision", "recall": "Recall", "f1": "F1", "jaccard": "Jaccard"}
    rows = by_class.rename(columns=scores).melt("class", list(scores.values()))
    return grouped_bars(rows, "class", "variable", "value", "Score")


def grouped_bars(rows: pd.DataFrame, across: str, series: str, score: str, title: str) -> Figure:
    traces = [
        {"type": "bar", "x": [*map(text, own[across])], "y": own[score].to_numpy(),
         "name": text(name), "marker": {"color": _colour(n)},
         "texttemplate": "%{y:.2f}" if len(rows) <= 28 else None, "textposition": "outside",
         "cliponaxis": False}
        for n, (name, own) in enumerate(rows.groupby(series, sort=False))
    ]  # fmt: skip
    y = {"title": {"text": title}, "rangemode": "tozero", "hoverformat": ".3f"}
    return style.figure(traces, 380, xaxis=style.category_axis(), yaxis=y, showlegend=True)


def boxes(rows: pd.DataFrame, across: str, series: str, score: str, title: str) -> Figure:
    traces = [
        {"type": "box", "x": [*map(text, own[across])], "y": own[score].to_numpy(),
         "name": text(name), "marker": {"color": _colour(n), "size": 4}, "boxpoints": "all",
         "pointpos": 0, "line": {"width": 1.2}}
        for n, (name, own) in enumerate(rows.groupby(series, sort=False))
    ]  # fmt: skip
    y = {"title": {"text": title}, "hoverformat": ".3f"}
    return style.figure(traces, 420, xaxis=style.category_axis(), yaxis=y, boxmode="group")


def gain_intervals(verdicts: pd.DataFrame, against: str) -> Figure:
    """Each combination's gain with its interval; one that crosses zero is no real difference."""
    colours = {"better": style.ACCENT, "worse": style.WARNING, "no real difference": style.MUTED}
    names = verdicts["model"] + ", " + verdicts["sampler"]
    traces = [
        {"type": "scatter", "mode": "markers", "x": own["gain"].to_numpy(),
         "y": names[own.index].tolist(), "name": str(verdict).capitalize(),
         "marker": {"color": colours[verdict], "size": 9},
         "error_x": {"array": (own["high"] - own["gain"]).clip(upper=1).to_numpy(), "width": 0}}
        for verdict, own in verdicts.groupby("verdict")
    ]  # fmt: skip
    x = {
        "title": {"text": f"Gain in macro-F1 over {against}, with its 95% interval"},
        "zeroline": True, "zerolinecolor": style.MUTED, "hoverformat": "+.3f",
    }  # fmt: skip
    y = style.category_axis(categoryarray=names.tolist(), autorange="reversed")
    return style.figure(traces, 120 + 24 * len(verdicts), xaxis=x, yaxis=y, showlegend=True)


def tuning_curves(tuning: pd.DataFrame) -> Figure:
    """One model's score against each tuned setting, with a line for each sampler."""
    settings = tuning["setting"].unique()
    panels = Panels(1, len(settings))
    traces: list[Trace] = []
    for column, setting in enumerate(settings):
        rows = tuning[tuning["setting"] == setting]
        rows = rows.iloc[np.argsort(pd.to_numeric(rows["value"], errors="coerce"), kind="stable")]
        x = style.category_axis(title={"text": setting}, categoryarray=rows["value"].unique())
        y = (
            {"matches": "y"}
            if column
            else {"title": {"text": "Macro-F1 within the training wells"}}
        )
        panels.axes(0, column, x, y)
        for n, sampler in enumerate(tuning["sampler"].unique()):
            own = rows[rows["sampler"] == sampler]
            traces.append(
                {"type": "scatter", "mode": "lines+markers", "x": own["value"].tolist(),
                 "y": own["macro_f1"].to_numpy(), "name": sampler, "legendgroup": sampler,
                 "line": {"color": _colour(n)}, "showlegend": not column, **panels.at(0, column)}
            )  # fmt: skip
    return panels.figure(traces, 380)


def _colour(number: int) -> str:
    return style.SERIES[number % len(style.SERIES)]
