"""One well in depth: curves, labels, corrections, predictions, mismatches and probabilities."""

from collections.abc import Mapping, Sequence

import numpy as np

from lithoapp.plots import readout, style
from lithoapp.plots import track_kinds as draw
from lithoapp.plots.sheet import Sheet
from lithoapp.plots.style import Figure
from lithoapp.wells.labels import interval_at
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.quality import Flag
from lithoapp.wells.tracks import Scale, arrange, scales
from lithoapp.wells.view import View, Window, whole
from lithoapp.wells.well import Well

_CURVES, _BAR, _STRIP, _PROBABILITY, _ZONES = 1.0, 0.55, 0.13, 0.7, 0.18
_QUALITY, _UNFAMILIAR = "#d99400", "#9a6fd0"


def well_tracks(
    well: Well,
    curves: Sequence[str],
    legend: Legend,
    predictions: Mapping[str, Prediction],
    *,
    chosen_scales: Mapping[str, Scale] | None = None,
    flags: Sequence[Flag] = (),
    window: Window | None = None,
    marked: Window | None = None,
    height: int = 760,
    cells: int | None = None,
    selectable: bool = False,
) -> Figure:
    """`predictions` are keyed by their column's title; the first also shows its probabilities.

    Depths, `window` and `marked` are in the well's own unit. Only the window is drawn, thinned to
    suit the height; ask for more `cells` where the reader will zoom in on the figure itself.
    """
    view = View(well, window or whole(well), cells or draw.cells_for(height), well.depth_unit)
    tracks = arrange(name for name in curves if name in well.curves)
    zoned, labelled = bool(well.formations.notna().any()), bool(well.labelled.any())
    layers = {"Label": well.labels} if labelled else {}
    if well.corrections is not None:
        layers["Corrections"] = well.corrections

    widths = [_ZONES] * zoned + [_CURVES] * len(tracks) + [_STRIP] * bool(flags)
    widths += [_BAR] * len(layers)
    unfamiliar = np.any([prediction.unfamiliar for prediction in predictions.values()], axis=0)
    widths += [_BAR, *[_STRIP] * labelled] * len(predictions) + [_STRIP] * bool(unfamiliar.any())
    sheet = Sheet(widths + [_PROBABILITY] * bool(predictions) or [1], view.window)

    rows, words = view.middles, []
    if zoned:
        draw.zone_track(sheet, view)
        words.append(readout.names("Zone", well.formations, rows, None))
    for track in tracks:
        ends = {n: (chosen_scales or {}).get(n, usual) for n, usual in scales(well, track).items()}
        draw.curve_track(sheet, view, ends)
        draw.scale_header(sheet, ends)
        words += [readout.values(well, name, rows) for name in track]
    if flags:
        tops_m, bases_m = np.array([(flag.top_m, flag.base_m) for flag in flags]).T
        flagged = interval_at(well.depth_m, tops_m, bases_m) >= 0
        draw.strip(sheet, view, flagged, "Quality", _QUALITY, "Quality")
        words.append(readout.quality(well, flags, rows))
    for title, layer in layers.items():
        draw.class_track(sheet, view, layer, legend)
        draw.title_header(sheet, title)
        words.append(readout.names(title.removesuffix("s"), layer, rows, legend))
    for title, prediction in predictions.items():
        words += _predicted(sheet, view, title, prediction)
    if unfamiliar.any():
        draw.strip(sheet, view, unfamiliar, "Unfamiliar", _UNFAMILIAR, "Unfamiliar")
        words.append(np.where(unfamiliar[rows], "Logs unlike any in training", "").tolist())
    if predictions:
        draw.probability_track(sheet, view, next(iter(predictions.values())))

    sheet.hover(view.on_axis(well.depth_m[rows]), readout.joined(words))
    if marked:
        sheet.mark(marked)
    return sheet.figure(height, f"Depth in {style.text(well.name)} ({well.depth_unit})", selectable)


def _predicted(sheet: Sheet, view: View, title: str, prediction: Prediction) -> list[list[str]]:
    """Draws one model's tracks, and gives their lines of the readout."""
    rows = view.middles
    draw.class_track(sheet, view, prediction.labels, prediction.legend)
    draw.title_header(sheet, title)
    if view.well.labelled.any():
        draw.strip(sheet, view, prediction.mismatch, "Mismatch", style.WARNING, f"{title} mismatch")
    return [
        readout.names(title, prediction.labels, rows, prediction.legend),
        readout.leading_classes(prediction, rows),
    ]
