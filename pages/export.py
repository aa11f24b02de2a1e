"""Give me the predictions."""

import streamlit as st

from lithoapp.files.exports import csv_bytes, file_stem, prediction_table
from lithoapp.ui import progress, state, trained
from lithoapp.ui.widgets import need_wells, remembered

st.title("Export", anchor=False)
field = need_wells()
progress.show()
model = trained.model(trained.picker(trained.need_models()))
decision = trained.decision()
names = st.multiselect(
    "Wells",
    [well.name for well in field.wells],
    placeholder="All wells",
    **remembered("export/wells"),
)
wells = [field.well(name) for name in names] or list(field.wells)

st.download_button(
    "Download predictions (CSV)",
    lambda: csv_bytes(
        prediction_table(trained.prediction(model, well, decision) for well in wells)
    ),
    f"{file_stem(state.project().name())}_predictions.csv",
    "text/csv",
    on_click="ignore",
    type="primary",
)
st.caption(
    f"{sum(map(len, wells)):,} rows, one for every depth. BASIS is *held-out* where the well was "
    "in the training set and the row comes from a model that did not see it, and *new* where the "
    "model never had labels. Depths with no measurement are left blank."
)
st.subheader("First predicted rows", anchor=False)
preview = prediction_table([trained.prediction(model, wells[0], decision)])
st.dataframe(preview.dropna(subset="BASIS").head(200), hide_index=True, placeholder="")
