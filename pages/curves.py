"""Is the data good?"""

import streamlit as st

from lithoapp.learning.standardise import before_and_after
from lithoapp.plots import curves as plots
from lithoapp.ui import state
from lithoapp.ui.widgets import chart, lacking, need_wells, remembered, table, tabs
from lithoapp.wells import statistics
from lithoapp.wells.selection import default_curves

GROUPS = {"Overall": None, "By well": "WELL", "By class": "LABEL", "By formation": "FORMATION"}
NUMBERS = {
    name: st.column_config.NumberColumn(format="localized" if name == "Count" else "%.4g")
    for name in statistics.SUMMARY.values()
} | {"WELL": "Well", "LABEL": "Class", "FORMATION": "Formation"}

st.title("Curves", anchor=False)
field, zones = need_wells(), state.zones()
if not field.curve_names:
    lacking("The wells have no curves.", "Wells")
rows = statistics.zone_rows(field, zones)
usual = default_curves(field) or field.curve_names
offered = [*usual, *(name for name in field.curve_names if name not in usual)]
groups = [name for name, column in GROUPS.items() if not column or rows[column].notna().any()]


def curve_picker() -> str:
    return st.selectbox("Curve", offered, width=220, **remembered("curves/curve"))


def group_picker(name: str, default: str) -> str | None:
    kept = remembered(f"curves/{name}/{groups}")
    return GROUPS[st.segmented_control("Show", groups, default=default, required=True, **kept)]


views = ["Statistics", "Histograms", "Correlations", "Cross-plots", "Quality", "Standardisation"]
match tabs(views, "curves/view"):
    case "Statistics":
        with st.container(horizontal=True):
            group = group_picker("statistics", "Overall")
            curve = curve_picker() if group else ""
        if group:
            table(statistics.summary_by(rows, curve, group), f"{curve} by {group}", NUMBERS)
        else:
            table(statistics.summary(field, zones), "curve statistics", NUMBERS)

    case "Histograms":
        with st.container(horizontal=True):
            group = group_picker("histograms", "By class" if "By class" in groups else "By well")
            curve = curve_picker()
        chart(plots.histograms(rows, curve, group, field.legend), f"{curve} histogram")

    case "Correlations":
        chosen = st.multiselect("Curves", offered, usual[:15], **remembered("curves/correlated"))
        st.caption("Near 1 or -1, two curves say much the same thing. Resistivity is logarithmic.")
        if chosen:
            found = statistics.correlations(field, zones, tuple(chosen))
            chart(plots.grid_of_values(found, "RdBu", (-1, 1)), "correlations")

    case "Cross-plots":
        telling = sorted(usual, key=lambda name: name not in ("GR", "NPHI", "RHOB", "DTC"))[:4]
        chosen = st.multiselect(
            "Curves", offered, telling, max_selections=8, **remembered("curves/crossed")
        )
        if len(chosen) < 2:
            st.info("Choose at least two curves.")
        else:
            chart(plots.cross_plot_matrix(rows, chosen, field.legend), "cross-plot matrix")
            st.caption(
                "The dots are an even selection in which rare classes stay visible. "
                "The histograms use every sample."
            )

    case "Quality":
        flags = statistics.flag_table(field, zones)
        if flags.empty:
            st.success("No washouts, flat runs, spikes, impossible values or copied curves found.")
        else:
            st.caption(
                "Impossible values count as missing. The rest are only flagged, here and on the "
                "Logs page. Your files are never changed."
            )
            metres = st.column_config.NumberColumn(format="%.1f")
            columns = dict.fromkeys(["Top (m)", "Base (m)"], metres)
            table(statistics.flag_totals(flags), "quality flags by well", columns)
            if st.toggle("List every interval", **remembered("curves/intervals")):
                table(flags, "quality flags", columns)

    case "Standardisation":
        st.caption(
            "Shifts and stretches each well's curve to the mean and spread of a reference well. It "
            "removes differences between tools, and real ones in the rock too, so match over "
            "a zone that is alike in all wells. To train this way, see More settings on Train."
        )
        with st.container(horizontal=True):
            curve = curve_picker()
            having = [well.name for well in field.wells if curve in well.curves]
            reference = st.selectbox("Reference well", having, **remembered("curves/reference"))
            zone = st.selectbox(
                "Match over", field.formation_names, None, placeholder="The whole well",
                **remembered("curves/zone"),
            )  # fmt: skip
        before, after = before_and_after(field, curve, reference, zone)
        chart(plots.standardisation(before, after, curve, reference), f"{curve} standardised")
