"""Is the data good?"""

from typing import Any

import streamlit as st

from lithoapp.learning.standardise import before_and_after
from lithoapp.plots import curves as plots
from lithoapp.ui import state
from lithoapp.ui.widgets import chart, lacking, link, need_wells, remembered, table, tabs
from lithoapp.wells import statistics
from lithoapp.wells.catalogue import spelt_out
from lithoapp.wells.selection import default_curves

GROUPS: dict[str, statistics.Group | None] = {
    "Overall": None, "By well": "Well", "By class": "Class", "By formation": "Formation",
}  # fmt: skip
COUNT = st.column_config.NumberColumn(format="localized")
COLUMNS = {
    **dict.fromkeys(statistics.SUMMARY, st.column_config.NumberColumn(format="%.4g")),
    **dict.fromkeys(["Top (m)", "Base (m)"], st.column_config.NumberColumn(format="%.1f")),
    **dict.fromkeys(["Count", "Samples"], COUNT),
}

st.title("Curves", anchor=False)
field, zones = need_wells(), state.zones()
if not field.curve_names:
    lacking("The wells have no curves.", "Wells")
absent = {"Class": not field.legend.classes, "Formation": not field.formation_names}
groups = [name for name, group in GROUPS.items() if not absent.get(group or "")]


def curve_picker() -> str:
    return st.selectbox(
        "Curve", field.curve_names, format_func=spelt_out, width=320, **remembered("curves/curve")
    )


def group_picker(name: str, default: str) -> statistics.Group | None:
    kept = remembered(f"curves/{name}/{groups}")
    return GROUPS[st.segmented_control("Show", groups, default=default, required=True, **kept)]


def curves_picker(name: str, count: int, **more: Any) -> list[str]:
    """Starts with the curves that models use, the most telling first if only a few fit."""
    usual = default_curves(field) or field.curve_names
    telling = sorted(usual, key=lambda curve: curve not in ("GR", "NPHI", "RHOB", "DTC"))[:count]
    first = [curve for curve in usual if curve in telling]
    return st.multiselect("Curves", field.curve_names, first, **more, **remembered(name))


views = ["Statistics", "Histograms", "Correlations", "Cross-plots", "Quality", "Standardisation"]
match tabs(views, "curves/view"):
    case "Statistics":
        with st.container(horizontal=True):
            group = group_picker("statistics", "Overall")
            curve = curve_picker() if group else ""
        if group:
            values = statistics.grouped(field, zones, curve, group)
            table(statistics.summary_by(values, group), f"{curve} by {group}", COLUMNS)
        else:
            table(statistics.summary(field, zones), "curve statistics", COLUMNS)

    case "Histograms":
        with st.container(horizontal=True):
            group = group_picker("histograms", "By class" if "By class" in groups else "By well")
            curve = curve_picker()
        if values := statistics.grouped(field, zones, curve, group):
            legend = field.legend if group == "Class" else None
            st.caption("Each histogram is drawn to its own height. The red line is the median.")
            chart(plots.histograms(values, curve, legend), f"{curve} histogram")
        else:
            st.info("None of these samples has this curve. Choose another curve or grouping.")

    case "Correlations":
        chosen = curves_picker("curves/correlated", 15)
        st.caption("Near 1 or -1, two curves say much the same thing. Resistivity is logarithmic.")
        if chosen:
            found = statistics.correlations(field, zones, tuple(chosen))
            chart(plots.grid_of_values(found, "RdBu", (-1, 1)), "correlations")

    case "Cross-plots":
        chosen = curves_picker("curves/crossed", 4, max_selections=8)
        if len(chosen) < 2:
            st.info("Choose at least two curves.")
        else:
            rows = statistics.zone_rows(field, zones, chosen)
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
            st.dataframe(statistics.flag_kinds(flags), hide_index=True, column_config=COLUMNS)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("Only impossible values are left out. Your files are never changed.")
                link("Logs", "See the flags on the tracks")
            if st.toggle("List every interval", **remembered("curves/intervals")):
                table(flags, "quality flags", COLUMNS)
            else:
                table(statistics.flag_totals(flags), "quality flags by well", COLUMNS)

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
