"""One well in depth: curves, labels, predictions, mismatches and probabilities."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.sheet import Sheet, broken_at_gaps, depths_broken_at_gaps, in_source_unit
from lithoapp.plots.style import Figure, Trace, text
from lithoapp.wells.catalogue import describe
from lithoapp.wells.intervals import runs, sample_edges_m
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.quality import Flag
from lithoapp.wells.scales import linear
from lithoapp.wells.tracks import Scale, arrange, scales
from lithoapp.wells.well import Well

_CURVES, _BAR, _STRIP, _PROBABILITY, _ZONES = 1.0, 0.5, 0.13, 0.7, 0.16
_DASHES = {"NPHI": "dot", "CALI": "dash"}


def well_tracks(
    well: Well,
    curves: Sequence[str],
    legend: Legend,
    predictions: Mapping[str, Prediction],
    *,
    chosen_scales: Mapping[str, Scale] | None = None,
    flags: Sequence[Flag] = (),
    window: tuple[float, float] | None = None,
    height: int = 760,
) -> Figure:
    """`predictions` are keyed by their column's title; the first also shows its probabilities.

    Depths, and `window`, are in the well's own unit.
    """
    tracks = arrange(name for name in curves if name in well.curves)
    zoned, labelled = bool(well.formations.notna().any()), bool(well.labelled.any())
    sheet = Sheet(
        [_ZONES] * zoned
        + [_CURVES] * len(tracks)
        + [_STRIP] * bool(flags)
        + [_BAR] * labelled
        + [_BAR, *[_STRIP] * labelled] * len(predictions)
        + [_PROBABILITY] * bool(predictions)
        or [1]
    )
    if zoned:
        _formations(sheet, well)
    for track in tracks:
        curve_track(sheet, well, scales(well, track) | _own(chosen_scales or {}, track))
    if flags:
        _flags(sheet, well, flags)
    if labelled:
        class_track(sheet, well, well.labels, legend, "Label")
    for title, prediction in predictions.items():
        class_track(sheet, well, prediction.labels, prediction.legend, title)
        if labelled:
            _mismatch(sheet, prediction)
    if predictions:
        _probabilities(sheet, next(iter(predictions.values())))
    tops, bases = (in_source_unit(well, edges) for edges in sample_edges_m(well))
    top, base = window or (tops[0], bases[-1])
    depth = {"range": [base, top], "title": {"text": f"Depth ({well.depth_unit})"}}
    return sheet.figure(
        height,
        depth,
        hovermode="y unified",
        hoversubplots="axis",
        uirevision=f"{well.name}{window}",
    )


def curve_track(sheet: Sheet, well: Well, ends: Mapping[str, Scale]) -> None:
    sheet.next_track()
    depths, across = depths_broken_at_gaps(well), {}
    for line, (name, scale) in enumerate(ends.items()):
        curve = describe(name)
        left, right = linear(np.array(scale, float), name)
        grid = {
            "showgrid": not line,
            "tickmode": "linear",
            "tick0": left,
            "dtick": abs(right - left) / 5,
        }
        log = {"type": "log", "tick0": 0, "dtick": 1} if curve.logarithmic else {}
        axis = sheet.axis(left, right, **grid | log)
        values = broken_at_gaps(well, well.curves[name])
        across[name] = (linear(values, name) - left) / (right - left)
        sheet.traces.append(
            {"type": "scatter", "mode": "lines", "x": values, "y": depths, "xaxis": axis,
             "line": {"color": curve.colour, "width": 1, "dash": _DASHES.get(name)},
             "name": text(name), "showlegend": False,
             "hovertemplate": f"%{{x:.4~r}} {text(curve.unit)}"}
        )  # fmt: skip
        row = len(ends) - 1 - line
        unit = f" <span style='font-size:9px'>{text(curve.unit)}</span>"
        sheet.header(row, text(textwrap.shorten(name, 60)[:12]) + unit, colour=curve.colour)
        for side in (0, 1):
            sheet.header(row, f"{scale[side]:g}", side, colour=curve.colour)
    if {"RHOB", "NPHI"} <= across.keys():
        _crossover(sheet, depths, across["RHOB"], across["NPHI"])


def class_track(
    sheet: Sheet, well: Well, labels: pd.Categorical, legend: Legend, title: str
) -> None:
    """One bar trace a class, which draws far faster than a shape for each bed."""
    sheet.next_track()
    axis = sheet.axis()
    listed = {trace["legendgroup"] for trace in sheet.traces if trace.get("showlegend")}
    codes = labels.set_categories(legend.labels).codes
    for k, rock in enumerate(legend.classes):
        if (codes == k).any():
            sheet.traces.append(
                _bars(well, codes == k, axis)
                | {"marker": style.rock_fill(rock), "name": text(rock.name), "legendrank": k,
                   "legendgroup": rock.label, "showlegend": rock.label not in listed}
            )  # fmt: skip
    names = np.array([*(text(rock.name) for rock in legend.classes), "none"], object)
    _hover(sheet, well, axis, title, names[codes])
    for line, words in enumerate(reversed(textwrap.wrap(title, 13))):
        sheet.header(line, text(words))


def _own(chosen: Mapping[str, Scale], track: list[str]) -> dict[str, Scale]:
    return {name: scale for name, scale in chosen.items() if name in track}


def _crossover(sheet: Sheet, depths: np.ndarray, density: np.ndarray, neutron: np.ndarray) -> None:
    """Yellow where density plots left of neutron, as it does in clean sand and in gas."""
    axis = sheet.axis()
    edge = pd.Series(density).ffill().bfill().to_numpy(np.float32)
    hidden = {"type": "scatter", "mode": "lines", "y": depths, "xaxis": axis, "hoverinfo": "skip",
              "line": {"width": 0}, "showlegend": False}  # fmt: skip
    far = np.where(neutron > density, neutron, edge).astype(np.float32)
    shade = {"x": far, "fill": "tonextx", "fillcolor": "rgba(250,210,40,0.55)"}
    sheet.traces += [hidden | {"x": edge}, hidden | shade]


def _bars(well: Well, where: np.ndarray, axis: str) -> Trace:
    starts, stops = runs(well, where)
    starts, stops = starts[where[starts]], stops[where[starts]]
    tops, bases = sample_edges_m(well)
    return _intervals(well, tops[starts], bases[stops - 1], axis)


def _intervals(well: Well, tops_m: np.ndarray, bases_m: np.ndarray, axis: str) -> Trace:
    return {
        "type": "bar", "x": np.full(len(tops_m), 0.5, np.float32), "width": 1, "xaxis": axis,
        "base": in_source_unit(well, tops_m).round(4), "hoverinfo": "skip", "showlegend": False,
        "y": in_source_unit(well, bases_m - tops_m).astype(np.float32),
    }  # fmt: skip


def _hover(sheet: Sheet, well: Well, axis: str, name: str, words: np.ndarray) -> None:
    sheet.traces.append(
        {"type": "scatter", "mode": "lines", "x": np.zeros(len(well), np.int8), "xaxis": axis,
         "y": well.depth.astype(np.float32), "text": words, "hovertemplate": "%{text}",
         "line": {"width": 0}, "name": text(name), "showlegend": False}
    )  # fmt: skip


def _mismatch(sheet: Sheet, prediction: Prediction) -> None:
    sheet.next_track()
    marker = {"color": style.WARNING, "line": {"width": 0}}
    sheet.traces.append(
        _bars(prediction.well, prediction.mismatch, sheet.axis()) | {"marker": marker}
    )
    sheet.header(0, "Mismatch", textangle=-90, colour=style.WARNING)


def _probabilities(sheet: Sheet, prediction: Prediction) -> None:
    sheet.next_track()
    well, axis, rocks = prediction.well, sheet.axis(), prediction.legend.classes
    shares = np.nan_to_num(prediction.probabilities)
    stacked, depths = broken_at_gaps(well, shares.cumsum(axis=1), 0), depths_broken_at_gaps(well)
    # Widest first, each drawn over the last.
    for k in np.flatnonzero(shares.max(axis=0) >= 0.005)[::-1]:
        sheet.traces.append(
            {"type": "scatter", "mode": "lines", "x": stacked[:, k], "y": depths, "xaxis": axis,
             "fill": "tozerox", "fillcolor": rocks[k].colour, "line": {"width": 0},
             "hoverinfo": "skip", "showlegend": False}
        )  # fmt: skip
    names = [text(rock.name) for rock in rocks]
    leading = np.argsort(-shares, axis=1)[:, :3]
    words = [
        ", ".join(f"{names[k]} {p:.0%}" for k, p in zip(ks, ps, strict=True) if p >= 0.05) or "none"
        for ks, ps in zip(
            leading.tolist(), np.take_along_axis(shares, leading, 1).tolist(), strict=True
        )
    ]
    _hover(sheet, well, axis, "Probability", np.array(words, object))
    for across, label in {0: "0", 0.5: "Probability", 1: "1"}.items():
        sheet.header(0, label, across)


def _formations(sheet: Sheet, well: Well) -> None:
    sheet.next_track()
    axis, codes = sheet.axis(), well.formations.codes
    starts, stops = runs(well, codes)
    starts, stops = starts[codes[starts] >= 0], stops[codes[starts] >= 0]
    tops, bases = sample_edges_m(well)
    names = np.array([*map(text, well.formations.categories), "none"], object)
    sheet.traces.append(
        _intervals(well, tops[starts], bases[stops - 1], axis)
        | {"text": names[codes[starts]], "textangle": -90, "textposition": "inside",
           "insidetextanchor": "middle", "textfont": {"color": "#222"},
           "marker": {"color": np.where(codes[starts] % 2, "#c9d3d9", "#e4e9ec")}}
    )  # fmt: skip
    _hover(sheet, well, axis, "Formation", names[codes])
    sheet.header(0, "Zone", textangle=-90)
    line = {"color": style.MUTED, "width": 1, "dash": "dash"}
    new = starts[(starts > 0) & (codes[starts] != codes[starts - 1])]
    # A formation column that flickers would bury the tracks in lines.
    for top in in_source_unit(well, tops[new]) if len(new) <= 100 else ():
        sheet.shapes.append(
            {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": top, "y1": top, "line": line}
        )


def _flags(sheet: Sheet, well: Well, flags: Sequence[Flag]) -> None:
    sheet.next_track()
    axis = sheet.axis()
    spans = np.array([(flag.top_m, flag.base_m) for flag in flags])
    marker = {"color": "#e69f00", "line": {"width": 0.6, "color": "#e69f00"}}
    sheet.traces.append(_intervals(well, spans[:, 0], spans[:, 1], axis) | {"marker": marker})
    words = np.full(len(well), "", object)
    for flag, (start, stop) in zip(flags, np.searchsorted(well.depth_m, spans), strict=True):
        words[start:stop] += f"{text(flag.curve)} {text(flag.kind)}. "
    _hover(sheet, well, axis, "Quality", np.where(words == "", "no flag", words))
    sheet.header(0, "Quality", textangle=-90, colour="#c98700")
