"""The table of models."""

from collections.abc import Callable
from dataclasses import dataclass

from lithoapp.learning.models import blend, boosting, coarse, mlp, svm, trees
from lithoapp.learning.models.base import Lesson, Predictor
from lithoapp.learning.presets import PRESETS, Grid
from lithoapp.learning.recipe import Recipe, Settings


@dataclass(frozen=True)
class ModelKind:
    """`fit` takes a lesson and the settings; `restore` takes a predictor's arrays.

    `seconds` is a rough fit time on one core from the rows, columns and classes. `defaults` and
    `grid` apply where the preset has none of its own.
    """

    title: str
    fit: Callable[..., Predictor]
    restore: Callable[..., Predictor]
    defaults: Settings
    grid: Grid
    seconds: Callable[[float, int, int], float]
    approximation: Callable[[Lesson], str | None] = lambda lesson: None
    keeps_rows: bool = False
    # The share of `seconds` that a coarse fit takes.
    coarse_time: float = 1.0


MODELS = {
    "blend": ModelKind(
        "Blend",
        blend.fit_blend,
        blend.restore_blend,
        {"networks": 2, "n_estimators": 80},
        {},
        lambda rows, columns, classes: (
            0.3 + 1e-6 * min(rows, 4e4) ** 0.75 * columns * (classes + 10)
        ),
    ),
    "svm": ModelKind(
        "SVM",
        svm.fit_svm,
        svm.Machine,
        # A gamma of 0 means one over the number of columns.
        {"kernel": "rbf", "C": 10.0, "gamma": 0.0},
        {"C": (1, 10, 50), "gamma": (0.0, 0.01, 0.05, 0.5)},
        lambda rows, columns, classes: 0.1 + 2e-6 * rows * classes,
        svm.approximation,
        keeps_rows=True,
        coarse_time=0.7,
    ),
    "rf": ModelKind(
        "Random forest",
        trees.fit_forest,
        trees.Trees,
        # A depth of 0 means no limit.
        {
            "n_estimators": 100,
            "max_depth": 0,
            "min_samples_split": 2,
            "min_samples_leaf": 2,
            "max_features": "sqrt",
        },
        {"min_samples_leaf": (2, 5, 20), "max_depth": (10, 20, 0)},
        lambda rows, columns, classes: 0.1 + 2e-5 * rows**1.15 * columns**0.5,
        coarse.forest_note,
        coarse_time=0.15,
    ),
    "gbdt": ModelKind(
        "GBDT",
        trees.fit_gbdt,
        trees.Trees,
        {"n_estimators": 100, "max_depth": 3, "min_samples_leaf": 2, "learning_rate": 0.2},
        {"min_samples_leaf": (2, 10, 50), "learning_rate": (0.05, 0.1, 0.2)},
        lambda rows, columns, classes: classes * (0.04 + 2e-7 * rows * (columns + 15)),
        coarse.gbdt_note,
        coarse_time=0.5,
    ),
    "xgboost": ModelKind(
        "XGBoost",
        boosting.fit_xgboost,
        boosting.restore_xgboost,
        {
            "n_estimators": 100,
            "learning_rate": 0.1,
            "max_depth": 4,
            "min_child_weight": 5.0,
            "reg_lambda": 10.0,
            "subsample": 0.8,
            "colsample_bytree": 0.6,
            "max_bin": 128,
        },
        {"max_depth": (3, 4, 6), "min_child_weight": (1, 5, 20)},
        lambda rows, columns, classes: classes * (0.03 + 1.5e-7 * rows * (columns + 25)),
    ),
    "mlp": ModelKind(
        "MLP",
        mlp.fit_mlp,
        mlp.Network,
        {"layers": 2, "neurons": 100, "dropout": 0.2},
        {"layers": (1, 2), "neurons": (20, 50, 100)},
        lambda rows, columns, classes: min(3000, 800 + 0.3 * rows) * (6e-4 + 1e-6 * columns),
    ),
}


def settings_for(recipe: Recipe) -> Settings:
    """The model's defaults, under the paper's best values, under the user's own."""
    best = PRESETS[recipe.preset].best
    published = best.get((recipe.model, recipe.sampler)) or best.get(recipe.model, {})
    return {**MODELS[recipe.model].defaults, **published, **dict(recipe.settings)}


def grid_for(recipe: Recipe) -> Grid:
    """The values to try. A setting that the user fixed is not searched."""
    grid = PRESETS[recipe.preset].grids.get(recipe.model, MODELS[recipe.model].grid)
    return {name: values for name, values in grid.items() if name not in dict(recipe.settings)}
