"""Each kind of track, drawn into the next place on a sheet."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lithoapp.plots import style
from lithoapp.plots.sheet import Sheet
from lithoapp.plots.style import text
from lithoapp.wells.catalogue import describe
from lithoapp.wells.correlation import zone_intervals
from lithoapp.wells.legend import Legend, RockClass
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.scales import linear
from lithoapp.wells.tracks import Scale
from lithoapp.wells.view import View

TOP_LINE = {"color": style.MUTED, "width": 1, "dash": "dash"}
_DASHES = {"NPHI": "2px,2px", "CALI": "5px,2px"}
# A formation column that flickers would bury the tracks in lines.
_MOST_TOPS = 100
# A sheet's width on a laptop, and a letter's as a share of its size.
_SHEET_PIXELS, _LETTER_WIDTH = 975, 0.55


def cells_for(height: int) -> int:
    """How many slices of a little over a pixel fit below a sheet's legend and header."""
    return max(round((height - 130) / 1.25), 50)


def curve_track(sheet: Sheet, view: View, scales: Mapping[str, Scale]) -> None:
    sheet.next_track()
    across: dict[str, np.ndarray] = {}
    for name, scale in scales.items():
        left, right = linear(np.array(scale, float), name)
        if not across:
            decades = np.arange(np.ceil(min(left, right)), max(left, right))
            logarithmic = describe(name).logarithmic
            sheet.rule((decades - left) / (right - left) if logarithmic else np.arange(1, 5) / 5)
        across[name] = (linear(view.well.curve(name), name) - left) / (right - left)
    if {"RHOB", "NPHI"} <= across.keys():
        _crossover(sheet, view, across["RHOB"], across["NPHI"])
    for name, values in across.items():
        depths, [drawn] = view.line(values)
        colour = describe(name).colour
        # Dashes could hide a spike on a line that doubles back in every pixel.
        dash = None if view.thinned else _DASHES.get(name)
        line = {"color": colour, "width": 1, "dash": dash}
        sheet.line(sheet.x(drawn), depths, line=line, name=text(name))
        present = np.r_[False, np.isfinite(drawn), False]
        if (alone := present[1:-1] & ~present[:-2] & ~present[2:]).any():
            dot = {"color": colour, "size": 3}
            sheet.line(sheet.x(drawn[alone]), depths[alone], mode="markers", marker=dot)


def scale_header(sheet: Sheet, scales: Mapping[str, Scale]) -> None:
    for line, (name, scale) in enumerate(reversed(list(scales.items()))):
        curve = describe(name)
        unit = f" <span style='font-size:9px'>{text(curve.unit)}</span>"
        sheet.header(line, text(name[:12]) + unit, colour=curve.colour)
        for side in (0, 1):
            sheet.header(line, f"{scale[side]:.4g}", side, colour=curve.colour)


def title_header(sheet: Sheet, title: str) -> None:
    """Wrapped to the track, in smaller letters if a word is too long for it."""
    room = (sheet.x(1) - sheet.x(0)) * _SHEET_PIXELS / _LETTER_WIDTH
    longest = max(map(len, title.split()))
    size = float(np.clip(room / longest, 8, 11))
    lines = textwrap.wrap(title, max(int(room / size), longest), break_on_hyphens=False)
    for line, words in enumerate(reversed(lines)):
        sheet.header(line, text(words), font={"size": size})


def class_track(sheet: Sheet, view: View, labels: pd.Categorical, legend: Legend) -> None:
    sheet.next_track()
    widths = view.widths(labels.set_categories(legend.labels).codes, len(legend.classes))
    _rock_areas(sheet, view, widths, legend, patterned=True)


def probability_track(sheet: Sheet, view: View, prediction: Prediction) -> None:
    sheet.next_track()
    widths = view.means(np.nan_to_num(prediction.probabilities))
    _rock_areas(sheet, view, widths, prediction.legend, patterned=False)
    for across, words in {0: "0", 0.5: "Probability", 1: "1"}.items():
        sheet.header(0, words, across)


