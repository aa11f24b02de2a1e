"""Which sampler and model should I use?"""

import streamlit as st

from lithoapp.learning.comparison import Comparison, study_recipes
from lithoapp.learning.estimate import study_seconds
from lithoapp.learning.models import MODELS
from lithoapp.learning.presets import PRESETS, as_published
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.ui import comparison_view, progress, recipe_form, state, trained
from lithoapp.ui.text import WHY_SHUFFLED_FLATTERS, duration
from lithoapp.ui.widgets import need_labels, remembered, tabs

SPLITS = ["Whole wells", "Shuffled samples", "Both"]

st.title("Compare", anchor=False)
field, project = need_labels(), state.project()

with st.container(horizontal=True, gap="large"):
    name = recipe_form.preset_choice("compare", "chengbei")
    tested = st.segmented_control(
        "Test on", SPLITS, default=SPLITS[0], required=True,
        help=f"The papers test on shuffled samples. {WHY_SHUFFLED_FLATTERS}",
        **remembered("compare/split"),
    )  # fmt: skip
preset, form = PRESETS[name], f"compare/{name}"
left, right = st.columns([3, 2])
samplers = left.multiselect(
    "Samplers", SAMPLERS, [s for s in SAMPLERS if s in (*preset.samplers, "weights")],
    recipe_form.sampler_title, wrap=True, **remembered(f"{form}/samplers"),
)  # fmt: skip
models = right.multiselect(
    "Models",
    MODELS,
    preset.models,
    recipe_form.model_title,
    wrap=True,
    **remembered(f"{form}/models"),
)
with st.expander("More settings"):
    beside = st.toggle("Score the recommended recipe too", True, **remembered("compare/beside"))
    published = bool(preset.published) and st.toggle(
        "Start from the paper's full protocol",
        help="Its grid search, repeats, and reference or blind well. This takes much longer.",
        **remembered(f"{form}/published"),
    )
    base = as_published(preset, field) if published else preset.recipe
    base = base.changed(curves=recipe_form.curve_choice(field, name, form))
    base = recipe_form.steps(field, base, f"{form}/{published}")
    # Never stored, or a project from someone else could send the wells to their cluster.
    cluster = st.text_input(
        "Run on a Dask cluster", placeholder="No: on this computer", width=400,
        help="The scheduler's address, such as tls://scheduler:8786. The wells are sent there.",
        **remembered("compare/cluster"),
    ).strip()  # fmt: skip

shuffled = base.split if published else "shuffled"
splits = ["wells"] * (tested != "Shuffled samples") + [str(shuffled)] * (tested != "Whole wells")
recipes = [
    recipe
    for split in splits
    for recipe in study_recipes(field, base.changed(split=split), samplers, models, beside)
]
waiting = [recipe for recipe in recipes if not trained.result(recipe)]
with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Compare", type="primary", disabled=progress.busy() or not recipes, width=120):
        project.update(study=tuple(recipes))
        progress.start_scoring(recipes, cluster or None)
        st.rerun()
    done = len(recipes) - len(waiting)
    st.caption(
        f"{len(recipes)} combinations on the same folds"
        + (f", {done} of them finished already" if done else "")
        + (f". It takes about {duration(study_seconds(field, waiting))}." if waiting else ".")
        + " **It will run on the cluster**, which may be quicker." * bool(cluster and waiting)
    )
progress.show()

study = project.contents().study
results = tuple(filter(None, map(trained.result, study)))
if results:
    st.divider()
    if len(results) < len(study):
        st.caption(f"{len(results)} of {len(study)} combinations have finished.")
    comparison = Comparison(results)
    views = {
        "Verdict": comparison_view.verdict,
        "Scores": comparison_view.scores,
        "Spread": comparison_view.spread,
        "By class": comparison_view.by_class,
        "One combination": comparison_view.one_combination,
        "Tuning": comparison_view.tuning,
    }
    comparison_view.best(comparison)
    views[tabs(list(views), "compare/view")](comparison)
elif study and not progress.busy():
    st.info("The last comparison has no results for the wells as they are now. Press Compare.")
