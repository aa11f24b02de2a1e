"""The correlation panel and its controls."""

import streamlit as st

from lithoapp.learning.result import Model
from lithoapp.plots.correlation import correlation_panel
from lithoapp.ui import state, trained
from lithoapp.ui.depth_window import DepthWindow, draggable_chart
from lithoapp.ui.text import plain
from lithoapp.ui.track_controls import basis_caption, chosen_scales, fair_curves
from lithoapp.ui.widgets import remembered
from lithoapp.wells.correlation import hang, tops_m
from lithoapp.wells.field import Field
from lithoapp.wells.tracks import shared_scale

_USUAL_WELLS, _MOST_WELLS = 5, 10


def show(field: Field, model: Model | None) -> None:
    names = [well.name for well in field.wells]
    chosen = st.multiselect(
        "Wells, from left to right", names, names[:_USUAL_WELLS], max_selections=_MOST_WELLS,
        wrap=True, **remembered("logs/panel/wells"),
    )  # fmt: skip
    wells = [field.well(name) for name in chosen]
    offered = dict.fromkeys([*fair_curves(), *field.curve_names])
    curves = [name for name in offered if any(name in well.curves for well in wells)]
    if not curves:
        st.info("Choose at least one well that has curves.")
        return
    picked = {name for well in wells for name in tops_m(well)}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        curve = st.selectbox("Curve", curves, width=130, **remembered("logs/panel/curve"))
        top = st.selectbox(
            "Flatten on", [name for name in field.formation_names if name in picked], None,
            placeholder="Nothing: hang on depth" if picked else "These wells have no tops",
            disabled=not picked, **remembered("logs/panel/top"),
        )  # fmt: skip
        panel = hang(wells, top)
        usual = panel.extent(state.zones())
        window = DepthWindow(f"panel/{top}/{panel.unit}", panel.unit, panel.extent(), usual)
        window.controls("All depths")

    if missing := [well.name for well in wells if well not in panel.datums_m]:
        st.info(plain(f"Not logged through the top of {top}, so left out: {', '.join(missing)}."))

    decision = trained.decision()
    predictions = {w: trained.prediction(model, w, decision) for w in panel.datums_m if model}
    scale = chosen_scales().get(curve) or shared_scale(wells, curve)
    figure = correlation_panel(panel, curve, scale, field.legend, predictions, window.get())
    draggable_chart(figure, "correlation panel", window.set)
    basis = basis_caption({well.name: found for well, found in predictions.items()})
    st.caption(plain(f"Drag up or down to zoom in. Depths are measured along the hole. {basis}"))
