"""Tables that are laid onto the logs: core descriptions and formation tops."""

import streamlit as st

from lithoapp.files.reading import Reading
from lithoapp.files.sources import Role
from lithoapp.plots.tracks import well_tracks
from lithoapp.ui import state
from lithoapp.ui.importing import choices, choose, uploader
from lithoapp.ui.widgets import bullets, chart, table
from lithoapp.wells.coverage import tops_table
from lithoapp.wells.legend import Legend
from lithoapp.wells.view import fitted, whole, widened
from lithoapp.wells.well import Well

_LEAST_WINDOW = 10.0
_EXAMPLES = {
    "labels": "WELL,TOP_M,BASE_M,LITHOLOGY\nA-1,1524.0,1526.5,Shale\nA-1,1526.5,1531.0,Sandstone",
    "tops": "WELL,FORMATION,TOP_M\nA-1,Reed Fm,1410\nA-1,Sedge Fm,1525",
}


def core(reading: Reading) -> None:
    st.subheader("Core descriptions", anchor=False)
    uploader("A table with well, top, base and lithology; or well, depth and lithology", "labels")
    _account(reading, "labels")
    if not reading.cored_wells:
        return
    shifts = dict(choices().shifts_m)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        well = st.selectbox("Cored well", reading.cored_wells, key=state.key("cored"))
        shift = st.number_input(
            "Core-to-log shift (m)",
            value=shifts.get(well, 0.0),
            step=0.1,
            key=state.key(f"shift/{well}/{shifts.get(well)}"),
            help="Added to the core depths. It is positive if the beds lie deeper on the logs.",
        )
    if shift != shifts.get(well, 0.0):
        choose(shifts_m=tuple((w, s) for w, s in (shifts | {well: round(shift, 6)}).items() if s))
    bullets(f"{name} is shifted by {metres:+g} m." for name, metres in shifts.items())
    for cored in reading.field.labelled_wells:
        if cored.name == well:
            _beside_the_logs(cored, reading.field.legend)


def _beside_the_logs(well: Well, legend: Legend) -> None:
    st.caption("Shift the core until its beds line up with the logs.")
    curves = [name for name in ("GR", "RHOB", "NPHI") if name in well.curves] or [*well.curves][:2]
    top, base = well.depth[well.labelled][[0, -1]]
    window = fitted(widened((top, base), 1.2, _LEAST_WINDOW), whole(well))
    chart(well_tracks(well, curves, legend, {}, window=window, height=560), "core beside the logs")


def tops(reading: Reading) -> None:
    st.subheader("Formation tops", anchor=False)
    uploader("A table with well, formation and top", "tops")
    _account(reading, "tops")
    if reading.field.formation_names:
        st.caption("To keep to some formations, choose them under Zones in the sidebar.")
        metres = st.column_config.NumberColumn(format="%.1f")
        table(tops_table(reading.field), "formation tops", {"First sample (m)": metres})


def unmatched(reading: Reading) -> None:
    """Lets the user say which loaded well a table means."""
    if not reading.unmatched_wells or not reading.field.wells:
        return
    st.warning("Some names in the tables match no loaded well. If one is only spelt otherwise:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        written = st.selectbox("Name in the table", reading.unmatched_wells)
        well = st.selectbox("Is the well", [well.name for well in reading.field.wells])
        if st.button("Match them"):
            choose(well_names=tuple((dict(choices().well_names) | {written: well}).items()))


def _account(reading: Reading, role: Role) -> None:
    if not any(file.role == role for file in reading.files):
        with st.expander("An example, as CSV. An Excel sheet will do too"):
            st.code(_EXAMPLES[role], language=None)
    for file in reading.files:
        if file.role == role and not file.refusal:
            count = f"{len(file.wells)} well{'s' * (len(file.wells) != 1)}"
            bullets([f"{file.place} gave {role} to {count}.", *file.notes])
