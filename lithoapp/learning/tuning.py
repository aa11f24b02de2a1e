"""Choosing a model's settings inside one training fold."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from lithoapp.learning.decision import decide
from lithoapp.learning.fitting import fit
from lithoapp.learning.metrics import confusion, overall_scores
from lithoapp.learning.models import grid_for, settings_for
from lithoapp.learning.preparation import TrainingSet, prepare
from lithoapp.learning.recipe import Recipe, Settings
from lithoapp.learning.samples import Samples
from lithoapp.learning.splits import scheme_for, split_rows

INNER_FOLDS = {"fast": 3, "grid": 5}
SEARCH_ROWS = {"fast": 2_000, "grid": 6_000}


@dataclass(frozen=True)
class Trial:
    """One combination of the searched settings, and its macro-F1 on the folds that all met."""

    settings: Settings
    macro_f1: float


@dataclass(frozen=True, eq=False)
class Search:
    """The inner folds, each prepared and resampled once for every model and candidate."""

    samples: Samples
    folds: list[tuple[TrainingSet, np.ndarray]]
    seed: int
    notes: tuple[str, ...]

    def best(self, recipe: Recipe) -> tuple[Settings, list[Trial]]:
        """`grid` tries every combination on every inner fold.

        `fast` moves one setting at a time from the defaults. Its values race on the first inner
        fold, and only the winner goes on to meet the standing best on all of them.
        """
        start, grid = settings_for(recipe), grid_for(recipe)
        if not self.folds or not grid:
            return start, []
        matrices: dict[tuple[object, ...], np.ndarray] = {}
        trials: dict[tuple[object, ...], Trial] = {}

        def score(candidate: Settings, folds: int = len(self.folds)) -> float:
            keys = [(fold, *candidate.values()) for fold in range(folds)]
            for fold, key in enumerate(keys):
                if key not in matrices:
                    matrices[key] = self._matrix(recipe, start | candidate, fold)
            found = overall_scores(np.sum([matrices[key] for key in keys], axis=0))["macro_f1"]
            trials.setdefault(keys[0], Trial(candidate, found))
            return found

        if recipe.tune == "grid":
            combinations = product(*grid.values())
            best = max((dict(zip(grid, c, strict=True)) for c in combinations), key=score)
        else:
            best = {name: start[name] for name in grid}
            for name, values in grid.items():
                field = [best, *(best | {name: value} for value in values)]
                if (winner := max(field, key=partial(score, folds=1))) != best:
                    best = max(best, winner, key=score)
        return start | best, list(trials.values())

    def _matrix(self, recipe: Recipe, settings: Settings, fold: int) -> np.ndarray:
        classes, (data, test) = len(self.samples.legend.classes), self.folds[fold]
        fitted = fit(data, classes, recipe, settings, self.seed)
        predicted = decide(fitted.probabilities(self.samples.x, test), fitted.shares, recipe)
        return confusion(self.samples.y[test], predicted, classes)


def start_search(samples: Samples, train: np.ndarray, recipe: Recipe, seed: int) -> Search:
    """Splits `train` again, the way that the recipe splits the whole."""
    if recipe.tune == "none":
        return Search(samples, [], seed, ())
    scheme = scheme_for(samples, train, "wells" if recipe.split == "wells" else "shuffled")
    limit = SEARCH_ROWS[recipe.tune]
    folds = [
        (
            prepare(samples, inner, recipe, seed, limit),
            test[:: 1 if recipe.exact else len(test) // (2 * limit) + 1],
        )
        for inner, test in split_rows(samples, train, scheme, INNER_FOLDS[recipe.tune], seed)
    ]
    notes = []
    if not folds:
        notes.append("There were too few samples to tune on, so the usual settings were kept.")
    elif recipe.tune == "fast":
        notes.append("To save time, settings were tried one by one, and poor values dropped early.")
    if any(len(data.dropped["thinned"]) for data, _ in folds):
        notes.append(f"To save time, settings were tried on about {limit:,} samples.")
    return Search(samples, folds, seed, tuple(notes))


def search_fits(recipe: Recipe) -> int:
    """About how many models the search fits in one fold."""
    sizes = [len(values) for values in grid_for(recipe).values()]
    fits = {"none": 0, "fast": sum(sizes) + 3, "grid": math.prod(sizes) * INNER_FOLDS["grid"]}
    return fits[recipe.tune] if sizes else 0
