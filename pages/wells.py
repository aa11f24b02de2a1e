"""Did my files load right?"""

import streamlit as st

from lithoapp.plots import coverage as plots
from lithoapp.ui import core_and_tops, import_review, importing, label_editor, state
from lithoapp.ui.text import plain
from lithoapp.ui.widgets import chart, link, table, tabs
from lithoapp.wells import coverage

UPLOAD = "Well logs as LAS, CSV or Excel, or a zip of them. Core tables and tops may come too."
METRES = st.column_config.NumberColumn(format="%.1f")
COUNT = st.column_config.NumberColumn(format="localized")
COLUMNS = {
    **dict.fromkeys(["Top (m)", "Base (m)", "Thickness (m)"], METRES),
    **dict.fromkeys(["Samples", "Labelled"], COUNT),
    "Step (m)": st.column_config.NumberColumn(format="%.4g"),
}

st.title("Wells", anchor=False)
reading = state.reading()
field = reading.field

if not reading.files:
    st.markdown(
        "Add wells whose lithology is known, to learn from, and wells without labels, to predict. "
        "Your files stay on this computer and are never changed."
    )
    importing.uploader(UPLOAD, "logs")
    st.markdown("No files at hand? Try invented wells:")
    importing.sample_buttons()
    st.stop()

with st.expander("Add more files", expanded=not field.wells):
    importing.uploader(UPLOAD, "logs")
    importing.sample_buttons()
with st.container():
    if reading.refusals:
        import_review.refusals(reading)

match tabs(["Overview", "Import review", "Labels and legend", "Core and tops"], "wells/view"):
    case "Overview" if not field.wells:
        st.info("No well logs have been read yet. The import review shows what each file holds.")

    case "Overview":
        wells = coverage.well_table(field)
        with st.container(horizontal=True):
            st.metric("Wells with labels", len(field.labelled_wells))
            st.metric("Wells to predict", len(field.wells) - len(field.labelled_wells))
            st.metric("Labelled samples", f"{wells['Labelled'].sum():,}")
            st.metric("Classes", len(field.legend.classes))
            st.metric("Notes on the import", len(reading.notes), help="See the Import review tab.")
        if field.labelled_wells and (lacks := coverage.shortfalls(field)):
            st.info(plain(" ".join(lacks)))
        chart(plots.well_coverage(field), "coverage")
        if field.labelled_wells:
            chart(plots.class_counts(field), "class counts")
        else:
            st.info(
                "No well has labels yet. Choose their column under Labels and legend, or add a "
                "core description under Core and tops."
            )
        with st.expander("The wells as a table"):
            table(wells, "wells", COLUMNS)
        with st.container(horizontal=True):
            link("Curves", "Check the curves")
            if field.labelled_wells:
                link("Train", "Train a model")

    case "Import review":
        import_review.assumptions(reading)
        import_review.corrections(reading)
        import_review.files(reading)

    case "Labels and legend":
        label_editor.source(reading)
        counts, editor = st.columns([3, 2], gap="large")
        with counts:
            if field.labelled_wells:
                chart(plots.class_counts(field), "legend")
                table(coverage.class_table(field), "classes", COLUMNS)
            else:
                st.info("This gives no labels. Choose another source, or add a core description.")
        with editor:
            if reading.class_sizes:
                label_editor.legend(reading)

    case "Core and tops":
        core_and_tops.unmatched(reading)
        left, right = st.columns(2, gap="large")
        with left:
            core_and_tops.core(reading)
        with right:
            core_and_tops.tops(reading)
