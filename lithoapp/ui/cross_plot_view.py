"""The cross-plot and its controls."""

from functools import lru_cache

import numpy as np
import pandas as pd
import streamlit as st

from lithoapp.learning.decision import Decision
from lithoapp.learning.result import Model
from lithoapp.plots.cross_plot import cross_plot, has_mineral_lines
from lithoapp.ui import state, trained
from lithoapp.ui.text import plain
from lithoapp.ui.track_controls import fair_curves
from lithoapp.ui.widgets import chart, remembered
from lithoapp.wells.cross_plot import cross_points
from lithoapp.wells.field import Field
from lithoapp.wells.well import Well

_POINTS = 2_500
_UNKNOWN = {"Label": "Unlabelled", "Prediction": "Undetermined", "Well": "", "Zone": "No zone"}


def show(field: Field, model: Model | None) -> None:
    curves = list(dict.fromkeys([*fair_curves(), *field.curve_names]))
    if len(curves) < 2:
        st.info("A cross-plot needs two curves.")
        return
    usual = ["NPHI", "RHOB"] if {"NPHI", "RHOB"} <= set(curves) else curves
    known = {"Label": field.labelled_wells, "Prediction": model, "Zone": field.formation_names}
    colours = [name for name in _UNKNOWN if known.get(name, True)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = (
            st.selectbox(
                axis, curves, curves.index(name), width=130, **remembered(f"logs/cross/{axis}")
            )
            for axis, name in zip(("Across", "Up"), usual, strict=False)
        )
        colour = st.segmented_control(
            "Colour by", colours, default=colours[0], required=True,
            **remembered(f"logs/cross/{colours}"),
        )  # fmt: skip
        names = st.multiselect(
            "Wells", [well.name for well in field.wells], placeholder="All wells",
            **remembered("logs/cross/wells"),
        )  # fmt: skip
    wells = tuple(map(field.well, names)) or field.wells
    predictor = (model, trained.decision()) if model and colour == "Prediction" else None
    with st.spinner("Gathering the points"):
        points, total = _points(wells, (x, y), state.zones(), colour, predictor)
    if not total:
        st.info(plain(f"No depth in the chosen wells and zones has both {x} and {y}."))
        return
    legend = field.legend if colour == "Label" else None
    if predictor:
        legend = predictor[0].result.summary.legend
    chart(cross_plot(points, (x, y), legend, _UNKNOWN[colour]), f"{y} against {x}")
    notes = ["Click a name in the legend to hide it, or double-click to see it alone."]
    if len(points) < total:
        notes.append(
            f"The dots are {len(points):,} of {total:,} samples, with rare groups kept in sight."
        )
    if has_mineral_lines(x, y):
        notes.append(
            "The lines are clean rock with fresh water, marked in porosity. They assume a neutron "
            "log in limestone units, and are approximate: each tool has its own chart."
        )
    st.caption(" ".join(notes))


@lru_cache(maxsize=16)
def _points(
    wells: tuple[Well, ...],
    curves: tuple[str, str],
    zones: tuple[str, ...],
    colour: str,
    predictor: tuple[Model, Decision] | None,
) -> tuple[pd.DataFrame, int]:
    def group_of(well: Well) -> pd.Categorical:
        if predictor:
            return trained.prediction(predictor[0], well, predictor[1]).labels
        if colour == "Well":
            return pd.Categorical.from_codes(np.zeros(len(well), np.int8), [well.name])
        return well.taught if colour == "Label" else well.formations

    return cross_points(wells, curves, zones, group_of, _POINTS)
