"""The unit of parallel work: one fold, resampled once, under one or more models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from joblib import parallel_config
from threadpoolctl import threadpool_limits

from lithoapp.errors import first_line
from lithoapp.learning.decision import decide
from lithoapp.learning.familiarity import Familiarity
from lithoapp.learning.fitting import Fitted, fit
from lithoapp.learning.preparation import TrainingSet, prepare
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.result import FoldRecord
from lithoapp.learning.samples import UNLABELLED, Samples
from lithoapp.learning.smoothing import smooth
from lithoapp.learning.splits import Fold
from lithoapp.learning.tuning import Search, start_search


@dataclass(frozen=True, eq=False)
class FoldOutcome:
    """`held_out` has the probabilities of the test rows, and which are unfamiliar.

    Only the final fold keeps its fitted model.
    """

    record: FoldRecord
    counts: np.ndarray
    held_out: tuple[np.ndarray, np.ndarray] | None
    fitted: Fitted | None
    notes: tuple[str, ...]


def shared_work(recipe: Recipe) -> Recipe:
    """Recipes that agree on this have the same folds and training sets."""
    return recipe.changed(model="", settings=(), reject=False, smooth=False, favour_rare=False)


def run_fold(samples: Samples, fold: Fold, recipes: Sequence[Recipe]) -> list[FoldOutcome | str]:
    """An outcome for each recipe, or the reason that it failed."""
    samples = samples.as_taught() if fold.kept else samples
    seed = recipes[0].seed + 1000 * (fold.repeat - 1)
    outcomes: list[FoldOutcome | str] = []
    shared: tuple[TrainingSet, Search, np.ndarray | None] | None = None
    # One thread, which also makes the result the same on any number of cores.
    with threadpool_limits(1), parallel_config(backend="sequential"):
        for recipe in recipes:
            try:
                shared = shared or (
                    prepare(samples, fold.train, recipe, seed),
                    start_search(samples, fold.train, recipe, seed),
                    _unfamiliar(samples, fold, recipe),
                )
                outcomes.append(_run_model(samples, fold, recipe, *shared))
            except Exception as error:  # One failing combination must not lose the others.
                outcomes.append(first_line(error))
    return outcomes


def _unfamiliar(samples: Samples, fold: Fold, recipe: Recipe) -> np.ndarray | None:
    """None for a fold whose predictions are scored but never drawn."""
    if fold.repeat > 1 or recipe.split != "wells":
        return None
    logs = samples.x[:, : len(recipe.curves)]
    return Familiarity.of(logs[fold.train]).unfamiliar(logs[fold.test])


def _run_model(
    samples: Samples,
    fold: Fold,
    recipe: Recipe,
    data: TrainingSet,
    search: Search,
    unfamiliar: np.ndarray | None,
) -> FoldOutcome:
    classes = len(samples.legend.classes)
    settings, trials = search.best(recipe)
    fitted = fit(data, classes, recipe, settings, search.seed)

    usable = samples.usable[fold.test]
    probabilities = np.full((len(fold.test), classes), np.nan, np.float32)
    rows = fold.test[usable]
    found = fitted.probabilities(samples.x, rows)
    probabilities[usable] = (
        smooth(found, samples.depth_m[rows], samples.well[rows]) if recipe.smooth else found
    )
    true, predicted = samples.y[fold.test], decide(probabilities, fitted.shares, recipe)
    cells = np.column_stack([samples.well[fold.test], true, predicted])
    cells, counts = np.unique(cells[true != UNLABELLED], axis=0, return_counts=True)

    dropped = {
        step: tuple(np.bincount(samples.y[rows], minlength=classes).tolist())
        for step, rows in data.dropped.items()
    }
    return FoldOutcome(
        record=FoldRecord(
            fold.repeat,
            fold.number,
            settings,
            tuple(trials),
            dropped,
            tuple(fitted.shares.tolist()),
        ),
        counts=np.column_stack(
            [np.tile((fold.repeat, fold.number), (len(cells), 1)), cells, counts]
        ),
        held_out=None if unfamiliar is None else (probabilities, unfamiliar),
        fitted=fitted if fold.kept else None,
        notes=(*data.notes, *search.notes, *fitted.notes),
    )
