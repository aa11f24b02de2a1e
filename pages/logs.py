"""What does it say along the well?"""

import streamlit as st

from lithoapp.learning.result import title
from lithoapp.plots.tracks import well_tracks
from lithoapp.ui import progress, state, trained
from lithoapp.ui.text import plain
from lithoapp.ui.track_controls import basis_caption, scale_editor
from lithoapp.ui.widgets import chart, link, need_wells, remembered
from lithoapp.wells.selection import default_curves
from lithoapp.wells.statistics import well_flags
from lithoapp.wells.tracks import usual_curves

st.title("Logs", anchor=False)
field, available = need_wells(), trained.models()
progress.show()

wells, models, settings = st.columns([2, 4, 1], vertical_alignment="bottom")
well = field.well(wells.selectbox("Well", [w.name for w in field.wells], **remembered("logs/well")))
first = [trained.chosen(available)] if available else []
shown = models.multiselect(
    "Models", available, first, trained.names(available).__getitem__, max_selections=4,
    placeholder="Logs and labels only", **remembered(f"logs/models/{first}"),
)  # fmt: skip
with settings.popover("Tracks", width="stretch"):
    usual = usual_curves(well, default_curves(field))
    curves = st.multiselect("Curves", well.curves, usual, **remembered(f"logs/curves/{usual}"))
    scales = scale_editor(curves)
    flagged = st.toggle("Show quality flags", True, **remembered("logs/flags"))

predictions = {}
for number, key in enumerate(shown, 1):
    trained.warn_if_stale(available[key])
    name = title(available[key].recipe)
    found = trained.prediction(trained.model(key), well, trained.decision())
    predictions[f"{name} ({number})" if name in predictions else name] = found
for note in dict.fromkeys(note for found in predictions.values() for note in found.notes):
    st.info(plain(note))
if predictions:
    st.caption(basis_caption(predictions))
elif not available and not progress.busy():
    link("Train", "Train a model to see predicted lithology here")

figure = well_tracks(
    well,
    curves,
    field.legend,
    predictions,
    chosen_scales=scales,
    flags=[flag for flag in well_flags(well) if flagged and flag.curve in curves],
    window=well.zone_span(state.zones()),
)
chart(figure, f"{well.name} tracks")
st.caption("Drag up or down to zoom, and double-click to see the whole well again.")
