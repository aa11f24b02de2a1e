"""Predicting one well, never from a model that was fitted on the same rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from lithoapp.learning.calibration import tempered
from lithoapp.learning.decision import Decision, decide_along
from lithoapp.learning.features import features, usable
from lithoapp.learning.result import HeldOut, Model, Summary
from lithoapp.learning.samples import unmatched_note
from lithoapp.learning.signature import signature
from lithoapp.learning.smoothing import smooth
from lithoapp.wells.prediction import Prediction
from lithoapp.wells.well import Well

_WORTH_TELLING = 0.02


class Basis(StrEnum):
    """What the model behind a row had seen of the well."""

    HELD_OUT = "held-out"
    NEW = "new"
    FITTED = "fitted"


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a model makes of one well, before any class is chosen.

    `shares` has, for each depth, the class proportions behind the model that predicted it.
    """

    well: Well
    summary: Summary
    probabilities: np.ndarray
    shares: np.ndarray
    basis: pd.Categorical
    unfamiliar: np.ndarray
    notes: tuple[str, ...]

    def decided(self, decision: Decision) -> Prediction:
        well, recipe, legend = self.well, self.summary.recipe, self.summary.legend
        classes = decide_along(well, self.probabilities, self.shares, recipe, legend, decision)
        return Prediction(
            well, legend, self.probabilities, classes, self.basis, self.unfamiliar, self.notes
        )


def predict(model: Model, well: Well, decision: Decision | None = None) -> Prediction:
    return weigh(model, well).decided(decision or Decision())


def weigh(model: Model, well: Well) -> Evidence:
    summary, recipe = model.result.summary, model.result.recipe
    basis = np.full(len(well), None, object)
    rows, notes = usable(well, recipe), _shortcomings(model, well)

    own = signature(well, recipe.curves)
    known = next((i for i, s in enumerate(summary.signatures) if s.matches(own)), None)
    stored = HeldOut.blank(len(well), len(summary.legend.classes))
    if known is not None:
        stored = model.result.held_out_well(known)
    held_out = rows & ~np.isnan(stored.probabilities[:, 0])
    probabilities = np.where(held_out[:, None], stored.probabilities, np.float32("nan"))
    unfamiliar = held_out & stored.unfamiliar
    by_fold = np.array([*(fold.shares for fold in summary.folds), model.fitted.shares])
    shares = by_fold[np.where(held_out, stored.fold, -1)]
    basis[held_out] = Basis.HELD_OUT

    if (rest := rows & ~held_out).any():
        probabilities[rest], unfamiliar[rest] = apply(model, well, np.flatnonzero(rest))
        basis[rest] = Basis.NEW
        if known is None and well.name in {*summary.well_names} - {*recipe.blind_wells}:
            basis[rest] = Basis.FITTED
            notes.append(
                f"{well.name} has the name of a training well but not the same logs. If it is "
                "that well, the model has seen its labels and will look better here than it is."
            )
        elif known is None:
            notes += _prospects(model, well, probabilities[rest])
        if (share := unfamiliar.sum() / rows.sum()) >= _WORTH_TELLING:
            notes.append(
                f"{well.name}: at {share:.0%} of depths the logs are unlike any in training."
            )
    kinds = pd.Categorical(basis, [str(kind) for kind in Basis])
    return Evidence(well, summary, probabilities, shares, kinds, unfamiliar, tuple(notes))


def apply(model: Model, well: Well, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The final model's probabilities for the numbered rows, and which of them are unfamiliar."""
    recipe = model.result.recipe
    x = features(well, recipe, model.reference)
    found = model.fitted.probabilities(x, rows)
    if recipe.smooth:
        found = smooth(found, well.depth_m[rows], np.zeros(len(rows)))
    unfamiliar = model.familiarity.unfamiliar(x[rows, : len(recipe.curves)])
    return tempered(found, model.temperature), unfamiliar


def _prospects(model: Model, well: Well, probabilities: np.ndarray) -> Iterator[str]:
    outlook = model.outlook
    if (expected := outlook.expected(probabilities)) is not None:
        yield (
            f"{well.name}: expect about {expected:.0%} of depths to be right. On {outlook.wells} "
            f"held-out wells this estimate was off by {100 * outlook.error:.1f} points on average."
        )


def _shortcomings(model: Model, well: Well) -> list[str]:
    recipe = model.result.recipe
    missing = [curve for curve in recipe.curves if curve not in well.curves]
    if len(missing) == len(recipe.curves):
        return [
            f"{well.name} has none of the model's curves ({', '.join(missing)}): no prediction."
        ]
    if not well.in_zones(recipe.zones).any():
        zones = ", ".join(recipe.zones)
        return [f"{well.name} has no depth in the model's zones ({zones}): no prediction."]
    notes = [f"{well.name} lacks {', '.join(missing)}; the other curves were used."] * bool(missing)
    return notes + (unmatched_note(well, model.reference, recipe) if model.reference else [])
