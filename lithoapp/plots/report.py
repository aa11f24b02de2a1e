"""The report: one HTML file that holds everything it shows, and asks no host for anything."""

import base64
import gzip
from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from plotly.io import to_json
from plotly.offline import get_plotlyjs

from lithoapp.learning import account, thickness
from lithoapp.learning.decision import Decision
from lithoapp.learning.metrics import CLASS_SCORES
from lithoapp.learning.net_check import NetCheck
from lithoapp.learning.result import SCHEME_TITLES, Result
from lithoapp.plots.scores import confusion_matrix
from lithoapp.plots.style import Figure, toolbar
from lithoapp.plots.thickness import net_ranges
from lithoapp.plots.track_kinds import cells_for
from lithoapp.plots.tracks import well_tracks
from lithoapp.wells.legend import Legend
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.tracks import usual_curves

BEST_SHOWN = 20
# With its heading, a well's tracks fill one printed page, A4 or Letter.
_WIDTH, _TRACKS_HEIGHT = 1000, 1260
# Depths drawn, shared between the wells: a few can be zoomed into, and many still fit an email.
_ALL_CELLS = 12_000
_CLASSES_ACROSS = 8
_TITLES = {
    "class": "Class",
    "well": "Well",
    "samples": "Samples",
    "baseline_accuracy": "Guessing",
    "macro_f1": "Macro-F1",
    "macro_jaccard": "Macro Jaccard",
    **{name: title for name, (title, _) in thickness.COLUMNS.items()},
}


def report_html(
    title: str,
    result: Result,
    predictions: Sequence[Prediction],
    legend: Legend,
    decision: Decision,
    *,
    check: NetCheck | None = None,
    zones: Sequence[str] = (),
    parting_m: float = thickness.USUAL_PARTING_M,
    tracks: bool = True,
) -> str:
    """`legend` is that of the wells' own labels. With a `check`, net thickness is included."""
    summary = result.summary
    source = files("lithoapp.plots").joinpath("report.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    overall = {SCHEME_TITLES[summary.scheme].capitalize(): result.scores()}
    if summary.recipe.blind_wells:
        overall["Blind wells"] = result.scores(blind=True)
    commonest = summary.legend.classes[result.commonest].name
    overall[f"Always guessing {commonest}"] = result.baseline()
    cells = max(_ALL_CELLS // len(predictions), cells_for(_TRACKS_HEIGHT))
    return template.render(
        title=title,
        today=date.today().isoformat(),
        summary=summary,
        tested_on=SCHEME_TITLES[summary.scheme],
        accuracy=result.scores()["accuracy"],
        guessing=result.baseline()["accuracy"],
        commonest=commonest,
        zones=zones,
        wells=_table(account.well_table(predictions), 1),
        notes=list(dict.fromkeys(note for found in predictions for note in found.notes)),
        recipe=account.recipe_in_words(result, decision),
        decided=decision != Decision(),
        overall=_table(pd.DataFrame(overall).T.reset_index(names="Tested on"), 3),
        by_class=_table(result.by_class(), 3),
        by_well=_table(result.by_well(), 3),
        confusion=_packed(confusion_matrix(result.matrix(), summary.legend)),
        classes=[_table(part, 1) for part in _narrow(account.class_thickness(predictions, zones))],
        net=check and _net(check, predictions, zones, parting_m),
        tracks=[_tracks(found, result, legend, zones, cells) for found in predictions if tracks],
        toolbar=toolbar("figure"),
        plotly=get_plotlyjs(),
    )


def _net(
    check: NetCheck, predictions: Sequence[Prediction], zones: Sequence[str], parting_m: float
) -> dict[str, Any]:
    every = thickness.net_table(check, predictions, zones)
    nets, totals = thickness.worth_showing(every), every.drop_duplicates("WELL")
    spots = thickness.sweet_spots(check, predictions, zones, parting_m)
    best = thickness.worth_showing(spots.head(BEST_SHOWN))
    statement, warning = check.statement()
    shown = {*nets.columns, *best.columns}
    return {
        "targets": check.target_names,
        "statement": statement,
        "warning": warning,
        "figure": len(totals) > 1 and _packed(net_ranges(totals)),
        "nets": _table(nets, 1),
        "best": _table(best, 1),
        "intervals": len(spots),
        "parting_m": parting_m,
        "terms": [term for name, term in thickness.COLUMNS.items() if name in shown and term[1]],
    }


def _tracks(
    prediction: Prediction, result: Result, legend: Legend, zones: Sequence[str], cells: int
) -> dict[str, Any]:
    well = prediction.well
    figure = well_tracks(
        well,
        usual_curves(well, result.recipe.curves),
        legend,
        {"Predicted": prediction},
        window=well.zone_span(zones),
        height=_TRACKS_HEIGHT,
        cells=cells,
    )
    return {"name": well.name, "basis": account.basis_in_words(prediction), **_packed(figure)}


def _packed(figure: Figure) -> dict[str, Any]:
    """Compressed, it is a fraction of the size, and no user's text in it can end the script."""
    figure.update_layout(width=_WIDTH, template="plotly_white")
    packed = gzip.compress(to_json(figure, validate=False).encode(), compresslevel=3, mtime=0)
    return {"data": base64.b64encode(packed).decode(), "height": figure.layout.height}


def _narrow(rows: pd.DataFrame) -> list[pd.DataFrame]:
    """Parts that each fit across a page, and each start with the well and its unit."""
    columns = np.arange(2, len(rows.columns))
    parts = np.array_split(columns, -(-len(columns) // _CLASSES_ACROSS))
    return [rows.iloc[:, [0, 1, *part]] for part in parts]


def _table(rows: pd.DataFrame, decimals: int) -> dict[str, Any]:
    """Headings and cells as text, each with whether it belongs to a column of numbers."""

    def cell(name: str, value: Any) -> str:
        if pd.isna(value):
            return ""
        if isinstance(value, float):
            return f"{value:.{2 if name in thickness.SHARES else decimals}f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    def heading(name: str) -> str:
        is_score = name.startswith("macro_") or name in ("accuracy", *CLASS_SCORES)
        return _TITLES.get(name, name.replace("_", " ").capitalize() if is_score else name)

    return {
        "numeric": [pd.api.types.is_numeric_dtype(dtype) for dtype in rows.dtypes],
        "headings": [*map(heading, rows.columns)],
        "rows": [[*map(cell, rows.columns, row)] for row in rows.itertuples(index=False)],
    }