def strip(sheet: Sheet, view: View, where: np.ndarray, title: str, colour: str, name: str) -> None:
    """A narrow track that is coloured where something is true."""
    sheet.next_track()
    _areas(sheet, view, view.widths(where - 1, 1), [{"fillcolor": colour, "name": text(name)}])
    sheet.header(0, title, textangle=-90, colour=colour)


def zone_track(sheet: Sheet, view: View) -> None:
    """Formation names, and their tops ruled across the sheet."""
    sheet.next_track()
    codes, tops_m, bases_m = zone_intervals(view.well)
    tops, bases = (view.on_axis(edge).clip(*view.window) for edge in (tops_m, bases_m))
    codes, tops, bases = (values[bases > tops] for values in (codes, tops, bases))
    names = np.array([*map(text, view.well.formations.categories)], object)
    sheet.traces.append(
        {"type": "bar", "x": np.full(len(tops), sheet.x(0.5)), "width": sheet.x(1) - sheet.x(0),
         "base": tops, "y": bases - tops, "text": names[codes], "textangle": -90,
         "textposition": "inside", "insidetextanchor": "middle", "textfont": {"color": "#222"},
         "marker": {"color": np.where(np.arange(len(tops)) % 2, "#c9d3d9", "#e4e9ec")},
         "hoverinfo": "skip", "showlegend": False}
    )  # fmt: skip
    sheet.header(0, "Zone", textangle=-90)
    if len(tops) <= _MOST_TOPS:
        sheet.line(np.tile([0, 1, np.nan], len(tops)), tops.repeat(3), line=TOP_LINE)


def _rock_areas(
    sheet: Sheet, view: View, widths: np.ndarray, legend: Legend, patterned: bool
) -> None:
    listed = {trace["legendgroup"] for trace in sheet.traces if trace["showlegend"]}
    looks = [
        {"fillcolor": rock.colour, "name": text(rock.name), "legendgroup": rock.label,
         "legendrank": rank, "showlegend": rock.label not in listed} | _pattern(rock, patterned)
        for rank, rock in enumerate(legend.classes)
    ]  # fmt: skip
    _areas(sheet, view, widths, looks)


def _pattern(rock: RockClass, wanted: bool) -> dict[str, Any]:
    pattern = style.rock_fill(rock)["pattern"] | {"bgcolor": rock.colour}
    return {"fillpattern": pattern} if wanted and rock.pattern else {}


def _areas(sheet: Sheet, view: View, widths: np.ndarray, looks: Sequence[dict[str, Any]]) -> None:
    """Each column of `widths` as one area, stacked from the left."""
    tops, bases = view.edges
    below_gap = np.flatnonzero(tops[1:] > bases[:-1] + 1e-6) + 1
    edges = np.r_[np.insert(tops, below_gap, bases[below_gap - 1]), bases[-1]]
    stacked = np.insert(np.pad(widths, ((0, 0), (1, 0))), below_gap, 0, axis=0).cumsum(axis=1)
    # A hundredth of a track is under a pixel, and rounding lets like cells join.
    stacked = stacked.round(2)
    for k, look in enumerate(looks):
        sides = stacked[:, k : k + 2] * (stacked[:, [k + 1]] > stacked[:, [k]])
        if sides.any():
            starts = np.flatnonzero(np.r_[True, np.diff(sides, axis=0).any(axis=1)])
            depths = edges[np.r_[starts, len(sides)]].repeat(2)[1:-1]
            left, right = sides[starts].repeat(2, axis=0).T
            sheet.area(left, right, depths, **look)


def _crossover(sheet: Sheet, view: View, density: np.ndarray, neutron: np.ndarray) -> None:
    """Yellow where density plots left of neutron, as it does in clean sand and in gas."""
    depths, [density, neutron] = view.line(density, neutron)
    if (neutron > density).any():
        edge = pd.Series(density).ffill().bfill().to_numpy()
        far = np.where(neutron > density, neutron, edge)
        sheet.area(edge, far, depths, fillcolor="rgba(250,210,40,0.55)")
