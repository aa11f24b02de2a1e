"""Give me the predictions, beds, net thickness, report and model."""

import streamlit as st

from lithoapp.learning.account import decision_in_words
from lithoapp.ui import handover, net_view, progress, state, trained
from lithoapp.ui.widgets import link, need_wells, tabs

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
    model = progress.need_model(available[trained.picker(available)])
with right:
    wells = handover.well_picker(field)
job = handover.Handover(model, field, wells, trained.decision(), state.zones())
if choices := decision_in_words(job.decision):
    st.caption(f"Classes are chosen as you set on Train: {choices}.")

view = tabs(["Predictions", "Net thickness", "Report", "Model file"], "export/view")
if view == "Predictions":
    handover.predictions_tab(job)
elif view == "Net thickness":
    net_view.show(job)
elif view == "Report":
    handover.report_tab(job, net_view.parting_m())
else:
    handover.model_tab(job)
