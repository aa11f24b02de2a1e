"""How good is this model on a well it has not seen?"""

import streamlit as st

from lithoapp.learning.checks import resolve
from lithoapp.learning.estimate import study_seconds
from lithoapp.learning.models import MODELS
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.ui import decision_panel, progress, recipe_form, scorecard, trained
from lithoapp.ui.text import duration
from lithoapp.ui.widgets import link, need_labels, remembered, tabs

st.title("Train", anchor=False)
field = need_labels()

workflow, samplers, models = st.columns([2, 1, 1])
with workflow:
    preset = recipe_form.preset_choice("train")
base, form = PRESETS[preset].recipe, f"train/{preset}"
sampler = samplers.selectbox(
    "Sampler", SAMPLERS, [*SAMPLERS].index(base.sampler), recipe_form.sampler_title,
    help="How rare classes are treated. The Balance page shows what each does.",
    **remembered(f"{form}/sampler"),
)  # fmt: skip
model = models.selectbox(
    "Model", MODELS, [*MODELS].index(base.model), recipe_form.model_title,
    **remembered(f"{form}/model"),
)  # fmt: skip
curves = recipe_form.curve_choice(field, preset, form)
with st.expander("More settings"):
    recipe = recipe_form.steps(
        field, base.changed(sampler=sampler, model=model, curves=curves), form
    )
    recipe = resolve(field, recipe_form.model_settings(recipe, form))

with st.container(horizontal=True, vertical_alignment="center"):
    if st.button("Train", type="primary", disabled=progress.busy(), width=120):
        progress.start_training(recipe)
        st.rerun()
    if recipe.key(field.digest) in trained.models():
        st.caption("This recipe is trained already. Train shows its scores.")
    else:
        about = PRESETS[preset].summary if (sampler, model) == (base.sampler, base.model) else ""
        st.caption(
            f"{about} It takes about {duration(study_seconds(field, [recipe], final=True))}."
        )
progress.show()

if available := trained.models():
    st.divider()
    result = available[trained.picker(available)]
    scorecard.headline(result)
    scorecard.shuffled_beside(result)
    views = {
        "By class": scorecard.by_class,
        "By well": scorecard.by_well,
        "Confusion matrix": scorecard.confusion,
        "Confidence and rare rocks": decision_panel.show,
        "Curves relied on": decision_panel.reliance,
        **({"Blind test": scorecard.blind_test} if result.recipe.blind_wells else {}),
        "What was done": scorecard.what_was_done,
    }
    views[tabs(list(views), "train/view")](result)
    link("Logs", "See it along the wells")
