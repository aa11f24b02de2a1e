"""What does a sampler do to my data?"""

import pandas as pd
import streamlit as st

from lithoapp.learning.balance import balance
from lithoapp.learning.checks import resolve
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.plots import balance as plots
from lithoapp.plots.curves import grid_of_values
from lithoapp.ui import state
from lithoapp.ui.recipe_form import curve_choice, sampler_title
from lithoapp.ui.widgets import bullets, chart, link, need_labels, remembered, table, tabs

CLEANING = {
    "recommended": "None",
    "chengbei": "As the Chengbei paper: fill gaps by lithology, remove outliers",
    "gulong": "As the Gulong paper: remove incomplete samples",
}

st.title("Balance", anchor=False)
field = need_labels()
sampler = st.segmented_control(
    "Sampler", SAMPLERS, default="smote", required=True, format_func=sampler_title,
    **remembered("balance/sampler"),
)  # fmt: skip
st.caption(SAMPLERS[sampler].summary)
with st.expander("More settings"):
    preset = st.selectbox(
        "Cleaning before the sampler", CLEANING, format_func=CLEANING.__getitem__,
        **remembered("balance/cleaning"),
    )  # fmt: skip
    curves = curve_choice(field, preset, "balance")
cleaning = PRESETS[preset].recipe
recipe = resolve(
    field,
    Recipe(gaps=cleaning.gaps, outlier_z=cleaning.outlier_z).changed(
        curves=curves, zones=state.zones(), sampler=sampler
    ),
)
with st.spinner("Resampling"):
    found = balance(field, recipe)

views = ["Counts and densities", "Real and synthetic", "Audit", "All samplers"]
match tabs(views, "balance/view"):
    case "Counts and densities":
        chart(plots.class_counts(found), "class counts")
        bullets(found.data.notes)
        chart(plots.densities(found, {"After": found.after}), "PCA densities")
        st.caption(
            "The two components are the blends of the curves along which the samples differ most. "
            "They are fitted once, on the original samples, and serve both sides."
        )

    case "Real and synthetic":
        chart(plots.component_scatter(found), "PCA scatter")
        if {"NPHI", "RHOB"} <= set(recipe.curves):
            st.subheader("Do the samples still plot like rock?", anchor=False)
            chart(plots.neutron_density(found), "neutron-density")
        st.caption("An even selection of samples is drawn, in which rare classes stay visible.")

    case "Audit":
        st.subheader("What was removed and added", anchor=False)
        table(found.counts(), "sampler counts")
        deleted = found.deletions()
        if len(deleted):
            st.subheader("Where real samples were removed", anchor=False)
            chart(plots.deletions(found), "removed samples")
            if st.toggle("List every removed sample", **remembered("balance/removed")):
                table(deleted.round(2), "removed samples")
        st.subheader("How far each class moved", anchor=False)
        st.caption(
            "The average distance between the class's values before and after, in standard "
            "deviations of the curve. Under 0.1 is slight; over 0.5 it is a different rock."
        )
        shifts = found.shifts()
        chart(grid_of_values(shifts, "OrRd", (0, 1)), "class shifts")
        table(shifts.round(3).reset_index(names="Class name"), "class shifts")

    case "All samplers":
        with st.spinner("Running every sampler"):
            every = {
                sampler_title(name): balance(field, recipe.changed(sampler=name))
                for name in SAMPLERS
                if name != "weights"
            }
        chart(plots.counts_by_sampler(every), "counts by sampler")
        counts = {name: one.counts().set_index("Class")["After"] for name, one in every.items()}
        table(pd.DataFrame(counts).reset_index(), "counts by sampler")
        clouds = {name: one.after for name, one in every.items() if one.recipe.sampler != "none"}
        chart(plots.densities(found, clouds), "PCA densities by sampler")

link("Compare", "Balanced classes need not predict better. Find out on Compare")
