"""The recommended recipe and the two published workflows, with their settings and ranges."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lithoapp.errors import LithoError
from lithoapp.learning.recipe import Recipe, Setting, Settings
from lithoapp.wells.field import Field

Grid = Mapping[str, tuple[Setting, ...]]


@dataclass(frozen=True)
class Preset:
    """`samplers` by `models` is the preset's study, and `published` the paper's way of scoring it.

    `best` is keyed by model, or by model and sampler where a paper gives both.
    """

    title: str
    summary: str
    recipe: Recipe
    samplers: tuple[str, ...]
    models: tuple[str, ...]
    published: Mapping[str, Any] = field(default_factory=dict)
    best: Mapping[str | tuple[str, str], Settings] = field(default_factory=dict)
    grids: Mapping[str, Grid] = field(default_factory=dict)


def _chengbei_table_3() -> dict[str | tuple[str, str], Settings]:
    rows = {  # C, gamma, forest leaf, boosting leaf, learning rate
        "none": (5, 0.02, 2, 3, 0.2),
        "smote": (5, 0.05, 3, 2, 0.2),
        "adasyn": (5, 0.5, 3, 3, 0.5),
        "enn": (10, 0.02, 3, 2, 0.25),
        "adasyn+enn": (50, 0.02, 2, 2, 0.2),
        "smote+enn": (50, 0.02, 3, 3, 0.2),
    }
    rows["weights"] = rows["none"]
    best: dict[str | tuple[str, str], Settings] = {}
    for sampler, (c, gamma, forest_leaf, boosting_leaf, rate) in rows.items():
        best["svm", sampler] = {"C": c, "gamma": gamma}
        best["rf", sampler] = {"min_samples_leaf": forest_leaf, "max_features": 3}
        best["gbdt", sampler] = {"min_samples_leaf": boosting_leaf, "learning_rate": rate}
    return best


PRESETS = {
    "recommended": Preset(
        "Recommended",
        "Made to predict wells that it has not seen. It needs no settings.",
        Recipe(context=True, gaps="keep", model="blend", smooth=True, favour_rare=True),
        samplers=("none", "weights", "smote"),
        models=("blend",),
    ),
    "chengbei": Preset(
        "Chengbei paper",
        "The published workflow for a clastic field: ADASYN + ENN and a random forest.",
        Recipe("chengbei", gaps="lithology", outlier_z=3.0, sampler="adasyn+enn"),
        samplers=("none", "smote", "adasyn", "enn", "smote+enn", "adasyn+enn"),
        models=("svm", "rf", "gbdt"),
        published={"split": "holdout", "repeats": 10, "tune": "grid"},
        best=_chengbei_table_3(),
        # The paper gives the ends of each range; the points between include all its best values.
        grids={
            "svm": {"C": (1, 5, 10, 50), "gamma": (0.01, 0.02, 0.05, 0.5, 1.0)},
            "rf": {"min_samples_leaf": (2, 3, 5, 10), "max_features": (1, 3, 6)},
            "gbdt": {"min_samples_leaf": (2, 3, 10), "learning_rate": (0.02, 0.1, 0.2, 0.25, 0.5)},
        },
    ),
    "gulong": Preset(
        "Gulong paper",
        "The published workflow for a lacustrine shale: SMOTE and a random forest.",
        Recipe("gulong", gaps="drop", sampler="smote"),
        samplers=("none", "smote", "adasyn"),
        models=("svm", "mlp", "xgboost", "rf"),
        published={"split": "shuffled", "tune": "grid"},
        best={
            "mlp": {"layers": 2, "neurons": 100},
            "svm": {"kernel": "rbf", "C": 10, "gamma": 0.1},
            "xgboost": {
                "learning_rate": 0.1,
                "min_child_weight": 1,
                "max_depth": 15,
                # Not in the paper, so XGBoost's own defaults.
                "reg_lambda": 1,
                "subsample": 1.0,
                "colsample_bytree": 1.0,
            },
            "rf": {"min_samples_split": 2, "min_samples_leaf": 1, "max_depth": 20},
        },
        grids={
            "mlp": {"layers": (1, 2), "neurons": (10, 20, 50, 100)},
            "svm": {
                "kernel": ("poly", "sigmoid", "rbf"),
                "C": (0.1, 1, 10),
                "gamma": (0.0001, 0.001, 0.1),
            },
            "xgboost": {
                "learning_rate": (0.01, 0.02, 0.05, 0.1),
                "min_child_weight": (1, 3, 5, 7),
                "max_depth": (7, 9, 12, 15),
            },
            "rf": {
                "min_samples_split": (2, 4, 7, 10),
                "min_samples_leaf": (1, 2, 5, 10, 20),
                "max_depth": (5, 10, 15, 20),
            },
        },
    ),
}


def preset(name: str) -> Preset:
    if name not in PRESETS:
        raise LithoError(f"There is no preset named {name}. Choose from {', '.join(PRESETS)}.")
    return PRESETS[name]


def as_published(chosen: Preset, wells: Field) -> Recipe:
    """The paper's own protocol, with a reference or blind well picked where it needs one."""
    if not chosen.published:
        raise LithoError(f"The {chosen.title.lower()} recipe has no published protocol.")
    changes = dict(chosen.published)
    ranked = sorted(wells.labelled_wells, key=lambda well: (len(well.curves), well.labelled.sum()))
    if chosen.recipe.preset == "chengbei" and ranked:
        changes["reference_well"] = ranked[-1].name
    if chosen.recipe.preset == "gulong" and len(ranked) > 1:
        changes["blind_wells"] = [wells.labelled_wells[-1].name]
    return chosen.recipe.changed(**changes)
