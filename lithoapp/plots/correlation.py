"""Several wells side by side, with their tops joined."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from lithoapp.plots import readout, style
from lithoapp.plots import track_kinds as draw
from lithoapp.plots.sheet import Sheet
from lithoapp.plots.style import Figure, text
from lithoapp.wells.correlation import Panel, tops_m
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.tracks import Scale
from lithoapp.wells.view import View, Window
from lithoapp.wells.well import Well

_CURVE, _BAR, _BETWEEN, _NAMES = 1.0, 0.3, 0.45, 0.075
# About how many letters of a header fit across the whole sheet.
_LETTERS = 140
# Names closer than this share of the window would overprint.
_NAME_ROOM = 0.02


def correlation_panel(
    panel: Panel,
    curve: str,
    scale: Scale,
    legend: Legend,
    predictions: Mapping[Well, Prediction],
    window: Window,
    *,
    height: int = 680,
) -> Figure:
    """Each well has the curve, on one scale, then its labels and its prediction if it has them."""
    views = panel.views(window, draw.cells_for(height))
    columns = []
    for view in views:
        well, own = view.well, {}
        if well.taught.notna().any():
            own["Label" if well.corrections is None else "Corrected"] = (well.taught, legend)
        if well in predictions:
            own["Predicted"] = (predictions[well].labels, predictions[well].legend)
        columns.append(own)
    widths = [w for own in columns for w in (_BETWEEN, _CURVE, *[_BAR] * len(own))][1:]
    with_tops = any(tops_m(view.well) for view in views)
    sheet = Sheet(widths + [_NAMES * sum(widths)] * with_tops, window)

    sides: list[tuple[float, float]] = []
    for view, own in zip(views, columns, strict=True):
        if sides:
            sheet.next_track(framed=False)
        well, rows = view.well, view.middles
        draw.curve_track(sheet, view, {curve: scale})
        _header(sheet, well, curve, scale, _LETTERS // len(views))
        left = sheet.x(0)
        depths = [f"{depth:.2f} {well.depth_unit}" for depth in well.depth[rows]]
        words = [[f"<b>{text(well.name)}</b>"] * len(rows), depths]
        words += [readout.values(well, curve, rows), readout.names("", well.formations, rows, None)]
        for title, (classes, key) in own.items():
            draw.class_track(sheet, view, classes, key)
            sheet.header(0, title, textangle=-90)
            words.append(readout.names(title, classes, rows, key))
        sheet.hover(view.on_axis(well.depth_m[rows]), readout.joined(words, " · "))
        sides.append((left, sheet.x(1)))
    if with_tops:
        sheet.next_track(framed=False)
        _tops(sheet, views, sides)
    title = f"Depth below the top of {text(panel.top)}" if panel.top else "Depth"
    return sheet.figure(height, f"{title} ({panel.unit})", selectable=True)


def _header(sheet: Sheet, well: Well, curve: str, scale: Scale, letters: int) -> None:
    lines = textwrap.wrap(well.name, letters, max_lines=2, placeholder="…")
    sheet.header(4, f"<b>{'<br>'.join(map(text, lines))}</b>", 0, align="left")
    sheet.header(1, style.curve_title(curve) if curve in well.curves else f"No {text(curve)}")
    for side in (0, 1):
        sheet.header(0, f"{scale[side]:.4g}", side)


def _tops(sheet: Sheet, views: Sequence[View], sides: Sequence[tuple[float, float]]) -> None:
    """Each top crosses the wells that have it, and joins those that are neighbours."""
    picks = [tops_m(view.well) for view in views]
    top, base = sheet.window
    named: dict[str, float] = {}
    for number, name in enumerate(dict.fromkeys(name for own in picks for name in own)):
        depths = np.array(
            [v.on_axis(np.array(p.get(name, np.nan))) for v, p in zip(views, picks, strict=True)]
        )
        colour = style.SERIES[1:][number % len(style.SERIES[1:])]
        sheet.line(
            np.ravel(sides), depths.repeat(2), line={"color": colour, "width": 1.5}, name=text(name)
        )
        last = depths[np.isfinite(depths)][-1]
        if top <= last <= base and all(
            abs(last - at) > _NAME_ROOM * (base - top) for at in named.values()
        ):
            named[name] = last
            sheet.line(
                [sheet.x(0)], [last], mode="text", text=[text(name[:14])], cliponaxis=False,
                textposition="middle right", textfont={"color": colour, "size": 11},
            )  # fmt: skip
