"""Give me the predictions, beds, net thickness, report and model."""

import streamlit as st

from lithoapp.ui import handover, net_view, progress, state, trained
from lithoapp.ui.widgets import link, need_wells, remembered, tabs

st.title("Export", anchor=False)
field = need_wells()
progress.show()
if not (available := trained.models()):
    st.info("No model has been trained yet.")
    link("Train")
    handover.model_opener()
    st.stop()

left, right = st.columns(2)
with left:
    model = trained.model(trained.picker(available))
names = right.multiselect(
    "Wells",
    [well.name for well in field.wells],
    placeholder="All wells",
    **remembered("export/wells"),
)
wells = tuple(field.well(name) for name in names) or field.wells
job = handover.Handover(model, field, wells, trained.decision(), state.zones())

view = tabs(["Predictions", "Net thickness", "Report", "Model file"], "export/view")
if view == "Predictions":
    handover.predictions_tab(job)
elif view == "Net thickness":
    net_view.show(job)
elif view == "Report":
    handover.report_tab(job, net_view.parting_m())
else:
    handover.model_tab(job)
