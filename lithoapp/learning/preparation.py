"""From the training rows of one fold to the table that a model is fitted on.

Everything here is fitted on the rows it is given, and never sees a held-out row.
"""

from dataclasses import dataclass

import numpy as np

from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SAMPLERS, SYNTHETIC, resample
from lithoapp.learning.samples import Samples

# The most rows that a model is fitted on, synthetic ones included, unless the recipe is exact.
ROW_LIMIT = 80_000
# Context features make each row ten times as wide, and neighbour searches that much slower.
CONTEXT_ROW_LIMIT = 40_000
# Thinning leaves a class at least this many rows.
_SMALL_CLASS = 300

STEP_TITLES = {
    "incomplete": "Incomplete",
    "outlier": "Outliers",
    "thinned": "Thinned for speed",
    "sampler": "Deleted by the sampler",
}


@dataclass(frozen=True, eq=False)
class Scaler:
    """Z-normalisation. Gaps become the training mean, which is 0, unless they are kept."""

    mean: np.ndarray
    deviation: np.ndarray
    keeps_gaps: bool

    def __call__(self, x: np.ndarray) -> np.ndarray:
        z = ((x - self.mean) / self.deviation).astype(np.float32)
        return z if self.keeps_gaps else np.nan_to_num(z, copy=False)


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """`rows` are positions in the samples, or SYNTHETIC. `dropped` has the real rows that each
    step in STEP_TITLES took out."""

    scaler: Scaler
    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray | None
    rows: np.ndarray
    dropped: dict[str, np.ndarray]
    notes: tuple[str, ...]


def row_limit(recipe: Recipe, limit: int | None = None) -> float:
    return np.inf if recipe.exact else limit or (CONTEXT_ROW_LIMIT if recipe.context else ROW_LIMIT)


def prepare(
    samples: Samples, rows: np.ndarray, recipe: Recipe, seed: int, limit: int | None = None
) -> TrainingSet:
    sampler = SAMPLERS[recipe.sampler]
    names = [rock.name for rock in samples.legend.classes]
    rows, dropped, notes = _clean(samples, rows, recipe, names)

    most = row_limit(recipe, limit)
    counts = np.bincount(samples.y[rows])
    # With so few rows allowed, the rare classes keep theirs, and weights restore the proportions.
    reweighs = recipe.context and not (sampler.grow or sampler.edits) and len(rows) > most
    kept = thin(
        samples.y[rows],
        _even_limit(counts, most) if reweighs else most,
        reweighs or bool(sampler.grow),
    )
    rows, dropped["thinned"] = rows[kept], rows[~kept]
    if not kept.all():
        notes.append(
            f"To save time, the common classes were thinned evenly along the wells, so that about "
            f"{most:,} samples are trained on. Every held-out sample is still scored."
        )

    x, y = samples.x[rows], samples.y[rows]
    if recipe.gaps == "lithology":
        for rock in np.unique(y):
            own = x[y == rock]
            x[y == rock] = np.where(np.isnan(own), moments(own)[0], own)
    mean, deviation = moments(x)
    # Synthetic rows have no gaps, so with a growing sampler a gap would betray a real row's class.
    scaler = Scaler(np.nan_to_num(mean), deviation, recipe.gaps == "keep" and not sampler.grow)
    done = resample(sampler, scaler(x), y, names, seed)
    origin = np.where(done.origin == SYNTHETIC, SYNTHETIC, rows[done.origin])
    dropped["sampler"] = np.setdiff1d(rows, origin)
    weight = done.weight
    if reweighs and weight is None:
        weight = counts[y] / np.bincount(y)[y] * len(y) / counts.sum()
    return TrainingSet(scaler, done.x, done.y, weight, origin, dropped, (*notes, *done.notes))


def thin(y: np.ndarray, limit: float, balanced: bool) -> np.ndarray:
    """Which rows to keep, evenly spaced within each class, to come near the limit.

    Class proportions hold, unless the classes are about to be `balanced` by growing them all to
    the size of the largest: then only the largest need shrink.
    """
    counts = np.bincount(y)
    if balanced:
        wanted = np.minimum(counts, max(limit / np.count_nonzero(counts), 1))
    else:
        floor = min(_SMALL_CLASS, limit / 100)
        wanted = np.minimum(counts, np.maximum(counts * min(limit / len(y), 1), floor))
    kept = np.zeros(len(y), bool)
    for rock in np.flatnonzero(counts):
        picks = np.linspace(0, counts[rock] - 1, max(int(wanted[rock]), 1)).round().astype(int)
        kept[np.flatnonzero(y == rock)[picks]] = True
    return kept


def _even_limit(counts: np.ndarray, limit: float) -> float:
    """What all classes would add up to at the one cap that leaves `limit` rows."""
    caps = np.unique(np.r_[0, counts])
    cap = np.interp(limit, np.minimum(caps[:, None], counts).sum(axis=1), caps)
    return float(cap * np.count_nonzero(counts))


def _clean(
    samples: Samples, rows: np.ndarray, recipe: Recipe, names: list[str]
) -> tuple[np.ndarray, dict[str, np.ndarray], list[str]]:
    logs, y = samples.x[rows, : len(recipe.curves)], samples.y[rows]
    faults = {"incomplete": np.zeros(len(rows), bool), "outlier": np.zeros(len(rows), bool)}
    if recipe.gaps == "drop":
        faults["incomplete"] = np.isnan(logs[:, np.isfinite(logs).any(axis=0)]).any(axis=1)
    if recipe.outlier_z:
        mean, deviation = moments(logs)
        faults["outlier"] = (abs(logs - mean) > recipe.outlier_z * deviation).any(axis=1)
    kept, dropped, notes = np.ones(len(rows), bool), {}, []
    for step, faulty in faults.items():
        lost = np.setdiff1d(y[kept], y[kept & ~faulty])
        notes += [
            f"{names[rock]}: removing {step} samples would have left none, so they were kept."
            for rock in lost
        ]
        faulty &= kept & ~np.isin(y, lost)
        dropped[step] = rows[faulty]
        kept &= ~faulty
    return rows[kept], dropped, notes


def moments(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Column means (NaN where empty) and sample deviations (1 where there is no spread)."""
    count = np.isfinite(x).sum(axis=0)
    mean = np.nansum(x, axis=0, dtype=float) / np.where(count, count, np.nan)
    deviation = np.sqrt(np.nansum((x - mean) ** 2, axis=0) / np.maximum(count - 1, 1))
    return mean, np.where(deviation > 1e-7 * abs(mean), deviation, 1.0)
