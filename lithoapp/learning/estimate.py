"""A rough time for a study, before it starts. Running studies rescale it by the clock."""

from collections.abc import Sequence

import numpy as np

from lithoapp.learning import context
from lithoapp.learning.models import MODELS
from lithoapp.learning.preparation import row_limit
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SAMPLERS
from lithoapp.learning.samples import class_numbers, training_wells
from lithoapp.learning.splits import MIN_WELLS
from lithoapp.learning.task import shared_work
from lithoapp.learning.tuning import SEARCH_ROWS, search_fits
from lithoapp.learning.workers import worker_count
from lithoapp.wells.field import Field

_START_SECONDS = 3.0


def task_seconds(class_counts: np.ndarray, recipes: Sequence[Recipe]) -> float:
    """One fold of recipes that share their work, on one core."""
    first, classes = recipes[0], int(np.count_nonzero(class_counts))
    sampler = SAMPLERS[first.sampler]
    columns = len(context.columns(first.curves, first.context))
    offered = class_counts.max() * classes if sampler.grow else class_counts.sum()
    rows = min(offered, row_limit(first))
    total = rows * columns * (1e-6 + 3e-6 * sampler.edits)
    for recipe in recipes:
        kind = MODELS[recipe.model]
        pace = kind.coarse_time if recipe.coarse else 1
        total += pace * kind.seconds(rows, columns, classes)
        if recipe.exact and recipe.model in ("svm", "gbdt"):
            total += 2e-8 * rows**2 if recipe.model == "svm" else 3e-5 * rows * columns * classes
        if recipe.tune != "none":
            searched = min(0.75 * offered, row_limit(recipe, SEARCH_ROWS[recipe.tune]))
            total += search_fits(recipe) * pace * kind.seconds(searched, columns, classes)
    return float(total)


def study_seconds(
    field: Field, recipes: Sequence[Recipe], final: bool = False, folds: bool = True
) -> float:
    """Wall time for resolved recipes: their `folds`, and the `final` fit on all wells."""
    total, tasks = 0.0, 0
    for shared in dict.fromkeys(map(shared_work, recipes)):
        wells = training_wells(field, shared.zones)
        y = np.concatenate([class_numbers(well, field.legend, shared.zones) for well in wells])
        by_well = shared.split == "wells" and len(wells) >= MIN_WELLS
        parts = min(shared.folds, len(wells)) if by_well else shared.folds
        count = folds * shared.repeats * (1 if shared.split == "holdout" else parts)
        count += final + bool(shared.blind_wells)
        group = [recipe for recipe in recipes if shared_work(recipe) == shared]
        total += count * task_seconds(np.bincount(y[y >= 0]) * (1 - 1 / parts), group)
        tasks += count
    return _START_SECONDS + total / worker_count(tasks, total)
