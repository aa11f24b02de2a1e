"""The controls that build a recipe, for Train and Compare."""

from typing import Any

import streamlit as st

from lithoapp.learning.checks import preset_curves
from lithoapp.learning.models import MODELS, grid_for, settings_for
from lithoapp.learning.presets import PRESETS
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.ui import state
from lithoapp.ui.widgets import bullets, remembered
from lithoapp.wells.field import Field
from lithoapp.wells.selection import left_out

GAPS = {
    "keep": "Leave them as gaps",
    "mean": "Fill with the curve's mean",
    "lithology": "Fill with the mean of the same lithology",
    "drop": "Leave those samples out of training",
}
TUNING = {"none": "None: the usual values", "fast": "Fast search", "grid": "Full grid search"}


def sampler_title(name: str) -> str:
    return SAMPLERS[name].title


def model_title(name: str) -> str:
    return MODELS[name].title


def preset_choice(page: str, default: str = "recommended") -> str:
    name: str = st.segmented_control(
        "Workflow",
        PRESETS,
        default=default,
        required=True,
        format_func=lambda name: PRESETS[name].title,
        **remembered(f"{page}/preset"),
    )
    return name


def curve_choice(field: Field, preset: str, form: str) -> list[str]:
    usual = preset_curves(field, preset)
    curves = st.multiselect(
        "Curves to learn from",
        [name for name in field.curve_names if name not in field.label_curves],
        usual,
        placeholder="The usual curves: " + ", ".join(usual),
        **remembered(f"{form}/curves/{usual}"),
    )
    return curves or list(usual)


def steps(field: Field, base: Recipe, form: str) -> Recipe:
    """Every step but the sampler and the model. A new `form` name starts again from `base`."""

    def kept(name: str) -> dict[str, Any]:
        return remembered(f"{form}/{name}")

    new: dict[str, Any] = {"zones": state.zones()}
    prepare, learn, test = st.columns(3, gap="medium")
    with prepare:
        st.markdown("**Preparing the logs**")
        new["gaps"] = st.selectbox(
            "Gaps in a curve", GAPS, [*GAPS].index(base.gaps), GAPS.__getitem__,
            help="This treats training samples. Every depth with a measurement is still predicted.",
            **kept("gaps"),
        )  # fmt: skip
        new["outlier_z"] = st.number_input(
            "Remove outliers beyond |Z|", 0.0, 10.0, float(base.outlier_z), 0.5, "%.1f",
            help="In standard deviations, from training samples only. 0 removes none.",
            **kept("outliers"),
        )  # fmt: skip
        wells = [well.name for well in field.wells]
        new["reference_well"] = st.selectbox(
            "Match curves to a reference well", wells,
            wells.index(base.reference_well) if base.reference_well else None,
            placeholder="Do not match", help="The Curves page shows what this does.",
            **kept("reference"),
        )  # fmt: skip
        if new["reference_well"] and field.formation_names:
            new["reference_zone"] = st.selectbox(
                "Match over", field.formation_names, None, placeholder="The whole well",
                **kept("reference_zone"),
            )  # fmt: skip
    with learn:
        st.markdown("**Learning**")
        new["tune"] = st.selectbox(
            "Tuning", TUNING, [*TUNING].index(base.tune), TUNING.__getitem__,
            help="Tries other model settings, judged on the training wells alone.", **kept("tune"),
        )  # fmt: skip
        switches = {
            "context": (
                "Look above and below each depth",
                "Adds trends and contrasts over metres.",
            ),
            "smooth": ("Smooth into beds", "Blends each prediction with its neighbours."),
            "favour_rare": (
                "Favour rare rocks",
                "Finds more of them, at a small cost in accuracy.",
            ),
            "reject": ("Forest needs a majority", "Blank where no class wins most of the trees."),
            "exact": ("Exact, however slow", "No thinning or approximation. It can take hours."),
        }
        for name, (label, about) in switches.items():
            new[name] = st.toggle(label, getattr(base, name), help=about, **kept(name))
    with test:
        st.markdown("**Testing**")
        new["folds"] = st.number_input(
            "Rounds (folds)", 2, 1000, base.folds,
            help="The wells are dealt into this many groups, and each is held out in turn.",
            **kept("folds"),
        )  # fmt: skip
        new["repeats"] = st.number_input(
            "Repeats", 1, 100, base.repeats,
            help="Does it all again with other groups and random draws.", **kept("repeats"),
        )  # fmt: skip
        new["blind_wells"] = st.multiselect(
            "Blind test wells", [well.name for well in field.labelled_wells], base.blind_wells,
            placeholder="None", help="Never trained on, and scored apart.", **kept("blind"),
        )  # fmt: skip
        if any(well.corrections is not None for well in field.wells):
            new["score_corrections"] = st.toggle(
                "Score corrections too", base.score_corrections,
                help="The test then learns from them and counts them as right. Leave it off if you "
                "accepted the model's suggestions, or they will inflate its score.",
                **kept("score_corrections"),
            )  # fmt: skip
        new["seed"] = st.number_input(
            "Seed", 0, 2**31 - 1, base.seed, help="The same seed gives the same result.",
            **kept("seed"),
        )  # fmt: skip
    if reasons := left_out(field):
        with st.popover("Why are some curves not chosen?", type="tertiary"):
            bullets(f"{name}: {reason}." for name, reason in reasons.items())
    return base.changed(**new)


def model_settings(recipe: Recipe, form: str) -> Recipe:
    """Lets the user fix any of the settings that tuning would search."""
    usual, grid, fixed = settings_for(recipe), grid_for(recipe), {}
    if grid:
        st.markdown(f"**{model_title(recipe.model)} settings**")
        for column, (name, values) in zip(st.columns(len(grid)), grid.items(), strict=True):
            hint = f"Usual: {usual[name]}" if recipe.tune == "none" else "Tuned"
            kept = remembered(f"{form}/{recipe.model}/{name}")
            fixed[name] = column.selectbox(name, values, None, placeholder=hint, **kept)
    return recipe.changed(settings={k: v for k, v in fixed.items() if v is not None})
