"""What preparation and a sampler do to the labelled samples, for looking at. Nothing is scored."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from scipy.stats import wasserstein_distance

from lithoapp.errors import LithoError
from lithoapp.learning.preparation import STEP_TITLES, Scaler, TrainingSet, moments, prepare
from lithoapp.learning.recipe import Recipe
from lithoapp.learning.samplers import SYNTHETIC
from lithoapp.learning.samples import Samples, gather
from lithoapp.wells.field import Field


@dataclass(frozen=True, eq=False)
class Cloud:
    """Rows as curve values (resistivity as its logarithm) and as two principal components."""

    x: np.ndarray
    components: np.ndarray
    y: np.ndarray
    synthetic: np.ndarray


@dataclass(frozen=True, eq=False)
class Projection:
    """Fitted once on the original rows, so that before and after share their axes."""

    scaler: Scaler
    axes: np.ndarray
    explained: np.ndarray

    def cloud(self, x: np.ndarray, y: np.ndarray, synthetic: np.ndarray) -> Cloud:
        return Cloud(x, self.scaler(x) @ self.axes, y, synthetic)


@dataclass(frozen=True, eq=False)
class Balance:
    recipe: Recipe
    samples: Samples
    projection: Projection
    before: Cloud
    data: TrainingSet

    @cached_property
    def after(self) -> Cloud:
        data, synthetic = self.data, self.data.rows == SYNTHETIC
        made = data.x * data.scaler.deviation + data.scaler.mean
        # Real rows keep their gaps here, so that a filled value is not mistaken for a change.
        x = np.where(synthetic[:, None], made, self.samples.x[data.rows])
        return self.projection.cloud(x, data.y, synthetic)

    def counts(self) -> pd.DataFrame:
        """By class: what there was, what each step took or added, and what is trained on."""
        names = [rock.name for rock in self.samples.legend.classes]

        def count(y: np.ndarray, weight: np.ndarray | None = None) -> np.ndarray:
            return np.bincount(y, weight, len(names))

        data = self.data
        steps = {
            STEP_TITLES[s]: count(self.samples.y[r]) for s, r in data.dropped.items() if len(r)
        }
        table = {
            "Class": names,
            "Before": count(self.before.y),
            **steps,
            "Real, kept": count(data.y[data.rows != SYNTHETIC]),
            "Synthetic": count(data.y[data.rows == SYNTHETIC]),
            "After": count(data.y),
        }
        if data.weight is not None:
            table["Weight of a sample"] = count(data.y, data.weight) / np.maximum(count(data.y), 1)
        return pd.DataFrame(table)

    def deletions(self) -> pd.DataFrame:
        """Each real sample that was removed, other than by even thinning."""
        samples = self.samples
        steps = {s: rows for s, rows in self.data.dropped.items() if s != "thinned"}
        rows = np.concatenate(list(steps.values()))
        names = [rock.name for rock in samples.legend.classes]
        return pd.DataFrame(
            {
                "Well": pd.Categorical.from_codes(samples.well[rows], list(samples.well_names)),
                "Depth (m)": samples.depth_m[rows],
                "Class": pd.Categorical.from_codes(samples.y[rows], names),
                "Step": np.repeat(
                    [STEP_TITLES[s] for s in steps], [len(r) for r in steps.values()]
                ),
            }
        ).sort_values(["Well", "Depth (m)"])

    def shifts(self) -> pd.DataFrame:
        """How far each class moved on each curve: the earth mover's distance between before and
        after, in standard deviations of the curve."""
        names = [rock.name for rock in self.samples.legend.classes]
        table = pd.DataFrame(np.nan, names, list(self.recipe.curves))
        for rock in range(len(names)):
            before, after = self.before.x[self.before.y == rock], self.after.x[self.after.y == rock]
            for curve, deviation in enumerate(self.projection.scaler.deviation):
                a, b = (x[np.isfinite(x[:, curve]), curve] for x in (before, after))
                if len(a) and len(b):
                    table.iloc[rock, curve] = wasserstein_distance(a, b) / deviation
        return table


@lru_cache(maxsize=8)
def balance(field: Field, recipe: Recipe) -> Balance:
    """The resolved recipe's preparation and sampler, run on every labelled well."""
    samples, rows, projection, before = _original(field, recipe.curves, recipe.zones)
    return Balance(recipe, samples, projection, before, prepare(samples, rows, recipe, recipe.seed))


@lru_cache(maxsize=1)
def _original(
    field: Field, curves: tuple[str, ...], zones: tuple[str, ...]
) -> tuple[Samples, np.ndarray, Projection, Cloud]:
    samples = gather(field, Recipe(curves=curves, zones=zones)).as_taught()
    rows = samples.trainable(np.arange(len(samples.y)))
    if len(rows) < 2:
        raise LithoError("Fewer than two labelled samples have values of the chosen curves.")
    x = samples.x[rows]
    mean, deviation = moments(x)
    scaler = Scaler(np.nan_to_num(mean), deviation, keeps_gaps=False)
    variance, axes = np.linalg.eigh(np.atleast_2d(np.cov(scaler(x), rowvar=False)))
    axes *= np.sign(axes[abs(axes).argmax(axis=0), np.arange(len(axes))])
    # With a single curve, the second component is all zeros.
    axes = np.pad(axes[:, ::-1], ((0, 0), (0, 1)))[:, :2]
    explained = np.append(variance[::-1], 0)[:2] / (variance.sum() or 1)
    projection = Projection(scaler, axes, explained)
    return samples, rows, projection, projection.cloud(x, samples.y[rows], np.zeros(len(x), bool))
