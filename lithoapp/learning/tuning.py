"""Choosing a model's settings inside one training fold."""

from dataclasses import dataclass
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
    """One combination of the searched settings, and its macro-F1 over the inner folds."""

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
        """`grid` tries every combination; `fast` moves one setting at a time from the defaults."""
        start, grid = settings_for(recipe), grid_for(recipe)
        if not self.folds or not grid:
            return start, []
        scores: dict[tuple[object, ...], Trial] = {}

        def score(candidate: Settings) -> float:
            key = tuple(candidate.values())
            if key not in scores:
                scores[key] = Trial(candidate, self._score(recipe, start | candidate))
            return scores[key].macro_f1

        if recipe.tune == "grid":
            combinations = product(*grid.values())
            best = max((dict(zip(grid, c, strict=True)) for c in combinations), key=score)
        else:
            best = {name: start[name] for name in grid}
            for name, values in grid.items():
                best = max([best, *(best | {name: value} for value in values)], key=score)
        return start | best, list(scores.values())

    def _score(self, recipe: Recipe, settings: Settings) -> float:
        classes = len(self.samples.legend.classes)
        matrix = np.zeros((classes, classes + 1), int)
        for data, test in self.folds:
            fitted = fit(data, classes, recipe, settings, self.seed)
            predicted = decide(fitted.probabilities(self.samples.x[test]), fitted.shares, recipe)
            matrix += confusion(self.samples.y[test], predicted, classes)
        return overall_scores(matrix)["macro_f1"]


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
    if any(len(data.dropped["thinned"]) for data, _ in folds):
        notes.append(f"To save time, settings were tried on about {limit:,} samples.")
    return Search(samples, folds, seed, tuple(notes))


def candidate_count(recipe: Recipe) -> int:
    sizes = [len(values) for values in grid_for(recipe).values()]
    counts = {"none": 0, "fast": sum(sizes) - len(sizes) + 1, "grid": int(np.prod(sizes))}
    return counts[recipe.tune]
